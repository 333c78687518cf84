"""Students of statistical learning: fitting, classifying and comparing clusterings."""

from math import exp, log, log10, sqrt

from students.pencil import student, to_places

from .habits import misread, need, off_by, one_changed, one_dropped, one_minus_lost, pick, read


@student(
    "adjusted-rand",
    method={
        "diagonal-cells-only": (
            "Counts the pairs put together by both methods in the cells K1-H1 and K2-H2 only."
        ),
        "maximum-not-halved": (
            "Uses the sum of the row pairs and the column pairs as the maximum in the index, "
            "without halving it."
        ),
        "denominator-not-adjusted": (
            "Subtracts the expected pairs in the numerator of the index but not in its denominator."
        ),
    },
    hand={
        "cell-left-out": (
            "Leaves one cell's pairs out when adding up the pairs put together by both methods."
        ),
        "pairs-of-next-number": (
            "Keys m(m + 1)/2 instead of m(m - 1)/2 for one column total, and uses the resulting "
            "column pairs in the expected count and the index."
        ),
        "total-off-by-one": (
            "Adds up the number of records wrong by one when finding the total pairs for the "
            "expected count."
        ),
    },
    rounding={
        "expected-to-whole-number": (
            "Reports the expected pairs properly but rounds them to a whole number in the index."
        ),
    },
)
def adjusted_rand(given, pencil):
    first, second = read(given, "first", "second")

    def pairs(size):
        return size * (size - 1) / 2

    cells = [first[0], second[1]] if pencil.slips("diagonal-cells-only") else first + second
    together = [pairs(cell) for cell in cells]
    if pencil.slips("cell-left-out"):
        together = one_dropped(pencil, together)
    both = pencil.write("both", sum(together))

    columns = [a + b for a, b in zip(first, second, strict=True)]
    n = sum(columns)
    if pencil.slips("pairs-of-next-number"):
        columns = one_changed(pencil, columns, lambda size: size + 1)
    if pencil.slips("total-off-by-one"):
        n = off_by(pencil, n, 1)
    row_pairs, column_pairs = pairs(sum(first)) + pairs(sum(second)), sum(map(pairs, columns))
    expected = pencil.write("expected", row_pairs * column_pairs / pairs(n))

    if pencil.slips("expected-to-whole-number"):
        expected = to_places(expected, 0)
    maximum = (row_pairs + column_pairs) / (1 if pencil.slips("maximum-not-halved") else 2)
    denominator = maximum if pencil.slips("denominator-not-adjusted") else maximum - expected
    pencil.write("index", (both - expected) / denominator)


@student(
    "gradient-step",
    method={
        "factor-two-omitted": (
            "Differentiates without the factor 2, giving -(1/n) times the sum of x times residual."
        ),
        "chain-rule-sign-lost": (
            "Differentiates without the minus sign from the chain rule, giving +(2/n) times the "
            "sum of x times residual."
        ),
        "steps-uphill": "Adds the learning rate times the gradient to b instead of subtracting it.",
    },
    hand={
        "fitted-value-off-by-one": (
            "Gets one fitted value wrong by 1 through a missed or extra carry, and uses its "
            "residual in the loss and the gradient."
        ),
        "product-sign-flipped": (
            "Gives one product of x and residual the wrong sign when adding them for the gradient."
        ),
        "rate-zero-lost": "Keys the learning rate with a zero missing, so ten times too large.",
    },
    rounding={
        "squares-to-one-place": (
            "Rounds each squared residual to one decimal before averaging them for the loss."
        ),
    },
)
def gradient_step(given, pencil):
    xs, ys, intercept, slope, rate = read(given, "x", "y", "intercept", "slope", "rate")
    n = len(xs)
    fitted = [intercept + slope * x for x in xs]
    if pencil.slips("fitted-value-off-by-one"):
        fitted = one_changed(pencil, fitted, lambda value: off_by(pencil, value, 1))
    residuals = [y - value for y, value in zip(ys, fitted, strict=True)]
    squares = [residual**2 for residual in residuals]
    if pencil.slips("squares-to-one-place"):
        squares = [to_places(square, 1) for square in squares]
    pencil.write("mse", sum(squares) / n)

    products = [x * residual for x, residual in zip(xs, residuals, strict=True)]
    if pencil.slips("product-sign-flipped"):
        products = one_changed(pencil, products, lambda product: -product)
    factor = 1 if pencil.slips("factor-two-omitted") else 2
    sign = 1 if pencil.slips("chain-rule-sign-lost") else -1
    gradient = pencil.write("gradient", sign * factor * sum(products) / n)

    if pencil.slips("rate-zero-lost"):
        rate *= 10
    step = pencil.keep(rate * gradient)
    pencil.write("updated", slope + step if pencil.slips("steps-uphill") else slope - step)


