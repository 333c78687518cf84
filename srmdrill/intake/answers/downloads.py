"""The names that LMSs give to the files and folders of a bulk download."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from srmdrill.intake.identity import Identity
from srmdrill.intake.times import read_times

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_(?:file|onlinetext)?_?")
_CANVAS = re.compile(
    r"(?P<name>[^_]+)_(?:LATE_|late_)?(?P<id>\d+)_(?P<file>[1-9]\d{2,}|text)(?:_|$)"
)
_BLACKBOARD = re.compile(r".*?_(?P<login>[^_]+)_[^\W\d_]+_(?P<time>20\d\d(?:-\d\d){5})(?:_|$)")
_BRIGHTSPACE = re.compile(
    r"(?P<number>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*20\d\d.*?)(?: - |$)"
)


@dataclass(frozen=True)
class Download:
    """What the LMS says of a file, and the rest of the path, which the student chose."""

    identity: Identity
    rest: tuple[str, ...]
    time: str | None = None
    # Canvas numbers files as they come in.
    number: int = 0
    # Blackboard writes a file of its own about each attempt, with any text that was typed.
    is_receipt: bool = False


def download_at(path: PurePosixPath) -> Download | None:
    parts = tuple(part[:255] for part in (*path.parts[-20:-1], path.stem))
    for place, part in enumerate(parts):
        found = _MOODLE.match(part) or _BRIGHTSPACE.match(part) or _BLACKBOARD.match(part)
        if not (found := found or (_CANVAS.match(part) if place == len(parts) - 1 else None)):
            continue
        rest = (part[found.end() :], *parts[place + 1 :])
        if found.re is _CANVAS:
            identity = {"canvas_id": found["id"], "name": found["name"]}
            return Download(identity, rest, number=int(found["file"].replace("text", "0")))
        if found.re is _BLACKBOARD:
            time = "{}-{}-{}T{}:{}:{}".format(*found["time"].split("-"))
            return Download({"login": found["login"]}, rest, time, is_receipt=not any(rest))
        identity = {"student": found["name"], "other 1": found["number"]}
        return Download(identity, rest, read_times([found.groupdict().get("time", "")])[0])
    return None
