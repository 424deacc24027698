from itertools import product
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.position import start, walk
from nqueens_gui.search.snapshot import snapshot_of
from nqueens_gui.teaching.practice import Kind, fresh_board, mistake_in, question_at, square_for_digit
from tests.checker import allowed, clash, plain_walk, searches, solutions


@given(searches(), st.integers(0))
def test_exactly_one_answer_is_right_and_every_other_gets_a_true_reason(search, index):
    log = plain_walk(search)
    index %= len(log)
    snapshot = snapshot_of(search, [start(search), *walk(search, start(search))][index])
    steps, due = next(
        ((k, e) for k, e in enumerate(log[index + 1 :], 1) if e["event"] != "reject"), (0, None)
    )
    question = question_at(snapshot)
    if due is None:
        assert question.answer is None and question.steps == len(log) - 1 - index
        return
    right = None if due["event"] == "backtrack" else due["path"][-1]
    queens = snapshot.step.queens
    answers = [None, *(Square(*pair) for pair in product(range(1, search.n + 1), repeat=2))]
    assert [answer for answer in answers if not mistake_in(snapshot, answer)] == [right]
    assert question.steps == steps
    if right and search.mode.one_per_row:
        assert square_for_digit(snapshot, right[1]) == right

    def visit_of(square):
        visits = (
            k for k, e in enumerate(log) if e["path"] == (*queens, square) and e["event"] != "backtrack"
        )
        return next(visits, None)

    for answer in set(answers) - {right}:
        mistake, visit = mistake_in(snapshot, answer), visit_of(answer)
        if mistake.kind is Kind.ATTACKED:
            assert clash(*mistake.attack) and set(mistake.attack) <= {answer, *queens, *search.space.fixed}
            assert all(str(square) in mistake.why for square in mistake.attack)
        elif mistake.kind is Kind.CUT:
            row = [square for square in allowed(search.space) if square[0] == mistake.row]
            assert all(any(clash(square, queen) for queen in (*queens, answer)) for square in row)
        elif mistake.kind is Kind.TRIED:
            assert visit <= index
        elif mistake.kind is Kind.SKIPPED:
            assert mistake.first == right and visit > index + steps
            assert "safe" not in mistake.why or not any(clash(right, queen) for queen in queens)
        elif mistake.kind is Kind.EARLY_BACKTRACK:
            assert mistake.row == right[0]
        else:
            assert visit is None
            assert ("blocked" in mistake.why) <= (answer in search.space.blocked)
            assert ("Mirror" in mistake.why) <= (search.space.mirror and answer.row == 1)
            assert ("full" in mistake.why) == (len(queens) == search.n and answer not in queens)


@given(st.integers(1, 7), st.integers(0, 99))
def test_a_fresh_board_is_shaped_and_has_a_solution(n, seed):
    space = fresh_board(n, Random(seed))
    assert space.n == max(n, 4) and space.blocked and solutions(space)
