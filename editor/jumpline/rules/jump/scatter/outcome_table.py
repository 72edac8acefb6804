"""A drop method's table of outcomes, in words."""

import itertools

from jumpline.model.drop_methods import DropMethod, Faces
from jumpline.model.wording import say

ROWS = ("off_board", "deep_water", "enemy", "rough", "clear")


def row_name(key: str) -> str:
    return say(f"drop.lands.{key}")


def _outcome_name(key: str) -> str:
    return say(f"drop.outcome.{key}")


def table_text(faces: Faces) -> str:
    """What each face of a die gives, such as "1 killed, 2–3 wounded, 4–6 unhurt"."""
    said = []
    for key, run in itertools.groupby(enumerate(faces, 1), lambda each: each[1]):
        first, *rest = (face for face, _key in run)
        span = f"{first}–{rest[-1]}" if rest else str(first)
        if name := _outcome_name(key):
            said.append(f"{span} {name[:1].lower()}{name[1:]}")
    return ", ".join(said)


def outcome_row(data: DropMethod, key: str) -> tuple[str, str]:
    """One row of the table: where it lands, and what follows."""
    faces = getattr(data.outcomes, key)
    outcome = f"d{len(faces)}: {table_text(faces)}" if len(faces) > 1 else _outcome_name(faces[0])
    return row_name(key), outcome


def outcome_rows(data: DropMethod, *, water_goes_on: bool) -> list[tuple[str, str]]:
    """The whole table, in the order in which it is read."""
    rows = [outcome_row(data, key) for key in ROWS]
    if water_goes_on:
        where = row_name("off_board_centre_in_water" if data.radius else "off_board_in_water")
        _name, outcome = outcome_row(data, "deep_water")
        rows.insert(0, (where, outcome))
    return [row for row in rows if all(row)]
