"""Paints the comparison of modes: as bars and squares to true scale, or as a table."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF

from nqueens_gui.analysis.comparison import TIME_KEYS
from nqueens_gui.analysis.totals import Row
from nqueens_gui.drawing.canvas import RIGHT, Canvas, size_to_fit, text_width
from nqueens_gui.drawing.panels.panel import PanelPainter, PanelSource
from nqueens_gui.drawing.picture import is_deep
from nqueens_gui.problems import registry
from nqueens_gui.search.modes import NAIVE, Lookahead, Strategy
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.numerals import about, brief, fractional, ratio
from nqueens_gui.text.translation import duration, tr, tr_n, translatable

_SQUARES_SHARE = 0.3  # of the width, at most
_LEAST_TILE = 3  # pixels
_BEYOND_SCALE = 10**5  # times as many nodes
_NODES_A_SECOND = 10**9  # of the fast machine for which the time of naive is given
_LONGEST_ON_LOG_SCALE = 13  # digits
_LEAST_BAR = 60  # pixels kept for the bars of the table
_PAIRS = translatable("pairs of queens: {count}")
_CHECK_UNITS = {  # What one check is. Counts in different units get neither bars nor a ratio.
    Lookahead.NOTHING: _PAIRS,
    Lookahead.CHOICE: _PAIRS,
    Lookahead.VALUES: translatable("whole rows: {count}"),
    Lookahead.AHEAD: translatable("single squares: {count}"),
}


def cell_text(row: Row, key: str, longest: int = 99, counting: bool = False) -> str:
    if key not in row.values:
        if key in TIME_KEYS:
            return row.text(key) if "seconds_per_node" in row.values else "…"
        if counting:
            return tr("counting…")
    return row.text(key, longest)


def paint_comparison(canvas: Canvas, area: QRectF, rows: Sequence[Row], counting: Sequence[str] = ()) -> None:
    """Paints the modes to true scale, as bars and as squares.

    Where no true scale could show the smaller bars, they have a log scale. The squares never do.
    `rows` are those of `modes_compared`. `counting` names the keys for which better values are due.
    """
    if not rows:
        canvas.paragraph(area, tr("Counting…"))
        return
    headings = {"first": tr("Nodes to the first solution"), "nodes": tr("Nodes in the whole search")}
    if is_vast := _is_vast(rows):
        headings = {
            "first": tr("Nodes to the first solution (log scale)"),
            "nodes": tr("Nodes in the whole search (log scale)"),
        }
    if rows[0].problem.seeks_best:  # Its answer is known only at the end.
        del headings["first"]
    line = 1.25 * canvas.sizing.small
    has_checks = all(row.is_exact("checks") and row.values["checks"] is not None for row in rows)
    if has_checks and area.height() >= 4 * line * (len(rows) + 1):
        headings["checks"] = tr("Checks made in those nodes")
        if not _share_unit(rows, "checks"):
            headings["checks"] = tr("Checks, which are of different kinds")
    if is_timed := all("seconds" in row.values for row in rows):
        headings["seconds"] = tr("Time, in the same plain loop")
    if area.height() < (1.1 if is_timed else 0.85) * line * len(headings) * (len(rows) + 1.15):
        headings.pop("first", None)
    if is_timed and area.height() < 2 * canvas.sizing.least * (len(rows) + 1.15):
        del headings["seconds"]
    lines = len(headings) * (len(rows) + 1.15)
    saving = next((_saving(row, row.without_symmetry) for row in rows if row.without_symmetry), "")
    has_footnote = bool(saving) or (rows[0].mode is NAIVE and area.height() >= line * (lines + 1))
    pitch = min(area.height() / (lines + has_footnote), 2.6 * canvas.sizing.type)
    side = min(area.height() - line * (1 + has_footnote) - 4, _SQUARES_SHARE * area.width())
    left_over = area.height() - pitch * (lines + has_footnote)
    bars = QRectF(area)
    if any("nodes" not in row.values for row in rows):
        side = 0
    elif left_over - line > side:
        side = left_over - line
        _paint_squares(
            canvas, QRectF(area.center().x() - side / 2, area.bottom() - left_over, side, side), rows
        )
    elif area.width() - side >= 24 * canvas.sizing.small:
        _paint_squares(canvas, QRectF(area.right() - side, area.top() + 2, side, side), rows)
        bars.setRight(area.right() - side - 1.5 * line)
    y = area.top() + pitch / 2
    size, least = _bar_size(canvas, pitch), canvas.sizing.least
    small = min(max(canvas.sizing.small, round(0.8 * size)), size)
    for key, heading in headings.items():
        small = size_to_fit(f"{heading} {_advantage(rows, key)}", bars.width(), small, least, True)
    # Each group has a scale of its own. Were their longest bars unequal, they would seem to share one.
    numbers = max(
        text_width(_bar_text(row, key, key in counting, is_vast), size, True)
        for key in headings
        for row in rows
    )
    for key, heading in headings.items():
        line_of_heading = QRectF(bars.left(), y, bars.width(), pitch)
        _paint_bars(canvas, line_of_heading, rows, key, heading, small, numbers, key in counting)
        y += pitch * (len(rows) + 1.15)
    if has_footnote:
        width = (area if y - line / 2 > area.top() + side + line else bars).width()
        footnote = saving or (_time_needed(rows[0]) if is_vast else _footnote(rows[0]))
        if saving:
            canvas.fitted(area.left(), y, saving, width, canvas.sizing.small, canvas.theme.text, bold=True)
        elif text_width(footnote, canvas.sizing.least) <= width:  # half of it would mislead
            canvas.fitted(area.left(), y, footnote, width, canvas.sizing.small, canvas.theme.muted)


def _paint_comparison_panel(canvas: Canvas, area: QRectF, source: PanelSource) -> None:
    paint_comparison(canvas, area.adjusted(4, 2, -4, 0), source.compared())


COMPARISON_PANEL = PanelPainter(_paint_comparison_panel)


def _is_vast(rows: Sequence[Row]) -> bool:
    """Says whether the sizes need a log scale. An unknown size counts as 0, and so calls for one."""
    sizes: list[int] = [row.values.get("nodes", 0) for row in rows]
    return is_deep(rows[0].problem) and max(sizes) > _BEYOND_SCALE * min(sizes)


def _share_unit(rows: Sequence[Row], key: str) -> bool:
    return key != "checks" or len({_CHECK_UNITS[row.mode.lookahead] for row in rows}) == 1


def _inks(canvas: Canvas, rows: Sequence[Row]) -> list[str]:
    theme = canvas.theme
    return [theme.faint, theme.accent, theme.cut, theme.solution][: len(rows)]


def _bar_size(canvas: Canvas, pitch: float) -> int:
    return max(min(round(0.7 * pitch), round(1.3 * canvas.sizing.type)), canvas.sizing.least)


def _paint_bars(
    canvas: Canvas, line: QRectF, rows: Sequence[Row], key: str, heading: str, small: int, numbers: float,
    counting: bool,
) -> None:  # fmt: skip
    """`line` has the heading's middle as its top, and the pitch as its height. `numbers` is their width."""
    theme, sizing, y, pitch = canvas.theme, canvas.sizing, line.top(), line.height()
    size = _bar_size(canvas, pitch)
    names = min(max(text_width(row.mode.label, size) for row in rows), line.width() / 3) + 0.6 * size
    is_vast = _is_vast(rows)
    texts = [_bar_text(row, key, counting, is_vast) for row in rows]
    advantage = _advantage(rows, key)
    advantage_left = line.right() - text_width(advantage, small, True) - small
    is_by_heading = line.left() + text_width(heading, small) <= advantage_left
    canvas.fitted(line.left(), y, heading, line.width(), small, theme.muted)
    numbers = min(numbers, 0.6 * (line.width() - names))
    room = line.width() - names - numbers - 0.5 * size
    most = max(row.values.get(key) or 1 for row in rows)
    for row, text, ink in zip(rows, texts, _inks(canvas, rows), strict=True):
        y += pitch
        canvas.fitted(line.left(), y, row.mode.label, names - 4, size, theme.text)
        if not _share_unit(rows, key):
            text = tr(_CHECK_UNITS[row.mode.lookahead], count=text)
            canvas.fitted(line.left() + names, y, text, line.width() - names, size, theme.text)
            continue
        length = 0.0
        if value := row.values.get(key):
            length = max(room * (math.log(value, max(most, 2)) if is_vast else value / most), 1)
        canvas.fill([QRectF(line.left() + names, y - 0.36 * pitch, length, 0.72 * pitch)], ink)
        x = line.left() + names + length + 0.5 * size
        if text_width(text, sizing.least, True) > line.right() - x:
            text = cell_text(row, key, 7, counting)
        x += canvas.fitted(x, y, text, line.right() - x, size, theme.text, bold=True)
    if not _share_unit(rows, key):
        return
    if is_by_heading or x <= advantage_left:  # else beside the last bar, which is the short one
        canvas.text(line.right(), line.top() if is_by_heading else y, advantage, small, ink, RIGHT, bold=True)
    gain = _against_pruned(rows, key) if is_vast and is_by_heading else ""
    if gain and x + small + text_width(gain, small, True) <= line.right():
        canvas.text(line.right(), y, gain, small, ink, RIGHT, bold=True)


