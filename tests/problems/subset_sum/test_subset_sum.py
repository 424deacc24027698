import json
from itertools import product
from math import comb

import pytest
from hypothesis import given
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QLineEdit

import nqueens_gui
from nqueens_gui.cli.main import run
from nqueens_gui.problems.subset_sum.kind import KIND
from nqueens_gui.problems.subset_sum.problem import SubsetSum
from nqueens_gui.search.modes import PRUNED
from nqueens_gui.search.search import Search
from nqueens_gui.ui.common.settings import Settings
from tests.problems.subset_sum.small import INSTANCES

USUAL = SubsetSum((3, 4, 5, 6), 13)


@pytest.mark.parametrize(
    ("weights", "target", "mode", "expected"),
    [
        ([3, 4, 5, 6], 13, "naive", (31, 16, 1, 8)),
        ([3, 4, 5, 6], 13, "pruned", (15, 8, 1, 6)),
        ([16, 5, 6, 10, 11], 21, "pruned", (25, 15, 3, 4)),
    ],
)
def test_the_textbooks_counts(weights, target, mode, expected):
    whole, first = (
        nqueens_gui.count(mode=mode, weights=weights, target=target, first=f) for f in (False, True)
    )
    assert (whole.nodes, whole.promising, whole.solutions, first.nodes) == expected


@given(INSTANCES)
def test_its_solutions_are_every_subset_with_that_sum(problem):
    subsets = (
        [weight for weight, is_taken in zip(problem.weights, taken, strict=True) if is_taken]
        for taken in product((True, False), repeat=problem.depth)
    )
    expected = [" ".join(map(str, each)) for each in subsets if sum(each) == problem.target]
    assert list(nqueens_gui.solutions(**KIND.values_of(problem))) == expected
    assert KIND.read(KIND.as_text(problem), USUAL).problem == problem


def test_a_tree_too_large_to_walk_is_counted_and_sought_exactly():
    ones = {"weights": [1] * 60, "target": 30}
    totals = nqueens_gui.count(**ones)
    assert totals.solutions == comb(60, 30)
    assert next(nqueens_gui.trace(at=totals.nodes, **ones)).node == totals.nodes
    assert nqueens_gui.count(mode="naive", **ones).nodes == 2**61 - 1


@pytest.mark.parametrize("text", ["3,4,5,6", "{3, 4, 5, 6}", "[6;5;4;3]", "3\t4 5\n6", "W = (3, 4, 5, 6,)"])
def test_weights_as_people_type_them(capsys, text):
    assert run(["count", "--weights", text, "--format", "json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["problem"], record["nodes"]) == ("subset-sum", 15) and "n" not in record


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--weights", "3,0"], "'0'"),
        (["--weights", "3,-4"], "'-4'"),
        (["--weights", "2.5, 3"], "'2.5'"),
        (["--weights", "1,200 300"], "one weight or several"),
        (["--weights", ",".join("1" * 61)], "1 to 60 weights"),
        (["--weights", ""], "1 to 60 weights"),
        (["--target", "many"], "'many'"),
        (["--target", "5", "--mode", "forward"], "no mode forward"),
        (["--problem", "subset-sum", "--symmetry"], "queens"),
        (["--problem", "queens", "--target", "5"], "subset-sum"),
    ],
)
def test_bad_input_is_refused_by_its_cause(capsys, flags, cause):
    assert run(["count", *flags]) == 2
    assert cause in capsys.readouterr().err


def test_a_trace_names_variables_and_values(capsys):
    run(["trace", "--target", "13", "--format", "csv", "--limit", "4"])
    assert capsys.readouterr().out.split() == [
        "node,event,variable,value", "2,place,1,take", "3,place,2,take", "4,reject,3,take", "5,place,3,leave"
    ]  # fmt: skip


def test_the_editor_refuses_and_then_takes_an_instance_which_is_remembered(open_window):
    app = open_window(6)
    app.choose("problem_subset-sum")
    app.rest()
    app.press("Right", "Right", "Right")
    assert "12 + 6 = 18, more than 13" in app.sentence
    app.press("E")
    app.type("5 6 ten\r")
    app.rest()
    assert "'ten'" in app.dialog.findChild(QLabel, "complaint").text()
    app.dialog.findChild(QLineEdit, "target").setText("21")
    app.dialog.findChild(QLineEdit, "weights").setText("16 5 6 10 11")
    app.type("\r")
    app.rest()
    edited = SubsetSum((5, 6, 10, 11, 16), 21)
    assert app.player.tree.problem == edited and "sorted" in app.sentence
    app.choose("problem_queens")
    app.rest()
    assert app.player.tree.depth == 6
    app.window.close()
    app.session.settings.save()
    stored = Settings.load()
    assert KIND.in_window({}, stored.instances).problem == edited and stored.instances["size"] == "6"


def test_its_text_pasted_on_a_chessboard_opens_it(open_window):
    app = open_window(mode="fewest")
    QGuiApplication.clipboard().setText("Weights: 2; 9; 7\r\n\r\nTarget: 9\r\n")
    app.press("Ctrl+V")
    app.rest()
    assert app.player.search == Search(SubsetSum((2, 7, 9), 9), PRUNED)
    assert "3 weights" in app.sentence and "no mode fewest" in app.sentence
