"""What surrounds the map: the lettered frame, scale bar, north and wind arrows and title."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.fonts import elide_text, text_width
from jumpline.drawing.lettering.names import Wording
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow, bounds_of
from jumpline.drawing.style import MapStyle, style_of
from jumpline.model import measures
from jumpline.model.board import Board, column_letters
from jumpline.model.entities import Side
from jumpline.model.geometry import ahead
from jumpline.model.rules import Wind
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.rules.jump.methods import methods_in_use

# In dots.
MARGIN = 26
FOOTER = 66
HEADER = 46
_NARROWEST = 700
_STEP, _SHORT_STEP = 26, 20  # of the scale bar, at least; the short one leaves room for its caption
_FIGURES = 12  # of the scale bar


def sheet_rect(board: Board) -> QRectF:
    """The board with its margins and footer, in metres."""
    dot = Sizes.of(board).dot
    width = max(board.width, _NARROWEST * dot) + 2 * MARGIN * dot
    return QRectF((board.width - width) / 2, -MARGIN * dot, width, board.height + (MARGIN + FOOTER) * dot)


def frame(view: View, *, lettered: bool = True) -> list[Mark]:
    """The board's border, with its columns' letters and its rows' numbers if it is `lettered`."""
    board, style = view.board, style_of(view)
    dot = Sizes.of(board).dot
    marks: list[Mark] = [Ink(paths.box(0, 0, board.width, board.height), line=style["ink"], width=1.4 * dot)]
    if not lettered:
        return marks
    every = math.ceil(19 * dot / board.cell)
    widest = max(19, 9.5 * len(column_letters(board.columns - 1)))
    for column in range(0, board.columns, math.ceil(widest * dot / board.cell)):
        x = min(board.centre_of((column, 0))[0], board.width)
        marks += [
            Text(column_letters(column), (x, y), 12.5 * dot, colour=style["grey"])
            for y in (-10 * dot, board.height + 10 * dot)
        ]
    for row in range(0, board.rows, every):
        y = min(board.centre_of((0, row))[1], board.height)
        marks += [
            Text(str(row + 1), (x, y), 12.5 * dot, colour=style["grey"]) for x in (-12 * dot, board.width + 12 * dot)
        ]
    return marks


def shows_wind(view: View) -> bool:
    """Whether anything drifts with the wind. A side may not know who jumps, and a new map has nobody yet."""
    if not view.has_wind:
        return False
    if methods := methods_in_use(view):
        return any(method.drifts for method in methods)
    return view.wind != Wind() and (view.view_of is not None or not view.units)


def footer(scenario: View, sheet: QRectF) -> list[Mark]:
    """The scale bar, the wind and the north arrow."""
    board, style = scenario.board, style_of(scenario)
    dot = Sizes.of(board).dot
    width = sheet.width() / dot - 2 * MARGIN
    wind = _wind(scenario.wind, style) if shows_wind(scenario) else []
    wind_at = width - 50 - bounds_of(wind).right()
    marks = [
        *_scale_bar(board, dot, style, wind_at - (28 if wind else 0)),
        Group(wind, (wind_at, 0)),
        Group(_north(scenario.north, style), (width - 18, 0)),
    ]
    return [Group(marks, (sheet.left() + MARGIN * dot, sheet.bottom() - 24 * dot), dot)]


def _scale_bar(board: Board, dot: float, style: MapStyle, room: float, least_step: float = _STEP) -> list[Mark]:
    """The bar and its caption. The table's measure is above an inch table's bar, and metres above any other's."""
    step, ink, grey = measures.round_length(board, least_step * dot), style["ink"], style["grey"]
    size, in_inches = step / dot, board.table_unit == "in"
    marks: list[Mark] = [
        Ink(paths.box(n * size, -2, size, 4), style["paper"] if n % 2 else ink, ink, 0.7) for n in range(5)
    ]
    metre_step = measures.round_step(step) if in_inches else step
    table_step = step if in_inches else measures.round_step(board.on_table(0.74 * step)) / board.on_table(1)
    metre_steps, table_steps = (int(5.001 * step / each) for each in (metre_step, table_step))
    on_table = measures.length(board, table_steps * table_step, exact=True)
    metres = _ScaleRow(metre_step, metre_steps, 1, f"{measures.number(metre_steps * metre_step, 3)} m")
    table = _ScaleRow(table_step, table_steps, board.on_table(1), on_table)
    above, below = (table, metres) if in_inches else (metres, table)
    start = max(5 * size, *(row.end(dot) for row in (above, below))) + 16
    caption = say("map.scale", scale=measures.number(board.scale))
    if start + text_width(caption, 14, "sans") > room and least_step > _SHORT_STEP:
        return _scale_bar(board, dot, style, room, _SHORT_STEP)
    if caption:
        marks.append(Text(elide_text(caption, max(room - start, 30), 14, "sans"), (start, 0), 14, colour=ink, align=0))
    return [*marks, *_scale_figures(above, -10, dot, ink, ink), *_scale_figures(below, 11, dot, grey, ink)]


