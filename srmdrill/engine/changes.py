"""Each single change that a careless hand could make to the operations in a piece of working."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.engine import likelihood
from srmdrill.engine.functions import LN, LOG10, SQRT, TIMES_PI
from srmdrill.engine.own_working import OwnWorking, is_sum, terms_of
from srmdrill.engine.terms import Term, combined, constant, summands

_ARITHMETIC = ("+", "-", "*", "/")


class Change(Struct, frozen=True):
    slip: str
    # Terms of the working, each with what the student had in its place.
    swaps: Mapping[Term, Term]
    # Completes "That is what you get", with each {} standing for one of `numbers`.
    words: str
    numbers: Sequence[float] = ()
    # Beside the other ways of making the same kind of slip.
    likelihood: float = 1
    # The working is right, and only its result is written down wrongly.
    in_result: bool = False

    @property
    def values(self) -> dict[Term, float]:
        return {term: other.value for term, other in self.swaps.items()}


def _added(signed: Sequence[tuple[int, Term]]) -> Term:
    total = signed[0][1] if signed[0][0] > 0 else combined("negative", signed[0][1])
    for sign, term in signed[1:]:
        total = combined("+" if sign > 0 else "-", total, term)
    return total


def changes_to(own: OwnWorking) -> Iterator[Change]:
    alike: dict[tuple[str, str], list[Change]] = {}
    for term in own.terms:
        if term.operands and term.op != "step":
            yield from _brackets_missed(term, own)
            if term in own.sums:
                yield from _signs_lost(term, own.sums[term])
                yield from _terms_left_out(term, own)
                yield from _factors_crossed(term, own)
            elif not is_sum(term):
                for change in _operation_left_out(term):
                    yield change
                    yield from _at_one_use(term, change, own)
                    if term.op in ("^", "function"):
                        alike.setdefault((change.slip, change.words), []).append(change)
    yield from _rows_left_out(own)
    yield from _left_squared(own)
    yield from (_everywhere(changes) for changes in alike.values() if len(changes) > 1)


def _left_squared(own: OwnWorking) -> Iterator[Change]:
    """The solver has s√c, where a student works out s²c and then needs a root."""
    result = own.root
    if result.op in ("*", "/") and any(own.opened(x).label is SQRT for x in result.operands):
        square = combined("^", result, constant(2))
        swaps, numbers = {result: constant(square.value)}, [square.value] * 2
        yield Change("root-omitted", swaps, "with {} for √{}", numbers)


def _everywhere(changes: Sequence[Change]) -> Change:
    """A student who uses the wrong key for one square, root or logarithm may use it for all."""
    swaps = {term: other for change in changes for term, other in change.swaps.items()}
    return replace(changes[0], swaps=swaps, words=changes[0].words + " and the like")


def _at_one_use(term: Term, change: Change, own: OwnWorking) -> Iterator[Change]:
    """The solver works a square out once, where a student meets it in two formulas."""
    readers = own.readers.get(term, ())
    for reader in readers if len(readers) == 2 and term.op == "^" else ():
        swaps = {reader: reader.on(*[change.swaps.get(x, x) for x in reader.operands])}
        yield replace(change, swaps=swaps, likelihood=change.likelihood * likelihood.ONCE)


def _has_negative_factor(term: Term) -> bool:
    return term.op in ("*", "/") and (term.operands[0].value < 0 or term.operands[1].value < 0)


def _signs_lost(total: Term, signed: list[tuple[int, Term]]) -> Iterator[Change]:
    for index, (sign, term) in enumerate(signed):
        if term.value and (sign < 0 or term.value < 0 or _has_negative_factor(term.formula)):
            flipped = _added([*signed[:index], (-sign, term), *signed[index + 1 :]])
            numbers = (-sign * term.value, sign * term.value)
            odds = 1 if sign > 0 or term.value < 0 else likelihood.FORMULA_SIGN
            yield Change("sign-lost", {total: flipped}, "with the term {} for {}", numbers, odds)
    if total.op == "-" and len(signed) == 2:
        left, right = total.operands
        numbers_both = (right.value, left.value, left.value, right.value)
        yield Change(
            "sign-lost",
            {total: total.on(right, left)},
            "with {} − {} for {} − {}",
            numbers_both,
            likelihood.REVERSED_COMPLEMENT if left.identity == (1,) else likelihood.REVERSED,
        )


def _factors_crossed(total: Term, own: OwnWorking) -> Iterator[Change]:
    """In a weighted sum of two values, each is given the other's weight."""
    products = [x for _, x in own.sums[total] if x.op == "*" and x in own.worked]
    if len(products) == 2:
        (a, x), (b, y) = (product.operands for product in products)
        if a.value != b.value and x.value != y.value and a is not x and b is not y:
            swaps = {products[0]: combined("*", a, y), products[1]: combined("*", b, x)}
            numbers = [term.value for term in (a, y, b, x)]
            yield Change("values-crossed", swaps, "with {} × {} and {} × {}", numbers)


def _without(total: Term, index: int) -> Term:
    signed = terms_of(total)
    return _added(signed[:index] + signed[index + 1 :])


def _means_without(totals: Sequence[Term], index: int, own: OwnWorking) -> dict[Term, Term]:
    """A student who overlooks one of the values in a mean also counts one fewer."""
    size = len(terms_of(totals[0]))
    return {
        term: term.on(_without(term.operands[0].formula, index), constant(size - 1))
        for term in own.terms
        if term.op == "/" and term.operands[1].value == size
        if term.operands[0].formula in totals
    }


