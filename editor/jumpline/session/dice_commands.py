"""The commands of the jump itself: activating a squad, and rolling, answering for and correcting its dice."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.i18n import N_, _
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Game, UnitInPlay
from jumpline.model.knowledge import is_jumplines
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.problems import InputError
from jumpline.rules.jump.methods import method_of, rolls_for, seeded_rolls
from jumpline.rules.jump.order_of_play import needs_answer, next_to_jump, ready_to_jump, unanswered
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.play.rights import Right
from jumpline.session.command import Command, Effect, Together, command
from jumpline.session.game_command import GameCommand, handled_unit, own_unit
from jumpline.session.results import results_of
from jumpline.session.stepping import whole_game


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
class Activate(GameCommand):
    """Chooses the squad that jumps next. The table then sees its line, so Undo does not go back past it."""

    label, right = N_("Activate a squad"), Right.ACTIVATE
    squad: Unit

    @property
    def is_final(self) -> bool:
        return True

    def _too_soon(self, view: View) -> str:
        return _("“{unit}” cannot jump this turn.").format(unit=own_unit(view, self.squad.uid).title)

    def fault(self, view: View) -> str | None:
        squad, now = own_unit(view, self.squad.uid), played(view)
        if upcoming := next_to_jump(now):
            return _("Roll for the rest of {unit}.").format(unit=upcoming.squad.title)
        if unanswered(now):
            return _("Some men may yet be captured: the table has still to be checked.")
        return None if squad in ready_to_jump(now) else self._too_soon(view)

    def applied(self, full: Scenario, view: View) -> Effect:
        whole = whole_game(full)
        squad = whole.require(Unit, own_unit(view, self.squad.uid).id)
        if squad.jump is None or next_to_jump(whole):  # which the viewer may not have known
            raise InputError(self._too_soon(view))
        return Effect(game_state.with_activated(full, squad))


@command
class HoldBack(GameCommand):
    """Takes back the choice of the squad that jumps next, before its first roll. The table has seen its line."""

    label, right = N_("Choose another squad"), Right.ROLL

    @property
    def is_final(self) -> bool:
        return True

    def fault(self, view: View) -> str | None:
        if (upcoming := next_to_jump(played(view))) is None:
            return _("Choose the squad that jumps first.")
        if is_jumplines(view, upcoming.squad):
            return _("Jumpline plays that side.")
        return _("Roll for the rest of {unit}.").format(unit=upcoming.squad.title) if upcoming.gone else None

    def applied(self, full: Scenario, view: View) -> Effect:
        upcoming = next_to_jump(played(view))
        assert upcoming
        others = tuple(id for id in (full.game or Game()).activated if id != upcoming.squad.id)
        return Effect(game_state.with_game(game_state.with_unit(full, upcoming.squad.id, men=()), activated=others))


@command
class ChooseMan(GameCommand):
    """Chooses which man of the roster, from 1, goes next."""

    label, right = N_("Choose who jumps next"), Right.ROLL
    man: int

    def fault(self, view: View) -> str | None:
        if (upcoming := next_to_jump(played(view))) is None:
            return _("Choose the squad that jumps first.")
        return None if self.man in men_aboard(view, upcoming.squad) else _("That man has already jumped.")

    def applied(self, full: Scenario, view: View) -> Effect:
        upcoming = next_to_jump(played(view))
        assert upcoming
        state = (full.game or Game()).unit(upcoming.squad.id)
        gone = _jumping_order(state, upcoming.squad)[: upcoming.gone]
        return Effect(game_state.with_unit(full, state.id, men=(*gone, self.man)))


def _jumping_order(state: UnitInPlay, squad: Unit) -> list[int]:
    """List a squad's men by their numbers in the roster: those who were chosen, and then the rest."""
    return list(dict.fromkeys((*state.men, *range(1, squad.figure_count + 1))))


def men_aboard(view: View, squad: Unit) -> list[int]:
    """List the men who have not jumped, by their numbers in the roster, with the next to jump first."""
    state = (view.game or Game()).unit(squad.id)
    return _jumping_order(state, squad)[len(state.dice) :]


@command
class Roll(GameCommand):
    """The next man jumps, with real dice or else the seed's. With `whole_squad`, so do the rest of his squad."""

    label, right = N_("Roll dice"), Right.ROLL
    dice: Dice | None = None
    whole_squad: bool = False

    def fault(self, view: View) -> str | None:
        if played(view).wind.heading is None:
            return _("Roll the wind first.")
        if (upcoming := next_to_jump(played(view))) is None:
            return _("Choose the squad that jumps first.")
        return _fault_in_roll(played(view), upcoming.squad, upcoming.gone + 1, self.dice) if self.dice else None

    def applied(self, full: Scenario, view: View) -> Effect:
        now, game = played(view), full.game or Game()
        upcoming = next_to_jump(now)
        assert upcoming
        squad, gone = upcoming
        seeded = seeded_rolls(now, game.seed, squad)[gone:]
        count = len(seeded) if method_of(now, squad).one_roll or (self.whole_squad and not self.dice) else 1
        dice = (self.dice,) * count if self.dice else seeded[:count]
        dice = (*game.unit(squad.id).dice, *dice)
        full = game_state.with_unit(full, squad.id, jump=squad.jump, jumps_on=squad.due, dice=dice)
        return Effect(game_state.with_game(full, wind=now.wind.heading))


