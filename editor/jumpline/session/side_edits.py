"""Carrying an edit made in a side's view back into the full scenario, without touching what is hidden."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from jumpline.editing import edits
from jumpline.i18n import _
from jumpline.model.content import LISTS
from jumpline.model.entities import Entity, Named, Side
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session.views import PUBLIC_SETTINGS, as_file, view_as

T = TypeVar("T", bound=Entity | Scenario)


def carried_back(full: Scenario, before: View, after: View) -> Scenario:
    """`before` is a view of `full`, and `after` is that view, edited."""
    if before.view_of is None:
        return as_file(after)
    seen = {thing.uid: thing for thing in before.entities()}
    everything = played(view_as(full, None))
    for thing in after.entities():
        if isinstance(thing, Named) and getattr(seen.get(thing.uid), "id", None) != thing.id:
            other = everything.find(type(thing), thing.id)
            if other and other.uid not in seen:
                taken = {each.id for whole in (everything, after) for each in whole.all_of(type(thing))}
                after = edits.rename(after, thing, edits.free_id(thing.id, taken))
    merged = _with_changes(full, before, after, PUBLIC_SETTINGS)
    for kind in after.terrain_types:
        if kind.id not in before.types and kind.id in full.types:  # pasted, under the id of a type that he cannot see
            own = replace(kind, id=edits.free_id(kind.id, {*full.types, *after.types}), name=kind.title)
            merged, after = edits.with_type(merged, own), edits.retyped(after, kind.id, own.id)
        elif kind not in before.terrain_types:
            merged = edits.with_type(merged, kind)
    for method in (
        each for each in after.drop_methods if each not in before.drop_methods
    ):  # it came with a pasted unit
        own_method = replace(method, id=edits.free_id(method.id, full.methods))
        merged = replace(merged, drop_methods=(*merged.drop_methods, own_method))
        after = edits.with_drop_renamed(after, method.id, own_method.id)
    for name in LISTS.values():
        if getattr(before, name) is not getattr(after, name):
            merged = merged.with_list(name, _merged_list(getattr(full, name), seen, getattr(after, name), before))
    return merged


def _merged_list(
    full: tuple[Entity, ...], seen: dict[int, Entity], after: tuple[Entity, ...], view: View
) -> list[Entity]:
    whole, staying = {thing.uid: thing for thing in full}, {thing.uid for thing in after}
    hidden: dict[int | None, list[Entity]] = {}  # each stays just above the visible thing that it was above
    anchor = None
    for thing in full:
        if thing.uid not in seen:
            hidden.setdefault(anchor, []).append(thing)
        elif thing.uid in staying:
            anchor = thing.uid
        elif isinstance(thing, Side) or not view.may_edit(thing):
            raise InputError(_("Only the umpire can change that."))
    merged = hidden.get(None, [])
    for thing in after:
        if thing.uid not in whole:
            if not view.may_edit(thing):
                raise InputError(_("Only the umpire can change that."))
            merged.append(thing)
        elif view.may_edit(thing) and view.may_edit(seen[thing.uid]):
            merged.append(
                _with_changes(whole[thing.uid], seen[thing.uid], thing, (each.name for each in fields(thing)))
            )
        else:
            merged.append(whole[thing.uid])
        merged += hidden.get(thing.uid, [])
    return merged


def _with_changes(whole: T, before: object, after: object, keys: Iterable[str]) -> T:
    if before is after:
        return whole
    changes: dict[str, Any] = {key: getattr(after, key) for key in keys if getattr(after, key) != getattr(before, key)}
    return replace(whole, **changes) if changes else whole
