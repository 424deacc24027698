"""A table of variables against values: the picture and the printout of a problem that names none."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from nqueens_gui.drawing.canvas import (
    CENTRE,
    RIGHT,
    Canvas,
    canvas_on,
    clear_image,
    elided,
    size_to_fit,
    text_width,
)
from nqueens_gui.drawing.picture import (
    LEAST_ON_PAPER,
    TYPE,
    Entry,
    Picture,
    PictureOptions,
    Printout,
    paint_legend,
    picture_of,
)
from nqueens_gui.drawing.theme import BLACK, INK_ONLY, Sizing, Theme
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.problem import mask_of, values_in
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import Choice, Choices, Conflict, Event, NoValueLeft
from nqueens_gui.teaching.practice import Mistake
from nqueens_gui.teaching.wording import AnyProblem
from nqueens_gui.text.translation import tr

# These lengths are in sizes of type.
_LEAST_CELL, _MOST_CELL = 1.25, 2.3  # the height of a cell, which is also its least width
_WIDEST_TEXT = 14  # A longer name or value is elided.
_GAP = 0.5  # after a name, between blocks, and around a value
_LEGEND_HEIGHT = 1.7

_ON_PAPER = Sizing(TYPE - 3, 5)  # Small type is better than a sheet that leaves something out.
_SPARE_ON_PAPER = (-20, -16, 10, 20)  # how far the table reaches beyond a printout's square
_MOST_BLOCKS = 5
_LEGIBLE_CELLS = 12  # The wheel enlarges the picture until about so many cells span it.

# The latest images of each variable's row, with what they show. Two runs may stand side by side.
_row_images: dict[int, deque[tuple[object, QImage]]] = defaultdict(lambda: deque(maxlen=2))


class Look(Enum):
    """What a cell says of its value."""

    OPEN = auto()
    GIVEN = auto()
    SOLVED = auto()
    CUT = auto()
    TRIED = auto()
    RULED_OUT = auto()
    JUST_RULED_OUT = auto()  # by the newest choice
    ABSENT = auto()  # The variable is fixed to another value.


class Looks:
    """The look of every cell, as masks of values, since 10,000 cells one by one would take several frames."""

    def __init__(self, domains: Sequence[int]) -> None:
        self._domains = domains
        self._marks: dict[int, list[tuple[Look, int]]] = defaultdict(list)

    def mark(self, variable: int, values: int, look: Look) -> None:
        """Gives a look to a mask of a variable's values, in place of any that they had."""
        if values:
            self._marks[variable].append((look, values))

    def mark_choice(self, choice: Choice, look: Look) -> None:
        self.mark(choice[0], 1 << choice[1] - 1, look)

    def in_row(self, variable: int) -> Iterator[tuple[Look, int]]:
        """Yields looks with their masks, which share out the variable's domain."""
        rest = self._domains[variable - 1]
        for look, values in [*reversed(self._marks.get(variable, ())), (Look.OPEN, rest)]:
            if values & rest:
                yield look, values & rest
                rest &= ~values


class Grid(NamedTuple):
    """Where the table lies. It depends on the problem and the room alone, so no step moves it.

    Each variable has a row, which is its name and then its cells. A long table is split into blocks that
    stand side by side, and a long row goes on over several lines.
    """

    corner: QPointF
    blocks: int
    rows: int  # in each block
    lines: int  # in each row
    across: int  # cells on each line
    name_width: float
    cell_width: float
    cell_height: float
    size: int  # of the type
    has_text: bool = True  # If not, the cells are too small for it, and only their colours tell.
    is_ragged: bool = False  # If so, one wide cell holds the row's words, each as wide as it needs.

    @property
    def row_height(self) -> float:
        return self.lines * self.cell_height + (self.lines > 1) * round(_GAP * self.size)

    @property
    def block_width(self) -> float:
        return self.name_width + self.across * self.cell_width + round(_GAP * self.size)

    @property
    def height(self) -> float:
        return self.rows * self.row_height

    def row(self, variable: int) -> QRectF:
        block, row = divmod(variable - 1, self.rows)
        x, y = self.corner.x() + block * self.block_width, self.corner.y() + row * self.row_height
        return QRectF(x, y, self.name_width + self.across * self.cell_width, self.lines * self.cell_height)

    def cell(self, row: QRectF, column: int) -> QRectF:
        line, place = divmod(column, self.across)
        x, y = row.left() + self.name_width + place * self.cell_width, row.top() + line * self.cell_height
        return QRectF(x, y, self.cell_width, self.cell_height)


