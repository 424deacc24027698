"""Paints the call stack: a frame for each call, the newest on top."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import CENTRE, RIGHT, Canvas
from nqueens_gui.drawing.fonts import text_width
from nqueens_gui.drawing.panels.code_layout import CodeLayout, character_width
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.listings import guide_of, listing_of
from nqueens_gui.teaching.code.source import source_of
from nqueens_gui.teaching.code.stack import Frame, State, left_to_try
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.translation import tr, tr_n

_LONGEST_NAME = 9  # characters
_LEAST_LEFT = 8  # characters for what is left to try; with fewer, the calls' names give way


def paint_stack(
    canvas: Canvas, layout: CodeLayout, tree: SearchTree, frames: Sequence[Frame], *, pointed: int | None,
    hurried: bool,
) -> None:  # fmt: skip
    theme, unit = canvas.theme, canvas.sizing.unit
    table = (_OurTable if listing_of(tree) else _Table)(canvas, layout, tree)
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
        elif (frame := frames[index]).state is not State.POPPED or not hurried:
            _paint_box(canvas, box, State.WAITING if hurried else frame.state, index == pointed)
            table.paint_frame(box.center().y(), frame)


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


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


@lru_cache(maxsize=8)
def _longest_names(problem: Problem) -> tuple[str, str]:
    """Of a variable and of a value."""
    wording = wording_of(problem)
    variables = map(guide_of(problem).variable, range(1, problem.depth + 1))
    values = map(wording.value, chain.from_iterable(problem.choices))
    return _shortened(max(["00", *variables], key=len)), _shortened(max(["00", *values], key=len))


class _Table:
    """A user's own calls: each function, any choice of its own, and the line that it is at."""

    def __init__(self, canvas: Canvas, layout: CodeLayout, tree: SearchTree) -> None:
        self.canvas, self.size, self.character = canvas, layout.size, character_width(layout.size)
        self.tree, self.wording = tree, wording_of(tree.problem)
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
        if frame.choice:
            choice = self.wording.choice(frame.choice)
            end -= self.canvas.text(end, y, choice, self.size, ink, RIGHT) + self.character / 2
        room = max(int((end - self.left) / self.character), 1)
        name = frame.call if len(frame.call) <= room else frame.call[: room - 1] + "…"
        self.canvas.text(self.left, y, name, self.size, ink, mono=True)


class _OurTable(_Table):
    """Each call, its variable, its loop's value, and what it has left to try."""

    def __init__(self, canvas: Canvas, layout: CodeLayout, tree: SearchTree) -> None:
        super().__init__(canvas, layout, tree)
        guide = guide_of(tree.problem)
        self.headings = tr(guide.variable_heading), tr(guide.value_heading)
        call, variable, value = (
            max(text_width(heading, self.small), len(widest) * self.character) + self.character
            for heading, widest in (
                (tr("Call stack"), f"solve({tree.depth})"),
                *zip(self.headings, _longest_names(tree.problem), strict=True),
            )
        )
        self.has_names = self.right - self.left - call - variable - value >= _LEAST_LEFT * self.character
        start = self.left + call * self.has_names
        self.variable_x = start + (variable - self.character) / 2
        self.value_x = start + variable + (value - self.character) / 2
        self.rest_x = start + variable + value

    def paint_heading(self, y: float) -> None:
        canvas, small, muted = self.canvas, self.small, self.canvas.theme.muted
        if self.has_names:
            canvas.text(self.left, y, tr("Call stack"), small, muted)
        canvas.text(self.variable_x, y, self.headings[0], small, muted, CENTRE)
        canvas.text(self.value_x, y, self.headings[1], small, muted, CENTRE)
        heading = _first_that_fits([tr("left to try"), tr("left")], self.right - self.rest_x, small)
        canvas.text(self.rest_x, y, heading, small, muted)

    def paint_frame(self, y: float, frame: Frame) -> None:
        canvas, size = self.canvas, self.size
        ink = canvas.theme.muted if frame.state is State.POPPED else canvas.theme.text
        if self.has_names:
            canvas.text(self.left, y, frame.call, size, ink, mono=True)
        variable = guide_of(self.tree.problem).variable(frame.variable) if frame.variable else "–"
        value = self.wording.value(frame.choice) if frame.choice else "–"
        canvas.text(self.variable_x, y, _shortened(variable), size, ink, CENTRE)
        canvas.text(self.value_x, y, _shortened(value), size, ink, CENTRE, bold=bool(frame.choice))
        rest = _first_that_fits(left_to_try(frame, self.tree), self.right - self.rest_x, size)
        canvas.text(self.rest_x, y, rest, size, ink if frame.left else canvas.theme.muted)
