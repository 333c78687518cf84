"""Students who test a regression's assumptions from its residuals."""

from students.pencil import NoRoomError, student, to_places
from students.thirteenth.habits import (
    F_CRITICAL,
    misread,
    off_by,
    one_dropped,
    pick,
    read,
    root,
    verdict,
)


@student(
    "jarque-bera",
    method={
        "three-not-subtracted": "Squares the kurtosis itself in the statistic, without first "
        "subtracting 3.",
        "excess-given": "Gives the excess kurtosis as the kurtosis, and uses it, rightly, as the "
        "excess in the statistic.",
        "variance-with-n-minus-one": "Divides the sum of squares by n - 1 for the variance that "
        "scales both skewness and kurtosis, keeping n for the third and fourth moments.",
    },
    hand={
        "skew-not-squared": "Misses the square on the skewness in the statistic.",
        "quarter-dropped": "Leaves the division by 4 off the squared excess kurtosis in the "
        "statistic.",
        "fourths-transposed": "Copies the sum of fourth powers with two neighbouring digits "
        "swapped.",
    },
    rounding={
        "variance-to-one-decimal": "Rounds the second moment to one decimal, and uses that for "
        "both skewness and kurtosis.",
    },
)
def jarque_bera(given, pencil):
    n, squares, cubes, fourths = read(given, "n squares cubes fourths")

    variance = pencil.keep(squares / (n - 1 if pencil.slips("variance-with-n-minus-one") else n))
    if pencil.slips("variance-to-one-decimal"):
        variance = to_places(variance, 1)
    skew = pencil.write("skew", pencil.keep(cubes / n) / pencil.keep(variance**1.5))

    if pencil.slips("fourths-transposed"):
        fourths = pencil.transposed(fourths)
    kurtosis = pencil.keep(fourths / n) / pencil.keep(variance**2)
    if pencil.slips("excess-given"):
        excess = pencil.write("kurtosis", kurtosis - 3)
    else:
        excess = pencil.write("kurtosis", kurtosis) - 3

    if pencil.slips("three-not-subtracted"):
        excess += 3
    skew_term = skew if pencil.slips("skew-not-squared") else pencil.keep(skew**2)
    tail_term = pencil.keep(excess**2 / (1 if pencil.slips("quarter-dropped") else 4))
    statistic = pencil.write("statistic", n / 6 * (skew_term + tail_term))
    pencil.write("reject", verdict(statistic, 5.991))


@student(
    "lack-of-fit",
    method={
        "rss-as-lack-of-fit": "Puts the whole residual sum of squares in the numerator of F, "
        "without subtracting pure error.",
        "numerator-df-groups-minus-one": "Gives lack of fit one fewer degree of freedom than "
        "there are grades, instead of two fewer.",
        "pure-error-df-n-minus-two": "Divides the pure-error sum of squares by n - 2 instead of "
        "n less the number of grades.",
    },
    hand={
        "squared-deviation-dropped": "Leaves one squared deviation out of the pure-error total.",
        "group-mean-off-by-one": "Gets one grade's mean wrong by 1, and takes that grade's "
        "deviations from it.",
        "rss-transposed": "Copies the residual sum of squares with two neighbouring digits "
        "swapped.",
    },
    rounding={
        "mean-squares-to-whole-numbers": "Rounds both mean squares to whole numbers before "
        "dividing them.",
    },
)
def lack_of_fit(given, pencil):
    groups, rss = read(given, "responses rss")
    n, grades = sum(map(len, groups)), len(groups)

    means = [pencil.keep(sum(group) / len(group)) for group in groups]
    if pencil.slips("group-mean-off-by-one"):
        row = pick(pencil, range(grades))
        means[row] = off_by(pencil, means[row], 1)
    squares = [(y - mean) ** 2 for group, mean in zip(groups, means, strict=True) for y in group]
    if pencil.slips("squared-deviation-dropped"):
        squares = one_dropped(pencil, squares)
    pure = pencil.write("pure", sum(squares))

    if pencil.slips("rss-transposed"):
        rss = pencil.transposed(rss)
    lack = rss if pencil.slips("rss-as-lack-of-fit") else rss - pure
    lack_df = grades - 1 if pencil.slips("numerator-df-groups-minus-one") else grades - 2
    pure_df = n - 2 if pencil.slips("pure-error-df-n-minus-two") else n - grades
    above, below = pencil.keep(lack / lack_df), pencil.keep(pure / pure_df)
    if pencil.slips("mean-squares-to-whole-numbers"):
        above, below = to_places(above, 0), to_places(below, 0)
    if above < 0 or below <= 0:  # An impossible F would be noticed.
        raise NoRoomError
    f = pencil.write("f", above / below)
    pencil.write("reject", verdict(f, F_CRITICAL[grades - 2, n - grades]))


@student(
    "runs-test",
    method={
        "one-not-added": "Takes the expected number of runs as 2 n1 n2 / n, without the added 1.",
        "variance-as-sd": "Gives the variance of the number of runs as its standard deviation, "
        "and standardizes with it.",
        "continuity-corrected": "Moves the number of runs half a unit towards its expectation, "
        "although told to use no continuity correction.",
    },
    hand={
        "n-not-squared": "Misses the square on n in the variance's denominator, keying n (n - 1).",
        "difference-reversed": "Keys expected minus observed runs, so z has the wrong sign.",
        "runs-misread": "Misreads the last digit of the number of runs as a like-looking one.",
    },
    rounding={
        "expected-to-whole-number": "Rounds the expected number of runs to a whole number when "
        "forming z, after giving it in full.",
    },
)
def runs_test(given, pencil):
    positive, negative, runs = read(given, "positive negative runs")
    n, twice = positive + negative, 2 * positive * negative

    expected = pencil.write("expected", twice / n + (0 if pencil.slips("one-not-added") else 1))

    power = 1 if pencil.slips("n-not-squared") else 2
    variance = twice * (twice - n) / (n**power * (n - 1))
    sd = variance if pencil.slips("variance-as-sd") else root(pencil.keep(variance))
    sd = pencil.write("sd", sd)

    if pencil.slips("runs-misread"):
        runs += misread(pencil, runs % 10) - runs % 10
    if pencil.slips("expected-to-whole-number"):
        expected = to_places(expected, 0)
    gap = runs - expected
    if pencil.slips("continuity-corrected"):
        gap += 0.5 if gap < 0 else -0.5
    if pencil.slips("difference-reversed"):
        gap = -gap
    z = pencil.write("z", gap / sd)
    pencil.write("reject", verdict(abs(z), 1.96))
