"""The wheel, for a table with no grid. It is in millimetres."""

import math

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.drawing.marching import ANGLE_COLOURS
from jumpline.drawing.marks import Ink, Mark, arrow
from jumpline.i18n import _, ngettext
from jumpline.model.geometry import EPSILON, ahead
from jumpline.model.measures import number
from jumpline.model.print_options import TemplateOptions
from jumpline.problems import InputError
from jumpline.rules.march.compass import eighths_between, penalty
from jumpline.sheets.aid_parts import fit_text
from jumpline.sheets.pages import BLACK
from jumpline.sheets.penalty_parts import own_cell_colour, penalty_text, shade, size_text
from jumpline.sheets.tiling import Art


def draw_wheel(options: TemplateOptions) -> list[Art]:
    """Draws the disc that is laid over a base where there is no grid, and the gauge of any free radius."""
    base = options.cell_mm
    inner = base * math.sqrt(0.5) + 1  # clear of a square base's corners
    radius = max(inner + 42, 75)
    centre = (radius, radius)
    marks: list[Mark] = []
    for way, label in zip(range(0, 360, 45), options.labels, strict=True):
        marks += _draw_sector(options, radius, way, label)
    marks += [
        Ink(paths.circle(centre, inner), WHITE, BLACK, 0.25),
        Ink(paths.box(radius - base / 2, radius - base / 2, base, base), own_cell_colour(options), BLACK, 0.25),
        *arrow(ahead(centre, 0, -0.3 * base), ahead(centre, 0, inner + 5), BLACK, max(0.04 * base, 0.8)),
        Ink(paths.polygon([(radius, 0), (radius + 4, 6), (radius - 4, 6)]), BLACK),
    ]
    notes = (
        _("Lay the square over the base and point the arrow at the objective."),
        ngettext(
            "Each sector gives its penalty, and how far {mp} point goes on open ground, in whole bases of {size}.",
            "Each sector gives its penalty, and how far {mp} points go on open ground, in whole bases of {size}.",
            options.mp,
        ).format(mp=number(options.mp), size=size_text(options, base)),
    )
    marks += [fit_text(note, (radius, 2 * radius + 5 + 5 * n), 3.4, 2 * radius) for n, note in enumerate(notes)]
    wheel = Art.of((2 * radius, 2 * radius + 13), marks)
    return [wheel, _draw_gauge(options)] if options.rules.free_radius else [wheel]


def _draw_sector(options: TemplateOptions, radius: float, way: int, label: str) -> list[Mark]:
    """Draws an eighth of the wheel, with its penalty and how far the movement points go that way."""
    centre = (radius, radius)
    owed = penalty(way, 0, options.rules)
    bases = math.floor(options.mp / (1 + owed) + EPSILON)
    wedge = shapely.Polygon([centre, ahead(centre, way - 22.5, 2 * radius), ahead(centre, way + 22.5, 2 * radius)])
    sector = wedge & shapely.Point(centre).buffer(radius, quad_segs=48)
    x, y = ahead(centre, way, radius - 21)
    tag = ahead(centre, way - 15, radius - 5.5)
    return [
        *shade(sector, eighths_between(way, 0), options, shapely.Point(x, y).buffer(14.5), 3.5),
        fit_text(penalty_text(owed), (x, y - 5), 11, 24, "bold"),
        fit_text(size_text(options, bases * options.cell_mm), (x, y + 5), 5.5, 25, "bold"),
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
