"""Students who forecast and filter time series."""

from math import sqrt

from students.pencil import NoRoomError, student, to_places
from students.thirteenth.habits import misread, off_by, read, root


@student(
    "correlated-error-forecast",
    method={
        "error-decayed-once": "Carries the latest error forward with rho instead of rho to the "
        "power of the horizon.",
        "error-not-carried": "Forecasts from the regression line alone, carrying none of the "
        "latest error forward.",
        "stationary-sd": "Gives the long-run standard deviation of the errors, "
        "sigma / sqrt(1 - rho^2), for the forecast's error.",
    },
    hand={
        "residual-sign-lost": "Keys a negative latest error into the forecast without its minus "
        "sign.",
        "old-x-reused": "Copies the latest quarter's x into the forecast in place of the future x.",
        "observed-transposed": "Copies the latest y with two neighbouring digits swapped.",
    },
    rounding={
        "decay-to-one-decimal": "Rounds rho to the power of the horizon to one decimal in the "
        "forecast.",
    },
)
def correlated_error_forecast(given, pencil):
    intercept, slope, rho, sd = read(given, "intercept slope rho sd")
    last_x, last_y, future_x, ahead = read(given, "last_x last_y future_x ahead")

    if pencil.slips("observed-transposed"):
        last_y = pencil.transposed(last_y)
    residual = pencil.write("residual", last_y - pencil.keep(intercept + slope * last_x))

    x = last_x if pencil.slips("old-x-reused") else future_x
    decay = rho if pencil.slips("error-decayed-once") else pencil.keep(rho**ahead)
    if pencil.slips("error-not-carried"):
        decay = 0
    if pencil.slips("decay-to-one-decimal"):
        decay = to_places(decay, 1)
    if pencil.slips("residual-sign-lost"):
        if residual >= 0:
            raise NoRoomError
        residual = -residual
    pencil.write("forecast", pencil.keep(intercept + slope * x) + pencil.keep(decay * residual))

    if pencil.slips("stationary-sd"):
        spread = 1 / (1 - rho**2)
    else:
        spread = sum(rho ** (2 * step) for step in range(int(ahead)))
    pencil.write("se", sd * sqrt(pencil.keep(spread)))


@student(
    "forecast-combination",
    method={
        "weight-ignores-correlation": "Finds the weight from the inverse variances alone, though "
        "the correlation is then used rightly in the standard deviation.",
        "weight-of-other-method": "Puts A's variance in the numerator, so gives B's weight as A's "
        "and goes on with it.",
        "sd-without-cross-term": "Leaves the covariance term out of the combined forecast's "
        "variance.",
    },
    hand={
        "denominator-two-missed": "Misses the 2 on the covariance in the weight's denominator.",
        "root-not-taken": "Writes down the combined variance without pressing the square-root key.",
        "forecast-transposed": "Copies A's forecast with its last two digits swapped.",
    },
    rounding={
        "weight-to-two-decimals": "Gives the weight to two decimals only, and goes on from that.",
    },
)
def forecast_combination(given, pencil):
    forecast_a, forecast_b = read(given, "forecast_a forecast_b")
    sd_a, sd_b, correlation = read(given, "sd_a sd_b correlation")
    var_a, var_b = sd_a**2, sd_b**2
    covariance = pencil.keep(correlation * sd_a * sd_b)

    shared = 0 if pencil.slips("weight-ignores-correlation") else covariance
    above = (var_a if pencil.slips("weight-of-other-method") else var_b) - shared
    below = var_a + var_b - (1 if pencil.slips("denominator-two-missed") else 2) * shared
    places = 2 if pencil.slips("weight-to-two-decimals") else None
    weight = pencil.write("weight", above / below, places)
    rest = 1 - weight

    if pencil.slips("forecast-transposed"):
        tens, units = divmod(forecast_a % 100, 10)
        if tens == units:
            raise NoRoomError
        forecast_a += 9 * (units - tens)
    pencil.write("combined", weight * forecast_a + rest * forecast_b)

    cross = 0 if pencil.slips("sd-without-cross-term") else 2 * weight * rest * covariance
    variance = sum(map(pencil.keep, (weight**2 * var_a, rest**2 * var_b, cross)))
    pencil.write("sd", variance if pencil.slips("root-not-taken") else root(variance))


@student(
    "local-level-filter",
    method={
        "prediction-step-skipped": "Never adds the step variance, so uses last year's error "
        "variance as the prior variance in both the gain and the final variance.",
        "gain-is-noise-share": "Puts the noise variance in the gain's numerator, and goes on with "
        "that gain.",
        "old-variance-shrunk": "Finds the gain rightly, but multiplies 1 - gain by last year's "
        "error variance instead of the predicted variance.",
    },
    hand={
        "prior-variance-off-by-one": "Adds last year's variance and the step variance wrongly by "
        "1, and uses that sum in both the gain and the final variance.",
        "innovation-reversed": "Keys last year's level minus the observation, so moves the level "
        "the wrong way.",
        "observed-misread": "Misreads one digit of the observed ratio, below the tens, as a "
        "like-looking one.",
    },
    rounding={
        "gain-to-two-decimals": "Gives the gain in full, but rounds it to two decimals in each of "
        "the two later parts.",
    },
)
def local_level_filter(given, pencil):
    level, variance, observed = read(given, "level variance observed")
    drift, noise = read(given, "drift_variance noise_variance")

    def as_keyed(gain):
        return to_places(gain, 2) if pencil.slips("gain-to-two-decimals") else gain

    prior = variance if pencil.slips("prediction-step-skipped") else variance + drift
    if pencil.slips("prior-variance-off-by-one"):
        prior = off_by(pencil, prior, 1)
    above = noise if pencil.slips("gain-is-noise-share") else prior
    gain = pencil.write("gain", above / (prior + noise))

    if pencil.slips("observed-misread"):
        observed += misread(pencil, observed % 10) - observed % 10
    innovation = level - observed if pencil.slips("innovation-reversed") else observed - level
    pencil.write("updated", level + as_keyed(gain) * innovation)

    shrunk = variance if pencil.slips("old-variance-shrunk") else prior
    pencil.write("remaining", (1 - as_keyed(gain)) * shrunk)
