"""Reading users' files within a limit."""

from pathlib import Path

from srmdrill.errors import FileError, LimitError

MEBIBYTE = 1024 * 1024


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or a device reports no size, so the read is bounded as well.
            data = b"" if (big := path.stat().st_size > limit) else file.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error
    if big or len(data) > limit:
        raise LimitError(f"{path} is larger than the limit of {limit // MEBIBYTE} MiB.")
    return data
