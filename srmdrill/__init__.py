"""Problem generator and mistake-diagnosing grader for SOA Exam SRM."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from srmdrill.errors import (
    AuthorError,
    FileError,
    GivensError,
    LimitError,
    SrmdrillError,
    UnknownNameError,
)
from srmdrill.resources import RELEASE

__version__ = RELEASE

if TYPE_CHECKING:
    from srmdrill.api.exporting import export, render
    from srmdrill.api.formulas import formulas
    from srmdrill.api.grading import grade, remedial, write_blank_scores, write_reports
    from srmdrill.api.making import extend, generate, redraw
    from srmdrill.api.solving import Key, new_keys, solve
    from srmdrill.api.storing import load, save
    from srmdrill.api.surveying import BankData, TypeData, check, list_banks, list_types
    from srmdrill.api.term import revision, term, write_term
    from srmdrill.batches.progress import Track
    from srmdrill.grading.fit import Misfit
    from srmdrill.grading.mark import Mark, Verdict
    from srmdrill.grading.results import Results
    from srmdrill.grading.results_data import ResultsData
    from srmdrill.grading.student_result import StudentResult
    from srmdrill.grading.submissions import Unplaced
    from srmdrill.reports.term.data import TermData
    from srmdrill.reports.term.results import Term
    from srmdrill.sets.check_report import CheckReport
    from srmdrill.sets.formulas import Formula
    from srmdrill.sets.key_data import KeyData
    from srmdrill.sets.model import Part, Problem, ProblemSet, Sheet, Student

# Each name is imported on first use, so that `--help` and an export never wait for sympy.
_HOMES = {
    "api.exporting": ["export", "render"],
    "api.formulas": ["formulas"],
    "api.grading": ["grade", "remedial", "write_blank_scores", "write_reports"],
    "api.making": ["extend", "generate", "redraw"],
    "api.solving": ["Key", "new_keys", "solve"],
    "api.storing": ["load", "save"],
    "api.surveying": ["BankData", "TypeData", "check", "list_banks", "list_types"],
    "api.term": ["revision", "term", "write_term"],
    "batches.progress": ["Track"],
    "grading.fit": ["Misfit"],
    "grading.mark": ["Mark", "Verdict"],
    "grading.results": ["Results"],
    "grading.results_data": ["ResultsData"],
    "grading.student_result": ["StudentResult"],
    "grading.submissions": ["Unplaced"],
    "reports.term.data": ["TermData"],
    "reports.term.results": ["Term"],
    "sets.check_report": ["CheckReport"],
    "sets.formulas": ["Formula"],
    "sets.key_data": ["KeyData"],
    "sets.model": ["Part", "Problem", "ProblemSet", "Sheet", "Student"],
}

__all__ = [
    "AuthorError",
    "BankData",
    "CheckReport",
    "FileError",
    "Formula",
    "GivensError",
    "Key",
    "KeyData",
    "LimitError",
    "Mark",
    "Misfit",
    "Part",
    "Problem",
    "ProblemSet",
    "Results",
    "ResultsData",
    "Sheet",
    "SrmdrillError",
    "Student",
    "StudentResult",
    "Term",
    "TermData",
    "Track",
    "TypeData",
    "UnknownNameError",
    "Unplaced",
    "Verdict",
    "__version__",
    "check",
    "export",
    "extend",
    "formulas",
    "generate",
    "grade",
    "list_banks",
    "list_types",
    "load",
    "new_keys",
    "redraw",
    "remedial",
    "render",
    "revision",
    "save",
    "solve",
    "term",
    "write_blank_scores",
    "write_reports",
    "write_term",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"srmdrill.{home}"), name)
        raise AttributeError(f"module 'srmdrill' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return [*globals(), *(name for names in _HOMES.values() for name in names)]
