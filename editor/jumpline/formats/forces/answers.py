"""What the author has said about his table, in the preview or on the command line."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

TitleRole = Literal["side", "formation", "unit", "skip"]


@dataclass(frozen=True, kw_only=True)
class Answers:
    """Whatever is not said here is guessed. The author's words are keyed as `fold_text` gives them."""

    titles: Mapping[int, TitleRole] = field(default_factory=dict)  # by row
    parents: Mapping[int, int | None] = field(default_factory=dict)  # the title that each lies within, by their rows
    kinds: Mapping[str, str] = field(default_factory=dict)  # the symbol for each word
    sides: Mapping[str, str | None] = field(default_factory=dict)  # our id for each; None makes a side of it
    join: str | None = None  # the side of the units whose rows name none
    size: int | None = None  # of the units whose rows give none; with none, as suits the scale
    repeats_sides: bool = True  # a blank cell means the same as the one above
    repeats_formations: bool = True
    skipped_rows: Collection[int] = ()
    skips_bad_rows: bool = False
    updates_units_there: bool = False  # those that the scenario already has, instead of adding them again
    rows_wanted_again: Collection[int] = ()  # those that are the same as their units, to be added even so
    skipped_updates: Collection[int] = ()  # the rows that differ from their units, which are to stay as they are


NO_ANSWERS = Answers()
