"""The pack's deployment and reinforcements: who starts where, and who comes later."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from jumpline.model.arrival import ArrivalTurn, arrival_text, earliest_turn, latest_turn
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, Entry, Side, Unit, Zone
from jumpline.model.formations import formations_above
from jumpline.model.knowledge import enemy_knows
from jumpline.model.view import View
from jumpline.model.wording import has_words, joined, say
from jumpline.rules.jump.methods import method_of
from jumpline.sheets.blocks import Block, table
from jumpline.sheets.pack.forces import sides_in_order, title_with_secrecy
from jumpline.sheets.pack.posts import post_list
from jumpline.sheets.worded_blocks import headed_columns, paragraphs

_NameEntry: TypeAlias = Callable[[Entry], str]


class _Arrival(NamedTuple):
    turn: ArrivalTurn
    side: str
    place: str
    units: str


def deployment(view: View) -> Iterator[Block]:
    """The table of where each side's units start, a line that says which do so in secret, and the posts."""
    rows, hidden, unsure = [], [], []
    for side in filter(None, sides_in_order(view)):
        # Where another side's arrivals are not known, its units are not told apart by turn.
        units = [unit for unit in view.units if unit.side == side.id and view.arrival_of(unit) == 1]
        starts = _starts(view, side, units)
        rows += [[side.title, *start] for start in starts]
        if starts and side.deployment == "hidden" and not all(unit.jumps for unit in units):
            hidden.append(side.title)
        if any(names for _place, names in starts) and not _knows_arrivals(view, side.id):
            unsure.append(side.title)
    if any(names for _side, _place, names in rows):
        rows = [[title, place, names or say("deployment.no_units")] for title, place, names in rows]
    yield from _filled_table("deployment", ("side", "where", "units"), rows)
    if unsure:
        yield from paragraphs(say("deployment.turns_unknown", sides="; ".join(unsure)))
    if hidden:
        yield from paragraphs(say("deployment.hidden", sides="; ".join(hidden)))
    yield from post_list(view)


def _starts(view: View, side: Side, units: list[Unit]) -> list[tuple[str, str]]:
    """Each place at which a side starts, with the units that are known to start there.

    A zone that holds all the units that are on the map shares their row.
    """
    places = _names_by_place(view, units, _entry_text)
    if len(places) == 1 and "" not in places and all(map(view.knows_place_of, units)):
        places = {place: say("deployment.all_units") for place in places}
    starts = [(place, names) for place, names in places.items() if place]
    zones = _unused_zones(view, side)
    on_map = say("place.on_map") if zones and any(unit.centre for unit in units) else ""
    centres = [unit.centre for unit in units if unit.centre and _place_text(view, unit, _entry_text) == on_map]
    if centres and (zone := next((each for each in zones if each.holds(*np.transpose(centres)).all()), None)):
        zones.remove(zone)
        in_zone = say("place.zone_on_map", zone=title_with_secrecy(zone)) or on_map
        starts = [(in_zone if place == on_map else place, names) for place, names in starts]
    return starts + [(_zone_text(zone), "") for zone in zones]


def _filled_table(section: str, columns: Sequence[str], rows: list[list[str]]) -> Iterator[Block]:
    """A table of those columns that have something in them, if it has rows."""
    if rows:
        is_filled = [any(column) for column in zip(*rows, strict=True)]
        head = [say(f"{section}.column.{name}") for name in itertools.compress(columns, is_filled)]
        yield from headed_columns(table(head, (itertools.compress(row, is_filled) for row in rows)))


def _unused_zones(view: View, side: Side) -> list[Zone]:
    used = {unit.zone for unit in view.units}
    return [zone for zone in view.zones if zone.side == side.id and zone.id not in used]


def reinforcements(view: View) -> Iterator[Block]:
    """The table of who comes on after the first turn, if anybody does."""
    late = (unit for unit in view.units if view.arrival_of(unit) != 1 and _knows_arrivals(view, unit.side))
    has_only_entries = all(view.find(Entry, unit.entry) and not unit.jumps for unit in late)
    name_entry: _NameEntry = title_with_secrecy if has_only_entries else _entry_text  # or the heading says what it is
    arrivals = [arrival for side in sides_in_order(view) for arrival in _arrivals_of(view, side, name_entry)]
    arrivals.sort(key=lambda arrival: _in_order(arrival.turn))
    rows = [[arrival_text(each.turn), each.side, each.place, each.units] for each in arrivals]
    place = "entry" if has_only_entries else "where"
    yield from _filled_table("reinforcements", ("turn", "side", place, "units"), rows)


