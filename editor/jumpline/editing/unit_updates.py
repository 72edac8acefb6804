"""Bringing a unit that a scenario already has up to date with its row in a table."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from jumpline.editing import forces
from jumpline.formats.forces.cell_values import UNIT_KEYS
from jumpline.formats.forces.reading import UnitRow, UnitRows, as_written
from jumpline.formats.forces.words import MAP_FIELDS, fold_text
from jumpline.i18n import cut_short
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.measures import number


def updated_unit(board: Board, old: Unit, row: UnitRow, found: UnitRows, matched_words: Collection[str]) -> Unit:
    """A unit with what its row gives, apart from its place and its references.

    A blank cell changes nothing, unless it is in one of the author's own columns. `matched_words` are those for kinds
    that he has just answered about.
    """
    unit = old
    cleared = [*found.own_titles, *(as_written(found.titles[key]) for key in row.references)]
    if row.kind:
        heading = as_written(found.titles["kind"])
        # The same word as last time keeps the symbol that he chose for it then.
        if old.details.get(heading) != row.kind_word or fold_text(row.kind_word) in matched_words:
            cleared.append(heading)
            unit = unit if row.kind == old.kind else _with_kind(unit, row.kind)
    if row.size:
        cleared.append(as_written(found.titles["size"]))
        unit = unit if row.size == old.strength else _with_size(board, unit, row.size)
    details = unit.details
    for heading in (*cleared, *row.details):
        details = details.with_text(heading, row.details.get(heading, ""))
    keys = {key: value for key, value in row.keys.items() if key not in MAP_FIELDS}
    mp = old.mp if row.mp is None else row.mp
    return replace(unit, details=details, mp=mp, arrives=row.arrives or old.arrives, **keys)


def list_changes(old: Unit, new: Unit, titles: Mapping[str, str]) -> list[str]:
    """What differs between two states of a unit, under the author's `titles` for the fields."""

    def cells(unit: Unit) -> dict[str, str]:
        shown = {"kind": unit.kind_title, "size": unit.strength, "mp": unit.mp and number(unit.mp)}
        values = {key: shown.get(key, getattr(unit, key, None)) for key in titles}
        written = {
            key: UNIT_KEYS[key].write(value) if key in UNIT_KEYS and value is not None else str(value or "")
            for key, value in values.items()
        }
        return {**unit.details, **{titles[key]: text for key, text in written.items()}}

    before, after = cells(old), cells(new)
    pairs = ((title, before.get(title) or "—", after.get(title) or "—") for title in after | before)
    return [f"{title}: {cut_short(was, 24)} → {cut_short(now, 24)}" for title, was, now in pairs if was != now]


def _with_kind(unit: Unit, kind: str) -> Unit:
    """One that has a jump line keeps it, since that is its place."""
    return replace(unit, kind=kind) if unit.jump else forces.with_kind(unit, kind)


def _with_size(board: Board, unit: Unit, men: int) -> Unit:
    """A squad that outgrows its figures becomes a stand where they stood."""
    if unit.figures and unit.centre and men > limits.JUMPING_MEN:
        return forces.place_unit(board, replace(unit, figures=(), size=men), unit.centre)
    return forces.with_strength(board, unit, men)
