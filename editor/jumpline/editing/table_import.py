"""One reading of a table of units: what the author has said of it so far, and what that would add to a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from jumpline.editing.matching import Sides
from jumpline.editing.order_of_battle import AddedForces, add_forces, usual_side
from jumpline.editing.unit_updates import symbols_matched_before
from jumpline.formats.forces.answers import Answers
from jumpline.formats.forces.cell_values import is_error
from jumpline.formats.forces.columns import Table, known_names, table_of_sheet
from jumpline.formats.forces.outline import Outline, cell_unless_blank, read_outline
from jumpline.formats.forces.reading import read_units
from jumpline.formats.forces.tables import Sheet
from jumpline.formats.forces.words import REPEATABLE, fold_text
from jumpline.model.strength import strength_text
from jumpline.model.view import View
from jumpline.problems import InputError, Problem


class Outcome(NamedTuple):
    outline: Outline
    added: AddedForces | None  # what the good rows make, if there are any
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class TableImport:
    view: View
    sheets: Mapping[str, Sheet]
    sheet: str
    table: Table
    fields: Mapping[int, str | None]  # the meaning of each column
    answers: Answers = Answers(skips_bad_rows=True, updates_units_there=True)
    fault: str = ""  # why the sheet is no table

    @classmethod
    def of_sheet(cls, view: View, sheets: Mapping[str, Sheet], name: str, headed: bool | None = None) -> Self:
        """A first reading of a sheet, with everything guessed."""
        try:
            table = table_of_sheet(sheets, name, headed=headed, known=known_names(view))
        except InputError as error:
            return cls(view, sheets, name, Table(None, (), (), False), {}, fault=str(error))
        return cls(view, sheets, name, table, table.guesses).answered(kinds=symbols_matched_before(view.units))

    def answered(self, **changes: Any) -> Self:
        return replace(self, answers=replace(self.answers, **changes))

    def with_meaning(self, index: int, field: str | None) -> Self:
        """Give a column a meaning. One that only one column can have moves from the column that had it."""
        moves = field is not None and field not in REPEATABLE
        others = {n: "detail" if moves and old == field else old for n, old in self.fields.items()}
        return replace(self, fields=others | {index: field})

    def with_cell(self, row: int, column: int, text: str) -> Self:
        return replace(self, table=self.table.with_cell(row, column, text))

    def with_row_toggled(self, row: int) -> Self:
        """Tick a row that is left out, or untick one that is not."""
        added = self.outcome.added
        if added and (row in added.updated or row in added.rows_declined):
            return self.answered(skipped_updates=set(self.answers.skipped_updates) ^ {row})
        if added and row in added.rows_there:
            return self.answered(rows_wanted_again=set(self.answers.rows_wanted_again) ^ {row})
        return self.answered(skipped_rows=set(self.answers.skipped_rows) ^ {row})

    def cells_of(self, field: str) -> list[str]:
        """Each unit's cell for a field, whether or not its row is bad."""
        column = next((index for index, meaning in self.fields.items() if meaning == field), None)
        cells = (cell_unless_blank(each.rows[0], column) for each in self.outcome.outline.units)
        return ["" if is_error(cell) else cell for cell in cells]

    @cached_property
    def words_for_guns(self) -> set[str]:
        """The author's words for kinds, folded, that stand only in rows which count guns."""
        units = self.outcome.added.by_row if self.outcome.added else {}
        measures: dict[str, set[str]] = {}
        for listed, word in zip(self.outcome.outline.units, self.cells_of("kind"), strict=True):
            if unit := units.get(listed.rows[0].number):
                measures.setdefault(fold_text(word), set()).add(unit.counted_in)
        return {word for word, found in measures.items() if found == {"guns"}}

    @cached_property
    def side_matches(self) -> Mapping[str, str | None]:
        """Our id for each of the author's words for a side, in bad rows too. None makes a side of it."""
        words = (each.side for each in self.outcome.outline.units if not is_error(each.side))
        return Sides(self.view, words, self.answers.sides, usual_side(self.view)).matches

    @cached_property
    def rows_already_there(self) -> set[int]:
        """The rows whose units the scenario has, and which neither change them nor add them again."""
        added = self.outcome.added
        return {*added.rows_there, *added.rows_declined} - added.by_row.keys() if added else set()

    @cached_property
    def unticked_rows(self) -> set[int]:
        return {*self.answers.skipped_rows, *self.rows_already_there}

    @cached_property
    def made_up_cells(self) -> dict[tuple[int, int], str]:
        """What each new unit is given for a blank size or kind, by row and column."""
        added = self.outcome.added
        columns = [(index, field) for index, field in self.fields.items() if field in ("size", "kind")]
        return {
            (listed.rows[0].number, index): strength_text(unit) if field == "size" else unit.kind_title
            for listed in self.outcome.outline.units
            if added and (unit := added.by_row.get(listed.rows[0].number))
            for index, field in columns
            if not any(cell_unless_blank(row, index) for row in listed.rows)
            and (field != "size" or listed.rows[0].number in added.rows_unsized)
        }

    @property
    def rows_left_out(self) -> list[int]:
        """The rows of units that the scenario will lack: the bad, the unticked and the hidden."""
        bad = (each.line for each in self.outcome.problems if each.line)
        return sorted({*bad, *self.answers.skipped_rows, *(row.number for row in self.outcome.outline.hidden)})

    @cached_property
    def outcome(self) -> Outcome:
        if self.fault:
            return Outcome(Outline(), None, (Problem(self.fault),))
        try:
            found = read_units(self.table, self.fields, self.answers)
            added = add_forces(self.view, found, self.answers)
            return Outcome(found.outline, added, tuple(added.bad))
        except InputError as error:
            return Outcome(read_outline(self.table, self.fields, self.answers), None, error.problems)

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to ask the author, and nothing that he should see first."""
        added = self.outcome.added
        return len(self.sheets) == 1 and self.table.clear and added is not None and not added.needs_a_look
