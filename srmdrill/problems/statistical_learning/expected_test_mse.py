"""Expected test MSE at a point, from a method's bias and variance and the irreducible error."""

from typing import Literal

from srmdrill.engine import Dice, Givens, Number, Parts, ProblemType, Work, ask, exact, ratio
from srmdrill.engine.limits import NotNegative
from srmdrill.problems.shared.averages import variance_from
from srmdrill.problems.shared.models import ask_best, model_names, require_one_per_model


class Given(Givens, frozen=True):
    bias: tuple[Number, ...]
    variability: tuple[NotNegative, ...]
    noise: NotNegative
    spread: Literal["variance", "sd"] = "variance"
    truth: Number | None = None

    def check(self) -> None:
        require_one_per_model(bias=self.bias, variability=self.variability)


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
    as_stated = g.spread == "sd" and work.made("error-sd-not-squared")
    noise = g.noise if as_stated else variance_from(g.noise, g.spread, work)
    mse, sizes = {}, dict(zip(model_names(g.bias), map(abs, g.bias), strict=True))
    for name, stated, spread in zip(model_names(g.bias), g.bias, g.variability, strict=True):
        bias = g.truth + stated if g.truth and work.made("mean-prediction-as-bias") else stated
        own = variance_from(spread, g.spread, work)
        squared_bias = bias if work.made("bias-not-squared") else bias**2
        wrong = {
            "irreducible-error-omitted": own + squared_bias,
            "bias-omitted": own + noise,
            "prediction-variance-omitted": squared_bias + noise,
        }
        mse[name] = work.step(f"mse_{name}", own + squared_bias + noise, wrong)
    least_biased = [name for name, size in sizes.items() if size == min(sizes.values())]
    misleads = len(least_biased) == 1 and mse[least_biased[0]] > min(mse.values())
    if misleads and work.made("least-bias-chosen"):
        work.record("best", least_biased[0])
    elif len(mse) > 1:
        work.lowest("best", mse, reversed_by="largest-chosen")


def parts(g: Given) -> Parts:
    for name in model_names(g.bias):
        yield ask.number(f"mse_{name}", bounds=(0, None))
    yield from ask_best(g.bias)


ALIKE = [("largest-chosen", "least-bias-chosen")]
TYPE = ProblemType(Given, draw, solve, parts, guise=("truth",), alike=ALIKE)
