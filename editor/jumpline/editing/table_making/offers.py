"""Makes whole scenarios from a collection: the terrain, a game on it, and how it fares."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from jumpline.editing.table_making.game_layout import lay_battle
from jumpline.editing.table_making.games import GAMES
from jumpline.editing.table_making.raid_layout import lay_raid
from jumpline.editing.table_making.screening import Spared
from jumpline.editing.table_making.terrain import COUNTRIES, make_terrain
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.collection import Collection
from jumpline.model.entities import Shape, Side
from jumpline.model.geometry import Geometry
from jumpline.model.scenario import Scenario, new_scenario
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View
from jumpline.planning.table_verdict import Verdict, judge_ground
from jumpline.planning.table_verdict_words import verdict_sentence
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
    sides: tuple[Side, ...] = ()  # his own too, whose secrets they may be; the first two play the game
    clear: tuple[Geometry, ...] = ()  # ground on which no terrain is laid, since his units or the like stand there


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
    board = wish.board
    shapes, notes = make_terrain(
        collection,
        board,
        country=wish.country,
        crowding=wish.crowding,
        seed=seed,
        kept=wish.kept,
        types=wish.types,
        clear=wish.clear,
    )
    name = _("{country}, seed {seed}").format(country=COUNTRIES[wish.country].title, seed=seed)
    table = new_scenario(name, board)
    ours = {each.id for each in wish.sides}
    sides = [*wish.sides, *(each for each in table.sides if each.id not in ours)][: max(len(ours), 2)]
    table = collection.with_types_in(replace(table, terrain=shapes, terrain_types=wish.types, sides=tuple(sides)))
    dice, judging = random.Random(f"{wish.game} {seed}"), part_of(progress, 0.2, 1)
    if wish.game is None:
        verdict = judge_ground(table.recast(View), judging)
    elif wish.game == "raid":
        table, verdict = lay_raid(table, dice, judging)
    else:
        spared = Spared(frozenset(each.uid for each in wish.kept), wish.clear)
        table, verdict = lay_battle(table, collection, wish.game, dice, spared, judging)
    used = collection.used_by(table.terrain, board)
    return MadeTable(table, used, notes, verdict, verdict_sentence(board, verdict), seed)


def offer_tables(
    collection: Collection, wish: TableWish, first_seed: int, progress: Progress = unwatched
) -> Iterator[MadeTable]:
    """Yields the tables of three seeds in a row, each as soon as it is made."""
    for n in range(OFFERED):
        yield make_table(collection, wish, first_seed + n, part_of(progress, n / OFFERED, (n + 1) / OFFERED))
