"""One writer at a time in a folder. The system frees the lock if its holder is killed."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":
        # Windows cannot lock a folder, but it deletes a temporary file when the holder ends.
        while True:
            with suppress(FileExistsError):
                handle = os.open(folder / ".srmdrill-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
                break
            time.sleep(0.1)
    else:
        handle = os.open(folder, os.O_RDONLY)
    try:
        if sys.platform != "win32":
            import fcntl

            # A few network file systems have no locks.
            with suppress(OSError):
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
