"""A position with the nodes around it, so that whatever shows it need run no part of the search."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from operator import eq
from types import MappingProxyType
from typing import NamedTuple, overload

from nqueens_gui.search.arcs import Arc, Propagation, Propagator, Removal
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.solver import Position, may_have_children, start, steps_after
from nqueens_gui.search.steps import START, Address, Choice, Choices, Event, Step
from nqueens_gui.search.tree import SearchTree

MOST_HELD_WHOLE = 400  # Up to so many nodes, a snapshot holds all that have been visited.
# In a tree no deeper than `_SHALLOW`, a snapshot holds every visited node down to depth `_TOP_LEVELS`,
# unless the tree is so wide that those would be thousands.
_TOP_LEVELS, _SHALLOW = 3, 5
_MOST_CHILDREN_HELD = 64
_MOST_LEVELS_HELD = 100  # Of a longer path, a snapshot holds the children of only the `_LOWEST_LEVELS`.
_LOWEST_LEVELS = 32
_MOST_SLICED = 12  # Of children that are not held, the latest slice is kept if it is so short.

Visits = Mapping[Address, Sequence[Step]]


class Moment(NamedTuple):
    """AC-3 at a node, stopped after some of its removals."""

    node: Step
    propagation: Propagation
    done: int  # how many removals it has made
    is_running: bool = True  # If not, it has yet to begin, or it has returned.

    @property
    def removal(self) -> Removal | None:
        """The removal that it has just made."""
        return self.propagation.removals[self.done - 1] if self.is_running and self.done else None

    @property
    def left(self) -> Sequence[int]:
        """Each variable's mask of values, as it stands."""
        left = list(self.propagation.start)
        for removal in self.propagation.removals[: self.done]:
            left[removal.variable - 1] &= ~(1 << removal.value - 1)
        return left

    @property
    def queue(self) -> Sequence[Arc]:
        """The arcs that wait. The one that is being revised has left the queue."""
        return self.removal.queue if self.removal else self.propagation.queue

    @property
    def joining(self) -> Sequence[Arc]:
        """The arcs that the removal will add to the queue, once its own arc is revised."""
        removal = self.removal
        if not removal or removal.variable in removal.waiting or self._is_last_arc(removal):
            return ()
        return [(each, removal.variable) for each in removal.neighbours[removal.variable]]

    @property
    def passed(self) -> int:
        """How many arcs were revised without a loss, since the removal before this one."""
        if not (removal := self.removal):
            return 0
        before, arc = self._replace(done=self.done - 1), (removal.variable, removal.other)
        if before.removal and (before.removal.variable, before.removal.other) == arc:
            return 0
        return [*before.queue, *before.joining].index(arc)

    def _is_last_arc(self, removal: Removal) -> bool:
        """Whether a removal's arc is the one that empties a variable, and so stops AC-3."""
        arcs = {(each.variable, each.other) for each in self.propagation.removals[self.done - 1 :]}
        return removal.variable == self.propagation.emptied and len(arcs) == 1


