"""Play by mail: the umpire sends a side its file, and takes back what its player did in it.

A file carries the stamp of the state that it was made from. If the game has changed since, the file is refused. If not,
whatever differs between it and the side's view is the player's doing, and is repeated as that side's own commands, so
that every right and rule holds.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from jumpline.checks.deployment_checks import warnings_before_going_on
from jumpline.editing import game_state
from jumpline.formats.markdown import without_comments
from jumpline.formats.story import with_story_changed
from jumpline.i18n import N_, _
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played, View
from jumpline.problems import InputError
from jumpline.rules.play.rights import Right
from jumpline.rules.play.steps import sides_to_act
from jumpline.session.applying import Draft, try_command
from jumpline.session.command import Effect, command
from jumpline.session.game_command import GameCommand
from jumpline.session.game_commands import fault_in_ending
from jumpline.session.mailed_acts import Act, acts_in
from jumpline.session.mailed_extras import extras_in
from jumpline.session.mailed_secrets import with_secrets_met
from jumpline.session.stamps import stamp_of
from jumpline.session.stepping import whole_game, with_side_done
from jumpline.session.views import view_as


class Errand(NamedTuple):
    """What the umpire has to do next about one side."""

    side: Side
    is_sent: bool  # its player has a file of the game as it now is, so it is to be taken back


def errands(full: Scenario) -> list[Errand]:
    """List the sides that the game waits for, with those first that have no file yet."""
    sent, whole = (full.game or Game()).sent, view_as(full, None)
    sides = (side for id in sides_to_act(whole) if (side := whole.find(Side, id)))
    found = [Errand(side, bool(sent) and stamp_of(view_as(full, side.id)) in sent) for side in sides]
    return sorted(found, key=lambda each: each.is_sent)


@command
class NoteSent(GameCommand):
    """Notes that a side has been sent the game as it now is."""

    label, right = N_("Send a side its file"), Right.RUN_THE_GAME
    side: str

    def applied(self, full: Scenario, view: View) -> Effect:
        stamps = (*(full.game or Game()).sent, stamp_of(view_as(full, self.side)))
        return Effect(game_state.with_game(full, sent=tuple(dict.fromkeys(stamps))))


@dataclass(frozen=True)
class Reply:
    """A file that a player has sent back, compared with the game."""

    side: Side
    stamp: str  # of the state that it was compared with
    acts: tuple[Act, ...]  # those that are left out have a fault
    extras: tuple[str, ...]
    fault: str | None  # why the side's step cannot end with what is left
    warnings: tuple[str, ...] = ()  # of what it would leave undone


def read_reply(full: Scenario, returned: Scenario) -> Reply:
    """Compare a returned file with the game. Raises InputError if it is not an answer to the game as it now is."""
    if returned.view_of is None:
        raise InputError(_("This is a whole scenario, not a side’s file. Choose the file that the player sent back."))
    side = full.require(Side, returned.view_of)
    view = view_as(full, side.id)
    ours, theirs, stamp = played(view), played(view_as(returned, None)), stamp_of(view)
    if refusal := _why_out_of_place(ours, theirs, side) or _why_stale(ours, theirs, stamp, full.game or Game()):
        raise InputError(refusal)
    after, acts = _repeat_acts(full, side.id, acts_in(ours, theirs))
    extras = extras_in(with_story_changed(ours, without_comments), with_story_changed(theirs, without_comments))
    if (theirs.game or Game()).sent_from is None:
        extras.insert(0, _("This file does not say what it was made from, so check that each change is the player’s."))
    left = played(view_as(after, side.id))
    acts = tuple(with_secrets_met(act, side.id, whole_game(full)) for act in acts)
    return Reply(
        side, stamp, acts, tuple(extras), fault_in_ending(left, side.id), tuple(warnings_before_going_on(left))
    )


def _why_out_of_place(ours: Played, theirs: Played, side: Side) -> str | None:
    """Say so if a file is from another game, turn or step, or its side has nothing to send."""
    here, there = ours.game or Game(), theirs.game
    if there and there.id and there.id != here.id:
        return _("This file is from another game, of “{name}”.").format(name=theirs.title)
    if there and there.turn != here.turn:
        message = _("This file is from turn {theirs}, and the game is at turn {ours}.")
        return message.format(theirs=there.turn, ours=here.turn)
    if side.id not in sides_to_act(ours):
        return _("The game is not waiting for a file from {side}.").format(side=side.title)
    return None


def _why_stale(ours: Played, theirs: Played, stamp: str, whole: Game) -> str | None:
    """Say so if the game has changed since a file was made."""
    here, there = ours.game or Game(), theirs.game or Game()
    is_current = there.sent_from == stamp if there.sent_from else _seems_current(here, there)
    if is_current:
        return None
    if stamp in whole.sent:
        return _("The game has changed since this file was sent. Open the answer to the one that you sent since.")
    return _("The game has changed since this file was sent. Send the side its file again.")


def _seems_current(here: Game, there: Game) -> bool:
    """Judge a file of an earlier release, which has no stamp, by its step and its dice.

    Its player could draw lines with no game on, or lock them himself. And the jump was a part of his move.
    """
    if here.step == "lines":
        return True
    same_step = here.step == ("moves" if there.step == "jump" else there.step)
    return same_step and there.log == here.log and all(there.unit(each.id).dice == each.dice for each in here.units)


def _repeat_acts(full: Scenario, side: str, acts: Iterable[Act]) -> tuple[Scenario, tuple[Act, ...]]:
    """Give each act as that side's own command, on the result of the last. One that is refused gets its fault."""
    draft, judged = Draft(full, side, view_as(full, side)), []
    for act in acts:
        try:
            draft = draft if act.fault else try_command(act.command, draft)
        except InputError as error:
            judged.append(act._replace(fault=str(error)))
        else:
            judged.append(act)
    return draft.scenario, tuple(judged)


@command
class TakeReply(GameCommand):
    """Takes what a player did in his file, and ends his side's part in the step."""

    label, right = N_("Take a side’s file"), Right.RUN_THE_GAME
    reply: Reply
    seed: int = 1  # for the dice if this locks the lines, so that no player can foretell them

    @property
    def is_final(self) -> bool:
        return True

    def fault(self, view: View) -> str | None:
        if self.reply.side.id not in sides_to_act(view):
            return _("The game is not waiting for a file from {side}.").format(side=self.reply.side.title)
        return self.reply.fault

    def applied(self, full: Scenario, view: View) -> Effect:
        side = self.reply.side.id
        if stamp_of(view_as(full, side)) != self.reply.stamp:
            raise InputError(_("The game has changed since this file was sent. Send the side its file again."))
        full, _acts = _repeat_acts(full, side, self.reply.acts)
        return Effect(with_side_done(full, side, self.seed))
