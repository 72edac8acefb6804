"""Whether a scenario could be saved and opened again, judged quickly enough to be asked after every edit."""

from collections import Counter

from jumpline.formats.scenario_schema import SCENARIO
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.entities import KINDS, Named, Objective, differing
from jumpline.model.entities.forces import too_many_men
from jumpline.model.formations import is_under_itself
from jumpline.model.game import Game
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError


def refuse_unsaveable(before: Scenario, after: Scenario) -> None:
    """Raises InputError with the cause. `before` is known to be sound, so only what differs from it is looked at."""
    try:
        SCENARIO.check(after, before)
    except ValueError as error:
        raise InputError(str(error)) from error
    if len(after.terrain) > limits.SHAPES:
        raise InputError(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES))
    if _oversized(after) - _oversized(before):
        raise InputError(too_many_men())
    shapes = differing(before.terrain if before.terrain_types is after.terrain_types else (), after.terrain)[1]
    if unknown := {after.board.ground, *(shape.type for shape in shapes)} - after.types.keys():
        raise InputError(_("“{type}” is neither built in nor listed under “terrain_types”.").format(type=min(unknown)))
    if unknown := {unit.drop for unit in after.units if unit.drop} - after.methods.keys():
        message = _("“{method}” is neither a shipped method nor listed under “drop_methods”.")
        raise InputError(message.format(method=min(unknown)))
    changed = differing(before.divisions, after.divisions)
    were_circling = {each.uid for each in changed[0] if is_under_itself(before, each)}
    if any(is_under_itself(after, each) and each.uid not in were_circling for each in changed[1]):
        raise InputError(_("A formation cannot be part of itself."))
    for kind in KINDS:
        if issubclass(kind, Named) and (twice := _repeated(after, kind) - _repeated(before, kind)):
            raise InputError(_("The id “{id}” is already in use.").format(id=min(twice)))


def _repeated(scenario: Scenario, kind: type[Named]) -> set[str]:
    things = (*scenario.all_of(kind), *(scenario.game.objectives if scenario.game and kind is Objective else ()))
    return {id for id, count in Counter(each.id for each in things).items() if count > 1}


def _oversized(scenario: Scenario) -> set[int]:
    """Squads that are too large for the line that the game gives them."""
    game = scenario.game or Game()
    return {unit.uid for unit in scenario.units if unit.places > limits.JUMPING_MEN and game.unit(unit.id).jump}
