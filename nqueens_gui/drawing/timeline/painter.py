"""Paints the whole search as an icicle along its node numbers."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QRectF

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.timeline.icicle import Icicle, Piece

SOLUTION_BAND = 12
_MOST_STARS, _MOST_DOTS = 20, 120  # more solutions than that are shown as a histogram
_SHADES = 12


def _span(area: QRectF, piece: Piece, total: int) -> tuple[float, float]:
    left = area.left() + area.width() * ((piece.first - 1) / total)
    return left, left + area.width() * (piece.nodes / total)


def paint_icicle(
    canvas: Canvas, area: QRectF, icicle: Icicle, total: int, n: int, each_piece: Callable[[], None]
) -> None:
    """Promising nodes are solid and cut ones are half as tall. Below the finest detail, shade is density."""
    theme, pitch = canvas.theme, (area.height() - SOLUTION_BAND) / n
    # On whole pixels, or the seams between pieces would make patterns of their own.
    tops = [round(area.top() + SOLUTION_BAND + level * pitch) for level in range(n + 1)]
    heights = [below - top - (pitch >= 4) for top, below in pairwise(tops)]
    boxes: dict[tuple[str, float], list[QRectF]] = defaultdict(list)
    for piece in icicle.pieces:
        each_piece()
        left, right = map(round, _span(area, piece, total))
        width, level = right - left - (right - left >= 8), piece.depth - 1
        if piece.is_cut:
            boxes[theme.cut, 0.7].append(QRectF(left, tops[level], width, (heights[level] + 1) // 2))
        else:
            boxes[theme.accent, 0.8].append(QRectF(left, tops[level], width, heights[level]))
        for lower, share in enumerate(piece.deeper, level + 1):
            if heights[lower] and (shade := round(share * _SHADES)):
                boxes[theme.accent, 0.62 * shade / _SHADES].append(
                    QRectF(left, tops[lower], width, heights[lower])
                )
    for (ink, opacity), same in boxes.items():
        canvas.fill(same, ink, opacity)


def paint_solution_marks(canvas: Canvas, area: QRectF, icicle: Icicle, total: int) -> None:
    _paint_false_marks(canvas, area, icicle, total)
    marks = [(*_span(area, piece, total), piece.found) for piece in icicle.pieces if piece.found]
    total_found = sum(found for *_, found in marks)
    if total_found <= _MOST_DOTS:
        for left, right, _ in marks:
            if total_found <= _MOST_STARS:
                canvas.star((left + right) / 2, area.top() + 5.5, 6, canvas.theme.solution)
            else:
                canvas.disc((left + right) / 2, area.top() + 6, 2.4, canvas.theme.solution)
        return
    columns: dict[int, float] = defaultdict(float)
    for left, right, found in marks:
        covered = range(int(left // 3), int(right // 3) + 1)
        for column in covered:
            columns[column] += found / total_found / len(covered)
    most, floor = max(columns.values()), area.top() + SOLUTION_BAND - 2
    heights = {column: 1 + (SOLUTION_BAND - 3) * found / most for column, found in columns.items()}
    bars = [QRectF(3 * column, floor - height, 2, height) for column, height in heights.items()]
    canvas.fill(bars, canvas.theme.solution)


def _paint_false_marks(canvas: Canvas, area: QRectF, icicle: Icicle, total: int) -> None:
    """Hollow, as in the tree; a crowd of them is a line along the top."""
    theme, spans = canvas.theme, [_span(area, piece, total) for piece in icicle.pieces if piece.false]
    if sum(piece.false for piece in icicle.pieces) > _MOST_STARS:
        canvas.fill([QRectF(left, area.top(), max(right - left, 2), 2) for left, right in spans], theme.cut)
        return
    for left, right in spans:
        canvas.star((left + right) / 2, area.top() + 5.5, 5, theme.card, theme.cut)
