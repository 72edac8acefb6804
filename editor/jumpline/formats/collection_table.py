"""Reading a collection of terrain from a spreadsheet: a row of headings, and then a row for each kind of piece.

A figure's unit is the first that is found in its cell, in its row's column of units, or in its heading. Any other is in
the collection's measure, which is inches only if every unit that the table names is inches or feet.

A sheet that is headed with the very keys of the YAML file is read as that would be. Any other is a club's own list, and
`collection_guesses` supplies what it leaves unsaid.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jumpline.formats.collection_guesses import Hints, guess_text, with_guesses
from jumpline.formats.collection_schema import ACROSS, BY, COUNT, LENGTH, PIECE, settle, too_many_kinds
from jumpline.formats.collection_words import HEADINGS, SHAPES, UNITS
from jumpline.formats.forces.tables import Line, Sheet, TableFile, column_letters, read_text_table
from jumpline.formats.forces.words import BLANKS, DITTOS, TOTAL, fold_text
from jumpline.formats.forces.workbooks.opening import read_workbook
from jumpline.formats.values import Number, Points, Report, Word
from jumpline.i18n import _, few
from jumpline.model import limits
from jumpline.model.collection import Collection, Measure, Piece, free_piece_id
from jumpline.model.geometry import Polyline
from jumpline.model.measures import FRACTIONS, parse_figure, plain_number
from jumpline.model.terrain_types import BUILT_IN, type_id
from jumpline.problems import InputError, file_error

_MM = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}
_FIGURES = ("size", "length", "total_length", "section", "width", "depth", "diameter")
_FIGURE = re.compile(rf"(.*[0-9{FRACTIONS}][.,]?) *([^0-9.,{FRACTIONS} ]*)\.?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_MOST_ERRORS = 50


class _Column(NamedTuple):
    place: int
    heading: str
    unit: str | None


class _Row(NamedTuple):
    sheet: str
    line: Line
    columns: dict[str, _Column]

    def text(self, key: str) -> str:
        cell = self.line.cell(self.columns[key].place) if key in self.columns else ""
        return "" if cell.casefold() in BLANKS else cell

    @property
    def is_literal(self) -> bool:
        """Whether its headings are the keys of the YAML file."""
        is_key = (column.heading.casefold() == key for key, column in self.columns.items())
        return self.columns.keys() >= {"id", "type", "size"} and all(is_key)

    def unit_for(self, key: str) -> str | None:
        """The unit of the figures in a cell that names none."""
        return _unit(self.text("measured_in")) or self.columns[key].unit

    def named_units(self) -> Iterator[str | None]:
        """Yield the unit of each of its figures, or None where nothing names one."""
        for key in filter(self.text, (*_FIGURES, "outline")):
            found = _FIGURE.fullmatch(self.text(key))
            yield (found and _unit(found[2])) or self.unit_for(key)


class _Read(NamedTuple):
    piece: Piece
    row: _Row
    guessed: set[str]


def read_table(
    path: Path, report: Report, measured_in: Measure, guesses: dict[str, set[str]] | None, *, is_workbook: bool
) -> Collection:
    """Read every sheet that has a collection's headings. Raises InputError. `guesses` is as for `read_collection`."""
    table = read_workbook(path) if is_workbook else _read_text(path)
    report.problems += table.warnings
    sheets = {name: _rows(name if len(table.sheets) > 1 else "", sheet, report) for name, sheet in table.sheets.items()}
    if all(rows is None for rows in sheets.values()):
        message = _("No row of headings was found. The table needs columns such as Name, Type, Size and Count.")
        raise file_error(path, next((each.fault for each in table.sheets.values() if each.fault), message))
    if unread := [name for name, rows in sheets.items() if rows is None]:
        report.add(
            _("These sheets list no pieces, and were not read: {names}.").format(names=few(unread)), None, "warning"
        )
    rows = [row for each in sheets.values() for row in each or ()]
    if len(rows) > limits.KINDS_OF_PIECE:
        raise file_error(path, too_many_kinds())
    measure = _measure(rows, measured_in, report)
    read = _pieces(rows, measure, report)
    collection = Collection(name=path.stem, measured_in=measure, pieces=tuple(each.piece for each in read))
    collection = settle(collection, [each.row.line.number for each in read], report)
    for piece, row, guessed in read:
        if guesses is not None:
            guesses[piece.id] = guessed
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
        return read_text_table(path, None, lambda cell: _meaning(cell)[0] is not None)
    except InputError as error:
        raise InputError(*(replace(problem, file=str(path)) for problem in error.problems)) from error


