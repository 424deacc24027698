"""Judges an answer to "what does the search do next?", from a snapshot alone."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from random import Random
from typing import NamedTuple

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.modes import GROUPED, Mode
from nqueens_gui.search.search import Search
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import steps_after
from nqueens_gui.search.steps import START, Attack, EmptyRow, Event, Step
from nqueens_gui.search.strategy import Lookahead, attack_on_newest
from nqueens_gui.teaching.narration import (
    Sentence,
    Tone,
    describe_attack,
    missed_attack,
    narrate,
    row_in_turn,
    why_cut,
)
from nqueens_gui.text.translation import tr, translatable

_FRESH_SIZES = range(4, 9)


class Kind(Enum):
    """Of mistake."""

    ATTACKED = translatable("Attacked square: {count}.")
    CUT = translatable("Square that the search cuts: {count}.")
    SKIPPED = translatable("Skipped a square: {count}.")
    TRIED = translatable("Tried already: {count}.")
    NOT_OFFERED = translatable("Square not in turn: {count}.")
    EARLY_BACKTRACK = translatable("Backtracked too early: {count}.")


class Mistake(NamedTuple):
    kind: Kind
    why: str
    square: Square | None  # that the user chose; None for a backtrack
    attack: Attack | None = None
    first: Square | None = None  # the square that comes before it
    row: int | None = None  # that the reason speaks of


class Question(NamedTuple):
    answer: Step | None  # the next place, solution or backtrack; None if the search ends without one
    steps: int  # up to it, or to the end
    children: list[Step]
    tried: int  # how many of them


def question_at(snapshot: Snapshot) -> Question:
    step, stop = snapshot.step, snapshot.tree.stops_at
    node = step.ancestor(len(step.queens))
    children, tried = snapshot.children(node), step.address[-1] + 1 if step.leaves_node else 0
    if snapshot.has_ended:
        return Question(None, 0, children, tried)
    for steps, child in enumerate(children[tried:], 1):
        if not child.reason or child.address == stop:
            return Question(None if child.reason else child, steps, children, tried)
    cuts = len(children) - tried
    return (
        Question(node.backtrack, cuts + 1, children, tried)
        if node.path
        else Question(None, cuts, children, tried)
    )


def square_for_digit(snapshot: Snapshot, digit: int) -> Square:
    """That column of the row in turn; or, where a search fills columns, that row of the column in turn."""
    _, _, children, tried = question_at(snapshot)
    squares = [child.path[-1] for child in children]
    if len(squares) > 1 and len({square.column for square in squares}) == 1:
        return Square(digit, squares[0].column)
    upcoming = squares[tried:] or squares
    return Square(upcoming[0].row if upcoming else min(len(snapshot.step.queens) + 1, snapshot.tree.n), digit)


def mistake_in(snapshot: Snapshot, square: Square | None) -> Mistake | None:
    """None stands for a backtrack, and is returned for the right answer."""
    answer, _, children, tried = question_at(snapshot)
    right = answer.path[-1] if answer and answer.event is not Event.BACKTRACK else None
    if square == right:
        return None
    if square is None:
        assert right
        why = tr("Row {row} still has a square to try.", row=right.row)
        return Mistake(Kind.EARLY_BACKTRACK, why, None, row=right.row)
    index, child = next(((i, each) for i, each in enumerate(children) if each.path[-1] == square), (0, None))
    if child is None:
        return _why_not_offered(snapshot, square, children)
    if index < tried:
        return Mistake(Kind.TRIED, tr("{square} has been tried already.", square=square), square)
    if isinstance(child.reason, Attack):
        return Mistake(Kind.ATTACKED, describe_attack(child.reason), square, child.reason)
    if child.reason:
        row = child.reason.row if isinstance(child.reason, EmptyRow) else None
        return Mistake(Kind.CUT, why_cut(child.path, child.reason), square, row=row)
    if (
        right
        and snapshot.tree.mode.lookahead is not Lookahead.NOTHING
        and not missed_attack(snapshot.tree, answer or START)
    ):
        return Mistake(
            Kind.SKIPPED, tr("{first} is safe too, and comes first.", first=right), square, first=right
        )
    return Mistake(
        Kind.SKIPPED, tr("{first} has not been tried, and comes first.", first=right), square, first=right
    )


def _why_not_offered(snapshot: Snapshot, square: Square, children: list[Step]) -> Mistake:
    tree, queens = snapshot.tree, snapshot.step.queens
    row = row_in_turn(children) or (len(queens) + 1 if tree.mode.by_rows else None)
    if square in queens:
        why = tr("A queen stands on {square} already. Backspace lifts the last one.", square=square)
        return Mistake(Kind.NOT_OFFERED, why, square)
    if len(queens) == tree.n:
        return Mistake(Kind.NOT_OFFERED, tr("The board is full, so no queen can be added."), square)
    if row and row != square.row:
        return Mistake(Kind.NOT_OFFERED, tr("It is the turn of row {row}.", row=row), square, row=row)
    if square in tree.space.blocked:
        return Mistake(Kind.NOT_OFFERED, tr("{square} is blocked.", square=square), square)
    # A mode that tests only full boards leaves out a square for sharing a column, and for nothing else.
    sees_all = tree.mode.lookahead is not Lookahead.NOTHING
    attackers = [queen for queen in queens if sees_all or queen.column == square.column]
    if attack := attack_on_newest((*(tree.space.fixed - {square}), *attackers, square)):
        return Mistake(Kind.ATTACKED, describe_attack(attack), square, attack)
    if square not in tree.space.squares[square.row - 1]:
        return Mistake(Kind.NOT_OFFERED, tr("Mirror keeps only the left half of row 1."), square)
    return Mistake(Kind.NOT_OFFERED, tr("The search does not try {square} here.", square=square), square)


@dataclass
class Score:
    answered: set[Step] = field(default_factory=set)  # going back to a question earns nothing more
    mistakes: Counter[Kind] = field(default_factory=Counter)

    shown: set[Step] = field(default_factory=set)

    @property
    def right(self) -> int:
        return len(self.answered)

    @property
    def wrong(self) -> int:
        return self.mistakes.total()


def posed(snapshot: Snapshot) -> Sentence:
    """The question, over what was done last. That is in the past tense, or it would pass for the answer."""
    step, mode = snapshot.step, snapshot.tree.mode
    if not isinstance(mode, Mode):
        question = tr("What does this code do next?")
    else:
        question = tr("What comes next?") if step.path else tr("Where does the first queen go?")
    if not step.path:
        return Sentence(question, "", Tone.QUESTION)
    if step.event is Event.SOLUTION and missed_attack(snapshot.tree, step):
        done = tr("{square} completed a false solution.")
    else:
        done = {
            Event.PLACE: tr("A queen was placed on {square}."),
            Event.REJECT: tr("{square} was tried and cut."),
            Event.SOLUTION: tr("{square} completed a solution."),
            Event.BACKTRACK: tr("The queen was lifted from {square}."),
        }[step.event]
    return Sentence(question, done.format(square=step.path[-1]), Tone.QUESTION)


def prompt(snapshot: Snapshot, score: Score) -> Sentence:
    """With nothing of what comes next. At a solution and at the end, it sums up the score."""
    asked, mode = posed(snapshot), snapshot.tree.mode
    if snapshot.has_ended or snapshot.step.event is Event.SOLUTION:
        counts = tr("Right: {right}. Wrong: {wrong}.", right=score.right, wrong=score.wrong)
        kinds = (tr(kind.value, count=count) for kind, count in score.mistakes.most_common())
        advice = " ".join([counts, *kinds, tr("Press B for a fresh board.")])
        if snapshot.has_ended:
            return narrate(snapshot)._replace(detail=advice)
    elif not isinstance(mode, Mode):
        advice = tr("Give its step, right or wrong: a square, or Backspace.")
    elif not snapshot.step.path:
        advice = tr("Click a square, or type its column.")
    elif mode.lookahead is Lookahead.AHEAD:
        advice = tr("This mode also cuts a queen who leaves a row with no safe square.")
    elif mode.lookahead is Lookahead.NOTHING:
        advice = tr("This mode tests nothing until the board is full.")
    else:
        advice = tr("Choose a square, or press Backspace to backtrack.")
    return asked._replace(detail=f"{asked.detail} {advice}".strip())


def fresh_board(n: int, random: Random) -> Space:
    """With some squares blocked, and a solution left."""
    n = min(max(n, _FRESH_SIZES[0]), _FRESH_SIZES[-1])
    steps = steps_after(Search(Space(n), GROUPED))
    spared = random.choice([step.path for step in steps if step.event is Event.SOLUTION])
    squares = [square for row in Space(n).squares for square in row if square not in spared]
    return Space(n, blocked=frozenset(random.sample(squares, n * n // 6)))
