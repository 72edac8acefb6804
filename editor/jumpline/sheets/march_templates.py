"""The objective-penalty templates. All are in millimetres."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from shapely import affinity

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.drawing.marching import ANGLE_COLOURS
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow
from jumpline.i18n import _, few, ngettext
from jumpline.model.board import Board
from jumpline.model.entities import Objective
from jumpline.model.geometry import EPSILON, Geometry, Point, ahead, shifted
from jumpline.model.grids import Grid
from jumpline.model.measures import number
from jumpline.model.print_options import TemplateOptions
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.compass import cheapest_step, eighths_between, penalty
from jumpline.rules.march.moves import March
from jumpline.sheets.aid_parts import fit_text
from jumpline.sheets.pages import BLACK, GREY
from jumpline.sheets.penalty_parts import own_cell_colour, penalty_text, points_text, shade, size_text
from jumpline.sheets.tiling import Art

_FARTHEST = 40  # cells; a reach beyond this could not be read
_MOST_NAMED = 8  # allowances whose kinds of unit the margin has room for
_LIMIT, _GREY_LIMIT = "#123f8c", "#999999"


def _cell_round(grid: Grid, at: Point) -> Geometry:
    return shapely.Polygon(grid.corners + at)


def _draw_pointer(at: Point, towards: int, cell: float, width: float) -> list[Mark]:
    return arrow(ahead(at, towards, -0.33 * cell), ahead(at, towards, 0.42 * cell), BLACK, width * cell)


def _compass_marks(options: TemplateOptions, towards: int) -> list[Mark]:
    """A cell and its neighbours, centred on the origin."""
    cell = options.cell_mm
    grid = options.cells()
    marks: list[Mark] = [Ink(paths.path_of(_cell_round(grid, (0, 0))), own_cell_colour(options), BLACK, 0.25)]
    tag_right, tag_down = grid.label_places.direction
    for way, label in zip(grid.headings, options.labels, strict=True):
        at = ahead((0, 0), way, grid.stride(way))
        tag = shifted(at, (tag_right * cell, tag_down * cell))
        clear = shapely.Point(at).buffer(0.3 * cell)
        marks += [
            *shade(_cell_round(grid, at), eighths_between(way, towards), options, clear, cell / 9),
            fit_text(penalty_text(penalty(way, towards, options.rules)), at, 0.42 * cell, 0.56 * cell, "bold"),
            Ink(paths.circle(tag, 0.115 * cell), WHITE, BLACK, 0.15),
            fit_text(label, tag, 0.17 * cell, 0.19 * cell),
        ]
    return [*marks, *_draw_pointer((0, 0), towards, cell, 0.06)]


def _case_name(grid: Grid, towards: int) -> str:
    return grid.words.case_a if towards == grid.headings[0] else grid.words.case_b


def _case_headings(options: TemplateOptions) -> list[int]:
    """The objective's direction in each of the chosen cases."""
    grid = options.cells()
    headings = {"a": grid.headings[0], "b": abs(grid.headings[0] - grid.bearing_step)}
    return [headings[case] for case in options.cases]


def draw_compasses(options: TemplateOptions) -> list[Art]:
    """Draws, for each case, a cell and the penalty for a step to each of its neighbours."""
    return [_draw_compass(options, towards) for towards in _case_headings(options)]


def _draw_compass(options: TemplateOptions, towards: int) -> Art:
    grid = options.cells()
    ways = [ahead((0, 0), way, grid.stride(way)) for way in grid.headings]
    edge = _joined([_cell_round(grid, at) for at in ((0, 0), *ways)])
    marks = [*_compass_marks(options, towards), _draw_case_letter(options, towards, (0, 0))]
    notes = (
        _cells_note(options),
        f"{_case_name(grid, towards)}.",
    )
    return _piece(marks, edge, notes)


def _cells_note(options: TemplateOptions) -> str:
    return _("Point the arrow at the objective. Cells of {size}.").format(size=size_text(options, options.cell_mm))


def _draw_case_letter(options: TemplateOptions, towards: int, at: Point) -> Mark:
    """Draws A or B beside the arrow, to tell the pieces apart once they are cut out."""
    letter = "A" if towards == options.cells().headings[0] else "B"
    return Text(letter, ahead(at, towards + 90, 0.29 * options.cell_mm), 0.24 * options.cell_mm, "bold", BLACK)


