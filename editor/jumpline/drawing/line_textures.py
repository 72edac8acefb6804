"""The textures that stand in for colour in the line style."""

import math

import numpy as np
import shapely

from jumpline.drawing.marks import Ink, Many, Mark
from jumpline.drawing.patch import Patch
from jumpline.drawing.paths import path_of, stamp_outline
from jumpline.drawing.textures import RIPPLE


def waves(patch: Patch) -> list[Mark]:
    """Deep water: close wavy lines that run with the current."""
    return _current(patch, 3.1, 0.75)


def wavy_course(patch: Patch) -> list[Mark]:
    """Shallow water: the same, but fewer, finer and broken."""
    return _current(patch, 3.8, 0.75, broken=True)


def _current(patch: Patch, spacing: float, weight: float, *, broken: bool = False) -> list[Mark]:
    grain, ink = patch.grain, patch.dark(1)
    if patch.spine is None or patch.width > 120 * grain:
        at = patch.scatter(3 * spacing, 3.5, 0.15)
        return [Many(stamp_outline(RIPPLE, at, 3.8 * grain), line=ink, width=weight * grain)]
    if patch.width < (4 if broken else 5.5) * grain:  # no room for a wave between its banks
        return [Ink(path_of(patch.area), ink)]
    count = max(1 if broken else 2, round(patch.width / grain / spacing) - 1)
    at, normals = patch.along(patch.spine, 1.4)
    ahead = normals[:, ::-1] * (1, -1)
    more = np.arange(1, patch.width / (1.4 * grain))[:, None] * 1.4 * grain  # past its ends, to fill a mouth
    at = np.vstack([at[0] - ahead[0] * more[::-1], at, at[-1] + ahead[-1] * more])
    ahead = np.pad(ahead, ((len(more), len(more)), (0, 0)), "edge")
    steps, lines = np.arange(len(at)), []
    for row in range(count):
        aside = ((row + 1) / (count + 1) - 0.5) * patch.width + np.sin(steps * math.pi / 4) * 0.8 * grain
        starts = steps[:-4:4]
        if broken and count > 1:
            starts = starts[(starts // 4 + 2 * row) % 5 > 0]
        pieces = (at + ahead[:, ::-1] * (-1, 1) * aside[:, None])[starts[:, None] + np.arange(5)]
        onwards = (np.diff(pieces, axis=1) * ahead[starts, None]).sum(2) > 0  # in a tight bend it would double back
        lines.append(pieces[onwards.all(1)])
    waves = np.vstack(lines)
    return [Many(waves[shapely.intersects_xy(patch.area, *waves.T).all(0)], line=ink, width=weight * grain)]


def waterlines(patch: Patch) -> list[Mark]:
    """Lines that follow the coast, ever further apart."""
    lines = (Ink(path_of(patch.offshore(by)), line=patch.dark(1), width=0.55 * patch.grain) for by in (2.5, 6, 11, 18))
    ripples = stamp_outline(RIPPLE, patch.scatter(24, 26), 7 * patch.grain)
    return [*lines, Many(ripples, line=patch.dark(1), width=0.6 * patch.grain)]


def hatching(patch: Patch) -> list[Mark]:
    """Lines aslant to a building's walls. Solid black would be taken for the second side's blocks."""
    centre, long, short = patch.axes
    reach = np.hypot(*(long + short))
    way = (long @ (1, 1j)) * (1 + 1j)
    step = max(2.8 * patch.grain, reach / 200)
    lines = centre @ (1, 1j) + (np.arange(-reach, reach, step)[:, None] * 1j + (-reach, reach)) * way / abs(way)
    inside = shapely.multilinestrings(np.stack([lines.real, lines.imag], -1)) & patch.area
    return [Ink(path_of(inside), line=patch.dark(1), width=0.8 * patch.grain)]
