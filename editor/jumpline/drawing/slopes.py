"""Soft shading for the slope round a hill.

The light comes from the top left. The hill's area is shifted a little towards the light and a little away from it.
What only the second covers is the slope in shade, and what only the first covers is the lit one. Doing so for several
distances, each nearly clear, gives shade that is deepest at the contour and fades to both sides, and that is nothing
where the slope runs with the light. It is all outlines, so it is sharp at any size.
"""

import math

import numpy as np
import shapely

from jumpline.drawing.colours import with_opacity
from jumpline.drawing.marks import Ink, Mark
from jumpline.drawing.paths import path_of
from jumpline.drawing.style import MapStyle
from jumpline.model.geometry import Floats, Geometry

FOOT = 0.55  # the slope's width below the contour, as a share of its width above
FINE, COARSE = 12, 6  # bands; the fewer do where a slope is only some pixels wide
_LEANS = (0.0, 0.5, -0.5)  # radians by which the light differs from band to band, which softens the shade's ends
_SHADE, _LIGHT = 0.24, 0.31  # the opacities of all the bands together
_LIT_EVERY = 2  # bands: a step in the light shows less, and some viewers dull many faint white layers


def slope_marks(area: Geometry, width: float, style: MapStyle, bands: int = FINE) -> list[Mark]:
    """Shade the slope round an area, to `width` inside it."""
    marks: list[Mark] = []
    for band in range(1, bands + 1):
        angle = math.pi / 4 + _LEANS[band % len(_LEANS)]
        away = np.array([math.cos(angle), math.sin(angle)]) * width * (band / bands) ** 1.25
        shade = _shifted(area, FOOT * away) - _shifted(area, -away)
        marks.append(Ink(path_of(shade), with_opacity(style["slope_shade"], _SHADE / bands)))
        if band % _LIT_EVERY == 0:
            light = _shifted(area, -FOOT * away) - _shifted(area, away)
            marks.append(Ink(path_of(light), with_opacity(style["slope_light"], _LIGHT * _LIT_EVERY / bands)))
    return marks


def _shifted(area: Geometry, by: Floats) -> Geometry:
    return shapely.transform(area, lambda points: points + by)
