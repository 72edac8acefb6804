"""Lays out a table's terrain from a collection."""

import random
from collections.abc import Iterable
from typing import NamedTuple

import shapely

from jumpline.editing.table_making.countries import COUNTRIES, CROWDINGS
from jumpline.model.board import Board
from jumpline.model.collection import Collection
from jumpline.model.entities import Shape
from jumpline.model.terrain_types import TerrainType

__all__ = ["COUNTRIES", "CROWDINGS", "MadeTerrain", "make_terrain"]


class MadeTerrain(NamedTuple):
    shapes: tuple[Shape, ...]  # from the bottom to the top, with those that were kept
    notes: tuple[str, ...]


def make_terrain(
    collection: Collection,
    board: Board,
    *,
    country: str = "farmland",
    crowding: str = "normal",
    seed: int = 1,
    kept: Iterable[Shape] = (),
    types: Iterable[TerrainType] = (),
) -> MadeTerrain:
    """Lays out terrain round what is `kept`. `types` are the scenario's own terrain types."""
    dice, shapes = random.Random(f"{country} {seed}"), list(kept)
    table = shapely.box(0, 0, board.width, board.height)
    used = collection.used_by(shapes, board)
    for piece in collection.pieces[:40]:
        if piece.size and piece.type not in ("bridge", "ford"):
            for _each in range(min(int(piece.count - used.get(piece.id, 0)), round(3 * CROWDINGS[crowding].share))):
                at = dice.uniform(0, board.width), dice.uniform(0, board.height)
                shape = collection.lay(piece, board, at, dice.uniform(0, 180))
                if table.contains(shape.geometry) and not any(shape.geometry.intersects(s.geometry) for s in shapes):
                    shapes.append(shape)
    return MadeTerrain(tuple(shapes), ())
