"""Carrying an edit made in a side's view back into the full scenario, without touching what is hidden."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from jumpline.editing import edits
from jumpline.i18n import _
from jumpline.model.entities import Division, Entity, Named, Owned, Picture, Side, Unit
from jumpline.model.scenario import LISTS, Scenario
from jumpline.problems import InputError

T = TypeVar("T", Entity, Scenario)


def may_edit(view: Scenario, thing: Entity) -> bool:
    """A side may change the map and its own things, but not the enemy's forces, which it sees only in part."""
    if view.view_of is None:
        return True
    if isinstance(thing, Picture):
        return False
    if isinstance(thing, Side):
        return thing.id == view.view_of
    if isinstance(thing, Unit | Division) or (isinstance(thing, Owned) and thing.secret):
        return thing.side == view.view_of
    return True


def carried_back(full: Scenario, before: Scenario, after: Scenario) -> Scenario:
    """`before` is a view of `full`, and `after` is that view, edited."""
    if before is full:
        return after
    seen = {thing.uid: thing for thing in before.entities()}
    for thing in after.entities():
        is_new_name = isinstance(thing, Named) and getattr(seen.get(thing.uid), "id", None) != thing.id
        if (
            is_new_name
            and isinstance(thing, Named)
            and (other := full.find(type(thing), thing.id))
            and other.uid not in seen
        ):
            taken = {each.id for whole in (full, after) for each in whole.all_of(type(thing))}
            after = edits.rename(after, thing, edits.free_id(thing.id, taken))
    merged = _with_changes(full, before, after, skip={*LISTS.values(), "terrain_types", "game"})
    for kind in after.terrain_types:
        if kind not in before.terrain_types and (kind.id in before.types or kind.id not in full.types):
            merged = edits.with_type(merged, kind)
    for name in LISTS.values():
        if getattr(before, name) is not getattr(after, name):
            merged = merged.with_list(name, _merged_list(getattr(full, name), seen, getattr(after, name), before))
    return merged


def _merged_list(
    full: tuple[Entity, ...], seen: dict[int, Entity], after: tuple[Entity, ...], view: Scenario
) -> list[Entity]:
    whole, staying = {thing.uid: thing for thing in full}, {thing.uid for thing in after}
    hidden: dict[int | None, list[Entity]] = {}  # each stays just above the visible thing that it was above
    anchor = None
    for thing in full:
        if thing.uid not in seen:
            hidden.setdefault(anchor, []).append(thing)
        elif thing.uid in staying:
            anchor = thing.uid
        elif isinstance(thing, Side) or not may_edit(view, thing):
            raise InputError(_("Only the umpire can change that."))
    merged = hidden.get(None, [])
    for thing in after:
        if thing.uid not in whole:
            if not may_edit(view, thing):
                raise InputError(_("Only the umpire can change that."))
            merged.append(thing)
        elif may_edit(view, thing):
            merged.append(_with_changes(whole[thing.uid], seen[thing.uid], thing))
        else:
            merged.append(whole[thing.uid])
        merged += hidden.get(thing.uid, [])
    return merged


def _with_changes(whole: T, before: T, after: T, skip: set[str] | None = None) -> T:
    if before is after:
        return whole
    changes: dict[str, Any] = {
        each.name: getattr(after, each.name)
        for each in fields(after)
        if each.name not in (skip or ()) and getattr(after, each.name) != getattr(before, each.name)
    }
    return replace(whole, **changes) if changes else whole
