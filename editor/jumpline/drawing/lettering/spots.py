"""Where a name might go: beside a thing, inside an area, or along a course. The best spot costs least."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.drawing.lettering.names import SYMBOL_INSET, Block, Line, Name, Wording, blocks_of
from jumpline.drawing.room import boxes_along, boxes_round
from jumpline.model.geometry import Bounds, Flags, Floats, Geometry, Point

# From the best to the worst. A half slides the name along that side.
_SIDES = [
    (0, 1),
    (0, -1),
    (1, 0),
    (-1, 0),
    (0.5, 1),
    (-0.5, 1),
    (0.5, -1),
    (-0.5, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
]
_LATTICE = np.mgrid[0.05:0.95:10j, 0.05:0.95:10j].reshape(2, -1).T
_CORNERS = [0, 1, 2, 1, 2, 3, 0, 3]  # picks from a box the x and y of each corner
_STEPS = [(1.35 * x, 1.35 * y) for x in range(-6, 7) for y in range(-6, 7)]
_NEAREST_FIRST = sorted((math.hypot(*step), index) for index, step in enumerate(_STEPS))
_HEBREW = "\u0590"  # the first script that runs from right to left
_STRAIGHT = 0.94  # the least share of the course under a word that the straight way between its ends may be
_TREND = 40  # points, half the height of the type apart, over which a course is averaged
_TWO_LINES = 1.3  # the cost of breaking a name


class Spots(NamedTuple):
    """A lot of places for one name, which go by their index.

    Few are ever looked at, so each is worked out when it is asked for.
    """

    ranked: Sequence[tuple[float, int]]  # costs and indices, the cheapest first
    boxes: Callable[[int], tuple[Bounds, ...]]
    name: Callable[[int], Name]
    site: Bounds | None = None  # what they are beside, and a leader line would point at


def _ranked(costs: Floats) -> list[tuple[float, int]]:
    order = costs.argsort(kind="stable")[: np.isfinite(costs).sum()]
    return list(zip(costs[order].tolist(), order.tolist(), strict=True))


def _level(
    ranked: Sequence[tuple[float, int]], spot: Callable[[int], tuple[Block, Point]], site: Bounds | None
) -> Spots:
    def boxes(index: int) -> tuple[Bounds]:
        block, (x, y) = spot(index)
        across, down = block.half
        return ((x - across, y - down, x + across, y + down),)

    def name(index: int) -> Name:
        block, at = spot(index)
        return Name(block.wording, block.lines_at(at), at, boxes(index))

    return Spots(ranked, boxes, name, site)


def level(blocks: tuple[Block, ...], centres: Floats, costs: Floats, site: Bounds | None = None) -> Spots:
    """Spots for a level name: each block at each centre. `centres` is (c, 2), and `costs` (c,) or (blocks, c)."""
    ranked = _ranked((costs + _TWO_LINES * np.arange(len(blocks))[:, None]).ravel())
    points = centres.tolist()

    def spot(index: int) -> tuple[Block, Point]:
        block, point = divmod(index, len(points))
        return blocks[block], tuple(points[point])

    return _level(ranked, spot, site)


@cache
def _ways(
    blocks: int, gaps: tuple[float, ...], has_symbol: bool
) -> tuple[list[tuple[float, int]], list[tuple[int, float, float, float]]]:
    """The ranking of the spots beside any site, and for each its block, its gap, and its side as two factors.

    A name that starts with a symbol goes best on the right, where the symbol is next to what it explains.
    """
    sides = sorted(_SIDES, key=lambda side: side != (1, 0)) if has_symbol else _SIDES
    ways = list(itertools.product(range(blocks), gaps, range(len(sides))))
    return _ranked(np.dot(ways, (_TWO_LINES, 1, 0.2))), [(lines, away, *sides[side]) for lines, away, side in ways]


def beside(wording: Wording, site: Bounds, gaps: tuple[float, ...]) -> Spots:
    """Spots round a site, at each of the `gaps`, which are in heights of the type.

    A symbol is read as where its unit stands, so it is always at the end of the name that is next to the site.
    """
    blocks = blocks_of(wording)
    west, north, east, south = site
    ranked, ways = _ways(len(blocks), gaps, bool(wording.symbol))
    x, y = (west + east) / 2, (north + south) / 2
    across, down = (east - west) / 2, (south - north) / 2
    size = wording.size
    halves = [block.half for block in blocks]

    def boxes(index: int) -> tuple[Bounds]:
        lines, away, right, below = ways[index]
        wide, high = halves[lines]
        middle_x = x + right * (wide + across + away * size)
        if wording.symbol and abs(right) < 1:
            middle_x = x + math.copysign(wide - SYMBOL_INSET * size, right) + max(right, 0) * across
        middle_y = y + below * (high + down + away * size)
        return ((middle_x - wide, middle_y - high, middle_x + wide, middle_y + high),)

    def name(index: int) -> Name:
        lines, _away, right, _below = ways[index]
        block = blocks[lines]
        west, north, east, south = boxes(index)[0]
        at = (west + east) / 2, (north + south) / 2
        last = bool(wording.symbol) and right < 0
        return Name(block.wording, block.lines_at(at, symbol_last=last), at, boxes(index), symbol_last=last)

    return Spots(ranked, boxes, name, site)


def anywhere(wording: Wording, site: Bounds) -> Spots:
    """Spots on a lattice round a site, the nearest first, for a number in the middle of a crush."""
    block = blocks_of(wording)[0]
    west, north, east, south = site
    x, y = (west + east) / 2, (north + south) / 2

    def spot(index: int) -> tuple[Block, Point]:
        across, down = _STEPS[index]
        return block, (x + across * wording.size, y + down * wording.size)

    return _level(_NEAREST_FIRST, spot, site)


def inside(wording: Wording, area: Geometry, best: Point, *, wholly: bool) -> Spots:
    """Spots in an area, the cheapest at `best`. Unless `wholly`, a name may hang over the border."""
    west, north, east, south = area.bounds
    close = best + (_LATTICE[::3] - 0.5) * wording.size * (10, 8)
    centres = np.vstack([best, close, _LATTICE * (east - west, south - north) + (west, north)])
    centres = centres[shapely.intersects_xy(area, *centres.T)]
    blocks = blocks_of(wording)
    corners = boxes_round(centres, np.array([block.half for block in blocks])[:, None])[..., _CORNERS]
    over = (~shapely.intersects_xy(area, corners[..., ::2], corners[..., 1::2])).sum(-1)
    costs = np.hypot(*(centres - best).T) / wording.size / 2 + np.where(over, np.inf if wholly else over * 2, 0)
    return level(blocks, centres, costs)


def along(
    wording: Wording, course: shapely.LineString, width: float, at: Point | None = None, *, may_cover: bool = True
) -> Iterator[Spots]:
    """Lots of spots word by word along a river or road, on it if it is wide enough, and best where it is straight.

    Whole words are turned, not letters, so that scripts whose letters join stay whole, and a PDF can be searched.
    A spot is no use where the course winds under a word, or a bend would push two words together.
    `at` asks for the one spot there.
    """
    size = wording.size
    is_left_to_right = all(each < _HEBREW for each in wording.text)
    words = wording.text.split(" ") if is_left_to_right else [wording.text]
    widths = np.array([wording.width(word) for word in words])
    space = wording.width(" ") * 1.3
    length = widths.sum() + space * (len(words) - 1)
    if course.length < length + size:
        return
    corners = shapely.get_coordinates(course)
    run = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])

    def point(distances: Floats) -> Floats:
        return np.interp(distances, run, corners @ (1, 1j))

    if at:
        middles = np.array([course.project(shapely.Point(at))]).clip(length / 2, run[-1] - length / 2)
    else:
        middles = np.linspace(length / 2, run[-1] - length / 2, 15)
    chords = point(middles + length / 2) - point(middles - length / 2)
    sense = np.where(chords.real < 0.1 * chords.imag, -1, 1)[:, None]  # left to right, or else upwards
    offsets = widths.cumsum() + space * np.arange(len(words)) - length / 2
    starts, ends = (point(middles[:, None] + sense * each) for each in (offsets - widths, offsets))  # spots, words
    ways = np.exp(1j * np.angle(ends - starts))
    bends = np.abs(np.angle(ways / (sense * chords[:, None] + 1e-12))).max(1)
    costs = np.where(bends > 0.5, np.inf, bends * 12 + np.abs(middles / run[-1] - 0.5) * 3)
    costs[(np.abs(ends - starts) < _STRAIGHT * widths).any(1)] = np.inf
    clear = width / 2 + 0.85 * size
    if at:
        asides = [((complex(*at) - point(middles)[0]) / (1j * ways.mean())).real]
    else:
        asides = [0, -clear, clear] if may_cover and width > 1.3 * size else [-clear, clear]
        asides += [-clear - 0.5 * size, clear + 0.5 * size]
    for rank, aside in enumerate(asides):
        centres = (starts + ends) / 2 + 1j * ways * aside
        spaces = np.abs(np.diff(centres)) - (widths[:-1] + widths[1:]) / 2
        is_spoilt = (spaces < 0.4 * space).any(1)
        if aside and not at:
            is_spoilt |= _are_near(course, centres, ways * widths / 2, width / 2 + 0.5 * size).any(1)
        yield _words(wording, words, centres, ways * (widths + space) / 2, np.where(is_spoilt, np.inf, costs + rank))


def _are_near(course: Geometry, middles: Floats, halves: Floats, distance: float) -> Flags:
    """Whether each word comes within a distance of the course. The arrays are as for `_words`."""
    ends = np.stack([middles - halves, middles + halves], -1)
    return np.asarray(shapely.dwithin(course, shapely.linestrings(np.stack([ends.real, ends.imag], -1)), distance))


def trend_of(course: shapely.LineString, width: float, size: float) -> tuple[shapely.LineString, float]:
    """The line that a winding course follows on the whole, for type of a size, and the width of its belt of bends."""
    count = min(int(2 * course.length / size), 2000) + 2
    points = shapely.get_coordinates(shapely.line_interpolate_point(course, np.linspace(0, course.length, count)))
    span = min(_TREND, count // 3 + 1)
    mean = points
    for _pass in range(2):
        mean = np.lib.stride_tricks.sliding_window_view(mean, span, axis=0).mean(-1)
    mean = np.pad(mean, ((span - 1, span - 1), (0, 0)), "reflect", reflect_type="odd")  # carried on to the ends
    trend = shapely.LineString(shapely.LineString(mean).simplify(size / 8).coords)
    # Nearly the farthest. numpy's own percentile would import its masked arrays, which slows opening.
    strays = np.sort(shapely.distance(trend, shapely.points(points)))
    return trend, width + 2 * float(strays[round(0.95 * (len(strays) - 1))])


def _words(wording: Wording, words: list[str], middles: Floats, halves: Floats, costs: Floats) -> Spots:
    """`middles` and `halves`, from a word's middle to its end, are complex: (spots, words)."""

    @cache
    def boxes(index: int) -> tuple[Bounds, ...]:
        found = []
        for middle, half in zip(middles[index].tolist(), halves[index].tolist(), strict=True):
            start, end = middle - half, middle + half
            found += boxes_along((start.real, start.imag), (end.real, end.imag), 1.25 * wording.size, 5)
        return tuple(found)

    def name(index: int) -> Name:
        ats, angles = middles[index].tolist(), np.angle(halves[index], deg=True).tolist()
        lines = (Line(word, (at.real, at.imag), angle) for word, at, angle in zip(words, ats, angles, strict=True))
        middle = complex(ats[0] - halves[index, 0] + ats[-1] + halves[index, -1]) / 2
        return Name(wording, tuple(lines), (middle.real, middle.imag), boxes(index))

    return Spots(_ranked(costs), boxes, cache(name))
