"""Students of the tests that check a regression's residuals."""

from students.pencil import NoRoomError, student, to_places

from .habits import (
    miskeyed,
    misread,
    off_by,
    pick,
    read,
    root,
    rounded,
    total,
    transposed,
    verdict,
)
from .tables import CHI_SQUARE_ON_TWO, NORMAL, F


@student(
    "jarque-bera",
    method={
        "kurtosis-not-excess": "Squares the kurtosis in the statistic without subtracting 3.",
        "skew-over-variance-cubed": "Divides the third moment by the variance cubed, not by the "
        "variance to the power 1.5.",
        "no-quarter": "Takes the statistic as n/6 times the sum of the squared skewness and the "
        "squared excess kurtosis, without dividing the latter by 4.",
    },
    hand={
        "fourths-transposed": "Swaps two neighbouring digits of the sum of fourth powers.",
        "cubes-misread": "Misreads one digit of the sum of cubes as a look-alike.",
        "square-not-keyed": "Misses the square key on the skewness in the statistic.",
    },
    rounding={
        "variance-one-decimal": "Rounds the variance to one decimal once, and uses that for "
        "both skewness and kurtosis."
    },
)
def jarque_bera(given, pencil):
    n, squares, cubes, fourths = read(given, "n squares cubes fourths")
    variance = rounded(pencil, "variance-one-decimal", squares / n, 1)
    third = pencil.keep(misread(pencil, "cubes-misread", cubes) / n)
    power = 3 if pencil.slips("skew-over-variance-cubed") else 1.5
    skew = pencil.write("skew", third / pencil.keep(variance**power))

    fourth = pencil.keep(transposed(pencil, "fourths-transposed", fourths) / n)
    kurtosis = pencil.write("kurtosis", fourth / pencil.keep(variance**2))

    skew_term = skew if pencil.slips("square-not-keyed") else pencil.keep(skew**2)
    excess = kurtosis if pencil.slips("kurtosis-not-excess") else kurtosis - 3
    tail_term = pencil.keep(excess**2 / (1 if pencil.slips("no-quarter") else 4))
    statistic = pencil.write("statistic", n / 6 * (skew_term + tail_term))
    pencil.write("reject", verdict(statistic, CHI_SQUARE_ON_TWO))


@student(
    "lack-of-fit",
    method={
        "rss-as-lack": "Uses the whole residual sum of squares as the lack-of-fit sum of "
        "squares, without subtracting the pure error.",
        "lack-df-groups-less-one": "Gives lack of fit the number of grades less 1 as its degrees "
        "of freedom, not less 2.",
        "pure-df-residual": "Divides the pure error by n - 2, not by n less the number of grades.",
    },
    hand={
        "grade-skipped": "Skips one grade's sum of squares when adding up the pure error.",
        "day-miscopied": "Copies one observation as 1 more or less than it is, and uses that "
        "for its grade's mean and deviations.",
        "rss-transposed": "Swaps two neighbouring digits of the residual sum of squares.",
    },
    rounding={"mean-squares-whole": "Rounds both mean squares to whole numbers before dividing."},
)
def lack_of_fit(given, pencil):
    responses, rss = read(given, "responses rss")
    grades, n = len(responses), sum(map(len, responses))
    days = pick(pencil, responses)
    place = pencil.dice.randrange(len(days))
    days[place] = off_by(pencil, "day-miscopied", days[place], 1)
    within = []
    for days in responses:
        mean = pencil.keep(sum(days) / len(days))
        within.append(pencil.keep(sum((day - mean) ** 2 for day in days)))
    pure = pencil.write("pure", total(pencil, "grade-skipped", within))

    rss = transposed(pencil, "rss-transposed", rss)
    lack = rss if pencil.slips("rss-as-lack") else rss - pure
    lack_df = grades - (1 if pencil.slips("lack-df-groups-less-one") else 2)
    pure_df = n - (2 if pencil.slips("pure-df-residual") else grades)
    lack_square = rounded(pencil, "mean-squares-whole", lack / lack_df, 0)
    pure_square = rounded(pencil, "mean-squares-whole", pure / pure_df, 0)
    if lack < 0 or pure_square <= 0:
        raise NoRoomError
    f = pencil.write("f", lack_square / pure_square)
    pencil.write("reject", verdict(f, F[grades - 2, n - grades]))


@student(
    "runs-test",
    method={
        "no-plus-one": "Takes the expected runs as 2 n1 n2 / n without adding 1, and finds the "
        "variance correctly from the counts.",
        "variance-as-sd": "Gives the variance as the standard deviation, and divides by it for z.",
        "continuity-correction": "Moves the runs half a unit towards their expectation for z.",
    },
    hand={
        "total-misadded": "Adds the two counts to 1 too many or too few, and uses that total in "
        "both the mean and the variance.",
        "product-miskeyed": "Hits a neighbouring key for one digit of the first factor, "
        "2 n1 n2, in the variance's numerator.",
        "z-sign-lost": "Drops the minus sign of a negative z.",
    },
    rounding={"sd-one-decimal": "Rounds the standard deviation to one decimal when finding z."},
)
def runs_test(given, pencil):
    positive, negative, runs = read(given, "positive negative runs")
    n = off_by(pencil, "total-misadded", positive + negative, 1)
    product = 2 * positive * negative
    expected = pencil.write("expected", product / n + (0 if pencil.slips("no-plus-one") else 1))

    numerator = miskeyed(pencil, "product-miskeyed", product) * (product - n)
    variance = numerator / (n**2 * (n - 1))
    sd = variance if pencil.slips("variance-as-sd") else root(pencil.keep(variance))
    sd = pencil.write("sd", sd)

    gap = runs - expected
    if pencil.slips("continuity-correction"):
        gap += 0.5 if gap < 0 else -0.5
    z = gap / (to_places(sd, 1) if pencil.slips("sd-one-decimal") else sd)
    if pencil.slips("z-sign-lost"):
        if z >= 0:
            raise NoRoomError
        z = -z
    z = pencil.write("z", z)
    pencil.write("reject", verdict(abs(z), NORMAL))
