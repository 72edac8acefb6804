"""A few smooth hill levels from real heights.

The heights are read at the nodes of a grid over the table, gaps are filled from their surroundings, and the whole is
blurred until no bump is left that is too small to be a model. Each level is then the ground above one contour.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jumpline.formats.map_to_table.cutting import cut_area
from jumpline.formats.map_to_table.guesses import names_text
from jumpline.formats.maps.areas import valid_area
from jumpline.formats.maps.heights import HIGHEST, Heights
from jumpline.formats.maps.projection import Window
from jumpline.i18n import LANGUAGES, N_, _, ngettext, translated
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Flags, Floats, Geometry, grow_box, rings_of
from jumpline.model.measures import number, percent

MOST_LEVELS = 12
_STEPS = (2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 2500)  # metres
_NODES = 160  # along the table's longer side
_BEYOND = 8  # nodes past each edge
_ON_TABLE = np.s_[_BEYOND:-_BEYOND, _BEYOND:-_BEYOND]
_USUAL_LEVELS = 4
_LEVEL_KEY = N_("Each hill level is {step} m of real ground. Level 1 begins at a height of {height} m.")
_FLAT = 4  # metres of relief, which is within the error of the usual tiles
_LEAST_SLOPE = 1 / 200  # a rise of less than this share of the table's length is no hill, unless it is asked for
_ALWAYS_A_HILL = 10  # metres


class Hills(NamedTuple):
    shapes: list[Shape]
    step: float | None
    notes: list[str]
    is_amiss: bool = False  # the notes are warnings
    used: tuple[bool, ...] = ()  # for each tile, whether any of the table's heights are from it
    key: str = ""  # what a level stands for, to keep in the scenario


class _Ground(NamedTuple):
    """Heights at the nodes of a grid over the table."""

    x: Floats
    y: Floats
    values: Floats
    spacing: float


class _Sample(NamedTuple):
    values: Floats
    covered: Flags  # by any tile, though it may have a gap there
    sources: NDArray[np.int_]  # the index of the tile that gave each value, or -1


def _blur(values: Floats, deviation: float) -> Floats:
    """The values under a Gaussian blur. NaN takes no part, and is filled in as far as the blur reaches."""
    down, across = (
        np.exp(-0.5 * (np.subtract.outer(np.arange(size), np.arange(size)) / deviation).clip(-30, 30) ** 2)
        for size in values.shape
    )
    weights = down @ np.isfinite(values) @ across
    return np.where(weights > 1e-3, down @ np.nan_to_num(values) @ across / np.maximum(weights, 1e-3), np.nan)


def _sample_heights(tiles: Sequence[Heights], window: Window, x: Floats, y: Floats) -> _Sample:
    """The heights at a grid's nodes, each from the finest tile that has it, or from the first of equals."""
    longitude, latitude = window.degrees(np.stack(np.meshgrid(x, y), -1)).T
    values = np.full(len(latitude), np.nan)
    covered = np.zeros(len(latitude), bool)
    sources = np.full(len(latitude), -1)
    for index, tile in sorted(enumerate(tiles), key=lambda each: each[1].spacing):
        found, inside = tile.at(longitude, latitude)
        sources[np.isnan(values) & ~np.isnan(found)] = index
        values = np.where(np.isnan(values), found, values)
        covered |= inside
    return _Sample(*(each.reshape(len(y), -1) for each in (values, covered, sources)))


def shading(tiles: Sequence[Heights], window: Window, across: int) -> Floats:
    """The ground lit from the north-west, from 0 to 1, to find one's way by. NaN where there are no heights."""
    size = max(window.width, window.height) / across
    x, y = (np.arange(size / 2, max(side, 2 * size), size, dtype=float) for side in (window.width, window.height))
    values = _sample_heights(tiles, window, x, y).values
    slope = sum(np.gradient(values))
    return np.asarray(0.5 + np.arctan(slope / (np.abs(np.nan_to_num(slope)).mean() * 3 + 1e-9)) / np.pi)


