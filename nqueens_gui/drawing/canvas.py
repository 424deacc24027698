"""A QPainter with a theme and a few strokes. The screen and every export draw through it."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)
from PySide6.QtSvg import QSvgRenderer

from nqueens_gui.drawing.theme import Sizing, Theme
from nqueens_gui.text.language import resource

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
MIDDLE_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter

FOR_FIGURES = Sizing()
_OVERHANG = 1  # pixels at the end of a text, which have next to no ink
_BASELINE = 0.36  # how far it lies below the middle of a line, in sizes of type

# Draws a small shape about the origin. It must depend on its arguments alone, as its pixels are cached.
Glyph = Callable[..., None]


@cache
def font(size: int, bold: bool = False, mono: bool = False) -> QFont:
    face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont) if mono else QFont()
    face.setStyleHint(QFont.StyleHint.Monospace if mono else QFont.StyleHint.SansSerif)
    face.setPixelSize(max(size, 1))
    face.setBold(bold)
    face.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # so widths scale evenly
    return face


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, bold: bool = False, mono: bool = False) -> float:
    return metrics(size, bold, mono).horizontalAdvance(text)


@cache
def metrics(size: int, bold: bool, mono: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold, mono))


def size_to_fit(text: str, width: float, size: int, least: int, bold: bool = False) -> int:
    """Returns the largest size, from `size` down to `least`, at which one line fits the width.

    It needs no search, as widths scale evenly with the size.
    """
    return max(min(size, int(100 * width / max(text_width(text, 100, bold), 1))), least)


def largest_size(fits: Callable[[int], bool], size: int, least: int) -> int:
    """Shrinks type from `size` until it `fits`. It stops at `least`, which may still be too large."""
    return next(filter(fits, range(size, least, -1)), min(size, least))


@lru_cache(maxsize=1024)
def elided(text: str, width: float, size: int, bold: bool = False, mono: bool = False) -> str:
    """Returns as much of the text as fits the width, ending in "…" if that is not all of it."""
    return metrics(size, bold, mono).elidedText(text, Qt.TextElideMode.ElideRight, width)


@lru_cache(maxsize=256)
def wrapped_height(text: str, width: float, size: int, bold: bool = False) -> float:
    return _wrapped_area(text, width, size, bold).height() * bool(text)


def _wrapped_area(text: str, width: float, size: int, bold: bool) -> QRectF:
    return metrics(size, bold, False).boundingRect(QRectF(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text)


@lru_cache(maxsize=256)
def _with_long_words_elided(text: str, width: float, size: int, bold: bool) -> str:
    """Qt lets a word that it cannot break, such as a long sum, run out of the area with no mark."""

    def wraps(part: str) -> bool:
        return _wrapped_area(part, width, size, bold).width() <= width + _OVERHANG

    words = [text] if wraps(text) else re.split("([ \n])", text)
    return "".join(word if wraps(word) else elided(word, width, size, bold) for word in words)


@lru_cache(maxsize=1024)
def colour(name: str, opacity: float = 1.0) -> QColor:
    tinted = QColor(name)
    tinted.setAlphaF(opacity)
    return tinted


@lru_cache(maxsize=256)
def _pen(name: str | None, width: float = 1, dashed: bool = False) -> QPen:
    if name is None:
        return QPen(Qt.PenStyle.NoPen)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(colour(name), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


class Canvas:
    def __init__(
        self, painter: QPainter, theme: Theme, pixel_ratio: float | None = None, sizing: Sizing = FOR_FIGURES
    ) -> None:
        """With a `pixel_ratio`, glyphs are stamped from cached pixels. Without, all stays vector and text."""
        self.painter = painter
        self.theme = theme
        self.sizing = sizing
        self.pixel_ratio = pixel_ratio
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def text(
        self, x: float, y: float, text: str, size: int, ink: str, align: float = LEFT, *, bold: bool = False,
        mono: bool = False,
    ) -> float:  # fmt: skip
        """Draws a line whose middle is at `y`, elided where a clip would cut it. Returns its full width."""
        width = text_width(text, size, bold, mono)
        left = x - align * width
        if self.would_cut(left, left + width):
            clip = self.painter.clipBoundingRect()
            if left < clip.left():
                right = left + width
                text = metrics(size, bold, mono).elidedText(
                    text, Qt.TextElideMode.ElideLeft, right - clip.left()
                )
                left = right - text_width(text, size, bold, mono)
            text = elided(text, clip.right() - left + _OVERHANG, size, bold, mono)
            if self.would_cut(left, left + text_width(text, size, bold, mono)):
                return width  # Qt never shortens a single sign
        self.painter.setFont(font(size, bold, mono))
        self.painter.setPen(_pen(ink))
        self.painter.drawText(QPointF(left, y + _BASELINE * size), text)
        return width

    def would_cut(self, left: float, right: float) -> bool:
        """Says whether the clip hides any of this stretch. Cut with no mark, 1000 would read as 100."""
        if not self.painter.hasClipping():
            return False
        clip = self.painter.clipBoundingRect()
        return left < clip.left() - _OVERHANG or right > clip.right() + _OVERHANG

    def text_upward(self, x: float, bottom: float, text: str, size: int, ink: str) -> None:
        self.painter.save()
        self.painter.translate(x, bottom)
        self.painter.rotate(-90)
        self.text(0, 0, text, size, ink)
        self.painter.restore()

    def fitted(
        self, x: float, y: float, text: str, width: float, size: int, ink: str, align: float = LEFT, *,
        bold: bool = False,
    ) -> float:  # fmt: skip
        """Draws one line, shrunk as far as it can be read and then elided. Returns its width."""
        size = size_to_fit(text, width, size, self.sizing.least, bold)
        return self.text(x, y, elided(text, width + _OVERHANG, size, bold), size, ink, align, bold=bold)

    def caption(self, x: float, y: float, text: str, size: int, align: float = LEFT) -> None:
        """Draws muted text that comes again frame after frame, and so is stamped."""
        width = text_width(text, size)
        if self.would_cut(x - align * width, x + (1 - align) * width):
            self.text(x, y, text, size, self.theme.muted, align)
        else:
            self.stamp(x + (CENTRE - align) * width, y, 1, max(width / 2, size), _caption, text, size)

    def wrapped(
        self, area: QRectF, text: str, size: int, ink: str, place: Qt.AlignmentFlag = TOP_LEFT, *,
        bold: bool = False,
    ) -> None:  # fmt: skip
        self.painter.setFont(font(size, bold))
        self.painter.setPen(_pen(ink))
        text = _with_long_words_elided(text, area.width(), size, bold)
        self.painter.drawText(area, place.value | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, text)

    def paragraph(self, area: QRectF, text: str) -> None:
        """Draws muted, centred words where a picture would be."""
        self.wrapped(
            area.adjusted(8, 0, -8, 0), text, self.sizing.type, self.theme.muted, Qt.AlignmentFlag.AlignCenter
        )

    def fill(self, areas: Sequence[QRectF], ink: str, opacity: float = 1.0) -> None:
        """Fills rectangles with hard edges, as smoothed ones would show seams between neighbours."""
        if areas:
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(colour(ink, round(opacity, 2)))
            self.painter.drawRects(areas)
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def box(
        self, area: QRectF, fill: str | None, edge: str | None = None, width: float = 1, radius: float = 0,
        *, dashed: bool = False,
    ) -> None:  # fmt: skip
        self._set_pen_and_brush(fill, edge, width, dashed)
        self.painter.drawRoundedRect(area, radius, radius)

    def disc(
        self, x: float, y: float, radius: float, fill: str | None, edge: str | None = None, width: float = 1
    ) -> None:
        self._set_pen_and_brush(fill, edge, width)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def polygon(
        self,
        points: Sequence[tuple[float, float]],
        fill: str | None,
        edge: str | None = None,
        width: float = 1,
        *,
        dashed: bool = False,
    ) -> None:
        self._set_pen_and_brush(fill, edge, width, dashed)
        self.painter.drawPolygon([QPointF(*point) for point in points])

    def shape(
        self, shape: QPainterPath, fill: str | None, edge: str | None = None, width: float = 1,
        *, dashed: bool = False,
    ) -> None:  # fmt: skip
        self._set_pen_and_brush(fill, edge, width, dashed)
        self.painter.drawPath(shape)

    def plain_polygon(self, points: Sequence[tuple[float, float]], fill: str, edge: str) -> None:
        """Draws a large convex polygon several times more quickly, by smoothing only its hairline edge."""
        corners = QPolygonF([QPointF(*point) for point in points])
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.pixel_ratio is None)
        self._set_pen_and_brush(fill, None, 1)
        self.painter.drawConvexPolygon(corners)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._set_pen_and_brush(None, edge, 1 / (self.pixel_ratio or 1))
        self.painter.drawPolygon(corners)

    def many_lines(self, lines: Sequence[QLineF], ink: str, width: float) -> None:
        """Draws each line on a screen as a few hairlines, since Qt strokes wider ones ten times as slowly."""
        if self.pixel_ratio is None:
            self.lines(lines, ink, width)
            return
        hair = 1 / self.pixel_ratio
        reach = max(width - hair, 0) / 2
        for x, y in (
            [(0.0, 0.0)] if reach < 0.1 else [(-reach, 0.0), (reach, 0.0), (0.0, reach), (0.0, -reach)]
        ):
            self.painter.translate(x, y)
            self.lines(lines, ink, math.floor(10 * hair) / 10)
            self.painter.translate(-x, -y)

    def lines(self, lines: Sequence[QLineF], ink: str, width: float = 1) -> None:
        if lines:
            self.painter.setPen(_pen(ink, round(width, 1)))
            self.painter.drawLines(lines)

    def cross(self, x: float, y: float, arm: float, ink: str, width: float) -> None:
        strokes = QPainterPath()
        for lean in (arm, -arm):
            strokes.moveTo(x - lean, y - arm)
            strokes.lineTo(x + lean, y + arm)
        self._set_pen_and_brush(None, ink, width)
        self.painter.drawPath(strokes)

    def star(self, x: float, y: float, radius: float, ink: str, edge: str | None = None) -> None:
        reaches = [(radius * (0.45 if corner % 2 else 1), corner * math.pi / 5) for corner in range(10)]
        self.polygon([(x + reach * math.sin(a), y - reach * math.cos(a)) for reach, a in reaches], ink, edge)

    def stamp(
        self, x: float, y: float, scale: float, extent: float, glyph: Glyph, *details: Hashable
    ) -> None:
        """Draws `glyph(canvas, *details)`, which stays within `extent` of its origin, scaled and moved."""
        self.stamp_each([(x, y)], scale, extent, glyph, *details)

    def stamp_each(
        self,
        places: Iterable[tuple[float, float]],
        scale: float,
        extent: float,
        glyph: Glyph,
        *details: Hashable,
    ) -> None:
        ratio, painter = self.pixel_ratio, self.painter
        if ratio is None:
            for x, y in places:
                self.draw(x, y, scale, glyph, *details)
            return
        image, half = _pixels(self.theme, ratio, round(scale, 2), extent, glyph, details)
        for x, y in places:
            # On whole device pixels, so that nothing is resampled. `round` would send halves alternate ways.
            left, top = math.ceil(x * ratio - 0.5) - half, math.ceil(y * ratio - 0.5) - half
            if ratio == 1:  # the quicker call
                painter.drawImage(left, top, image)
            else:
                painter.drawImage(QPointF(left / ratio, top / ratio), image)

    def draw(self, x: float, y: float, scale: float, glyph: Glyph, *details: Hashable) -> None:
        """Draws a glyph as `stamp` does, but never from cached pixels, so that its text heeds the clip."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(scale, scale)
        glyph(self, *details)
        self.painter.restore()

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self.painter.opacity()
        self._set_opacity(before * opacity)
        yield
        self._set_opacity(before)

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(area.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    def _set_opacity(self, opacity: float) -> None:
        self.painter.setOpacity(opacity)
        self._set_pen_and_brush(None, None, 1)  # a PDF takes up an opacity only with a change of brush or pen

    def _set_pen_and_brush(
        self, fill: str | None, edge: str | None, width: float, dashed: bool = False
    ) -> None:
        self.painter.setPen(_pen(edge, round(width, 1), dashed))
        self.painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)


def _caption(canvas: Canvas, text: str, size: int) -> None:
    canvas.text(0, 0, text, size, canvas.theme.muted, CENTRE)


@contextmanager
def canvas_on(image: QImage, theme: Theme, pixel_ratio: float | None = None) -> Iterator[Canvas]:
    with QPainter(image) as painter:
        yield Canvas(painter, theme, pixel_ratio)


def clear_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


@lru_cache(maxsize=1200)
def _pixels(
    theme: Theme, ratio: float, scale: float, extent: float, glyph: Glyph, details: tuple[Hashable, ...]
) -> tuple[QImage, int]:
    """Returns a square image of the glyph, and half of its side."""
    half = math.ceil(extent * scale * ratio) + 1
    image = clear_image(2 * half, 2 * half)
    with canvas_on(image, theme) as canvas:
        canvas.stamp(half, half, scale * ratio, extent, glyph, *details)
    image.setDevicePixelRatio(ratio)
    return image, half


def inked(name: str, ink: str) -> QSvgRenderer:
    """Returns a one-colour SVG drawing of the resources, in this colour."""
    return QSvgRenderer(_text_of(name).replace("currentColor", ink).encode())


@cache
def _text_of(name: str) -> str:
    return resource(name).read_text(encoding="utf-8")
