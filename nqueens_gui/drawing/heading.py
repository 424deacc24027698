"""The top line of a stage: what is being searched, how far it has come, and what pruning has saved."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.fonts import text_width
from nqueens_gui.drawing.sizing import Sizing
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import PAST_THE_END
from nqueens_gui.search.switching import naive_nodes_at
from nqueens_gui.search.tree import Measurement
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.teaching.words import standing
from nqueens_gui.text.numerals import brief, exact
from nqueens_gui.text.translation import tr


class HeadingNumber(NamedTuple):
    name: str  # of its label, in the window
    caption: str
    value: int
    area: QRectF  # of the number


def heading_height(sizing: Sizing) -> int:
    return round(1.25 * sizing.small + 1.2 * number_size(sizing))


def number_size(sizing: Sizing) -> int:
    return round(1.8 * sizing.type)


def readings_of(
    area: QRectF, snapshot: Snapshot, sizing: Sizing, *, paired: bool = False
) -> list[HeadingNumber]:
    """Each keeps its place whatever the numbers, so that nothing shifts."""
    tree, tally = snapshot.tree, snapshot.position.tally
    middle = None
    is_alone = not paired and tree.problem.has_rules
    if tree.mode.lookahead is Lookahead.NOTHING:
        middle = "candidates", tr("Candidates"), tally.candidates
    elif is_alone and snapshot.has_ended and tree.stops_at is None:
        middle = "naive", tr("Naive needs"), naive_nodes_at(tree.problem, PAST_THE_END)
    elif is_alone and tree.mode.in_order:
        middle = "naive", tr("Naive needs so far"), naive_nodes_at(tree.problem, snapshot.step)
    entries = [("nodes", tr("Nodes"), tally.nodes), middle, ("solutions", tr("Solutions"), tally.solutions)]
    if not tree.problem.has_rules:
        wording = wording_of(tree.problem)
        words, counts = wording.glossary(), wording.counts(snapshot.position)
        entries = [(name, words[name][0], counts[name]) for name in [*counts][:3]]
    top, edges = area.top() + 1.25 * sizing.small, _edges(area, paired, bool(entries[1]))
    return [
        HeadingNumber(*entry, QRectF(left, top, right - left - sizing.small, area.bottom() - top))
        for entry, (left, right) in zip(entries, pairwise(edges), strict=True)
        if entry
    ]


def heading_text(
    snapshot: Snapshot, measurement: Measurement, note: str = "", *, paired: bool = False
) -> tuple[str, str]:
    """The small line and the large one."""
    mode, wording = snapshot.tree.mode, wording_of(snapshot.tree.problem)
    small = standing(snapshot, measurement) if paired else wording.subtitle(note)
    return small, f"{mode.label}, {wording.instance()}" if snapshot.tree.problem.has_rules else mode.label


def paint_heading(
    canvas: Canvas, area: QRectF, snapshot: Snapshot, measurement: Measurement, note: str = "", *,
    paired: bool = False, numbers: bool = True,
) -> None:  # fmt: skip
    """`note` takes the place of the puzzle's title. The window has labels of its own for the `numbers`."""
    theme, sizing = canvas.theme, canvas.sizing
    (small, large), size = heading_text(snapshot, measurement, note, paired=paired), number_size(sizing)
    readings = readings_of(area, snapshot, sizing, paired=paired)
    above, below = area.top() + 0.65 * sizing.small, readings[0].area.center().y()
    width = readings[0].area.left() - area.left() - 1.6 * sizing.small
    if paired and text_width(large, sizing.least, True) > width:  # both runs have the same instance
        large = snapshot.tree.mode.label
    canvas.fitted(area.left(), above, small, width, sizing.small, theme.muted)
    canvas.fitted(area.left(), below, large, width, size, theme.accent, bold=True)
    for reading in readings:
        left, width = reading.area.left(), reading.area.width()
        canvas.fill(
            [QRectF(left - 0.55 * sizing.small, area.top(), sizing.unit, area.height())], theme.border
        )
        canvas.fitted(left, above, reading.caption, width + 0.7 * sizing.small, sizing.small, theme.muted)
        if numbers:
            fits = text_width(exact(reading.value), sizing.least, True) <= width
            text = exact(reading.value) if fits else brief(reading.value, 7)
            canvas.fitted(left, below, text, width, size, theme.text, bold=True)


def _edges(area: QRectF, paired: bool, has_middle: bool) -> list[float]:
    shares = (0.33, 0.58, 0.85, 1.0)
    if paired:
        shares = (0.36, 0.58, 0.8, 1.0) if has_middle else (0.5, 0.8, 0.8, 1.0)
    return [area.left() + share * area.width() for share in shares]
