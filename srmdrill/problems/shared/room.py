"""Leaving room for a mistake only where its value tells it from the others."""

from collections.abc import Iterable, Mapping

from srmdrill.engine import Mistake, Number


def unclaimed(
    taken: Iterable[Number | int], alternatives: Mapping[Mistake, Number | int | None]
) -> dict[Mistake, Number | int]:
    """The alternatives whose value is neither taken nor that of an earlier one."""
    seen, kept = list(taken), {}
    for mistake, value in alternatives.items():
        if value is not None and value not in seen:
            kept[mistake] = value
            seen.append(value)
    return kept
