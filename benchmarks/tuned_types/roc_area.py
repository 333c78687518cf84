from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, ratio, total
from srmdrill.engine.limits import Size, entries


class Given(Givens, frozen=True):
    events: Annotated[tuple[Size, ...], entries(3)]
    others: Annotated[tuple[Size, ...], entries(3)]


def draw(dice):
    events = (dice.whole(25, 48), dice.whole(12, 24), dice.whole(4, 11))
    others = (dice.whole(12, 35), dice.whole(40, 75), dice.whole(80, 140))
    return Given(events, others)


def solve(g, work):
    e, o = g.events, g.others
    p, n = total(e), total(o)
    wrong = {
        "complement-given": ratio(o[2], n),
        "group-divided-by-all": ratio(o[0] + o[1], n + p),
        "false-share-of-flagged": ratio(o[0] + o[1], o[0] + o[1] + e[0] + e[1]),
        "band-not-accumulated": ratio(o[1], n),
    }
    work.step("fpr", ratio(o[0] + o[1], n), wrong)
    wins = work.step(
        "wins",
        e[0] * (o[1] + o[2]) + e[1] * o[2],
        {"neighbouring-bands-only": e[0] * o[1] + e[1] * o[2]},
    )
    ties = work.step("ties", total(a * b for a, b in zip(e, o, strict=True)))
    wrong = {"tied-pairs-ignored": wins / (p * n), "tied-pairs-as-wins": (wins + ties) / (p * n)}
    auc = work.step("auc", (wins + ties / 2) / (p * n), wrong)
    work.step("gini", 2 * auc - 1, {"factor-2-lost": auc - ratio(1, 2)})


def parts(g):
    yield ask.number("fpr", places=3, bounds=(0, 1))
    yield ask.number("auc", places=3, bounds=(0, 1))
    yield ask.number("gini", places=3, bounds=(-1, 1))


TYPE = ProblemType(Given, draw, solve, parts)