@student(
    "network-forward-pass",
    method={
        "activation-skipped": (
            "Passes the hidden units' linear values to the output without setting the negative "
            "ones to zero."
        ),
        "output-bias-omitted": "Leaves the output's bias out of the log-odds.",
        "loss-of-wrong-class": "Gives -ln(p) as the loss, although the policy has no claim.",
    },
    hand={
        "minus-lost": (
            "Copies one negative bias or input weight of a hidden unit as positive, where that "
            "changes the unit's activation."
        ),
        "exponent-sign-missed": (
            "Misses the minus key in the exponent, so computes the probability as 1 / (1 + "
            "exp(score))."
        ),
        "log-ten-key": "Presses the base 10 logarithm key instead of ln for the loss.",
    },
    rounding={
        "probability-to-two-places": (
            "Reports the probability properly but rounds it to two decimals in the loss."
        ),
    },
)
def network_forward_pass(given, pencil):
    x, units, bias = read(given, "x", "units", "bias")
    terms = [[unit[0], unit[1] * x[0], unit[2] * x[1]] for unit in units]
    if pencil.slips("minus-lost"):
        i, j = pick(
            pencil,
            (
                (i, j)
                for i, row in enumerate(terms)
                for j, term in enumerate(row)
                if term < 0 and sum(row) - 2 * term > 1e-9
            ),
        )
        terms[i][j] *= -1
    hidden = [sum(row) for row in terms]
    if pencil.slips("activation-skipped"):
        need(min(hidden) < 0)
    else:
        hidden = [max(value, 0) for value in hidden]
    if pencil.slips("output-bias-omitted"):
        bias = 0
    outputs = [unit[3] * value for unit, value in zip(units, hidden, strict=True)]
    score = pencil.write("score", bias + sum(outputs))

    exponent = score if pencil.slips("exponent-sign-missed") else -score
    probability = pencil.write("probability", 1 / (1 + pencil.keep(exp(exponent))))

    if pencil.slips("probability-to-two-places"):
        probability = to_places(probability, 2)
    likelihood = probability if pencil.slips("loss-of-wrong-class") else 1 - probability
    need(likelihood > 0)
    pencil.write("loss", -(log10 if pencil.slips("log-ten-key") else log)(likelihood))


@student(
    "precision-recall",
    method={
        "specificity-as-false-alarm": (
            "Multiplies the share of honest claims by the specificity instead of by 1 minus it, "
            "in the proportion flagged."
        ),
        "f1-arithmetic-mean": "Takes F1 as the ordinary mean of precision and sensitivity.",
        "specificity-as-recall": "Uses the specificity as the recall in F1.",
    },
    hand={
        "rates-interchanged": (
            "Copies the sensitivity and the specificity into each other's places at the start, "
            "and uses them so in every part."
        ),
        "flagged-transposed": (
            "Swaps two neighbouring digits of the proportion flagged when keying it in as the "
            "denominator of the precision."
        ),
        "two-not-keyed": "Misses the factor 2 when keying F1.",
    },
    rounding={
        "proportions-to-two-places": (
            "Rounds the true positive proportion and the proportion flagged to two decimals "
            "before dividing them for the precision."
        ),
    },
)
def precision_recall(given, pencil):
    sensitivity, specificity, prevalence = read(given, "sensitivity", "specificity", "prevalence")
    if pencil.slips("rates-interchanged"):
        need(sensitivity != specificity)
        sensitivity, specificity = specificity, sensitivity
    caught = pencil.keep(sensitivity * prevalence)
    false_alarm = specificity if pencil.slips("specificity-as-false-alarm") else 1 - specificity
    flagged = pencil.write("flagged", caught + pencil.keep(false_alarm * (1 - prevalence)))

    if pencil.slips("flagged-transposed"):
        flagged = pencil.transposed(to_places(flagged, 4))
        need(flagged > caught)
    if pencil.slips("proportions-to-two-places"):
        caught, flagged = to_places(caught, 2), to_places(flagged, 2)
    precision = pencil.write("precision", caught / flagged)

    recall = specificity if pencil.slips("specificity-as-recall") else sensitivity
    if pencil.slips("f1-arithmetic-mean"):
        f1 = (precision + recall) / 2
    else:
        factor = 1 if pencil.slips("two-not-keyed") else 2
        f1 = pencil.keep(factor * precision * recall) / (precision + recall)
    pencil.write("f1", f1)


