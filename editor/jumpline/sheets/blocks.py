"""What a document is made of, before it is set on pages or written for a word processor."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from PySide6.QtGui import QImage

from jumpline.drawing.marks import Mark
from jumpline.model.geometry import Point
from jumpline.model.prose import Alignment, Divider, Heading, Paragraph, ProseTable, Span, Spans, fold_rows

SIGN = 7.5, 5.0  # the millimetres that a row's sign fills
_MOST_COLUMNS = 24  # that can be read across a page


class Title(NamedTuple):
    text: str
    lines: Sequence[str]


class Facts(NamedTuple):
    """The box of facts under a title: its date, table, turns and scale."""

    facts: Sequence[tuple[str, str]]  # each label, and what it says


class Note(NamedTuple):
    """Small print."""

    text: str


class Row(NamedTuple):
    """One row of a table. Its `depth` indents its first cell."""

    cells: Sequence[Spans]
    depth: int = 0
    is_group: bool = False  # it heads the rows that follow
    sign: Mark | None = None
    remark: Spans = ()  # across the whole width, under its cells
    is_numbered: bool = False  # its first cell is only a number, so its remark begins under the second


class Table(NamedTuple):
    head: Sequence[Spans]
    rows: Sequence[Row]
    shares: Sequence[float] = ()  # of the width; otherwise columns are as wide as their text needs
    blanks: float = 0  # the height of rows that are to be written in, which are ruled
    alignments: Sequence[Alignment] = ()  # of its columns, if the author chose any
    may_fold: bool = False  # in little room, columns may move to a line under each row
    usual: Sequence[Spans] = ()  # for each column, any line that says once what most rows have, should it be folded
    unlabelled: Sequence[int] = ()  # the columns whose words need no heading when they are folded
    peers: Sequence["Table"] = ()  # tables that must be folded as it is, such as the other sides'
    keeps_whole: bool = False  # it is a short check list, so no page or column breaks it


class Drawing(NamedTuple):
    """A picture that is drawn to suit the room that it is given."""

    draw: Callable[[Point], tuple[Sequence[Mark], Point]]  # given the room in millimetres: marks, and their size
    description: str = ""  # for whoever cannot see it
    size: str = "wide"  # one of `MAP_SIZES`; or "column", for one that stays in its place in the text
    place: str = "top"  # one of `MAP_PLACES`, where text flows round it
    title: str = ""  # in a list of contents, for one that no heading stands over
    made_from: object = None  # if given, equal only for drawings that look the same, so that one can serve again
    is_introduced: bool = False  # by a heading and some text, which go with the first such drawing after them
    keeps_near: bool = False  # the text beside it refers to it, so on a later page it goes to the top


class Photo(NamedTuple):
    image: QImage
    caption: str

    def size_in(self, room: Point) -> Point:
        """Its printed size in millimetres: at 110 pixels to the inch, or smaller if the room needs it."""
        scale = min(25.4 / 110, room[0] / self.image.width(), 0.45 * room[1] / self.image.height())
        return self.image.width() * scale, self.image.height() * scale


class NewPage(NamedTuple):
    """The next thing begins a page."""


class Cover(NamedTuple):
    """A page that comes before all else."""

    title: Title
    picture: Photo | Drawing | None


class Box(NamedTuple):
    """Text that is set apart, such as a briefing. It may run over a page."""

    blocks: Sequence["Block"]
    colour: str | None = None  # of its side, for an edge where the theme has colour


class Slip(NamedTuple):
    """A form to be cut out and written on. Slips begin a page, go several to it, and are not split if they fit."""

    blocks: Sequence["Block"]


Block: TypeAlias = (
    Cover | Title | Facts | Heading | Paragraph | Divider | Note | Table | Drawing | Photo | Box | Slip | NewPage
)


def spans(text: str, *, bold: bool = False) -> Spans:
    """Text in one face, or no span at all if it is empty."""
    return (Span(text, bold),) if text else ()


def heading(text: str, level: int = 1) -> Heading:
    return Heading(spans(text), level)


def paragraph(text: str, lead: str = "") -> Paragraph:
    """A paragraph of plain text. `lead` goes first, in bold."""
    return Paragraph((*spans(lead and f"{lead} ", bold=True), *spans(text)))


def table(head: Iterable[str], rows: Iterable[Iterable[str]], shares: Sequence[float] = (), blanks: float = 0) -> Table:
    """A table of plain text."""
    return Table([spans(each) for each in head], [Row([spans(cell) for cell in row]) for row in rows], shares, blanks)


def table_from_prose(prose: ProseTable) -> Table:
    """A table that the author wrote in his text. Rows that are too long for a page run on below."""
    head, *rows = fold_rows(prose.rows, min(len(prose.rows[0]), _MOST_COLUMNS))
    return Table(head, [Row(row) for row in rows], alignments=prose.alignments[: len(head)])
