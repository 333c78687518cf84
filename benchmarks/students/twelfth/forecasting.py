"""Students of forecasting and filtering."""

from students.pencil import student, to_places

from .habits import miskeyed, off_by, one_transposed, read, root, rounded, transposed


@student(
    "correlated-error-forecast",
    method={
        "decays-one-step": "Adds rho times the latest error to the forecast, however many "
        "quarters ahead it is.",
        "ignores-latest-error": "Forecasts with the regression line alone.",
        "stationary-sd": "Gives the stationary standard deviation, the noise's over the root of "
        "1 - rho^2, as that of the forecast's error.",
    },
    hand={
        "old-staff-number": "Picks up the latest quarter's x instead of the future one in the "
        "forecast.",
        "slope-transposed": "Swaps two neighbouring digits of the slope at the start, and uses "
        "that copy for both the error and the forecast.",
        "root-not-keyed": "Works out the forecast error's variance and misses the final root.",
    },
    rounding={"decay-one-decimal": "Rounds rho's power to one decimal in the forecast."},
)
def correlated_error_forecast(given, pencil):
    intercept, slope, rho, sd = read(given, "intercept slope rho sd")
    last_x, last_y, future_x, ahead = read(given, "last_x last_y future_x ahead")
    slope = transposed(pencil, "slope-transposed", slope)
    residual = pencil.write("residual", last_y - pencil.keep(intercept + slope * last_x))

    line = pencil.keep(
        intercept + slope * (last_x if pencil.slips("old-staff-number") else future_x)
    )
    steps = 1 if pencil.slips("decays-one-step") else ahead
    decay = rounded(pencil, "decay-one-decimal", rho**steps, 1)
    carried = 0 if pencil.slips("ignores-latest-error") else decay * residual
    pencil.write("forecast", line + carried)

    if pencil.slips("stationary-sd"):
        factor = 1 / (1 - rho**2)
    else:
        factor = sum(rho ** (2 * lag) for lag in range(int(ahead)))
    variance = sd**2 * pencil.keep(factor)
    pencil.write("se", variance if pencil.slips("root-not-keyed") else root(pencil.keep(variance)))


@student(
    "forecast-combination",
    method={
        "inverse-variance-weight": "Finds the weight from the two variances alone, ignoring the "
        "correlation, but includes the correlation in the standard deviation.",
        "own-variance-on-top": "Puts A's variance instead of B's in the weight's numerator, and "
        "so gives A the weight that belongs to B.",
        "no-cross-term": "Leaves the covariance term out of the combined error's variance.",
    },
    hand={
        "forecast-transposed": "Swaps two neighbouring digits of one method's forecast.",
        "two-dropped": "Drops the 2 on the covariance when keying the weight's denominator.",
        "root-not-keyed": "Works out the combined error's variance and misses the final root.",
    },
    rounding={
        "weight-one-decimal": "Reports the weight in full, then rounds it to one decimal for "
        "the combined forecast and goes on with that for the standard deviation."
    },
)
def forecast_combination(given, pencil):
    sd_a, sd_b, correlation = read(given, "sd_a sd_b correlation")
    var_a, var_b = sd_a**2, sd_b**2
    covariance = pencil.keep(correlation * sd_a * sd_b)
    shared = 0 if pencil.slips("inverse-variance-weight") else covariance
    numerator = (var_a if pencil.slips("own-variance-on-top") else var_b) - shared
    denominator = var_a + var_b - (1 if pencil.slips("two-dropped") else 2) * shared
    weight = pencil.write("weight", numerator / denominator)

    if pencil.slips("weight-one-decimal"):
        weight = to_places(weight, 1)
    a, b = one_transposed(pencil, "forecast-transposed", read(given, "forecast_a forecast_b"))
    pencil.write("combined", weight * a + (1 - weight) * b)

    variance = pencil.keep(weight**2 * var_a) + pencil.keep((1 - weight) ** 2 * var_b)
    if not pencil.slips("no-cross-term"):
        variance += pencil.keep(2 * weight * (1 - weight) * covariance)
    pencil.write("sd", variance if pencil.slips("root-not-keyed") else root(variance))


@student(
    "local-level-filter",
    method={
        "no-prediction-step": "Takes last year's error variance as the predicted one, without "
        "adding the step's variance, and goes on with it for the remaining variance.",
        "noise-on-top": "Puts the noise variance in the gain's numerator, giving 1 less the gain.",
        "shrinks-old-variance": "Finds the gain correctly, but multiplies 1 less the gain by last "
        "year's error variance instead of the predicted one.",
    },
    hand={
        "observed-transposed": "Swaps two neighbouring digits of this year's observed ratio.",
        "surprise-borrow": "Gets the observed ratio less last year's level wrong by 1.",
        "noise-miskeyed": "Hits a neighbouring key for one digit of the gain's noise variance.",
    },
    rounding={
        "gain-one-decimal": "Reports the gain in full, then rounds it to one decimal for the "
        "level and goes on with that for the variance."
    },
)
def local_level_filter(given, pencil):
    level, variance, observed = read(given, "level variance observed")
    drift, noise = read(given, "drift_variance noise_variance")
    predicted = variance if pencil.slips("no-prediction-step") else variance + drift
    noise = miskeyed(pencil, "noise-miskeyed", noise)
    numerator = noise if pencil.slips("noise-on-top") else predicted
    gain = pencil.write("gain", numerator / (predicted + noise))

    if pencil.slips("gain-one-decimal"):
        gain = to_places(gain, 1)
    observed = transposed(pencil, "observed-transposed", observed)
    pencil.write("updated", level + gain * off_by(pencil, "surprise-borrow", observed - level, 1))

    before = variance if pencil.slips("shrinks-old-variance") else predicted
    pencil.write("remaining", (1 - gain) * before)
