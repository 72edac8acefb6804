"""Writing into the `game:` block. Who may do so, and when, is for the session's commands to say."""

from dataclasses import replace
from typing import Any

from jumpline.editing import edits
from jumpline.model.arrival import ArrivalTurn
from jumpline.model.content import C
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import DivisionInPlay, Fate, Game, Happening, Logged, UnitInPlay


def with_game(scenario: C, **changes: Any) -> C:
    """Set some fields of the game, starting one if there is none."""
    return replace(scenario, game=replace(scenario.game or Game(), **changes))


def with_unit(scenario: C, id: str, **changes: Any) -> C:
    """Set some fields of a unit's state in the game."""
    return with_state(scenario, replace((scenario.game or Game()).unit(id), **changes))


def with_state(scenario: C, state: UnitInPlay) -> C:
    """Replace a unit's whole state in the game. One that says nothing is left out."""
    states = {each.id: each for each in (scenario.game or Game()).units} | {state.id: state}
    return with_game(scenario, units=tuple(each for each in states.values() if each != UnitInPlay(id=each.id)))


def with_fate(scenario: C, id: str, fate: Fate) -> C:
    """Replace what has become of one figure. A fate that says nothing is left out."""
    fates = {each.man: each for each in (scenario.game or Game()).unit(id).fates} | {fate.man: fate}
    return with_unit(scenario, id, fates=tuple(fates[man] for man in sorted(fates) if fates[man] != Fate(man=man)))


def with_logged(scenario: C, what: Happening, **details: Any) -> C:
    game = scenario.game or Game()
    return with_game(scenario, log=(*game.log, Logged(turn=game.turn, what=what, **details)))


def with_division_objective(scenario: C, id: str, objective: str | None) -> C:
    states = {each.id: each for each in (scenario.game or Game()).divisions}
    states[id] = DivisionInPlay(id=id, objective=objective)
    return with_game(scenario, divisions=tuple(each for each in states.values() if each.objective))


def with_line(scenario: C, squad: Unit, line: JumpLine, turn: ArrivalTurn | None = None) -> C:
    """Give a squad a jump line, and any new turn: in the game if one is being played, and otherwise in the design."""
    if scenario.game:
        state = scenario.game.unit(squad.id)
        settled = state.jumps_on or (squad.due if state.dice else None)
        return with_unit(scenario, squad.id, jump=line, jumps_on=settled if turn is None else turn)
    return edits.update(scenario, squad.uid, jump=line, **({} if turn is None else {"arrives": turn}))


def with_activated(scenario: C, squad: Unit) -> C:
    """Have a squad jump next, on its line and in this turn."""
    game = scenario.game or Game()
    scenario = with_unit(scenario, squad.id, jump=squad.jump, jumps_on=game.turn)
    return with_game(scenario, activated=(*game.activated, squad.id))
