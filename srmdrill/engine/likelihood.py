"""How likely one way of slipping is, beside the plainest way of the same kind, which counts 1."""

# Where a number goes wrong, if it is not in the statement.
IN_A_STEP = 0.3
IN_PASSING = 0.15
IN_THE_RESULT = 0.4
# At one of its uses only.
ONCE = 0.5
# With all the others in its row.
WHOLE_ROW = 0.3
# For one that is not beside it.
ELSEWHERE = 0.5
# In a second right way of working.
OTHER_ROUTE = 0.5

# Which digit is miscopied, and as what.
FIRST_DIGIT = 0.3
UNLIKE_DIGIT = 0.04
# Digits of a result are more often swapped than changed.
RESULT_MISCOPIED = 0.2

# The minus of a formula, not of a negative number, and a difference taken the wrong way round.
FORMULA_SIGN = 0.15
REVERSED = 0.7
# A complement that comes out negative is noticed.
REVERSED_COMPLEMENT = 0.03
# A term is seldom dropped where there are only two.
ONE_OF_TWO = 0.15
# A sum keyed into a calculator that does not multiply first.
LEFT_TO_RIGHT = 0.5

# What is rounded: a sum or a product, or a number that is short already.
SUM_ROUNDED = 0.2
SHORT_ROUNDED = 0.3
# By over a twentieth of its size.
ROUNDED_FAR = 0.12
# Several values alike, a value that the solver never forms, or one from an earlier part's working.
HABIT = 2
REGROUPED = 0.35
ROUNDED_BEFORE = 0.4
# The result itself, which is then filled out with zeros.
PADDED = 0.3
