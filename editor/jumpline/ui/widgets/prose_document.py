"""Formatted text to and from Qt's document. Qt's own Markdown would lose line breaks, and let HTML in."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextList,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from jumpline.formats.markdown import BULLET
from jumpline.i18n import _
from jumpline.model.prose import Figure, Heading, Paragraph, Prose, ProseTable, Span, Spans, joined
from jumpline.ui.widgets.text import tooltip

_BREAK, _OBJECT = "\u2028", "\ufffc"
_FILE = QTextFormat.Property.UserProperty + 1
CAPTION = QTextFormat.Property.ImageAltText
_WIDEST = 480
Style = QTextListFormat.Style


def block_format(level: int = 0, *, spaced: bool = True) -> QTextBlockFormat:
    found = QTextBlockFormat()
    found.setHeadingLevel(level)
    found.setTopMargin(10 if level else 0)
    found.setBottomMargin(7 if spaced else 0)
    return found


def letter_format(level: int = 0, bold: bool = False, italic: bool = False) -> QTextCharFormat:
    found = QTextCharFormat()
    found.setFontWeight(QFont.Weight.Bold if bold or level else QFont.Weight.Normal)
    found.setFontItalic(italic)
    found.setProperty(QTextFormat.Property.FontSizeAdjustment, max(3 - level, 0) if level else 0)
    return found


def list_format(depth: int, *, numbered: bool, start: int = 1) -> QTextListFormat:
    found = QTextListFormat()
    found.setStyle(Style.ListDecimal if numbered else Style.ListDisc)
    found.setIndent(depth)
    found.setStart(start)
    return found


def _write(cursor: QTextCursor, spans: Spans, level: int = 0) -> None:
    for span in spans:
        cursor.insertText(span.text.replace("\n", _BREAK), letter_format(level, span.bold, span.italic))


def insert_prose(cursor: QTextCursor, blocks: Iterable[Prose], image_of: Callable[[str], QImage]) -> None:
    lists: dict[int, QTextList] = {}
    for block in blocks:
        level = block.level if isinstance(block, Heading) else 0
        if isinstance(block, ProseTable):
            _insert_grid(cursor, block)
            lists = {}
            continue
        if cursor.block().text():
            cursor.insertBlock()
        cursor.setBlockFormat(block_format(level, spaced=not getattr(block, "depth", 0)))
        if isinstance(block, Figure):
            _insert_figure(cursor, block, image_of(block.file))
            continue
        depth, marker = block[1:] if isinstance(block, Paragraph) else (0, "")
        lists = {each: open for each, open in lists.items() if each <= depth}
        if marker and marker != "+":
            numbered, open = marker != BULLET, lists.get(depth)
            follows = open and (open.format().style() == Style.ListDecimal) == numbered
            if open and follows and (not numbered or open.format().start() + open.count() == int(marker[:-1])):
                open.add(cursor.block())
            else:
                lists[depth] = cursor.createList(list_format(depth, numbered=numbered, start=int(marker[:-1] or 1)))
        _write(cursor, (Span("+ " * (marker == "+")), *block.spans), level)


def _insert_grid(cursor: QTextCursor, grid: ProseTable) -> None:
    look = QTextTableFormat()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setCellPadding(4)
    look.setTopMargin(6)
    look.setBottomMargin(8)
    table = cursor.insertTable(len(grid.rows), len(grid.rows[0]), look)
    for down, row in enumerate(grid.rows):
        for across, cell in enumerate(row):
            inside = table.cellAt(down, across).firstCursorPosition()
            inside.setBlockCharFormat(letter_format(bold=not down))
            _write(inside, tuple(span._replace(bold=span.bold or not down) for span in cell))
    cursor.setPosition(table.lastPosition() + 1)
    cursor.setBlockFormat(block_format())


def _insert_figure(cursor: QTextCursor, figure: Figure, image: QImage) -> None:
    """Under a name of our own, or Qt would look for the file itself, wherever it is."""
    look, name = QTextImageFormat(), f"picture:{image.cacheKey()}"
    cursor.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    look.setName(name)
    look.setWidth(min(image.width(), _WIDEST, _WIDEST * image.width() / image.height()))
    look.setProperty(_FILE, figure.file)
    look.setProperty(CAPTION, figure.caption)
    look.setToolTip(tooltip(figure.caption or _("Double-click to give it a caption.")))
    cursor.insertImage(look)


def _read(block: QTextBlock, *, is_heading: bool) -> Iterator[Spans | Figure]:
    spans, piece = list[Span](), block.begin()
    while not piece.atEnd():
        look, text = piece.fragment().charFormat(), piece.fragment().text()
        piece += 1
        if look.isImageFormat() and (file := look.stringProperty(_FILE)):
            yield joined(spans)
            yield from [Figure(file, look.stringProperty(CAPTION))] * len(text)
            spans = []
        else:
            bold = look.fontWeight() > QFont.Weight.Medium and not is_heading
            spans.append(Span(text.replace(_BREAK, "\n").replace(_OBJECT, ""), bold, look.fontItalic()))
    yield joined(spans)


def _blocks_of(block: QTextBlock) -> Iterator[Prose]:
    level, within = block.blockFormat().headingLevel(), block.textList()
    for part in filter(None, _read(block, is_heading=level > 0)):
        if isinstance(part, Figure):
            yield part
        elif level:
            yield Heading(part, level)
        elif within:
            look = within.format()
            numbered = look.style().value <= Style.ListDecimal.value
            yield Paragraph(
                part, max(look.indent(), 1), f"{look.start() + within.itemNumber(block)}." if numbered else BULLET
            )
        else:
            yield Paragraph(part)


def _cell(table: QTextTable, down: int, across: int, figures: list[Figure]) -> Spans:
    cell, spans = table.cellAt(down, across), list[Span]()
    block = cell.firstCursorPosition().block()
    while (cell.row(), cell.column()) == (down, across) and block.isValid() and block.position() <= cell.lastPosition():
        for part in _read(block, is_heading=not down):
            if isinstance(part, Figure):
                figures.append(part)
            else:
                spans += [Span(" " * bool(spans)), *part]
        block = block.next()
    return joined(spans)


def prose_of(document: QTextDocument) -> Iterator[Prose]:
    tables = [frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)]
    block = document.begin()
    while block.isValid():
        if tables and block.position() >= tables[0].firstPosition():
            table, figures = tables.pop(0), list[Figure]()
            rows = (tuple(_cell(table, y, x, figures) for x in range(table.columns())) for y in range(table.rows()))
            yield ProseTable(tuple(rows))
            yield from figures
            block = document.findBlock(table.lastPosition() + 1)
        else:
            yield from _blocks_of(block)
            block = block.next()
