"""A game in progress. It lies over the design, and holds only what was decided or rolled, never a result."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Point, shifted

Dice: TypeAlias = tuple[int, int, int]  # the location die, then the two damage dice
Stage: TypeAlias = Literal["wind", "lines", "deploy", "jump"]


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

    def moved_by(self, by: Point) -> Self:
        return replace(
            self,
            at=self.at and shifted(self.at, by),
            figures=tuple(shifted(figure, by) for figure in self.figures),
            jump=self.jump and replace(self.jump, start=shifted(self.jump.start, by)),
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

    @property
    def locked(self) -> bool:
        return self.stage in ("deploy", "jump")

    @property
    def revealed(self) -> bool:
        return self.stage == "jump"

    def moved(self, by: Point) -> Self:
        return replace(self, units=tuple(each.moved_by(by) for each in self.units))

    def unit(self, id: str) -> UnitInPlay:
        return next((each for each in self.units if each.id == id), UnitInPlay(id=id))
