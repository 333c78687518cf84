"""Students fitting and summarizing linear models."""

from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist

from students.eighth.habits import (
    beside,
    copied,
    highest,
    lowest,
    mean,
    one_miscopied,
    one_skipped,
    over,
    pick,
    root,
    rounded,
)
from students.pencil import NoRoomError, student, to_places


@student(
    "adjusted-r2",
    method={
        "intercept-not-counted": "Takes n minus the number of slopes as the residual degrees of "
        "freedom of every model.",
        "total-df-is-n": "Divides the total sum of squares by n instead of n - 1 for every model.",
        "plain-r2": "Gives ordinary R-squared, with no adjustment, for every model.",
        "factor-is-one-slope": "Counts a factor as one slope, whatever its number of levels.",
    },
    hand={
        "one-minus-forgotten": "For one model, stops at the ratio of mean squares and does not "
        "take it from 1.",
        "fit-miscopied": "Swaps two digits of one model's printed measure of fit.",
        "size-from-other-model": "For one model, uses the size of the model listed next to it.",
    },
    rounding={
        "df-ratio-two-places": "Rounds (n - 1) over the residual degrees of freedom to two "
        "decimals for every model."
    },
)
def adjusted_r2(given, pencil):
    n, tss, facts = given["n"], given["tss"], given["facts"]
    count = len(given["slopes"])
    where = pencil.dice.randrange(count)
    scores = []
    for i, (slopes, rss) in enumerate(zip(given["slopes"], given["rss"], strict=True)):
        df = n - slopes - 1
        printed = {"rss": rss, "model-ss": tss - rss, "r2": 1 - rss / tss, "sd": sqrt(rss / df)}
        fit = printed[facts]
        if i == where:
            fit = copied(pencil, "fit-miscopied", fit)
            if count > 1 and pencil.slips("size-from-other-model"):
                df = n - given["slopes"][beside(pencil, i, count)] - 1
        # With two standard deviations in hand, the degrees of freedom are not needed.
        if facts == "sd":
            share = fit**2 / (tss / (n - 1))
            if pencil.slips("plain-r2"):
                share *= df / (n - 1)
        else:
            if given["size"] != "df" and pencil.slips("intercept-not-counted"):
                df += 1
            if given["levels"] > 2 and pencil.slips("factor-is-one-slope"):
                df += given["levels"] - 2
            left = {"rss": fit / tss, "model-ss": 1 - fit / tss, "r2": 1 - fit}[facts]
            if not 0 < left <= 1:
                raise NoRoomError
            factor = (n if pencil.slips("total-df-is-n") else n - 1) / df
            if pencil.slips("df-ratio-two-places"):
                factor = to_places(factor, 2)
            share = pencil.keep(left) * (1 if pencil.slips("plain-r2") else factor)
        stopped = i == where and pencil.slips("one-minus-forgotten")
        scores.append(pencil.write(f"adj_r2_{'ABCDEF'[i]}", share if stopped else 1 - share))
    pencil.write("best", highest(scores))


@student(
    "anova-table",
    method={
        "intercept-not-counted": "Takes n minus the number of slopes as the residual degrees of "
        "freedom.",
        "df-always-n-minus-2": "Takes n - 2 residual degrees of freedom with several predictors.",
        "unexplained-share": "Gives the residual sum of squares over the total as R-squared.",
        "variance-times-n": "Multiplies the response's sample variance by n to get the total.",
    },
    hand={
        "root-or-square-missed": "Omits the square root in going from the mean square to s, or "
        "the square in going from s to the residual sum of squares.",
        "minus-dropped": "Leaves the minus sign off the correlation when the slope is negative.",
        "residual-miscopied": "Swaps two digits of the printed residual sum of squares or s in "
        "the first part, and reads it correctly afterwards.",
    },
    rounding={
        "r2-two-places": "Gives R-squared to two decimals and takes any correlation from that."
    },
)
def anova_table(given, pencil):
    n, rss, r2, tss = given["n"], given["rss"], given["r2"], given["tss"]
    df = n - given["slopes"] - 1
    if pencil.slips("intercept-not-counted"):
        df += 1
    if given["slopes"] > 1 and pencil.slips("df-always-n-minus-2"):
        df = n - 2
    if rss is None:
        s = copied(pencil, "residual-miscopied", given["s"])
        rss = pencil.write("rss", df * (s if pencil.slips("root-or-square-missed") else s * s))
    else:
        square = pencil.keep(copied(pencil, "residual-miscopied", rss) / df)
        pencil.write("s", square if pencil.slips("root-or-square-missed") else sqrt(square))
    if tss is None:
        if given["regression_ss"] is not None:
            tss = rss + given["regression_ss"]
        elif given["s_y"] is not None:
            tss = given["s_y"] ** 2 * (n if pencil.slips("variance-times-n") else n - 1)
        else:
            tss = rss / (1 - r2)
        tss = pencil.write("tss", tss)
    if r2 is None:
        r2 = rss / tss if pencil.slips("unexplained-share") else 1 - rss / tss
        r2 = pencil.write("r2", r2, places=2 if pencil.slips("r2-two-places") else None)
    if "r" in pencil.parts:
        negative = given["sign"] == "negative" and not pencil.slips("minus-dropped")
        pencil.write("r", -root(r2) if negative else root(r2))


