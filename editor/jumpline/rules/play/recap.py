"""Looking back over a game: the table as it was at the jump and after each turn, and who marched where.

The views here are for drawing only. They leave out what the design only planned, so that no picture shows both.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from jumpline.model.entities import Arrow, Unit
from jumpline.model.game import Game, PastTurn, UnitInPlay
from jumpline.model.geometry import Point, Polyline, ahead, bearing
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import Played, View
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.march.moves import objective_of
from jumpline.rules.play.conditions import is_over
from jumpline.rules.play.finding import secrets_given_away
from jumpline.rules.play.result import objectives_to_hold
from jumpline.rules.play.table import as_it_stands, at_the_end_of, is_destroyed, standings

_LEAST_STEP = 20  # dots. A casualty shifts the middle of a unit by less.
_PLANNED_MOVES = ("attack", "move", "retreat")  # kinds of arrow; the others mark out the ground


class UnitsTurn(NamedTuple):
    """What one unit with movement points was ordered to, and did, in one turn."""

    unit: Unit
    towards: Point | None
    at: Point
    marched: bool
    came_from: Point | None  # if it marched, and that is known
    removed: bool = False  # as a casualty, in this turn


def turns_of(view: View) -> list[int]:
    """List the turns that the game has ended or begun."""
    game = view.game or Game()
    return sorted({*(each.turn for each in game.past), game.turn})


def table_on_turn(view: View, turn: int) -> View:
    """Return the table at the end of a turn, or as it stands if that turn is not over."""
    is_current = turn == (view.game or Game()).turn and not is_over(view)
    table = _without_spent_secrets(_without_plans(at_the_end_of(view, turn)), view, turn)
    return table if is_current else _without_intentions(table, view)


def table_now(view: View) -> View:
    """Return the table as the game has left it. With no game, that is the design."""
    if view.game is None:
        return view
    table = _without_spent_secrets(_without_plans(as_it_stands(view)), view, view.game.turn)
    return _without_intentions(table, view) if is_over(view) else table


def _without_plans(table: View) -> View:
    return table.with_list("arrows", (each for each in table.arrows if each.kind not in _PLANNED_MOVES))


def _without_spent_secrets(table: View, view: View, turn: int) -> View:
    """Stop marking as secret the units that the enemy had seen whole by that turn."""
    spent = secrets_given_away(played(view), turn)
    units = (replace(unit, secret=False) if unit.id in spent else unit for unit in table.units)
    return table.with_list("units", units) if spent else table


def _without_intentions(table: View, view: View) -> View:
    """Take from a picture of the past the orders that stand now, and the lines that were never flown."""
    table = table.with_list("units", (unit for unit in table.units if unit.positions))
    return table.with_list("objectives", objectives_to_hold(view))


def table_at_the_jump(now: Played) -> View:
    """Return the table with each line that was flown, and the other units as they stood for the first."""
    men = resolve_game(now)
    flown = {man.squad.uid for man in men}
    table = _without_intentions(_without_plans(replace(now, game=None)), now)
    squads = (replace(unit.unplaced(), arrives=1) for unit in now.units if unit.uid in flown)
    return replace(table, units=(*_ground_troops_at_the_jump(now, men), *squads))


def _ground_troops_at_the_jump(now: Played, men: Sequence[Man]) -> Iterator[Unit]:
    turn = min((man.turn for man in men), default=1)
    game = now.game or Game()
    past = {each.turn: {state.id: state for state in each.units} for each in game.past}
    deployed = {state.id: state for state in game.deployed}
    for unit in now.units:
        if unit.jumps or unit.due > turn:
            continue
        if deployed and turn == game.first_turn:
            if state := deployed.get(unit.id):
                yield replace(unit, at=state.at, figures=state.figures, facing=state.facing or 0, arrives=1)
            continue
        before, after = (past.get(each, {}).get(unit.id) for each in (turn - 1, turn))
        captors = (man.captor.soldier for man in men if man.captor and man.turn == turn)
        posts = [soldier.at for soldier in captors if soldier.unit.uid == unit.uid]
        stood = _as_it_stood(unit, before or after, turn, posts)
        if stood.positions:
            yield replace(stood, arrives=1)


def _as_it_stood(unit: Unit, state: UnitInPlay | None, turn: int, posts: Sequence[Point]) -> Unit:
    """Put a unit back where a turn found it. The record leaves out its captors, who had left their `posts`."""
    if state is None:
        return unit
    stood = replace(unit, at=state.at, figures=state.figures, facing=state.facing or 0)
    if state.moved == turn and state.came_from and stood.centre:
        stood = stood.moved((state.came_from[0] - stood.centre[0], state.came_from[1] - stood.centre[1]))
    if set(stood.positions) <= set(unit.positions):
        return unit  # it has not moved since, and this has the figures that it lost too
    return replace(stood, figures=tuple(dict.fromkeys((*stood.figures, *posts)))) if stood.figures else stood


def has_anyone_moved(now: Played) -> bool:
    """Whether the players moved any unit or figure in Jumpline, as against only counting turns."""
    if any(state.moved or any(fate.at for fate in state.fates) for state in (now.game or Game()).units):
        return True
    places = {unit.uid: unit.positions for unit in now.units}
    stood = _ground_troops_at_the_jump(now, resolve_game(now))
    return any(places[unit.uid] and unit.positions != places[unit.uid] for unit in stood)


def marches_by_turn(view: View) -> dict[int, list[UnitsTurn]]:
    """Return, for each turn, what each unit in sight that has movement points was ordered to and did."""
    game, now = view.game or Game(), played(view)
    turns = list(game.past)
    if game.turn not in {each.turn for each in turns}:
        turns.append(_turn_so_far(now, game))
    # The enemy's movement points are secret, so his marching units are known by their orders and marches.
    marching = {state.id for turn in turns for state in turn.units if state.moved or state.towards}
    marching |= {unit.id for unit in now.units if unit.mp is not None or game.unit(unit.id).moved}
    marching |= {unit.id for unit in now.units if marching and unit.is_stand and is_destroyed(now, unit)}
    found: dict[int, list[UnitsTurn]] = {}
    for turn in turns:
        before = {each.unit.id: each.at for each in found.get(turn.turn - 1, ()) if not each.removed}
        found[turn.turn] = [
            _units_turn(view, unit, turn, state, before.get(unit.id))
            for state in turn.units
            if state.id in marching and (unit := view.find(Unit, state.id)) and (state.at or state.figures)
        ]
        found[turn.turn] += _removals(now, turn, marching, before)
    return found


def _removals(now: Played, turn: PastTurn, marching: set[str], before: dict[str, Point]) -> Iterator[UnitsTurn]:
    """Yield a record for each marching unit that began a turn on the table, and was destroyed in it."""
    left = {state.id for state in turn.units}
    for unit in now.units:
        was_there = unit.id in before or unit.due == turn.turn
        is_gone = bool(left) and unit.id not in left and is_destroyed(now, unit)
        if unit.id in marching and was_there and is_gone and unit.centre:
            yield UnitsTurn(unit, None, unit.centre, marched=False, came_from=None, removed=True)


def _turn_so_far(now: Played, game: Game) -> PastTurn:
    """Record the turn that is being played as if it ended now."""
    states = []
    for state in standings(now):
        in_play, objective = game.unit(state.id), objective_of(now, now.require(Unit, state.id))
        if in_play.moved == game.turn:
            state = replace(state, moved=game.turn, came_from=in_play.came_from)
        states.append(replace(state, towards=objective.at if objective else None))
    return PastTurn(turn=game.turn, units=tuple(states))


def _units_turn(view: View, unit: Unit, turn: PastTurn, state: UnitInPlay, before: Point | None) -> UnitsTurn:
    """Read one unit's record. `unit` is as designed, and `before` is where it ended the turn before."""
    at = replace(unit, at=state.at, figures=state.figures).centre
    assert at
    start = state.came_from or before or (unit.centre if turn.turn == unit.due else None)
    marched = state.moved == turn.turn
    if not any(each.moved for each in turn.units):  # a turn from an older file says only where everyone stood
        has_shifted = start is not None and view.board.cell_at(start) != view.board.cell_at(at)
        last_march = (view.game or Game()).unit(unit.id).moved or 0
        marched = has_shifted and last_march >= turn.turn and not any(each.towards for each in turn.units)
    return UnitsTurn(unit, state.towards, at, marched, start if marched else None)


