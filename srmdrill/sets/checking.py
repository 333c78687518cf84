"""The author's tool: draws a type many times and reports what is wrong with it."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, cycle

from msgspec.structs import replace

from srmdrill.engine.fairness import unfairness
from srmdrill.engine.options import are_apart, could_be_shown
from srmdrill.engine.solved import Solved
from srmdrill.engine.work import Work
from srmdrill.errors import GivensError, SrmdrillError
from srmdrill.markup.html import to_html
from srmdrill.markup.latex import to_latex
from srmdrill.markup.text import to_text
from srmdrill.markup.typst import to_typst
from srmdrill.problems.catalog import Catalog, Entry
from srmdrill.sets.building import Builder, as_asked
from srmdrill.sets.check_report import CheckReport, Lookalike
from srmdrill.sets.drawing import Drawer
from srmdrill.sets.model import FORMAT_VERSION, Problem, ProblemSet, Sheet, Slot
from srmdrill.sets.solution import serving, steps
from srmdrill.sets.solving import solve_givens
from srmdrill.sets.store import decode_set, encode_set
from srmdrill.values.decimals import from_text, in_units

LEAST_ACCEPTANCE = 0.02
# With fewer draws than this, a mistake that one guise allows could be missed by chance.
ENOUGH_TO_SEE_EVERY_MISTAKE = 30
ALWAYS_IN_DEPTH = 3

_BETWEEN_BLOCKS = re.compile(r"(```.*?```)|\n\n", re.DOTALL)
_DIGITS = re.compile(r"\d+")
_NOTATION = re.compile(r"\\[a-zA-Z]+|[^\x00-\x7f]")


def check_type(
    catalog: Catalog,
    type_id: str,
    draws: int,
    seed: str = "check",
    within: Sequence[Slot] = (),
    lookalikes: Callable[[list[Problem], list[Solved]], list[Lookalike]] | None = None,
) -> CheckReport:
    """`within` has the slots to draw for in turn, if not all of the type is wanted."""
    slots = cycle(within or [Slot(type_id)])
    report = CheckReport(type_id)
    drawer = Drawer(Builder(catalog))
    problems: list[Problem] = []
    try:
        entry = catalog[type_id]
        drawer.draw(next(slots), f"{seed}/warm-up")
        started = time.process_time()
        problems += (drawer.draw(next(slots), f"{seed}/{n}") for n in range(draws))
        report.milliseconds = round(1000 * (time.process_time() - started) / draws, 2)
        report.acceptance = round((draws + 1) / (draws + 1 + drawer.rejections.total()), 3)
        solved = [solve_givens(entry, problem.given) for problem in problems]
        novelty = _Novelty()
        for problem, again in zip(problems, solved, strict=True):
            report.faults += _problem_faults(entry, problem, again)
            if novelty.write(drawer.builder, problem, [*again.work.values, *again.possible]):
                report.faults += _deep_faults(drawer.builder, entry, problem, again)
        report.rejections = dict(drawer.rejections)
        report.faults += _mistake_faults(entry, problems, solved, report)
        if lookalikes and not report.faults:
            report.lookalikes = lookalikes(problems, solved)
        if type_id in catalog.plugins:
            report.faults += entry.namesakes(catalog.entries.values())
        options, questions = Drawer(drawer.builder), []
        for n in range(max(1, draws // 5)):
            question = options.draw(replace(next(slots), choices=True), f"{seed}/five/{n}")
            novelty.write(drawer.builder, question, question.parts[0].rests_on)
            report.faults += _option_faults(entry, question)
            questions.append(question)
        stored = ProblemSet(FORMAT_VERSION, type_id, (Sheet((*problems, *questions)),))
        decode_set(encode_set(stored), f"A set of {type_id}")
        for step in {step for each in solved for step in each.work.values}:
            _write_every_way(entry.type.label(step) or "")
        for note in drawer.builder.notes.values():
            _write_every_way(note.explanation)
        if report.acceptance < LEAST_ACCEPTANCE:
            report.faults.append(f"Only {report.acceptance:.1%} of draws are fair.")
    except SrmdrillError as error:
        report.faults.append(str(error))
    report.draws = len(problems)
    report.rejections = dict(drawer.rejections.most_common())
    report.faults = list(dict.fromkeys(report.faults))
    return report


def _write_every_way(markdown: str) -> None:
    for write in (to_text, to_latex, to_html, to_typst):
        write(markdown)


class _Novelty:
    """Keeps the slow checks for a type's first problems, and for any that has something new."""

    def __init__(self) -> None:
        self._met: set[str] = set()
        self._shapes: set[str] = set()
        self._in_depth = 0

    def write(self, builder: Builder, problem: Problem, traits: Iterable[str]) -> bool:
        """In every format if its traits or its notation are new, and then True is returned."""
        asked = [text for part in problem.parts for text in (part.prompt, *part.options)]
        text = "\n\n".join([problem.statement, *asked, builder.solution(problem)])
        found = {*traits, *_NOTATION.findall(text)}
        if self._in_depth >= ALWAYS_IN_DEPTH and found <= self._met:
            # Other digits in the same words cannot upset a writer, but a figure checks its numbers.
            blocks = filter(None, _BETWEEN_BLOCKS.split(text))
            shapes = {x if x.startswith("```figure") else _DIGITS.sub("0", x): x for x in blocks}
            to_html("\n\n".join(x for shape, x in shapes.items() if shape not in self._shapes))
            self._shapes.update(shapes)
            return False
        self._met |= found
        self._in_depth += 1
        _write_every_way(text)
        return True


