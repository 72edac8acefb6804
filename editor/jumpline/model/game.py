"""A game in progress. It lies over the design, and holds what was decided or rolled."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from jumpline.model.entities import JumpLine, Objective
from jumpline.model.geometry import Point, shifted

Dice: TypeAlias = tuple[int, int, int]  # the location die, then the two damage dice
Stage: TypeAlias = Literal["wind", "lines", "deploy", "jump"]


@dataclass(frozen=True, kw_only=True)
class Landing:
    """What a man met, written down where the map no longer shows it, or does not show it to this side."""

    man: int  # from 1
    ground: Literal["clear", "rough", "deep_water"] | None = None
    terrain: str = ""  # what that ground is called
    captured: bool = False
    captor: str | None = None  # a unit, and then which of its figures, from 1, and where he stood
    figure: int = 1
    post: Point | None = None


@dataclass(frozen=True, kw_only=True)
class UnitInPlay:
    id: str
    at: Point | None = None
    figures: tuple[Point, ...] = ()
    facing: float | None = None
    moved: int | None = None  # the turn on which it last marched
    objective: str | None = None
    jump: JumpLine | None = None
    dice: tuple[Dice, ...] = ()
    # Men, counted from 1, whose capture was settled by something other than the soldiers on this map.
    captured: tuple[int, ...] = ()
    free: tuple[int, ...] = ()
    landings: tuple[Landing, ...] = ()

    def with_notes_on(self, men: Container[int]) -> Self:
        """Without what is written down about any other man."""
        return replace(
            self,
            captured=tuple(man for man in self.captured if man in men),
            free=tuple(man for man in self.free if man in men),
            landings=tuple(each for each in self.landings if each.man in men),
        )

    def moved_by(self, by: Point) -> Self:
        return replace(
            self,
            at=self.at and shifted(self.at, by),
            figures=tuple(shifted(figure, by) for figure in self.figures),
            jump=self.jump and replace(self.jump, start=shifted(self.jump.start, by)),
            landings=tuple(replace(each, post=each.post and shifted(each.post, by)) for each in self.landings),
        )


@dataclass(frozen=True, kw_only=True)
class DivisionInPlay:
    id: str
    objective: str | None = None


@dataclass(frozen=True, kw_only=True)
class Game:
    turn: int = 1
    stage: Stage | None = None  # of the guided jump, if one was begun
    side: str | None = None  # the one that jumps
    wind: float | None = None
    seed: int = 1  # for the dice that Jumpline rolls
    enemy_on_table: bool = False  # the enemy stands on the real table only
    units: tuple[UnitInPlay, ...] = ()
    divisions: tuple[DivisionInPlay, ...] = ()
    objectives: tuple[Objective, ...] = ()  # made for orders, and each its side's secret

    @property
    def locked(self) -> bool:
        """The wind and the jump lines are fixed. A hand-written game may have dice and no stage."""
        return self.stage in ("deploy", "jump") or any(each.dice for each in self.units)

    @property
    def under_way(self) -> bool:
        """Setting up is over: something has been done that rests on the map and the forces."""
        return self.locked or self.turn > 1 or any(each.moved for each in self.units)

    @property
    def revealed(self) -> bool:
        return self.stage == "jump"

    def moved(self, by: Point) -> Self:
        units, objectives = (each.moved_by(by) for each in self.units), (each.moved(by) for each in self.objectives)
        return replace(self, units=tuple(units), objectives=tuple(objectives))

    def unit(self, id: str) -> UnitInPlay:
        return next((each for each in self.units if each.id == id), UnitInPlay(id=id))
