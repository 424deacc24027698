"""A position with the nodes around it, so that whatever shows it need run no part of the search."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nqueens_gui.search.position import Position, start
from nqueens_gui.search.solver import steps_after
from nqueens_gui.search.steps import START, Address, Event, Step
from nqueens_gui.search.tree import SearchTree

MOST_HELD_WHOLE = 400  # nodes
_TOP_LEVELS, _SHALLOW = 3, 5  # a shallow tree's top is held whole, for pictures of all that is left of it

Visits = Mapping[Address, Sequence[Step]]


class Snapshot(NamedTuple):
    tree: SearchTree
    position: Position
    following: Step | None  # None at the end
    # The children of each promising node on the path; in a small tree, of every one visited so far.
    visits: Visits
    # How many lines of code have run since the step's own; None unless the run came here line by line.
    line: int | None = None

    @property
    def step(self) -> Step:
        return self.position.step

    @property
    def has_ended(self) -> bool:
        return self.following is None

    def children(self, node: Step) -> Sequence[Step]:
        return self.visits.get(node.address, [])

    def variable_below(self, node: Step) -> int | None:
        """The variable whose turn it is there, if all of its children are of one."""
        variables = {child.path[-1][0] for child in self.children(node)}
        if len(variables) == 1:
            return int(variables.pop())
        return len(node.path) + 1 if self.tree.mode.in_order else None

    def siblings_tried(self) -> Sequence[Step]:
        """The present node's siblings that were visited before it."""
        *parent, index = self.step.address or (0,)
        return self.visits.get(tuple(parent), [])[:index]

    def glance_at(self, visit: Step) -> "Snapshot":
        """For drawing another node's picture. Its counters are not that node's."""
        return self._replace(position=self.position._replace(step=visit), following=START, line=None)


def unopened(tree: SearchTree) -> Snapshot:
    """The root, with nothing looked at yet. The GUI thread may make this one."""
    return Snapshot(tree, start(tree), START, {})


def snapshot_of(tree: SearchTree, position: Position, earlier: Snapshot | None = None) -> Snapshot:
    step, visits = position.step, {}
    following = next(steps_after(tree, step), None)
    if on_record := tree.known_visits():
        return Snapshot(tree, position, following, on_record)
    known = earlier.visits if earlier and earlier.tree is tree else {}
    open_above = tree.depth if position.nodes <= MOST_HELD_WHOLE else 0
    if not open_above and tree.depth <= _SHALLOW and tree.mode.in_order:
        open_above = _TOP_LEVELS
    waiting = [START]
    while waiting:
        node = waiting.pop()
        children = visits[node.address] = known.get(node.address) or list(tree.visits(node))
        depth = len(node.address)
        if depth + 1 < open_above:
            waiting += [c for c in children if c.event is Event.PLACE and step.has_reached(c.address)]
        elif depth < len(step.address) and node.is_on_way_to(step.address):
            waiting += [c for c in [children[step.address[depth]]] if c.event is Event.PLACE]
    return Snapshot(tree, position, following, visits)
