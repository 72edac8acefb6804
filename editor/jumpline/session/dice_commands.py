"""The commands that roll, answer for, take back and correct the dice of a drop."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Game, UnitInPlay
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.rules.jump.capture import jump_turn
from jumpline.rules.jump.methods import method_of, rolls_for, seeded_rolls
from jumpline.rules.jump.order_of_play import needs_answer, next_to_jump
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.session.command import Command, Effect, command, own_unit, umpire_only
from jumpline.session.jump_commands import out_of_turn
from jumpline.session.results import results_of


def _fault_in_roll(now: Played, squad: Unit, number: int, dice: Dice) -> str | None:
    """Say what is wrong with the dice that were entered for a man, if anything.

    A die that the landing reads must be there, as must the enemy's if only the table can say where he stands.
    """
    if fault := method_of(now, squad).fault_in(dice):
        return fault
    rolls = rolls_for(now, squad, (*(now.game or Game()).unit(squad.id).dice[: number - 1], dice))
    after = game_state.with_unit(now, squad.id, dice=rolls)
    for man in (man for man in resolve_game(after) if man.squad.uid == squad.uid and man.number >= number):
        for near in {man.near_enemy, man.near_enemy or needs_answer(after, man)}:
            if die := man.method.die_wanted(man.dice, man.ground, near_enemy=near):
                return _missing_die_text(man, near_enemy=near).format(die=die)
    return None


def _missing_die_text(man: Man, *, near_enemy: bool) -> str:
    if near_enemy:
        return _("An enemy may be near it, so it needs a d{die} too.")
    if man.ground:
        return _("It comes down in a bad place, so it needs a d{die} too.")
    return _("This landing needs a d{die} too.")


@command
class Roll(Command):
    """The next man jumps, with real dice or else the seed's. With `whole_squad`, so do the rest of his squad."""

    label = N_("Roll dice")
    dice: Dice | None = None
    whole_squad: bool = False

    def refusal(self, view: View) -> str | None:
        if refusal := out_of_turn(view, "jump"):
            return refusal
        if played(view).wind.heading is None:
            return _("Roll the wind first.")
        if (upcoming := next_to_jump(played(view))) is None:
            return _("Every man has jumped.")
        return _fault_in_roll(played(view), upcoming.squad, upcoming.gone + 1, self.dice) if self.dice else None

    def applied(self, full: Scenario, view: View) -> Effect:
        now, game = played(view), full.game or Game()
        upcoming = next_to_jump(now)
        assert upcoming
        squad, gone = upcoming
        seeded = seeded_rolls(now, game.seed, squad)[gone:]
        count = len(seeded) if method_of(now, squad).one_roll or (self.whole_squad and not self.dice) else 1
        dice = (self.dice,) * count if self.dice else seeded[:count]
        full = game_state.with_unit(full, squad.id, jump=squad.jump, dice=(*game.unit(squad.id).dice, *dice))
        return Effect(game_state.with_game(full, wind=now.wind.heading, turn=max(game.turn, jump_turn(squad))))


@command
class _AboutAMan(Command):
    changes_results = True
    squad: Unit
    number: int

    def _squad(self, view: View) -> Unit:
        """Return the squad as it now is, since an earlier command may have changed it."""
        return own_unit(view, self.squad.uid)

    def _state(self, full: Scenario, view: View) -> UnitInPlay:
        return (full.game or Game()).unit(self._squad(view).id)

    def _man(self, view: View) -> Man | None:
        return results_of(view).get((self.squad.uid, self.number))

    def _first_on_the_roll(self, view: View) -> int:
        """Return the number of the first man who came down on the same roll as this one."""
        return 1 if method_of(view, self._squad(view)).one_roll else self.number

    def _number_to_log(self, view: View) -> int | None:
        return None if method_of(view, self._squad(view)).one_roll else self.number

    def refusal(self, view: View) -> str | None:
        self._squad(view)
        return out_of_turn(view, "jump") or (None if self._man(view) else _("That man has not jumped."))


