"""Students who classify cases and score classifiers."""

from math import exp, log, log10, prod

from students.pencil import NoRoomError, student, to_places
from students.thirteenth.habits import off_by, one_dropped, one_transposed, pick, read


@student(
    "brier-skill",
    method={
        "reference-from-base-rate": "Takes the reference score as p (1 - p) for the reference "
        "probability p, without using the outcomes.",
        "skill-is-ratio": "Gives the model's score over the reference score as the skill, without "
        "subtracting it from 1.",
        "sums-not-averaged": "Gives the sum of squared errors, not divided by the number of "
        "claims, for both Brier scores.",
    },
    hand={
        "row-skipped": "Leaves one claim's squared error out of the model's total, but still "
        "divides by the full number of claims.",
        "outcome-misread": "Reads one outcome of 1 as 0 in the model's score only, so squares the "
        "probability itself there.",
        "probability-transposed": "Copies one of the model's probabilities with its two digits "
        "swapped.",
    },
    rounding={
        "squares-to-two-decimals": "Rounds every squared error to two decimals, in both Brier "
        "scores.",
    },
)
def brier_skill(given, pencil):
    probabilities, outcomes, base = read(given, "probabilities outcomes base")
    n = len(outcomes)

    def squared_errors(forecasts, seen):
        squares = [pencil.keep((p - y) ** 2) for p, y in zip(forecasts, seen, strict=True)]
        if pencil.slips("squares-to-two-decimals"):
            return [to_places(square, 2) for square in squares]
        return squares

    def average(squares):
        return sum(squares) / (1 if pencil.slips("sums-not-averaged") else n)

    if pencil.slips("probability-transposed"):
        probabilities = one_transposed(pencil, probabilities)
    seen = list(outcomes)
    if pencil.slips("outcome-misread"):
        seen[pick(pencil, (i for i in range(n) if outcomes[i]))] = 0
    squares = squared_errors(probabilities, seen)
    if pencil.slips("row-skipped"):
        squares = one_dropped(pencil, squares)
    score = pencil.write("score", average(squares))

    if pencil.slips("reference-from-base-rate"):
        reference = base * (1 - base)
    else:
        reference = average(squared_errors([base] * n, outcomes))
    reference = pencil.write("reference", reference)

    ratio = score / reference
    pencil.write("skill", ratio if pencil.slips("skill-is-ratio") else 1 - ratio)


@student(
    "cohens-kappa",
    method={
        "chance-of-lapses-only": "Counts only chance agreement on lapses, leaving out the term "
        "for renewals.",
        "chance-is-half": "Takes chance agreement as 0.5 because there are two classes.",
        "divided-by-chance": "Divides accuracy minus chance by chance instead of by 1 - chance.",
    },
    hand={
        "total-off-by-ten": "Adds the four cells wrongly by 10, and uses that total for both "
        "accuracy and chance agreement.",
        "margin-off-by-ten": "Adds one row or column total wrongly by 10 for chance agreement.",
        "margins-crossed": "Pairs each row total with the other class's column total for chance "
        "agreement.",
    },
    rounding={
        "shares-to-two-decimals": "Rounds the four marginal proportions to two decimals before "
        "multiplying them.",
    },
)
def cohens_kappa(given, pencil):
    hits, misses, alarms, clear = read(given, "hits misses false_alarms clear")

    n = hits + misses + alarms + clear
    if pencil.slips("total-off-by-ten"):
        n = off_by(pencil, n, 10)
    accuracy = pencil.write("accuracy", (hits + clear) / n)

    margins = [hits + alarms, misses + clear, hits + misses, alarms + clear]
    if pencil.slips("margin-off-by-ten"):
        which = pick(pencil, range(len(margins)))
        margins[which] = off_by(pencil, margins[which], 10)
    shares = [pencil.keep(margin / n) for margin in margins]
    if pencil.slips("shares-to-two-decimals"):
        shares = [to_places(share, 2) for share in shares]
    said_lapse, said_renew, lapsed, renewed = shares
    if pencil.slips("margins-crossed"):
        lapsed, renewed = renewed, lapsed
    chance = pencil.keep(said_lapse * lapsed)
    if not pencil.slips("chance-of-lapses-only"):
        chance += pencil.keep(said_renew * renewed)
    chance = pencil.write("chance", 0.5 if pencil.slips("chance-is-half") else chance)

    below = chance if pencil.slips("divided-by-chance") else 1 - chance
    pencil.write("kappa", (accuracy - chance) / below)


