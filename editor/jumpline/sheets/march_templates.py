"""The objective-penalty templates. All are in millimetres."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, mixed
from jumpline.drawing.fonts import text_width
from jumpline.drawing.marching import ANGLE_COLOURS, OWN_CELL
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow
from jumpline.i18n import _
from jumpline.model.board import MM_IN, Board
from jumpline.model.entities import Objective
from jumpline.model.geometry import EPSILON, Geometry, Point, ahead, grown, shifted
from jumpline.model.grids import Grid
from jumpline.model.measures import number
from jumpline.model.print_options import TemplateOptions
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.compass import cheapest_step, eighths_between, penalty
from jumpline.rules.march.moves import March
from jumpline.sheets.pages import BLACK, GREY
from jumpline.sheets.tiling import Art

_FARTHEST = 40  # cells; a reach beyond this could not be read


def size_text(options: TemplateOptions, millimetres: float) -> str:
    return f"{number(millimetres / MM_IN[options.unit], 2 if options.unit == 'in' else 1)} {options.unit}"


def squeezed(text: str, at: Point, size: float, room: float, face: str = "sans", colour: str = BLACK) -> Mark:
    """Centred, and set smaller if need be to fit."""
    mark = Text(text, at, size, "bold" if face == "bold" else "sans", colour)
    return replace(mark, size=size * min(1, room / max(text_width(text, size, mark.face), 1e-9)))


def _shaded(area: Geometry, eighths: int, options: TemplateOptions, clear: Geometry, gap: float) -> list[Mark]:
    """The published colour; or, to save ink, hatching that thickens with the angle. `clear` is kept for words."""
    outline = Ink(paths.traced(area), None if options.grey else ANGLE_COLOURS[eighths], BLACK, 0.25)
    if not options.grey or eighths < 2:
        return [outline]
    (x, y), reach = area.centroid.coords[0], area.length / 3
    lines = [
        [ahead(middle := ahead((x, y), slant + 90, n * gap), slant, -reach), ahead(middle, slant, reach)]
        for slant in (45, 135, 0, 90)[: (1, 2, 4)[eighths - 2]]
        for n in range(-int(reach / gap), int(reach / gap) + 1)
    ]
    hatching = shapely.intersection(shapely.linestrings(lines), area.difference(clear))
    return [
        Ink(
            paths.traced(shapely.multilinestrings([part for part in shapely.get_parts(hatching) if part.length])),
            line=GREY,
            width=0.12,
        ),
        outline,
    ]


def _cell_round(grid: Grid, at: Point) -> Geometry:
    return shapely.Polygon(grid.corners + at)


def _pointer(at: Point, towards: int, cell: float, width: float) -> list[Mark]:
    return arrow(ahead(at, towards, -0.33 * cell), ahead(at, towards, 0.42 * cell), BLACK, width * cell)


def compass_marks(options: TemplateOptions, towards: int) -> list[Mark]:
    """A cell and its neighbours, centred on the origin."""
    cell, grid = options.cell_mm, options.cells()
    marks: list[Mark] = [
        Ink(paths.traced(_cell_round(grid, (0, 0))), "#e6e6e6" if options.grey else OWN_CELL, BLACK, 0.25)
    ]
    tag_right, tag_down = grid.label_places.direction
    for way, label in zip(grid.headings, options.labels, strict=True):
        at, owed = ahead((0, 0), way, grid.stride(way)), penalty(way, towards, options.rules)
        tag = shifted(at, (tag_right * cell, tag_down * cell))
        clear = shapely.Point(at).buffer(0.3 * cell)
        marks += _shaded(_cell_round(grid, at), eighths_between(way, towards), options, clear, cell / 9)
        marks.append(squeezed(f"+{number(owed, 2)}" if owed else "0", at, 0.42 * cell, 0.56 * cell, "bold"))
        marks += [
            Ink(paths.circle(tag, 0.115 * cell), WHITE, BLACK, 0.15),
            squeezed(label, tag, 0.17 * cell, 0.19 * cell),
        ]
    return [*marks, *_pointer((0, 0), towards, cell, 0.06)]


def _case_name(grid: Grid, towards: int) -> str:
    return grid.words.case_a if towards == grid.headings[0] else grid.words.case_b


def _cases(options: TemplateOptions) -> list[int]:
    """The objective's direction in each."""
    grid = options.cells()
    return [abs(grid.headings[0] - "ab".index(case) * grid.bearing_step) for case in options.cases]


