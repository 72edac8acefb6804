"""The map's key: one entry for each thing that the map shows, and none for what it does not."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.drop_signs import drop_sample
from jumpline.drawing.fonts import elide_text, text_width
from jumpline.drawing.jumping import outcome_signs
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.pieces import objective_sign, zone_outline
from jumpline.drawing.signs import arrow_marks, entry_sign, symbol_sign
from jumpline.drawing.style import MapStyle, style_of
from jumpline.drawing.symbols import figure, secret_outline, side_colours, size_marks, unit_symbol
from jumpline.drawing.terrain import RATINGS, swatch
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import (
    UNIT_KINDS,
    Arrow,
    Division,
    Entity,
    Entry,
    Label,
    Layer,
    Objective,
    Owned,
    Picture,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.entities.signs import ARROW_KINDS, SYMBOL_KINDS
from jumpline.model.geometry import Polyline
from jumpline.model.hills import is_hill
from jumpline.model.strength import men_or_stands
from jumpline.model.terrain_types import TerrainType
from jumpline.model.unit_kinds import ECHELONS
from jumpline.model.view import View
from jumpline.rules.jump.messages import outcome_name
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.resolution import Man

# In dots.
_ROW, _COLUMN, _WIDE, _HIGH = 32, 190, 38, 25
_TITLE, _DETAIL, _LINE = 12.5, 11.5, 13
_MIDDLE = (_WIDE / 2, _HIGH / 2)


class KeyEntry(NamedTuple):
    """One item of the key: a sample in dots, its title, and the smaller text under that."""

    sample: list[Mark]
    title: str
    detail: str = ""


def ratings_text(kind: TerrainType, hidden: Collection[str] = ()) -> str:
    """A terrain type's ratings on one line, without those named in `hidden`."""
    if kind.relief:
        return _("numbered by level") if is_hill(kind) else _("relief only")
    parts = []
    if kind.water == "deep":
        parts.append(_("deep water"))
    elif "difficulty" not in hidden:
        parts.append(measures.difficulty_text(kind.difficulty))
    if kind.water == "fordable":
        parts.append(_("fordable"))
    texts = {"cover": _("cover {value}"), "visibility": _("visibility {value}"), "resistance": _("resistance {value}")}
    for rating, text in texts.items():
        value = getattr(kind, rating)
        if rating not in hidden and value is not None:
            parts.append(text.format(value=measures.number(value, 2)))
    return " · ".join(parts)


def _terrain(view: View, shapes: Sequence[Shape]) -> Iterator[KeyEntry]:
    """One entry for the ground, and one for each type that reaches onto the board."""
    board = view.board
    shown = {board.ground}
    for shape in shapes:
        if shape.type not in shown:
            west, north, east, south = shape.bounds
            if east > 0 and south > 0 and west < board.width and north < board.height:
                shown.add(shape.type)
    for kind in view.types.values():
        if kind.id in shown:
            sample = swatch(kind, _WIDE, _HIGH, 0.75, view)
            yield KeyEntry([sample], kind.title, ratings_text(kind, view.pack.hide_ratings))


def _centred(marks: list[Mark], scale: float = 1) -> list[Mark]:
    return [Group(marks, _MIDDLE, scale)]


def _sample_box() -> QPainterPath:
    return paths.box(2, 2, _WIDE - 4, _HIGH - 4)


def _side_title(view: View, thing: Owned) -> str:
    side = view.find(Side, thing.side)
    return side.title if side else ""


def _symbols(view: View, symbols: Sequence[Symbol]) -> Iterator[KeyEntry]:
    for symbol in symbols:
        yield KeyEntry(_centred(symbol_sign(symbol.kind, style_of(view)), 0.85), _(SYMBOL_KINDS[symbol.kind]))


def _objectives(view: View, objectives: Sequence[Objective]) -> Iterator[KeyEntry]:
    for objective in objectives:
        sign = objective_sign(side_colours(view, objective.side), 10, 1)
        yield KeyEntry(_centred(sign), _("Objective"), _side_title(view, objective))


def _kind_order(unit: Unit) -> int:
    """The author's own kinds come after ours."""
    return [*UNIT_KINDS, unit.symbol_name].index(unit.symbol_name)


def _units(view: View, units: Sequence[Unit]) -> Iterator[KeyEntry]:
    for unit in sorted(units, key=_kind_order):
        colours, side = side_colours(view, unit.side), _side_title(view, unit)
        if unit.positions or unit.jump:
            yield KeyEntry(_centred(unit_symbol(unit.symbol_name, colours, 27, 18)), unit.kind_title, side)
        if unit.positions and not unit.symbol_at and unit.shown_as != "symbol":
            yield KeyEntry(figure(colours, _MIDDLE, 6), men_or_stands([unit], _("One man"), _("One stand")), side)
        if unit.jump:
            method = method_of(view, unit)
            yield KeyEntry(drop_sample(method, colours, _WIDE, _HIGH), method.words.line, side)


def _zones(view: View, zones: Sequence[Zone]) -> Iterator[KeyEntry]:
    for zone in zones:
        outline = zone_outline(_sample_box(), side_colours(view, zone.side), 0.8)
        yield KeyEntry(outline, _("Deployment zone"), _side_title(view, zone))


def _entry_points(view: View, entries: Sequence[Entry]) -> Iterator[KeyEntry]:
    for entry in entries:
        sign = Group(entry_sign(side_colours(view, entry.side)), (-3, 0), angle=90)
        yield KeyEntry(_centred([sign], 0.9), _("Entry point"), _side_title(view, entry))


