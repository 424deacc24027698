"""The one place where the window chooses a tree, and so the only one that knows the counter."""

from nqueens_gui.problems.queens.checked.trees import JudgedTree
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter, all_cores
from nqueens_gui.problems.queens.counting.formula_tree import tree_of
from nqueens_gui.search.search import Search
from nqueens_gui.search.tree import SearchTree


class Trees:
    def __init__(self) -> None:
        self.counter = SubtreeCounter(max(1, all_cores() - 1))  # one core is the window's

    def computed(self, search: Search) -> SearchTree:
        return tree_of(search, self.counter)

    def right_for(self, tree: JudgedTree) -> SearchTree:
        """What a user's own search is set against."""
        return tree.right_tree or self.computed(Search(tree.space, tree.right_mode))
