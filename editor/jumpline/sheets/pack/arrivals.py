"""The pack's deployment and reinforcements: who starts where, and who comes later."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.arrival import ArrivalTurn, arrival_text, earliest_turn, latest_turn
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, Entry, Side, Unit, Zone
from jumpline.model.formations import formations_above
from jumpline.model.knowledge import enemy_knows
from jumpline.model.view import View
from jumpline.rules.jump.methods import method_of
from jumpline.sheets.blocks import Block, paragraph, table
from jumpline.sheets.pack.forces import sides_in_order, title_with_secrecy


class _Arrival(NamedTuple):
    turn: ArrivalTurn
    side: str
    place: str
    units: str


def deployment(view: View) -> Iterator[Block]:
    """A paragraph for each side, on where its units start."""
    for side in filter(None, sides_in_order(view)):
        if sentences := _deployment_sentences(view, side):
            yield paragraph(" ".join(sentences), f"{side.title}.")


def _deployment_sentences(view: View, side: Side) -> list[str]:
    # Where another side's arrivals are not known, its units are not told apart by turn.
    units = [unit for unit in view.units if unit.side == side.id and view.arrival_of(unit) == 1]
    places = _names_by_place(view, units)
    sentences = [f"{names}: {place}." if len(places) > 1 else f"{place}." for place, names in places.items() if place]
    sentences += [f"{_zone_text(zone)}." for zone in _unused_zones(view, side)]
    if sentences and side.deployment == "hidden" and not all(unit.jumps for unit in units):
        sentences.append(_("Its positions are hidden from the enemy."))
    return sentences


def _unused_zones(view: View, side: Side) -> list[Zone]:
    used = {unit.zone for unit in view.units}
    return [zone for zone in view.zones if zone.side == side.id and zone.id not in used]


def reinforcements(view: View) -> Iterator[Block]:
    """The table of who comes on after the first turn, if anybody does."""
    arrivals = [arrival for side in sides_in_order(view) for arrival in _arrivals_of(view, side)]
    if not arrivals:
        return
    arrivals.sort(key=lambda arrival: _in_order(arrival.turn))
    head = (_("Turn"), _("Side"), _("Where"), _("Units"))
    rows = [[arrival_text(each.turn), each.side, each.place, each.units] for each in arrivals]
    is_filled = [any(column) for column in zip(*rows, strict=True)]
    yield table(itertools.compress(head, is_filled), (itertools.compress(row, is_filled) for row in rows))


def _arrivals_of(view: View, side: Side | None) -> Iterator[_Arrival]:
    """A side's reinforcements. Of another side's, the reader may know only the entries that are on the map."""
    side_id = side.id if side else None
    title = side.title if side else ""
    late = [unit for unit in view.units if unit.side == side_id and view.arrival_of(unit) != 1]
    if view.acts_for(side_id) or enemy_knows(view, side_id, "arrivals"):
        for turn in dict.fromkeys(map(view.arrival_of, late)):
            units = (unit for unit in late if view.arrival_of(unit) == turn)
            for place, names in _names_by_place(view, units).items():
                yield _Arrival(turn, title, place, names)
    used = {unit.entry for unit in late}
    for entry in view.entries:
        if entry.side == side_id and entry.id not in used and entry.turn:
            yield _Arrival(entry.turn, title, _entry_text(entry), "")


def _in_order(turn: ArrivalTurn) -> tuple[int, int]:
    return earliest_turn(turn), latest_turn(turn)


def _names_by_place(view: View, units: Iterable[Unit]) -> dict[str, str]:
    places: dict[str, list[Unit]] = {}
    for unit in units:
        places.setdefault(_place_text(view, unit), []).append(unit)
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
    return ", ".join(names.values())


def _place_text(view: View, unit: Unit) -> str:
    """Where a unit comes on, or nothing if the reader does not know."""
    if unit.jumps and view.has_jump:
        method = method_of(view, unit)
        return method.words.arrival.format(method=method.title)
    if entry := view.find(Entry, unit.entry):
        return _entry_text(entry)
    if zone := view.find(Zone, unit.zone):
        return _zone_text(zone)
    if not unit.centre:
        return _("Anywhere") if view.knows_place_of(unit) else ""
    if view.arrival_of(unit) != 1 and view.board.holds(unit.centre):
        return view.board.cells.words.cell.format(name=cell_name(view.board.cell_at(unit.centre)))
    return _("As shown on the map")


def _entry_text(entry: Entry) -> str:
    return _("Entry {name}").format(name=title_with_secrecy(entry))


def _zone_text(zone: Zone) -> str:
    return _("Zone “{name}”").format(name=title_with_secrecy(zone))
