"""The entries of the map's key: one for each side, and a neutral one for each sign that the map shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import shapely
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.dead_ground import eye_sign, veil_marks
from jumpline.drawing.drop_signs import drop_sample
from jumpline.drawing.jumping import outcome_signs
from jumpline.drawing.lettering.names import Wording
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.pieces import objective_sign, zone_outline
from jumpline.drawing.ratings import ratings_in_key, short_ratings, types_on_board
from jumpline.drawing.relief import level_figure
from jumpline.drawing.signs import arrow_marks, entry_sign, symbol_sign
from jumpline.drawing.style import MapStyle, style_of
from jumpline.drawing.symbols import SideColours, figure, secret_outline, side_colours, size_marks, unit_symbol
from jumpline.drawing.terrain import RATINGS, swatch
from jumpline.drawing.unit_icons import Icon, icon_of
from jumpline.i18n import _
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
    Section,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.geometry import Polyline
from jumpline.model.hills import is_hill
from jumpline.model.key_choices import is_chosen, unit_entry_name
from jumpline.model.measures import percent
from jumpline.model.strength import men_or_stands
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.model.unit_kinds import ECHELONS, NO_SYMBOL
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.rules.jump.messages import outcome_name
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.resolution import Man

SAMPLE = _WIDE, _HIGH = 30, 20  # dots
_MIDDLE = (_WIDE / 2, _HIGH / 2)
_PLAIN_TO_SEE = ("open", "sea")


class KeyEntry(NamedTuple):
    """One item of the key: a sample in dots, its title, and the grey text after that."""

    sample: list[Mark]
    title: str
    detail: str = ""
    name: str = ""  # by which the author chooses it; see `key_choices`
    explains_itself: bool = False  # and so is left out unless he asks for it

    @property
    def part(self) -> str:
        """The part of the key within which it may change places."""
        family = self.name.partition(".")[0]
        return family if family in ("number", "sides", "unit", "terrain", "difficulty") else ""


def _terrain(view: View, _shapes: Sequence[Shape]) -> Iterator[KeyEntry]:
    ratings = ratings_in_key(view)
    for kind in types_on_board(view):
        sample, detail = swatch(kind, _WIDE, _HIGH, 0.65, view), short_ratings(view.board, kind, ratings)
        if is_hill(kind) and any(shape.type == kind.id for shape in view.terrain):
            sample = Group([sample, level_figure(1, _MIDDLE, 1.45, style_of(view))])
            detail = " · ".join(filter(None, (detail, say("key.level"))))
        yield KeyEntry([sample], kind.title, detail, f"terrain.{kind.id}", _is_plain_to_see(kind, detail))


def _is_plain_to_see(kind: TerrainType, detail: str) -> bool:
    """Whether any reader knows it, as he does the sea, and its name and ratings have nothing to add."""
    if kind.id not in _PLAIN_TO_SEE:
        return False
    usual = BUILT_IN[kind.id]
    return kind.title == usual.title and detail in ("", say("ratings.deep_water") if kind.id == "sea" else "")


def _centred(marks: list[Mark], scale: float = 1) -> list[Mark]:
    return [Group(marks, _MIDDLE, scale)]


def _sample_box() -> QPainterPath:
    return paths.box(1, 1, _WIDE - 2, _HIGH - 2)


def _neutral(view: View) -> SideColours:
    return side_colours(view, None)


def _frame(symbol: str, colours: SideColours) -> list[Mark]:
    return _centred(unit_symbol(symbol, colours, _WIDE - 1.5, _HIGH - 1.5, halo=False))


def _sides(view: View, sides: Sequence[Side]) -> Iterator[KeyEntry]:
    """An entry for each side that has anything on the map in its colour."""
    things = (*view.zones, *view.objectives, *view.entries, *view.arrows)
    shown = {each.side for each in things} | {unit.side for unit in view.units if not unit.is_waiting}
    for side in sides:
        if side.id in shown:
            yield KeyEntry(_frame(NO_SYMBOL, side_colours(view, side.id)), side.title, name="sides")


def _symbols(view: View, symbols: Sequence[Symbol]) -> Iterator[KeyEntry]:
    for kind in dict.fromkeys(symbol.kind for symbol in symbols):
        sample = _centred(symbol_sign(kind, style_of(view)), 0.72)
        yield KeyEntry(sample, say(f"symbol.{kind}") or _(SYMBOL_KINDS[kind]), name=f"symbol.{kind}")


def _objectives(view: View, objectives: Sequence[Objective]) -> Iterator[KeyEntry]:
    if objectives:
        yield KeyEntry(_centred(objective_sign(_neutral(view), 9, 1)), say("key.objective"), name="objectives")


def _kind_order(unit: Unit) -> int:
    """The author's own kinds come after ours."""
    return [*UNIT_KINDS, unit.symbol_name].index(unit.symbol_name)


