"""The API's questions about one unit, about sight, and about how a game ended."""

from collections.abc import Iterable, Sequence
from typing import Any

from jumpline.api.asking import ask, check_aim, check_caution, check_optional, check_point
from jumpline.api.scenario import Scenario
from jumpline.formats.values import Heading
from jumpline.formats.viewpoint_value import viewpoint_fault
from jumpline.i18n import _
from jumpline.model.viewpoint import Viewpoint
from jumpline.problems import InputError
from jumpline.questions.jumping import ask_drop, ask_jump, ask_odds
from jumpline.questions.lines import ask_best_lines
from jumpline.questions.marching import ask_reach
from jumpline.questions.result import ask_result
from jumpline.questions.sight import ask_ground_seen, ask_sight_lines
from jumpline.rules.jump.target import DEFAULT_WITHIN, Measure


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
    return ask(ask_drop, scenario._now, unit, check_point(at))


def odds(
    scenario: Scenario,
    unit: str,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    start: Sequence[float] | None = None,
    heading: float | None = None,
    unseen: bool = False,
) -> dict[str, Any]:
    """The odds of a squad's jump line.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        objective, within, by, each, unseen: Which men count towards `score`, as for `search`.
        start: x and y in game metres, to try in place of the line's own.
        heading: Degrees clockwise from north, to try in place of the line's own.

    Returns:
        Chances from 0 to 1, and men expected, as `jumpline odds --json` gives them.

    Raises:
        InputError: There is no such unit, or it has no line that the viewer knows.

    Example:
        `jumpline.odds(game, "able")["expected"]["drowned"]`
    """
    aim = check_aim(objective, each, within, by, unseen)
    point = None if start is None else check_point(start)
    return ask(ask_odds, scenario._now, unit, aim, point, check_optional(Heading(), heading))


def resolve(
    scenario: Scenario, unit: str | None, *, dice: Sequence[Sequence[int] | str] | None = None, seed: int | None = None
) -> dict[str, Any]:
    """Resolve a squad's jump, man by man. With neither `dice` nor `seed`, replay the dice of the file's game.

    Args:
        scenario: From `load`.
        unit: The squad's id, or None for every squad in order, with the dice running on from one to the next.
        dice: Three faces from 1 to 10 for each man, the location die first. For a drop method, each roll is
            text: "hit", or a distance and a heading such as "7@135", with "/4" after it for a table's die.
        seed: In place of `dice`. A seed gives the same dice in every release, and rolls a random wind too.

    Returns:
        Each man's landing in game metres and his outcome, as `jumpline jump --json` gives them.

    Raises:
        InputError: Both `dice` and `seed` are given, the dice are wrong or missing, or the wind is unrolled.

    Example:
        `jumpline.resolve(game, "able", dice=[(4, 7, 2)])["men"][0]["outcome"]`
    """
    if dice is not None and seed is not None:
        raise InputError(_("Give either dice or a seed."))
    return ask(ask_jump, scenario._now, unit, None if dice is None else _write_dice(dice), seed)


def _write_dice(dice: Sequence[Sequence[int] | str]) -> str:
    return " ".join(roll if isinstance(roll, str) else ",".join(map(str, roll)) for roll in dice)


def search(
    scenario: Scenario,
    unit: str,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    zone: str | None = None,
    unseen: bool = False,
    caution: str | None = None,
) -> dict[str, Any]:
    """Search for the best jump lines.

    Args:
        scenario: From `load`.
        unit: The squad's id.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count its men near its own objective, or its formation's.
        zone: A zone's id, to keep the start inside it.
        unseen: Count only the men whom no enemy soldier sees.
        caution: "bold", "middling" or "careful": how much a lost man counts. The best for each other follows the first.

    Returns:
        Up to five `lines`, best first, as `jumpline plan --json` gives them.

    Raises:
        InputError: There is no such unit, objective or zone, or the wind is unrolled.

    Example:
        `jumpline.search(game, "able", objective="manor")["lines"][0]`
    """
    aim = check_aim(objective, each, within, by, unseen)
    return ask(ask_best_lines, scenario._now, unit, aim, zone, check_caution(caution))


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
    return ask(ask_reach, scenario._now, unit)


def sight(
    scenario: Scenario,
    start: Sequence[float] | None = None,
    to: Sequence[Sequence[float]] | None = None,
    *,
    unit: str | None = None,
    zone: str | None = None,
    army: str | None = None,
) -> dict[str, Any]:
    """Judge lines of sight, or find the ground that is seen. Give one of `start`, `unit`, `zone` and `army`.

    Args:
        scenario: From `load`.
        start: The eye, as x and y in game metres.
        to: A list of points, to judge the line from `start` to each.
        unit: A unit's id, to look from each of its figures.
        zone: A zone's id, to look from anywhere in it.
        army: A side's id, to look from its placed figures and from the zones of the rest.

    Returns:
        With `to`, its `lines`, and otherwise `area` and `share`, as `jumpline sight --json` gives them.

    Raises:
        InputError: A point is off the board, an id names nothing, or what it names has no known place.

    Example:
        `jumpline.sight(game, (55, 30), [(90, 40)])["lines"][0]["seen"]`
    """
    viewpoint = Viewpoint(at=None if start is None else check_point(start), unit=unit, zone=zone, side=army)
    if viewpoint_fault(viewpoint):
        raise InputError(_("Give just one of `start`, `unit`, `zone` and `army`."))
    if to is None:
        return ask(ask_ground_seen, scenario._now, viewpoint)
    if not viewpoint.at or not all(isinstance(end, Iterable) for end in to):
        raise InputError(_("Lines need a `start`, and a list of points as `to`."))
    return ask(ask_sight_lines, scenario._now, viewpoint.at, [check_point(end) for end in to])


def result(scenario: Scenario) -> dict[str, Any]:
    """How the file's game ended. One that is not over gives its losses so far, with a `UserWarning`.

    Args:
        scenario: From `load`. Every side's view gives the same winner and score.

    Returns:
        `over`, `winner`, `note`, `score` and `losses`, as `jumpline result --json` gives them.

    Raises:
        InputError: A unit is said to have lost more men than it has.

    Example:
        `jumpline.result(game)["winner"]`
    """
    return ask(ask_result, scenario._now)
