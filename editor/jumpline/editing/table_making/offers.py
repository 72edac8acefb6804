"""Makes whole scenarios from a collection: the terrain, a game on it, and how it fares."""

from dataclasses import dataclass, replace

from jumpline.editing.table_making.games import GAMES
from jumpline.editing.table_making.terrain import COUNTRIES, make_terrain
from jumpline.model.board import Board
from jumpline.model.collection import Collection
from jumpline.model.entities import Shape
from jumpline.model.scenario import Scenario, new_scenario
from jumpline.model.terrain_types import TerrainType
from jumpline.planning.table_verdict import Verdict
from jumpline.progress import Progress, part_of, unwatched

__all__ = ["GAMES", "OFFERED", "MadeTable", "TableWish", "make_table", "offer_tables"]

OFFERED = 3


@dataclass(frozen=True)
class TableWish:
    """What kind of table is wanted."""

    board: Board
    country: str = "farmland"  # among `COUNTRIES`
    crowding: str = "normal"  # among `CROWDINGS`
    game: str | None = None  # among `GAMES`
    kept: tuple[Shape, ...] = ()  # these stay exactly as they are, with their uids
    types: tuple[TerrainType, ...] = ()  # the author's own, which kept shapes may be of


@dataclass(frozen=True)
class MadeTable:
    scenario: Scenario
    used: dict[str, float]
    notes: tuple[str, ...]
    verdict: Verdict
    sentence: str
    seed: int


def make_table(collection: Collection, wish: TableWish, seed: int, progress: Progress = unwatched) -> MadeTable:
    """Makes the one table that a wish and a seed stand for. Raises InputError if none can be made."""
    progress(0)
    shapes, notes = make_terrain(
        collection,
        wish.board,
        country=wish.country,
        crowding=wish.crowding,
        seed=seed,
        kept=wish.kept,
        types=wish.types,
    )
    empty = new_scenario(COUNTRIES[wish.country].title, wish.board)
    scenario = replace(empty, terrain=shapes, terrain_types=wish.types)
    return MadeTable(scenario, collection.used_by(shapes, wish.board), notes, Verdict(), scenario.name, seed)


def offer_tables(
    collection: Collection, wish: TableWish, first_seed: int, progress: Progress = unwatched
) -> list[MadeTable]:
    """Makes the tables of three seeds in a row."""
    return [
        make_table(collection, wish, first_seed + n, part_of(progress, n / OFFERED, (n + 1) / OFFERED))
        for n in range(OFFERED)
    ]