def _units(view: View, units: Sequence[Unit]) -> Iterator[KeyEntry]:
    shown = sorted((unit for unit in units if not unit.is_waiting), key=_kind_order)
    by_icon: dict[Icon, list[Unit]] = {}
    for unit in shown:
        icon = icon_of(unit.symbol_name, blocks=side_colours(view, unit.side).blocks, two_tone=False)
        by_icon.setdefault(icon, []).append(unit)
    for alike in by_icon.values():
        first = alike[0]
        colours = replace(_neutral(view), blocks=side_colours(view, first.side).blocks)
        yield KeyEntry(_frame(first.symbol_name, colours), _symbol_title(alike), name=unit_entry_name(first))
    yield from _figures(view, [u for u in shown if u.positions and not u.symbol_at and u.shown_as != "symbol"])
    methods = (method_of(view, unit) for unit in shown if unit.jump)
    for title, method in {each.words.line: each for each in methods}.items():
        yield KeyEntry(drop_sample(method, _neutral(view), _WIDE, _HIGH), say("key.jump", line=title), name="jumps")


def _symbol_title(units: Sequence[Unit]) -> str:
    """What units with one symbol are called: the author's word if he has only one, or else ours."""
    if len({unit.kind_title for unit in units}) == 1:
        return _with_a_capital(units[0].kind_title)
    words = (_(UNIT_KINDS[u.symbol_name]) if u.symbol_name in UNIT_KINDS else u.kind_title for u in units)
    return ", ".join(dict.fromkeys(map(_with_a_capital, words)))


def _with_a_capital(title: str) -> str:
    """Begin with a capital, unless the first word has one elsewhere and so is spelt as it is meant, as "sMG" is."""
    return title[:1].title() + title[1:] if title.partition(" ")[0].islower() else title


def _figures(view: View, units: Sequence[Unit]) -> Iterator[KeyEntry]:
    """An entry for men and one for stands. Each side's figures have a shape of their own, so it shows them all."""
    sides_of: dict[str, dict[SideColours, None]] = {}
    for unit in units:
        title = say(men_or_stands([unit], "key.man", "key.stand"))
        sides_of.setdefault(title, {})[side_colours(view, unit.side)] = None
    for title, sides in sides_of.items():
        step = _WIDE / len(sides)
        places = (((n + 0.5) * step, _HIGH / 2) for n in range(len(sides)))
        radius = min(7, step / 2.5)
        sample = [mark for side, at in zip(sides, places, strict=True) for mark in figure(side, at, radius)]
        yield KeyEntry(sample, title, name="figures")


def _are_named(things: Sequence[Zone | Entry]) -> bool:
    return all(each.name and each.show_name is not False for each in things)


def _zones(view: View, zones: Sequence[Zone]) -> Iterator[KeyEntry]:
    if zones:
        outline = zone_outline(_sample_box(), _neutral(view), 0.8)
        yield KeyEntry(outline, say("key.zone"), "", "zones", _are_named(zones))


def _entry_points(view: View, entries: Sequence[Entry]) -> Iterator[KeyEntry]:
    if entries:
        sign = Group(entry_sign(_neutral(view)), (-3, 0), angle=90)
        yield KeyEntry(_centred([sign], 0.85), say("key.entry"), "", "entries", _are_named(entries))


def _arrows(view: View, arrows: Sequence[Arrow]) -> Iterator[KeyEntry]:
    course = Polyline([(0, _HIGH / 2), (_WIDE, _HIGH / 2)])
    for kind in dict.fromkeys(arrow.kind for arrow in arrows):
        yield KeyEntry(arrow_marks(kind, course, _neutral(view), 0.55), say(f"key.arrow.{kind}"), name=f"arrow.{kind}")


