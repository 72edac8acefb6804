"""Sheets of pieces to cut out, with their cutting marks and any backs."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.problems import InputError
from jumpline.sheets.pages import BLACK, MARGIN, Page, room_on, true_scale_foot
from jumpline.sheets.tiling import MOST_SHEETS
from jumpline.sheets.units.packing import Sheet, Slot, pack_apart

_GAP, _TICK = 0.8, 2.4  # from the pieces to a cutting mark, and its length
FOLDED = 0.92  # of a front, so that a crooked fold or cut brings no formation's colour round to the back
_BLEED = 1.5  # of a back's colour, since no printer lines up its two sides exactly


class Face(NamedTuple):
    """One side of a piece, drawn from its top left corner."""

    size: Point
    marks: Sequence[Mark]
    smallest_type: float
    ground: Colour | None = None


class Piece(NamedTuple):
    front: Face
    back: Face | None = None  # for the other side of the sheet
    batch: str | None = None  # pieces touch only those of their own batch


def fold_together(front: Face, back: Face) -> Face:
    """One face with the back upside down above the front, to fold along the dashed line."""
    width, height = front.size
    inset = Group(front.marks, ((1 - FOLDED) * width / 2, (1 - FOLDED) * height / 2), FOLDED)
    marks: list[Mark] = [
        Group(_with_ground(back), (width, height), angle=180),
        Group(_with_ground(front._replace(marks=[inset])), (0, height)),
        Ink(paths.line((0, height), (width, height)), line=BLACK, width=0.1, dashes=(8, 8)),
    ]
    return Face((width, 2 * height), marks, FOLDED * front.smallest_type)


def cutting_pages(pieces: Sequence[Piece], paper: Point, title: str, unit: str) -> list[Page]:
    """The sheets. Where pieces have backs, a page of those follows each, to be turned on its long edge."""
    batches = [[piece.front.size for piece in batch] for _name, batch in groupby(pieces, lambda piece: piece.batch)]
    sheets = pack_apart(batches, room_on(paper))
    if len(sheets) > MOST_SHEETS:
        message = _("These would take {count} sheets, and the most is {limit}. Choose a smaller size.")
        raise InputError(message.format(count=len(sheets), limit=MOST_SHEETS))
    pages = []
    for number, sheet in enumerate(sheets, 1):
        label = f"{number} / {len(sheets)}" if len(sheets) > 1 else ""
        placed = _centred(sheet, paper)
        pages.append(Page(paper, partial(_draw_fronts, pieces, placed, paper, title, label, unit)))
        if pieces[0].back:
            pages.append(Page(paper, partial(_draw_backs, pieces, placed, paper, label, unit)))
    return pages


def _centred(sheet: Sheet, paper: Point) -> Sheet:
    left = (paper[0] - max(slot.x + slot.width for slot in sheet.values())) / 2
    return {index: slot._replace(x=slot.x + left, y=slot.y + MARGIN) for index, slot in sheet.items()}


def _with_ground(face: Face) -> list[Mark]:
    return [Ink(paths.box(0, 0, *face.size), face.ground), *face.marks] if face.ground else list(face.marks)


def _draw_fronts(pieces: Sequence[Piece], sheet: Sheet, paper: Point, title: str, label: str, unit: str) -> list[Mark]:
    marks: list[Mark] = []
    for index, (x, y, _width, height, is_turned) in sheet.items():
        face = _with_ground(pieces[index].front)
        marks.append(Group(face, (x, y + height), angle=-90) if is_turned else Group(face, (x, y)))
    marks += [Ink(paths.box(*slot[:4]), line="#444444", width=0.08) for slot in sheet.values()]
    return [*marks, _cutting_marks(list(sheet.values())), *true_scale_foot(paper, title, label, unit)]


def _draw_backs(pieces: Sequence[Piece], sheet: Sheet, paper: Point, label: str, unit: str) -> list[Mark]:
    """Each back behind its front. They have no lines, which would show on a piece if the two sides were askew."""
    bleeds: list[Mark] = []
    marks: list[Mark] = []
    for index, (left, y, width, height, is_turned) in sheet.items():
        back, x = pieces[index].back, paper[0] - left - width
        assert back
        bleeds.append(Ink(paths.box(x - _BLEED, y - _BLEED, width + 2 * _BLEED, height + 2 * _BLEED), back.ground))
        face = _with_ground(back)
        marks.append(Group(face, (x + width, y), angle=90) if is_turned else Group(face, (x, y)))
    title = _("Backs: print on both sides, turning on the long edge.")
    return [*bleeds, *marks, *true_scale_foot(paper, title, label, unit)]


def _cutting_marks(slots: Sequence[Slot]) -> Mark:
    """A mark outside the pieces, in line with each cut that reaches their edge."""
    turned = _marks_above_and_below([slot.turned_sheet() for slot in slots])
    lines = _marks_above_and_below(slots) + [[(y, x) for x, y in line] for line in turned]
    return Ink(paths.strokes(lines), line=BLACK, width=0.15)


def _marks_above_and_below(slots: Sequence[Slot]) -> list[list[Point]]:
    lines = []
    for x in sorted({round(x, 3) for slot in slots for x in (slot.x, slot.x + slot.width)}):
        met = [slot for slot in slots if slot.x - 0.01 < x < slot.x + slot.width + 0.01]
        top, bottom = min(slot.y for slot in met), max(slot.y + slot.height for slot in met)
        beside = [slot for slot in met if not slot.x + 0.01 < x < slot.x + slot.width - 0.01]
        if any(slot.y < top + 0.01 for slot in beside):
            lines.append([(x, top - _GAP), (x, top - _GAP - _TICK)])
        if any(slot.y + slot.height > bottom - 0.01 for slot in beside):
            lines.append([(x, bottom + _GAP), (x, bottom + _GAP + _TICK)])
    return lines
