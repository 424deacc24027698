"""Map colouring: the rules and the flags."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from operator import and_, or_
from types import MappingProxyType
from typing import Any, NamedTuple, Self, cast

from nqueens_gui.counting.derived import SolutionsTree, UncutTree
from nqueens_gui.counting.tree import ComputedTree
from nqueens_gui.counting.walking import SharedCounts
from nqueens_gui.problems.colouring.colours import colours_given, initials_of, parse_colours
from nqueens_gui.problems.colouring.counting import colourings, count_colourings
from nqueens_gui.problems.graphs.graph import Graph, GraphProblem
from nqueens_gui.problems.graphs.kind import AS_GRAPH, GRAPH, GraphKind, vertex_name
from nqueens_gui.problems.kind import FIX, ORDER, SYMMETRY, Option, Parts, Values
from nqueens_gui.search.modes import NAIVE, PRUNED
from nqueens_gui.search.problem import AlongPath, values_in
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import Search
from nqueens_gui.search.steps import Choice, Choices, Conflict
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.names import Name, fixes_of, name_typed, pair_typed, pairs_in
from nqueens_gui.text.parsing import switch_in
from nqueens_gui.text.translation import translatable

_USUAL_COLOURS = 3
SAME_COLOUR = "same colour"  # why a node is cut


class _Coloured(NamedTuple):
    """The state after a path. Sets of vertices are masks."""

    barred: tuple[int, ...]  # for each colour, the neighbours of those that have it, and all fixed to another
    open: int
    used: int  # the highest colour so far


@dataclass(frozen=True)
class Colouring(GraphProblem):
    """Variable 1 is the first vertex. With symmetry, the colours used are always the lowest."""

    name = "colouring"
    mode_names = ("naive", "pruned", "grouped", "forward", "fewest", "arc")
    is_binary = all_modes_find_alike = True

    colours: int
    symmetry: bool = False
    colour_names: tuple[str, ...] = field(default=(), kw_only=True)  # none, or one for each colour
    fixed: Choices = field(default=(), kw_only=True)  # sorted; each of these vertices has only that colour

    def __post_init__(self) -> None:
        if self.fixed and self.symmetry:
            raise InputError("Symmetry does not go with fixed colours, as the colours are then not alike.")

    @cached_property
    def domains(self) -> tuple[int, ...]:
        only = {vertex: 1 << colour - 1 for vertex, colour in self.fixed}
        return tuple(
            only.get(vertex, (1 << self.colours) - 1) for vertex in range(1, len(self.graph.names) + 1)
        )

    @cached_property
    def value_names(self) -> tuple[Name, ...]:
        """Names that are all numbers are numbers, so that a digit typed in practice is the one seen."""
        names = self.colour_names
        if all(name.isascii() and name.isdigit() and str(int(name)) == name for name in names):
            return tuple(map(int, names) if names else range(1, self.colours + 1))
        return names

    @cached_property
    def initials(self) -> tuple[str, ...]:
        """Each colour's label, where there is room for only a character or two."""
        return initials_of([*map(str, self.value_names)])

    def on(self, graph: Graph, old_names: Mapping[str, str] = MappingProxyType({})) -> Self:
        colours = {self.name_of_variable(vertex): colour for vertex, colour in self.fixed}
        named = enumerate((old_names.get(name, name) for name in graph.names), 1)
        fixed = tuple((vertex, colours[name]) for vertex, name in named if name in colours)
        return replace(super().on(graph), fixed=fixed)

    def conflict(self, path: Choices) -> Conflict | None:
        vertex, colour = path[-1]
        return self._clash(path) if self._coloured(path).barred[colour - 1] >> vertex - 1 & 1 else None

    def first_conflict(self, path: Choices) -> Conflict | None:
        barred, masks = [0] * self.colours, self.graph.masks
        for depth, (vertex, colour) in enumerate(path, 1):
            if barred[colour - 1] >> vertex - 1 & 1:
                return self._clash(path[:depth])
            barred[colour - 1] |= masks[vertex - 1]
        return None

    def offered(self, path: Choices, variable: int) -> Sequence[Choice]:
        choices = self.choices[variable - 1]
        return choices[: self.used(path) + 1] if self.symmetry else choices

    def safe(self, path: Choices, variable: int) -> Sequence[Choice]:
        barred, bit = self._coloured(path).barred, 1 << variable - 1
        return [choice for choice in self.offered(path, variable) if not barred[choice[1] - 1] & bit]

    def values_left(self, path: Choices) -> Sequence[int]:
        return self._left(path)

    def first_with_none_left(self, path: Choices) -> int | None:
        barred, open_vertices, _ = self._coloured(path)
        return next(values_in(reduce(and_, barred, open_vertices)), None)

    def first_with_fewest_left(self, path: Choices) -> int:
        """Counts the lost colours of all open vertices at once.

        `lost[k]` is the set of those that have lost at least k colours, and each colour moves the vertices
        that it is barred from up by one. If red is barred from {a, b} and green from {b, c}, then `lost` ends
        as [{a, b, c}, {a, b, c}, {b}], and b has the fewest left.
        """
        barred, open_vertices, _ = self._coloured(path)
        lost = [open_vertices]
        for mask in barred:
            lost = [open_vertices, *filter(None, map(or_, [*lost[1:], 0], [each & mask for each in lost]))]
        return next(values_in(lost[-1]))

    def neighbours(self, variable: int) -> Sequence[int]:
        return list(values_in(self.graph.masks[variable - 1]))

    def used(self, path: Choices) -> int:
        return self._coloured(path).used

    def weight(self, path: Choices) -> int:
        return math.perm(self.colours, self.used(path)) if self.symmetry else 1

    def key(self, path: Choices) -> int:
        """Packs the open vertices that each colour is barred from, sorted, as colours may swap names.

        A fixed vertex is barred from the other colours, so that only colours that are alike for it swap.
        """
        barred, open_vertices, used = self._coloured(path)
        key, size = (used + 1 if self.symmetry else 1) << self.depth | open_vertices, self.depth
        for mask in sorted([near for mask in barred if (near := mask & open_vertices)]):
            key = key << size | mask
        return key

    def solutions_below(self, path: Choices, progress: Progress) -> tuple[int, int] | None:
        """Counts those found and those that they stand for, in a good order. None if it runs out of room."""
        barred, open_vertices, used = self._coloured(path)
        in_use = barred[:used] if self.symmetry else barred
        counts = count_colourings(self.graph.masks, in_use, open_vertices, self.colours, progress)
        if counts is None:
            return None
        weighed = (ways * math.perm(self.colours, used) for used, ways in counts.items())
        return sum(counts.values()), sum(weighed if self.symmetry else counts.values())

    def all_solutions(self, progress: Progress) -> Iterator[Choices]:
        """Yields the solutions of `pruned` without symmetry, in its order."""
        found = colourings(self.graph.masks, self._coloured(()).barred, progress)
        return (tuple([(vertex, colour + 1) for vertex, colour in enumerate(each, 1)]) for each in found)

    def uncut_below(self, path: Choices) -> Sequence[int]:
        if not self.symmetry:
            return super().uncut_below(path)
        return _offered_below(self.colours, self.used(path), self.depth)[: self.depth - len(path)]

    def name_of_variable(self, variable: int) -> str:
        return self.graph.names[variable - 1]

    def name_of_value(self, choice: Choice) -> Name:
        return self.value_names[choice[1] - 1]

    def _clash(self, path: Choices) -> Conflict | None:
        vertex, colour = path[-1]
        near = self.graph.neighbours[vertex - 1]
        blamed = [each for each in path if each[1] == colour and each[0] - 1 in near]
        return Conflict(SAME_COLOUR, path[-1], tuple(blamed)) if blamed else None

    @cached_property
    def _coloured(self) -> Callable[[Choices], _Coloured]:
        masks = self.graph.masks

        def after(before: _Coloured, choice: Choice) -> _Coloured:
            (vertex, colour), barred = choice, list(before.barred)
            barred[colour - 1] |= masks[vertex - 1]
            return _Coloured(tuple(barred), before.open & ~(1 << vertex - 1), max(before.used, colour))

        at_root = tuple(
            sum(1 << vertex - 1 for vertex, only in self.fixed if only != colour)
            for colour in range(1, self.colours + 1)
        )
        return AlongPath(_Coloured(at_root, (1 << self.depth) - 1, 0), after)

    @cached_property
    def _left(self) -> Callable[[Choices], tuple[int, ...]]:
        neighbours = self.graph.neighbours

        def after(before: tuple[int, ...], choice: Choice) -> tuple[int, ...]:
            left, others = list(before), ~(1 << choice[1] - 1)
            for vertex in neighbours[choice[0] - 1]:
                left[vertex] &= others
            return tuple(left)

        return AlongPath(self.domains, after)


