"""Reading a collection of terrain from a spreadsheet: a row of headings, and then a row for each kind of piece.

A figure's unit is the first that is found in its cell, in its row's column of units, or in or under its heading.
Any other is in the collection's measure, which is inches if most of the units that the table names
are inches or feet.

A sheet that is headed with the very keys of the YAML file is read as that would be. Any other is a club's own list, and
`collection_guesses` supplies what it leaves unsaid.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jumpline.formats.collection_columns import (
    FIGURES,
    Column,
    Preview,
    is_headings,
    likely_headings,
    meaning_of,
    read_columns,
)
from jumpline.formats.collection_guesses import Hints, guess_text, way_widths, with_guesses
from jumpline.formats.collection_schema import ACROSS, COUNT, LENGTH, PIECE, settle, too_many_kinds
from jumpline.formats.collection_sizes import MM, read_figure, read_number, read_size, unit_in, unit_named
from jumpline.formats.collection_words import SHAPES, name_with_box, way_form_in
from jumpline.formats.forces.tables import Line, Sheet, TableFile, read_text_table
from jumpline.formats.forces.words import BLANKS, DITTOS, TOTAL, fold_text
from jumpline.formats.forces.workbooks.opening import read_workbook
from jumpline.formats.values import Points, Report, Word
from jumpline.i18n import _, few
from jumpline.model import limits
from jumpline.model.collection import Collection, Measure, Piece, free_piece_id
from jumpline.model.geometry import Polyline
from jumpline.model.measures import plain_number
from jumpline.model.terrain_types import BUILT_IN, type_id
from jumpline.problems import InputError, file_error

_MOST_ERRORS = 50


class _Row(NamedTuple):
    sheet: str
    line: Line
    columns: dict[str, Column]
    notes: str = ""

    def text(self, key: str) -> str:
        cell = self.line.cell(self.columns[key].place) if key in self.columns else ""
        return "" if cell.casefold() in BLANKS else cell

    @property
    def is_literal(self) -> bool:
        """Whether its headings are the keys of the YAML file."""
        is_key = (column.heading.casefold() == key for key, column in self.columns.items() if key != "box")
        return self.columns.keys() >= {"id", "type", "size"} and all(is_key)

    def unit_for(self, key: str) -> str | None:
        """The unit of the figures in a cell that names none."""
        return unit_named(self.text("measured_in")) or self.columns[key].unit

    def named_units(self) -> Iterator[str | None]:
        """Yield the unit of each of its figures, or None where nothing names one."""
        for key in filter(self.text, (*FIGURES, "outline")):
            yield unit_in(self.text(key)) or self.unit_for(key)


class _Read(NamedTuple):
    piece: Piece
    row: _Row
    guessed: set[str]
    fault: str


def read_table(
    path: Path, report: Report, measured_in: Measure, preview: Preview | None, *, is_workbook: bool
) -> Collection:
    """Read every sheet that has a collection's headings. Raises InputError. `preview` is as for `read_collection`."""
    table = read_workbook(path) if is_workbook else _read_text(path)
    report.problems += table.warnings
    headed = [name for name, sheet in table.sheets.items() if any(map(is_headings, sheet.lines))]
    if not headed and preview:
        headed = [name for name, sheet in table.sheets.items() if sheet.lines]
    if not headed:
        message = _(
            "No row of headings was found. The table needs a column headed Name or Type, and one headed Size, Length "
            "or Diameter. In the window, the Pieces page lets you choose what each column means."
        )
        raise file_error(path, next((each.fault for each in table.sheets.values() if each.fault), message))
    rows: list[_Row] = []
    for name, sheet in table.sheets.items():
        title = name if len(table.sheets) > 1 else ""
        for note in (*sheet.notes, *filter(None, [sheet.fault])):
            report.add(_on_sheet(title, note), None, "warning")
        if name in headed:
            rows += _rows(title, sheet, report, preview)
    if unread := [name for name in table.sheets if name not in headed]:
        report.add(
            _("These sheets list no pieces, and were not read: {names}.").format(names=few(unread)), None, "warning"
        )
    if len(rows) > limits.KINDS_OF_PIECE:
        raise file_error(path, too_many_kinds())
    measure = _measure(rows, measured_in, report)
    read = _pieces(rows, measure, renames=bool(preview))
    collection = Collection(name=path.stem, measured_in=measure, pieces=tuple(each.piece for each in read))
    collection = settle(collection, [each.row.line.number for each in read], report)
    for piece, row, guessed, fault in read:
        if preview:
            preview.guesses[piece.id], preview.rows[piece.id] = guessed, (row.sheet, row.line.number)
            preview.faults |= {piece.id: fault} if fault else {}
        elif report.errors >= _MOST_ERRORS:
            break
        elif fault:
            report.add(_on_sheet(row.sheet, fault), row.line.number)
        elif not piece.type:
            message = _(
                "“{piece}” needs a type. Put a word such as house, wood, hill or road in its name, "
                "or in a column headed Type."
            )
            report.add(_on_sheet(row.sheet, message.format(piece=(piece.name or piece.id)[:40])), row.line.number)
        elif guessed:
            report.add(_on_sheet(row.sheet, guess_text(collection, piece, guessed)), row.line.number, "warning")
    if report.errors:
        raise InputError(*report.problems)
    return collection


