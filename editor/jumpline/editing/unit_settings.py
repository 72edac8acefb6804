"""What can be set for a unit, and so for several: each setting's value, its change, and the units that it fits."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jumpline.editing import edits, forces, frontages, jumping_stands
from jumpline.editing.unit_placing import places_abreast
from jumpline.model.content import REFERENCES, C, Content
from jumpline.model.entities import Entry, JumpLine, Unit
from jumpline.model.geometry import Point
from jumpline.model.strength import has_strength
from jumpline.model.unit_kinds import GLIDER, NO_SYMBOL, UNIT_KINDS

_Change = Callable[[Content, Sequence[Unit], Any], Sequence[Unit]]


@dataclass(frozen=True)
class UnitSetting:
    value: Callable[[Content, Unit], Any]
    change: _Change
    fits: Callable[[Content, Unit], object] = lambda _content, _unit: True


def set_for_units(content: C, uids: Collection[int], key: str, value: Any) -> C:
    """Change one of `UNIT_SETTINGS` for those of the chosen units that it fits."""
    setting = UNIT_SETTINGS[key]
    units = [unit for unit in content.units if unit.uid in uids and setting.fits(content, unit)]
    changed = {
        new.uid: new for old, new in zip(units, setting.change(content, units, value), strict=True) if new != old
    }
    return edits.substitute(content, changed, lambda old: [changed[old.uid]])


def _each(change: Callable[[Unit, Any], Unit]) -> _Change:
    return lambda _content, units, value: [change(unit, value) for unit in units]


def _key(key: str, change: _Change | None = None, **fits: Callable[[Content, Unit], object]) -> UnitSetting:
    """A setting that shows one of a unit's keys. Unless it has a `change`, it sets that key and no other."""
    plainly = _each(lambda unit, value: replace(unit, **{key: value}))
    return UnitSetting(lambda _content, unit: getattr(unit, key), change or plainly, **fits)


def _is_symbol(content: Content, unit: Unit) -> bool:
    return not unit.jumps and forces.usual_showing(content.board, unit) == "symbol"


def _symbol(_content: Content, unit: Unit) -> str:
    return unit.symbol_name if unit.symbol_name in UNIT_KINDS else NO_SYMBOL


def _with_strength(content: Content, units: Sequence[Unit], strength: tuple[int, str | None]) -> list[Unit]:
    """A number with no word leaves each counted as it was."""
    count, word = strength
    changed = (forces.with_strength(content.board, unit, count) for unit in units)
    return [
        _counted_in(content, new, word, old) if word and not old.cargo else new
        for old, new in zip(units, changed, strict=True)
    ]


def _counted_in(content: Content, unit: Unit, word: str, was: Unit) -> Unit:
    """Count a unit in something else. A rate of front for men is no rate for guns, so it takes that of its like."""
    if word != unit.counted_in and unit.stands and unit.stands > unit.strength:  # a company's stands are too many
        unit = forces.with_stands(content.board, unit, unit.strength)
    if word == unit.counted_in or not unit.frontage_each:
        return replace(unit, counted_in=word)
    rates = (each.frontage_each for each in content.units if each.counted_in == word and each.frontage_each)
    as_it_was = was.frontage_each and round(was.frontage_each * was.strength / unit.strength, 6)
    return replace(unit, counted_in=word, frontage_each=next(rates, as_it_was))


def _with_footprint(content: Content, units: Sequence[Unit], to: tuple[float | None, float | None]) -> list[Unit]:
    """A frontage or depth of None leaves each its own."""
    return [frontages.with_footprint(content.board, unit, *to) for unit in units]


def may_have(unit: Unit, key: str, side: str | None) -> bool:
    """Whether a unit's zone, entry, formation or objective may be one of that side's."""
    return key == "objective" or side in (None, unit.side)


def units_of_another_side(content: Content, uids: Collection[int], key: str, id: Any) -> list[Unit]:
    """List the chosen units that cannot be given a zone, entry or formation, since it is another side's."""
    side = getattr(content.find(REFERENCES[key], id), "side", None) if key in REFERENCES else None
    return [unit for unit in content.units if unit.uid in uids and not may_have(unit, key, side)]


def _reference(key: str) -> UnitSetting:
    def change(content: Content, units: Sequence[Unit], id: str | None) -> list[Unit]:
        side = getattr(content.find(REFERENCES[key], id), "side", None)
        values: dict[str, Any] = {key: id}
        return [replace(unit, **values) if may_have(unit, key, side) else unit for unit in units]

    return _key(key, change)


def _with_entry(content: Content, units: Sequence[Unit], id: str | None) -> list[Unit]:
    """They come one at a time, so that each stands behind the last."""
    entry = content.find(Entry, id)
    changed = []
    for unit in units:
        is_new = unit.entry != id and may_have(unit, "entry", entry.side if entry else None)
        changed.append(forces.arriving_through(content, unit, entry) if is_new else unit)
        content = edits.substitute(content, {unit.uid}, lambda _old: changed[-1:])
    return changed


