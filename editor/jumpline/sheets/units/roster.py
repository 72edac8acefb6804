"""A side's roster: its units by formation, with boxes in which to tick off losses."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.i18n import _
from jumpline.model.entities import Division, Side, Unit
from jumpline.model.formations import Branch, branches
from jumpline.model.geometry import Point
from jumpline.model.strength import stands_text, strength_text, total_text
from jumpline.model.unit_sheets import STRENGTH
from jumpline.progress import Progress
from jumpline.sheets.pages import BLACK, MARGIN, Page
from jumpline.sheets.units.facts import facts_of
from jumpline.sheets.units.fitting import fit
from jumpline.sheets.units.insignia import Insignia
from jumpline.sheets.units.legibility import Legibility
from jumpline.sheets.units.tick_boxes import PITCH, box_lines, box_worth

_HEAD, _FOOT, _BOX, _PAD = 16.0, 6.0, 5.0, 1.4
_MOST_LINES = 12  # of boxes in one row, so that a row always fits on a page
_SCALES = (1, 0.92, 0.85)  # a roster is set a little smaller if that saves a page


class _Row(NamedTuple):
    marks: list[Mark]
    height: float
    is_heading: bool = False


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
    width, height = paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN - _HEAD - _FOOT
    rows: list[_Row] = []
    for index, branch in enumerate(tree):
        progress(index / len(tree))
        if isinstance(branch.thing, Division):
            rows.append(_formation_row(insignia, branch.thing, branch, width))
        else:
            rows += _unit_rows(insignia, branch.thing, columns, width, legibility)
    scale = min(_SCALES, key=lambda scale: len(_break_pages(rows, height / scale)))
    pages = _break_pages(rows, height / scale)
    if len(pages) > 1 and sum(row.height for row in pages[-1]) < height / 4:  # share with the page before
        last = pages[-2] + pages[-1]
        shared = _break_pages(last, sum(row.height for row in last) * 0.62)
        pages[-2:] = shared if len(shared) == 2 else pages[-2:]
    head = _draw_head(insignia, side, [each.thing for each in tree if isinstance(each.thing, Unit)], width)
    return [
        Page(paper, partial(_draw_page, head, page, scale, paper, f"{number} / {len(pages)}" if len(pages) > 1 else ""))
        for number, page in enumerate(pages, 1)
    ]


def _break_pages(rows: Sequence[_Row], height: float) -> list[list[_Row]]:
    """Fill pages with rows. A formation's heading stays with the row under it."""
    pages: list[list[_Row]] = [[]]
    used = 0.0
    for row in rows:
        if pages[-1] and used + row.height > height:
            carried: list[_Row] = []
            while len(pages[-1]) > 1 and pages[-1][-1].is_heading and len(carried) < 4:
                carried.insert(0, pages[-1].pop())
            pages.append(carried)
            used = sum(each.height for each in carried)
        pages[-1].append(row)
        used += row.height
    return pages


def _draw_page(head: list[Mark], rows: Sequence[_Row], scale: float, paper: Point, label: str) -> list[Mark]:
    marks: list[Mark] = []
    y = 0.0
    for row in rows:
        marks.append(Group(row.marks, (0, y)))
        y += row.height
    left = MARGIN + (1 - scale) * (paper[0] - 2 * MARGIN) / 2
    return [
        Group(head, (left, MARGIN), scale),
        Group(marks, (left, MARGIN + _HEAD * scale), scale),
        Text(label, (paper[0] - MARGIN, paper[1] - MARGIN - 2), 3.2, colour=BLACK, align=1),
    ]


def _draw_head(insignia: Insignia, side: Side | None, units: Sequence[Unit], width: float) -> list[Mark]:
    name_room, total_room = (0.62 * width, 9), (0.35 * width, 9)
    advice = _("Tick from the left. The first clear box shows what is left.")
    return [
        *fit(side.title if side else _("No side"), name_room, 7, "title").marks((0, 0), name_room, align=0),
        *fit(total_text(units), total_room, 4.2, "bold").marks((0.65 * width, 0.8), total_room, align=1),
        *fit(insignia.view.title, (width / 2, 5), 3.2, "italic").marks((0, 8.6), (width / 2, 5), align=0),
        *fit(advice, (0.47 * width, 5), 2.7).marks((0.53 * width, 8.6), (0.47 * width, 5), 1, insignia.quiet),
        Ink(paths.box(0, _HEAD - 1.6, width, 0.7), insignia.tint(side.id if side else None, 0) or BLACK),
    ]


def _formation_row(insignia: Insignia, formation: Division, branch: Branch, width: float) -> _Row:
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
    return _Row(marks, 8, is_heading=True)


def _unit_rows(
    insignia: Insignia, unit: Unit, columns: Sequence[str], width: float, legibility: Legibility
) -> Iterator[_Row]:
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
        yield _Row([*marks, Ink(paths.line((0, height), (width, height)), line=insignia.quiet, width=0.08)], height)
        marks, y = words[0].marks((left, _PAD), (room, words[0].height), align=0), _PAD + words[0].height
