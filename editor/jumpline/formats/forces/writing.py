"""A view's forces as a spreadsheet, which reads back as the same units."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import mode

from jumpline.formats.forces.words import HEADINGS, LEVELS, fold_text
from jumpline.i18n import _
from jumpline.model.entities import Entry, Named, Side, Unit, Zone
from jumpline.model.formations import branches, detail_headings, formations_above
from jumpline.model.measures import plain_number
from jumpline.model.view import View

Cell = str | float | None
Column = tuple[str, Sequence[Cell]]  # a heading, and a cell for each unit


def _make_table(view: View) -> list[list[Cell]]:
    """Return the headings, and a row for each unit. Columns with nothing in them are left out."""
    sides = (*(side.id for side in view.sides), None)
    units = [each.thing for side in sides for each in branches(view, side) if isinstance(each.thing, Unit)]
    columns = [
        (_("Side"), _list_titles(view, Side, [unit.side for unit in units])),
        *_make_formation_columns(view, units),
        *_make_unit_columns(units),
        *_make_deployment_columns(view, units),
        (_("Men’s names or roles"), ["; ".join(unit.roster) for unit in units]),
        *((heading, [unit.details.get(heading) for unit in units]) for heading in detail_headings(units)),
    ]
    used = [[heading, *cells] for heading, cells in columns if _has_contents(cells)]
    return [list(row) for row in zip(*used, strict=True)] or [[_("Name")]]


def _has_contents(cells: Sequence[Cell]) -> bool:
    return any(cell not in (None, "") for cell in cells)


def _list_titles(view: View, kind: type[Named], ids: Sequence[str | None]) -> list[Cell]:
    by_id: dict[str | None, str] = {each.id: each.title for each in view.all_of(kind)}
    return [by_id.get(id) for id in ids]


def _make_formation_columns(view: View, units: Sequence[Unit]) -> Iterator[Column]:
    """Yield the formations and their commanders for each level of command, from the top."""
    chains = [formations_above(view, unit.division)[::-1] for unit in units]
    for depth, formations in enumerate(zip_longest(*chains), 1):
        word = mode([each.level for each in formations if each and each.level] or [""])
        heading = _name_level(word, depth)
        yield heading, [each.title if each else None for each in formations]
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
    yield _("Kind"), [unit.kind_title for unit in units]
    yield _("Size"), [unit.men for unit in units]
    yield _("MP"), [unit.mp for unit in units]


def _make_deployment_columns(view: View, units: Sequence[Unit]) -> Iterator[Column]:
    yield _("Zone"), _list_titles(view, Zone, [unit.zone for unit in units])
    yield _("Enters at"), _list_titles(view, Entry, [unit.entry for unit in units])
    yield _("Arrives on turn"), [unit.arrives if unit.arrives > 1 else None for unit in units]
    for axis, name in enumerate("xy"):
        yield name, [round(unit.centre[axis], 2) if unit.centre else None for unit in units]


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
