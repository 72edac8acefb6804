"""A unit's card. It is drawn for a playing card of 63 × 88 mm, and scaled to any other."""

from collections.abc import Sequence
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.fonts import text_width
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.symbols import side_colours, size_marks
from jumpline.model.entities import Side, Unit
from jumpline.model.formations import formations_above
from jumpline.model.geometry import Point
from jumpline.model.loss_boxes import names_its_men
from jumpline.model.strength import stands_text, strength_text
from jumpline.model.unit_sheets import STRENGTH
from jumpline.sheets.pages import BLACK
from jumpline.sheets.units.cutting import Face
from jumpline.sheets.units.facts import facts_of
from jumpline.sheets.units.fitting import fit
from jumpline.sheets.units.insignia import Insignia
from jumpline.sheets.units.tick_boxes import PITCH, box_lines, box_worth

_CARD = (63, 88)
_EDGE, _BAND, _BODY_TOP, _FOOT = 4.0, 4.5, 38.5, 7.0
_TYPE, _BOX = 3.1, 4.8  # in the body, unless it has too much to say


class _Part(NamedTuple):
    marks: list[Mark]
    height: float
    smallest_type: float


def draw_card(insignia: Insignia, unit: Unit, columns: Sequence[str], size: Point) -> Face:
    scale = min(size[0] / _CARD[0], size[1] / _CARD[1])
    width, height = size[0] / scale, size[1] / scale
    inner = width - 2 * _EDGE
    head = _draw_head(insignia, unit, width, has_strength=STRENGTH in columns)
    body = _fit_body(insignia, unit, columns, (inner, height - _BODY_TOP - _FOOT - 1))
    side = insignia.view.find(Side, unit.side)
    whose = fit(" · ".join([*([side.title] if side else []), insignia.view.title]), (inner, 4), 2.3)
    marks = [
        *head.marks,
        Group(body.marks, (_EDGE, _BODY_TOP)),
        _rule(_EDGE, height - _FOOT, inner, 0.2),
        *whose.marks((_EDGE, height - _FOOT + 0.4), (inner, 4), colour=insignia.quiet),
    ]
    return Face(size, [Group(marks, scale=scale)], scale * min(head.smallest_type, body.smallest_type))


def _rule(x: float, y: float, length: float, weight: float) -> Mark:
    return Ink(paths.line((x, y), (x + length, y)), line=BLACK, width=weight)


def _draw_head(insignia: Insignia, unit: Unit, width: float, *, has_strength: bool) -> _Part:
    """The formation's band, the name, the formations, and the symbol beside the kind and strength."""
    inner, left = width - 2 * _EDGE, _EDGE + 20.5
    formations = formations_above(insignia.view, unit.division)
    chain = [f"{each.title} ({each.commander})" if each.commander else each.title for each in formations]
    above = fit(" · ".join(chain), (inner, 5.4), 2.7, "italic")
    name = fit(unit.title, (inner, min(15 - above.height, 12)), 5.4, "title")
    top = _BAND + (17.5 - name.height - above.height) / 2
    strength = strength_text(unit) if has_strength else ""
    stands = stands_text(unit.base_count) if unit.stands or unit.base_count == 1 else ""
    room = width - _EDGE - left
    beside = [
        fit(unit.kind_title, (room, 5.4), 3),
        fit(strength, (room, 5.4), 4.6, "bold"),
        fit(stands, (room, 3.4), 3),
    ]
    marks: list[Mark] = [
        Ink(paths.box(0, _BAND, width, 17.5), insignia.tint(unit.side, 0.88)),
        insignia.band(unit.division, unit.side, (0, 0), (width, _BAND)),
        *name.marks((_EDGE, top), (inner, name.height)),
        *above.marks((_EDGE, top + name.height + 0.3), (inner, above.height)),
        insignia.symbol(unit, (_EDGE + 8.5, 30.6 if unit.echelon else 29.8), 11),
        _rule(_EDGE, _BODY_TOP - 1, inner, 0.2),
    ]
    if unit.echelon:
        marks.append(Group(size_marks(unit.echelon, side_colours(insignia.view, unit.side), 1.7), (_EDGE + 8.5, 23.5)))
    y = 29.9 - sum(each.height for each in beside) / 2
    for each in beside:
        marks += each.marks((left, y), (room, each.height), align=0)
        y += each.height
    return _Part(marks, _BODY_TOP, min(each.size for each in (name, above, *beside)))


def _fit_body(insignia: Insignia, unit: Unit, columns: Sequence[str], room: Point) -> _Part:
    """The facts, with the boxes at the foot, shrunk together until they fit. Boxes with no names give way first."""
    facts = facts_of(insignia.view, unit, columns)
    scale = 1.0
    while True:
        width, height = room[0] / scale, room[1] / scale
        table = _draw_facts(insignia, facts, width)
        has_boxes = scale > 0.7 or names_its_men(unit)
        boxes = _draw_boxes(insignia, unit, width) if has_boxes else _Part([], 0, _TYPE)
        needed = table.height + boxes.height
        if needed <= height:
            marks = [*table.marks, Group(boxes.marks, (0, height - boxes.height if facts else 1))]
            return _Part([Group(marks, scale=scale)], room[1], scale * table.smallest_type)
        scale *= 0.94 if needed < 4 * height else 0.69


def _draw_facts(insignia: Insignia, facts: Sequence[tuple[str, str]], width: float) -> _Part:
    headings = min(max((text_width(heading, 0.9 * _TYPE, "bold") for heading, _text in facts), default=0), width / 3)
    left = headings + 2
    marks: list[Mark] = []
    y, smallest = 0.4, _TYPE
    for heading, text in facts:
        label = fit(heading, (headings, 30), 0.9 * _TYPE, "bold")
        value = fit(text, (width - left, 10_000), _TYPE)
        marks += label.marks((0, y + 0.2), (headings, label.height), align=0, colour=insignia.quiet)
        marks += value.marks((left, y), (width - left, value.height), align=0)
        y += max(label.height, value.height) + 0.9
        smallest = min(smallest, label.size, value.size)
    return _Part(marks, y, smallest)


def _draw_boxes(insignia: Insignia, unit: Unit, width: float) -> _Part:
    worth = fit(box_worth(insignia.view, unit), (width, 3), 2.4)
    marks = worth.marks((0, 0), (width, worth.height), align=0, colour=insignia.quiet)
    lines = box_lines(insignia.view, unit, width, _BOX, insignia.quiet)
    marks += [Group(line, (0, worth.height + 0.5 + n * PITCH * _BOX)) for n, line in enumerate(lines)]
    return _Part(marks, worth.height + len(lines) * PITCH * _BOX, _TYPE)