def _unit(word: str) -> str | None:
    return UNITS.get(word) or UNITS.get(fold_text(word))


def _meaning(heading: str) -> tuple[str | None, str | None]:
    """The key that a heading names, and the unit that it ends with, as in "Size (cm)" or "Ancho en pulgadas"."""
    words = fold_text(re.sub('["”″]', " in", heading.strip('"') if heading[:1] == '"' else heading))
    if words in HEADINGS:
        return HEADINGS[words], None
    rest, _gap, last = words.rpartition(" ")
    key = HEADINGS.get(re.sub(" (in|en)$", "", rest))
    return (key, UNITS[last]) if key and last in UNITS else (None, None)


def _is_headings(line: Line) -> bool:
    keys = {_meaning(cell)[0] for cell in line.filled}
    return bool(keys & {"type", "name", "id"} and keys & {*_FIGURES, "outline"})


def _rows(name: str, sheet: Sheet, report: Report) -> list[_Row] | None:
    """A sheet's rows of pieces, or None if it has no headings. Whatever else it holds is reported."""

    def warn(message: str, line: Line | None = None) -> None:
        report.add(_on_sheet(name, message), line and line.number, "warning")

    start = next((index for index, line in enumerate(sheet.lines) if _is_headings(line)), None)
    for note in (*sheet.notes, *filter(None, [sheet.fault])):
        warn(note)
    if start is None:
        return None
    for line in sheet.lines[:start]:
        if len(line.filled) > 2:  # more than a title
            warn(_("This row is above the headings, and was not read."), line)
    rows: list[_Row] = []
    unread: dict[str, None] = {}
    for line in sheet.lines[start:]:
        if _is_headings(line):
            headings, columns = line, _columns(name, line, report)
            continue
        row = _Row(name, _with_dittos_filled(line, rows), columns)
        is_bare = not any(map(row.text, (*_FIGURES, "outline")))
        if line.is_hidden:
            warn(_("This row is hidden, and was not read."), line)
        elif (is_bare and len(line.filled) == 1) or (
            TOTAL.fullmatch(fold_text(line.filled[0])) and not row.text("type")
        ):
            warn(_("“{text}” is not a piece, and was left out.").format(text=line.filled[0][:40]), line)
        else:
            rows.append(row)
            used = {column.place for column in columns.values()}
            others = (index for index, cell in enumerate(line.cells) if cell and index not in used)
            unread |= {headings.cell(index) or column_letters(index): None for index in others}
    if unread:
        warn(_("These columns were not read: {names}.").format(names=few(unread)), sheet.lines[start])
    return rows


def _with_dittos_filled(line: Line, above: list[_Row]) -> Line:
    if not above:
        return line
    repeats = line.merged | {index for index, cell in enumerate(line.cells) if cell.casefold() in DITTOS}
    cells = (above[-1].line.cell(index) if index in repeats else cell for index, cell in enumerate(line.cells))
    return line._replace(cells=tuple(cells))


def _on_sheet(name: str, message: str) -> str:
    return _("On the sheet “{name}”: {message}").format(name=name, message=message) if name else message


def _columns(sheet: str, line: Line, report: Report) -> dict[str, _Column]:
    columns: dict[str, _Column] = {}
    for index, heading in enumerate(line.cells):
        key, unit = _meaning(heading)
        if key and key not in columns:
            columns[key] = _Column(index, heading, unit)
        elif key and key != "name":  # a description beside a name is only left unread
            message = _("The columns “{one}” and “{other}” mean the same. Keep only one.")
            report.add(_on_sheet(sheet, message.format(one=columns[key].heading, other=heading)), line.number)
    return columns


def _measure(rows: list[_Row], usual: Measure, report: Report) -> Measure:
    units = {unit for row in rows for unit in row.named_units()}
    named = units - {None}
    measure: Measure = usual if not named else "in" if named <= {"in", "ft"} else "cm"
    if None in units:
        message = _("Sizes that name no unit were taken to be in {unit}. A heading can name one, as in “Size (in)”.")
        report.add(message.format(unit=_("inches") if measure == "in" else _("cm")), None, "warning")
    return measure