def _central_t(t, df):
    """The area between -t and t, by the finite series for whole degrees of freedom."""
    angle = atan(t / sqrt(df))
    odd = df % 2
    term, total = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, df - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * total) if odd else sin(angle) * total


def _t_table(tail, df):
    """An entry of the printed table, in which `df` is None for the normal row."""
    if df is None:
        return to_places(NormalDist().inv_cdf(1 - tail), 3)
    low, high = 0.0, 100.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _central_t(middle, df) < 1 - 2 * tail else (low, middle)
    return to_places(low, 3)


@student(
    "coefficient-interval",
    method={
        "one-tail-column": "Reads the column whose upper tail holds all of 1 minus the level.",
        "normal-row": "Takes the critical value from the normal row.",
        "df-n-minus-1": "Reads the row for n - 1 degrees of freedom.",
        "se-over-root-n": "Divides the printed standard error by the square root of n.",
    },
    hand={
        "estimate-minus-dropped": "Copies a negative estimate without its minus sign.",
        "se-miscopied": "Swaps two digits of the standard error.",
        "row-above": "Reads the table one row too high, at one degree of freedom too few.",
    },
    rounding={"critical-one-place": "Rounds the table's critical value to one decimal."},
)
def coefficient_interval(given, pencil):
    critical = given["multiplier"]
    if critical is None:
        tail = (1 - given["level"]) / (1 if pencil.slips("one-tail-column") else 2)
        df = given["n"] - given["slopes"] - 1
        if pencil.slips("df-n-minus-1"):
            df = given["n"] - 1
        if pencil.slips("row-above"):
            df -= 1
        critical = _t_table(tail, None if pencil.slips("normal-row") else df)
        if pencil.slips("critical-one-place"):
            critical = to_places(critical, 1)
    se = copied(pencil, "se-miscopied", given["se"])
    if pencil.slips("se-over-root-n"):
        se = pencil.keep(se / sqrt(given["n"]))
    margin = pencil.write("margin", float(critical * se))
    centre = given["estimate"]
    if centre < 0 and pencil.slips("estimate-minus-dropped"):
        centre = -centre
    if given["pair"]:
        pencil.write("interval", [centre - margin, centre + margin])
    else:
        pencil.write("lower", centre - margin)
        pencil.write("upper", centre + margin)


@student(
    "mallows-cp",
    method={
        "p-is-slopes": "Leaves the intercept out of p in every model's Cp.",
        "variance-df-without-intercept": "Divides the full model's RSS by n minus its slopes, "
        "although it has an intercept.",
        "own-variance": "Divides each candidate's RSS by that candidate's own mean square error.",
        "largest-preferred": "Prefers the model with the largest Cp.",
    },
    hand={
        "rss-miscopied": "Swaps two digits of one candidate's RSS.",
        "penalty-not-doubled": "Adds p instead of 2p for one candidate.",
        "penalty-subtracted": "For one candidate, takes the whole of n + 2p away.",
    },
    rounding={
        "ratio-to-whole": "Rounds each RSS over the variance estimate to a whole number.",
    },
)
def mallows_cp(given, pencil):
    n, intercept = given["n"], int(given["intercept"])
    df = n - given["ref_slopes"] - intercept
    counted = given["ref_size"] not in ("df", "output")
    if intercept and counted and pencil.slips("variance-df-without-intercept"):
        df += 1
    variance = pencil.write("sigma2", given["ref_rss"] / df)
    where = pencil.dice.randrange(len(given["rss"]))
    scores = []
    for i, (slopes, rss) in enumerate(zip(given["slopes"], given["rss"], strict=True)):
        p = slopes if intercept and pencil.slips("p-is-slopes") else slopes + intercept
        penalty = 2 * p
        if i == where:
            rss = copied(pencil, "rss-miscopied", rss)
            if pencil.slips("penalty-not-doubled"):
                penalty = p
            if pencil.slips("penalty-subtracted"):
                penalty = -penalty
        scale = rss / (n - p) if pencil.slips("own-variance") else variance
        ratio = rounded(pencil, "ratio-to-whole", rss / scale, 0)
        scores.append(pencil.write(f"cp_{'ABCDEF'[i]}", ratio - n + penalty))
    if "best" in pencil.parts:
        prefer = highest if pencil.slips("largest-preferred") else lowest
        pencil.write("best", prefer(scores))


