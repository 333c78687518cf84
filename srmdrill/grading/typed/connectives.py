"""Turns the words that join a student's values into signs, and drops remarks that add nothing."""

import re

from srmdrill.grading.typed.question import Question
from srmdrill.grading.typed.spelling import Unreadable
from srmdrill.grading.typed.vocabulary import COUNTING, SECOND_THOUGHT

_PROBABILITY_OF = re.compile(r"\b(?:p|pr|prob) ?[(\[][^()\[\]]*[)\]](?= ?[=~:]| [a-z])")
_REASON = re.compile(r"(?<=[\d%a-z)])[,;]? (?:- |\()?(?:because|since) .*")
_DEGREES_OF_FREEDOM = re.compile(
    r"(?<=\d),? \(?(?:on|with) \d+(?: and \d+)? (?:df|d\.f\.?|degrees of freedom)\)?\.?$"
)
_ALSO_A_PERCENTAGE = re.compile(r"(^|[=~] ?)(-?[\d.,]+) \((-?[\d.,]+ ?%)\)\.?$")
_DIVIDED_BY = re.compile(r"(?<=[\d)]) divided by (?=[\d(])")
_EITHER_SIGN = re.compile(r"(?:^|(?<=[a-z=~:]) ?)(?:±|\+ ?/? ?-|plus or minus) ?(?=[\d.])")
_NOT_EQUAL = re.compile(r"[<>≤≥≠±]|!=|=/=|\+ ?/? ?-(?= )|\+/-|\bnot\b")
_ARROW = re.compile(
    r"-+>|=+>|[⇒⟹⟶∴]|\b(?:(?:long)?rightarrow|implies)\b|,? (?:so|thus|hence|therefore)\b,?"
)
_IS = re.compile(
    r"(?:(?:,? which|,)? (?:(?:is|are) equal to|is|are|was|equals|gives|(?:will|would) be"
    r"|(?:comes|works) (?:out )?to|round(?:s|ed)?(?: up| down)? to(?! \d ?[ds]))"
    r"|\bit's|,? i\.e\.,?):? "
    rf"(?=.*(?:\d|\b(?:{'|'.join(COUNTING)})\b))"
)


def _without_reason(text: str) -> str:
    reason = _REASON.search(text)
    if reason and re.search(r"\d", text[: reason.start()]) and not SECOND_THOUGHT.search(reason[0]):
        text = text[: reason.start()]
    return _DEGREES_OF_FREEDOM.sub("", text)


def with_signs_for_words(text: str, question: Question) -> str:
    """Lower-case text with = for 'is' and an arrow for 'so'. A range or a bound is refused."""
    text = _ALSO_A_PERCENTAGE.sub(r"\1\3 = \2", text.strip("*") if text.endswith("**") else text)
    if re.search(r"[a-z]", text):
        text = _DIVIDED_BY.sub("/", _without_reason(text))
        text = _IS.sub(" = ", _PROBABILITY_OF.sub("p", question.without_quotations(text)))
    text = _ARROW.sub("→", text)
    if _EITHER_SIGN.search(text) and question.asks_for_a_size:
        text = _EITHER_SIGN.sub(" ", text)
    if _NOT_EQUAL.search(text):
        raise Unreadable("This gives a range or a bound, not one value.")
    return text
