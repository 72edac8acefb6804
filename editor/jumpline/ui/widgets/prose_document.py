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
from jumpline.model.prose import Figure, Heading, Paragraph, Prose, ProseTable, Span, Spans, merge_spans
from jumpline.ui.widgets.text import tooltip

LINE_BREAK = "\u2028"
PICTURE_MARK = "\ufffc"  # stands for a picture in the text of a document
_FILE = QTextFormat.Property.UserProperty + 1
CAPTION = QTextFormat.Property.ImageAltText
_WIDEST = 480  # pixels
Style = QTextListFormat.Style


def block_format(level: int = 0, *, spaced: bool = True) -> QTextBlockFormat:
    """The format of a paragraph, or of a heading if it has a `level`."""
    found = QTextBlockFormat()
    found.setHeadingLevel(level)
    found.setTopMargin(10 if level else 0)
    found.setBottomMargin(7 if spaced else 0)
    return found


def letter_format(level: int = 0, bold: bool = False, italic: bool = False) -> QTextCharFormat:
    """The format of a paragraph's letters, or of a heading's if it has a `level`."""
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


def _insert_spans(cursor: QTextCursor, spans: Spans, level: int = 0) -> None:
    for span in spans:
        cursor.insertText(span.text.replace("\n", LINE_BREAK), letter_format(level, span.bold, span.italic))


def insert_prose(cursor: QTextCursor, blocks: Iterable[Prose], image_of: Callable[[str], QImage]) -> None:
    """Write blocks into a document at the cursor. `image_of` gives the picture for a figure's file."""
    lists: dict[int, QTextList] = {}  # by depth, those that the next item may continue
    for block in blocks:
        if isinstance(block, ProseTable):
            _insert_table(cursor, block)
            lists = {}
        elif isinstance(block, Figure):
            _start_block(cursor, block_format())
            _insert_figure(cursor, block, image_of(block.file))
        elif isinstance(block, Heading):
            _start_block(cursor, block_format(block.level))
            _insert_spans(cursor, block.spans, block.level)
            lists = {}
        else:
            lists = {depth: each for depth, each in lists.items() if depth <= block.depth}
            _insert_paragraph(cursor, block, lists)


def _start_block(cursor: QTextCursor, look: QTextBlockFormat) -> None:
    if cursor.block().text():
        cursor.insertBlock()
    cursor.setBlockFormat(look)


def _insert_paragraph(cursor: QTextCursor, paragraph: Paragraph, lists: dict[int, QTextList]) -> None:
    _start_block(cursor, block_format(spaced=not paragraph.depth))
    if paragraph.marker == "+":  # Qt has no such list, so the sign is kept as text
        _insert_spans(cursor, (Span("+ "),))
    elif paragraph.marker:
        number = None if paragraph.marker == BULLET else int(paragraph.marker[:-1])
        earlier = lists.get(paragraph.depth)
        if earlier and _comes_next(earlier, number):
            earlier.add(cursor.block())
        else:
            look = list_format(paragraph.depth, numbered=number is not None, start=1 if number is None else number)
            lists[paragraph.depth] = cursor.createList(look)
    _insert_spans(cursor, paragraph.spans)


def _comes_next(earlier: QTextList, number: int | None) -> bool:
    """Whether an item with this number, or a bullet if there is none, continues a list."""
    look = earlier.format()
    if look.style() != Style.ListDecimal:
        return number is None
    return number == look.start() + earlier.count()


def _insert_table(cursor: QTextCursor, grid: ProseTable) -> None:
    look = QTextTableFormat()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setCellPadding(4)
    look.setTopMargin(6)
    look.setBottomMargin(8)
    table = cursor.insertTable(len(grid.rows), len(grid.rows[0]), look)
    for down, row in enumerate(grid.rows):
        is_heading = down == 0
        for across, cell in enumerate(row):
            inside = table.cellAt(down, across).firstCursorPosition()
            inside.setBlockCharFormat(letter_format(bold=is_heading))
            _insert_spans(inside, tuple(span._replace(bold=span.bold or is_heading) for span in cell))
    cursor.setPosition(table.lastPosition() + 1)
    cursor.setBlockFormat(block_format())


def _insert_figure(cursor: QTextCursor, figure: Figure, image: QImage) -> None:
    """Insert a picture under a name of our own, or Qt would look for the file itself, wherever it is."""
    look = QTextImageFormat()
    name = f"picture:{image.cacheKey()}"
    cursor.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    look.setName(name)
    look.setWidth(min(image.width(), _WIDEST, _WIDEST * image.width() / image.height()))
    look.setProperty(_FILE, figure.file)
    look.setProperty(CAPTION, figure.caption)
    look.setToolTip(tooltip(figure.caption or _("Double-click to give it a caption.")))
    cursor.insertImage(look)


def _read_parts(block: QTextBlock, *, is_heading: bool) -> Iterator[Spans | Figure]:
    """The stretches of text in a block, which may be empty, and the pictures between them."""
    spans = list[Span]()
    piece = block.begin()
    while not piece.atEnd():
        look = piece.fragment().charFormat()
        text = piece.fragment().text()
        piece += 1
        if look.isImageFormat() and (file := look.stringProperty(_FILE)):
            yield merge_spans(spans)
            yield from [Figure(file, look.stringProperty(CAPTION))] * len(text)
            spans = []
        else:
            bold = look.fontWeight() > QFont.Weight.Medium and not is_heading
            spans.append(Span(text.replace(LINE_BREAK, "\n").replace(PICTURE_MARK, ""), bold, look.fontItalic()))
    yield merge_spans(spans)


def _read_block(block: QTextBlock) -> Iterator[Prose]:
    level = block.blockFormat().headingLevel()
    within = block.textList()
    for part in filter(None, _read_parts(block, is_heading=level > 0)):
        if isinstance(part, Figure):
            yield part
        elif level:
            yield Heading(part, level)
        elif within:
            look = within.format()
            numbered = look.style().value <= Style.ListDecimal.value
            marker = f"{look.start() + within.itemNumber(block)}." if numbered else BULLET
            yield Paragraph(part, max(look.indent(), 1), marker)
        else:
            yield Paragraph(part)


def _read_cell(table: QTextTable, down: int, across: int, figures: list[Figure]) -> Spans:
    """The text of a cell, as one line. Its pictures are added to `figures`, to follow the table."""
    cell = table.cellAt(down, across)
    spans = list[Span]()
    block = cell.firstCursorPosition().block()
    if (cell.row(), cell.column()) != (down, across):  # it is merged into an earlier cell
        return ()
    while block.isValid() and block.position() <= cell.lastPosition():
        for part in _read_parts(block, is_heading=down == 0):
            if isinstance(part, Figure):
                figures.append(part)
            else:
                spans += [Span(" " if spans else ""), *part]
        block = block.next()
    return merge_spans(spans)


def prose_of(document: QTextDocument) -> Iterator[Prose]:
    """The blocks of a document, in order."""
    tables = [frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)]
    block = document.begin()
    while block.isValid():
        if tables and block.position() >= tables[0].firstPosition():
            table = tables.pop(0)
            figures = list[Figure]()
            rows = (
                tuple(_read_cell(table, y, x, figures) for x in range(table.columns())) for y in range(table.rows())
            )
            yield ProseTable(tuple(rows))
            yield from figures
            block = document.findBlock(table.lastPosition() + 1)
        else:
            yield from _read_block(block)
            block = block.next()