@student(
    "matrix-least-squares",
    method={
        "rows-counted-from-one": "Takes row j of the matrix for beta j, forgetting that the "
        "intercept comes first, in both the estimate and its standard error.",
        "s-not-squared": "Takes the root of s times the diagonal entry as the standard error.",
        "variance-as-se": "Gives the coefficient's variance as its standard error.",
        "diagonal-not-swapped": "Inverts the 2 by 2 matrix without swapping its diagonal.",
    },
    hand={
        "minus-dropped": "Keys one negative entry of the inverse's row as positive.",
        "xty-miscopied": "Swaps two digits of one entry of X'y.",
        "t-upside-down": "Divides the standard error by the estimate.",
    },
    rounding={"se-one-place": "Gives the standard error to one decimal and divides by that."},
)
def matrix_least_squares(given, pencil):
    inverse, j = given["matrix"], given["j"]
    if not given["inverted"]:
        (a, b), (c, d) = inverse
        det = a * d - b * c
        if pencil.slips("diagonal-not-swapped"):
            a, d = d, a
        inverse = [[d / det, -b / det], [-c / det, a / det]]
    row = list(inverse[j - 1 if j and pencil.slips("rows-counted-from-one") else j])
    if pencil.slips("minus-dropped"):
        row[pick(pencil, [i for i, entry in enumerate(row) if entry < 0])] *= -1
    xty = one_miscopied(pencil, "xty-miscopied", given["xty"])
    estimate = pencil.write("b", sum(pencil.keep(u * v) for u, v in zip(row, xty, strict=True)))
    k = j - 1 if j and pencil.slips("rows-counted-from-one") else j
    scale = given["s"] ** 2 if given["spread"] == "sd" else given["s"]
    if given["spread"] == "sd" and pencil.slips("s-not-squared"):
        scale = given["s"]
    variance = pencil.keep(scale * inverse[k][k])
    se = variance if pencil.slips("variance-as-se") else sqrt(variance)
    se = pencil.write("se", se, places=1 if pencil.slips("se-one-place") else None)
    pencil.write("t", over(se, estimate) if pencil.slips("t-upside-down") else over(estimate, se))


@student(
    "weighted-least-squares",
    method={
        "weights-ignored": "Fits by ordinary least squares.",
        "weights-upside-down": "Weights by the variances, or by the reciprocals of the exposures.",
        "plain-means": "Weights the sums of products but centres on the unweighted means, which "
        "also give the intercept.",
    },
    hand={
        "response-miscopied": "Swaps two digits of one response.",
        "product-skipped": "Leaves one row out of the sum in the slope's numerator.",
        "weight-missed-once": "Forgets one row's weight in the slope's denominator.",
        "intercept-added": "Adds slope times mean x to mean y instead of subtracting it.",
    },
    rounding={
        "slope-one-place": "Gives the slope to one decimal and takes any intercept from that."
    },
)
def weighted_least_squares(given, pencil):
    x = given["x"]
    y = one_miscopied(pencil, "response-miscopied", given["y"])
    weights = list(given["exposures"]) or [1 / v for v in given["variances"]]
    if pencil.slips("weights-ignored"):
        weights = [1] * len(x)
    if pencil.slips("weights-upside-down"):
        weights = [1 / w for w in weights]
    weights = [pencil.keep(w) for w in weights]
    line = given["model"] == "line"

    def centre(values):
        if not line:
            return 0
        if pencil.slips("plain-means"):
            return pencil.keep(mean(values))
        return pencil.keep(sum(w * v for w, v in zip(weights, values, strict=True)) / sum(weights))

    x_bar, y_bar = centre(x), centre(y)
    products = [w * (u - x_bar) * (v - y_bar) for w, u, v in zip(weights, x, y, strict=True)]
    squares = [w * (u - x_bar) ** 2 for w, u in zip(weights, x, strict=True)]
    if pencil.slips("weight-missed-once"):
        i = pick(pencil, [i for i, w in enumerate(weights) if w != 1 and squares[i]])
        squares[i] /= weights[i]
    top = pencil.keep(sum(one_skipped(pencil, "product-skipped", products)))
    places = 1 if pencil.slips("slope-one-place") else None
    slope = pencil.write("slope", top / pencil.keep(sum(squares)), places=places)
    if line:
        sign = 1 if pencil.slips("intercept-added") else -1
        pencil.write("intercept", y_bar + sign * slope * x_bar)
