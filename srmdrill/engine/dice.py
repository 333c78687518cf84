"""The randomness that a sampler may use."""

import os
import sys
from collections.abc import Mapping, Set
from random import Random
from typing import Any

from srmdrill.engine.numbers import Number, exact, ratio
from srmdrill.values.decimals import in_units

_OWN_CONDITION = "the sampler's own condition"


class RedrawError(Exception):
    """This draw will not do. The message says why, for `check`'s report."""


class Dice(Random):
    """A seeded `random.Random` (so `choice`, `sample` and `shuffle` too) that draws exact numbers.

    A draw with a `name` takes its range from a bank that sets one for that name.
    """

    ranges: Mapping[str, tuple[Any, Any]] = {}
    # The id of a mistake that the problem must leave room for. A sampler may aim at it.
    trap: str | None = None
    # How often this user has met each concept statement, by its id.
    seen: Mapping[str, int] = {}
    # What the rest of the sheet gives away, encoded. A sampler may steer clear of it.
    on_sheet: Set[bytes] = frozenset()

    def whole(self, low: int, high: int, step: int = 1, *, name: str = "") -> int:
        """From `low` to `high`, both included."""
        if name in self.ranges:
            low, high = map(int, self.ranges[name])
        if low > high:
            raise RedrawError(f"{_OWN_CONDITION} (a range that is empty)")
        return low + step * int(self.random() * ((high - low) // step + 1))

    def decimal(self, low: float, high: float, places: int, *, name: str = "") -> Number:
        """A number with at most `places` decimals."""
        ends = self.ranges.get(name) or (exact(low), exact(high))
        return ratio(self.whole(in_units(ends[0], places), in_units(ends[1], places)), 10**places)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def require(self, condition: object) -> None:
        """Throw this draw away unless the condition holds."""
        if not condition:
            caller = sys._getframe(1)
            file = caller.f_code.co_filename.rpartition(os.sep)[2]
            raise RedrawError(f"{_OWN_CONDITION} ({file}, line {caller.f_lineno})")
