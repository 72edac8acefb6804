"""The shade over the ground that is hidden from the enemy's zones and known posts."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from jumpline.drawing.dead_ground import veil_picture
from jumpline.drawing.marks import Mark
from jumpline.rules.jump.onlookers import Onlookers
from jumpline.ui.jobs import Background


class HiddenGround(QObject):
    shaded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Background(self)
        self._onlookers: Onlookers | None = None
        self._marks: Sequence[Mark] = ()
        self.job.finished.connect(self._keep)

    def marks(self, onlookers: Onlookers | None) -> Sequence[Mark]:
        """The shade for those onlookers, or none. One that is new takes a moment, and then `shaded` is sent."""
        if onlookers != self._onlookers:
            self._onlookers, self._marks = onlookers, ()
            self.job.cancel()
            if onlookers:
                self.job.start(lambda progress: [veil_picture(onlookers.shade(progress))])
        return self._marks

    def _keep(self, marks: Sequence[Mark]) -> None:
        self._marks = marks
        self.shaded.emit()
