"""The questions about lines that are already chosen: a landing, the odds, and the jump itself."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from jumpline.formats.drop_values import DiceRolls
from jumpline.i18n import _
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import UnitInPlay
from jumpline.model.geometry import Point
from jumpline.model.view import Played
from jumpline.problems import InputError
from jumpline.questions import answers
from jumpline.questions.aim import Aim
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker, UsageError
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.dice import seeded_wind
from jumpline.rules.jump.drop import Drop, drop_at
from jumpline.rules.jump.force_odds import ForceOdds, force_odds
from jumpline.rules.jump.methods import method_of, seeded_rolls
from jumpline.rules.jump.odds import Odds, jump_odds, line_of
from jumpline.rules.jump.resolution import Man, in_jump_order, resolve, resolve_rolled
from jumpline.rules.jump.shelter import Shelter, force_shelter, squad_shelter


class DropResult(NamedTuple):
    data: Answer
    drop: Drop


class OddsResult(NamedTuple):
    data: Answer
    squad: Unit
    odds: Odds
    criteria: Sequence[Criterion | None]
    shelter: Shelter


class ForceOddsResult(NamedTuple):
    data: Answer
    squads: Sequence[Unit]
    odds: ForceOdds
    criteria: Sequence[Criterion | None]
    shelter: Shelter


class JumpResult(NamedTuple):
    data: Answer
    view: Played  # with the wind that a seed has rolled
    squads: Sequence[Unit]
    men: Sequence[Man]


def ask_drop(view: Played, _asker: Asker, unit: str, at: Point) -> DropResult:
    """Find what a landing at one point would mean for a man of that unit."""
    squad = view.require(Unit, unit)
    drop = drop_at(view, at, squad.side, squad.due, squad.drop)
    return DropResult(answers.describe_drop(drop), drop)


def ask_odds(
    view: Played, asker: Asker, unit: str, aim: Aim, start: Point | None = None, heading: float | None = None
) -> OddsResult:
    """Work out the odds of a squad's line, with another start or heading if one is given."""
    squad = view.require(Unit, unit)
    line = _choose_line(view, asker, squad, start, heading)
    (target,) = aim.find_criteria(view, asker, [squad])
    odds = jump_odds(view, squad, line, target=target)
    shelter = squad_shelter(view, squad, line, odds)
    data = answers.with_shelter(answers.describe_odds(view, squad, line, odds, target), shelter)
    return OddsResult(answers.with_sight_doubts(data, [target]), squad, odds, [target], shelter)


def _choose_line(view: Played, asker: Asker, squad: Unit, start: Point | None, heading: float | None) -> JumpLine:
    if not method_of(view, squad).line_length(squad):
        if heading is not None:
            asker.warn_unused("heading", _("It is aimed at one point, so it has no heading."))
        elif squad.jump is None:
            heading = 0.0
    if line := squad.jump:
        return replace(line, start=start or line.start, heading=line.heading if heading is None else heading)
    if start is not None and heading is not None:
        return JumpLine(start=start, heading=heading)
    if not view.acts_for(squad.side):
        raise InputError(_("This side cannot know the jump line of “{unit}”.").format(unit=squad.title))
    message = _("“{unit}” has no jump line yet. Give one with {start} and {heading}.")
    raise InputError(message.format(unit=squad.title, start=asker.spell("start"), heading=asker.spell("heading")))


def ask_force_odds(view: Played, asker: Asker, aim: Aim) -> ForceOddsResult:
    """Work out the odds of every squad that has a line, jumping in order and sharing the enemy's soldiers."""
    from jumpline.planning.matchup import jumpers, squads_with_lines  # only now, so that one squad's odds start quickly

    everyone = jumpers(view, None)
    squads = squads_with_lines(view, everyone)
    _warn_of_missing_lines(asker, everyone)
    targets = aim.find_criteria(view, asker, squads)
    sticks = [(squad, line_of(squad)) for squad in squads]
    odds, shelter = force_odds(view, sticks, [targets]), force_shelter(view, sticks)
    data = answers.with_shelter(answers.describe_force_odds(view, squads, odds), shelter)
    return ForceOddsResult(answers.with_sight_doubts(data, targets), squads, odds, targets, shelter)


def _warn_of_missing_lines(asker: Asker, squads: Iterable[Unit]) -> None:
    for squad in squads:
        if squad.jump is None:
            asker.warn(_("“{unit}” has no jump line yet.").format(unit=squad.title))


def ask_jump(view: Played, asker: Asker, unit: str | None, dice: str | None, seed: int | None) -> JumpResult:
    """Resolve one squad's jump, or with no unit every squad's: by the dice given, by a seed, or by the game's dice."""
    squads = _list_squads_with_lines(view, asker) if unit is None else [view.require(Unit, unit)]
    if view.wind.heading is None and seed is not None:
        view = replace(view, wind=replace(view.wind, towards=seeded_wind(seed)))
    require_wind(view, asker)
    if seed is not None:
        men = resolve(view, [(each, UnitInPlay(id=each.id, dice=seeded_rolls(view, seed, each))) for each in squads])
    elif dice is not None:
        men = resolve_rolled(view, _deal_dice(view, asker, squads, dice))
    elif view.game and any(view.game.unit(each.id).dice for each in squads):
        men = resolve(view, [(each, view.game.unit(each.id)) for each in squads])
    else:
        message = _("Give {dice} or {seed}: the file holds no dice for this jump.")
        raise UsageError(message.format(dice=asker.spell("dice"), seed=asker.spell("seed")))
    return JumpResult(answers.describe_jump(view, squads, men), view, squads, men)


def _list_squads_with_lines(view: Played, asker: Asker) -> list[Unit]:
    squads = in_jump_order(view)
    if not squads:
        raise InputError(_("No squad has a jump line yet."))
    _warn_of_missing_lines(asker, (each for each in view.units if each.jumps and view.view_of in (None, each.side)))
    return squads


def _deal_dice(view: Played, asker: Asker, squads: Sequence[Unit], text: str) -> list[tuple[Unit, UnitInPlay]]:
    """Give each squad its rolls in turn. The last takes all that are left, and so refuses too many."""
    try:
        dice = DiceRolls().parse(text)
    except ValueError as error:
        raise InputError(f"{asker.spell('dice')}: {error}") from error
    *earlier, last = squads
    dealt = []
    for squad in earlier:
        count = 1 if method_of(view, squad).one_roll else squad.places
        dealt.append((squad, UnitInPlay(id=squad.id, dice=dice[:count])))
        dice = dice[count:]
    return [*dealt, (last, UnitInPlay(id=last.id, dice=dice))]


def require_wind(view: Played, asker: Asker) -> None:
    """Raise InputError if the wind has no heading yet."""
    if view.wind.heading is None:
        message = _("The wind is random and not rolled yet. Give its heading with {option}.")
        raise InputError(message.format(option=asker.spell("wind")))
