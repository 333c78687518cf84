"""Students of classifiers and of the scores that judge them."""

from math import exp, log, log10, sqrt

from students.fifteenth.habits import off_by, pick, read, transpose_one
from students.pencil import NoRoomError, student, to_places


@student(
    "network-forward-pass",
    method={
        "activation-skipped": (
            "Passes the hidden units' linear values to the output without setting the negative "
            "ones to zero."
        ),
        "loss-of-a-claim": "Takes the loss as -ln p although the policy has no claim.",
        "output-bias-omitted": "Leaves the output's bias out of the log-odds.",
    },
    hand={
        "weight-minus-lost": (
            "Loses the minus sign of one hidden unit's bias or input weight, where that changes "
            "the unit's activation."
        ),
        "exponent-minus-lost": (
            "Keys the probability as 1/(1 + e^score), missing the minus in the exponent."
        ),
        "common-log-key": (
            "Presses the base-10 logarithm key instead of the natural logarithm for the loss."
        ),
    },
    rounding={
        "probability-two-places": (
            "Rounds the probability to two decimals before working the loss, having answered it in "
            "full."
        ),
    },
)
def network_forward_pass(given, pencil):
    (x1, x2), units, bias = read(given, "x", "units", "bias")

    def linear(unit):
        return round(unit[0] + unit[1] * x1 + unit[2] * x2, 9)

    if pencil.slips("weight-minus-lost"):
        misreadings = [
            (i, [*unit[:j], -unit[j], *unit[j + 1 :]])
            for i, unit in enumerate(units)
            for j in range(3)
            if unit[j] < 0
        ]
        index, unit = pick(pencil, (pair for pair in misreadings if linear(pair[1]) > 0))
        units[index] = unit
    hidden = [pencil.keep(linear(unit)) for unit in units]
    if pencil.slips("activation-skipped"):
        if min(hidden) >= 0:
            raise NoRoomError
    else:
        hidden = [max(value, 0) for value in hidden]
    if pencil.slips("output-bias-omitted"):
        bias = 0
    score = bias + sum(unit[3] * value for unit, value in zip(units, hidden, strict=True))
    score = pencil.write("score", score)
    power = pencil.keep(exp(score if pencil.slips("exponent-minus-lost") else -score))
    probability = pencil.write("probability", 1 / (1 + power))
    if pencil.slips("probability-two-places"):
        probability = to_places(probability, 2)
    likelihood = probability if pencil.slips("loss-of-a-claim") else 1 - probability
    if likelihood <= 0:
        raise NoRoomError
    pencil.write("loss", -(log10 if pencil.slips("common-log-key") else log)(likelihood))


@student(
    "precision-recall",
    method={
        "specificity-as-false-alarm": (
            "Multiplies the honest share by the specificity, not by 1 minus it, in the proportion "
            "flagged."
        ),
        "arithmetic-mean": "Takes F1 as the ordinary average of precision and sensitivity.",
        "specificity-as-recall": "Uses the specificity as the recall in F1.",
    },
    hand={
        "rates-interchanged": (
            "Copies the sensitivity and the specificity the wrong way round, and uses them so "
            "throughout."
        ),
        "honest-share-off-by-a-tenth": (
            "Gets 1 minus the prevalence too large by 0.1, missing the borrow, in the proportion "
            "flagged."
        ),
        "two-dropped": "Drops the factor 2 when keying F1.",
    },
    rounding={
        "shares-two-places": (
            "Rounds the true positive share and the proportion flagged to two decimals before "
            "dividing them for the precision."
        ),
    },
)
def precision_recall(given, pencil):
    sensitivity, specificity, prevalence = read(given, "sensitivity", "specificity", "prevalence")
    if pencil.slips("rates-interchanged"):
        sensitivity, specificity = specificity, sensitivity
    honest = 1 - prevalence
    if pencil.slips("honest-share-off-by-a-tenth"):
        if round(100 * prevalence) % 10 == 0 or prevalence < 0.1:
            raise NoRoomError
        honest += 0.1
    alarm = specificity if pencil.slips("specificity-as-false-alarm") else 1 - specificity
    caught = pencil.keep(sensitivity * prevalence)
    flagged = pencil.write("flagged", caught + pencil.keep(alarm * honest))
    if pencil.slips("shares-two-places"):
        caught, flagged = to_places(caught, 2), to_places(flagged, 2)
    precision = pencil.write("precision", caught / flagged)
    recall = specificity if pencil.slips("specificity-as-recall") else sensitivity
    if pencil.slips("arithmetic-mean"):
        f1 = (precision + recall) / 2
    else:
        f1 = (1 if pencil.slips("two-dropped") else 2) * precision * recall / (precision + recall)
    pencil.write("f1", f1)


