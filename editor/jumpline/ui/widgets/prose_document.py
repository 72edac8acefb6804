"""Formatted text to and from Qt's document. Qt's own Markdown would lose line breaks, and let HTML in."""

import re
from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextLength,
    QTextList,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from jumpline.i18n import _
from jumpline.model.prose import (
    BULLET,
    SIGNS,
    Divider,
    Figure,
    Heading,
    Link,
    Paragraph,
    Prose,
    ProseTable,
    Span,
    Spans,
    merge_spans,
)
from jumpline.ui.widgets.text import tooltip

LINE_BREAK = "\u2028"
PICTURE_MARK = "\ufffc"  # stands for a picture in the text of a document
_FILE = QTextFormat.Property.UserProperty + 1
_LINK_TITLE = QTextFormat.Property.UserProperty + 2
_QUOTED = QTextFormat.Property.BlockQuoteLevel
_RULED = QTextFormat.Property.BlockTrailingHorizontalRulerWidth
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


def is_quoted(look: QTextBlockFormat) -> bool:
    return look.intProperty(_QUOTED) > 0


def quotation_format(quoted: bool) -> QTextBlockFormat:
    """What makes a paragraph a quotation or not, when it is merged into its format."""
    found = QTextBlockFormat()
    found.setProperty(_QUOTED, int(quoted))
    found.setLeftMargin(30 if quoted else 0)
    found.setRightMargin(30 if quoted else 0)
    found.setBackground(QColor(128, 128, 128, 30 if quoted else 0))
    return found


def letter_format(level: int = 0, bold: bool = False, italic: bool = False) -> QTextCharFormat:
    """The format of a paragraph's letters, or of a heading's if it has a `level`."""
    found = QTextCharFormat()
    found.setFontWeight(QFont.Weight.Bold if bold or level else QFont.Weight.Normal)
    found.setFontItalic(italic)
    found.setProperty(QTextFormat.Property.FontSizeAdjustment, max(3 - level, 0) if level else 0)
    return found


def span_format(span: Span, level: int = 0) -> QTextCharFormat:
    found = letter_format(level, span.bold, span.italic)
    if span.link:
        found.setAnchor(True)
        found.setAnchorHref(span.link.address)
        found.setProperty(_LINK_TITLE, span.link.title)
        found.setFontUnderline(True)
        found.setToolTip(tooltip(span.link.address))
    return found


def list_format(depth: int, marker: str) -> QTextListFormat:
    """The format of a list whose first item has this bullet or number."""
    found = QTextListFormat()
    found.setIndent(depth)
    found.setStyle(Style.ListDisc)
    if number := re.fullmatch(r"(0*)(\d+)(.)", marker):
        found.setStyle(Style.ListDecimal)
        found.setNumberPrefix(number[1])
        found.setStart(int(number[2]))
        found.setNumberSuffix(number[3])
    return found


def _marker_at(look: QTextListFormat, place: int) -> str:
    """The bullet or number of a list's item, counting from 0."""
    if look.style() != Style.ListDecimal:
        return BULLET
    return f"{look.numberPrefix()}{look.start() + place}{look.numberSuffix() or '.'}"


def _insert_spans(cursor: QTextCursor, spans: Spans, level: int = 0) -> None:
    for span in spans:
        cursor.insertText(span.text.replace("\n", LINE_BREAK), span_format(span, level))


def insert_prose(cursor: QTextCursor, blocks: Iterable[Prose], image_of: Callable[[str], QImage]) -> None:
    """Write blocks into a document at the cursor. `image_of` gives the picture for a figure's file."""
    lists: dict[int, QTextList] = {}  # by depth, those that the next item may continue
    is_taken = bool(cursor.block().text())  # the cursor's block
    cursor.beginEditBlock()
    for block in blocks:
        depth = block.depth if isinstance(block, Paragraph) else 0
        lists = {each: open_list for each, open_list in lists.items() if each <= depth}
        if is_taken and not isinstance(block, ProseTable):
            cursor.insertBlock(block_format(), letter_format())
        match block:
            case ProseTable():
                _insert_table(cursor, block)
            case Divider():
                _insert_divider(cursor)
            case Figure():
                cursor.setBlockFormat(block_format())
                _insert_figure(cursor, block, image_of(block.file))
            case Heading(spans, level):
                cursor.setBlockFormat(block_format(level))
                _insert_spans(cursor, spans, level)
            case Paragraph():
                _insert_paragraph(cursor, block, lists)
        is_taken = not isinstance(block, ProseTable | Divider)
    cursor.endEditBlock()


def _insert_divider(cursor: QTextCursor) -> None:
    look = block_format()
    look.setProperty(_RULED, QTextLength(QTextLength.Type.PercentageLength, 40))
    cursor.setBlockFormat(look)
    cursor.insertBlock(block_format(), letter_format())


def _insert_paragraph(cursor: QTextCursor, paragraph: Paragraph, lists: dict[int, QTextList]) -> None:
    """Insert a paragraph. Qt has no list of signs, so an item with one is an indented paragraph that begins with it."""
    spans, depth, marker, quoted = paragraph
    is_listed = marker not in ("", *SIGNS)
    look = block_format(spaced=not depth)
    look.setIndent(0 if is_listed else depth)
    if quoted:
        look.merge(quotation_format(True))
    cursor.setBlockFormat(look)
    if is_listed:
        earlier = lists.get(depth)
        if earlier and _marker_at(earlier.format(), earlier.count()) == marker:
            earlier.add(cursor.block())
        else:
            lists[depth] = cursor.createList(list_format(depth, marker))
    elif marker:
        spans = (Span(f"{marker} "), *spans)
    _insert_spans(cursor, spans)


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
            link = Link(look.anchorHref(), look.stringProperty(_LINK_TITLE)) if look.anchorHref() else None
            spans.append(Span(text.replace(LINE_BREAK, "\n").replace(PICTURE_MARK, ""), bold, look.fontItalic(), link))
    yield merge_spans(spans)


def _read_block(block: QTextBlock) -> Iterator[Prose]:
    look = block.blockFormat()
    level = look.headingLevel()
    for place, part in enumerate(_read_parts(block, is_heading=level > 0)):
        if isinstance(part, Figure):
            yield part
        elif level and part:
            yield Heading(part, level)
        elif block.textList() and place == 0:
            yield _read_item(block, part)
        elif part:
            yield _with_sign_as_marker(Paragraph(part, look.indent(), quoted=is_quoted(look)))
    if look.hasProperty(_RULED):
        yield Divider()


def _read_item(block: QTextBlock, spans: Spans) -> Paragraph:
    within = block.textList()
    look = within.format()
    quoted = is_quoted(block.blockFormat())
    if look.style().value < Style.ListDecimal.value:  # a pasted list of letters, which Markdown lacks
        return Paragraph(merge_spans([Span(f"{within.itemText(block)} "), *spans]), quoted=quoted)
    return Paragraph(spans, max(look.indent(), 1), _marker_at(look, within.itemNumber(block)), quoted)


def _with_sign_as_marker(paragraph: Paragraph) -> Paragraph:
    first, *rest = paragraph.spans
    sign, space, text = first.text.partition(" ")
    if not (paragraph.depth and space and sign in SIGNS):
        return paragraph
    return paragraph._replace(spans=merge_spans([first._replace(text=text), *rest]), marker=sign)


def _read_cell(table: QTextTable, down: int, across: int, figures: list[Figure]) -> Spans:
    """The text of a cell, with a line for each paragraph. Its pictures are added to `figures`, to follow the table."""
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
                spans += [Span("\n" if spans else ""), *part]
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
