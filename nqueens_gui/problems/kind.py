"""What a kind of problem supplies: its flags, its instances, its parts and how to count its trees."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast

from nqueens_gui.counting.derived import GroupedTree, PermutationsTree, UncutTree
from nqueens_gui.counting.tree import ComputedTree
from nqueens_gui.counting.walking import SharedCounts
from nqueens_gui.search.modes import GROUPED, MODES, NAIVE, PERMUTATIONS, PRUNED, Mode
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import Search, Tally, TreeShape, may_have_children
from nqueens_gui.search.steps import START, Choices, Event, Step
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import LARGEST_FILE
from nqueens_gui.text.names import name_typed
from nqueens_gui.text.translation import translatable

Part = TypeVar("Part")
Values = Mapping[str, Any]  # The keys are the names of the options that were given.


class Option(NamedTuple):
    """One flag, which is also a keyword of the API and a key of a lesson."""

    name: str
    flags: tuple[str, ...]
    help: str  # goes through `tr` when shown
    metavar: str | None = None  # None for a switch
    parse: Callable[[str], object] = str
    repeats: bool = False
    is_stored: bool = True  # whether a lesson may have it
    label: str = ""  # in the window's editor, which leaves out an option with none; goes through `tr`


SYMMETRY = Option("symmetry", ("--symmetry",), translatable("leave out what symmetry makes alike"))
# A kind reads these two with `order_of` and `fixes_of`, and stores `names_first` and a list of `pair_typed`.
# Those are in `text/names.py`.
ORDER = Option(
    "order", ("--order",), translatable("the vertices or variables that come first, such as WA,Q,V"), "NAMES",
    label=translatable("Order"),
)  # fmt: skip
FIX = Option(
    "fix", ("--fix",),
    translatable("fix a queen on a square, such as 4,2 or b5, or a value, such as WA=red; repeatable"),
    "R,C|NAME=VALUE", repeats=True, label=translatable("Fixed values"),
)  # fmt: skip


class Origin(Enum):
    """Where the values of options came from. Those of a lesson or of the settings never name a file."""

    FLAGS = auto()
    API = auto()
    STORED = auto()


class Series(NamedTuple):
    """The place of an instance in a file of many."""

    number: int
    length: int
    instance_at: Callable[[int], "Instance"]  # It is quick, and may raise InputError.


class Instance(NamedTuple):
    """A problem that was just made or read, with what the user should be told about it."""

    problem: Problem
    how_read: str = ""  # a sentence, if it came from a user's text
    remark: str = ""  # a sentence on anything that had to change
    series: Series | None = None


_class_named = cache(resolve_name)  # Views ask for a part at every frame.


class Parts(NamedTuple):
    """The classes that show and teach a problem.

    Each is a class, or its name as `module:Class`, which is imported only when it is first needed.
    Where one is not given, its base class serves.
    """

    wording: type | str
    picture: type | str | None = None
    printout: type | str | None = None
    tutor: type | str | None = None
    code_guide: type | str | None = None
    exercises: type | str | None = None
    window: type | str | None = None
    records: type | str | None = None
    # A problem that does not name one of these goes without that feature.
    space_picture: type | str | None = None
    checks: type | str | None = None
    solution_classes: type | str | None = None

    def make(self, part: str) -> Any:
        """Returns a new object of a part that takes no arguments, or None if the part is not named."""
        return self.load(part, object)() if getattr(self, part) else None

    def load(self, part: str, base: type[Part]) -> type[Part]:
        """Returns the class that is named for a part, or else `base`."""
        named = getattr(self, part) or base
        return cast(type[Part], _class_named(named) if isinstance(named, str) else named)


class ProblemKind(ABC):
    """A family of instances, such as all Sudokus. A subclass needs only the first four names and `make`.

    Every start loads each kind, so its module leaves heavy imports to the methods that need them.
    """

    name: ClassVar[str]
    title: ClassVar[str]  # It goes through `tr` when shown.
    options: ClassVar[tuple[Option, ...]]
    parts: ClassVar[Parts]
    other_names: ClassVar[tuple[str, ...]] = ()
    commands: ClassVar[Mapping[str, str]] = {}  # its own commands, each as `module:COMMAND`
    own_modes: ClassVar[tuple[Mode, ...]] = ()  # the modes that no other problem has
    largest_file: ClassVar[int] = LARGEST_FILE  # the most bytes that `read` takes
    file_types: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # extensions, under a translatable label
    own_suffixes: ClassVar[tuple[str, ...]] = ()  # the extensions that no other kind's files have

    @abstractmethod
    def make(self, values: Values, origin: Origin) -> Instance:
        """Makes an instance, in which a missing option takes its default. Raises InputError."""

    def values_of(self, problem: Any) -> dict[str, Any]:
        """Returns plain numbers, strings and lists from which `make` gives this problem again, with no file.

        That must hold for any origin. By default each option is the problem's attribute of the same name.
        """
        stored = {option.name: getattr(problem, option.name) for option in self.options if option.is_stored}
        return cast(dict[str, Any], json.loads(json.dumps(stored)))  # This turns tuples into lists.

    def line_of(self, problem: Any, solution: Choices) -> str:
        """Returns a solution as the `solutions` command prints it: by default, each variable's value."""
        return " ".join(str(problem.name_of_value(choice)) for choice in sorted(solution))

    def read(self, text: str, present: Problem) -> Instance:
        """Reads text that was opened, pasted or dropped while `present` was in view. Raises InputError."""
        raise InputError("This problem cannot be read from text.")

    def edited(self, present: Any, values: Values) -> Instance:
        """Makes an instance from the editor's fields, which `as_typed` filled."""
        return self.make(values, Origin.FLAGS)

    def claims(self, text: str) -> bool:
        """Returns whether a text can only be of this kind, so that opening it may leave another problem."""
        return False

    def as_text(self, problem: Any) -> str:
        """Returns the text that `read` reads back, or nothing if the problem has no such form."""
        return ""

    def as_typed(self, problem: Any) -> dict[str, str]:
        """Returns `values_of` as typed after each flag, with spaces between a repeated option's values."""

        def typed(value: object, gap: str) -> str:
            return gap.join(typed(each, ",") for each in value) if isinstance(value, list) else str(value)

        gaps = {option.name: " " if option.repeats else ", " for option in self.options}
        values = self.values_of(problem)
        if ORDER.name in values:
            values[ORDER.name] = [*map(name_typed, values[ORDER.name])]
        return {name: typed(value, gaps[name]) for name, value in values.items()}

    def is_own(self, problem: Any) -> bool:
        """Returns whether a user would have to make this instance again if it were lost."""
        return bool(problem != self.make({}, Origin.STORED).problem)

    def modes(self, problem: Problem) -> list[Mode]:
        """Returns the modes of this instance, from the least pruning to the most."""
        known = MODES | {mode.name: mode for mode in self.own_modes}
        return [known[name] for name in problem.mode_names]

    def searches(self, problem: Problem) -> list[Search]:
        """Returns a search for each mode that takes this instance."""
        searches = []
        for mode in self.modes(problem):
            with suppress(InputError):
                searches.append(Search(problem, mode))
        return searches

    def tree(self, search: Search, counts: SharedCounts) -> ComputedTree:
        """Returns a search's tree, with sizes found by walking. A kind may know a quicker way."""
        problem, mode = search.problem, search.mode
        if mode is GROUPED:
            return GroupedTree(search, self.tree(Search(problem, PRUNED), counts))
        if mode is NAIVE or (mode is PERMUTATIONS and len(set(problem.domains)) == 1):
            counted = self.tree(Search(problem, MODES[problem.listing_mode]), counts)
            return (UncutTree if mode is NAIVE else PermutationsTree)(search, counted)
        return counts.walked(search)

    def solutions(self, problem: Any, counts: SharedCounts, progress: Progress) -> Iterator[str]:
        """Yields a line for each solution as it is found, whether or not the instance uses symmetry."""
        tree = self.tree(Search(self.without_symmetry(problem), MODES[problem.listing_mode]), counts)

        def below(node: Step) -> Iterator[Choices]:
            progress.poll()
            for visit in tree.visits(node):
                if visit.event is Event.SOLUTION:
                    yield visit.path
                if may_have_children(tree, visit):
                    size = tree.below_if_quick(visit, progress.done, progress, within_frame=False)
                    if size is None or size.found:
                        yield from below(visit)

        return (self.line_of(problem, path) for path in below(START))

    def without_symmetry(self, problem: Any) -> Problem:
        """Returns the same instance with the option `symmetry` off."""
        return cast(Problem, problem)

    def baseline(self, problem: Any) -> Problem | None:
        """Returns the instance less any constraints that a user has added, to show what those cost."""
        return None

    def in_window(self, values: Values, settings: Mapping[str, str]) -> Instance:
        """Makes the window's instance. With no values it is the last one, if the settings make sense."""
        if not values:
            with suppress(InputError, ValueError, TypeError, KeyError, AttributeError):
                return Instance(self.make(json.loads(settings[self.name]), Origin.STORED).problem)
        return self.make(values, Origin.FLAGS)

    def remembered(self, problem: Any) -> dict[str, str]:
        """Returns what the settings keep for `in_window`."""
        return {self.name: json.dumps(self.values_of(problem))}