def _deep_faults(builder: Builder, entry: Entry, problem: Problem, solved: Solved) -> list[str]:
    """`solved` comes from the stored givens, as it does when a set is graded."""
    faults = []
    if reason := unfairness(solved):
        faults.append(f"A stored problem is unfair when it is solved again: {reason}.")
    for mistakes in [(), *((mistake,) for mistake in solved.possible)]:
        shown = solved.answers(solved.trace(*mistakes).values)
        if shown != solved.under(*mistakes):
            faults.append(
                f"The solver cannot show its working under {[m.id for m in mistakes]}. Use only "
                "Python's operators, ratio(), total(), mean() and the methods of Work on givens."
            )
    working = steps(builder.templates, entry, "solution", as_asked(solved, problem.parts, False))
    faults += [
        f"No step of the solution serves {id}." for id in solved.key if not serving(working, [id])
    ]
    return faults


def _problem_faults(entry: Entry, problem: Problem, solved: Solved) -> list[str]:
    faults = _authors_errors(entry, problem, solved)
    taken = list(solved.work.values)
    asked = [taken.index(ask.id) for ask in solved.asks]
    if asked != sorted(asked):
        faults.append("The parts are not asked in the order in which the solver reaches them.")
    for ask in solved.asks:
        if ask.kind in ("number", "count") and not ask.could_be(solved.key[ask.id]):
            faults.append(f"The key of {ask.id} breaks the part's own bounds, grid or among.")
    return faults


def _option_faults(entry: Entry, problem: Problem) -> list[str]:
    """Whether each number on offer is one that the quantity could take, and unlike the others."""
    (part,), solved, faults = problem.parts, solve_givens(entry, problem.given), []
    for ask in solved.asks:
        if part.values and ask.id in part.rests_on and ask.kind in ("number", "count"):
            column, places = part.rests_on.index(ask.id), solved.places[ask.id]
            offered = {in_units(from_text(each[column]), places) for each in part.values if each}
            if not all(could_be_shown(ask, units, places) for units in offered):
                faults.append(f"An option for {ask.id} is a value that it could not take.")
            if not are_apart(ask, sorted(offered)):
                faults.append(f"Two options for {ask.id} are within rounding of each other.")
    return faults


def _authors_errors(entry: Entry, problem: Problem, solved: Solved) -> list[str]:
    """Marking takes any error in a replay for a student's dead end, so a typo would go unseen."""
    faults, reached_the_end = [], {wrong.mistakes for wrong in problem.parts[-1].wrong}
    for mistake in (x for x in solved.work.possible if (x.id,) not in reached_the_end):
        try:
            entry.type.solve(solved.given, Work((mistake,)))
        except (ArithmeticError, GivensError):
            continue
        except Exception as error:
            # These are sympy's words for what is left after a division by zero.
            if not re.search(r"\b(zoo|nan|ComplexInfinity|NaN)\b", str(error)):
                faults.append(f"Under the mistake {mistake.id}: {entry.fault(error)}")
    return faults


def _mistake_faults(
    entry: Entry, problems: list[Problem], solved: list[Solved], report: CheckReport
) -> list[str]:
    counts: Counter[str] = Counter()
    for problem in problems:
        counts.update({w.mistakes[0] for part in problem.parts for w in part.wrong})
    report.mistakes = dict(sorted(counts.items()))
    if entry.type.kind == "concept":
        return []
    declared = entry.type.mistakes
    used = {mistake for each in solved for mistake in each.possible}
    faults = [f"Mistake {m.id} is used but not listed." for m in used if m not in declared]
    if len(problems) >= ENOUGH_TO_SEE_EVERY_MISTAKE:
        faults += [f"Mistake {m.id} never applies." for m in declared if not counts[m.id]]
    for first, second in combinations(declared, 2):
        never_together = not any({first, second} <= set(each.possible) for each in solved)
        clashes = " and ".join(sorted([first.id, second.id])) + " agree"
        if never_together and report.rejections.get(clashes, 0) >= len(problems) // 5 > 0:
            faults.append(f"Mistakes {clashes} whenever both apply. Declare them alike.")
    return sorted(faults)
