"""What is wrong in a `game:` block that was written or changed by hand."""

from collections.abc import Iterator
from dataclasses import replace

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import too_many_men
from jumpline.model.game import UnitInPlay
from jumpline.model.view import Played
from jumpline.problems import Problem, Severity
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.resolution import too_many_rolls
from jumpline.rules.play.result import faults_in_losses


def game_problems(now: Played) -> Iterator[Problem]:
    for state in now.game.units if now.game else ():
        if squad := now.find(Unit, state.id):
            for severity, message in _faults(now, squad, state):
                yield Problem(message, severity, subject=squad.uid, key="game")
    if now.game and now.game.result:
        for unit, message in faults_in_losses(now, now.game.result.losses):
            yield Problem(message, subject=unit.uid, key="game")


def _faults(now: Played, squad: Unit, state: UnitInPlay) -> Iterator[tuple[Severity, str]]:
    if state.jump and squad.places > limits.JUMPING_MEN:
        yield "error", f"{squad.title}: {too_many_men()}"
    if len(state.dice) > squad.places:
        yield "error", too_many_rolls(squad, len(state.dice))
    if fault := next(filter(None, map(method_of(now, squad).fault_in, state.dice)), None):
        yield "error", f"{squad.title}: {fault}"
    if state.dice and squad.jump is None:
        yield "error", _("“{unit}” has dice, but no jump line.").format(unit=squad.title)
    if state.dice and now.wind.heading is None:
        yield "error", _("“{unit}” has dice, but the wind is not rolled.").format(unit=squad.title)
    of_the_jump = replace(state, fates=())  # any figure may be moved or removed, whether or not it jumped
    if of_the_jump != of_the_jump.with_notes_on(range(1, len(state.dice) + 1)) or set(state.captured) & set(state.free):
        message = _("“{unit}” has a man listed as captured or free who has not jumped, or listed as both.")
        yield "warning", message.format(unit=squad.title)
