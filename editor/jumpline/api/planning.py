"""The API's questions about the whole force, and about both sides."""

from collections.abc import Collection, Mapping
from typing import Any

from jumpline import answers
from jumpline.api.scenario import Scenario, checked, targets_for
from jumpline.formats.schema import AMOUNT
from jumpline.formats.values import Word
from jumpline.planning import answers as plans
from jumpline.planning import defence
from jumpline.planning.duel import solve_duel
from jumpline.planning.question import Question, flown, jumpers, with_pins
from jumpline.planning.race import first_arrivals
from jumpline.planning.what_if import what_if as cases_of
from jumpline.planning.whole_force import COSTS, Limits, best_plans
from jumpline.rules.jump.force_odds import force_odds
from jumpline.rules.jump.odds import line_of
from jumpline.rules.jump.target import DEFAULT_WITHIN, Measure


def _question(
    scenario: Scenario,
    unit: str | None,
    aim: tuple[str | None, float, str],
    each: bool,
    pinned: Collection[str],
    together: float | None = None,
) -> Question:
    now, squads = scenario._now, jumpers(scenario._now, unit)
    targets = targets_for(scenario, squads, *aim, each=each)
    question = Question(now, squads, targets, together=together and checked(AMOUNT, together))
    return with_pins(question, [pinned] if isinstance(pinned, str) else pinned)


def odds_all(
    scenario: Scenario,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
) -> dict[str, Any]:
    """The odds of every squad that has a line, jumping in order and sharing the enemy's soldiers.

    Args:
        scenario: From `load`.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count each squad's men near its own objective, or its formation's.

    Returns:
        Men expected and chances from 0 to 1, as `jumpline odds --all --json` gives them.

    Raises:
        InputError: No squad has a line that the viewer knows, or there is no such objective.

    Example:
        `jumpline.odds_all(game, objective="manor")["score_count"]`
    """
    now, squads = scenario._now, flown(scenario._now, jumpers(scenario._now, None))
    aim = targets_for(scenario, squads, objective, within, by, each=each)
    return answers.of_force(now, squads, force_odds(now, [(squad, line_of(squad)) for squad in squads], [aim]))


def plan_all(
    scenario: Scenario,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    pinned: Collection[str] = (),
    apart: float = 0,
    most: Mapping[str, float] | None = None,
) -> dict[str, Any]:
    """Search for lines for every squad at once.

    Args:
        scenario: From `load`.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count each squad's men near its own objective, or its formation's.
        pinned: The ids of squads that keep their lines.
        apart: The least distance between two lines, in game metres.
        most: The most men expected to be "drowned", "killed" or "captured".

    Returns:
        Up to three `plans`, best first, as `jumpline plan --all --json` gives them.

    Raises:
        InputError: The wind is unrolled, nobody jumps, or no lines were found within the limits.

    Example:
        `jumpline.plan_all(game, objective="manor", most={"drowned": 0.5})["plans"][0]`
    """
    question, costs = (
        _question(scenario, None, (objective, within, by), each, pinned),
        Word({cost.key: cost for cost in COSTS}),
    )
    caps = {checked(costs, key): checked(AMOUNT, men) for key, men in (most or {}).items()}
    return plans.of_plans(question, best_plans(question, Limits(checked(AMOUNT, apart), caps)))


def defend(
    scenario: Scenario,
    unit: str | None = None,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    pinned: Collection[str] = (),
    together: float | None = None,
) -> dict[str, Any]:
    """The enemy's best posts against the lines; where the viewer knows none, against an able attacker's.

    Args:
        scenario: From `load`.
        unit: A squad's id. Without it, every squad.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count each squad's men near its own objective, or its formation's.
        pinned: The ids of units that keep their posts.
        together: The most that two men of a unit may stand apart, in game metres.

    Returns:
        `posts` in game metres and the jumpers' `score`, as `jumpline defend --json` gives them.

    Raises:
        InputError: The wind is unrolled, no defender has a zone, or a zone has no room.

    Example:
        `jumpline.defend(game, "able", objective="manor")["posts"]`
    """
    question = _question(scenario, unit, (objective, within, by), each, pinned, together)
    defence.require_sentries(question)
    mix = defence.likely_lines(question)
    found = defence.best_posts(question, mix)
    return plans.of_defence(question, mix, found, defence.worth_of_each(question, mix, found.posts))


def balance(
    scenario: Scenario,
    unit: str | None = None,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    pinned: Collection[str] = (),
    what_if: bool = False,
) -> dict[str, Any]:
    """Solve the jump in which neither side sees the other's choice. It takes some seconds.

    Args:
        scenario: From `load`.
        unit: A squad's id. Without it, every squad.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count each squad's men near its own objective, or its formation's.
        pinned: The ids of units that keep their lines or posts.
        what_if: Also try a sentry more or fewer, each wind force, and lines that are seen.

    Returns:
        `plans`, `deployments` and their `value` in men, as `jumpline balance --json` gives them.

    Raises:
        InputError: The wind is unrolled, nobody jumps or marches, or a zone has no room.

    Example:
        `jumpline.balance(game, "able", objective="manor")["value"]`
    """
    race = plans.of_race(first_arrivals(scenario._now))
    if race["marches"] and not any(each.jumps for each in scenario._now.units):
        return race
    question = _question(scenario, unit, (objective, within, by), each, pinned)
    cases = {case.key: case.value for case in (cases_of(question) if what_if else ())}
    return plans.of_duel(solve_duel(question)) | race | {"what_if": cases}
