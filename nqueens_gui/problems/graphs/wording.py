"""The words that the problems on a graph share."""

from types import MappingProxyType
from typing import TypeVar

from nqueens_gui.problems.graphs.problem import GraphProblem
from nqueens_gui.teaching.wording import Sentence, Wording
from nqueens_gui.text.translation import tr, tr_n, translatable

OnGraph = TypeVar("OnGraph", bound=GraphProblem)

TITLES = MappingProxyType(
    {
        "australia": translatable("Australia"),
        "usa": translatable("USA"),
        "poland": translatable("Poland"),
        "house": translatable("House"),
        "petersen": translatable("Petersen graph"),
        "dodecahedron": translatable("Dodecahedron"),
    }
)
_LONGEST_LABEL, _KEPT_END = 10, 3  # characters; long names often differ only at their end


class GraphWording(Wording[OnGraph]):
    def graph_title(self) -> str:
        graph = self.problem.graph
        if graph.built_in:
            return tr(TITLES[graph.built_in])
        if graph.regions:
            return tr_n("{count} region", "{count} regions", len(graph.names))
        return tr_n("{count} vertex", "{count} vertices", len(graph.names))

    def instance(self) -> str:
        return self.graph_title()

    def file_stem(self) -> str:
        return "-".join(filter(None, (self.problem.name, self.problem.graph.built_in)))

    def picture_name(self) -> str:
        return tr("Map") if self.problem.shows_map else tr("Graph")

    def how_to_edit(self) -> str:
        return tr(
            "Drag a vertex; click two to join or part them; double-click to add one; right-click to remove. "
            "After Tab: the arrows choose, Shift and an arrow moves, Enter picks, and Delete removes."
        )

    def about_copy(self) -> Sentence:
        return Sentence(tr("Copied the graph as text."), tr("Each line is an edge, or a vertex alone."))

    def name(self, vertex: int) -> str:
        """For a sentence. If the map labels a region by a code, that comes first, so that it can be found."""
        graph = self.problem.graph
        name = graph.names[vertex]
        label = graph.regions[vertex].short_name if graph.regions else name
        return name if label == name else f"{label} ({name})"

    def short_name(self, vertex: int) -> str:
        """For a label. Vertices are numbered from 0 here."""
        graph = self.problem.graph
        name = graph.regions[vertex].short_name if graph.regions else graph.names[vertex]
        return (
            name
            if len(name) <= _LONGEST_LABEL
            else f"{name[: _LONGEST_LABEL - _KEPT_END - 1]}…{name[-_KEPT_END:]}"
        )
