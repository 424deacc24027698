"""One sentence for each step: what happened, and why."""

from itertools import accumulate
from operator import mul

from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.position import Position, Tally
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import Choices, Event
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.wording import Sentence, Tone, wording_of
from nqueens_gui.text.numerals import LONGEST_EXACT, brief, raised
from nqueens_gui.text.translation import tr, tr_n


def narrate(snapshot: Snapshot) -> Sentence:
    tree, step, wording = snapshot.tree, snapshot.step, wording_of(snapshot.tree.problem)
    if snapshot.has_ended and (tree.stops_at is None or not step.path):
        return _end(tree, snapshot.position)
    if not step.path:
        keys = tr("Press Space to play the search, or the Right arrow for one step.")
        return Sentence(wording.task(), wording.why_hopeless() if tree.problem.empty_variable else keys)
    if step.reason:
        sentence = Sentence(wording.why_cut(step.path, step.reason), _saving(tree, step.path), Tone.CUT)
    elif step.event is Event.BACKTRACK:
        sentence = wording.backtracked(snapshot)
    elif step.event is Event.PLACE:
        sentence = wording.placed(snapshot)
    else:
        sentence = wording.solved(tree, snapshot.position)
    return sentence._replace(detail=tr("The search stops here.")) if snapshot.has_ended else sentence


def findings(tree: SearchTree, tally: Tally) -> str:
    """Where the solutions found and the solutions counted differ, says why."""
    if false := tree.false_among(tally.found):
        return _false_note(false)
    return wording_of(tree.problem).found_and_all(tally)


def _false_note(false: int) -> str:
    return tr_n("{count} false solution not counted", "{count} false solutions not counted", false)


def _saving(tree: TreeShape, path: Choices) -> str:
    problem = tree.problem
    if len(path) == tree.depth:
        if tree.mode.lookahead is Lookahead.NOTHING:
            return tr("This candidate fails, and was tested only once it was complete.")
        return wording_of(problem).nothing_to_save()
    given = {variable for variable, _ in path}
    widths = [len(choices) for variable, choices in enumerate(problem.choices, 1) if variable not in given]
    levels = (
        problem.uncut_below(path)
        if tree.mode.in_order or len(set(problem.domains)) == 1
        else list(accumulate(widths[: tree.depth - len(path)], mul))
    )
    count = brief(levels[-1])
    base = max(widths, default=1)
    if len(levels) > 1 and levels[-1] == base ** len(levels):
        count = f"{base}{raised(len(levels))} {'' if count.startswith('≈') else '= '}{count}"
    return tr_n(
        "The cut saves {count} complete position (naive nodes: {nodes}).",
        "The cut saves {count} complete positions (naive nodes: {nodes}).",
        min(levels[-1], 10**LONGEST_EXACT), count=count, nodes=brief(sum(levels)),
    )  # fmt: skip


def _end(tree: SearchTree, position: Position) -> Sentence:
    tally = position.tally
    detail = tr_n(
        "The search visited {count} node and cut {cut}.",
        "The search visited {count} nodes and cut {cut}.",
        tally.nodes, cut=brief(position.cut),
    )  # fmt: skip
    if not tally.found and tree.mode.is_users_own:
        return Sentence(tr("Finished: the search found no solution."), detail)
    if false := tree.false_among(tally.found):
        headline = tr_n("Finished: {count} solution.", "Finished: {count} solutions.", tally.solutions)
        return Sentence(headline, _false_note(false), Tone.CUT)
    return Sentence(
        wording_of(tree.problem).finished(tally), detail, Tone.SOLUTION if tally.found else Tone.PLAIN
    )
