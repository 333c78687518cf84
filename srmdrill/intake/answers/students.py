"""Whose work a row or a file is, and which sheet it answers. A near match is never taken."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from srmdrill.intake.answers.sources import telling_words
from srmdrill.intake.identity import (
    ID_FIELDS,
    MAX_FIELD_LENGTH,
    Identity,
    folded,
    full_name,
    student_from,
    words,
)
from srmdrill.intake.messages import Unplaceable, quoted
from srmdrill.sets.model import ProblemSet, Sheet, Student

# Searching the roster for likenesses is slow, and a few hints show what is wrong.
_MAX_SEARCHES = 10
_SUMMARY = re.compile(r"(?:grand |overall |class )?(?:totals?|average|mean):?", re.IGNORECASE)
_LOGIN_DETAILS = ("sis_id", "id_number", "login")


def _name_key(name: str) -> str:
    """The same for `Doe, Jane` and `jane_doe`."""
    return " ".join(sorted(words(name).split()))


def _run_together(name: str) -> str:
    """`doejane`, as Canvas starts the name of a downloaded file."""
    *given, family = words(name).split() or [""]
    return "".join([*given, family] if "," in name else [family, *given])


def _loosely(text: str) -> str:
    """Without what a spreadsheet or a keyboard tends to lose or add."""
    text = _name_key(re.sub(r"@.*|\.0$", "", text))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).lstrip("0")


def _index(pairs: Iterable[tuple[str, Student]]) -> dict[str, Student | None]:
    """A key that two students share names neither."""
    index: dict[str, Student | None] = {}
    for key, student in pairs:
        if key and index.setdefault(key, student) is not student:
            index[key] = None
    return index


class Directory:
    def __init__(self, problem_set: ProblemSet) -> None:
        sheets = problem_set.sheets
        self.roster = [sheet.student for sheet in sheets if sheet.student]
        self._own = {sheet.student.id: sheet for sheet in sheets if sheet.student}
        self._versions = {folded(sheet.version): sheet for sheet in sheets if sheet.version}
        self._first = sheets[0]
        self._by_id = _index((folded(student.id), student) for student in self.roster)
        self._searches = 0

    @cached_property
    def _by_login(self) -> dict[str, Student | None]:
        return _index(
            (folded(key), student)
            for student in self.roster
            for key in (student.email, *(student.details.get(k, "") for k in _LOGIN_DETAILS))
        )

    @cached_property
    def _by_canvas_id(self) -> dict[str, Student | None]:
        return _index((student.details.get("canvas_id", ""), student) for student in self.roster)

    @cached_property
    def _by_name(self) -> dict[str, Student | None]:
        return _index(
            (key(student.name), student)
            for student in self.roster
            for key in (_name_key, _run_together)
        )

    @cached_property
    def _by_likeness(self) -> dict[str, Student | None]:
        return _index(
            (_loosely(key), student)
            for student in self.roster
            for key in (student.id, student.email, student.name)
        )

    def _named_by(self, field: str, text: str) -> Student | None:
        key = folded(text)
        if field == "canvas_id":
            return self._by_canvas_id.get(key)
        return (
            self._by_id.get(key)
            or self._by_login.get(key)
            or self._by_canvas_id.get(key)
            or self._by_name.get(_name_key(text))
            or (self._in_file_name(text) if field == "student" else None)
        )

    def _in_file_name(self, text: str) -> Student | None:
        """Who `0429_week4` is. In `answers_2` the number may be a copy's, and names nobody."""
        own = telling_words(text)
        return self._named_by("id", own) if own != words(text) and len(own) > 2 else None

    def _not_found(self, claims: list[tuple[str, str]]) -> Unplaceable:
        for _, text in claims:
            if _name_key(text) in self._by_name:
                return Unplaceable(f"Several students are called {quoted(text)}: an id is needed.")
        keys = [_loosely(text[:200]) for _, text in claims]
        if not any(key in self._by_likeness for key in keys) and self._searches < _MAX_SEARCHES:
            self._searches += 1
            keys = get_close_matches(keys[0], self._by_likeness, n=1, cutoff=0.75)
        near = next(filter(None, map(self._by_likeness.get, keys)), None)
        hint = f" A near match is {quoted(near.id)}." if near else ""
        return Unplaceable(f"{quoted(claims[0][1])} is not on the roster.{hint}")

    def student(self, identity: Identity) -> tuple[Student, str | None]:
        """The student, and an id in the row that the roster does not know, if there is one."""
        described = student_from(identity)
        if described is None:
            raise Unplaceable("No student is named.")
        if max(len(described.id), len(described.name)) > MAX_FIELD_LENGTH:
            raise Unplaceable(f"The id or name is past the limit of {MAX_FIELD_LENGTH} characters.")
        if not self.roster:
            if _SUMMARY.fullmatch(described.id):
                raise Unplaceable(f"{quoted(described.id)} is a summary, not a student.")
            return described, None
        fields = ("chosen",) if "chosen" in identity else (*ID_FIELDS, "email", "student")
        claims = [(field, identity[field]) for field in fields if field in identity]
        if "chosen" not in identity and (name := full_name(identity)):
            claims.append(("name", name))
        named = [(text, who) for field, text in claims if (who := self._named_by(field, text))]
        if not named:
            # A roster with a plain `id` column may hold Canvas's ids.
            if "sis_id" not in identity and (who := self._by_id.get(identity.get("canvas_id", ""))):
                return who, None
            raise self._not_found(claims)
        text, student = named[0]
        for other_text, other in named:
            if other is not student:
                raise Unplaceable(
                    f"This names two students: {quoted(text)} is {quoted(student.id)}, "
                    f"but {quoted(other_text)} is {quoted(other.id)}."
                )
        field, first = claims[0]
        return student, first if first != text and field in ID_FIELDS[:-2] else None

    def sheet(self, student: Student, version: str) -> Sheet:
        if self.roster:
            return self._own[student.id]
        if not self._versions:
            return self._first
        if sheet := self._versions.get(words(version).removeprefix("version").strip()):
            return sheet
        known = ", ".join(sheet.version or "" for sheet in self._versions.values())
        problem = f"There is no version {quoted(version)}" if version else "No version is given"
        raise Unplaceable(
            f"{problem}. The set has versions {known}: name one in a 'version' column, "
            "or on a line such as 'version: A'."
        )
