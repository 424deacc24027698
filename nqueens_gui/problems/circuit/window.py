"""What a circuit adds to the window."""

from nqueens_gui.problems.graphs.window import GraphPart
from nqueens_gui.search.steps import Choice


class CircuitPart(GraphPart):
    def tip(self, choice: Choice) -> str:
        return self.about(choice[1] - 1)
