"""The objective-penalty templates. All are in millimetres."""

import math
from dataclasses import replace

import numpy as np
import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.drawing.marching import ANGLE_COLOURS, OWN_CELL
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow
from jumpline.i18n import _, ngettext
from jumpline.model.board import Board
from jumpline.model.entities import Objective
from jumpline.model.geometry import EPSILON, Geometry, Point, ahead, grow_box, shifted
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
from jumpline.sheets.penalty_parts import own_cell_colour, penalty_text, shade, size_text
from jumpline.sheets.tiling import Art

_FARTHEST = 40  # cells; a reach beyond this could not be read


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
    corners = grid.outlines(grid.neighbours((2, 2))).reshape(-1, 2)
    width, height = np.ptp(corners, axis=0).tolist()
    note = _("Point the arrow at the objective. Cells of {size}.").format(size=size_text(options, options.cell_mm))
    marks: list[Mark] = [
        Group(_compass_marks(options, towards), (width / 2, height / 2)),
        Ink(paths.box(0, height, width, 10), line=GREY, width=0.15),
        fit_text(_case_name(grid, towards), (width / 2, height + 3.2), 3.6, width - 2, "bold"),
        fit_text(note, (width / 2, height + 7.4), 2.9, width - 2),
    ]
    return Art.of((width, height + 10), marks)


def _open_ground_march(options: TemplateOptions, towards: int) -> March:
    farthest = math.floor(options.mp / cheapest_step(options.cells(), options.rules) + EPSILON)
    if farthest > _FARTHEST:
        message = _("{mp} movement points reach more than {limit} cells, which is too many to print.")
        raise InputError(message.format(mp=number(options.mp), limit=_FARTHEST))
    cell = options.cell_mm
    radius = farthest + 3
    side = (2 * radius + 1) * cell
    board = Board(width=side, height=side, cell=cell, grid=options.grid)
    objective = Objective(id="", at=ahead(board.centre_of((radius, radius)), towards, 1.7 * cell))
    rules = replace(options.rules, bearing="start", free_radius=0)  # as if the objective were far away
    return March(grid_of(View(board=board)), rules, (radius, radius), options.mp, objective)


def draw_reaches(options: TemplateOptions) -> list[Art]:
    """Draws, for each case, every cell that the movement points reach on open ground, with its cost."""
    return [_draw_reach(options, towards) for towards in _case_headings(options)]


def _draw_reach(options: TemplateOptions, towards: int) -> Art:
    march = _open_ground_march(options, towards)
    cell = options.cell_mm
    grid = march.grid.cells
    west, north, east, south = grid.bounds_of(march.reach)
    width, height = max(east - west, 9 * cell), south - north
    marks: list[Mark] = []
    for place, cost in march.reach.items():
        x, y = shifted(grid.centre_of(place), ((width - east - west) / 2, 1.5 * cell - north))
        box = _cell_round(grid, (x, y))
        if place == march.start:
            marks += [Ink(paths.path_of(box), OWN_CELL, BLACK, 0.25), *_draw_pointer((x, y), towards, cell, 0.07)]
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
    title = ngettext(
        "{case}. {mp} movement point on open ground", "{case}. {mp} movement points on open ground", options.mp
    ).format(case=_case_name(options.cells(), towards), mp=number(options.mp))
    notes = (
        _("The arrow points at the objective. Each number is the cost of the cheapest route, which may zigzag."),
        _("Cells with a heavy border can be reached in a straight line; where that costs more, it is in brackets."),
    )
    marks.append(fit_text(title, (width / 2, 0.6 * cell), 0.62 * cell, width, "bold"))
    for n, note in enumerate(notes):
        marks.append(fit_text(note, (width / 2, height + (2 + 0.5 * n) * cell), 0.34 * cell, width))
    return Art.of((width, height + 2.9 * cell), marks)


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
    window = grid.bounds_of(each for at in places.values() for each in grid.neighbours(grid.cell_at(at)))
    west, north, east, south = window
    zone = grid.area_within(middle, min(free, far - 1)) & shapely.box(*window)
    lines = shapely.union_all(shapely.linestrings(grid.outlines(np.stack(grid.cells_in(window), 1)).round(4)))
    marks: list[Mark] = [
        Ink(
            paths.path_of(zone), None if options.grey else mix_colours(ANGLE_COLOURS[0], WHITE, 0.85), GREY, 0.4, (4, 3)
        ),
        Ink(paths.path_of(lines & shapely.box(*grow_box(window, 0.01))), line="#bbbbbb", width=0.15),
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
    return [Art.of((east - west, south - north), [Group(marks, (-west, -north))])]
