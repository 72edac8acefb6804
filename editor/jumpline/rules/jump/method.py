"""What every way of coming down must say. The published jump is one, and a scatter from an aim point is the other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import Dice
from jumpline.model.geometry import Flags, Floats, Ints, Point, ahead
from jumpline.model.ground import Ground, Terrain
from jumpline.model.rules import FORCES, Rules
from jumpline.rules.jump.capture import Soldier, count_in_reach
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.drop_words import DropWords
from jumpline.rules.jump.unseen_enemy import Crowds


class Pattern(Protocol):
    """Where a squad may land, from any start. The planners slide it over the map."""

    @property
    def men(self) -> int: ...

    @property
    def way(self) -> Floats:
        """Where each point lies: metres along the line and down the wind, and perhaps east and south."""

    @property
    def expected(self) -> Floats:
        """The men expected at each point, were each ground there, as points × 4 grounds × 7 outcomes."""

    def sampled(self, first: int, drops: int) -> tuple[Ints, Ints]:
        """Draws so many drops of a fixed sample.

        Rolls × drops: the point, and the first ground on which he is not fit. A roll may stand for several men.
        """


@dataclass(frozen=True)
class Setting:
    """What a squad comes down into."""

    terrain: Terrain
    wind: float
    crowds: Crowds = ()
    posts: tuple[Point, ...] = ()
    targets: tuple[Criterion, ...] = ()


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
        self._counted: dict[Criterion | None, Flags | Floats] = {}

    def counted(self, target: Criterion | None) -> Flags | Floats:
        """Whether a fit man counts at each landing, or the chance that he does."""
        if target not in self._counted:
            self._counted[target] = self._judge(target) if target else np.ones(len(self.x), bool)
        return self._counted[target]

    def _judge(self, target: Criterion) -> Flags | Floats:
        may_be_fit = self.landings[:, FIT].any(axis=1) | self.change[:, FIT].any(axis=1)
        verdicts = target.holds(self.x[may_be_fit], self.y[may_be_fit])
        counted: NDArray[Any] = np.zeros(len(self.x), verdicts.dtype)
        counted[may_be_fit] = verdicts
        return counted

    def risk(self, posts: Sequence[Point]) -> Floats:
        """The risk at each landing, with soldiers at these posts."""
        risk, alive = self.estimate.copy(), self.alive
        risk[alive[count_in_reach(self.x[alive], self.y[alive], posts, self.reach) > 0]] = 1
        return risk

    def by_man(self, risk: Floats) -> Floats:
        """Each man's chance of each outcome, as men × 7."""
        raise NotImplementedError

    def count(self, risk: Floats, target: Criterion | None) -> Floats:
        """The chance that 0, 1, … n men are fit where they count."""
        raise NotImplementedError


class Way(NamedTuple):
    """How one man came to where he landed."""

    set_out: Point
    on_line: Point
    at: Point


class Landed(Protocol):
    """What a method must know of a man who has come down, to tell of him."""

    @property
    def dice(self) -> Dice: ...

    @property
    def at(self) -> Point: ...

    @property
    def ground(self) -> Ground: ...

    @property
    def outcome(self) -> Outcome: ...

    @property
    def near_enemy(self) -> bool: ...

    @property
    def captor(self) -> object: ...


class Event(NamedTuple):
    """Something that the players must remember on a turn."""

    turn: int
    text: str


class Column(NamedTuple):
    """A column of the sheet on which a player writes his rolls."""

    heading: str
    share: float  # of the width


