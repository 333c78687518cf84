"""AIC and BIC of a normal linear model from its residual sum of squares, as R's AIC() has them."""

from typing import Literal

from srmdrill.engine import Dice, Number, Parts, ProblemType, Work, only_if, ratio
from srmdrill.problems.shared import criteria, model_sizes
from srmdrill.problems.shared.criteria import FittedModels, likelihood_criterion, natural_log
from srmdrill.problems.shared.models import model_names


class Given(FittedModels, frozen=True):
    intercept: bool = True
    criterion: Literal["aic", "bic"] | None = None

    @property
    def criteria(self) -> tuple[str, ...]:
        return (self.criterion,) if self.criterion else ("aic", "bic")

    def check(self) -> None:
        self.check_models(self.intercept)


def draw(dice: Dice) -> Given:
    slopes, layout = model_sizes.draw_models(dice, dice.choice((1, 2, 2, 3)), least_levels=4)
    n, by_bic = dice.whole(20, 100, name="n"), len(slopes) > 1 and dice.chance(0.35)
    sums = model_sizes.draw_falling_rss(dice, n, slopes, dice.whole(4, 30), 4 if by_bic else 2)
    # A response on a small scale makes the criteria negative.
    scale = 1000 if dice.chance(0.2) else 1
    rss = tuple(ratio(value, scale) for value in sums)
    if len(slopes) == 1:
        return Given(n, slopes, rss, **layout)
    return Given(n, slopes, rss, criterion="bic" if by_bic else "aic", **layout)


def solve(g: Given, work: Work) -> None:
    fits = {}
    for name, k, rss in zip(model_names(g.rss), g.slopes, g.rss, strict=True):
        p = model_sizes.count_coefficients(work, k, g.size, g.levels, g.intercept)
        wrong = {
            "variance-omitted": p,
            "only-slopes-counted": only_if(g.intercept, k),
            "residual-df-as-count": only_if(g.size == "df", g.n - p),
        }
        m = work.step(f"parameters_{name}", p + 1, wrong)
        variance = rss / (g.n - p if work.made("unbiased-variance-in-likelihood") else g.n)
        logs = natural_log(work, rss if work.made("rss-for-variance") else variance)
        if not work.made("constants-dropped"):
            logs = natural_log(work, work.times_pi(2)) + logs + 1
        fits[name] = work.step(f"loglik_{name}", -ratio(g.n, 2) * logs), m

    scores: dict[str, dict[str, Number]] = {each: {} for each in g.criteria}
    for each in g.criteria:
        for name, (loglik, m) in fits.items():
            score = likelihood_criterion(work, each, loglik, m, g.n)
            step = f"{each}_{name}"
            scores[each][name] = work.step(step, score, {"log-likelihood-given": loglik})
    criteria.pick_lowest(work, g.criteria[0], scores[g.criteria[0]])


def parts(g: Given) -> Parts:
    yield from criteria.ask_criteria(g.criteria, g.rss)


ALIKE = [("variance-omitted", "intercept-omitted"), ("largest-chosen", "nearest-zero-chosen")]
TYPE = ProblemType(Given, draw, solve, parts, alike=ALIKE, guise=model_sizes.SIZE_GUISE)