def _terms_left_out(total: Term, own: OwnWorking) -> Iterator[Change]:
    signed = own.sums[total]
    odds = 1 if len(signed) > 2 else likelihood.ONE_OF_TWO
    for index, (_, dropped) in enumerate(signed):
        # Without its 1, a count is off by one.
        if dropped.value and not (dropped.value == 1 and total.value.is_integer()):
            swaps, numbers = {total: _without(total, index)}, [dropped.value]
            yield Change("term-left-out", swaps, "without the term {}", numbers, odds)
            if len(signed) > 2 and (swaps := _means_without([total], index, own)):
                yield Change("term-left-out", swaps, "without the value {}", numbers)


def _rows_left_out(own: OwnWorking) -> Iterator[Change]:
    """One row of the data, missing from each of the sums that run over the rows."""
    by_size: dict[int, list[Term]] = {}
    for term, signed in own.sums.items():
        if len(signed) > 2:
            by_size.setdefault(len(signed), []).append(term)
    for size, totals in by_size.items():
        for row in range(size * (len(totals) > 1)):
            swaps = {total: _without(total, row) for total in totals}
            for each in filter(None, (swaps, _means_without(totals, row, own))):
                yield Change("term-left-out", swaps | each, "without row {}", [row + 1])


def _operation_left_out(term: Term) -> Iterator[Change]:
    first, last = term.operands[0], term.operands[-1]
    x = first.value
    if term.op in ("negative", "size"):
        yield Change("sign-lost", {term: first}, "with {} for {}", (x, term.value))
    elif term.label is LN:
        swapped = Term("function", (), 0, LOG10).on(first)
        yield Change("log-base-10", {term: swapped}, "with the log key for ln({})", [x])
    elif term.label is SQRT:
        yield Change("root-omitted", {term: first}, "with {} for √{}", (x, x))
    elif (term.op, last.op, last.value) == ("^", "constant", 2) or (
        term.op == "*" and first is last
    ):
        yield Change("square-forgotten", {term: first}, "with {} for {}²", (x, x))
        if x < 0:
            size, negative = combined("size", first), combined("negative", term)
            yield Change("square-forgotten", {term: size}, "with {} for {}²", (-x, x))
            yield Change("sign-lost", {term: negative}, "with {} for {}²", (-term.value, x))
    elif term.op in ("*", "/"):
        words = "without multiplying by {}" if term.op == "*" else "without dividing by {}"
        for kept, lost in [(first, last), (last, first)][: 1 + (term.op == "*")]:
            # Without a factor of -1, it is the sign that is lost.
            if abs(lost.value) != 1:
                yield Change("factor-left-out", {term: kept}, words, [lost.value])


def _without_brackets(term: Term, keyed: Term, inner: Term) -> Change:
    sign = {"-": "−", "*": "×"}.get(inner.op, inner.op)
    words = f"without the brackets round {{}} {sign} {{}}"
    return Change("bracket-missed", {term: keyed}, words, [x.value for x in inner.operands])


def _left_to_right(total: Term, last: Term) -> Change:
    """Some of the calculators that the exam allows take a + b × c as (a + b) × c."""
    first = total.on(total.operands[0], last.operands[0])
    words = f"working from left to right, with {{}} {total.op.replace('-', '−')} {{}} first"
    swaps, numbers = {total: last.on(first, last.operands[1])}, [x.value for x in first.operands]
    return Change("bracket-missed", swaps, words, numbers, likelihood.LEFT_TO_RIGHT)


def _brackets_missed(term: Term, own: OwnWorking) -> Iterator[Change]:
    """What a calculator makes of the same keys without one pair of brackets."""
    if term.op == "function" and (inner := term.operands[0]).op in _ARITHMETIC:
        yield _without_brackets(
            term, inner.on(term.on(inner.operands[0]), inner.operands[1]), inner
        )
    elif term.op == "function" and (inner := term.operands[0]).label is TIMES_PI:
        swaps = {term: inner.on(term.on(*inner.operands))}
        yield Change(
            "bracket-missed", swaps, "without the brackets round {}π", [inner.operands[0].value]
        )
    if is_sum(term) and (inner := own.opened(term.operands[1])).op in ("*", "/", "^"):
        yield _left_to_right(term, inner)
    if len(term.operands) < 2 or term.op == "+":
        return
    left, right = term.operands
    first, second = own.opened(left), own.opened(right)
    if (term.op == "^" and left.op in _ARITHMETIC) or (term.op in ("*", "/") and is_sum(first)):
        keyed = first.on(first.operands[0], term.on(first.operands[1], right))
        yield _without_brackets(term, keyed, first)
    if is_sum(second):
        (_, head), *rest = summands(second)
        yield _without_brackets(term, _added([(1, term.on(left, head)), *rest]), second)
        if term.op == "/" and is_sum(first):
            start = first.on(first.operands[0], term.on(first.operands[1], head))
            words = "with no brackets in the fraction"
            yield Change("bracket-missed", {term: _added([(1, start), *rest])}, words)
    elif term.op == "/" and second.op in ("*", "/"):
        keyed = second.on(term.on(left, second.operands[0]), second.operands[1])
        yield _without_brackets(term, keyed, second)
    if term.op == "/":
        yield from _divisor_multiplied(term, own)


def _divisor_multiplied(quotient: Term, own: OwnWorking) -> Iterator[Change]:
    """a/b/c is also a/(bc), and without those brackets one of the divisors multiplies."""
    factors, others = [own.opened(quotient.operands[0])], []
    for factor in factors:
        if factor.op == "*":
            factors += map(own.opened, factor.operands)
        elif factor.op == "/":
            others.append(factor)
    for term in [quotient, *others] * bool(others):
        swaps = {term: combined("*", *term.operands)}
        words = "with {} outside the brackets round the divisor"
        yield Change("bracket-missed", swaps, words, [term.operands[1].value])