@student(
    "roc-area",
    method={
        "fpr-over-predicted-positives": (
            "Divides the false positives by all loans predicted to default in the first part; the "
            "curve is then built properly from the counts."
        ),
        "rectangles-for-trapezoids": (
            "Takes each strip under the curve as a rectangle with the height of its right end."
        ),
        "gini-not-doubled": "Gives AUC - 0.5 as the Gini coefficient.",
    },
    hand={
        "repaid-total-off-by-ten": (
            "Adds up the repaid column wrong by 10, and uses that total for the false positive "
            "rates in the first part and on the curve."
        ),
        "half-not-keyed": (
            "Misses the one half when keying the area of the first strip, the triangle."
        ),
        "defaults-misread": (
            "Reads the last digit of one count of defaults as a similar-looking digit, and builds "
            "the curve and its total from that."
        ),
    },
    rounding={
        "points-to-two-places": (
            "Rounds the coordinates of the ROC points to two decimals before finding the area."
        ),
    },
)
def roc_area(given, pencil):
    events, others = read(given, "events", "others")
    repaid = sum(others)
    if pencil.slips("repaid-total-off-by-ten"):
        repaid = off_by(pencil, repaid, 10)
    false_positives = others[0] + others[1]
    if pencil.slips("fpr-over-predicted-positives"):
        pencil.write("fpr", false_positives / (false_positives + events[0] + events[1]))
        fpr = pencil.keep(false_positives / repaid)
    else:
        fpr = pencil.write("fpr", false_positives / repaid)

    if pencil.slips("defaults-misread"):
        events = one_changed(pencil, events, lambda count: misread(pencil, count))
    xs = [0, pencil.keep(others[0] / repaid), fpr, 1]
    ys = [0, *(pencil.keep(sum(events[:bands]) / sum(events)) for bands in (1, 2)), 1]
    if pencil.slips("points-to-two-places"):
        xs, ys = [to_places(x, 2) for x in xs], [to_places(y, 2) for y in ys]
    heights = [(ys[i] + ys[i + 1]) / 2 for i in range(3)]
    if pencil.slips("rectangles-for-trapezoids"):
        heights = ys[1:]
    if pencil.slips("half-not-keyed"):
        heights[0] *= 2
    auc = pencil.write("auc", sum(pencil.keep((xs[i + 1] - xs[i]) * heights[i]) for i in range(3)))
    pencil.write("gini", auc - 0.5 if pencil.slips("gini-not-doubled") else 2 * auc - 1)


@student(
    "soft-margin",
    method={
        "half-width": (
            "Gives 1 over the length of the slope vector as the distance between the edges, "
            "instead of 2 over it."
        ),
        "only-misclassified-count": (
            "Counts the hinge loss only of points on the wrong side of the boundary, ignoring "
            "those rightly classified inside the margin."
        ),
        "length-not-squared": (
            "Uses half the length of the slope vector in the objective, instead of half its square."
        ),
    },
    hand={
        "class-minus-missed": "Reads one point's class of -1 as +1 when finding its hinge loss.",
        "bias-not-keyed": (
            "Misses the constant when keying f(x) for one point, where that changes its hinge loss."
        ),
        "cost-transposed": "Swaps the two digits of the cost multiplier in the objective.",
    },
    rounding={
        "length-to-one-place": (
            "Rounds the length of the slope vector to one decimal for the width; the objective "
            "uses the exact sum of squares."
        ),
    },
)
def soft_margin(given, pencil):
    weights, bias, points, cost = read(given, "weights", "bias", "points", "cost")
    squared_length = sum(weight**2 for weight in weights)
    length = sqrt(squared_length)
    length = to_places(length, 1) if pencil.slips("length-to-one-place") else pencil.keep(length)
    pencil.write("width", (1 if pencil.slips("half-width") else 2) / length)

    def hinge(y, score):
        return round(max(0, 1 - y * score), 10)

    classes = [y for *_, y in points]
    scores = [bias + weights[0] * x1 + weights[1] * x2 for x1, x2, _ in points]
    if pencil.slips("class-minus-missed"):
        classes = one_minus_lost(pencil, classes)
    if pencil.slips("bias-not-keyed"):
        affected = (
            i for i, y in enumerate(classes) if hinge(y, scores[i]) != hinge(y, scores[i] - bias)
        )
        scores[pick(pencil, affected)] -= bias
    losses = list(map(hinge, classes, scores))
    if pencil.slips("only-misclassified-count"):
        need(any(0 < loss < 1 for loss in losses))
        losses = [loss for loss in losses if loss >= 1]
    slack = pencil.write("slack", float(sum(losses)))

    if pencil.slips("cost-transposed"):
        cost = pencil.transposed(cost)
    size = length if pencil.slips("length-not-squared") else squared_length
    pencil.write("objective", size / 2 + cost * slack)
