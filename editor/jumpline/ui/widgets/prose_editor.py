"""An editor for formatted text, with the usual buttons."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFont, QImage, QKeyEvent, QMouseEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QInputDialog, QMenu, QTextEdit, QToolBar, QToolButton

from jumpline.drawing.fonts import SERIF
from jumpline.formats import markdown
from jumpline.i18n import _
from jumpline.model.prose import Divider, Figure, Paragraph, Prose, Span, table_of_cells
from jumpline.ui.widgets.comment_highlighter import CommentHighlighter
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.prose_document import (
    LINE_BREAK,
    block_format,
    bullet_format,
    figure_of,
    insert_figure,
    insert_prose,
    is_quoted,
    letter_format,
    prose_of,
    quotation_format,
    span_format,
)
from jumpline.ui.widgets.prose_numbers import next_number, number_above, number_of, set_depth, set_number
from jumpline.ui.widgets.prose_pasting import copied_prose, is_picture, read_pasted

_MAIN_HEADING, _SUBHEADING = 2, 3  # levels
_DIVIDER = re.compile(r"-{3,}|\* ?\* ?\*")


class ProseEditor(QTextEdit):
    """Shows Markdown as formatted text. Its `bar` of buttons is left for its owner to place."""

    edited = Signal(str)  # as Markdown
    picture_wanted = Signal(object)  # a pasted QImage, or None to ask for a file
    files_given = Signal(object)  # the paths that were dropped or pasted
    html_given = Signal(object)  # a `Pasted` with pictures to be kept, or with something to tell

    def __init__(self, image_of: Callable[[str], QImage]) -> None:
        super().__init__()
        self._image_of = image_of
        self.setFont(QFont(SERIF, self.font().pointSize() + 2))
        self.document().setDocumentMargin(22)
        self.document().setIndentWidth(26)
        self._highlighter = CommentHighlighter(self.document())
        self._highlighter.rehighlight()  # or it would do so later, which would count as an edit
        self.bar = QToolBar(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self._states: dict[QAction, Callable[[], bool]] = {}
        self._add_buttons()
        self.textChanged.connect(lambda: self.edited.emit(markdown.write_markdown(prose_of(self.document()))))
        self.cursorPositionChanged.connect(self._show_state)
        self.currentCharFormatChanged.connect(self._show_state)

    def _add_button(
        self, text: str, icon: str, act: Callable[[], object], state: Callable[[], bool] | None = None
    ) -> QAction:
        action = with_icon(QAction(text, self, checkable=state is not None), icon)
        action.triggered.connect(lambda: act())
        action.triggered.connect(self._show_state)
        self.bar.addAction(action)
        if state:
            self._states[action] = state
        return action

    def _add_buttons(self) -> None:
        def is_bold() -> bool:
            return self.fontWeight() > QFont.Weight.Medium

        def toggle_bold() -> None:
            self.setFontWeight(QFont.Weight.Normal if is_bold() else QFont.Weight.Bold)

        for text, icon, level in (
            (_("Main heading"), "heading", _MAIN_HEADING),
            (_("Subheading"), "type", _SUBHEADING),
        ):
            self._add_button(text, icon, partial(self._toggle_heading, level), partial(self._is_headed, level))
        self.bar.addSeparator()
        bold = self._add_button(_("Bold"), "bold", toggle_bold, is_bold)
        italic = self._add_button(
            _("Italic"), "italic", lambda: self.setFontItalic(not self.fontItalic()), self.fontItalic
        )
        bold.setShortcut("Ctrl+B")
        italic.setShortcut("Ctrl+I")
        self.bar.addSeparator()
        for text, icon, numbered in ((_("Bullets"), "list", False), (_("Numbers"), "list-ordered", True)):
            self._add_button(text, icon, partial(self._toggle_list, numbered), partial(self._is_listed, numbered))
        self._add_button(_("Quotation"), "quote", self._toggle_quotation, self._is_quoted)
        self.bar.addSeparator()
        table = self._add_button(_("Text table"), "table", lambda: None)
        self.table_menu = QMenu(self)
        self.table_menu.aboutToShow.connect(self._fill_table_menu)
        button = self.bar.widgetForAction(table)
        assert isinstance(button, QToolButton)
        button.setMenu(self.table_menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._add_button(_("Picture"), "image", lambda: self.picture_wanted.emit(None))
        self.bar.addSeparator()
        self._add_button(_("Undo"), "undo-2", self.undo)
        self._add_button(_("Redo"), "redo-2", self.redo)

    def _show_state(self) -> None:
        for action, state in self._states.items():
            action.setChecked(state())

    def show_text(self, text: str) -> None:
        """Start editing another text, given as Markdown, with nothing to undo."""
        with QSignalBlocker(self):
            self.clear()
            self.textCursor().setBlockFormat(block_format())
            self.setCurrentCharFormat(letter_format())
            insert_prose(
                QTextCursor(self.document()), markdown.parse_markdown(text, with_comments=True), self._image_of
            )
            self.document().clearUndoRedoStacks()
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._show_state()

    def insert(self, blocks: Sequence[Prose]) -> None:
        """Put blocks in place of the selection. A table cannot hold another, so inside one they go after it."""
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        if len(blocks) == 1 and isinstance(blocks[0], Paragraph) and blocks[0] == Paragraph(blocks[0].spans):
            around, level = cursor.charFormat(), cursor.blockFormat().headingLevel()
            for span in blocks[0].spans:
                look = around if span == Span(span.text) and not around.isImageFormat() else span_format(span, level)
                cursor.insertText(span.text.replace("\n", LINE_BREAK), look)
        else:
            if table := cursor.currentTable():
                cursor.setPosition(table.lastPosition() + 1)
            if not cursor.atBlockEnd():  # or the rest of the line would join the last block
                cursor.insertBlock()
                cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
            insert_prose(cursor, blocks, self._image_of)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _is_headed(self, level: int) -> bool:
        found = self.textCursor().blockFormat().headingLevel()
        return found > 0 and (found > _MAIN_HEADING) == (level > _MAIN_HEADING)

    def _toggle_heading(self, level: int) -> None:
        if self._is_headed(level):
            level = 0
        cursor = self.textCursor()
        if cursor.currentTable():
            return
        end = cursor.selectionEnd()
        cursor.beginEditBlock()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self._leave_list(cursor, level)
        cursor.mergeCharFormat(letter_format(level))
        cursor.setBlockCharFormat(letter_format(level))
        cursor.endEditBlock()
        self.mergeCurrentCharFormat(letter_format(level))

    def _selected_blocks(self, cursor: QTextCursor) -> list[QTextBlock]:
        first, last = (self.document().findBlock(at) for at in (cursor.selectionStart(), cursor.selectionEnd()))
        return [self.document().findBlockByNumber(n) for n in range(first.blockNumber(), last.blockNumber() + 1)]

    def _leave_list(self, cursor: QTextCursor, level: int = 0) -> None:
        for block in self._selected_blocks(cursor):
            if within := block.textList():
                within.remove(block)
        cursor.setBlockFormat(block_format(level))

    def _is_quoted(self) -> bool:
        return is_quoted(self.textCursor().blockFormat())

    def _toggle_quotation(self) -> None:
        cursor = self.textCursor()
        if not (cursor.currentTable() or cursor.blockFormat().headingLevel()):
            cursor.mergeBlockFormat(quotation_format(not self._is_quoted()))

    def _is_listed(self, numbered: bool) -> bool:
        block = self.textCursor().block()
        return bool(number_of(block) if numbered else block.textList())

    def _toggle_list(self, numbered: bool) -> None:
        cursor = self.textCursor()
        was_listed = self._is_listed(numbered)
        if cursor.currentTable():
            return
        cursor.beginEditBlock()
        if level := cursor.blockFormat().headingLevel():
            self._toggle_heading(level)
        blocks = self._selected_blocks(cursor)
        for block in blocks:
            set_number(block, "")
        self._leave_list(cursor)
        if numbered and not was_listed:
            for block in blocks:
                set_depth(block, 1)
                if not number_of(block):  # one that the author had typed is kept
                    set_number(block, next_number(number_above(block, 1)))
        elif not was_listed:
            cursor.setBlockFormat(block_format(spaced=False))
            cursor.createList(bullet_format(1))
        cursor.endEditBlock()

    def _indent_numbered(self, by: int) -> None:
        """Move a numbered item in or out. It keeps its number, unless it has no words yet."""
        cursor = self.textCursor()
        block = cursor.block()
        depth = block.blockFormat().indent() + by
        cursor.beginEditBlock()
        if block.text().strip() == number_of(block):
            set_number(block, next_number(number_above(block, depth)) if depth else "")
        if depth:
            set_depth(block, depth)
        else:
            self._leave_list(cursor)
        cursor.endEditBlock()

    def _end_numbered(self, cursor: QTextCursor) -> None:
        """Begin the next item, with a number that may be typed over. After an empty one, step out of the list."""
        block = cursor.block()
        number = number_of(block)
        if block.text().strip() == number:
            self._indent_numbered(-1)
            return
        offered = next_number(number, number_above(block, block.blockFormat().indent()))
        is_in_words = cursor.selectionStart() - block.position() >= len(number)
        cursor.beginEditBlock()
        cursor.insertBlock()
        if is_in_words:
            cursor.insertText(f"{offered} ", letter_format())
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _indent(self, by: int) -> None:
        """Move a list's item in or out by some levels. It joins the list above it at that depth, if any."""
        cursor = self.textCursor()
        depth = cursor.currentList().format().indent() + by
        if depth < 1:
            self._leave_list(cursor)
            return
        earlier = cursor.block().previous()
        while earlier.isValid() and earlier.textList() and earlier.textList().format().indent() > depth:
            earlier = earlier.previous()
        if earlier.isValid() and earlier.textList() and earlier.textList().format().indent() == depth:
            earlier.textList().add(cursor.block())
        else:
            cursor.createList(bullet_format(depth))

    def _fill_table_menu(self) -> None:
        menu = self.table_menu
        table = self.textCursor().currentTable()
        menu.clear()
        if table is None:
            menu.addAction(_("New table"), self._new_table)
            menu.addAction(_("Or paste cells from a spreadsheet")).setEnabled(False)
            return
        cell = table.cellAt(self.textCursor())
        menu.addAction(_("Add a row below"), lambda: table.insertRows(cell.row() + 1, 1))
        menu.addAction(_("Add a column to the right"), lambda: table.insertColumns(cell.column() + 1, 1))
        menu.addAction(_("Delete this row"), lambda: table.removeRows(cell.row(), 1))
        menu.addAction(_("Delete this column"), lambda: table.removeColumns(cell.column(), 1))
        menu.addAction(_("Delete the table"), lambda: table.removeRows(0, table.rows()))

    def _new_table(self) -> None:
        start = self.textCursor().selectionStart()
        self.insert([table_of_cells([[_("Column {n}").format(n=n) for n in (1, 2)], [], []])])
        cursor = self.textCursor()
        cursor.setPosition(start + 1)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ask for a picture's caption."""
        at = event.position() + QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        look = self.document().documentLayout().formatAt(at).toCharFormat()
        if not look.isImageFormat():
            super().mouseDoubleClickEvent(event)
            return
        figure = figure_of(look)
        caption, given = QInputDialog.getText(self, "Jumpline", _("Caption:"), text=figure.caption)
        if given:
            cursor = self.textCursor()
            cursor.setPosition(self.document().documentLayout().hitTest(at, Qt.HitTestAccuracy.ExactHit))
            cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
            insert_figure(cursor, figure._replace(caption=caption), self._image_of(figure.file))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        key = event.key()
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._press_tab(cursor, 1 if key == Qt.Key.Key_Tab else -1)
            return
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not shift
        if is_enter and cursor.currentList() and not cursor.block().text():
            self._indent(-1)
        elif is_enter and number_of(cursor.block()):
            self._end_numbered(cursor)
        elif is_enter and not (cursor.block().text() or cursor.currentTable()):  # Qt would take its spacing away
            if cursor.blockFormat().indent() or self._is_quoted():
                cursor.setBlockFormat(block_format())
            else:
                cursor.insertBlock(block_format(), letter_format())
                self.setTextCursor(cursor)
        elif is_enter and _DIVIDER.fullmatch(cursor.block().text()) and not cursor.currentTable():
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
            self.insert([Divider()])
        elif is_enter and cursor.blockFormat().headingLevel() and cursor.atBlockEnd():
            cursor.insertBlock(block_format(), letter_format())
            self.setTextCursor(cursor)
        else:
            super().keyPressEvent(event)

    def _press_tab(self, cursor: QTextCursor, way: int) -> None:
        if table := cursor.currentTable():
            cell = table.cellAt(cursor)
            row, column = divmod(max(cell.row() * table.columns() + cell.column() + way, 0), table.columns())
            if row == table.rows():
                table.appendRows(1)
            cursor = table.cellAt(row, column).firstCursorPosition()
            cursor.setPosition(table.cellAt(row, column).lastPosition(), QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
        elif cursor.currentList():
            self._indent(way)
        elif number_of(cursor.block()):
            self._indent_numbered(way)
        else:
            self.focusNextPrevChild(way > 0)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml() or source.hasImage() or source.hasUrls()

    def createMimeDataFromSelection(self) -> QMimeData:
        return copied_prose(self.textCursor().selection())

    def insertFromMimeData(self, source: QMimeData) -> None:
        cursor = self.textCursor()
        if files := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            QTimer.singleShot(0, self, partial(self.files_given.emit, files))  # once a drop has let its source go
        elif is_picture(source):
            self.picture_wanted.emit(QImage(source.imageData()))
        else:
            is_own_block = not cursor.block().text() or cursor.selectedText() == cursor.block().text()
            in_table = cursor.currentTable() is not None
            pasted = read_pasted(source, in_table=in_table, within_a_line=in_table or not is_own_block)
            if pasted.had_hidden_text or (pasted.is_html and any(isinstance(each, Figure) for each in pasted.blocks)):
                self.html_given.emit(pasted)
            else:
                self.insert(pasted.blocks)
