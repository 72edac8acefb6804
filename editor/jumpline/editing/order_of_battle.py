"""Making the units of an order of battle for a scenario, and saying what had to be made up."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from jumpline.editing import jumping_stands, other_board, table_units
from jumpline.editing.matching import LOST_REFERENCES, Formations, FreeIds, Names, Sides, columns_to_publish
from jumpline.editing.unit_updates import list_changes, updated_unit
from jumpline.formats.forces.answers import NO_ANSWERS, Answers
from jumpline.formats.forces.kinds import SYMBOL_TITLES, guess_symbol, is_guess
from jumpline.formats.forces.reading import UnitRow, UnitRows, as_written
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import fold_text
from jumpline.i18n import _, few, ngettext
from jumpline.model import limits
from jumpline.model.entities import UNIT_KINDS, Entity, Side, Unit
from jumpline.model.entities.forces import MEN, too_many_men
from jumpline.model.strength import stands_text, strength_text, total_text
from jumpline.model.view import View
from jumpline.problems import InputError, Problem

_Identity = tuple[str, str | None, str | None]  # a name, side and formation
_MOST_NAMED = 20


class AddedForces(NamedTuple):
    things: list[Entity]  # the units, and the sides and divisions that were made or filled in for them
    units: list[Unit]
    notes: list[str]
    by_row: Mapping[int, Unit]
    needs_a_look: bool  # something was guessed, made up or left out, which he should see before it goes in
    rows_there: Collection[int]  # those whose units are there and are not updated, whether or not they were added again
    warnings: list[str]  # about those
    public: tuple[str, ...]  # the columns that every side may now see
    updated: Mapping[int, Unit]  # by row, the scenario's own units as the table changes them
    rows_declined: Collection[int]  # those that would have changed their units, but are unticked
    bad: list[Problem]  # in the rows that were left out for it
    rows_unsized: Collection[int]  # those whose units' sizes were made up


def usual_side(view: View) -> str | None:
    """Return the side that new units join unless another is named: the viewer's, or else the first."""
    return view.view_of or (view.sides[0].id if view.sides else None)


def add_forces(view: View, found: UnitRows, answers: Answers = NO_ANSWERS) -> AddedForces:
    """Make a table's units, with the sides and formations that they need, and notes on what was made up.

    Raises InputError if the viewer may add none of them, or as `read_units` does for rows that make no unit.
    """
    muster = _Muster(view, found, answers)
    for unit_row in found.unit_rows:
        try:
            muster.add_row(unit_row)
        except InputError as error:
            muster.bad += [replace(each, line=unit_row.row) for each in error.problems]
    has_units = muster.units or muster.there or muster.updated or muster.declined
    if len(muster.bad) > len(found.bad) and not (answers.skips_bad_rows and has_units):
        raise InputError(*muster.bad)
    if not has_units:
        raise InputError(_("Every unit in the table belongs to another side."))
    units = list(muster.units.values())
    things: list[Entity] = [*muster.sides.made, *muster.formations.changed(), *units, *muster.updated.values()]
    doubts = muster.list_doubts()
    notes = [*muster.list_totals(), *doubts, *muster.list_remarks()]
    needs_a_look = bool(doubts or muster.there or muster.updated)
    return AddedForces(
        things,
        units,
        notes,
        muster.units,
        needs_a_look,
        muster.there,
        muster.warn(),
        muster.public,
        muster.updated,
        muster.declined,
        muster.bad,
        {each.row for each in found.unit_rows if table_units.lacks_size(each)},
    )


