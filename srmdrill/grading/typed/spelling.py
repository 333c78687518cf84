"""One spelling for what keyboards, word processors and TeX write in many ways."""

import re
import unicodedata


class Unreadable(Exception):
    """Text that is no answer, or that could be two. The message says why, in plain text."""


_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_NOTHING = _INVISIBLE + " \t\r\n\u00a0\u202f\u3000-–—_"
_SIGNS = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE),
        **dict.fromkeys("−–—‐‑‒", "-"),
        **dict.fromkeys("×⋅∙∗", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("‘’ʼ", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("≈≃≅", "~"),
        **dict.fromkeys("$€£¥₹", " "),
        **dict.fromkeys("٫。", "."),
        "、": ",",
        "√": " sqrt ",
        "π": " pi ",
    }
)
# Unicode's own folding would turn 10² into 102, and 4¾ into 43/4.
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_LOWERED = re.compile("[₀-₉]+")
_SMALL_FRACTION = re.compile("[¼-¾⅐-⅞]")
_SMALL_OPERAND = re.compile(rf"([\^/÷*√a-z]) ?({_SMALL_FRACTION.pattern})")
_DIGIT = re.compile(r"\d")

_TEX_WORDS = {
    **dict.fromkeys(["left", "right", "text", "textrm", "mathrm", "mathbf", "boxed"], ""),
    **dict.fromkeys([",", ";", ":", " ", "(", ")", "[", "]", "$", "quad", "displaystyle"], " "),
    **dict.fromkeys(["dfrac", "tfrac"], " frac "),
    **dict.fromkeys(["times", "cdot"], "*"),
    **dict.fromkeys(["emptyset", "varnothing"], "∅"),
    "div": "/",
    "approx": "~",
    "pm": "±",
    "%": "%",
    "{": "{",
    "}": "}",
    "!": "",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
    "lt": "<",
    "gt": ">",
}
_TEX_COMMAND = re.compile(r"\\([A-Za-z]+|.)")

_MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|"
    "mär|mrz|mai|okt|dez|fév|fev|avr|juin|juil|aoû|déc|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|out"
)
# Not any ending, or "maybe 8" and "3 outliers" would be dates.
_MONTH_NAME = rf"(?:{_MONTHS})(?:r?uary?|ch|il|ust|t?ember|t?embre|ober|obre|[eyitzrsl])?"
_DAY, _MONTH, _YEAR = "(?:0?[1-9]|[12][0-9]|3[01])", "(?:0?[1-9]|1[0-2])", r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"""(?: \d{{1,4}} [-./\ ]{{1,2}} {_MONTH_NAME}\.? (?:[-./\ ]\d{{2,4}})?
           | {_MONTH_NAME} [-./\ ]{{1,2}} \d{{1,4}} (?:,?\ {_YEAR})?
           | {_YEAR} ([-./]) {_MONTH} \1 {_DAY}
           | (?:{_DAY} [/.] {_MONTH} | {_MONTH} [/.] {_DAY}) [/.] (?:{_YEAR}|\d\d)
           | {_DAY} - {_DAY} - {_YEAR}
           | \d\d?月\d\d?日
        ) (?:[\ T]\d\d?:[\d:]+)?""",
    re.VERBOSE | re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    """Nothing, or only the dash or the underline that stands for nothing."""
    return not text.strip().strip(_NOTHING)


def _folded(text: str) -> str:
    text = _RAISED.sub(r"^(\g<0>)", text)
    text = _LOWERED.sub(r"_\g<0>", text)
    text = _SMALL_FRACTION.sub(r" \g<0> ", _SMALL_OPERAND.sub(r"\1(\2)", text))
    text = unicodedata.normalize("NFKC", text).replace("( ", "(").replace(" )", ")")
    return _DIGIT.sub(lambda digit: str(int(digit[0])), text)


def tidy(text: str) -> str:
    """The same answer with plain signs and digits, single spaces, and no TeX or currency."""
    if not text.isascii():
        text = _folded(text)
    if "\\" in text:
        text = _TEX_COMMAND.sub(lambda word: _TEX_WORDS.get(word[1], f" {word[1]} "), text)
    text = text.replace("{,}", ",").translate(_SIGNS)
    # Lines are kept apart: 12 on one and 345 on the next is not 12 345.
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "; ".join(filter(None, lines)).strip("\"'` ")


def refuse_a_date(text: str) -> None:
    if _DATE.fullmatch(text):
        raise Unreadable(
            f"'{text}' is a date: the spreadsheet probably turned a fraction into a date. "
            "Format the cell as text and type the answer again."
        )
