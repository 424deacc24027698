"""Practice's words for Sudoku."""

from types import MappingProxyType

from nqueens_gui.problems.sudoku.problem import Sudoku
from nqueens_gui.teaching.practice import MistakeKind, Tutor
from nqueens_gui.text.translation import translatable


class SudokuTutor(Tutor[Sudoku]):
    first_question = translatable("Which digit is written first?")
    how_to_start = translatable("Type a digit for the dashed cell, or click one of its small digits.")
    how_to_answer = translatable("Type or click a digit, or press Backspace to backtrack.")
    looks_ahead = translatable("This mode also cuts a digit that leaves some cell with none.")
    tests_last = translatable("This mode tests nothing until the grid is full.")
    hint = translatable("&Hint: show which digits fit")
    which_variable = translatable("Which cell is filled next?")
    which_value = translatable("Right: {variable} is next. Which digit does it get?")
    has_more = translatable("Digits left: {count} for {variable}, but only {fewest} for {other}.")
    has_as_few = translatable("{other} has as few digits left as {variable}, and comes first.")
    placed = translatable("{choice} was written.")
    backtracked = translatable("{choice} was erased.")
    still_to_try = translatable("{variable} still has a digit to try.")
    comes_first = translatable("{choice} fits too, and comes first.")
    is_complete = translatable("The grid is full, so nothing can be added.")
    no_such_value = translatable("This Sudoku has no digit {number}.")
    tallies = MappingProxyType(
        {
            MistakeKind.CONFLICT: translatable("Digit that clashes: {count}."),
            MistakeKind.SKIPPED: translatable("Skipped a digit: {count}."),
            MistakeKind.NOT_OFFERED: translatable("Cell not in turn: {count}."),
        }
    )
