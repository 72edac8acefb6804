"""Patterns that tell a designer's own types from those whose looks they borrow, where there is no colour to do so."""

import math

import numpy as np
import shapely

from jumpline.drawing.marks import Many, Mark
from jumpline.drawing.patch import Patch
from jumpline.drawing.paths import stamp_outline
from jumpline.drawing.textures import DISC

_SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
_TRIANGLE = [(-1.2, 0.9), (0, -1.2), (1.2, 0.9), (-1.2, 0.9)]
_PLUS = [(-1.3, 0), (1.3, 0), (0, 0), (0, -1.3), (0, 1.3)]
# Each is the slants of its ruled lines, in degrees, and a sign to repeat, with whether that is solid.
_PATTERNS = (
    ((-45,), None, False),
    ((), DISC * 0.8, True),
    ((45,), None, False),
    ((), _PLUS, False),
    ((90,), None, False),
    ((), _TRIANGLE, True),
    ((-45, 45), None, False),
    ((), _SQUARE, False),
    ((0, 90), None, False),
    ((), DISC * 1.3, False),
)


def own_pattern(patch: Patch, number: int) -> list[Mark]:
    """The pattern of the first own type, the second, and so on. When they run out, they come again, closer set."""
    again, which = divmod(number - 1, len(_PATTERNS))
    slants, sign, solid = _PATTERNS[which]
    closeness, ink, grain = 0.45 + 0.55 * 0.55**again, patch.dark(1), patch.grain
    if sign is None:
        return [_ruled(patch, slant, 6.5 * len(slants) ** 0.6 * closeness) for slant in slants]
    if patch.spine is not None and patch.width < 12 * grain:
        at = patch.along(patch.spine, 9 * closeness).at
    else:
        at = patch.scatter(8 * closeness, 1.5, 0)
    signs = stamp_outline(sign, at if len(at) else shapely.get_coordinates(patch.area.point_on_surface()), 1.5 * grain)
    return [Many(signs, ink) if solid else Many(signs, line=ink, width=0.6 * grain)]


def _ruled(patch: Patch, slant: float, spacing: float) -> Mark:
    """Fine lines that are fixed to the board, so that neighbouring shapes match."""
    turn, step = np.exp(1j * math.radians(slant)), spacing * patch.grain
    corners = shapely.get_coordinates(patch.area.envelope) @ (1, 1j) / turn
    rows = np.arange(corners.imag.min() // step, corners.imag.max() // step + 1)[:, None] * step
    lines = (rows * 1j + (corners.real.min(), corners.real.max())) * turn
    parts = shapely.get_parts(shapely.multilinestrings(np.stack([lines.real, lines.imag], -1)) & patch.area)
    parts = parts[shapely.length(parts) > 0]
    ends = np.stack([shapely.get_coordinates(shapely.get_point(parts, end)) for end in (0, -1)], 1)
    return Many(ends, line=patch.dark(1), width=0.45 * patch.grain)
