"""Students of statistical learning: error rates, nearest neighbours and shrinkage."""

from math import sqrt

from students.pencil import student, to_places
from students.seventh.habits import (
    MODELS,
    coarse,
    lowest,
    mean,
    miscopied,
    next_to,
    one_changed,
    one_skipped,
    one_swapped,
    swapped,
)


@student(
    "bayes-error",
    method={
        "accuracy": "Gives the weighted mean of the largest probabilities, not one minus it.",
        "unweighted": "Averages the groups' error rates without weighting them by size.",
        "one-class": "Predicts the class that is commonest overall in every group.",
    },
    hand={
        "group-skipped": "Leaves one group's term out of the weighted sum.",
        "borrow": "Gets one group's 1 - p too large by 0.1, by forgetting to borrow.",
        "answer-swapped": "Swaps two neighbouring digits in copying the error rate.",
    },
    rounding={"terms": "Rounds each group's share times error rate to two decimals."},
)
def bayes_error(given, pencil):
    shares = [pencil.keep(size / sum(given["sizes"])) for size in given["sizes"]]
    rows = given["probabilities"]
    if pencil.slips("unweighted"):
        shares = [1 / len(rows)] * len(rows)
    right = [max(row) for row in rows]
    if pencil.slips("one-class"):
        columns = list(zip(*rows, strict=True))
        right = max(columns, key=lambda c: sum(w * p for w, p in zip(shares, c, strict=True)))
    rates = right if pencil.slips("accuracy") else [1 - p for p in right]
    rates = one_changed(pencil, "borrow", rates, lambda p: p + 0.1, lambda p: round(100 * p) % 10)
    terms = [coarse(pencil, "terms", w * p, 2) for w, p in zip(shares, rates, strict=True)]
    error = sum(one_skipped(pencil, "group-skipped", terms))
    miscopied(pencil, "answer-swapped", "bayes_error", error)


@student(
    "expected-test-mse",
    method={
        "no-noise": "Leaves the irreducible error out of every model's MSE.",
        "bias-unsquared": "Adds each bias, with its sign, in place of its square.",
        "sd-as-variance": "Adds the standard deviations of the prediction and of ε unsquared.",
    },
    hand={
        "negative-square": "Keys one negative bias without brackets, so its square is negative.",
        "wrong-row": "Reads one model's variance or standard deviation from a neighbouring row.",
        "answer-swapped": "Swaps two neighbouring digits in copying one model's MSE.",
    },
    rounding={"squares": "Rounds each squared bias to a whole number."},
)
def expected_test_mse(given, pencil):
    biases = given["bias"]
    at = pencil.dice.randrange(len(biases))
    errors = []
    for i, bias in enumerate(biases):
        squared = bias if pencil.slips("bias-unsquared") else coarse(pencil, "squares", bias**2, 0)
        if i == at and bias < 0 and pencil.slips("negative-square"):
            squared = -squared
        row = i
        if i == at and len(biases) > 1 and pencil.slips("wrong-row"):
            row = next_to(pencil, i, len(biases))
        variance, noise = given["variability"][row], given["noise"]
        if given["spread"] == "sd" and not pencil.slips("sd-as-variance"):
            variance, noise = variance**2, noise**2
        mse = squared + variance + (0 if pencil.slips("no-noise") else noise)
        part = f"mse_{MODELS[i]}"
        errors.append(
            miscopied(pencil, "answer-swapped", part, mse) if i == at else pencil.write(part, mse)
        )
    pencil.write("best", lowest(errors))


