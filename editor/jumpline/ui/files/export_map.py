"""Getting the map out: one dialog, with a preview. It starts from what is on screen."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QWidget

from jumpline.drawing.whole_map import without_layers
from jumpline.exports.formats import JPEG, MAP_FORMATS, MAP_PAGE, MapFormat
from jumpline.exports.writers import Export
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.map_options import LAYERS, MOST_PIXELS, TABLETOPS, MapOptions, for_tabletop
from jumpline.model.view import PUBLIC, PUBLISHED, View
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.rules.sight.viewpoints import can_look
from jumpline.sheets.map_pictures import map_image
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.exporting import choice_of_readers, export_as, file_stem, name_reader, usual_paper
from jumpline.ui.jobs import Background, run_with_progress
from jumpline.ui.key_choice import key_row
from jumpline.ui.viewpoint_choice import viewpoint_choice
from jumpline.ui.widgets.choices import style_switch
from jumpline.ui.widgets.fields import Choice, Switch, Typed
from jumpline.ui.widgets.form import Form, Row, heading, note, tick
from jumpline.ui.widgets.text import finish_typing, plain_label, show_error

_PREVIEW = QSize(640, 520)


class _Last(NamedTuple):
    """The export before. Whoever has just left the secrets out must not find them back in the next file."""

    format: MapFormat
    options: MapOptions
    public: bool
    screen_style: str


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, canvas: Canvas, last: _Last | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export the map"))
        self._document = document = canvas.document
        hidden = {name for name in LAYERS if _is_hidden(canvas, name)}
        self.on_screen = MapOptions(
            style="line" if canvas.layers.line_style else "colour",
            without=frozenset(hidden),
            by_difficulty=canvas.layers.difficulty,
            dead_ground=canvas.shaded_from,
            paper=usual_paper(),
        )
        self.format, self.options = MAP_PAGE, self.on_screen
        self.side = document.reader
        self.tabletop: str | None = None
        if last:
            self._start_from(last)
        self.form = Form()
        self.size_label = plain_label(wrap=True)
        self.job = Background(self)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_PREVIEW)
        self.form.setFixedWidth(320)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._save_button = buttons.addButton(_("Save…"), QDialogButtonBox.ButtonRole.ActionRole)
        self._save_button.clicked.connect(self._save)
        buttons.addButton(_("Copy as picture"), QDialogButtonBox.ButtonRole.ActionRole).clicked.connect(self._copy)
        buttons.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.addWidget(self.preview, 0, 0)
        layout.addWidget(self.form, 0, 1, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.size_label, 1, 0)
        layout.addWidget(buttons, 2, 0, 1, 2)
        self._save_button.setDefault(True)
        self.job.finished.connect(self._show_preview)
        self.job.failed.connect(self.size_label.setText)
        self.finished.connect(self.job.cancel)
        self._refresh()

    def _start_from(self, last: _Last) -> None:
        without = self.options.without | (last.options.without & {"secrets"})
        paper, sideways, width = last.options.paper, last.options.sideways, last.options.width
        self.options = replace(self.options, paper=paper, sideways=sideways, width=width, without=without)
        if last.screen_style == self.on_screen.style:  # otherwise the screen's style is the later choice
            self.options = replace(self.options, style=last.options.style)
        self.format = last.format
        if last.public:
            self.side = PUBLIC

    @property
    def view(self) -> View:
        """The design, as the chosen reader may know it."""
        document = self._document
        is_on_screen = self.side == document.viewer and document.view.game is None  # whose drawing is then cached
        return document.view if is_on_screen else document.design_view(self.side)

    @property
    def _export(self) -> Export:
        return Export(self.view, self.format.adjust(self.options))

    def _choose_format(self, format: MapFormat) -> None:
        self.format = format
        self._refresh()

    def _toggle_layer(self, name: str, _on: bool) -> None:
        self._change(without=self.options.without ^ {name})

    def _change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._refresh()

    def _look_as(self, side: str | None) -> None:
        self.side = side
        self._refresh()

    def _prepare_for(self, tabletop: str | None) -> None:
        """Start afresh for a tabletop, or for paper. Every player sees a tabletop's map, so it is the public one."""
        self.tabletop = tabletop
        if tabletop:
            self.side, self.format = PUBLIC, JPEG
            self.options = for_tabletop(tabletop, self._document.view.board, self.on_screen)
        else:
            self.side, self.format = self._document.reader, MAP_PAGE
            self.options = self.on_screen
        self._refresh()

    def _rows(self) -> list[Row]:
        options = self.format.adjust(self.options)
        purposes = Choice(((None, _("A book or a page")), *TABLETOPS.items()))
        formats = Choice(tuple((each, each.name) for each in MAP_FORMATS))
        return [
            Row(_("For"), purposes, self.tabletop, self._prepare_for),
            Row(_("As known to"), choice_of_readers(self._document), self.side, self._look_as),
            note(self._about_the_view()),
            Row(_("Style"), style_switch(), options.style, lambda to: self._change(style=to)),
            Row(_("Kind of file"), formats, self.format, self._choose_format),
            *self._size_rows(),
            heading(_("Show")),
            *self._layer_rows(options),
            key_row(self._document, self._refresh),
            tick(_("Colour by difficulty"), options.by_difficulty, lambda on: self._change(by_difficulty=on)),
            self._dead_ground_row(),
            tick(
                _("The board only"),
                options.board_only,
                lambda on: self._change(board_only=on),
                enabled="board_only" in self.format.options,
            ),
        ]

    def _dead_ground_row(self) -> Row:
        chosen, view = self.options.dead_ground, self.view
        others = (self.on_screen.dead_ground, *view.pack.dead_ground)
        choice = viewpoint_choice(view, _("Not shaded"), *(each for each in others if each and can_look(view, each)))
        return Row(_("Dead ground"), choice, chosen, lambda to: self._change(dead_ground=to))

    def _layer_rows(self, options: MapOptions) -> list[Row]:
        rows = []
        for name, title in LAYERS.items():
            if name == "secrets" and self.side in (PUBLIC, PUBLISHED):
                continue
            applies = not (options.board_only and name in ("key", "title"))
            is_shown = applies and name not in options.without
            rows.append(tick(_(title), is_shown, partial(self._toggle_layer, name), enabled=applies))
        return rows

    def _about_the_view(self) -> str:
        if self.side is None:
            return _(
                "It shows every side’s forces, even late arrivals. "
                "For a book that both players read, choose Published edition."
            )
        if self.side == PUBLIC:
            return _(
                "It leaves out secrets and late arrivals, and a side’s units unless its Deployment is open to all."
            )
        if self.side == PUBLISHED:
            return _("It shows every side’s zones, arrows and positions, but no secrets or jump lines.")
        return _("It shows that side’s secrets, and none of the enemy’s.")

    def _size_rows(self) -> list[Row]:
        options = self.options
        if "paper" in self.format.options:
            papers = Switch((("a4", "A4"), ("a5", "A5"), ("letter", _("Letter")), ("a3", "A3")))
            ways = Choice(((None, _("For the largest map")), (False, _("Portrait")), (True, _("Landscape"))))
            return [
                Row(_("Paper"), papers, options.paper, lambda to: self._change(paper=to)),
                Row(_("Orientation"), ways, options.sideways, lambda to: self._change(sideways=to)),
            ]
        per_inch = Typed(Number(1, 600), _("by the width"))
        return [
            Row(
                _("Width in pixels"),
                Typed(Number(16, MOST_PIXELS, whole=True)),
                options.width,
                lambda to: self._change(width=to),
                enabled="width" in self.format.options and not options.px_per_inch,
            ),
            Row(
                _("Pixels to the inch"),
                per_inch,
                options.px_per_inch,
                lambda to: self._change(px_per_inch=to),
                _("For each inch of the table."),
            ),
        ]

    def _refresh(self) -> None:
        viewpoint = self.options.dead_ground
        if viewpoint and not can_look(without_layers(self.view, self.options.without & {"secrets"}), viewpoint):
            self.options = replace(self.options, dead_ground=None)  # this reader does not know where it is
        self.form.show_rows(self._rows())
        self.form.setMinimumHeight(self.form.heightForWidth(self.form.width()))  # or its note is cut off
        format, export = self.format, self._export
        width = round(1.5 * _PREVIEW.width() * self.devicePixelRatioF())
        self.job.start(lambda _progress: format.preview(export, width))

    def _show_preview(self, result: tuple[QImage, str]) -> None:
        image, size = result
        ratio = self.devicePixelRatioF()
        image = image.scaled(
            self.preview.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(image))
        self.size_label.setText(size)

    def _save(self) -> None:
        finish_typing()
        name = file_stem(self._document, of_view=self.side != PUBLIC)
        if self.side is not None and self.side != self._document.reader:
            name += f"-{name_reader(self._document.view, self.side)}"
        if self.tabletop:
            name = "-".join(name.split())  # Foundry refuses spaces
        if said := export_as(self, _("Export the map"), [self.format], name, self._export, self._document):
            self._document.notice.emit(said)
            self.accept()

    def _copy(self) -> None:
        finish_typing()
        export = self._export
        try:
            image = run_with_progress(
                self, _("Copy as picture"), lambda _progress: map_image(export.view, export.options)
            )
        except InputError as error:
            show_error(self, _("The map was not copied."), error)
        except Cancelled:
            pass
        else:
            QGuiApplication.clipboard().setImage(image)
            self._document.notice.emit(_("The map is on the clipboard."))
            self.accept()


_last: WeakKeyDictionary[Canvas, _Last] = WeakKeyDictionary()


def _is_hidden(canvas: Canvas, layer: str) -> bool:
    document = canvas.document
    if layer == "grid":
        return not canvas.layers.grid
    return bool(getattr(document.view, layer, ())) and not getattr(document.unhidden(document.view), layer)


def export_map(parent: QWidget, canvas: Canvas) -> None:
    """Show the dialog, and remember what was chosen for the next time."""
    dialog = ExportDialog(parent, canvas, _last.get(canvas))
    if dialog.exec():
        style = dialog.on_screen.style
        format, options = (MAP_PAGE, dialog.on_screen) if dialog.tabletop else (dialog.format, dialog.options)
        _last[canvas] = _Last(format, options, dialog.side == PUBLIC, style)
    dialog.deleteLater()