def _joined(cells: Sequence[Geometry]) -> Geometry:
    """The area of some cells, with no cracks where rounding parts their edges."""
    return shapely.union_all(shapely.buffer(cells, 1e-7, join_style="mitre")).simplify(1e-5)


def _piece(marks: Sequence[Mark], edge: Geometry, notes: Sequence[str]) -> Art:
    """Makes a piece of marks that lie within an edge, wherever that is."""
    west, north, east, south = edge.bounds

    def within(window: QRectF) -> list[Mark]:
        shown = window.translated(west, north)
        return [Group([each for each in marks if each.bounds().intersects(shown)], (-west, -north))]

    return Art((east - west, south - north), within, affinity.translate(edge, -west, -north), tuple(notes))


def _farthest(options: TemplateOptions, mp: float) -> int:
    return math.floor(mp / cheapest_step(options.cells(), options.rules) + EPSILON)


def _too_far_text(mp: float) -> str:
    message = _("{mp} movement points reach more than {limit} cells, which is too many to print.")
    return message.format(mp=number(mp), limit=_FARTHEST)


def _allowances(options: TemplateOptions) -> list[float]:
    """The movement points that a reach shows, from the least."""
    return [mp for mp in options.allowances if _farthest(options, mp) <= _FARTHEST] or [options.mp]


def reach_warnings(options: TemplateOptions) -> tuple[str, ...]:
    """Names the units' movement points that a reach leaves out."""
    return tuple(_too_far_text(mp) for mp in options.allowances if mp not in _allowances(options))


def _open_ground_march(options: TemplateOptions, mp: float, towards: int) -> March:
    farthest = _farthest(options, mp)
    if farthest > _FARTHEST:
        raise InputError(_too_far_text(mp))
    cell = options.cell_mm
    radius = farthest + 3
    side = (2 * radius + 1) * cell
    board = Board(width=side, height=side, cell=cell, grid=options.grid)
    objective = Objective(id="", at=ahead(board.centre_of((radius, radius)), towards, 1.7 * cell))
    rules = replace(options.rules, bearing="start", free_radius=0)  # as if the objective were far away
    return March(grid_of(View(board=board)), rules, (radius, radius), mp, objective)


def draw_reaches(options: TemplateOptions) -> list[Art]:
    """Draws, for each case, every cell that the movement points reach on open ground, with its cost.

    The cells of the largest allowance hold those of the others, so one picture serves them all.
    """
    return [_draw_reach(options, towards) for towards in _case_headings(options)]


def _draw_reach(options: TemplateOptions, towards: int) -> Art:
    *lesser, mp = _allowances(options)
    march = _open_ground_march(options, mp, towards)
    cell, grid = options.cell_mm, march.grid.cells
    boxes = {place: _cell_round(grid, grid.centre_of(place)) for place in march.reach}
    edge = shapely.GeometryCollection(list(boxes.values())).convex_hull
    marks = _draw_costs(options, march, towards)
    for each in lesser:
        area = _joined([boxes[place] for place, cost in march.reach.items() if cost <= each + EPSILON])
        limit = Ink(paths.path_of(area), line=_GREY_LIMIT if options.grey else _LIMIT, width=cell / 8)
        marks.insert(0 if options.grey else len(marks), limit)  # in grey the heavy borders must show over it
    title = ngettext("{case}. {mp} movement point on open ground", "{case}. {mp} movement points on open ground", mp)
    title = title.format(case=_case_name(grid, towards), mp=number(mp))
    if options.true_scale:
        outline = Ink(paths.path_of(edge), line=GREY, width=0.15)
        return _piece([outline, *marks], edge, [*_reach_notes(options), _cells_note(options), f"{title}."])
    west, north, east, south = edge.bounds
    middle, width = (west + east) / 2, max(east - west, 9 * cell)
    marks.append(fit_text(title, (middle, north - 0.9 * cell), 0.62 * cell, width, "bold"))
    frame = shapely.box(middle - width / 2, north - 1.5 * cell, middle + width / 2, south)
    return _piece(marks, frame, _reach_notes(options))