def _ways_by_hand(now: Played) -> Iterator[tuple[Unit, list[Point]]]:
    """Yield each unit whose figures were moved, with the middle of it as it began and as it ended each turn."""
    game, least = now.game or Game(), _LEAST_STEP * Sizes.of(now.board).dot
    records = (game.deployed, *(each.units for each in game.past), standings(now))
    for unit in (unit for unit in now.units if game.unit(unit.id).moved):
        landed = tuple(man.at for man in resolve_game(now) if man.squad.uid == unit.uid and man.in_play)
        states = [UnitInPlay(id=unit.id, figures=landed), *(each for turn in records for each in turn)]
        way: list[Point] = []
        for state in (each for each in states if each.id == unit.id):
            middle = replace(unit, at=state.at, figures=state.figures).centre
            if middle and (not way or math.dist(way[-1], middle) > least):
                way.append(middle)
        if len(way) > 1:
            yield unit, way


def tracks(view: View) -> list[Arrow]:
    """Return an arrow for each unit that marched or was moved, through the places where it ended its turns."""
    ways: dict[Unit, list[Point]] = {}
    for records in marches_by_turn(view).values():
        for each in records:
            if each.came_from:
                ways.setdefault(each.unit, [each.came_from]).append(each.at)
    marched = {unit.uid for unit in ways}
    ways |= {unit: way for unit, way in _ways_by_hand(played(view)) if unit.uid not in marched}
    sizes = Sizes.of(view.board)
    arrows = []
    for unit, (*earlier, end) in ways.items():
        clear_of_its_stand = min(0.6 * max(unit.stand_size(sizes)), math.dist(earlier[-1], end) / 2)
        tip = ahead(end, bearing(end, earlier[-1]), clear_of_its_stand)
        arrows.append(Arrow(kind="move", path=Polyline([*earlier, tip]), side=unit.side, smooth=False))
    return arrows