def with_line(unit: Unit, start: Point) -> Unit:
    """Give a unit a jump line, or if it is glider troops an aim point."""
    drop = unit.drop or (jumping_stands.glider_method(unit) if unit.symbol_name == GLIDER else None)
    return replace(unit.unplaced(), jump=JumpLine(start=start, heading=90), starts=None, drop=drop)


def _with_lines(content: Content, units: Sequence[Unit], on: bool) -> list[Unit]:
    """A line starts where its unit stood. Those of units that stood nowhere go side by side."""
    if not on:
        return [replace(unit, jump=None) for unit in units]
    board = content.board
    nowhere = sum(not (unit.jump or unit.centre) for unit in units)
    places = iter(places_abreast(board, (board.width / 4, board.height / 2), 90, [nowhere], (0, 0)))
    return [unit if unit.jump else with_line(unit, unit.centre or next(places)) for unit in units]


def _with_cargo(unit: Unit, on: bool) -> Unit:
    return unit if unit.cargo == on else replace(unit, cargo=on, containers=0).starting(in_the_air=True)


UNIT_SETTINGS = {
    "kind": _key("kind", _each(lambda unit, kind: unit if kind == unit.kind else forces.with_kind(unit, kind))),
    "symbol": UnitSetting(_symbol, _each(forces.with_symbol)),
    "size": UnitSetting(
        lambda _content, unit: unit.strength if unit.cargo or has_strength(unit) else None, _with_strength
    ),
    "counted_in": _key(
        "counted_in",
        lambda content, units, word: [_counted_in(content, unit, word, unit) for unit in units],
        fits=lambda _content, unit: not unit.cargo,
    ),
    "stands": _key(
        "stands",
        lambda content, units, stands: [
            unit if stands == unit.stands else forces.with_stands(content.board, unit, stands) for unit in units
        ],
        fits=lambda _content, unit: not unit.cargo,
    ),
    "shown_as": UnitSetting(
        lambda content, unit: "symbol" if unit.is_stand else forces.usual_showing(content.board, unit),
        lambda content, units, shown_as: [forces.with_showing(content.board, unit, shown_as) for unit in units],
        lambda _content, unit: not unit.jumps,
    ),
    "footprint": UnitSetting(
        lambda content, unit: frontages.footprint_of(content.board, unit), _with_footprint, _is_symbol
    ),
    "frontage_each": UnitSetting(
        lambda _content, unit: unit.frontage_each is not None,
        lambda content, units, on: frontages.with_frontage_following(content.board, units, on=on),
        lambda content, unit: _is_symbol(content, unit) and (has_strength(unit) or unit.frontage_each),
    ),
    "density": UnitSetting(
        lambda content, unit: frontages.density_of(content.board, unit),
        lambda content, units, density: [frontages.with_density(content.board, unit, density) for unit in units],
        lambda content, unit: _is_symbol(content, unit) and unit.frontage_each,
    ),
    "facing": _key("facing", fits=_is_symbol),
    "echelon": _key("echelon", fits=_is_symbol),
    "at": UnitSetting(  # its one change is to take it off the map
        lambda _content, _unit: None, _each(lambda unit, _none: unit.unplaced()), lambda _content, unit: unit.positions
    ),
    "zone": _reference("zone"),
    "entry": _key("entry", _with_entry, fits=lambda content, unit: unit.entry or (content.entries and not unit.jumps)),
    "arrives": _key("arrives", _each(forces.with_arrival)),
    "mp": _key("mp"),
    "division": _reference("division"),
    "objective": _reference("objective"),
    "jump": UnitSetting(
        lambda _content, unit: unit.jump is not None,
        _with_lines,
        lambda _content, unit: unit.is_airborne or unit.symbol_name == GLIDER or unit.jump,
    ),
    "heading": UnitSetting(
        lambda _content, unit: unit.jump and unit.jump.heading,
        _each(Unit.turned_to),
        lambda _content, unit: unit.jump,
    ),
    "starts": UnitSetting(  # whether it starts on the ground
        lambda _content, unit: not unit.jumps,
        _each(lambda unit, on_the_ground: unit.starting(in_the_air=not on_the_ground)),
        lambda _content, unit: unit.is_airborne and not (unit.jump or unit.positions),
    ),
    "drop": _key("drop", _each(forces.with_drop), fits=lambda _content, unit: unit.jumps),
    "containers": _key("containers", fits=lambda _content, unit: unit.jumps and not unit.cargo),
    "cargo": _key("cargo", _each(_with_cargo), fits=lambda _content, unit: unit.jumps),
}
