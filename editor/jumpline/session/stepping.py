"""Taking a game from one step to the next, and doing what lies between: the lock, the reveal and the end of a turn."""

from dataclasses import replace

from jumpline.editing import forces, game_state
from jumpline.editing.orders import with_due_orders_in_effect
from jumpline.model.entities import Entry, Unit
from jumpline.model.game import Game, PastTurn, Step, UnitInPlay
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import Played
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.resolution import in_jump_order
from jumpline.rules.march.moves import objective_of
from jumpline.rules.play.conditions import follows_lines
from jumpline.rules.play.steps import first_stop_from, is_last_turn, step_after
from jumpline.rules.play.table import standings
from jumpline.session.sightings import with_found_noted
from jumpline.session.views import view_as


def whole_game(full: Scenario) -> Played:
    """Return all that there is to know, with the game laid over it."""
    return played(view_as(full, None))


def at_step(full: Scenario, step: Step) -> Scenario:
    """Put the game at this step, or at the first after it that the scenario needs."""
    stop = first_stop_from(whole_game(full), step)
    return game_state.with_game(full, step=stop.step, waiting=stop.sides, sent=())


def with_side_done(full: Scenario, side: str | None, seed: int) -> Scenario:
    """End a side's part in this step, and go on if it was the last. `seed` is for the dice, if the lines are locked."""
    game = full.game or Game()
    if others := tuple(each for each in game.waiting if each != side):
        return game_state.with_game(full, waiting=others)
    if game.step == "moves":
        return _with_next_turn(full)
    if game.step == "lines":
        full = _with_lines_locked(full, seed)
    step = step_after(game.step)
    is_deployed = game.step == "deploy" or (step == "deploy" and first_stop_from(whole_game(full), step).step != step)
    if is_deployed and follows_lines(whole_game(full)):
        full = game_state.with_game(full, revealed=True, deployed=standings(whole_game(full)))
    return at_step(full, step)


def with_choice_done(full: Scenario, seed: int) -> Scenario:
    """Go on from Jumpline's choice. If only its own squads jump, that locks the lines."""
    now = whole_game(full)
    if first_stop_from(now, "lines").step == "lines" or not any(unit.jumps for unit in now.units):
        return at_step(full, "lines")
    return with_side_done(game_state.with_game(full, step="lines", waiting=()), None, seed)


def _with_lines_locked(full: Scenario, seed: int) -> Scenario:
    """Copy the wind and the lines into the game, so that no later change to the design moves them."""
    now, game = whole_game(full), full.game or Game()
    for squad in in_jump_order(now):
        # A jump that was planned for a turn gone by happens now, among the soldiers who have come since.
        turn = squad.due if game.unit(squad.id).dice else max(squad.due, game.turn)
        full = game_state.with_unit(full, squad.id, jump=line_of(squad), jumps_on=turn)
    return game_state.with_game(full, wind=now.wind.heading, seed=seed)


def _with_next_turn(full: Scenario) -> Scenario:
    if is_last_turn(whole_game(full)):
        return with_game_over(full)
    full = _with_turn_recorded(full)
    full = game_state.with_game(full, turn=(full.game or Game()).turn + 1)
    return at_step(_with_arrivals_at_their_entries(with_due_orders_in_effect(full)), "orders")


def _with_arrivals_at_their_entries(full: Scenario) -> Scenario:
    """Put each unit that comes this turn, and has an entry but no position, just inside its entry."""
    now, game = whole_game(full), full.game or Game()
    column = now.with_list("units", (unit for unit in now.units if unit.due == game.turn))
    for unit in column.units:
        entry = now.find(Entry, unit.entry)
        if entry and not (unit.jumps or unit.positions or unit.side in game.on_table):
            placed = forces.arriving_through(column, unit, entry)
            column = column.with_list("units", (placed if each.uid == unit.uid else each for each in column.units))
            facing = placed.facing if placed.at else None
            full = game_state.with_unit(full, unit.id, at=placed.at, figures=placed.figures, facing=facing)
    return full


def with_game_over(full: Scenario) -> Scenario:
    """End the game where it is. With none, make one that is over, for the result of a game played elsewhere."""
    if full.game and full.game.step in ("orders", "jump", "moves"):
        full = game_state.with_game(_with_turn_recorded(full), revealed=True)
    return at_step(game_state.with_game(full, hiding=()), "over")


def _with_turn_recorded(full: Scenario) -> Scenario:
    """Note where the map has everyone at the end of this turn, and how the marching units came there."""
    now, game = whole_game(full), full.game or Game()
    states = (with_found_noted(now, each) for each in standings(now))
    ended = PastTurn(turn=game.turn, revealed=game.revealed, units=tuple(_with_march(now, each) for each in states))
    return game_state.with_game(full, past=(*game.past, ended))


def _with_march(now: Played, standing: UnitInPlay) -> UnitInPlay:
    unit, game = now.require(Unit, standing.id), now.game or Game()
    if unit.mp is None or game.counter_only:
        return standing
    objective, state = objective_of(now, unit), game.unit(unit.id)
    standing = replace(standing, towards=objective.at if objective else None)
    return replace(standing, moved=game.turn, came_from=state.came_from) if state.moved == game.turn else standing
