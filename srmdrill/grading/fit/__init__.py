"""Whether answers were written for the sheet that they are marked against.

Nothing here moves a mark. Evidence is a log-likelihood ratio throughout.
"""

from srmdrill.grading.fit.other_set import ANOTHER_SET, from_another_set
from srmdrill.grading.fit.other_sheets import Misfit, misfits, sheet_name

__all__ = ["ANOTHER_SET", "Misfit", "from_another_set", "misfits", "sheet_name"]
