"""Tables, and the boxes that Word can only make as tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jumpline.drawing.colours import WHITE, Colour
from jumpline.model.prose import Spans, plain_text
from jumpline.sheets import tables
from jumpline.sheets.blocks import SIGN, Facts, Row, Table, spans
from jumpline.sheets.themes import Theme
from jumpline.sheets.typeset.table_json import TALL, count_lines, fitting_size, tie_rows
from jumpline.sheets.typeset.text_json import fact_shares
from jumpline.sheets.word.looks import looks_of
from jumpline.sheets.word.markup import Element, border, element, flag, twips
from jumpline.sheets.word.pictures import PictureWriter
from jumpline.sheets.word.styles import style_id
from jumpline.sheets.word.text import TextWriter

SIGN_SCALE = 0.8  # of its size in a PDF, since here it stands on the line of its text
_LEAST_TYPE = 0.75  # of the theme's size


class Columns(NamedTuple):
    """A table that has been fitted to a width."""

    table: Table
    widths: list[float]
    size: float  # of its type, which is the theme's unless words would be broken

    def cells_of(self, row: Row) -> Iterator[tuple[int, int, float]]:
        """Yield each cell's column, how many columns it takes, and its width."""
        span = tables.first_cell_span(row)
        yield 0, span, sum(self.widths[:span])
        yield from ((n, 1, self.widths[n]) for n in range(span, len(self.widths)))


def fit_columns(table: Table, width: float, theme: Theme) -> Columns:
    table = tables.fit_table(table, width, theme.table_size)
    size = fitting_size(table, width, theme.table_size)
    widths = tables.column_widths(table, width, size)
    needs = _longest_words(table, theme, size)
    if all(need <= each for need, each in zip(needs, widths, strict=True)):
        return Columns(table, widths, size)
    # The columns were measured in our own font, and the author's may be wider.
    while sum(needs) > sum(widths) and size > _LEAST_TYPE * theme.table_size:
        size *= 0.96
        needs = _longest_words(table, theme, size)
    spares = [max(0, each - need) for need, each in zip(needs, widths, strict=True)]
    if (left := sum(widths) - sum(needs)) > 0:
        widths = [need + left * spare / sum(spares) for need, spare in zip(needs, spares, strict=True)]
    return Columns(table, widths, size)


def _longest_words(table: Table, theme: Theme, size: float) -> list[float]:
    """Return the width that each column needs for its longest word, in the font that Word will use."""
    needs = [tables.TO_WRITE_IN if table.blanks and n else 0.0 for n in range(len(table.head))]
    look = looks_of(theme)["Table Text"]
    look = look._replace(size=look.size * size / theme.table_size)
    for row in (tables.head_row(table), *table.rows):
        for n, cell in enumerate(row.cells):
            face = look._replace(bold=row.is_group or any(span.bold for span in cell))
            longest = max(map(face.width_of, plain_text(cell).split()), default=0)
            needs[n] = max(needs[n], longest + 2 * tables.PAD + 0.2 + (0 if n else tables.indent_of(row, size)))
    return needs


def fact_widths(facts: Facts, width: float, theme: Theme) -> list[float]:
    shares = fact_shares(facts, width, 1.1 * theme.table_size)
    return [width * share / sum(shares) for share in shares]