class TablePicture(Picture[AnyProblem]):
    """Shows which value each variable was given, whose turn it is, and which values are tried or ruled out.

    A subclass may add something under the table, through `height_below` and `paint_below`.
    """

    aspect = 1.4

    def __init__(self, problem: AnyProblem) -> None:
        super().__init__(problem)
        variables = range(1, problem.depth + 1)
        self.names = [self.wording.variable(variable) for variable in variables]
        self.texts = {
            choice: self.wording.value(choice) for each in variables for choice in self.cells_of(each)
        }
        self.columns = self._lined_up()
        self._across = max(self.columns.values(), default=0) + 1
        self.most_zoom = max(max(problem.depth / 2, self._across) / _LEGIBLE_CELLS, 1)
        self.thumbnail_cells = min(max(2 * max(map(len, self.texts.values()), default=0), 14), 22)
        self._grid = lru_cache(maxsize=8)(self._fit)
        self._last_strips: dict[int, tuple[object, list[tuple[Look, QRectF]]]] = {}  # with what they show

    def prepare(self) -> None:
        _ = self._words_width, self._choice_width, self._joined

    def cells_of(self, variable: int) -> Sequence[Choice]:
        """Returns the choices in a variable's row. Any that the problem does not offer show as a dot."""
        return self.problem.choices[variable - 1]

    def height_below(self, width: float, size: int) -> tuple[float, float]:
        """Returns the least height that `paint_below` needs, and the height in which it shows everything."""
        return 0, 0

    def paint_below(
        self, canvas: Canvas, area: QRectF, size: int, conflict: Conflict | None, path: Choices
    ) -> None:
        """Paints under the table. At a cut, `conflict` says what the choices of `path` break."""

    def grid(self, area: QRectF, sizing: Sizing) -> Grid:
        grid = self._grid(area.width(), area.height() - _LEGEND_HEIGHT * sizing.small, sizing)
        return grid._replace(corner=QPointF((area.topLeft() + grid.corner).toPoint()))

    def cell(self, grid: Grid, choice: Choice) -> QRectF:
        """Returns a choice's cell, or its variable's whole row if it has none."""
        row = grid.row(choice[0])
        return self._cell_in(grid, row, choice) if choice in self.columns else row

    def paint(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, options: PictureOptions) -> None:
        grid, theme, step = self.grid(area, canvas.sizing), canvas.theme, snapshot.step
        is_past = options.calm or step.event is Event.BACKTRACK or bool(snapshot.line and step.leaves_node)
        path, reason = (step.kept, None) if is_past else (step.path, step.reason)
        looks = Looks(self.problem.domains)
        self._mark_tried(looks, snapshot, path)
        self._mark_ruled_out(looks, snapshot, path, options, is_past=is_past)
        is_solved = step.event is Event.SOLUTION and not is_past
        for choice in path:
            looks.mark_choice(choice, Look.SOLVED if is_solved else Look.GIVEN)
        conflict = reason if isinstance(reason, Conflict) else None
        if reason:
            looks.mark_choice(conflict.choice if conflict else path[-1], Look.CUT)
        if isinstance(reason, NoValueLeft):
            self.paint_row(canvas, grid, reason.variable, theme.cut, theme.cut_wash)
        elif options.shows_turn and not (reason or is_solved or options.calm or snapshot.has_ended):
            variable = snapshot.variable_below(step.ancestor(len(path)))
            if variable and variable <= self.problem.depth:
                self.paint_row(canvas, grid, variable, theme.accent, theme.accent_wash)
        self.paint_table(canvas, grid, looks, path)
        blamed = conflict.blamed if conflict else ()
        # Round tiny cells, many rings would run together, and those cells would look cut.
        for choice in blamed if grid.has_text or len(blamed) * grid.size < grid.height / 4 else ():
            self._paint_ring(canvas, grid, choice, theme.cut)
        self.paint_below(canvas, *self._below(area, grid, canvas.sizing), conflict, path)
        if options.legend:
            self._paint_legend(canvas, area, snapshot, has_text=grid.has_text)

    def paint_table(self, canvas: Canvas, grid: Grid, looks: Looks, path: Choices) -> None:
        """Paints the names and the cells."""
        given, in_view = dict(path), _in_view(canvas)
        plain: dict[Look, list[QRectF]] = defaultdict(list)
        every = ceil(1.1 * grid.size / grid.row_height)  # Where rows are thin, only some are named.
        for variable, name in enumerate(self.names, 1):
            row = grid.row(variable)
            if in_view and not in_view.intersects(row):
                continue
            if (variable - 1) % grid.rows % every == 0:
                value = None if grid.has_text else self.texts.get((variable, given.get(variable, 0)))
                self._paint_name(canvas, grid, row, _label(name) if value is None else f"{name}={value}")
            if not grid.has_text:
                for look, strip in self._row_strips(grid, row, variable, tuple(looks.in_row(variable))):
                    plain[look].append(strip)
            elif canvas.pixel_ratio and in_view and in_view.contains(row):
                self._paint_cached_row(canvas, grid, row, variable, tuple(looks.in_row(variable)))
            else:
                self._paint_cells(canvas, grid, row, variable, looks.in_row(variable), in_view)
        for look, ink in _plain_inks(canvas.theme).items():
            more = look not in (Look.OPEN, Look.TRIED)  # A single cell is made larger, to be seen.
            canvas.fill([strip.adjusted(-more, -more, more, more) for strip in plain[look]], ink)

    def paint_row(self, canvas: Canvas, grid: Grid, variable: int, ink: str, wash: str | None = None) -> None:
        """Frames a variable's row."""
        row = grid.row(variable).adjusted(0, 0, 2, 0)
        canvas.box(row, wash, ink, max(grid.size / 11, 1.2), grid.size / 4, dashed=True)

    def paint_arc(self, canvas: Canvas, area: QRectF, choice: Choice, other: int) -> None:
        grid, theme = self.grid(area, canvas.sizing), canvas.theme
        self.paint_row(canvas, grid, other, theme.text)
        self.paint_row(canvas, grid, choice[0], theme.cut)
        if choice in self.columns:
            self._paint_ring(canvas, grid, choice, theme.cut)

    def paint_thumbnail(self, canvas: Canvas, area: QRectF, solution: Choices) -> None:
        """Lists the choices or their values where those can be read, and else marks their cells."""
        theme, depth = canvas.theme, self.problem.depth
        canvas.box(area, theme.window, radius=3)
        area = area.adjusted(3, 3, -3, -3)
        for is_named, blocks in ((True, 1), (True, 2), (False, 1)):
            rows, width = ceil(depth / blocks), area.width() / blocks
            length = self._choice_width if is_named else self._value_width
            size = int(min(area.height() / rows / 1.15, (width - 2) / max(length, 1), canvas.sizing.type))
            if size >= canvas.sizing.least:
                for choice in solution:
                    block, row = divmod(choice[0] - 1, rows)
                    x, y = (
                        area.left() + (block + 0.5) * width,
                        area.top() + (row + 0.5) * area.height() / rows,
                    )
                    text = f"{self.names[choice[0] - 1]}=" * is_named + self.texts[choice]
                    canvas.text(x, y, elided(text, width, size), size, theme.text, CENTRE)
                return
        grid = Grid(
            area.topLeft(),
            1,
            depth,
            1,
            self._across,
            0,
            area.width() / self._across,
            area.height() / depth,
            0,
        )
        canvas.fill([_at_least_a_pixel(self.cell(grid, choice)) for choice in solution], theme.solution)

    def choice_at(self, area: QRectF, sizing: Sizing, snapshot: Snapshot, point: QPointF) -> Choice | None:
        grid = self.grid(area, sizing)
        for variable in range(1, self.problem.depth + 1):
            if grid.row(variable).contains(point):
                cells = (each for each in self.cells_of(variable) if self.cell(grid, each).contains(point))
                return next(cells, (variable, 0))
        return None

    def cursor_moved(self, cursor: Choice, down: int, across: int) -> Choice:
        variable = min(max(cursor[0] + down, 1), self.problem.depth)
        cells, column = self.cells_of(variable), self.columns.get(cursor, cursor[1] - 1)
        if not cells:
            return variable, 1
        nearest = min(range(len(cells)), key=lambda index: abs(self.columns[cells[index]] - column))
        return cells[min(max(nearest + across, 0), len(cells) - 1)]

    def paint_cursor(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, choice: Choice) -> None:
        self._paint_ring(canvas, self.grid(area, canvas.sizing), choice, canvas.theme.text)

    def paint_mistake(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, mistake: Mistake) -> None:
        grid, theme, conflict = self.grid(area, canvas.sizing), canvas.theme, mistake.conflict
        if mistake.variable:
            self.paint_row(canvas, grid, mistake.variable, theme.cut)
        if mistake.first:
            self._paint_ring(canvas, grid, mistake.first, theme.solution, dashed=True)
        if mistake.choice:
            for choice in (mistake.choice, *(conflict.blamed if conflict else ())):
                self._paint_ring(canvas, grid, choice, theme.cut)
            if conflict:
                below, size = self._below(area, grid, canvas.sizing)
                canvas.fill([below], theme.card)
                self.paint_below(canvas, below, size, conflict, (*snapshot.step.kept, mistake.choice))

    def paint_on_paper(self, canvas: Canvas, area: QRectF, solution: Choices) -> None:
        """Paints the table in black ink, with the values of a solution ringed."""
        grid = self._grid(area.width(), area.height(), _ON_PAPER)
        grid = grid._replace(corner=area.topLeft() + grid.corner)
        self.paint_table(canvas, grid, Looks(self.problem.domains), solution)
        for choice in solution:
            self._paint_ring(canvas, grid, choice, BLACK)
        below = QRectF(QPointF(area.left(), grid.corner.y() + grid.height), area.bottomRight())
        self.paint_below(canvas, below, _size_below(grid.size, _ON_PAPER), None, ())

    def is_complete_on_paper(self, area: QRectF) -> bool:
        """Returns whether `paint_on_paper` is legible, and cuts nothing short."""
        grid = self._grid(area.width(), area.height(), _ON_PAPER)
        _, below = self.height_below(area.width(), _size_below(grid.size, _ON_PAPER))
        return (
            grid.has_text
            and grid.blocks == 1
            and grid.size >= LEAST_ON_PAPER
            and max(self._name_width, self._value_width) < _WIDEST_TEXT
            and grid.height + below <= area.height()
        )

    # What each cell says

    def _mark_tried(self, looks: Looks, snapshot: Snapshot, path: Choices) -> None:
        """Marks the values tried on each level, and those that a given variable was never offered."""
        step = snapshot.step
        for depth, index in enumerate(step.address):
            if not (children := snapshot.choices_below(step.address[:depth])):
                continue
            variable = children[0][0]
            if depth < len(path) and len(children) < len(self.problem.choices[variable - 1]):
                looks.mark(variable, ~mask_of(children), Look.RULED_OUT)
            looks.mark(variable, mask_of(children[: index + 1]), Look.TRIED)

    def _mark_ruled_out(
        self, looks: Looks, snapshot: Snapshot, path: Choices, options: PictureOptions, *, is_past: bool
    ) -> None:
        """Marks the open variables' values that the mode has ruled out, or on a hint would."""
        problem, mode = self.problem, snapshot.tree.mode
        # Until a snapshot has visits, the worker has not worked the root's values out.
        if not (options.hints and snapshot.visits) or len(path) == problem.depth:
            return
        ask = snapshot.values_left if options.hint_asked else snapshot.open_values
        is_new = mode.lookahead is Lookahead.AHEAD and path and not is_past
        before, given = ask(path[:-1]) if is_new else None, dict(path)
        for variable, (domain, left) in enumerate(zip(problem.domains, ask(path), strict=True), 1):
            if variable not in given:
                looks.mark(variable, domain & ~left, Look.RULED_OUT)
                looks.mark(variable, before[variable - 1] & ~left if before else 0, Look.JUST_RULED_OUT)

    # Where everything lies

    def _lined_up(self) -> dict[Choice, int]:
        """Returns each cell's column. Equal numbers stand under each other, unless that leaves many gaps."""
        rows = [self.cells_of(variable) for variable in range(1, self.problem.depth + 1)]
        names = {choice: self.problem.name_of_value(choice) for choice in self.texts}
        numbers = {choice: name for choice, name in names.items() if isinstance(name, int)}
        heads = {number: column for column, number in enumerate(sorted(set(numbers.values())))}
        if len(numbers) == len(names) and len(heads) <= 1.5 * max(map(len, rows)):
            columns = [[heads[numbers[choice]] for choice in row] for row in rows]
            if all(row == sorted(set(row)) for row in columns):  # They must still read in the order tried.
                return {choice: heads[number] for choice, number in numbers.items()}
        return {choice: column for row in rows for column, choice in enumerate(row)}

    def _cell_in(self, grid: Grid, row: QRectF, choice: Choice) -> QRectF:
        if not grid.is_ragged:
            return grid.cell(row, self.columns[choice])
        (start, end), scale = self._words[choice], grid.cell_width / self._words_width
        left, right = round(start * scale), round(end * scale)
        return QRectF(row.left() + grid.name_width + left, row.top(), right - left, grid.cell_height)

    @cached_property
    def _joined(self) -> list[int]:
        """For each variable, the mask of the values whose next value stands in the next column."""
        columns = self.columns
        return [
            mask_of(each for each in row if columns.get((each[0], each[1] + 1)) == columns[each] + 1)
            for row in self.problem.choices
        ]

    @cached_property
    def _words(self) -> dict[Choice, tuple[float, float]]:
        """Where each cell of a ragged row starts and ends, in sizes of type. Numbers alone have none."""
        if all(isinstance(self.problem.name_of_value(choice), int) for choice in self.texts):
            return {}
        widths = {
            text: max(_widest([text], bold=True) + _GAP, _LEAST_CELL) for text in {*self.texts.values()}
        }
        places: dict[Choice, tuple[float, float]] = {}
        for cells in map(self.cells_of, range(1, self.problem.depth + 1)):
            edges = accumulate((widths[self.texts[choice]] for choice in cells), initial=0.0)
            places.update(zip(cells, pairwise(edges), strict=True))
        return places

    @cached_property
    def _words_width(self) -> float:
        return max((end for _, end in self._words.values()), default=0)

    @cached_property
    def _name_width(self) -> float:
        return _widest([*map(_label, self.names)], bold=False)

    @cached_property
    def _value_width(self) -> float:
        return _widest([*self.texts.values()], bold=True)

    @cached_property
    def _choice_width(self) -> float:
        """The width of `name=value`, in sizes of type like the two above."""
        return self._name_width + 0.9 + self._value_width

    def _fit(self, width: float, height: float, sizing: Sizing) -> Grid:
        """Returns the grid with the largest type that fits.

        In turn it gives up: one line for each row, then all but the least of what stands below, then type
        that the back row can read, and last the text in the cells.
        """
        large, small = range(round(1.4 * sizing.type), sizing.least - 1, -1), round(sizing.squeezed(0.7))
        for sizes, may_wrap, shows_all in (
            (large, False, True),
            (large, True, True),
            (range(sizing.least, small - 1, -1), True, False),
        ):
            for size in sizes:
                needs = self.height_below(width, _size_below(size, sizing))
                for grid in self._grids(width, size):
                    if (may_wrap or grid.lines == 1) and grid.height <= height - needs[shows_all]:
                        return _spread(grid, width, height - needs[True])
        return self._plain_grid(width, height - self.height_below(width, sizing.least)[0], sizing.least)

    def _grids(self, width: float, size: int) -> Iterator[Grid]:
        """Yields the tightest grid for each number of blocks that the width takes."""
        name_width = ceil((self._name_width + 1.5 * _GAP) * size)
        cell_width = ceil(max(self._value_width + _GAP, _LEAST_CELL) * size)
        for blocks in range(1, min(_MOST_BLOCKS, self.problem.depth) + 1):
            room, rows = width / blocks - name_width - round(_GAP * size), ceil(self.problem.depth / blocks)
            grid = Grid(QPointF(), blocks, rows, 1, 1, name_width, cell_width, ceil(_LEAST_CELL * size), size)
            if room < self._across * cell_width and 0 < ceil(self._words_width * size) <= room:
                yield grid._replace(cell_width=ceil(self._words_width * size), is_ragged=True)
            elif room >= cell_width:
                lines = ceil(self._across / int(room / cell_width))
                yield grid._replace(lines=lines, across=ceil(self._across / lines))

    def _plain_grid(self, width: float, height: float, size: int) -> Grid:
        """Returns a grid without text in its cells. It has enough blocks to name every row, if any has."""
        depth, name_width = self.problem.depth, min((self._choice_width + _GAP) * size, width / 3)

        def with_blocks(blocks: int) -> Grid:
            rows = ceil(depth / blocks)
            cell_width = max(width / blocks - name_width - round(_GAP * size), 1) / self._across
            cell_height = min(max(height - size / 2, 1) / rows, _MOST_CELL * size)
            return Grid(
                QPointF(0, size / 2),
                blocks,
                rows,
                1,
                self._across,
                name_width,
                cell_width,
                cell_height,
                size,
                False,
            )

        grids = map(with_blocks, range(1, _MOST_BLOCKS + 1))
        return next((g for g in grids if g.cell_height >= 1.1 * size and g.cell_width >= 3), with_blocks(1))

    def _below(self, area: QRectF, grid: Grid, sizing: Sizing) -> tuple[QRectF, int]:
        """Returns the room between the table and the legend, and the size of the type there."""
        top, bottom = grid.corner.y() + grid.height + 2, area.bottom() - _LEGEND_HEIGHT * sizing.small + 2
        return QRectF(area.left(), top, area.width(), bottom - top), _size_below(grid.size, sizing)

    # The strokes

    def _paint_name(self, canvas: Canvas, grid: Grid, row: QRectF, name: str) -> None:
        width = grid.name_width - _GAP * grid.size
        size = size_to_fit(name, width, grid.size, min(canvas.sizing.least, grid.size))
        y = row.top() + grid.cell_height / 2
        canvas.text(row.left() + width + 2, y, elided(name, width + 1, size), size, canvas.theme.text, RIGHT)

    def _paint_cached_row(
        self, canvas: Canvas, grid: Grid, row: QRectF, variable: int, looks: tuple[tuple[Look, int], ...]
    ) -> None:
        """Paints a row's cells from the pixels of the last frame, since a step changes few rows."""
        ratio = canvas.pixel_ratio or 1
        key = self, looks, grid, canvas.theme, ratio
        left, top = floor(row.left() * ratio), floor(row.top() * ratio)
        image = next((image for shown, image in _row_images[variable] if shown == key), None)
        if image is None:
            image = clear_image(ceil(row.width() * ratio) + 2, ceil(row.height() * ratio) + 2)
            image.setDevicePixelRatio(ratio)
            with canvas_on(image, canvas.theme, ratio) as own:
                own.painter.translate(-left / ratio, -top / ratio)
                self._paint_cells(own, grid, row, variable, looks, None)
            _row_images[variable].append((key, image))
        canvas.painter.drawImage(QPointF(left / ratio, top / ratio), image)

    def _paint_cells(
        self, canvas: Canvas, grid: Grid, row: QRectF, variable: int, looks: Iterable[tuple[Look, int]],
        in_view: QRectF | None,
    ) -> None:  # fmt: skip
        by_value = {value: look for look, values in looks for value in values_in(values)}
        for choice in self.cells_of(variable):
            cell = self._cell_in(grid, row, choice)
            if not in_view or in_view.intersects(cell):
                self._paint_cell(canvas, grid, cell, choice, by_value.get(choice[1], Look.ABSENT))

    def _paint_cell(self, canvas: Canvas, grid: Grid, cell: QRectF, choice: Choice, look: Look) -> None:
        middle, width, height = cell.center(), cell.width(), cell.height()
        details = look, self.texts[choice], width, height, grid.size
        canvas.stamp(middle.x(), middle.y(), 1, max(width, height) / 2, _cell_glyph, *details)

    def _row_strips(
        self, grid: Grid, row: QRectF, variable: int, looks: tuple[tuple[Look, int], ...]
    ) -> list[tuple[Look, QRectF]]:
        shown, strips = self._last_strips.get(variable, (None, []))
        if shown != (looks, grid):
            strips = [
                (look, each) for look, mask in looks for each in self._strips(grid, row, variable, mask)
            ]
            self._last_strips[variable] = (looks, grid), strips
        return strips

    def _strips(self, grid: Grid, row: QRectF, variable: int, values: int) -> Iterator[QRectF]:
        """Yields a rectangle for each run of neighbouring cells in a mask, where a row is one line."""
        linked = values & values >> 1 & self._joined[variable - 1]  # The run goes on after these values.
        left, top, width = row.left() + grid.name_width, row.top(), grid.cell_width
        height = max(grid.cell_height - (grid.cell_height > 4), 1)
        for first, last in zip(values_in(values & ~(linked << 1)), values_in(values & ~linked), strict=True):
            x = left + self.columns[variable, first] * width
            yield QRectF(x, top, max((last - first + 1) * width, 1), height)

    def _paint_ring(
        self, canvas: Canvas, grid: Grid, choice: Choice, ink: str, *, dashed: bool = False
    ) -> None:
        canvas.box(self.cell(grid, choice), None, ink, max(grid.size / 7, 1.8), grid.size / 4, dashed=dashed)

    def _paint_legend(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, *, has_text: bool) -> None:
        height, mode = _LEGEND_HEIGHT * canvas.sizing.small, snapshot.tree.mode
        looks = {tr("chosen"): Look.GIVEN, tr("cut"): Look.CUT, tr("tried"): Look.TRIED}
        if mode.lookahead is Lookahead.VALUES:
            del looks[tr("cut")]
        if mode.lookahead in (Lookahead.VALUES, Lookahead.AHEAD) or mode.name == "permutations":
            looks[tr("ruled out")] = Look.RULED_OUT
        entries: list[Entry] = [
            (meaning, _cell_glyph, look, "1", 23, 23, 17) if has_text else (meaning, _plain_glyph, look)
            for meaning, look in (looks if has_text else {tr("not tried"): Look.OPEN} | looks).items()
        ]
        entries.insert(1 if has_text else len(entries), (tr("in turn"), _turn_glyph))
        if has_text and len(self.texts) > sum(map(len, self.problem.choices)):
            entries.append((tr("left out"), _cell_glyph, Look.ABSENT, "", 20, 20, 20))
        paint_legend(
            canvas, QRectF(area.left() + 2, area.bottom() - height, area.width() - 2, height), entries
        )


