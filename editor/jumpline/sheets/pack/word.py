"""The pack as a Word file, in Word's own styles, so that an author can restyle it whole."""

import copy
import io
import itertools
import re
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Row
from PySide6.QtCore import QRectF

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Mark
from jumpline.drawing.style import map_style
from jumpline.formats.markdown import BULLET
from jumpline.i18n import language
from jumpline.model.print_options import paper_size
from jumpline.model.prose import Heading, Paragraph, Spans
from jumpline.progress import Progress, unwatched
from jumpline.sheets import tables
from jumpline.sheets.blocks import SIGN, Block, Drawing, NewPage, Note, Photo, Row, Table, Title, spans
from jumpline.sheets.pack.contents import Edition, pack_blocks, sections_of
from jumpline.sheets.pictures import encoded, rendered
from jumpline.sheets.typesetting import ACCENT, BAND, margin_and_scale

_PIXELS = 400 / 25.4  # to the millimetre
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def word_file(edition: Edition, progress: Progress = unwatched) -> bytes:
    writer, file = _Writer(edition), io.BytesIO()
    for block in pack_blocks(edition, sections_of(edition.view), progress):
        writer.add(block)
    writer.document.save(file)
    return file.getvalue()


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _fill(paragraph: Any, text: Spans, *, bold: bool = False, italic: bool = False) -> Any:
    for span in text:
        run = paragraph.add_run(_NOT_XML.sub(" ", span.text))
        run.bold, run.italic = span.bold or bold or None, span.italic or italic or None
    return paragraph


