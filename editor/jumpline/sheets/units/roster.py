"""A side's roster: its units by formation, with boxes in which to tick off losses."""

from collections.abc import Iterator, Sequence

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.i18n import _
from jumpline.model.entities import Division, Side, Unit
from jumpline.model.formations import Branch, branches
from jumpline.model.geometry import Point
from jumpline.model.strength import stands_text, strength_text, total_text
from jumpline.model.unit_sheets import STRENGTH
from jumpline.progress import Progress
from jumpline.sheets.pages import BLACK, Page
from jumpline.sheets.units.facts import facts_of
from jumpline.sheets.units.fitting import fit
from jumpline.sheets.units.insignia import Insignia
from jumpline.sheets.units.legibility import Legibility
from jumpline.sheets.units.side_sheet import SheetRow, draw_head, room_for_rows, side_pages
from jumpline.sheets.units.tick_boxes import PITCH, box_lines, box_worth

_BOX, _PAD = 5.0, 1.4
_MOST_LINES = 12  # of boxes in one row, so that a row always fits on a page


def roster_pages(
    insignia: Insignia,
    side: Side | None,
    columns: Sequence[str],
    paper: Point,
    legibility: Legibility,
    progress: Progress,
) -> list[Page]:
    """One side's pages. They hold no other side's units, so that they can be handed to its player."""
    tree = branches(insignia.view, side.id if side else None)
    width = room_for_rows(paper)[0]
    rows: list[SheetRow] = []
    for index, branch in enumerate(tree):
        progress(index / len(tree))
        if isinstance(branch.thing, Division):
            rows.append(_formation_row(insignia, branch.thing, branch, width))
        else:
            rows += _unit_rows(insignia, branch.thing, columns, width, legibility)
    total = total_text([each.thing for each in tree if isinstance(each.thing, Unit)])
    advice = _("Tick from the left. The first clear box shows what is left.")
    return side_pages(draw_head(insignia, side, total, advice, width), rows, paper)


def _formation_row(insignia: Insignia, formation: Division, branch: Branch, width: float) -> SheetRow:
    indent = 3 * min(branch.depth, 5)
    name = f"{formation.title} – {formation.commander}" if formation.commander else formation.title
    name_room, total_room = (0.68 * width - indent - 14, 6), (0.3 * width, 6)
    marks: list[Mark] = [
        Ink(paths.box(0, 1.5, width, 6.5), insignia.tint(formation.side, 0.88)),
        insignia.band(formation.id, formation.side, (indent + 1, 3.2), (10, 3.1)),
        *fit(name, name_room, 3.8, "title").marks((indent + 13, 1.8), name_room, align=0),
        *fit(total_text(branch.units), total_room, 3.2, "bold").marks((0.7 * width - 1, 1.8), total_room, align=1),
        Ink(paths.line((0, 8), (width, 8)), line=BLACK, width=0.25),
    ]
    return SheetRow(marks, 8, is_heading=True)


def _unit_rows(
    insignia: Insignia, unit: Unit, columns: Sequence[str], width: float, legibility: Legibility
) -> Iterator[SheetRow]:
    """A unit's row, and more if it has a great many boxes."""
    left, boxes_left = 13.0, 0.45 * width
    room = boxes_left - left - 3
    strength = strength_text(unit) if STRENGTH in columns else ""
    summary = [unit.kind_title, strength, stands_text(unit.stands) if unit.stands else ""]
    facts = [f"{heading}: {text}" for heading, text in facts_of(insignia.view, unit, columns)]
    words = [
        fit(unit.title, (room, 12), 3.5, "bold"),
        fit(" · ".join(filter(None, summary)), (room, 7), 2.8),
        fit(" · ".join(facts), (room, 60), 2.6),
    ]
    legibility.note(unit.title, min(each.size for each in words))
    marks = [insignia.symbol(unit, (6, _PAD + 3.1), 5.4)]
    y = _PAD
    for each in words:
        marks += each.marks((left, y), (room, each.height), align=0)
        y += each.height + 0.2
    lines = box_lines(insignia.view, unit, width - boxes_left, _BOX, insignia.quiet)
    worth = fit(box_worth(insignia.view, unit), (width - boxes_left, 3), 2.3)
    for start in range(0, len(lines), _MOST_LINES):
        some = lines[start : start + _MOST_LINES]
        marks += [Group(line, (boxes_left, _PAD + 0.4 + n * PITCH * _BOX)) for n, line in enumerate(some)]
        under = _PAD + len(some) * PITCH * _BOX - 0.4
        marks += worth.marks((boxes_left, under), (width - boxes_left, worth.height), 0, insignia.quiet)
        height = max(y, under + worth.height) + _PAD - 0.4
        yield SheetRow([*marks, Ink(paths.line((0, height), (width, height)), line=insignia.quiet, width=0.08)], height)
        marks, y = words[0].marks((left, _PAD), (room, words[0].height), align=0), _PAD + words[0].height
