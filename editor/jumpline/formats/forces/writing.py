"""A view's forces as a spreadsheet, which reads back as the same units."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from jumpline.formats import schema
from jumpline.formats.forces.cell_values import UNIT_KEYS
from jumpline.formats.forces.columns import guess_columns, known_names
from jumpline.formats.forces.kinds import kind_as_cell
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import FIELDS, HEADINGS, LEVELS, MAP_FIELDS, fold_text
from jumpline.i18n import _
from jumpline.model.entities import Division, Entry, Named, Objective, Side, Unit, Zone
from jumpline.model.entities.forces import MEN
from jumpline.model.formations import branches, detail_headings, formations_above
from jumpline.model.measures import plain_number
from jumpline.model.view import View

Cell = str | float | None
Column = tuple[str, Sequence[Cell]]  # a heading, and a cell for each unit
_NONE = "—"  # since a blank cell would repeat the formation above it
_WRITTEN_AS_THEY_ARE = ("echelon", "secret", "drop", "starts", "cargo", "containers", "roster")


def _make_table(view: View) -> list[list[Cell]]:
    """Return the headings, and a row for each unit. Columns with nothing in them are left out."""
    sides = (*(side.id for side in view.sides), None)
    units = [each.thing for side in sides for each in branches(view, side) if isinstance(each.thing, Unit)]
    side_titles = _list_titles(view, Side, [unit.side for unit in units])
    columns = [
        (_("Side"), [title or _("(no side)") for title in side_titles]),
        *_make_formation_columns(view, units),
        *_make_unit_columns(units),
        *_make_deployment_columns(view, units),
        *(_make_key_column(key, FIELDS[key], units) for key in _WRITTEN_AS_THEY_ARE),
    ]
    columns = [column for column in columns if _has_contents(column[1])]
    columns += _make_own_columns(view, units, columns)
    columns += [_make_key_column(key, title, units) for key, title in MAP_FIELDS.items() if key != "board"]
    columns.append(_make_board_column(view, units))
    used = [[heading, *cells] for heading, cells in columns if _has_contents(cells)]
    return [list(row) for row in zip(*used, strict=True)] or [[_("Name")]]


def _has_contents(cells: Sequence[Cell]) -> bool:
    return any(cell not in (None, "") for cell in cells)


def _list_titles(view: View, kind: type[Named], ids: Sequence[str | None]) -> list[Cell]:
    """The titles of things. One that shares its title with another goes by its id."""
    things = view.all_of(kind)
    counts = Counter(word for each in things for word in {each.title, each.id})
    by_id: dict[str | None, str] = {each.id: each.title if counts[each.title] == 1 else each.id for each in things}
    return [by_id.get(id) for id in ids]


def _make_formation_columns(view: View, units: Sequence[Unit]) -> Iterator[Column]:
    """Yield the formations and their commanders for each level of command, from the top."""
    counts = Counter((each.side, each.parent, fold_text(each.title)) for each in view.divisions)

    def cell(formation: Division | None) -> str:
        if formation is None:
            return _NONE
        has_namesake = counts[formation.side, formation.parent, fold_text(formation.title)] > 1
        return f"{formation.name} [#{formation.id}]" if has_namesake else formation.title

    chains = [formations_above(view, unit.division)[::-1] for unit in units]
    for depth, at_depth in enumerate(zip_longest(*chains), 1):
        for word in dict.fromkeys(each.level for each in at_depth if each):
            formations = [each if each and each.level == word else None for each in at_depth]
            heading = _name_level(word, depth)
            yield heading, list(map(cell, formations))
            commanders = [each.commander if each else None for each in formations]
            yield _("{level} commander").format(level=word or heading), commanders


def _name_level(word: str, depth: int) -> str:
    """Return a heading that reads back as a level of command, from the author's word for it if he has one."""
    if HEADINGS.get(fold_text(word)) == "division" or fold_text(word) in LEVELS:
        return word
    return f"{_('Formation')}: {word}" if word else f"{_('Formation')} {depth}"