@student(
    "knn-prediction",
    method={
        "own-neighbour": "Counts the held-out observation as one of its own K neighbours.",
        "manhattan": "Measures distance as the sum of the absolute differences.",
        "no-root": "Gives the squared distance as the distance to the farthest neighbour.",
        "large-k-flexible": "Takes the larger K to give the more flexible fit.",
    },
    hand={
        "row-overlooked": "Overlooks one of the K nearest, and takes the next nearest instead.",
        "wrong-response": "Reads one neighbour's y from the row above or below.",
        "response-swapped": "Swaps two digits of one neighbour's y in averaging.",
    },
    rounding={"distances": "Rounds each distance to one decimal, with ties to the earlier row."},
)
def knn_prediction(given, pencil):
    points, k, y, held_out = given["points"], given["k"], given["y"], given["held_out"]
    query = points[held_out - 1] if held_out else given["query"]
    rows = list(range(len(points)))
    if held_out and not pencil.slips("own-neighbour"):
        rows.remove(held_out - 1)

    def distance(row):
        gaps = [a - b for a, b in zip(points[row], query, strict=True)]
        if pencil.slips("manhattan"):
            return sum(map(abs, gaps))
        return coarse(pencil, "distances", sqrt(sum(gap**2 for gap in gaps)), 1)

    distances = {row: distance(row) for row in rows}
    rows.sort(key=distances.get)
    if pencil.slips("row-overlooked"):
        rows.pop(pencil.dice.randrange(k))
    near = sorted(rows[:k])
    pencil.write("neighbours", [row + 1 for row in near])
    if "radius" in pencil.parts:
        far = rows[k - 1]
        # The distance is copied from the working, so a slip in it shows afresh in this answer.
        radius = distance(far)
        if pencil.slips("no-root"):
            radius = sum((a - b) ** 2 for a, b in zip(points[far], query, strict=True))
        pencil.write("radius", radius)
    read = one_changed(
        pencil, "wrong-response", near, lambda row: next_to(pencil, row, len(y)), lambda _: True
    )
    responses = [y[row] for row in read]
    if given["classify"]:
        pencil.write("class", int(mean(responses) > 0.5))
    else:
        pencil.write("prediction", mean(one_swapped(pencil, "response-swapped", responses)))
    smaller = int(given["other_k"] < k)
    pencil.write("flexible", 1 - smaller if pencil.slips("large-k-flexible") else smaller)


@student(
    "penalized-objective",
    method={
        "intercept-penalized": "Includes the intercept in every fit's penalty.",
        "other-penalty": "Uses the lasso's penalty for ridge, and ridge's for the lasso.",
        "signed-sum": "Adds the lasso's coefficients with their signs, in every fit.",
    },
    hand={
        "negative-square": "Squares one negative ridge coefficient of the asked fit as a negative.",
        "wrong-rss": "Reads the asked fit's RSS from the row above or below.",
        "rss-swapped": "Swaps two neighbouring digits of the asked fit's RSS.",
    },
    rounding={"tens": "Rounds λ times the penalty to the nearest ten, in every fit."},
)
def penalized_objective(given, pencil):
    fits, asked = given["coefficients"], given["probe"] - 1

    def objective(i):
        sizes = fits[i] if pencil.slips("intercept-penalized") else fits[i][1:]
        if (given["method"] == "ridge") != pencil.slips("other-penalty"):
            terms = [b * abs(b) for b in sizes]
            negative = [j for j, b in enumerate(sizes) if b < 0]
            lost = (
                pencil.dice.choice(negative)
                if i == asked and negative and pencil.slips("negative-square")
                else None
            )
            terms = [term if j == lost else abs(term) for j, term in enumerate(terms)]
        else:
            terms = sizes if min(sizes) < 0 and pencil.slips("signed-sum") else map(abs, sizes)
        penalty = given["tuning"] * sum(terms)
        if pencil.slips("tens"):
            penalty = 10 * to_places(penalty / 10, 0)
        rss = given["rss"][i]
        if i == asked:
            if pencil.slips("wrong-rss"):
                rss = given["rss"][next_to(pencil, i, len(fits))]
            rss = swapped(pencil, "rss-swapped", rss)
        return rss + penalty

    written = pencil.write(f"objective_{asked + 1}", objective(asked))
    pencil.write(
        "best", lowest([written if i == asked else objective(i) for i in range(len(fits))])
    )