def _reach_notes(options: TemplateOptions) -> list[str]:
    notes = [
        _("The arrow points at the objective. Each number is the cost of the cheapest route, which may zigzag."),
        _("Cells with a heavy border can be reached in a straight line; where that costs more, it is in brackets."),
    ]
    allowances = _allowances(options)
    if lesser := allowances[:-1]:
        limits = _("The thickest lines bound each shorter reach ({points}).")
        notes.append(limits.format(points=few(map(points_text, lesser), _MOST_NAMED)))
    for mp in allowances[:_MOST_NAMED]:
        if kinds := options.kinds_with(mp):
            notes.append(f"{few(kinds, 3)}: {points_text(mp)}.")
    return notes


def _draw_costs(options: TemplateOptions, march: March, towards: int) -> list[Mark]:
    cell, grid = options.cell_mm, march.grid.cells
    marks: list[Mark] = []
    for place, cost in march.reach.items():
        x, y = grid.centre_of(place)
        box = _cell_round(grid, (x, y))
        if place == march.start:
            marks += [Ink(paths.path_of(box), own_cell_colour(options), BLACK, 0.25)]
            marks += [*_draw_pointer((x, y), towards, cell, 0.07), _draw_case_letter(options, towards, (x, y))]
            continue
        straight = march.straight(place)
        if straight and march.can_afford(straight):
            way = grid.bearing(*straight.cells[:2])
            marks += shade(box, eighths_between(way, towards), options, box.buffer(-0.14 * cell), cell / 7)
            marks.append(Ink(paths.path_of(box), line=BLACK, width=cell / 28))
            if straight.cost != cost:
                marks.append(Text(f"({number(straight.cost)})", (x, y + 0.29 * cell), 0.22 * cell, colour=BLACK))
        else:  # underneath, so that it covers no heavy border
            marks.insert(0, Ink(paths.path_of(box), None if options.grey else "#f6f4ea", GREY, 0.2))
        marks.append(fit_text(number(cost, 2), (x, y - 0.04 * cell), 0.44 * cell, 0.75 * cell, "bold"))
    return marks


def draw_half_wheel(options: TemplateOptions) -> list[Art]:
    """Draws an objective, its free zone, and a compass on each bearing round half of it."""
    cell = options.cell_mm
    free = options.rules.free_radius
    far = options.cells().steps_on_every_bearing(min(max(free + 1, 4), 12))  # just outside the free zone
    grid = options.cells(2 * far + 7)
    middle = (far + 3, far + 3)
    objective = grid.centre_of(middle)
    places = {
        towards: ahead(objective, towards, -far * grid.stride(towards)) for towards in range(90, 271, grid.bearing_step)
    }
    shown = [each for at in places.values() for each in grid.neighbours(grid.cell_at(at))]
    edge = shapely.MultiPoint(grid.outlines([*shown, *grid.neighbours(middle)]).reshape(-1, 2)).convex_hull
    west, _north, east, _south = edge.bounds
    zone = grid.area_within(middle, min(free, far - 1)) & edge
    lines = shapely.union_all(shapely.linestrings(grid.outlines(np.stack(grid.cells_in(edge.bounds), 1)).round(4)))
    marks: list[Mark] = [
        Ink(
            paths.path_of(zone), None if options.grey else mix_colours(ANGLE_COLOURS[0], WHITE, 0.85), GREY, 0.4, (4, 3)
        ),
        Ink(paths.path_of(lines & edge), line="#bbbbbb", width=0.15),
        Ink(paths.path_of(edge), line=GREY, width=0.15),
    ]
    for towards, at in places.items():
        marks.append(Ink(paths.line(at, objective), line=GREY, width=0.4, dashes=(2, 4)))
        marks.append(Group(_compass_marks(options, towards), at))
    star = paths.polygon(ahead(objective, n * 36, cell * (0.19 if n % 2 else 0.46)) for n in range(10))
    note = ngettext(
        "Within {count} cell of the objective there is no penalty.",
        "Within {count} cells of the objective there is no penalty.",
        free,
    ).format(count=free)
    marks.append(Ink(star, BLACK))
    marks.append(fit_text(note, shifted(objective, (0, cell)), 0.34 * cell, east - west - 6.2 * cell, "bold"))
    how = _("Lay the star on the objective. A unit uses the compass that is on its bearing. Cells of {size}.")
    return [_piece(marks, edge, [how.format(size=size_text(options, cell))] if options.true_scale else [])]
