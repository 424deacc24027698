"""Any recursive program as a tree of calls, in the real window."""

import re
import weakref
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from nqueens_gui.calls.played import PlayedCalls
from nqueens_gui.cli.main import parse
from nqueens_gui.cli.window import program_opening
from nqueens_gui.drawing.canvas import Canvas, clear_image
from nqueens_gui.drawing.theme import INK_ONLY
from nqueens_gui.drawing.timeline import icicle
from nqueens_gui.drawing.tree.fitting import Projection
from nqueens_gui.drawing.tree.layout import LABEL_SIZE
from nqueens_gui.drawing.tree.painter import paint_tree
from nqueens_gui.programs.shown import EXAMPLE_PROGRAMS, CallsRequest
from nqueens_gui.search import seeking
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import back, start, walk
from tests.calls.comparing import recorded
from tests.calls.samples import SAMPLES as CALL_SAMPLES
from tests.calls.test_tree import MISSED_UNDO
from tests.checker.test_program_window import SAMPLES, agree, checked, open_program, verdict
from tests.driver import until

FIB = "def fib(n, unit):\n    return unit if n < 2 else fib(n - 1, unit) + fib(n - 2, unit)\n"


@pytest.fixture
def play(open_window, tmp_path):
    def played(source, *flags):
        (file := tmp_path / "mine.py").write_text(source)
        app = open_window()
        program_opening(parse(["--program", str(file), "--calls", *flags]))(app.window)
        agree(app)
        checked(app)
        return app

    return played


def message(app):
    (strip,) = filter(QWidget.isVisible, app.window.strips)
    return strip.message.accessibleDescription()


def labels(app):
    return [node.label[:2] for node in app.tree.tree.nodes if node.label]


def texts_in(file):
    return ["".join(text.itertext()) for text in ElementTree.parse(file).iterfind(".//{*}text")]


def variables_text(app, folder):
    app.export("export_board", file := folder / "variables.svg")
    return texts_in(file)


@pytest.mark.parametrize("source", [CALL_SAMPLES["generators"], FIB + "for n in range(300): fib(n % 3, 1)"])
def test_seeking_lands_where_walking_does(tmp_path, source):
    tree = PlayedCalls(CallsRequest(tmp_path), recorded(tmp_path, source), None)
    positions = [start(tree), *walk(tree, start(tree))]
    assert len(positions) == 2 * tree.calls.calls + 1 and seeking.to_end(tree, Progress()) == positions[-1]
    for before, position in pairwise(positions):
        assert seeking.to_step(tree, position.step, Progress()) == position and back(tree, position) == before
        assert position.step.leaves_node or seeking.to_node(tree, position.nodes, Progress()) == position
    outermost = [
        piece for piece in icicle(tree, positions[-1].nodes, 40, Progress()).pieces if piece.depth == 1
    ]
    assert sum(piece.nodes for piece in outermost) == tree.calls.calls


def test_a_program_with_no_queens_plays_by_itself(open_window, tmp_path):
    (file := tmp_path / "fib.py").write_text(FIB + "fib(3, 1)")
    app = open_program(open_window(), file)
    assert message(app).startswith("fib.py: 5 calls of fib, to depth 3")
    app.press("Right", "Right")
    assert app.sentence.startswith("fib(n=3) calls fib(n=2).") and labels(app) == [("n=3", ""), ("n=2", "")]
    app.press("S")
    assert app.sentence == "fib(n=2) returns 2." and (app.counter("calls"), app.counter("depth")) == (4, 2)
    assert labels(app) == [("n=3", ""), ("n=2", "→ 2"), ("n=1", "→ 1"), ("n=0", "→ 1")]
    app.go_to("1")
    assert app.main_page.code.lit == "fib(3, 1)"
    file.write_text(FIB + "fib(4, 1)")
    until(lambda: "9 calls" in message(app))
    app.choose("calls")
    checked(app)
    assert verdict(app).startswith("Unclear: fib.py")
    app.choose("close_own")
    assert app.player.tree.problem.n == 8 and app.window.commands["next_solution"]
    app.press("Ctrl+Z", "Ctrl+Z")
    assert "9 calls" in message(app)


def test_queens_keep_their_verdict_and_can_be_switched(open_window):
    app = open_program(open_window(), SAMPLES / "grid_first_solution.py")
    assert verdict(app).startswith("Correct")
    app.click(app.window.strips[0].switch)
    checked(app)
    assert verdict(app) is None and "calls of" in message(app)


COUNTS_QUEENS = """
def place(n, queens=()):
    if len(queens) == n:
        return 1
    total = 0
    for column in range(n):
        if all(abs(column - other) not in (0, len(queens) - row) for row, other in enumerate(queens)):
            total += place(n, (*queens, column))
    return total
"""


