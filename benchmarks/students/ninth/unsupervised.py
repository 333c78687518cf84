"""Students of clustering and principal components."""

from math import exp, pi, sqrt

from students.ninth.habits import any_index, copied, noted, recopied, reused, root
from students.pencil import student


@student(
    "silhouette-width",
    method={
        "self-counted": "Divides the distances within the cluster by its size, the point included.",
        "all-others": "Takes b to be the average distance to all points of both other clusters.",
        "nearest-point": "Takes b to be the distance to the nearest point of another cluster.",
    },
    hand={
        "root-missed": "Misses the root key on one distance within the point's own cluster.",
        "coordinate-off-one": "Is one out in the larger difference to one point of the neighbour.",
        "top-not-bracketed": "Keys b - a/max(a, b), without brackets round the numerator.",
    },
    rounding={"distances-1dp": "Rounds every distance to one decimal."},
)
def silhouette_width(given, pencil):
    (x, y), *mates = given["own"]

    def gaps(points):
        return [sorted((abs(u - x), abs(v - y))) for u, v in points]

    def lengths(pairs):
        return [noted(pencil, "distances-1dp", sqrt(u**2 + v**2), 1) for u, v in pairs]

    def average(values):
        return sum(values) / len(values)

    pairs = gaps(mates)
    within = lengths(pairs)
    if pencil.slips("root-missed"):
        place = any_index(pencil, within, lambda length: length > 1)
        within[place] = sum(gap**2 for gap in pairs[place])
    a = pencil.write("a", sum(within) / (len(mates) + pencil.slips("self-counted")))

    clusters = [gaps(given["second"]), gaps(given["third"])]
    if pencil.slips("coordinate-off-one"):
        neighbour = min(clusters, key=lambda cluster: average(lengths(cluster)))
        pencil.dice.choice(neighbour)[1] += pencil.dice.choice((-1, 1))
    second, third = map(lengths, clusters)
    if pencil.slips("all-others"):
        b = average(second + third)
    elif pencil.slips("nearest-point"):
        b = min(second + third)
    else:
        b = min(average(second), average(third))
    b = pencil.write("b", b)

    larger = max(a, b)
    pencil.write("width", b - a / larger if pencil.slips("top-not-bracketed") else (b - a) / larger)


@student(
    "two-variable-pca",
    method={
        "covariance-not-squared": "Takes the determinant as the variances' product less cov.",
        "not-normalized": "Sets the loading of Y to 1 in size, and gives that of X unscaled.",
        "components-crossed": "Solves the eigenvector the wrong way round, and gives Y's loading.",
    },
    hand={
        "four-dropped": "Drops the 4 from the discriminant in the quadratic formula.",
        "variance-miscopied": "Swaps two digits of Y's variance in the total for the proportion.",
        "root-missed": "Misses the root key, and divides the eigenvector by its squared length.",
    },
    rounding={"root-1dp": "Rounds the root of the discriminant to one decimal."},
)
def two_variable_pca(given, pencil):
    var_x, var_y, covariance = given["variance_x"], given["variance_y"], given["covariance"]
    trace = var_x + var_y
    cross = covariance if pencil.slips("covariance-not-squared") else covariance**2
    determinant = pencil.keep(var_x * var_y - cross)
    discriminant = pencil.keep(trace**2 - (1 if pencil.slips("four-dropped") else 4) * determinant)
    eigenvalue = (trace + noted(pencil, "root-1dp", root(discriminant), 1)) / 2
    eigenvalue = pencil.write("eigenvalue", eigenvalue)

    pencil.write("share", eigenvalue / (var_x + copied(pencil, "variance-miscopied", var_y)))

    # The first row of (S - eigenvalue I)v = 0 gives the sizes of the two entries.
    on_x, on_y = abs(covariance), abs(eigenvalue - var_x)
    if pencil.slips("components-crossed"):
        on_x, on_y = on_y, on_x
    squared = pencil.keep(on_x**2 + on_y**2)
    if pencil.slips("not-normalized"):
        length = on_y
    else:
        length = squared if pencil.slips("root-missed") else pencil.keep(sqrt(squared))
    pencil.write("loading", on_x / length)


@student(
    "mixture-responsibility",
    method={
        "sd-not-in-front": "Gives the standard normal density at z, not divided by sd, for both.",
        "half-forgotten": "Uses exp(-z^2), without the half, in both densities.",
        "prior-forgotten": "Divides A's density by the mixture's without its mixing proportion.",
    },
    hand={
        "divisor-not-bracketed": "Keys 1/sd*sqrt(2 pi) in both densities, so the root multiplies.",
        "shares-crossed": "Multiplies each density by the other cluster's share in the mixture.",
        "density-miscopied": "Swaps two neighbouring digits of B's density in the mixture.",
    },
    rounding={"densities-2dp": "Rounds both densities to two decimals for the last two parts."},
)
def mixture_responsibility(given, pencil):
    def density(mean, sd):
        z = pencil.keep((given["x"] - mean) / sd)
        exponent = pencil.keep_log(z**2 if pencil.slips("half-forgotten") else z**2 / 2)
        height = pencil.keep(exp(-exponent))
        if pencil.slips("divisor-not-bracketed"):
            return height / sd * sqrt(2 * pi)
        return height / pencil.keep((1 if pencil.slips("sd-not-in-front") else sd) * sqrt(2 * pi))

    share = given["share_a"]
    a = pencil.write("density_a", density(given["mean_a"], given["sd_a"]))
    b = pencil.write("density_b", density(given["mean_b"], given["sd_b"]))

    keyed_a, keyed_b = (reused(pencil, "densities-2dp", value, 2) for value in (a, b))
    keyed_b = recopied(pencil, "density-miscopied", keyed_b, 4)
    on_a = 1 - share if share != 0.5 and pencil.slips("shares-crossed") else share
    mixture = pencil.keep(on_a * keyed_a) + pencil.keep((1 - on_a) * keyed_b)
    mixture = pencil.write("mixture", mixture)

    prior = 1 if pencil.slips("prior-forgotten") else share
    top = pencil.keep(prior * reused(pencil, "densities-2dp", a, 2))
    pencil.write("responsibility", top / mixture)