def _read_text(path: Path) -> TableFile:
    try:
        return read_text_table(path, None, lambda cell: bool(meaning_of(cell)[0]))
    except InputError as error:
        raise InputError(*(replace(problem, file=str(path)) for problem in error.problems)) from error


def _rows(name: str, sheet: Sheet, report: Report, preview: Preview | None) -> Iterator[_Row]:
    """Yield a sheet's rows of pieces, under each of its rows of headings."""
    lines = list(sheet.lines)
    starts = [index for index, line in enumerate(lines) if is_headings(line)]
    if not starts:
        start = likely_headings(lines)
        if start is None:
            lines.insert(0, Line(lines[0].number, ()))
        starts = [start or 0]
    for line in lines[: starts[0]]:
        if len(line.filled) > 2:  # more than a title
            report.add(_on_sheet(name, _("This row is above the headings, and was not read.")), line.number, "warning")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield from _rows_under(name, lines[start], lines[start + 1 : end], report, preview)


def _rows_under(name: str, headings: Line, lines: list[Line], report: Report, preview: Preview | None) -> list[_Row]:
    """The rows of pieces under one row of headings. Whatever else they hold is reported."""

    def warn(message: str, line: Line) -> None:
        report.add(_on_sheet(name, message), line.number, "warning")

    lines = [line for line in lines if not all(cell.casefold() in BLANKS for cell in line.filled)]
    units = _units_in(lines[0]) if lines else {}
    lines = lines[1:] if units else lines
    every = read_columns(headings, lines, preview.chosen if preview else {})
    every = [column._replace(unit=units.get(column.place, column.unit)) for column in every]
    columns: dict[str, Column] = {}
    for index, column in enumerate(every):
        if column.meaning in ("", "notes"):
            continue
        first = columns.setdefault(column.meaning, column)
        if first is not column:
            every[index] = column._replace(meaning="")
            if not preview and column.meaning not in ("name", "box"):  # a description beside a name is only unread
                message = _("The columns “{one}” and “{other}” mean the same. Keep only one.")
                report.add(_on_sheet(name, message.format(one=first.heading, other=column.heading)), headings.number)
        elif column.is_guessed and not preview:
            message = _("The column “{heading}” was taken for the names. Head it Name to be sure.")
            warn(message.format(heading=column.heading[:40]), headings)
    if preview:
        preview.columns |= {column.heading: column for column in sorted(every)}
    has_sizes = bool(columns.keys() & {*FIGURES, "outline"})
    rows: list[_Row] = []
    for line in lines:
        filled = _with_dittos_filled(line, rows)
        row = _Row(
            name, filled, columns, " ".join(filled.cell(each.place) for each in every if each.meaning == "notes")
        )
        is_bare = has_sizes and not any(map(row.text, (*FIGURES, "outline")))
        if line.is_hidden:
            warn(_("This row is hidden, and was not read."), line)
        elif (is_bare and len(line.filled) == 1) or (
            TOTAL.fullmatch(fold_text(line.filled[0])) and not row.text("type")
        ):
            warn(_("“{text}” is not a piece, and was left out.").format(text=line.filled[0][:40]), line)
        else:
            rows.append(row)
    if unread := [each.heading for each in every if not each.meaning and each.sample]:
        warn(_("These columns were not read: {names}.").format(names=few(unread)), headings)
    return rows


def _units_in(line: Line) -> dict[int, str]:
    """The unit under each heading, if this row holds nothing but units."""
    cells = {place: cell for place, cell in enumerate(line.cells) if cell and cell.casefold() not in BLANKS}
    units = {place: unit for place, cell in cells.items() if (unit := unit_named(cell.strip("()[]")))}
    return units if len(units) == len(cells) else {}


def _with_dittos_filled(line: Line, above: list[_Row]) -> Line:
    if not above:
        return line
    repeats = line.merged | {index for index, cell in enumerate(line.cells) if cell.casefold() in DITTOS}
    cells = (above[-1].line.cell(index) if index in repeats else cell for index, cell in enumerate(line.cells))
    return line._replace(cells=tuple(cells))


def _on_sheet(name: str, message: str) -> str:
    return _("On the sheet “{name}”: {message}").format(name=name, message=message) if name else message


def _measure(rows: list[_Row], usual: Measure, report: Report) -> Measure:
    units = Counter(unit for row in rows for unit in row.named_units())
    named = units.total() - units[None]
    measure: Measure = usual if not named else "in" if 2 * (units["in"] + units["ft"]) > named else "cm"
    if None in units:
        message = _("Sizes that name no unit were taken to be in {unit}. A heading can name one, as in “Size (in)”.")
        report.add(message.format(unit=_("inches") if measure == "in" else _("cm")), None, "warning")
    return measure


