"""Where the code and the call stack go, and how large their type is."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.fonts import text_width
from nqueens_gui.drawing.sizing import Sizing
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.listings import listing_of
from nqueens_gui.teaching.code.source import source_of

# Times the type size:
_LEADING, _LOOSEST = 1.27, 1.8
_FRAME_LEADING, _TALLEST_FRAME = 1.42, 2.4
_GROWTH = 1.4  # how far the type may outgrow the usual, given room
_FRAMES_WANTED = 8  # the type shrinks to show so many below the code
_LINES_MEASURED = 300
# In characters:
MARGIN = 2  # left of the code, for the lit line's arrow
_USERS_WIDTH, _USERS_STACK, _LONG_LINE = 38, 21, 72
_ROOMY_STACK, _TIGHT_STACK, _WIDEST_STACK = 28, 16, 44


class CodeLayout(NamedTuple):
    size: int
    code: QRectF
    pitch: float  # of the code's lines
    stack: QRectF  # empty if there is no stack
    slots: int  # for frames, under the heading
    frame_pitch: float

    @property
    def rows(self) -> int:
        """How many lines of code show at once."""
        return max(int(self.code.height() / self.pitch + 0.01), 1)

    def slot(self, index: int) -> QRectF:
        """From the bottom, as a stack grows. The one above them all holds the heading."""
        top = self.stack.top() + (self.slots - index) * self.frame_pitch
        return QRectF(self.stack.left(), top, self.stack.width(), self.frame_pitch)

    def frames_shown(self, count: int) -> list[int | None]:
        """For each slot in use, the index of its frame, or None where the middle is left out."""
        if count <= self.slots or self.slots < 3:
            return [*range(max(count - self.slots, 0), count)]
        outer = max(self.slots // 4, 1) if self.slots > 3 else 0
        return [*range(outer), None, *range(count - (self.slots - outer - 1), count)]


def character_width(size: int) -> float:
    return text_width("0" * 100, size, mono=True) / 100


def _longest_line(tree: SearchTree) -> int:
    return max(map(len, source_of(tree)[:_LINES_MEASURED]), default=0)


def lay_out(area: QRectF, sizing: Sizing, tree: SearchTree) -> CodeLayout:
    """It depends on no position, so nothing jumps from step to step."""
    listing, lines = listing_of(tree), max(len(source_of(tree)), 1)
    wide = MARGIN + 1 + max(map(len, listing.lines)) if listing else _USERS_WIDTH
    deepest = tree.depth if listing else tree.deepest_stack
    width, height, gap = area.width(), area.height(), 6 * sizing.unit

    def size_for(characters: int) -> float:
        return 100 * width / (characters * character_width(100))

    is_narrow = size_for(wide + _TIGHT_STACK) < sizing.least and height > 16 * sizing.least
    is_users_at_desk = not listing and not sizing.on_stage  # whose lines are long
    is_narrow |= (
        is_users_at_desk
        and size_for(_LONG_LINE + _USERS_STACK) < sizing.small
        and height > max(0.4 * width, 20 * sizing.small)
    )
    below = bool(deepest) and (height > 0.85 * width or is_narrow)
    beside = bool(deepest) and not below
    stack_lines = below * (min(deepest, _FRAMES_WANTED) + 1.5) * _FRAME_LEADING
    roomy = min(size_for(wide + beside * _ROOMY_STACK), height / (lines * _LEADING + stack_lines))
    if is_users_at_desk:
        roomy = min(roomy, size_for(_longest_line(tree) + 2 * MARGIN + 2 + beside * _USERS_STACK))
    largest = min((_GROWTH if listing else 1) * sizing.type, size_for(wide + beside * _TIGHT_STACK))
    size = max(int(min(max(roomy, sizing.small), largest)), sizing.least)

    character, code, stack = character_width(size), QRectF(area), QRectF()
    if beside:
        room = width - wide * character - gap if listing else min(width / 3, _USERS_STACK * character)
        if not tree.problem.has_rules:  # its frames have their arguments
            room = 0.4 * width
        room = min(max(room, min(_TIGHT_STACK * character, width / 3)), _WIDEST_STACK * character)
        code.setWidth(width - room - gap)
        stack = area.adjusted(width - room, 0, 0, 0)
    elif below:
        tight = min(
            lines * _LEADING * size,
            max(height - stack_lines * size, (0.7 if is_users_at_desk else 0.6) * height),
        )
        loose = min(lines * _LOOSEST * size, height - (deepest + 1.5) * _LOOSEST * size)
        code.setHeight(max(tight, loose))
        stack = area.adjusted(0, code.height() + gap, 0, 0)
    pitch = min(max(code.height() / lines, _LEADING * size), _LOOSEST * size)
    slots = max(min(int(stack.height() / (_FRAME_LEADING * size)) - 1, deepest), 0)
    frame_pitch = min(stack.height() / (slots + 1), _TALLEST_FRAME * size)
    if beside and listing:  # in the middle of any spare height, with the stack's floor under the last line
        code_height, stack_height = min(lines * pitch, height), (slots + 1) * frame_pitch
        used = max(code_height, stack_height)
        top = area.top() + (height - used) / 2
        code.setTop(top)
        stack.setTop(top + used - stack_height)
    return CodeLayout(size, code, pitch, stack, slots, frame_pitch)