def _paint_squares(canvas: Canvas, area: QRectF, rows: Sequence[Row]) -> None:
    """Nests the squares, and tiles the largest with the smallest. Area shows what a bar is too thin for."""
    whole = [pair for pair in zip(rows, _inks(canvas, rows), strict=True) if not pair[0].stops_early]
    by_size = sorted(whole, key=lambda pair: -pair[0].values["nodes"])
    sides = [
        area.width() * math.sqrt(row.values["nodes"] / by_size[0][0].values["nodes"]) for row, _ in by_size
    ]
    for number, (side, (_, ink)) in enumerate(zip(sides, by_size, strict=True)):
        canvas.fill([QRectF(area.left(), area.bottom() - max(side, 1), max(side, 1), max(side, 1))], ink)
        if number == 0 and sides[-1] >= _LEAST_TILE:
            tiles = [sides[-1] * count for count in range(1, math.ceil(side / sides[-1]))]
            rules = [QRectF(area.left() + at, area.top(), 1, side) for at in tiles]
            rules += [QRectF(area.left(), area.bottom() - at - 1, side, 1) for at in tiles]
            canvas.fill(rules, canvas.theme.card, 0.55)
    size, unit = canvas.sizing.small, canvas.sizing.unit
    if sides[-1] < 8 * unit:  # a speck needs pointing out
        middle = area.left() + sides[-1] / 2, area.bottom() - sides[-1] / 2
        canvas.disc(*middle, 8 * unit, None, by_size[-1][1], 1.5 * unit)
    y, width = area.bottom() + 0.85 * size, area.width() - 12 * unit
    canvas.fitted(area.right(), y, tr("area = nodes"), width, size, canvas.theme.muted, RIGHT)


