"""Mistakes that cross topics. One id means one misconception, wherever it appears."""

from srmdrill.engine import Mistake

DIVIDED_BY_N = Mistake(
    "divided-by-n",
    "divides by n instead of the degrees of freedom",
    "The divisor is the degrees of freedom: the number of observations less the number of "
    "quantities estimated from them.",
)
INTERCEPT_OMITTED = Mistake(
    "intercept-omitted",
    "leaves the intercept out of the parameter count",
    "The intercept is estimated too, so here it counts as a parameter along with the slopes.",
)
VARIANCE_COUNTED = Mistake(
    "variance-counted",
    "counts the error variance as a coefficient",
    "This count is of regression coefficients only. The error variance is a parameter in a "
    "likelihood-based AIC or BIC, but not here.",
)
FACTOR_AS_ONE = Mistake(
    "factor-counted-as-one",
    "counts a factor as one slope",
    "A factor with $c$ levels enters as $c - 1$ indicator variables, each with its own slope.",
)
FACTOR_AS_LEVELS = Mistake(
    "factor-counted-as-levels",
    "counts a slope for every level of a factor",
    "A factor with $c$ levels adds $c - 1$ slopes, as the intercept stands for its base level.",
)
LARGEST_CHOSEN = Mistake(
    "largest-chosen",
    "picks the largest value",
    "This criterion measures error or cost, so the smallest value wins.",
)
SMALLEST_CHOSEN = Mistake(
    "smallest-chosen",
    "picks the smallest value",
    "This criterion measures how much is explained or gained, so the largest value wins.",
)
DECISION_REVERSED = Mistake(
    "decision-reversed",
    "reverses the decision of the test",
    "Reject the null hypothesis when the statistic lies beyond the critical value, which is when "
    "the p-value is below the level. Otherwise do not reject it.",
)
LOG_BASE_10 = Mistake(
    "log-base-10",
    "takes logarithms to base 10",
    "The formula uses the natural logarithm: the ln key, not the log key.",
)
FACTOR_2_LOST = Mistake(
    "factor-2-lost",
    "loses a factor of 2",
    "The formula has a factor of 2, which must not be left out.",
)
ROOT_OMITTED = Mistake(
    "root-omitted",
    "leaves out the square root",
    "That value is the square of the one that is needed here, so take its square root.",
)
SD_NOT_SQUARED = Mistake(
    "sd-not-squared",
    "uses a standard deviation where a variance belongs",
    "The formula needs a variance, so square the standard deviation or standard error first.",
)
MANHATTAN_DISTANCE = Mistake(
    "manhattan-distance",
    "adds absolute differences instead of using Euclidean distance",
    "Euclidean distance squares the difference in each coordinate before adding. Adding absolute "
    "differences is Manhattan distance, which can rank points differently.",
)
COMPLEMENT_GIVEN = Mistake(
    "complement-given",
    "gives the complement",
    "That is one minus the quantity asked for. Check which event or share the question names.",
)
INTERCEPT_DROPPED = Mistake(
    "intercept-dropped",
    "leaves the intercept out of the prediction",
    "A prediction starts from the intercept, and then adds each coefficient times its variable.",
)
ONE_SE = Mistake(
    "one-standard-error",
    "goes only one standard error each way",
    "The margin is the standard error times a critical value, which is about 2 for 95%. One "
    "standard error each way covers only about 68%.",
)
INTERACTION_MISSED = Mistake(
    "interaction-missed",
    "leaves out the interaction",
    "An interaction makes one variable's slope depend on another. Add its coefficient, times the "
    "other variable or indicator, to the slope.",
)
VARIANCE_SQUARED = Mistake(
    "variance-squared",
    "squares a variance",
    "A variance is already in squared units, so it goes in as it stands.",
)
ERRORS_NOT_SQUARED = Mistake(
    "errors-not-squared",
    "adds the sizes of the errors without squaring them",
    "Square each error before adding. Adding their absolute values is a different measure.",
)
VARIANCE_FOR_SD = Mistake(
    "variance-for-sd",
    "uses a variance where a standard deviation belongs",
    "The formula needs a standard deviation or standard error, which is the square root of the "
    "variance.",
)
ROOT_N_AGAIN = Mistake(
    "se-divided-by-root-n",
    "divides the standard error by the root of n",
    "A standard error already allows for the sample size, so use it as it stands.",
)
SDS_ADDED = Mistake(
    "standard-deviations-added",
    "adds standard deviations instead of variances",
    "Independent errors add in variance. Add the squares, then take the root.",
)
RAREST_ONLY = Mistake(
    "rarest-class-as-error",
    "counts only the least likely class as an error",
    "Every class but the predicted one is an error, so a group's error rate is one minus its "
    "largest probability.",
)
SD_ROOTED = Mistake(
    "sd-rooted-again",
    "takes the square root of a standard deviation or standard error",
    "That value is already the root of a variance, so it goes in as it stands.",
)
TILT_AS_SHIFT = Mistake(
    "interaction-not-multiplied",
    "adds an interaction's coefficient without multiplying it by the predictor",
    "An interaction term is the predictor times the indicator, so its coefficient is multiplied "
    "by the predictor's value.",
)
GROWTH_GIVEN = Mistake(
    "relative-change-for-factor",
    "gives the relative change instead of the factor",
    "$e^d - 1$ is the share by which the quantity changes. The number that multiplies it is "
    "$e^d$ itself.",
)
COUNT_GIVEN = Mistake(
    "count-for-rate",
    "gives the number of errors instead of their rate",
    "An error rate is a share, so divide the number misclassified by the number of observations.",
)
LOG_RATIO = Mistake(
    "log-odds-ratio-given",
    "gives the logarithm of the ratio or factor asked for",
    "On a log scale, the difference of two linear predictors is the logarithm of a ratio. "
    "Exponentiate it to get the ratio itself.",
)
CHANGE_OUTSIDE = Mistake(
    "change-outside-exponent",
    "multiplies the one-unit factor by the change",
    r"Each unit multiplies by $e^b$ again, so the change belongs in the exponent: $e^{b\,\Delta "
    "x}$.",
)
PROBABILITY_GIVEN = Mistake(
    "probability-for-expected-count",
    "gives a probability instead of an expected count",
    "An expected count is the probability for one case times the number of cases.",
)
SIGNED_ERRORS_ADDED = Mistake(
    "signed-errors-added",
    "adds the errors or residuals as they are, without squaring them",
    "Square each one before adding, so that misses in opposite directions cannot cancel.",
)
SUM_SQUARED = Mistake(
    "added-before-squaring",
    "adds up the terms before squaring",
    "The square of a sum is not the sum of the squares. Square each term by itself, and then add.",
)
