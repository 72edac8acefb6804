"""The one list of a game's steps: which of them a scenario needs, in what order, and which sides do each.

The wind, Jumpline's choice, the lines and the deployment come once. Then each turn has orders, a jump and moves, as far
as it needs them. No step waits for a side that Jumpline plays.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from jumpline.model.entities import Unit
from jumpline.model.game import STEPS, Game, Step
from jumpline.model.knowledge import deploys_openly, is_jumplines, lone_player
from jumpline.model.view import Played, View
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered

Sides = tuple[str, ...]
EVERYBODY: Sides = ()  # a step that the players do together


class Stop(NamedTuple):
    """A step, with the sides that must do it."""

    step: Step
    sides: Sides


def _sides_with(now: Played, units: Iterable[Unit]) -> Sides:
    """List the sides that have any of these units, with the paratroops first."""
    owners = {unit.side for unit in units}
    jumping = {unit.side for unit in now.units if unit.jumps}
    return tuple(sorted((side.id for side in now.sides if side.id in owners), key=lambda id: id not in jumping))


def _people_with(now: Played, units: Iterable[Unit]) -> Sides:
    return _sides_with(now, (unit for unit in units if not is_jumplines(now, unit)))


def _jumping_sides(now: Played) -> Sides:
    return _sides_with(now, (unit for unit in now.units if unit.jumps))


def _wind(now: Played) -> Sides | None:
    return EVERYBODY if _jumping_sides(now) and now.wind.heading is None else None


def _choice(now: Played) -> Sides | None:
    return EVERYBODY if (now.game or Game()).jumpline_plays else None


def _lines(now: Played) -> Sides | None:
    return _people_with(now, (unit for unit in now.units if unit.jumps)) or None


def _deploy(now: Played) -> Sides | None:
    jumping = _jumping_sides(now)
    if not jumping:  # a hidden side must be on the map before another person looks for it
        unplaced = (unit for unit in now.units if unit.due == 1 and not (unit.positions or unit.entry))
        hidden = _people_with(now, (unit for unit in unplaced if not deploys_openly(now, unit)))
        return hidden if hidden and len(now.sides) > 1 and not lone_player(now) else None
    defenders = (unit for unit in now.units if not unit.jumps and any(side != unit.side for side in jumping))
    return _people_with(now, defenders) or None


def _orders(now: Played) -> Sides | None:
    if (now.game or Game()).counter_only:
        return None
    # Orders are secret, so their order does not matter. This way the side that moves first keeps the laptop.
    return _people_with(now, (unit for unit in now.units if unit.mp is not None))[::-1] or None


def _jump(now: Played) -> Sides | None:
    return EVERYBODY if next_to_jump(now) or ready_to_jump(now) or unanswered(now) else None


def _moves(now: Played) -> Sides | None:
    game = now.game or Game()
    if player := lone_player(now):  # in his own view, since he has nobody to hide it from
        return (player,)
    all_in_sight = all(unit.mp is None and not unit.secret for unit in now.units) and (
        game.revealed or all(side.deployment == "open" for side in now.sides)
    )
    if game.counter_only or (all_in_sight and not game.by_mail):
        return EVERYBODY
    return _people_with(now, now.units)


# Each gives the sides that do the step, or None if this game or turn has no need of it.
_SIDES: dict[Step, Callable[[Played], Sides | None]] = {
    "wind": _wind,
    "choice": _choice,
    "lines": _lines,
    "deploy": _deploy,
    "orders": _orders,
    "jump": _jump,
    "moves": _moves,
}


def first_stop_from(now: Played, step: Step) -> Stop:
    """Find the first step that is needed, of this one and those after it in the turn. `now` is the umpire's view."""
    for each in STEPS[STEPS.index(step) : -1]:
        if (sides := _SIDES[each](now)) is not None:
            return Stop(each, sides)
    return Stop("over", EVERYBODY)


def step_after(step: Step) -> Step:
    return STEPS[STEPS.index(step) + 1]


def sides_to_act(view: View) -> Sides:
    """List the sides that may act now. They move one after another, but make their secret choices at the same time."""
    game = view.game or Game()
    return game.waiting[:1] if game.step == "moves" else game.waiting


def side_to_act(view: View) -> str | None:
    """Return the viewer's side if it may act now, or else the first that may. None if the step is everybody's."""
    sides = sides_to_act(view)
    return view.view_of if view.view_of in sides else next(iter(sides), None)


def is_last_turn(view: View) -> bool:
    return view.game is not None and view.turns is not None and view.game.turn >= view.turns


def ends_the_game(view: View) -> bool:
    """Whether the game is over once this side's part in this step is."""
    game = view.game or Game()
    return game.step == "moves" and len(game.waiting) <= 1 and is_last_turn(view)
