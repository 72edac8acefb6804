"""What the commands of a game share: the table of rights judges each, before anything else does."""

from collections.abc import Callable
from typing import ClassVar

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.knowledge import is_jumplines
from jumpline.model.played import played
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.rules.play.rights import Right, commands_unit, handles_unit, why_not
from jumpline.session.command import Command, command


@command
class GameCommand(Command):
    """A command that needs a right."""

    right: ClassVar[Right]
    also_designs: ClassVar[bool] = False  # with no game on, it changes the design

    def refusal(self, view: View) -> str | None:
        if view.game is None and self.also_designs:
            return self.fault(view)
        return why_not(view, self.right) or self.fault(view)

    def fault(self, view: View) -> str | None:
        """Say what is wrong with this very command, from one who has the right. May raise InputError."""
        return None


def own_unit(view: View, uid: int) -> Unit:
    """Return a unit that the viewer commands, as the game has left it. Raises InputError."""
    unit = _unit_if(commands_unit, view, uid)
    if view.view_of is not None and is_jumplines(view, unit):
        raise InputError(_("Jumpline plays that side."))
    return unit


def handled_unit(view: View, uid: int) -> Unit:
    """Return a unit whose figures and dice the viewer handles, as the game has left it. Raises InputError."""
    return _unit_if(handles_unit, view, uid)


def _unit_if(is_allowed: Callable[[View, Unit], bool], view: View, uid: int) -> Unit:
    unit = played(view).entity(uid)
    if not isinstance(unit, Unit) or not is_allowed(view, unit):
        raise InputError(_("It belongs to another side. Only that side or the umpire can change it."))
    return unit
