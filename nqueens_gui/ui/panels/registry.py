"""The widget of each panel that there is one of, however many runs there are."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from nqueens_gui.text.translation import translatable
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.panels.charts import LevelsView, SpaceView
from nqueens_gui.ui.panels.code import CodeView
from nqueens_gui.ui.panels.compare import CompareTab, ComparisonView
from nqueens_gui.ui.panels.solution_grid import SolutionsTab


class Panel(NamedTuple):
    title: str  # goes through `tr` when shown
    at_desk: Callable[[Session], QWidget]  # its actions become buttons beside the tabs
    on_stage: Callable[[Session], QWidget] | None = None  # if that is another widget


WIDGETS = {
    "code": Panel(translatable("Code"), CodeView),
    "compare": Panel(translatable("Compare"), CompareTab, ComparisonView),
    "levels": Panel(translatable("Levels"), LevelsView),
    "solutions": Panel(translatable("Solutions"), SolutionsTab),
    "space": Panel(translatable("Search space"), SpaceView),
}
