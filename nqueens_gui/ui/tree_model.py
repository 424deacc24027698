"""The tree that a view draws: laid out when asked for, with the sizes of its triangles fetched behind."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.counting.watch import Watch
from nqueens_gui.drawing.tree_layout import Fold, Tree, Twig, fold_of, lay_out_to_fit
from nqueens_gui.playback.lane import Lane
from nqueens_gui.search.position import Tally
from nqueens_gui.search.squares import Path
from nqueens_gui.ui.session import Session

_MOST_FOLDS = 3000


class TreeModel(QObject):
    outdated = Signal()

    def __init__(self, session: Session, lane: Lane, parent: QObject) -> None:
        super().__init__(parent)
        self._lane = lane
        self._opened: dict[Path, bool] = {}
        self._folds: dict[Path, Fold] = {}
        self._errand = session.errand(self)
        self._errand.result.connect(self._learn)
        lane.restarted.connect(self._forget)

    def lay_out(self, width: float) -> Tree:
        sizes, position = self._lane.run
        missing = []
        if len(self._folds) > _MOST_FOLDS + 64 * len(self._opened):
            self._folds.clear()

        def fold(path: Path) -> Fold:
            if path not in self._folds:
                below = sizes.known(path)
                if below is None:
                    missing.append(path)
                    return fold_of(None)
                self._folds[path] = fold_of(below)
            return self._folds[path]

        tree = lay_out_to_fit(sizes.search, position.step, position.nodes, fold, width, self._opened)
        if missing:
            self._errand.start(partial(_count, sizes, missing))
        return tree

    def toggle(self, tree: Tree, twig: Twig) -> bool:
        """Open a triangle, or fold a finished subtree. Returns whether this node is either."""
        is_finished = not twig.on_path or (twig is tree.path[-1] and tree.step.leaves_node)
        if not is_finished or not (twig.fold or twig.children):
            return False
        self._opened[twig.visit.path] = bool(twig.fold)
        self.outdated.emit()
        return True

    def undo_toggle(self, path: Path) -> None:
        self._opened.pop(path, None)
        self.outdated.emit()

    def _learn(self, folds: dict[Path, Tally]) -> None:
        self._folds |= {path: fold_of(below) for path, below in folds.items()}
        self.outdated.emit()

    def _forget(self) -> None:
        self._errand.cancel()
        self._opened.clear()
        self._folds.clear()


def _count(sizes: Sizes, paths: list[Path], watch: Watch) -> Iterator[dict[Path, Tally]]:
    yield {path: sizes.below(path, watch) for path in paths}
