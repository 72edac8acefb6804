"""Making the units of an order of battle for a scenario, and saying what had to be made up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from jumpline.editing import edits, forces
from jumpline.formats.forces.columns import Known
from jumpline.formats.forces.reading import UnitRow, UnitRows
from jumpline.formats.forces.words import fold_text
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
    """Return the side that new units join unless another is named: the viewer's, or else the first."""
    return view.view_of or (view.sides[0].id if view.sides else None)


def add_forces(view: View, found: UnitRows, side: str | None = None) -> AddedForces:
    """Make a table's units, with the sides and formations that they need, and notes on what was made up.

    `side` takes the units whose rows name none. Raises InputError with every row that cannot be used.
    """
    muster = _Muster(view, found, view.view_of or side or usual_side(view))
    for unit_row in found.unit_rows:
        muster.add_row(unit_row)
    if muster.problems:
        raise InputError(*muster.problems)
    if not muster.units:
        raise InputError(_("Every unit in the table belongs to another side."))
    divisions = [each for each in muster.divisions if each not in view.divisions]
    return AddedForces([*muster.new_sides, *divisions, *muster.units], muster.units, muster.notes())


class _Muster:
    """The forces as they grow, row by row, and what has been left out or made up on the way."""

    def __init__(self, view: View, found: UnitRows, side: str | None) -> None:
        self._view = view
        self._found = found
        self._usual_side = side
        self.new_sides: list[Side] = []
        self.divisions = list(view.divisions)
        self.units: list[Unit] = []
        self.problems: list[Problem] = []
        self._used_rows: list[UnitRow] = []
        self._taken_ids = {unit.id for unit in view.units}
        # A made-up id must not take one that a later row gives.
        self._reserved_ids = self._taken_ids | {each.id for each in found.unit_rows}
        self._foreign_units: list[str] = []
        self._replaced_ids: list[str] = []
        self._lost_zones: list[str] = []
        self._lost_entries: list[str] = []

    def add_row(self, unit_row: UnitRow) -> None:
        view = self._view
        side = self._side_for(unit_row)
        if view.view_of not in (None, side):
            self._foreign_units.append(unit_row.name or unit_row.id)
            return
        unit = _make_unit(view, unit_row, self._id_for(unit_row))
        unit = replace(unit, side=side, division=self._division_for(unit_row, side))
        if fault := unit_fault(unit):
            self.problems.append(Problem(fault, line=unit_row.row))
        if zone := _find_by_name(view.zones, unit_row.zone):
            unit = replace(unit, zone=zone.id)
        elif unit_row.zone:
            self._lost_zones.append(unit_row.zone)
        if entry := _find_by_name(view.entries, unit_row.entry):
            unit = replace(unit, entry=entry.id, arrives=max(unit.arrives, entry.turn or 1))
        elif unit_row.entry:
            self._lost_entries.append(unit_row.entry)
        self.units.append(unit)
        self._used_rows.append(unit_row)

    def _side_for(self, unit_row: UnitRow) -> str | None:
        """Return the id of a row's side. Only the umpire's table can add one."""
        sides = [*self._view.sides, *self.new_sides]
        if side := _find_by_name(sides, unit_row.side):
            return side.id
        if not unit_row.side or self._view.view_of:
            return self._usual_side
        side = Side(id=edits.free_id(unit_row.side, {each.id for each in sides}), name=unit_row.side)
        self.new_sides.append(side)
        return side.id

    def _id_for(self, unit_row: UnitRow) -> str:
        id = unit_row.id
        if id and id in self._taken_ids:
            self._replaced_ids.append(id)
        if not id or id in self._taken_ids:
            id = edits.free_id(id or unit_row.name[:40], self._reserved_ids)
        self._taken_ids.add(id)
        self._reserved_ids.add(id)
        return id

    def _division_for(self, unit_row: UnitRow, side: str | None) -> str | None:
        """Return the id of a row's lowest formation, adding or filling in those that it names."""
        parent = None
        for name, level, commander in unit_row.formations:
            wanted = Division(id="", name=name, side=side, parent=parent, level=level, commander=commander)
            parent = _add_formation(self.divisions, wanted).id
        return parent

    def notes(self) -> list[str]:
        view, units = self._view, self.units
        odd_kinds = [unit.kind for unit in units if unit.kind not in UNIT_KINDS]
        skipped = [f"{row.number} ({row.filled[0]})" for row in self._found.skipped]
        listed = (
            (_("New sides: {names}."), [each.title for each in self.new_sides]),
            (_("New formations: {names}."), [each.title for each in self.divisions[len(view.divisions) :]]),
            (_("Left out, because they belong to another side: {names}."), self._foreign_units),
            (_("These ids were in use, so their units have new ones: {names}."), self._replaced_ids),
            (_("These zones are not on the map, so their units have none: {names}."), self._lost_zones),
            (_("These entries are not on the map, so their units have none: {names}."), self._lost_entries),
            (_("These kinds have no symbol of their own: {names}."), odd_kinds),
            (_("These stand off the board: {names}."), [unit.title for unit in units if _is_off(view, unit)]),
            (_("These rows were not taken for units: {names}."), skipped),
        )
        counts = _counts(view, self._used_rows, units, self._usual_side)
        return [*counts, *(text.format(names=few(names)) for text, names in listed if names)]


