"""The API's question about building a map with one's own terrain."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any

from jumpline.api.asking import asker_for
from jumpline.api.scenario import Scenario
from jumpline.formats.collection import read_collection, starter_collection


def fit(scenario: Scenario, collection: str | PathLike[str] | None = None) -> dict[str, Any]:
    """Which pieces of a collection build a map, what is short, and a copy that is redrawn with them.

    Args:
        scenario: From `load`. It is not changed.
        collection: The file of a collection, as YAML or a table. By default it is the starter.

    Returns:
        `can_build`, `used`, `missing`, `shapes`, `notes` and `changes`, as `jumpline fit --json` gives them.
        In place of `output`, `scenario` is the copy, with no game.

    Raises:
        InputError: The collection cannot be read, or the map is too large to fit.

    Example:
        `jumpline.save(jumpline.fit(game, "club.yaml")["scenario"], "ours.yaml")`
    """
    from jumpline.questions.fitting import ask_fit  # only now, so that other questions start quickly

    doubts: list[object] = []
    pieces = starter_collection() if collection is None else read_collection(Path(collection), doubts.append)
    data, copy, _sentences = ask_fit(scenario._session, asker_for(doubts.append), pieces)
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=2)
    return {"scenario": Scenario(copy.session), **data}
