"""What the types on test error and cross-validation share."""

from srmdrill.engine import Mistake

TRAINING_ERROR_USED = Mistake(
    "training-error-used",
    "measures error on the training observations",
    "A model flatters the observations that it was fitted to. Test error is measured on those "
    "that were held out.",
)
FOLDS_SUMMED = Mistake(
    "folds-summed",
    "adds the folds' errors without averaging",
    "Each fold gives one estimate of the test error. Cross-validation averages the $k$ of them.",
)
DF_ON_TEST_SET = Mistake(
    "degrees-of-freedom-on-test-set",
    "takes degrees of freedom off the size of a test set",
    "No coefficient was estimated from the test set, so its MSE is a plain average: divide by the "
    "number of test observations.",
)
