"""The API's questions about the whole force, and about both sides."""

from collections.abc import Collection, Mapping
from typing import Any

from jumpline.api.asking import ask, check_aim, check_caution, check_value
from jumpline.api.scenario import Scenario
from jumpline.formats.schema import AMOUNT, COUNT
from jumpline.formats.values import Word
from jumpline.planning.whole_force import COSTS
from jumpline.questions.both_sides import ask_balance, ask_defence, ask_fairness
from jumpline.questions.jumping import ask_force_odds
from jumpline.questions.lines import ask_force_plans
from jumpline.rules.jump.target import DEFAULT_WITHIN, Measure

_COST = Word({cost.key: cost for cost in COSTS})


def _list_ids(ids: Collection[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids)


def odds_all(
    scenario: Scenario,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    unseen: bool = False,
) -> dict[str, Any]:
    """The odds of every squad that has a line, jumping in order and sharing the enemy's soldiers.

    Args:
        scenario: From `load`.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count each squad's men near its own objective, or its formation's.
        unseen: Count only the men whom no enemy soldier sees.

    Returns:
        Men expected and chances from 0 to 1, as `jumpline odds --all --json` gives them.

    Raises:
        InputError: No squad has a line that the viewer knows, or there is no such objective.

    Example:
        `jumpline.odds_all(game, objective="manor")["score_count"]`
    """
    return ask(ask_force_odds, scenario._now, check_aim(objective, each, within, by, unseen))


def plan_all(
    scenario: Scenario,
    unit: str | None = None,
    *,
    objective: str | None = None,
    within: float = DEFAULT_WITHIN,
    by: Measure = "straight",
    each: bool = False,
    pinned: Collection[str] = (),
    apart: float = 0,
    most: Mapping[str, float] | None = None,
    unseen: bool = False,
    caution: str | None = None,
) -> dict[str, Any]:
    """Search for lines for every squad at once.

    Args:
        scenario: From `load`.
        unit: A squad's id, to plan it alone within the limits of `most`.
        objective: An objective's id, to count only the fit men who land near it.
        within: How near, in game metres.
        by: "straight", or "walk" for the cheapest way on foot, in movement spent.
        each: Count each squad's men near its own objective, or its formation's.
        pinned: The ids of squads that keep their lines.
        apart: The least distance between two lines, in game metres.
        most: The most men expected to be "drowned", "killed" or "captured".
        unseen: Count only the men whom no enemy soldier sees.
        caution: "bold", "middling" or "careful": how much a lost man counts. The best for each other follows the first.

    Returns:
        Up to three `plans`, best first, as `jumpline plan --all --json` gives them.

    Raises:
        InputError: The wind is unrolled, nobody jumps, or no lines were found within the limits.

    Example:
        `jumpline.plan_all(game, objective="manor", most={"drowned": 0.5})["plans"][0]`
    """
    aim = check_aim(objective, each, within, by, unseen)
    spacing = check_value(AMOUNT, apart) or None  # 0 is the default, and so was not given
    limits = {check_value(_COST, key): check_value(AMOUNT, men) for key, men in (most or {}).items()}
    return ask(ask_force_plans, scenario._now, unit, aim, _list_ids(pinned), spacing, limits, check_caution(caution))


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
    cover: bool = False,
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
        cover: Prefer cover and a view of the landings. The answer then says what that gains and costs.

    Returns:
        `posts` in game metres and the jumpers' `score`, as `jumpline defend --json` gives them.

    Raises:
        InputError: The wind is unrolled, no defender has a zone, or a zone has no room.

    Example:
        `jumpline.defend(game, "able", objective="manor")["posts"]`
    """
    aim = check_aim(objective, each, within, by)
    spread = check_value(AMOUNT, together) if together else together
    return ask(ask_defence, scenario._now, unit, aim, _list_ids(pinned), spread, bool(cover))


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
    need: int | None = None,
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
        need: Ask instead whether it is fair, if the paratroops need so many men. A random wind is tried every way.

    Returns:
        `plans`, `deployments` and their `value` in men, as `jumpline balance --json` gives them. With `need`, the
        `verdict`, the `chance`, and the `change` that brings it nearest to even.

    Raises:
        InputError: The wind is unrolled with no `need`, fewer jump than are needed, nobody jumps or marches, or a
            zone has no room.

    Example:
        `jumpline.balance(game, "able", objective="manor")["value"]`
    """
    aim = check_aim(objective, each, within, by)
    if need is not None:
        return ask(ask_fairness, scenario._now, unit, aim, _list_ids(pinned), check_value(COUNT, need), what_if)
    return ask(ask_balance, scenario._now, unit, aim, _list_ids(pinned), what_if)
