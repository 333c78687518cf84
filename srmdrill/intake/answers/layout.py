"""What each column of a table of answers holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from srmdrill.intake.answers.desk import Desk
from srmdrill.intake.answers.labels import label_in_heading, labels_of
from srmdrill.intake.answers.variants import Item, item_in
from srmdrill.intake.identity import identity_columns, words
from srmdrill.intake.messages import Unplaceable, quoted

_ROLES = {
    "version": ("version", "your version", "exam version", "sheet version", "variant"),
    "attempt": ("attempt", "attempt number"),
    "state": ("state", "status"),
    "problem": ("problem", "question", "problem number", "question number"),
    "part": ("part", "label", "item"),
    "answer": ("answer", "response", "typed", "value", "student answer", "your answer"),
}
_ROLE_OF = {heading: role for role, headings in _ROLES.items() for heading in headings}
_NO_ANSWER = re.compile(
    r"timestamp|(?:total )?(?:score|points)|(?:grade|bewertung|note|calificación)(?: \d+)*"
    r"|submitted|n (?:in)?correct|(?:start|completion|last modified|grade posted) time|id"
    r"|started(?: on)?|completed|time taken|duration|institution|department|\d+ \d+"
    r"|section(?: sis)? id|(?:points|feedback) .*|.* (?:score|feedback)|right answer \d+"
    r"|q \d+ \d+ \d+|instructions?|"
)
# Moodle's headings, in English and its commonest other languages.
_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta|risposta|resposta|antwoord) (\d+)")
_QUESTION = re.compile(r"(?:question|frage|pregunta|domanda|questão|vraag) (\d+)")
_CANVAS_ID = re.compile(r"\d+: ")
_POINTS = re.compile(r"\d+(?:[.,]\d+)?")


@dataclass
class Layout:
    """Columns are known by position, since headings repeat."""

    identity: list[tuple[int, str]]
    roles: dict[str, int] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    # Columns whose heading has a variant's code, and the column of points beside each.
    items: dict[int, Item] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)
    # Moodle's `Response 3` and `Question 3`, by the 3.
    responses: dict[int, int] = field(default_factory=dict)
    questions: dict[int, int] = field(default_factory=dict)
    unknown: list[int] = field(default_factory=list)

    @property
    def is_long(self) -> bool:
        return "answer" in self.roles and ("part" in self.roles or "problem" in self.roles)

    def cell(self, role: str, cells: Sequence[str]) -> str:
        return cells[self.roles[role]] if role in self.roles else ""

    def attempt(self, cells: Sequence[str]) -> int:
        text = self.cell("attempt", cells)
        return int(text) if text.isdecimal() and len(text) < 10 else 0


def _mapped(heading: str, desk: Desk) -> str | None:
    """The user's name for this heading: all of it, or else its first words."""
    starts = [name for name in desk.columns if f"{heading} ".startswith(f"{words(name)} ")]
    return max(starts, key=len, default=None)


def layout_of(header: Sequence[str], desk: Desk) -> Layout:
    layout = Layout(identity_columns(header, desk.id_column))
    headings = [words(text[:1000]) for text in header]
    from_canvas = any(field == "canvas_id" for _, field in layout.identity)
    from_moodle = any(map(_RESPONSE.fullmatch, headings))
    identifying = {index for index, _ in layout.identity}
    for index, (text, heading) in enumerate(zip(header, headings, strict=True)):
        canvas_id = _CANVAS_ID.match(text) if from_canvas else None
        title = text[canvas_id.end() :] if canvas_id else text
        name = _mapped(heading, desk) or _mapped(words(title[:1000]), desk)
        if name is not None:
            desk.columns_found.add(name)
            if desk.columns[name]:
                layout.labels[index] = desk.columns[name]
        elif index in identifying:
            continue
        elif from_canvas and _POINTS.fullmatch(text) and _CANVAS_ID.match(header[index - 1]):
            layout.points[index - 1] = index
        elif heading in _ROLE_OF:
            layout.roles.setdefault(_ROLE_OF[heading], index)
        elif response := _RESPONSE.fullmatch(heading):
            layout.responses[int(response[1][:9])] = index
        elif from_moodle and (question := _QUESTION.fullmatch(heading)):
            layout.questions[int(question[1][:9])] = index
        elif re.search(r"^(?:Points|Feedback) - |\[(?:Score|Feedback)\]$", text):
            continue
        elif item := item_in(text):
            layout.items[index] = item
        elif (label := label_in_heading(title)) or (
            layout.identity and (label := desk.label_of_letter(heading))
        ):
            layout.labels[index] = label
        elif canvas_id or not _NO_ANSWER.fullmatch(heading):
            layout.unknown.append(index)
    return layout


def header_score(cells: Sequence[str], desk: Desk) -> int:
    """How much a row looks like the header. A row of small whole numbers must not."""
    layout = layout_of(cells, desk)
    lettered = sum(not label.isdigit() for label in layout.labels.values())
    answers = lettered + len(layout.items) + len(layout.responses) + 2 * layout.is_long
    if layout.identity:
        return 2 + len(layout.identity) + answers + bool(layout.labels)
    return answers if layout.is_long or lettered * 2 > sum(map(bool, cells)) else 0


def label_responses(layout: Layout, desk: Desk) -> bool:
    """Take Moodle's responses in the set's order. True if a draw could have upset that."""
    shape = next(iter(desk.shapes))
    count = max(layout.responses)
    in_order = list(dict.fromkeys(labels_of(shape).values()))
    if all(len(shape) == count for shape in desk.shapes):
        in_order = [str(number) for number in range(1, count + 1)]
    elif len(desk.shapes) > 1 or count != len(in_order):
        raise Unplaceable(
            f"It has {count} responses, and the set has {len(shape)} problems with {sum(shape)} "
            "parts. Download it again with the question text, which has each variant's code, "
            "or map the columns to labels with --column."
        )
    layout.labels |= {index: in_order[number - 1] for number, index in layout.responses.items()}
    return count == len(shape) and desk.variants.can_be_drawn


def check_labels(layout: Layout, header: Sequence[str], desk: Desk) -> None:
    """Set aside the columns whose label is not in the set, and refuse two for one part."""
    seen: dict[str, int] = {}
    for index, label in list(layout.labels.items()):
        full = f"{label}a" if label.isdigit() else label
        if full not in desk.labels:
            del layout.labels[index]
            layout.unknown.append(index)
        elif seen.setdefault(full, index) != index:
            raise Unplaceable(
                f"Two columns are for {label}: {quoted(header[seen[full]])} and "
                f"{quoted(header[index])}. Rename or remove one."
            )
    if not layout.labels:
        others = ", ".join(quoted(header[index]) for index in layout.unknown[:5])
        raise Unplaceable(
            "No column is headed by a label of this set, such as 1a, or by a variant's code. "
            f"Map the columns to labels with --column HEADER=LABEL{': ' if others else ''}{others}."
        )
