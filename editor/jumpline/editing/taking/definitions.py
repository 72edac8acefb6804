"""Declaring the terrain types and drop methods that are taken. None that a scenario has is ever changed."""

from dataclasses import replace

from jumpline.editing import edits
from jumpline.editing.taking.notes import Notes
from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.drop_methods import DropMethod
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.model.view import View


def take_terrain_types(view: View, part: Content, notes: Notes) -> tuple[View, dict[str, str]]:
    """Declare a part's terrain types. Also returns the id that each has here."""
    ids = {}
    drawn = {shape.type for shape in part.terrain}
    for kind in part.terrain_types:
        ours = view.types.get(kind.id)
        if kind.id not in drawn and kind == BUILT_IN.get(kind.id):
            continue  # every file states its ground
        if ours is None:
            view = edits.with_type(view, kind)
        elif ours != kind and kind.id in drawn & BUILT_IN.keys() and _will_do_for(ours, kind):
            notes.add(_("These terrain types take the name and look that they have here: {names}."), kind.title)
        elif ours != kind:
            own = _type_of_its_own(view, part, kind, ours)
            view, ids[kind.id] = edits.with_type(view, own), own.id
            notes.add(_("These terrain types differ from yours, so they come as their own: {names}."), own.title)
    return view, ids


def _will_do_for(ours: TerrainType, theirs: TerrainType) -> bool:
    """Whether ours plays alike, and would not turn a type that its author renamed back into the built-in one."""
    is_name_lost = bool(theirs.name) and not ours.name and theirs.title != ours.title
    return (ours.ratings, ours.sight_barrier) == (theirs.ratings, theirs.sight_barrier) and not is_name_lost


def _type_of_its_own(view: View, part: Content, kind: TerrainType, ours: TerrainType) -> TerrainType:
    """A type under a free id, or under the one that it got when it was taken before."""
    own = edits.new_type(view, _name_apart(kind.title, ours.title, part), kind)
    earlier = (each for each in view.terrain_types if replace(own, id=each.id) == each)
    return next(earlier, replace(own, id=edits.free_id(kind.id, {*view.types, *part.types})))


def take_drop_methods(view: View, part: Content, notes: Notes) -> tuple[View, dict[str, str]]:
    """Declare a part's drop methods, with their figures as they are. Also returns the id that each has here."""
    ids = {}
    wanted = {*(each.id for each in part.drop_methods), *(unit.drop for unit in part.units)}
    for method in (each for each in part.methods.values() if each.id in wanted):
        own = method
        if (ours := view.methods.get(method.id, method)) != method:
            own = _method_of_its_own(view, part, method, ours)
            notes.add(_("These drop methods differ from yours, so they come as their own: {names}."), own.title)
        if own.id not in view.methods:
            view = replace(view, drop_methods=(*view.drop_methods, own))
        ids[method.id] = own.id
        if own.measured_in == "m" and part.board.scale != view.board.scale:
            notes.add(
                _("These drop methods keep their metres, so their size on the table changes: {names}."), own.title
            )
    return view, ids


def _method_of_its_own(view: View, part: Content, method: DropMethod, ours: DropMethod) -> DropMethod:
    """A method under a free id, or under the one that it got when it was taken before."""
    own = replace(method, name=_name_apart(method.title, ours.title, part))
    earlier = (each for each in view.drop_methods if replace(own, id=each.id) == each)
    return next(earlier, replace(own, id=edits.free_id(method.id, {*view.methods, *part.methods})))


def _name_apart(title: str, ours: str, part: Content) -> str:
    """A name that tells a newcomer from our own, by saying where it came from."""
    if title != ours:
        return title
    return f"{title} ({part.name})" if part.name else _("{name} (pasted)").format(name=title)
