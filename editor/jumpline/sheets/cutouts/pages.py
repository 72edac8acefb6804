"""A template's pieces as true-scale pages, with their instructions in the margin."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform
from shapely import affinity

from jumpline.drawing.marks import Group, Mark
from jumpline.i18n import _
from jumpline.model.board import MM_IN
from jumpline.model.geometry import Geometry, Point, grow_box, polygons_in
from jumpline.model.measures import number
from jumpline.progress import Progress, unwatched
from jumpline.sheets.cutouts.assembly import Assembly, draw_assemblies
from jumpline.sheets.cutouts.boxes import Place, Sheet
from jumpline.sheets.cutouts.joints import JointEdge, draw_joint, joints_of
from jumpline.sheets.cutouts.layout import Layout, lay_out, lay_out_whole
from jumpline.sheets.cutouts.splitting import Part, Split, fits_squarely
from jumpline.sheets.pages import MARGIN, Page, margin_notes, room_above, true_scale_foot, turn_paper
from jumpline.sheets.tiling import Art, notes_of

_BLEED = 0.4  # half of the widest line round a piece
_MOST_COPIES = 60
_CORNER = (40.0, 16.0)  # of the margin, for the picture of how the parts go together


class _Cutout(NamedTuple):
    """A part of a piece, with all that is needed to draw it."""

    art: Art
    angle: float
    part: Part
    joints: Sequence[JointEdge]
    assembly: Assembly


def cutout_pages(
    arts: Sequence[Art],
    paper: Point,
    title: str,
    progress: Progress = unwatched,
    *,
    fill: bool = False,
    unit: str = "cm",
) -> list[Page]:
    """Puts pieces on the fewest sheets. With `fill`, those that fit one are repeated in the room that is left."""
    papers, outlines = (paper, turn_paper(paper)), [art.outline for art in arts]
    rooms = [room_above(notes_of(arts), size) for size in papers]
    if all(fits_squarely(outline, rooms) for outline in outlines):
        layout = lay_out(outlines, rooms)
        if fill:
            arts, layout = _with_copies(arts, layout, rooms)
    else:
        rooms = [room_above([*notes_of(arts), _joining_note()], size, _CORNER) for size in papers]
        layout = lay_out(outlines, rooms, progress)
    return _pages_of(arts, layout, dict(zip(rooms, papers, strict=True)), title, unit)


def whole_pages(
    arts: Sequence[Art], paper: Point, title: str, *, fill: bool = False, unit: str = "cm", one_sheet: bool = False
) -> list[Page]:
    """Puts every piece whole on the paper. If one is too large, all go on a larger sheet, which warns of its size.

    So they do if only `one_sheet` will serve, and they need more.
    """
    outlines = [art.outline for art in arts]
    rooms = [room_above(notes_of(arts), size) for size in (paper, turn_paper(paper))]
    if all(fits_squarely(each, rooms) for each in outlines):
        pages = cutout_pages(arts, paper, title, fill=fill, unit=unit)
        if len(pages) == 1 or not one_sheet:
            return pages
    layout, (across, down) = lay_out_whole(outlines, rooms[0][0])
    width = math.ceil(across + 2 * MARGIN)
    under = paper[1] - room_above(notes_of(arts), (width, paper[1]))[1]
    (page,) = _pages_of(arts, layout, {layout.sheets[0].room: (width, math.ceil(down + under))}, title, unit)
    return [replace(page, warnings=(_size_warning(page.size),))]


def _size_warning(size: Point) -> str:
    message = _("To hold every piece whole, this sheet is {mm} mm ({inches} in). Check that it fits your cutter.")
    inches = (math.ceil(10 * side / MM_IN["in"]) / 10 for side in size)
    return message.format(mm=" × ".join(map(number, size)), inches=" × ".join(map(number, inches)))


def _pages_of(arts: Sequence[Art], layout: Layout, papers: dict[Point, Point], title: str, unit: str) -> list[Page]:
    """The pages of a layout. `papers` gives the size of the sheet that has each room."""
    sheets = sorted(layout.sheets, key=lambda sheet: min(place.box for place in sheet.places))
    cutouts = _cutouts_of(arts, layout.splits, sheets)
    pages = []
    for nth, sheet in enumerate(sheets, 1):
        size = papers[sheet.room]
        placed = [(cutouts[place.box], place) for place in sorted(sheet.places)]
        label = _("Sheet {name}").format(name=f"{nth}/{len(sheets)}") if len(sheets) > 1 else ""
        cuts = tuple(piece for cutout, place in placed for piece in _cut_lines(cutout, place))
        pages.append(Page(size, partial(_draw_sheet, size, placed, nth, title, label, unit), cuts=cuts))
    return pages


def _joining_note() -> str:
    return _(
        "To join two edges with the same [number], trim one to its dashed line and glue it over the other, "
        "so that the crosses meet. The small picture shows where each sheet goes."
    )


def _with_copies(arts: Sequence[Art], layout: Layout, rooms: Sequence[Point]) -> tuple[Sequence[Art], Layout]:
    """Adds copies, turn about, until one more would need another sheet."""
    for art in itertools.islice(itertools.cycle(arts), _MOST_COPIES - len(arts)):
        fuller = lay_out([each.outline for each in (*arts, art)], rooms)
        if len(fuller.sheets) > len(layout.sheets):
            break
        arts, layout = [*arts, art], fuller
    return arts, layout


def _cutouts_of(arts: Sequence[Art], splits: Sequence[Split], sheets: Sequence[Sheet]) -> list[_Cutout]:
    """Every part, in the order in which the layout numbers them. No two joints of a template have the same number."""
    sheet_of = {place.box: nth for nth, sheet in enumerate(sheets, 1) for place in sheet.places}
    cutouts: list[_Cutout] = []
    numbers = itertools.count(1)
    for art, split in zip(arts, splits, strict=True):
        edges: list[list[JointEdge]] = [[] for _part in split.parts]
        on = [sheet_of[len(cutouts) + part] for part in range(len(split.parts))]
        for joint, nth in zip(joints_of(split.parts), numbers, strict=False):
            for part, other in (joint.parts, joint.parts[::-1]):
                partner = "" if on[part] == on[other] else _("Sheet {name}").format(name=on[other])
                edges[part].append(JointEdge(joint, part, nth, partner))
        assembly = Assembly(split, on)
        cutouts += [_Cutout(art, split.angle, *each, assembly) for each in zip(split.parts, edges, strict=True)]
    return cutouts


def _origin_on_sheet(part: Part, place: Place) -> Point:
    """Where the origin of the turned piece falls, once the part is in its place."""
    left, top, _right, bottom = part.window
    x, y = MARGIN + place.at[0], MARGIN + place.at[1]
    return (x + bottom, y - left) if place.is_turned else (x - left, y - top)


def _cut_lines(cutout: _Cutout, place: Place) -> Sequence[Geometry]:
    turned = affinity.rotate(cutout.part.own, 90 * place.is_turned, (0, 0))
    return polygons_in(affinity.translate(turned, *_origin_on_sheet(cutout.part, place)))


def _draw_cutout(cutout: _Cutout, place: Place) -> Mark:
    left, top, right, bottom = grow_box(cutout.part.window, _BLEED)
    window = QRectF(left, top, right - left, bottom - top)
    shown = cutout.art.within(QTransform().rotate(-cutout.angle).mapRect(window))
    joints = [mark for edge in cutout.joints for mark in draw_joint(edge)]
    at = _origin_on_sheet(cutout.part, place)
    return Group([Group(shown, angle=cutout.angle), *joints], at, angle=90 * place.is_turned, clip=window)


def _draw_sheet(
    size: Point, placed: Sequence[tuple[_Cutout, Place]], sheet: int, title: str, label: str, unit: str
) -> list[Mark]:
    marks = list(itertools.starmap(_draw_cutout, placed))
    notes, corner = notes_of(cutout.art for cutout, _place in placed), (0.0, 0.0)
    if assemblies := list(dict.fromkeys(cutout.assembly for cutout, _place in placed if cutout.joints)):
        notes.append(_joining_note())
        width, height = corner = _CORNER
        room = QRectF(size[0] - MARGIN - width, size[1] - MARGIN - height + 1, width, height - 1)
        marks += draw_assemblies(assemblies, sheet, room)
    return [*marks, *margin_notes(notes, size, corner), *true_scale_foot(size, title, label, unit, corner)]
