"""The mode that only queens have, and what each mode pays for a node."""

import math
from collections.abc import Sequence
from itertools import chain

from nqueens_gui.problems.queens.space import space_in
from nqueens_gui.problems.queens.squares import Queens, attack_on_newest, first_attack
from nqueens_gui.search.modes import MODES, Lookahead, Mode, Naive
from nqueens_gui.search.problem import Problem, open_variables
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import Choice, Choices
from nqueens_gui.text.translation import translatable


class Anywhere(Naive):
    name = "anywhere"
    title = translatable("Anywhere")
    summary = translatable("Tries every square for every queen, and tests only a full board.")
    in_order = False
    once_per_variable = False

    def children(self, problem: Problem, path: Choices) -> Sequence[Choice]:
        return tuple(chain.from_iterable(problem.choices))

    def solutions_at(self, problem: Problem, path: Choices) -> int:
        return int(list(path) == sorted(path))

    def times_met(self, problem: Problem) -> int:
        return math.factorial(problem.depth)


ANYWHERE = Anywhere()
QUEENS_MODES: dict[str, Mode] = {ANYWHERE.name: ANYWHERE, **MODES}


def checks_at(search: TreeShape, path: Queens) -> int:
    """What visiting this node costs."""
    space, lookahead = space_in(search), search.mode.lookahead
    if lookahead is Lookahead.NOTHING:
        return first_attack(path)[1] if len(path) == space.n else 0
    if lookahead is Lookahead.VALUES:
        return int(len(path) < space.n)
    if not path:
        return 0
    if lookahead is Lookahead.CHOICE:
        attack = attack_on_newest(path)
        return attack.attacker.row if attack else len(path) - 1
    before, checks = space.safe_rows(path[:-1]), 0
    for row, safe in open_variables(space, path):
        checks += before[row - 1].bit_count()
        if not safe:
            break
    return checks
