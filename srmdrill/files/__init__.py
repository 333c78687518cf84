"""Reading users' files within a limit, and the one way in which any file is written."""

from srmdrill.files.reading import MEBIBYTE, read_bytes

__all__ = ["MEBIBYTE", "read_bytes"]
