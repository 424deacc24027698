"""Paints the whole search as an icicle along its node numbers."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QRectF

from nqueens_gui.counting.icicle import Icicle
from nqueens_gui.drawing.canvas import Canvas

SOLUTION_BAND = 12
_MOST_STARS, _MOST_DOTS = 20, 120  # more solutions than that are shown as a histogram
_SHADES = 12


def paint_icicle(
    canvas: Canvas, area: QRectF, icicle: Icicle, total: int, n: int, each_piece: Callable[[], None]
) -> None:
    """Promising nodes are solid and cut ones are half as tall. Below the finest detail, shade is density."""
    theme = canvas.theme
    pitch = (area.height() - SOLUTION_BAND) / n
    gap = 1 if pitch >= 4 else 0
    boxes: dict[tuple[str, float], list[QRectF]] = defaultdict(list)
    for piece in icicle.pieces:
        each_piece()
        left, width = (
            area.left() + area.width() * ((piece.first - 1) / total),
            area.width() * (piece.nodes / total),
        )
        width -= 1 if width >= 4 else 0
        top = area.top() + SOLUTION_BAND + (piece.depth - 1) * pitch
        if piece.is_cut:
            boxes[theme.cut, 0.7].append(QRectF(left, top, width, max((pitch - gap) / 2, 1)))
        else:
            boxes[theme.accent, 0.8].append(QRectF(left, top, width, pitch - gap))
        for level, share in enumerate(piece.deeper, 1):
            if shade := round(share * _SHADES):
                boxes[theme.accent, 0.7 * shade / _SHADES].append(
                    QRectF(left, top + level * pitch, width, pitch - gap)
                )
    for (ink, opacity), same in boxes.items():
        canvas.fill(same, ink, opacity)


def paint_solution_marks(canvas: Canvas, area: QRectF, icicle: Icicle, total: int) -> None:
    marks = [
        (
            area.left() + area.width() * ((piece.first - 1) / total),
            area.width() * (piece.nodes / total),
            piece.found,
        )
        for piece in icicle.pieces
        if piece.found
    ]
    total_found = sum(found for *_, found in marks)
    if total_found <= _MOST_DOTS:
        for left, width, _ in marks:
            if total_found <= _MOST_STARS:
                canvas.star(left + width / 2, area.top() + 5.5, 6, canvas.theme.solution)
            else:
                canvas.disc(left + width / 2, area.top() + 6, 2.4, canvas.theme.solution)
        return
    columns: dict[int, float] = defaultdict(float)
    for left, width, found in marks:
        covered = range(int(left // 3), int((left + width) // 3) + 1)
        for column in covered:
            columns[column] += found / len(covered)
    most, floor = max(columns.values()), area.top() + SOLUTION_BAND - 2
    heights = {column: 1 + (SOLUTION_BAND - 3) * found / most for column, found in columns.items()}
    bars = [QRectF(3 * column, floor - height, 2, height) for column, height in heights.items()]
    canvas.fill(bars, canvas.theme.solution)
