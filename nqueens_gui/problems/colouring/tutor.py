"""Practice on a map or a graph."""

from types import MappingProxyType

from nqueens_gui.problems.colouring.problem import Colouring
from nqueens_gui.teaching.practice import MistakeKind, Tutor
from nqueens_gui.text.translation import translatable


class ColouringTutor(Tutor[Colouring]):
    first_question = translatable("Which colour comes first?")
    how_to_start = translatable("Click a colour under the picture, or type its number.")
    how_to_answer = translatable("Choose a colour, or press Backspace to backtrack.")
    looks_ahead = translatable("This mode also cuts a colour that was a neighbour's last.")
    tests_last = translatable("This mode tests nothing until everything has a colour.")
    hint = translatable("&Hint: show the colours left")
    which_variable = translatable("Which one is coloured next?")
    which_value = translatable("Right: {variable} is next. Which colour does it get?")
    has_more = translatable("Colours left: {count} for {variable}, but only {fewest} for {other}.")
    has_as_few = translatable("{other} has as few colours left as {variable}, and comes first.")
    still_to_try = translatable("There is still a colour to try for {variable}.")
    is_complete = translatable("Everything has a colour, so the search must backtrack.")
    no_such_value = translatable("There is no colour {number}.")
    tallies = MappingProxyType(
        {
            MistakeKind.CONFLICT: translatable("A neighbour's colour: {count}."),
            MistakeKind.SKIPPED: translatable("Skipped a colour: {count}."),
        }
    )
