"""The wheel, for a table with no grid. It is in millimetres."""

import math

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.drawing.marching import ANGLE_COLOURS
from jumpline.drawing.marks import Ink, Mark, arrow
from jumpline.i18n import _, few
from jumpline.model.geometry import Geometry, Point, ahead
from jumpline.model.print_options import TemplateOptions
from jumpline.problems import InputError
from jumpline.rules.march.gridless import GridlessMove, Sector
from jumpline.sheets.aid_parts import fit_text, round_edge
from jumpline.sheets.pages import BLACK, GREY
from jumpline.sheets.penalty_parts import penalty_text, points_text, shade, size_text
from jumpline.sheets.tiling import Art

_LEAST_HUB, _RIM = 28.0, 34.0  # the rim holds the sectors' words; two of the least wheels share a sheet
_LARGEST_HUB = 60.0
_CAPTION = (28.0, 10.5)  # the room for the movement points and the kinds of unit
_CROSS = 4.0  # the arm of the cross at the centre


def draw_wheel(options: TemplateOptions) -> list[Art]:
    """Draws, for each movement allowance, the disc that is laid over a base, and then the gauge of any free radius."""
    wheels = [_draw_disc(options, mp) for mp in options.allowances or (options.mp,)]
    return [*wheels, _draw_gauge(options)] if options.rules.free_radius else wheels


def _draw_disc(options: TemplateOptions, mp: float) -> Art:
    base = options.base_with(mp)
    has_base = _hub_round(base) <= _LARGEST_HUB  # or the wheel would outgrow a sheet
    across, deep = base = base if has_base else (0, 0)
    hub = _hub_round(base)
    radius = hub + _RIM
    centre = (radius, radius)
    disc = round_edge(radius)
    move = GridlessMove((0, 0), mp, options.cell_mm, options.rules, towards=0)
    marks: list[Mark] = []
    for sector, label in zip(move.sectors, options.labels, strict=True):
        marks += _draw_sector(options, disc, radius, sector, label)
    outline = Ink(paths.box(radius - across / 2, radius - deep / 2, across, deep), line=GREY, width=0.25)
    marks += [
        Ink(paths.circle(centre, hub), WHITE, BLACK, 0.25),
        *([outline] if has_base else []),
        *_draw_centre(centre),
        *arrow(ahead(centre, 0, _CROSS + 2), ahead(centre, 0, hub + 5), BLACK, hub / 28),
        Ink(paths.polygon([(radius, 0), (radius + 4, 6), (radius - 4, 6)]), BLACK),
    ]
    top, width = radius + _caption_top(base), _CAPTION[0] - 2
    marks.append(fit_text(points_text(mp), (radius, top + 3.6), 6, width, "bold"))
    if kinds := options.kinds_with(mp):
        marks.append(fit_text(few(kinds, 2), (radius, top + 8.2), 3.2, width))
    notes = (
        _("Lay the cross on the unit’s centre, and point the arrow at the objective."),
        _(
            "Each sector gives its penalty for every {size} moved, and the length of a straight move on open ground."
        ).format(size=size_text(options, options.cell_mm)),
        _("The small circles only name the directions."),
        *([_("The rectangle is one base, at true size.")] if has_base else []),
    )
    return Art.of((2 * radius, 2 * radius), marks, disc, notes)


def _caption_top(base: Point) -> float:
    """How far below the centre the caption begins: inside the base if that holds it, and otherwise under it."""
    (across, deep), (width, height) = base, _CAPTION
    is_inside = across >= width and deep / 2 >= _CROSS + height
    return _CROSS if is_inside else max(deep / 2, _CROSS)


def _hub_round(base: Point) -> float:
    """The radius that holds a base and the caption."""
    width, height = _CAPTION
    return max(_LEAST_HUB, math.hypot(*base) / 2 + 1, math.hypot(width / 2, _caption_top(base) + height))


def _draw_centre(centre: Point) -> list[Mark]:
    cross = [[ahead(centre, way, -_CROSS), ahead(centre, way, _CROSS)] for way in (0, 90)]
    return [Ink(path, line=BLACK, width=0.3) for path in (paths.circle(centre, 2), paths.strokes(cross))]


def _draw_sector(options: TemplateOptions, disc: Geometry, radius: float, sector: Sector, label: str) -> list[Mark]:
    """Draws an eighth of the wheel, with its penalty and how far the movement points go that way."""
    centre, way = (radius, radius), sector.heading
    wedge = shapely.Polygon([centre, ahead(centre, way - 22.5, 2 * radius), ahead(centre, way + 22.5, 2 * radius)])
    x, y = ahead(centre, way, radius - 18)
    tag = ahead(centre, way - 17, radius - 4.5)
    return [
        *shade(wedge & disc, sector.eighths, options, shapely.Point(x, y).buffer(12), 3.5),
        fit_text(penalty_text(sector.penalty), (x, y - 4), 9.5, 19, "bold"),
        fit_text(size_text(options, sector.length), (x, y + 4), 5.2, 20, "bold"),
        Ink(paths.circle(tag, 3), WHITE, BLACK, 0.15),
        fit_text(label, tag, 4, 5),
    ]


def _draw_gauge(options: TemplateOptions) -> Art:
    """Draws a strip as long as the free radius, with a tick at each base."""
    bases = options.rules.free_radius
    length = bases * options.cell_mm
    if length > 20_000:
        raise InputError(_("The free radius is too long to print a gauge for."))
    text = _("Free radius, {size}: no penalty this near the objective").format(size=size_text(options, length))
    ticks = [[(n * options.cell_mm, 0), (n * options.cell_mm, 4)] for n in range(bases + 1)]
    marks = [
        Ink(
            paths.box(0, 0, length, 16),
            None if options.grey else mix_colours(ANGLE_COLOURS[0], WHITE, 0.6),
            BLACK,
            0.25,
        ),
        Ink(paths.strokes(ticks), line=BLACK, width=0.25),
        fit_text(text, (length / 2, 10), 4, length - 3, "bold"),
    ]
    return Art.of((length, 16), marks)