def _knows_arrivals(view: View, side: str | None) -> bool:
    return view.acts_for(side) or enemy_knows(view, side, "arrivals")


def _arrivals_of(view: View, side: Side | None, name_entry: _NameEntry) -> Iterator[_Arrival]:
    """A side's reinforcements. Of another side's, the reader may know only the entries that are on the map."""
    side_id = side.id if side else None
    title = side.title if side else ""
    late = [unit for unit in view.units if unit.side == side_id and view.arrival_of(unit) != 1]
    if _knows_arrivals(view, side_id):
        for turn in dict.fromkeys(map(view.arrival_of, late)):
            units = (unit for unit in late if view.arrival_of(unit) == turn)
            for place, names in _names_by_place(view, units, name_entry).items():
                yield _Arrival(turn, title, place, names)
    used = {unit.entry for unit in late}
    for entry in view.entries:
        if entry.side == side_id and entry.id not in used and entry.turn:
            yield _Arrival(entry.turn, title, name_entry(entry), "")


def _in_order(turn: ArrivalTurn) -> tuple[int, int]:
    return earliest_turn(turn), latest_turn(turn)


def _names_by_place(view: View, units: Iterable[Unit], name_entry: _NameEntry) -> dict[str, str]:
    places: dict[str, list[Unit]] = {}
    for unit in units:
        places.setdefault(_place_text(view, unit, name_entry), []).append(unit)
    return {place: _list_names(view, members) for place, members in places.items()}


def _list_names(view: View, units: list[Unit]) -> str:
    """Names the units. A formation of several stands for its units where all of them are meant.

    A squad that jumps keeps its own name, which its jump order has.
    """
    meant = {unit.uid for unit in units}
    sizes = Counter(formation.id for unit in units for formation in formations_above(view, unit.division))
    partly_meant = {
        each.id
        for unit in view.units
        if unit.uid not in meant or unit.jump
        for each in formations_above(view, unit.division)
    }
    names = {}
    for unit in units:
        highest: Unit | Division = unit
        for formation in formations_above(view, unit.division):
            if sizes[formation.id] > 1 and formation.id not in partly_meant:
                highest = formation
        names[highest.uid] = title_with_secrecy(highest)
    return ("; " if any("," in name for name in names.values()) else ", ").join(names.values())


def _place_text(view: View, unit: Unit, name_entry: _NameEntry) -> str:
    """Where a unit comes on, or nothing if the reader does not know."""
    if unit.jumps and view.has_jump:
        how = say("drop.arrival", method=method_of(view, unit).title) if unit.drop else say("jump.arrival")
        zone = view.find(Zone, unit.zone)
        return joined(how, say("place.landing_zone", zone=title_with_secrecy(zone)) if zone else "", by=". ")
    if entry := view.find(Entry, unit.entry):
        return name_entry(entry)
    if zone := view.find(Zone, unit.zone):
        return _zone_text(zone)
    if not unit.centre:
        return say("place.anywhere") if view.knows_place_of(unit) else ""
    if view.arrival_of(unit) != 1 and view.board.holds(unit.centre):
        cell = view.board.cells.words.cell.format(name=cell_name(view.board.cell_at(unit.centre)))
        return say("place.cell", cell=cell)
    return say("place.on_map")


def _entry_text(entry: Entry) -> str:
    return _said_once(say("place.entry", entry=title_with_secrecy(entry)), entry)


def _zone_text(zone: Zone) -> str:
    return _said_once(say("place.zone", zone=title_with_secrecy(zone)), zone)


def _said_once(text: str, place: Entry | Zone) -> str:
    """The text, or the place's name alone if that already says what it is."""
    name = title_with_secrecy(place)
    return name if has_words(place.title, text.removesuffix(name).rstrip(": ")) else text
