"""A game in progress. It lies over the design, and holds what was decided or rolled."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, get_args

from jumpline.model.entities import JumpLine, Objective
from jumpline.model.geometry import Point, shifted


@dataclass(frozen=True)
class ScatterRoll:
    """The dice of one scatter."""

    distance: int = 0  # the total of the dice
    heading: float | None = None  # None is on target
    faces: tuple[int, ...] = ()  # of the dice that the table of outcomes reads, the smallest die first

    def __str__(self) -> str:
        flight = "hit" if self.heading is None else f"{self.distance}@{self.heading:g}"
        return "/".join([flight, *map(str, self.faces)])


ThreeDice: TypeAlias = tuple[int, int, int]  # of the published jump: the location die, then the two damage dice
Dice: TypeAlias = ThreeDice | ScatterRoll


def dice_as_typed(dice: Dice) -> str:
    return str(dice) if isinstance(dice, ScatterRoll) else ",".join(map(str, dice))


# In the order of play: four that come once, three that come in every turn, and the end. See `rules.play.steps`.
Step: TypeAlias = Literal["wind", "choice", "lines", "deploy", "orders", "jump", "moves", "over"]
STEPS: tuple[Step, ...] = get_args(Step)
Happening: TypeAlias = Literal[
    "take_back", "correction", "seed", "shot", "wind", "umpire", "men_here", "reveal", "shown"
]


@dataclass(frozen=True, kw_only=True)
class Landing:
    """What a man met, written down where the map no longer shows it, or does not show it to this side."""

    man: int  # from 1
    ground: Literal["clear", "rough", "deep_water", "off_board"] | None = None
    terrain: str = ""  # what that ground is called
    captured: bool = False
    captor: str | None = None  # a unit, and then which of its figures, from 1, and where he stood
    figure: int = 1
    post: Point | None = None


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What has become of one figure since the dice or the deployment put him down."""

    man: int  # from 1
    at: Point | None = None
    wounds: int = 0  # besides those of his landing
    removed: bool = False


@dataclass(frozen=True, kw_only=True)
class UnitInPlay:
    """What a game has done to one unit."""

    id: str
    at: Point | None = None
    figures: tuple[Point, ...] = ()
    facing: float | None = None
    moved: int | None = None  # the turn on which it last moved
    came_from: Point | None = None  # where it stood before that turn's march
    towards: Point | None = None  # in a past turn, the objective that it then had
    objective: str | None = None
    arrives: int | None = None  # the turn that its dice gave
    jump: JumpLine | None = None
    jumps_on: int | None = None  # the turn of its jump, once that is settled or put off
    dice: tuple[Dice, ...] = ()  # for each man, even if they came down on one roll
    # Men, counted from 1, whose capture was settled by something other than the soldiers on this map.
    captured: tuple[int, ...] = ()
    free: tuple[int, ...] = ()
    landings: tuple[Landing, ...] = ()
    men: tuple[int, ...] = ()  # the roster's men, from 1, in the order in which they jump
    fates: tuple[Fate, ...] = ()

    def fate_of(self, man: int) -> Fate:
        return next((each for each in self.fates if each.man == man), Fate(man=man))

    def with_notes_on(self, men: Container[int]) -> Self:
        """The unit's state without what is written down about any man but these."""
        return replace(
            self,
            captured=tuple(man for man in self.captured if man in men),
            free=tuple(man for man in self.free if man in men),
            landings=tuple(each for each in self.landings if each.man in men),
            fates=tuple(each for each in self.fates if each.man in men),
        )

    def moved_by(self, by: Point) -> Self:
        return replace(
            self,
            at=self.at and shifted(self.at, by),
            figures=tuple(shifted(figure, by) for figure in self.figures),
            came_from=self.came_from and shifted(self.came_from, by),
            towards=self.towards and shifted(self.towards, by),
            jump=self.jump and replace(self.jump, start=shifted(self.jump.start, by)),
            landings=tuple(replace(each, post=each.post and shifted(each.post, by)) for each in self.landings),
            fates=tuple(replace(each, at=each.at and shifted(each.at, by)) for each in self.fates),
        )


@dataclass(frozen=True, kw_only=True)
class DivisionInPlay:
    """The objective that a formation has been ordered to."""

    id: str
    objective: str | None = None


@dataclass(frozen=True, kw_only=True)
class DelayedOrder:
    """An order on its way to a unit or a formation, whose old objective stands until it arrives."""

    unit: str | None = None
    division: str | None = None
    objective: str | None = None
    turn: int  # on which it takes effect


@dataclass(frozen=True, kw_only=True)
class Found:
    """A hidden figure, as the log tells of him: by his unit's name, his number to his finders, and his place."""

    unit: str
    man: int | None = None  # a unit that is one piece has no numbers
    at: Point


