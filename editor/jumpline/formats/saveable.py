"""Whether a scenario could be saved and opened again, judged quickly enough to be asked after every edit."""

from collections import Counter

from jumpline.formats.scenario_schema import SCENARIO
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import KINDS, Named, Objective, changed_things
from jumpline.model.entities.forces import too_many_men
from jumpline.model.formations import is_under_itself
from jumpline.model.game import Game
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError


def refuse_unsaveable(before: Scenario, after: Scenario) -> None:
    """Raise InputError with the cause if `after` could not be saved and opened again.

    `before` is known to be sound, so only what differs from it is looked at.
    """
    try:
        SCENARIO.check(after, before)
    except ValueError as error:
        raise InputError(str(error)) from error
    if len(after.terrain) > limits.SHAPES:
        raise InputError(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES))
    if _oversized_squads(after) - _oversized_squads(before):
        raise InputError(too_many_men())
    _refuse_unknown_names(before, after)
    _refuse_circles(before, after)
    for kind in KINDS:
        if issubclass(kind, Named) and (twice := _repeated_ids(after, kind) - _repeated_ids(before, kind)):
            raise InputError(_("The id “{id}” is already in use.").format(id=min(twice)))


def _refuse_unknown_names(before: Scenario, after: Scenario) -> None:
    _gone, shapes = changed_things(before.terrain if before.terrain_types is after.terrain_types else (), after.terrain)
    if unknown := {after.board.ground, *(shape.type for shape in shapes)} - after.types.keys():
        raise InputError(_("“{type}” is neither built in nor listed under “terrain_types”.").format(type=min(unknown)))
    if unknown := {unit.drop for unit in after.units if unit.drop} - after.methods.keys():
        message = _("“{method}” is neither a shipped method nor listed under “drop_methods”.")
        raise InputError(message.format(method=min(unknown)))


def _refuse_circles(before: Scenario, after: Scenario) -> None:
    old, new = changed_things(before.divisions, after.divisions)
    were_circling = {each.uid for each in old if is_under_itself(before, each)}
    if any(is_under_itself(after, each) and each.uid not in were_circling for each in new):
        raise InputError(_("A formation cannot be part of itself."))


def _repeated_ids(scenario: Scenario, kind: type[Named]) -> set[str]:
    things = list(scenario.all_of(kind))
    if scenario.game and kind is Objective:
        things += scenario.game.objectives
    return {id for id, count in Counter(each.id for each in things).items() if count > 1}


def _oversized_squads(scenario: Scenario) -> set[int]:
    """Squads that are too large for the line that the game gives them."""
    game = scenario.game or Game()
    return {unit.uid for unit in scenario.units if unit.places > limits.JUMPING_MEN and game.unit(unit.id).jump}
