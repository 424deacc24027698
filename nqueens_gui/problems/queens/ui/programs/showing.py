"""Brings a user's own search into view, and finds it there."""

from typing import cast

from nqueens_gui.playback.moves import ToNode, ToStep
from nqueens_gui.problems.queens.checked.trees import JudgedTree, ProgramTree, RuleTree
from nqueens_gui.problems.queens.judging.reports import Loss
from nqueens_gui.problems.queens.kind import KIND
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.ui.common.session import Session


def tree_in_view(session: Session) -> JudgedTree | None:
    """It carries its verdict, so undo brings back both."""
    tree = session.player.run.tree
    return tree if isinstance(tree, JudgedTree) else None


def show_tree(session: Session, tree: JudgedTree, *, paired: bool = False) -> None:
    session.practice.stop()
    session.player.pause()
    others = [session.counterpart_of(tree)] if paired else []
    session.player.open(tree, *others)


def close_tree(session: Session) -> None:
    if tree_in_view(session):
        session.player.pause()
        session.player.open(session.trees(session.player.search))


def has_fault(session: Session) -> bool:
    tree = tree_in_view(session)
    if isinstance(tree, RuleTree):
        return bool(tree.report.losses)
    return isinstance(tree, ProgramTree) and tree.fault_step is not None


def go_to_fault(session: Session) -> None:
    tree = tree_in_view(session)
    if isinstance(tree, RuleTree) and tree.report.losses:
        go_to_loss(session, tree, tree.report.losses[0])
    elif isinstance(tree, ProgramTree) and tree.fault_step:
        session.practice.stop()
        session.player.go(ToStep(tree.fault_step))


def go_to_loss(session: Session, tree: RuleTree, loss: Loss) -> None:
    session.practice.stop()
    tree.chosen = loss
    session.player.go(ToNode(loss.node))


def last_space(session: Session) -> Space:
    """The board in view, or else the last that was."""
    problem = session.player.search.problem
    last = problem if isinstance(problem, Space) else session.last_instances.get(Space.name)
    return cast(Space, last or KIND.in_window({}, session.settings.instances).problem)
