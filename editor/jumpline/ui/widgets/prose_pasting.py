"""Formatted text to and from the clipboard."""

import csv
import io
import re
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument, QTextDocumentFragment

from jumpline.formats.markdown import parse_markdown, write_markdown
from jumpline.formats.pasted_html import ITEM, plain_html
from jumpline.model.prose import BULLET, Paragraph, Prose, ProseTable, Span, merge_spans, plain_text, table_of_cells
from jumpline.ui.widgets.prose_document import PICTURE_MARK, prose_of, typed_marker, without_start

_MARKDOWN_TYPE = "text/x-jumpline-markdown"
_MARKDOWN_MARKS = re.compile(r"(?m)^#{1,6} \S|\*\*\w[^*\n]*\*\*|^\|[ :]*--|\]\(\S+\)|<!--")
# What HTML may hold that the plain text beside it would lose or falsify.
_ONLY_IN_HTML = re.compile(
    r"(?i)<(su[pb]|s|del|strike|img|ol)[ >]|supportLists|line-through|vertical-align: ?su[pb]|display: ?none"
)


class Pasted(NamedTuple):
    """Blocks from the clipboard."""

    blocks: list[Prose]
    is_html: bool = False  # then each figure has an address for its file, and is not yet in the scenario's folder
    had_hidden_text: bool = False


class _SealedDocument(QTextDocument):
    """A document that opens no file, for pasted HTML."""

    def loadResource(self, type: int, name: QUrl | str) -> None:
        return None


def copied_prose(selection: QTextDocumentFragment) -> QMimeData:
    """A selection as text and HTML, and as Markdown so that a picture can be cut and pasted."""
    part = _SealedDocument()
    data = QMimeData()
    QTextCursor(part).insertFragment(selection)
    data.setText(part.toPlainText())
    data.setHtml(part.toHtml())
    data.setData(_MARKDOWN_TYPE, write_markdown(prose_of(part)).encode())
    return data


def is_picture(source: QMimeData) -> bool:
    """Whether a picture was copied, and not text or cells that come with a picture of themselves."""
    text = source.text().strip()
    return source.hasImage() and (not text or ("://" in text and "\t" not in text))


def read_pasted(source: QMimeData, *, in_table: bool, within_a_line: bool) -> Pasted:
    """The blocks that were copied: our own, a spreadsheet's cells, HTML, or else Markdown."""
    text = source.text().replace("\r\n", "\n").strip("\n")
    is_ours = source.hasFormat(_MARKDOWN_TYPE)
    if is_ours and ("\n" in text or PICTURE_MARK in text) and not in_table:
        return Pasted(list(parse_markdown(bytes(source.data(_MARKDOWN_TYPE).data()).decode(), with_comments=True)))
    if _ONLY_IN_HTML.search(source.html()):
        return _read_html(source.html())
    if grid := _read_cells(text):
        return Pasted([grid])
    # An editor of code sends Markdown with HTML that only colours it.
    if source.hasHtml() and (is_ours or not _MARKDOWN_MARKS.search(text)):
        return _read_html(source.html())
    blocks = list(parse_markdown(text, with_comments=True))
    return Pasted([_as_part_of_a_line(text, blocks)] if within_a_line and "\n" not in text else blocks)


def _as_part_of_a_line(text: str, blocks: list[Prose]) -> Prose:
    """Words with the spaces round them. In the middle of a line, "- 1" or "6. " begins no list."""
    match blocks:
        case [Paragraph(spans, depth=0, quoted=False)]:
            before, _words, after = text.partition(text.strip())
            return Paragraph(merge_spans([Span(before), *spans, Span(after)]))
        case _:
            return Paragraph((Span(text),))


def _read_html(html: str) -> Pasted:
    """The blocks of pasted HTML, less its empty paragraphs."""
    plain = plain_html(html)
    pasted = _SealedDocument()
    pasted.setHtml(plain.html)
    blocks = (each for each in prose_of(pasted) if not isinstance(each, Paragraph) or plain_text(each.spans).strip())
    return Pasted(
        [_as_item(each) if isinstance(each, Paragraph) else each for each in blocks], True, plain.had_hidden_text
    )


def _as_item(paragraph: Paragraph) -> Paragraph:
    """Give an item its marker. Markdown has no list of letters, so such an item is a paragraph within its parent."""
    found = ITEM.match(plain_text(paragraph.spans))
    if not found:
        return paragraph
    depth, marker, spans = int(found[1]), found[2], without_start(paragraph.spans, found.end())
    if marker in (BULLET, typed_marker(marker)):
        return Paragraph(spans, depth, marker, paragraph.quoted)
    return Paragraph(merge_spans([Span(f"{marker} "), *spans]), depth - 1, quoted=paragraph.quoted)


def _read_cells(text: str) -> ProseTable | None:
    """The table that pasted text holds, if it was copied from a spreadsheet."""
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:  # a cell begins with a quotation mark of its own
        rows = [line.split("\t") for line in text.split("\n")]
    rows = [row for row in rows if any(row)]
    is_list = all(len(row) == 2 and re.fullmatch(r"[^\w\s]|o|\d+[.)]", row[0]) for row in rows)  # from a word processor
    is_indented = not any(any(row[:-1]) for row in rows)
    return table_of_cells(rows) if rows and min(map(len, rows)) > 1 and not (is_list or is_indented) else None
