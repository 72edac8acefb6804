"""A procedure as a card, which is cut out like the aids that share its sheet. It is in millimetres."""

import itertools
from collections.abc import Iterable, Sequence

from jumpline.drawing import paths
from jumpline.drawing.fonts import Face, wrap_text
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.model.print_options import paper_size
from jumpline.model.prose import Heading, Paragraph, Spans, plain_text
from jumpline.sheets.blocks import Block, Note, Table, Title
from jumpline.sheets.pages import BLACK, GREY, room_on
from jumpline.sheets.tiling import Art

_WIDEST, _PADDING = 165.0, 4.0  # so that it goes on a sheet either way, or beside a ruler
_SIZE, _LEADING, _SPACE = 3.1, 1.22, 1.1


def draw_card(blocks: Iterable[Block], paper: str) -> Art:
    """Sets a title, headings, paragraphs, tables and notes in one column."""
    card = _Card(min(room_on(paper_size(paper))[0], _WIDEST))
    for block in blocks:
        card.add(block)
    size = (card.width, card.y + _PADDING - _SPACE)
    return Art.of(size, [Ink(paths.box(0, 0, *size), line=BLACK, width=0.15), *card.marks])


class _Card:
    def __init__(self, width: float) -> None:
        self.width, self.y = width, _PADDING
        self.marks: list[Mark] = []
        self._room = width - 2 * _PADDING

    def add(self, block: Block) -> None:
        match block:
            case Title(text):
                self.y = self._write(text, _PADDING, self._room, 5, "title")
            case Heading(spans):
                self.y = self._write(plain_text(spans), _PADDING, self._room, 3.5, "bold")
            case Paragraph(spans):
                self.y = self._write(plain_text(spans), _PADDING, self._room, _SIZE, "sans")
            case Note(text):
                self.y = self._write(text, _PADDING, self._room, 2.6, "sans")
            case Table(head, rows, shares):
                for n, cells in enumerate((head, *(row.cells for row in rows))):
                    self._add_row(cells, shares or [1] * len(head), "sans" if n else "bold")
            case _:
                raise TypeError(block)
        self.y += _SPACE

    def _add_row(self, cells: Sequence[Spans], shares: Sequence[float], face: Face) -> None:
        widths = [self._room * share / sum(shares) for share in shares]
        columns = zip(cells, itertools.accumulate(widths[:-1], initial=_PADDING), widths, strict=True)
        self.y = max(self._write(plain_text(cell), x, width - 1, _SIZE, face) for cell, x, width in columns) + 0.2
        rule = paths.line((_PADDING, self.y), (self.width - _PADDING, self.y))
        self.marks.append(Ink(rule, line=GREY, width=0.1))
        self.y += 0.2

    def _write(self, text: str, x: float, width: float, size: float, face: Face) -> float:
        """Writes from the present height down, and returns where the text ends."""
        lines, step = wrap_text(text, width, size, face), size * _LEADING
        self.marks += [Text(line, (x, self.y + (n + 0.5) * step), size, face, BLACK, 0) for n, line in enumerate(lines)]
        return self.y + len(lines) * step
