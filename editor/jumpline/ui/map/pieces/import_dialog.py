"""Shows how each row of a list of terrain was read, and what it would replace, before any of it is taken."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from jumpline.editing.collection_edits import replaced_by, with_piece
from jumpline.i18n import _, few, ngettext
from jumpline.model.collection import FORMS, Collection, Piece
from jumpline.model.view import View
from jumpline.problems import Problem
from jumpline.ui.files.piece_words import owned_text, size_text
from jumpline.ui.map.pieces.piece_dialog import PieceDialog
from jumpline.ui.map.pieces.shelf import SHORT
from jumpline.ui.widgets.text import plain_label, problem_text

_GUESS_COLUMNS = {"type": 1, "form": 2, "width": 3}
_REPLACES = 5
_WIDEST_COLUMN = 260


class ImportDialog(QDialog):
    """Once it is accepted, `chosen` holds the pieces to take, and `is_alone` says whether all others are to go."""

    def __init__(
        self,
        parent: QWidget,
        mine: Collection,
        found: Collection,
        guesses: dict[str, set[str]],
        doubts: Sequence[Problem],
        view: View,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Add pieces from a spreadsheet"))
        self._mine, self._found, self._guesses, self._view = mine, found, guesses, view
        self._board = replace(view.board, table_unit=found.measured_in)  # so that the figures are the sheet's
        self.is_alone = False
        self.list = QTreeWidget()
        self.list.setAccessibleName(_("Pieces"))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels([_("Name"), _("Type"), _("Shape"), _("Size"), _("How many"), _("Replaces")])
        self._rows = [QTreeWidgetItem(self.list) for _piece in found.pieces]
        for row, piece in zip(self._rows, found.pieces, strict=True):
            self._describe(row, piece)
        self.list.setCurrentItem(self._rows[0])
        self.summary = plain_label(wrap=True)
        self._keep = QCheckBox(_("Keep my pieces of the same name as well"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        change = buttons.addButton(_("Change…"), QDialogButtonBox.ButtonRole.ResetRole)
        self._add = buttons.addButton(_("Add to my terrain"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._only = buttons.addButton(_("Use only these"), QDialogButtonBox.ButtonRole.ActionRole)
        self._lay_out(doubts, buttons)
        self._add.setDefault(True)
        self._show_outcome()
        self._fit_columns()
        change.clicked.connect(self._change)
        self.list.doubleClicked.connect(self._change)
        self.list.itemChanged.connect(self._show_outcome)
        self._keep.toggled.connect(self._show_outcome)
        self._only.clicked.connect(self._use_alone)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

    def _lay_out(self, doubts: Sequence[Problem], buttons: QDialogButtonBox) -> None:
        advice = _("This is how each row was read. Guesses are in italics. Double-click a row to correct it.")
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(advice, wrap=True))
        layout.addWidget(self.list, 1)
        if doubts:
            self.doubts = QPlainTextEdit("\n".join(map(problem_text, doubts)), readOnly=True)
            self.doubts.setAccessibleName(_("Warnings"))
            self.doubts.setFixedHeight(4 * self.fontMetrics().lineSpacing())
            layout.addWidget(self.doubts)
        for widget in (self.summary, self._keep, buttons):
            layout.addWidget(widget)
        self.resize(960, 620)

    def _fit_columns(self) -> None:
        for column in range(_REPLACES):
            self.list.resizeColumnToContents(column)
            self.list.setColumnWidth(column, min(self.list.columnWidth(column) + 12, _WIDEST_COLUMN))

    @property
    def chosen(self) -> Collection:
        rows = zip(self._rows, self._found.pieces, strict=True)
        ticked = (piece for row, piece in rows if piece.type and row.checkState(0) == Qt.CheckState.Checked)
        return replace(self._found, pieces=tuple(ticked))

    @property
    def is_replacing(self) -> bool:
        return not self._keep.isChecked()

    def _describe(self, row: QTreeWidgetItem, piece: Piece) -> None:
        found, board = self._found, self._board
        cells = (
            " ".join((found.title_of(piece) or piece.id).split()),
            found.types[piece.type].title if piece.type else _("Choose a type"),
            _(FORMS[piece.form]),
            size_text(found, piece, board),
            owned_text(found, piece, board),
        )
        for column, text in enumerate(cells):
            row.setText(column, text)
        for key, column in _GUESS_COLUMNS.items():
            font = self.list.font()
            font.setItalic(key in self._guesses.get(piece.id, ()))
            row.setFont(column, font)
        row.setData(_GUESS_COLUMNS["type"], Qt.ItemDataRole.ForegroundRole, None if piece.type else SHORT)
        if piece.type:
            row.setCheckState(0, Qt.CheckState.Checked)

    def _show_outcome(self) -> None:
        chosen, mine, board = self.chosen, self._mine, self._board
        namesakes = replaced_by(mine, chosen)
        replaced = namesakes if self.is_replacing else {}
        self.list.blockSignals(True)
        for row, piece in zip(self._rows, self._found.pieces, strict=True):
            old = replaced.get(piece.id)
            text = old and f"{mine.title_of(old)}, {size_text(mine, old, board)} ({owned_text(mine, old, board)})"
            row.setText(_REPLACES, text or "")
        self.list.blockSignals(False)
        count = len(chosen.pieces)
        said = [
            ngettext("{count} kind of piece will be taken.", "{count} kinds of piece will be taken.", count).format(
                count=count
            )
        ]
        if untyped := [piece.name or piece.id for piece in self._found.pieces if not piece.type]:
            said.append(_("Left out until you choose a type: {names}.").format(names=few(untyped)))
        if replaced:
            text = ngettext(
                "Adding replaces {count} of yours: {names}.",
                "Adding replaces {count} of yours: {names}.",
                len(replaced),
            )
            said.append(text.format(count=len(replaced), names=few(map(mine.title_of, replaced.values()))))
        if mine.pieces:
            said.append(_("“Use only these” replaces your whole list."))
        self.summary.setText(" ".join(said))
        self._keep.setVisible(bool(namesakes))
        for button in (self._add, self._only):
            button.setEnabled(bool(count))

    def _change(self) -> None:
        place = self.list.currentIndex().row()
        piece, types = self._found.pieces[place], self._mine.types | self._view.types
        typed = replace(self._found, pieces=tuple(each for each in self._found.pieces if each.type))
        start = replace(piece, type=piece.type or "building")
        dialog = PieceDialog(self, typed, start, types, self._found.measured_in)
        if dialog.exec():
            self._found = with_piece(self._found, dialog.piece, types.get(dialog.piece.type))
            self._guesses.pop(piece.id, None)
            self._describe(self._rows[place], dialog.piece)
            self._show_outcome()
            self._fit_columns()
        dialog.deleteLater()

    def _use_alone(self) -> None:
        self.is_alone = True
        self.accept()
