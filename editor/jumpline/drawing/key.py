"""The map's key: one entry for each thing that the map shows, and none for what it does not."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.fonts import elided, text_width
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.pieces import aim_point, jump_line, objective_sign, zone_outline
from jumpline.drawing.signs import arrow_marks, entry_sign, symbol_sign
from jumpline.drawing.style import MapStyle, style_of
from jumpline.drawing.symbols import figure, secret_outline, side_colours, size_marks, unit_symbol
from jumpline.drawing.terrain import RATINGS, swatch
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import UNIT_KINDS, Layer, Owned, Side, Unit
from jumpline.model.entities.forces import ECHELONS
from jumpline.model.entities.signs import ARROW_KINDS, SYMBOL_KINDS
from jumpline.model.geometry import Polyline
from jumpline.model.hills import is_hill
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View

# In dots.
_ROW, _COLUMN, _WIDE, _HIGH = 32, 190, 38, 25
_TITLE, _DETAIL, _LINE = 12.5, 11.5, 13
_MIDDLE = (_WIDE / 2, _HIGH / 2)


class KeyEntry(NamedTuple):
    sample: list[Mark]
    title: str
    detail: str = ""


def ratings_text(kind: TerrainType, hidden: Collection[str] = ()) -> str:
    if kind.relief:
        return _("numbered by level") if is_hill(kind) else _("relief only")
    parts = (
        [_("deep water")]
        if kind.water == "deep"
        else [measures.difficulty_text(kind.difficulty)] * ("difficulty" not in hidden)
    )
    if kind.water == "fordable":
        parts.append(_("fordable"))
    texts = {"cover": _("cover {value}"), "visibility": _("visibility {value}"), "resistance": _("resistance {value}")}
    for rating, text in texts.items():
        if rating not in hidden and (value := getattr(kind, rating)) is not None:
            parts.append(text.format(value=measures.number(value, 2)))
    return " · ".join(parts)


def _terrain(view: View) -> Iterator[KeyEntry]:
    board, shown = view.board, {view.board.ground}
    for shape in view.terrain:
        if shape.type not in shown:
            west, north, east, south = shape.bounds
            shown |= {shape.type} if east > 0 and south > 0 and west < board.width and north < board.height else set()
    for kind in view.types.values():
        if kind.id in shown:
            yield KeyEntry(
                [swatch(kind, _WIDE, _HIGH, 0.75, view)], kind.title, ratings_text(kind, view.pack.hide_ratings)
            )


def _rank(unit: Unit) -> int:
    return [*UNIT_KINDS, unit.kind].index(unit.kind)


def _pieces(view: View) -> Iterator[KeyEntry]:
    """With repeats."""
    box = paths.box(2, 2, _WIDE - 4, _HIGH - 4)

    def entry(thing: Owned, title: str, marks: list[Mark], *, scale: float | None = None) -> KeyEntry:
        side = view.find(Side, thing.side)
        return KeyEntry([Group(marks, _MIDDLE, scale)] if scale else marks, title, side.title if side else "")

    for symbol in view.symbols:
        yield KeyEntry([Group(symbol_sign(symbol.kind, style_of(view)), _MIDDLE, 0.85)], _(SYMBOL_KINDS[symbol.kind]))
    for objective in view.objectives:
        yield entry(objective, _("Objective"), objective_sign(side_colours(view, objective.side), 10, 1), scale=1)
    for side in (*view.sides, None):
        colours = side_colours(view, side.id if side else None)
        for thing in sorted((each for each in view.units if view.find(Side, each.side) is side), key=_rank):
            if thing.positions or thing.jump:
                yield entry(thing, thing.kind_title, unit_symbol(thing.kind, colours, 27, 18), scale=1)
            if thing.figures:
                yield entry(thing, _("One man"), figure(colours, _MIDDLE, 6))
            if thing.jump and thing.drop:
                yield entry(thing, _("Aim point"), aim_point((_WIDE / 2, _HIGH / 2), colours, 0.7))
            elif thing.jump:
                yield entry(thing, _("Jump line"), jump_line((5, _HIGH / 2), (_WIDE, _HIGH / 2), colours, 0.85))
        for zone in (each for each in view.zones if view.find(Side, each.side) is side):
            yield entry(zone, _("Deployment zone"), zone_outline(box, colours, 0.8))
        for place in (each for each in view.entries if view.find(Side, each.side) is side):
            yield entry(place, _("Entry point"), [Group(entry_sign(colours), (-3, 0), angle=90)], scale=0.9)
        for arrow in (each for each in view.arrows if view.find(Side, each.side) is side):
            course = Polyline([(0, _HIGH / 2), (_WIDE, _HIGH / 2)])
            yield entry(arrow, _(ARROW_KINDS[arrow.kind]), arrow_marks(arrow.kind, course, colours, 0.7))
    for echelon in (each for each in ECHELONS if any(unit.is_stand and unit.echelon == each for unit in view.units)):
        yield KeyEntry([Group(size_marks(echelon, side_colours(view, None), 9), _MIDDLE)], _(ECHELONS[echelon]))
    if any(getattr(each, "secret", False) for each in view.on(Layer.GROUND, Layer.REGION, Layer.PIECE)):
        yield KeyEntry(secret_outline(box, 1, style_of(view)), _("Secret"), _("not on every player’s map"))


def key_entries(view: View, *, by_difficulty: bool = False) -> list[KeyEntry]:
    style = style_of(view)
    grades = (
        KeyEntry([Ink(paths.box(0, 0, _WIDE, _HIGH), colour, style["grey"], 0.6)], _(text))
        for colour, text in zip(style.scales["difficulty"], RATINGS, strict=True)
    )
    return [*(grades if by_difficulty else _terrain(view)), *piece_entries(view)]


def piece_entries(view: View) -> list[KeyEntry]:
    return list({entry[1:]: entry for entry in _pieces(view)}.values())


def _detail_lines(detail: str, room: float) -> list[str]:
    """Broken between ratings."""
    lines: list[str] = []
    for part in filter(None, detail.split(" · ")):
        if lines and text_width(f"{lines[-1]} · {part}", _DETAIL) <= room:
            lines[-1] += f" · {part}"
        else:
            lines.append(elided(part, room, _DETAIL))
    return lines


def key_marks(entries: list[KeyEntry], width: float, style: MapStyle) -> tuple[list[Mark], float]:
    """The key in dots, from the origin, and its height."""
    if not entries:
        return [], -12
    columns, y = max(1, int(width // _COLUMN)), 10.0
    marks: list[Mark] = [Ink(paths.line((0, 0), (width, 0)), line=style["grey"], width=0.6)]
    room = width / columns - 50
    for first in range(0, len(entries), columns):
        most = 0
        for column, (sample, title, detail) in enumerate(entries[first : first + columns]):
            lines = _detail_lines(detail, room)
            name = Text(
                elided(title, room, _TITLE, "bold"), (45, 5.5 if lines else 12.5), _TITLE, "bold", style["ink"], align=0
            )
            under = (
                Text(line, (45, 19 + n * _LINE), _DETAIL, colour=style["grey"], align=0) for n, line in enumerate(lines)
            )
            marks.append(Group([*sample, name, *under], (column * width / columns, y)))
            most = max(most, len(lines) - 1)
        y += _ROW + most * _LINE
    return marks, y
