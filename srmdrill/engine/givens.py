"""A problem's givens: declared by a type, read from text or a file, and written back."""

import re
import types
import typing
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from sympy import Rational

from srmdrill.engine.limits import Limit
from srmdrill.engine.numbers import Number, exact
from srmdrill.errors import GivensError, UnknownNameError
from srmdrill.values.decimals import is_exact, to_text

LONGEST_LIST = 200
LONGEST_TEXT = 2000
LARGEST = 10**15

_NUMBER = re.compile(
    r"[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})(e[-+]?\d\d?|/0*[1-9]\d{0,30})?", re.I
)


class OwnWords(msgspec.Struct, frozen=True, omit_defaults=True):
    """An instructor's story, and the names in their data. All are plain text."""

    story: str = ""
    x: tuple[str, ...] = ()
    y: str = ""
    classes: tuple[str, ...] = ()


# The fields that every type has, which bear only on the wording.
WORDING = ("setting", "own_words")


class Givens(msgspec.Struct, frozen=True, kw_only=True):
    """Subclass this, with a field for each given.

    A field is an int (a count), a Number, a bool, a str, a Literal, a tuple of these (or of tuples
    of these), or any of them `| None`.
    """

    # Which story the statement tells. The engine draws it; it never bears on the answer.
    setting: int = 0
    own_words: OwnWords | None = None

    def check(self) -> None:
        """Refuse, with `require`, givens that are each within their limits but have no answer."""

    def warnings(self) -> Iterable[str]:
        """Say what is odd in givens that still have an answer. Such givens are never drawn."""
        return ()


Given = TypeVar("Given", bound=Givens)


def require(condition: object, message: str) -> None:
    if not condition:
        raise GivensError(message)


@lru_cache(maxsize=4096)
def _parse_number(text: str) -> Number:
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"'{text[:40]}' is not a number")
    top, _, bottom = text.partition("/")
    return exact(top) / int(bottom or 1)


def read_number(value: object) -> Number:
    """A float is read as the decimal that it prints as: 160.13 is 16013/100."""
    if type(value) is int:
        number = exact(value)
    else:
        number = _parse_number(str(value).strip().replace("−", "-"))
    if abs(number.p) > LARGEST * number.q:
        raise ValueError(f"it is past the limit of {LARGEST:.0e}")
    return number


_WRAPPERS = (typing.Annotated, typing.Union, types.UnionType)


def _layers(hint: Any) -> Iterator[tuple[int, Any]]:
    """A field's type from the outside in, with how many lists deep each layer lies."""
    depth = 0
    while (origin := typing.get_origin(hint)) is tuple or origin in _WRAPPERS:
        yield depth, hint
        depth, hint = depth + (origin is tuple), typing.get_args(hint)[0]
    yield depth, hint


def _list_depth(hint: Any) -> int:
    return list(_layers(hint))[-1][0]


def _entry_hint(hint: Any) -> Any:
    """The kind of value inside any lists, and apart from None."""
    return list(_layers(hint))[-1][1]


@cache
def _limits(givens: type[Givens]) -> list[tuple[str, Any, int, Limit]]:
    return [
        (field.name, field.default, depth, limit)
        for field in msgspec.structs.fields(givens)
        for depth, hint in _layers(field.type)
        for limit in getattr(hint, "__metadata__", ())
        if isinstance(limit, Limit)
    ]


def check_givens(given: Givens) -> None:
    """Each field's limits, unless it is left at its default, and then the type's own `check`."""
    for name, default, depth, limit in _limits(type(given)):
        values = [value := getattr(given, name)]
        if value is None or (default is not msgspec.NODEFAULT and value == default):
            continue
        for _ in range(depth):
            values = [entry for listed in values for entry in listed if entry is not None]
        if not all(map(limit.holds, values)):
            whose = f"Each entry of {name}" if depth else name
            raise GivensError(f"{whose} must {limit.wording}.")
    given.check()