@command
class _AboutAMan(GameCommand):
    changes_results = True
    squad: Unit
    number: int

    def _state(self, full: Scenario, view: View) -> UnitInPlay:
        return (full.game or Game()).unit(handled_unit(view, self.squad.uid).id)

    def _man(self, view: View) -> Man:
        """Return the man as he now is. Raises InputError if he has not jumped."""
        man = results_of(view).get((self.squad.uid, self.number))
        if man is None:
            raise InputError(_("That man has not jumped."))
        return man


@command
class AnswerCapture(_AboutAMan):
    """What the real table says: whether an enemy soldier is beside a man."""

    label, right = N_("Roll dice"), Right.ROLL
    captured: bool

    @property
    def is_final(self) -> bool:
        return True

    def fault(self, view: View) -> str | None:
        return None if needs_answer(played(view), self._man(view)) else _("That man’s fate is already settled.")

    def applied(self, full: Scenario, view: View) -> Effect:
        state = self._state(full, view)
        if self.captured:
            return Effect(game_state.with_unit(full, state.id, captured=(*state.captured, self.number)))
        return Effect(game_state.with_unit(full, state.id, free=(*state.free, self.number)))


@command
class CorrectRoll(_AboutAMan):
    """Changes a man's dice, while that can still be put right: in his turn, and before anyone has moved.

    The later men follow from the dice, so the table is asked again about those who now land elsewhere. With the same
    dice, it is asked again about him alone.
    """

    label, right = N_("Correct a roll"), Right.CORRECT
    dice: Dice

    def fault(self, view: View) -> str | None:
        man, game = self._man(view), view.game or Game()
        if man.turn != game.turn or any(each.moved == game.turn for each in game.units):
            return _("It is too late to correct that roll: the game has moved on since.")
        return _fault_in_roll(played(view), man.squad, 1 if man.method.one_roll else man.number, self.dice)

    def applied(self, full: Scenario, view: View) -> Effect:
        man, state = self._man(view), self._state(full, view)
        if man.method.one_roll:
            dice = (self.dice,) * len(state.dice)
        else:
            dice = (*state.dice[: man.number - 1], self.dice, *state.dice[man.number :])
        corrected = _without_stale_notes(game_state.with_unit(full, state.id, dice=dice), full, man)
        if corrected == full:
            return Effect(full)
        number = None if man.method.one_roll else man.number
        logged = game_state.with_logged(
            corrected, "correction", squad=man.squad.title, man=number, dice=(man.dice, self.dice)
        )
        if unanswered(whole_game(logged)):
            return Effect(game_state.with_game(logged, step="jump", waiting=(), sent=()))
        return Effect(logged)


def _without_stale_notes(after: Scenario, before: Scenario, corrected: Man) -> Scenario:
    """Forget what was written down about a corrected man, and about each who now comes down somewhere else."""
    old, stale = results_of(before), dict[str, set[int]]()
    for key, man in results_of(after).items():
        is_the_corrected = man.squad.uid == corrected.squad.uid and (
            man.number == corrected.number or corrected.method.one_roll
        )
        if is_the_corrected or key not in old or old[key].at != man.at:
            stale.setdefault(man.squad.id, set()).add(man.number)
    for state in (after.game or Game()).units:
        kept = state.with_notes_on(set(range(1, len(state.dice) + 1)) - stale.get(state.id, set()))
        # A note names a captor, who may now be at his post, or away with someone else.
        landings = () if state.jumps_on == corrected.turn else state.landings
        after = game_state.with_state(after, replace(kept, fates=state.fates, landings=landings))
    return after


@command
class SetSeed(GameCommand):
    """Sets the seed of the dice that Jumpline rolls. A player who chose it could try one after another."""

    label, right = N_("Change seed"), Right.RUN_THE_GAME
    seed: int

    def applied(self, full: Scenario, view: View) -> Effect:
        is_new = self.seed != (full.game or Game()).seed
        return Effect(game_state.with_logged(game_state.with_game(full, seed=self.seed), "seed") if is_new else full)


def roll_command(now: Played, roll: Roll) -> Command:
    """Return the command for a roll. To go on rolling is to say that no enemy was beside the man before."""
    if (man := unanswered(now)) is None:
        return roll
    return Together([AnswerCapture(man.squad, man.number, captured=False), roll], called=roll.title)