def _missed_table_text(tiles: Sequence[Heights], window: Window) -> str:
    west, south, east, north = (number(each, 2) for each in tiles[0].box)
    row, column = math.floor(window.latitude), math.floor(window.longitude)
    north_or_south = "N" if row >= 0 else "S"
    east_or_west = "E" if column >= 0 else "W"
    tile = f"{north_or_south}{abs(row):02}{east_or_west}{abs(column):03}"
    message = _(
        "“{name}” misses the table, so there are no hills. It covers longitudes {west} to {east} and latitudes "
        "{south} to {north}. You need the tile {tile}."
    )
    return message.format(name=tiles[0].name, west=west, south=south, east=east, north=north, tile=tile)


def hills_of(
    tiles: Sequence[Heights], window: Window, board: Board, step: float | None, playable: float, sea: Geometry
) -> Hills:
    """Make hill levels `step` metres apart, or else at a step that suits the relief.

    The notes end with whatever had to be taken for granted in reading the tiles that were used, and name the others.
    """
    spacing = max(board.width, board.height) / _NODES
    x, y = (
        np.arange(-_BEYOND, math.ceil(side / spacing) + _BEYOND + 1, dtype=float) * spacing
        for side in (board.width, board.height)
    )
    values, covered, sources = _sample_heights(tiles, window, x, y)
    used = tuple(bool((sources[_ON_TABLE] == index).any()) for index in range(len(tiles)))
    if fault := _fault(tiles, window, covered[_ON_TABLE], used):
        notes = _notes_on_tiles(tiles, [True] * len(tiles))
        return Hills([], step, [fault, *notes], is_amiss=True, used=(False,) * len(tiles))
    in_use = list(compress(tiles, used))
    ground = _Ground(x, y, _sample_heights(in_use, window, x, y).values, spacing)
    hills = _make_hills(ground, min(each.spacing for each in in_use), board, step, playable, sea)
    gaps = _notes_on_gaps(values[_ON_TABLE], covered[_ON_TABLE])
    notes = [*gaps, *hills.notes, _range_text(values[_ON_TABLE]), *_notes_on_tiles(tiles, used)]
    return hills._replace(notes=notes, is_amiss=hills.is_amiss or bool(gaps), used=used)


def with_paragraph(text: str, paragraph: str) -> str:
    """The text, ending with the paragraph unless it has it already."""
    return text if paragraph in text else f"{text.rstrip()}\n\n{paragraph}".lstrip("\n")


def _fault(tiles: Sequence[Heights], window: Window, covered: Flags, used: Sequence[bool]) -> str | None:
    """Why the tiles give no hills at all, if that is so."""
    if not covered.any():
        return _missed_table_text(tiles, window)
    if too_high := next((each for each in tiles if each.is_too_high), None):
        message = _(
            "As metres, “{name}” passes {height} m, which no mountain does, so there are no hills. If it is in feet, "
            "say so."
        )
        return message.format(name=too_high.name, height=number(HIGHEST))
    return None if any(used) else _("The heights have a gap over the whole table, so there are no hills.")


def _range_text(values: Floats) -> str:
    low, high = (number(float(each), 0) for each in (np.nanmin(values), np.nanmax(values)))
    return _("The lowest ground is at {low} m, and the highest at {high} m.").format(low=low, high=high)


def _notes_on_tiles(tiles: Sequence[Heights], used: Sequence[bool]) -> list[str]:
    notes = list(dict.fromkeys(note for tile in compress(tiles, used) for note in tile.notes))
    if unused := Counter(tile.name for tile, is_used in zip(tiles, used, strict=True) if not is_used):
        message = _("Not used, being off the table or under other heights: {names}.")
        notes.append(message.format(names=names_text(unused)))
    return notes


