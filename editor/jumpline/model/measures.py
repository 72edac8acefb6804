"""Numbers, distances and directions as people type and read them.

Whatever is read is measured on the table: a place by `from_edges`, and a length by `length`.
"""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterable

from jumpline.i18n import _, language, ngettext
from jumpline.model.board import Board, cell_name
from jumpline.model.geometry import DIGITS, EPSILON, Point
from jumpline.model.rules import FORCES, SupposedWind, Wind

_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_FRACTION = re.compile(r"(?:([0-9]{1,6})(?: +|-))?([0-9]{1,2})[/⁄]([1-9][0-9]?)")
FRACTIONS = "½¼¾⅓⅔⅛⅜⅝⅞"
_TABLE_MM = {
    "mm": 1,
    "cm": 10,
    **dict.fromkeys(("in", '"', "”", "″"), 25.4),
    **dict.fromkeys(("ft", "'", "’", "′"), 304.8),
}
_GROUND_METRES = {
    word: metres
    for metres, words in (
        (1.0, "m mt mts metre metres meter meters metro metros"),
        (1000.0, "km kms kilometre kilometres kilometer kilometers kilómetro kilómetros kilometro kilometros"),
        (0.9144, "yd yds yard yards yarda yardas"),
        (0.3048, "ft foot feet pie pies ' ’ ′"),
        (1609.344, "mi mile miles milla millas"),
    )
    for word in words.split()
}
TOP_LEFT = (0.0, 0.0)  # the corner from which rulers and plans count
_TAPE_STEP = {"cm": 1.0, "in": 0.5}
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


def parse_number(text: str) -> float:
    """A number with a decimal point or comma, whatever the locale. Raises ValueError with the cause."""
    text = text.strip().replace("−", "-")
    if _THOUSANDS.fullmatch(text):
        raise ValueError(
            _("“{text}” could mean {whole} or {decimal}. Write one of those.").format(
                text=text, whole=text.replace(",", ""), decimal=plain_number(float(text.replace(",", ".")), 3)
            )
        )
    if not _NUMBER.fullmatch(text) or not math.isfinite(value := float(text.replace(",", "."))):
        raise ValueError(_("“{text}” is not a number.").format(text=text[:40]))
    return value + 0.0


def parse_figure(text: str) -> float:
    """A number as it is read off a tape: a decimal, or a fraction such as 6 1/2 or 1½. Raises ValueError."""
    spelt = re.sub(f"[{FRACTIONS}]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text).strip()
    if fraction := _FRACTION.fullmatch(spelt):
        return int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3])
    return parse_number(text)


def parse_length(text: str, scale: float, unit: str = "m") -> float:
    """Reads a length as game metres.

    `30m` is on the ground; `6in`, `2ft`, `15cm` and `25mm` are on the table.

    A bare number is in `unit`. Raises ValueError with the cause.
    """
    found = re.fullmatch(rf"(.*[0-9.,{FRACTIONS}]) *([^0-9., ]*)", text.strip().lower())
    if found is None or (unit := found[2] or unit) not in ("m", *_TABLE_MM):
        message = _("“{text}” is not a length. Write a number, with m, cm, in or ft after it if you like.")
        raise ValueError(message.format(text=text[:40]))
    value = parse_figure(found[1])
    return value if unit == "m" else round(value * _TABLE_MM[unit] * scale / 1000, DIGITS)


def parse_ground_distance(text: str) -> float:
    """Reads a distance from a scale bar as metres: every unit is on the ground. Raises ValueError with the cause."""
    found = re.fullmatch(rf"(.*[0-9{FRACTIONS}][.,]?)\s*([^0-9.,\s]*)\.?", text.strip().lower())
    if found is None or (unit := found[2] or "m") not in _GROUND_METRES:
        message = _("“{text}” is not a distance. Write a number, and then m, km, yards, feet or miles.")
        raise ValueError(message.format(text=text[:40]))
    return parse_figure(found[1]) * _GROUND_METRES[unit]


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def round_scale(least: float) -> int:
    """The first round ground scale, from 1:10, that is at least `least` or within a hair of it."""
    scales = (scale * 10**power for power in itertools.count() for scale in (10, 15, 20, 25, 30, 35, 40, 50, 60, 75))
    return next(scale for scale in scales if scale >= least * 0.995)


def round_length(board: Board, least: float) -> float:
    """Metres, at least `least`, that are a round number of metres or, on an inch table, of inches or feet."""
    if board.table_unit != "in":
        return round_step(least)
    wanted = board.on_table(least)
    if wanted > 6:
        inches = 12 * round_step(max(wanted / 12, 1))
    elif wanted > 0.06:
        inches = next(each for each in (0.125, 0.25, 0.5, 1, 2, 3, 6) if each >= wanted)
    else:
        inches = round_step(wanted)
    return inches / board.on_table(1)


