"""Formatted text to and from Qt's document. Qt's own Markdown would lose line breaks, and let HTML in."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QRect, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QImage,
    QPainter,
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

from jumpline.formats.markdown import without_comments
from jumpline.i18n import _
from jumpline.model.prose import (
    BULLET,
    NUMBER,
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
    plain_text,
)
from jumpline.ui.widgets.text import tooltip

LINE_BREAK = "\u2028"
PICTURE_MARK = "\ufffc"  # stands for a picture in the text of a document
_FILE = QTextFormat.Property.UserProperty + 1
_LINK_TITLE = QTextFormat.Property.UserProperty + 2
_ALIGNMENT = QTextFormat.Property.UserProperty + 3
_QUOTED = QTextFormat.Property.BlockQuoteLevel
_RULED = QTextFormat.Property.BlockTrailingHorizontalRulerWidth
CAPTION = QTextFormat.Property.ImageAltText
_WIDEST = 480  # pixels
_HANG = 18  # pixels by which a number stands out to the left of its item
_ALIGNED = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}


def block_format(level: int = 0, *, spaced: bool = True) -> QTextBlockFormat:
    """The format of a paragraph, or of a heading if it has a `level`."""
    found = QTextBlockFormat()
    found.setHeadingLevel(level)
    found.setTopMargin(10 if level else 0)
    found.setBottomMargin(7 if spaced else 0)
    return found


def item_format(depth: int) -> QTextBlockFormat:
    """What makes a paragraph an item that begins with its own number or sign, when it is merged into its format."""
    found = QTextBlockFormat()
    found.setIndent(depth)
    found.setTextIndent(-_HANG)
    found.setBottomMargin(0)
    return found


def is_item(look: QTextBlockFormat) -> bool:
    """Whether a paragraph has an `item_format`."""
    return look.indent() > 0 and look.textIndent() < 0


def typed_marker(text: str) -> str:
    """The number or sign that an item's text begins with, if any."""
    word = text.partition(" ")[0]
    return word if word in SIGNS or NUMBER.fullmatch(word) else ""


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
    found.setFontStrikeOut(span.struck)
    if span.link:
        found.setAnchor(True)
        found.setAnchorHref(span.link.address)
        found.setProperty(_LINK_TITLE, span.link.title)
        found.setFontUnderline(True)
        found.setToolTip(tooltip(span.link.address))
    return found


def bullet_format(depth: int) -> QTextListFormat:
    found = QTextListFormat()
    found.setIndent(depth)
    found.setStyle(QTextListFormat.Style.ListDisc)
    return found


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
                insert_figure(cursor, block, image_of(block.file))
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
    """Insert a paragraph. A number or sign is part of its text, since Qt would renumber a list of its own."""
    spans, depth, marker, quoted = paragraph
    look = block_format(spaced=not depth)
    look.setIndent(0 if marker else depth)
    if quoted:
        look.merge(quotation_format(True))
    cursor.setBlockFormat(look)
    if marker == BULLET and depth in lists:
        lists[depth].add(cursor.block())
    elif marker == BULLET:
        lists[depth] = cursor.createList(bullet_format(depth))
    elif marker:
        cursor.mergeBlockFormat(item_format(depth))
        spans = (Span(f"{marker} "), *spans)
    _insert_spans(cursor, spans)


def _aligned_format(alignment: str) -> QTextBlockFormat:
    found = QTextBlockFormat()
    found.setProperty(_ALIGNMENT, alignment)
    found.setAlignment(_ALIGNED.get(alignment, Qt.AlignmentFlag.AlignLeft))
    return found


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
            if grid.alignments:
                inside.mergeBlockFormat(_aligned_format(grid.alignments[across]))
            inside.setBlockCharFormat(letter_format(bold=is_heading))
            _insert_spans(inside, tuple(span._replace(bold=span.bold or is_heading) for span in cell))
    cursor.setPosition(table.lastPosition() + 1)
    cursor.setBlockFormat(block_format())


def _with_caption(image: QImage, width: int, caption: str, font: QFont) -> QImage:
    """A picture `width` pixels wide above its caption, at twice that size so as to be sharp on any screen."""
    font.setItalic(True)
    flags = Qt.AlignmentFlag.AlignLeft.value | Qt.TextFlag.TextWordWrap.value
    picture = QRect(0, 0, width, max(width * image.height() // image.width(), 1))
    words = QFontMetrics(font).boundingRect(QRect(0, picture.height() + 4, _WIDEST, 0), flags, caption[:1000])
    found = QImage(picture.united(words).size() * 2, QImage.Format.Format_ARGB32_Premultiplied)
    found.fill(Qt.GlobalColor.transparent)
    with QPainter(found) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(2, 2)
        painter.drawImage(picture, image)
        painter.setFont(font)
        painter.setPen(QGuiApplication.palette().text().color())
        painter.drawText(words, flags, caption[:1000])
    return found


def figure_of(look: QTextCharFormat) -> Figure:
    """The figure that a picture in a document stands for. One in pasted HTML has its address as its file."""
    return Figure(look.stringProperty(_FILE) or look.toImageFormat().name(), look.stringProperty(CAPTION))


def insert_figure(cursor: QTextCursor, figure: Figure, image: QImage) -> None:
    """Insert a picture under a name of our own, or Qt would look for the file itself, wherever it is."""
    look = QTextImageFormat()
    width = min(image.width(), _WIDEST, _WIDEST * image.width() / image.height())
    if caption := without_comments(figure.caption):
        image = _with_caption(image, max(round(width), 1), caption, cursor.document().defaultFont())
        width = image.width() / 2
    name = f"picture:{image.cacheKey()}"
    cursor.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    look.setName(name)
    look.setWidth(width)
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
        if look.isImageFormat():
            yield merge_spans(spans)
            yield from [figure_of(look)] * len(text)
            spans = []
        else:
            bold = look.fontWeight() > QFont.Weight.Medium and not is_heading
            link = Link(look.anchorHref(), look.stringProperty(_LINK_TITLE)) if look.anchorHref() else None
            text = text.replace(LINE_BREAK, "\n").replace(PICTURE_MARK, "")
            spans.append(Span(text, bold, look.fontItalic(), link, look.fontStrikeOut()))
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
            yield Paragraph(part, max(block.textList().format().indent(), 1), BULLET, is_quoted(look))
        elif part:
            paragraph = Paragraph(part, look.indent(), quoted=is_quoted(look))
            yield _with_typed_marker(paragraph) if is_item(look) else paragraph
    if look.hasProperty(_RULED):
        yield Divider()


def without_start(spans: Spans, count: int) -> Spans:
    """The spans less their first `count` letters."""
    found = []
    for span in spans:
        found.append(span._replace(text=span.text[count:]))
        count = max(count - len(span.text), 0)
    return merge_spans(found)


def _with_typed_marker(paragraph: Paragraph) -> Paragraph:
    marker = typed_marker(plain_text(paragraph.spans))
    if not marker:
        return paragraph
    return paragraph._replace(spans=without_start(paragraph.spans, len(marker) + 1), marker=marker)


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
            heads = (table.cellAt(0, x).firstCursorPosition().blockFormat() for x in range(table.columns()))
            alignments = tuple(each.stringProperty(_ALIGNMENT) for each in heads)
            yield ProseTable(tuple(rows), alignments if any(alignments) else ())
            yield from figures
            block = document.findBlock(table.lastPosition() + 1)
        else:
            yield from _read_block(block)
            block = block.next()
