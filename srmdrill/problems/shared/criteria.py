"""Information criteria: their formulas, their parts and the mistakes that they share."""

from collections.abc import Mapping, Sequence, Sized
from typing import Literal, TypeAlias

from srmdrill.engine import Ask, Dice, Mistake, Number, Work, ask, ratio
from srmdrill.problems.shared.mistakes import (
    FACTOR_2_LOST,
    INTERCEPT_OMITTED,
    LARGEST_CHOSEN,
    LOG_BASE_10,
)
from srmdrill.problems.shared.models import ask_best, model_names

OWN_VARIANCE = Mistake(
    "own-variance",
    "estimates the variance from each candidate's own fit",
    "One estimate of the error variance, from the largest model, serves every candidate. A "
    "candidate's own estimate absorbs its lack of fit, which is what the criterion should expose.",
)
VARIANCE_OMITTED = Mistake(
    "variance-omitted",
    "leaves the error variance out of the parameter count",
    "A likelihood criterion counts every parameter that was estimated, and a normal model "
    "estimates its error variance as well as its coefficients.",
)
LOGLIK_SIGN = Mistake(
    "log-likelihood-sign",
    "gets the sign of the log-likelihood wrong",
    "The criterion adds $-2L$ to its penalty, so that a better fit lowers it. When $L$ is "
    "negative, $-2L$ is positive.",
)
PENALTY_HALVED = Mistake(
    "penalty-halved",
    "charges 1 for each parameter instead of 2",
    "The penalty in AIC, as in $C_p$, is twice the count that the formula uses.",
)
BIC_PENALTY_DOUBLED = Mistake(
    "bic-penalty-doubled",
    "keeps AIC's factor of 2 in BIC's penalty",
    r"In BIC, $\ln n$ takes the place of the 2 in AIC's penalty. It does not multiply it.",
)
NEAREST_ZERO = Mistake(
    "nearest-zero-chosen",
    "picks the value nearest zero",
    "The lowest value wins, sign included: $-100$ beats $-5$. Only differences between models "
    "matter, so zero is no target.",
)
CONSTANTS_DROPPED = Mistake(
    "constants-dropped",
    "drops the constant terms",
    r"Some software leaves out $n \ln 2\pi + n$, since it is the same for every model. The ranking "
    "survives, but the value that this problem defines includes it.",
)
CRITERIA_SWAPPED = Mistake(
    "aic-bic-swapped",
    "swaps the penalties of AIC and BIC",
    r"AIC and $C_p$ multiply the model's size by 2. BIC multiplies it by $\ln n$.",
)
PENALTY_SUBTRACTED = Mistake(
    "penalty-subtracted",
    "subtracts the penalty",
    "The lowest value wins, so the penalty is added: it has to count against a model.",
)
PENALTY_OMITTED = Mistake(
    "penalty-omitted",
    "leaves out the penalty",
    "Fit alone favours the most flexible model. Add the penalty, which charges for that "
    "flexibility.",
)
RSS_AS_VARIANCE = Mistake(
    "rss-for-variance",
    "uses the residual sum of squares as the error variance",
    "The residual sum of squares is a total over the observations. A variance is an average, so "
    "divide it first.",
)
FULL_MODEL_SIZE = Mistake(
    "full-model-size-in-penalty",
    "puts the full model's size in the penalty of Cp",
    "The full model supplies only the variance estimate. The penalty counts the coefficients of "
    "the model that is being judged.",
)
ISLR_FORM = Mistake(
    "islr-form",
    "uses ISLR's form of Cp",
    r"That is $(\text{RSS} + 2k\hat\sigma^2)/n$, the form in ISLR. It ranks models in the same "
    "order, but this problem defines $C_p$ as Frees does.",
)

# For the types that use Frees' Cp, where leaving out the intercept follows the other book.
CP_REMARKS = {
    INTERCEPT_OMITTED: "A footnote in ISLR does give a form of $C_p$ that counts slopes only. "
    "It ranks models alike, but it is not the form defined here."
}

LABELS = {"aic": "AIC", "bic": "BIC", "aicc": "AICc", "cp": "$C_p$"}

Family: TypeAlias = Literal["normal", "poisson", "logistic"]
FAMILIES: tuple[Family, ...] = ("normal", "normal", "poisson", "logistic")


def draw_log_likelihood(dice: Dice, family: Family, n: int) -> Number:
    """What n observations from such a model could give, to one decimal."""
    low, high = {"normal": (15, 40), "poisson": (10, 18), "logistic": (5, 6)}[family]
    return ratio(-dice.whole(low * n, high * n), 10)


def natural_log(work: Work, value: Number | int) -> Number:
    return work.log10(value) if work.made(LOG_BASE_10) else work.ln(value)


def frees_cp(work: Work, name: str, rss: Number, sigma2: Number, n: int, p: Number | int) -> Number:
    return work.step(name, rss / sigma2 - n + (p if work.made(PENALTY_HALVED) else 2 * p))


def islr_cp(rss: Number, sigma2: Number, n: int, slopes: Number | int) -> Number:
    return (rss + 2 * slopes * sigma2) / n


def size_penalty(work: Work, criterion: str, count: Number | int, n: int) -> Number | int:
    """What a criterion charges for so many parameters. `n` is 0 where it is not given."""
    swapped = bool(n) and criterion != "aicc" and work.made(CRITERIA_SWAPPED)
    if (criterion == "bic") == swapped:
        return count if work.made(PENALTY_HALVED) else 2 * count
    penalty = count * natural_log(work, n)
    return 2 * penalty if work.made(BIC_PENALTY_DOUBLED) else penalty


def likelihood_criterion(work: Work, criterion: str, loglik: Number, m: Number, n: int) -> Number:
    """AIC, or BIC, of a model with m parameters."""
    if work.made(LOGLIK_SIGN):
        loglik = -loglik
    fit = loglik if work.made(FACTOR_2_LOST) else 2 * loglik
    if work.made(PENALTY_OMITTED):
        return -fit
    penalty = size_penalty(work, criterion, m, n)
    return -fit - penalty if work.made(PENALTY_SUBTRACTED) else penalty - fit


def best_id(criterion: str) -> str:
    """`best` is always by AIC, or by the Cp that ISLR equates with it."""
    return "best" if criterion in ("aic", "cp") else f"best_{criterion}"


def pick_lowest(work: Work, criterion: str, scores: Mapping[str, Number]) -> None:
    if len(scores) > 1:
        if min(scores.values()) < 0 and work.made(NEAREST_ZERO):
            scores = {model: abs(score) for model, score in scores.items()}
        work.lowest(best_id(criterion), scores, reversed_by=LARGEST_CHOSEN)


def ask_criteria(criteria: Sequence[str], models: Sized) -> list[Ask]:
    """Each criterion for each model, and then the choice by the first criterion."""
    values = [
        ask.number(f"{criterion}_{m}", f"Calculate {LABELS[criterion]} for Model {m}.", places=2)
        for criterion in criteria
        for m in model_names(models)
    ]
    prompt = f"Which model does {LABELS[criteria[0]]} prefer?"
    return [*values, *ask_best(models, prompt, best_id(criteria[0]))]
