"""How a table fares as a game, by the sums that the March, Sight and Jump tabs show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.geometry import Point
from jumpline.model.ground import terrain_of
from jumpline.model.measures import tape_step
from jumpline.model.view import View
from jumpline.planning.first_arrivals import first_arrivals
from jumpline.planning.kept_sight import lanes_of
from jumpline.planning.sight_survey import ZoneSighting, sighting_between
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.criteria import InCover
from jumpline.rules.jump.odds import jump_odds, line_of
from jumpline.rules.jump.target import Target, usual_within

Fault: TypeAlias = Literal["map", "march", "cover", "lane", "hopeless", "free"]

HOPELESS, FREE = 0.35, 0.75  # the share of a squad that lands fit near its objective
SLIVER = 0.05  # of a zone, which the enemy may see without harm
_LIKE_COVER = 2 / 3  # the lesser share, as a part of the greater
_SAME_COVER = 0.08  # a difference that nobody would notice, however little there is
_LIKE_TURNS = 1  # between the sides' turns to all the objectives, added up
_COVER_SAMPLES = 9600
_SCATTER_MARKS = {"cm": 15, "in": 12}  # of the tape: 15 cm, or 6 in


class Marches(NamedTuple):
    """The turn on which a side can first reach each objective, the main one first. None is never."""

    side: Side
    turns: tuple[int | None, ...]


class Cover(NamedTuple):
    """The share of each half of the table that gives cover."""

    first: float
    second: float

    @property
    def unlikeness(self) -> float:
        """How far apart they are. Up to 1, they are alike."""
        return abs(self.first - self.second) / max(_SAME_COVER, (1 - _LIKE_COVER) * max(self))


class Drop(NamedTuple):
    """How many of a squad are expected to land fit near their objective."""

    squad: Unit
    fit: float
    within: float  # metres on foot
    anywhere: float  # the men who land fit, near or far

    @property
    def share(self) -> float:
        return self.fit / self.squad.figure_count


@dataclass(frozen=True)
class Verdict:
    """The figures by which a table is judged. Those that do not bear on its game are left out."""

    objective: Objective | None = None  # the main one
    marches: tuple[Marches, ...] = ()
    cover: Cover | None = None  # in the order of the sides; with no game, the top half and the bottom
    sightings: tuple[ZoneSighting, ...] = ()
    drop: Drop | None = None
    longest_lane: float | None = None
    warnings: tuple[str, ...] = ()  # those of `check`

    @property
    def faults(self) -> tuple[Fault, ...]:
        found: dict[Fault, bool] = {
            "map": bool(self.warnings),
            "march": not are_fair(self.marches),
            "cover": self.cover is not None and self.cover.unlikeness > 1,
            "lane": any(each.share >= SLIVER for each in self.sightings),
            "hopeless": self.drop is not None and self.drop.share < HOPELESS,
            "free": self.drop is not None and self.drop.share > FREE,
        }
        return tuple(fault for fault, is_found in found.items() if is_found)

    @property
    def fares_well(self) -> bool:
        return not self.faults


class CoverMap:
    """Where a table's ground gives any cover, at a lattice of points."""

    def __init__(self, scenario: Content) -> None:
        board = scenario.board
        gap = (board.width * board.height / _COVER_SAMPLES) ** 0.5
        counts = (min(2 * max(1, round(side / gap / 2)), _COVER_SAMPLES) for side in (board.width, board.height))
        across, down = np.meshgrid(*((np.arange(count) + 0.5) / count for count in counts))
        self._x, self._y = across.ravel() * board.width, down.ravel() * board.height
        self._covered = InCover(terrain_of(scenario)).holds(self._x, self._y)

    def round_each(self, first: Point, second: Point) -> Cover:
        """The cover of the ground that is nearer to each of two places."""
        across, down = second[0] - first[0], second[1] - first[1]
        middle = (across * (first[0] + second[0]) + down * (first[1] + second[1])) / 2
        is_firsts = self._x * across + self._y * down < middle
        return Cover(*(float((self._covered & half).sum() / max(half.sum(), 1)) for half in (is_firsts, ~is_firsts)))


def are_fair(marches: Sequence[Marches]) -> bool:
    """Whether all can reach every objective: the main one on the same turn, and the rest about as soon in all."""
    if any(None in each.turns for each in marches):
        return False
    totals = [sum(filter(None, each.turns)) for each in marches]
    return (
        len({each.turns[:1] for each in marches}) < 2 and max(totals, default=0) - min(totals, default=0) <= _LIKE_TURNS
    )


def marches_of(view: View, progress: Progress = unwatched) -> tuple[Marches, ...]:
    """The first arrivals of each side that marches."""
    turns: dict[Side, list[int | None]] = {}
    for arrival in first_arrivals(view, progress):
        turns.setdefault(arrival.side, []).append(arrival.turn)
    return tuple(Marches(side, tuple(each)) for side, each in turns.items())


def cover_of_sides(view: Content) -> Cover:
    """The cover of the ground that is nearer to each of a game's two zones."""
    (x, y), (other_x, other_y) = (zone.geometry.centroid.coords[0] for zone in view.zones)
    return CoverMap(view).round_each((x, y), (other_x, other_y))


def sightings_of(view: View, progress: Progress = unwatched) -> tuple[ZoneSighting, ...]:
    """What each of a game's two zones sees of the other."""
    one, other = view.zones
    return (
        sighting_between(view, one, other, part_of(progress, 0, 0.5)),
        sighting_between(view, other, one, part_of(progress, 0.5, 1)),
    )


def drop_target(view: Content, squad: Unit) -> Target:
    """The landings that count: those that the Jump tab counts at first, or for a scatter those near on the table."""
    board = view.board
    within = _SCATTER_MARKS[board.table_unit] * tape_step(board) if squad.drop else usual_within(board)
    return Target.of(view, view.objectives[0].at, within, "walk")


def drop_of(view: Content, squad: Unit) -> Drop:
    """How a squad fares on its line."""
    target = drop_target(view, squad)
    odds = jump_odds(view, squad, line_of(squad), target=target, count=False)
    return Drop(squad, odds.score(target), target.within, odds.score(None))


def cover_of_halves(view: Content) -> Cover:
    """The cover of a table's top half and its bottom half."""
    return CoverMap(view).round_each((0, 0), (0, view.board.height))


def judge_ground(view: View, progress: Progress = unwatched) -> Verdict:
    """Judges a table with no game, for players who sit at its top and bottom edges."""
    lanes = lanes_of(view, progress)
    return Verdict(cover=cover_of_halves(view), longest_lane=lanes[0].length if lanes else None)


def judge_raid(view: View) -> Verdict:
    """Judges the drop of the first unit on the first objective."""
    return Verdict(view.objectives[0], drop=drop_of(view, view.units[0]))