class Snapshot(NamedTuple):
    """All that a view needs to paint one step. The worker makes it, and the GUI thread reads it."""

    tree: SearchTree
    position: Position
    following: Step | None  # None at the end
    # The children of each promising node on the path; in a small tree, of every one visited so far.
    visits: Visits
    # This counts the lines of code run since the line that made the step. It is None unless the user
    # came here line by line.
    line: int | None = None
    # If the mode keeps domains, each variable's mask: before any propagation, and then at each node of the
    # path, from the root. Only the open variables' are read.
    domains: tuple[Sequence[int], ...] = ()
    # What AC-3 does at the step's node, by its path. On a line of code, the next step's node is there too.
    propagations: Mapping[Choices, Propagation] = MappingProxyType({})
    moment: Moment | None = None  # where the present line finds AC-3, if the user came line by line

    @property
    def step(self) -> Step:
        return self.position.step

    @property
    def has_ended(self) -> bool:
        return self.following is None

    @property
    def now(self) -> "Snapshot":
        """The snapshot from which to draw the choices and the values left.

        AC-3 tests a choice before the step that visits its node. Meanwhile that choice is shown as made, with
        the values as they stand.
        """
        if not (moment := self.moment):
            return self
        node = moment.node
        if node.path and (moment.is_running or not node.reason):
            node = Step(Event.PLACE, node.path, node.address)
        return self.glance_at(node)._replace(domains=(*self.domains[: len(node.path) + 1], moment.left))

    @property
    def has_values_left(self) -> bool:
        """Whether `values_left` is what the mode has left. In a glance, finding that could take AC-3."""
        return bool(self.domains) or not self.tree.mode.propagates

    def values_left(self, path: Choices) -> Sequence[int]:
        """Each open variable's mask of values left, at this node or one above it. It propagates nothing."""
        if self.domains:
            return self.domains[len(path) + 1]
        tree = self.tree
        if tree.mode.propagates:
            return tree.problem.values_left(path)
        return tree.mode.values_left(tree.problem, path)

    def open_values(self, path: Choices) -> Sequence[int]:
        """Like `values_left`, but it keeps the conflicting values that the mode has yet to examine."""
        mode = self.tree.mode
        return self.values_left(path) if mode.keeps_domains else mode.open_values(self.tree.problem, path)

    def children(self, node: Step) -> Sequence[Step]:
        """The visits of a node's children, or none if they are not at hand."""
        return self.visits.get(node.address, [])

    def choices_below(self, address: Address) -> Sequence[Choice] | None:
        """The choices of a node's children, or None if they are not at hand."""
        visits = self.visits.get(address)
        if isinstance(visits, _LazyChildren):
            return visits.choices
        return None if visits is None else [visit.path[-1] for visit in visits]

    def promising_below(self, address: Address) -> int:
        """How many of a node's children are promising. If the mode looks ahead, it may count cuts too."""
        visits = self.visits.get(address, [])
        if isinstance(visits, _LazyChildren):
            return visits.promising
        return sum(visit.event is not Event.REJECT for visit in visits)

    def variable_below(self, node: Step) -> int | None:
        """The variable whose turn it is below a node, or None if there is no telling."""
        children = self.children(node)
        is_uniform = isinstance(children, _LazyChildren)
        variables = {child.path[-1][0] for child in (children[:1] if is_uniform else children)}
        if len(variables) == 1:
            return int(variables.pop())
        return len(node.path) + 1 if self.tree.mode.in_order else None

    def siblings_tried(self) -> Sequence[Step]:
        """The present node's siblings that were visited before it."""
        *parent, index = self.step.address or (0,)
        return self.visits.get(tuple(parent), [])[:index]

    def glance_at(self, visit: Step) -> "Snapshot":
        """A snapshot from which to draw another node's picture. Its counts are not that node's."""
        position = self.position._replace(step=visit)
        return self._replace(position=position, following=START, line=None, domains=(), moment=None)


def unopened(tree: SearchTree) -> Snapshot:
    """A snapshot of the root with no children looked at, which the GUI thread may therefore make."""
    return Snapshot(tree, start(tree), START, {})


def snapshot_of(tree: SearchTree, position: Position, earlier: Snapshot | None = None) -> Snapshot:
    """Gathers the nodes around a position. Those that an `earlier` snapshot holds are used again."""
    step, visits = position.step, dict[Address, Sequence[Step]]()
    following = next(steps_after(tree, step), None)
    if on_record := tree.known_visits():
        return Snapshot(tree, position, following, on_record)
    known = earlier.visits if earlier and earlier.tree is tree else {}
    open_above = tree.depth if position.nodes <= MOST_HELD_WHOLE else 0
    if not open_above and tree.depth <= _SHALLOW and tree.mode.in_order:
        open_above = _TOP_LEVELS if tree.problem.branching**2 <= MOST_HELD_WHOLE else 0
    is_long = len(step.path) > _MOST_LEVELS_HELD and not tree.mode.propagates
    far_above = len(step.path) - _LOWEST_LEVELS if is_long else 0
    if earlier and known and far_above and not open_above:
        # The path's own nodes are the first entries. A copy keeps their long addresses from being hashed.
        visits, shared = dict(known), _levels_shared(step.address, earlier.step.address)
        while len(visits) > min(shared, far_above):
            visits.popitem()
    waiting = [step.ancestor(len(visits))]
    while waiting:
        node = waiting.pop()
        depth = len(node.address)
        children = visits[node.address] = _children(tree, node, known.get(node.address), depth < far_above)
        if depth + 1 < open_above:
            waiting += [c for c in _reached(children, node, step) if may_have_children(tree, c)]
        elif depth < len(step.address) and node.is_on_way_to(step.address):
            waiting += [c for c in [children[step.address[depth]]] if may_have_children(tree, c)]
    snapshot = Snapshot(tree, position, following, visits, domains=_domains_along(tree, step.path, earlier))
    return with_propagation(snapshot, step)


