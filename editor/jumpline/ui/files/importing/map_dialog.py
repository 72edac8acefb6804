"""The dialog that starts a scenario from maps of a real place."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from jumpline.drawing.whole_map import map_layers
from jumpline.formats.map_to_table.board_size import WIDEST, board_for
from jumpline.formats.map_to_table.framing import first_table
from jumpline.formats.map_to_table.importing import Imported, make_scenario
from jumpline.formats.map_to_table.own_import import own_table
from jumpline.formats.map_to_table.pieces import HOUSES, Fit, pieces_text
from jumpline.formats.map_to_table.report import report_sections
from jumpline.formats.map_to_table.tags import shipped_table
from jumpline.formats.maps.heights import Heights
from jumpline.formats.maps.map_data import MapData
from jumpline.formats.maps.projection import Window
from jumpline.formats.maps.settlements import settlements_among
from jumpline.formats.values import Heading, Number
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import MM_IN
from jumpline.model.map_options import MapOptions
from jumpline.model.scenario import Scenario
from jumpline.model.table_pieces import count_pieces
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.session.views import view_as
from jumpline.sheets.pictures import render_marks
from jumpline.ui.files.importing.heights import ask_for_heights
from jumpline.ui.files.importing.hills_panel import HillsPanel
from jumpline.ui.files.importing.map_preview import MapPreview, sketch
from jumpline.ui.files.importing.tag_editor import TagEditor
from jumpline.ui.jobs import Background, run_with_progress
from jumpline.ui.widgets.choices import unit_switch
from jumpline.ui.widgets.fields import Choice, SeveralNumbers, Typed
from jumpline.ui.widgets.form import Form, Row, heading, note, tick
from jumpline.ui.widgets.slider import Slider
from jumpline.ui.widgets.text import SteadyLabel, alphabetically, finish_typing, plain_label, problem_text

_PLACES_OFFERED = 200


def _with_its_picture(work: Callable[[Progress], Imported], width: int, progress: Progress) -> tuple[Imported, QImage]:
    result = work(progress)
    layers, rect = map_layers(
        view_as(result.scenario, None), width, MapOptions(board_only=True, without=frozenset({"grid"}))
    )
    progress(1)
    return result, render_marks([mark for marks in layers.values() for mark in marks], rect, width)


class MapDialog(QDialog):
    def __init__(self, parent: QWidget, data: MapData, whole: Window, usual: Window) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Import a map"))
        self.scenario: Scenario | None = None
        self._data = data
        self._plane = replace(whole, bearing=0.0)
        self._own = own_table(data)
        self._window, self._board = self._own or first_table(data, shipped_table(), usual)
        self._fit = Fit(0.0 if self._own else 0.6)
        self._places = settlements_among(data.features)[:_PLACES_OFFERED]
        self._sketching, self._counting = Background(self), Background(self)
        self._pause = QTimer(self, singleShot=True, interval=150)  # so that a drag does not start a job on each frame
        self.preview = MapPreview(self._plane, self._window)
        self.form = Form()
        self.tags = TagEditor(data)
        self.fitting = Form()
        self.hills = HillsPanel(data.heights, self._ask_for_heights)
        self.pages = QTabWidget()
        self.pieces = SteadyLabel(bold=True)
        self.summary = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.summary.setAccessibleName(_("Summary"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = buttons.addButton(_("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        reset = QPushButton(_("Reset the tag table"), autoDefault=False)
        self._lay_out(buttons, reset)
        self.import_button.setDefault(True)
        reset.clicked.connect(self.tags.forget_changes)
        buttons.accepted.connect(self._import)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        self.preview.moved.connect(self._place)
        self.tags.changed.connect(self._sketch)
        self.hills.changed.connect(self._take_heights)
        self.pages.currentChanged.connect(lambda: self._pause.start())
        self._pause.timeout.connect(self._count)
        self._sketching.finished.connect(self.preview.show_strokes)
        self._counting.finished.connect(self._show_counts)
        self._counting.failed.connect(self._show_refusal)
        self._sketch()

    def _lay_out(self, buttons: QWidget, reset: QWidget) -> None:
        hint = _(
            "Drag the table into place, or double-click where it should be. Turn it by its handle. Scroll to zoom."
        )
        above, split = QWidget(), QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        left, right, layout = QVBoxLayout(above), QVBoxLayout(), QGridLayout(self)
        left.setContentsMargins(0, 0, 0, 0)
        left.addWidget(self.preview, 1)
        left.addWidget(plain_label(hint, wrap=True))
        if self._data.credits:
            left.addWidget(plain_label("; ".join(self._data.credits)[:200], wrap=True))
        split.addWidget(above)
        split.addWidget(self.summary)
        split.setSizes([460, 200])
        split.setStretchFactor(0, 1)
        for title, widgets in ((_("Table"), (self.form, self.fitting, self.hills)), (_("Tags"), (self.tags, reset))):
            page = QWidget()
            column = QVBoxLayout(page)
            for widget in widgets:
                column.addWidget(widget)
            column.addStretch(1 if self.form in widgets else 0)
            self.pages.addTab(page, title)
        right.addWidget(self.pages, 1)
        right.addWidget(self.pieces)
        layout.addWidget(split, 0, 0, 2, 1)
        layout.addLayout(right, 0, 1)
        layout.addWidget(buttons, 1, 1)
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
        width, height = (round(side * MM_IN[board.table_unit] * scale / 1000, 6) for side in size)
        window = replace(self._window, width=width, height=height)
        if max(width, height) > WIDEST:
            message = _("That area is more than {limit} km across. Choose a smaller part of it.")
            self.summary.setPlainText(message.format(limit=WIDEST // 1000))
            return
        self._board = replace(board_for(window, scale, board.table_unit), ground=board.ground)
        self._place(window)

    def _go_to(self, place: tuple[float, ...]) -> None:
        latitude, longitude = place
        self._place(replace(self._window, latitude=min(max(latitude, -85), 85), longitude=longitude))
        self.preview.look_at_table()

    def _measure_in(self, unit: Any) -> None:
        """Change the table's unit. A table of 180 × 120 cm is the one that others call 6 × 4 feet."""
        board = self._board
        size = tuple(round(board.on_table(side), 2) for side in (board.width, board.height))
        cell = board.cell if self._own else board_for(self._window, board.scale, unit).cell
        self._board = replace(board, table_unit=unit, cell=cell)
        if unit == "in" and size == (180, 120) and not self._own:
            self._resize((72, 48), board.scale)
        else:
            self._place(self._window)

    def _place(self, window: Window) -> None:
        self._window = window
        board = self._board
        size = (round(board.on_table(board.width), 2), round(board.on_table(board.height), 2))
        self.form.show_rows(
            [
                Row(
                    _("Table size"),
                    SeveralNumbers((_("Width"), _("Depth")), Number(1, 10_000)),
                    size,
                    lambda new: self._resize(new, board.scale),
                ),
                Row(
                    _("Measured in"),
                    unit_switch(),
                    board.table_unit,
                    self._measure_in,
                ),
                Row(_("Scale 1:"), Typed(Number(1, 1_000_000)), board.scale, lambda new: self._resize(size, new)),
                Row(
                    _("Angle (°)"),
                    Typed(Heading()),
                    window.bearing,
                    lambda new: self._place(replace(window, bearing=new)),
                    _("The compass bearing that the table’s top edge faces."),
                ),
                Row(
                    _("Its middle"),
                    SeveralNumbers((_("Latitude"), _("Longitude")), Number(-180, 180)),
                    (round(window.latitude, 4), round(window.longitude, 4)),
                    self._go_to,
                    _("Latitude and longitude, in degrees. South and west are negative."),
                ),
                *self._place_rows(),
                note(measures.board_size(board)),
            ]
        )
        self._show_fitting()
        self.preview.show_table(window)
        self._counting.cancel()
        self.import_button.setEnabled(True)
        self._pause.start()

    def _place_rows(self) -> list[Row]:
        """A choice of the map's towns and villages, if it has several. It shows any that the table is on."""
        if len(self._places) < 2:
            return []
        middle = self._window.longitude, self._window.latitude
        chosen = next((index for index, each in enumerate(self._places) if each.at == middle), None)
        names = sorted(enumerate(each.name for each in self._places), key=lambda each: alphabetically(each[1]))
        return [Row(_("Centre it on"), Choice(((None, "—"), *names)), chosen, self._go_to_place)]

    def _go_to_place(self, index: int | None) -> None:
        if index is not None:
            longitude, latitude = self._places[index].at
            self._go_to((latitude, longitude))

    def _change(self, key: str, value: Any) -> None:
        self._fit = replace(self._fit, **{key: value})
        self._place(self._window)

    def _show_fitting(self) -> None:
        fit = self._fit
        houses = Choice(((None, _("To suit the scale")), *((id, _(title)) for id, title in HOUSES.items())))
        rows = [
            heading(_("Fit for a table")),
            Row("", Slider(_("Faithful"), _("Playable")), fit.playable, partial(self._change, "playable")),
            Row(_("Houses"), houses, fit.houses, partial(self._change, "houses"), enabled=fit.playable > 0),
            tick(
                _("Leave out what is modern"),
                not fit.modern,
                lambda on: self._change("modern", not on),
                _("Motorways, car parks, railways and the like, for an older battle."),
            ),
        ]
        self.fitting.show_rows(rows)

    def _ask_for_heights(self) -> list[Heights]:
        return ask_for_heights(self, (self._window.longitude, self._window.latitude))

    def _take_heights(self) -> None:
        self._data = replace(self._data, heights=self.hills.tiles)
        if not self._data.features:  # the preview is then a picture of the heights
            self._sketch()
        self._change("hill_step", self.hills.step)

    def _work(self) -> partial[Imported]:
        return partial(make_scenario, self._data, self._window, self._board, self.tags.table, self._fit)

    def _count(self) -> None:
        if self._sketching.busy:  # two workers would only slow each other, and the picture matters more
            self._pause.start()
        else:
            self._counting.start(
                partial(_with_its_picture, self._work(), round(self.preview.width() * self.devicePixelRatioF()))
            )

    def _show_counts(self, found: tuple[Imported, QImage]) -> None:
        result, picture = found
        self.preview.show_result(picture)
        self.pieces.setText(pieces_text(count_pieces(result.scenario.terrain, result.scenario.board)))
        self.hills.show_use(result.hills)
        # Overlays are not left out here: the window offers them once the map is in.
        overlays = Counter({key: count for key, count in result.skipped.items() if key[0] == "overlay"})
        later = _("Pictures laid on the ground, which are offered for tracing after Import: {count}.")
        # Tags mean something only to one who is looking at them.
        with_tags = self.pages.currentIndex() > 0
        self._summarise(
            *([" ".join(result.hills.notes)] if result.hills.notes else []),
            *([later.format(count=overlays.total())] if overlays else []),
            *report_sections(result._replace(skipped=result.skipped - overlays), with_tags=with_tags),
        )

    def _summarise(self, *lines: str) -> None:
        """Show the lines, after the files' own warnings: a server's error explains whatever else is amiss."""
        text = "\n".join([*map(problem_text, self._data.warnings), *lines])
        self.summary.setPlainText(text or _("Nothing was guessed or left out."))

    def _show_refusal(self, cause: str) -> None:
        self._summarise(cause)
        self.pieces.setText("")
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
