"""Where a graph's vertices go. The same graph always gets the same places."""

import math
import threading
from functools import lru_cache
from weakref import WeakKeyDictionary

from nqueens_gui.problems.graphs.graph import Graph, Point

_SMALL = 60  # vertices
_GAP = 0.78  # between a map's vertices, as a share of what a square grid of as many would give

_LAID_OUT: WeakKeyDictionary[Graph, tuple[Point, ...]] = WeakKeyDictionary()
_LAYING_OUT = threading.Lock()


def positions_of(graph: Graph) -> tuple[Point, ...]:
    """Its own, if it has them. Otherwise this can take a second, so keep it off the GUI thread."""
    if graph.regions and graph.positions == tuple(region.label_point for region in graph.regions):
        return _pushed_apart(graph.positions, *extent_of(graph))
    return graph.positions or _LAID_OUT.get(graph) or _laid_out(graph)


def extent_of(graph: Graph) -> Point:
    """Of the sheet that it lies on: a small graph has a square, with room to draw more."""
    if graph.regions:
        points = tuple(point for each in graph.regions for ring in each.outlines for point in ring)
    else:
        points = positions_of(graph) if len(graph.names) > _SMALL else ((1, 1),)
    xs, ys = zip(*points, strict=True)
    return max(*xs, 0.05), max(*ys, 0.05)


def places_of(graph: Graph) -> tuple[Point, ...]:
    """On its sheet. A layout that starts in the corner goes to the middle, and one too large is shrunk."""
    places, extent = positions_of(graph), extent_of(graph)
    xs, ys = zip(*places, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    if (left, top) != (0, 0) and min(left, top, extent[0] - max(xs), extent[1] - max(ys)) > -0.001:
        return places
    shrink = max(width / extent[0], height / extent[1], 1)
    x, y = (extent[0] - width / shrink) / 2, (extent[1] - height / shrink) / 2
    return tuple((x + (each[0] - left) / shrink, y + (each[1] - top) / shrink) for each in places)


@lru_cache(maxsize=16)
def _pushed_apart(points: tuple[Point, ...], width: float, height: float) -> tuple[Point, ...]:
    """The vertices of small regions would cover each other."""
    gap = _GAP * math.sqrt(width * height / len(points))
    places = [complex(x + 1e-6 * index, y) for index, (x, y) in enumerate(points)]
    for _ in range(40):
        order = sorted(range(len(places)), key=lambda vertex: places[vertex].real)
        for rank, one in enumerate(order):
            for other in order[rank + 1 :]:
                apart = places[other] - places[one]
                if apart.real > gap:
                    break
                if 0 < abs(apart) < gap:
                    push = apart * (gap / abs(apart) - 1) / 2
                    places[one], places[other] = places[one] - push, places[other] + push
        places = [complex(min(max(p.real, 0), width), min(max(p.imag, 0), height)) for p in places]
    return tuple((place.real, place.imag) for place in places)


def is_laid_out(graph: Graph) -> bool:
    """Whether `positions_of` is quick."""
    return bool(graph.positions) or graph in _LAID_OUT


def _laid_out(graph: Graph) -> tuple[Point, ...]:
    from nqueens_gui.problems.graphs.springs import lay_out

    with _LAYING_OUT:  # two views may ask at once
        if graph not in _LAID_OUT:
            _LAID_OUT[graph] = lay_out(len(graph.names), graph.edges)
        return _LAID_OUT[graph]
