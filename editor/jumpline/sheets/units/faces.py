"""The face of a base label or counter, and a counter's back."""

from typing import NamedTuple

from jumpline.drawing.marks import Mark
from jumpline.drawing.symbols import figure, side_colours
from jumpline.i18n import _
from jumpline.model.entities import Side, Unit
from jumpline.model.geometry import Point
from jumpline.sheets.units.cutting import Face
from jumpline.sheets.units.fitting import Fitted, fit
from jumpline.sheets.units.insignia import Insignia

_STRIP = 1.9  # a face that is so many times as wide as it is high has its symbol beside its name, and not above


class Wording(NamedTuple):
    """What one base says."""

    name: str
    details: str
    number: str  # such as "2/4", if its unit has several


def draw_front(insignia: Insignia, unit: Unit, wording: Wording, size: Point, *, is_tinted: bool) -> Face:
    draw = _draw_strip if size[0] >= _STRIP * size[1] else _draw_tile
    return draw(insignia, unit, wording, size)._replace(ground=insignia.tint(unit.side, 0.88) if is_tinted else None)


def _draw_strip(insignia: Insignia, unit: Unit, wording: Wording, size: Point) -> Face:
    """From the left: the formation's band, the symbol over the stand's number, and the words."""
    width, height = size
    scale = min(height, width / 3.6)
    pad, band = 0.085 * scale, 0.25 * scale
    symbol = 0.46 * scale if wording.number else 0.5 * scale
    left, column = band + 1.3 * pad, 1.5 * symbol
    number = fit(wording.number, (column + 1.6 * pad, 0.36 * scale), max(0.29 * scale, 1.6), "bold")
    top = (height - symbol - number.height) / 2 + (0.04 * scale if wording.number else 0)
    x = left + column + 1.5 * pad
    words = _draw_words(wording, (x, pad / 1.5), (width - x - pad, height - pad / 0.75), 0.44 * scale, align=0)
    marks = [
        insignia.band(unit.division, unit.side, (0, 0), (band, height)),
        insignia.symbol(unit, (left + column / 2, top + symbol / 2), symbol),
        *number.marks((left, top + symbol + 0.03 * scale), (column, number.height)),
        *words.marks,
    ]
    return Face(size, marks, _smallest(words, number))


def _draw_tile(insignia: Insignia, unit: Unit, wording: Wording, size: Point) -> Face:
    """From the top: the formation's band, the symbol with the stand's number beside it, and the words."""
    width, height = size
    scale = min(size)
    pad, band, symbol = 0.055 * scale, 0.12 * scale, 0.27 * scale
    top = band + pad
    beside = 0.4 * scale if wording.number else 0
    number = fit(wording.number, (0.4 * scale - pad, symbol), max(0.17 * scale, 1.6), "bold")
    left = (width - 1.5 * symbol - beside) / 2
    y = top + symbol + pad / 2
    words = _draw_words(wording, (pad, y), (width - 2 * pad, height - y - pad / 1.5), 0.18 * scale, align=0.5)
    marks = [
        insignia.band(unit.division, unit.side, (0, 0), (width, band)),
        insignia.symbol(unit, (left + 0.75 * symbol, top + symbol / 2), symbol),
        *number.marks((left + 1.5 * symbol + pad, top), (beside - pad, symbol)),
        *words.marks,
    ]
    return Face(size, marks, _smallest(words, number))


def _smallest(words: Face, number: Fitted) -> float:
    return min(words.smallest_type, number.size) if number.lines else words.smallest_type


def _draw_words(wording: Wording, corner: Point, room: Point, largest: float, align: float) -> Face:
    """The name over the details. They share the room so that the smaller of the two is as large as may be."""
    width, height = room

    def share_out(share: float) -> tuple[Fitted, Fitted]:
        details = fit(wording.details, (width, height * share), max(0.68 * largest, 1.6))
        return fit(wording.name, (width, height - details.height), max(largest, 1.8), "bold"), details

    def merit(pair: tuple[Fitted, Fitted]) -> tuple[float, float]:
        return round(min(pair[0].size, 1.15 * pair[1].size), 1), pair[0].size

    name, details = max(map(share_out, (0.4, 0.3, 0.5, 0.66) if wording.details else (1,)), key=merit)
    top = corner[1] + (height - name.height - details.height) / 2
    marks = [
        *name.marks((corner[0], top), (width, name.height), align),
        *details.marks((corner[0], top + name.height), (width, details.height), align),
    ]
    return Face(room, marks, min(name.size, details.size) if details.lines else name.size)


def draw_back(insignia: Insignia, side: Side | None, size: Point) -> Face:
    """What the enemy sees of a hidden counter. It is drawn from the side alone, so it can give no unit away."""
    width, height = size
    scale, id = min(size), side.id if side else None
    name = fit(side.title if side else "", (0.8 * width, 0.3 * height), max(0.16 * scale, 1.6), "bold")
    radius = 0.17 * scale
    top = (height - 2.6 * radius - name.height) / 2
    marks: list[Mark] = [
        *figure(side_colours(insignia.view, id), (width / 2, top + 1.2 * radius), radius),
        *name.marks((0, top + 2.7 * radius), (width, name.height)),
    ]
    return Face(size, marks, name.size, insignia.tint(id, 0.6))


def draw_dummy(insignia: Insignia, side: Side | None, size: Point) -> Face:
    """The front of a blank, which tells its owner that nothing is there."""
    width, height = size
    word = fit(_("Dummy"), (0.8 * width, height), max(0.2 * min(size), 1.8), "italic")
    marks = word.marks((0, 0), size, colour=insignia.quiet)
    return Face(size, marks, word.size, insignia.tint(side.id if side else None, 0.88))
