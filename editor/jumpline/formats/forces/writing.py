"""A view's forces as a spreadsheet, which reads back as the same units."""

import csv
import io
import re
from collections.abc import Sequence
from statistics import mode

from jumpline.formats.forces.words import HEADINGS, LEVELS, folded
from jumpline.i18n import _
from jumpline.model.entities import Entry, Named, Side, Unit, Zone
from jumpline.model.formations import branches, chain, detail_headings
from jumpline.model.measures import plain_number
from jumpline.model.view import View

ENDINGS = (".xlsx", ".csv")
Cell = str | float | None


def _table(view: View) -> list[list[Cell]]:
    """The headings, and a row for each unit. Columns with nothing in them are left out."""
    sides = (*(side.id for side in view.sides), None)
    units = [each.thing for side in sides for each in branches(view, side) if isinstance(each.thing, Unit)]
    chains = [chain(view, unit.division)[::-1] for unit in units]

    def titles(kind: type[Named], key: str) -> list[Cell]:
        by_id: dict[str | None, str] = {each.id: each.title for each in view.all_of(kind)}
        return [by_id.get(getattr(unit, key)) for unit in units]

    columns: list[tuple[str, Sequence[Cell]]] = [(_("Side"), titles(Side, "side"))]
    for depth in range(max(map(len, chains), default=0)):
        level = [each[depth] if depth < len(each) else None for each in chains]
        word = mode([each.level for each in level if each and each.level] or [""])
        is_known = HEADINGS.get(folded(word)) == "division" or folded(word) in LEVELS
        heading = word if is_known else f"{_('Formation')}: {word}" if word else f"{_('Formation')} {depth + 1}"
        columns.append((heading, [each.title if each else None for each in level]))
        columns.append(
            (_("{level} commander").format(level=word or heading), [each.commander if each else None for each in level])
        )
    columns += [
        (_("Name"), [unit.name for unit in units]),
        (_("Id"), [unit.id for unit in units]),
        (_("Kind"), [unit.kind_title for unit in units]),
        (_("Size"), [unit.men for unit in units]),
        (_("MP"), [unit.mp for unit in units]),
        (_("Zone"), titles(Zone, "zone")),
        (_("Enters at"), titles(Entry, "entry")),
        (_("Arrives on turn"), [unit.arrives if unit.arrives > 1 else None for unit in units]),
        *((name, [unit.centre and round(unit.centre[axis], 2) for unit in units]) for axis, name in enumerate("xy")),
        (_("Men’s names or roles"), ["; ".join(unit.roster) for unit in units]),
        *((heading, [unit.details.get(heading) for unit in units]) for heading in detail_headings(units)),
    ]
    used = [[heading, *cells] for heading, cells in columns if any(cell not in (None, "") for cell in cells)]
    return [list(row) for row in zip(*used, strict=True)] or [[_("Name")]]


def forces_file(view: View, ending: str) -> bytes:
    return _workbook(_table(view)) if ending.lower() == ".xlsx" else _csv(_table(view))


def _csv(rows: list[list[Cell]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which reading takes off again."""

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return re.sub(r"^(?='*[-=+@])", "'", cell)
        return "" if cell is None else plain_number(cell, 6)

    file = io.StringIO()
    csv.writer(file).writerows(map(text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark


def _workbook(rows: list[list[Cell]]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(_("Forces")), book.add_format({"bold": True})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, str) and not re.fullmatch(r"0|[1-9][0-9]{0,8}", cell):
                    sheet.write_string(down, across, cell, None if down else bold)
                elif cell is not None:
                    sheet.write_number(down, across, float(cell))
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
