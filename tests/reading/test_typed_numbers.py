import time
from fractions import Fraction as F

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srmdrill.grading.typed import Unreadable, comma_style, is_blank, read_answer
from srmdrill.sets.model import Part

NUMBER = Part(id="x", prompt="", kind="number", key="0", places=2)
PERCENTAGE = Part(id="x", prompt="", kind="number", key="0", percent=True)

WRITTEN_OUT = {
    "4.75": [
        *["4.75", "+4.750", " 4.75 ", "19/4", "4 3/4", r"\frac{19}{4}", "$4.75$", "4,75", "4¾"],
        *[r"4\frac{3}{4}", r"\(\dfrac{19}{4}\)", "Cp = 4.75", "C_p: 4.75", "≈ 4.75", "4.75."],
        *["475e-2", "４．７５", "٤٫٧٥", "about 4.75", "'4.75", "475%", "=19/4", "4{,}75"],
        *["Cp = RSS/s^2 - n + 2p = 4.75", "F(2,33) = 4.75", "R² = 4.75", "4,75 €", "\ufeff4.75"],
        *["x = 3 + 1.75 => 4.75", "19 / 4", "4.75\n"],
        *["4.75 (2 d.p.)", "4.75 (to 2 decimal places)", "4.75 (rounded)", "ans 4.75 units"],
    ],
    "0.5": [".5", ",5", "½", r"\frac12", "50 percent", "50,0 %", "5E-1", "5×10⁻¹", "5 x 10^{-1}"],
    "420": ["420.", "0420", "420 df"],
    "-2.1": ["−2.1", "–2.1", "- 2.1", "-$2.10", "-2 1/10", "21/-10", "-2,1", "minus 2.1"],
    "475": ["4.75*10^2", "4.75×10^2", r"4.75 \times 10^{2}", "4,75E+02", "4.75·10²"],
    "1234.5": ["1,234.5", "1 234.5", "1.234,5", "$1,234.50", "1\u202f234,5", "1'234.5"],
    "1234567": ["1,234,567", "1.234.567", "1 234 567", "12,34,567"],
    "0.111": ["0,111"],
    "1.234": ["1.234"],
    "0": ["0", "-0", "0.00"],
    "0.00004": ["0.00004", "4e-05"],
    "6.32": ["120/19 = 6.32", "120/19 ≈ 6.32"],
    "5/6": ["83 1/3%", "250/3 %"],
}
WORKED = {
    "6": ["150/6-25+6", "2(3)", "(1+1)(1+2)", "2 x 3", "sqrt(36)", "√36", "[2*(1+2)]", "36^0.5"],
    "-4": ["-2^2", "2*-2", "-2**2"],
    "2": [
        "sqrt(2)^2",
        "exp(ln 2)",
        "log10(100)",
        r"\frac{\sqrt{16}}{1+1}",
        "8^(1/3)",
        "4^½",
        "1/½",
    ],
    "0.83": ["0.83*100%"],
}


def cases(table):
    return [(text, F(value)) for value, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "value"), cases(WRITTEN_OUT))
@pytest.mark.parametrize("arithmetic", [True, False])
def test_spellings(text, value, arithmetic):
    assert read_answer(text, NUMBER, arithmetic=arithmetic) == value


@pytest.mark.parametrize(("text", "value"), cases(WORKED))
def test_arithmetic_is_evaluated_unless_forbidden(text, value):
    assert read_answer(text, NUMBER) == value
    with pytest.raises(Unreadable, match="Arithmetic is not accepted"):
        read_answer(text, NUMBER, arithmetic=False)


def test_roots_and_logarithms_agree_with_mpmath():
    with mpmath.workdps(50):
        for text, expected in {
            "sqrt(2)": mpmath.sqrt(2),
            "40 ln(8) + 2*4": 40 * mpmath.log(8) + 8,
            "1/(1+e^-0.3)": 1 / (1 + mpmath.exp(mpmath.mpf("-0.3"))),
            "2pi": 2 * mpmath.pi,
        }.items():
            value = read_answer(text, NUMBER)
            assert abs(mpmath.mpf(value.numerator) / value.denominator / expected - 1) < 1e-28


@pytest.mark.parametrize("text", ["83", "83%", "83 %", "0.83 × 100%"])
def test_a_part_that_asks_for_a_percentage(text):
    assert read_answer(text, PERCENTAGE) == 83


