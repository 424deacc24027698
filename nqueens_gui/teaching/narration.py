"""One sentence for each step: what happened, and why."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from nqueens_gui.problems.queens.checked.trees import false_among
from nqueens_gui.problems.queens.squares import Line, Queens, line_between
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.position import Position, Tally
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import Attack, EmptyRow, Event, Reason, Step
from nqueens_gui.search.strategy import Lookahead, attack_on_newest, first_attack
from nqueens_gui.text.numerals import LONGEST_EXACT, brief, exact, raised
from nqueens_gui.text.translation import tr, tr_n


class Tone(Enum):
    PLAIN = auto()
    CUT = auto()
    SOLUTION = auto()
    QUESTION = auto()


class Sentence(NamedTuple):
    headline: str
    detail: str
    tone: Tone = Tone.PLAIN


def narrate(snapshot: Snapshot) -> Sentence:
    tree, (event, path, _, reason) = snapshot.tree, snapshot.step
    if snapshot.has_ended and (tree.stops_at is None or not path):
        return _end(tree, snapshot.position)
    if not path:
        return _puzzle(tree)
    if reason:
        sentence = Sentence(why_cut(path, reason), _saving(tree, path), Tone.CUT)
    elif event is Event.BACKTRACK:
        sentence = Sentence(
            tr("Backtrack: lift the queen from {square}.", square=path[-1]), _why_back(snapshot)
        )
    else:
        sentence = _place(snapshot) if event is Event.PLACE else _solution(tree, snapshot.position)
    return sentence._replace(detail=tr("The search stops here.")) if snapshot.has_ended else sentence


def describe_attack(attack: Attack) -> str:
    return {
        Line.SQUARE: tr("More than one queen stands on {queen}."),
        Line.ROW: tr("{queen} is attacked by {attacker} along a row."),
        Line.COLUMN: tr("{queen} is attacked by {attacker} along a column."),
        Line.DIAGONAL: tr("{queen} is attacked by {attacker} along a diagonal."),
    }[line_between(*attack)].format(queen=attack.queen, attacker=attack.attacker)


def missed_attack(tree: TreeShape, step: Step) -> Attack | None:
    """An attack on a queen who was tested and kept, which only a user's own search lets through."""
    if step.event is Event.SOLUTION:
        return first_attack(step.path)[0]
    is_tested = step.event is Event.PLACE and tree.mode.lookahead is not Lookahead.NOTHING
    return attack_on_newest(step.path) if is_tested else None


def row_in_turn(children: Sequence[Step]) -> int | None:
    """The row of a node's children, if they have one."""
    rows = {child.path[-1].row for child in children}
    return rows.pop() if len(rows) == 1 else None


def findings(tree: TreeShape, tally: Tally) -> str:
    """Where the solutions found and the solutions counted differ, says why."""
    if false := false_among(tree, tally.found):
        return false_note(false)
    numbers = {"found": exact(tally.found), "all": exact(tally.solutions)}
    if tree.space.mirror and tally.found:
        return tr("{found} found, {all} with mirror images", **numbers)
    return tr("{found} found, {all} not counting order", **numbers) if tally.found != tally.solutions else ""


def false_note(false: int) -> str:
    return tr_n("{count} false solution not counted", "{count} false solutions not counted", false)


def _puzzle(tree: TreeShape) -> Sentence:
    headline = tr_n(
        "Place {count} queen so that none attacks another.",
        "Place {count} queens so that none attacks another.",
        tree.n,
    )
    if row := tree.space.empty_row:
        return Sentence(headline, tr("Row {row} has no square, so this board has no solution.", row=row))
    return Sentence(headline, tr("Press Space to play the search, or the Right arrow for one step."))


def _place(snapshot: Snapshot) -> Sentence:
    tree, step = snapshot.tree, snapshot.step
    queen, lookahead, children = step.path[-1], tree.mode.lookahead, snapshot.children(step)
    if lookahead is Lookahead.NOTHING:
        detail = tr("Nothing is tested until the board is full.")
        return Sentence(tr("Place a queen on {square}.", square=queen), detail)
    if attack := missed_attack(tree, step):
        return Sentence(describe_attack(attack), tr("The search keeps her all the same."), Tone.CUT)
    headline = tr("{square} is safe: place a queen.", square=queen)
    row = row_in_turn(children) or (queen.row + 1 if tree.mode.by_rows else None)
    if lookahead is Lookahead.QUEEN or not row:
        why = tr("No earlier queen attacks her.") if len(step.path) > 1 else tr("She is the first.")
        return Sentence(headline, f"{why} {tr('On to row {row}.', row=row)}" if row else why)
    left = len(children)
    if lookahead is Lookahead.ROW:
        detail = tr_n(
            "Row {row} drops its attacked squares at once, and keeps {count} safe square.",
            "Row {row} drops its attacked squares at once, and keeps {count} safe squares.",
            left, row=row,
        )  # fmt: skip
    elif tree.mode.by_rows:
        detail = tr_n(
            "Every row ahead still has room. Row {row} has {count} safe square.",
            "Every row ahead still has room. Row {row} has {count} safe squares.",
            left, row=row,
        )  # fmt: skip
    else:
        detail = tr_n(
            "Every empty row has room. Row {row} comes next, with {count} safe square.",
            "Every empty row has room. Row {row} comes next, with {count} safe squares.",
            left, row=row,
        )  # fmt: skip
    return Sentence(headline, detail)