@student(
    "discriminant-posterior",
    method={
        "prior-left-out": "Leaves the log prior out of both scores.",
        "variance-squared": "Takes the given variance for a standard deviation, so divides by its "
        "square in both scores.",
        "scores-not-exponentiated": "Takes the posterior as score A over the sum of the two "
        "scores, without exponentiating.",
    },
    hand={
        "common-log-key": "Presses the base-10 log key for the prior in both scores.",
        "prior-a-reused": "Copies class A's prior into class B's score.",
        "log-sign-lost": "Loses the minus sign of the log prior in class A's score only.",
    },
    rounding={
        "scores-to-one-decimal": "Rounds both scores to one decimal when forming the posterior, "
        "after giving them in full.",
    },
)
def discriminant_posterior(given, pencil):
    mean_a, mean_b, variance, prior_a, x = read(given, "mean_a mean_b variance prior_a x")

    def linear_part(mean):
        spread = variance**2 if pencil.slips("variance-squared") else variance
        return pencil.keep(x * mean / spread) - pencil.keep(mean**2 / (2 * spread))

    def log_prior(prior):
        if pencil.slips("prior-left-out"):
            return 0
        return pencil.keep_log(log10(prior) if pencil.slips("common-log-key") else log(prior))

    sign = -1 if pencil.slips("log-sign-lost") else 1
    score_a = pencil.write("score_a", linear_part(mean_a) + sign * log_prior(prior_a))

    prior_b = prior_a if pencil.slips("prior-a-reused") else 1 - prior_a
    score_b = pencil.write("score_b", linear_part(mean_b) + log_prior(prior_b))

    if pencil.slips("scores-to-one-decimal"):
        score_a, score_b = to_places(score_a, 1), to_places(score_b, 1)
    if pencil.slips("scores-not-exponentiated"):
        if min(score_a, score_b) <= 0:
            raise NoRoomError
        posterior = score_a / (score_a + score_b)
    else:
        posterior = 1 / (1 + pencil.keep(exp(score_b - score_a)))
    pencil.write("posterior", posterior)


@student(
    "naive-bayes",
    method={
        "absent-feature-skipped": "Multiplies only the two features that the claim has, leaving "
        "out the absent one, in both classes.",
        "priors-left-out": "Takes the posterior as the fraud likelihood over the sum of the two "
        "likelihoods, with no priors.",
        "posterior-not-normalized": "Gives the prior times the fraud likelihood as the posterior.",
    },
    hand={
        "not-overlooked": "Reads past the word 'not', so uses the share with a night-time loss in "
        "both classes.",
        "honest-count-transposed": "Copies one count of the honest column with two neighbouring "
        "digits swapped.",
        "complement-off-by-ten": "Subtracts wrongly by 10 when counting the honest claims that "
        "were not at night.",
    },
    rounding={
        "shares-to-two-decimals": "Rounds each feature's proportion to two decimals before "
        "multiplying, in both classes.",
    },
)
def naive_bayes(given, pencil):
    fraud, honest, in_fraud, in_honest = read(given, "fraud honest in_fraud in_honest")

    def matching(counts, size):
        late, new, night = counts
        if pencil.slips("absent-feature-skipped"):
            return [late, new]
        return [late, new, night if pencil.slips("not-overlooked") else size - night]

    def likelihood(counts, size):
        shares = [pencil.keep(count / size) for count in counts]
        if pencil.slips("shares-to-two-decimals"):
            shares = [to_places(share, 2) for share in shares]
        return prod(shares)

    given_fraud = pencil.write("given_fraud", likelihood(matching(in_fraud, fraud), fraud))

    if pencil.slips("honest-count-transposed"):
        in_honest = one_transposed(pencil, in_honest)
        if max(in_honest) >= honest:
            raise NoRoomError
    counts = matching(in_honest, honest)
    if pencil.slips("complement-off-by-ten"):
        counts[-1] = off_by(pencil, counts[-1], 10)
    given_honest = pencil.write("given_honest", likelihood(counts, honest))

    prior = 0.5 if pencil.slips("priors-left-out") else pencil.keep(fraud / (fraud + honest))
    joint = pencil.keep(prior * given_fraud)
    evidence = joint + pencil.keep((1 - prior) * given_honest)
    posterior = joint if pencil.slips("posterior-not-normalized") else joint / evidence
    pencil.write("posterior", posterior)
