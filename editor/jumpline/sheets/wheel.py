"""The wheel, for a table with no grid. It is in millimetres."""

import math

import shapely
from shapely import affinity

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.drawing.marching import ANGLE_COLOURS
from jumpline.drawing.marks import Ink, Mark, arrow
from jumpline.i18n import _, few, ngettext
from jumpline.model.geometry import Geometry, Point, ahead
from jumpline.model.measures import number
from jumpline.model.print_options import TemplateOptions
from jumpline.problems import InputError
from jumpline.rules.march.gridless import GridlessMove, Sector
from jumpline.sheets.aid_parts import fit_text, round_edge
from jumpline.sheets.pages import BLACK, GREY
from jumpline.sheets.penalty_parts import own_cell_colour, penalty_text, shade, size_text
from jumpline.sheets.tiling import Art

_LEAST_HUB, _RIM = 28.0, 34.0  # the rim holds the sectors' words; two of the least wheels share a sheet
_LARGEST_HUB = 60.0


def draw_wheel(options: TemplateOptions) -> list[Art]:
    """Draws, for each movement allowance, the disc that is laid over a base, and then the gauge of any free radius."""
    wheels = [_draw_disc(options, mp) for mp in options.allowances or (options.mp,)]
    return [*wheels, _draw_gauge(options)] if options.rules.free_radius else wheels


def _draw_disc(options: TemplateOptions, mp: float) -> Art:
    across, deep = options.base_with(mp)
    corner = math.hypot(across, deep) / 2 + 1
    has_base = corner <= _LARGEST_HUB  # or the wheel would outgrow a sheet
    hub = max(corner, _LEAST_HUB) if has_base else _LEAST_HUB
    radius = hub + _RIM
    centre = (radius, radius)
    disc = round_edge(radius)
    move = GridlessMove((0, 0), mp, options.cell_mm, options.rules, towards=0)
    marks: list[Mark] = []
    for sector, label in zip(move.sectors, options.labels, strict=True):
        marks += _draw_sector(options, disc, radius, sector, label)
    title = ngettext("{mp} point", "{mp} points", mp).format(mp=number(mp, 2))
    base = paths.box(radius - across / 2, radius - deep / 2, across, deep)
    marks += [
        Ink(paths.circle(centre, hub), WHITE, BLACK, 0.25),
        *([Ink(base, line=GREY, width=0.25)] if has_base else []),
        *_draw_small_outline(options, move, centre, 0.62 * hub),
        *arrow(centre, ahead(centre, 0, hub + 5), BLACK, hub / 28),
        Ink(paths.polygon([(radius, 0), (radius + 4, 6), (radius - 4, 6)]), BLACK),
        Ink(paths.box(radius - 14, radius + 0.62 * hub - 4, 28, 8), WHITE),
        fit_text(title, (radius, radius + 0.62 * hub), 6.5, 27, "bold"),
    ]
    if kinds := options.kinds_with(mp):
        marks.append(fit_text(few(kinds, 2), (radius, radius + 0.62 * hub + 5.2), 3.2, 0.9 * hub))
    notes = (
        _("Lay the wheel’s centre on the unit’s, and point the arrow at the objective."),
        _(
            "Each sector gives its penalty for every {size} moved, and the length of a straight move on open ground."
        ).format(size=size_text(options, options.cell_mm)),
    )
    return Art.of((2 * radius, 2 * radius), marks, disc, notes)


def _draw_small_outline(options: TemplateOptions, move: GridlessMove, centre: Point, radius: float) -> list[Mark]:
    """Draws the shape of the reach, as the March tab shows it, reduced to go within a radius."""
    longest = max(sector.length for sector in move.sectors)
    if not longest:
        return []
    scale = radius / longest
    outline = affinity.affine_transform(move.outline, (scale, 0, 0, scale, *centre))
    return [Ink(paths.path_of(outline), own_cell_colour(options), BLACK, 0.25)]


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
