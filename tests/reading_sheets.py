"""Reading what a document says, from its blocks, and what a drawing measures, from its marks."""

from typing import NamedTuple

from PySide6.QtGui import QTransform

from jumpline.drawing.marks import Group, Ink, Text
from jumpline.model.prose import Heading, Paragraph, plain_text
from jumpline.sheets.blocks import Box, Cover, Drawing, Facts, Note, Slip, Table, Title, paragraph


def unboxed(blocks):
    """Yield the blocks with every box opened."""
    for block in blocks:
        match block:
            case Box() | Slip():
                yield from unboxed(block.blocks)
            case Facts(facts):
                yield from (paragraph(text, f"{label}:") for label, text in facts)
            case Cover(title, picture):
                yield from filter(None, (title, picture))
            case _:
                yield block


def cells_of(table):
    """Its headings, and then its rows."""
    return [[plain_text(cell) for cell in cells] for cells in (table.head, *(row.cells for row in table.rows))]


def tables_in(blocks):
    return [cells_of(block) for block in unboxed(blocks) if isinstance(block, Table)]


def sentences_in(blocks):
    """All but the tables and pictures. A heading is written as in Markdown."""
    found = []
    for block in unboxed(blocks):
        match block:
            case Title(text, lines):
                found += [text, *lines]
            case Heading(spans, level):
                found.append(f"{'#' * level} {plain_text(spans)}")
            case Paragraph(spans):
                found.append(plain_text(spans).strip())
            case Note(text):
                found.append(text)
    return found


class Placed(NamedTuple):
    """A mark, and the box that it has on the paper. For text that is the point at which it stands."""

    mark: object
    x: float
    y: float
    width: float = 0
    height: float = 0

    @property
    def centre(self):
        return self.x + self.width / 2, self.y + self.height / 2


class Drawn:
    """The words and shapes of a drawing, in millimetres."""

    def __init__(self, marks):
        self.texts, self.shapes = [], []
        self._read(marks, QTransform())
        self.words = [each.mark.text.strip() for each in self.texts]

    def _read(self, marks, transform):
        for mark in marks:
            if isinstance(mark, Group):
                own = QTransform().translate(*mark.at).rotate(mark.angle).scale(mark.scale, mark.scale)
                self._read(mark.marks, own * transform)
            elif isinstance(mark, Text):
                self.texts.append(Placed(mark, *transform.map(*map(float, mark.at))))
            elif isinstance(mark, Ink):
                self.shapes.append(Placed(mark, *transform.mapRect(mark.path.boundingRect()).getRect()))

    def sized(self, width, height):
        """The shapes of this size, to within a twentieth of a millimetre."""
        return [each for each in self.shapes if abs(each.width - width) < 0.05 and abs(each.height - height) < 0.05]

    def where(self, words):
        """Where the one text that says this stands."""
        (found,) = (each for each in self.texts if each.mark.text.strip() == words)
        return found.x, found.y

    def words_near(self, at, within):
        x, y = at
        return [each.mark.text for each in self.texts if max(abs(each.x - x), abs(each.y - y)) < within]


def drawings_in(blocks, room=(180, 120)):
    """Each drawing, after checking that it keeps to the room that it is given, and its words to its own size."""
    found = []
    for block in unboxed(blocks):
        if isinstance(block, Drawing):
            marks, (width, height) = block.draw(room)
            assert room[0] / 4 < width < room[0] + 0.01
            assert room[1] / 8 < height < room[1] + 0.01
            drawn = Drawn(marks)
            assert all(0 < each.x < width and 0 < each.y < height for each in drawn.texts)
            found.append(drawn)
    return found
