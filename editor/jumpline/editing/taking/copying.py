"""Lifting things out of a scenario, with all that they need to be whole in another."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from jumpline.editing import edits
from jumpline.model.content import REFERENCES, Content
from jumpline.model.entities import Entity, Layer, Named, Owned, Section, Side
from jumpline.model.formations import detail_headings, formations_above
from jumpline.model.scenario import Scenario

PLACES = ("zone", "entry", "objective")  # the references to things on the map, which come only if they are chosen


def with_all_under(scenario: Content, uids: Collection[int]) -> set[int]:
    """Return these uids, and those of the formations and units that are in any side or formation among them."""
    sides = {each.id for each in scenario.sides if each.uid in uids}
    formations = {
        each.id
        for each in scenario.divisions
        if each.side in sides or any(above.uid in uids for above in formations_above(scenario, each.id))
    }
    return {
        *uids,
        *(each.uid for each in scenario.divisions if each.id in formations),
        *(unit.uid for unit in scenario.units if unit.side in sides or unit.division in formations),
    }


def copy_things(
    scenario: Content, uids: Collection[int], types: Collection[str] = (), methods: Collection[str] = ()
) -> Scenario:
    """Make a scenario of the chosen things, terrain `types` and drop `methods`. It has no game.

    Things bring their formations, sides, types and methods. A side has its briefing only if it is chosen itself.
    """
    things = [thing for thing in scenario.among(uids) if thing.layer is not Layer.UNDER]
    part = edits.add(Scenario(name=scenario.name, board=replace(scenario.board, ground="open")), *things)
    lowest = {*(unit.division for unit in part.units), *(each.id for each in part.divisions)}
    above = {each.id for id in lowest for each in formations_above(scenario, id)}
    part = replace(part, divisions=tuple(each for each in scenario.divisions if each.id in above))
    types = {*types, *(shape.type for shape in part.terrain)}
    methods = {*methods, *(unit.drop or "" for unit in part.units)}
    headings = detail_headings(part.units)
    return replace(
        _with_places_by_name(part, scenario),
        sides=_sides_of(part, scenario),
        terrain_types=tuple(kind for kind in scenario.terrain_types if kind.id in types),
        drop_methods=tuple(each for each in scenario.drop_methods if each.id in methods),
        public_details=tuple(each for each in scenario.public_details if each in headings),
    )


def _sides_of(part: Content, scenario: Content) -> tuple[Side, ...]:
    owners = {thing.side for thing in part.entities() if isinstance(thing, Owned | Section)}
    chosen = {side.id for side in part.sides}
    return tuple(
        side if side.id in chosen else replace(side, briefing="")
        for side in scenario.sides
        if side.id in owners | chosen
    )


def _with_places_by_name(part: Scenario, scenario: Content) -> Scenario:
    """Refer by name to the zones and the like that stay behind, since “zone-1” is another place in every scenario."""
    names = {key: _names_left_behind(part, scenario, REFERENCES[key]) for key in PLACES}

    def by_name(thing: Entity) -> list[Entity]:
        ids = {key: getattr(thing, key, "") for key in PLACES}
        return [replace(thing, **{key: names[key][id] for key, id in ids.items() if id in names[key]})]  # type: ignore[arg-type]

    forces: list[Entity] = [*part.units, *part.divisions]
    return edits.substitute(part, {each.uid for each in forces}, by_name)


def _names_left_behind(part: Content, scenario: Content, kind: type[Named]) -> dict[str, str]:
    """The name of each thing of a kind that is not in the part, by id, unless that would also name another."""
    things = scenario.all_of(kind)
    counts = Counter(word for each in things for word in {each.title, each.id})
    coming = {each.id for each in part.all_of(kind)}
    return {each.id: each.title for each in things if each.id not in coming and counts[each.title] == 1}