def why_cut(path: Queens, reason: Reason) -> str:
    if isinstance(reason, EmptyRow):
        return tr("{queen} leaves row {row} with no safe square.", queen=path[-1], row=reason.row)
    if isinstance(reason, Attack):
        return describe_attack(reason)
    return tr("{queen} is safe, but the search cuts her.", queen=path[-1])


def _saving(tree: TreeShape, path: Queens) -> str:
    if len(path) == tree.n:
        if tree.mode.lookahead is Lookahead.NOTHING:
            return tr("This candidate fails, and was tested only once it was complete.")
        return tr("This is the last queen, so there is nothing below her to save.")
    filled = {queen.row for queen in path}
    widths = [len(squares) for row, squares in enumerate(tree.space.squares, 1) if row not in filled]
    levels = list(accumulate(widths[: tree.n - len(path)], mul))
    count = brief(levels[-1])
    if len(levels) > 1 and set(widths) == {tree.n}:
        count = f"{tree.n}{raised(len(levels))} {'' if count.startswith('≈') else '= '}{count}"
    return tr_n(
        "The cut saves {count} complete position (naive nodes: {nodes}).",
        "The cut saves {count} complete positions (naive nodes: {nodes}).",
        min(levels[-1], 10**LONGEST_EXACT), count=count, nodes=brief(sum(levels)),
    )  # fmt: skip


def _solution(tree: TreeShape, position: Position) -> Sentence:
    path, tally = position.path, position.tally
    if attack := missed_attack(tree, position.step):
        return Sentence(describe_attack(attack), tr("The search takes this for a solution."), Tone.CUT)
    adds = tree.mode.solutions_at(tree.space, path)
    if not adds:
        headline = tr("{queen} completes a solution, in another order.", queen=path[-1])
        detail = tr("Its queens are out of row order, so it is found but not counted.")
        return Sentence(headline, detail, Tone.SOLUTION)
    number = brief(tally.found - false_among(tree, tally.found) if tree.space.mirror else tally.solutions)
    headline = tr("Solution {number}: {queen} completes the board!", number=number, queen=path[-1])
    if adds > 1:
        return Sentence(headline, tr("No queen attacks another. Its mirror image counts too."), Tone.SOLUTION)
    return Sentence(headline, tr("No queen attacks another."), Tone.SOLUTION)


def _why_back(snapshot: Snapshot) -> str:
    tree, step = snapshot.tree, snapshot.step
    if len(step.path) == tree.n:
        return tr("The search goes on, to look for more solutions.")
    children = snapshot.children(step)
    if tree.mode.by_rows and not children:
        return tr("Row {row} has no square to try.", row=len(step.path) + 1)
    if row := row_in_turn(children):
        return tr("Row {row} has no square left to try.", row=row)
    return tr("The next queen has no square left to try.")


def _end(tree: TreeShape, position: Position) -> Sentence:
    tally = position.tally
    detail = tr_n(
        "The search visited {count} node and cut {cut}.",
        "The search visited {count} nodes and cut {cut}.",
        tally.nodes, cut=brief(position.cut),
    )  # fmt: skip
    if not tally.found:
        if isinstance(tree.mode, Mode):
            return Sentence(tr("Finished: this {n}×{n} board has no solution.", n=tree.n), detail)
        return Sentence(tr("Finished: the search found no solution."), detail)
    headline = tr_n("Finished: {count} solution.", "Finished: {count} solutions.", tally.solutions)
    if false := false_among(tree, tally.found):
        return Sentence(headline, false_note(false), Tone.CUT)
    if findings(tree, tally):
        numbers = {"found": exact(tally.found), "all": exact(tally.solutions)}
        if tree.space.mirror:
            headline = tr("Finished: {found} found, {all} with mirror images.", **numbers)
        else:
            headline = tr("Finished: {found} found, {all} not counting order.", **numbers)
    return Sentence(headline, detail, Tone.SOLUTION)
