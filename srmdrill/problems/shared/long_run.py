"""Mistakes about the level at which a stationary recursion settles."""

from srmdrill.engine import Mistake

INTERCEPT_AS_MEAN = Mistake(
    "intercept-as-mean",
    "takes the intercept and the mean of the process to be the same",
    r"The mean solves $\mu = \beta_0 + \beta_1\mu$, so $\mu = \beta_0/(1 - \beta_1)$ and $\beta_0"
    r" = \mu(1 - \beta_1)$.",
)


DIVISOR_MULTIPLIED = Mistake(
    "long-run-divisor-multiplied",
    "multiplies by the divisor of a long-run value",
    "A long-run value solves $v = c + av$, so it is $c$ divided by $1 - a$, not multiplied by it.",
)
