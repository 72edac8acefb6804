"""The dialog that starts a scenario from GeoJSON maps of a real place."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from jumpline.formats.geojson.importing import Imported, busiest, imported, whole_window
from jumpline.formats.geojson.own import own_table
from jumpline.formats.geojson.projection import WIDEST, Window, board_for, fitting_scale
from jumpline.formats.geojson.reading import MapData, read_maps
from jumpline.formats.geojson.skipped import sentences
from jumpline.formats.geojson.tags import shipped_table
from jumpline.formats.values import Heading, Number
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import MM_IN, Board
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.ui.files.importing.map_preview import MapPreview, sketch
from jumpline.ui.files.importing.tag_editor import TagEditor
from jumpline.ui.jobs import Background, run_with_progress
from jumpline.ui.widgets.choices import unit_switch
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.fields import Several, Typed
from jumpline.ui.widgets.file_dialogs import ask_to_open
from jumpline.ui.widgets.form import Form, Row, note
from jumpline.ui.widgets.text import finish_typing, plain_label, show_error, with_its_line

_LARGEST_START = 2500  # the scale of a battle; a whole county would make a poor first table


def import_map(parent: QWidget, paths: list[Path] | None = None) -> Scenario | None:
    """Asks for files if none are given. None if the user gives up, or has been told why the files are of no use."""
    files = paths or ask_to_open(parent, _("Import a map"), _("GeoJSON maps"), (".geojson", ".json"), several=True)
    if not files:
        return None

    def read(progress: Progress, encoding: str | None = None) -> tuple[MapData, Window]:
        data = read_maps(files, progress, encoding)
        own = own_table(data)
        return data, own[0] if own else whole_window(data, shipped_table())

    try:
        data, whole = run_with_progress(parent, _("Reading the map…"), read)
        if data.guessed:
            chosen = partial(read, encoding=confirm_encoding(parent, *next(iter(data.guessed.items()))))
            data, whole = run_with_progress(parent, _("Reading the map…"), chosen)
        dialog = MapDialog(parent, data, whole)
    except Cancelled:
        return None
    except InputError as error:
        name = ", ".join(Path(each).name for each in ([error.problems[0].file] if error.problems[0].file else files))
        show_error(parent, _("“{name}” cannot be imported.").format(name=name), error)
        return None
    dialog.exec()
    dialog.deleteLater()
    return dialog.scenario


class MapDialog(QDialog):
    def __init__(self, parent: QWidget, data: MapData, whole: Window) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Import a map"))
        self.scenario: Scenario | None = None
        self._data, self._plane, self._own = data, replace(whole, bearing=0.0), own_table(data)
        scale = min(fitting_scale(whole.width, whole.height), _LARGEST_START)
        start = busiest(data, shipped_table(), whole, round(1.8 * scale), round(1.2 * scale))
        self._window, self._board = self._own or (start, board_for(start, scale))
        self._sketching, self._counting = Background(self), Background(self)
        self._pause = QTimer(self, singleShot=True, interval=150)  # so that a drag does not start a job on each frame
        self.preview, self.form, self.tags = MapPreview(self._plane, self._window), Form(), TagEditor(data)
        self.summary = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.summary.setAccessibleName(_("Summary"))
        self.summary.setFixedHeight(self.fontMetrics().lineSpacing() * 7 + 12)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton(_("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        reset = buttons.addButton(_("Reset the tag table"), QDialogButtonBox.ButtonRole.ResetRole)
        self._lay_out(buttons)
        self.import_button.setDefault(True)
        reset.clicked.connect(self.tags.forget_changes)
        buttons.accepted.connect(self._import)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        self.preview.moved.connect(self._place)
        self.tags.changed.connect(self._sketch)
        self._pause.timeout.connect(self._count)
        self._sketching.finished.connect(self.preview.show_strokes)
        self._counting.finished.connect(self._show_counts)
        self._counting.failed.connect(self._show_refusal)
        self._sketch()

    def _lay_out(self, buttons: QWidget) -> None:
        hint = _(
            "Drag the table into place, or double-click where it should be. Turn it by its handle. Scroll to zoom."
        )
        left, right, layout = QVBoxLayout(), QVBoxLayout(), QGridLayout(self)
        left.addWidget(self.preview, 1)
        left.addWidget(plain_label(hint, wrap=True))
        left.addWidget(plain_label("; ".join(self._data.credits)[:200], wrap=True))
        right.addWidget(self.form)
        right.addWidget(self.tags, 1)
        right.addWidget(self.summary)
        layout.addLayout(left, 0, 0)
        layout.addLayout(right, 0, 1)
        layout.addWidget(buttons, 1, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        layout.setColumnMinimumWidth(1, 450)
        self.resize(QSize(1240, 680).boundedTo(self.screen().availableSize() - QSize(20, 50)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field shows its effect on the map, and must not also close the dialog.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not isinstance(self.focusWidget(), QLineEdit):
            super().keyPressEvent(event)

    def _sketch(self) -> None:
        self._sketching.start(partial(sketch, self._data, self._plane, self.tags.table))
        self._place(self._window)

    def _resize(self, size: tuple[float, ...], scale: float) -> None:
        board = self._board
        width, height = (round(side * MM_IN[board.table_unit] * scale / 1000, 3) for side in size)
        window = replace(self._window, width=width, height=height)
        if max(width, height) > WIDEST:
            message = _("That area is more than {limit} km across. Choose a smaller part of it.")
            self.summary.setPlainText(message.format(limit=WIDEST // 1000))
            return
        self._board = replace(board_for(window, scale), table_unit=board.table_unit, ground=board.ground)
        self._place(window)

    def _use(self, board: Board) -> None:
        self._board = board
        self._place(self._window)

    def _place(self, window: Window) -> None:
        self._window, board = window, self._board
        size = (round(board.on_table(board.width), 2), round(board.on_table(board.height), 2))
        self.form.show_rows(
            [
                Row(
                    _("Table size"),
                    Several((_("Width"), _("Depth")), Number(1, 10_000)),
                    size,
                    lambda new: self._resize(new, board.scale),
                ),
                Row(
                    _("Measured in"),
                    unit_switch(),
                    board.table_unit,
                    lambda new: self._use(replace(board, table_unit=new)),
                ),
                Row(_("Scale 1:"), Typed(Number(1, 1_000_000)), board.scale, lambda new: self._resize(size, new)),
                Row(
                    _("Angle (°)"),
                    Typed(Heading()),
                    window.bearing,
                    lambda new: self._place(replace(window, bearing=new)),
                    _("The compass bearing that the table’s top edge faces."),
                ),
                note(measures.board_size(board)),
            ]
        )
        self.preview.show_table(window)
        self._counting.cancel()
        self.import_button.setEnabled(True)
        self._pause.start()

    def _work(self) -> partial[Imported]:
        return partial(imported, self._data, self._window, self._board, self.tags.table)

    def _count(self) -> None:
        if self._sketching.busy:  # two workers would only slow each other, and the picture matters more
            self._pause.start()
        else:
            self._counting.start(self._work())

    def _show_counts(self, result: Imported) -> None:
        count = _("Pieces of terrain on the table: {count}.").format(count=len(result.scenario.terrain))
        skipped = [_("Skipped:"), *sentences(result.skipped)] if result.skipped else []
        self.summary.setPlainText("\n".join([count, *map(with_its_line, self._data.warnings), *skipped]))

    def _show_refusal(self, cause: str) -> None:
        self.summary.setPlainText(cause)
        self.import_button.setEnabled(False)

    def _import(self) -> None:
        finish_typing()
        self._pause.stop()
        self._counting.cancel()
        try:
            self.scenario = run_with_progress(self, _("Importing the map…"), self._work()).scenario
        except Cancelled:
            self._pause.start()
        except InputError as error:
            self._show_refusal(str(error))
        else:
            self.accept()

    def _stop(self) -> None:
        self._pause.stop()
        for job in (self._sketching, self._counting):
            job.cancel()
