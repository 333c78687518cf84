"""The arithmetic that a student does afresh for one part, and in which they can slip."""

from collections.abc import Sequence

from srmdrill.engine.terms import Term, in_order, summands


def worked_afresh(roots: Sequence[Term], before: set[Term]) -> list[Term]:
    """A value that an earlier part passed through with no name is keyed in again."""
    own = in_order(roots, before)
    again = {x for term in own for x in term.operands if x.operands and x.op != "step"} & before
    return in_order(roots, before - again) if again else own


class OwnWorking:
    """The working of one part, less what the student did for earlier ones."""

    def __init__(self, name: str, terms: Sequence[Term], root: Term) -> None:
        self.name, self.terms, self.root = name, terms, root
        self.worked = set(terms)
        # Each number that the working uses, with the operations that use it.
        self.readers: dict[Term, list[Term]] = {}
        for term in terms:
            for operand in term.operands:
                self.readers.setdefault(operand, []).append(term)
        # Those that go into a calculation, and are not merely given a name.
        self.used = {x for term in terms if term.op != "step" for x in term.operands}
        # Each sum that is not just the start of a longer one, with its signed terms.
        self.sums = {x: terms_of(x) for x in terms if is_sum(x) and not self.is_partial_sum(x)}

    def opened(self, term: Term) -> Term:
        """A step's arithmetic, where the student may have keyed it straight into the next."""
        return term.formula if term in self.worked else term

    def is_partial_sum(self, term: Term) -> bool:
        """A sum that is just the start of a longer one."""
        if not is_sum(term) or term not in self.readers:
            return False
        return all(_goes_on(x) and x.operands[0] is term for x in self.readers[term])


def is_sum(term: Term) -> bool:
    return term.op in ("+", "-")


def _goes_on(term: Term) -> bool:
    """Whether it adds to a running total. In (1 - a) + (1 - b), the first bracket is a term."""
    if not is_sum(term) or not is_sum(term.operands[0]):
        return False
    left, right = term.operands
    is_plain = not is_sum(right) or is_sum(left.operands[1])
    return is_plain or len(summands(left)) > len(summands(right))


def terms_of(total: Term) -> list[tuple[int, Term]]:
    """A sum's signed terms, as a student would bracket them."""
    chain = [total]
    while _goes_on(chain[-1]):
        chain.append(chain[-1].operands[0])
    added = [(1 if x.op == "+" else -1, x.operands[1]) for x in reversed(chain)]
    return [(1, chain[-1].operands[0]), *added]
