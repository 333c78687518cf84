"""What the path of a file says of whose it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from srmdrill.intake.answers.sources import Source
from srmdrill.intake.answers.students import Claim, Directory, claims_of
from srmdrill.intake.identity import SHORTEST_ID, Identity
from srmdrill.intake.values import EMAIL, folded, words

_SAYS_NOTHING = re.compile(
    r"(?<![^\W_])(?:(?:my[ _-]?)?(?:answers?(?:[ _-]?sheet)?|responses?|solutions?|submissions?"
    r"|untitled|onlinetext|notes?|work|final|draft|late|copy(?: of)?|v\d)"
    r"|(?:hw|homework|quiz|week|assignment|exam|sheet|part|problem|question|page)"
    r"(?:\d+[a-h]?|[ _-](?:\d{1,2}|20\d\d))?)(?![^\W_])",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_LONGEST_NAME = 6
_YEAR = re.compile(r"20\d\d")

_Parts = tuple[str, ...]


def _telling(part: str) -> str:
    """`ana` of `ana_week4_answers`, and nothing of `answers_2`, whose number is a copy's."""
    rest = _SAYS_NOTHING.sub("", part)
    if rest == part:
        return part
    rest = rest.strip(" _-.")
    return "" if len(rest) < 3 and not any(map(str.isalpha, rest)) else rest


class RosterInPaths:
    """Finds the ids, addresses and names of a roster among the words of each path."""

    def __init__(self, directory: Directory, sources: Sequence[Source]) -> None:
        self._directory = directory
        self._sources = sources
        self._found: dict[str, list[Claim]] = {}

    @cached_property
    def _word_counts(self) -> Counter[str]:
        parts = {part for source in self._sources for part in source.parts}
        return Counter(word for part in parts for word in set(words(part).split()))

    @cached_property
    def _shared_folders(self) -> set[_Parts]:
        """A folder such as `STAT 429` is nobody's if it holds the work of several students."""
        inside: dict[_Parts, set[int]] = {}
        for source in self._sources:
            parts, named = source.parts, set[int]()
            for depth in reversed(range(1, len(parts))):
                claims = self._in_part(parts[depth])
                named.update(*(self._directory.named_by(claim) for claim in claims[:1]))
                inside.setdefault(parts[:depth], set()).update(named)
        return {folder for folder, students in inside.items() if len(students) > 1}

    def _extends_a_name(self, word: str, name: str, gap: str) -> bool:
        """In `Ana Maria Lopez` the roster's `Maria Lopez` may be somebody else."""
        joints = set(_WORD.split(name)) - {""}
        if not word.isalpha() or (joints and gap not in joints) or not _telling(word):
            return False
        return word[0].isupper() == name[0].isupper() and self._word_counts[folded(word)] < 2

    def _search(self, part: str) -> Iterator[Claim]:
        directory = self._directory
        if directory.with_id(part) or (EMAIL.fullmatch(part) and "_" not in part):
            yield Claim("id", part)
            return
        tokens, start = list(_WORD.finditer(part))[:40], 0
        while start < len(tokens):
            for stop in range(min(len(tokens), start + _LONGEST_NAME), start, -1):
                first, last = tokens[start], tokens[stop - 1]
                text = part[first.start() : last.end()]
                if len(text) > 2 and directory.with_id(text) and not directory.with_name(text):
                    yield Claim("id", text)
                    break
                if directory.with_name(text):
                    beside = [(t, part[t.end() : first.start()]) for t in tokens[start - 1 : start]]
                    beside += [(t, part[last.end() : t.start()]) for t in tokens[stop : stop + 1]]
                    if not any(self._extends_a_name(t[0], text, gap) for t, gap in beside):
                        yield Claim("name", text)
                        break
            start = stop

    def _in_part(self, part: str) -> list[Claim]:
        if part not in self._found:
            self._found[part] = list(self._search(part))
        return self._found[part]

    def _strangers(self, parts: Sequence[str]) -> Iterator[Claim]:
        """Words that are like the roster's ids. They stop a name from settling the matter."""
        for part in parts:
            yield from (Claim("id", found) for found in EMAIL.findall(part.replace("_", " ")))
            for word in words(_telling(part)).split():
                is_long = len(word) >= SHORTEST_ID - (not word.isdecimal())
                is_own = self._word_counts[word] < 2 and not _YEAR.fullmatch(word)
                if is_long and is_own and self._directory.is_like_an_id(word):
                    yield Claim("id", word)

    def claims(self, source: Source) -> list[Claim]:
        """Empty if the path names nobody on the roster, and no LMS has named anybody in it."""
        parts = source.parts
        if download := source.download:
            stated = {k: text for k, text in download.identity.items() if k != "other 1"}
            chosen = (c for part in download.rest for c in self._in_part(part) if len(c.text) > 2)
            return [*claims_of(stated), *chosen]
        own = [p for n, p in enumerate(parts, 1) if parts[:n] not in self._shared_folders]
        if not any(map(_telling, parts)):
            own += source.above
        # In `ana/2.txt` the 2 is a problem's number.
        claims = [claim for part in own for claim in self._in_part(part)]
        claims = [claim for claim in claims if len(claim.text) > 2] or claims[:1]
        if claims and all(claim.kind == "name" for claim in claims):
            claims += self._strangers(own[-2:])
        return claims


