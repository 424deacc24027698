"""The base of every view that is painted."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from nqueens_gui.drawing.canvas import Canvas, colour
from nqueens_gui.drawing.sizing import Sizing
from nqueens_gui.teaching.panels import GIVE_ANSWERS
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import as_tooltip
from nqueens_gui.ui.common.session import Session


class PaintedView(QWidget):
    """A widget that paints itself on a canvas, on a card's ground."""

    panel = ""  # its name in `PANELS`, if it is one

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.appearance.changed.connect(self.restyle)
        if self.gives_answers:
            session.practice.changed.connect(self.redraw)

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect())

    @property
    def sizing(self) -> Sizing:
        return self.session.appearance.sizing

    @property
    def gives_answers(self) -> bool:
        return self.panel in GIVE_ANSWERS

    @property
    def is_covered(self) -> bool:
        return self.gives_answers and self.session.practice.is_on

    def restyle(self) -> None:
        """The theme or the sizing has changed."""
        self.update()

    def redraw(self) -> None:
        self.update()

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPointF) -> str:
        return ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.session.appearance.theme, self.devicePixelRatioF(), self.sizing)
            painter.fillRect(event.rect(), colour(canvas.theme.card))
            if self.is_covered:
                canvas.paragraph(self.area, tr("This is hidden during practice."))
            else:
                self.paint(canvas)
            if self.hasFocus():
                canvas.box(self.area.adjusted(1, 1, -1, -1), None, canvas.theme.text, 2, 5)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = "" if self.is_covered else self.tip_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tooltip(tip) if tip else "", self)
            return True
        return super().event(event)