@student(
    "roc-area",
    method={
        "rate-among-flagged": (
            "Divides the false positives by all loans predicted to default, not by all repaid "
            "loans, in the first part only; the curve is drawn correctly."
        ),
        "ties-get-nothing": (
            "Adds rectangles at each segment's left height instead of trapezia, so that ties "
            "within a band get no credit."
        ),
        "gini-not-doubled": "Takes the Gini coefficient as the area minus 0.5, without doubling.",
    },
    hand={
        "repaid-total-off-by-ten": (
            "Adds the repaid column wrongly by 10, and uses that total for both inner points of "
            "the curve, which still ends at (1, 1)."
        ),
        "count-transposed": (
            "Copies one count of defaults with its digits swapped when working the area, and "
            "totals the column from that copy."
        ),
        "triangle-not-halved": (
            "Misses the half in the first segment's triangle when adding up the area."
        ),
    },
    rounding={
        "points-two-places": (
            "Rounds the coordinates of the curve's points to two decimals before working the area."
        ),
    },
)
def roc_area(given, pencil):
    events, others = read(given, "events", "others")
    repaid, false_alarms = sum(others), sum(others[:2])
    if pencil.slips("repaid-total-off-by-ten"):
        repaid = off_by(pencil, repaid, 10)
    if pencil.slips("rate-among-flagged"):
        pencil.write("fpr", false_alarms / (false_alarms + sum(events[:2])))
        fpr = pencil.keep(false_alarms / repaid)
    else:
        fpr = pencil.write("fpr", false_alarms / repaid)
    if pencil.slips("count-transposed"):
        events = transpose_one(pencil, events)
    across = [0, pencil.keep(others[0] / repaid), fpr, 1]
    up = [0, *(pencil.keep(sum(events[:k]) / sum(events)) for k in (1, 2)), 1]
    if pencil.slips("points-two-places"):
        across, up = ([to_places(value, 2) for value in axis] for axis in (across, up))
    heights = [(up[k] + up[k + 1]) / 2 for k in range(3)]
    if pencil.slips("ties-get-nothing"):
        heights = up[:3]
    if pencil.slips("triangle-not-halved"):
        heights[0] *= 2
    areas = (pencil.keep((across[k + 1] - across[k]) * heights[k]) for k in range(3))
    auc = pencil.write("auc", sum(areas))
    pencil.write("gini", auc - 0.5 if pencil.slips("gini-not-doubled") else 2 * auc - 1)


@student(
    "soft-margin",
    method={
        "half-width": (
            "Gives 1 over the length of the slopes as the distance between the edges, instead of 2 "
            "over it."
        ),
        "only-misclassified-count": (
            "Counts hinge loss only for points with y f(x) <= 0, ignoring those correctly "
            "classified inside the margin."
        ),
        "length-unsquared": (
            "Uses half the length of the slopes, not half its square, in the objective."
        ),
    },
    hand={
        "label-minus-lost": (
            "Reads the class of one point of class -1 as +1 when working the hinge loss."
        ),
        "bias-dropped-once": "Leaves the constant out of f(x) at one point that has a hinge loss.",
        "half-dropped": "Drops the half in front of the squared length when keying the objective.",
    },
    rounding={
        "length-two-places": (
            "Rounds the length of the slopes to two decimals, divides by it for the width, and "
            "squares that rounded length again for the objective."
        ),
    },
)
def soft_margin(given, pencil):
    (w1, w2), bias, points, cost = read(given, "weights", "bias", "points", "cost")
    squared = pencil.keep(w1**2 + w2**2)
    length = pencil.keep(sqrt(squared))
    if pencil.slips("length-two-places"):
        length = to_places(sqrt(squared), 2)
        squared = length**2
    pencil.write("width", (1 if pencil.slips("half-width") else 2) / length)
    margins = [round(y * (bias + w1 * x1 + w2 * x2), 9) for x1, x2, y in points]
    if pencil.slips("label-minus-lost"):
        margins[pick(pencil, (i for i, point in enumerate(points) if point[2] < 0))] *= -1
    if pencil.slips("bias-dropped-once"):
        index = pick(pencil, (i for i, margin in enumerate(margins) if margin < 1 and bias))
        margins[index] -= points[index][2] * bias
    if pencil.slips("only-misclassified-count"):
        if not any(0 < margin < 1 for margin in margins):
            raise NoRoomError
        margins = [margin for margin in margins if margin <= 0]
    slack = pencil.write("slack", sum(max(0.0, 1 - margin) for margin in margins))
    size = length if pencil.slips("length-unsquared") else squared
    pencil.write("objective", (size if pencil.slips("half-dropped") else size / 2) + cost * slack)
