"""Text with a line for each answer: `1a: 8`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from srmdrill.grading.submissions import Submission
from srmdrill.grading.typed import is_blank
from srmdrill.intake.answers.desk import Desk
from srmdrill.intake.answers.labels import LETTER, NUMBER, labels_of, shape_of
from srmdrill.intake.answers.sources import Source
from srmdrill.intake.identity import Identity, full_name, identity_columns, read_identity
from srmdrill.intake.messages import Unplaceable, quoted
from srmdrill.sets.model import Sheet, Student

_FLAGS = re.VERBOSE | re.IGNORECASE
# After a label: never a point or a comma that could be a decimal mark.
_END = (
    r"(?:\ ?=>|(?:\ \([^()]{4,40}\))?\ ?:|\ ?[=;]|\.\)|\.(?!\d)|(?<=[a-z)]),|,(?!\d)|\)"
    r"|(?<=[)\]])|(?=\ (?![+*/^]\ ))|$)"
)
_LETTERED = re.compile(
    rf"[(\[]?{NUMBER}(?P<gap>[-._),]?\ ?){LETTER}(?P<end>{_END})(?P<rest>.*)", _FLAGS
)
_NUMBERED = re.compile(rf"{NUMBER}{_END}(?P<rest>.*)", _FLAGS)
_LETTER_ALONE = re.compile(rf"{LETTER}(?:\ ?:|\.\ |(?<=\)))(?P<rest>.*)", _FLAGS)
_LABELLED = (_LETTERED, _NUMBERED, _LETTER_ALONE)
_COMMENT = re.compile(r"^(?:#|//|%).*|\s(?:#|//)(?![A-Z/]{3}).*")
_BULLET = re.compile(r"^[-*•] |\*\*(?=\d+\(?[a-z]|[: ]|$)")
_NEXT_ANSWER = re.compile(
    r"[,;] (?=\d+[a-z] ?[:=)]|\d+(?:[a-h]\.?|\([a-h]\):?) -?\.?\w)|(?<=\d) (?=\d+[a-z]:)"
)
_DASH = re.compile(r"[-–—] (?=\S)")
_MAX_LINES_NAMED = 5


@dataclass
class _Answer:
    line: int
    label: str
    text: str


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.replace("：", ":").splitlines(), 1):
        line = _BULLET.sub("", _COMMENT.sub("", " ".join(line.strip("\ufeff").split())))
        yield from ((number, piece) for piece in _NEXT_ANSWER.split(line) if not is_blank(piece))


def starts_with_an_answer(text: str) -> bool:
    first = next(_lines(text[:10_000]), (0, ""))[1]
    return bool(_LETTERED.match(first))


def _is_answer_itself(found: re.Match[str], sheet: Sheet) -> bool:
    """In `2. B` and `2) F = 4.1` the letter belongs to a one-part problem's answer."""
    problems = sheet.problems[int(found["number"]) - 1 :][:1]
    # 2B is an answer, but 2A) and 2(A) are labels with nothing after them.
    capital = found["letter"].isupper() and (found["letter"] != "A" or found[0].endswith("A"))
    apart = " " in found["gap"] or (not found["rest"] and (found["gap"] or capital))
    if not (apart and problems and len(problems[0].parts) == 1):
        return False
    if found["letter"] not in "abcde" and found["letter"] != "A":
        return True
    return bool(
        problems[0].parts[0].options
        and found["end"].strip() not in (":", "=")
        and not (found["letter"] == "a" and re.fullmatch(r" ?\(?[A-Za-z]\)?", found["rest"]))
    )


