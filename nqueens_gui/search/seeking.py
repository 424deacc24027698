"""Going somewhere in a search, or to the same place in another mode, without walking there.

Nodes are numbered in the order visited, so a whole subtree can be passed by adding its size. In pruned 4×4
queens, the first child of the root has 16 nodes below it. Node 19 is then found in two visits: that
child is node 2, its subtree ends with node 18, and so node 19 is the second child.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from nqueens_gui.search.problem import Problem, values_in
from nqueens_gui.search.progress import OutOfTime, Progress
from nqueens_gui.search.solver import (
    Position,
    Search,
    Tally,
    TreeShape,
    may_have_children,
    start,
    step_before,
    visit_at,
    walk,
)
from nqueens_gui.search.steps import PAST_THE_END, START, Event, Step
from nqueens_gui.search.tree import LONG_WAIT, Cost, SearchTree
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.numerals import exact

_NEAR = 10_000  # Within so many nodes, going on from a position is quicker than starting at the root.


def advance(
    tree: SearchTree, position: Position, reached: Callable[[Tally], bool], progress: Progress, *,
    within_frame: bool = False, too_far: Callable[[Tally], bool] | None = None,
) -> Position:  # fmt: skip
    """The first later visit whose tally is `reached`, or the last step if there is none.

    A subtree too big to count at once is entered instead, so the goal is never overshot by much.
    If `progress` runs out of time, a `within_frame` advance stops wherever it has got to.
    With `too_far`, any visit from the goal on will do until `too_far` holds. A subtree is then skipped if
    the tally at its end is not too far, even if the goal lies in it.
    """
    counted_before = progress.done
    with suppress(*([OutOfTime] if within_frame else [])):
        positions = walk(tree, position)
        while (following := next(positions, None)) is not None:
            step, tally = position = following
            if step.event is not Event.BACKTRACK and reached(tally):
                break
            progress.poll()
            if step.event is Event.BACKTRACK:
                tree.remember(step, progress)
            elif may_have_children(tree, step) and not step.is_on_way_to(tree.stops_at):
                below = tree.below_if_quick(
                    step, progress.done - counted_before, progress, within_frame=within_frame
                )
                if below and not (too_far or reached)(tally := tally + below):
                    position = Position(step.backtrack, tally)
                    positions = walk(tree, position)
    return position


def to_node(tree: SearchTree, node: int, progress: Progress, near: Position | None = None) -> Position:
    """The visit of a node, or the last step if there is no such node. `near` may shorten the way."""
    if known := tree.known_node(node):
        return known
    position = near if near and near.nodes < node else start(tree)
    _announce_cost(partial(tree.cost_to_node, node, position.nodes), progress)
    if node - position.nodes > _NEAR and tree.known_whole():  # straight down from the root is half the work
        position = _position_after(tree, _visits_towards(tree, node, progress), progress)
    if position.nodes >= node:
        return position
    return advance(tree, position, lambda tally: tally.nodes >= node, progress)


def _visits_towards(tree: SearchTree, node: int, progress: Progress) -> Iterator[tuple[Step, bool]]:
    """Like `visits_up_to`, for a node's number. It stops early at a subtree that is slow to count."""
    nodes, siblings = 1, tree.visits(START)
    while nodes < node and (visit := next(siblings, None)):
        nodes += 1
        if not may_have_children(tree, visit):
            yield visit, False
            continue
        below = None if visit.is_on_way_to(tree.stops_at) else _nodes_below_if_quick(tree, visit, progress)
        yield visit, below is not None and nodes + below < node
        if below is None:
            return
        if nodes + below < node:
            nodes += below
        else:
            siblings = tree.visits(visit)


def _nodes_below_if_quick(tree: SearchTree, node: Step, progress: Progress) -> int | None:
    if (known := tree.known_nodes_below(node)) is not None:
        return known
    below = tree.below_if_quick(node, 0, progress, within_frame=False)
    return below and below.nodes


def _position_after(tree: SearchTree, visits: Iterable[tuple[Step, bool]], progress: Progress) -> Position:
    """The position after these visits from the root, each with whether the subtree below it is finished.

    It makes one tally at the end, since in a deep tree each takes hundreds of long additions.
    """
    root = start(tree).tally
    visited, levels = [*root.visited], [*root.levels]
    last, is_finished, solved = START, False, []

    def finished() -> Iterator[Step]:
        """Counts each visit, and passes it on while the problem still has its path's state at hand."""
        nonlocal last, is_finished
        for last, is_finished in visits:
            progress.poll()
            visited[len(last.path)] += 1
            levels[len(last.path)] += last.event is not Event.REJECT
            if last.event is Event.SOLUTION:
                solved.append(tree.mode.solutions_at(tree.problem, last.path))
            if is_finished:
                yield last

    below = tree.below_all(finished(), progress)
    own = Tally(tuple(visited), tuple(levels), len(solved), sum(solved))
    return Position(last.backtrack if is_finished else last, own + below)


