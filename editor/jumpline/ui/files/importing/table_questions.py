"""The questions beside the preview of an order of battle. Each shows only while it applies."""

from collections.abc import Callable, Mapping
from functools import partial

from jumpline.editing.matching import untouched_sides
from jumpline.editing.order_of_battle import usual_side
from jumpline.editing.table_import import TableImport
from jumpline.editing.table_units import usual_size
from jumpline.formats import schema
from jumpline.formats.forces.answers import TitleRole
from jumpline.formats.forces.kinds import guess_symbol, is_guess, is_quoted
from jumpline.formats.forces.nesting import Place
from jumpline.formats.forces.titles import Title
from jumpline.formats.forces.words import FIELDS, MAP_FIELDS, fold_text
from jumpline.i18n import _, cut_short, few
from jumpline.model.unit_kinds import NO_SYMBOL
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, heading, note, tick
from jumpline.ui.widgets.unit_fields import symbol_choice

_MOST_QUESTIONS = 60  # of one sort
_SHORT_LABEL = 16  # letters that fit beside a list
_TitleAnswer = tuple[TitleRole, str | int | None]  # with the side that it names, or the title's row that it is within


def list_meanings() -> tuple[tuple[str | None, str], ...]:
    """What a column may be said to hold, each with its title."""
    return (*((field, _(title)) for field, title in FIELDS.items()), (None, _("Leave it out")))


