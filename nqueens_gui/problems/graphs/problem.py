"""What the problems on a graph have in common."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from nqueens_gui.problems.graphs.graph import Graph
from nqueens_gui.search.problem import Problem


@dataclass(frozen=True)
class GraphProblem(Problem):
    graph: Graph
    as_graph: bool = field(default=False, kw_only=True)  # a map is drawn without its regions

    @property
    def shows_map(self) -> bool:
        return bool(self.graph.regions) and not self.as_graph

    @cached_property
    def bare(self) -> "GraphProblem":
        return replace(self, graph=Graph(self.graph.names, self.graph.edges), as_graph=False)
