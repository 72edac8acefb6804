"""What the penalty templates share: their words and their shading. All are in millimetres."""

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.marching import ANGLE_COLOURS, OWN_CELL
from jumpline.drawing.marks import Ink, Mark
from jumpline.i18n import ngettext
from jumpline.model.board import Board
from jumpline.model.geometry import Geometry, ahead
from jumpline.model.measures import length, number
from jumpline.model.print_options import TemplateOptions
from jumpline.sheets.pages import BLACK, GREY

_HATCHING = {2: (45,), 3: (45, 135), 4: (45, 135, 0, 90)}  # the slants, by eighths of a turn from the objective


def size_text(options: TemplateOptions, millimetres: float) -> str:
    table = Board(width=1, height=1, scale=1000, table_unit=options.unit)  # on which a metre is a millimetre
    return length(table, millimetres, exact=True)


def penalty_text(owed: float) -> str:
    return f"+{number(owed, 2)}" if owed else "0"


def points_text(mp: float) -> str:
    return ngettext("{mp} point", "{mp} points", mp).format(mp=number(mp, 2))


def own_cell_colour(options: TemplateOptions) -> Colour:
    return "#e6e6e6" if options.grey else OWN_CELL


def shade(area: Geometry, eighths: int, options: TemplateOptions, clear: Geometry, gap: float) -> list[Mark]:
    """Fills an area with its angle's published colour or, to save ink, with hatching that thickens with the angle.

    `clear` is kept for words, and `gap` is between the lines of the hatching.
    """
    outline = Ink(paths.path_of(area), None if options.grey else ANGLE_COLOURS[eighths], BLACK, 0.25)
    if not options.grey or eighths not in _HATCHING:
        return [outline]
    centre = (area.centroid.x, area.centroid.y)
    reach = area.length / 3
    count = int(reach / gap)
    lines = []
    for slant in _HATCHING[eighths]:
        for n in range(-count, count + 1):
            middle = ahead(centre, slant + 90, n * gap)
            lines.append([ahead(middle, slant, -reach), ahead(middle, slant, reach)])
    inside = shapely.intersection(shapely.linestrings(lines), area.difference(clear))
    hatching = shapely.multilinestrings([part for part in shapely.get_parts(inside) if part.length])
    return [Ink(paths.path_of(hatching), line=GREY, width=0.12), outline]
