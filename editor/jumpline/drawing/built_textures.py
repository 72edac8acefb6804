"""The textures of what people dig and build: field defences, railways, ruins and vineyards."""

import numpy as np
import shapely

from jumpline.drawing.marks import Ink, Many, Mark
from jumpline.drawing.patch import Patch
from jumpline.drawing.paths import path_of, stamp_outline, strokes
from jumpline.drawing.textures import DISC, rocks, rungs, teeth
from jumpline.model.geometry import Floats, Geometry

_CROSS = [(-1, -1), (1, 1), (0, 0), (-1, 1), (1, -1)]
_LARGEST_PIT = 2500  # square grains; an outline of trench that is smaller has no room for bays
_MINE = [(-1.3, -1.5), (0, 0), (1.3, -1.5), (0, 0)]


def _courses(patch: Patch) -> list[tuple[Geometry, float]]:
    """The lines to follow, and their widths. An outline that is no strip is followed round its border."""
    strip = patch.as_strip()
    if strip and (patch.spine is not None or strip.spine.length > 3 * strip.width):
        return [strip]
    return [(ring, 8 * patch.grain) for ring in patch.borders(4)]


def trench(patch: Patch) -> list[Mark]:
    """The square zigzag of fire bays and traverses."""
    is_round = patch.area.length**2 < 20 * patch.area.area
    if patch.spine is None and is_round and patch.area.area < _LARGEST_PIT * patch.grain**2:
        return _pit(patch)
    marks: list[Mark] = []
    for course, width in _courses(patch):
        step = max(width * 0.75, 5 * patch.grain)
        if course.is_closed:  # whole bays all the way round
            step = course.length / (2 * max(2, round(course.length / step / 2)))
        at, normals = patch.along(course, step / patch.grain)
        aside = normals * width * 0.22 * np.where(np.arange(len(at)) % 2, 1, -1)[:, None]
        corners = np.stack([at - aside, at + aside], 1).reshape(-1, 2)
        corners = np.vstack([corners, corners[:1]]) if course.is_closed else corners
        marks.append(Ink(strokes([corners]), line=patch.dark(0.85), width=max(width * 0.2, 1.2 * patch.grain)))
    return marks


def _pit(patch: Patch) -> list[Mark]:
    """A rim, and the slope of the spoil round it."""
    by = min(3.5, 0.3 * patch.depth)
    at, normals = patch.round_border(4, by)
    ink = patch.dark(0.85)
    return [
        Many(teeth(at, -normals, np.full(len(at), by * patch.grain), 0.9 * patch.grain), ink),
        Ink(path_of(patch.inset(by)), line=ink, width=1.1 * patch.grain),
    ]


def _strung_signs(patch: Patch, outline: list[tuple[int, int]] | Floats, spacing: float, size: float) -> list[Mark]:
    marks: list[Mark] = []
    for course, _width in _courses(patch):
        at, normals = patch.along(course, spacing)
        signs = stamp_outline(outline, at, size * patch.grain, np.arctan2(normals[:, 1], normals[:, 0]))
        ink = patch.dark(0.85)
        marks += [Ink(path_of(course), line=ink, width=0.7 * patch.grain), Many(signs, line=ink, width=patch.grain)]
    return marks


def wire(patch: Patch) -> list[Mark]:
    within = Many(
        stamp_outline(_CROSS, patch.scatter(14, 12, 0), 3 * patch.grain), line=patch.dark(0.85), width=patch.grain
    )
    return [*_strung_signs(patch, _CROSS, 11, 3.2), within]


def fence(patch: Patch) -> list[Mark]:
    return _strung_signs(patch, DISC, 10, 0.9)


def minefield(patch: Patch) -> list[Mark]:
    at = patch.points_in_rows(15, 3)
    grain, ink = patch.grain, patch.dark(0.85)
    return [
        Ink(path_of(patch.area), line=ink, width=1.1 * grain, dashes=(5, 2.5)),
        Many(stamp_outline(_MINE, at, 3 * grain), line=ink, width=0.9 * grain),
        Many(stamp_outline(DISC, at, 2.9 * grain), ink),
    ]


def bunker(patch: Patch) -> list[Mark]:
    by = min(5, patch.depth * 0.4) * patch.grain
    top = (
        patch.area.buffer(-by, join_style="mitre")
        .buffer(-by / 2, join_style="mitre")
        .buffer(by / 2, join_style="bevel")
    )
    marks: list[Mark] = [Ink(path_of(top), patch.light(0.25), patch.dark(0.6), 0.8 * patch.grain)]
    if patch.as_strip():
        centre, long, short = patch.axes
        middles = (centre + side * short * 0.8 for side in (-1, 1))
        slits = strokes([[middle - long * 0.35, middle + long * 0.35] for middle in middles])
        marks.append(Ink(slits, line=patch.dark(0.95), width=by * 0.4))
    return marks