class _ScaleRow(NamedTuple):
    step: float  # in metres
    steps: int
    to_the_metre: float  # of what its figures count
    last: str

    def end(self, dot: float) -> float:
        """Where its last figure ends, in dots."""
        return self.steps * self.step / dot - 5 + text_width(self.last, _FIGURES, "sans")


def _scale_figures(row: _ScaleRow, y: float, dot: float, colour: Colour, ink: Colour) -> list[Mark]:
    digits = 1 if row.step * row.to_the_metre > 1 else 3
    places = [n * row.step / dot for n in range(row.steps + 1)]
    figures = [measures.number(n * row.step * row.to_the_metre, digits) for n in range(row.steps)]
    return [
        *(Text(figure, (x, y), _FIGURES, colour=colour) for figure, x in zip(figures, places[:-1], strict=True)),
        *(Ink(paths.line((x, 0), (x, y / 2.4)), line=ink, width=0.7) for x in places),
        Text(row.last, (places[-1] - 5, y), _FIGURES, colour=colour, align=0),
    ]


def _north(heading: float, style: MapStyle) -> list[Mark]:
    needle = [
        Ink(paths.polygon([(0, -17), (7, 14), (0, 8)]), style["paper"], style["ink"], 0.8),
        Ink(paths.polygon([(0, -17), (-7, 14), (0, 8)]), style["ink"], style["ink"], 0.8),
    ]
    letter = ahead((0, 0), heading - 62, 17) if heading % 180 < 1 else ahead((0, 0), heading, 25)
    return [Group(needle, angle=heading), Text(say("map.north"), letter, 14, "title", style["ink"])]


def _wind(wind: Wind, style: MapStyle) -> list[Mark]:
    ticks = paths.strokes([[ahead((0, 0), hour * 30, 14), ahead((0, 0), hour * 30, 17)] for hour in range(12)])
    marks: list[Mark] = [
        Ink(paths.circle((0, 0), 17), WHITE, style["grey"], 0.8),
        Ink(ticks, line=style["grey"], width=0.8),
    ]
    if wind.heading is None:
        marks.append(Text("?", (0, 0), 18, "bold", style["ink"]))
    else:
        marks += arrow(ahead((0, 0), wind.heading, -11), ahead((0, 0), wind.heading, 14), style["wind"], 2.3)
    return [
        *marks,
        Text(say("map.wind.title"), (25, -8), 12.5, "bold", style["ink"], align=0),
        Text(say("map.wind.text", wind=measures.wind_text(wind)), (25, 7), 12.5, colour=style["ink"], align=0),
    ]


def header(scenario: View, sheet: QRectF) -> list[Mark]:
    """The title, and beside it the date or whose view it is."""
    dot, style = Sizes.of(scenario.board).dot, style_of(scenario)
    width = sheet.width() / dot - 2 * MARGIN
    side = scenario.find(Side, scenario.view_of)
    note = elide_text(say("map.known_to", side=side.title) if side else scenario.date, width / 3, 13, "italic")
    title = elide_text(scenario.title, width - text_width(note, 13, "italic") - 20, 27, "title")
    marks = [
        Text(title, (0, 0), 27, "title", style["ink"], align=0),
        Text(note, (width, 4), 13, "italic", style["grey"], align=1),
    ]
    return [Group(marks, (sheet.left() + MARGIN * dot, sheet.top() - 16 * dot), dot)]


def number_list(numbered: Sequence[tuple[str, Wording]], width: float, style: MapStyle) -> tuple[list[Mark], float]:
    """What the numbers on a crowded map stand for: in dots, from the origin, and its height."""
    if not numbered:
        return [], 0
    widest = max(text_width(wording.text, 12.5, "sans") for _number, wording in numbered) + 50
    columns = max(1, int(width // widest))
    rows = math.ceil(len(numbered) / columns)
    marks: list[Mark] = [Ink(paths.line((0, 0), (width, 0)), line=style["grey"], width=0.6)]
    for index, (number, wording) in enumerate(numbered):
        x, y = index // rows * width / columns + 28, 15 + index % rows * 17
        marks.append(Text(number, (x, y), 12.5, "bold", wording.colour, align=1))
        marks.append(Text(wording.text, (x + 6, y), 12.5, "sans", wording.colour, align=0))
    return marks, 14 + rows * 17
