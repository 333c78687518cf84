"""Students of residuals, leverage and unequal variance."""

from math import sqrt

from students.pencil import student
from students.seventh.habits import chi_square, coarse, miscopied, next_to, swapped


@student(
    "breusch-pagan",
    method={
        "not-halved": "Gives the regression sum of squares as the statistic, without halving it.",
        "n-r-squared": "Gives n times the second regression's R² as the statistic.",
        "intercept-counted": "Counts the intercept in the degrees of freedom.",
    },
    hand={
        "wrong-line": "Halves the error sum of squares, read in place of the regression's.",
        "sum-swapped": "Swaps two digits of the regression sum of squares, or else of the total.",
        "wrong-column": "Reads the critical value from a neighbouring column.",
    },
    rounding={"sums": "Rounds the sums of squares to whole numbers."},
)
def breusch_pagan(given, pencil):
    explained, error = given["regression_ss"], given["error_ss"]
    total = round(explained + error, 6)
    if given["shown_as"] == "total":
        explained = coarse(pencil, "sums", swapped(pencil, "sum-swapped", total), 0) - coarse(
            pencil, "sums", error, 0
        )
    elif pencil.slips("wrong-line"):
        explained = error
    else:
        explained = coarse(pencil, "sums", swapped(pencil, "sum-swapped", explained), 0)
    statistic = explained if pencil.slips("not-halved") else explained / 2
    if pencil.slips("n-r-squared"):
        statistic = given["n"] * pencil.keep(explained / total)
    statistic = pencil.write("statistic", statistic)
    df = int(pencil.write("df", given["slopes"] + pencil.slips("intercept-counted")))
    if pencil.slips("wrong-column"):
        df = next_to(pencil, df - 1, 5) + 1
    pencil.write("decision", 0 if statistic > chi_square(given["alpha"], df) else 1)


@student(
    "leverage",
    method={
        "no-intercept": "Takes the average leverage as the number of predictors over n.",
        "no-one-over-n": "Leaves 1/n out of every leverage.",
        "outliers": "Lists the observations whose standardized residual is beyond 2 in size.",
        "twice": "Sets the cutoff at twice the average leverage.",
    },
    hand={
        "gap-unsquared": "Misses the square key on the asked observation's distance from the mean.",
        "wrong-row": "Reads the asked observation's x from the neighbouring row.",
        "point-missed": "Leaves one high leverage point off the list.",
    },
    rounding={"average": "Rounds the average leverage to two decimals before tripling it."},
)
def leverage(given, pencil):
    n, x, asked = given["n"], given["x"], given["probe"] - 1

    def from_x(i):
        row = next_to(pencil, i, len(x)) if i == asked and pencil.slips("wrong-row") else i
        gap = abs(x[row] - given["x_mean"])
        gap **= 1 if i == asked and pencil.slips("gap-unsquared") else 2
        return pencil.keep(gap / given["sxx"]) + (
            0 if pencil.slips("no-one-over-n") else pencil.keep(1 / n)
        )

    written = pencil.write(f"h_{asked + 1}", from_x(asked)) if x else None
    average = coarse(
        pencil, "average", (given["slopes"] + (not pencil.slips("no-intercept"))) / n, 2
    )
    cutoff = pencil.write("cutoff", average * (2 if pencil.slips("twice") else 3))
    leverages = given["h"] or [written if i == asked else from_x(i) for i in range(len(x))]
    high = [i for i, h in enumerate(leverages, 1) if h > cutoff]
    if pencil.slips("outliers"):
        high = [i for i, residual in enumerate(given["residuals"], 1) if abs(residual) > 2]
    if high and pencil.slips("point-missed"):
        high.remove(pencil.dice.choice(high))
    pencil.write("high", high)


@student(
    "standardized-residual",
    method={
        "no-leverage": "Divides the residual by the standard deviation alone, in both parts.",
        "no-root": "Multiplies the standard deviation by 1 - h, not its root, in both parts.",
        "fitted-minus-observed": "Takes the residual as fitted minus observed.",
        "variance-as-sd": "Uses each mean square error as if it were a standard deviation.",
    },
    hand={
        "no-brackets": "Keys the first quotient without brackets, so multiplying by root (1 - h).",
        "observed-swapped": "Swaps two neighbouring digits of the observed value.",
        "answer-swapped": "Swaps two neighbouring digits in copying the studentized residual.",
    },
    rounding={"root": "Rounds the root of 1 - h to one decimal."},
)
def standardized_residual(given, pencil):
    residual = swapped(pencil, "observed-swapped", given["y"]) - given["fitted"]
    if pencil.slips("fitted-minus-observed"):
        residual = -residual
    root = coarse(pencil, "root", sqrt(1 - given["h"]), 1)

    def scaled(spread, first):
        if given["spread"] == "variance" and not pencil.slips("variance-as-sd"):
            spread = pencil.keep(sqrt(spread))
        if pencil.slips("no-leverage"):
            return residual / spread
        if first and pencil.slips("no-brackets"):
            return residual / spread * root
        return residual / pencil.keep(
            spread * (1 - given["h"] if pencil.slips("no-root") else root)
        )

    pencil.write("standardized", scaled(given["s"], first=True))
    miscopied(pencil, "answer-swapped", "studentized", scaled(given["s_deleted"], first=False))
