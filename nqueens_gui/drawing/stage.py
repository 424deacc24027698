"""Where everything goes on a stage. The window's presentation and exported slides share it."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QMarginsF, QRectF, QSizeF

from nqueens_gui.drawing.canvas import MIDDLE_LEFT, RIGHT, TOP_LEFT, Canvas
from nqueens_gui.drawing.fonts import text_width, wrapped_height
from nqueens_gui.drawing.heading import heading_height
from nqueens_gui.drawing.sizing import Sizing
from nqueens_gui.teaching.panels import USUAL_PANELS

_MOST_ACROSS = 3

# A panel, "heading", "sentence" or "caption", with the index of the run that it shows.
Part = tuple[str, int]


def padding(sizing: Sizing) -> QMarginsF:
    """From the edge of a part's card to what is in it."""
    return QMarginsF(8, 4, 8, 4) * sizing.unit


def sentence_size(sizing: Sizing) -> int:
    return round(1.7 * sizing.type)


def arrange(
    area: QRectF, sizing: Sizing, show: Sequence[str], runs: int = 1, caption: str = "", aspect: float = 1
) -> dict[Part, QRectF]:
    """The card of each part. `aspect` is that of the problem's picture."""
    gap, pad = round(4 * sizing.unit), 2 * padding(sizing).top()
    area, cards = area.adjusted(gap, gap, -gap, -gap), {}
    if caption:
        size = caption_size(sizing)
        height = wrapped_height(caption, area.width() - 4 * pad - _number_width(sizing), size, True)
        cards["caption", 0], area = _top(area, min(max(height, 2.35 * size), 0.3 * area.height()) + pad, gap)
    own = [name for name in show if runs == 1 or name in USUAL_PANELS]
    shared = [name for name in show if name not in own]
    if shared:
        area, foot = _top(area, area.height() - 2.8 * sizing.least - pad - gap, gap)
        cards |= {("sentence", run): card for run, card in enumerate(_columns(foot, [1] * runs, gap))}
    halves = _columns(area, [1] * runs, gap)
    if shared:  # beneath both runs
        _, below = _top(area, 0.6 * area.height() if own else heading_height(sizing) + pad, gap)
        cards |= {
            (name, 0): card for name, card in zip(shared, _grid(below, shared, gap, aspect), strict=True)
        }
        halves = [
            QRectF(half.topLeft(), QSizeF(half.width(), below.top() - gap - half.top())) for half in halves
        ]
    for run, half in enumerate(halves):
        cards["heading", run], rest = _top(half, heading_height(sizing) + pad, gap)
        if runs > 1 and len(own) == 2 and not shared:
            cards["tree", run], rest = _top(rest, 0.55 * rest.height(), gap)
            wide = min(aspect * rest.height(), 0.65 * rest.width())
            cards["board", run], cards["sentence", run] = _columns(rest, [wide, rest.width() - wide], gap)
        elif own:
            if not shared:
                lines = 2.35 * sentence_size(sizing) * (0.72 if caption else 1) * (1.25 if runs > 1 else 1)
                rest, cards["sentence", run] = _top(rest, rest.height() - lines - pad - gap, gap)
            cards |= {
                (name, run): card for name, card in zip(own, _grid(rest, own, gap, aspect), strict=True)
            }
    return {part: QRectF(card.toRect()) for part, card in cards.items()}


def caption_size(sizing: Sizing) -> int:
    return round(1.35 * sizing.type)


def _number_width(sizing: Sizing) -> float:
    return text_width("000/000", sizing.small) + sizing.small / 2


def paint_caption(canvas: Canvas, area: QRectF, caption: str, number: str = "") -> None:
    canvas.text(area.right(), area.center().y(), number, canvas.sizing.small, canvas.theme.muted, RIGHT)
    area = area.adjusted(0, 0, -_number_width(canvas.sizing), 0)
    size = caption_size(canvas.sizing)
    while (
        size > canvas.sizing.least and wrapped_height(caption, area.width(), size, True) > area.height() + 1
    ):
        size -= 1
    fits = wrapped_height(caption, area.width(), size, True) <= area.height() + 1
    with canvas.clipped(area):
        canvas.wrapped(area, caption, size, canvas.theme.text, MIDDLE_LEFT if fits else TOP_LEFT, bold=True)


def _top(area: QRectF, height: float, gap: float) -> tuple[QRectF, QRectF]:
    return QRectF(area.left(), area.top(), area.width(), height), area.adjusted(0, height + gap, 0, 0)


def _columns(area: QRectF, shares: Sequence[float], gap: float) -> list[QRectF]:
    unit = (area.width() - gap * (len(shares) - 1)) / sum(shares)
    lefts = accumulate((share * unit + gap for share in shares), initial=area.left())
    return [
        QRectF(left, area.top(), share * unit, area.height())
        for left, share in zip(lefts, shares, strict=False)
    ]


def _grid(area: QRectF, names: Sequence[str], gap: float, aspect: float) -> list[QRectF]:
    """The picture takes no more width than it can use."""
    if len(names) > _MOST_ACROSS:
        above, below = _top(area, (area.height() - gap) / 2, gap)
        return _grid(above, names[: len(names) // 2], gap, aspect) + _grid(
            below, names[len(names) // 2 :], gap, aspect
        )
    board = min(aspect * area.height() / area.width(), min(aspect, 1.4) * (0.34 if len(names) == 2 else 0.26))
    other = (1 - board) / max(len(names) - 1, 1)
    return _columns(area, [board if name == "board" else other for name in names], gap)