def compasses(options: TemplateOptions) -> list[Art]:
    grid = options.cells()
    side, height = np.ptp(grid.outlines(grid.neighbours((2, 2))).reshape(-1, 2), axis=0).tolist()
    return [
        Art.of(
            (side, height + 10),
            [
                Group(compass_marks(options, towards), (side / 2, height / 2)),
                Ink(paths.box(0, height, side, 10), line=GREY, width=0.15),
                squeezed(_case_name(options.cells(), towards), (side / 2, height + 3.2), 3.6, side - 2, "bold"),
                squeezed(
                    _("Point the arrow at the objective. Cells of {size}.").format(
                        size=size_text(options, options.cell_mm)
                        if options.unit == "in"
                        else f"{number(options.cell_mm)} mm"
                    ),
                    (side / 2, height + 7.4),
                    2.9,
                    side - 2,
                ),
            ],
        )
        for towards in _cases(options)
    ]


def _open_ground_march(options: TemplateOptions, towards: int) -> March:
    radius = math.floor(options.mp / cheapest_step(options.cells(), options.rules) + EPSILON)
    if radius > _FARTHEST:
        raise InputError(
            _("{mp} movement points reach more than {limit} cells, which is too many to print.").format(
                mp=number(options.mp), limit=_FARTHEST
            )
        )
    radius, cell = radius + 3, options.cell_mm
    board = Board(width=(2 * radius + 1) * cell, height=(2 * radius + 1) * cell, cell=cell, grid=options.grid)
    objective = Objective(id="", at=ahead(board.centre_of((radius, radius)), towards, 1.7 * cell))
    rules = replace(options.rules, bearing="start", free_radius=0)  # as if the objective were far away
    return March(grid_of(View(board=board)), rules, (radius, radius), options.mp, objective)


def reaches(options: TemplateOptions) -> list[Art]:
    return [_reach(options, towards) for towards in _cases(options)]


def _reach(options: TemplateOptions, towards: int) -> Art:
    march, cell = _open_ground_march(options, towards), options.cell_mm
    grid = march.grid.cells
    west, north, east, south = grid.bounds_of(march.reach)
    width, height = max(east - west, 9 * cell), south - north
    marks: list[Mark] = []
    for place, cost in march.reach.items():
        x, y = shifted(grid.centre_of(place), ((width - east - west) / 2, 1.5 * cell - north))
        box, straight = _cell_round(grid, (x, y)), march.straight(place)
        if place == march.start:
            marks += [Ink(paths.traced(box), OWN_CELL, BLACK, 0.25), *_pointer((x, y), towards, cell, 0.07)]
            continue
        if straight and march.can_afford(straight):
            way = grid.bearing(*straight.cells[:2])
            marks += _shaded(box, eighths_between(way, towards), options, box.buffer(-0.14 * cell), cell / 7)
            marks.append(Ink(paths.traced(box), line=BLACK, width=cell / 28))
            if straight.cost != cost:
                marks.append(Text(f"({number(straight.cost)})", (x, y + 0.29 * cell), 0.22 * cell, colour=BLACK))
        else:
            marks.insert(0, Ink(paths.traced(box), None if options.grey else "#f6f4ea", GREY, 0.2))
        marks.append(squeezed(number(cost, 2), (x, y - 0.04 * cell), 0.44 * cell, 0.75 * cell, "bold"))
    title = _("{case}. {mp} movement points on open ground").format(
        case=_case_name(options.cells(), towards), mp=number(options.mp)
    )
    notes = (
        _("The arrow points at the objective. Each number is the cost of the cheapest route, which may zigzag."),
        _("Cells with a heavy border can be reached in a straight line; where that costs more, it is in brackets."),
    )
    marks.append(squeezed(title, (width / 2, 0.6 * cell), 0.62 * cell, width, "bold"))
    marks += [
        squeezed(text, (width / 2, height + (2 + 0.5 * n) * cell), 0.34 * cell, width) for n, text in enumerate(notes)
    ]
    return Art.of((width, height + 2.9 * cell), marks)


