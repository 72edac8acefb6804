"""Games as formats 1 and 2 saved them, with a `stage` and a `phase`, and how each becomes a game with a `step`."""

from dataclasses import dataclass, fields, replace
from typing import Any

from jumpline.formats.nodes import Node
from jumpline.formats.records import child
from jumpline.model.entities import Unit
from jumpline.model.game import Game, Step
from jumpline.model.scenario import Scenario


@dataclass(frozen=True, kw_only=True)
class WrittenGame(Game):
    """A game as a file of any format may put it."""

    step: Step | None = None  # type: ignore[assignment]
    stage: str | None = None  # of the jump: wind, lines, deploy or jump
    phase: str | None = None  # of the turn: setup, orders, moves or over
    side: str | None = None  # the one that jumps
    to_act: str | None = None
    enemy_on_table: bool = False

    @classmethod
    def of(cls, game: Game) -> "WrittenGame":
        return game if isinstance(game, WrittenGame) else cls(**_values_of(game))


def _values_of(game: Game) -> dict[str, Any]:
    return {each.name: getattr(game, each.name) for each in fields(Game)}


def convert_game(scenario: Scenario) -> Scenario:
    """Give the game that was read its step, working that out if the file does not state one."""
    written = scenario.game
    if not isinstance(written, WrittenGame):
        return scenario
    values = _values_of(written)
    if written.step is None or written.stage or written.phase:
        jumpers = (
            [written.side] if written.side else _sides_of(scenario, [unit for unit in scenario.units if unit.jumps])
        )
        others = [side.id for side in scenario.sides if side.id not in jumpers]
        step = _step_of(scenario, written, has_jump=bool(jumpers))
        values |= {
            "step": step,
            "waiting": tuple(_sides_to_wait_for(scenario, written, step, jumpers, others)),
            "revealed": written.revealed or written.stage == "jump",
            "on_table": tuple(others) if written.enemy_on_table else written.on_table,
        }
    return replace(scenario, game=Game(**values))


def with_jumps_on_their_turns(scenario: Scenario, units: list[Node]) -> Scenario:
    """Settle the turn of each jump that a game leaves unstated, where it is not the unit's turn of arrival.

    `units` are the units as the file puts them. A squad that has jumped on a line with no turn did so on turn 1. And
    an earlier format's line in the game took no turn from the line in the design.
    """
    game = scenario.game
    if not isinstance(game, WrittenGame):
        return scenario
    states = {each.id: each for each in game.units}
    for unit, node in zip(scenario.units, units, strict=True):
        state = states.get(unit.id)
        if state is None or state.jumps_on or not isinstance(unit.arrives, int) or unit.arrives == 1:
            continue
        turn_on_line = _has_value(child(node, "jump"), "turn")
        has_jumped = state.dice and unit.jump and not turn_on_line
        was_brought_forward = state.jump and game.step is None and not _has_value(node, "arrives")
        if has_jumped or was_brought_forward:
            states[unit.id] = replace(state, jump=state.jump or unit.jump, jumps_on=1)
    return replace(scenario, game=replace(game, units=tuple(states.values())))


def _has_value(node: Node | None, key: str) -> bool:
    value = child(node, key)
    return value is not None and not value.is_null


def _turn_of(game: Game, squad: Unit) -> int:
    return game.unit(squad.id).jumps_on or squad.due


def _sides_of(scenario: Scenario, units: list[Unit]) -> list[str]:
    return [side.id for side in scenario.sides if any(unit.side == side.id for unit in units)]


def _step_of(scenario: Scenario, game: WrittenGame, *, has_jump: bool) -> Step:
    if game.phase == "over" or game.result:
        return "over"
    if game.phase == "orders":
        return "orders"
    if game.stage == "jump" or game.phase == "moves":
        is_the_paratroops_move = game.to_act in (None, game.side)
        is_unfinished = _has_men_due(scenario, game) or _may_await_an_answer(scenario, game)
        return "jump" if is_the_paratroops_move and is_unfinished else "moves"
    if game.stage == "deploy" or any(each.dice for each in game.units):  # locked, and not yet revealed
        return "deploy"
    if game.stage is None and not has_jump:
        return "moves"
    is_unrolled = game.wind is None and scenario.wind.heading is None
    return "wind" if game.stage == "wind" or is_unrolled else "lines"


def _has_men_due(scenario: Scenario, game: Game) -> bool:
    """Whether any squad has men in the air whose turn to jump has come. Format 1 let any squad begin early."""
    for unit in scenario.units:
        state = game.unit(unit.id)
        line = state.jump or unit.jump
        if line and (_turn_of(game, unit) <= game.turn or state.dice) and len(state.dice) < unit.places:
            return True
    return False


def _may_await_an_answer(scenario: Scenario, game: WrittenGame) -> bool:
    """Whether an enemy is off the map, and the table has not been asked about every man who jumped in this turn."""
    enemies = (unit for unit in scenario.units if unit.side != game.side and not unit.jumps)
    unplaced = (unit for unit in enemies if not (unit.positions or game.unit(unit.id).at or game.unit(unit.id).figures))
    if not game.enemy_on_table and not any(unit.due <= game.turn for unit in unplaced):
        return False
    for unit in scenario.units:
        state = game.unit(unit.id)
        line = state.jump or unit.jump
        if line and _turn_of(game, unit) == game.turn and len(state.dice) > len({*state.captured, *state.free}):
            return True
    return False


def _sides_to_wait_for(
    scenario: Scenario, game: WrittenGame, step: Step, jumpers: list[str], others: list[str]
) -> list[str]:
    if step == "lines":
        return jumpers
    if step == "deploy":
        return [] if game.enemy_on_table else others
    if step not in ("orders", "moves"):
        return []
    sides = [*jumpers, *others]
    if game.to_act in sides:
        sides = sides[sides.index(game.to_act) :]
    marching = _sides_of(scenario, [unit for unit in scenario.units if unit.mp is not None])
    return [side for side in sides if step == "moves" or side in marching]
