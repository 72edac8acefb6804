"""The pack as a Word file, in Word's own styles, so that an author can restyle it whole."""

import copy
import io
import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Row
from PySide6.QtCore import QRectF

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Mark
from jumpline.i18n import language
from jumpline.model.geometry import Point
from jumpline.model.pack_sections import sections_of
from jumpline.model.print_options import paper_size
from jumpline.model.prose import (
    BULLET,
    Divider,
    Heading,
    Paragraph,
    Span,
    Spans,
    has_right_to_left,
    plain_text,
    runs_right_to_left,
)
from jumpline.model.view import View
from jumpline.progress import Progress, unwatched
from jumpline.sheets import tables
from jumpline.sheets.blocks import SIGN, Block, Drawing, NewPage, Note, Photo, Row, Table, Title, spans, unboxed
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pictures import encode_image, render_marks

ACCENT, BAND = "#7a2e1d", "#efeadd"

_PIXELS = 400 / 25.4  # to the millimetre
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LIST_STYLES = 3  # the depths that Word has a style for
_INDENT = 6.35  # millimetres for each depth, as in those styles
_AFTER_BIDI = ("w:spacing", "w:ind", "w:jc", "w:rPr")  # Word wants a paragraph's properties in order
_TYPE_SIZES = {
    "Normal": 10.5,
    "Title": 24,
    "Subtitle": 10.5,
    "Heading 1": 15,
    "Heading 2": 12,
    "Heading 3": 11,
    "Heading 4": 10.5,
    "Caption": 9,
    "Footer": 8,
    "Table Text": 9,
}
# Points before and after.
_SPACING = {"Normal": (0, 5), "Table Text": (1, 1), "Subtitle": (0, 0), "Heading 1": (14, 4), "Caption": (4, 5)}


def word_file(edition: Edition, progress: Progress = unwatched) -> bytes:
    """The pack as the bytes of a .docx."""
    writer = _Writer(edition)
    for block in unboxed(pack_blocks(edition, sections_of(edition.view), progress)):
        writer.add(block)
    file = io.BytesIO()
    writer.document.save(file)
    return file.getvalue()


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _add_text(paragraph: Any, text: Spans, *, bold: bool = False, italic: bool = False) -> None:
    is_reversed = runs_right_to_left(plain_text(text))
    if is_reversed:
        paragraph._p.get_or_add_pPr().insert_element_before(_element("bidi"), *_AFTER_BIDI)
    for span in _split_by_direction(text):
        run = paragraph.add_run(_NOT_XML.sub(" ", span.text))
        # None leaves it to the style, where False would overrule a heading's bold.
        run.bold = span.bold or bold or None
        run.italic = span.italic or italic or None
        run.font.strike = span.struck or None
        if span.link and re.match(r"(?i)https?://|mailto:|www\.", span.link.address):
            _make_link(paragraph, run, span.link.address)
        if has_right_to_left(span.text) or (is_reversed and not any(map(str.isalpha, span.text))):
            run.font.rtl = True
            run.font.cs_bold, run.font.cs_italic = run.bold, run.italic