def to_any_node(tree: SearchTree, first: int, last: int, progress: Progress) -> Position:
    """The visit of a shallow node, and so one quickly found, among those numbered `first` to `last`."""
    return tree.known_node(first) or advance(
        tree, start(tree), lambda t: t.nodes >= first, progress, too_far=lambda t: t.nodes >= last
    )


def to_existing_node(tree: SearchTree, node: int, progress: Progress) -> Position:
    """The visit of a node. Raises InputError if there is no such node."""
    refuse_past_end(node, tree.known_last_node())
    position = to_node(tree, node, progress)
    refuse_past_end(node, position.nodes)
    return position


def refuse_past_end(node: int, last: int | None) -> None:
    """Raises InputError if the last node is known, and comes before this one."""
    if last is not None and node > last:
        raise InputError(
            "There is no node {node}: the last node of this search is {last}.",
            node=exact(node),
            last=exact(last),
        )


def to_solution(tree: SearchTree, number: int, progress: Progress, near: Position | None = None) -> Position:
    """The `number`-th solution found, from 1, or the last step if there are fewer."""
    if tree.is_hopeless:  # There is no solution to find, and `to_end` can warn of a long wait.
        return to_end(tree, progress)
    position = near if near and near.tally.found < number else start(tree)
    return advance(tree, position, lambda tally: tally.found >= number, progress)


def to_end(tree: SearchTree, progress: Progress) -> Position:
    """The last step of the search."""
    if known := tree.known_position(PAST_THE_END):
        return known
    _announce_cost(partial(tree.cost_to_step, PAST_THE_END), progress)
    last = step_before(tree, PAST_THE_END) if tree.stops_at is None else visit_at(tree, tree.stops_at)
    return Position(last, tree.whole(progress))


def to_step(tree: SearchTree, step: Step, progress: Progress) -> Position:
    """A step with its counts, worked out from its address. A backtrack that is never made gives the end."""
    if step.event is Event.BACKTRACK and step.is_on_way_to(tree.stops_at):
        return to_end(tree, progress)
    if known := tree.known_position(step):
        return known
    _announce_cost(partial(tree.cost_to_step, step), progress)
    return Position(step, _position_after(tree, visits_up_to(tree, step), progress).tally)


def visits_up_to(tree: SearchTree, step: Step) -> Iterator[tuple[Step, bool]]:
    """A step's path with its earlier siblings, and for each whether a finished subtree is below it."""
    for depth, last in enumerate(step.address):
        for visit in islice(tree.visits(step.ancestor(depth)), last + 1):
            is_left = visit.address[-1] < last or (visit.address == step.address and step.leaves_node)
            yield visit, is_left and may_have_children(tree, visit)


def _announce_cost(cost_of: Callable[[Progress], Cost], progress: Progress) -> None:
    """Tells `progress` how much work to expect, and warns of a long wait, if anyone listens."""
    if progress.warn:
        cost = cost_of(progress)
        progress.expect(cost.work)
        if cost.seconds > LONG_WAIT:
            progress.warn(cost.seconds)


def keeps_place(old: TreeShape, new: TreeShape) -> bool:
    """Whether a run can keep its path when it changes from one tree to the other."""
    return old.subject == new.subject and old.mode.in_order and new.mode.in_order


def landing(search: Search, step: Step) -> Step:
    """Where another mode's step lands in this search: on itself, or else on the last node before it."""
    node = START
    for choice in step.path:
        children = [] if node.reason else list(search.visits(node))
        if same := [child for child in children if child.path[-1] == choice]:
            node = same[0]
            continue
        earlier = [child for child in children if child.path[-1] < choice]
        while earlier:
            node = earlier[-1]
            earlier = [] if node.reason else list(search.visits(node))
        return node
    return node.backtrack if step.event is Event.BACKTRACK and not node.reason else node


def naive_nodes_at(problem: Problem, step: Step) -> int:
    """The nodes that naive has visited by this step of a search that goes in order. It takes no counting.

    They are the path itself, and a full subtree for each smaller value on each level. In 4×4 queens, the path
    ((1, 2),) comes after one full subtree of 1 + 4 + 16 + 64 nodes, so with the root it is node 87.
    """
    nodes = 1 + len(step.path)
    for depth, (variable, value) in enumerate(step.path):
        if passed := problem.domains[variable - 1] & (1 << value - 1) - 1:
            sibling = (*step.path[:depth], (variable, next(values_in(passed))))
            nodes += passed.bit_count() * (1 + sum(problem.uncut_below(sibling)))
    return nodes + (sum(problem.uncut_below(step.path)) if step.event is Event.BACKTRACK else 0)
