"""Practice on a circuit."""

from types import MappingProxyType

from nqueens_gui.problems.circuit.problem import HOME, Circuit
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Choice
from nqueens_gui.teaching.practice import Mistake, MistakeKind, Tutor
from nqueens_gui.text.translation import tr, translatable


class CircuitTutor(Tutor[Circuit]):
    first_question = translatable("Which vertex is the first stop?")
    how_to_start = translatable("Click a vertex, or type its place in the order: the start is 1.")
    how_to_answer = translatable("Choose a vertex, or press Backspace to backtrack.")
    tests_last = translatable("This mode tests nothing until every stop is picked.")
    hint = translatable("&Hint: show the ways on")
    still_to_try = translatable("There is still a way on to try.")
    is_complete = translatable("The loop is closed, so the search must backtrack.")
    no_such_value = translatable("This graph has fewer than {number} vertices.")
    tallies = MappingProxyType(
        {
            MistakeKind.CONFLICT: translatable("A vertex that the trip cannot go to: {count}."),
            MistakeKind.SKIPPED: translatable("Skipped a vertex: {count}."),
        }
    )

    def why_left_out(self, snapshot: Snapshot, choice: Choice) -> Mistake | None:
        if choice[1] != HOME:
            return super().why_left_out(snapshot, choice)
        why = tr("The start is never a stop: the loop closes by itself, after the last one.")
        return Mistake(MistakeKind.NOT_OFFERED, why, choice)
