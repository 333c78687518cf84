"""Clusters, mixtures and principal components."""

from math import exp, hypot, pi, sqrt

from students.pencil import student, to_places
from students.tenth.habits import need, numbers, pick, read, with_one_changed


@student(
    "mixture-responsibility",
    method={
        "sd-used-as-variance": "Treats each standard deviation as the variance in the normal "
        "density, afresh for each cluster.",
        "density-without-sd": "Gives the standard normal density at the z-score, without dividing "
        "by the standard deviation, afresh for each cluster.",
        "prior-left-off-top": "Divides cluster A's density by the mixture density without "
        "multiplying by its mixing proportion.",
    },
    hand={
        "exponent-minus-lost": "Misses the minus key in the exponent of cluster B's density.",
        "sd-from-other-cluster": "Leaves cluster A's standard deviation in the constant in front "
        "of cluster B's density, with the right exponent.",
        "shares-swapped": "Attaches the mixing proportions to the wrong clusters in the mixture "
        "density, and reuses its term for cluster A in the posterior.",
    },
    rounding={
        "z-one-place": "Rounds the z-score to one decimal, afresh for each cluster's density.",
    },
)
def mixture_responsibility(given, pencil):
    share, mean_a, sd_a, mean_b, sd_b, x = read(
        given, "share_a", "mean_a", "sd_a", "mean_b", "sd_b", "x"
    )

    def density(mean, sd, sd_in_front, sign=-1):
        if pencil.slips("sd-used-as-variance"):
            sd = sd_in_front = sqrt(sd)
        if pencil.slips("density-without-sd"):
            sd_in_front = 1
        z = pencil.keep((x - mean) / sd)
        if pencil.slips("z-one-place"):
            z = to_places(z, 1)
        return pencil.keep(exp(pencil.keep_log(sign * z**2 / 2))) / (sd_in_front * sqrt(2 * pi))

    density_a = pencil.write("density_a", density(mean_a, sd_a, sd_a))
    sd_in_front = sd_a if pencil.slips("sd-from-other-cluster") else sd_b
    sign = 1 if pencil.slips("exponent-minus-lost") else -1
    density_b = pencil.write("density_b", density(mean_b, sd_b, sd_in_front, sign))

    if pencil.slips("shares-swapped"):
        need(share != 0.5)
        share = 1 - share
    joint_a = pencil.keep(share * density_a)
    mixture = pencil.write("mixture", joint_a + pencil.keep((1 - share) * density_b))
    top = density_a if pencil.slips("prior-left-off-top") else joint_a
    pencil.write("responsibility", top / mixture)


@student(
    "silhouette-width",
    method={
        "counts-the-point-itself": "Divides the distances within the cluster by its full size, "
        "counting the point itself.",
        "b-over-all-outsiders": "Takes b as the average distance to all the points of both other "
        "clusters.",
        "b-nearest-point": "Takes b as the distance to the single nearest point of another "
        "cluster.",
    },
    hand={
        "one-root-missed": "Forgets the square root of one distance within the point's own "
        "cluster.",
        "coordinates-swapped": "Copies one point of the neighbouring cluster with its two "
        "coordinates swapped, then takes the smaller cluster average as usual.",
        "numerator-unbracketed": "Keys b - a/max(a, b) without brackets round the numerator.",
    },
    rounding={
        "distances-one-place": "Rounds each distance to one decimal before averaging, afresh for "
        "a and for b.",
    },
)
def silhouette_width(given, pencil):
    point, *companions = map(numbers, given["own"])
    others = [list(map(numbers, given[name])) for name in ("second", "third")]

    def exact_distances(cluster):
        return [hypot(x - point[0], y - point[1]) for x, y in cluster]

    def distances(cluster):
        if pencil.slips("distances-one-place"):
            return [to_places(distance, 1) for distance in exact_distances(cluster)]
        return list(map(pencil.keep, exact_distances(cluster)))

    def average(values):
        return sum(values) / len(values)

    within = distances(companions)
    if pencil.slips("one-root-missed"):
        within = with_one_changed(pencil, within, lambda d: round(d**2), lambda d: d > 1)
    count = len(within) + (1 if pencil.slips("counts-the-point-itself") else 0)
    a = pencil.write("a", sum(within) / count)

    if pencil.slips("coordinates-swapped"):
        neighbour = min(others, key=lambda cluster: average(exact_distances(cluster)))
        need(point[0] != point[1])
        pick(pencil, (member for member in neighbour if member[0] != member[1])).reverse()
    to_second, to_third = map(distances, others)
    b = min(average(to_second), average(to_third))
    if pencil.slips("b-over-all-outsiders"):
        b = average(to_second + to_third)
    if pencil.slips("b-nearest-point"):
        b = min(to_second + to_third)
    b = pencil.write("b", b)

    larger = max(a, b)
    width = b - a / larger if pencil.slips("numerator-unbracketed") else (b - a) / larger
    pencil.write("width", width)


@student(
    "two-variable-pca",
    method={
        "covariance-not-squared": "Takes the determinant as the product of the variances minus "
        "the covariance itself, unsquared, when solving for the eigenvalue.",
        "share-of-largest-variance": "Gives the larger of the two given variances over their sum "
        "as the proportion explained.",
        "loadings-add-to-one": "Scales the eigenvector so that the sizes of its entries add to 1, "
        "instead of to length 1.",
    },
    hand={
        "four-dropped": "Drops the 4 in the discriminant, taking the root of trace^2 - "
        "determinant.",
        "other-variance-subtracted": "Subtracts the variance of Y instead of X from the "
        "eigenvalue in the first row of the eigenvector equation, and so gets the size of Y's "
        "loading.",
        "length-root-missed": "Forgets the square root of the length when scaling the eigenvector "
        "(1, ratio), giving 1/(1 + ratio^2).",
    },
    rounding={
        "root-one-place": "Rounds the square root of the discriminant to one decimal in the "
        "eigenvalue.",
    },
)
def two_variable_pca(given, pencil):
    variance_x, variance_y, covariance = read(given, "variance_x", "variance_y", "covariance")
    trace = variance_x + variance_y
    cross = covariance if pencil.slips("covariance-not-squared") else covariance**2
    determinant = pencil.keep(variance_x * variance_y - cross)
    discriminant = trace**2 - (1 if pencil.slips("four-dropped") else 4) * determinant
    need(discriminant >= 0)
    root = sqrt(pencil.keep(discriminant))
    root = to_places(root, 1) if pencil.slips("root-one-place") else pencil.keep(root)
    eigenvalue = pencil.write("eigenvalue", (trace + root) / 2)

    top = max(variance_x, variance_y) if pencil.slips("share-of-largest-variance") else eigenvalue
    pencil.write("share", top / trace)

    diagonal = variance_y if pencil.slips("other-variance-subtracted") else variance_x
    ratio = pencil.keep((eigenvalue - diagonal) / covariance)
    length = 1 + ratio**2 if pencil.slips("length-root-missed") else hypot(1, ratio)
    if pencil.slips("loadings-add-to-one"):
        length = 1 + abs(ratio)
    pencil.write("loading", 1 / pencil.keep(length))