def _answers(lines: list[tuple[int, str]], sheet: Sheet) -> tuple[list[_Answer], list[int]]:
    """The labelled lines, and the numbers of the others."""
    labels = labels_of(shape_of(sheet))
    answers: list[_Answer] = []
    others = []
    problem = "1" if len(sheet.problems) == 1 else ""
    for number, line in lines:
        waiting = answers[-1] if answers and answers[-1].line == number - 1 else None
        if waiting and (not is_blank(waiting.text) or waiting.label not in labels):
            waiting = None
        if found := _LETTERED.match(line):
            problem = str(int(found["number"]))
            if _is_answer_itself(found, sheet):
                answers.append(_Answer(number, problem, line[found.end("gap") :]))
            else:
                answers.append(_Answer(number, problem + found["letter"].lower(), found["rest"]))
        elif (found := _NUMBERED.match(line)) and not (waiting and line.rstrip(".").isdigit()):
            problem = str(int(found["number"]))
            if problem in labels or found["rest"]:
                answers.append(_Answer(number, problem, found["rest"]))
        elif problem and (found := _LETTER_ALONE.match(line)) and (found["rest"] or not waiting):
            answers.append(_Answer(number, problem + found["letter"].lower(), found["rest"]))
        elif waiting:
            waiting.text = line
        else:
            others.append(number)
    return answers, others


def _without_dashes(answers: list[_Answer], lines: dict[int, str]) -> None:
    """In `1a - 8` the dash could be a minus sign, unless every line has one."""
    given = [answer for answer in answers if answer.text]
    dashed = [a for a in given if _DASH.match(a.text) and not re.search("[:=]", lines[a.line])]
    for answer in dashed:
        # The whole line is no number, so a person gets to look at it.
        answer.text = answer.text[2:] if len(dashed) == len(given) > 1 else lines[answer.line]


def _student(file: Source, stated: Identity, desk: Desk) -> Student:
    """The file's name says who it is; a line such as `name: …` can add to that."""
    if stated and file.names_nobody:
        return desk.student(stated, file.name)
    name = stated.pop("student", "") or full_name(stated) or full_name(file.owner)
    if not desk.directory.roster:
        return desk.student({"chosen": file.owner["student"], "name": name}, file.name)
    return desk.student(stated | file.owner | {"name": name}, file.name)


def _sorted_lines(text: str) -> tuple[list[tuple[int, str]], Identity, str]:
    """The lines that may be answers, what others say about the student, and the version."""
    lines: list[tuple[int, str]] = []
    stated: Identity = {}
    version = ""
    for number, line in _lines(text):
        heading, colon, value = (piece.strip() for piece in line.partition(":"))
        if named := re.fullmatch(r"version\b[ :=]*(.*)", line, re.IGNORECASE):
            version = named[1]
        elif colon and not line[0].isdigit() and (columns := identity_columns([heading])):
            stated |= read_identity(columns, [value])
        else:
            lines.append((number, line))
    return lines, stated, version


def read_text(text: str, file: Source, desk: Desk) -> None:
    source = file.name
    lines, stated, version = _sorted_lines(text)
    if not any(form.match(line) for _, line in lines for form in _LABELLED):
        raise Unplaceable("It has no answers: no line such as '1a: 6.6', and no table.")
    student = _student(file, stated, desk)
    sheet = desk.directory.sheet(student, version)
    labels = labels_of(shape_of(sheet))
    found, others = _answers(lines, sheet)
    for answer in found:
        answer.text = answer.text.strip()
    _without_dashes(found, dict(lines))
    if not any(answer.label in labels for answer in found):
        raise Unplaceable("None of its labels is on the student's sheet.")
    answers: dict[str, str] = {}
    for answer in found:
        where = f"{source}, line {answer.line}"
        if (name := labels.get(answer.label)) is None:
            desk.notice(where, f"{answer.label} is not a part of this sheet and is not marked.")
            continue
        if not is_blank(answers.get(name, "")) and not is_blank(answer.text):
            desk.notice(where, f"{name} is answered again, and the {desk.keep} answer is marked.")
        if name not in answers or desk.replaces(answers[name], answer.text):
            answers[name] = answer.text
    for number in others[:_MAX_LINES_NAMED]:
        line = quoted(dict(lines)[number])
        desk.notice(f"{source}, line {number}", f"{line} has no label and is not marked.")
    if more := len(others[_MAX_LINES_NAMED:]):
        desk.notice(source, f"{more} more lines have no label and are not marked.")
    desk.hand_in(Submission(student, sheet, answers, source))
