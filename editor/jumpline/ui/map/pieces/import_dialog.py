"""Shows how each row of a list of terrain was read, and what it would replace, before any of it is taken."""

from collections.abc import Callable, Sequence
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
from jumpline.formats.collection_columns import Preview
from jumpline.i18n import _, few, ngettext
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.view import View
from jumpline.problems import Problem
from jumpline.ui.files.piece_words import owned_text, size_text
from jumpline.ui.map.pieces.column_meanings import ColumnMeanings
from jumpline.ui.map.pieces.piece_dialog import PieceDialog
from jumpline.ui.map.pieces.shelf import SHORT
from jumpline.ui.widgets.text import plain_label, problem_text

_GUESS_COLUMNS = {"type": 1, "form": 2, "width": 3}
_SIZE, _REPLACES = 3, 5
_WIDEST_COLUMN = 260


class ImportDialog(QDialog):
    """Once it is accepted, `chosen` holds the pieces to take, and `is_alone` says whether all others are to go.

    With `is_starter`, the user owns none of the present collection, so replacing it is the default.
    """

    def __init__(
        self,
        parent: QWidget,
        mine: Collection,
        found: Collection,
        preview: Preview,
        doubts: Sequence[Problem],
        view: View,
        read_again: Callable[[Preview], tuple[Collection, list[Problem]] | None],
        *,
        is_starter: bool,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Add pieces from a spreadsheet"))
        self._mine, self._found, self._preview, self._view = mine, found, preview, view
        self._read_again, self._is_starter = read_again, is_starter
        self._corrected: dict[tuple[str, int] | None, tuple[Piece, Piece]] = {}  # by row: as it is, and was
        self._columns = ColumnMeanings(preview.columns)
        self.doubts = QPlainTextEdit(readOnly=True)
        self.is_alone = False
        self.list = QTreeWidget()
        self.list.setAccessibleName(_("Pieces"))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels([_("Name"), _("Type"), _("Shape"), _("Size"), _("How many"), _("Replaces")])
        self._rows: list[QTreeWidgetItem] = []
        self.summary = plain_label(wrap=True)
        self._keep = QCheckBox(_("Keep my pieces of the same name as well"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        change = buttons.addButton(_("Change…"), QDialogButtonBox.ButtonRole.ResetRole)
        self._add = buttons.addButton(_("Add to my terrain"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._only = buttons.addButton(_("Use only these"), QDialogButtonBox.ButtonRole.ActionRole)
        self._lay_out(buttons)
        if is_starter:
            self._speak_of_starter()
        (self._only if is_starter else self._add).setDefault(True)
        self._show_reading(doubts)
        self._columns.chosen.connect(self._choose_meaning)
        change.clicked.connect(self._change)
        self.list.doubleClicked.connect(self._change)
        self.list.itemChanged.connect(self._show_outcome)
        self._keep.toggled.connect(self._show_outcome)
        self._only.clicked.connect(self._use_alone)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

    def _speak_of_starter(self) -> None:
        self._add.setText(_("Add to the starter set"))
        self._only.setText(_("Replace the starter set"))
        self._keep.setText(_("If adding, keep the starter pieces of the same name as well"))
        self.list.setColumnHidden(_REPLACES, True)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        advice = _("This is how each row was read. Guesses are in italics. Double-click a row to correct it.")
        layout = QVBoxLayout(self)
        if self._preview.columns:
            layout.addWidget(plain_label(_("What each column means:")))
            layout.addWidget(self._columns)
        layout.addWidget(plain_label(advice, wrap=True))
        layout.addWidget(self.list, 1)
        self.doubts.setAccessibleName(_("Warnings"))
        self.doubts.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        for widget in (self.doubts, self.summary, self._keep, buttons):
            layout.addWidget(widget)
        self.resize(1040, 660)

    def _show_reading(self, doubts: Sequence[Problem]) -> None:
        self._doubts = doubts
        self._columns.show_meanings(self._preview.columns)
        self.list.blockSignals(True)
        self.list.clear()
        self._rows = [QTreeWidgetItem(self.list) for _piece in self._found.pieces]
        for row, piece in zip(self._rows, self._found.pieces, strict=True):
            self._describe(row, piece)
        if self._rows:
            self.list.setCurrentItem(self._rows[0])
        self.list.blockSignals(False)
        self._show_outcome()
        self._fit_columns()

    def _choose_meaning(self, heading: str, meaning: str) -> None:
        """Read the table again. Rows that were corrected or unticked stay so."""
        old = self._preview
        others = {key: each for key, each in old.chosen.items() if each != meaning or each in ("", "notes")}
        preview = Preview(others | {heading: meaning})
        if not (read := self._read_again(preview)):
            self._columns.show_meanings(old.columns)
            return
        taken = self.chosen.by_id
        unticked = {old.rows[each.id] for each in self._found.pieces if self._is_ready(each) and each.id not in taken}
        found, doubts = read
        self._found, self._preview = replace(found, terrain_types=self._found.terrain_types), preview
        for piece in found.pieces:
            if preview.rows[piece.id] in self._corrected:
                corrected, was = self._corrected[preview.rows[piece.id]]
                name = piece.name if corrected.name == was.name else corrected.name
                count = piece.count if corrected.count == was.count else corrected.count
                self._correct(piece, replace(corrected, id=piece.id, name=name, count=count))
        self._show_reading(doubts)
        for row, piece in zip(self._rows, found.pieces, strict=True):
            if preview.rows[piece.id] in unticked:
                row.setCheckState(0, Qt.CheckState.Unchecked)

    def _correct(self, old: Piece, piece: Piece) -> None:
        self._found = with_piece(self._found, piece, (self._mine.types | self._view.types).get(piece.type))
        self._preview.guesses.pop(piece.id, None)
        self._preview.faults.pop(piece.id, None)
        self._corrected[self._preview.rows.get(piece.id)] = piece, old

    def _is_ready(self, piece: Piece) -> bool:
        return bool(piece.type) and piece.id not in self._preview.faults

    @property
    def _board(self) -> Board:
        return replace(self._view.board, table_unit=self._found.measured_in)  # so that the figures are the sheet's

    def _fit_columns(self) -> None:
        for column in range(_REPLACES):
            self.list.resizeColumnToContents(column)
            self.list.setColumnWidth(column, min(self.list.columnWidth(column) + 12, _WIDEST_COLUMN))

    @property
    def chosen(self) -> Collection:
        rows = zip(self._rows, self._found.pieces, strict=True)
        ticked = (piece for row, piece in rows if self._is_ready(piece) and row.checkState(0) == Qt.CheckState.Checked)
        return replace(self._found, pieces=tuple(ticked))

    @property
    def is_replacing(self) -> bool:
        return not self._keep.isChecked()

    def _describe(self, row: QTreeWidgetItem, piece: Piece) -> None:
        found, board = self._found, self._board
        fault = self._preview.faults.get(piece.id)
        cells = (
            " ".join((found.title_of(piece) or piece.id).split()),
            found.types[piece.type].title if piece.type else _("Choose a type"),
            "" if fault else piece.form_title,
            _("Correct this row") if fault else size_text(found, piece, board),
            owned_text(found, piece, board),
        )
        for column, text in enumerate(cells):
            row.setText(column, text)
        for key, column in _GUESS_COLUMNS.items():
            font = self.list.font()
            font.setItalic(key in self._preview.guesses.get(piece.id, ()))
            row.setFont(column, font)
        row.setData(_GUESS_COLUMNS["type"], Qt.ItemDataRole.ForegroundRole, None if piece.type else SHORT)
        row.setData(_SIZE, Qt.ItemDataRole.ForegroundRole, SHORT if fault else None)
        if self._is_ready(piece):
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
        faults, rows = self._preview.faults, self._preview.rows
        if faults:
            names = (self._found.by_id[id].name or id for id in faults)
            said.append(_("Left out until you correct them: {names}.").format(names=few(names)))
        lines = [_("Row {row}: {message}").format(row=rows[id][1], message=fault) for id, fault in faults.items()]
        self.doubts.setPlainText("\n".join([*lines, *map(problem_text, self._doubts)]))
        self.doubts.setVisible(bool(lines or self._doubts))
        if self._is_starter:
            said.append(_("Your list takes the place of the starter set."))
            if replaced:
                text = _("If you add to the starter set instead, these are replaced: {names}.")
                said.append(text.format(names=few(map(mine.title_of, replaced.values()))))
        elif replaced:
            text = ngettext(
                "Adding replaces {count} of yours: {names}.",
                "Adding replaces {count} of yours: {names}.",
                len(replaced),
            )
            said.append(text.format(count=len(replaced), names=few(map(mine.title_of, replaced.values()))))
        if mine.pieces and not self._is_starter:
            said.append(_("“Use only these” replaces your whole list."))
        self.summary.setText(" ".join(said))
        self._keep.setVisible(bool(namesakes))
        for button in (self._add, self._only):
            button.setEnabled(bool(count))

    def _change(self) -> None:
        place = self.list.currentIndex().row()
        if place < 0:
            return
        piece, types = self._found.pieces[place], self._mine.types | self._view.types
        typed = replace(self._found, pieces=tuple(each for each in self._found.pieces if each.type))
        start = replace(piece, type=piece.type or "building")
        dialog = PieceDialog(self, typed, start, types, self._found.measured_in)
        if dialog.exec():
            self._correct(piece, dialog.piece)
            self._describe(self._rows[place], dialog.piece)
            self._show_outcome()
            self._fit_columns()
        dialog.deleteLater()

    def _use_alone(self) -> None:
        self.is_alone = True
        self.accept()
