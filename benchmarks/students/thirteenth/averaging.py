"""Students who average over resamples, trees and neighbours."""

from math import sqrt

from students.pencil import NoRoomError, student, to_places
from students.thirteenth.habits import off_by, one_dropped, one_transposed, pick, read


@student(
    "bootstrap-bias",
    method={
        "bias-reversed": "Takes the bias as the original estimate minus the bootstrap mean, and "
        "then subtracts that from the original.",
        "bias-added": "Adds the bias to the original estimate, so gives the bootstrap mean as the "
        "corrected estimate.",
        "se-of-the-mean": "Divides the replicates' standard deviation by the root of their number.",
    },
    hand={
        "replicate-transposed": "Copies one replicate with two neighbouring digits swapped, and "
        "uses it for both the mean and the standard error.",
        "squared-deviation-dropped": "Leaves one squared deviation out of the total, keeping the "
        "right divisor.",
        "population-sd-key": "Reads the calculator's population standard deviation, whose divisor "
        "is the number of replicates.",
    },
    rounding={
        "mean-to-one-decimal": "Rounds the bootstrap mean to one decimal, and uses that for both "
        "the bias and the deviations.",
    },
)
def bootstrap_bias(given, pencil):
    original, replicates = read(given, "original replicates")
    count = len(replicates)

    if pencil.slips("replicate-transposed"):
        replicates = one_transposed(pencil, replicates)
    mean = pencil.keep(sum(replicates) / count)
    if pencil.slips("mean-to-one-decimal"):
        mean = to_places(mean, 1)
    bias = original - mean if pencil.slips("bias-reversed") else mean - original
    bias = pencil.write("bias", bias)

    pencil.write("corrected", original + bias if pencil.slips("bias-added") else original - bias)

    squares = [pencil.keep((replicate - mean) ** 2) for replicate in replicates]
    if pencil.slips("squared-deviation-dropped"):
        squares = one_dropped(pencil, squares)
    divisor = count if pencil.slips("population-sd-key") else count - 1
    se = sqrt(pencil.keep(sum(squares) / divisor))
    pencil.write("se", se / sqrt(count) if pencil.slips("se-of-the-mean") else se)


@student(
    "forest-variance",
    method={
        "sd-as-variance": "Uses a tree's standard deviation, unsquared, as its variance in both "
        "the limit and the forest's variance.",
        "one-minus-rho-missing": "Adds the whole tree variance over the number of trees to the "
        "limit, without the factor 1 - rho.",
        "noise-left-out": "Gives variance plus squared bias as the test error, without the "
        "irreducible error.",
    },
    hand={
        "bias-square-missed": "Misses the square on the bias, and adds it with its sign.",
        "negative-bias-unbracketed": "Keys a negative bias squared without brackets, so subtracts "
        "its square.",
        "limit-copied-for-variance": "Copies the first answer, the limit, into the test error in "
        "place of the forest's variance.",
    },
    rounding={
        "tree-variance-to-whole-number": "Rounds a tree's variance to a whole number, and uses "
        "that for both the limit and the forest's variance.",
    },
)
def forest_variance(given, pencil):
    sd, rho, trees, bias, noise = read(given, "sd correlation trees bias noise")

    single = sd if pencil.slips("sd-as-variance") else pencil.keep(sd**2)
    if pencil.slips("tree-variance-to-whole-number"):
        single = to_places(single, 0)
    floor = pencil.write("floor", rho * single)

    share = 1 if pencil.slips("one-minus-rho-missing") else 1 - rho
    variance = pencil.write("variance", floor + pencil.keep(share * single / trees))

    if pencil.slips("limit-copied-for-variance"):
        variance = floor
    squared_bias = bias if pencil.slips("bias-square-missed") else bias**2
    if pencil.slips("negative-bias-unbracketed"):
        if bias >= 0:
            raise NoRoomError
        squared_bias = -squared_bias
    if pencil.slips("noise-left-out"):
        noise = 0
    pencil.write("mse", variance + squared_bias + noise)


@student(
    "kernel-smoother",
    method={
        "triangular-weights": "Weights each age by 1 - |u| instead of 1 - u^2, cut off at zero.",
        "divided-by-count": "Divides the weighted total by the number of ages with positive "
        "weight instead of by the sum of the weights.",
        "not-normalized": "Gives the weighted total of claims as the smoothed value, dividing by "
        "nothing.",
    },
    hand={
        "edge-age-missed": "Overlooks the farthest age that is inside the window, in both the "
        "sum of weights and the weighted total.",
        "distance-off-by-one": "Gets the distance of one age inside the window wrong by 1, and "
        "uses the resulting weight in both parts.",
        "claims-from-next-row": "Copies the claims for one weighted age from a neighbouring row.",
    },
    rounding={
        "weights-to-two-decimals": "Rounds each kernel weight to two decimals, and uses those in "
        "both parts.",
    },
)
def kernel_smoother(given, pencil):
    ages, claims, target, width = read(given, "x y target width")

    distances = [abs(age - target) for age in ages]
    inside = [i for i, distance in enumerate(distances) if distance < width]
    if pencil.slips("edge-age-missed"):
        if len(inside) < 2:
            raise NoRoomError
        inside.remove(max(inside, key=distances.__getitem__))
    if pencil.slips("distance-off-by-one"):
        row = pick(pencil, (i for i in inside if distances[i]))
        distances[row] = off_by(pencil, distances[row], 1)
    power = 1 if pencil.slips("triangular-weights") else 2
    weights = {i: pencil.keep(max(0, 1 - (distances[i] / width) ** power)) for i in inside}
    if pencil.slips("weights-to-two-decimals"):
        weights = {i: to_places(weight, 2) for i, weight in weights.items()}
    total = pencil.write("weight", sum(weights.values()))

    if pencil.slips("claims-from-next-row"):
        row = pick(pencil, inside)
        claims[row] = claims[pick(pencil, (i for i in (row - 1, row + 1) if 0 <= i < len(ages)))]
    weighted = sum(pencil.keep(weight * claims[i]) for i, weight in weights.items())
    if pencil.slips("divided-by-count"):
        total = len(inside)
    pencil.write("fit", weighted if pencil.slips("not-normalized") else weighted / total)
