"""The tree that a view draws: laid out when asked for, with what the snapshot lacks fetched behind."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QSizeF, Signal

from nqueens_gui.drawing.tree.fitting import lay_out_in_full, lay_out_to_fit
from nqueens_gui.drawing.tree.layout import Fold, LaidOutNode, Source, Style, TreeLayout, fold_of
from nqueens_gui.playback.run import Run
from nqueens_gui.search.position import Tally
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.steps import Address, Step
from nqueens_gui.ui.common.session import Session

_MOST_FOLDS = 3000

_Fetched = tuple[dict[Step, Tally], dict[Address, list[Step]]]


class TreeModel(QObject):
    outdated = Signal()

    def __init__(self, session: Session, run: Run, parent: QObject) -> None:
        super().__init__(parent)
        self._run = run
        self._opened: dict[Address, bool] = {}
        self._children: dict[Address, list[Step]] = {}  # of the nodes that the user has opened
        self._folds: dict[Address, Fold] = {}
        self._style: Style | None = None
        self._task = session.task(self)
        self._task.result.connect(self._learn)
        run.restarted.connect(self._forget)

    def lay_out(self, room: QSizeF | None, *, hold_steady: bool) -> TreeLayout:
        """Without a `room`, in full."""
        snapshot = self._run.snapshot
        tree, visits = snapshot.tree, snapshot.visits
        uncounted, unvisited = [], []
        if len(self._folds) > _MOST_FOLDS + 64 * len(self._opened):
            self._folds.clear()

        def children(node: Step) -> Sequence[Step] | None:
            known = visits.get(node.address, self._children.get(node.address))
            if known is None and node.path:
                unvisited.append(node)
            return known

        def fold(node: Step) -> Fold:
            if node.address not in self._folds:
                below = tree.known_below(node)
                if below is None:
                    uncounted.append(node)
                    return fold_of(tree, node, None)
                self._folds[node.address] = fold_of(tree, node, below)
            return self._folds[node.address]

        def fetch(progress: Progress) -> Iterator[_Fetched]:
            sizes = {node: tree.below(node, progress) for node in uncounted}
            yield sizes, {node.address: list(tree.visits(node)) for node in unvisited}

        source = Source(snapshot, children, fold)
        if room is None:
            layout = lay_out_in_full(source, self._opened)
        else:
            layout = lay_out_to_fit(source, room, self._opened, earlier=self._style, hold_steady=hold_steady)
            self._style = layout.style
        if uncounted or unvisited:
            self._task.start(fetch)
        return layout

    def toggle(self, layout: TreeLayout, node: LaidOutNode) -> bool:
        """Open a triangle, or fold a finished subtree. Returns whether this node is either."""
        is_finished = not node.on_path or (node is layout.path[-1] and layout.snapshot.step.leaves_node)
        if not is_finished or not (node.fold or node.children):
            return False
        self._opened[node.visit.address] = bool(node.fold)
        self.outdated.emit()
        return True

    def undo_toggle(self, node: Step) -> None:
        self._opened.pop(node.address, None)
        self.outdated.emit()

    def _learn(self, fetched: _Fetched) -> None:
        self._folds |= {
            node.address: fold_of(self._run.tree, node, below) for node, below in fetched[0].items()
        }
        self._children |= fetched[1]
        self.outdated.emit()

    def _forget(self) -> None:
        self._task.cancel()
        self._style = None
        for store in (self._opened, self._children, self._folds):
            store.clear()
