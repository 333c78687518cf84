"""Students who estimate test error and choose a model by it."""

from students.pencil import NoRoomError, student, to_figures
from students.second.habits import (
    any_index,
    beside,
    index_of_least,
    miskeyed,
    misread,
    one_changed,
)


@student(
    "k-fold-cv",
    method={
        "pooled": "Pools the folds by size instead of giving every fold the same weight.",
        "training-errors": "Averages the errors on the other folds instead of the held-out fold.",
        "totals-averaged": "Averages the folds' totals without dividing each by its fold's size.",
    },
    hand={
        "fold-skipped": "Leaves one fold out of the sum but still divides by the number of folds.",
        "error-miskeyed": "Hits the next key for one digit of one fold's error.",
        "bracket-missed": "Omits the brackets, so only the last fold is divided by the number of "
        "folds.",
    },
    rounding={"folds-rounded": "Rounds each fold's mean error to two significant figures."},
)
def k_fold_cv(g, pencil):
    sizes, errors = g["sizes"], g["errors"]
    if g["training"] and pencil.slips("training-errors"):
        sizes, errors = [sum(sizes) - size for size in sizes], g["training"]
    means = one_changed(pencil, errors, miskeyed, "error-miskeyed")
    if g["measure"] != "mse" and not pencil.slips("totals-averaged"):
        means = [total / size for total, size in zip(means, sizes, strict=True)]
        coarse = pencil.slips("folds-rounded")
        means = [to_figures(mean, 2) if coarse else pencil.keep(mean) for mean in means]
    if pencil.slips("fold-skipped"):
        means[any_index(pencil, means)] = 0
    if len(set(sizes)) > 1 and pencil.slips("pooled"):
        cv = sum(mean * size for mean, size in zip(means, sizes, strict=True)) / sum(sizes)
    elif pencil.slips("bracket-missed"):
        cv = sum(means[:-1]) + means[-1] / len(means)
    else:
        cv = sum(means) / len(means)
    pencil.write("cv", cv)


@student(
    "one-se-rule",
    method={
        "minimum-chosen": "Finds the limit but then chooses the model with the least error.",
        "largest-within": "Chooses the largest model within the limit instead of the smallest.",
        "least-se": "Adds the smallest standard error in the table instead of the best model's.",
    },
    hand={
        "neighbours-se": "Reads the standard error from the column beside the best model's.",
        "minimum-overlooked": "Overlooks the least error and starts from the second least.",
        "carry-slip": "Is out by exactly 1 when adding the error and its standard error.",
    },
    rounding={},
)
def one_se_rule(g, pencil):
    errors, spreads = g["errors"], g["standard_errors"]
    best = index_of_least(errors)
    if pencil.slips("minimum-overlooked"):
        best = errors.index(sorted(errors)[1])
    spread = spreads[beside(pencil, best, errors) if pencil.slips("neighbours-se") else best]
    if pencil.slips("least-se"):
        spread = min(spreads)
    limit = errors[best] + spread
    if pencil.slips("carry-slip"):
        limit += -1 if round(errors[best] % 1 + spread % 1, 6) >= 1 else 1
    limit = pencil.write("limit", limit)
    within = [i for i, error in enumerate(errors) if error <= limit + 1e-9]
    if not within:
        raise NoRoomError
    chosen = within[-1] if pencil.slips("largest-within") else within[0]
    pencil.write("size", (best if pencil.slips("minimum-chosen") else chosen) + 1)


def _regression_error(g, pencil, observed, predicted):
    observed = one_changed(pencil, observed, misread, "value-misread")
    gaps = [abs(y - guess) for y, guess in zip(observed, predicted, strict=True)]
    squares = [gap**2 for gap in gaps]
    large = [i for i, gap in enumerate(gaps) if gap > 1]
    if large and pencil.slips("one-unsquared"):
        i = pencil.dice.choice(large)
        squares[i] = gaps[i]
    if any(squares) and pencil.slips("row-skipped"):
        squares.remove(pencil.dice.choice([square for square in squares if square]))
    sse = pencil.write("sse", float(sum(squares)))
    divisor = _rows_counted(pencil, observed)
    if divisor > g["coefficients"] and pencil.slips("df-divisor"):
        divisor -= g["coefficients"]
    pencil.write("mse", sse / divisor)


def _classification_error(g, pencil, observed, predicted):
    cutoff = 0.5 if g["cutoff"] != 0.5 and pencil.slips("half-cutoff") else g["cutoff"]
    wrong = sum(y != (chance > cutoff) for y, chance in zip(observed, predicted, strict=True))
    if wrong and pencil.slips("row-skipped"):
        wrong -= 1
    wrong = pencil.write("misclassified", wrong)
    pencil.write("error_rate", wrong / _rows_counted(pencil, observed))


def _rows_counted(pencil, rows):
    return len(rows) + (pencil.dice.choice([-1, 1]) if pencil.slips("rows-miscounted") else 0)


@student(
    "prediction-error",
    method={
        "training-included": "Uses every row of the table, training rows included.",
        "df-divisor": "Divides the test SSE by the rows less the coefficients.",
        "half-cutoff": "Classifies with a cutoff of 0.5 instead of the stated one.",
    },
    hand={
        "row-skipped": "Passes over one test row that has an error when totalling the errors.",
        "one-unsquared": "Adds one row's absolute error without squaring it.",
        "rows-miscounted": "Miscounts the test rows by one in the divisor.",
        "value-misread": "Takes one digit of one observed value for a digit that looks like it.",
    },
    rounding={},
)
def prediction_error(g, pencil):
    start = 0 if g["training"] and pencil.slips("training-included") else g["training"]
    work = _regression_error if g["cutoff"] is None else _classification_error
    work(g, pencil, g["observed"][start:], g["predicted"][start:])
