"""Reading one cell as a number, a size or one of a unit's lesser keys, and writing those keys to be read back."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from jumpline.formats import schema
from jumpline.formats.forces.kinds import SYMBOL_TITLES, read_symbol
from jumpline.formats.forces.strengths import PLAIN_NUMBER, read_strength
from jumpline.formats.forces.tables import NO_STORED_VALUE
from jumpline.formats.forces.words import fold_text
from jumpline.formats.values import Number
from jumpline.i18n import LANGUAGES, N_, _, translated
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Point
from jumpline.model.measures import plain_number
from jumpline.model.strength import MEASURES
from jumpline.model.unit_kinds import ECHELONS

# As Excel and LibreOffice show them, in English and Spanish, and so as they reach a CSV file too.
_ERROR = re.compile(r"#[¡¿]?[A-ZÁÉÍÓÚ/0_]{3,}[!?]|#N/[AD]|#{3,}|Err:\d{3}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '’][0-9]{3})+")
_GROUPED_DECIMAL = re.compile(r"-?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]+")
_RATING = re.compile(r"[-+]?\d[\d.,/-]* ?(?:[\"”″%+]|''|cm|mm)")  # such as 6", 4+ or 85%
_TURN = re.compile(r"(?i)(?:turno?|t)\.? ?(d?\d.*)")
_DICE = re.compile(r"(?i)[\dd+−–\- ]*d\d[\dd+−–\- ]*")
_QUOTED_NAME = r' *"((?:[^"]|"")*)" *'
_STAND = N_("stand")
_METRES = Number()


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def describe_error(cell: str, place: str) -> str:
    """Say what is wrong with a cell that shows an error. `place` is its name, such as C2."""
    if cell == NO_STORED_VALUE:
        message = _(
            "Cell {cell} has a formula with no stored value. Open the file in a spreadsheet, and save it again."
        )
        return message.format(cell=place)
    return _("Cell {cell} shows an error: {error}").format(cell=place, error=cell)


def fits(field: str, cell: str) -> bool:
    """Whether a cell is the sort of thing that a field holds, even if its value is out of range."""
    if is_error(cell):
        return True
    if field == "size":
        return UnitKey(read_strength, str).can_read(cell)
    if field == "arrives":
        return bool(PLAIN_NUMBER.fullmatch(bare_turn(cell)) or _DICE.fullmatch(bare_turn(cell)))
    if field in ("mp", "x", "y"):
        return bool(PLAIN_NUMBER.fullmatch(cell))
    if field in UNIT_KEYS and not UNIT_KEYS[field].can_read(cell):
        return False
    return field in ("name", "id", "pieces", "detail") or not _RATING.fullmatch(cell)


def bare_turn(cell: str) -> str:
    """The number in “Turn 3” or the dice in “Turn 1d3+1”, or else the cell as it is."""
    found = _TURN.fullmatch(cell)
    return found[1] if found else cell


def without_thousands_marks(cell: str, stored: float | None, *, is_count: bool, is_doubtful: bool) -> str:
    """A number without the marks between its thousands. Raises ValueError if one could be a decimal mark.

    `stored` is the number that a workbook holds behind the text, which settles any doubt.
    """
    if both := _GROUPED_DECIMAL.fullmatch(cell):  # with both marks, as in 1.500,25, there is no doubt
        return cell.replace(both[1], "")
    if not _GROUPED.fullmatch(cell):
        return cell
    whole = re.sub(r"\D", "", cell)
    if stored is not None:
        return whole if abs(stored) > int(whole) / 2 else cell.replace(",", ".")
    if is_doubtful and len(cell) <= len("123.456"):
        message = _("“{text}” could mean {whole} or {decimal}. Write one of those.")
        raise ValueError(message.format(text=cell, whole=whole, decimal=f"{float(cell.replace(',', '.')):g}"))
    return whole if is_count or " " in cell else cell


class UnitKey(NamedTuple):
    """How one of a unit's keys is read from a cell, and written in one. Reading raises ValueError with the cause."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]

    def can_read(self, cell: str) -> bool:
        try:
            self.read(cell)
        except ValueError:
            return False
        return True


def _one_of(titles: Mapping[Any, str], **others: Any) -> UnitKey:
    """A key with a few values. Each is written as its title, and read from that in any language or from `others`."""

    def read(cell: str) -> Any:
        known = {fold_text(translated(title, code)): value for value, title in titles.items() for code in LANGUAGES}
        known |= others
        if fold_text(cell) not in known:
            names = ", ".join(map(_, titles.values()))
            raise ValueError(_("“{name}” is not one of: {names}.").format(name=cell[:40], names=names))
        return known[fold_text(cell)]

    return UnitKey(read, lambda value: _(titles[value]))


