"""A search's solutions, grouped under rotation and reflection."""

from collections.abc import Collection

from nqueens_gui.problems.kind import SolutionClass
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.counting.listing import distinct_solutions
from nqueens_gui.problems.queens.space import space_in
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.problems.queens.symmetry import images
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import START, Step


def solution_classes(tree: TreeShape, counter: SubtreeCounter, progress: Progress) -> list[SolutionClass]:
    """Those of which the search finds a member, in the order that it meets them."""
    classes = []
    for columns in distinct_solutions(space_in(tree), counter, progress):
        progress.check()
        members = [{Square(*pair) for pair in enumerate(member, 1)} for member in images(columns)]
        # A member is sought only below the first of the root's children that can lead to one.
        for top in tree.visits(START):
            visits = (visit_with(tree, member, top) for member in members if top.path[0] in member)
            found = [visit for visit in visits if visit and not visit.reason]
            if first := min(found, key=lambda visit: visit.address, default=None):
                classes.append(SolutionClass(first, len(members)))
                break
    return sorted(classes, key=lambda each: each.visit.address)


def visit_with(tree: TreeShape, queens: Collection[Square], node: Step = START) -> Step | None:
    """The first node that holds just these queens, in whatever order."""
    if len(node.path) == len(queens):
        return node
    for visit in () if node.reason else tree.visits(node):
        is_new = visit.path[-1] in queens and visit.path[-1] not in node.path
        if is_new and (found := visit_with(tree, queens, visit)):
            return found
    return None
