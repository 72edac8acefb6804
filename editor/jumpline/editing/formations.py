"""Rearranging the tree of forces, and the author's own columns."""

from collections.abc import Collection
from dataclasses import replace

from jumpline.editing import edits
from jumpline.model.content import C
from jumpline.model.entities import Division, Unit
from jumpline.model.entities.forces import Details
from jumpline.model.formations import formations_above


def reassign_forces(scenario: C, uids: Collection[int], side: str | None, under: str | None, before: int | None) -> C:
    """Move units and formations, with all that is in them, to a side and a formation of it.

    They go ahead of the thing whose uid is `before`, or else last.
    """
    moved = {each.id for each in scenario.divisions if each.uid in uids}
    was = scenario

    def follows(id: str | None) -> bool:
        return any(each.id in moved for each in formations_above(was, id))

    for name, key in (("divisions", "parent"), ("units", "division")):
        staying: list[Division | Unit] = []
        going = []
        for thing in getattr(was, name):
            if follows(getattr(thing, key)):
                staying.append(thing if thing.side == side else replace(thing, side=side))
            elif thing.uid in uids:
                going.append(replace(thing, side=side, **{key: under}))
            else:
                staying.append(thing)
        place = next((n for n, each in enumerate(staying) if each.uid == before), len(staying))
        scenario = scenario.with_list(name, [*staying[:place], *going, *staying[place:]])
    return scenario


def with_detail(scenario: C, uids: Collection[int], heading: str, text: str) -> C:
    return edits.substitute(scenario, uids, lambda unit: [replace(unit, details=unit.details.with_text(heading, text))])


def with_column_renamed(scenario: C, old: str, new: str | None) -> C:
    """Rename a column of the units' details, or with None remove it."""

    def renamed(unit: Unit) -> list[Unit]:
        pairs = ((new if heading == old else heading, text) for heading, text in unit.details.items())
        return [replace(unit, details=Details({heading: text for heading, text in pairs if heading}))]

    public = (new if heading == old else heading for heading in scenario.public_details)
    scenario = edits.substitute(scenario, {unit.uid for unit in scenario.units if old in unit.details}, renamed)
    return replace(scenario, public_details=tuple(filter(None, public)))