def _pieces(rows: list[_Row], measure: Measure, *, renames: bool) -> list[_Read]:
    """Read every row, with any fault that it has. If it `renames`, an id that is used twice is given a number."""
    read = [_read_row(row, measure, {}) for row in rows]
    widths = way_widths(each.piece for each in read if not each.fault)  # a junction is as wide as the straights
    given, taken = {row.text("id") for row in rows}, set[str]()
    repeats = Counter[str]()
    for index, row in enumerate(rows):
        each = _read_row(row, measure, widths) if way_form_in(" ".join(row.line.filled)) else read[index]
        piece = each.piece
        if not piece.id or (renames and piece.id in taken):
            stem = free_piece_id(piece.id or piece.name or piece.type, ())
            repeats[stem] += 1
            piece = replace(piece, id=free_piece_id(stem, given, repeats[stem]))
        given.add(piece.id)
        taken.add(piece.id)
        if box := row.text("box"):
            title = piece.name or row.text("type") or row.text("id")
            piece = replace(piece, name=name_with_box(title, box, row.columns["box"].heading))
        read[index] = each._replace(piece=piece)
    return read


def _read_row(row: _Row, measure: Measure, widths: Mapping[str, float]) -> _Read:
    """Read one row. If it has a fault, the piece holds as much as could be read, to be corrected."""
    found: dict[str, Any] = {}
    faults = []
    for key in filter(row.text, sorted(row.columns, key=lambda key: key != "size")):
        try:
            value = _value(row, key, measure)
        except ValueError as error:
            faults.append(f"{row.columns[key].heading}: {error}")
        else:
            found |= value if key == "size" else {key: value}
    words: dict[str, Any] = {key: found[key] for key in ("id", "name", "type", "count") if key in found}
    try:
        piece, guessed = _piece(row, found, measure, widths)
        PIECE.check(replace(piece, id="new", type=piece.type or "open"))  # the lack of a type is dealt with later
    except ValueError as error:
        faults.append(str(error))
        piece, guessed = Piece(id="", type=""), set()
        with suppress(ValueError):
            piece, guessed = _piece(row, words, measure, widths)
    return _Read(piece, row, guessed, faults[0] if faults else "")


def _piece(row: _Row, found: dict[str, Any], measure: Measure, widths: Mapping[str, float]) -> tuple[Piece, set[str]]:
    """Make a piece of a row's values, and say what was guessed of it. Raises ValueError with the cause."""
    found = {key: value for key, value in found.items() if key not in ("measured_in", "box")}
    if is_side := "side" in found:
        found["width" if "depth" in found else "length"] = found.pop("side")
    name = found.get("name") or found.get("id", "")
    if not (name or "type" in found):
        raise ValueError(_("This row has neither a name nor a type."))
    if "total_length" in found:
        total = found.pop("total_length")
        if not found.keys() & {"length", "section", "size"}:  # beside those it is only their sum
            found |= {"length": total, "count": 1}
    if "diameter" in found:
        if "size" in found:
            raise ValueError(
                _("“{piece}” has both “{one}” and “{other}”. Give only one.").format(
                    piece=name[:40], one=row.columns["size"].heading, other=row.columns["diameter"].heading
                )
            )
        found |= {"size": (found.pop("diameter"),) * 2, "shape": "round"}
    if "depth" in found:
        if "width" not in found or found.keys() & {"size", "length", "section"}:
            raise ValueError(_("A depth goes with a width, and with no other size."))
        found["size"] = found.pop("width"), found.pop("depth")
    piece = Piece(**{"id": "", "type": "", **found})
    if row.is_literal and not is_side:
        return piece, set()
    if "name" not in row.columns and piece.type not in BUILT_IN:  # "Church" says more than its type does
        piece = replace(piece, name=row.text("type"))
    length_bends = "section" in row.columns or not (row.text("length") or row.text("size"))
    title = " ".join(map(row.text, ("name", "type", "shape")))
    hints = Hints(title, row.notes, row.text("type"), "shape" in found, length_bends, is_side, widths)
    return with_guesses(piece, hints, measure)


def _value(row: _Row, key: str, measure: Measure) -> Any:
    text = row.text(key)
    unit = row.unit_for(key) or measure
    stored = row.line.numbers.get(row.columns[key].place)
    if key == "size":
        return read_size(text, unit, measure)
    if key in FIGURES:
        return read_figure(text, unit, measure, LENGTH if key.endswith("length") else ACROSS, stored)
    if key == "outline":
        return Polyline((Points().parse(text).tidied(ring=True).array * MM[unit] / MM[measure]).round(3))
    if key == "count":
        return COUNT.parse(plain_number(read_number(text) if stored is None else stored, 6))
    if key == "shape":
        return "rectangle" if way_form_in(text) else Word(SHAPES).parse(fold_text(text))
    if key == "measured_in" and not unit_named(text):
        raise ValueError(_("“{text}” is not one of: {words}.").format(text=text[:40], words=", ".join(MM)))
    return type_id(text) if key == "type" else text
