"""The textures that stand in for colour in the line style."""

import numpy as np
import shapely

from jumpline.drawing.marks import Ink, Many, Mark, Text
from jumpline.drawing.patch import Patch
from jumpline.drawing.paths import path_of, stamp_outline, strokes
from jumpline.drawing.textures import RIPPLE


def waves(patch: Patch) -> list[Mark]:
    at = patch.scatter(10, 4.5, 0.25)
    if not len(at):
        return wavy_course(patch)
    return [Many(stamp_outline(RIPPLE, at, 4.2 * patch.grain), line=patch.dark(1), width=0.7 * patch.grain)]


def waterlines(patch: Patch) -> list[Mark]:
    """Lines that follow the coast, ever further apart."""
    lines = (Ink(path_of(patch.inset(by)), line=patch.dark(1), width=0.55 * patch.grain) for by in (2.5, 6, 11, 18))
    ripples = stamp_outline(RIPPLE, patch.scatter(24, 26), 7 * patch.grain)
    return [*lines, Many(ripples, line=patch.dark(1), width=0.6 * patch.grain)]


def wavy_course(patch: Patch) -> list[Mark]:
    ink = patch.dark(1)
    strip = patch.as_strip()
    if strip is None:
        return [Many(stamp_outline(RIPPLE, patch.scatter(18, 4), 4 * patch.grain), line=ink, width=0.6 * patch.grain)]
    at, normals = patch.along(strip.spine, 1.5)
    aside = np.sin(np.arange(len(at)) * 0.75) * min(strip.width * 0.2, 2.2 * patch.grain)
    return [Ink(strokes([at + normals * aside[:, None]]), line=ink, width=1.3 * patch.grain)]


def hatching(patch: Patch) -> list[Mark]:
    """Lines aslant to a building's walls. Solid black would be taken for the second side's blocks."""
    centre, long, short = patch.axes
    reach = np.hypot(*(long + short))
    way = (long @ (1, 1j)) * (1 + 1j)
    step = max(2.8 * patch.grain, reach / 200)
    lines = centre @ (1, 1j) + (np.arange(-reach, reach, step)[:, None] * 1j + (-reach, reach)) * way / abs(way)
    inside = shapely.multilinestrings(np.stack([lines.real, lines.imag], -1)) & patch.area
    return [Ink(path_of(inside), line=patch.dark(1), width=0.8 * patch.grain)]


def monograms(patch: Patch, letters: str) -> list[Mark]:
    """The letters of a designer's own type, repeated over a patch."""
    size = patch.type_size
    spacing = max(7 * size, patch.area.area**0.5 / 6) / patch.grain
    at = patch.along(patch.spine, 2 * spacing).at if patch.spine else patch.scatter(spacing, size / patch.grain, 0)
    points = at.tolist() or patch.area.representative_point().coords
    return [Text(letters, (x, y), size, "serif", patch.dark(1), cleared=True) for x, y in points]
