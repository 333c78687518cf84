"""Auditing Cp: find the row of a table that cannot be right, or the wrong step of a solution."""

from collections.abc import Iterable
from typing import Any, Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    ratio,
    require,
)
from srmdrill.problems.linear_models import mallows_cp
from srmdrill.problems.shared.criteria import (
    CP_REMARKS,
    FULL_MODEL_SIZE,
    ISLR_FORM,
    OWN_VARIANCE,
    PENALTY_HALVED,
    frees_cp,
    islr_cp,
)
from srmdrill.problems.shared.mistakes import (
    DIVIDED_BY_N,
    INTERCEPT_OMITTED,
    SD_NOT_SQUARED,
    VARIANCE_COUNTED,
)
from srmdrill.problems.shared.model_sizes import REFERENCE_INTERCEPT_OMITTED, draw_falling_rss
from srmdrill.problems.shared.models import model_names, require_one_per_model

ROWS_UNCHECKED = Mistake(
    "rows-unchecked",
    "misses that a model was fitted to a different number of rows",
    "A model's residual degrees of freedom and its coefficients add up to the number of rows that "
    "it was fitted to. $C_p$ compares models only on the same rows.",
)
SUBSET_UNCHECKED = Mistake(
    "subset-rss-unchecked",
    "misses that a subset cannot fit better than the full model",
    "The full model can copy any subset's fit by setting its other slopes to zero, so no subset "
    "has a lower RSS on the same rows.",
)
LARGE_CP_BLAMED = Mistake(
    "large-cp-blamed",
    "takes a large Cp for an impossible one",
    "A $C_p$ far above $p$ marks a poor model that lacks a useful predictor. It is not an error.",
)
SMALL_CP_BLAMED = Mistake(
    "cp-below-p-blamed",
    "takes a Cp below p for an impossible one",
    "Only the full model must have $C_p = p$. A subset's can fall below its $p$ by chance.",
)
WRONG_STEP_PASSED = Mistake(
    "wrong-step-passed",
    "accepts a calculation that has a wrong step",
    "Sound arithmetic does not make a step right. Check each count and each divisor against the "
    "definition.",
)
LAST_STEP_BLAMED = Mistake(
    "last-step-blamed",
    "blames the step where an error shows, not the one where it is made",
    "The last step only carries forward a value that was already wrong.",
)
FULL_MODEL_RSS = Mistake(
    "full-model-rss-in-cp",
    "puts the full model's RSS in a candidate's Cp",
    "The full model's RSS serves only to estimate the variance. What is divided by that estimate "
    "is the candidate's own RSS.",
)
COUNTS_MIXED = Mistake(
    "intercept-in-variance-only",
    "counts the intercept for the variance but not in the penalty",
    r"The full model has $\text{RSS}/\hat\sigma^2 = n - p$, and the same $p$, intercept included, "
    "is in the penalty. So its $C_p$ is $p$.",
)

# Each slip that a shown solution can make, and the step at which it is made.
SLIP_STEPS = {
    REFERENCE_INTERCEPT_OMITTED: 1,
    DIVIDED_BY_N: 2,
    INTERCEPT_OMITTED: 3,
    VARIANCE_COUNTED: 3,
    OWN_VARIANCE: 4,
}
LAST_STEP = max(SLIP_STEPS.values())
Slip = Literal[
    "none",
    "reference-intercept-omitted",
    "divided-by-n",
    "intercept-omitted",
    "variance-counted",
    "own-variance",
]
NONE = "none"


class Given(Givens, frozen=True):
    n: int
    ref_slopes: int
    ref_rss: Number
    slopes: tuple[int, ...]
    rss: tuple[Number, ...]
    # To audit a table: the residual degrees of freedom that each candidate's fit reports.
    df: tuple[int, ...] = ()
    # To audit a solution for one candidate: the mistake that it makes.
    slip: Slip | None = None

    @property
    def problem(self) -> mallows_cp.Given:
        return mallows_cp.Given(self.n, self.ref_slopes, self.ref_rss, self.slopes, self.rss)

    def shown(self) -> dict[str, Any]:
        """The values in the table or the solution under audit."""
        work = Work(tuple(mistake for mistake in SLIP_STEPS if mistake.id == self.slip))
        mallows_cp.solve(self.problem, work)
        return work.values

    def faults(self) -> dict[str, Mistake]:
        """Each row that cannot be right, with the mistake of overlooking it."""
        rows = list(zip(model_names(self.rss), self.slopes, self.rss, self.df, strict=True))
        return {name: SUBSET_UNCHECKED for name, _, rss, _ in rows if rss < self.ref_rss} | {
            name: ROWS_UNCHECKED for name, k, _, df in rows if df + k + 1 != self.n
        }

    def check(self) -> None:
        self.problem.check()
        require(max(self.slopes) < self.ref_slopes, "Each candidate needs fewer than ref_slopes.")
        require(
            bool(self.df) != bool(self.slip), "Give df to audit a table, or slip for a solution."
        )
        if self.slip:
            require(len(self.rss) == 1, "A shown solution is for one candidate.")
        else:
            require_one_per_model(slopes=self.slopes, df=self.df)
            require(min(self.df) > 0, "Each df must be positive.")
            faulty = sorted(self.faults())
            require(
                len(faulty) < 2, f"Rows {' and '.join(faulty)} cannot be right: allow only one."
            )

    def warnings(self) -> Iterable[str]:
        return self.problem.warnings() if self.slip else ()


SLIPS: tuple[Slip, ...] = ("none", "reference-intercept-omitted", "divided-by-n", "own-variance")


