"""Makes whole scenarios from a collection: the terrain, a game on it, and how it fares."""

import itertools
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from jumpline.checks.march_checks import leaking_barriers
from jumpline.checks.scenario_checks import find_problems
from jumpline.checks.terrain_checks import rivers_that_stop
from jumpline.editing.table_making.claiming import claim_pieces
from jumpline.editing.table_making.game_layout import lay_battle
from jumpline.editing.table_making.games import GAMES
from jumpline.editing.table_making.moving import Spared
from jumpline.editing.table_making.raid_layout import lay_raid
from jumpline.editing.table_making.terrain import COUNTRIES, make_terrain
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.collection import Collection
from jumpline.model.entities import Shape, Side
from jumpline.model.geometry import Geometry
from jumpline.model.scenario import Scenario, new_scenario
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View
from jumpline.planning.table_verdict import Verdict, cover_of_halves, judge_ground
from jumpline.planning.table_verdict_words import verdict_sentence
from jumpline.progress import Progress, part_of, unwatched

__all__ = ["GAMES", "OFFERED", "MadeTable", "TableWish", "make_table", "offer_tables"]

OFFERED = 3
_MOST_TERRAINS = {None: 7, "meeting": 3, "attack": 3, "raid": 1}  # that are tried for a seed
_SPARE_TERRAINS = 1  # to take the place of one of which `check` warns
_MOST_SHAPES = 100  # in all, after which no more are tried, as each costs by its shapes; with no game, more
_NEXT_TO_NOTHING = 0.06  # of the ground that kept shapes cover
_NEXT_TERRAIN = 10**9  # past every seed that can be typed


@dataclass(frozen=True)
class TableWish:
    """What kind of table is wanted."""

    board: Board
    country: str = "farmland"  # among `COUNTRIES`
    crowding: str = "normal"  # among `CROWDINGS`
    game: str | None = None  # among `GAMES`
    kept: tuple[Shape, ...] = ()  # these stay where they are, with their uids; see `claim_pieces`
    types: tuple[TerrainType, ...] = ()  # the author's own, which kept shapes may be of
    sides: tuple[Side, ...] = ()  # his own too, whose secrets they may be; the first two play the game
    clear: tuple[Geometry, ...] = ()  # ground on which no terrain is laid, since his units or the like stand there
    locked: frozenset[int] = frozenset()  # the uids of kept shapes whose width must not change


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
    claimed = claim_pieces(collection, wish.board, wish.kept, wish.locked)
    wish = replace(wish, kept=claimed.shapes)
    made: list[tuple[Scenario, tuple[str, ...]]] = []

    def tables() -> Iterator[Scenario]:
        """Yields the seed's terrains as they are asked for, but none that needs more excuses than the first."""
        sound = _sound_tables(collection, wish, seed, part_of(progress, 0, 0))
        for table, notes in itertools.islice(sound, _MOST_TERRAINS[wish.game]):
            made.append((table, notes))
            if len(notes) <= len(made[0][1]):
                yield table
            if sum(len(each.terrain) for each, _notes in made) > _MOST_SHAPES * (1 if wish.game else 3):
                return

    dice, judging = random.Random(f"{wish.game} {seed}"), part_of(progress, 0.2, 0.95)
    if wish.game is None:
        table = _evenest(tables())
        verdict = judge_ground(table.recast(View), judging)
    elif wish.game == "raid":
        table, verdict = lay_raid(next(tables()), dice, judging, collection)
    else:
        spared = Spared(frozenset(each.uid for each in wish.kept), wish.clear)
        table, verdict = lay_battle(tables(), collection, wish.game, dice, spared, judging)
    _source, notes = max(made, key=lambda each: len(_uids(each[0]) & _uids(table)))
    verdict = replace(verdict, warnings=_warnings(table, wish, part_of(progress, 0.95, 1)))
    notes = (*_note_if_full(table, wish), *claimed.notes, *notes)
    used = collection.used_by(table.terrain, wish.board)
    return MadeTable(table, used, notes, verdict, verdict_sentence(wish.board, verdict), seed)


def _note_if_full(table: Scenario, wish: TableWish) -> Iterator[str]:
    """Says why the tables of all seeds look alike, if next to nothing was added to what is kept."""
    kept = {each.uid for each in wish.kept}
    added = [each.geometry.area for each in table.terrain if each.uid not in kept]
    if not added:
        yield _("There is no terrain left to add: the table is full enough, or no spare piece fits.")
    elif sum(added) < _NEXT_TO_NOTHING * sum(each.geometry.area for each in wish.kept):
        yield _("There is almost nothing left to add, so the tables look alike. Let some pieces go to see others.")


def _warnings(table: Scenario, wish: TableWish, progress: Progress) -> tuple[str, ...]:
    """What `check` says. A kept river's loose end is not excused by a hill or a house that chanced to fall near it."""
    kept = {each.uid for each in wish.kept}
    waters = table.with_list("terrain", (s for s in table.terrain if s.uid in kept or table.types[s.type].water))
    loose = (each for each in rivers_that_stop(waters) if each.subject in kept)
    return tuple(dict.fromkeys(each.message for each in (*loose, *find_problems(table.recast(View), progress))))


def _uids(table: Scenario) -> set[int]:
    return {each.uid for each in table.terrain}


def _evenest(tables: Iterable[Scenario]) -> Scenario:
    """The first table whose halves have like cover, or else the nearest to it."""
    tried = []
    for table in tables:
        tried.append((cover_of_halves(table).unlikeness, table))
        if tried[-1][0] <= 1:
            break
    return min(tried, key=lambda each: each[0])[1]


def _sound_tables(
    collection: Collection, wish: TableWish, seed: int, progress: Progress
) -> Iterator[tuple[Scenario, tuple[str, ...]]]:
    """A seed's terrains, with no end. One that `check` warns of is passed over, unless what is kept may be why."""
    spare = 0 if wish.kept else _SPARE_TERRAINS
    for number in itertools.count():
        progress(0)
        table, notes = _bare_table(collection, wish, seed, number)
        leaks = leaking_barriers(table, progress) if wish.game in ("meeting", "attack") else ()  # if units march
        if spare and (any(leaks) or find_problems(table.recast(View), progress)):
            spare -= 1
        else:
            yield table, notes


def _bare_table(collection: Collection, wish: TableWish, seed: int, number: int) -> tuple[Scenario, tuple[str, ...]]:
    """One of a seed's terrains, with its notes and no game."""
    board = wish.board
    shapes, notes = make_terrain(
        collection,
        board,
        country=wish.country,
        crowding=wish.crowding,
        seed=seed + number * _NEXT_TERRAIN,
        kept=wish.kept,
        types=wish.types,
        clear=wish.clear,
    )
    name = _("{country}, seed {seed}").format(country=COUNTRIES[wish.country].title, seed=seed)
    table = new_scenario(name, board)
    ours = {each.id for each in wish.sides}
    sides = [*wish.sides, *(each for each in table.sides if each.id not in ours)][: max(len(ours), 2)]
    table = replace(table, terrain=shapes, terrain_types=wish.types, sides=tuple(sides))
    return collection.with_types_in(table), notes


def offer_tables(
    collection: Collection, wish: TableWish, first_seed: int, progress: Progress = unwatched
) -> Iterator[MadeTable]:
    """Yields the tables of three seeds in a row, each as soon as it is made."""
    for n in range(OFFERED):
        yield make_table(collection, wish, first_seed + n, part_of(progress, n / OFFERED, (n + 1) / OFFERED))