class TablePrintout(Printout[AnyProblem]):
    """The table on a worksheet. The key has the values of its solution ringed."""

    def paint(self, canvas: Canvas, area: QRectF, solution: Choices) -> None:
        self._table.paint_on_paper(
            Canvas(canvas.painter, INK_ONLY), area.adjusted(*_SPARE_ON_PAPER), solution
        )

    def is_complete(self, area: QRectF) -> bool:
        return self._table.is_complete_on_paper(area.adjusted(*_SPARE_ON_PAPER))

    @cached_property
    def _table(self) -> TablePicture[AnyProblem]:
        picture = picture_of(self.problem)
        return picture if isinstance(picture, TablePicture) else TablePicture(self.problem)


def _label(name: str) -> str:
    """Returns a row's label, in which a number gets a colon so as not to read as a value."""
    return f"{name}:" if name.isdigit() else name


def _widest(texts: Sequence[str], *, bold: bool) -> float:
    """Returns the widest text's width, in sizes of type. Only the longest few are measured."""
    longest = sorted(dict.fromkeys(texts), key=len)[-100:]
    return min(max((text_width(text, 100, bold) / 100 for text in longest), default=0), _WIDEST_TEXT)


def _size_below(size: int, sizing: Sizing) -> int:
    return max(min(size, round(1.15 * sizing.type)), sizing.least)