@pytest.mark.parametrize("ending", ["print(place(int(input())))", ""])
def test_the_calls_are_those_of_the_run_that_was_checked(open_window, tmp_path, ending):
    (file := tmp_path / "mine.py").write_text(COUNTS_QUEENS + ending)
    app = open_program(open_window(), file)
    request = app.player.tree.request
    app.choose("calls")
    checked(app)
    assert "2,057 calls" in message(app)
    app.choose("calls")
    checked(app)
    assert verdict(app).startswith("Correct") and app.player.tree.request == request


def test_one_key_finds_a_print_and_one_a_missed_undo(play, tmp_path):
    app = play(MISSED_UNDO)
    app.press("N", "N")
    assert app.sentence.startswith("Call 4, fill(row=2, path=[0, 1]), has just printed.")
    texts = variables_text(app, tmp_path)
    assert texts[1:4] == ["start", "[0, 0]", "[0, 1]"] and {"grid", "2 × 2", "found", "path"} <= set(texts)
    app.press("C")
    assert "leave found changed is call 3," in app.sentence
    app.press("Shift+C")
    assert "leave grid changed is call 2," in app.sentence and app.position.step.leaves_node


def test_a_missing_base_case_opens_at_its_place(play, tmp_path):
    app = play("def go(n):\n    return go(n + 1)\ngo(0)")
    assert "base case" in app.sentence and app.counter("depth") == 999
    assert app.main_page.code.lit.strip() == "return go(n + 1)" and app.tree.tree.flaw
    app.press("F", "Left", "Home", "G", "F11")
    app.rest()
    app.export("export_tree", tmp_path / "tree.svg")
    assert {"n=0", "n=998", "stops here"} <= set(texts_in(tmp_path / "tree.svg"))


def test_too_deep_and_too_wide_say_what_is_left_out(play, tmp_path):
    app = play("import sys\nsys.setrecursionlimit(9999)\ndef go(n):\n    n and go(n - 1)\ngo(5000)")
    assert app.counter("depth") == 3000 and "3,000 calls deep" in message(app)
    (tmp_path / "mine.py").write_text(FIB + "for n in range(1000): fib(2, 1)")
    app.press("F5")
    checked(app)
    app.press("End")
    root = app.tree.tree.nodes[0]
    assert root.left_out + len(root.children) == 1000 and len(root.children) < 30


def test_input_is_asked_for_in_place(play):
    app = play(FIB + "fib(int(input()), int(input()))")
    (strip,) = filter(QWidget.isVisible, app.window.strips)
    assert "--input" in message(app) and strip.hints.isVisible()
    QTest.keyClicks(strip.hints.input, "2\\n7\r")
    checked(app)
    app.press("End")
    assert app.sentence.startswith("fib(n=2) returns 14.")


def test_every_kind_of_value_is_drawn(play, tmp_path):
    app = play(
        "class Box: pass\nbox = Box(); box.size = 1\n"
        "def go(n, members, table, long, ragged, box):\n"
        "    n and go(n - 1, members, table, long, ragged, box)\n"
        "go(1, {'m'}, {'k': 2}, [7] * 500, [[], [8, 9]], box)",
        "--at", "2",
    )  # fmt: skip
    assert {"'m'", "'k': 2", "500 items", "[]", "9", "size: 1"} <= set(variables_text(app, tmp_path))


def test_the_examples_play_and_export_with_no_word_of_a_search(open_window, tmp_path):
    app = open_window()
    for example in EXAMPLE_PROGRAMS:
        app.choose(f"example_{example.name}")
        checked(app)
        assert app.player.tree.request.file == example.file.resolve(), app.session.notice
        app.press("Right", "Right", "Right")
        assert app.counter("calls") == 3 and app.main_page.picture.grab().width()
    app.export("export_animation", tmp_path / "calls.gif")
    with Image.open(tmp_path / "calls.gif") as animation:
        assert animation.n_frames == 3
    app.export("save_calls", tmp_path / "calls.csv")
    assert (tmp_path / "calls.csv").read_text().splitlines()[1] == "1,0,plain,n=6,8,"
    app.press("End")
    app.rest()
    words = [action.toolTip() for action in app.window.commands.values()]
    for widget in filter(QWidget.isVisible, app.window.findChildren(QWidget)):
        words += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
    assert not [each for each in words if re.search(r"\bcut|promising|solution|pruned", each, re.IGNORECASE)]


def test_calls_have_the_buttons_that_apply_to_them(play):
    buttons = play(FIB + "fib(3, 1)").window.controls.buttons
    shown = [name for name, button in buttons.items() if button.isVisible()]
    assert shown == ["reset", "back", "play", "step", "first_change", "next_print"]