def _make_link(paragraph: Any, run: Any, address: str) -> None:
    address = quote(re.sub(r"(?i)^(?=www\.)", "https://", address), safe="%/:?#@!$&'()*+,;=", errors="replace")
    link = _element("hyperlink")
    link.set(qn("r:id"), paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    run.underline = True
    paragraph._p.append(link)
    link.append(run._r)


def _split_by_direction(text: Spans) -> Iterator[Span]:
    """Cut spans where the script changes direction, since Word gives each run only one."""
    for span in text:
        if not has_right_to_left(span.text):
            yield span
            continue
        for _is_reversed, words in itertools.groupby(re.findall(r"\s*\S+\s*", span.text), has_right_to_left):
            yield span._replace(text="".join(words))


def _add_picture(run: Any, data: bytes, width: float) -> Any:
    inline = run.add_picture(io.BytesIO(data), Mm(width))._inline
    inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
    return inline


def _set_up_page(section: Any, paper: Point, margin: float, running_title: str) -> None:
    section.page_width, section.page_height = map(Mm, paper)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(margin)
    section.footer_distance = Mm(8)
    footer = section.footer.paragraphs[0]
    _add_text(footer, spans(f"{running_title} · "), italic=True)
    footer._p.append(_element("fldSimple", instr="PAGE"))


def _set_properties(properties: Any, view: View) -> None:
    properties.title, properties.author = (_NOT_XML.sub(" ", each)[:255] for each in (view.title, view.author))
    properties.comments = ""
    properties.language = language()


def _set_styles(styles: Any, scale: float, *, grey: bool) -> None:
    styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    for name, size in _TYPE_SIZES.items():
        styles[name].font.size = Pt(round(size * scale * 2) / 2)
        styles[name].font.color.rgb = RGBColor(0, 0, 0)
    if not grey:
        styles["Heading 1"].font.color.rgb = RGBColor.from_string(ACCENT.removeprefix("#"))
    styles["Caption"].font.bold = False
    styles["Caption"].font.italic = True
    styles["Table Text"].font.name = "Calibri"
    for name, (before, after) in _SPACING.items():
        layout = styles[name].paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.line_spacing = 1.0
    for name in ("Title", "Subtitle"):
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    quotation = styles["Quote"].paragraph_format
    quotation.left_indent = quotation.right_indent = Mm(_INDENT)
    divider = styles.add_style("Divider", WD_STYLE_TYPE.PARAGRAPH)
    borders = _element("pBdr")
    borders.append(_element("bottom", val="single", sz="4", space="1", color="808080"))
    divider.element.get_or_add_pPr().append(borders)
    divider.paragraph_format.space_after = Pt(12)
    for border in styles["Title"].element.xpath(".//w:pBdr"):
        border.getparent().remove(border)
    for spoken in styles.element.xpath(".//w:lang"):
        spoken.set(qn("w:val"), "es-ES" if language() == "es" else "en-GB")


class _OpenList(NamedTuple):
    """A numbered list that the next item may carry on."""

    id: int
    next_number: int


class _Writer:
    """Adds blocks to a new Word document."""

    def __init__(self, edition: Edition) -> None:
        paper = paper_size(edition.paper)
        margin, scale = (16, 1) if paper[0] > 160 else (11, 0.86)
        self.document: Any = docx.Document()
        self._room = (paper[0] - 2 * margin, paper[1] - 2 * margin - 12)
        self._open_lists: dict[int, _OpenList] = {}  # by depth
        self._begins_page = False
        _set_up_page(self.document.sections[0], paper, margin, edition.running_title)
        _set_properties(self.document.core_properties, edition.view)
        _set_styles(self.document.styles, scale, grey=edition.is_grey)
        self._tables = _TableWriter(self.document, self._room[0], scale, grey=edition.is_grey)

    def add(self, block: Block) -> None:
        self._close_lists(block.depth if isinstance(block, Paragraph) else 0)
        match block:
            case Title(text, lines):
                self._add_paragraph(spans(text), "Title")
                for line in lines:
                    self._add_paragraph(spans(line), "Subtitle")
            case Heading(text, level):
                self._add_paragraph(text, f"Heading {min(level, 4)}")
            case Paragraph(text, depth=0):
                self._add_paragraph(text, "Quote" if block.quoted else None)
            case Paragraph():
                self._add_list_item(block)
            case Divider():
                self._add_paragraph((), "Divider")
            case Note(text):
                self._add_paragraph(spans(text), "Caption")
            case Table():
                self._tables.add(block)
                self._add_paragraph((), "Table Text")  # or the next table would join this one
            case Drawing(draw):
                marks, (width, height) = draw(self._room)
                image = render_marks(marks, QRectF(0, 0, width, height), round(width * _PIXELS), WHITE)
                self._add_figure(encode_image(image, "PNG"), width)
            case Photo(image, caption):
                width, _height = block.size_in(self._room)
                self._add_figure(encode_image(image, "JPEG"), width, caption)
            case NewPage():
                self._begins_page = True

    def _add_paragraph(self, text: Spans, style: str | None = None) -> Any:
        paragraph = self.document.add_paragraph(style=style)
        _add_text(paragraph, text)
        paragraph.paragraph_format.page_break_before = self._begins_page or None
        self._begins_page = False
        return paragraph

    def _add_figure(self, data: bytes, width: float, caption: str = "") -> None:
        paragraph = self._add_paragraph(())
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        _add_picture(paragraph.add_run(), data, width)
        if caption:
            self._add_paragraph(spans(caption), "Caption").alignment = WD_ALIGN_PARAGRAPH.CENTER

    def _close_lists(self, deeper_than: int) -> None:
        self._open_lists = {depth: each for depth, each in self._open_lists.items() if depth <= deeper_than}

    def _add_list_item(self, item: Paragraph) -> None:
        """Adds an item to one of Word's own lists if that can show its marker, and otherwise types the marker."""
        text, depth, marker, _quoted = item
        level = f" {min(depth, _LIST_STYLES)}" if depth > 1 else ""
        if depth <= _LIST_STYLES and re.fullmatch(r"[1-9]\d{0,3}\.", marker):
            paragraph = self._add_paragraph(text, f"List Number{level}")
            self._set_number(paragraph, depth, int(marker[:-1]))
        elif marker == BULLET:
            paragraph = self._add_paragraph(text, f"List Bullet{level}")
        else:
            paragraph = self._add_paragraph((*spans(marker and f"{marker} "), *text), f"List Continue{level}")
            paragraph.paragraph_format.first_line_indent = Mm(-_INDENT) if marker else None
        if depth > _LIST_STYLES or item.quoted:
            paragraph.paragraph_format.left_indent = Mm(_INDENT * (min(depth, 10) + item.quoted))

    def _set_number(self, paragraph: Any, depth: int, number: int) -> None:
        """Gives an item the author's own number. Left alone, Word would number on from the list before."""
        open_list = self._open_lists.get(depth)
        if open_list and open_list.next_number == number:
            list_id = open_list.id
        else:
            numbering = self.document.part.numbering_part.element
            of_the_style = numbering.num_having_numId(paragraph.style.element.pPr.numPr.numId.val)
            new_list = numbering.add_num(of_the_style.abstractNumId.val)
            new_list.add_lvlOverride(0).add_startOverride(number)
            list_id = new_list.numId
        paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = list_id
        self._open_lists[depth] = _OpenList(list_id, number + 1)


class _TableWriter:
    """Adds tables to a document.

    The library's ways of adding a row, joining cells, naming a style and adding a picture each search the whole table
    or document, which is too slow for an army. So these are done on its XML.
    """

    def __init__(self, document: Any, width: float, scale: float, *, grey: bool) -> None:
        self._document = document
        self._width = width
        self._scale = scale
        self._is_grey = grey
        self._style_id = document.styles["Table Text"].style_id
        self._signs: dict[int, tuple[Mark, Any]] = {}  # by the mark's id, which is safe while the mark is kept
        self._picture_ids = itertools.count(100_000, 1000)

    def add(self, block: Table) -> None:
        table = self._add_empty_table(block)
        blank = table.add_row()._tr
        table._tbl.remove(blank)
        for cell in blank.tc_lst:
            cell.p_lst[0].style = self._style_id
        chosen = block.alignments or [""] * len(block.head)
        numeric = tables.numeric_columns(block)
        alignments = [each or ("right" if is_numeric else "") for each, is_numeric in zip(chosen, numeric, strict=True)]
        last = len(block.rows)
        for index, row in enumerate((Row(block.head), *block.rows)):
            is_head = index == 0
            line = _add_row(table, blank)
            properties = line._tr.get_or_add_trPr()
            properties.append(_element("cantSplit"))
            if is_head:
                properties.append(_element("tblHeader"))
            elif block.blanks:
                line.height = Mm(block.blanks)
            is_tied = index < last and (row.is_group or index in (0, 1, last - 1))
            self._fill_row(line.cells, row, alignments, is_head=is_head, is_tied=is_tied)
            if row.remark:
                self._fill_remark(_add_row(table, blank).cells, row)

    def _add_empty_table(self, block: Table) -> Any:
        widths = tables.column_widths(block, self._width / self._scale)
        table = self._document.add_table(0, len(widths), "Table Grid")
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Mm(width * self._scale)
        margins = _element("tblCellMar")
        margins.extend(_element(edge, w="50", type="dxa") for edge in ("left", "right"))
        table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        return table

    def _fill_row(self, cells: Any, row: Row, alignments: list[str], *, is_head: bool, is_tied: bool) -> None:
        span = tables.first_cell_span(row)
        for n in (0, *range(span, len(cells))):
            paragraph = cells[n].paragraphs[0]
            if is_tied or row.remark:
                paragraph.paragraph_format.keep_with_next = True
            if alignments[n]:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.from_xml(alignments[n])
            if n == 0:
                self._begin_row(paragraph, row)
            _add_text(paragraph, row.cells[n], bold=is_head or row.is_group)
            if is_head and not self._is_grey:
                shading = _element("shd", val="clear", color="auto", fill=BAND.removeprefix("#"))
                cells[n]._tc.get_or_add_tcPr().append(shading)
        _join_first_cells(cells, span)

    def _fill_remark(self, cells: Any, row: Row) -> None:
        paragraph = cells[0].paragraphs[0]
        _add_text(paragraph, row.remark, italic=True)
        paragraph.paragraph_format.left_indent = Mm(row.depth * tables.INDENT + 6)
        _join_first_cells(cells, len(cells))

    def _begin_row(self, paragraph: Any, row: Row) -> None:
        """Indents a row's first cell, and hangs its sign in front of it."""
        sign_width = 5 * self._scale
        hang = sign_width + 1 if row.sign else 0
        layout = paragraph.paragraph_format
        layout.left_indent = Mm(min(row.depth, tables.DEEPEST) * tables.INDENT * self._scale + hang)
        layout.first_line_indent = Mm(-hang)
        if row.sign:
            self._add_sign(paragraph.add_run(), row.sign, sign_width)
            paragraph.add_run(" ")

    def _add_sign(self, run: Any, sign: Mark, width: float) -> None:
        if id(sign) in self._signs:
            _sign, first = self._signs[id(sign)]
            picture = copy.deepcopy(first)
            picture.docPr.id = next(self._picture_ids)
            run._r.add_drawing(picture)
        else:
            image = encode_image(render_marks([sign], QRectF(0, 0, *SIGN), 120, WHITE), "PNG")
            self._signs[id(sign)] = sign, _add_picture(run, image, width)


def _add_row(table: Any, blank: Any) -> Any:
    row = copy.deepcopy(blank)
    table._tbl.append(row)
    return _Row(row, table)


def _join_first_cells(cells: Any, count: int) -> None:
    if count > 1:
        cells[0].width = sum(cell.width for cell in cells[:count])
        cells[0]._tc.grid_span = count
        for cell in cells[1:count]:
            cell._tc.getparent().remove(cell._tc)
