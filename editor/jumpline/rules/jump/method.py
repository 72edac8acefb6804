"""What every way of coming down must say. The published jump is one, and a scatter from an aim point is the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from jumpline.model.board import Board
from jumpline.model.entities import JumpLine
from jumpline.model.game import Dice
from jumpline.model.geometry import Flags, Floats, Ints, Point, ahead
from jumpline.model.ground import Ground, Terrain
from jumpline.model.rules import Rules
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.enemy import count_in_reach
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import Crowds


class Pattern(Protocol):
    """Where a squad may land, from any start. The planners slide it over the map."""

    @property
    def men(self) -> int: ...

    @property
    def way(self) -> Floats:
        """By point: metres along the line and down the wind, and perhaps east and south."""

    @property
    def expected(self) -> Floats:
        """Points × 4 grounds × 7 outcomes: the men expected there, were that the ground."""

    def sampled(self, first: int, drops: int) -> tuple[Ints, Ints]:
        """Rolls × drops: the point, and the first ground on which he is not fit. A roll may stand for several men."""


@dataclass(frozen=True)
class Setting:
    """What a squad comes down into."""

    terrain: Terrain
    wind: float
    crowds: Crowds = ()
    posts: tuple[Point, ...] = ()
    targets: tuple[Target, ...] = ()


class Flight:
    """One squad's possible landings on one line. A *risk* is, for each, the chance that an enemy is in reach."""

    x: Floats
    y: Floats
    landings: Floats  # landings × 7 outcomes: the men expected, with no enemy
    change: Floats  # the same: what an enemy in reach would add to them
    alive: Ints  # the landings at which he would matter
    estimate: Floats  # the risk from the unseen enemy

    def __init__(self, men: int, reach: float) -> None:
        self.men, self.reach = men, reach
        self._counted: dict[Target | None, Flags] = {}

    def counted(self, target: Target | None) -> Flags:
        if target not in self._counted:
            self._counted[target] = target.holds(self.x, self.y) if target else np.ones(len(self.x), bool)
        return self._counted[target]

    def risk(self, posts: Sequence[Point]) -> Floats:
        risk, alive = self.estimate.copy(), self.alive
        risk[alive[count_in_reach(self.x[alive], self.y[alive], posts, self.reach) > 0]] = 1
        return risk

    def by_man(self, risk: Floats) -> Floats:
        """Men × 7 outcomes."""
        raise NotImplementedError

    def count(self, risk: Floats, target: Target | None) -> Floats:
        """The chance that 0, 1, … n men are fit where they count."""
        raise NotImplementedError


class Way(NamedTuple):
    """How one man came to where he landed."""

    set_out: Point
    on_line: Point
    at: Point


@dataclass(frozen=True)
class Method:
    board: Board
    rules: Rules
    force: int  # of the wind
    cargo: bool = False

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def captors_leave(self) -> bool:
        return False

    @property
    def radius(self) -> float:
        """Of what lands."""
        return 0.0

    @property
    def reach(self) -> float:
        """An enemy soldier less than this from a landing's middle is too near."""
        return self.rules.capture_radius

    @property
    def step(self) -> float:
        """The mean metres along the line from one man to the next. With none, the heading does not matter."""
        raise NotImplementedError

    @property
    def one_roll(self) -> bool:
        """Whether one roll serves the whole unit."""
        return False

    @property
    def as_one(self) -> bool:
        """Whether the whole unit lands at one point."""
        return self.one_roll and not self.step

    @property
    def drifts(self) -> bool:
        """Whether the wind's direction matters."""
        return True

    @property
    def grain(self) -> float:
        """The metres between likely landings, which a picture of them must blur."""
        raise NotImplementedError

    @property
    def is_patchy(self) -> bool:
        """Whether its landings are a few separate spots, which no outline could enclose."""
        return False

    @property
    def enemy_takes(self) -> float:
        """The share of fit men who are lost by landing in reach of a sentry, roughly."""
        raise NotImplementedError

    def length(self, men: int) -> float:
        """Of the line."""
        raise NotImplementedError

    def farthest(self, men: int) -> float:
        """From the start, in any wind."""
        raise NotImplementedError

    def line_end(self, line: JumpLine, men: int) -> Point:
        return ahead(line.start, line.heading, self.length(men))

    def aimed(self, points: Floats) -> Floats:
        """The nearest places at which a line may start."""
        return points

    def grounds_at(self, terrain: Terrain, x: Floats, y: Floats, *, roughly: bool = False) -> Ints:
        """`roughly` is for a raster of very many points."""
        return terrain.grounds_at(x, y)

    def ground_at(self, terrain: Terrain, at: Point) -> Ground:
        return Ground(self.grounds_at(terrain, np.array([at[0]], float), np.array([at[1]], float))[0])

    def pattern(self, men: int) -> Pattern:
        raise NotImplementedError

    def flight(self, men: int, line: JumpLine, setting: Setting) -> Flight:
        raise NotImplementedError

    def seeded(self, seed: int, squad: str, man: int) -> Dice:
        """`man` is counted from 0."""
        raise NotImplementedError

    def fault_in(self, dice: Dice) -> str | None:
        """Why this method could not have rolled them."""
        raise NotImplementedError

    def way(self, line: JumpLine, wind: float, rolls: Sequence[Dice]) -> Way:
        """Of the man who made the last of the rolls."""
        raise NotImplementedError

    def outcome(self, dice: Dice, ground: Ground, *, near_enemy: bool = False) -> tuple[int, Outcome]:
        """His wounds, and what becomes of him."""
        raise NotImplementedError

    def is_exposed(self, ground: Ground, outcome: Outcome) -> bool:
        """Whether an enemy in reach would decide his fate."""
        raise NotImplementedError

    def die_wanted(self, dice: Dice, ground: Ground, *, near_enemy: bool) -> int | None:
        """The faces of a die that this landing reads, and that was not rolled."""
        return None

    def fate_text(self, dice: Dice, ground: Ground, *, near_enemy: bool) -> str:
        """With a place for the `outcome`."""
        return "{outcome}."

    def flight_text(self, dice: Dice) -> str:
        """What the dice did, in a sentence."""
        raise NotImplementedError
