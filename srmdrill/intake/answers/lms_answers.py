"""Undoing what an LMS, or our export to it, did to a student's answer."""

import re
from collections.abc import Mapping, Set

from srmdrill.grading.typed import CommaStyle, comma_style, is_blank
from srmdrill.sets.model import Part
from srmdrill.sets.quizzes import canvas_power

# Moodle writes a cloze as "part 1: 8; part 2: 6.6", in the site's language.
_FIRST_GAP = re.compile(r"((?:[^\W\d]{1,20}\.? ?){0,2})1(\.? ?[^\W\d]{0,20} ?[:：])")
_OPTION_LETTER = re.compile(r"\(([A-Z])\)(?:\s|$)")
_PARAGRAPH = re.compile(r"<(?:p|div)\b[^<>]*>")
# Blackboard's word for nothing, in any language.
_UNANSWERED = re.compile(r"<[^\W\d]{4}[^\d<>]*>")


def gaps_in(text: str) -> list[str] | None:
    if not (first := _FIRST_GAP.match(text)) or len(first[0]) < 4:
        return None
    gap = rf"(?:^|; ?){re.escape(first[1])}(\d{{1,2}}){re.escape(first[2])}"
    _, *pieces = re.split(gap, text)
    is_in_order = pieces[::2] == [str(number + 1) for number in range(len(pieces) // 2)]
    return [piece.strip() for piece in pieces[1::2]] if is_in_order else None


def is_a_response(text: str, options: Set[str]) -> bool:
    """As against the wording of a question."""
    has_words = re.search(r"[^\W\d]{2}", text) and not _UNANSWERED.fullmatch(text)
    return not has_words or text in options or bool(_OPTION_LETTER.match(text) or gaps_in(text))


def without_markup(text: str) -> str:
    if text[:1] != "<":
        return text
    if _PARAGRAPH.match(text):
        from srmdrill.intake.web_pages import page_text

        return " ".join(page_text(text).split())
    return "" if _UNANSWERED.fullmatch(text) else text


def as_meant(text: str, part: Part, *, from_canvas: bool) -> str:
    text = without_markup(text)
    if part.kind == "choice" and (letter := _OPTION_LETTER.match(text)):
        return letter[1]
    power = canvas_power(part) if from_canvas and not is_blank(text) else 0
    return f"{text}e-{power}" if power else text


def comma_in_lms(answers: Mapping[str, str], parts: Mapping[str, Part], mark: str) -> CommaStyle:
    """`2,260` means what it meant to the LMS, unless the student's other numbers say otherwise."""
    numbers = (text for name, text in answers.items() if parts[name].kind in ("number", "count"))
    return comma_style(numbers) or ("decimal" if mark == "," else "thousands")
