"""A scenario's drop method, on its board and in its wind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

import numpy as np

from jumpline.i18n import N_, _, few, ngettext
from jumpline.model import measures
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import Dice, ScatterRoll
from jumpline.model.geometry import DIGITS, Floats, Ints, ahead
from jumpline.model.ground import Ground, Terrain
from jumpline.model.wording import say
from jumpline.rules.jump.capture import Soldier
from jumpline.rules.jump.dice import FIT, Outcome, number_from_seed
from jumpline.rules.jump.drop_words import DropWords, landing_words
from jumpline.rules.jump.method import Column, Event, Flight, Landed, Method, Pattern, Setting, Way
from jumpline.rules.jump.scatter.discs import hazards_of
from jumpline.rules.jump.scatter.flight import scatter_flight
from jumpline.rules.jump.scatter.outcome_table import outcome_row
from jumpline.rules.jump.scatter.rolls import ENEMY, ScatterDice, scatter_dice, scatter_pattern

_DISC_MEETS = {
    Ground.ROUGH: N_("It touches rough ground"),
    Ground.DEEP_WATER: N_("It touches deep water"),
    Ground.OFF_BOARD: N_("It is not wholly on the board"),
}


@dataclass(frozen=True)
class Scatter(Method):
    """Aim at a point, and scatter from it by the dice that a `DropMethod` states."""

    data: DropMethod = field(kw_only=True)

    sign = "aim"

    @cached_property
    def dice(self) -> ScatterDice:
        return scatter_dice(self.data, self.board, self.force, self.cargo)

    @property
    def radius(self) -> float:
        return self.dice.radius

    @property
    def reach(self) -> float:
        within = self.data.enemy_within
        return self.radius + (self.rules.capture_radius if within is None else within * self.dice.unit)

    @property
    def step(self) -> float:
        return self.dice.spacing

    @property
    def one_roll(self) -> bool:
        return self.dice.one_roll

    @property
    def drifts(self) -> bool:
        return self.dice.drift > 0

    @property
    def grain(self) -> float:
        gap = float(np.diff(self.dice.radii, prepend=0)[1:].max(initial=self.dice.unit))
        return gap * (0.2 if self.is_patchy else 0.8)

    @property
    def is_patchy(self) -> bool:
        return 0 < len(self.dice.headings) <= 12 or not len(self.dice.radii)

    @property
    def enemy_takes(self) -> float:
        return 1 - float(self.dice.table[ENEMY, FIT].sum())

    @property
    def aims_at_cells(self) -> bool:
        return self.data.measured_in == "cells"

    def length(self, men: int) -> float:
        return self.step * (men - 1)

    def line_length(self, unit: Unit) -> float:
        return self.length(unit.places)

    @property
    def heading_stride(self) -> int:
        return 2

    def farthest(self, men: int) -> float:
        return self.length(men) + self.dice.farthest + max(self.data.downwind) * self.dice.unit + self.radius

    def nearest_starts(self, points: Floats) -> Floats:
        if not self.aims_at_cells:
            return points
        cells = self.board.cells
        return np.stack(cells.centres(*cells.cells_at(*points.T)), 1).round(DIGITS)

    def grounds_at(self, terrain: Terrain, x: Floats, y: Floats, *, roughly: bool = False) -> Ints:
        if not self.radius:
            return terrain.grounds_at(x, y)
        return hazards_of(terrain).grounds_at(x, y, self.radius, roughly=roughly)

    @property
    def lands_on_arcs(self) -> bool:
        return not self.dice.headings and len(self.dice.radii) > 0

    def pattern(self, men: int) -> Pattern:
        return scatter_pattern(self.dice, men)

    def flight(self, men: int, line: JumpLine, setting: Setting) -> Flight:
        return scatter_flight(self, self.dice, men, line, setting)

    def dice_from_seed(self, seed: int, squad: str, man: int) -> Dice:
        def roll(what: object, faces: int) -> int:
            return number_from_seed(seed, squad, man, what) % faces

        chance, distance, headings = self.data.on_target, self.data.distance, self.dice.headings or range(360)
        faces = tuple(roll(f"d{die}", die) + 1 for die in self.dice.dice)
        if roll("hit", chance.denominator) < chance.numerator:
            return ScatterRoll(faces=faces)
        total = distance.constant + sum(factor * (roll(n, die) + 1) for n, (factor, die) in enumerate(distance.dice))
        return ScatterRoll(max(total, 0), round(float(headings[roll("heading", len(headings))]), 3), faces)

    def fault_in(self, dice: Dice) -> str | None:
        if not isinstance(dice, ScatterRoll):
            return _("“{method}” takes “hit”, or a distance and a heading such as 7@135.").format(method=self.title)
        if dice.heading is None and not self.data.on_target:
            return _("“{method}” is never on target.").format(method=self.title)
        if dice.heading is not None:
            if dice.distance not in self.data.distance.chances:
                return _("{dice} cannot come to {total}.").format(dice=self.data.distance.text, total=dice.distance)
            if _degrees_between(self.nearest_heading(dice.heading), dice.heading) > 0.5:
                headings = few((f"{measures.number(each)}°" for each in self.dice.headings), 8)
                return _("“{method}” scatters only towards {headings}.").format(method=self.title, headings=headings)
        for face, die in zip(dice.faces, self.dice.dice, strict=False):
            if not 1 <= face <= die:
                return _("{dice} cannot come to {total}.").format(dice=f"d{die}", total=face)
        return None

    def nearest_heading(self, heading: float) -> float:
        """The nearest of the headings in which it can scatter."""
        return min(self.dice.headings or [heading], key=lambda each: _degrees_between(each, heading))

    def way(self, line: JumpLine, wind: float, rolls: Sequence[Dice]) -> Way:
        dice = cast(ScatterRoll, rolls[-1])
        aim = scattered = ahead(line.start, line.heading, self.length(len(rolls)))
        if dice.heading is not None:
            scattered = ahead(aim, self.nearest_heading(dice.heading), dice.distance * self.dice.unit)
        return Way(aim, scattered, ahead(scattered, wind, self.dice.drift))

    def _face(self, dice: Dice, die: int) -> int | None:
        return 1 if die == 1 else dict(zip(self.dice.dice, cast(ScatterRoll, dice).faces, strict=False)).get(die)

    def outcome(self, dice: Dice, ground: Ground, *, near_enemy: bool = False) -> tuple[int, Outcome]:
        # A die that was not needed when he landed, and so not rolled, is taken to show its highest face.
        row = self.dice.rows[ENEMY if near_enemy else ground]
        outcome = row[(self._face(dice, len(row)) or len(row)) - 1]
        return int(outcome == Outcome.WOUNDED), outcome

    def is_exposed(self, ground: Ground, outcome: Outcome) -> bool:
        return ground <= Ground.ROUGH

    def die_wanted(self, dice: Dice, ground: Ground, *, near_enemy: bool) -> int | None:
        row = self.dice.rows[ENEMY if near_enemy else ground]
        return len(row) if len(set(row)) > 1 and self._face(dice, len(row)) is None else None

    @property
    def title(self) -> str:
        return self.data.title

    @property
    def words(self) -> DropWords:
        return landing_words()

    def flight_text(self, dice: Dice) -> str:
        assert isinstance(dice, ScatterRoll)
        if dice.heading is None or not dice.distance:
            text = _("On target.")
        else:
            text = _("It scatters {distance} towards {heading}.").format(
                distance=self.length_text(dice.distance), heading=measures.heading_text(dice.heading)
            )
        if self.drifts:
            drift = self.length_text(self.data.downwind[self.force])
            text += " " + _("The wind carries it {distance}.").format(distance=drift)
        return text

    def fate_text(self, man: Landed) -> str:
        if man.near_enemy:
            where = _("The enemy is too near")
        elif self.radius and man.ground == Ground.DEEP_WATER and not self.is_on_the_board(man.at):
            where = _("It is not wholly on the board, and its centre is in deep water")
        elif self.radius and man.ground in _DISC_MEETS:
            where = _(_DISC_MEETS[man.ground])
        else:
            where = "{ground}"
        die = len(self.dice.rows[ENEMY if man.near_enemy else man.ground])
        fate = _("The d{die} shows {face}: {outcome}.") if die > 1 else "{outcome}."
        return f"{where}. " + fate.format(die=die, face=self._face(man.dice, die) or die, outcome="{outcome}")

    def verdict(self, ground: Ground, ground_text: str, captor: Soldier | None) -> tuple[str, str]:
        return outcome_row(self.data, "enemy" if captor else ground.name.lower())

    def events(self, squad: Unit, turn: int, men: int, fit: int, wounded: Mapping[int, int]) -> list[Event]:
        if squad.counts_stands:
            text = _("{unit} lands. Fit stands: {fit} of {men}.")
            text += " " + _("Of those, wounded: {wounded}.") if wounded else ""
            return [Event(turn, text.format(unit=squad.title, fit=fit, men=men, wounded=len(wounded)))]
        text = ngettext("{unit} lands: {fit} man of {men} is fit.", "{unit} lands: {fit} of {men} men are fit.", fit)
        if not fit:
            text = _("{unit} lands: no man is fit.")
        if wounded:
            text += " " + ngettext(
                "That includes {wounded} wounded man.", "That includes {wounded} wounded men.", len(wounded)
            )
        return [Event(turn, text.format(unit=squad.title, fit=fit, men=men, wounded=len(wounded)))]

    def roll_columns(self) -> list[Column]:
        headings = [say("orders.column.on_target")] if self.data.on_target else []
        distance = say("orders.column.distance", dice=self.data.distance.text, length=self.length_text(1))
        headings += [distance, say("orders.column.direction")]
        headings += [say("orders.column.landing_die", die=die) for die in self.dice.dice]
        headings.append(say("orders.column.outcome"))
        return [Column(heading, 2.3 if heading == distance else 1.5) for heading in headings]

    def length_text(self, length: float) -> str:
        """A length in the method's own measure, and in the table's too if that differs: “2 in (5.1 cm)”."""
        figure = measures.number(length, 2)
        if self.aims_at_cells:
            return self.board.cells.words.count(1 if length == 1 else 2).format(count=figure)
        on_table = measures.length(self.board, length * self.dice.unit, exact=True)
        if self.data.measured_in == "m":
            return on_table
        own = f"{figure} {self.data.measured_in}"
        return own if self.data.measured_in == self.board.table_unit else f"{own} ({on_table})"


def _degrees_between(heading: float, other: float) -> float:
    return abs((heading - other + 180) % 360 - 180)