def plain_number(value: float, digits: int) -> str:
    """A number for a file, in any language: a decimal point, at most `digits` decimals, and no trailing zeros."""
    text = f"{round(value, digits) + 0.0:.{digits}f}"
    return text.rstrip("0").rstrip(".") if digits else text


def _for_the_reader(figures: str) -> str:
    return figures.replace(".", ",") if language() == "es" else figures


def number(value: float, digits: int = 1) -> str:
    """A number for the reader, with at most `digits` decimals and no trailing zeros."""
    return _for_the_reader(plain_number(value, digits))


def number_to_edit(value: float) -> str:
    """A number that `parse_number` reads back. So 1,234 gets one more zero, or it could be thousands."""
    text = number(value, 6)
    return text + "0" if _THOUSANDS.fullmatch(text) else text


def fixed(value: float, digits: int) -> str:
    """A number for the reader, with exactly `digits` decimals."""
    return _for_the_reader(f"{value:.{digits}f}")


def rounded_percent(chance: float, digits: int = 0) -> str:
    """A share as a percentage, plainly rounded."""
    return f"{fixed(100 * chance, digits)}%"


def tape_figure(board: Board, metres: float) -> str:
    """A distance on the table with no unit, as a tape finds it: in whole centimetres or half inches."""
    return number(_round_to(board.on_table(metres), _TAPE_STEP[board.table_unit]))


def tape_step(board: Board) -> float:
    """The metres on the ground from one mark of a tape to the next."""
    return _TAPE_STEP[board.table_unit] / board.on_table(1)


def on_the_tape(board: Board, point: Point) -> Point:
    """A point as tapes find it from the top left corner."""
    return _round_to(point[0], tape_step(board)), _round_to(point[1], tape_step(board))


def length(board: Board, metres: float, *, exact: bool = False) -> str:
    """A length as a person reads it, on the table, such as "12 cm". See `length_figure` for its decimals."""
    return f"{length_figure(board, metres, exact=exact)} {board.table_unit}"


def size_text(board: Board, across: float, down: float) -> str:
    """Two lengths that make a size, such as "12 × 8 cm"."""
    return f"{length_figure(board, across)} × {length(board, down)}"


def piece_figure(board: Board, metres: float) -> str:
    """A side of somebody's own piece, to a tenth or a quarter, with no unit. Turning the piece does not change it."""
    size = round(board.on_table(metres), 2)
    return number(size if size < 0.1 or size % 0.25 == 0 else round(size + EPSILON, 1), 2)


def length_figure(board: Board, metres: float, *, exact: bool = False) -> str:
    """A length on the table with no unit, rounded as a tape finds it, or more finely if it is short.

    A figure that a rule or a mat lays down is `exact`: it keeps the decimals that rounding would take from it.
    """
    size, step = board.on_table(metres), _TAPE_STEP[board.table_unit]
    if exact:
        is_round = abs(size - _round_to(size, 0.05)) < EPSILON
        return number(size, 2 if is_round or size < 1 else 1)
    if size < 0.1:
        return number(size, 2)
    if size < step:
        return number(size)
    return number(_round_to(size, step / 2 if size < 10 * step else step), 2)


def _round_to(value: float, step: float) -> float:
    # Halves always go up, where `round` would send 2.5 down and 3.5 up.
    return math.floor(value / step + 0.5 + EPSILON) * step


def in_a_row(figures: Iterable[str]) -> str:
    """Joins figures. Where a comma marks decimals, it cannot also part one figure from the next."""
    return ("; " if language() == "es" else ", ").join(figures)


def board_size(board: Board) -> str:
    places = 1 if board.table_unit == "cm" else 2  # no tape shows less
    return _("{width} × {height} m, on a table of {table_width} × {table_height} {unit} at 1:{scale}").format(
        width=number(board.width),
        height=number(board.height),
        table_width=number(round(board.on_table(board.width), places)),
        table_height=number(round(board.on_table(board.height), places)),
        unit=board.table_unit,
        scale=number(board.scale),
    )


def table_size(board: Board) -> str:
    """The table's size as people say it, such as "6 × 4 ft" or "180 × 120 cm"."""
    inches = [_round_to(board.on_table(side), 0.5) for side in (board.width, board.height)]
    if board.table_unit == "in" and all(side >= 24 and side % 6 == 0 for side in inches):
        return _("{width} × {height} ft").format(width=number(inches[0] / 12), height=number(inches[1] / 12))
    return size_text(board, board.width, board.height)