def _levels_shared(one: Sequence[object], other: Sequence[object]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _reached(children: Sequence[Step], node: Step, step: Step) -> Sequence[Step]:
    """The children of a visited node that the search visits at or before a step."""
    depth, count = len(node.address), len(children)
    if node.is_on_way_to(step.address):
        count = step.address[depth] + 1 if depth < len(step.address) else count * step.leaves_node
    return children.first(count) if isinstance(children, _LazyChildren) else children[:count]


def with_propagation(snapshot: Snapshot, visit: Step | None) -> Snapshot:
    """Adds what AC-3 does at a visit, if the mode runs it. The GUI thread must not call this."""
    tree, known = snapshot.tree, snapshot.propagations
    if not tree.mode.propagates or not visit or visit.event is Event.BACKTRACK or visit.path in known:
        return snapshot
    propagation = Propagator.of(tree.problem).propagation(visit.path)
    return snapshot._replace(propagations={**known, visit.path: propagation})


def _domains_along(tree: SearchTree, path: Choices, earlier: Snapshot | None) -> tuple[Sequence[int], ...]:
    if not tree.mode.keeps_domains:
        return ()
    mode, problem = tree.mode, tree.problem
    if earlier and earlier.tree is tree and earlier.domains:
        known = earlier.domains[: _levels_shared(path, earlier.step.path) + 2]
    else:
        known = ((problem.with_all_values if mode.propagates else problem).values_left(()),)
    depths = range(len(known) - 1, len(path) + 1)
    return (*known, *(mode.values_left(problem, path[:depth]) for depth in depths))


class _LazyChildren(Sequence[Step]):
    """A node's children, each made when it is read.

    Views draw few of those that are many, or far up a long path. Holding 300 for each of 300 nodes would take
    200 MB, and making even 12 for each would take longer than the seek.
    """

    def __init__(self, tree: SearchTree, node: Step, choices: Sequence[Choice]) -> None:
        self._tree, self._node, self.choices, self._length = tree, node, choices, len(choices)
        self._read: dict[int, Step] = {}
        self._first: list[Step] = []
        self._sliced: tuple[range, list[Step]] = range(0), []
        # These are counted now, on the worker, so that the GUI thread need not.
        if tree.mode.lookahead is Lookahead.CHOICE:
            self.promising = len(tree.problem.safe(node.path, len(node.path) + 1))
        elif len(node.path) + 1 < tree.depth:
            self.promising = self._length
        else:
            self.promising = sum(not each.reason for each in self)

    def __len__(self) -> int:
        return self._length

    def first(self, count: int) -> list[Step]:
        """The first children. They are kept, as every step near the start of a search asks for them again."""
        if len(first := self._first) < count:
            self._first = first = first + self[len(first) : count]
        return first[:count]

    def __iter__(self) -> Iterator[Step]:
        return self._tree.visits(self._node)

    @overload
    def __getitem__(self, index: int) -> Step: ...

    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...

    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            indices, (last_indices, visits) = range(self._length)[index], self._sliced
            if indices != last_indices:
                later = self._tree.visits(self._node, indices.start)
                visits = list(islice(later, 0, max(indices.stop - indices.start, 0), indices.step))
                if len(visits) <= _MOST_SLICED:  # the tree draws the same few, frame after frame
                    self._sliced = indices, visits
            return visits.copy()
        index = range(self._length)[index]
        if (visit := self._read.get(index)) is None:
            visit = next(self._tree.visits(self._node, index))
            self._read = {index: visit}  # the path goes through the same one, step after step
        return visit


def _children(tree: SearchTree, node: Step, known: Sequence[Step] | None, is_far: bool) -> Sequence[Step]:
    """Uses the `known` children again, unless they were left unmade only for being far from the step."""
    if known and (is_far or isinstance(known, list) or len(known) > _MOST_CHILDREN_HELD):
        return known
    if (is_far or tree.problem.branching > _MOST_CHILDREN_HELD) and not tree.mode.is_users_own:
        choices = tree.search.children(node.path)
        if is_far or len(choices) > _MOST_CHILDREN_HELD:
            return _LazyChildren(tree, node, choices)
    return list(tree.visits(node))