@command
class AnswerCapture(_AboutAMan):
    """What the real table says: whether an enemy soldier is beside a man."""

    label = N_("Roll dice")
    captured: bool

    def refusal(self, view: View) -> str | None:
        if refusal := super().refusal(view):
            return refusal
        man = self._man(view)
        return None if man and needs_answer(played(view), man) else _("That man’s fate is already settled.")

    def applied(self, full: Scenario, view: View) -> Effect:
        state = self._state(full, view)
        if self.captured:
            return Effect(game_state.with_unit(full, state.id, captured=(*state.captured, self.number)))
        return Effect(game_state.with_unit(full, state.id, free=(*state.free, self.number)))


@command
class TakeBackAnswer(_AboutAMan):
    """Takes back the answer about this man, and those about the men of his squad after him."""

    label = N_("Take back the last answer")

    def applied(self, full: Scenario, view: View) -> Effect:
        state = self._state(full, view)
        earlier = state.with_notes_on(range(self.number))
        return Effect(game_state.with_state(full, replace(earlier, landings=state.landings)))


@command
class TakeBackRoll(_AboutAMan):
    label = N_("Take back a roll")

    def refusal(self, view: View) -> str | None:
        is_last = list(results_of(view))[-1:] == [(self.squad.uid, self.number)]
        return super().refusal(view) or (None if is_last else _("Only the last roll can be taken back."))

    def applied(self, full: Scenario, view: View) -> Effect:
        number = self._first_on_the_roll(view)
        state = self._state(full, view).with_notes_on(range(number))
        full = game_state.with_logged(
            full, "take_back", squad=self._squad(view).title, man=self._number_to_log(view), dice=state.dice[-1:]
        )
        return Effect(game_state.with_state(full, replace(state, dice=state.dice[: number - 1])))


@command
class CorrectRoll(_AboutAMan):
    """Changes a man's dice. The later men follow from them, so whatever was written down about those men goes."""

    label = N_("Correct a roll")
    dice: Dice

    def refusal(self, view: View) -> str | None:
        if refusal := super().refusal(view):
            return refusal
        return _fault_in_roll(played(view), self._squad(view), self._first_on_the_roll(view), self.dice)

    def applied(self, full: Scenario, view: View) -> Effect:
        rolled = self._state(full, view).dice
        old = rolled[self.number - 1]
        if old == self.dice:
            return Effect(full)
        if method_of(view, self._squad(view)).one_roll:
            dice = (self.dice,) * len(rolled)
        else:
            dice = (*rolled[: self.number - 1], self.dice, *rolled[self.number :])
        full = game_state.with_unit(self._without_later_notes(full, view), self._squad(view).id, dice=dice)
        man = self._number_to_log(view)
        return Effect(
            game_state.with_logged(full, "correction", squad=self._squad(view).title, man=man, dice=(old, self.dice))
        )

    def _without_later_notes(self, full: Scenario, view: View) -> Scenario:
        """Forget what was written down about this man, and about all who jumped after him in the same turn."""
        game, men = full.game or Game(), list(results_of(view))
        earlier = men[: men.index((self.squad.uid, self._first_on_the_roll(view)))]
        for squad in played(view).units:
            if squad.jump and jump_turn(squad) == jump_turn(self._squad(view)):
                kept = [number for uid, number in earlier if uid == squad.uid]
                full = game_state.with_state(full, game.unit(squad.id).with_notes_on(kept))
        return full


@command
class SetSeed(Command):
    label = N_("Change seed")
    seed: int

    def refusal(self, view: View) -> str | None:
        # A player who chose it could try one after another. In his own file he is only practising.
        return out_of_turn(view, "jump") or (None if view.mailed else umpire_only(view))

    def applied(self, full: Scenario, view: View) -> Effect:
        is_new = self.seed != (full.game or Game()).seed
        return Effect(game_state.with_logged(game_state.with_game(full, seed=self.seed), "seed") if is_new else full)
