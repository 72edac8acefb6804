"""The API's questions about one unit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jumpline import answers
from jumpline.api.scenario import Scenario, checked, point_of, targets_for
from jumpline.formats.drop_values import DiceRolls
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.game import UnitInPlay
from jumpline.planning.search import best_lines
from jumpline.problems import InputError
from jumpline.rules.jump import resolution
from jumpline.rules.jump.dice import seeded_wind
from jumpline.rules.jump.drop import drop_at
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.methods import seeded_rolls
from jumpline.rules.jump.odds import jump_odds, line_of
from jumpline.rules.jump.target import DEFAULT_WITHIN, Measure
from jumpline.rules.march.moves import March


def drop(scenario: Scenario, unit: str, at: Sequence[float]) -> dict[str, Any]:
    """What a landing at one point would mean.

    Args:
        scenario: From `load`.
        unit: The id of the unit whose man lands.
        at: x and y in game metres.

    Returns:
        `ground` and `captured`, as `jumpline drop --json` gives them.

    Raises:
        InputError: There is no such unit.

    Example:
        `jumpline.drop(game, "able", (55, 30))["ground"]`
    """
    squad = scenario._now.require(Unit, unit)
    return answers.of_drop(drop_at(scenario._now, point_of(at), squad.side, jump_turn(squad), squad.drop))


def odds(
    scenario: Scenario,
    unit: str,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
) -> dict[str, Any]:
    """The odds of a squad's jump line.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        objective, within, by: Which men count towards `score`, as for `search`.

    Returns:
        Chances from 0 to 1, and men expected, as `jumpline odds --json` gives them.

    Raises:
        InputError: There is no such unit, or it has no line that the viewer knows.

    Example:
        `jumpline.odds(game, "able")["expected"]["drowned"]`
    """
    squad = scenario._now.require(Unit, unit)
    now, line = scenario._now, line_of(squad)
    (target,) = targets_for(scenario, [squad], objective, within, by)
    return answers.of_odds(now, squad, line, jump_odds(now, squad, line, target=target), target)


def resolve(
    scenario: Scenario, unit: str, *, dice: Sequence[Sequence[int] | str] | None = None, seed: int | None = None
) -> dict[str, Any]:
    """Resolve a squad's jump, man by man.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        dice: Three faces from 1 to 10 for each man, the location die first. For a drop method, each roll is
            text: "hit", or a distance and a heading such as "7@135", with "/4" after it for a table's die.
        seed: In place of `dice`. A seed gives the same dice in every release, and rolls a random wind too.

    Returns:
        Each man's landing in game metres and his outcome, as `jumpline jump --json` gives them.

    Raises:
        InputError: Both or neither of `dice` and `seed` are given, the dice are wrong, or the wind is unrolled.

    Example:
        `jumpline.resolve(game, "able", dice=[(4, 7, 2)])["men"][0]["outcome"]`
    """
    now, squad = scenario._now, scenario._now.require(Unit, unit)
    if (dice is None) == (seed is None):
        raise InputError(_("Give either dice or a seed."))
    if seed is None:
        rolls = checked(
            DiceRolls(), " ".join(each if isinstance(each, str) else ",".join(map(str, each)) for each in dice or ())
        )
    else:
        rolls = seeded_rolls(now, seed, squad)
        now = replace(now, wind=replace(now.wind, towards=seeded_wind(seed))) if now.wind.heading is None else now
    return answers.of_jump(now, [squad], resolution.resolve_rolled(now, [(squad, UnitInPlay(id=unit, dice=rolls))]))


def search(
    scenario: Scenario,
    unit: str,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
) -> dict[str, Any]:
    """Search for the best jump lines.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.

    Returns:
        Up to five `lines`, best first, as `jumpline plan --json` gives them.

    Raises:
        InputError: There is no such unit or objective, or the wind is unrolled.

    Example:
        `jumpline.search(game, "able", objective="manor")["lines"][0]`
    """
    squad = scenario._now.require(Unit, unit)
    (target,) = targets_for(scenario, [squad], objective, within, by)
    return answers.of_search(best_lines(scenario._now, squad, target).lines)


def reach(scenario: Scenario, unit: str) -> dict[str, Any]:
    """The cells that a unit can reach this turn.

    Args:
        scenario: From `load`.
        unit: The unit's id.

    Returns:
        `cells` with their costs in movement points, and `turns`, as `jumpline reach --json` gives them.

    Raises:
        InputError: There is no such unit, or it has no position or no movement points.

    Example:
        `jumpline.reach(game, "lancers")["turns"]`
    """
    return answers.of_reach(March.of(scenario._now, scenario._now.require(Unit, unit)))