def _bar_text(row: Row, key: str, counting: bool, is_vast: bool) -> str:
    if key == "first" and key in row.values and row.values[key] is None:
        return tr("no solution")
    text = cell_text(row, key, _LONGEST_ON_LOG_SCALE if is_vast else 99, counting)
    if key == "nodes" and row.stops_early:
        return tr("{count} (it stops early)", count=text)
    if key not in row.estimated:
        return text
    return tr("{count} (still counting)", count=text) if counting else tr("{count} (an estimate)", count=text)


def _advantage(rows: Sequence[Row], key: str) -> str:
    """Says in words how the last row does against the first, or in time against pruned."""
    first, other = rows[0], rows[-1]
    if not _share_unit(rows, key):
        return ""
    if key == "seconds":
        return _time_against(rows[1], other)
    more, fewer = first.values.get(key), other.values.get(key)
    is_other_work = other.mode.is_users_own and any(
        other.values.get(count) != first.values.get(count) for count in ("found", "solutions")
    )  # a user's search that stops early, or is wrong
    if not more or not fewer or more < fewer or is_other_work:
        return ""
    if _is_vast(rows) and first.mode is NAIVE:
        return tr("naive needs {times} times as many", times=_times(first, other, key))
    if more == fewer and key not in first.estimated | other.estimated:
        return tr("the same")
    if 20 * more < 21 * fewer:  # which would round to 1.0
        return tr("about the same")
    return tr("{times}× fewer", times=_times(first, other, key))


def _against_pruned(rows: Sequence[Row], key: str) -> str:
    pruned, other = rows[1], rows[-1]
    if not 0 < 2 * (other.values.get(key) or 0) <= (pruned.values.get(key) or 0):
        return ""
    return tr("pruned needs {times} times as many", times=_times(pruned, other, key))


