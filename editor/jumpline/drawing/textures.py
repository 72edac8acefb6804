"""The textures of terrain, each a function that a style names. All are geometry, so they keep their scale on paper."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from jumpline.drawing.colours import Colour
from jumpline.drawing.marks import Ink, Many, Mark
from jumpline.drawing.patch import Patch, noise
from jumpline.drawing.paths import path_of, stamp_outline, strokes
from jumpline.drawing.slopes import slope_marks
from jumpline.drawing.stamps import Sign, Stamp, Stamps
from jumpline.drawing.style import MapStyle
from jumpline.drawing.wings import wings_of
from jumpline.model.geometry import Bounds, Floats


def _lobed(lobes: int, depth: float, points: int) -> Floats:
    angles = np.linspace(0, 2 * math.pi, points + 1)
    radii = 1 - depth + depth * np.abs(np.sin(angles * lobes / 2)) ** 0.8
    outline = np.stack([radii * np.cos(angles), radii * np.sin(angles)], 1)
    outline[-1] = outline[0]
    return outline


_CROWN, BUSH, DISC = _lobed(7, 0.2, 28), _lobed(5, 0.22, 15), _lobed(0, 0, 10)
_BOULDER = [(-1, 0.5), (-0.7, -0.5), (0.1, -0.9), (0.9, -0.3), (1, 0.6), (-1, 0.5)]
RIPPLE = [(x, 0.16 * math.sin(x * 2 * math.pi)) for x in np.linspace(-1, 1, 13)]


_OUTLINES = {"crown": _CROWN, "bush": BUSH, "disc": DISC, "boulder": np.array(_BOULDER), "ripple": np.array(RIPPLE)}
_DASH = [(-1, -0.25), (1, -0.25), (1, 0.25), (-1, 0.25), (-1, -0.25)]
_TUFT = 4.6  # grains
_BLADES = [
    *((-0.75, -0.6), (-0.3, 0), (-0.1, 0), (-0.3, -0.95), (-0.1, 0)),
    *((0.1, 0), (0.3, -1), (0.1, 0), (0.3, 0), (0.8, -0.55)),
]


def _draw_plain(at: Floats, sizes: Floats, turns: Floats, outline: str, *ink: Any) -> list[Mark]:
    """One of `_OUTLINES`, with the fill, line and width of `Many`."""
    return [Many(stamp_outline(_OUTLINES[outline], at, sizes, turns), *ink)]


def _draw_trees(at: Floats, sizes: Floats, turns: Floats, outline: str, grain: float, *tones: Colour) -> list[Mark]:
    edge, leaves, glint = tones
    return [
        Many(stamp_outline(_OUTLINES[outline], at, sizes + 0.3 * grain, turns), edge),  # quicker than a pen
        Many(stamp_outline(_OUTLINES[outline], at, sizes - 0.35 * grain, turns), leaves),
        Many(stamp_outline(BUSH, at - sizes[:, None] * 0.2, sizes * 0.52, turns), glint),
    ]


@lru_cache(256)
def _tree_signs(style: MapStyle, colour: Colour, outline: str, grain: float) -> list[Sign]:
    """A dark tree, a plain one and a light one."""
    tones = (style.tinted(colour, "leaf_dark", 0.14), colour, style.tinted(colour, "leaf_light", 0.16))
    edge = style.tinted(colour, "leaf_edge", 0.55)
    return [
        Sign(_draw_trees, (outline, grain, edge, each, style.tinted(each, "leaf_glint", 0.22)), 1.2) for each in tones
    ]


def _crowns(patch: Patch, at: Floats, radius: float, colour: Colour, outline: str = "crown") -> list[Mark]:
    """Trees seen from above, lit from the north-west."""
    grain = patch.grain
    sizes = radius * grain * (0.82 + 0.36 * noise(at / grain, 2))
    turns = noise(at / grain, 3) * 6
    shadow = Sign(_draw_plain, ("disc", patch.style["tree_shadow"]), 1)
    marks: list[Mark] = [Stamps(shadow, at + radius * grain * 0.3, sizes)]
    for batch, tree in enumerate(_tree_signs(patch.style, colour, outline, grain)):  # they overlap, as real crowns do
        marks.append(Stamps(tree, at[batch::3], sizes[batch::3], turns[batch::3]))
    return marks


def lone_tree(style: MapStyle, colour: Colour, grain: float, bounds: Bounds) -> Mark:
    """One crown that fills a wood which is too small for more."""
    west, north, east, south = bounds
    _dark, tree, _light = _tree_signs(style, style.tinted(colour, "woods", 0.45), "crown", grain)
    return Stamp(tree, ((west + east) / 2, (north + south) / 2), max(0.45 * min(east - west, south - north), grain))


def woods(patch: Patch) -> list[Mark]:
    at = np.vstack([patch.round_border(13, 5.5).at, patch.scatter(13.5, 12)])
    colour = patch.tint("woods", 0.45)
    marks = _crowns(patch, at, 8.6, colour)
    # What is too thin for a row of whole trees gets small ones. Without such parts, the inner border is hardly shorter.
    if patch.area.length - patch.inset(5.5).length < (2 * math.pi * 5.5 + 12) * patch.grain < patch.inset(5.5).length:
        return marks
    thin = patch.area - patch.inset(5.5).buffer(10 * patch.grain, quad_segs=2)
    if thin.area > 12 * patch.grain**2:
        small = replace(patch, area=thin).round_border(7.5, 0 if patch.depth < 2 else 1.5)
        marks = [*_crowns(patch, small.at, 4.2, colour), *marks]
    return marks


def orchard(patch: Patch) -> list[Mark]:
    return _crowns(patch, patch.points_in_rows(19, 4), 5.4, patch.tint("orchard", 0.72))


def scrub(patch: Patch) -> list[Mark]:
    specks = Many(stamp_outline(DISC, patch.scatter(8, 2, 1), 0.7 * patch.grain), patch.dark(0.35))
    return [specks, *_crowns(patch, patch.scatter(17, 3, 1), 3.2, patch.tint("stone", 0.25), "bush")]


def hedge(patch: Patch) -> list[Mark]:
    if patch.spine is not None and patch.width < 16 * patch.grain:
        radius = max(patch.width / patch.grain * 0.6, 2)
        return _crowns(patch, patch.along(patch.spine, radius * 1.15).at, radius, patch.light(0.08), "bush")
    at = np.vstack([patch.round_border(5, 1.5).at, patch.scatter(6, 5)])
    return _crowns(patch, at, 3.8, patch.light(0.08), "bush")


def crops(patch: Patch) -> list[Mark]:
    """Broken rows, each dash a thin box."""
    _centre, long, _short = patch.axes
    at, way = patch.points_in_rows(6.3, 3, between_rows=6), math.atan2(long[1], long[0])
    return [Many(stamp_outline(_DASH, at, 1.8 * patch.grain, way), patch.tint("stalk", 0.45))]


def furrows(patch: Patch) -> list[Mark]:
    return [Ink(path_of(patch.rows(5)), line=patch.tint("furrow", 0.3), width=0.8 * patch.grain)]


def _draw_reeds(at: Floats, sizes: Floats, _turns: Floats, water: Colour, reed: Colour) -> list[Mark]:
    """Tufts that stand in two lines of water."""
    grain = float(sizes[0]) / _TUFT
    lines = np.vstack([at + np.array([0, 0.6 * grain]), at + np.array([2 * grain, 3 * grain])])
    lengths = np.repeat([5.5 * grain, 3 * grain], len(at))
    return [
        Many(stamp_outline([(-1, 0), (1, 0)], lines, lengths), line=water, width=0.7 * grain),
        Many(stamp_outline(_BLADES, at, sizes), line=reed, width=0.65 * grain),
    ]


def marsh(patch: Patch) -> list[Mark]:
    at, tuft = patch.scatter(19, 5), Sign(_draw_reeds, (patch.style["marsh_water"], patch.tint("reed", 0.75)))
    return [Stamps(tuft, at, np.full(len(at), _TUFT * patch.grain))]


def _ripples(patch: Patch, spacing: float) -> Mark:
    at, ripple = (
        patch.scatter(spacing, 11),
        Sign(_draw_plain, ("ripple", None, patch.tint("ripple", 0.55), 0.8 * patch.grain)),
    )
    return Stamps(ripple, at, np.full(len(at), 6.5 * patch.grain))


def river(patch: Patch) -> list[Mark]:
    return [_ripples(patch, 30)]


def sea(patch: Patch) -> list[Mark]:
    lines = (
        Ink(path_of(patch.offshore(by)), line=patch.light(share), width=0.7 * patch.grain)
        for by, share in ((4, 0.5), (10, 0.3))
    )
    return [*lines, _ripples(patch, 42)]


def shallows(patch: Patch) -> list[Mark]:
    if patch.spine is not None and patch.width < 24 * patch.grain:
        at, normals = patch.along(patch.spine, 34)
        ripples = stamp_outline(RIPPLE, at, 5 * patch.grain, np.arctan2(normals[:, 0], -normals[:, 1]))
        return [Many(ripples, line=patch.tint("current", 0.45), width=0.6 * patch.grain)]
    dashes = stamp_outline([(-1, 0), (1, 0)], patch.scatter(13, 4), 3.2 * patch.grain)
    return [Many(dashes, line=patch.tint("current", 0.5), width=0.7 * patch.grain)]


def ford(patch: Patch) -> list[Mark]:
    """Pebbles. On a narrow ford they are smaller and closer, or it would have next to none."""
    closeness = min(max(patch.depth / 9, 0.5), 1)
    at = patch.scatter(6 * closeness, 1.6 * closeness)
    pebbles = stamp_outline(DISC, at, (1 + 0.7 * noise(at)) * closeness**0.7 * patch.grain)
    return [Many(pebbles, patch.style["pebble"], patch.style["pebble_edge"], 0.4 * patch.grain)]


def sand(patch: Patch) -> list[Mark]:
    return [Many(stamp_outline(DISC, patch.scatter(7, 1, 1), 0.6 * patch.grain), patch.tint("grit", 0.5))]


def rocks(patch: Patch) -> list[Mark]:
    at = patch.scatter(11, 3, 0.9)
    boulder = Sign(_draw_plain, ("boulder", patch.tint("stone", 0.16), patch.dark(0.62), 0.6 * patch.grain))
    return [Stamps(boulder, at, (2 + 2.6 * noise(at)) * patch.grain, noise(at, 1) * 6)]


def rungs(patch: Patch, spacing: float, start: float, end: float) -> Floats:
    """Lines across a path, between two offsets that are counted in half-widths."""
    strip = patch.as_strip()
    if strip is None:
        at, normals = patch.round_border(spacing)
        return np.stack([at, at + normals * 3 * patch.grain], 1)
    at, normals = patch.along(strip.spine, spacing)
    return np.stack([at + normals * strip.width / 2 * start, at + normals * strip.width / 2 * end], 1)


def ruts(patch: Patch) -> list[Mark]:
    strip = patch.as_strip()
    if strip is None:
        return sand(patch)
    lines = shapely.union_all([strip.spine.offset_curve(strip.width * side) for side in (-0.18, 0.18)])
    return [Ink(path_of(lines & patch.area), line=patch.tint("rut", 0.45), width=0.7 * patch.grain, dashes=(6, 4))]


def bridge(patch: Patch) -> list[Mark]:
    marks: list[Mark] = [Ink(strokes(rungs(patch, 4.5, -1, 1)), line=patch.dark(0.22), width=0.5 * patch.grain)]
    if strip := patch.as_strip():
        for side in (-1, 1):
            for parapet in shapely.get_parts(strip.spine.offset_curve(side * strip.width / 2)):
                points = shapely.get_coordinates(parapet)
                if len(points) > 1:
                    first = _wing(points[0], points[1], side, patch.grain)
                    last = _wing(points[-1], points[-2], -side, patch.grain)
                    marks.append(Ink(strokes([[first, *points, last]]), line=patch.dark(0.8), width=2.2 * patch.grain))
    return marks


def _wing(end: Floats, inner: Floats, side: int, grain: float) -> Floats:
    outwards = (end - inner) / max(math.dist(end, inner), 1e-12)
    return end + (outwards + side * outwards[::-1] * (1, -1)) * 4.5 * grain


def embankment(patch: Patch) -> list[Mark]:
    ticks = np.vstack([rungs(patch, 4.5, side, side * 0.55) for side in (-1, 1)])
    marks: list[Mark] = [Many(ticks, line=patch.dark(0.55), width=0.7 * patch.grain)]
    if strip := patch.as_strip():
        crown = strip.spine.buffer(strip.width * 0.275, cap_style="flat")
        kerbs = shapely.union_all([strip.spine.offset_curve(side * strip.width * 0.275) for side in (-1, 1)])
        marks.append(Ink(path_of(crown), patch.style["causeway"]))
        marks.append(Ink(path_of(kerbs), line=patch.dark(0.55), width=0.6 * patch.grain))
    return marks


def masonry(patch: Patch) -> list[Mark]:
    return [Many(rungs(patch, 6, -1, 1), line=patch.dark(0.6), width=0.6 * patch.grain)]


def roof(patch: Patch) -> list[Mark]:
    """A hipped roof on each wing, or a flat one on a building that has no square plan."""
    if patch.spine is None and (wings := wings_of(patch.area) or ([patch.axes] if patch.is_oblong else [])):
        return [mark for wing in wings for mark in _hipped_roof(patch, *wing, is_alone=len(wings) == 1)]
    flat = patch.area.buffer(-5 * patch.grain, join_style="mitre")
    return [Ink(path_of(flat), patch.light(0.15), patch.dark(0.55), 0.7 * patch.grain)]


def _hipped_roof(patch: Patch, centre: Floats, long: Floats, short: Floats, *, is_alone: bool) -> list[Mark]:
    edge, width = patch.dark(0.55), 0.7 * patch.grain
    eaves = centre + np.array([short - long, short + long, long - short, -long - short, short - long])
    short = short if short.sum() > 0 else -short  # the slope that faces south-east is in shade
    ridge = long * (1 - 0.8 * math.hypot(*short) / math.hypot(*long))
    slopes = [
        centre + np.array([side * short - long, -ridge, ridge, side * short + long, side * short - long])
        for side in (1, -1)
    ]
    return [
        *([] if is_alone else [Ink(strokes([eaves]), patch.colour, edge, width)]),  # it hides the wing under it
        Ink(strokes(slopes[:1]), patch.tint("stone", 0.2), edge, width),
        Ink(strokes(slopes[1:]), patch.light(0.14), edge, width),
    ]


def teeth(at: Floats, normals: Floats, lengths: Floats, base: float) -> Floats:
    """Triangles that stand on the points and reach along the normals. `base` is half of their width."""
    across = normals[:, ::-1] * (base, -base)
    return np.stack([at - across, at + normals * lengths[:, None], at + across, at - across], 1)


def cliff(patch: Patch) -> list[Mark]:
    if patch.spine is None:
        at, normals = patch.round_border(5)
        depth = min(12 * patch.grain, patch.area.area / patch.area.length)
    else:
        at, normals = patch.along(patch.spine, 5)
        at = at - normals * patch.width / 2
        depth = patch.width
    return [Ink(strokes(teeth(at, normals, depth * (0.5 + 0.5 * noise(at)), 2.2 * patch.grain)), patch.dark(0.62))]


def contour(patch: Patch) -> list[Mark]:
    """A hill's slope: shade, or in two tones short hachures that fall away to its contour."""
    if not patch.style.two_tone:
        return slope_marks(patch.area, 0.6 * patch.depth * patch.grain, patch.style)
    depth = min(0.45 * patch.depth, 8)
    at, normals = patch.round_border(6.5, depth)
    return [Many(teeth(at, -normals, np.full(len(at), depth * patch.grain), 0.75 * patch.grain), patch.dark(1))]


def hachures(patch: Patch) -> list[Mark]:
    depth = min(0.7 * patch.depth, 20)
    at, normals = patch.round_border(5, depth)
    slopes = teeth(at, -normals, depth * patch.grain * (0.6 + 0.35 * noise(at)), 0.9 * patch.grain)
    return [
        Ink(path_of(patch.inset(depth)), patch.style.washed(patch.colour, 0.22)),
        Many(slopes, patch.style.washed(patch.dark(0.3), 0.75)),
    ]