@dataclass(frozen=True)
class Method:
    """A way of coming down, on one board and in one strength of wind: its geometry, odds, dice and words."""

    board: Board
    rules: Rules
    force: int  # of the wind
    cargo: bool = False

    sign: ClassVar[Literal["line", "aim"]]  # what stands for its line on a map

    @property
    def captors_leave(self) -> bool:
        """Whether a soldier who takes a prisoner leaves with him, and so can take no other."""
        return False

    @property
    def radius(self) -> float:
        """The radius of what lands, in metres. A man has none."""
        return 0.0

    @property
    def reach(self) -> float:
        """The distance from a landing's middle within which an enemy soldier is too near."""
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
    def lands_on_arcs(self) -> bool:
        """Whether each of its landings stands for an arc, and so is right only for the `Setting`'s own targets."""
        return False

    @property
    def enemy_takes(self) -> float:
        """The share of fit men who are lost by landing in reach of a sentry, roughly."""
        raise NotImplementedError

    def length(self, men: int) -> float:
        """The metres from a line's start to the place on it of the last of so many men, on average."""
        raise NotImplementedError

    def farthest(self, men: int) -> float:
        """The farthest from the start that any of so many men can land, in any wind."""
        raise NotImplementedError

    def line_length(self, unit: Unit) -> float:
        """The length of a unit's line as it is drawn and dragged. With none, it has only an aim point."""
        raise NotImplementedError

    @property
    def heading_stride(self) -> int:
        """How many of a search's finest steps of heading can be taken at once, since the dice blur the difference."""
        return 1

    def line_end(self, line: JumpLine, men: int) -> Point:
        return ahead(line.start, line.heading, self.length(men))

    def drawn_ends(self, unit: Unit, line: JumpLine) -> tuple[Point, Point]:
        """The start and the tip of a unit's line as it is drawn. Those of an aim point are the same."""
        return line.start, ahead(line.start, line.heading, self.line_length(unit))

    def nearest_starts(self, points: Floats) -> Floats:
        """The nearest places at which a line may start."""
        return points

    def grounds_at(self, terrain: Terrain, x: Floats, y: Floats, *, roughly: bool = False) -> Ints:
        """The ground that a landing at each point meets. `roughly` is for a raster of very many points."""
        return terrain.grounds_at(x, y)

    def is_on_the_board(self, at: Point) -> bool:
        """Whether a landing there is wholly on the board."""
        return all(self.board.holds((at[0] + each, at[1] + each)) for each in (-self.radius, self.radius))

    def could_meet(self, ground: Ground, at: Point) -> bool:
        """Whether a landing there could meet that ground, on some map of this board."""
        if self.is_on_the_board(at):
            return ground != Ground.OFF_BOARD
        return ground == Ground.OFF_BOARD or (ground == Ground.DEEP_WATER and self.rules.water_goes_on)

    def ground_at(self, terrain: Terrain, at: Point) -> Ground:
        return Ground(self.grounds_at(terrain, np.array([at[0]], float), np.array([at[1]], float))[0])

    def pattern(self, men: int) -> Pattern:
        """Where so many men may land, from any start."""
        raise NotImplementedError

    def flight(self, men: int, line: JumpLine, setting: Setting) -> Flight:
        """Where so many men may land from one line, and what they would meet there."""
        raise NotImplementedError

    def dice_from_seed(self, seed: int, squad: str, man: int) -> Dice:
        """The dice that a seed gives to one man of a squad, counted from 0."""
        raise NotImplementedError

    def fault_in(self, dice: Dice) -> str | None:
        """Why this method could not have rolled these dice, or None if it could."""
        raise NotImplementedError

    def way(self, line: JumpLine, wind: float, rolls: Sequence[Dice]) -> Way:
        """How the man who made the last of the rolls came to where he landed."""
        raise NotImplementedError

    def outcome(self, dice: Dice, ground: Ground, *, near_enemy: bool = False) -> tuple[int, Outcome]:
        """The wounds of a man who lands with these dice on this ground, and what becomes of him."""
        raise NotImplementedError

    def is_exposed(self, ground: Ground, outcome: Outcome) -> bool:
        """Whether an enemy in reach would decide his fate."""
        raise NotImplementedError

    def die_wanted(self, dice: Dice, ground: Ground, *, near_enemy: bool) -> int | None:
        """The faces of a die that this landing reads, and that was not rolled."""
        return None

    # Its words

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def words(self) -> DropWords:
        raise NotImplementedError

    def readings(self) -> list[str]:
        """The rules of it that are ours, since the game's own are silent."""
        return []

    def force_title(self, force: int) -> str:
        """What a strength of wind is called, over a column of figures."""
        return _("Force {force}").format(force=FORCES[force])

    def flight_text(self, dice: Dice) -> str:
        """What the dice did, in a sentence."""
        raise NotImplementedError

    def fate_text(self, man: Landed) -> str:
        """What a man met and what became of him.

        It may leave places for the `ground`, the `outcome`, his `wounds`, his captor's `unit` and his `turn` of return.
        """
        raise NotImplementedError

    def verdict(self, ground: Ground, ground_text: str, captor: Soldier | None) -> tuple[str, str]:
        """What a landing at one point would mean: a headline, and the reason for it."""
        raise NotImplementedError

    def events(self, squad: Unit, turn: int, men: int, fit: int, wounded: Mapping[int, int]) -> list[Event]:
        """What to remember once so many men of a squad are down. `wounded` has wounds by each man's number."""
        raise NotImplementedError

    def roll_columns(self) -> list[Column]:
        """What a player writes down for each roll."""
        raise NotImplementedError
