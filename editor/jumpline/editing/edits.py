"""Adding, changing, moving and removing things."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from jumpline.editing.references import with_references_followed
from jumpline.i18n import _
from jumpline.model.content import LISTS, C, Content
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import (
    KINDS,
    Area,
    Division,
    Entity,
    Layer,
    Named,
    Owned,
    Section,
    Side,
    indices_of,
)
from jumpline.model.geometry import Point
from jumpline.model.terrain_types import BUILT_IN, TerrainType, type_id
from jumpline.problems import InputError

P = TypeVar("P", bound=Content)


def add(scenario: C, *things: Entity) -> C:
    for kind, name in LISTS.items():
        if new := [thing for thing in things if type(thing) is kind]:
            scenario = scenario.with_list(name, (*getattr(scenario, name), *new))
    return scenario


def substitute(scenario: C, uids: Collection[int], change: Callable[[Any], Iterable[Entity]]) -> C:
    """Put whatever `change` gives, which may be nothing or several things, in the place of each chosen thing."""
    wanted = set(uids)
    for name in LISTS.values() if wanted else ():
        things = getattr(scenario, name)
        changed: list[Entity] = []
        done = 0
        for place in indices_of(things, wanted) if things else ():
            changed += things[done:place]
            changed += change(things[place])
            done = place + 1
        if done:
            scenario = scenario.with_list(name, (*changed, *things[done:]))
    return scenario


def update(scenario: C, uid: int, **changes: Any) -> C:
    """Set some fields of the thing with this uid."""
    return substitute(scenario, {uid}, lambda thing: [replace(thing, **changes)])


def remove(scenario: C, uids: Collection[int]) -> C:
    """Remove things, and references to them.

    A side takes its forces and the sections that it alone reads. A formation leaves its forces to the next up.
    """
    gone = scenario.among(uids)
    for division in (each for each in gone if isinstance(each, Division)):
        heir = scenario.require(Division, division.id).parent
        for name, key in (("units", "division"), ("divisions", "parent")):
            orphans = {each.uid for each in getattr(scenario, name) if getattr(each, key) == division.id}
            scenario = substitute(scenario, orphans, partial(_with, key, heir))
    sides = {each.id for each in gone if isinstance(each, Side)}
    members: list[Owned | Section] = [*scenario.units, *scenario.divisions, *scenario.sections]
    forces = {each.uid for each in members if each.side in sides}
    return with_references_followed(scenario, substitute(scenario, {*uids, *forces}, lambda thing: ()))


def _with(key: str, value: Any, thing: Entity) -> list[Entity]:
    return [replace(thing, **{key: value})]


def rename(scenario: C, thing: Named, id: str) -> C:
    """Change an id, and every reference to it."""
    if not id:
        raise InputError(_("An id cannot be empty."))
    if id != thing.id and scenario.find(type(thing), id):
        raise InputError(_("The id “{id}” is already in use.").format(id=id))
    return with_references_followed(scenario, update(scenario, thing.uid, id=id))


def free_id(name: str, taken: Collection[str]) -> str:
    """An id like `name` that is easy to type on a command line."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    wanted = re.sub(r"\W+", "-", letters.casefold()).strip("-") or "x"
    stem = re.sub(r"-\d+$", "", wanted)
    return next(id for id in itertools.chain([wanted], (f"{stem}-{n}" for n in itertools.count(2))) if id not in taken)


def new_id_and_name(scenario: Content, kind: type[Named], template: str) -> dict[str, Any]:
    """The id and name of a new thing, from a name with `{n}` in it."""
    things = scenario.all_of(kind)
    names = {each.name for each in things}
    name = next(name for n in itertools.count(1) if (name := template.format(n=n)) not in names)
    # A side's ids begin with its own. If one clashed with a hidden id, the number that it got would give that away.
    return {"id": free_id(f"{scenario.view_of or ''} {name}", {each.id for each in things}), "name": name}


def move(scenario: C, uids: Collection[int], by: Point) -> C:
    return substitute(scenario, uids, lambda thing: [thing.moved(by)]) if any(by) else scenario


def restack(scenario: C, uids: Collection[int], *, up: bool, fully: bool = False) -> C:
    """Raise or lower things: all the way, or just past the next thing that they overlap."""
    for name in (kind.list_name for kind in KINDS if kind.layer is not Layer.OFF_MAP):
        things = getattr(scenario, name)
        if up:
            things = _raise_things(things, uids, fully=fully)
        else:
            things = reversed(_raise_things(reversed(things), uids, fully=fully))
        scenario = scenario.with_list(name, things)
    return scenario


def _raise_things(stack: Iterable[Entity], uids: Collection[int], *, fully: bool) -> list[Entity]:
    things = list(stack)
    ceiling = len(things)  # chosen things keep their order among themselves
    for index in reversed([index for index, thing in enumerate(things) if thing.uid in uids]):
        above = range(index + 1, ceiling)
        if fully or not above:
            ceiling -= 1
        else:
            ceiling = next((other for other in above if _overlap(things[index], things[other])), index + 1)
        things.insert(ceiling, things.pop(index))
    return things


def _overlap(first: Entity, second: Entity) -> bool:
    return isinstance(first, Area) and isinstance(second, Area) and first.geometry.intersects(second.geometry)


def adopt_drop_method(scenario: C, part: P, method: DropMethod) -> tuple[C, P]:
    """Declare one of `part`'s drop methods in a scenario, under a free id. Also returns `part`, using that id."""
    others = {each.id for each in part.drop_methods} - {method.id}
    own = replace(method, id=free_id(method.id, {*scenario.methods, *others}))
    scenario = replace(scenario, drop_methods=(*scenario.drop_methods, own))
    if own.id == method.id:
        return scenario, part
    users = {unit.uid for unit in part.units if unit.drop == method.id}
    return scenario, substitute(part, users, partial(_with, "drop", own.id))


def with_type_replaced(scenario: C, old: str, new: str) -> C:
    """Give all terrain of one type another."""
    if old == new:
        return scenario
    shapes = {shape.uid for shape in scenario.terrain if shape.type == old}
    return substitute(scenario, shapes, partial(_with, "type", new))


def with_type(scenario: C, kind: TerrainType) -> C:
    """Declare a terrain type, in place of any with its id."""
    if scenario.types.get(kind.id) == kind:
        return scenario
    declared = {each.id: each for each in scenario.terrain_types} | {kind.id: kind}
    return replace(scenario, terrain_types=tuple(declared.values()))


def new_type(scenario: Content, name: str, like: TerrainType) -> TerrainType:
    """Make a terrain type with the ratings and look of another, and a name and id of its own."""
    look = like.look or (like.id if like.id in BUILT_IN else None)
    return replace(like, id=type_id(free_id(name, scenario.types)), name=name, look=look)


def with_type_named(scenario: C, kind: TerrainType, name: str) -> C:
    """Rename a type. A designer's own that nothing uses yet also gets an id to match, so that the file reads well."""
    if not name or kind.id in BUILT_IN or kind in scenario.types_in_use or scenario.view_of:
        return with_type(scenario, replace(kind, name=name))
    rest = without_type(scenario, kind.id)
    return with_type(rest, new_type(rest, name, kind))


def without_type(scenario: C, id: str) -> C:
    """Remove a declared type. A built-in one goes back to its own ratings."""
    if id not in BUILT_IN and any(kind.id == id for kind in scenario.types_in_use):
        raise InputError(_("This terrain type is in use on the map. Change or delete that terrain first."))
    return replace(scenario, terrain_types=tuple(kind for kind in scenario.terrain_types if kind.id != id))
