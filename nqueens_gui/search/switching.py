"""Where a change of mode lands."""

from nqueens_gui.search.problem import Problem, values_in
from nqueens_gui.search.search import Search
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import START, Event, Step


def keeps_place(old: TreeShape, new: TreeShape) -> bool:
    return old.problem == new.problem and old.mode.in_order and new.mode.in_order


def landing(search: Search, step: Step) -> Step:
    """The same step if this search has it; otherwise its last node at or before that step's path."""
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
    """The nodes that naive has visited by this step of a search that goes in order. It takes no counting."""
    nodes = 1 + len(step.path)
    for depth, (variable, value) in enumerate(step.path):
        if passed := problem.domains[variable - 1] & (1 << value - 1) - 1:
            elder = (*step.path[:depth], (variable, next(values_in(passed))))
            nodes += passed.bit_count() * (1 + sum(problem.uncut_below(elder)))
    return nodes + (sum(problem.uncut_below(step.path)) if step.event is Event.BACKTRACK else 0)
