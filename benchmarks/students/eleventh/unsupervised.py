"""Clusters, mixtures and principal components."""

from math import exp, hypot, pi, sqrt

from students.eleventh.habits import (
    change_one,
    kept_or_rounded,
    off_by,
    pick,
    read,
    require,
    root,
    transpose_one,
)
from students.pencil import student, to_places


@student(
    "mixture-responsibility",
    method={
        "density-without-sd": "Gives the standard normal density at z for both clusters, without "
        "dividing by the standard deviation.",
        "sd-as-variance": "Puts the standard deviation where the variance belongs in both "
        "densities, in the exponent and under the root.",
        "posterior-without-prior": "Gives density A over the sum of the two densities as the "
        "posterior probability, ignoring the mixing proportions.",
    },
    hand={
        "half-missed-in-exponent": "Misses the 2 in the exponent when keying cluster B's density "
        "only, using exp(-z^2).",
        "proportions-crossed": "In the mixture density, writes each mixing proportion against the "
        "other cluster's density, and reuses cluster A's product for the posterior.",
        "density-digits-swapped": "Copies one of the two four-decimal densities into the mixture "
        "with two neighbouring digits swapped, and goes on with that copy.",
    },
    rounding={
        "z-to-one-decimal": "Rounds the standardized distance z to one decimal in both densities.",
    },
)
def mixture_responsibility(given, pencil):
    share, x = read(given, "share_a", "x")
    densities = []
    for cluster in "ab":
        mean, sd = read(given, f"mean_{cluster}", f"sd_{cluster}")
        if pencil.slips("sd-as-variance"):
            sd = sqrt(sd)
        z = (x - mean) / sd
        if abs(z - to_places(z, 1)) > 1e-9 and pencil.slips("z-to-one-decimal"):
            z = to_places(z, 1)
        divisor = 1 if cluster == "b" and pencil.slips("half-missed-in-exponent") else 2
        height = exp(-pencil.keep_log(z**2 / divisor)) / sqrt(2 * pi)
        density = height if pencil.slips("density-without-sd") else height / sd
        densities.append(pencil.write(f"density_{cluster}", density))

    if pencil.slips("density-digits-swapped"):
        i = pick(pencil, densities)
        densities[i] = pencil.transposed(to_places(densities[i], 4))
    if pencil.slips("proportions-crossed"):
        require(share != 0.5)
        share = 1 - share
    from_a = pencil.keep(share * densities[0])
    mixture = pencil.write("mixture", from_a + pencil.keep((1 - share) * densities[1]))

    if pencil.slips("posterior-without-prior"):
        require(share != 0.5)
        pencil.write("responsibility", densities[0] / sum(densities))
    else:
        pencil.write("responsibility", from_a / mixture)


@student(
    "silhouette-width",
    method={
        "point-counts-itself": "Divides the distances within the point's own cluster by the "
        "cluster's size instead of by the number of other points.",
        "other-clusters-pooled": "Takes b as the average distance to all the points of both other "
        "clusters.",
        "nearest-point-as-b": "Takes b as the distance to the single nearest point outside the "
        "point's own cluster.",
    },
    hand={
        "one-root-missed": "Leaves one distance within the point's own cluster as its square.",
        "coordinate-gap-out-by-one": "Gets the larger coordinate difference to one point of the "
        "nearest other cluster too high or too low by 1.",
        "numerator-brackets-missed": "Keys the width without brackets, as b - a/max(a, b).",
    },
    rounding={
        "distances-to-one-decimal": "Rounds every distance to one decimal before averaging, for "
        "both a and b.",
    },
)
def silhouette_width(given, pencil):
    (point, *own), second, third = read(given, "own", "second", "third")

    def gaps(cluster):
        return [sorted((abs(x - point[0]), abs(y - point[1]))) for x, y in cluster]

    def distances(cluster_gaps):
        lengths = [hypot(*gap) for gap in cluster_gaps]
        if any(length % 1 for length in lengths) and pencil.slips("distances-to-one-decimal"):
            return [to_places(length, 1) for length in lengths]
        return [pencil.keep(length) for length in lengths]

    inside = distances(gaps(own))
    if pencil.slips("one-root-missed"):
        inside = change_one(pencil, inside, lambda d: round(d**2), lambda d: d > 1)
    count = len(own) + 1 if pencil.slips("point-counts-itself") else len(own)
    a = pencil.write("a", sum(inside) / count)

    near, far = sorted(
        (gaps(second), gaps(third)), key=lambda cluster: _mean([hypot(*gap) for gap in cluster])
    )
    if pencil.slips("coordinate-gap-out-by-one"):
        near = change_one(pencil, near, lambda gap: (gap[0], off_by(pencil, gap[1], 1)))
    near, far = distances(near), distances(far)
    if pencil.slips("other-clusters-pooled"):
        b = _mean(near + far)
    elif pencil.slips("nearest-point-as-b"):
        b = min(near + far)
    else:
        b = min(_mean(near), _mean(far))
    b = pencil.write("b", b)

    if pencil.slips("numerator-brackets-missed"):
        pencil.write("width", b - a / max(a, b))
    else:
        pencil.write("width", (b - a) / max(a, b))


def _mean(values):
    return sum(values) / len(values)


@student(
    "two-variable-pca",
    method={
        "covariance-not-squared": "Takes the determinant as var(X) var(Y) - cov, without squaring "
        "the covariance, and finds the loading from the first row of the eigenvector equation.",
        "ratio-upside-down": "Solves the eigenvector equation with the two components exchanged, "
        "and so gives the size of Y's loading as X's.",
        "loadings-add-to-one": "Scales the eigenvector so that the sizes of its entries add to 1, "
        "instead of their squares.",
    },
    hand={
        "variance-digits-swapped": "Copies one of the two variances with two neighbouring digits "
        "swapped, and uses it throughout.",
        "determinant-out-by-ten": "Gets the determinant too high or too low by 10 in the "
        "subtraction, and finds the loading from the first row of the eigenvector equation.",
        "length-root-missed": "Misses the square root when normalizing (1, k), giving "
        "1/(1 + k^2) as the loading.",
    },
    rounding={
        "root-to-one-decimal": "Rounds the square root of the discriminant, trace^2 - 4 det, to "
        "one decimal before finding the eigenvalue.",
    },
)
def two_variable_pca(given, pencil):
    var_x, var_y, covariance = read(given, "variance_x", "variance_y", "covariance")
    if pencil.slips("variance-digits-swapped"):
        var_x, var_y = transpose_one(pencil, [var_x, var_y])
    trace = var_x + var_y
    off_diagonal = covariance if pencil.slips("covariance-not-squared") else covariance**2
    determinant = var_x * var_y - off_diagonal
    if pencil.slips("determinant-out-by-ten"):
        determinant = off_by(pencil, determinant, 10)
    spread = kept_or_rounded(pencil, "root-to-one-decimal", root(trace**2 - 4 * determinant), 1)
    eigenvalue = pencil.write("eigenvalue", (trace + spread) / 2)
    pencil.write("share", eigenvalue / trace)

    # The eigenvector is (1, k).
    k = pencil.keep((eigenvalue - var_x) / covariance)
    if pencil.slips("ratio-upside-down"):
        k = 1 / k
    if pencil.slips("loadings-add-to-one"):
        length = 1 + abs(k)
    elif pencil.slips("length-root-missed"):
        length = 1 + k**2
    else:
        length = pencil.keep(hypot(1, k))
    pencil.write("loading", 1 / length)
