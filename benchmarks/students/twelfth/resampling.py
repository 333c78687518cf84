"""Students of the bootstrap and of random forests."""

from students.pencil import NoRoomError, student

from .habits import misread, one_transposed, read, root, rounded, total, transposed


@student(
    "bootstrap-bias",
    method={
        "bias-added": "Adds the bias to the original estimate instead of subtracting it.",
        "deviations-from-original": "Measures the standard error's deviations from the original "
        "estimate, not from the replicates' mean.",
        "se-of-mean": "Divides the replicates' standard deviation by the root of their number.",
    },
    hand={
        "replicate-transposed": "Swaps two neighbouring digits of one replicate at the start, "
        "and uses that copy for both the mean and the deviations.",
        "square-skipped": "Skips one squared deviation in the sum, keeping the right divisor.",
        "original-misread": "Misreads one digit of the original estimate as a look-alike, and "
        "uses that copy for both the bias and the correction.",
    },
    rounding={
        "mean-one-decimal": "Rounds the replicates' mean to one decimal once, and uses that for "
        "both the bias and the deviations."
    },
)
def bootstrap_bias(given, pencil):
    original, replicates = read(given, "original replicates")
    original = misread(pencil, "original-misread", original)
    replicates = one_transposed(pencil, "replicate-transposed", replicates)
    count = len(replicates)
    mean = rounded(pencil, "mean-one-decimal", sum(replicates) / count, 1)
    bias = pencil.write("bias", mean - original)

    pencil.write("corrected", original + bias if pencil.slips("bias-added") else original - bias)

    centre = original if pencil.slips("deviations-from-original") else mean
    squares = [pencil.keep((replicate - centre) ** 2) for replicate in replicates]
    sd = root(pencil.keep(total(pencil, "square-skipped", squares) / (count - 1)))
    pencil.write("se", sd / root(count) if pencil.slips("se-of-mean") else sd)


@student(
    "forest-variance",
    method={
        "sd-as-variance": "Takes the standard deviation for the tree's variance at the start, "
        "and goes on with it in the forest's variance.",
        "no-one-less-rho": "Adds the tree's variance over the number of trees to the limit, "
        "without the factor 1 - rho.",
        "noise-left-out": "Takes the test error as variance plus squared bias, with no "
        "irreducible error.",
    },
    hand={
        "bias-square-keyed-wrongly": "Keys the square of a negative bias without brackets, so "
        "that the square is subtracted.",
        "noise-transposed": "Swaps two neighbouring digits of the irreducible error variance.",
        "trees-misread": "Misreads one digit of the number of trees as a look-alike.",
    },
    rounding={
        "tree-variance-whole": "Rounds the tree's variance to a whole number at the start, and "
        "goes on with it in the forest's variance."
    },
)
def forest_variance(given, pencil):
    sd, correlation, trees, bias, noise = read(given, "sd correlation trees bias noise")
    tree = (
        sd if pencil.slips("sd-as-variance") else rounded(pencil, "tree-variance-whole", sd**2, 0)
    )
    floor = pencil.write("floor", correlation * tree)

    share = 1 if pencil.slips("no-one-less-rho") else 1 - correlation
    averaged = pencil.keep(share * tree / misread(pencil, "trees-misread", trees))
    variance = pencil.write("variance", floor + averaged)

    square = bias**2
    if pencil.slips("bias-square-keyed-wrongly"):
        if bias >= 0:
            raise NoRoomError
        square = -square
    noise = 0 if pencil.slips("noise-left-out") else transposed(pencil, "noise-transposed", noise)
    pencil.write("mse", variance + square + noise)
