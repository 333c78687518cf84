"""Students measuring prediction error and choosing among models."""

from math import sqrt

from students.eighth.habits import (
    beside,
    copied,
    highest,
    lowest,
    mean,
    one_miscopied,
    one_skipped,
    pick,
    rounded,
)
from students.pencil import student


@student(
    "bayes-error",
    method={
        "groups-unweighted": "Averages the groups' error rates without regard to their sizes.",
        "accuracy-given": "Gives the weighted mean of the largest probabilities.",
        "one-class-for-all": "Predicts the class that is commonest overall in every group.",
        "smallest-probability": "With three classes, takes each group's smallest probability as "
        "its error rate.",
    },
    hand={
        "group-skipped": "Leaves one group's term out of the sum.",
        "complement-missed-once": "In one group, keys the largest probability, not 1 minus it.",
        "size-from-next-row": "Weights one group by the size in a neighbouring row.",
    },
    rounding={"terms-two-places": "Rounds each group's weighted term to two decimals."},
)
def bayes_error(given, pencil):
    rows, total = given["probabilities"], sum(given["sizes"])
    shares = [pencil.keep(size / total) for size in given["sizes"]]
    if pencil.slips("groups-unweighted"):
        shares = [1 / len(rows)] * len(rows)
    if pencil.slips("size-from-next-row"):
        i = pick(pencil, range(len(rows)))
        shares[i] = shares[beside(pencil, i, len(rows))]
    errors = [1 - max(row) for row in rows]
    if pencil.slips("accuracy-given"):
        errors = [max(row) for row in rows]
    if len(rows[0]) > 2 and pencil.slips("smallest-probability"):
        errors = [min(row) for row in rows]
    if pencil.slips("one-class-for-all"):
        columns = zip(*rows, strict=True)
        overall = [sum(w * p for w, p in zip(shares, column, strict=True)) for column in columns]
        errors = [1 - row[highest(overall)] for row in rows]
    if pencil.slips("complement-missed-once"):
        i = pick(pencil, range(len(rows)))
        errors[i] = 1 - errors[i]
    terms = [
        rounded(pencil, "terms-two-places", share * error, 2)
        for share, error in zip(shares, errors, strict=True)
    ]
    pencil.write("bayes_error", sum(one_skipped(pencil, "group-skipped", terms)))


@student(
    "expected-test-mse",
    method={
        "noise-omitted": "Leaves the irreducible error out for every model.",
        "bias-not-squared": "Adds the bias itself, with its sign, for every model.",
        "sds-not-squared": "Adds the printed standard deviations as if they were variances.",
        "least-bias-best": "Picks the model whose bias is smallest in size.",
    },
    hand={
        "negative-square": "Keys the square of one negative bias so that it stays negative.",
        "spread-from-next-row": "Reads one model's variability from a neighbouring row.",
        "answer-miscopied": "Swaps two digits of one model's result in writing it down.",
    },
    rounding={"squares-to-whole": "Rounds every squared term to a whole number."},
)
def expected_test_mse(given, pencil):
    biases, count = given["bias"], len(given["bias"])
    where = pencil.dice.randrange(count)
    negative = pencil.dice.choice([i for i, bias in enumerate(biases) if bias < 0] or [None])

    def square(value):
        return rounded(pencil, "squares-to-whole", value**2, 0)

    def variance(value):
        if given["spread"] == "sd" and not pencil.slips("sds-not-squared"):
            return square(value)
        return value

    scores = []
    for i, bias in enumerate(biases):
        strayed = i == where and count > 1 and pencil.slips("spread-from-next-row")
        total = bias if pencil.slips("bias-not-squared") else square(bias)
        if i == negative and pencil.slips("negative-square"):
            total = -total
        total += variance(given["variability"][beside(pencil, i, count) if strayed else i])
        if not pencil.slips("noise-omitted"):
            total += variance(given["noise"])
        if i == where:
            total = copied(pencil, "answer-miscopied", total)
        scores.append(pencil.write(f"mse_{'ABCDEF'[i]}", total))
    if "best" in pencil.parts:
        by_bias = pencil.slips("least-bias-best")
        pencil.write("best", lowest([abs(bias) for bias in biases] if by_bias else scores))


