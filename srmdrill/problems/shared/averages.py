"""The average of a group, and the squared error about it."""

from collections.abc import Sequence

from srmdrill.engine import Mistake, Number, total

MEDIAN_FOR_MEAN = Mistake(
    "median-for-mean",
    "takes the median instead of the mean",
    "The method uses the mean, because the mean is what makes a sum of squared errors smallest.",
)
DIVIDED_BY_ALL = Mistake(
    "group-divided-by-all",
    "divides a group's total by the overall count",
    "An average over a group divides by the number in that group, not by the number in all groups.",
)
MEAN_FOR_SUM = Mistake(
    "mse-for-rss",
    "uses a mean squared error where the residual sum of squares belongs",
    "The residual sum of squares is a total. It is not divided by the number of observations.",
)
PARENT_MEAN = Mistake(
    "parent-mean-used",
    "uses the mean of the node before the split",
    "Each side of a split predicts the mean of its own observations, and its residuals are "
    "measured from that mean.",
)
SUM_FOR_MEAN = Mistake(
    "sum-for-mean",
    "does not divide a total to get its mean",
    "A mean is a total divided by the number of observations in it. That division is missing.",
)
MEAN_FOR_TOTAL = Mistake(
    "mean-for-total",
    "takes a mean where a total belongs",
    "A total adds the terms and stops there. It is not divided by how many there are.",
)
ROOT_TAKEN = Mistake(
    "sd-for-variance",
    "gives the square root of the variance or mean square",
    "A variance, a mean square or a dispersion is on a squared scale. Its root is a different "
    "quantity.",
)
AVERAGED_TWICE = Mistake(
    "weighted-average-divided-again",
    "divides a weighted average by the number of groups",
    "The weights add up to 1, so the weighted sum is already an average.",
)
OVERALL_MEAN = Mistake(
    "overall-mean-predicted",
    "predicts the mean of all the observations",
    "That would be the same for every case. A prediction averages only the observations in the "
    "case's own leaf or neighbourhood.",
)


def median(values: Sequence[Number]) -> Number:
    ordered, middle = sorted(values), len(values) // 2
    return ordered[middle] if len(values) % 2 else (ordered[middle - 1] + ordered[middle]) / 2


def squared_error(values: Sequence[Number], centre: Number) -> Number:
    return total((value - centre) ** 2 for value in values)
