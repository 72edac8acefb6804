"""The published parachute jump, as a drop method."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from jumpline.i18n import N_, _, ngettext
from jumpline.model import measures
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.entities.forces import MEAN_STEP
from jumpline.model.game import Dice, ThreeDice
from jumpline.model.geometry import Floats, ahead
from jumpline.model.ground import Ground, Terrain
from jumpline.model.strength import men_or_stands
from jumpline.model.wording import say
from jumpline.rules.jump.capture import Soldier
from jumpline.rules.jump.criteria import Criterion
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
from jumpline.rules.jump.drop_words import DropWords, jump_words
from jumpline.rules.jump.lattice import Lattice, by_step, fit_count_of, lattice_of, offsets
from jumpline.rules.jump.method import Column, Event, Flight, Landed, Method, Setting, Way
from jumpline.rules.jump.outcome_names import wounds_text
from jumpline.rules.jump.unseen_enemy import Crowds, risk_among

_ROLLS = {
    "critical": N_("a critical"),
    "success": N_("a success"),
    "failure": N_("a failure"),
    "fumble": N_("a fumble"),
}
_FATES = {
    Outcome.UNHURT: N_("He is unhurt."),
    Outcome.WOUNDED: N_("He has {wounds}."),
    Outcome.KILLED: N_("He dies of {wounds}."),
    Outcome.DROWNED: N_("He drowns."),
    Outcome.CAPTURED: N_("He is taken prisoner."),
    Outcome.RETURNING: N_("He is unhurt, and comes back on turn {turn}."),
    Outcome.LOST: N_("He has {wounds}, and does not come back."),
}
MORALE_TURNS = 3  # in which a squad that has jumped takes no roll for being scattered
UNPUBLISHED_FORCE = 3  # the game gives it no drift


class JumpFlight(Flight):
    """The landings of the published jump, which lie on a lattice."""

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

    def count(self, risk: Floats, target: Criterion | None) -> Floats:
        counts = self.counted(target).astype(float)
        steps = by_step(self.lattice, self.grounds, risk * counts + (1 - counts))
        return fit_count_of(self.lattice, steps[:, :, FIT].sum(axis=2))


_flight = lru_cache(200)(JumpFlight)


@dataclass(frozen=True)
class PublishedJump(Method):
    """Three d10 for each man: along the line, then down the wind."""

    sign = "line"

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

    def line_length(self, unit: Unit) -> float:
        return self.length(unit.figure_count)

    def farthest(self, men: int) -> float:
        return men * FACES + 60 * max(2, sum(self.rules.wind_3) / 2)

    def pattern(self, men: int) -> Lattice:
        return lattice_of(roll_table(self.force, self.rules, self.cargo), men)

    def flight(self, men: int, line: JumpLine, setting: Setting) -> Flight:
        return _flight(self, self.pattern(men), line, setting.terrain, setting.wind, setting.crowds)

    def dice_from_seed(self, seed: int, squad: str, man: int) -> Dice:
        return seeded_dice(seed, squad, man)

    def fault_in(self, dice: Dice) -> str | None:
        if isinstance(dice, tuple):
            return None
        return _("The published jump takes three dice from 1 to 10, such as 4,7,2.")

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

    @property
    def title(self) -> str:
        return _("The published jump")

    @property
    def words(self) -> DropWords:
        return jump_words()

    def readings(self) -> list[str]:
        if self.cargo:
            return []
        count = self.rules.wounds_to_kill
        kills = ngettext("Our reading: {count} wound kills.", "Our reading: {count} wounds kill.", count)
        notes = [kills.format(count=count)]
        if self.force == UNPUBLISHED_FORCE:
            higher, lower = (measures.number(factor, 2) for factor in self.rules.wind_3)
            drifts = _("Our reading: force III drifts {higher} × d+ and {lower} × d-.")
            notes.append(drifts.format(higher=higher, lower=lower))
        return notes

    def force_title(self, force: int) -> str:
        return _("Force III (our reading)") if force == UNPUBLISHED_FORCE else super().force_title(force)

    def flight_text(self, dice: Dice) -> str:
        assert isinstance(dice, tuple)
        return _("{dice} makes {total}, {roll}: {along} farther along the line, then {drift} down the wind.").format(
            dice=" + ".join(map(str, dice)),
            total=sum(dice),
            roll=_(_ROLLS[roll_kind(dice)]),
            along=measures.length(self.board, dice[0]),
            drift=measures.length(self.board, drift_of(dice, self.force, self.rules)),
        )

    def fate_text(self, man: Landed) -> str:
        if self.cargo:
            where = _("The enemy is too near") if man.near_enemy else "{ground}"
            return where + ". {outcome}."
        if man.outcome == Outcome.CAPTURED and man.captor:
            return "{ground}. " + _("A soldier of {unit} takes him prisoner.")
        return "{ground}. " + _(_FATES[man.outcome])

    def verdict(self, ground: Ground, ground_text: str, captor: Soldier | None) -> tuple[str, str]:
        if captor:
            reason = _("Less than {radius} from a soldier of {unit}. {ground}.")
            radius = measures.length(self.board, self.reach, exact=True)
            return _("Captured"), reason.format(radius=radius, unit=captor.unit.title, ground=ground_text)
        headline, reason = {
            Ground.CLEAR: (_("Lands clear"), "{ground}."),
            Ground.ROUGH: (_("Difficult ground"), _("{ground}. He takes wounds equal to his lower damage die.")),
            Ground.DEEP_WATER: (_("Drowns"), "{ground}."),
            Ground.OFF_BOARD: (_("Off the board"), _("If unwounded, he comes back 2 turns later.")),
        }[ground]
        return headline, reason.format(ground=ground_text)

    def events(self, squad: Unit, turn: int, men: int, fit: int, wounded: Mapping[int, int]) -> list[Event]:
        unit = squad.title
        landed = ngettext(
            "{unit} jumps: {fit} man of {men} is fit. He is a veteran.",
            "{unit} jumps: {fit} of {men} men are fit. They are veterans.",
            fit,
        )
        landed = landed if fit else _("{unit} jumps: no man is fit.")
        landed = men_or_stands([squad], landed, _("{unit} jumps. Fit stands, which are veterans: {fit} of {men}."))
        texts = [landed.format(unit=unit, fit=fit, men=men)]
        if wounded:
            each = (
                men_or_stands([squad], _("man {n} has {wounds}"), _("stand {n} has {wounds}")).format(
                    n=squad.man_called(number), wounds=wounds_text(wounds)
                )
                for number, wounds in wounded.items()
            )
            texts.append(_("Wounded in {unit}: {men}.").format(unit=unit, men=", ".join(each)))
        if self.rules.fire_on_descent:
            fire = _(
                "The enemy may use dispersed fire on {unit} as it comes down: moving targets, at long range, with no "
                "cover."
            )
        else:
            fire = _("This scenario forbids fire on {unit} as it comes down.")
        no_morale = _("{unit} takes no morale roll for being scattered, up to and including turn {last}.")
        texts += [fire.format(unit=unit), no_morale.format(unit=unit, last=turn + MORALE_TURNS - 1)]
        morale = _("From now on {unit} rolls morale for being scattered, like any infantry.").format(unit=unit)
        return [*(Event(turn, text) for text in texts), Event(turn + MORALE_TURNS, morale)]

    def roll_columns(self) -> list[Column]:
        return [
            Column(say("orders.column.location_die"), 1.4),
            Column(say("orders.column.higher"), 0.7),
            Column(say("orders.column.lower"), 0.7),
            Column(say("orders.column.along"), 1.6),
            Column(say("orders.column.drift"), 1),
            Column(say("orders.column.wounds"), 1.2),
            Column(say("orders.column.outcome"), 2.2),
        ]
