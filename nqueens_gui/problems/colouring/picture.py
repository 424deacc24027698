"""Paints a map or a graph in its colours so far, over the row of colours."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from nqueens_gui.drawing.canvas import CENTRE, Canvas, colour, elided, size_to_fit, text_width
from nqueens_gui.drawing.picture import Entry, PictureOptions, Printout, Tint, paint_legend
from nqueens_gui.drawing.theme import Sizing
from nqueens_gui.problems.colouring.palette import COLOURS, INK, fills_of, ink_on
from nqueens_gui.problems.colouring.problem import Colouring
from nqueens_gui.problems.graphs.graph import Graph
from nqueens_gui.problems.graphs.picture import (
    GraphPicture,
    Sheet,
    bold_text,
    dashed_ring,
    disc,
    path_shown,
    print_graph,
)
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.steps import (
    Choice,
    Choices,
    Conflict,
    Event,
    NoPartnerLeft,
    NoValueLeft,
    Reason,
    Step,
)
from nqueens_gui.teaching.practice import Mistake, MistakeKind
from nqueens_gui.text.translation import tr

_ONE_ROW = 6  # the most chips in a row; a chip is a small square of a colour, with its label
_LEAST_DIGIT = 7  # pixels
_FEW_COLOURS = 4  # whose chips are kept large enough for their labels

_MOST_CLASHES_SHOWN = 8
_SHORT_NAME = 3  # characters

_MOST_AT_SEA = 24  # labels outside the map: more lines to them would only confuse
_DIRECTIONS = 24  # in which a place at sea is sought
_FARTHEST = 9  # how far away it may be, in heights of the label

Given = Mapping[int, int]  # a vertex's colour, or the mask of those that it has left; vertices are from 0


class Swatch(NamedTuple):
    """How one colour is drawn."""

    fill: str
    ink: str  # of text on the fill
    label: str  # one or two characters


Palette = tuple[Swatch, ...]


class Label(NamedTuple):
    """A region's name, over room for its colour's name or for the colours left. Lengths are in pixels."""

    name: str
    type_size: int
    chip_side: float
    under_name: float
    width: float

    @property
    def height(self) -> float:
        return self.type_size + self.under_name


class LabelledMap(Sheet):
    """A map with a box for the label of each region, where there is room for one.

    Labels are placed greedily, in two passes. First the regions, from the roomiest down, take the box at
    their label points, unless they are too small for it or it would cover an earlier label. Then the rest,
    from north to south, look outwards in growing circles for a box "at sea": off all land and clear of all
    labels. A line joins such a box to its region. If one spills over the frame, the map shrinks by up to a
    tenth of its width on that side, and all are placed again.

    Take a wide region A, a sliver B on its coast and a sliver C in its middle. A keeps its own box. B is too
    small, and gets the nearest free box offshore. C gets one too if the sea is within nine heights of its
    label. Otherwise it has none, and is named only in the steps that concern it.
    """

    def __init__(
        self, graph: Graph, frame: QRectF, sizing: Sizing, names: Sequence[str], problem: Colouring
    ) -> None:
        super().__init__(graph, frame, sizing, is_map=True)
        self._rooms = [region.room for region in graph.regions or ()]
        usual = median(self._rooms)
        self.labels = [
            _label(name, room * self.scale, usual * self.scale, problem, sizing)
            for name, room in zip(names, self._rooms, strict=True)
        ]
        self.boxes: dict[int, QRectF] = {}  # a region that is too small and far inland has none
        self.at_sea: list[int] = []
        # Labels at sea may need a margin, which shows only once they are placed.
        self._place(frame.adjusted(-999, -999, 999, 999))  # as good as no bounds
        whole = frame
        for vertex in self.at_sea:
            whole = whole.united(self.boxes[vertex].adjusted(-2, -2, 2, 2))
        if whole != frame:
            most = frame.width() / 10
            spilled = (
                -whole.left(),
                -whole.top(),
                whole.right() - frame.right(),
                whole.bottom() - frame.bottom(),
            )
            inner = frame.marginsRemoved(QMarginsF(*(min(each, most) for each in spilled)))
            del self.shapes
            super().__init__(graph, inner, sizing, is_map=True)
            self.frame = frame
            self._place(frame.adjusted(1, 1, -1, -1))

    def vertex_at(self, point: QPointF) -> int | None:
        labelled = (vertex for vertex in self.at_sea if self.boxes[vertex].contains(point))
        return next(labelled, super().vertex_at(point))

    def _place(self, bounds: QRectF) -> None:
        """Fills `boxes` and `at_sea`. A box at sea must lie within the bounds."""
        self.boxes, self.at_sea, crowded = {}, [], []
        for vertex in sorted(range(len(self._rooms)), key=lambda vertex: -self._rooms[vertex]):
            box, slack = self._box(vertex, self.points[vertex]), 0.15 * self.labels[vertex].height
            is_roomy = self._rooms[vertex] * self.scale >= 0.27 * self.labels[vertex].height
            if is_roomy and self._is_free(box.adjusted(slack, slack, -slack, -slack)):
                self.boxes[vertex] = box
            else:
                crowded.append(vertex)
        land = self.land()

        def is_at_sea(box: QRectF) -> bool:
            corners = (box.center(), box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight())
            return not any(land.valid(point) and land.pixel(point) for point in map(QPointF.toPoint, corners))

        if len(crowded) <= _MOST_AT_SEA:
            for vertex in sorted(crowded, key=lambda vertex: self.points[vertex].y()):
                for box in self._boxes_round(vertex):
                    spaced = box.adjusted(-2, -2, 2, 2)
                    is_clear = bounds.contains(box) and is_at_sea(spaced) and self._is_free(spaced)
                    if is_clear and not self.shapes[vertex].intersects(spaced):
                        self.boxes[vertex] = box
                        self.at_sea.append(vertex)
                        break

    def _boxes_round(self, vertex: int) -> Iterator[QRectF]:
        """Yields boxes on circles round a region's label point, the nearest first."""
        for distance in range(2, 3 * _FARTHEST):
            for turn in range(_DIRECTIONS):
                angle = math.tau * turn / _DIRECTIONS
                away = QPointF(math.cos(angle), math.sin(angle)) * distance * self.labels[vertex].height / 3
                yield self._box(vertex, self.points[vertex] + away)

    def _box(self, vertex: int, middle: QPointF) -> QRectF:
        half = QPointF(self.labels[vertex].width, self.labels[vertex].height) / 2
        return QRectF(middle - half, middle + half)

    def _is_free(self, box: QRectF) -> bool:
        return not any(map(box.intersects, self.boxes.values()))


