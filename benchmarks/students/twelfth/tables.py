"""The critical values that the statements print but `given` leaves out."""

NORMAL = 1.96
CHI_SQUARE_ON_TWO = 5.991

# Upper 2.5% points of t on 1 to 9 degrees of freedom.
SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)

# Upper 5% points of F, by numerator and denominator degrees of freedom.
F = {
    (1, 3): 10.128, (1, 6): 5.987, (1, 9): 5.117,
    (2, 4): 6.944, (2, 8): 4.459, (2, 12): 3.885,
    (3, 5): 5.409, (3, 10): 3.708, (3, 15): 3.287,
    (4, 6): 4.534, (4, 12): 3.259, (4, 18): 2.928,
}  # fmt: skip


def t_critical(df):
    if df <= len(SMALL_T):
        return SMALL_T[int(df) - 1]
    # Fisher's expansion about the normal point.
    terms = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534)
    return round(sum(term / df**power for power, term in enumerate(terms)), 3)
