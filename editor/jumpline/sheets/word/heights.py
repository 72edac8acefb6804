"""Estimating how tall Word will set a block, in millimetres."""

from collections.abc import Sequence
from functools import cache

from jumpline.drawing.marks import Mark
from jumpline.model.geometry import Point
from jumpline.model.prose import Heading, Paragraph, plain_text
from jumpline.sheets import tables
from jumpline.sheets.blocks import SIGN, Block, Box, Drawing, Facts, Note, Photo, Row, Slip, Table, Title
from jumpline.sheets.typeset.parts import BOX_INSET
from jumpline.sheets.typeset.pictures import POINT
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.typeset.text_json import title_scale
from jumpline.sheets.word.grids import SIGN_SCALE, Columns, fact_widths, fit_columns
from jumpline.sheets.word.looks import looks_of
from jumpline.sheets.word.styles import BOX_PAD, GAP, QUOTE_INDENT
from jumpline.sheets.word.text import DEEPEST_LIST, LIST_INDENT

SUBTITLE_JOINT = "  ·  "
_RULE = 0.15
_UNDER_A_SIGN = 0.35  # ems


def heading_style(level: int) -> str:
    return f"Heading {min(level, 4)}"


class Ruler:
    """Measures the blocks of one document. A `room` is a block's width, and the most height for a picture."""

    def __init__(self, setting: Setting) -> None:
        self._theme, self._looks = setting.theme, looks_of(setting.theme)
        self._page = setting.height
        self._draw = cache(lambda draw, room: draw(room))

    def drawn(self, drawing: Drawing, room: Point) -> tuple[Sequence[Mark], Point]:
        """Return a drawing's marks and size. It is drawn only once for a room."""
        marks, size = self._draw(drawing.draw, room)
        return marks, size

    def photo_size(self, photo: Photo, room: Point) -> Point:
        width, height = photo.size_in((room[0], self._page))
        scale = min(1, room[1] / height)
        return width * scale, height * scale

    def height(self, block: Block, room: Point) -> float:
        """Return a block's height, with the space that it adds to the text's."""
        width = room[0]
        match block:
            case Title(text, lines):
                look = self._looks["Title"]
                title = look._replace(size=look.size * title_scale(text, width, look.size)).height_of(text, width)
                return title + (self._text("Subtitle", SUBTITLE_JOINT.join(lines), width) if lines else 0)
            case Facts():
                return self._facts(block, width) + GAP
            case Heading(text, level):
                shared = self._looks["Normal"].after * POINT  # Word takes the larger of two spaces
                return self._text(heading_style(level), plain_text(text), width) - shared
            case Paragraph(text, depth, _marker, quoted):
                indent = LIST_INDENT * min(depth, DEEPEST_LIST) + QUOTE_INDENT * quoted
                return self._text("Normal", plain_text(text), width - indent)
            case Note(text):
                return self._text("Note", text, width)
            case Table():
                return sum(self.row_heights(block, width)) + GAP
            case Drawing():
                return self.drawn(block, room)[1][1] + self.round_a_picture
            case Photo(_image, caption):
                under = self._text("Caption", caption, width) if caption else 0
                return self.photo_size(block, room)[1] + self.round_a_picture + under
            case Box(inside) | Slip(inside):
                return sum(self.height(each, room_inside(room)) for each in inside) + BOX_PAD + GAP
        return self._text("Divider", "", width)

    @property
    def round_a_picture(self) -> float:
        look = self._looks["Picture"]
        return (look.before + look.after + look.size / 3) * POINT

    def row_heights(self, table: Table, width: float) -> list[float]:
        """Return the heights of a table's head and of each row."""
        columns = fit_columns(table, width, self._theme)
        rows = [max(self._row(row, columns), table.blanks) for row in columns.table.rows]
        return [self._row(Row(columns.table.head), columns) if any(table.head) else 0, *rows]

    def _row(self, row: Row, columns: Columns) -> float:
        share = columns.size / self._theme.table_size
        style = "Table Heading" if row.is_group else "Table Text"
        indent = tables.indent_of(row, columns.size)
        height = max(
            self._text(style, plain_text(row.cells[n]), width - 2 * tables.PAD - (0 if n else indent), share)
            for n, _span, width in columns.cells_of(row)
        )
        if row.sign:
            sign = SIGN[1] * SIGN_SCALE * tables.sign_scale(columns.size) + _UNDER_A_SIGN * columns.size * POINT
            height += max(0, sign - self._looks[style].height_of("", 1))
        if row.remark:
            width = sum(columns.widths) - 2 * tables.PAD - tables.remark_indent(row, columns.widths, columns.size)
            height += self._text("Table Remark", plain_text(row.remark), width, share)
        return height + _RULE

    def _facts(self, facts: Facts, width: float) -> float:
        rooms = [each - 2 * BOX_INSET for each in fact_widths(facts, width, self._theme)]
        return sum(
            max(
                self._text("Fact Label", label, room) + self._text("Fact", text, room)
                for (label, text), room in zip(facts.facts[start:], rooms, strict=False)
            )
            for start in range(0, len(facts.facts), len(rooms))
        )

    def _text(self, style: str, text: str, width: float, share: float = 1) -> float:
        look = self._looks[style]
        return look._replace(size=look.size * share).height_of(text, width) + (look.before + look.after) * POINT


def room_inside(room: Point) -> Point:
    """Return the room inside a box."""
    return room[0] - 2 * BOX_INSET, room[1]
