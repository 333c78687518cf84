"""Expected test MSE at a point, from a method's bias and variance and the irreducible error."""

from typing import Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    ratio,
    require,
)
from srmdrill.problems.shared.mistakes import LARGEST_CHOSEN, SD_NOT_SQUARED, VARIANCE_SQUARED
from srmdrill.problems.shared.models import ask_best, model_names, require_one_per_model

BIAS_NOT_SQUARED = Mistake(
    "bias-not-squared",
    "adds the bias without squaring it",
    "Expected test MSE is in squared units: it is the variance, plus the square of the bias, plus "
    "the variance of the error term.",
)
NOISE_OMITTED = Mistake(
    "irreducible-error-omitted",
    "leaves out the irreducible error",
    "A new observation has its own error term, whose variance is part of every model's test MSE.",
)
MEAN_AS_BIAS = Mistake(
    "mean-prediction-as-bias",
    "takes the mean prediction as the bias",
    "The bias is how far the mean prediction lies from the true value, so subtract $f(x_0)$ first.",
)
BIAS_OMITTED = Mistake(
    "bias-omitted",
    "leaves out the bias",
    "A model that is wrong on average pays for it: the square of its bias is part of its test MSE.",
)
VARIANCE_OMITTED = Mistake(
    "prediction-variance-omitted",
    "leaves out the variance of the model's prediction",
    "A prediction changes with the training set, and that variance is part of the test MSE.",
)
NOISE_NOT_SQUARED = Mistake(
    "error-sd-not-squared",
    "adds the error term's standard deviation instead of its variance",
    "The irreducible error is the variance of the error term, so square its standard deviation "
    "too.",
)


class Given(Givens, frozen=True):
    bias: tuple[Number, ...]
    # Variances of each model's prediction and of the error term, or SDs where `spread` is "sd".
    variability: tuple[Number, ...]
    noise: Number
    spread: Literal["variance", "sd"] = "variance"
    # With the true mean, the statement gives each model's mean prediction in place of its bias.
    truth: Number | None = None

    def check(self) -> None:
        require_one_per_model(bias=self.bias, variability=self.variability)
        require(min(self.noise, *self.variability) >= 0, "A variance or SD cannot be negative.")


def draw(dice: Dice) -> Given:
    models = dice.choice((1, 2, 2, 3, 3))
    # The more flexible a model, the less its bias and the more its variance.
    flexibility = dice.sample(range(models), models)
    sizes = sorted(dice.sample(range(3, 14), models), reverse=True)
    bias = tuple(ratio(sizes[rank] * dice.choice((-1, 1)), 2) for rank in flexibility)
    truth = dice.decimal(40, 120, 0) if dice.chance(0.5) else None
    if dice.chance(0.5):
        halves = sorted(dice.sample(range(3, 14), models))
        sds = tuple(ratio(halves[rank], 2) for rank in flexibility)
        return Given(bias, sds, dice.decimal(2, 8, 0), "sd", truth)
    wholes = sorted(dice.sample(range(2, 36), models))
    variances = tuple(exact(wholes[rank]) for rank in flexibility)
    return Given(bias, variances, dice.decimal(4, 30, 0), "variance", truth)


def solve(g: Given, work: Work) -> None:
    def variance(value: Number) -> Number:
        if g.spread == "sd":
            return value if work.made(SD_NOT_SQUARED) else value**2
        return value**2 if work.made(VARIANCE_SQUARED) else value

    noise = g.noise if g.spread == "sd" and work.made(NOISE_NOT_SQUARED) else variance(g.noise)
    mse = {}
    for name, stated, spread in zip(model_names(g.bias), g.bias, g.variability, strict=True):
        bias = g.truth + stated if g.truth and work.made(MEAN_AS_BIAS) else stated
        own, squared_bias = variance(spread), bias if work.made(BIAS_NOT_SQUARED) else bias**2
        wrong = {
            NOISE_OMITTED: own + squared_bias,
            BIAS_OMITTED: own + noise,
            VARIANCE_OMITTED: squared_bias + noise,
        }
        mse[name] = work.step(f"mse_{name}", own + squared_bias + noise, wrong)
    if len(mse) > 1:
        work.lowest("best", mse, reversed_by=LARGEST_CHOSEN)


def parts(g: Given) -> list[Ask]:
    prompt = "Calculate the expected test MSE of Model {} at $x_0$."
    return [
        *(ask.number(f"mse_{m}", prompt.format(m), bounds=(0, None)) for m in model_names(g.bias)),
        *ask_best(g.bias, "Which model is expected to predict best at $x_0$?"),
    ]


TYPE = ProblemType(
    title="Bias, variance and expected test MSE",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        NOISE_OMITTED,
        BIAS_NOT_SQUARED,
        SD_NOT_SQUARED,
        VARIANCE_SQUARED,
        LARGEST_CHOSEN,
        MEAN_AS_BIAS,
        NOISE_NOT_SQUARED,
        BIAS_OMITTED,
        VARIANCE_OMITTED,
    ),
    guise=("truth",),
    remarks={VARIANCE_SQUARED: "Of the three terms, only the bias is squared."},
)