def _make_hills(
    ground: _Ground, finest: float, board: Board, step: float | None, playable: float, sea: Geometry
) -> Hills:
    """The levels of some ground, whose heights were measured `finest` metres apart."""
    x, y, values, spacing = ground
    notes = []
    is_sea = shapely.intersects_xy(sea, *np.meshgrid(x.clip(0, board.width), y.clip(0, board.height)))
    values = np.where(is_sea, values.clip(min=0), values)  # or a low shore would be a hill above the sea bed
    values = _blur(_with_gaps_filled(values), min(max(0.7 * finest / spacing, 1.2 + 1.8 * playable), 20))
    low, high = np.percentile(values[_ON_TABLE], (4, 99.8)).tolist()
    rise = high - low
    least_step = min(_LEAST_SLOPE * max(board.width, board.height), _ALWAYS_A_HILL)
    if step and _FLAT <= rise < step:
        message = _("The ground rises {height} m, which is less than one level. Choose fewer metres a level.")
        return Hills([], step, [message.format(height=number(rise, 0))], is_amiss=True)
    if rise < (step or max(_FLAT, _usual_step(rise, least_step))):
        flat = _("The ground is flat: it rises only {height} m, so there are no hills.")
        return Hills([], step, [flat.format(height=number(rise, 1))])
    if not step:
        step = _usual_step(rise, least_step)
    elif rise >= step * (MOST_LEVELS + 1):
        notes.append(_("A map has at most {count} hill levels, so each is made higher.").format(count=MOST_LEVELS))
        step = math.floor(rise / (MOST_LEVELS + 1)) + 1.0
    contours = [low + level * step for level in range(1, min(int(rise / step), MOST_LEVELS) + 1)]
    shapes = _trace_levels(_Ground(x, y, values, spacing), contours, board, playable, sea)
    key = _(_LEVEL_KEY).format(step=number(step), height=number(contours[0], 0)) if shapes else ""
    return Hills(shapes, step, [*notes, _levels_text(shapes, step)], key=key)


def without_level_keys(notes: str) -> str:
    """A scenario's notes without the paragraphs, in any language, that say what a hill level stands for."""
    templates = (re.escape(translated(_LEVEL_KEY, code)) for code in LANGUAGES)
    key = "|".join(re.sub(r"\\\{\w+\\\}", ".+", template) for template in templates)
    return "\n\n".join(each for each in notes.split("\n\n") if not re.fullmatch(key, each.strip()))


def _notes_on_gaps(values: Floats, covered: Flags) -> list[str]:
    notes = []
    missed = 1 - covered.mean()
    if missed > 0.02:
        message = _("The heights miss {share} of the table. There the ground carries on as at their edge.")
        notes.append(message.format(share=percent(missed)))
    in_gaps = (np.isnan(values) & covered).mean()
    if in_gaps > 0:
        message = _("Gaps in the heights, over {share} of the table, were filled from their surroundings.")
        notes.append(message.format(share=percent(in_gaps)))
    return notes


def _with_gaps_filled(values: Floats) -> Floats:
    for deviation in (2, 8, 32, 200):
        if np.isnan(values).any():
            values = np.where(np.isnan(values), _blur(values, deviation), values)
    return values


def _usual_step(rise: float, least: float) -> float:
    suitable = (each for each in _STEPS if each >= least and rise / each < _USUAL_LEVELS + 1)
    return float(next(suitable, _STEPS[-1]))


def _trace_levels(ground: _Ground, contours: list[float], board: Board, playable: float, sea: Geometry) -> list[Shape]:
    """The dry ground above each contour, without the hills and hollows that are too small to be models."""
    from contourpy import FillType, contour_generator

    tracer = contour_generator(ground.x, ground.y, ground.values, fill_type=FillType.OuterOffset)
    table = shapely.box(0, 0, board.width, board.height)
    room = shapely.box(*grow_box((0, 0, board.width, board.height), 2 * ground.spacing))
    centimetre = board.scale / 100
    least = min((3 + 5 * playable) * centimetre, 8 * ground.spacing) ** 2
    shapes = []
    for level, contour in enumerate(contours, 1):
        for points, starts in zip(*tracer.filled(contour, math.inf), strict=True):
            outer, *inner = np.split(np.asarray(points), np.asarray(starts)[1:-1])
            hollows = [each for each in inner if len(each) > 3 and shapely.Polygon(each).area > least]
            area = valid_area(shapely.Polygon(outer, hollows))
            for part in cut_area(area - sea, room, ground.spacing / 14):
                if (part & table).area > least:
                    outline, holes = rings_of(part)
                    shapes.append(Shape(type="hill", level=level, outline=outline, holes=holes))
    return shapes


def _levels_text(shapes: list[Shape], step: float) -> str:
    if not shapes:
        return _("No rise of the ground is wide enough to be a hill on the table.")
    levels = max(each.level or 0 for each in shapes)
    text = ngettext(
        "{count} hill level, {step} m above the lowest ground.", "{count} hill levels, {step} m apart.", levels
    )
    return text.format(count=levels, step=number(step))