def _read_numbers(cell: str, count: int, kind: Number = _METRES) -> tuple[float, ...]:
    parts = cell.split()
    if len(parts) != count:
        raise ValueError(_("“{text}” should be {count} numbers, with spaces between.").format(text=cell, count=count))
    return tuple(map(kind.parse, parts))


def _write_numbers(numbers: Iterable[float]) -> str:
    return " ".join(plain_number(each, 6) for each in numbers)


def _read_figures(cell: str) -> tuple[tuple[float, ...], ...]:
    if cell.casefold() in (translated(_STAND, code) for code in LANGUAGES):
        return ()
    return tuple(_read_numbers(place, 2) for place in cell.split(";"))


def _write_figures(figures: Iterable[Point]) -> str:
    return "; ".join(map(_write_numbers, figures)) or _(_STAND)


def _read_jump(cell: str) -> tuple[JumpLine, int | None]:
    """A line, and the turn that an earlier release wrote after it."""
    has_turn = len(cell.split()) == 4
    x, y, heading, *_turn = _read_numbers(cell, 4 if has_turn else 3)
    turn = int(schema.TURN.parse(cell.split()[-1])) if has_turn else None
    return JumpLine(start=(x, y), heading=heading % 360), turn


def _read_board(cell: str) -> Board:
    width, height, _scale = _read_numbers(cell, 3, schema.SIZE)
    return Board(width=width, height=height, scale=schema.BOARD.values["scale"].parse(cell.split()[-1]))


def _read_roster(cell: str) -> tuple[str, ...]:
    mark = ";" if ";" in cell else ","
    found = re.findall(f"(?:^|{mark})(?:{_QUOTED_NAME}(?={mark}|$)|([^{mark}]*))", f" {cell}")
    return tuple(quoted.replace('""', '"') or plain.strip() for quoted, plain in found)


def _write_roster(names: Iterable[str]) -> str:
    return "; ".join('"{}"'.format(name.replace('"', '""')) if re.search('[;,]|^"', name) else name for name in names)


_TEXT = UnitKey(str, str)
_YES_NO = _one_of(
    {True: N_("Yes"), False: N_("No")},
    **dict.fromkeys(("y", "s", "x", "1", "true", "verdadero"), True),
    **dict.fromkeys(("n", "0", "false", "falso"), False),
)
UNIT_KEYS = {
    "symbol": UnitKey(read_symbol, lambda symbol: _(SYMBOL_TITLES[symbol])),
    "counted_in": UnitKey(
        schema.UNIT.values["counted_in"].parse, lambda word: _(MEASURES[word]) if word in MEASURES else word
    ),
    "stands": UnitKey(schema.STANDS.parse, str),
    "shown_as": _one_of(
        {"symbol": N_("Symbol"), "figures": N_("Figures"), None: N_("Automatic")},
        **dict.fromkeys(("a symbol", "un simbolo"), "symbol"),
    ),
    "frontage_each": UnitKey(schema.UNIT.values["frontage_each"].parse, lambda metres: plain_number(metres, 6)),
    "roster": UnitKey(_read_roster, _write_roster),
    "echelon": _one_of(ECHELONS),
    "secret": _YES_NO,
    "objective": _TEXT,
    "drop": _TEXT,
    "starts": _one_of({"air": N_("In the air"), "ground": N_("On the ground")}, air="air", ground="ground"),
    "cargo": _YES_NO,
    "containers": UnitKey(schema.UNIT.values["containers"].parse, str),
    "figures": UnitKey(_read_figures, _write_figures),
    "facing": UnitKey(schema.UNIT.values["facing"].parse, lambda heading: plain_number(heading, 6)),
    "footprint": UnitKey(lambda cell: _read_numbers(cell, 2, schema.SIZE), _write_numbers),
    "jump": UnitKey(_read_jump, lambda line: _write_numbers((*line.start, line.heading))),
    "group": _TEXT,
    "show_name": _YES_NO,
    "board": UnitKey(_read_board, lambda board: _write_numbers((board.width, board.height, board.scale))),
    "name_offset": UnitKey(lambda cell: _read_numbers(cell, 2), _write_numbers),
}
