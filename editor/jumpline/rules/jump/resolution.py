"""The jump itself, man by man."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from jumpline.i18n import _, ngettext
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Landing, UnitInPlay
from jumpline.model.geometry import EPSILON, Point
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.view import Played
from jumpline.problems import InputError
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome, jumping_men
from jumpline.rules.jump.enemy import Soldier, captor, jump_turn, soldiers
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import method_of, rolls_for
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
    outcome: Outcome  # for a load, unhurt or lost
    method: Method
    near_enemy: bool = False
    returns: Return | None = None
    captor: Captor | None = None
    terrain: str = ""  # what he landed on, if the map does not show it

    @property
    def turn(self) -> int:
        return jump_turn(self.squad)

    @property
    def fit(self) -> bool:
        return self.in_play and not self.method.cargo

    @property
    def in_play(self) -> bool:
        return self.outcome <= Outcome.WOUNDED

    @property
    def follows(self) -> bool:
        """Whether he landed with the first man, so that all that is said of that man is said of him."""
        return self.number > 1 and self.method.as_one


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
        [(each, scenario.game.unit(each.id)) for each in in_jump_order(scenario) if each.places <= limits.JUMPING_MEN],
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
        if len(rolled.dice) > squad.places and not extra_dice_allowed:
            raise InputError(too_many_rolls(squad, len(rolled.dice)))
        dice, before = rolled.dice[: jumping_men(squad) + squad.containers], men.copy()
        rolls = usable_rolls(scenario, squad, dice)
        if len(rolls) < len(dice) and not extra_dice_allowed:
            raise InputError(f"{squad.title}: {method_of(scenario, squad).fault_in(dice[len(rolls)])}")
        for number in range(1, len(rolls) + 1):
            # Containers go out last, and meet the soldiers as they stood when the stick began.
            men.append(_land(scenario, squad, rolled, rolls[:number], wind, before if number > squad.men else men))
    return men


def usable_rolls(scenario: Content, squad: Unit, dice: Sequence[Dice]) -> tuple[Dice, ...]:
    """As far as the first that its method could not have made."""
    method = method_of(scenario, squad)
    usable = tuple(itertools.takewhile(lambda each: not method.fault_in(each), dice))
    return usable[:1] * len(usable) if method.one_roll else usable


def _land(
    scenario: Content, squad: Unit, rolled: UnitInPlay, rolls: Sequence[Dice], wind: float, earlier: Sequence[Man]
) -> Man:
    line, number, dice = line_of(squad), len(rolls), rolls[-1]
    method = method_of(scenario, squad, number)
    way, asked = method.way(line, wind, rolls), 1 if method.as_one else number
    ground = method.ground_at(terrain_of(scenario), way.at)
    note = next((each for each in rolled.landings if each.man == asked), None)
    if note and note.ground and ground != Ground.OFF_BOARD:
        ground = Ground[note.ground.upper()]
    (wounds, outcome), near, taken_by, returns = method.outcome(dice, ground), False, None, None
    if method.is_exposed(ground, outcome) and asked not in rolled.free:
        soldier = (
            _noted(scenario, note) if note else captor(way.at, at_their_posts(scenario, squad, earlier), method.reach)
        )
        if near := bool(soldier or asked in rolled.captured or (note and note.captured)):
            wounds, outcome = method.outcome(dice, ground, near_enemy=True)
        if soldier and method.captors_leave:
            taken_by = Captor(soldier, Return(line.turn + AWAY_TURNS, nearest_edge(scenario.board, soldier.at)))
    if outcome == Outcome.RETURNING:
        returns = Return(line.turn + AWAY_TURNS, _left_board_at(scenario.board, line.start, way.on_line, way.at))
    return Man(
        squad,
        number,
        dice,
        *way,
        ground,
        wounds,
        outcome,
        method,
        near,
        returns,
        taken_by,
        note.terrain if note else "",
    )


def resolve_rolled(scenario: Content, jumps: Sequence[tuple[Unit, UnitInPlay]]) -> list[Man]:
    """With dice as a player gives them. Raises InputError if one that a landing reads is missing."""
    men = resolve(
        scenario, [(squad, replace(each, dice=rolls_for(scenario, squad, each.dice))) for squad, each in jumps]
    )
    for man in men:
        if die := man.method.die_wanted(man.dice, man.ground, near_enemy=man.near_enemy):
            message = _("{unit}: the landing {roll} needs a d{die} too. Add its face after a slash, as in {roll}/3.")
            raise InputError(message.format(unit=man.squad.title, roll=man.dice, die=die))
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