@cache
def list_depths(givens: type[Givens]) -> dict[str, int]:
    """Each field's name, with 0 for a single value, 1 for a list and 2 for a table."""
    return {field.name: _list_depth(field.type) for field in msgspec.structs.fields(givens)}


@cache
def count_fields(givens: type[Givens]) -> frozenset[str]:
    fields = msgspec.structs.fields(givens)
    return frozenset(field.name for field in fields if _entry_hint(field.type) is int)


def _shaped(name: str, value: Any, depth: int) -> Any:
    """Split `3,5` and `1,2;3,4` into lists, and make a lone value a list where one is wanted."""
    if isinstance(value, str):
        if depth:
            text = re.sub(r"[\])]\s*,?\s*[\[(]", ";", value) if depth > 1 else value
            text = text.strip("[]() ")
            value = text.split(";" if depth > 1 else ",") if text else []
        else:
            require(len(value) <= LONGEST_TEXT, f"{name} is longer than {LONGEST_TEXT} characters.")
            return value.strip()
    if not depth or value is None:
        return value
    entries = list(value) if isinstance(value, Iterable) else [value]
    if len(entries) > LONGEST_LIST:
        raise GivensError(f"{name} has more than the limit of {LONGEST_LIST} entries.")
    return [
        entry if depth == 1 and type(entry) is int else _shaped(name, entry, depth - 1)
        for entry in entries
    ]


def read_givens(givens: type[Given], values: Mapping[str, Any]) -> Given:
    """Givens from the command line, a bank, a set file or Python, checked."""
    depths = list_depths(givens)
    shaped = dict(values)
    for name, value in values.items():
        if name not in depths:
            raise UnknownNameError("given", name, depths)
        if depths[name] or isinstance(value, str):
            shaped[name] = _shaped(name, value, depths[name])
    try:
        given = msgspec.convert(shaped, givens, strict=False, dec_hook=lambda _, v: read_number(v))
    except msgspec.ValidationError as error:
        raise GivensError(_explained(error, givens, values)) from error
    check_givens(given)
    return given


def _explained(error: Exception, givens: type[Givens], values: Mapping[str, Any]) -> str:
    fields = {field.name: field for field in msgspec.structs.fields(givens)}
    reason, _, path = str(error).partition(" - at `$.")
    if not path:
        missing = [name for name, field in fields.items() if field.required and name not in values]
        return f"Missing given{'s' * (len(missing) > 1)}: {', '.join(missing)}."
    name = re.split(r"\W", path)[0]
    hint = _entry_hint(fields[name].type)
    if typing.get_origin(hint) is typing.Literal:
        reason = "it must be one of " + ", ".join(map(str, typing.get_args(hint)))
    elif reason.startswith("Expected `int"):
        reason = "it must be a whole number"
    elif reason.startswith("Expected `bool"):
        reason = "it must be true or false"
    return f"Cannot use {name}={str(values[name])[:60]}: {reason}."


def json_number(value: Number) -> int | float | str:
    """A JSON number where that reads back exactly, and text such as "1/3" where it would not."""
    if value.q == 1:
        return value.p
    if is_exact(value, 9) and abs(value.p) < 10**6 * value.q:
        return value.p / value.q
    return to_text(value)


def write_givens(given: Givens) -> dict[str, Any]:
    written: dict[str, Any] = msgspec.to_builtins(given, enc_hook=json_number)
    if given.own_words is None:
        del written["own_words"]
    return written


def describe_givens(givens: type[Givens]) -> list[dict[str, Any]]:
    """Each given's name, whether it must be supplied, and what it takes."""
    described = []
    for field in msgspec.structs.fields(givens):
        hint = _entry_hint(field.type)
        takes = {int: "whole number", bool: "true or false", Rational: "number"}.get(hint, "text")
        if typing.get_origin(hint) is typing.Literal:
            takes = " or ".join(map(str, typing.get_args(hint)))
        shape = ("", "list: ", "table: ")[min(2, _list_depth(field.type))]
        described.append({"name": field.name, "required": field.required, "takes": shape + takes})
    return [given for given in described if given["name"] not in WORDING]
