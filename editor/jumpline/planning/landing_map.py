"""The board as a raster of what a landing is worth, on which very many lines can be scored at once.

A line's score is a sum over the squad's possible landings: the fit men expected at each, times what a landing there is
worth (1 on safe ground that counts, less near the enemy, 0 elsewhere). The landings lie at fixed offsets from the
start, which depend only on the heading and the wind; they are the `Kernel`. So at one heading, the scores of all starts
are one correlation of the raster with the kernel, which an FFT does at once. Clear and rough ground leave different
numbers of men fit, so raster and kernel each have two layers, and the two correlations are added.

`worth` is 2 × (rows + 1)·FINE × (columns + 1)·FINE, for refining near a start. `coarse` is its mean over each FINE ×
FINE block, 2 × (rows + 1) × (columns + 1), for the FFT.

Where only unseen men count, a landing's worth is multiplied by the chance of that.

These scores only find candidates. Every score that is shown comes from the odds engine.
"""

from __future__ import annotations

import copy
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import Bounds, Floats, Ints
from jumpline.model.ground import Ground, terrain_of
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.capture import count_in_reach, soldiers
from jumpline.rules.jump.criteria import Criterion, Unseen, area_of
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.lattice import offsets
from jumpline.rules.jump.method import Pattern
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.unseen_enemy import crowds_of, risk_among

FINE = 4  # raster nodes from one start to the next
_MOST_STARTS = 300_000  # on a larger board the starts are more than a metre apart
_NEGLIGIBLE = 0.002  # the share of men whose rare landings are left out
_HEAVY = 0.02  # the share of men at one point of a scatter, from which it is looked up and not blurred
_MARGIN = 40  # empty nodes round the raster; more than a window of `score_around` spans
_MOST_SPECTRA = 8
_SAFE = (Ground.CLEAR, Ground.ROUGH)


@dataclass(frozen=True, eq=False)
class Kernel:
    """The likely points of a pattern, and the fit men that each gives on clear and on rough ground."""

    way: Floats  # as a pattern's
    fit: Floats  # 2 × points: on clear ground, and on rough

    @classmethod
    def of(cls, pattern: Pattern) -> Kernel:
        """The kernel of a pattern, without its rarest points."""
        points = likely_points(pattern)
        return cls(pattern.way[:, points], pattern.expected[points, : len(_SAFE), FIT].sum(axis=2).T)

    def offsets(self, heading: float, wind: float) -> Floats:
        """Each point's x and y from the start, as 2 × points."""
        return offsets(self.way, heading, wind)

    def centre(self, heading: float, wind: float) -> Floats:
        """The step from the start to the middle of the landings."""
        return offsets(self.way @ self.fit[0] / max(self.fit[0].sum(), 1e-300), heading, wind)


def likely_points(pattern: Pattern) -> Ints:
    """The points of a pattern, but for its rarest."""
    men = pattern.expected[:, Ground.CLEAR].sum(axis=1)
    order = np.argsort(men)
    return np.sort(order[men[order].cumsum() > _NEGLIGIBLE * pattern.men])


