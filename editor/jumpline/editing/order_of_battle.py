"""Making the units of an order of battle for a scenario, and saying what had to be made up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from jumpline.editing import edits, forces
from jumpline.formats.forces.columns import Known
from jumpline.formats.forces.reading import UnitRow, UnitRows
from jumpline.formats.forces.words import folded
from jumpline.formats.schema import unit_fault
from jumpline.i18n import _, few, ngettext
from jumpline.model.entities import UNIT_KINDS, Division, Entity, Named, Side, Unit
from jumpline.model.view import View
from jumpline.problems import InputError, Problem

USUAL_SIZE = 10
N = TypeVar("N", bound=Named)


class AddedForces(NamedTuple):
    things: list[Entity]  # the units, and the sides and divisions that were made or filled in for them
    units: list[Unit]
    notes: list[str]


def usual_side(view: View) -> str | None:
    return view.view_of or (view.sides[0].id if view.sides else None)


def add_forces(view: View, found: UnitRows, side: str | None = None) -> AddedForces:
    """`side` takes the units whose rows name none. Raises InputError with every row that cannot be used."""
    side = view.view_of or side or usual_side(view)
    sides, divisions, units = list(view.sides), list(view.divisions), list[Unit]()
    taken = {unit.id for unit in view.units}
    reserved = taken | {each.id for each in found.unit_rows}  # a made-up id must not take one that a later row gives
    problems, foreign, renamed, lost_zones, kept = list[Problem](), list[str](), list[str](), list[str](), []
    lost_entries = []
    for unit_row in found.unit_rows:
        own = _called(sides, unit_row.side)
        if view.view_of and own and own.id != view.view_of:
            foreign.append(unit_row.name or unit_row.id)
            continue
        if unit_row.side and not own and not view.view_of:
            sides.append(own := Side(id=edits.free_id(unit_row.side, {each.id for each in sides}), name=unit_row.side))
        owner = own.id if own else side
        division = None
        for name, level, commander in unit_row.formations:
            division = _formation(
                divisions,
                Division(
                    id="",
                    name=name,
                    side=owner,
                    parent=division.id if division else None,
                    level=level,
                    commander=commander,
                ),
            )
        entry = _called(view.entries, unit_row.entry)
        if unit_row.entry and not entry:
            lost_entries.append(unit_row.entry)
        zone = _called(view.zones, unit_row.zone)
        if unit_row.zone and not zone:
            lost_zones.append(unit_row.zone)
        id = unit_row.id
        if not id or id in taken:
            renamed += [id] if id else []
            id = edits.free_id(id or unit_row.name[:40], reserved)
        taken.add(id)
        reserved.add(id)
        unit = replace(_unit(view, unit_row, id), side=owner, division=division.id if division else None)
        if fault := unit_fault(unit):
            problems.append(Problem(fault, line=unit_row.row))
        units.append(
            replace(
                unit,
                zone=zone.id if zone else None,
                entry=entry.id if entry else None,
                arrives=max(unit.arrives, (entry and entry.turn) or 1),
            )
        )
        kept.append(unit_row)
    if problems or not units:
        raise InputError(*problems or [Problem(_("Every unit in the table belongs to another side."))])
    new_sides, new_divisions = sides[len(view.sides) :], divisions[len(view.divisions) :]
    listed = (
        (_("New sides: {names}."), [each.title for each in new_sides]),
        (_("New formations: {names}."), [each.title for each in new_divisions]),
        (_("Left out, because they belong to another side: {names}."), foreign),
        (_("These ids were in use, so their units have new ones: {names}."), renamed),
        (_("These zones are not on the map, so their units have none: {names}."), lost_zones),
        (_("These entries are not on the map, so their units have none: {names}."), lost_entries),
        (_("These kinds have no symbol of their own: {names}."), [u.kind for u in units if u.kind not in UNIT_KINDS]),
        (_("These stand off the board: {names}."), [u.title for u in units if _is_off(view, u)]),
        (_("These rows were not taken for units: {names}."), [f"{r.number} ({r.filled[0]})" for r in found.skipped]),
    )
    notes = [*_counts(view, kept, units, side), *(text.format(names=few(names)) for text, names in listed if names)]
    return AddedForces([*new_sides, *(each for each in divisions if each not in view.divisions), *units], units, notes)


def _formation(divisions: list[Division], wanted: Division) -> Division:
    """Every division may have a 1st Brigade, so a name is looked for under the same parent. Adds it if it is new."""
    fellows = [each for each in divisions if each.side == wanted.side]
    found = _called([each for each in fellows if each.parent == wanted.parent], wanted.name)
    if not found and wanted.parent is None:  # a table of one level may name a formation that is deep in the tree
        namesakes = [each for each in fellows if each.level == wanted.level and _called([each], wanted.name)]
        found = namesakes[0] if len(namesakes) == 1 else None
    if not found:
        divisions.append(found := replace(wanted, id=edits.free_id(wanted.name[:40], {each.id for each in divisions})))
    elif (wanted.commander and not found.commander) or (wanted.level and not found.level):
        place = divisions.index(found)
        found = divisions[place] = replace(
            found, commander=found.commander or wanted.commander, level=found.level or wanted.level
        )
    return found


def known_names(view: View) -> Known:
    lists: dict[str, Sequence[Named]] = {"side": view.sides, "zone": view.zones, "entry": view.entries}
    return {key: {folded(word) for each in things for word in (each.id, each.title)} for key, things in lists.items()}


def _is_off(view: View, unit: Unit) -> bool:
    return unit.centre is not None and not view.board.holds(unit.centre)


def _called(things: Sequence[N], word: str) -> N | None:
    if not word:
        return None
    exact = next((each for each in things if word in (each.id, each.name)), None)
    like = folded(word) or word
    return exact or next((each for each in things if like in (folded(each.id), folded(each.name))), None)


def _unit(view: View, unit_row: UnitRow, id: str) -> Unit:
    kind, size = unit_row.kind or "infantry", unit_row.size or USUAL_SIZE
    unit = Unit(
        id=id,
        name=unit_row.name,
        kind=kind,
        size=size,
        mp=unit_row.mp,
        arrives=unit_row.arrives,
        roster=unit_row.roster,
        details=unit_row.details,
    )
    return forces.placed(view.board, unit, unit_row.at) if unit_row.at else unit


def _counts(view: View, unit_rows: list[UnitRow], units: list[Unit], side: str | None) -> list[str]:
    notes = []
    if count := sum(not unit.positions for unit in units):
        text = ngettext("{count} unit waits in the tray.", "{count} units wait in the tray.", count)
        notes.append(text.format(count=count))
    if count := sum(each.size is None for each in unit_rows):
        text = ngettext(
            "{count} unit had no size, and was given {size} men.",
            "{count} units had no size, and were given {size} men each.",
            count,
        )
        notes.append(text.format(count=count, size=USUAL_SIZE))
    if count := sum(not each.kind for each in unit_rows):
        text = ngettext(
            "{count} unit had no kind, and is infantry.", "{count} units had no kind, and are infantry.", count
        )
        notes.append(text.format(count=count))
    count = sum(not each.side or (bool(view.view_of) and not _called(view.sides, each.side)) for each in unit_rows)
    if count and (owner := view.find(Side, side)):
        text = ngettext("{count} unit was given to {side}.", "{count} units were given to {side}.", count)
        notes.append(text.format(count=count, side=owner.title))
    return notes