class ColouringPicture(GraphPicture[Colouring]):
    key_height = 2.1

    def __init__(self, problem: Colouring) -> None:
        super().__init__(problem)
        fills = fills_of(problem.colour_names) or COLOURS
        self.palette = tuple(
            Swatch(fill, ink_on(fill), label) for fill, label in zip(fills, problem.initials, strict=False)
        )

    def measure(self, frame: QRectF, sizing: Sizing) -> Sheet:
        problem = self.problem
        if problem.shows_map:
            return LabelledMap(problem.graph, frame, sizing, self.names, problem)
        return Sheet(problem.graph, frame, sizing, is_map=False, margin=1.9)

    def is_thumbnail_map(self) -> bool:
        return self.problem.shows_map

    def paint(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, options: PictureOptions) -> None:
        step, theme = snapshot.step, canvas.theme
        path, is_trying = path_shown(snapshot, options)
        given = {vertex - 1: colour for vertex, colour in path}
        reason = step.reason if is_trying else None
        in_turn = None if reason or options.calm or snapshot.has_ended else self._in_turn(snapshot, path)
        left = self._left(snapshot, options, path, given, in_turn if options.shows_turn else None)
        fixed = {vertex - 1: 1 << only - 1 for vertex, only in self.problem.fixed if vertex - 1 not in given}
        left = {**fixed, **left}
        marked = [path[-1][0] - 1] * is_trying if path else []
        with self.on_sheet(canvas, area) as sheet:
            self._paint_colours(canvas, sheet, given, marked[0] if marked else None, options.progress)
            if in_turn is not None and options.shows_turn:
                sheet.paint_ring(canvas, in_turn, theme.accent, dashed=True)
            if marked and not isinstance(reason, Conflict):
                sheet.paint_ring(
                    canvas, marked[0], theme.solution if step.event is Event.SOLUTION else theme.text
                )
            marked += self._paint_cut(canvas, sheet, snapshot, reason) if reason else []
            marked += [in_turn] if in_turn is not None and options.shows_turn else []
            if isinstance(sheet, LabelledMap):
                self._paint_regions_labels(canvas, sheet, given, left, marked)
            else:
                self._paint_vertices_labels(canvas, sheet, given, left, marked)
        if options.legend:
            tried = path[-1][1] if is_trying and (options.hints or reason) else 0
            self._paint_key(canvas, area, tried, is_cut=bool(reason), lookahead=snapshot.tree.mode.lookahead)

    def paint_thumbnail(self, canvas: Canvas, area: QRectF, solution: Choices) -> None:
        canvas.box(area, canvas.theme.window, radius=4)
        if solution:
            with self.on_sheet(canvas, area, is_thumbnail=True) as sheet:
                self._paint_colours(canvas, sheet, {vertex - 1: colour for vertex, colour in solution})

    def tint(self, choice: Choice) -> Tint:
        return self.palette[choice[1] - 1][:2]

    def choice_at(self, area: QRectF, sizing: Sizing, snapshot: Snapshot, point: QPointF) -> Choice | None:
        for each, box in enumerate(self._chip_boxes(area, sizing), 1):
            if box.adjusted(-2, -4, 2, 4).contains(point):
                return 0, each
        vertex = self.vertex_at(area, sizing, point)
        return None if vertex is None else (vertex + 1, 0)

    def paint_cursor(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, choice: Choice) -> None:
        self._point_out(canvas, area, choice, canvas.theme.text)

    def paint_mistake(self, canvas: Canvas, area: QRectF, snapshot: Snapshot, mistake: Mistake) -> None:
        theme, choice, kept = canvas.theme, mistake.choice, snapshot.step.kept
        reason: Reason | None = mistake.conflict
        if choice and mistake.variable and mistake.kind is MistakeKind.CUT:
            reason = (NoPartnerLeft if snapshot.tree.mode.propagates else NoValueLeft)(mistake.variable)
        if choice and reason:  # as the search would have drawn it
            canvas.fill([area], theme.card)
            tried = snapshot.glance_at(Step(Event.REJECT, (*kept, choice), (), reason))
            self.paint(
                canvas,
                area,
                tried,
                PictureOptions(hints=isinstance(reason, NoValueLeft) and tried.has_values_left),
            )
            return
        if choice:
            self._point_out(canvas, area, choice, theme.cut)
        if mistake.first:
            self._point_out(canvas, area, mistake.first, theme.solution, dashed=True)
        elif mistake.variable:
            self._point_out(canvas, area, (mistake.variable, 0), theme.accent)

    def paint_arc(self, canvas: Canvas, area: QRectF, choice: Choice, other: int) -> None:
        self._point_out(canvas, area, (other, 0), canvas.theme.text, dashed=True)
        self._point_out(canvas, area, choice, canvas.theme.cut, dashed=True)

    def _in_turn(self, snapshot: Snapshot, path: Choices) -> int | None:
        variable = snapshot.variable_below(snapshot.step.ancestor(len(path)))
        return variable - 1 if variable and len(path) < self.problem.depth else None

    def _left(
        self, snapshot: Snapshot, options: PictureOptions, path: Choices, given: Given, in_turn: int | None
    ) -> Given:
        """Returns the colours left to show: only those that the mode has looked at, or a hint asked for."""
        lookahead = snapshot.tree.mode.lookahead
        if options.hints and lookahead is Lookahead.AHEAD:
            masks = snapshot.values_left(path)
            return {vertex: mask for vertex, mask in enumerate(masks) if vertex not in given}
        if in_turn is not None and (options.hint_asked or (options.hints and lookahead is Lookahead.VALUES)):
            return {in_turn: snapshot.values_left(path)[in_turn]}
        return {}

    def _paint_colours(
        self, canvas: Canvas, sheet: Sheet, given: Given, newest: int | None = None, progress: float = 1
    ) -> None:
        theme, painter = canvas.theme, canvas.painter
        fading = newest if progress < 1 else None
        if sheet.is_map:
            # The outlines hide the hard edges, which are several times quicker to fill.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, canvas.pixel_ratio is None)
            for vertex, shape in enumerate(sheet.shapes):
                if vertex not in given or vertex == fading:
                    painter.fillPath(shape, colour(theme.light_square if theme.is_light else theme.border))
                if vertex in given:
                    opacity = round(progress, 1) if vertex == fading else 1
                    painter.fillPath(shape, colour(self.palette[given[vertex] - 1].fill, opacity))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            sheet.paint_outlines(canvas, theme.muted if theme.is_light else theme.window)
            return
        sheet.paint_edges(canvas)
        shown = {each: 0 if each == fading else given.get(each, 0) for each in range(len(sheet.points))}
        radius = round(sheet.radius, 1)
        for each, points in _places_by_value(sheet, shown).items():
            look = self.palette[each - 1][:2] if each else (theme.card, theme.muted)
            canvas.stamp_each(points, 1, radius + 2, disc, radius, *look)
        if fading is not None:
            point = sheet.points[fading]
            canvas.disc(point.x(), point.y(), radius * progress, self.palette[given[fading] - 1].fill)

    def _paint_cut(self, canvas: Canvas, sheet: Sheet, snapshot: Snapshot, reason: Reason) -> list[int]:
        """Returns the vertices that the reason names."""
        path = snapshot.step.path
        theme, width = canvas.theme, min(4.5 * canvas.sizing.unit, max(sheet.radius / 2, 2.5))
        if isinstance(reason, NoValueLeft):
            emptied, point = reason.variable - 1, sheet.points[reason.variable - 1]
            if sheet.is_map:
                canvas.shape(sheet.shapes[emptied], theme.cut_wash)
            else:
                canvas.disc(point.x(), point.y(), sheet.radius, theme.cut_wash)
                # A neighbour of each colour shows where they all went.
                takers = {
                    each: vertex - 1
                    for vertex, each in path
                    if self.problem.graph.is_joined(vertex - 1, emptied)
                }
                canvas.lines([sheet.line(emptied, other) for other in takers.values()], theme.cut, width / 2)
            sheet.paint_ring(canvas, emptied, theme.cut)
            propagation = snapshot.propagations.get(path)
            if not (propagation and propagation.removals):
                return [emptied]
            partner = propagation.removals[-1].other - 1
            sheet.paint_ring(canvas, partner, theme.accent)
            return [emptied, partner]
        if not isinstance(reason, Conflict):
            return []
        vertex, others = reason.choice[0] - 1, [each[0] - 1 for each in reason.blamed[:_MOST_CLASHES_SHOWN]]
        sheet.paint_ring(canvas, vertex, theme.text)
        for other in others:
            pieces = sheet.border(vertex, other)
            canvas.lines(pieces, theme.card, width + 2.5)
            canvas.lines(pieces, theme.cut, width)
        pieces = sheet.border(vertex, others[0])
        if sum(piece.length() for piece in pieces) > 6 * width or (sheet.is_map and sheet.gap > 6 * width):
            middle = pieces[len(pieces) // 2].center()
            canvas.stamp(middle.x(), middle.y(), width / 4.5, 11, _clash)
        return [vertex, others[0]]

    def _paint_regions_labels(
        self, canvas: Canvas, sheet: LabelledMap, given: Given, left: Given, marked: list[int]
    ) -> None:
        theme, palette, promised = canvas.theme, self.palette, canvas.sizing.promised
        for vertex in sheet.at_sea:
            box, point = sheet.boxes[vertex], sheet.points[vertex]
            canvas.lines([QLineF(point, box.center())], theme.muted, 0.9)
        for vertex in sheet.at_sea:
            fill = palette[given[vertex] - 1].fill if vertex in given else theme.card
            strong = theme.cut if left.get(vertex) == 0 else theme.text
            edge, width = (strong, 2) if vertex in marked else (theme.muted, 0.9)
            canvas.box(sheet.boxes[vertex].adjusted(-1, -1, 1, 1), fill, edge, width, 2)
        for vertex, box in sheet.boxes.items():
            name, size, side, under_name, _ = sheet.labels[vertex]
            x, under = box.center().x(), box.bottom() - under_name / 2
            swatch = palette[given[vertex] - 1] if vertex in given else None
            has_more, ink = swatch or vertex in left, swatch.ink if swatch else theme.text
            y = box.top() + size / 2 if has_more else box.center().y()
            # On a patch of its own colour, a name that leaves its region can still be read.
            ground = swatch.fill if swatch and (len(name) > _SHORT_NAME or ink != INK) else None
            canvas.stamp(x, y, 1, max(box.width() / 2, size), _name, name, size, ink, ground)
            if swatch:
                text = self._written(given[vertex], box.width(), size)
                canvas.stamp(x, under, 1, max(box.width() / 2, size), _colour_name, swatch, text, size)
            elif vertex in left:
                canvas.stamp(x, under, 1, 3 * side + 1, _chips_left, left[vertex], palette, side, promised)
        if len(sheet.boxes) < len(sheet.points):
            self._paint_unlabelled(canvas, sheet, given, left, marked)

    def _written(self, colour: int, width: float, size: int) -> str:
        """Returns a colour's whole name if that fits the width, or else its label."""
        name = str(self.problem.value_names[colour - 1])
        return name if text_width(name, size) <= width else self.palette[colour - 1].label

    def _paint_unlabelled(
        self, canvas: Canvas, sheet: LabelledMap, given: Given, left: Given, marked: list[int]
    ) -> None:
        size, regions = round(canvas.sizing.squeezed(0.85)), self.problem.graph.regions or ()
        for vertex, point in enumerate(sheet.points):
            room = regions[vertex].room * sheet.scale
            if vertex in sheet.boxes:
                continue
            if vertex in given and room >= 0.45 * size:
                swatch = self.palette[given[vertex] - 1]
                canvas.stamp(point.x(), point.y(), 1, size, _colour_name, swatch, swatch.label, size)
            elif vertex in left and room >= 3:
                radius = min(round(0.6 * room), size // 2)
                details = left[vertex], self.palette, radius
                canvas.stamp(point.x(), point.y(), 1, radius + 1, _slices_left, *details)
        self.paint_tags(canvas, sheet, [vertex for vertex in marked if vertex not in sheet.boxes])

    def _paint_vertices_labels(
        self, canvas: Canvas, sheet: Sheet, given: Given, left: Given, marked: list[int]
    ) -> None:
        palette, radius, is_named = self.palette, round(sheet.radius, 1), bool(self.name_size(sheet))
        across, rows = _rows_for(len(palette))
        side = round(min(0.8 * radius / rows, 0.9 * sheet.gap / across), 1)
        if across * (promised := canvas.sizing.promised) <= 0.9 * sheet.gap:
            side = max(side, promised)
        for mask, places in _places_by_value(sheet, left).items():
            if is_named:
                below = [(x, y + 0.75 * radius + rows * side / 2) for x, y in places]
                canvas.stamp_each(below, 1, 3 * side + 1, _chips_left, mask, palette, side, promised)
            else:
                canvas.stamp_each(places, 1, radius, _slices_left, mask, palette, round(0.62 * radius, 1))
        self.paint_names(
            canvas, sheet, {vertex: palette[each - 1].ink for vertex, each in given.items()}, marked
        )
        badge, size = round(max(0.85 * radius, 9, promised), 1), round(1.3 * radius)
        for each, places in _places_by_value(sheet, given).items():
            swatch, aside = palette[each - 1], 0.55 * radius + badge / 3
            if is_named:
                corners = [(x + aside, y + aside) for x, y in places]
                canvas.stamp_each(corners, 1, badge, _chip, swatch, badge, promised)
            elif size >= 6 and (fitting := size if len(swatch.label) == 1 else round(radius)) >= promised:
                canvas.stamp_each(places, 1, radius + 2, _colour_name, swatch, swatch.label, fitting)

    def _paint_key(
        self, canvas: Canvas, area: QRectF, tried: int, *, is_cut: bool, lookahead: Lookahead
    ) -> None:
        theme, sizing = canvas.theme, canvas.sizing
        for each, box in enumerate(self._chip_boxes(area, sizing), 1):
            swatch, middle = self.palette[each - 1], box.center()
            if box.width() > box.height() + 1:
                canvas.box(box, swatch.fill, swatch.ink, 1, box.height() / 6)
                canvas.text(
                    middle.x(),
                    middle.y(),
                    self._key_names[each - 1],
                    sizing.type,
                    swatch.ink,
                    CENTRE,
                    bold=True,
                )
            else:
                side = round(box.width(), 1)
                canvas.stamp(middle.x(), middle.y(), 1, box.width(), _chip, swatch, side, sizing.promised)
            if each == tried:
                canvas.box(box.adjusted(-2, -2, 2, 2), None, theme.cut if is_cut else theme.text, 2, 4)
        rest = self.key_area(area, sizing)
        rest.setLeft(box.right() + 0.8 * sizing.type)
        entries: list[Entry] = [(tr("next"), dashed_ring)]
        if lookahead is Lookahead.AHEAD or self.problem.fixed:
            pair = (self.palette * 2)[:2]
            entries.append((tr("colour ruled out"), _chips_left, 0b10, pair, 8, sizing.promised))
        if lookahead not in (Lookahead.AHEAD, Lookahead.VALUES):
            entries.append((tr("same colour"), _clash))
        paint_legend(canvas, rest, entries)

    @cached_property
    def _key_names(self) -> list[str]:
        """A name has its label before it, unless that is how the name starts."""
        return [
            name if name.casefold().startswith(swatch.label.casefold()) else f"{swatch.label} {name}"
            for name, swatch in zip(self.problem.colour_names, self.palette, strict=False)
        ]

    def _chip_boxes(self, area: QRectF, sizing: Sizing) -> list[QRectF]:
        """Returns each colour's place in the key: wide enough for its name if all fit, or else a square."""
        key, gap, height = self.key_area(area, sizing), 0.42 * sizing.type, 1.48 * sizing.type
        widths = [max(text_width(name, sizing.type, True) + 2 * gap, height) for name in self._key_names]
        left, middle, indices = key.left() + 3, key.center().y(), range(self.problem.colours)
        if widths and sum(widths) + gap * len(widths) <= key.width():
            return [
                QRectF(left + sum(widths[:i]) + gap * i, middle - height / 2, widths[i], height)
                for i in indices
            ]
        pitch = min(1.9 * sizing.type, key.width() / self.problem.colours)
        side = 0.78 * pitch
        return [QRectF(left + i * pitch, middle - side / 2, side, side) for i in indices]

    def _point_out(
        self, canvas: Canvas, area: QRectF, choice: Choice, ink: str, *, dashed: bool = False
    ) -> None:
        if choice[1]:
            box = self._chip_boxes(area, canvas.sizing)[choice[1] - 1].adjusted(-2.5, -2.5, 2.5, 2.5)
            canvas.box(box, None, ink, 2.5, 4, dashed=dashed)
        if choice[0]:
            with self.on_sheet(canvas, area) as sheet:
                sheet.paint_ring(canvas, choice[0] - 1, ink, dashed=dashed, wider=1)


class ColouringPrintout(Printout[Colouring]):
    def paint(self, canvas: Canvas, area: QRectF, solution: Choices) -> None:
        inside = {vertex - 1: self.problem.initials[colour - 1] for vertex, colour in solution}
        print_graph(canvas, area, self.problem.graph, inside)


def _places_by_value(sheet: Sheet, given: Given) -> dict[int, list[tuple[float, float]]]:
    """Groups the vertices that look alike, as one call stamps them all several times as quickly."""
    places = defaultdict(list)
    for vertex, value in given.items():
        places[value].append(sheet.coordinates[vertex])
    return places


def _label(name: str, own_room: float, usual: float, problem: Colouring, sizing: Sizing) -> Label:
    """Sizes a region's label. Its type is no larger than that of a region with the `usual` room."""
    room, (across, rows) = min(own_room, usual), _rows_for(problem.colours)
    size = round(min(max(0.72 * room, sizing.squeezed(0.85)), 1.25 * sizing.type))
    wide = max(2.7 * own_room, 3 * sizing.least)
    size = size_to_fit(name, wide, size, min(size, round(sizing.squeezed(0.85))), True)
    name = elided(name, wide + 1, size, True)
    least = sizing.squeezed(0.55) if across <= _FEW_COLOURS else sizing.least * 2.4 / across
    side = round(2 * min(1.2 * size, max(min(2.1 * room / across, room / rows), least))) / 2
    longest = max((text_width(each, size) for each in problem.colour_names), default=0)
    width = max(text_width(name, size, True) + 2, across * side, longest if longest <= 2 * own_room else 0)
    return Label(name, size, side, max(rows * side, (1.1 if longest else 0.9) * size), width)


def _rows_for(colours: int) -> tuple[int, int]:
    """Returns how many chips stand across, and in how many rows."""
    rows = math.ceil(colours / _ONE_ROW)
    return math.ceil(colours / rows), rows


def _chips_left(canvas: Canvas, left: int, palette: Palette, side: float, promised: int) -> None:
    """Draws the colours in the mask `left`. Each has its own place, so it needs no legible label."""
    (across, rows), theme = _rows_for(len(palette)), canvas.theme
    tray = QRectF(-across * side / 2, -rows * side / 2, across * side, rows * side)
    canvas.box(tray, theme.card if left else theme.cut, theme.faint if left else theme.card, 0.8, side / 6)
    for index, swatch in enumerate(palette):
        x, y = tray.left() + (index % across + 0.5) * side, tray.top() + (index // across + 0.5) * side
        if left >> index & 1:
            _chip(canvas, swatch, side, promised, x, y)
        elif side >= 5:
            canvas.cross(x, y, 0.2 * side, theme.faint if left else theme.on_strong, max(side / 11, 0.8))


def _slices_left(canvas: Canvas, left: int, palette: Palette, radius: float) -> None:
    """Draws the colours left inside a vertex, each as its own slice, clockwise from the top."""
    for index, swatch in enumerate(palette):
        if left >> index & 1:
            angles = [math.tau * (index + part / 8) / len(palette) for part in range(9)]
            rim = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
            canvas.polygon([(0, 0), *rim], swatch.fill)


def _chip(canvas: Canvas, swatch: Swatch, side: float, promised: int, x: float = 0, y: float = 0) -> None:
    """Draws a square of the colour, with its label if that fits in type of at least the `promised` size."""
    canvas.box(
        QRectF(x - side / 2, y - side / 2, side, side), swatch.fill, swatch.ink, min(side / 18, 1), side / 6
    )
    usual, most = (0.8, 1) if len(swatch.label) == 1 else (0.62, 0.7)
    size = max(round(side * usual), promised)
    if round(0.8 * side) >= _LEAST_DIGIT and promised <= most * side:
        canvas.text(x, y, swatch.label, size, swatch.ink, CENTRE, bold=True)


def _name(canvas: Canvas, name: str, size: int, ink: str, ground: str | None) -> None:
    half = text_width(name, size, True) / 2 + 1
    canvas.box(QRectF(-half, -0.52 * size, 2 * half, 1.04 * size), ground, radius=size / 3)
    bold_text(canvas, name, size, ink)


def _colour_name(canvas: Canvas, swatch: Swatch, text: str, size: int) -> None:
    canvas.text(0, 0, text, size, swatch.ink, CENTRE)


def _clash(canvas: Canvas) -> None:
    canvas.disc(0, 0, 9, canvas.theme.cut, canvas.theme.card, 1.5)
    canvas.cross(0, 0, 3.6, canvas.theme.on_strong, 2.2)