class LandingMap:
    """What a landing is worth to one squad. Its starts lie at `x` and `y`, `pitch` metres apart."""

    def __init__(
        self, scenario: Content, squad: Unit, target: Criterion | None, window: Bounds, progress: Progress
    ) -> None:
        """`window` holds every start to be tried, and every landing that can count."""
        if isinstance(target, Unseen):
            target.onlookers.survey(part_of(progress, 0, 0.5))
            progress = part_of(progress, 0.5, 1)
        self.corner = np.floor(window[:2])
        extent = np.array(window[2:]) - self.corner
        self.pitch = max(1, math.ceil(math.sqrt(extent.prod() / _MOST_STARTS)), math.ceil(extent.max() / 4000))
        columns, rows = (extent // self.pitch).astype(int) + 1
        west, north = self.corner
        self.x = west + self.pitch * np.arange(columns)
        self.y = north + self.pitch * np.arange(rows)
        # Each start lies on a node, in the middle of FINE × FINE of them.
        fine_x = west + (np.arange((columns + 1) * FINE) - FINE // 2) * self.pitch / FINE
        fine_y = north + (np.arange((rows + 1) * FINE) - FINE // 2) * self.pitch / FINE
        self.worth = np.zeros((len(_SAFE), len(fine_y), len(fine_x)), np.float32)
        band = max(1, 25_000 // len(fine_y)) * FINE
        for first in range(0, len(fine_x), band):
            progress(first / len(fine_x))
            some = slice(first, first + band)
            self.worth[:, :, some] = _worth_of_nodes(scenario, squad, target, fine_x[some], fine_y)
        self.coarse = self.worth.reshape(len(_SAFE), rows + 1, FINE, columns + 1, FINE).mean(axis=(2, 4))
        # Half steps are two nodes apart, so odd and even nodes are stored apart.
        padded = np.pad(self.worth, ((0, 0), (_MARGIN, _MARGIN), (_MARGIN, _MARGIN)))
        self._halves = padded.reshape(len(_SAFE), -1, 2, padded.shape[2] // 2, 2).transpose(2, 4, 1, 3, 0).copy()
        self._free: Floats | float = 1.0
        self._spectra: dict[tuple[int, int], NDArray[np.complexfloating]] = {}

    def with_risk(self, risk: Floats) -> LandingMap:
        """The same map for `score_every_start`, with a further chance of capture in each coarse cell."""
        other = copy.copy(self)
        other.coarse = (self.coarse * (1 - risk)).astype(np.float32)
        other._spectra = {}
        other._free = 1 - risk[:-1, :-1]
        return other

    def score_every_start(self, kernel: Kernel, heading: float, wind: float) -> Floats:
        """By row and column, the score of each start at one heading.

        It is a correlation with the kernel, but for a scatter's heaviest points, which are looked up one by one.
        """
        heavy = kernel.fit[0] > _HEAVY * kernel.fit[0].sum()
        is_scatter = len(kernel.way) > 2
        if not (is_scatter and heavy.any()):
            return self._correlate(kernel, heading, wind)
        scores = self._correlate(Kernel(kernel.way[:, ~heavy], kernel.fit[:, ~heavy]), heading, wind)
        nodes = np.rint(kernel.offsets(heading, wind)[:, heavy] * FINE / self.pitch).astype(int) + FINE // 2
        for (across, down), fit in zip(nodes.T, kernel.fit[:, heavy].T, strict=True):
            rows, columns = down + FINE * np.arange(len(self.y)), across + FINE * np.arange(len(self.x))
            has_row = (rows >= 0) & (rows < self.worth.shape[1])
            has_column = (columns >= 0) & (columns < self.worth.shape[2])
            inside = has_row[:, None] & has_column
            worth = self.worth.take(rows, 1, mode="clip").take(columns, 2, mode="clip")
            scores += np.tensordot(fit, worth, 1) * inside * self._free
        return scores

    def _correlate(self, kernel: Kernel, heading: float, wind: float) -> Floats:
        offsets = kernel.offsets(heading, wind) / self.pitch + 0.5 / FINE
        rows, columns = self.coarse.shape[1:]
        useful = (np.abs(offsets) < [[columns], [rows]]).all(axis=0)
        offsets, fit = offsets[:, useful], kernel.fit[:, useful]
        reach = np.abs(offsets).max(axis=1, initial=0) + 2
        size = quick_size(rows + reach[1]), quick_size(columns + reach[0])
        clear, rough = np.fft.rfft2(kernel_picture(offsets, fit, size)) * self._spectrum(size)
        return np.fft.irfft(np.fft.ifft(clear + rough, axis=0)[: len(self.y)], size[1])[:, : len(self.x)]

    def _spectrum(self, size: tuple[int, int]) -> NDArray[np.complexfloating]:
        """The FFT of the coarse raster, padded to that size. The last few are kept."""
        if size not in self._spectra:
            if len(self._spectra) == _MOST_SPECTRA:
                del self._spectra[next(iter(self._spectra))]
            self._spectra[size] = np.fft.rfft2(self.coarse, size)
        return self._spectra[size]

    def score_around(
        self, kernel: Kernel, column: int, row: int, reach: int, headings: list[int], wind: float
    ) -> Floats:
        """By heading, row and column: the scores at every half step within `reach` half steps of one start."""
        side = 2 * reach + 1
        offsets = np.stack([kernel.offsets(heading, wind) for heading in headings])
        # The first node of each landing's window. One that is off the raster falls in the empty margin.
        first_start = np.array([[column], [row]]) * FINE + FINE // 2 - 2 * reach
        nodes = np.rint(offsets * FINE / self.pitch).astype(int) + first_start
        _layers, height, width = self.worth.shape
        limit = np.array([[width], [height]])
        across, down = (nodes.clip(-2 * side, limit) + _MARGIN).transpose(1, 0, 2)
        rows, columns = self._halves.shape[2:4]
        first = ((down % 2 * 2 + across % 2) * rows + down // 2) * columns + across // 2
        # Each row of a window is fetched as one record, which is many times quicker than number by number.
        node = self._halves.strides[-2]
        records = np.ndarray((self._halves.nbytes // node - side,), f"V{side * node}", self._halves, strides=(node,))
        fit = kernel.fit.astype(np.float32)
        scores = []
        for firsts in first:
            on_clear, on_rough = fit @ records[firsts[:, None] + np.arange(side) * columns].view(np.float32)
            scores.append(on_clear[::2] + on_rough[1::2])  # the two layers alternate in a record
        return np.array(scores, float).reshape(len(headings), side, side)


def best_of_blocks(scores: NDArray[np.floating], size: int, most: int) -> tuple[Ints, Ints]:
    """The rows and columns of the best start in each of the `most` best square blocks, the best first."""
    padded = np.pad(scores, [(0, -side % size) for side in scores.shape], constant_values=-np.inf)
    across = padded.shape[1] // size
    blocks = padded.reshape(-1, size, across, size).swapaxes(1, 2).reshape(-1, size * size)
    best = np.argsort(-blocks.max(axis=1), kind="stable")[:most]
    down, right = np.divmod(blocks[best].argmax(axis=1), size)
    return best // across * size + down, best % across * size + right


def kernel_picture(offsets: Floats, fit: Floats, size: tuple[int, int]) -> NDArray[np.float32]:
    """The kernel as layers of that size, mirrored for a correlation. Four cells share each landing's men."""
    rows, columns = size
    column, row = np.floor(-offsets).astype(int)
    right, down = -offsets % 1
    corners = [
        (0, 0, (1 - right) * (1 - down)),
        (1, 0, right * (1 - down)),
        (0, 1, (1 - right) * down),
        (1, 1, right * down),
    ]
    cells = np.concatenate([(row + dy) % rows * columns + (column + dx) % columns for dx, dy, _share in corners])
    men = np.concatenate([fit * share for _dx, _dy, share in corners], axis=1)
    layers = np.stack([np.bincount(cells, each, rows * columns) for each in men])
    return layers.astype(np.float32).reshape(-1, rows, columns)


def _worth_of_nodes(scenario: Content, squad: Unit, target: Criterion | None, xs: Floats, ys: Floats) -> Floats:
    """What a landing at each node is worth, as (clear, rough) × rows × columns."""
    method = method_of(scenario, squad)
    x, y = (each.ravel() for each in np.meshgrid(xs, ys, indexing="ij"))
    area = area_of(target)
    counts = np.flatnonzero(area.holds(x, y)) if area else np.arange(len(x))
    grounds = np.full(len(x), Ground.OFF_BOARD)
    grounds[counts] = method.grounds_at(terrain_of(scenario), x[counts], y[counts], roughly=True)
    turn = squad.due
    free = np.ones((len(xs), len(ys)))
    if crowds := crowds_of(scenario, squad.side, turn, method.reach):
        # The estimate changes slowly, so one node stands for its neighbours.
        sparse = np.meshgrid(xs[FINE // 2 :: FINE], ys[FINE // 2 :: FINE], indexing="ij")
        risk = risk_among(crowds, *(each.ravel() for each in sparse)).reshape(sparse[0].shape)
        taken = 1 if method.captors_leave else method.enemy_takes  # the estimate ignores a captor's leaving
        free -= taken * risk.repeat(FINE, 0).repeat(FINE, 1)
    posts = [each.at for each in soldiers(scenario, squad.side, turn)]
    free.ravel()[count_in_reach(x, y, posts, method.reach) > 0] *= 1 - method.enemy_takes
    if isinstance(target, Unseen):
        free *= target.onlookers.roughly_unseen_at(x, y).reshape(free.shape)
    return np.stack([(free * (grounds.reshape(free.shape) == ground)).T for ground in _SAFE])


def quick_size(least: float) -> int:
    """The least size from there up that has only small factors, on which FFTs are quickest."""
    return min(odd << max(1, math.ceil(math.log2(least / odd))) for odd in (1, 3, 5, 9, 15))
