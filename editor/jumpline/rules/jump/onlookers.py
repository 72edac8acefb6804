"""The enemy's soldiers as they stand before a jump, and the chance that none of them sees a landing.

A soldier whose post is known is judged by the exact line. Those with no known position are spread evenly and
independently over their zone, as for capture, so a spot escapes them by the share of the zone that does not see it, to
the power of their number. That share is counted among a fixed set of eyes, at the middle of each cell of a raster.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.entities import Unit, Zone
from jumpline.model.geometry import Flags, Floats, Geometry, Ints, Point
from jumpline.model.rules import Rules
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.capture import is_in_reach, soldiers
from jumpline.rules.jump.unseen_enemy import heads_by_zone, standing_room
from jumpline.rules.sight.eyes import eyes_in
from jumpline.rules.sight.fans import sees_by_fan
from jumpline.rules.sight.landscape import Landscape, landscape_of
from jumpline.rules.sight.lines import Block, blocks_from
from jumpline.rules.sight.shade import MANY_EYES, Shade, fineness_for, shade_from

_EYES, _FEWEST_EYES = 144, 34  # in all the zones, and in each
_CELLS, _RAYS = 30_000, 360  # of the estimate
_MOST_TRIED = 200_000  # points of a zone's box, among which its eyes are found
_NEGLIGIBLE = 1e-4  # a chance of being unseen that is taken as none
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True)
class Onlookers:
    """Equal onlookers see the same, so what is worked out for them can be kept."""

    scenario: Content = field(compare=False, repr=False)  # only its landscape and its rules are read
    landscape: Landscape
    rules: Rules
    posts: tuple[Point, ...]
    crowds: tuple[tuple[Zone | None, int], ...]  # each zone, or the whole board, and the men who are somewhere in it
    reach: float  # a man who is fit has none of them so near

    @property
    def are_none(self) -> bool:
        return not (self.posts or self.crowds)

    @cached_property
    def areas(self) -> list[Geometry]:
        """For each crowd, where its men may stand."""
        return [standing_room(self.landscape.terrain, zone) for zone, _men in self.crowds]

    def hidden_from_posts(self, x: Floats, y: Floats) -> Flags:
        """Return whether the exact line to each point is blocked from every known post."""
        ends, hidden = np.column_stack([x, y]), np.ones(len(x), bool)
        middle = (float(x.mean()), float(y.mean())) if len(x) else (0, 0)
        for post in sorted(self.posts, key=lambda post: math.dist(post, middle)):  # the nearest tend to see most
            hidden[hidden] = blocks_from(self.scenario, post, ends[hidden]) != Block.NOTHING
        return hidden

    def unseen_at(self, x: Floats, y: Floats) -> Floats:
        """Return the chance that nobody sees a fit man at each landing. With no crowd it is exactly 0 or 1."""
        hidden, chance = self.hidden_from_posts(x, y), np.zeros(len(x))
        chance[hidden] = self._estimate.at(x[hidden], y[hidden])
        return chance

    def survey(self, progress: Progress = unwatched) -> None:
        """Judge the whole board once, after which `roughly_unseen_at` is only a lookup."""
        if not self._shades:
            shade = shade_from(self.scenario, self.posts, MANY_EYES, part_of(progress, 0, 0.3))
            self._estimate.fill(part_of(progress, 0.3, 1))
            self._shades.append(shade)

    @property
    def is_surveyed(self) -> bool:
        return bool(self._shades)

    def roughly_unseen_at(self, x: Floats, y: Floats) -> Floats:
        """Return much the same as `unseen_at`, from rasters."""
        self.survey()
        return ~self._shades[0].seen_at(x, y) * self._estimate.at(x, y)

    def shade(self, progress: Progress = unwatched) -> Shade:
        """Return the ground that is seen from any post, or from any point at which a man may be."""
        eyes = [*self.posts, *(eye for area in self.areas for eye in eyes_in(self.scenario, area))]
        return shade_from(self.scenario, eyes, fineness_for(eyes), progress)

    @cached_property
    def _shades(self) -> list[Shade]:
        """What the posts see, once it is known."""
        return []

    @cached_property
    def _estimate(self) -> _Estimate:
        count = max(_EYES // max(len(self.crowds), 1), _FEWEST_EYES)
        crowds = [(_evenly_over(area, count), men) for area, (_zone, men) in zip(self.areas, self.crowds, strict=True)]
        return _Estimate(self.scenario, [(eyes, men) for eyes, men in crowds if eyes], self.reach)


class _Estimate:
    """The chance that no man of any crowd sees each cell of the board. A cell is judged when it is first asked for."""

    def __init__(self, scenario: Content, crowds: list[tuple[list[Point], int]], reach: float) -> None:
        self._scenario, self._crowds, self._reach = scenario, crowds, reach
        width, height = scenario.board.width, scenario.board.height
        side = math.sqrt(width * height / _CELLS)
        self._columns, self._rows = (min(max(1, round(length / side)), _CELLS) for length in (width, height))
        self._across, self._down = width / self._columns, height / self._rows
        self._chances = np.full(self._rows * self._columns, np.nan if crowds else 1.0)

    def at(self, x: Floats, y: Floats) -> Floats:
        column = (x / self._across).astype(int).clip(0, self._columns - 1)
        cells = (y / self._down).astype(int).clip(0, self._rows - 1) * self._columns + column
        self._judge(np.unique(cells[np.isnan(self._chances[cells])]), unwatched)
        return self._chances[cells]

    def fill(self, progress: Progress) -> None:
        self._judge(np.flatnonzero(np.isnan(self._chances)), progress)

    def _judge(self, cells: Ints, progress: Progress) -> None:
        if not len(cells):
            return
        row, column = np.divmod(cells, self._columns)
        x, y = (column + 0.5) * self._across, (row + 0.5) * self._down
        chances = np.ones(len(cells))
        for number, (eyes, men) in enumerate(self._crowds):
            step = part_of(progress, number / len(self._crowds), (number + 1) / len(self._crowds))
            some = np.flatnonzero(chances)
            chances[some] *= self._escapes(eyes, men, x[some], y[some], step)
        self._chances[cells] = chances

    def _escapes(self, eyes: list[Point], men: int, x: Floats, y: Floats, progress: Progress) -> Floats:
        """Return the chance that none of so many men sees each point, given that none is in reach of it."""
        seeing, near = np.zeros((2, len(x)))
        hopeless = len(eyes) * (1 - _NEGLIGIBLE ** (1 / men))  # so many eyes settle it
        some = np.arange(len(x))
        for number, (eye_x, eye_y) in enumerate(eyes):
            progress(number / len(eyes))
            xs, ys = x[some], y[some]
            is_near = is_in_reach((xs - eye_x) ** 2 + (ys - eye_y) ** 2, self._reach)
            near[some] += is_near
            seeing[some] += sees_by_fan(self._scenario, (eye_x, eye_y), xs, ys, _RAYS) & ~is_near
            some = some[seeing[some] < hopeless]
        far = len(eyes) - near
        return np.where((seeing < hopeless) & (far > 0), (1 - seeing / np.maximum(far, 1)) ** men, 0)


def _evenly_over(area: Geometry, count: int) -> list[Point]:
    """Return about so many points of an area, of which no two share a row or a column that a hedge might follow."""
    if not area.area:
        return []
    west, north, east, south = area.bounds
    tried = min(math.ceil(count * area.envelope.area / area.area), _MOST_TRIED)
    steps = np.arange(tried) + 0.5
    x, y = west + (east - west) * steps / tried, north + (south - north) * (steps * _GOLDEN % 1)
    inside = shapely.intersects_xy(area, x, y)
    return list(zip(x[inside].tolist(), y[inside].tolist(), strict=True)) or [area.representative_point().coords[0]]


def onlookers_of(scenario: Content, squad: Unit, reach: float) -> Onlookers:
    """Return the enemy's soldiers who are there when a squad jumps."""
    posts = tuple(each.at for each in soldiers(scenario, squad.side, squad.due))
    heads = heads_by_zone(scenario, squad.side, squad.due)
    crowds = tuple((scenario.find(Zone, zone), men) for zone, men in heads.items() if men)
    return _first_of_its_kind(Onlookers(scenario, landscape_of(scenario), scenario.rules, posts, crowds, reach))


@lru_cache(16)
def _first_of_its_kind(onlookers: Onlookers) -> Onlookers:
    """Return the equal onlookers that were met first, and so hold the rasters."""
    return onlookers
