"""The one way in which things from elsewhere come into a scenario."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from jumpline.editing import edits, groups
from jumpline.editing.matching import FreeIds
from jumpline.editing.taking import armies, definitions, places
from jumpline.editing.taking.notes import Notes, count_additions
from jumpline.editing.taking.place_finder import PlaceFinder
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import Division, Entity, Named, Owned, Section, Shape, Side, Unit, new_uid
from jumpline.model.geometry import Point
from jumpline.model.view import View


class Taken(NamedTuple):
    view: View
    sides: armies.Ids  # the side here of each of the part's
    added: str  # in words, such as "12 units, 3 formations"
    notes: list[str]  # on whatever did not come just as it was


def take(
    view: View,
    part: Content,
    by: Point = (0.0, 0.0),
    *,
    joins: Mapping[str, str | None] | None = None,
    keeps_places: bool = True,
    doubled: Collection[str] = (),
) -> Taken:
    """Add copies of all that `copy_things` put in a part, at their size on the table, and moved `by` so much.

    `joins` gives the side of ours for any of the part's, or None for one that is to be a side of its own. Without
    `keeps_places` the units wait in the tray. The formations whose ids are `doubled` are added even if we have them.
    """
    before, notes = view, Notes()
    at_home = places.is_from_here(view, part)
    view, sides = armies.take_sides(view, part, joins or {}, notes)
    view, types = definitions.take_terrain_types(view, part, notes)
    view, methods = definitions.take_drop_methods(view, part, notes)
    view = armies.take_columns(view, part, notes)
    _note_measures(view, part, notes)
    part = places.lay_on_board(part, view.board, by, notes, keeps_places=keeps_places)
    part = groups.with_new_group_names(part, view)
    ids = _free_ids(view, part)
    finder = PlaceFinder(view, ids, notes, at_home=at_home)

    def with_our_references(thing: Any) -> Any:
        if isinstance(thing, Section) and thing.side:  # it must not become public, even if its side stays behind
            return replace(thing, side=view.view_of or sides.get(thing.side) or thing.side)
        if not isinstance(thing, Owned):
            return thing
        side = _side_for(thing, before, sides)
        return replace(thing, side=side, **finder.references_of(thing, side))

    part = replace(part, divisions=tuple(map(with_our_references, part.divisions)))
    view, formations = armies.take_formations(view, part, doubled, notes)

    def copy(thing: Entity) -> Entity:
        changes: dict[str, Any] = {"uid": new_uid()}
        if isinstance(thing, Named):
            changes["id"] = ids[type(thing)][thing.id]
        if isinstance(thing, Shape):
            changes["type"] = types.get(thing.type, thing.type)
        if isinstance(thing, Unit):
            changes |= {"division": formations.get(thing.division), "drop": methods.get(thing.drop or "")}
        return replace(with_our_references(thing), **changes)

    copies = [copy(thing) for thing in part.entities() if not isinstance(thing, Side | Division)]
    if part.sides and not at_home:  # a ready-made piece, which has no side, is meant to be placed again
        _note_namesakes(view, copies, notes)
    view = edits.add(view, *copies)
    return Taken(view, sides, count_additions(before, view), notes.sentences)


def _free_ids(view: View, part: Content) -> dict[type[Entity], dict[str, str]]:
    """The id that each named thing has here, by kind and old id. It keeps its own if that is free."""
    ids: defaultdict[type[Entity], dict[str, str]] = defaultdict(dict)
    for kind in {type(thing) for thing in part.entities() if isinstance(thing, Named)}:
        ours, theirs = ([each.id for each in whole.all_of(kind)] for whole in (view, part))
        used, free = set(ours), FreeIds([*ours, *theirs])
        ids[kind] = {id: free.take(id) if id in used else id for id in theirs}
    return ids


def _side_for(thing: Owned, view: View, sides: armies.Ids) -> str | None:
    """A thing's side here. A ready-made piece brings no side, and names one of ours."""
    if view.view_of and (thing.side or thing.secret or isinstance(thing, Unit | Division)):
        return view.view_of
    return sides.get(thing.side) or (thing.side if view.find(Side, thing.side) else None)


def _note_measures(view: View, part: Content, notes: Notes) -> None:
    """Say what a change of scale, or of grid, does."""
    ours, theirs = view.board, replace(part.board, table_unit=view.board.table_unit)
    if ours.scale != theirs.scale and (part.units or part.terrain or part.zones):
        scales = " → ".join(f"1:{measures.plain_number(each.scale, 2)}" for each in (theirs, ours))
        notes.add(_("Everything keeps its size on the table, though the scale changes: {names}."), scales)
    cells = dict.fromkeys(measures.length(each, each.cell) for each in (theirs, ours))
    methods = (*part.drop_methods, *(part.methods[unit.drop] for unit in part.units if unit.drop))
    counts_cells = any(unit.mp for unit in part.units) or any(each.measured_in == "cells" for each in methods)
    if len(cells) > 1 and counts_cells:
        text = _("Movement points and other counts of cells stay the same, though a cell’s size changes: {names}.")
        notes.add(text, " → ".join(cells))


def _note_namesakes(view: View, copies: list[Entity], notes: Notes) -> None:
    there = {(unit.title, unit.side, unit.division) for unit in view.units}
    again = (each for each in copies if isinstance(each, Unit) and (each.title, each.side, each.division) in there)
    text = _("These units were already in the scenario, and are added a second time: {names}.")
    notes.add(text, *(unit.title for unit in again))
