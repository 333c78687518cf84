"""A number as people write one: named, worked out, as a percentage or as a mixed number."""

import re
from fractions import Fraction

from srmdrill.grading.typed.arithmetic import evaluate
from srmdrill.grading.typed.numerals import NUMERAL, CommaStyle
from srmdrill.grading.typed.spelling import Unreadable, refuse_a_date

_EQUALS = re.compile(r"[=~→⇒]+|^[^\W\d][\w^(){} ]*:")
_NOT_EQUAL = re.compile(r"[<>≤≥≠±]|!=|=/=|\+ ?/? ?-(?= )|\+/-|\bnot\b")
_ALTERNATIVES = re.compile(r"\b(?:or|and)\b")
# Between two equals signs: a value, and then the name of a second quantity.
_SECOND_QUANTITY = re.compile(
    r"(?<![\w(,])[\d.]*\d%?(?:[,;] ?| )(?!(?:x|ln|sqrt|exp)\b)\d*\(?[^\W\d]"
)
_HEDGE = re.compile(r"^(?:(?:the )?answer(?: is)?|ans\.?|about|approx(?:imately|\.)?|roughly|usd) ")
_UNIT = re.compile(
    r" (?:df|d\.f|degrees of freedom|parameters?|models?|claims?|observations?|dollars?|usd"
    r"|units?)$"
)
_ROUNDING_REMARK = re.compile(
    r" ?\((?:rounded|approx\.?"
    r"|(?:rounded )?(?:to )?\d ?(?:d\.?p\.?|s\.?f\.?|decimal(?:s| places?)))\)$"
)
_SIGN_IN_WORDS = re.compile(r"^(?:minus|negative) (?=[\d.,]+%?$)")
_PERCENT = re.compile(r" ?(?:%|per ?cent)$")
_SMALL_TEX_FRACTION = re.compile(r"frac ?(\d)(\d)")
_MIXED = re.compile(r"([-+]?) ?(\d+) (?:(\d+) ?/ ?(\d+)|frac ?\{(\d+)\} ?\{(\d+)\})")
_INTEGER = r"[-+]?[ ]?\d[\d, ]*"
_WORKED_OUT = re.compile(
    rf"""[-+]?\ ?(?: {NUMERAL} (?:\ ?e[-+]?\d+)?
                   | (?:{NUMERAL} \ ?[*x·]\ ?)? 10\ ?(?:\^|\*\*)\ ?[({{]?[-+]?\d+[)}}]?
                   | \d[\d, ]*/\ ?{_INTEGER}
                   | frac\ ?\{{{_INTEGER}\}}\ ?\{{{_INTEGER}\}} )""",
    re.VERBOSE,
)


_WRITTEN_OUT = re.compile(
    rf"""\(?[-+]?\ ?(?: {NUMERAL} (?:\ ?e[-+]?\d+)?
                      | {NUMERAL} \ ?[*x·]\ ?10\ ?(?:\^|\*\*)\ ?[({{]?[-+]?\d+[)}}]? )\)?""",
    re.VERBOSE,
)


def is_written_out(text: str) -> bool:
    """One number, with nothing to work out."""
    return bool(_WRITTEN_OUT.fullmatch(text))


def sides_of(text: str) -> list[str]:
    return _EQUALS.split(text.replace("=>", "=").replace("->", "="))


def final_value(text: str) -> str:
    """What follows the last equals sign, provided that all of it is about one quantity."""
    text = text.replace("=>", "=").replace("->", "=")
    if _NOT_EQUAL.search(text):
        raise Unreadable("This gives a range or a bound, not one value.")
    *before, last = _EQUALS.split(text)
    if any(_ALTERNATIVES.search(side) or _SECOND_QUANTITY.search(side) for side in before):
        raise Unreadable("There is more than one answer here.")
    return last.strip()


def _mixed_number(text: str) -> Fraction | None:
    if not (mixed := _MIXED.fullmatch(text)):
        return None
    sign, whole, top, bottom = (group for group in mixed.groups() if group is not None)
    if int(top) >= int(bottom):
        return None
    if len(top) == 3 and len(whole) <= 3:
        raise Unreadable(f"'{text}' could mean {whole} + {top}/{bottom} or {whole}{top}/{bottom}.")
    return evaluate(f"{sign}({whole}+{top}/{bottom})", None)


def read_number(
    text: str, comma: CommaStyle | None, *, percent: bool = False, arithmetic: bool = True
) -> Fraction:
    """`percent` says that the part asks for a percentage, so that 83% is 83."""
    refuse_a_date(text)
    if text.startswith("#"):
        raise Unreadable(f"'{text}' is a spreadsheet's error value, not an answer.")
    text = _ROUNDING_REMARK.sub("", final_value(text.lower()).rstrip(".,; "))
    text = _SIGN_IN_WORDS.sub("-", _UNIT.sub("", _HEDGE.sub("", text)))
    if _ALTERNATIVES.search(text):
        raise Unreadable("There is more than one answer here.")
    text, has_percent_sign = _PERCENT.subn("", text)
    text = _SMALL_TEX_FRACTION.sub(r"frac{\1}{\2}", text)
    value = _mixed_number(text)
    if value is None:
        value = evaluate(text, comma)
        if not _WORKED_OUT.fullmatch(text.strip("() ")) and not _WORKED_OUT.fullmatch(text):
            if not arithmetic:
                raise Unreadable("Arithmetic is not accepted here: give the number it comes to.")
            if has_percent_sign and not re.search(r"[*x] ?100$|^\([^()]*\)$", text):
                raise Unreadable("It is not clear how much of this the % sign applies to.")
    return value / 100 if has_percent_sign and not percent else value
