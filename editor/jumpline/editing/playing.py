"""The moves of a game. Each changes only the `game:` block, never the design."""

from dataclasses import replace
from typing import Any

from jumpline.editing import edits
from jumpline.model.entities import Division, JumpLine, Named, Objective, Side, Unit
from jumpline.model.game import Dice, DivisionInPlay, Game, UnitInPlay
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import view_as
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.enemy import enemy_units
from jumpline.rules.jump.resolution import Man, in_jump_order, resolve_game


def with_game(scenario: Scenario, **changes: Any) -> Scenario:
    return replace(scenario, game=replace(scenario.game or Game(), **changes))


def with_unit(scenario: Scenario, id: str, **changes: Any) -> Scenario:
    game = scenario.game or Game()
    states = {each.id: each for each in game.units} | {id: replace(game.unit(id), **changes)}
    return with_game(scenario, units=tuple(each for each in states.values() if each != UnitInPlay(id=each.id)))


def with_division_objective(scenario: Scenario, id: str, objective: str | None) -> Scenario:
    states = {each.id: each for each in (scenario.game or Game()).divisions} | {
        id: DivisionInPlay(id=id, objective=objective)
    }
    return with_game(scenario, divisions=tuple(each for each in states.values() if each.objective))


def with_line(scenario: Scenario, squad: Unit, line: JumpLine) -> Scenario:
    """Into the game if one is being played, and otherwise into the design."""
    if scenario.game and scenario.game.stage:
        return with_unit(scenario, squad.id, jump=line)
    return edits.update(scenario, squad.uid, jump=line)


def new_game(scenario: Scenario, side: str | None, seed: int) -> Scenario:
    return replace(scenario, game=Game(stage="wind", side=side, seed=seed))


def lock_lines(scenario: Scenario) -> Scenario:
    """The wind and the lines are copied into the game, so that no later change to the design moves them."""
    now = played(scenario)
    for squad in in_jump_order(now):
        scenario = with_unit(scenario, squad.id, jump=squad.jump)
    return with_game(scenario, stage="deploy", wind=now.wind.heading)


def next_to_jump(now: Scenario) -> tuple[Unit, int] | None:
    """The squad, and how many of its men have gone. `now` is as played."""
    game = now.game or Game()
    squads = (squad for squad in in_jump_order(now) if game.side in (None, squad.side))
    return next(((squad, gone) for squad in squads if (gone := len(game.unit(squad.id).dice)) < squad.men), None)


def on_true_ground(full: Scenario, view: Scenario) -> Scenario:
    """The view as played, with the secret terrain too: a man finds it by landing on it. Never drawn."""
    if view.terrain is full.terrain:
        return played(view)
    return replace(played(view), terrain=full.terrain, terrain_types=full.terrain_types)


def with_roll(full: Scenario, squad: Unit, dice: Dice) -> Scenario:
    """One more man jumps. Where his side's view would get his capture wrong, the true answer is written down."""
    rolled = (*(full.game or Game()).unit(squad.id).dice, dice)
    full = with_unit(full, squad.id, dice=rolled)
    views = (full, view_as(full, full.view_of or squad.side))
    true, seen = (_man(on_true_ground(full, each), squad, len(rolled)) for each in views)
    return full if true.outcome == seen.outcome else with_answer(full, true, true.outcome == Outcome.CAPTURED)


def _man(now: Scenario, squad: Unit, number: int) -> Man:
    return next(man for man in resolve_game(now) if (man.squad.id, man.number) == (squad.id, number))


def with_answer(scenario: Scenario, man: Man, captured: bool) -> Scenario:
    key = "captured" if captured else "free"
    return with_unit(
        scenario, man.squad.id, **{key: (*getattr((scenario.game or Game()).unit(man.squad.id), key), man.number)}
    )


def needs_answer(full: Scenario, man: Man) -> bool:
    """Whether only the real table can say if a soldier is beside him."""
    state = (full.game or Game()).unit(man.squad.id)
    unplaced = any(not unit.positions for unit in enemy_units(played(full), man.squad.side, man.turn))
    return man.fit and unplaced and man.number not in state.captured + state.free


def without_answer(scenario: Scenario, man: Man) -> Scenario:
    state = (scenario.game or Game()).unit(man.squad.id)
    captured, free = (tuple(n for n in numbers if n < man.number) for numbers in (state.captured, state.free))
    return with_unit(scenario, state.id, captured=captured, free=free)


def without_roll(scenario: Scenario, man: Man) -> Scenario:
    dice = (scenario.game or Game()).unit(man.squad.id).dice
    return with_unit(without_answer(scenario, man), man.squad.id, dice=dice[: man.number - 1])


def following_the_design(before: Scenario, after: Scenario) -> Scenario:
    """What the game refers to keeps up with an edit that renamed or removed it."""
    game = after.game
    if game is None:
        return after

    def now(kind: type[Named], id: str | None) -> Any:
        old = before.find(kind, id)
        return next((each.id for each in after.all_of(kind) if each.uid == old.uid), None) if old else id

    units = (replace(each, id=now(Unit, each.id), objective=now(Objective, each.objective)) for each in game.units)
    divisions = (
        DivisionInPlay(id=now(Division, each.id), objective=now(Objective, each.objective)) for each in game.divisions
    )
    kept = replace(
        game,
        side=now(Side, game.side),
        units=tuple(each for each in units if each.id),
        divisions=tuple(each for each in divisions if each.id),
    )
    return after if kept == game else replace(after, game=kept)
