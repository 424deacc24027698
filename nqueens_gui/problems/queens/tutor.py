"""Practice on a chessboard."""

from types import MappingProxyType

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Square, attack_on_newest
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Choice
from nqueens_gui.teaching.practice import Mistake, MistakeKind, Tutor, question_at
from nqueens_gui.text.translation import tr, translatable


class QueensTutor(Tutor[Space]):
    first_question = translatable("Where does the first queen go?")
    how_to_start = translatable("Click a square, or type its column.")
    how_to_answer = translatable("Choose a square, or press Backspace to backtrack.")
    how_to_follow_code = translatable("Give its step, right or wrong: a square, or Backspace.")
    looks_ahead = translatable("This mode also cuts a queen who leaves a row with no safe square.")
    tests_last = translatable("This mode tests nothing until the board is full.")
    hint = translatable("&Hint: show the attacked squares")
    how_to_go_on = translatable("Press B for a fresh board.")
    tip = translatable("{choice}: click to place the next queen here. A right-click backtracks.")
    placed = translatable("A queen was placed on {choice}.")
    backtracked = translatable("The queen was lifted from {choice}.")
    still_to_try = translatable("Row {variable} still has a square to try.")
    in_turn = translatable("It is the turn of row {variable}.")
    comes_first = translatable("{choice} is safe too, and comes first.")
    stands = translatable("A queen stands on {choice} already. Backspace lifts the last one.")
    is_complete = translatable("The board is full, so no queen can be added.")
    no_such_value = translatable("There is no column {number} on this board.")
    how_to_pick = translatable("This mode chooses the row too: click a square, or press Down for a cursor.")
    which_value = translatable("Right: row {variable} is next. Which square does its queen get?")
    has_more = translatable("Safe squares: {count} in row {variable}, but only {fewest} in row {other}.")
    has_as_few = translatable("Row {other} has as few safe squares as row {variable}, and comes first.")
    is_board = True
    tallies = MappingProxyType(
        {
            MistakeKind.CONFLICT: translatable("Attacked square: {count}."),
            MistakeKind.CUT: translatable("Square that the search cuts: {count}."),
            MistakeKind.SKIPPED: translatable("Skipped a square: {count}."),
            MistakeKind.NOT_OFFERED: translatable("Square not in turn: {count}."),
        }
    )

    def choice_for_digit(self, snapshot: Snapshot, digit: int) -> Square | None:
        """Where a program fills columns, a digit is a row of the column in turn."""
        if digit > self.problem.n:
            return None
        _, _, children, tried = question_at(snapshot)
        squares = [child.path[-1] for child in children]
        if len(squares) > 1 and len({square.column for square in squares}) == 1:
            return Square(digit, squares[0].column)
        upcoming = squares[tried:] or squares
        return Square(
            upcoming[0].row if upcoming else min(len(snapshot.step.kept) + 1, self.problem.n), digit
        )

    def why_left_out(self, snapshot: Snapshot, choice: Choice) -> Mistake | None:
        space, square = self.problem, Square(*choice)
        if square in space.blocked:
            return Mistake(MistakeKind.NOT_OFFERED, tr("{square} is blocked.", square=square), square)
        # A mode that tests only full boards leaves out a square for sharing a column, and for nothing else.
        sees_all = snapshot.tree.mode.lookahead is not Lookahead.NOTHING
        attackers = [queen for queen in snapshot.step.kept if sees_all or queen.column == square.column]
        if attack := attack_on_newest(path := (*(space.fixed - {square}), *attackers, square)):
            return self.cut_for(path, attack)
        if square not in space.squares[square.row - 1]:
            return Mistake(MistakeKind.NOT_OFFERED, tr("Mirror keeps only the left half of row 1."), square)
        return None