# How the things of each kind get into the key, in its order.
KEY_PARTS: dict[type[Entity], Callable[[View, Sequence[Any]], Iterator[KeyEntry]]] = {
    Side: _sides,
    Unit: _units,
    Zone: _zones,
    Entry: _entry_points,
    Arrow: _arrows,
    Objective: _objectives,
    Symbol: _symbols,
    Shape: _terrain,
}
# Every other kind, and why.
NOT_IN_KEY: dict[type[Entity], str] = {
    Division: "it is not on the map",
    Section: "it is not on the map",
    Picture: "it is only traced over",
    Label: "it explains itself",
}


def _added_marks(view: View) -> Iterator[KeyEntry]:
    """The entries for what is drawn on other things: echelons, and the outline of a secret."""
    echelons = {unit.echelon for unit in view.units if unit.symbol_at}
    for echelon in ECHELONS:
        if echelon in echelons:
            sample = _centred(size_marks(echelon, _neutral(view), 10))
            yield KeyEntry(sample, say(f"key.echelon.{echelon}"), name=f"echelon.{echelon}")
    if any(isinstance(each, Owned) and each.secret for each in view.on(Layer.GROUND, Layer.REGION, Layer.PIECE)):
        yield KeyEntry(secret_outline(_sample_box(), 1, style_of(view)), say("key.secret"), name="secrets")


def _difficulty_grades(style: MapStyle) -> Iterator[KeyEntry]:
    for colour, text in zip(style.scales["difficulty"], RATINGS, strict=True):
        yield KeyEntry([Ink(paths.box(0, 0, _WIDE, _HIGH), colour, style["grey"], 0.6)], _(text))


def _piece_entries(view: View) -> list[KeyEntry]:
    kinds = (kind for kind in KEY_PARTS if kind is not Shape)
    return [*(entry for kind in kinds for entry in KEY_PARTS[kind](view, view.all_of(kind))), *_added_marks(view)]


def possible_entries(view: View) -> list[KeyEntry]:
    """Every entry that the author may choose."""
    return [*_piece_entries(view), *_terrain(view, view.terrain)]


def key_entries(view: View, *, by_difficulty: bool = False) -> list[KeyEntry]:
    """The entries that he has chosen. On a map that is coloured by difficulty, its grades replace the terrain."""
    offered = _piece_entries(view) if by_difficulty else possible_entries(view)
    entries = [each for each in offered if is_chosen(view.pack, each.name, usually=not each.explains_itself)]
    if by_difficulty:
        entries += _difficulty_grades(style_of(view))
    elif any(entry.detail.startswith("×") for entry in entries):
        sign = Text("×2", _MIDDLE, 17.5, "italic", style_of(view)["grey"])
        entries.append(KeyEntry([sign], say("key.difficulty"), name="difficulty"))
    return [each for each in entries if each.title]


def number_entries(numbered: Sequence[tuple[str, Wording]]) -> list[KeyEntry]:
    """An entry for each name that the map has only as a number."""
    return [
        KeyEntry([Text(number, _MIDDLE, 19, "bold", wording.colour)], wording.text, name="number")
        for number, wording in numbered
    ]


def landing_entries(men: Sequence[Man]) -> list[KeyEntry]:
    """An entry for each outcome that befell any of these men or loads."""
    outcomes = {outcome_name(man): man.outcome for man in sorted(men, key=lambda each: each.outcome)}
    return [
        KeyEntry([outcome_signs(outcome, np.array([_MIDDLE]), 7.5, 1.2)], name) for name, outcome in outcomes.items()
    ]


def dead_ground_entries(share: float, style: MapStyle) -> list[KeyEntry]:
    """The entries for the eye, and for the ground that it does not see, which is that share of the table."""
    veil = veil_marks(shapely.box(0, 0, _WIDE, _HIGH), 1, style)
    entries = (
        KeyEntry(_centred(eye_sign(style)), say("key.sight.eye"), name="sight.eye"),
        KeyEntry(veil, say("key.sight.dead"), say("key.sight.share", share=percent(share)), "sight.dead"),
    )
    return [each for each in entries if each.title]