def railway(patch: Patch) -> list[Mark]:
    marks: list[Mark] = []
    for course, width in _courses(patch):
        gauge = min(width * 0.2, 4 * patch.grain)
        at, normals = patch.along(course, 5.5)
        sleepers = np.stack([at - normals * gauge * 1.75, at + normals * gauge * 1.75], 1)
        marks.append(Many(sleepers, line=patch.dark(0.5), width=1.4 * patch.grain))
        marks += [
            Ink(path_of(shapely.offset_curve(course, side * gauge)), line=patch.dark(0.92), width=patch.grain)
            for side in (-1, 1)
        ]
    return marks


def _slopes(patch: Patch, top: float, foot: float) -> list[Mark]:
    """Hachures on both sides, broad at the top of the slope. The two offsets are in half-widths."""
    lines = np.vstack([rungs(patch, 5, side * top, side * foot) for side in (-1, 1)])
    run = lines[:, 1] - lines[:, 0]
    lengths = np.hypot(*run.T).clip(1e-9)
    return [Many(teeth(lines[:, 0], run / lengths[:, None], lengths, 1.2 * patch.grain), patch.dark(0.6))]


def bank(patch: Patch) -> list[Mark]:
    marks = _slopes(patch, 0.26, 1)
    if strip := patch.as_strip():
        crest = strip.spine.buffer(strip.width * 0.13, cap_style="flat")
        marks.append(Ink(path_of(crest), patch.light(0.4), patch.dark(0.6), 0.7 * patch.grain))
    return marks


def sunken_road(patch: Patch) -> list[Mark]:
    marks: list[Mark] = []
    if strip := patch.as_strip():
        bed = strip.spine.buffer(strip.width * 0.22, cap_style="flat")
        marks.append(Ink(path_of(bed), patch.light(0.55)))
    return [*marks, *_slopes(patch, 1, 0.45)]


def ditch(patch: Patch) -> list[Mark]:
    beds = (
        Ink(path_of(course), line=patch.style["ditch_water"], width=1.1 * patch.grain, dashes=(5, 2))
        for course, _width in _courses(patch)
    )
    return [
        Many(
            np.vstack([rungs(patch, 6, side, side * 0.45) for side in (-1, 1)]),
            line=patch.dark(0.6),
            width=0.7 * patch.grain,
        ),
        *beds,
    ]


def ruin(patch: Patch) -> list[Mark]:
    walls = path_of(patch.area.buffer(-1.3 * patch.grain, join_style="mitre"))
    return [*rocks(patch), Ink(walls, line=patch.dark(0.8), width=2.6 * patch.grain, dashes=(5, 2, 2.5, 1.5, 7, 3))]


def vineyard(patch: Patch) -> list[Mark]:
    at = patch.points_in_rows(11, 3)
    vine = [(0.9 * np.sin(t * 5), t) for t in np.linspace(-0.7, 0.7, 9)]
    return [
        Many(stamp_outline([(0, -1.2), (0, 1.2)], at, 3 * patch.grain), line=patch.dark(0.7), width=0.6 * patch.grain),
        Many(stamp_outline(vine, at, 2.6 * patch.grain), line=patch.tint("vine", 0.85), width=0.9 * patch.grain),
    ]


def pond(patch: Patch) -> list[Mark]:
    return [Ink(path_of(patch.rows(4.5, 3)), line=patch.tint("current", 0.35), width=0.6 * patch.grain)]


def snow(patch: Patch) -> list[Mark]:
    star = [
        point
        for turn in (0, 1.047, 2.094)
        for point in ((0, 0), (np.sin(turn), np.cos(turn)), (-np.sin(turn), -np.cos(turn)))
    ]
    return [
        Many(
            stamp_outline(star, patch.scatter(24, 4), 3 * patch.grain),
            line=patch.tint("frost", 0.55),
            width=0.6 * patch.grain,
        )
    ]


def runway(patch: Patch) -> list[Mark]:
    strip = patch.as_strip()
    if strip is None:
        return []
    edges = shapely.union_all([strip.spine.offset_curve(side * strip.width * 0.42) for side in (-1, 1)])
    white = patch.tint("ripple", 0.95)
    return [
        Ink(path_of(edges), line=white, width=0.8 * patch.grain),
        Ink(path_of(strip.spine), line=white, width=1.8 * patch.grain, dashes=(7, 5)),
    ]
