"""The jump itself, man by man."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from jumpline.i18n import _, ngettext
from jumpline.model import limits
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.game import Dice, Landing, UnitInPlay
from jumpline.model.geometry import Point
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.knowledge import is_jumplines, is_lying_hidden
from jumpline.model.strength import men_or_stands
from jumpline.model.view import Played
from jumpline.problems import InputError
from jumpline.rules.jump.capture import Return, Soldier, captor, captor_return, soldiers
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome, jumping_men
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import method_of, rolls_for
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.standing_place import exit_point


class Captor(NamedTuple):
    soldier: Soldier
    returns: Return


@dataclass(frozen=True)
class Man:
    """One man or load who has landed, and what became of him."""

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
    beside: Soldier | None = None  # the enemy who was in reach, whether or not he leaves as a captor
    terrain: str = ""  # what he landed on, if the map does not show it

    @property
    def turn(self) -> int:
        return self.squad.due

    @property
    def fit(self) -> bool:
        """Whether he is a man, not a load, and is in play."""
        return self.in_play and not self.method.cargo

    @property
    def in_play(self) -> bool:
        """Whether he is on the board, alive and free."""
        return self.outcome <= Outcome.WOUNDED

    @property
    def follows(self) -> bool:
        """Whether he landed with the first man, so that all that is said of that man is said of him."""
        return self.number > 1 and self.method.as_one


def in_jump_order(scenario: Content) -> list[Unit]:
    """The squads that have a line: by turn, then as they were activated, then in file order."""
    places = {id: n for n, id in enumerate(scenario.game.activated if scenario.game else ())}
    squads = (unit for unit in scenario.units if unit.jump)
    return sorted(squads, key=lambda each: (each.due, places.get(each.id, len(places))))


def resolve_game(scenario: Played) -> list[Man]:
    """All that the game's dice have decided so far."""
    if scenario.game is None or scenario.wind.heading is None:
        return []
    squads = (each for each in in_jump_order(scenario) if each.places <= limits.JUMPING_MEN)
    return resolve(scenario, [(each, scenario.game.unit(each.id)) for each in squads], extra_dice_allowed=True)


def resolve(
    scenario: Content, jumps: Sequence[tuple[Unit, UnitInPlay]], *, extra_dice_allowed: bool = False
) -> list[Man]:
    """Lands every man who has dice. Squads jump in the order given, and share the enemy's soldiers."""
    wind = scenario.wind.heading
    if wind is None:
        raise InputError(_("The wind is not rolled yet. Say which way it blows to resolve a jump."))
    men: list[Man] = []
    for squad, rolled in jumps:
        if len(rolled.dice) > squad.places and not extra_dice_allowed:
            raise InputError(too_many_rolls(squad, len(rolled.dice)))
        dice = rolled.dice[: jumping_men(squad) + squad.containers]
        rolls = usable_rolls(scenario, squad, dice)
        if len(rolls) < len(dice) and not extra_dice_allowed:
            raise InputError(f"{squad.title}: {method_of(scenario, squad).fault_in(dice[len(rolls)])}")
        before = men.copy()
        for number in range(1, len(rolls) + 1):
            # Containers go out last, and meet the soldiers as they stood when the stick began.
            earlier = before if number > squad.figure_count else men
            men.append(_land(scenario, squad, rolled, rolls[:number], wind, earlier))
    return men


def usable_rolls(scenario: Content, squad: Unit, dice: Sequence[Dice]) -> tuple[Dice, ...]:
    """The squad's rolls, as far as the first that its method could not have made."""
    method = method_of(scenario, squad)
    usable = tuple(itertools.takewhile(lambda each: not method.fault_in(each), dice))
    return usable[:1] * len(usable) if method.one_roll else usable


def _land(
    scenario: Content, squad: Unit, rolled: UnitInPlay, rolls: Sequence[Dice], wind: float, earlier: Sequence[Man]
) -> Man:
    """Lands the man who made the last of the rolls. What the game wrote down for him overrules the map."""
    line, number, dice = line_of(squad), len(rolls), rolls[-1]
    method = method_of(scenario, squad, number)
    way = method.way(line, wind, rolls)
    noted_as = 1 if method.as_one else number
    note = next((each for each in rolled.landings if each.man == noted_as), None)
    ground = _ground_under(scenario, method, way.at, note)
    wounds, outcome = method.outcome(dice, ground)
    terrain = note.terrain if note else ""
    man = Man(squad, number, dice, *way, ground, wounds, outcome, method, terrain=terrain)
    if method.is_exposed(ground, outcome) and noted_as not in rolled.free:
        man = _meet_enemy(scenario, man, earlier, note, said_captured=noted_as in rolled.captured)
    if man.outcome == Outcome.RETURNING:
        left_at = exit_point(scenario.board, line.start, way.on_line, way.at)
        man = replace(man, returns=Return(man.turn + AWAY_TURNS, left_at))
    return man


