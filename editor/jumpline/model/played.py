"""The scenario as the game has left it."""

from dataclasses import replace

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.memo import by_identity
from jumpline.model.orders import as_ordered
from jumpline.model.skirmish import is_lone_man
from jumpline.model.view import Played, View


@by_identity(lambda view: (view,))
def played(view: View) -> Played:
    """Lays the game's wind, lines, arrivals, positions and orders over a view of the design."""
    if isinstance(view, Played):
        return view
    now, game = replace(view.recast(Played), mailed=view.mailed), view.game
    if game is None:
        return now
    orders = {each.id: each.objective for each in game.divisions if each.objective}
    now = replace(
        now,
        wind=view.wind if game.wind is None else replace(view.wind, towards=game.wind),
        units=tuple(_in_play(view.board, unit, game) for unit in view.units),
        divisions=tuple(replace(each, objective=orders.get(each.id, each.objective)) for each in view.divisions),
        objectives=(*view.objectives, *game.objectives),
    )
    return as_ordered(now, game.turn)  # in a file whose turn was typed, some may be overdue


def is_removed(scenario: Content, unit: Unit, figure: int) -> bool:
    """Whether the game has taken that figure, counted from 0, off the table."""
    game = scenario.game
    return bool(game and game.units and game.unit(unit.id).fate_of(figure + 1).removed)


def _in_play(board: Board, unit: Unit, game: Game) -> Unit:
    state = game.unit(unit.id)
    if unit.side in game.on_table and not state.moved:
        unit = unit.unplaced()
    elif state.at or state.figures:
        unit = replace(
            unit, at=state.at, figures=state.figures, facing=unit.facing if state.facing is None else state.facing
        )
    if state.jump or state.objective:
        unit = replace(unit, jump=state.jump or unit.jump, objective=state.objective or unit.objective)
    if turn := state.jumps_on or state.arrives:
        unit = replace(unit, arrives=turn)
    if state.men and unit.roster:
        order = dict.fromkeys((*state.men, *range(1, len(unit.roster) + 1)))
        unit = replace(unit, roster=tuple(map(unit.name_of_man, order)))
    return replace(unit, shown_as="figures") if is_lone_man(board, unit) else unit
