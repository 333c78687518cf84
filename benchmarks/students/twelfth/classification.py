"""Students of classifiers and of the scores that judge them."""

from math import exp, log, log10, prod

from students.pencil import NoRoomError, student, to_places

from .habits import (
    miskeyed,
    misread,
    off_by,
    one_transposed,
    pick,
    read,
    rounded,
    total,
)


@student(
    "brier-skill",
    method={
        "sums-not-means": "Gives the sum of squared errors without dividing by the number of "
        "claims, for the model and again for the reference.",
        "reference-as-variance": "Takes the reference's score as p(1 - p) of its probability, "
        "ignoring the outcomes.",
        "skill-as-ratio": "Gives the model's score over the reference's, not 1 less that ratio.",
    },
    hand={
        "row-skipped": "Skips one squared error in the model's sum, but divides by the full count.",
        "probability-transposed": "Swaps two neighbouring digits of one model probability.",
        "outcome-misread": "Reads one claim's outcome as its opposite in the model's score only.",
    },
    rounding={"squares-two-decimals": "Rounds each of the model's squared errors to two decimals."},
)
def brier_skill(given, pencil):
    probabilities, outcomes, base = read(given, "probabilities outcomes base")
    n, in_court = len(outcomes), sum(outcomes)
    probabilities = one_transposed(pencil, "probability-transposed", probabilities)
    if pencil.slips("outcome-misread"):
        row = pick(pencil, range(n))
        outcomes[row] = 1 - outcomes[row]
    squares = [
        rounded(pencil, "squares-two-decimals", (p - outcome) ** 2, 2)
        for p, outcome in zip(probabilities, outcomes, strict=True)
    ]
    error = total(pencil, "row-skipped", squares)
    score = pencil.write("score", error if pencil.slips("sums-not-means") else error / n)

    error = in_court * (1 - base) ** 2 + (n - in_court) * base**2
    reference = error if pencil.slips("sums-not-means") else pencil.keep(error) / n
    if pencil.slips("reference-as-variance"):
        reference = base * (1 - base)
    reference = pencil.write("reference", reference)

    ratio = score / reference
    pencil.write("skill", ratio if pencil.slips("skill-as-ratio") else 1 - ratio)


@student(
    "cohens-kappa",
    method={
        "chance-of-lapse-only": "Counts only chance agreement on lapses, leaving out renewals.",
        "chance-is-half": "Takes the chance agreement of two classes to be 0.5.",
        "divides-by-one-less-accuracy": "Divides accuracy less chance by 1 less the accuracy, "
        "not by 1 less chance.",
    },
    hand={
        "total-carry": "Adds the four cells to 10 too many or too few, and uses that total for "
        "both proportions, with the right row and column totals.",
        "cell-transposed": "Swaps two neighbouring digits of one cell at the start, and builds "
        "all totals from that copy.",
        "margin-carry": "Gets one row or column total wrong by 10 in the chance agreement.",
    },
    rounding={
        "proportions-two-decimals": "Reports both proportions in full, then rounds them to two "
        "decimals to find kappa."
    },
)
def cohens_kappa(given, pencil):
    cells = one_transposed(pencil, "cell-transposed", read(given, "hits misses false_alarms clear"))
    hits, misses, false_alarms, clear = cells
    n = off_by(pencil, "total-carry", sum(cells), 10)
    accuracy = pencil.write("accuracy", (hits + clear) / n)

    margins = [hits + false_alarms, hits + misses, misses + clear, false_alarms + clear]
    which = pencil.dice.randrange(len(margins))
    margins[which] = off_by(pencil, "margin-carry", margins[which], 10)
    chance = pencil.keep(margins[0] * margins[1] / n**2)
    if not pencil.slips("chance-of-lapse-only"):
        chance += pencil.keep(margins[2] * margins[3] / n**2)
    chance = pencil.write("chance", 0.5 if pencil.slips("chance-is-half") else chance)

    if pencil.slips("proportions-two-decimals"):
        accuracy, chance = to_places(accuracy, 2), to_places(chance, 2)
    room = 1 - (accuracy if pencil.slips("divides-by-one-less-accuracy") else chance)
    pencil.write("kappa", (accuracy - chance) / room)


