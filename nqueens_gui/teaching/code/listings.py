"""Each mode's `solve`, as the Code panel shows it and as `export code` writes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any, Generic

from nqueens_gui.problems import registry
from nqueens_gui.search.modes import Fewest, Forward, Grouped, Mode, Naive, Permutations, Pruned
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.wording import AnyProblem
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr_n, translatable


class Role(Enum):
    """What a line does, told by how it begins. The first that matches counts."""

    ENTER = r"def "
    CHOOSE_VARIABLE = r"\w+ = "
    LOOP = r"for "
    TEST_DEPTH = r"if \w+ < N:|if unfinished\("
    TEST_CHOICE = r"if |elif "
    CUT = r"continue"
    PLACE = r"place\("
    CALL = r"solve\("
    ELSE = r"else:"
    REPORT = r"report\("
    LIFT = r"lift\("
    RETURN = r"return"


@dataclass(frozen=True)
class Listing:
    text: str
    # What the test of a choice asks, and what it means to pass.
    question: str = translatable("Is {choice} cut?")
    passed: str = translatable("The search keeps this choice.")

    @cached_property
    def lines(self) -> list[str]:
        return self.text.splitlines()

    @cached_property
    def roles(self) -> list[Role]:
        return [next(role for role in Role if re.match(role.value, line.lstrip())) for line in self.lines]


def testing_last(level: str, choice: str, loop: str) -> str:
    return f"""\
def solve({level}):
    for {loop}:
        if {level} < N:
            place({choice})
            solve({level} + 1)
        elif conflict({choice}):
            continue
        else:
            report({choice})
        lift()
    return
"""


def testing_first(
    level: str, choice: str, loop: str, test: str = "", before: str = "", more: str = ""
) -> str:
    before = before and f"    {before}\n"
    cut = test and f"        if {test}({choice}):\n            continue\n"
    return f"""\
def solve({level}):
{before}    for {loop}:
{cut}        if {more or f"{level} < N"}:
            place({choice})
            solve({level} + 1)
        else:
            report({choice})
        lift()
    return
"""


class CodeGuide(Generic[AnyProblem]):
    """The code of each mode, and the words for its lines, which go through `tr`.

    A problem's `code_guide.py` may have a subclass.
    """

    variable_heading = translatable("variable")
    value_heading = translatable("value")
    takes_variable = translatable("{call} takes {variable}.")
    has_fewest = translatable("No other has fewer left.")
    loop_is_over = translatable("It has no value left to try.")
    is_last_value = translatable("This is its last value.")
    more_follow = translatable("More choices must follow this one.")
    none_follows = translatable("No choice follows this one.")
    frame = translatable("{call}: {variable} = {value}; left to try: {left}.")

    def __init__(self, problem: AnyProblem) -> None:
        self.problem = problem

    def listings(self) -> Mapping[type[Mode], Listing]:
        more = "unfinished(k, value)" if self.problem.has_short_solutions else ""
        last = (
            translatable("With {choice}, is the candidate no solution?"),
            translatable("The candidate passes its test."),
        )
        ahead = (
            translatable("Does {choice} leave some variable with no value?"),
            translatable("Every open variable still has a value."),
        )
        return {
            Naive: Listing(testing_last("k", "k, value", "value in values(k)"), *last),
            Permutations: Listing(testing_last("k", "k, value", "value in unused_values(k)"), *last),
            Pruned: Listing(
                testing_first("k", "k, value", "value in values(k)", "conflict", more=more),
                translatable("Does {choice} conflict?"),
            ),
            Grouped: Listing(testing_first("k", "k, value", "value in safe_values(k)", more=more)),
            Forward: Listing(testing_first("k", "k, value", "value in safe_values(k)", "dead_end"), *ahead),
            Fewest: Listing(
                testing_first("k", "var, value", "value in safe_values(var)", "dead_end", "var = tightest()"),
                *ahead,
            ),
        }

    def values_left(self, count: int) -> str:
        return tr_n("{count} value is left after this one.", "{count} values are left after this one.", count)

    def choices_counted(self, count: int) -> str:
        return tr_n("{count} choice", "{count} choices", count)

    def program(self, mode: Mode, listing: Listing) -> str:
        """The listing with all that it calls, which prints what `solutions` prints. Raises InputError."""
        raise InputError("There is no code to export: the {mode} mode has none.", mode=mode.name)


# True of every mode, as it leaves open what the children are and which are cut.
OUTLINE = Listing(testing_first("k", "choice", "choice in children()", "is_cut"))
_WHAT_CODE_SAYS = ("children", "verdict", "solutions_at")


@lru_cache(maxsize=32)
def guide_of(problem: Problem) -> CodeGuide[Any]:
    return registry.class_in(type(problem), "code_guide", CodeGuide)(problem)


def listing_of(tree: TreeShape) -> Listing | None:
    """A user's own search has None."""
    return None if tree.mode.is_users_own else _listing(tree.problem, tree.mode)


def program_of(tree: SearchTree) -> str:
    listing = listing_of(tree)
    if listing is None:
        raise InputError("There is no code to export: this search is your own.")
    if listing is OUTLINE:
        raise InputError("There is no code to export: the {mode} mode has none.", mode=tree.mode.name)
    return guide_of(tree.problem).program(tree.search.mode, listing)


@lru_cache(maxsize=32)
def _listing(problem: Problem, mode: Mode) -> Listing:
    """A mode inherits code only while it searches just as that code does."""
    kind, listings = type(mode), guide_of(problem).listings()
    for base in kind.__mro__:
        if base in listings and all(getattr(kind, name) is getattr(base, name) for name in _WHAT_CODE_SAYS):
            # Side by side, nothing else says whose code it is.
            return replace(listings[base], text=listings[base].text.replace("\n", f"  # {mode.name}\n", 1))
    return OUTLINE
