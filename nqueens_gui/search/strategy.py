"""What views may know of a way of searching, be it a built-in mode or a user's program."""

from collections.abc import Sequence
from enum import Enum, auto

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, attacks
from nqueens_gui.search.steps import Attack, Reason
from nqueens_gui.text.language import ENGLISH, language
from nqueens_gui.text.translation import tr


class Lookahead(Enum):
    """What a mode has examined by the time it keeps a queen. Views ask this, never a mode's name."""

    NOTHING = auto()  # only a full board is tested
    QUEEN = auto()  # the new queen
    ROW = auto()  # her whole row, at once
    AHEAD = auto()  # every empty row


class Strategy:
    name: str  # in flags and machine formats
    title: str  # this and the summary go through `tr` when shown
    summary: str
    lookahead = Lookahead.QUEEN
    by_rows = True  # level k of the tree is row k
    one_per_row = True

    @property
    def name_in_sentence(self) -> str:
        """In English a mode goes by its flag's word; in another language, by the word on its button."""
        return self.name if language() is ENGLISH else tr(self.title)

    def verdict(self, space: Space, path: Queens) -> Reason | None:
        """Why a node other than the root is cut, or None if it is promising. Never for the GUI thread."""
        return attack_on_newest(path)

    def solutions_at(self, space: Space, path: Queens) -> int:
        """How many solutions a solution node adds."""
        return space.weight(path)

    def open_rows(self, space: Space, queens: Queens) -> Sequence[int]:
        """For each empty row, the mask of squares that are not ruled out below these queens."""
        return space.rows

    def __repr__(self) -> str:
        return self.name


def attack_on_newest(path: Queens) -> Attack | None:
    row, column = queen = path[-1]
    for earlier in path[:-1]:
        down, across = earlier[0] - row, earlier[1] - column
        if not across or down == across or down == -across or not down:  # `attacks`, without its call
            return Attack(queen, earlier)
    return None


def first_attack(path: Queens) -> tuple[Attack | None, int]:
    """Test pairs in the order 2nd–1st, 3rd–1st, 3rd–2nd, …: the first attack, and the pairs tested."""
    tested = 0
    for index, queen in enumerate(path):
        for earlier in path[:index]:
            tested += 1
            if attacks(earlier, queen):
                return Attack(queen, earlier), tested
    return None, tested
