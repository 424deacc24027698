"""The example programs that come with the application."""

from pathlib import Path
from typing import NamedTuple

from nqueens_gui.text.resources import resource
from nqueens_gui.text.translation import translatable


class ExampleProgram(NamedTuple):
    name: str
    title: str  # it goes through `tr` when it is shown

    @property
    def file(self) -> Path:
        return resource(f"programs/{self.name}.py")


EXAMPLE_PROGRAMS = (
    ExampleProgram("permutations", translatable("Permutations")),
    ExampleProgram("subsets", translatable("Subsets")),
    ExampleProgram("maze", translatable("A way through a maze")),
    ExampleProgram("knights_tour", translatable("A knight's tour")),
    ExampleProgram("knapsack", translatable("Knapsack, without a bound and with one")),
    ExampleProgram("fibonacci", translatable("Fibonacci numbers, without a cache and with one")),
)
