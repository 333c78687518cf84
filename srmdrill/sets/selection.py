"""What a topic, a subject or a reading stands for: the types that it can be drawn from."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from srmdrill.errors import SrmdrillError, UnknownNameError
from srmdrill.problems.catalog import Catalog, Entry
from srmdrill.syllabus.books import SECTIONS
from srmdrill.syllabus.names import as_id, by_id_or_title
from srmdrill.syllabus.readings import (
    Reading,
    covers,
    looks_like_reading,
    read_reading,
    write_readings,
)
from srmdrill.syllabus.subjects import SUBJECTS, Subject
from srmdrill.syllabus.topics import TOPICS

_WHERE_OWN = "For your own statements, name the folder that holds concepts/ with --plugins."


class NothingToDrawError(SrmdrillError):
    """A real subject or reading that has no problems."""


class Candidate(NamedTuple):
    """A type that a problem may be. A topic's stock of statements is one for each subject."""

    type: str
    topic: str
    subject: str
    kind: str
    # What keeps the statements to the subject and the readings.
    ranges: Mapping[str, Any] = {}


def _is_plain_calculation(entry: Entry) -> bool:
    """Known without importing the type, since a concept type lists no mistakes."""
    return bool(entry.built_in_topic and entry.words.mistakes)


def candidate(entry: Entry) -> Candidate:
    kind = "calculation" if _is_plain_calculation(entry) else entry.type.kind
    return Candidate(entry.id, entry.topic, entry.words.subject, kind)


def all_subjects(catalog: Catalog) -> dict[str, Subject]:
    """The syllabus's, and then those that plug-ins and own statements bring."""
    brought = [(entry.words.subject, entry.topic) for entry in catalog.plugins.values()]
    brought += [(file.subject, file.topic) for file in catalog.own_statements]
    return SUBJECTS | {
        id: Subject(id[0].upper() + id[1:].replace("-", " "), topic)
        for id, topic in brought
        if id and id not in SUBJECTS
    }


def subject_names(catalog: Catalog) -> dict[str, str]:
    """What to type for each subject: its id, or its title where a type has that id."""
    return {
        id: as_id(subject.title) if id in catalog.entries else id
        for id, subject in all_subjects(catalog).items()
    }


def subject_named(name: str, catalog: Catalog) -> str | None:
    return by_id_or_title(name, {id: s.title for id, s in all_subjects(catalog).items()})


def topic_named(name: str) -> str | None:
    return by_id_or_title(name, {id: topic.title for id, topic in TOPICS.items()})


def find_subject(name: str, catalog: Catalog) -> str:
    if subject := subject_named(name, catalog):
        return subject
    error = UnknownNameError("subject", name, all_subjects(catalog))
    if not catalog.own_statements:
        error.args = (f"{error} {_WHERE_OWN}",)
    raise error


def every_name(catalog: Catalog) -> list[str]:
    """The names of the types, topics and subjects."""
    return list(dict.fromkeys([*TOPICS, *subject_names(catalog).values(), *catalog.entries]))


class Selection(NamedTuple):
    """What lies in the topic, in one of the subjects and in one of the readings, where given."""

    topic: str | None = None
    subjects: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    # Nothing but the instructor's own statements.
    own: bool = False

    def title(self, catalog: Catalog) -> str:
        titles = [TOPICS[self.topic].title] if self.topic else []
        titles += [all_subjects(catalog)[id].title for id in self.subjects]
        return "; ".join(titles + [reading.title for reading in self.readings])

    def has(self, entry: Entry) -> bool:
        """Whether a type belongs here by what it says of itself."""
        return (
            self.topic in (None, entry.topic)
            and (not self.subjects or entry.words.subject in self.subjects)
            and (not self.readings or covers(self.readings, entry.words.readings))
        )

    def candidates(self, catalog: Catalog, kind: str | None = None) -> Iterator[Candidate]:
        """The types, and then the statements. No built-in calculation is imported."""
        stocks = {f"{topic}-concepts" for topic in TOPICS} - catalog.plugins.keys()
        for entry in catalog.entries.values():
            if entry.id not in stocks and not self.own and self.has(entry):
                drawn = _is_plain_calculation(entry) or entry.type.in_topic_draws
                if drawn and kind in (None, (found := candidate(entry)).kind):
                    yield found
        for topic in TOPICS if kind != "calculation" else ():
            if (stock := f"{topic}-concepts") in stocks and self.topic in (None, topic):
                yield from self._statements(stock, topic, catalog)

    def _facts(self, topic: str, subject: str, catalog: Catalog) -> int:
        from srmdrill.problems.shared.statements import facts_within

        return facts_within(topic, subject, self.readings, catalog.own_statements, self.own)

    def _statements(self, stock: str, topic: str, catalog: Catalog) -> Iterator[Candidate]:
        from srmdrill.problems.shared.statements import subject_ids

        inside: dict[str, Any] = {"reading": write_readings(self.readings)} if self.readings else {}
        inside |= {"own": True} if self.own else {}
        for id in subject_ids(topic, catalog.own_statements):
            wanted = not self.subjects or id in self.subjects
            if wanted and (not inside or self._facts(topic, id, catalog)):
                yield Candidate(stock, topic, id, "concept", {"subject": id} | inside)

    def concept_questions(self, catalog: Catalog) -> int:
        """About how many a sheet can hold before its facts come again."""
        from srmdrill.problems.shared.statements import FEWEST_IN_A_QUESTION

        return sum(
            self._facts(each.topic, each.subject, catalog) // FEWEST_IN_A_QUESTION
            if each.ranges
            else 1
            for each in self.candidates(catalog, "concept")
        )

    def nothing_error(self, catalog: Catalog, kind: str | None = None) -> NothingToDrawError:
        if self.own:
            from srmdrill.problems.shared.statements import ENOUGH

            about = f" on {title}" if (title := self.title(catalog)) else ""
            return NothingToDrawError(
                f"There are too few statements of your own{about}. {ENOUGH} {_WHERE_OWN}"
            )
        what = f"{kind} problems" if kind else "problems"
        message = f"There are no {what} on {self.title(catalog)}."
        if len(self.readings) == 1 and (wider := self.readings[0].parent):
            around = self._replace(readings=(wider,))
            if any(around.candidates(catalog, kind)):
                message += f" '{wider}' has some."
        return NothingToDrawError(message)


def readings_with_problems(catalog: Catalog) -> list[Reading]:
    """Chapters and sections, but not subsections."""
    readings = (read_reading(name) for name in SECTIONS if name.count(".") < 2)
    return [each for each in readings if any(Selection(readings=(each,)).candidates(catalog))]


def selection_named(name: str, catalog: Catalog) -> Selection | None:
    """A topic or a subject, by its id or its title, or a reading. None for any other name."""
    if topic := topic_named(name):
        return Selection(topic=topic)
    if subject := subject_named(name, catalog):
        return Selection(subjects=(subject,))
    return Selection(readings=(read_reading(name),)) if looks_like_reading(name) else None