def half_wheel(options: TemplateOptions) -> list[Art]:
    cell, free = options.cell_mm, options.rules.free_radius
    far = options.cells().steps_on_every_bearing(min(max(free + 1, 4), 12))  # just outside the free zone
    grid, middle = options.cells(2 * far + 7), (far + 3, far + 3)
    x, y = star = grid.centre_of(middle)
    places = {
        towards: ahead(star, towards, -far * grid.stride(towards)) for towards in range(90, 271, grid.bearing_step)
    }
    window = grid.bounds_of(each for at in places.values() for each in grid.neighbours(grid.cell_at(at)))
    west, north, east, south = window
    zone = grid.area_within(middle, min(free, far - 1)) & shapely.box(*window)
    lines = shapely.union_all(shapely.linestrings(grid.outlines(np.stack(grid.cells_in(window), 1)).round(4)))
    marks: list[Mark] = [
        Ink(paths.traced(zone), None if options.grey else mixed(ANGLE_COLOURS[0], WHITE, 0.85), GREY, 0.4, (4, 3)),
        Ink(paths.traced(lines & shapely.box(*grown(window, 0.01))), line="#bbbbbb", width=0.15),
    ]
    for towards, at in places.items():
        marks += [
            Ink(paths.line(at, star), line=GREY, width=0.4, dashes=(2, 4)),
            Group(compass_marks(options, towards), at),
        ]
    points = paths.polygon(ahead(star, n * 36, cell * (0.19 if n % 2 else 0.46)) for n in range(10))
    note = _("Within {count} cells of the objective there is no penalty.").format(count=free)
    marks += [Ink(points, BLACK), squeezed(note, (x, y + cell), 0.34 * cell, east - west - 6.2 * cell, "bold")]
    return [Art.of((east - west, south - north), [Group(marks, (-west, -north))])]


def wheel(options: TemplateOptions) -> list[Art]:
    base = options.cell_mm
    inner = base * math.sqrt(0.5) + 1  # clear of a square base's corners
    radius = max(inner + 42, 75)
    centre, marks = (radius, radius), list[Mark]()
    disc = shapely.Point(centre).buffer(radius, quad_segs=48)
    for way, label in zip(range(0, 360, 45), options.labels, strict=True):
        owed = penalty(way, 0, options.rules)
        bases = math.floor(options.mp / (1 + owed) + EPSILON)
        sector = shapely.Polygon([centre, *(ahead(centre, way + turn, 2 * radius) for turn in (-22.5, 22.5))]) & disc
        x, y = ahead(centre, way, radius - 21)
        marks += _shaded(sector, eighths_between(way, 0), options, shapely.Point(x, y).buffer(14.5), 3.5)
        marks.append(squeezed(f"+{number(owed, 2)}" if owed else "0", (x, y - 5), 11, 24, "bold"))
        marks.append(squeezed(size_text(options, bases * base), (x, y + 5), 5.5, 25, "bold"))
        tag = ahead(centre, way - 15, radius - 5.5)
        marks += [Ink(paths.circle(tag, 3), WHITE, BLACK, 0.15), squeezed(label, tag, 4, 5)]
    marks += [
        Ink(paths.circle(centre, inner), WHITE, BLACK, 0.25),
        Ink(
            paths.box(radius - base / 2, radius - base / 2, base, base),
            "#e6e6e6" if options.grey else OWN_CELL,
            BLACK,
            0.25,
        ),
        *arrow(ahead(centre, 0, -0.3 * base), ahead(centre, 0, inner + 5), BLACK, max(0.04 * base, 0.8)),
        Ink(paths.polygon([(radius, 0), (radius + 4, 6), (radius - 4, 6)]), BLACK),
    ]
    notes = (
        _("Lay the square over the base and point the arrow at the objective."),
        _("Each sector gives its penalty, and how far {mp} points go on open ground, in whole bases of {size}.").format(
            mp=number(options.mp), size=size_text(options, base)
        ),
    )
    marks += [squeezed(text, (radius, 2 * radius + 5 + 5 * n), 3.4, 2 * radius) for n, text in enumerate(notes)]
    return [Art.of((2 * radius, 2 * radius + 13), marks), *_gauge(options)]


def _gauge(options: TemplateOptions) -> Sequence[Art]:
    count, base = options.rules.free_radius, options.cell_mm
    if not count:
        return []
    if count * base > 20_000:
        raise InputError(_("The free radius is too long to print a gauge for."))
    text = _("Free radius, {size}: no penalty this near the objective").format(size=size_text(options, count * base))
    ticks = paths.strokes([[(n * base, 0), (n * base, 4)] for n in range(count + 1)])
    strip = Ink(
        paths.box(0, 0, count * base, 16), None if options.grey else mixed(ANGLE_COLOURS[0], WHITE, 0.6), BLACK, 0.25
    )
    return [
        Art.of(
            (count * base, 16),
            [
                strip,
                Ink(ticks, line=BLACK, width=0.25),
                squeezed(text, (count * base / 2, 10), 4, count * base - 3, "bold"),
            ],
        )
    ]
