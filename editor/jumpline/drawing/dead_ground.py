"""Dead ground: a veil over what is not seen, or hatching in black and white; and the eyes that look."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Many, Mark, Picture
from jumpline.drawing.style import COLOUR, MapStyle
from jumpline.model.geometry import Geometry, Point
from jumpline.model.sizes import Sizes
from jumpline.rules.sight.outline import dead_area
from jumpline.rules.sight.shade import Shade

_HATCH_GAP = 7  # dots


def veil_picture(shade: Shade) -> Picture:
    """The dead ground for the screen, as one image that is quick to make and to paint. A worker may make it."""
    rows, columns = shade.seen.shape
    image = QImage(shade.seen.astype(np.uint8).tobytes(), columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([QColor(COLOUR["dead_ground"]).rgba(), 0])
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return Picture(image, QRectF(0, 0, shade.board.width, shade.board.height))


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


def _hatching(area: Geometry, gap: float) -> np.ndarray:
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