def draw(dice: Dice) -> Given:
    n, ref_slopes = dice.whole(25, 90, name="n"), dice.whole(6, 9, name="ref_slopes")
    sigma2 = dice.choice((2, 4, 5, 8, 10, 20, 25, 40, 50))
    ref_rss = ratio(sigma2 * (n - ref_slopes - 1), 1)
    slopes = sorted(dice.sample(range(1, ref_slopes), 4))
    rss = [ratio(x, 1) for x in draw_falling_rss(dice, n, [*slopes, ref_slopes], sigma2, 2)[:4]]
    if dice.chance(0.6):
        # A little above the full model's RSS puts Cp below p.
        rss[3] = ref_rss + dice.whole(1, sigma2 - 1)
    row = dice.whole(0, 3)
    if dice.chance(0.45):
        in_count: Slip = "intercept-omitted" if dice.chance(0.6) else "variance-counted"
        slip = dice.choice((*SLIPS, in_count))
        return Given(n, ref_slopes, ref_rss, (slopes[row],), (rss[row],), slip=slip)
    df = [n - k - 1 for k in slopes]
    if dice.chance(0.4):
        rss[row] = ref_rss - dice.whole(1, 3 * sigma2)
    elif dice.chance(2 / 3):
        df[row] -= dice.whole(2, 6)
    return Given(n, ref_slopes, ref_rss, tuple(slopes), tuple(rss), tuple(df))


def audit_solution(g: Given, work: Work) -> None:
    def formula(work: Work, name: str, rss: Number, sigma2: Number, n: int, p: Number) -> Number:
        return frees_cp(
            work,
            name,
            g.ref_rss if work.made(FULL_MODEL_RSS) else rss,
            work.sqrt(sigma2) if work.made(SD_NOT_SQUARED) else sigma2,
            n,
            g.ref_slopes + 1
            if g.ref_slopes > g.slopes[0] + 1 and work.made(FULL_MODEL_SIZE)
            else p,
        )

    mallows_cp.solve(g.problem, work, formula)
    # Students object to the first step at which the solution parts from their own method.
    disputed = [step for slip, step in SLIP_STEPS.items() if work.made(slip) != (slip.id == g.slip)]
    faulty = min(disputed) if disputed else NONE
    misjudged: dict[Mistake, int | str] = {}
    if faulty != NONE:
        misjudged[WRONG_STEP_PASSED] = NONE
    if faulty not in (NONE, LAST_STEP):
        misjudged[LAST_STEP_BLAMED] = LAST_STEP
    # Copying the shown answer and finding no fault is not a slip repeated, and earns nothing.
    copied = faulty == NONE and g.slip != "none"
    work.record("faulty", None if copied else faulty, misjudged)


def audit_table(g: Given, work: Work) -> None:
    p = g.ref_slopes + 1
    df = g.n - p
    work.step(
        "ref_cp",
        p,
        {
            INTERCEPT_OMITTED: g.ref_slopes,
            VARIANCE_COUNTED: p + 1,
            DIVIDED_BY_N: 2 * p,
            COUNTS_MIXED: lambda: df - g.n + 2 * g.ref_slopes,
            PENALTY_HALVED: lambda: df - g.n + p,
            ISLR_FORM: lambda: islr_cp(g.ref_rss, g.ref_rss / df, g.n, g.ref_slopes),
        },
    )

    shown, faults = g.shown(), g.faults()
    cp = {name: shown[f"cp_{name}"] for name in model_names(g.rss)}
    below_p = [name for name in cp if cp[name] < shown[f"p_{name}"]]
    faulty = next(iter(faults), NONE)
    blamed = dict.fromkeys(faults.values(), NONE)
    blamed[LARGE_CP_BLAMED] = max(cp, key=cp.__getitem__)
    if len(below_p) == 1:
        blamed[SMALL_CP_BLAMED] = below_p[0]
    work.record("faulty", faulty, {m: row for m, row in blamed.items() if row != faulty})


def solve(g: Given, work: Work) -> None:
    (audit_solution if g.slip else audit_table)(g, work)


def parts(g: Given) -> list[Ask]:
    if g.slip:
        steps = {step: f"Step {step}" for step in range(1, LAST_STEP + 1)}
        return [
            ask.number("cp_A", "Calculate the right value of $C_p$ for Model A."),
            ask.choice(
                "faulty", "Which is the first step that is wrong?", {**steps, NONE: "None of them"}
            ),
        ]
    rows = {name: f"Model {name}" for name in model_names(g.rss)}
    return [
        ask.number("ref_cp", "Calculate $C_p$ for the full model.", alone=False),
        ask.choice(
            "faulty", "Which candidate's row cannot be right?", rows | {NONE: "None of them"}
        ),
    ]


TYPE = ProblemType(
    title="Audit a Cp table or solution",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        ROWS_UNCHECKED,
        SUBSET_UNCHECKED,
        LARGE_CP_BLAMED,
        SMALL_CP_BLAMED,
        DIVIDED_BY_N,
        INTERCEPT_OMITTED,
        REFERENCE_INTERCEPT_OMITTED,
        VARIANCE_COUNTED,
        OWN_VARIANCE,
        ISLR_FORM,
        WRONG_STEP_PASSED,
        LAST_STEP_BLAMED,
        PENALTY_HALVED,
        FULL_MODEL_SIZE,
        COUNTS_MIXED,
        FULL_MODEL_RSS,
        SD_NOT_SQUARED,
    ),
    remarks=CP_REMARKS,
)
