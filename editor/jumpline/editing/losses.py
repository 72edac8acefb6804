"""Telling the user what a change of the whole map has cost."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np

from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.entities import Entity, Shape
from jumpline.model.grid_holds import hold_of, place_of
from jumpline.model.grids import Grid
from jumpline.model.transform import Transform

_MOST_NAMED = 8


def naming(scenario: Content, template: str, things: Sequence[Entity]) -> list[str]:
    """A note with the things' {names} in it, or none if there are no things."""
    counts = Counter(scenario.title_of(each) for each in things)
    return _listing(template, [name if count == 1 else f"{name} ({count})" for name, count in counts.items()])


def _listing(template: str, names: list[str]) -> list[str]:
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], _("and {count} more").format(count=len(names) - _MOST_NAMED)]
    return [template.format(names=", ".join(names))] if names else []


def edge_losses(before: Content, after: Content, uids: Collection[int], by: Transform) -> list[str]:
    """Notes of what the edges did to things that a transform should have taken from cell to cell."""
    board, now = after.board, {each.uid: each for each in after.among(uids)}
    moved, fallen = list[Entity](), list[Entity]()
    for thing in before.among(uids):
        if (was := place_of(thing)) and (at := place_of(now[thing.uid])) and board.holds(was):
            if not board.holds(at):
                fallen.append(thing)
            elif math.dist(at, by.point(was)) > board.cell / 4:
                moved.append(thing)
    return [
        *naming(before, _("These had to move in from the edge: {names}."), moved),
        *naming(before, _("These are now off the table: {names}."), fallen),
        *_recounted(before, after, _("The edge changes how many hexes of these are in play: {names}."), int.__ne__),
    ]


def shrunken_terrain(before: Content, after: Content) -> list[str]:
    """A note of the painted terrain that is left with half of its hexes, or fewer."""
    template = _("These lose half of their hexes or more: {names}.")
    return _recounted(before, after, template, lambda old, new: 0 < old >= 2 * new)


def _recounted(before: Content, after: Content, template: str, matters: Callable[[int, int], bool]) -> list[str]:
    grid = before.board.cells
    if not grid.on_mat:
        return []
    parts: dict[int, list[Shape]] = {each.uid: [] for each in before.terrain}
    of_one = list[Shape]()
    for shape in after.terrain:  # a shape that fell apart is followed by its other pieces
        of_one = parts.get(shape.uid, of_one)
        of_one.append(shape)
    names = []
    for shape in (each for each in before.terrain if hold_of(each, grid) == "cells"):
        old, new = (
            _cells_in_play(shape, grid),
            sum(_cells_in_play(each, after.board.cells) for each in parts[shape.uid]),
        )
        if matters(old, new):
            names.append(_("{name} (from {old} to {new})").format(name=before.title_of(shape), old=old, new=new))
    return _listing(template, names)


def _cells_in_play(shape: Shape, grid: Grid) -> int:
    return int(np.sum(shape.holds(*grid.centres(*grid.cells_in(shape.bounds)))))
