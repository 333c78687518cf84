"""Listing and checking types and banks."""

import os
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from srmdrill.api.storing import AnyPath, Plugins
from srmdrill.batches.parallel import spread_at_once
from srmdrill.batches.progress import Track, silently
from srmdrill.errors import LimitError, UnknownNameError
from srmdrill.problems.catalog import Catalog, Entry
from srmdrill.sets.bank import built_in_banks, find_bank, read_bank
from srmdrill.sets.check_report import CheckReport
from srmdrill.sets.model import Slot
from srmdrill.sets.selection import Candidate, Selection, candidate, every_name, selection_named
from srmdrill.syllabus.books import BOOKS

MOST_DRAWS = 20_000
LONGEST_SEARCH = 500


class GivenData(TypedDict):
    name: str
    required: bool
    takes: str
    about: str


class ListedMistake(TypedDict):
    id: str
    name: str


class ListedPart(TypedDict):
    id: str
    always: bool


class TypeData(TypedDict):
    id: str
    topic: str
    # Empty for a type that spans subjects.
    subject: str
    readings: list[str]
    kind: Literal["calculation", "concept"]
    title: str
    note: str
    # The columns that it takes from an instructor's data file. Empty if it takes none.
    data: str
    givens: list[GivenData]
    # What a bank's `parts` and `points` take.
    parts: list[ListedPart]
    mistakes: list[ListedMistake]


class BankData(TypedDict):
    id: str
    title: str
    description: str


class LookUp(NamedTuple):
    found: list[Candidate]
    by_search: bool = False


def _drawn_from(name: str, catalog: Catalog) -> list[Candidate]:
    problems = find_bank(name, catalog).problem
    return [each for problem in problems for each in problem.candidates(catalog)]


def _listed(selection: Selection, catalog: Catalog) -> list[Candidate]:
    """Types that are drawn only by name are listed too."""
    types = [candidate(entry) for entry in catalog.entries.values() if selection.has(entry)]
    statements = [each for each in selection.candidates(catalog, "concept") if each.ranges]
    if not types + statements:
        raise selection.nothing_error(catalog)
    return types + statements


def _named(name: str, catalog: Catalog) -> list[Candidate] | None:
    if name.lower() in BOOKS:
        return None
    if name not in catalog.entries and (selection := selection_named(name, catalog)):
        return _listed(selection, catalog)
    is_bank = name in built_in_banks() or name.lower().endswith(".toml")
    return _drawn_from(name, catalog) if is_bank or name in catalog.entries else None


def look_up(names: Sequence[str], catalog: Catalog) -> LookUp:
    """The words as one name, or else as a name each, or else as a search."""
    from srmdrill.sets.searching import search

    if not (phrase := " ".join(names).strip()):
        return LookUp(_listed(Selection(), catalog))
    if found := _named(phrase, catalog):
        return LookUp(found)
    if all(each_named := [_named(name, catalog) for name in names]):
        every = (each for named in each_named for each in named or ())
        return LookUp(list({(each.type, each.subject): each for each in every}.values()))
    if len(phrase) > LONGEST_SEARCH:
        raise LimitError(f"A search takes at most {LONGEST_SEARCH} characters.")
    if found := search(phrase, catalog):
        return LookUp(found, by_search=True)
    known = [*every_name(catalog), *built_in_banks()]
    raise UnknownNameError("type, subject or search words", phrase, known)


def _described(entry: Entry) -> TypeData:
    from srmdrill.engine.givens import describe_givens
    from srmdrill.sets.shaping import part_names

    type = entry.type
    return TypeData(
        id=entry.id,
        topic=entry.topic,
        subject=type.subject,
        readings=list(type.readings),
        kind=type.kind,
        title=type.title,
        note=type.note,
        data=str(type.data or ""),
        givens=[
            GivenData(
                name=given["name"],
                required=given["required"],
                takes=given["takes"],
                about=type.abouts.get(given["name"], ""),
            )
            for given in describe_givens(type.givens)
        ],
        parts=[ListedPart(id=id, always=always) for id, always in part_names(entry).items()],
        mistakes=[ListedMistake(id=mistake.id, name=mistake.name) for mistake in type.mistakes],
    )


def list_types(*names: AnyPath, plugins: Plugins = ()) -> list[TypeData]:
    """Every type, or those of the names that `generate` takes, or those that plain words find."""
    catalog = Catalog(plugins)
    found = look_up([os.fspath(name) for name in names], catalog).found
    return [_described(catalog[id]) for id in dict.fromkeys(each.type for each in found)]


def list_banks() -> list[BankData]:
    banks = {name: read_bank(path) for name, path in built_in_banks().items()}
    return [
        BankData(id=name, title=bank.title, description=bank.description)
        for name, bank in banks.items()
    ]


def check(
    *names: AnyPath,
    draws: int = 50,
    seed: int | str = 0,
    plugins: Plugins = (),
    track: Track = silently,
) -> list[CheckReport]:
    """Draw each named type (by default, all) many times, and report on it."""
    from srmdrill.grading.lookalikes import count_lookalikes
    from srmdrill.problems.shared.statements import read_subject
    from srmdrill.sets.checking import check_type

    if not 1 <= draws <= MOST_DRAWS:
        raise LimitError(f"The number of draws must be from 1 to {MOST_DRAWS:,}.")
    catalog = Catalog(plugins)
    named = [each for name in names for each in _drawn_from(os.fspath(name), catalog)]
    wanted = list(dict.fromkeys([each.type for each in named] if names else catalog.entries))
    for file in catalog.own_statements:
        read_subject(file.topic, file.subject, catalog.own_statements)
    # Reading a bank has checked these in full.
    own = [
        CheckReport(f"own question {number}", draws=1, acceptance=1)
        for name in names
        for number, problem in enumerate(find_bank(os.fspath(name), catalog).problem, 1)
        if problem.text is not None
    ]
    # One concept type holds all of a topic's subjects.
    narrowed = [Slot(x.type, ranges=dict(x.ranges)) for x in named if x.kind == "concept"]
    # The search for slips takes longer than all the rest, so it is left out of a survey.
    lookalikes = count_lookalikes if len(wanted) == 1 else None

    def checked(id: str) -> CheckReport:
        within = [slot for slot in narrowed if slot.type == id]
        return check_type(catalog, id, draws, str(seed), within, lookalikes)

    reports = spread_at_once(checked, wanted)
    return [report for _, report in zip(track(wanted, "Checking"), reports, strict=True)] + own
