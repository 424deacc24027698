"""From a map's coordinates to a drawing in proportion."""

import math
from collections.abc import Callable, Sequence

from nqueens_gui.problems.graphs.graph import PLACES, Point

Projection = Callable[[float, float], Point]


def projection_for(points: Sequence[Point]) -> Projection:
    """It takes these points into the unit square, with north at the top."""
    flatten = _flattening(points)
    xs, ys = zip(*(flatten(*point) for point in points), strict=True)
    left, top = min(xs), max(ys)
    side = max(max(xs) - left, top - min(ys)) or 1

    def project(east: float, north: float) -> Point:
        x, y = flatten(east, north)
        return (x - left) / side, (top - y) / side

    return project


def fitted(points: Sequence[Point]) -> tuple[Point, ...]:
    """Moved and scaled into the unit square."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    side = max(max(xs) - left, max(ys) - top) or 1
    return tuple((round((x - left) / side, PLACES), round((y - top) / side, PLACES)) for x, y in points)


def _flattening(points: Sequence[Point]) -> Projection:
    longitudes, latitudes = zip(*points, strict=True)
    south, north = min(latitudes), max(latitudes)
    if max(-south, north) > 90.01 or max(map(abs, longitudes)) > 360:
        return lambda x, y: (x, y)  # not degrees, so it is flat already
    # A map that straddles 180°, as Russia's does, is narrower when longitudes run from 0 to 360.
    west, east = min(longitudes), max(longitudes)
    turned = [longitude % 360 for longitude in longitudes]
    is_turned = max(turned) - min(turned) < min(east - west - 1, 270)
    if is_turned:
        west, east = min(turned), max(turned)

    def from_middle(longitude: float) -> float:
        return math.radians((longitude % 360 if is_turned else longitude) - (west + east) / 2)

    if east - west > 200 or south <= 0 <= north:
        squeeze = 1 if east - west > 200 else math.cos(math.radians((south + north) / 2))
        return lambda longitude, latitude: (from_middle(longitude) * squeeze, math.radians(latitude))

    # Albers' equal-area conic, as in atlases, true to scale a sixth of the way from the top and bottom.
    low, high = (math.sin(math.radians(south + (north - south) * sixths / 6)) for sixths in (1, 5))
    cone = (low + high) / 2

    def conic(longitude: float, latitude: float) -> Point:
        radius = math.sqrt(max(0, 1 + low * high - 2 * cone * math.sin(math.radians(latitude)))) / cone
        angle = cone * from_middle(longitude)
        return radius * math.sin(angle), -radius * math.cos(angle)

    return conic