def _find_formation(divisions: list[Division], wanted: Division) -> Division | None:
    """Look for a formation by its name under the same parent, since every division may have a 1st Brigade."""
    fellows = [each for each in divisions if each.side == wanted.side]
    found = _find_by_name([each for each in fellows if each.parent == wanted.parent], wanted.name)
    if found or wanted.parent is not None:
        return found
    # A table of one level may name a formation that is deep in the tree.
    namesakes = [each for each in fellows if each.level == wanted.level and _find_by_name([each], wanted.name)]
    return namesakes[0] if len(namesakes) == 1 else None


def _add_formation(divisions: list[Division], wanted: Division) -> Division:
    """Add a formation to the list, or fill in the commander and level of the one that is there. Returns it."""
    found = _find_formation(divisions, wanted)
    if not found:
        found = replace(wanted, id=edits.free_id(wanted.name[:40], {each.id for each in divisions}))
        divisions.append(found)
    elif (wanted.commander and not found.commander) or (wanted.level and not found.level):
        place = divisions.index(found)
        found = replace(found, commander=found.commander or wanted.commander, level=found.level or wanted.level)
        divisions[place] = found
    return found


def known_names(view: View) -> Known:
    """Return the words by which a table may name the scenario's sides, zones and entries."""
    lists: dict[str, Sequence[Named]] = {"side": view.sides, "zone": view.zones, "entry": view.entries}
    return {
        key: {fold_text(word) for each in things for word in (each.id, each.title)} for key, things in lists.items()
    }


def _is_off(view: View, unit: Unit) -> bool:
    return unit.centre is not None and not view.board.holds(unit.centre)


def _find_by_name(things: Sequence[N], word: str) -> N | None:
    if not word:
        return None
    exact = next((each for each in things if word in (each.id, each.name)), None)
    like = fold_text(word) or word
    return exact or next((each for each in things if like in (fold_text(each.id), fold_text(each.name))), None)


def _make_unit(view: View, unit_row: UnitRow, id: str) -> Unit:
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
    return forces.place_unit(view.board, unit, unit_row.at) if unit_row.at else unit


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
    count = sum(
        not each.side or (bool(view.view_of) and not _find_by_name(view.sides, each.side)) for each in unit_rows
    )
    if count and (owner := view.find(Side, side)):
        text = ngettext("{count} unit was given to {side}.", "{count} units were given to {side}.", count)
        notes.append(text.format(count=count, side=owner.title))
    return notes
