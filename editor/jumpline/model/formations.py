"""The tree of formations and units."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from jumpline.model.content import Content
from jumpline.model.entities import Division, Unit
from jumpline.model.measures import parse_number
from jumpline.model.memo import by_identity

# Other columns of numbers are ratings, whose sum would mean nothing.
_COUNTED = re.compile(
    r"\b(points?|pts?|costs?|guns|bases|stands|figures|puntos|coste?s?|cañones|piezas|peanas|figuras)\b"
)


class Branch(NamedTuple):
    """A line of the tree."""

    thing: Division | Unit
    depth: int
    units: tuple[Unit, ...]  # all that are under it; for a unit, itself


@by_identity(lambda content: (content.divisions,))
def _by_id(content: Content) -> dict[str | None, Division]:
    return {each.id: each for each in content.divisions}


def formations_above(content: Content, id: str | None) -> list[Division]:
    """That formation, and then each above it. It stops short of going round a circle."""
    found: dict[str | None, Division] = {}
    while id not in found and (division := _by_id(content).get(id)):
        found[id], id = division, division.parent
    return list(found.values())


def is_under_itself(content: Content, division: Division) -> bool:
    return any(each.id == division.id for each in formations_above(content, division.parent))


def _formations_over(content: Content, units: Iterable[Unit]) -> set[str]:
    """The ids of every formation that one of these units is under."""
    return {each.id for id in {unit.division for unit in units} for each in formations_above(content, id)}


def _children(content: Content, side: str | None) -> dict[str | None, list[Division | Unit]]:
    """What is directly under each of a side's formations, by its id, and under None what is at the top."""
    sides = {each.id for each in content.sides}

    def is_ours(thing: Division | Unit) -> bool:
        return (thing.side if thing.side in sides else None) == side

    # A formation shows under each side that has units in it, and an empty one under its own.
    units = list(filter(is_ours, content.units))
    with_our_units = _formations_over(content, units)
    with_any_units = _formations_over(content, content.units)
    divisions = {
        each.id: each
        for each in content.divisions
        if each.id in with_our_units or (each.id not in with_any_units and is_ours(each))
    }
    under: dict[str | None, list[Division | Unit]] = {}
    for unit in units:
        under.setdefault(unit.division if unit.division in divisions else None, []).append(unit)
    for each in divisions.values():
        is_nested = each.parent in divisions and not is_under_itself(content, each)
        under.setdefault(each.parent if is_nested else None, []).append(each)
    return under


def branches(content: Content, side: str | None) -> list[Branch]:
    """A side's forces, depth first. In each formation its own units come before its sub-formations."""
    under = _children(content, side)
    lines: list[tuple[Division | Unit, int, list[Unit]]] = []
    above: list[list[Unit]] = []  # the units found so far under each line that is still open
    waiting = [(each, 0) for each in reversed(under.get(None, []))]
    while waiting:
        thing, depth = waiting.pop()
        above[depth:] = [[]]
        lines.append((thing, depth, above[depth]))
        if isinstance(thing, Unit):
            for members in above:
                members.append(thing)
        else:
            waiting += [(each, depth + 1) for each in reversed(under.get(thing.id, []))]
    return [Branch(thing, depth, tuple(members)) for thing, depth, members in lines]


def units_meant(content: Content, uids: Collection[int]) -> list[Unit]:
    """The units among some chosen things. A formation or a side stands for all of its own, unless some are chosen."""
    formations = {each.id for each in content.divisions if each.uid in uids}
    sides = {each.id for each in content.sides if each.uid in uids}
    chosen = [unit for unit in content.units if unit.uid in uids]
    chosen_formations = [each for each in content.divisions if each.uid in uids]
    formations -= _formations_over(content, chosen)
    formations -= {above.id for each in chosen_formations for above in formations_above(content, each.parent)}
    sides -= {unit.side for unit in chosen} | {each.side for each in chosen_formations}
    within = {
        each.id for each in content.divisions if formations & {up.id for up in formations_above(content, each.id)}
    }
    return [unit for unit in content.units if unit.uid in uids or unit.side in sides or unit.division in within]


def detail_headings(units: Iterable[Unit]) -> list[str]:
    """The author's own headings, in the order that they have in the units, though each may lack some."""
    found: list[str] = []
    for headings in dict.fromkeys(tuple(unit.details) for unit in units):
        place = len(found)
        for heading in reversed(headings):
            if heading not in found:
                found.insert(place, heading)
            place = min(place, found.index(heading))
    return found


def detail_total(units: Iterable[Unit], heading: str, *, counts: bool = False) -> float | None:
    """The sum of a column that `counts` or whose heading says so, such as Points, or None if it has none."""
    try:
        values = list(_numbers(units, heading)) if counts or _COUNTED.search(heading.casefold()) else []
    except ValueError:
        return None
    return sum(values) if values else None


def _numbers(units: Iterable[Unit], heading: str) -> Iterator[float]:
    for text in filter(None, (unit.details.get(heading, "").strip("-–— ") for unit in units)):
        yield parse_number(re.sub(r"(?<=\d)[., ](?=\d{3}(?!\d))", "", text))
