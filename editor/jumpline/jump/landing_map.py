"""The board as a raster of what a landing is worth, on which very many lines can be scored at once.

These scores only find candidates. Every score that is shown comes from the odds engine.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from jumpline.jump.blind import capture_estimate
from jumpline.jump.dice import FIT
from jumpline.jump.enemy import enemy_units, in_reach, jump_turn, soldiers
from jumpline.jump.lattice import Lattice
from jumpline.jump.odds import Target
from jumpline.model.entities import Unit
from jumpline.model.geometry import Bounds, Floats, Ints
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.scenario import Scenario
from jumpline.progress import Progress

FINE = 4  # raster nodes from one start to the next
_MOST_STARTS = 300_000  # on a larger board the starts are more than a metre apart
_SENTRY_RISK = 0.8  # less than certain, since a captor leaves
_NEGLIGIBLE = 0.002  # the share of men whose rare landings are left out
_SAFE = (Ground.CLEAR, Ground.ROUGH)


@dataclass(frozen=True, eq=False)
class Kernel:
    """The likely lattice points, and the fit men that each gives on clear and on rough ground."""

    lattice: Lattice
    points: Ints
    fit: Floats

    @classmethod
    def of(cls, lattice: Lattice) -> Kernel:
        men = lattice.expected[:, Ground.CLEAR].sum(axis=1)
        order = np.argsort(men)
        points = np.sort(order[men[order].cumsum() > _NEGLIGIBLE * lattice.men])
        return cls(lattice, points, lattice.expected[points, : len(_SAFE), FIT].sum(axis=2).T)

    def offsets(self, heading: float, wind: float) -> Floats:
        return np.stack(self.lattice.offsets(heading, wind))[:, self.points]

    def centre(self, heading: float, wind: float) -> Floats:
        """From the start to the middle of the landings."""
        return self.offsets(heading, wind) @ self.fit[0] / self.fit[0].sum()


class LandingMap:
    def __init__(
        self, scenario: Scenario, squad: Unit, target: Target | None, window: Bounds, progress: Progress
    ) -> None:
        """`window` holds every start to be tried, and every landing that can count."""
        self.corner = np.floor(window[:2])
        extent = np.array(window[2:]) - self.corner
        self.pitch = max(1, math.ceil(math.sqrt(extent.prod() / _MOST_STARTS)), math.ceil(extent.max() / 4000))
        columns, rows = (extent // self.pitch).astype(int) + 1
        self.x, self.y = (
            start + self.pitch * np.arange(count) for start, count in zip(self.corner, (columns, rows), strict=True)
        )
        # Each start lies on a node, in the middle of FINE × FINE of them.
        fine_x, fine_y = (
            start + (np.arange((count + 1) * FINE) - FINE // 2) * self.pitch / FINE
            for start, count in zip(self.corner, (columns, rows), strict=True)
        )
        self.worth = np.zeros((len(_SAFE), len(fine_y), len(fine_x)), np.float32)
        band = max(1, 25_000 // len(fine_y)) * FINE
        for first in range(0, len(fine_x), band):
            progress(first / len(fine_x))
            self.worth[:, :, first : first + band] = _worth(
                scenario, squad, target, fine_x[first : first + band], fine_y
            )
        self.coarse = self.worth.reshape(len(_SAFE), rows + 1, FINE, columns + 1, FINE).mean(axis=(2, 4))
        self._spectra: dict[tuple[int, int], NDArray[np.complex128]] = {}

    def every_start(self, kernel: Kernel, heading: float, wind: float) -> Floats:
        """By row and column, the score at one heading: a correlation with the kernel, done by FFT."""
        offsets = kernel.offsets(heading, wind) / self.pitch + 0.5 / FINE
        rows, columns = self.coarse.shape[1:]
        useful = (np.abs(offsets) < [[columns], [rows]]).all(axis=0)
        offsets, fit = offsets[:, useful], kernel.fit[:, useful]
        reach = np.abs(offsets).max(axis=1, initial=0) + 2
        size = _quick_size(rows + reach[1]), _quick_size(columns + reach[0])
        if size not in self._spectra:
            self._spectra = dict(list(self._spectra.items())[-7:]) | {size: np.fft.rfft2(self.coarse, size)}
        (column, row), (right, down) = np.floor(-offsets).astype(int), -offsets % 1
        corners = [
            (0, 0, (1 - right) * (1 - down)),
            (1, 0, right * (1 - down)),
            (0, 1, (1 - right) * down),
            (1, 1, right * down),
        ]
        cells = np.concatenate([(row + dy) % size[0] * size[1] + (column + dx) % size[1] for dx, dy, _share in corners])
        shares = np.concatenate([fit * share for _dx, _dy, share in corners], axis=1)
        picture = np.stack([np.bincount(cells, each, size[0] * size[1]) for each in shares]).astype(np.float32)
        spectrum = (np.fft.rfft2(picture.reshape(-1, *size)) * self._spectra[size]).sum(axis=0)
        return np.fft.irfft2(spectrum, size)[: len(self.y), : len(self.x)]

    def around(self, kernel: Kernel, column: int, row: int, reach: int, headings: list[int], wind: float) -> Floats:
        """By heading, row and column: the scores at every half step within `reach` half steps of one start."""
        half = FINE // 2
        offsets = np.stack([kernel.offsets(heading, wind) for heading in headings])
        nodes = (
            np.rint(offsets * FINE / self.pitch).astype(int) + np.array([[column], [row]]) * FINE + half - reach * half
        )
        span = 2 * reach * half + 1
        nodes = nodes.clip(-span, np.array(self.worth.shape[:0:-1])[:, None])
        low, high = nodes.min(axis=(0, 2)), nodes.max(axis=(0, 2)) + span
        patch = np.zeros((high[1] - low[1], high[0] - low[0], len(_SAFE)), np.float32)  # nothing counts off the raster
        inside = self.worth[:, max(low[1], 0) : max(high[1], 0), max(low[0], 0) : max(high[0], 0)].transpose(1, 2, 0)
        patch[max(-low[1], 0) :, max(-low[0], 0) :][: inside.shape[0], : inside.shape[1]] = inside
        # Split by odd and even nodes, each window of half steps is one block of memory.
        scores = np.zeros((len(headings), (2 * reach + 1) ** 2), np.float32)
        across, down = (nodes - low[:, None]).transpose(1, 0, 2)
        for odd_row, odd_column in np.ndindex(half, half):
            part = np.ascontiguousarray(patch[odd_row::half, odd_column::half])
            for index in range(len(headings)):
                some = np.flatnonzero((down[index] % half == odd_row) & (across[index] % half == odd_column))
                if len(some):
                    windows = sliding_window_view(part, (2 * reach + 1, 2 * reach + 1, len(_SAFE)))
                    found = windows[down[index, some] // half, across[index, some] // half, 0].reshape(len(some), -1)
                    both = kernel.fit[:, some].astype(np.float32) @ found
                    scores[index] += both[0, ::2] + both[1, 1::2]
        return scores.reshape(len(headings), 2 * reach + 1, -1).astype(float)


def _worth(scenario: Scenario, squad: Unit, target: Target | None, xs: Floats, ys: Floats) -> Floats:
    x, y = (each.ravel() for each in np.meshgrid(xs, ys, indexing="ij"))
    counts = np.flatnonzero(target.holds(x, y)) if target else np.arange(len(x))
    grounds = np.full(len(x), Ground.OFF_BOARD)
    grounds[counts] = terrain_of(scenario).grounds_at(x[counts], y[counts])
    turn, free = jump_turn(squad), np.ones((len(xs), len(ys)))
    if unseen := [unit for unit in enemy_units(scenario, squad.side, turn) if not unit.positions]:
        # The estimate changes slowly, so one node stands for its neighbours.
        sparse = np.meshgrid(xs[FINE // 2 :: FINE], ys[FINE // 2 :: FINE], indexing="ij")
        risk = capture_estimate(scenario, unseen, *(each.ravel() for each in sparse)).reshape(sparse[0].shape)
        free -= risk.repeat(FINE, 0).repeat(FINE, 1)
    posts = [each.at for each in soldiers(scenario, squad.side, turn)]
    free.ravel()[in_reach(x, y, posts, scenario.rules.capture_radius)[0]] *= 1 - _SENTRY_RISK
    return np.stack([(free * (grounds.reshape(free.shape) == ground)).T for ground in _SAFE])


def _quick_size(least: float) -> int:
    """FFTs are quickest on sizes with only small factors."""
    return min(odd << max(1, math.ceil(math.log2(least / odd))) for odd in (1, 3, 5, 9, 15))
