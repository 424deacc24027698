"""Where a change of mode lands."""

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.search import Search
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import START, Event, Step


def keeps_place(old: TreeShape, new: TreeShape) -> bool:
    return old.space == new.space and old.mode.by_rows and new.mode.by_rows


def landing(search: Search, step: Step) -> Step:
    """The same step if this search has it; otherwise its last node at or before that step's path."""
    # A square that the mode does not offer here has the place that it has on an empty board.
    rank = {square.column: rank for rank, square in enumerate(search.mode.children(Space(search.n), ()))}
    node = START
    for square in step.path:
        children = [] if node.reason else list(search.visits(node))
        if same := [child for child in children if child.path[-1] == square]:
            node = same[0]
            continue
        earlier = [c for c in children if rank.get(c.path[-1].column, 0) < rank.get(square.column, 0)]
        while earlier:
            node = earlier[-1]
            earlier = [] if node.reason else list(search.visits(node))
        return node
    return node.backtrack if step.event is Event.BACKTRACK and not node.reason else node


def naive_nodes_at(space: Space, step: Step) -> int:
    """The nodes that naive has visited by this step of a row-by-row search. It takes no counting."""
    below = [0]  # a node on each level, from the last
    for squares in reversed(space.squares):
        below.append(len(squares) * (1 + below[-1]))
    below.reverse()
    passed = (
        1 + (space.rows[row - 1] & (1 << column - 1) - 1).bit_count() * (1 + below[row])
        for row, column in step.path
    )
    return 1 + sum(passed) + (below[len(step.path)] if step.event is Event.BACKTRACK else 0)
