"""Make me a table: what a command or a script asks for, and the answer."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from jumpline.editing.table_making.offers import MadeTable, TableWish, make_table
from jumpline.i18n import _
from jumpline.model import limits, measures
from jumpline.model.board import MM_IN, Board
from jumpline.model.collection import Collection, Measure
from jumpline.model.geometry import DIGITS
from jumpline.model.grids import GridKind
from jumpline.model.view import View
from jumpline.planning.table_verdict import Verdict
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker, UsageError

_USUAL_TABLE = {"cm": "180x120", "in": "72x48"}
_USUAL_CELL = {"cm": 10, "in": 4}
_USUAL_SCALE = 100.0
_SIZE = re.compile(r"([0-9.,]+)\s*(cm|in|ft)?\s*[x×*]\s*([0-9.,]+)\s*(cm|in|ft)?")
_LEAST_MM, _MOST_MM = 200, 20_000  # a side of the table


@dataclass(frozen=True)
class TableOptions:
    """The options that say what table it is. One that was not given is None."""

    table: str | None = None  # such as "180x120" or "6x4ft"
    scale: float | None = None
    grid: GridKind | None = None
    cell: float | None = None  # on the table

    def board_in(self, unit: Measure) -> Board:
        """Makes the board. A size with no unit of its own is in that one."""
        (across, down), unit = _table_size(self.table or _USUAL_TABLE[unit], unit)
        scale = self.scale or _USUAL_SCALE
        metres = MM_IN[unit] * scale / 1000
        width, height, cell = (
            round(across * metres, 3),
            round(down * metres, 3),
            round(_USUAL_CELL[unit] * metres, DIGITS),
        )
        board = Board(width=width, height=height, scale=scale, cell=cell, table_unit=unit).with_grid(
            self.grid or "square"
        )
        if self.cell:
            board = replace(board, cell=max(round(self.cell * metres, DIGITS), 0.001))
        if max(width, height) > limits.METRES:
            raise UsageError(_("That board is too large."))
        if 2 * board.cell > min(width, height):
            raise UsageError(_("The table must be at least two cells each way. Use smaller cells."))
        if fault := board.fault():
            raise UsageError(fault)
        return board


class GenerateResult(NamedTuple):
    data: Answer
    table: MadeTable


def ask_generate(
    collection: Collection,
    asker: Asker,
    options: TableOptions,
    *,
    country: str,
    crowding: str,
    game: str | None,
    seed: int,
    keep: View | None = None,
) -> GenerateResult:
    """Make a table. With a map to `keep`, that is its board, and its terrain is built round."""
    if keep is None:
        wish = TableWish(options.board_in(collection.measured_in), country, crowding, game)
    else:
        for option in (name for name, value in vars(options).items() if value is not None):
            asker.warn_unused(option, _("The table is that of the map that is kept."))
        if any(thing not in keep.sides for thing in keep.with_list("terrain", ()).entities()):
            asker.warn(_("Only the terrain of that map is kept, and not its units, zones or other things."))
        wish = TableWish(keep.board, country, crowding, game, keep.terrain, keep.terrain_types, keep.sides)
    table = make_table(collection, wish, seed)
    data = {
        "seed": seed,
        "used": table.used,
        "notes": list(table.notes),
        "sentence": table.sentence,
        "verdict": _describe_verdict(table.verdict),
    }
    return GenerateResult(data, table)


def _table_size(text: str, usual: Measure) -> tuple[list[float], Measure]:
    """A table's two sides, and their unit. Feet become inches."""
    found = _SIZE.fullmatch(text.strip().lower())
    message = _("“{text}” is not a table’s size. Write it like 180x120, 72x48in or 6x4ft.").format(text=text[:40])
    if found is None or found[2] not in (None, found[4]):
        raise UsageError(message)
    try:
        sides = [measures.parse_number(each) * (12 if found[4] == "ft" else 1) for each in (found[1], found[3])]
    except ValueError as error:
        raise UsageError(message) from error
    unit: Measure = usual if found[4] is None else "cm" if found[4] == "cm" else "in"
    if not all(_LEAST_MM <= side * MM_IN[unit] <= _MOST_MM for side in sides):
        message = _(
            "A table of {width} × {depth} {unit} cannot be made. Each side must be from {least} to {most} {unit}."
        )
        width, depth, least, most = map(measures.number, (*sides, _LEAST_MM / MM_IN[unit], _MOST_MM / MM_IN[unit]))
        raise UsageError(message.format(width=width, depth=depth, unit=unit, least=least, most=most))
    return sides, unit


def _describe_verdict(verdict: Verdict) -> Answer:
    drop, lane = verdict.drop, verdict.longest_lane
    return {
        "faults": list(verdict.faults),
        "arrivals": [{"side": side.id, "turns": list(turns)} for side, turns in verdict.marches],
        "cover": verdict.cover and [round(share, 4) for share in verdict.cover],
        "zones": [
            {"zone": each.zone.id, "seen_by": each.side.id, "share": round(each.share, 4)} for each in verdict.sightings
        ],
        "drop": drop and {"unit": drop.squad.id, "score": round(drop.fit, 4), "within": drop.within},
        "longest_lane": lane and round(lane, 2),
    }
