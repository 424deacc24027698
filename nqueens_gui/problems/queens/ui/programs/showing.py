"""Finds a user's own search, and its board, in the window."""

from typing import cast

from nqueens_gui.playback.moves import ToNode
from nqueens_gui.problems.queens.checked.trees import JudgedTree, RuleTree
from nqueens_gui.problems.queens.judging.reports import Loss
from nqueens_gui.problems.queens.kind import KIND
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.ui.common.session import Session


def tree_in_view(session: Session) -> JudgedTree | None:
    """It carries its verdict, so undo brings back both."""
    tree = session.player.run.tree
    return tree if isinstance(tree, JudgedTree) else None


def go_to_loss(session: Session, tree: RuleTree, loss: Loss) -> None:
    session.practice.stop()
    tree.chosen = loss
    session.player.go(ToNode(loss.node))


def last_space(session: Session) -> Space:
    """The board in view, or else the last that was."""
    problem = session.player.search.problem
    last = problem if isinstance(problem, Space) else session.last_instances.get(Space.name)
    return cast(Space, last or KIND.in_window({}, session.settings.instances).problem)