class TableQuestions:
    """The rows of the form. Each answer calls `change` with the new reading of the table."""

    def __init__(self, reading: TableImport, change: Callable[[TableImport], None], *, asks_all: bool) -> None:
        self._reading = reading
        self._change = change
        self._asks_all = asks_all
        self._answers = reading.answers
        self._outcome = reading.outcome
        self._matches = reading.side_matches

    def list_rows(self) -> list[Row]:
        return [
            *self._ask_sheet(),
            *_under(_("What do these columns hold?"), self._ask_columns()),
            *_under(_("What are these titles?"), self._ask_titles()),
            *_under(_("Which side is each of these?"), self._ask_sides()),
            *_under(_("Which symbol does each word get?"), self._ask_kinds()),
            *_under(_("Where a cell is blank"), self._ask_about_blanks()),
            *self._ask_if_headed(),
        ]

    def _answer(self, name: str, value: object) -> None:
        self._change(self._reading.answered(**{name: value}))

    def _match(self, name: str, word: str, ours: str | None) -> None:
        self._answer(name, {**getattr(self._answers, name), fold_text(word): ours})

    def _open_sheet(self, name: str, headed: bool | None = None) -> None:
        self._change(TableImport.of_sheet(self._reading.view, self._reading.sheets, name, headed))

    def _ask_sheet(self) -> list[Row]:
        sheets = Choice(tuple((name, name) for name in self._reading.sheets))
        return [Row(_("Sheet"), sheets, self._reading.sheet, self._open_sheet)] if len(sheets.options) > 1 else []

    def _ask_if_headed(self) -> list[Row]:
        table = self._reading.table
        if sum(column.clear and column.field != "detail" for column in table.columns) > 1:
            return []
        read_again = partial(self._open_sheet, self._reading.sheet)
        return [tick(_("The first row holds headings"), table.header is not None, read_again)]

    def _ask_columns(self) -> list[Row]:
        """A question for each column whose meaning is in doubt, with a few of its cells."""
        reading = self._reading
        # With no sizes, any column of the author's own may be the one that holds them.
        lacks_sizes = not {"size", "pieces"}.intersection(reading.table.guesses.values())

        def choose(index: int, field: str | None) -> None:
            self._change(reading.with_meaning(index, field))

        meanings = Choice(list_meanings())
        rows = []
        for column in reading.table.columns:
            cells = [cut_short(cell, 24) for row in reading.table.rows[:200] if (cell := row.cell(column.index))]
            may_count = lacks_sizes and column.field == "detail" and any(map(str.isdigit, cells))
            if column.field not in MAP_FIELDS and (self._asks_all or may_count or column.misfit or not column.clear):
                field = reading.fields[column.index]
                rows += [_question(column.title, meanings, field, partial(choose, column.index)), note(few(cells, 4))]
        return rows

    def _side_options(self) -> list[tuple[str | None, str]]:
        view = self._reading.view
        renamed, kept, untouched = _("{name}, with this name"), _("The side “{name}”"), untouched_sides(view)
        ours = [(side.id, (renamed if side in untouched else kept).format(name=side.title)) for side in view.sides]
        return [*ours] if view.view_of else [(None, _("A side with this name")), *ours]

    def _ask_titles(self) -> list[Row]:
        titles = self._outcome.outline.titles
        texts = {each.row: each.text for each in titles}
        asked = [each for each in titles if self._asks_all or each.role != "skip" or each.row in self._answers.titles]
        return [self._ask_title(each, texts) for each in asked[:_MOST_QUESTIONS]]

    def _ask_title(self, title: Title, texts: Mapping[int, str]) -> Row:
        place = self._outcome.outline.places.get(title.row, Place(None, ()))
        within = _("Within {name} (row {row})")
        roles: list[tuple[_TitleAnswer, str]] = [
            *((("side", id), text) for id, text in self._side_options()),
            (("formation", None), _("A formation")),
            *((("formation", row), within.format(name=texts[row][:60], row=row)) for row in place.choices),
            (("unit", None), _("A unit")),
            (("skip", None), _("Neither: leave it out")),
        ]
        answer = (title.role, self._matches.get(title.text) if title.role == "side" else place.parent)
        return Row(title.text[:80], Choice(tuple(roles)), answer, partial(self._take_title, title), wide=True)

    def _take_title(self, title: Title, answer: _TitleAnswer) -> None:
        role, which = answer
        reading = self._reading.answered(titles={**self._answers.titles, title.row: role})
        if role == "side":
            reading = reading.answered(sides={**self._answers.sides, fold_text(title.text): which})
        elif role == title.role == "formation":
            reading = reading.answered(parents={**self._answers.parents, title.row: which})
        self._change(reading)

    def _ask_sides(self) -> list[Row]:
        titled = {each.text for each in self._outcome.outline.titles if each.role == "side"}
        known = self._reading.table.sides
        words = [word for word in self._matches if word not in titled]
        if not self._asks_all and all(fold_text(word) in known for word in words):
            return []
        sides = Choice(tuple(self._side_options()))
        return [
            _question(word, sides, self._matches[word], partial(self._match, "sides", word))
            for word in words[:_MOST_QUESTIONS]
        ]

    def _ask_kinds(self) -> list[Row]:
        symbols = symbol_choice(self._reading.view, usual_side(self._reading.view))
        cells = zip(self._reading.cells_of("kind"), self._reading.cells_of("symbol"), strict=True)
        words = {fold_text(word): word for word, symbol in cells if word and not symbol and not is_quoted(word)}
        asked = [word for word in words.values() if self._asks_all or is_guess(word)]
        rows = []
        for word in asked[:_MOST_QUESTIONS]:
            guess = guess_symbol(word, counts_guns=fold_text(word) in self._reading.words_for_guns)
            symbol = self._answers.kinds.get(fold_text(word)) or guess or NO_SYMBOL
            rows.append(_question(word, symbols, symbol, partial(self._match, "kinds", word)))
        return rows

    def _ask_about_blanks(self) -> list[Row]:
        view, answers = self._reading.view, self._answers
        rows = []
        if self._outcome.added and self._outcome.added.rows_unsized:
            men, size = answers.size or usual_size(view.board), partial(self._answer, "size")
            rows.append(Row(_("Men in a unit with no size"), Typed(schema.COUNT), men, size, wide=True))
        if view.sides and not view.view_of and any(not each.side for each in self._outcome.outline.units):
            sides = Choice(tuple((side.id, side.title) for side in view.sides))
            rows.append(
                Row(_("The units join"), sides, answers.join or usual_side(view), partial(self._answer, "join"))
            )
        repeated = {self._reading.fields[column] for _row, column in self._outcome.outline.repeated}
        for field, name, text in (
            ("side", "repeats_sides", _("It repeats the side above")),
            ("division", "repeats_formations", _("It repeats the formation above")),
        ):
            if field in repeated or not getattr(answers, name):
                rows.append(tick(text, getattr(answers, name), partial(self._answer, name)))
        return rows


def _under(title: str, rows: list[Row]) -> list[Row]:
    return [heading(title), *rows] if rows else []


def _question(words: str, choice: Choice, value: object, commit: Callable[..., object]) -> Row:
    return Row(words[:80], choice, value, commit, wide=len(words) > _SHORT_LABEL)
