"""Where a graph's vertices go. The same graph always gets the same places."""

import math
from functools import lru_cache

from nqueens_gui.problems.graphs.graph import Graph, Point

_SMALL = 60  # vertices
_GAP = 0.78  # between a map's vertices, as a share of what a square grid of as many would give


def positions_of(graph: Graph) -> tuple[Point, ...]:
    """Its own, if it has them. Otherwise this can take a second, so keep it off the GUI thread."""
    if graph.regions and graph.positions == tuple(region.label_point for region in graph.regions):
        return _pushed_apart(graph.positions, *extent_of(graph))
    return graph.positions or _laid_out(len(graph.names), graph.edges)


def extent_of(graph: Graph) -> Point:
    """Of the sheet that it lies on: a small graph has a square, with room to draw more."""
    if graph.regions:
        points = tuple(point for each in graph.regions for ring in each.outlines for point in ring)
    else:
        points = positions_of(graph) if len(graph.names) > _SMALL else ((1, 1),)
    xs, ys = zip(*points, strict=True)
    return max(*xs, 0.05), max(*ys, 0.05)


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


@lru_cache(maxsize=128)  # as many as undo holds
def _laid_out(size: int, edges: tuple[tuple[int, int], ...]) -> tuple[Point, ...]:
    from nqueens_gui.problems.graphs.springs import lay_out

    return lay_out(size, edges)
