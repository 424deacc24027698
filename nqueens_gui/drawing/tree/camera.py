"""What part of the tree a viewport shows, and how large."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF

from nqueens_gui.drawing.sizing import Sizing
from nqueens_gui.drawing.tree.fitting import FOOTROOM, HEADROOM, ROOMY_PITCH, TIGHT_PITCH
from nqueens_gui.drawing.tree.layout import LABEL_SIZE, LaidOutNode, Style, TreeLayout

_LOOSEST = 96  # from one level to the next, at scale 1
_SIDE_ROOM = 8
_MOST_STRETCH = 4
_SCALE_STEP = 1.06


@dataclass(frozen=True)
class Camera:
    """The point of the tree in the middle of the viewport: `x` across, `row` down."""

    x: float
    row: float
    scale: float
    stretch: float = 1  # moves nodes apart without making them larger

    def towards(self, other: "Camera", share: float) -> "Camera":
        return Camera(
            self.x + (other.x - self.x) * share,
            self.row + (other.row - self.row) * share,
            self.scale * (other.scale / self.scale) ** share,
            self.stretch + (other.stretch - self.stretch) * share,
        )

    def is_near(self, other: "Camera") -> bool:
        moves = abs(self.x - other.x) * self.scale, abs(self.row - other.row) * _LOOSEST
        zooms = abs(self.scale / other.scale - 1), abs(self.stretch - other.stretch)
        return max(moves) < 0.5 and max(zooms) < 0.004


class Projection:
    """Between the tree and a viewport. Rows spread to fill the height, so they stay put as it grows."""

    def __init__(self, camera: Camera, viewport: QRectF, style: Style) -> None:
        self.camera, self.viewport, self.style = camera, viewport, style
        self.scale = scale = camera.scale
        self.across = scale * camera.stretch
        room = (viewport.height() - (HEADROOM + FOOTROOM) * scale) / style.rows
        self.pitch = min(max(room, _least_pitch(style) * scale), _LOOSEST * max(scale, 1))
        self.origin_x = viewport.center().x() - camera.x * self.across
        self.origin_y = viewport.center().y() - (FOOTROOM - HEADROOM) / 2 * scale - camera.row * self.pitch

    def y_of(self, row: float) -> float:
        return self.origin_y + row * self.pitch

    def point_of(self, node: LaidOutNode) -> QPointF:
        return QPointF(self.origin_x + node.x * self.across, self.y_of(node.row))

    def panned(self, by: QPointF) -> Camera:
        camera = self.camera
        return replace(camera, x=camera.x - by.x() / self.across, row=camera.row - by.y() / self.pitch)

    def zoomed(self, scale: float, about: QPointF) -> Camera:
        """The point under `about` stays there."""
        x, row = (about.x() - self.origin_x) / self.across, (about.y() - self.origin_y) / self.pitch
        after = Projection(replace(self.camera, scale=scale), self.viewport, self.style)
        return after.panned(about - QPointF(after.origin_x + x * after.across, after.y_of(row)))


def least_scale(sizing: Sizing) -> float:
    return max(sizing.least, 0.8 * sizing.type) / LABEL_SIZE


def room_in(viewport: QRectF, sizing: Sizing) -> QSizeF:
    """At scale 1, for a tree that is drawn as small as can be read."""
    return viewport.size() / least_scale(sizing) - QSizeF(2 * _SIDE_ROOM, 0)


def fitting(layout: TreeLayout, viewport: QRectF, sizing: Sizing, largest: float = math.inf) -> Camera:
    """All of the tree, however small that makes it."""
    across = viewport.width() / (layout.width + 2 * _SIDE_ROOM)
    down = viewport.height() / (layout.style.rows * _least_pitch(layout.style) + HEADROOM + FOOTROOM)
    # Few scales, as each has its own glyphs to draw.
    stepped = _SCALE_STEP ** math.floor(math.log(max(across, 0.005), _SCALE_STEP))
    if layout.style.is_tight and not layout.snapshot.tree.problem.has_rules:
        largest = min(largest, max(sizing.unit, least_scale(sizing)))  # or long labels would hide the edges
    scale = max(min(stepped, down, 1.35 * sizing.unit, largest), 0.005)
    stretch = min(across / scale, _MOST_STRETCH) if layout.snapshot.has_ended else 1
    return Camera((layout.left + layout.right) / 2, layout.style.rows / 2, scale, stretch)


def following(
    layout: TreeLayout, viewport: QRectF, sizing: Sizing, focus: LaidOutNode, largest: float = math.inf
) -> Camera:
    """All of the tree at a readable size; or, if the user has opened more, the part around `focus`."""
    scale = least_scale(sizing)
    whole = fitting(layout, viewport, sizing, max(largest, scale))
    if whole.scale >= scale:
        return whole
    room, rows = room_in(viewport, sizing), layout.style.rows
    pitch = Projection(Camera(0, 0, scale), viewport, layout.style).pitch
    down = (room.height() - HEADROOM - FOOTROOM) * scale / pitch / 2
    if layout.may_squeeze:
        # A view too low for every row starts at the root, as long as that leaves the focus in it.
        row = max(min(down, whole.row), focus.row - down)
        return Camera(whole.x, row, scale, min(room.width() / layout.width, 1))
    across = room.width() / 2
    # Off centre, because what has been visited lies above and to the left.
    x = _held(focus.x - 0.5 * across, layout.left + across, layout.right - across)
    return Camera(x, _held(focus.row - 0.4 * down, down, rows - down), scale)


def _least_pitch(style: Style) -> float:
    if style.is_sketch:
        return 1
    return TIGHT_PITCH if style.is_tight else ROOMY_PITCH


def _held(value: float, least: float, most: float) -> float:
    return min(max(value, least), most) if least < most else (least + most) / 2
