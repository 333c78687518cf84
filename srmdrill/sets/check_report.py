"""What `check` finds in one type."""

from dataclasses import dataclass, field
from typing import TypedDict


class Lookalike(TypedDict):
    """A slip that gives a listed mistake's answer, and in how many of the problems it does."""

    mistake: str
    slip: str
    problems: int
    # A part's id, and the slip in that problem's numbers.
    example: str


@dataclass
class CheckReport:
    type: str
    draws: int = 0
    acceptance: float = 0.0
    milliseconds: float = 0.0
    # Why draws were thrown away, commonest first.
    rejections: dict[str, int] = field(default_factory=dict)
    # In how many of the problems each mistake changes an answer.
    mistakes: dict[str, int] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    lookalikes: list[Lookalike] = field(default_factory=list)