class Checks(Protocol):
    """The part `checks`, which sums the constraint checks that a mode makes inside its nodes."""

    def checks(self, tree: ComputedTree, progress: Progress) -> int:
        """Returns the exact sum over the whole search."""

    def seconds_to_sum(self, tree: ComputedTree, work: float) -> float:
        """Estimates how long `checks` takes, given the nodes that counting the search takes."""

    def estimated_checks(
        self, tree: ComputedTree, tally: Tally, progress: Progress
    ) -> Callable[[Tally], int]:
        """Returns a function from an estimate of the nodes to an estimate of the checks."""


class SolutionClass(NamedTuple):
    """Solutions that differ only by a rotation or a reflection."""

    visit: Step  # the visit of the member that the search meets first
    size: int


class SolutionClasses(Protocol):
    """The part `solution_classes`, which groups the solutions that are images of each other."""

    def why_not_grouped(self, problem: Any) -> str:
        """Says why the window cannot group this instance's solutions, or nothing if it can."""

    def distinct_solutions(self, problem: Any, counts: SharedCounts, progress: Progress) -> Iterator[str]:
        """Yields a line for each class. Raises InputError."""

    def met_by(self, tree: TreeShape, counts: SharedCounts, progress: Progress) -> list[SolutionClass]:
        """Returns the classes of which a search finds a member, in the order that it meets them."""
