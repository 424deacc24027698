"""The labels that many views share."""

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.strategy import Strategy
from nqueens_gui.search.tree import Measurement
from nqueens_gui.text.numerals import exact, fractional
from nqueens_gui.text.translation import tr, tr_n


def mode_title(mode: Strategy) -> str:
    """A user's own search has the name of its file, which is no message."""
    return tr(mode.title) if isinstance(mode, Mode) else mode.title


def level_name(tree: TreeShape, depth: int) -> str:
    return tr("row {number}", number=depth) if tree.mode.by_rows else tr("queen {number}", number=depth)


def puzzle_title(space: Space) -> str:
    if space.shaped and space.mirror:
        return tr("N-Queens, {n}×{n}, with mirror and with fixed or blocked squares", n=space.n)
    if space.shaped:
        return tr("N-Queens, {n}×{n}, with fixed or blocked squares", n=space.n)
    return (
        tr("N-Queens, {n}×{n}, with mirror", n=space.n)
        if space.mirror
        else tr("N-Queens, {n}×{n}", n=space.n)
    )


def solutions_remaining(remaining: int, of: int) -> str:
    """What a board's fixed and blocked squares have cost."""
    return tr_n(
        "{count} of the {all} solutions fits here.",
        "{count} of the {all} solutions fit here.",
        remaining,
        all=exact(of),
    )


def standing(snapshot: Snapshot, measurement: Measurement) -> str:
    """How far through its own tree a search is."""
    if snapshot.has_ended:
        return tr("Finished")
    if not measurement.total:
        return ""
    percent = min(100 * snapshot.position.nodes / measurement.total.nodes, 99.9)
    if percent < 0.001:
        return tr("{percent}% done", percent="<" + fractional(0.001, 3))
    mark = "" if measurement.counted or not measurement.error else "≈"
    return tr("{percent}% done", percent=mark + fractional(percent, 1 if percent >= 0.1 else 3))


def scene_number(index: int, scenes: int) -> str:
    return tr("{number}/{all}", number=index + 1, all=scenes)
