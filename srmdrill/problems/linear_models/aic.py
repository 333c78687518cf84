"""AIC, BIC and AICc from maximised log-likelihoods."""

from itertools import pairwise
from typing import Literal

from srmdrill.engine import Dice, Number, Parts, ProblemType, Work, only_if, ratio, require
from srmdrill.problems.shared import criteria, model_sizes
from srmdrill.problems.shared.model_sizes import SIZE_GUISE, SIZES, SizedModels
from srmdrill.problems.shared.models import model_names, require_one_per_model

Criterion = Literal["aic", "bic", "aicc"]
CRITERIA: tuple[Criterion, ...] = ("aic", "aic", "aic", "bic", "bic", "aicc")


class Given(SizedModels, frozen=True):
    loglik: tuple[Number, ...]
    parameters: tuple[int, ...]
    n: int | None = None
    criterion: Criterion | None = None
    family: criteria.Family | None = None
    intercept: bool = True
    output: bool = False

    @property
    def criteria(self) -> tuple[str, ...]:
        if self.criterion:
            return (self.criterion,)
        return ("aic",) if self.n is None else ("aic", "bic", "aicc")

    @property
    def slopes(self) -> list[int]:
        return [int(m) - self.intercept - (self.family == "normal") for m in self.parameters]

    def check(self) -> None:
        require_one_per_model(loglik=self.loglik, parameters=self.parameters)
        counts = self.slopes if self.family else self.parameters
        require(min(counts) >= 0, "There are too few parameters for such a model.")
        if self.n is None:
            require(self.criteria == ("aic",) and self.size != "df", "Give n, the sample size.")
        else:
            spare = self.n - max(self.parameters) - ("aicc" in self.criteria)
            require(spare > 0, "n must exceed each of the parameters, and by more than 1 for AICc.")
        require(self.family or self.size == "slopes", "size needs a family.")
        require(not (self.family and self.output), "R counts the parameters: give no family.")
        if self.family in ("poisson", "logistic"):
            require(max(self.loglik) < 0, "A Poisson or logistic log-likelihood must be negative.")
        self.check_names(self.slopes, self.intercept)


def draw(dice: Dice) -> Given:
    criterion, family = dice.choice(CRITERIA), dice.choice(criteria.FAMILIES)
    counted, models = dice.chance(0.8), dice.choice((1, 2, 2, 3, 3))
    slopes, layout = model_sizes.draw_models(dice, models, 4, SIZES if counted else ["slopes"])
    intercept = layout["size"] == "names" or family != "normal" or not counted or dice.chance(0.6)
    n = dice.whole(20, 50, name="n") if criterion == "aicc" else dice.whole(40, 400, 5, name="n")
    loglik = [criteria.draw_log_likelihood(dice, family, n)]
    if family == "normal" and dice.chance(0.4):
        # On a small scale a density exceeds 1, and the criteria turn negative.
        loglik = [ratio(dice.whole(6 * n, 15 * n), 10)]
    # Each further slope gains, on average, about what the criterion charges for it.
    gain = {"aic": 22, "bic": 50, "aicc": 30}[criterion]
    for smaller, k in pairwise(slopes):
        loglik.append(loglik[-1] + ratio(dice.whole(1, gain * (k - smaller)), 10))
    parameters = tuple(k + intercept + (family == "normal") for k in slopes)
    if counted:
        return Given(tuple(loglik), parameters, n, criterion, family, intercept, **layout)
    return Given(tuple(loglik), parameters, n, criterion, output=dice.chance(0.6), **layout)


def count_parameters(g: Given, work: Work, slopes: int) -> int:
    if g.size == "df" and work.made("residual-df-as-count"):
        return (g.n or 0) - slopes - g.intercept
    if g.family == "normal" and g.intercept and work.made("only-slopes-counted"):
        return slopes
    coefficients = model_sizes.count_coefficients(work, slopes, g.size, g.levels, g.intercept)
    if g.family == "normal":
        return coefficients if work.made("variance-omitted") else coefficients + 1
    return coefficients + 1 if work.made("dispersion-assumed") else coefficients


def solve(g: Given, work: Work) -> None:
    names, n, counts = model_names(g.loglik), g.n or 0, []
    for name, k, stated in zip(names, g.slopes, g.parameters, strict=True):
        count = count_parameters(g, work, k) if g.family else stated
        wrong = {"complete-count-raised": only_if(not g.family, stated + 1)}
        counts.append(work.step(f"parameters_{name}", count, wrong))
    scores: dict[str, dict[str, Number]] = {criterion: {} for criterion in g.criteria}
    for criterion in g.criteria:
        for name, loglik, m in zip(names, g.loglik, counts, strict=True):
            if criterion == "aicc" and "aic" in scores:
                value = scores["aic"][name]
            else:
                value = criteria.likelihood_criterion(work, criterion, loglik, m, n)
            if criterion == "aicc" and not work.made("aicc-correction-omitted"):
                value += 2 * m * (m + 1) / (n - m - 1)
            if n and len(g.criteria) == 1 and work.made("criterion-averaged"):
                value /= n
            scores[criterion][name] = work.step(f"{criterion}_{name}", value)
    criteria.pick_lowest(work, g.criteria[0], scores[g.criteria[0]])


def parts(g: Given) -> Parts:
    yield from criteria.ask_criteria(g.criteria, g.loglik)


ALIKE = [
    ("variance-omitted", "intercept-omitted"),
    ("dispersion-assumed", "intercept-counted-twice", "factor-counted-as-levels"),
    ("largest-chosen", "nearest-zero-chosen"),
]
TYPE = ProblemType(Given, draw, solve, parts, alike=ALIKE, guise=(*SIZE_GUISE, "output"))
