"""The built-in Sudokus. Each was made by emptying a random full grid while it kept one solution."""

from nqueens_gui.problems.sudoku.puzzle import Puzzle, puzzle_of

_WORDS = {
    "small": "4....34....23...",
    "easy": "..8.4.957.9......4...3.9.6....21..797..6.4..568..75....3.7.1...8......1.921.8.7..",
    # The top rows are nearly bare, so reading order meets the clues late.
    "hard": "...............9.8...2.4.....7.....1.8.....7...61...924....1....72.83.64.65.2.8.3",
}
BUILT_IN_PUZZLES = tuple(_WORDS)


def built_in_puzzle(name: str) -> Puzzle:
    return puzzle_of(_WORDS[name])