@student(
    "discriminant-posterior",
    method={
        "prior-left-out": "Leaves the log of the prior out of each of the two scores.",
        "variance-squared": "Takes the variance for a standard deviation and squares it, in each "
        "of the two scores.",
        "scores-not-exponentiated": "Takes the posterior as A's score over the sum of the scores.",
    },
    hand={
        "log-key": "Presses the base-10 log key instead of ln for the prior in each score.",
        "prior-from-row-above": "Reads class A's prior again when working class B's score.",
        "index-miskeyed": "Hits a neighbouring key for one digit of x in class A's score only.",
    },
    rounding={
        "scores-one-decimal": "Reports both scores in full, then rounds them to one decimal "
        "before exponentiating."
    },
)
def discriminant_posterior(given, pencil):
    mean_a, mean_b, variance, prior_a, x = read(given, "mean_a mean_b variance prior_a x")

    def score(index, mean, prior):
        spread = variance**2 if pencil.slips("variance-squared") else variance
        linear = pencil.keep(index * mean / spread) - pencil.keep(mean**2 / (2 * spread))
        if pencil.slips("prior-left-out"):
            return linear
        return linear + pencil.keep_log(log10(prior) if pencil.slips("log-key") else log(prior))

    a = pencil.write("score_a", score(miskeyed(pencil, "index-miskeyed", x), mean_a, prior_a))
    prior_b = prior_a if pencil.slips("prior-from-row-above") else 1 - prior_a
    b = pencil.write("score_b", score(x, mean_b, prior_b))

    if pencil.slips("scores-one-decimal"):
        a, b = to_places(a, 1), to_places(b, 1)
    if not pencil.slips("scores-not-exponentiated"):
        a, b = pencil.keep(exp(a)), pencil.keep(exp(b))
    elif min(a, b) <= 0:
        raise NoRoomError
    pencil.write("posterior", a / (a + b))


@student(
    "naive-bayes",
    method={
        "absent-feature-ignored": "Multiplies only the two features that are present, leaving "
        "out the night-time factor, for each class.",
        "no-complement": "Uses the proportion of night-time losses, not its complement, for "
        "each class.",
        "priors-left-out": "Takes the posterior as the fraudulent likelihood over the sum of the "
        "two likelihoods, with no priors.",
    },
    hand={
        "count-transposed": "Swaps two neighbouring digits of one fraudulent feature count.",
        "complement-borrow": "Gets the number of honest claims not at night wrong by 10.",
        "likelihood-misread": "Misreads one digit of their own four-decimal honest likelihood as "
        "a look-alike when copying it into the posterior.",
    },
    rounding={
        "proportions-two-decimals": "Rounds each feature's proportion to two decimals before "
        "multiplying, for each class."
    },
)
def naive_bayes(given, pencil):
    fraud, honest, in_fraud, in_honest = read(given, "fraud honest in_fraud in_honest")

    def likelihood(size, late, new, by_day):
        counts = [late, new, size - by_day if pencil.slips("no-complement") else by_day]
        if pencil.slips("absent-feature-ignored"):
            counts.pop()
        if not all(0 < count <= size for count in counts):
            raise NoRoomError
        return prod(rounded(pencil, "proportions-two-decimals", c / size, 2) for c in counts)

    late, new, night = one_transposed(pencil, "count-transposed", in_fraud)
    if_fraud = pencil.write("given_fraud", likelihood(fraud, late, new, fraud - night))
    late, new, night = in_honest
    by_day = off_by(pencil, "complement-borrow", honest - night, 10)
    if_honest = pencil.write("given_honest", likelihood(honest, late, new, by_day))

    if pencil.slips("likelihood-misread"):
        if_honest = misread(pencil, "likelihood-misread", to_places(if_honest, 4))
    if not pencil.slips("priors-left-out"):
        if_fraud = pencil.keep(if_fraud * fraud / (fraud + honest))
        if_honest = pencil.keep(if_honest * honest / (fraud + honest))
    pencil.write("posterior", if_fraud / (if_fraud + if_honest))