def heading_text(heading: float) -> str:
    """A heading in degrees and on the clock, for example "90° (3 o’clock)" or "100° (3:20 on the clock)"."""
    hours, minutes = divmod(round(heading * 2) % 720, 60)
    return f"{number(heading)}° ({clock_text(hours or 12, minutes)})"


def clock_text(hour: int, minutes: int = 0) -> str:
    """A direction on the clock. Spanish has one word for one o'clock and another for the rest."""
    if minutes:
        text = ngettext("{hour}:{minutes:02} on the clock", "{hour}:{minutes:02} on the clock", hour)
    else:
        text = ngettext("{hour} o’clock", "{hour} o’clock", hour)
    return text.format(hour=hour, minutes=minutes)


def rolled_wind_text(hour: int) -> str:
    return _("The d12 shows {hour}: the wind blows towards {clock}.").format(hour=hour, clock=clock_text(hour))


def wind_text(wind: Wind) -> str:
    if wind.heading is None:
        return _("Force {force}, direction rolled on a d12").format(force=FORCES[wind.force])
    hours, minutes = divmod(round(wind.heading * 2) % 720, 60)
    if isinstance(wind, SupposedWind):
        text = _("Force {force}, rolled on a d12; supposed towards {clock}")
        return text.format(force=FORCES[wind.force], clock=clock_text(hours or 12, minutes))
    return _("Force {force}, towards {degrees}° ({clock})").format(
        force=FORCES[wind.force], degrees=number(wind.heading), clock=clock_text(hours or 12, minutes)
    )


def difficulty_text(difficulty: float) -> str:
    return _("difficulty {value}").format(value=number(difficulty, 2)) if difficulty else _("impassable")


def edge_names(board: Board) -> tuple[str, str, str, str]:
    """What the left, right, top and bottom edges are called. With north turned, the top is not the north."""
    return (
        (_("left"), _("right"), _("top"), _("bottom"))
        if board.north
        else (_("west"), _("east"), _("north"), _("south"))
    )


def from_edges(board: Board, point: Point, corner: Point | None = None) -> str:
    """A place as a person reads it, such as "42 cm from the west edge, 31 cm from the north edge".

    It is measured from the two edges nearest to `corner`, or else to the place itself. On a mat, its cell comes first.
    """
    return ", ".join(filter(None, [in_cell(board, point), *edge_distances(board, point, corner)]))


def way_in(board: Board, point: Point) -> str:
    """A place at which something comes onto the table: as `from_edges`, but its edge is named first."""
    x, y = point
    across, down = edge_distances(board, point)
    left, right, top, bottom = edge_names(board)
    edges = ((x, left, down), (board.width - x, right, down), (y, top, across), (board.height - y, bottom, across))
    for gap, edge, along in edges:
        if tape_figure(board, gap) == "0":
            return ", ".join(filter(None, [_("at the {edge} edge").format(edge=edge), in_cell(board, point), along]))
    return from_edges(board, point)


def in_cell(board: Board, point: Point) -> str:
    """The cell of the mat that holds a point, such as "in hex C4". It is empty if the table shows no such cell."""
    if not (board.cells.on_mat and board.holds(point)):
        return ""
    return _("in hex {name}").format(name=cell_name(board.cell_at(point)))


def edge_distances(board: Board, point: Point, corner: Point | None = None) -> list[str]:
    """The two measures of a place, across the table and then down it. See `from_edges`."""
    x, y = corner or point
    left, right, top, bottom = edge_names(board)
    return [
        _edge_distance(board, point[0], board.width, (left, right), from_last=x > board.width / 2),
        _edge_distance(board, point[1], board.height, (top, bottom), from_last=y > board.height / 2),
    ]


def _edge_distance(board: Board, along: float, span: float, edges: tuple[str, str], *, from_last: bool) -> str:
    """One measure of a place that is `along` the `span` between two opposite edges."""
    near, far = edges
    if from_last:
        near, far, along = far, near, span - along
    if along < -EPSILON or along > span + EPSILON:
        edge, beyond = (near, -along) if along < 0 else (far, along - span)
        return _("{distance} beyond the {edge} edge").format(distance=length(board, beyond), edge=edge)
    figure = tape_figure(board, along)
    if figure == "0":
        return _("on the {edge} edge").format(edge=near)
    return _("{distance} from the {edge} edge").format(distance=f"{figure} {board.table_unit}", edge=near)


def percent(chance: float) -> str:
    """A chance as a percentage, but never 0% or 100% for what is neither impossible nor certain."""
    if 1e-12 < chance < 0.005 or 0.995 <= chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return rounded_percent(chance)
