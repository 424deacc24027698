"""Where a graph's vertices go. The same graph always gets the same places."""

from functools import lru_cache

from nqueens_gui.problems.graphs.graph import Graph, Point


def positions_of(graph: Graph) -> tuple[Point, ...]:
    """Its own, if it has them. Otherwise this can take a second, so keep it off the GUI thread."""
    return graph.positions or _laid_out(len(graph.names), graph.edges)


@lru_cache(maxsize=16)
def _laid_out(size: int, edges: tuple[tuple[int, int], ...]) -> tuple[Point, ...]:
    from nqueens_gui.problems.graphs.springs import lay_out

    return lay_out(size, edges)