def _spread(grid: Grid, width: float, height: float) -> Grid:
    """Lets a grid's cells grow into the room that is spare, and centres it from left to right."""
    most = round(_MOST_CELL * grid.size)
    taller = max((height - grid.height - 2) // (grid.rows * grid.lines), 0)
    wider = (width - grid.blocks * grid.block_width) // (grid.blocks * grid.across)
    grid = grid._replace(
        cell_height=min(grid.cell_height + taller, most),
        cell_width=min(grid.cell_width + wider, max(most, grid.cell_width + grid.size)),
    )
    return grid._replace(corner=QPointF((width - grid.blocks * grid.block_width) // 2 + 1, 1))


def _in_view(canvas: Canvas) -> QRectF | None:
    """Returns what a screen shows of a picture that may be zoomed, or None for an export."""
    painter = canvas.painter
    return (
        painter.worldTransform().inverted()[0].mapRect(QRectF(painter.window()))
        if canvas.pixel_ratio
        else None
    )


def _at_least_a_pixel(area: QRectF) -> QRectF:
    return QRectF(area.left(), area.top(), max(area.width(), 1), max(area.height(), 1))


def _colours(theme: Theme, look: Look) -> tuple[str | None, str | None, str]:
    """Returns a cell's fill, edge and ink."""
    return {
        Look.OPEN: (theme.card, theme.faint, theme.text),
        Look.GIVEN: (theme.accent, None, theme.on_strong),
        Look.SOLVED: (theme.solution, None, theme.on_strong),
        Look.CUT: (theme.cut_wash, theme.cut, theme.cut),
        Look.TRIED: (theme.fill, None, theme.text),
        Look.JUST_RULED_OUT: (None, None, theme.cut),
    }.get(look, (None, None, theme.muted))


def _plain_inks(theme: Theme) -> dict[Look, str]:
    """Returns the colours of cells that are too small for text. The others are left blank."""
    greys = {Look.OPEN: theme.border, Look.TRIED: theme.faint}
    return greys | {Look.GIVEN: theme.accent, Look.SOLVED: theme.solution, Look.CUT: theme.cut}


def _plain_glyph(canvas: Canvas, look: Look) -> None:
    canvas.box(QRectF(-9, -9, 18, 18), _plain_inks(canvas.theme).get(look), canvas.theme.border)


def _cell_glyph(canvas: Canvas, look: Look, text: str, width: float, height: float, size: int) -> None:
    fill, edge, ink = _colours(canvas.theme, look)
    if look is Look.ABSENT:
        canvas.disc(0, 0, max(size / 12, 1), canvas.theme.faint)
        return
    inset, is_bold = 1.5 if height < 30 else 2.5, look in (Look.GIVEN, Look.SOLVED, Look.CUT)
    box = QRectF(-width / 2, -height / 2, width, height).adjusted(inset, inset, -inset, -inset)
    canvas.box(box, fill, edge, min(size / 7, 2 * inset) if look is Look.CUT else 0.8, size / 5)
    text = elided(text, box.width() + 1, size, is_bold)
    canvas.text(0, 0, text, size, ink, CENTRE, bold=is_bold)
    if look in (Look.RULED_OUT, Look.JUST_RULED_OUT):
        reach = max(text_width(text, size) / 2, 0.45 * size)
        canvas.polygon([(-reach, -0.3 * size), (reach, 0.3 * size)], None, ink, max(size / 15, 1))


def _turn_glyph(canvas: Canvas) -> None:
    canvas.box(QRectF(-9, -8, 18, 16), canvas.theme.accent_wash, canvas.theme.accent, 1.4, 3, dashed=True)
