"""Dates and times as spreadsheets and LMSs write them, read only to put work in order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

_CLOCK = re.compile(
    r"(?<!\d)(\d\d?)(?:[:.]| ?[h時时시] ?|)(\d\d)(?:(?:[:.]|[分분] ?)(\d\d))?(?!\d)"
)
_AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m\b|午後|下午|오후|μ\.μ|\bم\b", re.IGNORECASE)
_MORNING = re.compile(r"(?<![a-z])a\.? ?m\b\.?(?! ?\d)|午前|上午|오전|π\.μ|\bص\b", re.IGNORECASE)
_BETWEEN = r" ?[-/.年月년월] ?"
_YEAR_FIRST = re.compile(rf"(?<!\d)(20\d\d){_BETWEEN}(\d\d?){_BETWEEN}(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(20\d\d|\d\d)(?![\d/])")
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)\.?[ -](?:de )?([^\W\d]{3,})\.?,?[ -](?:de )?(20\d\d)")
_MONTH_FIRST = re.compile(r"([^\W\d]{3,})\.? (\d\d?),? (20\d\d)")
_DATES = (_YEAR_FIRST, _YEAR_LAST, _DAY_FIRST, _MONTH_FIRST)
# How the months start in western Europe's languages, in Polish and in Russian.
_MONTHS = (
    *("j[aä]n|ene|gen|sty|янв", "f[eé][bv]|lut|фев", "m[aä]r(?!ras)|maa|mrt|мар"),
    *("a[pbv]r|kwi|апр", "ma[yigj]|mei|ма[йя]", "jun|juin|giu|cze|июн", "jul|juil|lug|lip|июл"),
    *("aug|ao[uû]|ago|sie|авг", "se[pt]|wrz|сен", "o[ckut]t|paź|окт", "nov|lis|ноя"),
    "d[eéi][cz]|gru|дек",
)
_MONTH = re.compile("|".join(f"({starts})" for starts in _MONTHS), re.IGNORECASE)
_LONGEST = 70


def is_time(text: str) -> bool:
    return (
        3 < len(text) < _LONGEST
        and not text.isalnum()
        and (any(form.search(text) for form in _DATES) or bool(re.match(r"\d\d?:\d\d", text)))
    )


def _clock(text: str) -> tuple[int, int, int]:
    """The first digits that are left when the date is taken out."""
    if date := next(filter(None, (form.search(text) for form in _DATES)), None):
        text = text.replace(date[0], " ")
    if not (found := _CLOCK.search(text)):
        return 0, 0, 0
    hour, minute, second = map(int, found.groups("0"))
    if hour <= 12 and ((late := _AFTERNOON.search(text)) or _MORNING.search(text)):
        hour = hour % 12 + 12 * bool(late)
    return hour, minute, second


def _date(text: str, *, day_first: bool) -> tuple[int, int | str, int] | None:
    """A month whose name is not known stays a word."""
    if found := _YEAR_FIRST.search(text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := _YEAR_LAST.search(text):
        day, month = (found[1], found[3]) if day_first else (found[3], found[1])
        return 2000 + int(found[4]) % 100, int(month), int(day)
    if found := _DAY_FIRST.search(text):
        day, name, year = found.groups()
    elif found := _MONTH_FIRST.search(text):
        name, day, year = found.groups()
    else:
        return None
    known = _MONTH.match(name)
    return int(year), known.lastindex or 0 if known else name, int(day)


def _moment(text: str, *, day_first: bool) -> datetime | None:
    if (date := _date(text, day_first=day_first)) and isinstance(date[1], int):
        with suppress(ValueError):
            return datetime(date[0], date[1], date[2], *_clock(text))
    return None


def read_times(texts: Sequence[str]) -> list[str | None]:
    """A column's times in ISO form. 3/4 is read the way that keeps the column closest together."""
    texts = [text[:_LONGEST] for text in texts]
    numeric = next(filter(None, map(_YEAR_LAST.search, texts)), None)
    usual = not numeric or numeric[2] != "/"
    orders = (usual, not usual) if numeric else (usual,)

    def untidiness(moments: list[datetime | None]) -> tuple[int, float]:
        known = [moment for moment in moments if moment]
        return -len(known), (max(known) - min(known)).total_seconds() if known else 0

    readings = ([_moment(text, day_first=order) for text in texts] for order in orders)
    return [moment.isoformat() if moment else None for moment in min(readings, key=untidiness)]


def order_within_a_month(texts: Sequence[str]) -> list[int]:
    """For times that `read_times` cannot date. All zero, unless they share their month."""
    dates = [_date(text[:_LONGEST], day_first=True) for text in texts]
    if len({date[:2] for date in dates if date}) > 1:
        return [0] * len(texts)
    return [
        int("{}{:02}{:02}{:02}".format(date[2] if date else 0, *_clock(text[:_LONGEST])))
        for date, text in zip(dates, texts, strict=True)
    ]
