"""The top line of the stage."""

from PySide6.QtGui import QResizeEvent

from nqueens_gui.drawing.canvas import LEFT, Canvas
from nqueens_gui.drawing.heading import heading_text, paint_heading, readings_of
from nqueens_gui.playback.run import Run
from nqueens_gui.ui.common.fitted_label import FittedLabel
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.session import Session


class HeadingView(PaintedView):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__(session, "")
        self._run = run
        self._labels: dict[str, FittedLabel] = {}
        for signal in (run.moved_legibly, run.measured, session.comparer.changed, session.player.changed):
            signal.connect(self._refresh)
        self._refresh()

    def restyle(self) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paint(self, canvas: Canvas) -> None:
        run, note, paired = self._run, self.session.comparer.cost_of_shape, self.session.player.paired
        paint_heading(canvas, self.area, run.snapshot, run.measurement, note, paired=paired, numbers=False)

    def _refresh(self) -> None:
        run, note, paired = self._run, self.session.comparer.cost_of_shape, self.session.player.paired
        self.setAccessibleName(
            ": ".join(heading_text(run.snapshot, run.measurement, note, paired=paired)[::-1])
        )
        readings = {
            each.name: each for each in readings_of(self.area, run.snapshot, self.sizing, paired=paired)
        }
        for name in readings.keys() - self._labels.keys():
            self._labels[name] = number = FittedLabel(self.session, 1.8, LEFT, 2)
            number.setObjectName(name)
            number.setParent(self)
        for name, number in self._labels.items():
            number.setVisible(name in readings)
            if reading := readings.get(name):
                number.setGeometry(reading.area.toRect())
                number.setAccessibleDescription(reading.caption)
                number.show_number(reading.value)
        self.update()