UNREADABLE = {
    "1234 or 1.234": ["1,234", "$1,234", "1,234/2", "1,234."],
    "more than one": [
        "4.75 or 2.1",
        "x = 4 or x = 2",
        "a=3, b=4",
        "a=3 b=4",
        "8, 1b = 4",
        "4 5",
        "½2",
        "4, 75",
    ],
    "divides by zero": ["1/0", "0^-1", r"\frac{1}{0}"],
    "not one number": ["1,2,3", "1.2.3", "1,23.4", "0.123 456"],
    "not a number": ["abc", "4.75 million", "4k", "nan", "inf", "2+", "(2", "1_000", "e", "0x1f"],
    "fraction into a date": ["4-Mar", "Mar-04", "2027-03-04", "3/4/2027", "04. Mrz", "3/4/27"],
    "limit": ["9^9^9^9", "9" * 5000, "9" * 500, "(" * 400 + "1" + ")" * 400, "1e999", "exp(1e9)"],
    "base e": ["log(40)"],
    "no real value": ["sqrt(-1)", "ln(0)", "(-8)^0.5"],
    "range or a bound": ["<0.05", "p <= 0.05", "4 ± 1", "x != 3", "4 +/- 1"],
    "not clear": ["8 (264/33)", "1/2(3)", "100-17%", "ln 2^3", "√1/4"],
    "could mean": ["1 234/500"],
    "error value": ["#DIV/0!"],
    "raised dot": ["4·75"],
}


@pytest.mark.parametrize(
    ("text", "reason"),
    [pytest.param(t, reason, id=t[:20]) for reason, texts in UNREADABLE.items() for t in texts],
)
def test_unreadable_with_a_reason(text, reason):
    start = time.process_time()
    with pytest.raises(Unreadable, match=reason):
        read_answer(text, NUMBER)
    assert time.process_time() - start < 0.5


@pytest.mark.parametrize(
    ("others", "style", "value"),
    [
        (["4,75", "8"], "decimal", F("1.234")),
        (["1.234,5"], "decimal", F("1.234")),
        (["4.75", "F(2,33) = 5"], "thousands", 1234),
        (["1,234,567"], "thousands", 1234),
    ],
)
def test_a_students_other_answers_settle_a_comma(others, style, value):
    assert comma_style(["1,234", *others]) == style
    assert read_answer("1,234", NUMBER, comma=style) == value
    assert read_answer("1.234", NUMBER, comma=style) == F("1.234")


@pytest.mark.parametrize("texts", [[], ["8", "420."], ["1,234", "5.678"], ["4,75", "4.75"]])
def test_no_comma_style_without_agreeing_evidence(texts):
    assert comma_style(texts) is None


def test_blanks():
    assert all(map(is_blank, ["", " \t", "-", " — ", "____", "\u00a0", "\u200b"]))
    assert not any(map(is_blank, ["0", "-1", "none", "{}"]))


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([",.", ".,", " ,", " .", "'."]))
def test_grouped_digits(value, marks):
    text = f"{value:,}".translate(str.maketrans(",.", marks))
    assert read_answer(text, NUMBER) == F(value)


@st.composite
def sums(draw):
    """Text that is both a typed answer and, with its numbers wrapped, exact Python."""
    leaves = st.integers(1, 99).map(lambda n: f"<{n}>")
    joined = lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join)  # noqa: E731
    return draw(st.recursive(leaves, lambda s: joined(s) | s.map("(-{})".format), max_leaves=8))


@given(sums())
def test_arithmetic_agrees_with_python(template):
    try:
        expected = eval(template.replace("<", "F(").replace(">", ")"))
    except ZeroDivisionError:
        expected = None
    try:
        value = read_answer(template.replace("<", " ").replace(">", ""), NUMBER)
    except Unreadable as error:
        value = expected if "date" in str(error) else None
    assert value == expected


PIECES = [*"0123456789.,;+-*/^()[]{} %=e$\\_|²½−√\n", "ln", "exp", "\\frac", "999", "or", "A", "x1"]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20),
    st.sampled_from(["number", "choice", "set", "partition", "vector"]),
)
def test_any_text_gives_an_answer_or_a_reason(text, kind):
    part = Part(id="x", prompt="", kind=kind, key="", options=("1", "2", "x1"))
    expected = {"number": F, "choice": str, "vector": tuple}.get(kind, frozenset)
    try:
        outcome = isinstance(read_answer(text, part), expected)
    except Unreadable as error:
        outcome = bool(str(error))
    assert outcome
