from itertools import islice

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from nqueens_gui.drawing import table
from nqueens_gui.drawing.canvas import Canvas, canvas_on, clear_image
from nqueens_gui.drawing.picture import PictureOptions, picture_of, printout_of
from nqueens_gui.drawing.table import Look, TablePicture
from nqueens_gui.drawing.theme import DARK, LIGHT, Sizing, sizing_for
from nqueens_gui.problems.kind import Origin
from nqueens_gui.problems.model.kind import KIND
from nqueens_gui.search.modes import MODES
from nqueens_gui.search.snapshot import snapshot_of
from nqueens_gui.search.solver import Search, start, walk
from tests.trees import computed

pytestmark = pytest.mark.usefixtures("qapp")

STAGE, ON_STAGE = QRectF(0, 0, 575, 528), sizing_for(1280, 720, on_stage=True)
ORDERED = "B, D in 1..3\nB > 2\nB < D\n"
WORDS = "Main in fish, vegetarian_lasagne\nWine in white, red, rosé\nMain != fish or Wine == white\n"
LARGEST = "".join(f"V{number} in 1..100\n" for number in range(100)) + "V0 < V1\n"
SIGNS = dict(zip(Look, ".GSXt-!_", strict=True))  # open, given, solved, cut, tried, ruled out, and so on


def at(model, mode, steps, **options):
    search = Search(KIND.make({"model": model, **options}, Origin.STORED).problem, MODES[mode])
    return snapshot_of(computed(search), [start(search), *islice(walk(search, start(search)), steps)][-1])


def texts_of(paint, sizing=ON_STAGE):
    """Each text that is painted, with its size."""
    texts, image = [], clear_image(600, 600)
    with pytest.MonkeyPatch.context() as patch, QPainter(image) as painter:
        patch.setattr(
            Canvas, "text", lambda _, _x, _y, text, size, *more, **options: texts.append((text, size))
        )
        paint(Canvas(painter, LIGHT, None, sizing))
    return texts


def painted(snapshot, **options):
    picture = picture_of(snapshot.tree.problem)
    return texts_of(lambda canvas: picture.paint(canvas, STAGE, snapshot, PictureOptions(**options)))


@pytest.mark.parametrize(
    ("mode", "steps", "options", "cells"),
    [
        ("pruned", 2, {}, "tX. ..."),
        ("pruned", 5, {}, "ttG tX."),
        ("pruned", 7, {}, "ttt ..."),
        ("pruned", 0, {"hint_asked": True}, "--. ..."),
        ("naive", 1, {}, "G.. ..."),
        ("grouped", 0, {}, "--. ..."),
        ("forward", 1, {}, "--X !!!"),
        ("forward", 0, {"hints": False}, "... ..."),
    ],
)
def test_each_cell_says_what_the_mode_knows(monkeypatch, mode, steps, options, cells):
    signs = []
    monkeypatch.setattr(TablePicture, "_paint_cell", lambda *details: signs.append(SIGNS[details[-1]]))
    painted(at(ORDERED, mode, steps), **options)
    assert "".join(signs) == cells.replace(" ", "")


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_the_legend_of_a_table_with_no_text_has_the_colours_of_its_cells(monkeypatch, theme):
    snapshot, entries = at(LARGEST, "pruned", 0), []
    monkeypatch.setattr(table, "paint_legend", lambda _canvas, _area, given: entries.extend(given))
    picture, image, key = picture_of(snapshot.tree.problem), clear_image(600, 600), clear_image(30, 30)
    with canvas_on(image, theme) as canvas:
        picture.paint(canvas, STAGE, snapshot, PictureOptions())
        untried = picture.cell(picture.grid(STAGE, canvas.sizing), (50, 50)).center().toPoint()
    meaning, *glyph = entries[0]
    with canvas_on(key, theme) as canvas:
        canvas.draw(15, 15, 1, *glyph)
    assert meaning == "not tried" and key.pixelColor(15, 15) == image.pixelColor(untried)


def test_a_word_too_long_to_wrap_stays_in_its_area():
    with canvas_on(image := clear_image(400, 100), LIGHT) as canvas:
        canvas.wrapped(QRectF(0, 0, 200, 100), f"It breaks {'x+' * 99}x == 0.", 14, LIGHT.text)
    assert image.copy(0, 0, 200, 100) != clear_image(200, 100) == image.copy(200, 0, 200, 100)


def test_a_cut_shows_its_constraint_with_the_values():
    assert "B < D: 3 < 2" in dict(painted(at(ORDERED, "pruned", 5)))


@pytest.mark.parametrize("model", ["zebra", "send-more", "two-two-four", WORDS])
def test_the_back_row_can_read_all_of_it(model):
    snapshot = at(model, "pruned", 2)
    problem, texts = snapshot.tree.problem, painted(snapshot, legend=False)
    assert min(size for _, size in texts) >= ON_STAGE.least
    whole = " ".join(text for text, _ in texts)
    assert "…" not in whole
    assert all(each.text in whole for each in problem.constraints)
    assert all(each.name in whole and str(each.values[-1]) in whole for each in problem.variables)


