"""The columns that say who a row is about, in a roster or in a table of answers."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from srmdrill.sets.model import Student
from srmdrill.spreadsheets import unguarded

# A row's cells by what they are: the keys of `_HEADINGS`, `chosen` and `canvas_id`.
Identity: TypeAlias = dict[str, str]

MAX_FIELD_LENGTH = 200

_HEADINGS = {
    "student_id": r"(?:student|candidate|university|campus|school|matric(?:ulation)?|roll|exam"
    r"|banner|registration) ?(?:id|number|no|nr|num|id number)"
    r"|sid|uid|uin|cwid|emplid|org ?defined ?id|matrikelnummer",
    "id_number": r"id ?(?:number|no|nummer)|numéro d identification|número de id",
    "sis_id": r"sis (?:user )?id",
    "id": r"id|identifier",
    "login": r"(?:sis )?login(?: id)?|user ?(?:name|id)|net ?id|anmeldename",
    "student": r"students?",
    "email": r"(?:student |school |university )?e ?mail(?: address| adresse)?"
    r"|adresse (?:de courriel|e mail)|dirección de correo(?: electrónico)?",
    "name": r"(?:student |full |display |sortable )?names?|first name (?:last name|surname)",
    "first_name": r"(?:first|given) ?names?|first|forename|vorname|prénom|nombre",
    "last_name": r"(?:last|family|sur) ?name|last|nachname|nom(?: de famille)?|apellidos?(?: s)?",
    "section": r"sections?|groups?",
}
_HEADING = re.compile(
    r"(?:please )?(?:what is |what s |enter |type )?(?:your )?(?:"
    + "|".join(f"(?P<{field}>{pattern})" for field, pattern in _HEADINGS.items())
    + r")(?: ?[12]| required)?"
)

# Those that name one student alone, the most telling first.
ID_FIELDS = ("chosen", "student_id", "id_number", "sis_id", "id", "login", "canvas_id")
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\ufeff]")
_FORMS_TIMES = {"start time", "startzeit", "heure de début", "hora de inicio"}
_DETAILS = ("canvas_id", "sis_id", "id_number", "login", "section", "first_name", "last_name")


def one_line(text: str) -> str:
    """With single spaces, and without control codes or characters that cannot be seen."""
    return " ".join(_UNSEEN.sub("", text).split())


def folded(text: str) -> str:
    """Text for comparing, whatever its letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """As `folded`, and without punctuation."""
    return " ".join(re.findall(r"[^\W_]+", folded(text)))


def _field(heading: str) -> str | None:
    if len(heading) > 100:
        return None
    heading = heading.replace("#", " number")
    # A remark in brackets is a hint to the student, unless it is all that tells two columns apart.
    known = _HEADING.fullmatch(words(heading)) or _HEADING.fullmatch(words(heading.split("(")[0]))
    return known.lastgroup if known else None


def identity_columns(header: Sequence[str], id_column: str | None = None) -> list[tuple[int, str]]:
    """Each identifying column's position and field; none at all if `id_column` is not there."""
    columns = {index: field for index, text in enumerate(header) if (field := _field(text))}
    headings = [words(text[:200]) for text in header]
    if "id" in columns.values():
        plain_id = next(index for index, field in columns.items() if field == "id")
        if plain_id == 0 and _FORMS_TIMES.intersection(headings[1:2]):
            # Microsoft Forms numbers its rows.
            del columns[plain_id]
        elif {"sis user id", "sis login id", "sis id", "n correct"} & set(headings):
            columns[plain_id] = "canvas_id"
    if id_column is None:
        return list(columns.items()) if set(columns.values()) - {"section"} else []
    chosen = words(id_column[:200])
    return [*columns.items(), (headings.index(chosen), "chosen")] if chosen in headings else []


def read_identity(columns: Sequence[tuple[int, str]], cells: Sequence[str]) -> Identity:
    identity: Identity = {}
    for index, field in columns:
        # For nothing Moodle writes a dash, and Microsoft Forms "anonymous". Brightspace adds a #.
        if (text := cells[index].removeprefix("#")) not in ("", "-", "anonymous"):
            identity.setdefault(field, one_line(unguarded(text)))
    return identity


def full_name(identity: Identity) -> str:
    first, last = identity.get("first_name", ""), identity.get("last_name", "")
    if first and last:
        return f"{first} {last}"
    return identity.get("name") or first or last


def student_from(identity: Identity) -> Student | None:
    """The student whom a row describes, known by the most telling thing that it has."""
    name, listed, email = (
        full_name(identity),
        identity.get("student", ""),
        identity.get("email", ""),
    )
    ids = [identity[field] for field in ID_FIELDS if field in identity]
    if not (student_id := ids[0] if ids else listed or email or name):
        return None
    # A column headed `student` holds names, unless it is all there is for an id.
    if not name and (listed != student_id or " " in listed):
        name = listed
    details = {field: identity[field] for field in _DETAILS if field in identity}
    return Student(student_id, name, email, details)
