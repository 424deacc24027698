"""Paints the call stack: a frame for each call, the newest on top."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import CENTRE, RIGHT, Canvas
from nqueens_gui.drawing.fonts import text_width
from nqueens_gui.drawing.panels.code_layout import CodeLayout, character_width
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.listings import listing_of
from nqueens_gui.teaching.code.source import source_of
from nqueens_gui.teaching.code.stack import Frame, State, left_to_try
from nqueens_gui.text.translation import tr, tr_n

_LEAST_LEFT = 8  # characters for what is left to try; with fewer, the calls' names give way


def paint_stack(
    canvas: Canvas, layout: CodeLayout, tree: SearchTree, frames: Sequence[Frame], *, pointed: int | None,
    hurried: bool,
) -> None:  # fmt: skip
    theme, unit = canvas.theme, canvas.sizing.unit
    table = (_OurTable if listing_of(tree.mode) else _Table)(canvas, layout, tree)
    table.paint_heading(layout.slot(layout.slots).center().y())
    shown = layout.frames_shown(len(frames))
    for slot in range(layout.slots):
        box = layout.slot(slot).adjusted(unit, unit, -unit, -unit)
        if slot >= len(shown):
            canvas.box(box, None, theme.window, unit, 3 * unit)
        elif (index := shown[slot]) is None:
            hidden = len(frames) - len(shown) + 1
            words = tr_n("… {count} more frame …", "… {count} more frames …", hidden)
            text = _first_that_fits([words, f"… {hidden} …"], box.width(), table.small)
            canvas.text(box.center().x(), box.center().y(), text, table.small, theme.muted, CENTRE)
        elif not (hurried and frames[index].state is State.POPPED):
            _paint_box(canvas, box, State.WAITING if hurried else frames[index].state, index == pointed)
            table.paint_frame(box.center().y(), frames[index])


def _paint_box(canvas: Canvas, box: QRectF, state: State, is_pointed: bool) -> None:
    theme, unit = canvas.theme, canvas.sizing.unit
    fill, edge, width = {
        State.WAITING: (theme.window, theme.border, 1),
        State.RUNNING: (theme.accent_wash, theme.accent, 1.5),
        State.POPPED: (None, theme.faint, 1),
    }[state]
    if is_pointed:
        edge, width = theme.text, 2
    canvas.box(box, fill, edge, width * unit, 3 * unit, dashed=state is State.POPPED)


def _first_that_fits(texts: Sequence[str], width: float, size: int) -> str:
    return next((text for text in texts if text_width(text, size) <= width), "")


class _Table:
    """A user's own calls: each function, any queen of its own, and the line that it is at."""

    def __init__(self, canvas: Canvas, layout: CodeLayout, tree: SearchTree) -> None:
        self.canvas, self.size, self.character = canvas, layout.size, character_width(layout.size)
        self.small = max(round(0.88 * layout.size), canvas.sizing.least)
        self.left = layout.stack.left() + 0.8 * self.character
        self.right = layout.stack.right() - 0.8 * self.character
        self.line_x = self.right - (len(str(len(source_of(tree)))) + 1) * self.character

    def paint_heading(self, y: float) -> None:
        muted = self.canvas.theme.muted
        used = self.canvas.text(self.right, y, tr("line"), self.small, muted, RIGHT) + self.character
        title = _first_that_fits([tr("Call stack")], self.right - self.left - used, self.small)
        self.canvas.text(self.left, y, title, self.small, muted)

    def paint_frame(self, y: float, frame: Frame) -> None:
        ink = self.canvas.theme.text
        self.canvas.text(self.right, y, str(frame.line), self.size, ink, RIGHT)
        end = self.line_x
        if frame.row and frame.column:
            square = str(Square(frame.row, frame.column))
            end -= self.canvas.text(end, y, square, self.size, ink, RIGHT) + self.character / 2
        room = max(int((end - self.left) / self.character), 1)
        name = frame.call if len(frame.call) <= room else frame.call[: room - 1] + "…"
        self.canvas.text(self.left, y, name, self.size, ink, mono=True)


class _OurTable(_Table):
    """Each call, its row, its loop's column, and what it has left to try."""

    def __init__(self, canvas: Canvas, layout: CodeLayout, tree: SearchTree) -> None:
        super().__init__(canvas, layout, tree)
        self.as_columns = tree.mode.one_per_row
        call, row, column = (
            max(text_width(heading, self.small), len(widest) * self.character) + self.character
            for heading, widest in (
                (tr("Call stack"), f"solve({tree.n})"),
                (tr("row"), "00"),
                (tr("col"), "00"),
            )
        )
        self.has_names = self.right - self.left - call - row - column >= _LEAST_LEFT * self.character
        start = self.left + call * self.has_names
        self.row_x = start + (row - self.character) / 2
        self.column_x = start + row + (column - self.character) / 2
        self.rest_x = start + row + column

    def paint_heading(self, y: float) -> None:
        canvas, small, muted = self.canvas, self.small, self.canvas.theme.muted
        if self.has_names:
            canvas.text(self.left, y, tr("Call stack"), small, muted)
        canvas.text(self.row_x, y, tr("row"), small, muted, CENTRE)
        canvas.text(self.column_x, y, tr("col"), small, muted, CENTRE)
        heading = _first_that_fits([tr("left to try"), tr("left")], self.right - self.rest_x, small)
        canvas.text(self.rest_x, y, heading, small, muted)

    def paint_frame(self, y: float, frame: Frame) -> None:
        canvas, size = self.canvas, self.size
        ink = canvas.theme.muted if frame.state is State.POPPED else canvas.theme.text
        if self.has_names:
            canvas.text(self.left, y, frame.call, size, ink, mono=True)
        canvas.text(self.row_x, y, str(frame.row or "–"), size, ink, CENTRE)
        canvas.text(self.column_x, y, str(frame.column or "–"), size, ink, CENTRE, bold=bool(frame.column))
        rest = _first_that_fits(
            left_to_try(frame, as_columns=self.as_columns), self.right - self.rest_x, size
        )
        canvas.text(self.rest_x, y, rest, size, ink if frame.left else canvas.theme.muted)