@pytest.mark.parametrize("model", ["zebra", "send-more", WORDS])
def test_a_sheet_has_every_constraint(model):
    problem = at(model, "pruned", 0).tree.problem
    texts = texts_of(
        lambda canvas: printout_of(problem).paint(canvas, QRectF(20, 20, 228, 228), ()), Sizing()
    )
    whole = " ".join(text for text, _ in texts)
    assert "…" not in whole and all(each.text in whole for each in problem.constraints)


@pytest.mark.parametrize(
    "model", ["talks", "zebra", "send-more", WORDS, "A, B in 1..100\n", LARGEST], ids=range(6)
)
@pytest.mark.parametrize(("area", "sizing"), [(STAGE, ON_STAGE), (QRectF(2, 3, 270, 200), Sizing())])
def test_every_cell_is_in_the_room_and_a_click_finds_it(model, area, sizing):
    snapshot = at(model, "pruned", 0)
    picture = picture_of(snapshot.tree.problem)
    grid, choices = picture.grid(area, sizing), list(picture.texts)
    for choice in [*choices[:: 1 + len(choices) // 150], choices[-1]]:
        cell = picture.cell(grid, choice)
        assert area.contains(cell) and picture.choice_at(area, sizing, snapshot, cell.center()) == choice


def test_equal_numbers_stand_under_each_other_and_the_cursor_keeps_to_them():
    picture = picture_of(at("A in 0..4\nB in 1..4\n", "pruned", 0).tree.problem)
    grid = picture.grid(STAGE, ON_STAGE)
    assert picture.cell(grid, (1, 3)).left() == picture.cell(grid, (2, 2)).left()
    assert picture.cursor_moved((1, 3), 1, 0) == (2, 2) and picture.cursor_moved((2, 4), 1, 1) == (2, 4)


def on_screen(snapshot, theme=LIGHT, ratio=1.0, area=STAGE):
    image = clear_image(round(1300 * ratio), round(1300 * ratio))
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(theme.card))
    with canvas_on(image, theme, ratio) as canvas:
        picture_of(snapshot.tree.problem).paint(canvas, area, snapshot, PictureOptions(shows_turn=False))
    return image


@pytest.mark.parametrize("ratio", [1.0, 1.5])
def test_rows_that_are_kept_look_as_if_painted_afresh(monkeypatch, ratio):
    def afresh(picture, canvas, grid, row, variable, looks):
        picture._paint_cells(canvas, grid, row, variable, looks, None)

    frames = [(at(ORDERED, "pruned", steps), LIGHT, ratio, STAGE) for steps in (0, 1, 2, 5, 2)]
    frames += [(frames[-1][0], DARK, ratio, area) for area in (STAGE, STAGE.translated(7, 3))]
    frames += [(at(ORDERED.replace("1..3", "0..2"), "pruned", 2), *frames[-1][1:])]
    kept = [on_screen(*frame) for frame in frames]
    monkeypatch.setattr(TablePicture, "_paint_cached_row", afresh)
    for image, frame in zip(kept, frames, strict=True):
        fresh = on_screen(*frame)
        ours, wanted = (np.frombuffer(each.constBits(), np.uint8).astype(int) for each in (image, fresh))
        assert abs(ours - wanted).max() <= 2  # Blending in two steps rounds otherwise.


def test_cells_too_small_for_text_have_the_colours_of_their_values():
    odd = "W in " + ", ".join(map(str, range(1, 100, 2))) + "\n"
    model = odd + "".join(f"V{number} in 1..100\n" for number in range(99)) + "W > 6\nV0 % 7 != 3\n"
    area = QRectF(0, 0, 900, 700)
    for mode, steps, tried in (("pruned", 4, range(1, 4)), ("forward", 1, ())):
        snapshot = at(model, mode, steps)
        picture, image = picture_of(snapshot.tree.problem), on_screen(snapshot, area=area)
        grid = picture.grid(area, Sizing())
        assert not grid.has_text
        wanted = {(1, value): LIGHT.faint if value in tried else LIGHT.card for value in (1, 2, 3)}
        wanted |= {(1, 4): LIGHT.accent} | {(1, value): LIGHT.border for value in range(5, 51)}
        for value in range(1, 101):
            wanted[2, value] = LIGHT.card if mode == "forward" and value % 7 == 3 else LIGHT.border
        del wanted[2, 7]  # The chosen cell above it is drawn larger.
        for choice, ink in wanted.items():
            middle = picture.cell(grid, choice).center()
            assert image.pixelColor(int(middle.x()), int(middle.y())) == QColor(ink), choice
        gap = picture.cell(grid, (2, 20)).center().x(), picture.cell(grid, (1, 1)).center().y()
        assert image.pixelColor(*map(int, gap)) == QColor(LIGHT.card)