def _make_unit_columns(units: Sequence[Unit]) -> Iterator[Column]:
    yield _("Name"), [unit.name for unit in units]
    yield _("Id"), [unit.id for unit in units]
    yield _("Kind"), list(map(kind_as_cell, units))
    yield _make_key_column("symbol", FIELDS["symbol"], units)
    yield _("Size"), [unit.size or (None if unit.stands else len(unit.figures) or None) for unit in units]
    if any(unit.counted_in != MEN for unit in units):
        yield _(FIELDS["counted_in"]), [UNIT_KEYS["counted_in"].write(unit.counted_in) for unit in units]
    yield _(FIELDS["stands"]), [unit.stands for unit in units]
    yield _(FIELDS["shown_as"]), list(map(_name_showing, units))
    yield _(FIELDS["frontage_each"]), [unit.frontage_each for unit in units]
    yield _("MP"), [unit.mp for unit in units]


def _name_showing(unit: Unit) -> Cell:
    """How a unit is shown. One in the tray says even that it is automatic, since a blank lets reading decide."""
    is_in_tray = not (unit.positions or unit.jumps)
    return UNIT_KEYS["shown_as"].write(unit.shown_as) if unit.shown_as or is_in_tray else None


def _make_deployment_columns(view: View, units: Sequence[Unit]) -> Iterator[Column]:
    yield _("Zone"), _list_titles(view, Zone, [unit.zone for unit in units])
    yield _("Enters at"), _list_titles(view, Entry, [unit.entry for unit in units])
    yield _("Arrives on turn"), [None if unit.arrives == 1 else schema.ARRIVES.data(unit.arrives) for unit in units]
    yield _("Objective"), _list_titles(view, Objective, [unit.objective for unit in units])
    for axis, name in enumerate("xy"):
        yield name, [round(unit.centre[axis], 2 if unit.figures else 6) if unit.centre else None for unit in units]


def _make_key_column(key: str, title: str, units: Sequence[Unit]) -> Column:
    """A column for one of the units' lesser keys, blank where that is as usual."""
    usual = getattr(Unit(id=""), key)

    def cell(unit: Unit) -> Cell:
        value = getattr(unit, key)
        # A small unit would come back as figures, and any would gain a size and a footprint.
        is_stand = key == "figures" and unit.is_stand
        return UNIT_KEYS[key].write(value) if value != usual or is_stand else None

    return _(title), list(map(cell, units))


def _make_board_column(view: View, units: Sequence[Unit]) -> Column:
    """The board's size and scale beside each unit that has a place or a size in metres, for reading on another."""
    cell = UNIT_KEYS["board"].write(view.board)
    measured = (unit.positions or unit.jump or unit.footprint or unit.frontage_each for unit in units)
    return _(MAP_FIELDS["board"]), [cell if each else None for each in measured]


def _make_own_columns(view: View, units: Sequence[Unit], ours: Sequence[Column]) -> list[Column]:
    """The author's own columns. A heading is marked if it is public, or would be taken for something else."""
    own = [(heading, [unit.details.get(heading) for unit in units]) for heading in detail_headings(units)]
    if not own:
        return []
    rows = zip(*([heading, *cells] for heading, cells in (*ours, *own)), strict=True)
    header, *lines = (Line(n, tuple(str(cell or "") for cell in row)) for n, row in enumerate(rows, 1))
    guesses = guess_columns(header, lines, known_names(view))
    plain = {each.index for each in guesses if each.field == "detail" and each.clear and not each.misfit}

    def marked(n: int, heading: str) -> str:
        if heading in view.public_details:
            return _("{name} (seen by all)").format(name=heading)
        return heading if n in plain else _("Own column: {name}").format(name=heading)

    return [(marked(n, heading), cells) for n, (heading, cells) in enumerate(own, len(ours))]


def forces_as_csv(view: View) -> bytes:
    """Return the forces as CSV. Text that would run as a formula gets an apostrophe, which reading takes off again."""

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return re.sub(r"^(?='*[-=+@])", "'", cell)
        return "" if cell is None else plain_number(cell, 6)

    file = io.StringIO()
    csv.writer(file).writerows(map(text, row) for row in _make_table(view))
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark


def forces_as_workbook(view: View) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(_("Forces"))
        bold = book.add_format({"bold": True})
        for down, row in enumerate(_make_table(view)):
            for across, cell in enumerate(row):
                if isinstance(cell, str) and not re.fullmatch(r"0|[1-9][0-9]{0,8}", cell):
                    sheet.write_string(down, across, cell, bold if down == 0 else None)
                elif cell is not None:
                    sheet.write_number(down, across, float(cell))
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
