"""Getting the map out: one dialog, with a preview. It starts from what is on screen."""

from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QWidget

from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.map_options import KINDS, LAYERS, MOST_PIXELS, TABLETOPS, MapOptions, for_tabletop
from jumpline.model.view import PUBLIC, View
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.sheets.exports import map_file, map_image, map_preview
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.exporting import export_bytes, file_stem, ratings_row, whose
from jumpline.ui.jobs import Background, run_with_progress
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.choices import style_switch
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Form, Row, heading, note, tick
from jumpline.ui.widgets.text import finish_typing, plain_label, show_error

_PREVIEW = 640, 520


class _Last(NamedTuple):
    """The export before. Whoever has just left the secrets out must not find them back in the next file."""

    options: MapOptions
    public: bool


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, canvas: Canvas, last: "_Last | None" = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export the map"))
        self._document = document = canvas.document
        hidden = {name for name in LAYERS if _is_hidden(canvas, name)}
        self._on_screen = MapOptions(
            style="line" if canvas.layers.line_style else "colour",
            without=frozenset(hidden),
            by_difficulty=canvas.layers.difficulty,
        )
        self.options, self.side = self._on_screen, PUBLIC if last and last.public else document.viewer
        if last:
            kept = {key: getattr(last.options, key) for key in ("ending", "paper", "width")}
            self.options = replace(
                self.options, **kept, without=self.options.without | last.options.without & {"secrets"}
            )
        self.tabletop: str | None = None
        self.form, self.size_label, self.job = Form(), plain_label(wrap=True), Background(self)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*_PREVIEW)
        self.form.setFixedWidth(300)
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

    @property
    def view(self) -> View:
        document = self._document
        return document.view if self.side == document.viewer else document.printed_view(self.side)

    def _change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._refresh()

    def _look_as(self, side: str | None) -> None:
        self.side = side
        self._refresh()

    def _prepare_for(self, tabletop: str | None) -> None:
        """Every player sees a tabletop's map, so it starts as the public one."""
        self.tabletop, self.side = tabletop, PUBLIC if tabletop else self._document.viewer
        self.options = (
            for_tabletop(tabletop, self._document.view.board, self._on_screen) if tabletop else self._on_screen
        )
        self._refresh()

    def _rows(self) -> list[Row]:
        options, document = self.options, self._document
        views: list[tuple[str | None, str]] = [] if document.viewer else [(None, _("Umpire"))]
        views += [(side.id, side.title) for side in document.view.sides if document.viewer in (None, side.id)]
        rows = [
            Row(
                _("For"), Choice(((None, _("A book or a page")), *TABLETOPS.items())), self.tabletop, self._prepare_for
            ),
            Row(_("As known to"), Choice((*views, (PUBLIC, _("Everyone")))), self.side, self._look_as),
            note(self._about_the_view()),
            Row(_("Style"), style_switch(), options.style, lambda to: self._change(style=to)),
            Row(_("Kind of file"), Choice(tuple(KINDS.items())), options.ending, lambda to: self._change(ending=to)),
            *self._size_rows(),
            heading(_("Show")),
        ]
        board_only = options.board_only or options.ending == ".uvtt"
        for name, title in LAYERS.items():
            if name == "secrets" and self.side == PUBLIC:
                continue
            applies = not (board_only and name in ("key", "title"))
            rows.append(
                tick(
                    _(title),
                    applies and name not in options.without,
                    lambda _on, name=name: self._change(without=self.options.without ^ {name}),  # type: ignore[misc]
                    enabled=applies,
                )
            )
        return [
            *rows,
            ratings_row(document, self._refresh),
            tick(_("Colour by difficulty"), options.by_difficulty, lambda on: self._change(by_difficulty=on)),
            tick(
                _("The board only"),
                board_only,
                lambda on: self._change(board_only=on),
                enabled=options.ending != ".uvtt",
            ),
        ]

    def _about_the_view(self) -> str:
        if self.side is None:
            return _(
                "It shows every side’s forces, even late arrivals. For a book that both players read, choose Everyone."
            )
        if self.side == PUBLIC:
            return _(
                "It leaves out secrets and late arrivals, and a side’s units unless its Deployment is open to all."
            )
        return _("It shows that side’s secrets, and none of the enemy’s.")

    def _size_rows(self) -> list[Row]:
        options = self.options
        if options.ending == ".pdf":
            papers = Choice((("a4", "A4"), ("a5", "A5"), ("a3", "A3"), ("letter", _("Letter"))))
            return [Row(_("Paper"), papers, options.paper, lambda to: self._change(paper=to))]
        per_inch = Typed(Number(1, 600), _("by the width"))
        return [
            Row(
                _("Width in pixels"),
                Typed(Number(16, MOST_PIXELS, whole=True)),
                options.width,
                lambda to: self._change(width=to),
                enabled=not options.px_per_inch and options.ending != ".uvtt",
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
        self.form.show_rows(self._rows())
        view, options, width = self.view, self.options, round(1.5 * _PREVIEW[0] * self.devicePixelRatioF())
        self.job.start(lambda _progress: map_preview(view, options, width))

    def _show_preview(self, result: tuple[QImage, str]) -> None:
        ratio = self.devicePixelRatioF()
        image = result[0].scaled(
            self.preview.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(image))
        self.size_label.setText(result[1])

    def _save(self) -> None:
        finish_typing()
        view, options, name = self.view, self.options, file_stem(self._document, of_view=self.side != PUBLIC)
        if self.side is not None and self.side != self._document.viewer:
            name += f"-{whose(self._document.view, self.side)}"
        name = "-".join(name.split()) if self.tabletop else name  # Foundry refuses spaces
        path = file_dialogs.ask_to_save(self, _("Export the map"), KINDS[options.ending], (options.ending,), name)
        if path and (said := export_bytes(self, path, lambda _progress: map_file(view, options), self._document)):
            self._document.notice.emit(said)
            self.accept()

    def _copy(self) -> None:
        finish_typing()
        view, options = self.view, self.options
        try:
            image = run_with_progress(self, _("Copy as picture"), lambda _progress: map_image(view, options))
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
    dialog = ExportDialog(parent, canvas, _last.get(canvas))
    if dialog.exec():
        _last[canvas] = _Last(MapOptions() if dialog.tabletop else dialog.options, dialog.side == PUBLIC)
    dialog.deleteLater()
