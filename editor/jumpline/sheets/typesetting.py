"""Running text and tables, which wrap and run on from page to page."""

from collections.abc import Sequence
from functools import partial

from jumpline.drawing import paths
from jumpline.drawing.fonts import Face, elided, wrapped
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.model.geometry import Point
from jumpline.sheets.pages import GREY, Page

EDGE = 18.0
INK = "#222222"
_BODY, _TABLE = 3.7, 3.2


def paragraphs(text: str) -> list[str]:
    """A line break ends a paragraph, unless it only wraps a long line in the file."""
    found: list[str] = []
    runs_on = False
    for line in map(str.strip, text.splitlines()):
        if line and runs_on and not line.startswith(("- ", "• ", "* ")) and not line.split()[0].rstrip(".)").isdigit():
            found[-1] += f" {line}"
        elif line:
            found.append(line)
        runs_on = len(line) > 60 and not line.endswith((".", ":", "!", "?"))
    return found


class Flow:
    def __init__(self, paper: Point, running_title: str, *, grey: bool = False) -> None:
        self.accent, self._band = (INK, "#ededed") if grey else ("#7a2e1d", "#efeadd")
        self.paper, self.width, self._running = paper, paper[0] - 2 * EDGE, running_title
        self._sheets: list[tuple[Point, list[Mark]]] = []
        self._y = paper[1]

    @property
    def room(self) -> float:
        return self.paper[1] - EDGE - self._y

    def new_page(self) -> None:
        """It begins only when something is put on it."""
        self._y = self.paper[1]

    def need(self, height: float) -> None:
        if height > self.room:
            self._sheets.append((self.paper, []))
            self._y = EDGE

    def put(self, marks: Sequence[Mark], height: float) -> None:
        """Marks from the origin, at the left margin."""
        self.need(height)
        self._sheets[-1][1].append(Group(marks, (EDGE, self._y)))
        self._y += height

    def whole_page(self, size: Point, marks: list[Mark]) -> None:
        self._sheets.append((size, marks))
        self.new_page()

    def space(self, height: float) -> None:
        self._y += height if self._y > EDGE else 0

    def line(
        self, text: str, size: float = _BODY, face: Face = "serif", colour: str = INK, *, centred: bool = False
    ) -> None:
        for line in wrapped(text, self.width, size, face):
            self.put(
                [Text(line, (self.width / 2 * centred, size * 0.7), size, face, colour, align=centred / 2)], size * 1.38
            )

    def text(self, text: str, face: Face = "serif") -> None:
        for paragraph in paragraphs(text):
            self.line(paragraph, face=face)
            self.space(1.8)

    def rule(self) -> None:
        self.put([Ink(paths.line((0, 0.4), (self.width, 0.4)), line=self.accent, width=0.3)], 2.6)

    def heading(self, text: str, *, minor: bool = False) -> None:
        self.space(2 if minor else 4.5)
        self.need(26)  # never alone at the foot of a page
        self.line(text, 4.3 if minor else 5.6, "title", INK if minor else self.accent)
        if not minor:
            self.rule()

    def table(
        self,
        head: Sequence[str],
        rows: Sequence[Sequence[str]],
        shares: Sequence[float],
        *,
        signs: Sequence[Mark | None] = (),
        blanks: float = 0,
    ) -> None:
        """`signs` stand before the rows, 11 mm wide.

        `blanks` is the height of rows to be written in, which are ruled.
        """
        indent = 11.5 if signs else 0.0
        widths = [(self.width - indent) * share / sum(shares) for share in shares]
        lefts = [indent + sum(widths[:column]) for column in range(len(widths))]

        def put_row(cells: Sequence[str], face: Face, sign: Mark | None = None) -> None:
            columns = [wrapped(cell, width - 2.5, _TABLE, face) for cell, width in zip(cells, widths, strict=True)]
            for first in range(0, max(*map(len, columns), 1), 30):  # a row taller than a page is split
                part = [column[first : first + 30] for column in columns]
                height = max(max(map(len, part)) * 4.1 + 1.8, 7.4 if sign else 0, blanks if face == "sans" else 0)
                if face == "sans" and height > self.room:
                    self.new_page()
                    put_row(head, "bold")
                marks: list[Mark] = [Ink(paths.box(0, 0, self.width, height), self._band)] if face == "bold" else []
                marks += [
                    Text(line, (left + 1, 3 + 4.1 * n), _TABLE, face, INK, align=0)
                    for left, lines in zip(lefts, part, strict=True)
                    for n, line in enumerate(lines)
                ]
                rules = [
                    [(0, height), (self.width, height)],
                    *([(x, 0), (x, height)] for x in (*lefts, self.width) if blanks),
                ]
                self.put(
                    [
                        *marks,
                        Ink(paths.strokes(rules), line="#b0b0b0", width=0.15),
                        *([Group([sign], (0, 0.7))] if sign else []),
                    ],
                    height,
                )

        if rows:
            self.need(20)
            put_row(head, "bold")
            for index, row in enumerate(rows):
                put_row(row, "sans", signs[index] if signs else None)
            self.space(3)

    def pages(self) -> list[Page]:
        return [
            Page(size, partial(self._numbered, size, marks, number))
            for number, (size, marks) in enumerate(self._sheets, 1)
        ]

    def _numbered(self, size: Point, marks: list[Mark], number: int) -> list[Mark]:
        y = size[1] - 11.5
        title = Text(
            elided(self._running, size[0] - 2 * EDGE - 20, 2.9, "italic"), (EDGE, y), 2.9, "italic", GREY, align=0
        )
        return [
            *marks,
            title,
            Text(f"{number} / {len(self._sheets)}", (size[0] - EDGE, y), 2.9, "serif", GREY, align=1),
        ]