class _Muster:
    """The forces as they grow, row by row, and what has been left out or made up on the way."""

    def __init__(self, view: View, found: UnitRows, answers: Answers) -> None:
        self._view = view
        self._found = found
        self._answers = answers
        self._usual_side = view.view_of or answers.join or usual_side(view)
        self.sides = Sides(view, (each.side for each in found.unit_rows), answers.sides, self._usual_side)
        self.formations = Formations(view.divisions)
        self.units: dict[int, Unit] = {}  # by row
        self.there: dict[int, str] = {}  # by row, the names of those that the scenario already has
        self.updated: dict[int, Unit] = {}  # by row
        self.declined: set[int] = set()  # the rows that differ from their units, and are unticked
        self.bad = list(found.bad)
        self._size = answers.size or table_units.usual_size(view.board)
        self._changes: list[str] = []
        self._unmoved: list[str] = []
        self._unmatched: defaultdict[_Identity, deque[Unit]] = defaultdict(deque)
        for unit in view.units:
            self._unmatched[_identity(unit.title, unit.side, unit.division)].append(unit)
        self.public, self._kept_private = columns_to_publish(view, found.public)
        self._used_rows: list[UnitRow] = []
        self._taken_ids = {unit.id for unit in view.units}
        # A made-up id must not take one that a later row gives.
        self._free_ids = FreeIds(self._taken_ids | {each.id for each in found.unit_rows})
        self._names = {
            "zone": Names(view.zones),
            "entry": Names(view.entries),
            "objective": Names(view.objectives),
            "drop": Names(view.methods.values()),
        }
        self._entry_turns: dict[str | None, int | None] = {each.id: each.turn for each in view.entries}
        self._lost: dict[str, list[str]] = {key: [] for key in LOST_REFERENCES}
        self._foreign_units: list[str] = []
        self._replaced_ids: list[str] = []
        self._grounded: list[str] = []
        self._divided: list[str] = []
        self._from_another_board: list[str] = []
        self._off_the_board: list[str] = []

    def add_row(self, unit_row: UnitRow) -> None:
        side = self.sides.id_for(unit_row.side)
        if self._view.view_of not in (None, side):
            self._foreign_units.append(unit_row.name or unit_row.id)
            return
        division = self.formations.id_for(unit_row.formations, side)
        identity = _identity(unit_row.name or unit_row.id, side, division)
        if namesakes := self._unmatched[identity]:
            old = next((each for each in namesakes if each.id == unit_row.id), namesakes[0])
            namesakes.remove(old)
            if self._answers.updates_units_there and self._update(old, unit_row):
                return
            self.there[unit_row.row] = unit_row.name or unit_row.id
            if self._answers.updates_units_there and unit_row.row not in self._answers.rows_wanted_again:
                return
        unit = replace(
            table_units.unit_of_row(unit_row, self._id_for(unit_row), self._size), side=side, division=division
        )
        unit = self._on_our_board(self._with_references(unit, unit_row), unit_row)
        unit = self._fit_to_jump(unit if unit_row.at else table_units.sent_aloft(unit, unit_row))
        self.units[unit_row.row] = table_units.shown_to_scale(self._view.board, unit, unit_row)
        self._used_rows.append(unit_row)

    def _fit_to_jump(self, unit: Unit) -> Unit:
        """Divide a large unit in the air into stands. With too many stands or loads, it starts on the ground."""
        divided = jumping_stands.with_stands_to_jump(unit)
        if divided is not unit:
            self._divided.append(f"{unit.title} ({stands_text(divided.figure_count)})")
        if not divided.jumps or divided.places <= limits.JUMPING_MEN:
            return divided
        if unit.jump:
            raise InputError(too_many_men())
        self._grounded.append(unit.title)
        return unit.starting(in_the_air=False)

    def _on_our_board(self, unit: Unit, unit_row: UnitRow) -> Unit:
        """Give a unit its size on the table, and its place. If that is no place here, it waits in the tray."""
        board = self._view.board
        source = unit_row.board or board
        unit = other_board.rescale_thing(table_units.placed(source, unit, unit_row), source, board)
        if other_board.points_of(unit) and not other_board.is_same_board(source, board):
            self._from_another_board.append(unit.title)
        elif unit.centre and not board.holds(unit.centre):
            self._off_the_board.append(unit.title)
        else:
            return unit
        return other_board.put_in_tray(unit, board)

    def _update(self, old: Unit, unit_row: UnitRow) -> bool:
        """Change a unit as its row says. Returns False if the row has nothing new."""
        if unit_row.at and (not old.centre or math.dist(old.centre, unit_row.at) > table_units.ROUNDING):
            self._unmoved.append(old.title)
        unit = updated_unit(self._view.board, old, unit_row, self._found, self._answers.kinds)
        unit = self._with_references(unit, unit_row)
        if unit == old:
            return False
        if unit_row.row in self._answers.skipped_updates:
            self.declined.add(unit_row.row)
            return True
        self.updated[unit_row.row] = unit = self._fit_to_jump(unit)
        if changes := list_changes(old, unit, self._found.titles):
            self._changes.append(f"    {unit.title} ({'; '.join(changes)})")
        return True

    def _id_for(self, unit_row: UnitRow) -> str:
        id = unit_row.id
        if id and id in self._taken_ids:
            self._replaced_ids.append(id)
        if not id or id in self._taken_ids:
            id = self._free_ids.take(id or unit_row.name[:40])
        self._taken_ids.add(id)
        return id

    def _with_references(self, unit: Unit, unit_row: UnitRow) -> Unit:
        """Give a unit its zone, entry and the like. The words for one that the scenario lacks stay in its details."""
        for key, word in unit_row.references.items():
            if id := self._names[key].find(word):
                unit = replace(unit, **{key: id})  # type: ignore[arg-type]
            else:
                self._lost[key].append(word)
                unit = replace(unit, details=unit.details.with_text(as_written(self._found.titles[key]), word))
        turn = self._entry_turns.get(unit.entry) or 1
        return replace(unit, arrives=turn) if isinstance(unit.arrives, int) and turn > unit.arrives else unit

    def warn(self) -> list[str]:
        """What to say of the units that the scenario already has, with a line of changes for each that is updated."""
        doubled = [name for row, name in self.there.items() if row in self.units]
        left_out = [name for row, name in self.there.items() if row not in self.units]
        listed = (
            (_("These units are already in the scenario, so their rows are unticked: {names}."), left_out),
            (_("These units were already in the scenario, and are added a second time: {names}."), doubled),
        )
        count = len(self.updated)
        updated = ngettext("{count} unit will be updated: {names}.", "{count} units will be updated: {names}.", count)
        unmoved = _("These units keep the places that they have in the scenario, whatever their rows say: {names}.")
        return [
            *_fill_in([(updated, [unit.title for unit in self.updated.values()])], 5, count=count),
            *self._changes[:_MOST_NAMED],
            *_fill_in([*listed, (unmoved, self._unmoved)], 5),
        ]

    def list_doubts(self) -> list[str]:
        """The notes on what was guessed, made up or left out."""
        rows, outline = self._used_rows, self._found.outline

        def titles(role: str) -> list[str]:
            return [each.text for each in outline.titles if each.role == role]

        named = ((each.kind_word, self.units[each.row]) for each in rows if each.kind_word)
        kinds = {(word, unit.symbol): unit for word, unit in named}
        matched = [
            f"{word} → {_(SYMBOL_TITLES[unit.symbol_name])}"
            for (word, symbol), unit in kinds.items()
            if symbol and (is_guess(word) or symbol != guess_symbol(word)) and "symbol" not in self._found.titles
        ]
        odd_kinds = [unit.kind for unit in kinds.values() if not unit.symbol and unit.symbol_name not in UNIT_KINDS]
        sized = ((each.size_words, self.units[each.row]) for each in rows if each.size_words)
        worded = [f"{words} → {strength_text(unit) or describe_strength(unit)}" for words, unit in sized]
        divided = _("A large unit comes down a stand at a time: {names}. You can change the number of stands.")
        grounded = _("At most {limit} stands or loads can jump as one unit, so these start on the ground: {names}.")
        listed = (
            (_("These rows have a fault, and were left out: {names}."), [str(each.line) for each in self.bad]),
            (_("These rows are hidden or filtered out, and were left out: {names}."), _name_rows(outline.hidden)),
            (_("Their side already has units of these names, in other formations: {names}."), self._namesakes()),
            (_("These titles were taken for sides: {names}."), titles("side")),
            (_("These titles were taken for formations: {names}."), titles("formation")),
            (_("Sides that were still unused have been replaced: {names}."), self.sides.replacements),
            (_("New sides: {names}."), self.sides.additions),
            (_("Your words for kinds are kept, and have these symbols: {names}."), matched),
            (_("These kinds have no symbol of their own: {names}."), odd_kinds),
            (_("These sizes were read so, and their words are kept with their units: {names}."), worded),
            (divided, self._divided),
            (grounded, self._grounded),
            (_("These columns stay private until the umpire lets every side see them: {names}."), self._kept_private),
        )
        no_kinds = self._note_made_up_kinds() if "kind" in self._found.titles else []
        return [*self._note_made_up_sizes(), *no_kinds, *self._found.notes, *_fill_in(listed, _MOST_NAMED)]

    def _note_made_up_sizes(self) -> list[str]:
        units = [self.units[each.row] for each in self._used_rows if table_units.lacks_size(each)]
        names = [unit.title for unit in units if unit.counted_in == MEN]
        singles = [unit.title for unit in units if unit.counted_in != MEN]
        text = ngettext(
            "{count} unit had no size, and was given {size} men: {names}.",
            "{count} units had no size, and were given {size} men each: {names}.",
            len(names),
        )
        listed = ((text, names), (_("These had no size, and were given a size of 1: {names}."), singles))
        return _fill_in(listed, 5, count=len(names), size=self._size)

    def _namesakes(self) -> list[str]:
        """The new units that may be old ones, whose formation the author has since renamed."""
        old = {(unit.side, unit.title): unit.division for unit in self._view.units}
        new = (self.units[each.row] for each in self._used_rows)
        return [unit.title for unit in new if old.get((unit.side, unit.title), unit.division) != unit.division]

    def _note_made_up_kinds(self) -> list[str]:
        names = [self.units[each.row].title for each in self._used_rows if not each.kind]
        text = ngettext(
            "{count} unit had no kind, and is infantry: {names}.",
            "{count} units had no kind, and are infantry: {names}.",
            len(names),
        )
        return _fill_in([(text, names)], 5, count=len(names))

    def list_totals(self) -> list[str]:
        """What each side gains, so that the author can check it against his own totals."""
        titles = {side.id: side.title for side in (*self._view.sides, *self.sides.made)}
        lines = []
        for side in dict.fromkeys(unit.side for unit in self.units.values()):
            units = [unit for unit in self.units.values() if unit.side == side]
            stands = stands_text(sum(unit.stands or 0 for unit in units)) if all(unit.stands for unit in units) else ""
            if total := "; ".join(filter(None, (total_text(units), stands))):
                lines.append(f"{titles[side]}: {total}." if side in titles else f"{total}.")
        return lines[:_MOST_NAMED]

    def list_remarks(self) -> list[str]:
        """The notes on what was done as a matter of course."""
        outline = self._found.outline
        merged = [each.rows[0].number for each in outline.units if len(each.rows) > 1]
        repeating = {row for row, _column in outline.repeated}
        listed = (
            (_("Every side may see these columns: {names}."), list(self.public)),
            (_("These start in the air: {names}."), [unit.title for unit in self.units.values() if unit.jumps]),
            (_("New formations: {names}."), [each.title for each in self.formations.new()]),
            (
                _("A blank side or formation repeats the one above, in these rows: {names}."),
                [str(row) for row in self.units if row in repeating],
            ),
            (
                _("Each of these has several rows, and is one unit: {names}."),
                [self.units[row].title for row in merged if row in self.units],
            ),
            (_("Left out, because they belong to another side: {names}."), self._foreign_units),
            (_("These ids were in use, so their units have new ones: {names}."), self._replaced_ids),
            *((_(LOST_REFERENCES[key]), words) for key, words in self._lost.items()),
            (_("These would be off the board, so they wait in the tray: {names}."), self._off_the_board),
            (_("These had places on another board, so they wait in the tray: {names}."), self._from_another_board),
            (_("These rows were not taken for units: {names}."), _name_rows(outline.passed_over)),
        )
        return [*self._list_counts(), *_fill_in(listed, 5)]

    def _list_counts(self) -> list[str]:
        notes = []
        if count := sum(not (unit.positions or unit.jump) for unit in self.units.values()):
            text = ngettext("{count} unit waits in the tray.", "{count} units wait in the tray.", count)
            notes.append(text.format(count=count))
        if "kind" not in self._found.titles and (count := sum(not each.kind for each in self._used_rows)):
            text = ngettext(
                "{count} unit had no kind, and is infantry.", "{count} units had no kind, and are infantry.", count
            )
            notes.append(text.format(count=count))
        count = sum(self.sides.is_unnamed(each.side) for each in self._used_rows)
        if count and (owner := self._view.find(Side, self._usual_side)):
            text = ngettext("{count} unit was given to {side}.", "{count} units were given to {side}.", count)
            notes.append(text.format(count=count, side=owner.title))
        return notes


def describe_strength(unit: Unit) -> str:
    """A unit's strength and stands, as far as it gives them."""
    return ", ".join(filter(None, (strength_text(unit), stands_text(unit.stands) if unit.stands else "")))


def _fill_in(listed: Iterable[tuple[str, list[str]]], most: int, **more: int) -> list[str]:
    notes = (text.format(names=few(names, most), limit=limits.JUMPING_MEN, **more) for text, names in listed if names)
    return [re.sub(r"(?<=[.…])\.$", "", note) for note in notes]  # the last name may end in a full stop


def _identity(name: str, side: str | None, division: str | None) -> _Identity:
    return fold_text(name) or name, side, division


def _name_rows(rows: Iterable[Line]) -> list[str]:
    return [f"{row.number} ({', '.join(row.filled[:2])[:45]})" for row in rows]
