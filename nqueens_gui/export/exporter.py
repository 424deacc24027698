"""From a position to a finished file."""

import io
import math
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from nqueens_gui.analysis.totals import numbered_steps
from nqueens_gui.export import animation, devices, figures, tables
from nqueens_gui.export.dot import as_dot
from nqueens_gui.export.figures import Figure
from nqueens_gui.export.files import format_of, replacing
from nqueens_gui.export.subjects import FORMATS, Compared
from nqueens_gui.search.position import Position, start
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.steps import Choice
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.code.listings import program_of
from nqueens_gui.teaching.wording import wording_of


def export(
    subject: str, target: Path, tree: SearchTree, position: Position, progress: Progress, *,
    folded: bool = False, since: Position | None = None, compared: Compared,
) -> str:  # fmt: skip
    """Returns a sentence if there is something that the user should know."""
    form = format_of(target, FORMATS[subject])
    note = ""
    title = f"{wording_of(tree.problem).plain_title()}, {tree.mode.label}"
    with replacing(target) as file:
        if subject == "code":
            file.write(program_of(tree).encode())
        elif subject == "animation":
            positions = animation.positions_until(tree, position.__eq__, since)
            if form == "gif":
                animation.write_gif(tree, positions, file, progress)
            else:
                animation.write_pdf(tree, positions, title, file, progress)
        elif form == "dot":
            layout, note = figures.tree_to_write(tree, position, folded, math.inf, progress)
            file.write(as_dot(layout))
        else:
            widest = math.inf if form == "svg" else figures.WIDEST_PAGE
            figure, note = figure_of(
                subject, tree, position, progress, folded=folded, widest=widest, compared=compared
            )
            if form == "svg":
                file.write(devices.as_svg(figure, title))
            else:
                file.write(
                    devices.as_png(figure) if form == "png" else devices.as_pdf([figure], figure.size, title)
                )
        progress.check()
    return note


def figure_of(
    subject: str, tree: SearchTree, position: Position, progress: Progress, *, folded: bool = False,
    widest: float = figures.WIDEST_PAGE, compared: Compared,
) -> tuple[Figure, str]:  # fmt: skip
    if subject == "board":
        return figures.board_figure(tree, position), ""
    if subject == "compare":
        return figures.compare_figure(tree.problem, compared(progress)), ""
    layout, note = figures.tree_to_write(tree, position, folded, widest, progress)
    return figures.tree_figure(layout, progress), note


def save_trace(target: Path, tree: SearchTree, steps: int, progress: Progress) -> None:
    def watched() -> Iterator[tuple[int, str, Choice]]:
        progress.expect(steps)
        for step in islice(numbered_steps(tree, start(tree)), steps):
            progress.add(1)
            progress.check()
            yield step

    format_of(target, ["csv"])
    with replacing(target) as file, io.TextIOWrapper(file, "utf-8", newline="") as out:
        tables.write_trace(tree.problem, watched(), "csv", out)


def save_comparison(target: Path, compared: Compared, progress: Progress) -> None:
    format_of(target, ["csv"])
    with replacing(target) as file, io.TextIOWrapper(file, "utf-8", newline="") as out:
        tables.write_comparison(compared(progress), "csv", out)
        progress.check()
