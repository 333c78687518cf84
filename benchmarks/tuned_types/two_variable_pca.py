from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, require
from srmdrill.engine.limits import Positive


class Given(Givens, frozen=True):
    variance_x: Positive
    variance_y: Positive
    covariance: Number

    def check(self):
        require(self.covariance != 0, "covariance must not be 0.")
        require(
            self.covariance**2 < self.variance_x * self.variance_y,
            "The correlation must be inside (-1, 1).",
        )


def draw(dice):
    a, b = dice.decimal(3, 15, 1), dice.decimal(3, 15, 1)
    c = dice.choice((-1, 1)) * dice.decimal(1.5, 8, 1)
    dice.require(0.1 < c**2 / (a * b) < 0.75 and abs(a - b) > 1)
    return Given(a, b, c)


def solve(g, work):
    a, b, c = g.variance_x, g.variance_y, g.covariance
    trace = a + b
    wrong = {"determinant-terms-added": a * b + c**2, "covariance-not-squared": a * b - c}
    determinant = work.step("determinant", a * b - c**2, wrong)
    root = work.sqrt(trace**2 - 4 * determinant)
    wrong = {
        OTHER_ROUTE: lambda: trace / 2 + work.sqrt(((a - b) / 2) ** 2 + c**2),
        "smaller-eigenvalue-taken": (trace - root) / 2,
        "larger-variance-as-eigenvalue": max(a, b),
        "quadratic-not-halved": trace + root,
    }
    first = work.step("eigenvalue", (trace + root) / 2, wrong)
    wrong = {
        "share-over-variable-count": first / 2,
        "eigenvalues-squared-in-share": first**2 / (first**2 + (trace - first) ** 2),
    }
    work.step("share", first / trace, wrong)
    slope = work.step("slope", (first - a) / c, {"eigenvector-entries-swapped": (first - b) / c})
    wrong = {
        OTHER_ROUTE: lambda: abs(c) / work.sqrt(c**2 + (first - a) ** 2),
        "loading-sizes-sum-to-one": 1 / (1 + abs(slope)),
        "root-omitted": 1 / (1 + slope**2),
    }
    work.step("loading", 1 / work.sqrt(1 + slope**2), wrong)


def parts(g):
    yield ask.number("eigenvalue", places=3, bounds=(0, None))
    yield ask.number("share", places=3, bounds=(0, 1))
    yield ask.number("loading", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
