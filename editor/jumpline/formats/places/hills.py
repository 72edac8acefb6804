"""A few smooth hill levels from real heights.

The heights are read at the nodes of a grid over the table, gaps are filled from their surroundings, and the whole is
blurred until no bump is left that is too small to be a model. Each level is then the ground above one contour.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.formats.maps.areas import valid_area
from jumpline.formats.maps.heights import Heights
from jumpline.formats.maps.projection import Window
from jumpline.formats.places.cutting import cut_area
from jumpline.i18n import _, ngettext
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Flags, Floats, Geometry, grown, rings_of
from jumpline.model.measures import number, percent

MOST_LEVELS = 12
_STEPS = (2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 2500)  # metres
_NODES, _BEYOND = 160, 8  # along the table's longer side; and past each edge
_USUAL_LEVELS = 4
_FLAT = 4  # metres of relief, which is within the error of the usual tiles


class Hills(NamedTuple):
    shapes: list[Shape]
    step: float | None
    notes: list[str]
    is_amiss: bool = False  # the notes are warnings


def _blurred(values: Floats, deviation: float) -> Floats:
    """NaN takes no part, and is filled in as far as the blur reaches."""
    down, across = (
        np.exp(-0.5 * (np.subtract.outer(*[np.arange(size)] * 2) / deviation).clip(-30, 30) ** 2)
        for size in values.shape
    )
    weights = down @ np.isfinite(values) @ across
    return np.where(weights > 1e-3, down @ np.nan_to_num(values) @ across / np.maximum(weights, 1e-3), np.nan)


def _sampled(tiles: Sequence[Heights], window: Window, x: Floats, y: Floats) -> tuple[Floats, Flags]:
    longitude, latitude = window.degrees(np.stack(np.meshgrid(x, y), -1)).T
    values, covered = np.full(len(latitude), np.nan), np.zeros(len(latitude), bool)
    for tile in sorted(tiles, key=lambda each: each.spacing):
        found, inside = tile.at(longitude, latitude)
        values, covered = np.where(np.isnan(values), found, values), covered | inside
    return values.reshape(len(y), -1), covered.reshape(len(y), -1)


def shading(tiles: Sequence[Heights], window: Window, across: int) -> Floats:
    """The ground lit from the north-west, from 0 to 1, to find one's way by. NaN where there are no heights."""
    size = max(window.width, window.height) / across
    x, y = (np.arange(size / 2, max(side, 2 * size), size, dtype=float) for side in (window.width, window.height))
    slope = sum(np.gradient(_sampled(tiles, window, x, y)[0]))
    return np.asarray(0.5 + np.arctan(slope / (np.abs(np.nan_to_num(slope)).mean() * 3 + 1e-9)) / np.pi)


def _missed(tiles: Sequence[Heights], window: Window) -> str:
    west, south, east, north = (number(each, 2) for each in tiles[0].box)
    row, column = math.floor(window.latitude), math.floor(window.longitude)
    tile = f"{'SN'[row >= 0]}{abs(row):02}{'WE'[column >= 0]}{abs(column):03}"
    message = _(
        "“{name}” misses the table, so there are no hills. It covers longitudes {west} to {east} and latitudes "
        "{south} to {north}. You need the tile {tile}."
    )
    return message.format(name=tiles[0].name, west=west, south=south, east=east, north=north, tile=tile)


def hills_of(
    tiles: Sequence[Heights], window: Window, board: Board, step: float | None, playable: float, sea: Geometry
) -> Hills:
    """With no `step`, one is chosen to suit the relief."""
    from contourpy import FillType, contour_generator

    size, centimetre = max(board.width, board.height) / _NODES, board.scale / 100
    x, y = (
        (np.arange(-_BEYOND, math.ceil(side / size) + _BEYOND + 1, dtype=float) * size)
        for side in (board.width, board.height)
    )
    (values, covered), inner = _sampled(tiles, window, x, y), (slice(_BEYOND, -_BEYOND),) * 2
    if not covered[inner].any():
        return Hills([], step, [_missed(tiles, window)], True)
    if np.isnan(values[inner]).all():
        return Hills([], step, [_("The heights have a gap over the whole table, so there are no hills.")], True)
    notes = []
    if (share := 1 - covered[inner].mean()) > 0.02:
        notes.append(
            _("The heights miss {share} of the table. There the ground carries on as at their edge.").format(
                share=percent(share)
            )
        )
    if (share := (np.isnan(values) & covered)[inner].mean()) > 0:
        notes.append(
            _("Gaps in the heights, over {share} of the table, were filled from their surroundings.").format(
                share=percent(share)
            )
        )
    is_amiss = bool(notes)
    for deviation in (2, 8, 32, 200):
        values = np.where(np.isnan(values), _blurred(values, deviation), values) if np.isnan(values).any() else values
    values = _blurred(values, min(max(0.7 * min(each.spacing for each in tiles) / size, 1.2 + 1.8 * playable), 20))
    low, high = np.percentile(values[inner], (4, 99.8)).tolist()
    if _FLAT <= high - low < (step or 0):
        message = _("The ground rises {height} m, which is less than one level. Choose fewer metres a level.")
        return Hills([], step, [*notes, message.format(height=number(high - low, 0))], True)
    if high - low < (step or _FLAT):
        flat = _("The ground is flat: it rises only {height} m, so there are no hills.")
        return Hills([], step, [*notes, flat.format(height=number(high - low))], is_amiss)
    chosen = next((each for each in _STEPS if (high - low) / each < _USUAL_LEVELS + 1), _STEPS[-1])
    if step and high - low >= step * (MOST_LEVELS + 1):
        notes.append(_("A map has at most {count} hill levels, so each is made higher.").format(count=MOST_LEVELS))
        step = math.floor((high - low) / (MOST_LEVELS + 1)) + 1.0
    step = step or float(chosen)
    tracer, shapes = contour_generator(x, y, values, fill_type=FillType.OuterOffset), list[Shape]()
    table, least = (
        shapely.box(*grown((0, 0, board.width, board.height), 2 * size)),
        min((3 + 5 * playable) * centimetre, 8 * size) ** 2,
    )
    for level in range(1, min(int((high - low) / step), MOST_LEVELS) + 1):
        for points, starts in zip(*tracer.filled(low + level * step, math.inf), strict=True):
            outline, *holes = np.split(np.asarray(points), np.asarray(starts)[1:-1])
            area = valid_area(
                shapely.Polygon(
                    outline, [each for each in holes if len(each) > 3 and shapely.Polygon(each).area > least]
                )
            )
            for part in cut_area(area - sea, table, size / 14):
                if (part & shapely.box(0, 0, board.width, board.height)).area > least:
                    shapes.append(Shape(type="hill", level=level, outline=rings_of(part)[0], holes=rings_of(part)[1]))
    levels = max((each.level or 0 for each in shapes), default=0)
    text = ngettext(
        "{count} hill level, {step} m above the lowest ground.", "{count} hill levels, {step} m apart.", levels
    )
    return Hills(shapes, step, [*notes, text.format(count=levels, step=number(step))], is_amiss)
