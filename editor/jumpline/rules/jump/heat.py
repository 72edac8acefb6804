"""Where a squad comes down, as a smooth picture: its density, its 50% and 90% outlines, and its dangers."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from jumpline.model.geometry import Floats, Point
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.odds import Odds

SHARES = (0.5, 0.9)
_CELLS = 70
_RARE = 0.02  # of the mean landing; all that are rarer add up to well under 1% of the men
_DANGER_CELL = 1.8  # grains
_LEAST_DANGER = 0.004  # men; rarer landings would only clutter the map


@dataclass(frozen=True, eq=False)
class Heat:
    corner: Point  # the centre of the first cell
    cell: float
    density: Floats  # by row and column, up to 1
    outlines: tuple[list[Floats], ...]  # closed lines round each of SHARES
    dangers: dict[Outcome, Floats]  # rows of x, y and the men expected
    lines: tuple[tuple[Point, Point], ...] = ()  # the start and the tip of each jump line that is drawn over it


def heat_of(odds: Odds) -> Heat:
    """The picture of where a squad with those odds lands."""
    heat = heat_among(np.stack([odds.x, odds.y]), odds.landings, odds.method)
    return replace(heat, lines=(odds.ends,) if odds.ends else ())


def carried(heat: Heat, ends: tuple[Point, Point]) -> Heat:
    """One line's picture, shifted and turned to where the line now starts and ends. Its dangers stay on their ground.

    That is nearly the true picture only where all twelve winds are averaged. Points are complex, so a product turns.
    """
    (old, old_tip), (new, new_tip) = (np.array(each) @ (1, 1j) for each in (heat.lines[0], ends))
    turn = np.exp(1j * (np.angle(new_tip - new) - np.angle(old_tip - old)))
    rows, columns = heat.density.shape
    first = complex(*heat.corner)
    corners = (
        first + heat.cell * np.array([0, columns - 1, (rows - 1) * 1j, columns - 1 + (rows - 1) * 1j]) - old
    ) * turn
    xs, ys = (np.arange(each.min(), each.max() + heat.cell / 2, heat.cell) for each in (corners.real, corners.imag))
    was = ((xs + 1j * ys[:, None]) / turn + old - first) / heat.cell
    # The nearest cell will do, as the picture is smooth. One beyond the old picture takes its empty edge.
    row, column = np.rint(was.imag).astype(int).clip(0, rows - 1), np.rint(was.real).astype(int).clip(0, columns - 1)

    def moved(line: Floats) -> Floats:
        points = (line @ (1, 1j) - old) * turn + new
        return np.column_stack([points.real, points.imag])

    corner = (new.real + xs[0], new.imag + ys[0])
    outlines = tuple([moved(line) for line in lines] for lines in heat.outlines)
    return replace(heat, corner=corner, density=heat.density[row, column], outlines=outlines, lines=(ends,))


def heat_among(points: Floats, landings: Floats, method: Method) -> Heat:
    """The picture of any landings. `points` is 2 × n, and `landings` the men expected at each, by outcome."""
    men = landings @ np.ones(len(Outcome))
    everyone, grain = men.sum(), method.grain
    likely = np.flatnonzero(men > _RARE * men.mean())
    points, men = points[:, likely], men[likely]
    cell = max(round(grain / 1.47, 2), 0.01, math.ceil(2 * np.ptp(points, axis=1).max() / _CELLS) / 2)
    blur = max(grain, cell * 1.3)
    corner = np.floor((points.min(axis=1) - 3 * blur) / cell) * cell
    column, row = np.rint((points - corner[:, None]) / cell).astype(int)
    columns, rows = (int(each.max() + 3 * blur / cell) + 2 for each in (column, row))
    binned = np.bincount(row * columns + column, men, rows * columns).reshape(rows, columns)
    density = _gaussian(rows, blur / cell) @ binned @ _gaussian(columns, blur / cell)
    density /= density.max()
    outlines: tuple[list[Floats], ...] = ([], [])
    if not method.is_patchy:
        levels = _levels_holding(np.array(SHARES) * everyone, density[row, column], men)
        outlines = _trace_outlines(density, corner, cell, levels)
    if men.max() > 0.1 * everyone:  # a landing on target outweighs all the rest, which would vanish beside it
        density = density**0.45
    dangers = _dangers(points, landings[likely], max(_DANGER_CELL * grain, 2 * cell))
    return Heat((corner[0], corner[1]), cell, density, outlines, dangers)


def _levels_holding(wanted: Floats, heights: Floats, men: Floats) -> Floats:
    """The densities above which so many men land, given the density at each landing.

    They come from the true landings, not the blurred ones, so that an outline holds the share that it claims.
    """
    order = np.argsort(-heights)
    reached = np.searchsorted(men[order].cumsum(), wanted).clip(max=len(order) - 1)
    return heights[order[reached]]


def _trace_outlines(density: Floats, corner: Floats, cell: float, levels: Floats) -> tuple[list[Floats], ...]:
    rows, columns = density.shape
    x, y = np.meshgrid(corner[0] + cell * np.arange(columns), corner[1] + cell * np.arange(rows))
    # Not `contour_generator`, whose checks take longer than the tracing.
    tracer = SerialContourGenerator(
        x,
        y,
        density,
        np.zeros(density.shape, bool),
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    return tuple([np.asarray(line) for line in tracer.lines(level * 0.999)] for level in levels)


@lru_cache(64)
def _gaussian(size: int, deviation: float) -> Floats:
    """The matrix that blurs so many cells in a row."""
    steps = np.arange(size)
    return np.exp(-0.5 * np.minimum(steps / deviation, 12) ** 2)[np.abs(steps[:, None] - steps)]


def _dangers(points: Floats, landings: Floats, size: float) -> dict[Outcome, Floats]:
    """One mark for each small square, on the real landing there that is likeliest to end badly."""
    harm = landings[:, Outcome.KILLED :] @ np.ones(len(Outcome) - Outcome.KILLED)
    bad = np.flatnonzero(harm > 0.2 * (landings @ np.ones(len(Outcome))))
    bad = bad[np.argsort(-harm[bad])]
    column, row = (points[:, bad] // size).astype(np.int64)
    _squares, first, square = np.unique(column * 2**31 + row, return_index=True, return_inverse=True)
    men = np.bincount(square, harm[bad])
    worst = bad[first]
    kinds = landings[worst, Outcome.KILLED :].argmax(axis=1) + Outcome.KILLED
    marks = np.column_stack([points[:, worst].T, men])
    shown = men >= _LEAST_DANGER
    return {Outcome(kind): marks[shown & (kinds == kind)] for kind in set(kinds[shown].tolist())}