class _Writer:
    def __init__(self, edition: Edition) -> None:
        self.document: Any = docx.Document()
        view, paper, section = edition.view, paper_size(edition.paper), self.document.sections[0]
        edge, self._scale = margin_and_scale(paper)
        self._room, self._is_grey = (paper[0] - 2 * edge, paper[1] - 2 * edge - 12), map_style(view.pack.style).two_tone
        self._signs: dict[int, tuple[Mark, Any]] = {}
        self._picture_ids = itertools.count(100_000, 1000)
        self._numberings: dict[int, tuple[int, int]] = {}  # by depth: the open numbered list, and its next number
        self._begins_page = False
        section.page_width, section.page_height, section.footer_distance = Mm(paper[0]), Mm(paper[1]), Mm(8)
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(edge)
        footer = _fill(section.footer.paragraphs[0], spans(f"{edition.running_title} · "), italic=True)
        footer._p.append(_element("fldSimple", instr="PAGE"))
        about = self.document.core_properties
        about.title, about.author = (_NOT_XML.sub(" ", each)[:255] for each in (view.title, view.author))
        about.comments, about.language = "", language()
        self._set_styles()

    def _set_styles(self) -> None:
        styles = self.document.styles
        styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        sizes = {"Normal": 10.5, "Title": 24, "Subtitle": 10.5, "Heading 1": 15, "Heading 2": 12, "Heading 3": 11}
        for name, size in (sizes | {"Heading 4": 10.5, "Caption": 9, "Footer": 8, "Table Text": 9}).items():
            font = styles[name].font
            font.size, font.color.rgb = Pt(round(size * self._scale * 2) / 2), RGBColor(0, 0, 0)
        styles["Heading 1"].font.color.rgb = RGBColor.from_string("000000" if self._is_grey else ACCENT[1:])
        styles["Caption"].font.bold, styles["Caption"].font.italic = False, True
        styles["Table Text"].font.name = "Calibri"
        for name, before, after in (
            ("Normal", 0, 5),
            ("Table Text", 1, 1),
            ("Subtitle", 0, 0),
            ("Heading 1", 14, 4),
            ("Caption", 4, 5),
        ):
            layout = styles[name].paragraph_format
            layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.0
        for name in ("Title", "Subtitle"):
            styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        for border in styles["Title"].element.xpath(".//w:pBdr"):
            border.getparent().remove(border)
        for spoken in styles.element.xpath(".//w:lang"):
            spoken.set(qn("w:val"), {"es": "es-ES"}.get(language(), "en-GB"))

    def _paragraph(self, text: Spans, style: str | None = None) -> Any:
        paragraph = _fill(self.document.add_paragraph(style=style), text)
        paragraph.paragraph_format.page_break_before, self._begins_page = self._begins_page or None, False
        return paragraph

    def add(self, block: Block) -> None:
        depth = block.depth if isinstance(block, Paragraph) else 0
        self._numberings = {level: each for level, each in self._numberings.items() if level <= depth}
        match block:
            case Title(text, lines):
                for style, line in (("Title", text), *(("Subtitle", line) for line in lines)):
                    self._paragraph(spans(line), style)
            case Heading(text, level):
                self._paragraph(text, f"Heading {min(level, 4)}")
            case Paragraph():
                self._text(block)
            case Note(text):
                self._paragraph(spans(text), "Caption")
            case Table():
                self._table(block)
            case Drawing(draw):
                marks, (width, height) = draw(self._room)
                image = rendered(marks, QRectF(0, 0, width, height), round(width * _PIXELS), WHITE)
                self._picture(encoded(image, "PNG"), width)
            case Photo(image, caption):
                self._picture(
                    encoded(image, "JPEG"),
                    block.size_in(self._room)[0],
                )
                if caption:
                    self._paragraph(spans(caption), "Caption").alignment = WD_ALIGN_PARAGRAPH.CENTER
            case NewPage():
                self._begins_page = True

    def _text(self, block: Paragraph) -> None:
        text, depth, marker = block
        if not depth:
            self._paragraph(text)
            return
        number, level = marker[:-1], f" {min(depth, 3)}" * (depth > 1)
        kind = "Number" if number else "Bullet" if marker == BULLET else "Continue"
        paragraph = self._paragraph((*spans("+ " * (marker == "+")), *text), f"List {kind}{level}")
        if number:  # Word would number on from the list before
            id, expected = self._numberings.get(depth, (0, -1))
            if expected != int(number):
                numbering = self.document.part.numbering_part.element
                own = numbering.add_num(
                    numbering.num_having_numId(paragraph.style.element.pPr.numPr.numId.val).abstractNumId.val
                )
                own.add_lvlOverride(0).add_startOverride(int(number))
                id = own.numId
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = id
            self._numberings[depth] = id, int(number) + 1

    def _picture(self, data: bytes, width: float) -> None:
        paragraph = self._paragraph(())
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        _inline(paragraph.add_run(), data, width)

    def _table(self, block: Table) -> None:
        widths = [each * self._scale for each in tables.column_widths(block, self._room[0] / self._scale)]
        table, numeric = self.document.add_table(0, len(widths), "Table Grid"), tables.numeric_columns(block)
        table.autofit, style = False, self.document.styles["Table Text"].style_id
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Mm(width)
        margins = _element("tblCellMar")
        margins.extend(_element(edge, w="50", type="dxa") for edge in ("left", "right"))
        table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        table._tbl.remove(blank := table.add_row()._tr)
        for index, row in enumerate((Row(block.head), *block.rows)):
            line = _new_row(table, blank)
            line._tr.get_or_add_trPr().extend(map(_element, ("cantSplit",) if index else ("cantSplit", "tblHeader")))
            if index and block.blanks:
                line.height = Mm(block.blanks)
            cells, first = line.cells, tables.spanned(row)
            is_tied = index < len(block.rows) and (row.is_group or index in (0, 1, len(block.rows) - 1))
            for n in (0, *range(first, len(widths))):
                paragraph = cells[n].paragraphs[0]
                paragraph._p.style = style  # by id: looking the name up for each cell would be most of the work
                if is_tied or row.remark:
                    paragraph.paragraph_format.keep_with_next = True
                if numeric[n]:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
                if not n:
                    self._lead(paragraph, row)
                _fill(paragraph, row.cells[n], bold=row.is_group or not index)
                if not (index or self._is_grey):
                    cells[n]._tc.get_or_add_tcPr().append(_element("shd", val="clear", color="auto", fill=BAND[1:]))
            _span(cells, first)
            if row.remark:
                cells = _new_row(table, blank).cells
                paragraph = _fill(cells[0].paragraphs[0], row.remark, italic=True)
                paragraph._p.style, paragraph.paragraph_format.left_indent = style, Mm(row.depth * tables.INDENT + 6)
                _span(cells, len(cells))
        self._paragraph((), "Table Text")  # or the next table would join this one

    def _lead(self, paragraph: Any, row: Row) -> None:
        layout, hang = paragraph.paragraph_format, (5 * self._scale + 1) * bool(row.sign)
        layout.left_indent, layout.first_line_indent = (
            Mm(min(row.depth, 6) * tables.INDENT * self._scale + hang),
            Mm(-hang),
        )
        if row.sign:
            run = paragraph.add_run()
            if id(row.sign) in self._signs:  # adding it afresh would search the whole document each time
                run._r.add_drawing(drawing := copy.deepcopy(self._signs[id(row.sign)][1]))
                drawing.docPr.id = next(self._picture_ids)
            else:
                image = encoded(rendered([row.sign], QRectF(0, 0, *SIGN), 120, WHITE), "PNG")
                self._signs[id(row.sign)] = row.sign, _inline(run, image, 5 * self._scale)
            paragraph.add_run(" ")


def _inline(run: Any, data: bytes, width: float) -> Any:
    inline = run.add_picture(io.BytesIO(data), Mm(width))._inline
    inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
    return inline


def _new_row(table: Any, blank: Any) -> Any:
    table._tbl.append(row := copy.deepcopy(blank))
    return _Row(row, table)


def _span(cells: Any, count: int) -> None:
    """Joins the first cells of a row. The library's own way reads the whole table each time."""
    if count > 1:
        cells[0].width, cells[0]._tc.grid_span = sum(cell.width for cell in cells[:count]), count
        for cell in cells[1:count]:
            cell._tc.getparent().remove(cell._tc)