def _pieces(rows: list[_Row], measure: Measure, report: Report) -> list[_Read]:
    taken = {row.text("id") for row in rows}
    repeats = Counter[str]()
    pieces = []
    for row in rows:
        try:
            piece, guessed = _piece(row, measure)
            if not piece.id:
                stem = free_piece_id(piece.name or piece.type, ())
                repeats[stem] += 1
                piece = replace(piece, id=free_piece_id(stem, taken, repeats[stem]))
            PIECE.check(replace(piece, type=piece.type or "open"))  # the lack of a type is dealt with later
        except ValueError as error:
            report.add(_on_sheet(row.sheet, str(error)), row.line.number)
            if report.errors >= _MOST_ERRORS:
                break
        else:
            taken.add(piece.id)
            pieces.append(_Read(piece, row, guessed))
    return pieces


def _piece(row: _Row, measure: Measure) -> tuple[Piece, set[str]]:
    """Read one row, and say what was guessed of it. Raises ValueError with the cause."""
    found: dict[str, Any] = {}
    for key in filter(row.text, row.columns):
        try:
            found[key] = _value(row, key, measure)
        except ValueError as error:
            raise ValueError(f"{row.columns[key].heading}: {error}") from error
    found.pop("measured_in", None)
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
    if row.is_literal:
        return piece, set()
    if "name" not in row.columns and piece.type not in BUILT_IN:  # "Church" says more than its type does
        piece = replace(piece, name=row.text("type"))
    length_bends = "section" in row.columns or not row.text("length")
    return with_guesses(
        piece, Hints(" ".join(row.line.filled), row.text("type"), "shape" in found, length_bends), measure
    )


def _value(row: _Row, key: str, measure: Measure) -> Any:
    text = row.text(key)
    unit = row.unit_for(key) or measure
    stored = row.line.numbers.get(row.columns[key].place)
    if key == "size":
        return _size(text, unit, measure)
    if key in _FIGURES:
        return _figure(text, unit, measure, LENGTH if key.endswith("length") else ACROSS, stored)
    if key == "outline":
        return Polyline((Points().parse(text).tidied(ring=True).array * _MM[unit] / _MM[measure]).round(3))
    if key == "count":
        return COUNT.parse(plain_number(_number(text) if stored is None else stored, 6))
    if key == "shape":
        return Word(SHAPES).parse(fold_text(text))
    if key == "measured_in" and not _unit(text):
        raise ValueError(_("“{text}” is not one of: {words}.").format(text=text[:40], words=", ".join(_MM)))
    return type_id(text) if key == "type" else text


def _size(text: str, unit: str, measure: Measure) -> tuple[float, ...]:
    """Read "8x6", "8 × 6 cm" or "[8, 6]". A unit after the last figure serves both."""
    text = text.strip("[]()")
    parts = BY.split(text)
    if len(parts) == 1:
        parts = re.split(r", +|; *", text)
    if len(parts) != 2:
        raise ValueError(_("“{text}” is not a size. Write two figures, as in 8 x 6.").format(text=text[:40]))
    last = _FIGURE.fullmatch(parts[1])
    unit = (last and _unit(last[2])) or unit
    return tuple(_figure(part, unit, measure, ACROSS) for part in parts)


def _figure(text: str, unit: str, measure: Measure, kind: Number, stored: float | None = None) -> float:
    """Read a length into the collection's measure. `stored` is the number behind a workbook's text."""
    found = _FIGURE.fullmatch(text)
    if not found or (found[2] and not _unit(found[2])):
        raise ValueError(
            _("“{text}” is not a length. Write a number, with m, cm, in or ft after it if you like.").format(
                text=text[:40]
            )
        )
    value = _number(found[1]) if stored is None else stored
    return kind.parse(plain_number(value * _MM[_unit(found[2]) or unit] / _MM[measure], 3))


def _number(text: str) -> float:
    """Read a decimal, or a fraction such as 1½. Raises ValueError."""
    if _THOUSANDS.fullmatch(text) and text.endswith("0"):
        message = _("“{text}” could mean {whole} or {decimal}. Write one of those.")
        raise ValueError(message.format(text=text, whole=text.replace(".", ""), decimal=plain_number(float(text), 3)))
    return parse_figure(text)
