"""The board as a raster of the chance that a man who lands there is lost. It only finds candidates.

Unlike a `LandingMap`, it must know the ground on which nobody counts, and what lies beyond the edge. It therefore runs
a little past the board, and a landing beyond it takes the nearest node, which is the rule for water that goes on.
Nodes are half a start apart. When every start is tried at once, the chance on each ground is the mean over the squad's
rolls. Otherwise each landing has that of its own rolls, since those who drift farthest are also the worst hurt.
"""

import math
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import Floats, Ints
from jumpline.model.ground import Ground, terrain_of
from jumpline.planning.caution import LOSSES
from jumpline.planning.landing_map import Kernel, LandingMap, kernel_picture, likely_points, quick_size
from jumpline.planning.line_arrays import HEADING, START
from jumpline.progress import Progress
from jumpline.rules.jump.capture import count_in_reach, soldiers
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.methods import method_of, pattern_of
from jumpline.rules.jump.unseen_enemy import crowds_of, risk_among

_NODES_AT_ONCE = 100_000
_MOST_BEYOND = 200  # starts past a landing map's window, or past the board for the FFT


class LossMap:
    """The men whom one squad would lose, from the starts of a landing map."""

    def __init__(
        self, scenario: Content, squad: Unit, starts: LandingMap, progress: Progress, *, wide: bool = False
    ) -> None:
        """A `wide` map also serves lines that start well outside the landing map."""
        self._starts, self._step = starts, starts.pitch / 2
        method, board = method_of(scenario, squad), scenario.board
        self._beyond = min(math.ceil(method.farthest(squad.figure_count) / starts.pitch) + 2, _MOST_BEYOND)
        margin = _MOST_BEYOND if wide else self._beyond
        axes = []
        for along, size in ((starts.x, board.width), (starts.y, board.height)):
            nodes = along[0] + self._step * np.arange(-2 * margin, 2 * (len(along) + margin))
            axes.append(nodes[(nodes >= -starts.pitch) & (nodes <= size + starts.pitch)])
        xs, ys = axes
        self._corner = np.array([[xs[0]], [ys[0]]])
        bands = np.array_split(ys, min(1 + len(xs) * len(ys) // _NODES_AT_ONCE, len(ys)))
        found = []
        for index, band in enumerate(bands):
            progress(index / len(bands))
            x, y = np.meshgrid(xs, band)
            found.append(_ground_and_risk(scenario, squad, x.ravel(), y.ravel()))
        self._grounds, self._risk = (
            np.concatenate(each).reshape(len(ys), len(xs)) for each in zip(*found, strict=True)
        )
        self._spectra: dict[tuple[int, int], NDArray[np.complexfloating]] = {}
        self._windows: dict[int, list[NDArray[Any]]] = {}
        self._squad, self._pattern = squad, pattern_of(scenario, squad)
        self._weigh_grounds()

    def follow_wind(self, scenario: Content) -> None:
        """Brings the map up to date for that scenario's wind, whose force may change what a landing does."""
        pattern = pattern_of(scenario, self._squad)
        if pattern is not self._pattern:
            self._pattern = pattern
            self._weigh_grounds()

    def _weigh_grounds(self) -> None:
        by_ground = self._pattern.expected.sum(axis=0) / self._pattern.men
        lost, fit = by_ground[:, LOSSES].sum(axis=1), by_ground[:, FIT].sum(axis=1)
        self._chance = (lost[self._grounds] + fit[self._grounds] * self._risk).astype(np.float32)
        self._kernel = Kernel.of(self._pattern)
        self._expected = self._pattern.expected[likely_points(self._pattern)].astype(np.float32)
        self._men = self._expected[:, Ground.CLEAR].sum(axis=1)
        self._spectra.clear()

    def _nodes(self, points: Floats) -> Ints:
        """The column and row of the node nearest to each point, as 2 × points. They may be outside the raster."""
        return np.rint((points - self._corner) / self._step).astype(int)

    def _chance_at(self, columns: Ints, rows: Ints) -> NDArray[np.float32]:
        height, width = self._chance.shape
        return self._chance[rows.clip(0, height - 1), columns.clip(0, width - 1)]

    def on_lines(self, lines: Floats, wind: float) -> Floats:
        """The men expected on each of an array of lines, as lines × outcomes. Only the losses are meant."""
        expected = np.zeros((len(lines), len(Outcome)))
        height, width = self._grounds.shape
        for heading in np.unique(lines[:, HEADING]):
            some = lines[:, HEADING] == heading
            points = lines[some][:, START, None] + self._kernel.offsets(heading, wind)
            columns, rows = self._nodes(points).swapaxes(0, 1)
            nodes = rows.clip(0, height - 1) * width + columns.clip(0, width - 1)
            grounds, risk = self._grounds.take(nodes), self._risk.take(nodes)
            for ground in Ground:
                here = (grounds == ground).astype(np.float32)
                expected[some] += here @ self._expected[:, ground]
                expected[some, Outcome.CAPTURED] += (here * risk) @ self._expected[:, ground, FIT].sum(axis=1)
        return expected

    def around(self, column: int, row: int, reach: int, headings: list[int], wind: float) -> Floats:
        """By heading, row and column: the men lost at every half step within `reach` half steps of one start."""
        side = 2 * reach + 1
        if side not in self._windows:
            self._windows[side] = [
                sliding_window_view(np.pad(each, side, "edge"), (side, side)) for each in (self._grounds, self._risk)
            ]
        grounds, risks = self._windows[side]
        start = np.array([[self._starts.x[column]], [self._starts.y[row]]])
        lost_on, fit_on = self._expected[:, :, LOSSES].sum(axis=2), self._expected[:, :, FIT].sum(axis=2)
        firsts = np.arange(len(lost_on))[:, None, None] * lost_on.shape[1]
        lost = []
        for heading in headings:
            across, down = self._nodes(start + self._kernel.offsets(heading, wind)) - reach + side
            corners = down.clip(0, grounds.shape[0] - 1), across.clip(0, grounds.shape[1] - 1)
            cases = firsts + grounds[corners]
            lost.append((lost_on.take(cases) + fit_on.take(cases) * risks[corners]).sum(axis=0))
        return np.array(lost, float)

    def from_every_start(self, heading: float, wind: float) -> Floats:
        """By row and column, the men lost from each start at one heading, as a correlation by FFT."""
        starts = self._starts
        offsets = (self._kernel.offsets(heading, wind) / starts.pitch).clip(-self._beyond, self._beyond)
        margin_x, margin_y = (np.abs(offsets).max(axis=1) // 16 * 16 + 17).astype(int).tolist()
        rows, columns = len(starts.y), len(starts.x)
        size = quick_size(rows + 2 * margin_y), quick_size(columns + 2 * margin_x)
        if (margin_x, margin_y) not in self._spectra:
            (west,), (north,) = self._nodes(np.array([[starts.x[0]], [starts.y[0]]]))
            across, down = west + 2 * (np.arange(size[1]) - margin_x), north + 2 * (np.arange(size[0]) - margin_y)
            self._spectra[margin_x, margin_y] = np.fft.rfft2(self._chance_at(across, down[:, None]))
        picture = kernel_picture(offsets, self._men[None], size)[0]
        lost = np.fft.irfft2(np.fft.rfft2(picture) * self._spectra[margin_x, margin_y], size)
        return lost[margin_y : margin_y + rows, margin_x : margin_x + columns]


def _ground_and_risk(
    scenario: Content, squad: Unit, x: Floats, y: Floats
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The ground at each point, and the chance that the enemy takes a fit man there."""
    method = method_of(scenario, squad)
    grounds = method.grounds_at(terrain_of(scenario), x, y, roughly=True)
    risk = np.zeros(len(x))
    if crowds := crowds_of(scenario, squad.side, squad.due, method.reach):
        risk = risk_among(crowds, x, y) * (1 if method.captors_leave else method.enemy_takes)
    posts = [each.at for each in soldiers(scenario, squad.side, squad.due)]
    risk[count_in_reach(x, y, posts, method.reach) > 0] = method.enemy_takes
    return grounds.astype(np.int8), (risk * (grounds <= Ground.ROUGH)).astype(np.float32)
