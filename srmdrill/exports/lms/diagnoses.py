"""The words in which a quiz explains a wrong answer."""

from collections.abc import Callable, Mapping
from html import escape

from srmdrill.markup.plain import one_line
from srmdrill.rules.naming import Explanations
from srmdrill.sets.model import MistakeNote, Problem


class Explainer:
    """Writes a diagnosis as a line of HTML. `inline` does that for a sentence of Markdown."""

    def __init__(self, notes: Mapping[str, MistakeNote], inline: Callable[[str], str]) -> None:
        self._notes, self._inline = notes, inline
        self._written: dict[tuple[str, Explanations], str] = {}

    def __call__(self, problem: Problem, explanations: Explanations) -> str:
        request = problem.type, explanations
        if request not in self._written:
            self._written[request] = self._write(*request) if explanations else ""
        return self._written[request]

    def _write(self, type_id: str, explanations: Explanations) -> str:
        ids = [id for way in explanations for id in way]
        notes = {id: self._notes.get(id) or MistakeNote(id, "") for id in ids}
        names = "; or ".join(", and ".join(notes[id].name for id in way) for way in explanations)
        reasons = " ".join(self._inline(note.explained_in(type_id)) for note in notes.values())
        return f"<strong>Likely mistake: {escape(one_line(names), quote=False)}.</strong> {reasons}"