def _arrows(view: View, arrows: Sequence[Arrow]) -> Iterator[KeyEntry]:
    course = Polyline([(0, _HIGH / 2), (_WIDE, _HIGH / 2)])
    for arrow in arrows:
        sample = arrow_marks(arrow.kind, course, side_colours(view, arrow.side), 0.7)
        yield KeyEntry(sample, _(ARROW_KINDS[arrow.kind]), _side_title(view, arrow))


class KeyPart(NamedTuple):
    """How things of one kind get into the key."""

    entries: Callable[[View, Sequence[Any]], Iterator[KeyEntry]]  # it may repeat itself
    by_side: bool = False  # each side's are listed together, after what belongs to the whole map


# In the order of the key.
KEY_PARTS: dict[type[Entity], KeyPart] = {
    Shape: KeyPart(_terrain),
    Symbol: KeyPart(_symbols),
    Objective: KeyPart(_objectives),
    Unit: KeyPart(_units, by_side=True),
    Zone: KeyPart(_zones, by_side=True),
    Entry: KeyPart(_entry_points, by_side=True),
    Arrow: KeyPart(_arrows, by_side=True),
}
# Every other kind, and why.
NOT_IN_KEY: dict[type[Entity], str] = {
    Side: "it is named under the entries of its things",
    Division: "it is not on the map",
    Picture: "it is only traced over",
    Label: "it explains itself",
}


def _entries_by_kind(view: View) -> Iterator[KeyEntry]:
    for kind, part in KEY_PARTS.items():
        if kind is not Shape and not part.by_side:
            yield from part.entries(view, view.all_of(kind))
    for side in (*view.sides, None):
        for kind, part in KEY_PARTS.items():
            if part.by_side:
                things: Sequence[Any] = view.all_of(kind)
                yield from part.entries(view, [each for each in things if view.find(Side, each.side) is side])


def _added_marks(view: View) -> Iterator[KeyEntry]:
    """The entries for what is drawn on other things: echelons, and the outline of a secret."""
    echelons = {unit.echelon for unit in view.units if unit.symbol_at}
    for echelon, title in ECHELONS.items():
        if echelon in echelons:
            yield KeyEntry(_centred(size_marks(echelon, side_colours(view, None), 9)), _(title))
    if any(isinstance(each, Owned) and each.secret for each in view.on(Layer.GROUND, Layer.REGION, Layer.PIECE)):
        outline = secret_outline(_sample_box(), 1, style_of(view))
        yield KeyEntry(outline, _("Secret"), _("not on every player’s map"))


def _difficulty_grades(style: MapStyle) -> Iterator[KeyEntry]:
    for colour, text in zip(style.scales["difficulty"], RATINGS, strict=True):
        yield KeyEntry([Ink(paths.box(0, 0, _WIDE, _HIGH), colour, style["grey"], 0.6)], _(text))


def key_entries(view: View, *, by_difficulty: bool = False) -> list[KeyEntry]:
    """The whole key: the terrain, or else the grades of difficulty, and then the pieces."""
    ground = _difficulty_grades(style_of(view)) if by_difficulty else KEY_PARTS[Shape].entries(view, view.terrain)
    return [*ground, *piece_entries(view)]


def piece_entries(view: View) -> list[KeyEntry]:
    """The entries for all but the terrain, each once."""
    entries = (*_entries_by_kind(view), *_added_marks(view))
    return list({(entry.title, entry.detail): entry for entry in entries}.values())


def landing_entries(men: Sequence[Man]) -> list[KeyEntry]:
    """An entry for each outcome that befell any of these men or loads."""
    outcomes = {outcome_name(man): man.outcome for man in sorted(men, key=lambda each: each.outcome)}
    return [
        KeyEntry([outcome_signs(outcome, np.array([_MIDDLE]), 7.5, 1.2)], name, _("Landing"))
        for name, outcome in outcomes.items()
    ]


def _detail_lines(detail: str, room: float) -> list[str]:
    """Break an entry's detail into lines, between its ratings."""
    lines: list[str] = []
    for part in filter(None, detail.split(" · ")):
        if lines and text_width(f"{lines[-1]} · {part}", _DETAIL) <= room:
            lines[-1] += f" · {part}"
        else:
            lines.append(elide_text(part, room, _DETAIL))
    return lines


def key_marks(entries: list[KeyEntry], width: float, style: MapStyle) -> tuple[list[Mark], float]:
    """The key in dots, from the origin, and its height."""
    if not entries:
        return [], -12  # which takes back the gap that is left under a key
    columns = max(1, int(width // _COLUMN))
    room = width / columns - 50
    marks: list[Mark] = [Ink(paths.line((0, 0), (width, 0)), line=style["grey"], width=0.6)]
    y = 10.0
    for first in range(0, len(entries), columns):
        extra_lines = 0
        for column, (sample, title, detail) in enumerate(entries[first : first + columns]):
            lines = _detail_lines(detail, room)
            title_at = (45, 5.5 if lines else 12.5)
            texts = [Text(elide_text(title, room, _TITLE, "bold"), title_at, _TITLE, "bold", style["ink"], align=0)]
            for n, line in enumerate(lines):
                texts.append(Text(line, (45, 19 + n * _LINE), _DETAIL, colour=style["grey"], align=0))
            marks.append(Group([*sample, *texts], (column * width / columns, y)))
            extra_lines = max(extra_lines, len(lines) - 1)
        y += _ROW + extra_lines * _LINE
    return marks, y
