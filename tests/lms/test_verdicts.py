"""Each system, marking our export by its own rules, agrees with our grader."""

from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.grading.marker import Marker
from srmdrill.rules.slips import SLIPS
from srmdrill.sets.model import Credit, MistakeNote, Part, WrongAnswer
from tests.lms import quizzes
from tests.lms.quizzes import entered, in_canvas, in_moodle, on_paper, sample, written
from tests.lms.systems import plain

SYSTEMS = pytest.mark.parametrize("system", [in_moodle, in_canvas])


def tries(part, finer):
    """Numbers on and beside each edge, with the places asked and with `finer` more."""
    values = [part.key, *part.also_right, *part.from_rounded, *(part.band or ())]
    unit = Fraction(1, 10**part.places)
    step = unit / 10**finer
    found = set()
    for value in map(Fraction, values):
        found |= {(floor(value / unit) + n) * unit for n in range(-1, 3)}
        for edge in (value - unit / 2, value, value + unit / 2):
            found |= {(floor(edge / step) + n) * step for n in (-1, 0, 1)}
    return [*map(written, sorted(found)), *(part.show(wrong.value) for wrong in part.wrong)]


def compare(problem_set, system):
    marker = Marker(problem_set, quizzes.CATALOG)
    for problem, index, question, gap in quizzes.places_to_answer(problem_set, system(problem_set)):
        part = problem.parts[index]
        if gap.typed:
            # Moodle compares 14 significant digits, and Canvas keeps four decimals.
            kept = min(4, 9 - part.places) if system is in_moodle else (4 - part.places) % 3
            responses = [(text, entered(question, text)) for text in tries(part, kept)]
        else:
            responses = [(on_paper(part, option), n) for n, option in enumerate(gap.answers)]
            assert len({text for text, _ in responses}) == len(responses) > 1
        shares = []
        for text, response in responses:
            # With the other parts blank there is no follow-through.
            typed = [text * (place == index) for place in range(len(problem.parts))]
            mark, answer = marker.mark(problem, typed)[index], gap.respond(response)
            assert mark.verdict != "unreadable"
            assert answer.share == mark.score / mark.out_of, (problem.given, part, text)
            shares.append(answer.share)
            stored = {part.show(wrong.value) for wrong in part.wrong}
            if mark.verdict == "mistake" and text in stored and mark.mistakes[0] not in SLIPS:
                names = [marker.notes[id].name for id in mark.mistakes]
                assert any(name in plain(answer.feedback) for name in names), (part, text)
        assert 1 in shares


@SYSTEMS
@pytest.mark.parametrize("choices", [False, True], ids=["typed", "five-option"])
@pytest.mark.parametrize("type_id", quizzes.TYPES)
def test_every_type(type_id, choices, system):
    compare(quizzes.versions(type_id, choices), system)


KEYS = st.fractions(-2000, 2000, max_denominator=3000)


@SYSTEMS
@given(key=KEYS, other=KEYS, places=st.integers(0, 8), slack=st.integers(0, 30))
def test_any_key_with_a_second_route_and_a_band(system, key, other, places, slack):
    unit = Fraction(1, 10**places)
    band = (str(key - slack * unit / 7), str(key + slack * unit / 11)) if slack else None
    routes = {"also_right": (str(other),), "from_rounded": (str(key + 5 * unit / 3),)}
    compare(sample(Part("x", "Find it.", "number", str(key), places, band=band, **routes)), system)


@SYSTEMS
@pytest.mark.parametrize(
    ("key", "places", "right", "wrong"),
    [
        ("4195675/10000", 3, ["419.568", "419.567", "419.5675"], ["419.569", "419.566"]),
        ("-127/200", 2, ["-0.64", "-0.63"], ["0.64", "-0.65"]),
        ("0", 2, ["0", "-0", "0.005"], ["0.01", "-0.01"]),
        ("20/3", 2, ["6.67", "6.66", "6.6667"], ["6.661", "6.68", "6.7"]),
        ("1/25000", 7, ["0.00004"], ["0", "0.00005", "0.0000401"]),
        ("5040", 0, ["5040"], ["5041", "5039"]),
    ],
)
def test_known_edges(system, key, places, right, wrong):
    (question,) = system(sample(Part("x", "Find it.", "number", key, places)))
    for text in right + wrong:
        assert question.gaps[0].respond(entered(question, text)).share == (text in right), text


@SYSTEMS
def test_either_side_of_a_tie_is_right(system):
    part = Part("x", "Pick.", "choice", "A", options=("one", "two", "three"), also_right=("C",))
    assert [answer.share for answer in system(sample(part))[0].gaps[0].answers] == [1, 0, 1]


NOTES = {id: MistakeNote(f"does {id}", "Why.") for id in ("this", "that")}
NEAR = (WrongAnswer(("this",), "6.329"), WrongAnswer(("that",), "6.32"))
NUMBER = Part("x", "Find it.", "number", "20/3", 2, wrong=NEAR)


def test_moodle_tells_apart_mistakes_that_lie_close():
    (gap,) = in_moodle(sample(NUMBER, mistakes=NOTES))[0].gaps
    assert "does this" in gap.respond("6.33").feedback
    assert "does that" in gap.respond("6.32").feedback
    assert gap.answers[0].text == "6.67"


@pytest.mark.parametrize(
    ("system", "parts", "shares"),
    [
        (in_moodle, 1, [1, 0.9, 0.3333333, 0.05]),
        (in_moodle, 2, [1, 0.95, 0.33, 0.07]),
        (in_canvas, 1, [1, 1, 0, 0]),
    ],
)
def test_the_banks_credit_is_kept_as_far_as_it_can_be(system, parts, shares):
    credit = Credit(rounded="0.95", mistake="1/3", wrong="0.07")
    gap = system(sample(*[NUMBER] * parts, mistakes=NOTES, credit=credit))[0].gaps[0]
    assert [gap.respond(t).share for t in ("6.67", "6.66", "6.33", "1")] == pytest.approx(shares)


@SYSTEMS
def test_a_bank_can_refuse_an_answer_that_was_cut_off(system):
    compare(sample(NUMBER, mistakes=NOTES, credit=Credit(rounded="0")), system)
