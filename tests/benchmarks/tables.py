"""How long three made tables take, and how many fare well: `python tests/benchmarks/tables.py [SEEDS]`."""

import sys
import time
from functools import partial
from pathlib import Path

from common import seconds

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing.table_making.countries import COUNTRIES
from jumpline.editing.table_making.offers import GAMES, OFFERED, TableWish, offer_tables
from jumpline.formats.collection import read_collection, starter_collection
from jumpline.model.board import Board
from jumpline.model.view import View
from jumpline.planning.sight_survey import survey_sight

BOARD = Board(width=180, height=120)
OTHER_BOARDS = {
    "hexes": BOARD.with_grid("hex_pointy"),
    "12 × 6 ft": Board(width=365.76, height=182.88, table_unit="in", cell=10.16),
}


def measure(name, collection, game, seeds, board=BOARD):
    """Prints a row. The baseline is one survey of sight, on the first table of each three."""
    times, surveys, counts, warnings = [], [], {}, 0
    for country in COUNTRIES:
        tables = []
        for first in range(1, seeds + 1, OFFERED):
            began = time.process_time()
            tables += offer_tables(collection, TableWish(board, country, game=game), first)
            times.append(time.process_time() - began)
        surveys.append(seconds(partial(survey_sight, tables[0].scenario.recast(View)), clock=time.process_time))
        counts[country] = sum(each.verdict.fares_well for each in tables)
        warnings += sum(bool(find_problems(each.scenario.recast(View))) for each in tables)
    mean = sum(times) / len(times)
    print(
        f"{name}, {game}: three in {mean:.1f} s (worst {max(times):.1f} s), {mean * len(surveys) / sum(surveys):.1f} "
        f"surveys; of {seeds} these fare well: {counts}; {warnings} have a warning",
        flush=True,
    )


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 12
    small = read_collection(Path(__file__).parents[1] / "collections" / "small-box.yaml")
    for name, collection in (("starter", starter_collection()), ("small box", small)):
        for game in GAMES:
            measure(name, collection, game, seeds)
    for name, board in OTHER_BOARDS.items():
        measure(name, starter_collection(), "meeting", seeds, board)
