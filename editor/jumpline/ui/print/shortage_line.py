"""The warning that a pack lists more pieces than the user owns. It is not printed, since a pack is for anybody."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.model.view import View
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.text import plain_label


class ShortageLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label(wrap=True, bold=True, scale=0.92)
        self.job = Background(self)
        self.job.finished.connect(self._say)
        self.job.failed.connect(lambda _cause: self._say(""))  # the Pieces page names a damaged collection
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 2)
        layout.addWidget(self.label)
        self.hide()

    def refresh(self, view: View | None) -> None:
        """Count the pieces of a pack's view. With none, there is no pack on show."""
        self.job.cancel()
        if view and any(shape.piece for shape in view.terrain):
            self.job.start(lambda _progress: _shortages_in(view))
        else:
            self._say("")

    def _say(self, text: str) -> None:
        self.label.setText(text)
        self.setVisible(bool(text))


def _shortages_in(view: View) -> str:
    # Only now, so that the editor opens without the collection's reader.
    from jumpline.ui.files.my_terrain import my_collection
    from jumpline.ui.files.piece_words import shortages_text

    return shortages_text(my_collection(), view)