@student(
    "knn-prediction",
    method={
        "own-neighbour": "Counts the held-out observation among its own neighbours.",
        "city-block": "Adds absolute differences for every distance.",
        "larger-k-flexible": "Believes that the larger K is the more flexible.",
        "nearest-decides": "Predicts from the single nearest of the neighbours.",
    },
    hand={
        "row-overlooked": "Overlooks one of the K nearest rows, and takes the next nearest.",
        "root-missed": "Gives the squared distance to the farthest neighbour.",
        "coordinates-swapped": "Copies the point to be predicted with its coordinates swapped.",
        "response-from-next-row": "Reads one neighbour's response from an adjacent row.",
    },
    rounding={"distance-one-place": "Gives the distance to one decimal."},
)
def knn_prediction(given, pencil):
    points, k, held_out = given["points"], given["k"], given["held_out"]
    query = points[held_out - 1] if held_out else given["query"]
    if pencil.slips("coordinates-swapped"):
        query = query[::-1]

    def distance(i):
        gaps = [abs(a - b) for a, b in zip(points[i], query, strict=True)]
        return sum(gaps) if pencil.slips("city-block") else sqrt(sum(gap**2 for gap in gaps))

    rows = list(range(len(points)))
    if held_out and not pencil.slips("own-neighbour"):
        del rows[held_out - 1]
    rows.sort(key=distance)
    if pencil.slips("row-overlooked"):
        del rows[pick(pencil, range(k))]
    rows = rows[:k]
    pencil.write("neighbours", sorted(i + 1 for i in rows))
    if "radius" in pencil.parts:
        radius = distance(rows[-1]) ** (2 if pencil.slips("root-missed") else 1)
        pencil.write("radius", radius, places=1 if pencil.slips("distance-one-place") else None)
    if k > 1 and pencil.slips("nearest-decides"):
        rows = rows[:1]
    if pencil.slips("response-from-next-row"):
        i = pick(pencil, range(k))
        rows[i] = beside(pencil, rows[i], len(points))
    average = mean([given["y"][i] for i in rows])
    if given["classify"]:
        pencil.write("class", int(average > 0.5))
    else:
        pencil.write("prediction", average)
    prefer = max if pencil.slips("larger-k-flexible") else min
    chosen = prefer(k, given["other_k"])
    pencil.write("flexible", pencil.parts["flexible"].options.index(f"$K = {chosen}$"))


@student(
    "one-se-rule",
    method={
        "minimum-chosen": "Chooses the model with the lowest error.",
        "largest-within": "Chooses the largest model that is within the threshold.",
        "se-over-root-folds": "Divides the standard error by the root of the ten folds.",
    },
    hand={
        "se-from-next-column": "Reads the standard error from a neighbouring column.",
        "minimum-overlooked": "Takes the second lowest error for the lowest.",
        "minimum-miscopied": "Swaps two digits of the lowest error.",
    },
    rounding={"limit-to-whole": "Gives the threshold as a whole number and chooses by that."},
)
def one_se_rule(given, pencil):
    errors = given["errors"]
    ranked = sorted(range(len(errors)), key=errors.__getitem__)
    best = ranked[1 if pencil.slips("minimum-overlooked") else 0]
    column = beside(pencil, best, len(errors)) if pencil.slips("se-from-next-column") else best
    se = given["standard_errors"][column]
    if pencil.slips("se-over-root-folds"):
        se = pencil.keep(se / sqrt(10))
    limit = copied(pencil, "minimum-miscopied", errors[best]) + se
    limit = pencil.write("limit", limit, places=0 if pencil.slips("limit-to-whole") else None)
    within = [i for i, error in enumerate(errors) if error <= limit + 1e-9]
    # A threshold that no model meets sends the student back to find the slip.
    chosen = pick(pencil, within[-1:] if pencil.slips("largest-within") else within[:1])
    if pencil.slips("minimum-chosen"):
        chosen = best
    pencil.write("size", chosen + 1)


@student(
    "prediction-error",
    method={
        "training-included": "Uses every row of the table, in the sum and in the divisor.",
        "df-divisor": "Divides by the number of test rows minus the number of coefficients.",
        "cutoff-one-half": "Classifies at 0.5 instead of the stated cutoff.",
        "accuracy-given": "Gives the share classified correctly as the error rate.",
    },
    hand={
        "row-skipped": "Misses one test row that has an error, in the sum or the count.",
        "observed-miscopied": "Swaps two digits of one observed test response.",
        "square-missed-once": "Adds the size of one error without squaring it.",
        "rows-miscounted": "Divides by one row too many or too few.",
    },
    rounding={
        "mean-shortened": "Gives the mean squared error to one decimal, or the error rate to two."
    },
)
def prediction_error(given, pencil):
    training, cutoff = given["training"], given["cutoff"]
    start = 0 if training and pencil.slips("training-included") else training
    observed, predicted = given["observed"][start:], given["predicted"][start:]
    if cutoff is None:
        observed = one_miscopied(pencil, "observed-miscopied", observed)
        gaps = [abs(y - fit) for y, fit in zip(observed, predicted, strict=True)]
        losses = [gap**2 for gap in gaps]
        if pencil.slips("square-missed-once"):
            i = pick(pencil, [i for i, gap in enumerate(gaps) if gap > 1])
            losses[i] = gaps[i]
    else:
        if cutoff != 0.5 and pencil.slips("cutoff-one-half"):
            cutoff = 0.5
        losses = [int((p > cutoff) != y) for y, p in zip(observed, predicted, strict=True)]
    total = sum(one_skipped(pencil, "row-skipped", losses))
    total = pencil.write("sse" if cutoff is None else "misclassified", total)
    rows = len(given["observed"])
    if training and not pencil.slips("training-included"):
        rows -= training
    if pencil.slips("rows-miscounted"):
        rows += pencil.dice.choice((-1, 1))
    short = pencil.slips("mean-shortened")
    if cutoff is None:
        if rows > given["coefficients"] > 0 and pencil.slips("df-divisor"):
            rows -= given["coefficients"]
        pencil.write("mse", total / rows, places=1 if short else None)
    else:
        rate = 1 - total / rows if pencil.slips("accuracy-given") else total / rows
        pencil.write("error_rate", rate, places=2 if short else None)
