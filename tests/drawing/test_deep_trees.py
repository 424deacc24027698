"""Trees of 56 to 300 levels, and their panels."""

import random
from itertools import islice

import pytest
from PySide6.QtCore import QRectF, QSizeF

from nqueens_gui.analysis.totals import Row
from nqueens_gui.drawing.canvas import Canvas, canvas_on, clear_image
from nqueens_gui.drawing.panels.comparison import _advantage, paint_comparison
from nqueens_gui.drawing.theme import LIGHT
from nqueens_gui.drawing.tree.fitting import lay_out_to_fit
from nqueens_gui.drawing.tree.layout import is_fork, source_of
from nqueens_gui.drawing.tree.painter import paint_fitted_tree
from nqueens_gui.export.figures import WIDEST_PAGE, tree_figure, tree_to_write
from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Origin
from nqueens_gui.search import seeking
from nqueens_gui.search.modes import FEWEST, MODES, NAIVE, PRUNED
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.snapshot import snapshot_of
from nqueens_gui.search.solver import Search, walk
from tests.independent import make

ROOM = QSizeF(900, 380)
CHAIN = {"graph": ",".join(f"{vertex}-{vertex + 1}" for vertex in range(1, 300))}


def tree_of(name, mode, **values):
    return registry.Trees(1)(Search(registry.kinds()[name].make(values, Origin.API).problem, MODES[mode]))


def source_at(tree, position):
    return source_of(snapshot_of(tree, position), Progress())


@pytest.mark.parametrize(
    ("name", "mode", "values"),
    [
        ("sudoku", "pruned", {"puzzle": "easy"}),
        ("sudoku", "fewest", {"puzzle": "hard"}),
        ("subset-sum", "pruned", {"weights": [*range(1, 61)], "target": 1700}),
        ("colouring", "forward", CHAIN | {"colours": 2}),
    ],
)
def test_the_present_node_is_in_view_and_every_level_above_is_drawn_or_said_to_be_skipped(name, mode, values):
    tree, rng, style = tree_of(name, mode, **values), random.Random(1), None
    for _ in range(3):
        first = seeking.to_node(tree, rng.randint(2, tree.whole(Progress()).nodes - 40), Progress())
        for position in islice(walk(tree, first), 8):
            layout = lay_out_to_fit(source_at(tree, position), ROOM, earlier=style)
            style, path = layout.style, layout.path
            assert path[-1].visit.path == position.path
            assert [node.row for node in path] == [*range(len(path))] and len(path) - 1 <= style.rows
            assert len(path) - 1 + sum(node.skips for node in path) == len(position.path)
            assert all(str(node.skips) in node.note for node in path if node.skips)


def test_the_real_choices_on_the_way_to_a_solution_keep_their_rows():
    tree = tree_of("sudoku", "fewest", puzzle="hard")
    layout = lay_out_to_fit(source_at(tree, seeking.to_solution(tree, 1, Progress())), ROOM)
    forks = [level for level in range(1, 57) if is_fork(layout.snapshot, level)]
    assert forks == [13, 15, 16, 17, 20] and {*forks} < {len(node.visit.path) for node in layout.path}
    assert [node.note for node in layout.path[:2]] == [
        "then 12 forced choices",
        "1 of 2; then 1 forced choice",
    ]


def test_each_row_has_the_name_of_its_level(qapp, monkeypatch):
    tree, texts = tree_of("sudoku", "pruned", puzzle="easy"), []
    snapshot = snapshot_of(tree, seeking.to_node(tree, 4000, Progress()))
    monkeypatch.setattr(Canvas, "caption", lambda _, x, y, text, *__: texts.append(text))
    with canvas_on(clear_image(860, 340), LIGHT) as canvas:
        paint_fitted_tree(canvas, QRectF(0, 0, 860, 340), snapshot, Progress())
    names = texts[: texts.index("…")]
    assert names[:1] + names[-4:] == ["r1c1", "r3c7", "r3c9", "r4c1", "r4c2"] and len(names) < 12


def test_a_small_finished_tree_is_sketched_whole():
    tree = tree_of("sudoku", "fewest", puzzle="hard")
    assert len(lay_out_to_fit(source_at(tree, seeking.to_end(tree, Progress())), ROOM).nodes) == 343


def test_opening_a_triangle_opens_its_chain_down_to_the_next_real_choice():
    tree = tree_of("sudoku", "fewest", puzzle="hard")
    source = source_at(tree, seeking.to_solution(tree, 1, Progress()))
    folded = next(node.visit for node in lay_out_to_fit(source, ROOM).nodes if node.fold and node.row == 3)
    layout = lay_out_to_fit(source, ROOM, {folded.address: True})
    inside = [node for node in layout.nodes if folded.is_on_way_to(node.visit.address)]
    assert all(node.row == len(node.visit.path) for node in layout.nodes)
    forks = [node for node in inside if len(node.children) > 1]
    assert (
        len(forks) == 1 and forks[0].row > len(folded.path) and all(each.fold for each in forks[0].children)
    )


def test_300_levels_are_written_whole_on_one_page(qapp):
    tree = tree_of("colouring", "pruned", **CHAIN, colours=2)
    layout, why_folded = tree_to_write(tree, seeking.to_end(tree, Progress()), False, WIDEST_PAGE, Progress())
    assert not why_folded and len(layout.nodes) == tree.whole(Progress()).nodes
    assert tree_figure(layout, Progress()).size.height() < WIDEST_PAGE


def test_compare_makes_sense_of_a_number_too_large_for_a_float(qapp, monkeypatch):
    problem, texts = tree_of("colouring", "naive", **CHAIN, colours=12).problem, []
    sizes = {NAIVE: 12**300, PRUNED: 10**9, FEWEST: 500}
    rows = [Row(mode, problem, {"nodes": nodes, "first": nodes}) for mode, nodes in sizes.items()]
    monkeypatch.setattr(Canvas, "text", lambda _, x, y, text, *__, **___: texts.append(text) or 0)
    with canvas_on(clear_image(800, 300), LIGHT) as canvas:
        paint_comparison(canvas, QRectF(0, 0, 800, 300), rows)
    assert {"Nodes in the whole search (log scale)", "pruned needs 2,000,000 times as many"} < {*texts}
    assert texts[-1] == "At a billion nodes a second, naive would take about 1.8×10³⁰⁷ years."


@pytest.mark.parametrize(
    ("naive", "said"),
    [(1010, "about the same"), (1980, "≈2.0× fewer"), (2900, "≈2.9× fewer"), (12_900, "≈13× fewer")],
)
def test_an_estimated_saving_is_rounded_to_the_nearest(naive, said):
    problem = make(8, "pruned").problem
    rows = Row(NAIVE, problem).with_exact(nodes=naive), Row(PRUNED, problem).with_estimated(nodes=1000)
    assert _advantage(rows, "nodes") == said
