"""The published parachute jump, as a drop method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.model.entities.forces import MEAN_STEP
from jumpline.model.game import Dice, ThreeDice
from jumpline.model.geometry import Floats, ahead
from jumpline.model.ground import Ground, Terrain
from jumpline.rules.jump.dice import (
    FACES,
    FIT,
    Outcome,
    cargo_outcome,
    drift_of,
    outcome_of,
    roll_kind,
    roll_table,
    seeded_dice,
    wounds_of,
)
from jumpline.rules.jump.lattice import Lattice, by_step, fit_count_of, lattice_of, offsets
from jumpline.rules.jump.method import Flight, Method, Setting, Way
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import Crowds, risk_among

_ROLLS = {
    "critical": N_("a critical"),
    "success": N_("a success"),
    "failure": N_("a failure"),
    "fumble": N_("a fumble"),
}


class JumpFlight(Flight):
    def __init__(
        self, method: PublishedJump, lattice: Lattice, line: JumpLine, terrain: Terrain, wind: float, crowds: Crowds
    ) -> None:
        super().__init__(lattice.men, method.reach)
        self.lattice, self._taken = lattice, Outcome.LOST if method.cargo else Outcome.CAPTURED
        self.x, self.y = offsets(lattice.way, line.heading, wind) + np.array(line.start)[:, None]
        self.grounds = terrain.grounds_at(self.x, self.y)
        self.landings = lattice.expected[np.arange(len(self.x)), self.grounds]
        fit, self.change = self.landings[:, FIT].sum(axis=1), np.zeros(self.landings.shape)
        self.change[:, FIT], self.change[:, self._taken] = -self.landings[:, FIT], fit
        self.alive, self.estimate = np.flatnonzero(fit), np.zeros(len(self.x))
        self.estimate[self.alive] = risk_among(crowds, self.x[self.alive], self.y[self.alive])

    def by_man(self, risk: Floats) -> Floats:
        steps = by_step(self.lattice, self.grounds, risk).reshape(-1, len(Outcome))
        men = self.lattice.arrives.reshape(self.men, -1) @ steps
        taken, men[:, Outcome.CAPTURED] = men[:, Outcome.CAPTURED].copy(), 0
        men[:, self._taken] += taken
        return men

    def count(self, risk: Floats, target: Target | None) -> Floats:
        steps = by_step(self.lattice, self.grounds, np.where(self.counted(target), risk, 1))
        return fit_count_of(self.lattice, steps[:, :, FIT].sum(axis=2))


_flight = lru_cache(200)(JumpFlight)


@dataclass(frozen=True)
class PublishedJump(Method):
    @property
    def title(self) -> str:
        return _("The published jump")

    @property
    def captors_leave(self) -> bool:
        return not self.cargo

    @property
    def step(self) -> float:
        return MEAN_STEP

    @property
    def grain(self) -> float:
        return 2.2

    @property
    def enemy_takes(self) -> float:
        return 0.8 if self.captors_leave else 1.0

    def length(self, men: int) -> float:
        return MEAN_STEP * men

    def farthest(self, men: int) -> float:
        return men * FACES + 60 * max(2, sum(self.rules.wind_3) / 2)

    def pattern(self, men: int) -> Lattice:
        return lattice_of(roll_table(self.force, self.rules, self.cargo), men)

    def flight(self, men: int, line: JumpLine, setting: Setting) -> Flight:
        return _flight(self, self.pattern(men), line, setting.terrain, setting.wind, setting.crowds)

    def seeded(self, seed: int, squad: str, man: int) -> Dice:
        return seeded_dice(seed, squad, man)

    def fault_in(self, dice: Dice) -> str | None:
        return (
            None if isinstance(dice, tuple) else _("The published jump takes three dice from 1 to 10, such as 4,7,2.")
        )

    def way(self, line: JumpLine, wind: float, rolls: Sequence[Dice]) -> Way:
        *earlier, dice = cast(Sequence[ThreeDice], rolls)
        along = sum(each[0] for each in earlier)
        set_out, on_line = (ahead(line.start, line.heading, along + step) for step in (0, dice[0]))
        return Way(set_out, on_line, ahead(on_line, wind, drift_of(dice, self.force, self.rules)))

    def outcome(self, dice: Dice, ground: Ground, *, near_enemy: bool = False) -> tuple[int, Outcome]:
        wounds = 0 if self.cargo else wounds_of(cast(ThreeDice, dice), ground)
        outcome = Outcome.CAPTURED if near_enemy else outcome_of(wounds, ground, self.rules)
        return wounds, cargo_outcome(outcome) if self.cargo else outcome

    def is_exposed(self, ground: Ground, outcome: Outcome) -> bool:
        return outcome <= Outcome.WOUNDED

    def flight_text(self, dice: Dice) -> str:
        assert isinstance(dice, tuple)
        return _("{dice} makes {total}, {roll}: {along} farther along the line, then {drift} down the wind.").format(
            dice=" + ".join(map(str, dice)),
            total=sum(dice),
            roll=_(_ROLLS[roll_kind(dice)]),
            along=measures.length(self.board, dice[0]),
            drift=measures.length(self.board, drift_of(dice, self.force, self.rules)),
        )
