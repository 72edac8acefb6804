"""The scenario as the game has left it."""

from dataclasses import replace

from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.memo import by_identity
from jumpline.model.scenario import Scenario


@by_identity(lambda scenario: (scenario,))
def played(scenario: Scenario) -> Scenario:
    """With the game's wind, lines, positions and objectives in place of the design's. Never saved."""
    game = scenario.game
    if game is None:
        return scenario
    objectives = {each.id: each.objective for each in game.divisions if each.objective}
    return replace(
        scenario,
        wind=scenario.wind if game.wind is None else replace(scenario.wind, towards=game.wind),
        units=tuple(_in_play(unit, game) for unit in scenario.units),
        divisions=tuple(
            replace(each, objective=objectives.get(each.id, each.objective)) for each in scenario.divisions
        ),
    )


def _in_play(unit: Unit, game: Game) -> Unit:
    state = game.unit(unit.id)
    if game.enemy_on_table and unit.side != game.side:
        unit = replace(unit, size=unit.men, at=None, figures=())
    elif state.at or state.figures:
        unit = replace(
            unit, at=state.at, figures=state.figures, facing=unit.facing if state.facing is None else state.facing
        )
    if state.jump or state.objective:
        unit = replace(unit, jump=state.jump or unit.jump, objective=state.objective or unit.objective)
    return unit