@dataclass(frozen=True, kw_only=True)
class Logged:
    """Something that both players are to see. It names its squad in words, so it outlasts any edit."""

    turn: int
    what: Happening
    squad: str = ""
    man: int | None = None
    dice: tuple[Dice, ...] = ()  # as they were, and then as corrected
    winds: tuple[float, ...] = ()  # likewise
    side: str = ""  # that said it had men `at` a place; in words too
    at: Point | None = None
    within: float | None = None  # how far they looked, if less far than usual
    only_for: str = ""  # the id of the one side that may know the place before the game is over
    found: tuple[Found, ...] = ()  # those who came to light

    def moved_by(self, by: Point) -> Self:
        found = tuple(replace(each, at=shifted(each.at, by)) for each in self.found)
        return replace(self, at=self.at and shifted(self.at, by), found=found)


@dataclass(frozen=True, kw_only=True)
class Sighting:
    """Hidden figures of one unit that a side has seen."""

    side: str
    unit: str
    men: tuple[int, ...]  # from 1


@dataclass(frozen=True, kw_only=True)
class Held:
    """Which side holds an objective at the end."""

    objective: str
    side: str


@dataclass(frozen=True, kw_only=True)
class SecretPoints:
    """What a side scores for objectives that the viewer may not know of. Only a view, or a side's file, has any."""

    side: str
    points: float


@dataclass(frozen=True, kw_only=True)
class Loss:
    """The men that one unit has lost. No man is of two kinds."""

    unit: str
    dead: int = 0
    wounded: int = 0
    prisoners: int = 0

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.dead, self.wounded, self.prisoners

    @property
    def total(self) -> int:
        return sum(self.counts)


DRAW = "draw"  # in place of the winning side's id


@dataclass(frozen=True, kw_only=True)
class GameResult:
    """How the players say that the game ended."""

    winner: str | None = None  # a side, or DRAW
    note: str = ""
    losses: tuple[Loss, ...] = ()  # each in place of what was tracked for its unit


@dataclass(frozen=True, kw_only=True)
class PastTurn:
    """Where everyone stood at the end of a turn."""

    turn: int
    revealed: bool = False
    units: tuple[UnitInPlay, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Game:
    """All that has been decided or rolled."""

    turn: int = 1
    step: Step = "wind"
    waiting: tuple[str, ...] = ()  # the sides that have still to do this step; with none, it is everybody's at once
    revealed: bool = False  # the defenders' positions have been shown for the jump
    by_mail: bool = False
    counter_only: bool = False  # the players do not copy their moves onto the map
    on_table: tuple[str, ...] = ()  # the sides that set up on the real table only
    jumpline_plays: tuple[str, ...] = ()  # the sides that no person plays
    hiding: tuple[str, ...] = ()  # those of them that stay hidden, though the others are `revealed` for the jump
    seen: tuple[Sighting, ...] = ()
    wind: float | None = None
    seed: int = 1  # for the dice that Jumpline rolls
    units: tuple[UnitInPlay, ...] = ()
    divisions: tuple[DivisionInPlay, ...] = ()
    orders: tuple[DelayedOrder, ...] = ()
    objectives: tuple[Objective, ...] = ()  # made for orders, and each its side's secret
    id: str | None = None  # tells this game's mail from another's
    sent: tuple[str, ...] = ()  # the stamps of the files that the umpire has sent out for this step
    sent_from: str | None = None  # in a side's file, the stamp of the state that it was made from
    activated: tuple[str, ...] = ()  # squads, in the order in which they jumped
    held: tuple[Held, ...] = ()
    secret_points: tuple[SecretPoints, ...] = ()
    result: GameResult | None = None  # a game that has one is over
    log: tuple[Logged, ...] = ()
    deployed: tuple[UnitInPlay, ...] = ()  # where the units on foot stood when the deployment was shown
    past: tuple[PastTurn, ...] = ()

    @property
    def locked(self) -> bool:
        """Whether the wind and the jump lines are fixed."""
        return self.step not in ("wind", "choice", "lines")

    @property
    def under_way(self) -> bool:
        """Whether setting up is over, so that play rests on the map and the forces."""
        return self.locked or self.turn > 1 or any(each.moved for each in self.units)

    @property
    def first_turn(self) -> int:
        """The turn on which play began."""
        return self.past[0].turn if self.past else self.turn

    def knows_places_on(self, turn: int) -> bool:
        """Whether the map shows where figures stand on that turn, as it does until unrecorded moves begin."""
        return not self.counter_only or turn <= self.first_turn

    def moved(self, by: Point) -> Self:
        units, objectives = (each.moved_by(by) for each in self.units), (each.moved(by) for each in self.objectives)
        past = (replace(turn, units=tuple(each.moved_by(by) for each in turn.units)) for turn in self.past)
        deployed = tuple(each.moved_by(by) for each in self.deployed)
        log = tuple(each.moved_by(by) for each in self.log)
        return replace(
            self, units=tuple(units), objectives=tuple(objectives), deployed=deployed, past=tuple(past), log=log
        )

    def men_seen(self, id: str) -> tuple[int, ...]:
        """The figures that have been found of the hidden unit with that id, in the order of their finding."""
        return tuple(dict.fromkeys(man for each in self.seen if each.unit == id for man in each.men))

    def unit(self, id: str) -> UnitInPlay:
        """The state of the unit with that id, which is empty if nothing has happened to it."""
        return next((each for each in self.units if each.id == id), UnitInPlay(id=id))