@lru_cache(maxsize=64)
def _offered_below(colours: int, used: int, height: int) -> tuple[int, ...]:
    """Counts the nodes on each level below one that has used `used` colours, under symmetry.

    A node with u colours used has u children like it, and one with a colour more. With three colours, the
    levels below the root have 1, 2, 5 and 14 nodes.
    """
    nodes, levels = [int(each == used) for each in range(colours + 1)], []
    for _ in range(height):
        nodes = [0, *(u * nodes[u] + nodes[u - 1] for u in range(1, colours + 1))]
        levels.append(sum(nodes))
    return tuple(levels)


class ColouringKind(GraphKind):
    name = Colouring.name
    other_names = ("coloring", "map-colouring", "map-coloring", "graph-colouring", "graph-coloring")
    title = translatable("Colouring")
    parts = Parts(
        wording="nqueens_gui.problems.colouring.teaching:ColouringWording",
        picture="nqueens_gui.problems.colouring.picture:ColouringPicture",
        printout="nqueens_gui.problems.colouring.picture:ColouringPrintout",
        tutor="nqueens_gui.problems.colouring.teaching:ColouringTutor",
        code_guide="nqueens_gui.problems.colouring.teaching:ColouringGuide",
        exercises="nqueens_gui.problems.colouring.teaching:ColouringExercises",
        window="nqueens_gui.problems.colouring.window:ColouringPart",
    )
    usual_graph = "australia"
    options = (
        GRAPH,
        Option(
            "colours", ("--colours", "--colors"),
            translatable("1 to 12, or their names, such as red,green,blue (default: 3)"), "K|NAMES",
            parse_colours, label=translatable("Colours"),
        ),
        ORDER,
        FIX,
        SYMMETRY._replace(label=translatable("Symmetry")),
        AS_GRAPH,
    )  # fmt: skip

    def problem_on(self, graph: Graph, values: Values, *, as_graph: bool) -> Colouring:
        given = colours_given(values.get("colours", _USUAL_COLOURS))
        count, names = (given, ()) if isinstance(given, int) else (len(given), given)
        problem = Colouring(
            graph, count, switch_in(values, "symmetry"), as_graph=as_graph, colour_names=names
        )
        pairs = [(vertex_name(graph, name), colour) for name, colour in pairs_in(values.get("fix", ()))]
        try:
            fixes = fixes_of(pairs, graph.names, [problem.value_names] * problem.depth, any_case=True)
        except InputError as error:
            if names or "values" not in error.fields or not str(error.fields["value"])[1].isalpha():
                raise
            raise InputError(
                "{refusal} To use names, give the colours as names, such as red,green,blue.", refusal=error
            ) from error
        return replace(problem, fixed=tuple((vertex + 1, colour + 1) for vertex, colour in fixes.items()))

    def values_of(self, problem: Colouring) -> dict[str, Any]:
        fixes = [
            pair_typed(problem.name_of_variable(each[0]), problem.name_of_value(each))
            for each in problem.fixed
        ]
        own = {
            "colours": [*problem.colour_names] or problem.colours,
            "fix": fixes,
            "symmetry": problem.symmetry,
        }
        return super().values_of(problem) | {key: value for key, value in own.items() if value}

    def as_typed(self, problem: Any) -> dict[str, str]:
        colours = ", ".join(map(name_typed, problem.colour_names or [problem.colours]))
        return super().as_typed(problem) | {"colours": colours}

    def is_own(self, problem: Any) -> bool:
        return super().is_own(problem) or bool(problem.fixed or problem.colour_names)

    def line_of(self, problem: Colouring, solution: Choices) -> str:
        return " ".join(name_typed(problem.name_of_value(choice)) for choice in sorted(solution))

    def tree(self, search: Search, counts: SharedCounts) -> ComputedTree:
        """Naive needs only the number of solutions, which is the same in any order of the vertices."""
        if search.mode is not NAIVE:
            return super().tree(search, counts)
        problem = cast(Colouring, search.problem)
        pruned = counts.walked(Search(problem, PRUNED))
        return UncutTree(search, SolutionsTree(pruned, problem.solutions_below))

    def solutions(self, problem: Colouring, counts: SharedCounts, progress: Progress) -> Iterator[str]:
        return (self.line_of(problem, solution) for solution in problem.all_solutions(progress))

    def without_symmetry(self, problem: Colouring) -> Colouring:
        return replace(problem, symmetry=False)


KIND = ColouringKind()