def test_a_recording_is_let_go_once_undo_no_longer_holds_it(play):
    app = play(FIB + "fib(3, 1)")
    app.press("End")
    app.rest()
    recording = weakref.ref(app.player.tree.calls)
    app.choose("close_own")
    app.session.history.clear()
    app.rest()
    app.window.grab()
    assert recording() is None and app.main_page.tabs.compare.isVisible()


WIDE = """
def game(level, position, is_my_turn, lower_bound, upper_bound):
    for side in range(2 * (level < 3)):
        game(level + 1, 2 * position + side, not is_my_turn, lower_bound + 1, upper_bound + 1)
game(0, 0, True, -1000, 1000)
"""


def test_labels_too_wide_for_the_view_drop_their_names(play):
    app = play(WIDE, "--at", "12")
    layout, view = app.tree.tree, app.tree.projection
    assert layout.path[-1].label.text == "3, 5, False, -997, 1003"
    for node in layout.path:
        x, half = view.point_of(node).x(), node.width / 2 * view.scale
        assert view.viewport.left() <= x - half and x + half <= view.viewport.right()


@pytest.mark.parametrize("stretch", [1, 0.5])
def test_a_label_that_is_cut_or_covered_has_a_mark(play, stretch):
    app = play(WIDE, "--at", "12")
    layout, view, drawn = app.tree.tree, app.tree.projection, []

    class Noting(QPainter):
        def drawText(self, point, text):
            clip, right = (
                self.clipBoundingRect(),
                point.x() + QFontMetricsF(self.font()).horizontalAdvance(text),
            )
            assert not text or (clip.left() - 1.5 <= point.x() and right <= clip.right() + 1.5)
            drawn.append(text)

    image = clear_image(app.tree.width(), app.tree.height())
    for shift in range(-300, 300, 7) if stretch == 1 else [0]:
        camera = replace(view.panned(QPointF(shift, 0)), stretch=stretch)
        with Noting(image) as painter:
            canvas = Canvas(painter, INK_ONLY, 1, app.tree.sizing)
            with canvas.clipped(view.viewport):
                paint_tree(canvas, layout, Projection(camera, view.viewport, layout.style))
    whole = {node.label.text for node in layout.nodes if node.label}
    cut = set(drawn) - whole - {""}
    assert cut and all(text.startswith("…") or text.endswith("…") for text in cut)


@pytest.mark.parametrize("keys", [[], ["F"]])
def test_wide_labels_are_shortened_before_they_are_dropped(play, keys):
    app = play(WIDE, "--at", "12")
    app.press(*keys)
    app.rest()
    app.window.grab()
    assert len(labels(app)) == 12 and ("pos…=4", "") in labels(app)
    assert LABEL_SIZE * app.tree.projection.scale >= app.tree.sizing.least


def test_a_folded_subtree_keeps_its_result(play):
    app = play(FIB + "for n in range(14): fib(9, n)")
    app.press("End")
    folds = [node for node in app.tree.tree.nodes if node.fold]
    assert [" ".join(node.label[:2]).split("→")[1].strip() for node in folds] == [
        str(55 * n) for n in range(14)
    ]


def test_a_generator_shows_its_yields_and_its_local_variables(play, tmp_path):
    app = play(
        "def go(k):\n    if k:\n        mine = 11 * k\n        yield mine\n        yield from go(k - 1)\n"
        "list(go(2))"
    )
    app.press("End")
    assert labels(app) == [("k=2", "yields 22, 11"), ("k=1", "yields 11"), ("k=0", "")]
    assert app.sentence.startswith("go(k=2) has no more to yield.")
    assert {"mine =", "22", "22, 11"} <= set(variables_text(app, tmp_path))


def test_the_present_line_is_never_cut_off(play):
    line = "return n and go(n - 1) + " + " + ".join(map(str, range(100, 130)))
    app = play("#\n" * 60 + f"def go(n):\n    if n < 0: return\n    {line}\ngo(1)", "--at", "2")
    code, drawn = app.main_page.code, []

    class Noting(QPainter):
        def drawText(self, point, text):
            drawn.append(text)

    with Noting(image := clear_image(code.width(), code.height())) as painter:
        code.paint(Canvas(painter, INK_ONLY, 1, code.sizing))
    assert image and line.replace(" ", "") in "".join(drawn).replace(" ", "")


def test_a_call_tree_says_why_it_cannot_be_a_scene(play):
    app = play(FIB + "fib(3, 1)")
    app.press("Ctrl+K")
    assert "A lesson never runs code" in app.sentence
