"""What the ruler says of a line: its range band, the target's cover, and the verdict in plain words."""

import numpy as np

from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import EPSILON, Point
from jumpline.model.ground import terrain_of
from jumpline.model.hills import hill_levels
from jumpline.model.terrain_types import TerrainType
from jumpline.rules.sight.landscape import landscape_of
from jumpline.rules.sight.lines import Block, Sightline

_SHORT, _MEDIUM = 30, 60  # metres, as published
# With their articles, which a translation cannot work out from a title.
_NOUNS = {
    "woods": N_("the wood"),
    "orchard": N_("the orchard"),
    "hedge": N_("the hedge"),
    "wall": N_("the wall"),
    "building": N_("the building"),
    "vineyard": N_("the vineyard"),
    "town": N_("the town block"),
    "ruin": N_("the ruin"),
    "bunker": N_("the bunker"),
    "hill": N_("the hill"),
    "ridge": N_("the ridge"),
}


def band_text(board: Board, distance: float) -> str:
    """Name the range band that a distance in metres falls in, with its limit on the table."""
    if distance <= _SHORT + EPSILON:
        text, limit = _("Short range (to {length})"), _SHORT
    elif distance <= _MEDIUM + EPSILON:
        text, limit = _("Medium range (to {length})"), _MEDIUM
    else:
        text, limit = _("Long range (over {length})"), _MEDIUM
    return text.format(length=measures.length(board, limit, exact=True))


def cover_text(scenario: Content, at: Point) -> str:
    """Say what cover a man has at a point."""
    terrain = terrain_of(scenario)
    kind = terrain.types[terrain.layer_at(at)]
    if not kind.cover:
        return _("Not in cover")
    return _("Cover {value} ({terrain})").format(value=measures.number(kind.cover, 2), terrain=kind.title)


def blocker_of(scenario: Content, start: Point, end: Point, line: Sightline) -> Shape | None:
    """Return the terrain or the high ground that blocks a line. Of hills, it is the highest there."""
    if line.blocker is None:
        return None
    if line.block == Block.TERRAIN:
        return line.blocker.shape
    share = (line.blocker.start + line.blocker.end) / 2 / line.distance
    x, y = (np.array([first + (last - first) * share]) for first, last in zip(start, end, strict=True))
    levels = hill_levels(scenario)
    there = [shape for shape in landscape_of(scenario).relief if shape.holds(x, y)[0]]
    return max(there, key=lambda shape: levels.get(shape.uid, np.inf), default=None)  # a ridge stands on any hill


def verdict_text(scenario: Content, line: Sightline, blocker: Shape | None) -> str:
    """Say whether a line is clear, or what blocks it. The `blocker` is from `blocker_of`."""
    if line.blocked_at is None:
        return _("In sight")
    if line.blocker is None:
        limit = _unbroken(measures.length(scenario.board, line.blocked_at, exact=True))
        return _("Too far to see: sight ends at {length}").format(length=limit)
    what = _name(scenario.types[blocker.type], blocker.name) if blocker else _name(line.blocker.kind, "")
    if line.block == Block.TERRAIN:
        after = _unbroken(measures.length(scenario.board, line.blocked_at))
        return _("Blocked by {what} after {length}").format(what=what, length=after)
    if line.blocker.ground + scenario.rules.eye_height <= max(line.heights):  # one end stands as high as it
        return _("Out of sight behind the brow of {what}").format(what=what)
    return _("Out of sight behind {what}").format(what=what)


def _unbroken(length: str) -> str:
    return length.replace(" ", "\N{NO-BREAK SPACE}")


def _name(kind: TerrainType, own_name: str) -> str:
    if kind.id in _NOUNS and not (kind.name or own_name):
        return _(_NOUNS[kind.id])
    return _("“{name}”").format(name=own_name or kind.title)