def says_nothing(source: Source) -> bool:
    """Whether it is called something like answers.txt."""
    return not _telling(source.parts[-1])


def likeliest_name(source: Source) -> str:
    return next(filter(None, map(_telling, reversed(source.parts))), source.parts[-1])


class _Tree:
    """Which parts are answered under each name in each folder."""

    def __init__(self, files: Sequence[tuple[Source, Set[str]]]) -> None:
        holders = {source.parts[:-1] for source, _ in files}
        spread = Counter(
            name for _, name in {(s.parts[:-1], folded(s.parts[-1])) for s, _ in files}
        )
        # A name that most folders have is the task's, if there are more folders than files in one.
        least = max(2, len(holders) / 2, len(files) / max(len(holders), 1))
        self._of_the_task = {name for name, folders in spread.items() if folders > least}
        self._answered: dict[_Parts, dict[str, set[str]]] = {}
        for source, labels in files:
            for depth, part in enumerate(source.parts):
                beside = self._answered.setdefault(source.parts[:depth], {})
                beside.setdefault(folded(self.telling(part)) or f"/{part}", set()).update(labels)
        self._named, self._nameless = (
            {
                folder: Counter(
                    x
                    for name, labels in beside.items()
                    if (name[0] != "/") == named
                    for x in labels
                )
                for folder, beside in self._answered.items()
            }
            for named in (True, False)
        )

    def telling(self, part: str) -> str:
        return "" if folded(part) in self._of_the_task else _telling(part)

    def rivals(self, parts: _Parts) -> list[int]:
        """The depths at which the name beside this file's answers a part that its own does."""
        return [
            depth
            for depth, part in enumerate(parts)
            if (name := folded(self.telling(part)))
            if any(self._named[parts[:depth]][x] > 1 for x in self._answered[parts[:depth]][name])
        ]

    def is_a_piece(self, parts: _Parts, labels: Set[str]) -> bool:
        """Such as part1.txt beside part2.txt."""
        beside = self._nameless[parts[:-1]]
        return len(beside) > len(labels) and all(beside[label] == 1 for label in labels)


def owners_by_place(files: Sequence[tuple[Source, Set[str]]]) -> list[Identity]:
    """Whose each file is, without a roster, given the parts that each answers.

    Files or folders that lie side by side and answer the same part are different students'. So the
    deepest such name is the student's, and what lies inside it is put together.
    """
    tree = _Tree(files)
    rivals = [tree.rivals(source.parts) for source, _ in files]
    # Then a file that is alone in a section's folder is named like the others.
    named_by_file = sum(
        r[-1:] == [len(s.parts) - 1] for (s, _), r in zip(files, rivals, strict=True)
    )

    def owner(source: Source, labels: Set[str], depths: list[int]) -> Identity:
        if source.download:
            return source.download.identity
        parts = source.parts
        if named_by_file * 2 > len(files) and tree.telling(parts[-1]):
            depths = sorted({*depths, len(parts) - 1})
        if depths:
            *groups, name = (tree.telling(parts[depth]) for depth in depths)
            return {"student": name} | ({"other 1": "/".join(groups)} if groups else {})
        if name := next(filter(None, map(tree.telling, reversed(parts))), ""):
            return {"student": name}
        folder = [*source.above, *parts[:-1]]
        return {
            "student": folder[-1] if folder and tree.is_a_piece(parts, labels) else "/".join(parts)
        }

    return [owner(*file, depths) for file, depths in zip(files, rivals, strict=True)]
