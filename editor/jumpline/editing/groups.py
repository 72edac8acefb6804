"""Things that are selected together."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from operator import attrgetter

from jumpline.editing import edits
from jumpline.model.content import C, Content
from jumpline.model.entities import KINDS, Groupable


def _grouped(scenario: Content) -> Iterator[Groupable]:
    for kind in KINDS:
        if issubclass(kind, Groupable):
            yield from filter(attrgetter("group"), scenario.all_of(kind))


def _members(scenario: Content) -> dict[str | None, set[int]]:
    found: dict[str | None, set[int]] = {}
    for thing in _grouped(scenario):
        found.setdefault(thing.group, set()).add(thing.uid)
    return found


def _with_group(scenario: C, uids: Collection[int], group: str | None) -> C:
    return edits.substitute(
        scenario, uids, lambda thing: [replace(thing, group=group) if isinstance(thing, Groupable) else thing]
    )


def _free_name(scenario: Content, taken: Collection[str | None]) -> str:
    """Make a name for a group. A side's begin with its id, so that they cannot clash with a hidden one."""
    return edits.free_id(f"{scenario.view_of or ''} group", [each for each in taken if each])


def with_group_members(scenario: Content, uids: Collection[int]) -> set[int]:
    """Return these uids, and those of everything that is grouped with any of them."""
    return set(uids).union(*(group for group in _members(scenario).values() if not group.isdisjoint(uids)))


def regroup_things(scenario: C, uids: Collection[int], *, together: bool) -> C:
    """Put things `together` in a new group, or else take them out of theirs."""
    group = _free_name(scenario, _members(scenario)) if together and len(uids) > 1 else None
    return _with_group(scenario, uids, group)


def with_new_group_names(part: C, scenario: Content) -> C:
    """Rename the groups of what is to be pasted into a scenario, so that a copy does not join its original."""
    taken = {*_members(scenario), *_members(part)}
    for uids in _members(part).values():
        name = _free_name(scenario, taken)
        taken.add(name)
        part = _with_group(part, uids, name if len(uids) > 1 else None)
    return part


def without_lone_members(scenario: C) -> C:
    """Dissolve the groups of one. In a side's view, such a group would tell of a secret fellow."""
    return _with_group(scenario, [min(uids) for uids in _members(scenario).values() if len(uids) == 1], None)
