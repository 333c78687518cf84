"""A principal component's score, and the settings that components are found in."""

from collections.abc import Sequence
from typing import NamedTuple

from srmdrill.engine import Givens, Mistake, Number, Work, mean, total
from srmdrill.problems.shared.averages import MEAN_FOR_TOTAL

SIGNS_IGNORED = Mistake(
    "loading-signs-ignored",
    "ignores the sign of a loading",
    "A negative loading pulls the score down as its variable rises. Only a whole loading vector "
    "can have its signs flipped, never a single entry.",
)
LOADINGS_SQUARED = Mistake(
    "loadings-squared-in-score",
    "weights the values by the squared loadings",
    "The squares add to 1, but a score multiplies each value by the loading itself, sign included.",
)
SCORE_MISTAKES = (LOADINGS_SQUARED, MEAN_FOR_TOTAL)
MOST_VARIABLES = 5


class ComponentStory(NamedTuple):
    units: str
    unit: str
    # Each is an index, so that any of them can have any mean and spread.
    variables: tuple[str, ...]


COMPONENT_STORIES = (
    ComponentStory(
        "rating territories", "territory", ("Theft", "Traffic", "Weather", "Repair", "Injury")
    ),
    ComponentStory("insurers", "insurer", ("Growth", "Leverage", "Liquidity", "Expense", "Profit")),
    ComponentStory("hospitals", "hospital", ("Cost", "Volume", "Quality", "Staffing", "Waiting")),
)


class ComponentGivens(Givens, frozen=True):
    @property
    def story(self) -> ComponentStory:
        return COMPONENT_STORIES[self.setting % len(COMPONENT_STORIES)]


def score(loadings: Sequence[Number], values: Sequence[Number], work: Work) -> Number:
    if min(loadings) < 0 and work.made(SIGNS_IGNORED):
        loadings = [abs(loading) for loading in loadings]
    elif work.made(LOADINGS_SQUARED):
        loadings = [loading**2 for loading in loadings]
    terms = [loading * x for loading, x in zip(loadings, values, strict=True)]
    return mean(terms) if work.made(MEAN_FOR_TOTAL) else total(terms)
