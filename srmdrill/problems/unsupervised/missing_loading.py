"""A missing loading from the unit length of its vector, and what follows from it."""

from typing import Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    require,
    total,
)
from srmdrill.problems.shared.components import (
    MOST_VARIABLES,
    SCORE_MISTAKES,
    SIGNS_IGNORED,
    ComponentGivens,
    score,
)
from srmdrill.problems.shared.mistakes import ROOT_OMITTED, SUM_SQUARED

SUM_TO_ONE = Mistake(
    "loadings-sum-to-one",
    "makes the loadings themselves add to 1",
    "A loading vector has length 1, so it is the squares of the loadings that add to 1.",
)
NOT_ORTHOGONAL = Mistake(
    "second-vector-not-orthogonal",
    "swaps the two loadings without changing a sign",
    "The second loading vector is at right angles to the first, so their products must add to 0. "
    "That takes a swap and one change of sign.",
)
KNOWN_NOT_SQUARED = Mistake(
    "known-loadings-not-squared",
    "takes the known loadings from 1 without squaring them, and then takes the root",
    "It is the squares of the loadings that add to 1, so square each known one first.",
)
SIZES_SUM_TO_ONE = Mistake(
    "loading-sizes-sum-to-one",
    "makes the absolute values of the loadings add to 1",
    "A loading vector has length 1, so it is the squares of the loadings that add to 1.",
)
KNOWN_LENGTH = Mistake(
    "known-squares-not-subtracted",
    "does not take the known squares from 1",
    "All the squares add to 1, so the missing square is 1 less the sum of the known ones.",
)
SIGN_ONLY = Mistake(
    "second-vector-not-swapped",
    "changes a sign without swapping the two loadings",
    "The second loading vector is at right angles to the first, so their products must add to 0. "
    "That takes a swap and one change of sign.",
)
FIRST_AGAIN = Mistake(
    "first-vector-again",
    "gives the first loading vector again, or its negative",
    "Changing both signs leaves the same component. The second is at right angles to it: swap "
    "the loadings and change one sign.",
)


class Given(ComponentGivens, frozen=True):
    # The first component's loadings on every variable but the last.
    known: tuple[Number, ...]
    # An observation's centered values.
    record: tuple[Number, ...]
    sign: Literal["positive", "negative"] = "positive"
    view: Literal["table", "prose"] = "table"

    def check(self) -> None:
        require(
            0 < len(self.known) < MOST_VARIABLES, f"Give 1 to {MOST_VARIABLES - 1} known loadings."
        )
        require(len(self.record) == len(self.known) + 1, "record needs one more value than known.")
        require(
            total(x**2 for x in self.known) < 1, "The squares of known must add to less than 1."
        )


def draw(dice: Dice) -> Given:
    count = dice.choice((1, 1, 2, 3))
    largest = ("0.92", "0.7", "0.6")[count - 1]
    known = tuple(dice.decimal("0.2", largest, 2) * dice.choice((1, 1, -1)) for _ in range(count))
    dice.require(10 * total(x**2 for x in known) < 9)
    record = tuple(exact(dice.whole(1, 9) * dice.choice((1, -1))) for _ in range(count + 1))
    return Given(
        known, record, dice.choice(("positive", "negative")), dice.choice(("table", "prose"))
    )


def solve(g: Given, work: Work) -> None:
    squares, added = total(x**2 for x in g.known), total(g.known)
    square = work.step(
        "square",
        1 - squares,
        {
            KNOWN_NOT_SQUARED: 1 - added if added < 1 else None,
            SUM_SQUARED: 1 - added**2 if len(g.known) > 1 and abs(added) < 1 else None,
            KNOWN_LENGTH: squares,
        },
    )
    size = square if work.made(ROOT_OMITTED) else work.sqrt(square)
    if work.made(SUM_TO_ONE):
        size = abs(1 - added)
    elif min(g.known) < 0 and work.made(SIZES_SUM_TO_ONE):
        size = abs(1 - total(map(abs, g.known)))
    negative = g.sign == "negative" and not work.made(SIGNS_IGNORED)
    loading = work.step("loading", -size if negative else size)
    loadings = (*g.known, loading)
    work.step("score", score(loadings, g.record, work))
    if len(g.known) == 1:
        work.record(
            "second",
            (loading, -g.known[0]),
            {
                NOT_ORTHOGONAL: (loading, g.known[0]),
                SIGN_ONLY: (g.known[0], -loading),
                FIRST_AGAIN: (g.known[0], loading),
            },
        )


def parts(g: Given) -> list[Ask]:
    names = g.story.variables
    bounds = (0, 1) if g.sign == "positive" else (-1, 0)
    asks = [
        ask.number(
            "loading",
            f"Calculate the first component's loading on {names[len(g.known)]}.",
            places=3,
            bounds=bounds,
        ),
        ask.number(
            "score", f"Calculate this {g.story.unit}'s score on the first component.", places=2
        ),
    ]
    if len(g.known) == 1:
        prompt = (
            f"Give a loading vector of the second component, in the order {names[0]}, {names[1]}."
        )
        asks.append(ask.vector("second", prompt, places=3, up_to_sign=True))
    return asks


TYPE = ProblemType(
    title="A missing loading",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SUM_TO_ONE,
        ROOT_OMITTED,
        SIGNS_IGNORED,
        NOT_ORTHOGONAL,
        SIGN_ONLY,
        FIRST_AGAIN,
        KNOWN_NOT_SQUARED,
        SIZES_SUM_TO_ONE,
        SUM_SQUARED,
        KNOWN_LENGTH,
        *SCORE_MISTAKES,
    ),
    remarks={ROOT_OMITTED: "Taking the other squares from 1 leaves the square of the loading."},
    guise=("view",),
)
