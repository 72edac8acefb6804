"""The jump itself, man by man."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jumpline.i18n import _, ngettext
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Landing, UnitInPlay
from jumpline.model.geometry import EPSILON, Point, ahead
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.view import Played
from jumpline.problems import InputError
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome, drift_of, jumping_men, outcome_of, wounds_of
from jumpline.rules.jump.enemy import Soldier, captor, jump_turn, soldiers
from jumpline.rules.jump.odds import line_of


class Return(NamedTuple):
    turn: int
    at: Point


class Captor(NamedTuple):
    soldier: Soldier
    returns: Return


@dataclass(frozen=True)
class Man:
    squad: Unit
    number: int  # from 1
    dice: Dice
    set_out: Point  # his theoretical point
    on_line: Point
    at: Point
    ground: Ground
    wounds: int
    outcome: Outcome
    returns: Return | None = None
    captor: Captor | None = None
    terrain: str = ""  # what he landed on, if the map does not show it

    @property
    def turn(self) -> int:
        return jump_turn(self.squad)

    @property
    def fit(self) -> bool:
        return self.outcome <= Outcome.WOUNDED


def in_jump_order(scenario: Content) -> list[Unit]:
    """The squads that have a line: by turn, then as they were activated, then in file order."""
    places = {id: n for n, id in enumerate(scenario.game.activated if scenario.game else ())}
    squads = (unit for unit in scenario.units if unit.jump)
    return sorted(squads, key=lambda each: (jump_turn(each), places.get(each.id, len(places))))


def resolve_game(scenario: Played) -> list[Man]:
    """All that the game's dice have decided so far."""
    if scenario.game is None or scenario.wind.heading is None:
        return []
    return resolve(
        scenario,
        [(each, scenario.game.unit(each.id)) for each in in_jump_order(scenario) if each.men <= limits.JUMPING_MEN],
        extra_dice_allowed=True,
    )


def resolve(
    scenario: Content, jumps: Sequence[tuple[Unit, UnitInPlay]], *, extra_dice_allowed: bool = False
) -> list[Man]:
    """Squads jump in the order given, and share the enemy's soldiers."""
    wind = scenario.wind.heading
    if wind is None:
        raise InputError(_("The wind is not rolled yet. Say which way it blows to resolve a jump."))
    men: list[Man] = []
    for squad, rolled in jumps:
        line, along, notes = line_of(squad), 0, {each.man: each for each in rolled.landings}
        if len(rolled.dice) > squad.men and not extra_dice_allowed:
            raise InputError(too_many_rolls(squad, len(rolled.dice)))
        for number, dice in enumerate(rolled.dice[: jumping_men(squad)], 1):
            set_out, on_line = (ahead(line.start, line.heading, along + step) for step in (0, dice[0]))
            along += dice[0]
            at = ahead(on_line, wind, drift_of(dice, scenario.wind.force, scenario.rules))
            ground, note = terrain_of(scenario).ground_at(at), notes.get(number)
            if note and note.ground and ground != Ground.OFF_BOARD:
                ground = Ground[note.ground.upper()]
            wounds = wounds_of(dice, ground)
            outcome, returns, taken_by = outcome_of(wounds, ground, scenario.rules), None, None
            if outcome == Outcome.RETURNING:
                returns = Return(line.turn + AWAY_TURNS, _left_board_at(scenario.board, line.start, on_line, at))
            elif outcome <= Outcome.WOUNDED and number not in rolled.free:
                radius = scenario.rules.capture_radius
                soldier = _noted(scenario, note) if note else captor(at, at_their_posts(scenario, squad, men), radius)
                if soldier:
                    taken_by = Captor(soldier, Return(line.turn + AWAY_TURNS, nearest_edge(scenario.board, soldier.at)))
                if soldier or number in rolled.captured or (note and note.captured):
                    outcome = Outcome.CAPTURED
            named = note.terrain if note else ""
            men.append(
                Man(squad, number, dice, set_out, on_line, at, ground, wounds, outcome, returns, taken_by, named)
            )
    return men


def too_many_rolls(squad: Unit, rolls: int) -> str:
    message = ngettext(
        "“{unit}” has {men} man, but there are {rolls} rolls.",
        "“{unit}” has {men} men, but there are {rolls} rolls.",
        squad.men,
    )
    return message.format(unit=squad.title, men=squad.men, rolls=rolls)


def _noted(scenario: Content, note: Landing) -> Soldier | None:
    unit = scenario.find(Unit, note.captor)
    return Soldier(unit, note.figure - 1, note.post) if unit and note.post else None


def at_their_posts(scenario: Content, squad: Unit, jumped: Sequence[Man]) -> list[Soldier]:
    """The soldiers who can take the squad's next man: a captor is away until he returns, at the table's edge."""
    captors = (man.captor for man in jumped if man.captor)
    left_post = {(each.soldier.unit.id, each.soldier.figure): each.returns for each in captors}
    present, turn = [], jump_turn(squad)
    for soldier in soldiers(scenario, squad.side, turn):
        back = left_post.get((soldier.unit.id, soldier.figure))
        if back is None or back.turn <= turn:
            moved_to = scenario.game.unit(soldier.unit.id).fate_of(soldier.figure + 1).at if scenario.game else None
            present.append(soldier._replace(at=moved_to or back.at) if back else soldier)
    return present


def nearest_edge(board: Board, point: Point) -> Point:
    """Ties go north, east, south, west."""
    x, y = min(max(point[0], 0.0), board.width), min(max(point[1], 0.0), board.height)
    edges = ((y, (x, 0.0)), (board.width - x, (board.width, y)), (board.height - y, (x, board.height)), (x, (0.0, y)))
    least = min(distance for distance, _at in edges)
    return next(at for distance, at in edges if distance <= least + EPSILON)


def _left_board_at(board: Board, start: Point, on_line: Point, landing: Point) -> Point:
    """The last point of his way that is on the board."""
    for begin, end in ((on_line, landing), (start, on_line)):
        last = 1.0
        for a, b, size in zip(begin, end, (board.width, board.height), strict=True):
            if abs(b - a) > EPSILON:
                last = min(last, max(-a / (b - a), (size - a) / (b - a)))
        x, y = (np.array(begin) + np.subtract(end, begin) * max(last, 0)).tolist()
        if board.holds((x, y)):
            return nearest_edge(board, (x, y))
    return nearest_edge(board, landing)
