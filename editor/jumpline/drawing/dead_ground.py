"""Dead ground: a veil over what is not seen, or hatching in black and white; and the eyes that look."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.lettering.layout import Lettering
from jumpline.drawing.marks import Group, Ink, Many, Mark, Picture
from jumpline.drawing.style import COLOUR, MapStyle
from jumpline.model.entities import Side
from jumpline.model.geometry import Bounds, Floats, Geometry, Point
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import watcher_at
from jumpline.rules.sight.outline import dead_area
from jumpline.rules.sight.shade import Shade
from jumpline.rules.sight.watchers import figures_of, zones_watched_from

_HATCH_GAP = 7  # dots
_FEW_UNITS = 12  # more have smaller eyes


def veil_picture(shade: Shade) -> Picture:
    """The dead ground for the screen, as one image that is quick to make and to paint. A worker may make it."""
    rows, columns = shade.seen.shape
    image = QImage(shade.seen.astype(np.uint8).tobytes(), columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([QColor(COLOUR["dead_ground"]).rgba(), 0])
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return Picture(image, QRectF(0, 0, shade.board.width, shade.board.height))


def veil_outline(shade: Shade) -> Mark:
    """The dead ground for the screen, with an edge that stays sharp at any zoom."""
    return Ink(paths.path_of(dead_area(shade)), COLOUR["dead_ground"], COLOUR["dead_ground_edge"], -1)


def dead_ground_marks(shade: Shade, style: MapStyle = COLOUR) -> list[Mark]:
    """The dead ground in smooth outlines, for paper."""
    return veil_marks(dead_area(shade), Sizes.of(shade.board).dot, style)


def veil_marks(area: Geometry, dot: float, style: MapStyle) -> list[Mark]:
    """An area under the veil, or hatched where there are only two tones."""
    if area.is_empty:
        return []
    edge = Ink(paths.path_of(area), None, style["dead_ground_edge"], 0.6 * dot)
    if not style.two_tone:
        return [Ink(edge.path, style["dead_ground"]), edge]
    return [Many(_hatching(area, _HATCH_GAP * dot), line=style["dead_ground"], width=0.7 * dot), edge]


def _hatching(area: Geometry, gap: float) -> Floats:
    """The two ends of each stroke. They fall to the right, so as not to be taken for a building's."""
    west, north, east, south = area.bounds
    step = gap * math.sqrt(2)
    offsets = np.arange(math.floor((west - south) / step), math.ceil((east - north) / step)) * step
    lines = shapely.multilinestrings([[(each + north, north), (each + south, south)] for each in offsets])
    parts = shapely.get_parts(lines & area)
    parts = parts[shapely.length(parts) > 0]
    return np.stack([shapely.get_coordinates(shapely.get_point(parts, end)) for end in (0, -1)], axis=1)


def eye_sign(style: MapStyle = COLOUR) -> list[Mark]:
    """An eye round the origin, 24 across."""
    lids = QPainterPath()
    lids.moveTo(-12, 0)
    lids.quadTo(0, -14, 12, 0)
    lids.quadTo(0, 14, -12, 0)
    return [
        Ink(lids, None, style["paper"], 4.5),
        Ink(lids, style["paper"], style["ink"], 1.5),
        Ink(paths.circle((0, 0), 4.2), style["ink"]),
    ]


def eye_marks(eyes: Sequence[Point], dot: float, style: MapStyle = COLOUR) -> list[Mark]:
    """An eye at each point. `dot` is a dot of the page, or a pixel of the screen, in metres."""
    return [Group(eye_sign(style), at, dot) for at in eyes]


def viewpoint_marks(
    view: View, viewpoint: Viewpoint, dot: float, style: MapStyle = COLOUR, *, clear_of: Lettering | None = None
) -> list[Mark]:
    """An eye on its point, in each of its zones, and by each of its units: above it, unless a name is there."""
    watcher = watcher_at(view, viewpoint)
    if watcher is None:
        return eye_marks([viewpoint.at] if viewpoint.at else [], dot, style)
    is_side = isinstance(watcher, Side)
    units = [unit for unit in view.units if unit is watcher or (is_side and unit.side == watcher.id)]
    zones = zones_watched_from(view, watcher) if isinstance(watcher, Side) else [z for z in view.zones if z is watcher]
    sizes, board = Sizes.of(view.board), shapely.box(0, 0, view.board.width, view.board.height)
    sites = [site for unit in units if figures_of(view, unit) and (site := unit.name_site(sizes))]
    size = dot * (1 if len(sites) <= _FEW_UNITS else 0.6)
    places = [((west + east) / 2, max(north - 7 * size, 7 * size)) for west, north, east, _south in sites]
    if clear_of and len(sites) <= _FEW_UNITS:
        places = [_clear_place(clear_of, site, size) or place for site, place in zip(sites, places, strict=True)]
    inside = shapely.point_on_surface([zone.geometry & board for zone in zones])
    return [*eye_marks(places, size, style), *eye_marks(shapely.get_coordinates(inside).tolist(), dot, style)]


def _clear_place(lettering: Lettering, site: Bounds, dot: float) -> Point | None:
    """A place on the board beside a unit where an eye covers nothing, if there is one."""
    west, north, east, south = site
    x, y, across, down = (west + east) / 2, (north + south) / 2, 12 * dot, 7 * dot
    for gap in (dot, 6 * dot):
        above, below = (x, north - down - gap), (x, south + down + gap)
        for at in (above, (west - across - gap, y), (east + across + gap, y), below):
            box = at[0] - across, at[1] - down, at[0] + across, at[1] + down
            if lettering.view.board.holds(at) and lettering.is_clear(box):
                return at
    return None
