"""A drop method's table of outcomes, in words."""

import itertools

from jumpline.i18n import N_, _
from jumpline.model.drop_methods import DropMethod, Faces
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES

ROW_NAMES = {
    "off_board": N_("Off the board"),
    "deep_water": N_("In deep water"),
    "enemy": N_("Near the enemy"),
    "rough": N_("On rough ground"),
    "clear": N_("Anywhere else"),
}


def _outcome_name(key: str) -> str:
    return _(OUTCOME_NAMES[Outcome[key.upper()]])


def table_text(faces: Faces) -> str:
    """What each face of a die gives, such as "1 killed, 2–3 wounded, 4–6 unhurt"."""
    said = []
    for key, run in itertools.groupby(enumerate(faces, 1), lambda each: each[1]):
        first, *rest = (face for face, _key in run)
        span = f"{first}–{rest[-1]}" if rest else str(first)
        said.append(f"{span} {_outcome_name(key).lower()}")
    return ", ".join(said)


def outcome_row(data: DropMethod, key: str) -> tuple[str, str]:
    """One row of the table: where it lands, and what follows."""
    faces = getattr(data.outcomes, key)
    outcome = f"d{len(faces)}: {table_text(faces)}" if len(faces) > 1 else _outcome_name(faces[0])
    return _(ROW_NAMES[key]), outcome


def outcome_rows(data: DropMethod, *, water_goes_on: bool) -> list[tuple[str, str]]:
    """The whole table, in the order in which it is read."""
    rows = [outcome_row(data, key) for key in ROW_NAMES]
    if water_goes_on:
        where = _("Off the board, with its centre in deep water") if data.radius else _("Off the board, in deep water")
        _name, outcome = outcome_row(data, "deep_water")
        rows.insert(0, (where, outcome))
    return rows
