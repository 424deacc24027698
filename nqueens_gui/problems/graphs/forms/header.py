"""The numbers of vertices and edges above a list of edges, which look like one more edge."""

import re
from typing import NamedTuple

from nqueens_gui.problems.graphs.forms.result import GraphForm, GraphRead, finished
from nqueens_gui.problems.graphs.graph import Draft
from nqueens_gui.text.errors import InputError

_COUNT = re.compile(r"[0-9]{1,9}")


class EdgeLine(NamedTuple):
    line: int
    fields: list[str]  # an edge's two names, or a vertex's one


class SizeHeader:
    """Two numbers on top, on one line or on two, that may or may not give the graph's size."""

    def __init__(self, top: list[EdgeLine], below: list[EdgeLine]) -> None:
        self._top = top
        self._vertices, self._edges = (int(name) for row in top for name in row.fields)
        self._pairs = [(int(row.fields[0]), int(row.fields[1])) for row in below]
        self._ends = {end for pair in self._pairs for end in pair}
        self._first = 0 if 0 in self._ends else 1
        self._holds_the_vertices = max(self._ends, default=1) < self._first + self._vertices
        # Some lists give each edge twice, and count it once.
        self._counts_the_edges = self._edges == len(below) or (
            self._edges not in self._ends and self._edges == len(set(map(frozenset, self._pairs)))
        )

    def is_true(self) -> bool:
        if not (self._holds_the_vertices and self._counts_the_edges):
            return False
        if not {self._vertices, self._edges} <= self._ends:
            return True
        if len(self._top) == 2:
            return False  # as vertices they change nothing
        raise InputError(
            "Line {line} could be an edge, or the numbers of vertices and edges. If it is an edge, "
            "put the line “from to” above it. If not, write it as “p edge {vertices} {edges}”.",
            line=self._top[0].line,
            vertices=self._vertices,
            edges=self._edges,
        )

    def is_nearly_true(self) -> bool:
        """As in a file that was cut short, or whose vertices were miscounted."""
        return self._edges > max(self._ends, default=self._edges) and (
            self._holds_the_vertices or self._counts_the_edges
        )

    def graph(self) -> GraphRead:
        draft = Draft()
        draft.add_numbered(self._vertices, self._first)
        for one, other in self._pairs:
            draft.join(str(one), str(other))
        return finished(draft, GraphForm.HEADER)


def size_header(rows: list[EdgeLine]) -> SizeHeader | None:
    if not all(_COUNT.fullmatch(name) for row in rows for name in row.fields):
        return None
    shape = [len(row.fields) for row in rows]
    height = 2 if shape[:3] == [1, 1, 2] else 1
    if sum(shape[:height]) != 2 or 1 in shape[height:]:
        return None
    return SizeHeader(rows[:height], rows[height:])