def _times(larger: Row, smaller: Row, key: str) -> str:
    more, fewer = larger.values[key], smaller.values[key]
    if key not in larger.estimated | smaller.estimated:
        return ratio(more, fewer)
    return f"≈{ratio(more, fewer)}" if more < 10 * fewer else about((2 * more + fewer) // (2 * fewer))


def _time_against(pruned: Row, rule: Row) -> str:
    times = rule.values["seconds"] / pruned.values["seconds"]
    places = 0 if times >= 10 else 1 if times >= 0.1 else 3
    return tr("{times}× pruned", times="<" * (times < 0.001) + fractional(max(times, 0.001), places))


def _saving(row: Row, whole: Row) -> str:
    """Says in words how many more nodes a mode has without symmetry."""
    if row.values.get("nodes", math.inf) > whole.values.get("nodes", 0):  # unknown, or estimates at odds
        return ""
    times, nodes = _times(whole, row, "nodes"), whole.text("nodes", _LONGEST_ON_LOG_SCALE)
    return tr(
        "{mode} without symmetry: {times}× the nodes, {nodes}.", mode=row.mode.label, times=times, nodes=nodes
    )


def _time_needed(naive: Row) -> str:
    if not (seconds := naive.values["nodes"] // _NODES_A_SECOND):
        return _footnote(naive)
    return tr("At a billion nodes a second, naive would take about {time}.", time=duration(seconds))


def _footnote(naive: Row) -> str:
    candidates = naive.values["candidates"]
    if naive.problem.seeks_best or not naive.is_exact("found"):
        return tr_n("Naive tests {count} candidate.", "Naive tests {count} candidates.", candidates)
    return tr_n(
        "Naive tests {count} candidate; solutions: {solutions}.",
        "Naive tests {count} candidates; solutions among them: {solutions}.",
        candidates, solutions=brief(naive.values["found"]),
    )  # fmt: skip


def _log_share(value: int, most: int) -> float:
    return math.log(value + 1) / math.log(most + 1)


class Table:
    """Numbers are exact if the width allows; otherwise the longest are rounded, and marked so."""

    def __init__(
        self, rows: Sequence[Row], width: float = math.inf, counting: bool = False, size: int = 12
    ) -> None:
        self.rows, self._type = rows, size
        self.headings = {
            "nodes": tr("Nodes"),
            "first": tr("To first"),
            "candidates": tr("Candidates"),
            "checks": tr("Checks"),
            "solutions": tr("Solutions"),
        }
        if rows and not registry.kind_of(rows[0].problem).parts.checks:
            del self.headings["checks"]
        if rows and rows[0].problem.seeks_best:
            del self.headings["first"]
            self.headings |= {"solutions": tr("New bests"), "best": tr("Best")}
        layouts: list[tuple[int, set[str]]] = [(99, set()), (15, set()), (9, set())]
        if any("seconds_per_node" in row.values or "seconds" in row.values for row in rows):
            self.headings |= {"seconds": tr("Time"), "seconds_per_node": tr("Per node")}
            # The times were asked for, so other columns make room for them; the tooltip has them all.
            layouts += [(9, {"solutions"}), (9, {"solutions", "candidates"})]
        self._names = max((text_width(row.mode.label, self._type, True) for row in rows), default=0) + 12
        for longest, left_out in layouts:
            self.shown = {key: text for key, text in self.headings.items() if key not in left_out}
            self._cells = [[cell_text(row, key, longest, counting) for key in self.shown] for row in rows]
            columns = zip(self.shown.values(), *self._cells, strict=True)
            self._widths = [
                max(text_width(text, self._type) for text in column) + 1.3 * size for column in columns
            ]
            self.size = QSizeF(
                self._names + _LEAST_BAR + sum(self._widths) + 4, 1.5 * self._type * (len(rows) + 1)
            )
            if self.size.width() <= width:
                break

    def row_at(self, area: QRectF, y: float) -> Row | None:
        index = int((y - area.top()) // self._pitch(area)) - 1
        return self.rows[index] if 0 <= index < len(self.rows) else None

    def in_full(self, row: Row) -> str:
        lines = (f"{heading}: {cell_text(row, key)}" for key, heading in self.headings.items())
        note = [tr("≈ marks an estimate.")] if row.estimated & self.headings.keys() else []
        return "\n".join(
            [f"{row.mode.full_label}: {wording_of(row.problem).summary(row.mode)}", *lines, *note]
        )

    def paint(self, canvas: Canvas, area: QRectF, present: Strategy | None = None) -> None:
        theme, pitch = canvas.theme, self._pitch(area)
        bar_room = area.width() - self._names - sum(self._widths) - 4
        most = max((row.values.get("nodes", 1) for row in self.rows), default=1)
        y = area.top() + pitch / 2
        canvas.fitted(area.left() + self._names, y, tr("log scale"), bar_room, self._type - 1, theme.muted)
        self._paint_line(canvas, area, y, list(self.shown.values()), theme.muted)
        for row, cells in zip(self.rows, self._cells, strict=True):
            y += pitch
            chosen = row.mode is present
            if chosen:
                canvas.box(
                    QRectF(area.left(), y - pitch / 2, area.width(), pitch), theme.accent_wash, radius=4
                )
            canvas.text(area.left() + 4, y, row.mode.label, self._type, theme.text, bold=chosen)
            if "nodes" in row.values:
                length = bar_room * _log_share(row.values["nodes"], most)
                bar = QRectF(area.left() + self._names, y - 0.32 * pitch, length, 0.64 * pitch)
                canvas.box(bar, theme.accent if chosen else theme.faint, radius=2)
            self._paint_line(canvas, area, y, cells, theme.text)

    def _pitch(self, area: QRectF) -> float:
        return min(area.height() / (len(self.rows) + 1), 2.5 * self._type)

    def _paint_line(self, canvas: Canvas, area: QRectF, y: float, cells: Sequence[str], ink: str) -> None:
        x = area.right() - 4 - sum(self._widths)
        for text, width in zip(cells, self._widths, strict=True):
            x += width
            canvas.text(x, y, text, self._type, ink, RIGHT)
