"""Carrying an edit made in a side's view back into the full scenario, without touching what is hidden."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from jumpline.editing import edits
from jumpline.i18n import _
from jumpline.model.content import LISTS
from jumpline.model.entities import Entity, Named, Side
from jumpline.model.key_choices import with_unseen_choices
from jumpline.model.knowledge import is_withheld
from jumpline.model.known_wording import with_unseen_wording
from jumpline.model.pack_sections import with_unseen_names
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.model.viewpoints import with_unseen_viewpoints
from jumpline.problems import InputError
from jumpline.session.views import PUBLIC_SETTINGS, as_file, view_as

T = TypeVar("T", bound=Entity | Scenario)


def merge_edit(full: Scenario, before: View, after: View) -> Scenario:
    """Return the full scenario with an edit made. `before` is a view of `full`, and `after` is that view, edited."""
    if before.view_of is None:
        return as_file(after)
    seen = {thing.uid: thing for thing in before.entities()}
    after = _avoid_hidden_ids(full, seen, after)
    merged = _with_changes(full, before, after, PUBLIC_SETTINGS)
    if after.pack != before.pack:
        pack = with_unseen_choices(after.pack, before.pack, full.pack)
        pack = with_unseen_viewpoints(pack, before.pack, full.pack)
        merged = replace(merged, pack=with_unseen_names(pack, replace(after, pack=before.pack), full.pack))
        merged = replace(merged, pack=with_unseen_wording(merged.pack, before.pack, full.pack))
    merged, after = _merge_terrain_types(merged, before, after)
    merged, after = _merge_drop_methods(merged, before, after)
    for name in LISTS.values():
        if getattr(before, name) is not getattr(after, name):
            merged = merged.with_list(name, _merge_list(getattr(full, name), seen, getattr(after, name), before))
    return merged


def _avoid_hidden_ids(full: Scenario, seen: dict[int, Entity], after: View) -> View:
    """Give another id to each new or renamed thing that has taken the id of a hidden one."""
    everything = played(view_as(full, None))
    for thing in after.entities():
        if isinstance(thing, Named) and getattr(seen.get(thing.uid), "id", None) != thing.id:
            other = everything.find(type(thing), thing.id)
            if other and other.uid not in seen:
                taken = {each.id for whole in (everything, after) for each in whole.all_of(type(thing))}
                after = edits.rename(after, thing, edits.free_id(thing.id, taken))
    return after


def _merge_terrain_types(full: Scenario, before: View, after: View) -> tuple[Scenario, View]:
    """Declare the new and changed types. One that was pasted under the id of a hidden type gets an id of its own."""
    for kind in after.terrain_types:
        if kind.id not in before.types and kind.id in full.types:
            own = replace(kind, id=edits.free_id(kind.id, {*full.types, *after.types}), name=kind.title)
            full = edits.with_type(full, own)
            after = edits.with_type_replaced(after, kind.id, own.id)
        elif kind not in before.terrain_types:
            full = edits.with_type(full, kind)
    return full, after


def _merge_drop_methods(full: Scenario, before: View, after: View) -> tuple[Scenario, View]:
    """Declare the methods that came with pasted units."""
    for method in after.drop_methods:
        if method not in before.drop_methods:
            full, after = edits.adopt_drop_method(full, after, method)
    return full, after


def _merge_list(
    full: tuple[Entity, ...], seen: dict[int, Entity], after: tuple[Entity, ...], view: View
) -> list[Entity]:
    """Return one list of things as the side left it, with the hidden ones put back."""
    whole = {thing.uid: thing for thing in full}
    hidden = _hidden_by_anchor(full, seen, {thing.uid for thing in after}, view)
    merged = hidden.get(None, [])
    for thing in after:
        if thing.uid not in whole:
            if not view.may_edit(thing):
                raise InputError(_("Only the umpire can change that."))
            merged.append(thing)
        elif view.may_edit(thing) and view.may_edit(seen[thing.uid]):
            keys = (each.name for each in fields(thing))
            merged.append(_with_changes(whole[thing.uid], seen[thing.uid], thing, keys))
        elif view.may_edit(seen[thing.uid]) and is_withheld(view, thing):  # he has given it to the enemy
            raise InputError(_("Only the umpire can change that."))
        else:
            merged.append(whole[thing.uid])
        merged += hidden.get(thing.uid, [])
    return merged


def _hidden_by_anchor(
    full: tuple[Entity, ...], seen: dict[int, Entity], staying: set[int], view: View
) -> dict[int | None, list[Entity]]:
    """Group the hidden things by the uid of the visible thing that each is to stay just above.

    Raises InputError if the side has removed something that it may not.
    """
    hidden: dict[int | None, list[Entity]] = {}
    anchor = None
    for thing in full:
        if thing.uid not in seen:
            hidden.setdefault(anchor, []).append(thing)
        elif thing.uid in staying:
            anchor = thing.uid
        elif isinstance(thing, Side) or not view.may_edit(thing):
            raise InputError(_("Only the umpire can change that."))
    return hidden


def _with_changes(whole: T, before: object, after: object, keys: Iterable[str]) -> T:
    if before is after:
        return whole
    changes: dict[str, Any] = {key: getattr(after, key) for key in keys if getattr(after, key) != getattr(before, key)}
    return replace(whole, **changes) if changes else whole
