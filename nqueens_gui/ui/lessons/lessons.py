"""What the Lesson menu does."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nqueens_gui.analysis.comparison import leading_rows
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.teaching.lessons.lesson import Scene, summary_of
from nqueens_gui.teaching.lessons.places import place_of
from nqueens_gui.teaching.lessons.reading import check_length
from nqueens_gui.teaching.panels import USUAL_PANELS
from nqueens_gui.teaching.wording import Sentence
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.dialogs.basic import confirm_long_jump
from nqueens_gui.ui.dialogs.exports import Exports
from nqueens_gui.ui.lessons.document import Document
from nqueens_gui.ui.lessons.presenter import Presenter


class Lessons(QObject):
    def __init__(self, window: QWidget, session: Session, exports: Exports) -> None:
        super().__init__(window)
        self.document = document = Document(window, session)
        self.presenter = presenter = Presenter(session, self)
        self._window, self._session, self._exports = window, session, exports
        document.changed.connect(lambda: presenter.set_scenes(document.lesson.scenes))
        document.opened.connect(self._begin)
        presenter.needs_confirming.connect(partial(confirm_long_jump, window, presenter))

    def has_scenes(self) -> bool:
        return bool(self.document.lesson.scenes)

    def toggle_giving(self) -> None:
        (self.presenter.leave if self.presenter.is_on else self._begin)()

    def record(self) -> None:
        def add() -> None:
            scenes = [*self.document.lesson.scenes, self._present_view()]
            check_length(len(scenes))
            self.document.set_scenes(scenes)
            added = tr("Added scene {number}: {summary}.", number=len(scenes), summary=summary_of(scenes[-1]))
            self._session.say(Sentence(added, tr("Lesson ▸ Scenes gives it a caption.")))

        self._session.attempt(add)

    def record_walk(self) -> None:
        """The last scene gets the present place as its `until`."""

        def extend() -> None:
            *earlier, last = self.document.lesson.scenes
            here, began = self._present_view(), last.at
            if here.searches != last.searches:
                raise InputError("The last scene shows another search: {summary}.", summary=summary_of(last))
            if began == "first":
                is_later = self._session.player.run.position.tally.found > 0
            else:
                is_later = began != "end" and (not isinstance(here.at, int) or here.at > began)
            if not is_later:
                raise InputError(
                    "Go on past the start of the last scene first: {summary}.", summary=summary_of(last)
                )
            self.document.set_scenes([*earlier, replace(last, until=here.at)])
            self.presenter.say(
                Sentence(tr("Scene {number} now steps on to here.", number=len(earlier) + 1), "")
            )

        self._session.attempt(extend)

    def show_list(self) -> None:
        from nqueens_gui.ui.lessons.scene_list import SceneList  # off the start-up path

        SceneList(self._window, self._session, self.document, self.presenter).present()

    def ask_slides(self) -> None:
        lesson, trees = self.document.lesson, self._session.trees

        def write(target: Path, progress: Progress) -> None:
            from nqueens_gui.export.slides import save_slides

            save_slides(lesson, target, trees, partial(leading_rows, trees=trees), progress)

        self._exports.ask_file(f"{self.document.name}-slides", ("pdf",), write)

    def _begin(self) -> None:
        if self.has_scenes():
            keys = tr("PageDown goes on, and PageUp goes back.")
            self.presenter.start(greeting=Sentence(self.document.lesson.title or tr("Lesson"), keys))

    def _present_view(self) -> Scene:
        session, snapshots = self._session, self._session.player.snapshots
        modes = [each.tree.mode for each in snapshots if isinstance(each.tree.mode, Mode)]
        if len(modes) < len(snapshots):
            raise InputError("A lesson never runs code, so a scene cannot show a program or a rule.")
        return Scene(
            Search(snapshots[0].tree.problem, modes[0]),
            at=place_of(snapshots),
            show=session.stage.show if session.stage.is_on else USUAL_PANELS,
            versus=next((mode for mode in modes if mode is not modes[0]), None),
            ask=session.practice.is_on and not snapshots[0].has_ended,
        )
