"""What Jumpline does for the sides that it plays: its secret choice, and calling its squads to jump."""

import random
from dataclasses import replace
from functools import partial

from jumpline.editing import forces, game_state
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.knowledge import is_jumplines
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import TABLE
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered
from jumpline.rules.play.finding import in_a_row
from jumpline.session.stepping import whole_game
from jumpline.session.views import view_as


def with_choice_made(full: Scenario, progress: Progress) -> Scenario:
    """Write each of Jumpline's sides' lines and posts into the game.

    Each chooses from its own view. Its luck comes from the game's seed, so to ask again is to get the same answer.
    """
    from jumpline.planning.secret_choice import choose  # the planners would slow opening

    game, chosen = full.game or Game(), full
    for number, side in enumerate(game.jumpline_plays):
        share = part_of(progress, number / len(game.jumpline_plays), (number + 1) / len(game.jumpline_plays))
        luck = random.Random(f"{game.seed} plays {side}")
        for unit in choose(played(view_as(full, side)), side, partial(_formed, full.board), luck, share):
            figures = tuple(unit.figures[n] for n in in_a_row(unit.figures))
            state = replace(game.unit(unit.id), jump=unit.jump, at=unit.at, figures=figures)
            chosen = game_state.with_state(chosen, replace(state, facing=unit.facing) if unit.at else state)
    return chosen


def _formed(board: Board, unit: Unit) -> Unit:
    is_too_many = unit.figure_count > limits.STANDS
    return forces.place_unit(board, replace(unit, shown_as="symbol") if is_too_many else unit, (0.0, 0.0))


def with_jumplines_squad_activated(full: Scenario) -> Scenario:
    """Have the next of Jumpline's squads that is due jump, as soon as the table is ready for it."""
    if full.game is None or not full.game.jumpline_plays or full.game.step != "jump" or full.view_of:
        return full
    now = whole_game(full)
    squad = next((each for each in ready_to_jump(now) if is_jumplines(now, each)), None)
    if squad is None or next_to_jump(now) or unanswered(played(view_as(full, TABLE))):
        return full
    return game_state.with_activated(full, squad)