def _ground_under(scenario: Content, method: Method, at: Point, note: Landing | None) -> Ground:
    """The ground that was noted, if a landing there could meet it at all, or else the map's."""
    if note and note.ground and method.could_meet(noted := Ground[note.ground.upper()], at):
        return noted
    return method.ground_at(terrain_of(scenario), at)


def _meet_enemy(
    scenario: Content, man: Man, earlier: Sequence[Man], note: Landing | None, *, said_captured: bool
) -> Man:
    """The man as he ends if a soldier is in reach, or if the players say that one is."""
    if note:
        soldier = _noted_captor(scenario, note)
    else:
        soldier = captor(man.at, at_their_posts(scenario, man.squad, earlier), man.method.reach)
    if not (soldier or said_captured or (note and note.captured)):
        return man
    wounds, outcome = man.method.outcome(man.dice, man.ground, near_enemy=True)
    taken_by = None
    if soldier and man.method.captors_leave:
        taken_by = Captor(soldier, captor_return(scenario.board, soldier.at, man.turn))
    return replace(man, wounds=wounds, outcome=outcome, near_enemy=True, captor=taken_by, beside=soldier)


def resolve_rolled(scenario: Content, jumps: Sequence[tuple[Unit, UnitInPlay]]) -> list[Man]:
    """Resolves dice as a player gives them. Raises InputError if one that a landing reads is missing."""
    men = resolve(
        scenario, [(squad, replace(each, dice=rolls_for(scenario, squad, each.dice))) for squad, each in jumps]
    )
    for man in men:
        if die := man.method.die_wanted(man.dice, man.ground, near_enemy=man.near_enemy):
            message = _("{unit}: the landing {roll} needs a d{die} too. Add its face after a slash, as in {roll}/3.")
            raise InputError(message.format(unit=man.squad.title, roll=man.dice, die=die))
    return men


def too_many_rolls(squad: Unit, rolls: int) -> str:
    """The message for a squad that has more rolls than men."""
    message = ngettext(
        "“{unit}” has {men} man, but there are {rolls} rolls.",
        "“{unit}” has {men} men, but there are {rolls} rolls.",
        squad.figure_count,
    )
    message = men_or_stands([squad], message, _("There are {rolls} rolls for “{unit}”, but its stands are {men}."))
    return message.format(unit=squad.title, men=squad.figure_count, rolls=rolls)


def _noted_captor(scenario: Content, note: Landing) -> Soldier | None:
    unit = scenario.find(Unit, note.captor)
    return Soldier(unit, note.figure - 1, note.post) if unit and note.post else None


def _is_place_known(scenario: Content, soldier: Soldier, turn: int) -> bool:
    """Whether a soldier stands where the map has him. Nobody can have moved one whom Jumpline is still hiding."""
    game, unit = scenario.game, soldier.unit
    if game is None or game.knows_places_on(turn):
        return True
    is_found = soldier.figure + 1 in game.men_seen(unit.id)
    return is_jumplines(scenario, unit) and is_lying_hidden(scenario, unit) and not is_found


def at_their_posts(scenario: Content, squad: Unit, jumped: Sequence[Man]) -> list[Soldier]:
    """The soldiers who can take the squad's next man: a captor is away until he returns, at the table's edge."""
    captors = (man.captor for man in jumped if man.captor)
    left_post = {(each.soldier.unit.id, each.soldier.figure): each.returns for each in captors}
    turn = squad.due
    present = []
    for soldier in soldiers(scenario, squad.side, turn):
        if not _is_place_known(scenario, soldier, turn):
            continue  # the players are asked instead
        back = left_post.get((soldier.unit.id, soldier.figure))
        if back is None:
            present.append(soldier)
        elif back.turn <= turn:
            moved_to = scenario.game.unit(soldier.unit.id).fate_of(soldier.figure + 1).at if scenario.game else None
            present.append(soldier._replace(at=moved_to or back.at))
    return present
