"""Practice on a map or a graph."""

from types import MappingProxyType

from nqueens_gui.problems.colouring.problem import Colouring
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Choice
from nqueens_gui.teaching.practice import Mistake, MistakeKind, Tutor
from nqueens_gui.text.translation import tr, translatable


class ColouringTutor(Tutor[Colouring]):
    first_question = translatable("Which colour comes first?")
    how_to_start = translatable("Click a colour under the picture, or type its number.")
    how_to_answer = translatable("Choose a colour, or press Backspace to backtrack.")
    looks_ahead = translatable("This mode also cuts a colour that was a neighbour's last.")
    tests_last = translatable("This mode tests nothing until everything has a colour.")
    hint = translatable("&Hint: show the colours left")
    still_to_try = translatable("There is still a colour to try for {variable}.")
    is_complete = translatable("Everything has a colour, so the search must backtrack.")
    no_such_value = translatable("There is no colour {number}.")
    tallies = MappingProxyType(
        {
            MistakeKind.CONFLICT: translatable("A neighbour's colour: {count}."),
            MistakeKind.SKIPPED: translatable("Skipped a colour: {count}."),
        }
    )

    def why_left_out(self, snapshot: Snapshot, choice: Choice) -> Mistake | None:
        offered = self.problem.offered(snapshot.step.kept, choice[0])
        if choice in offered:
            return super().why_left_out(snapshot, choice)
        why = tr(
            "The colours not yet used are alike, so only colour {colour} is tried.", colour=offered[-1][1]
        )
        return Mistake(MistakeKind.NOT_OFFERED, why, choice)
