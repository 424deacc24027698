"""Paints a sentence as large as its room allows."""

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import MIDDLE_LEFT, Canvas
from nqueens_gui.drawing.fonts import text_width, wrapped_height
from nqueens_gui.teaching.wording import Sentence, Tone

_QUESTION_GROWTH = 1.35


def paint_sentence(canvas: Canvas, area: QRectF, sentence: Sentence, largest: int) -> None:
    theme, least = canvas.theme, canvas.sizing.least
    growth, share = (_QUESTION_GROWTH, 0.62) if sentence.tone is Tone.QUESTION else (1, 0.87)
    is_in_line = sentence.tone is Tone.QUESTION and canvas.sizing.on_stage
    if is_in_line and _paint_in_line(canvas, area, sentence, round(growth * largest)):
        return
    for size in range(max(round(growth * largest), least), least - 1, -1):
        small = max(round(size * share), least)
        above = wrapped_height(sentence.headline, area.width(), size, True)
        if above + 0.1 * size + wrapped_height(sentence.detail, area.width(), small) <= area.height():
            break
    else:
        if sentence.detail:  # its last sentence goes whole, as half of one would mislead
            earlier, stop, _ = sentence.detail.rpartition(". ")
            paint_sentence(canvas, area, sentence._replace(detail=earlier + stop.strip()), largest)
            return
    inks = {Tone.CUT: theme.cut, Tone.SOLUTION: theme.solution, Tone.QUESTION: theme.accent}
    ink = inks.get(sentence.tone, theme.text)
    canvas.wrapped(area, sentence.headline, size, ink, bold=True)
    canvas.wrapped(area.adjusted(0, above + 0.1 * size, 0, 0), sentence.detail, small, theme.muted)


def _paint_in_line(canvas: Canvas, area: QRectF, question: Sentence, largest: int) -> bool:
    """In a low, wide room a question stays large by having its detail beside it, if that fits."""
    size, small = min(largest, int(area.height() / 1.2)), canvas.sizing.type
    rest = area.adjusted(text_width(question.headline, size, True) + 0.7 * size, 0, 0, 0)
    if (
        rest.width() < area.width() / 3
        or wrapped_height(question.detail, rest.width(), small) > area.height()
    ):
        return False
    canvas.text(area.left(), area.center().y(), question.headline, size, canvas.theme.accent, bold=True)
    canvas.wrapped(rest, question.detail, small, canvas.theme.muted, MIDDLE_LEFT)
    return True
