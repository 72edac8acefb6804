"""The API's way to make a table from one's own terrain."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any

from jumpline.api.asking import asker_for, check_optional, check_value
from jumpline.api.scenario import Scenario
from jumpline.editing.table_making.countries import COUNTRIES, CROWDINGS
from jumpline.editing.table_making.games import GAMES
from jumpline.formats import schema
from jumpline.formats.collection import read_collection, starter_collection
from jumpline.formats.values import Word
from jumpline.model.grids import GRIDS
from jumpline.session.session import Session


def generate(
    collection: str | PathLike[str] | None = None,
    *,
    table: str | None = None,
    country: str = "farmland",
    crowding: str = "normal",
    game: str | None = None,
    seed: int = 1,
    scale: float | None = None,
    grid: str | None = None,
    cell: float | None = None,
    keep: Scenario | None = None,
) -> dict[str, Any]:
    """A new table from the pieces of a collection, perhaps with a game on it, and how it fares.

    Args:
        collection: The file of a collection, as YAML or a table. By default it is the starter.
        table: Its size in the collection's measure, such as "180x120"; or in another, such as "6x4ft".
        country: "farmland", "village", "river", "hills", "woodland" or "bocage".
        crowding: "sparse", "normal" or "crowded".
        game: "meeting", "attack" or "raid". By default there is only terrain.
        seed: With the same options and collection, it always gives the same table.
        scale: The ground scale, 1:N. By default it is 100.
        grid: "square", "hex_flat" or "hex_pointy".
        cell: A cell's size, in the table's measure.
        keep: From `load`. Its board and terrain are kept, and the rest is built round them.

    Returns:
        `seed`, `used`, `notes`, `sentence` and `verdict`, as `jumpline generate --json` gives them.
        In place of `output`, `scenario` is the table.

    Raises:
        InputError: The collection cannot be read, an option is out of range, or no table can be made.

    Example:
        `jumpline.save(jumpline.generate("club.yaml", country="river", game="raid")["scenario"], "raid.yaml")`
    """
    from jumpline.questions.generating import TableOptions, ask_generate  # only now, so that others start quickly

    options = TableOptions(
        None if table is None else str(table),
        check_optional(schema.BOARD.values["scale"], scale),
        check_optional(Word.of(*GRIDS), grid),
        check_optional(schema.SIZE, cell),
    )
    doubts: list[object] = []
    data, made = ask_generate(
        starter_collection() if collection is None else read_collection(Path(collection), doubts.append),
        asker_for(doubts.append),
        options,
        country=check_value(Word.of(*COUNTRIES), country),
        crowding=check_value(Word.of(*CROWDINGS), crowding),
        game=check_optional(Word.of(*GAMES), game),
        seed=check_value(schema.SEED, seed),
        keep=keep._session.view if keep else None,
    )
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=2)
    return {"scenario": Scenario(Session(made.scenario)), **data}