class GridWriter:
    """Makes the tables of one document."""

    def __init__(self, theme: Theme, text: TextWriter, pictures: PictureWriter) -> None:
        self._theme, self._text, self._pictures = theme, text, pictures

    def table(self, block: Table, width: float) -> Element:
        """Return a table whose head is repeated on each page, and whose rows are tied so that none stands alone."""
        columns = fit_columns(block, width, self._theme)
        table, widths, size = columns
        chosen = table.alignments or [""] * len(widths)
        figures = tables.numeric_columns(table)
        aligns = [each or ("right" if is_figure else "") for each, is_figure in zip(chosen, figures, strict=True)]
        rows = []
        if has_head := any(table.head):
            head = Row(table.head)
            is_short = count_lines(head, widths, size) <= TALL
            cells = self._cells(head, columns, aligns, "Table Heading", leads=bool(table.rows))
            rows.append(_row(cells, is_whole=is_short, repeats=is_short))
        lines = [count_lines(row, widths, size) for row in table.rows]
        is_tied = [not ties for ties in tie_rows(table.rows, lines, is_short=block.keeps_whole)[1:]] + [False]
        for row, count, leads in zip(table.rows, lines, is_tied, strict=False):
            style = "Table Heading" if row.is_group else "Table Text"
            cells = self._cells(row, columns, aligns, style, leads=leads or bool(row.remark))
            rows.append(_row(cells, is_whole=count <= TALL, height=table.blanks))
            if row.remark:
                rows.append(_row([self._remark(row, columns, leads=leads)], is_whole=count <= TALL))
        return _table("Form Table" if table.blanks else "Ruled Table", widths, rows, has_head=has_head)

    def _cells(self, row: Row, columns: Columns, aligns: list[str], style: str, *, leads: bool) -> Iterator[Element]:
        for column, span, width in columns.cells_of(row):
            if column == 0:
                paragraph = self._first_text(row, columns, aligns[0], style, leads=leads)
            else:
                size = self._own_size(columns, style)
                paragraph = self._text.paragraph(row.cells[column], style, leads=leads, align=aligns[column], size=size)
            yield _cell([paragraph], width, span, element("bottom", val="nil") if row.remark else None)

    def _first_text(self, row: Row, columns: Columns, align: str, style: str, *, leads: bool) -> Element:
        """Return the text of a row's first cell, indented, with any sign hanging in front of it."""
        scale = tables.sign_scale(columns.size)
        left = tables.indent_of(row, columns.size)
        indent = (left, SIGN[0] * scale + tables.SIGN_GAP if row.sign else 0) if left else None
        text: Spans = (*spans("\t" if row.sign else ""), *row.cells[0])
        size = self._own_size(columns, style)
        paragraph = self._text.paragraph(text, style, leads=leads, align=align, indent=indent, size=size)
        if row.sign:
            paragraph.insert(1, self._pictures.sign(row.sign, SIGN_SCALE * scale))
        return paragraph

    def _remark(self, row: Row, columns: Columns, *, leads: bool) -> Element:
        indent = tables.remark_indent(row, columns.widths, columns.size), 0
        size = self._own_size(columns, "Table Remark")
        paragraph = self._text.paragraph(row.remark, "Table Remark", leads=leads, indent=indent, size=size)
        return _cell([paragraph], sum(columns.widths), len(columns.widths), element("top", val="nil"))

    def _own_size(self, columns: Columns, style: str) -> float | None:
        """Return the size of a table's type, if it must be smaller than its style's."""
        share = columns.size / self._theme.table_size
        return int(2 * share * looks_of(self._theme)[style].size) / 2 if share < 1 else None

    def facts(self, facts: Facts, width: float) -> Element:
        widths = fact_widths(facts, width, self._theme)
        cells = [
            [self._text.paragraph(spans(label), "Fact Label"), self._text.paragraph(spans(text), "Fact")]
            for label, text in (*facts.facts, *[("", "")] * (-len(facts.facts) % len(widths)))
        ]
        rows = (map(_cell, cells[start:], widths) for start in range(0, len(cells), len(widths)))
        return _table("Facts Box", widths, (_row(each, is_whole=True) for each in rows))

    def box(
        self, inside: Sequence[Element], width: float, style: str, *, is_whole: bool, colour: Colour | None = None
    ) -> Element:
        """Return a box round some paragraphs and tables. Its edge has the `colour` where the theme has tints."""
        edge = border("left", 2, colour) if colour and self._theme.tint != WHITE else None
        return _table(style, [width], [_row([_cell(inside, width, 1, edge)], is_whole=is_whole)])


def _table(style: str, widths: Sequence[float], rows: Iterable[Element], *, has_head: bool = False) -> Element:
    layout = element(
        "tblPr",
        element("tblStyle", val=style_id(style)),
        element("tblW", w=sum(map(twips, widths)), type="dxa"),
        element("tblLayout", type="fixed"),
        element("tblLook", val="0620" if has_head else "0600", firstRow=int(has_head), noHBand=1, noVBand=1),
    )
    return element("tbl", layout, element("tblGrid", *(element("gridCol", w=twips(each)) for each in widths)), *rows)


def _row(cells: Iterable[Element], *, is_whole: bool, repeats: bool = False, height: float = 0) -> Element:
    least = element("trHeight", val=twips(height)) if height else None
    return element("tr", element("trPr", flag("cantSplit", is_whole), least, flag("tblHeader", repeats)), *cells)


def _cell(inside: Sequence[Element], width: float, span: int = 1, edge: Element | None = None) -> Element:
    layout = element(
        "tcPr",
        element("tcW", w=twips(width), type="dxa"),
        element("gridSpan", val=span) if span > 1 else None,
        None if edge is None else element("tcBorders", edge),
    )
    return element("tc", layout, *inside)
