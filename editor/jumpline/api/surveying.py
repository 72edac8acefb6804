"""The API's question about what the sides see."""

from collections.abc import Sequence
from typing import Any

from jumpline.api.asking import ask, check_point
from jumpline.api.scenario import Scenario
from jumpline.questions.surveying import ask_survey


def survey(
    scenario: Scenario,
    *,
    start: Sequence[float] | None = None,
    objective: str | None = None,
    attacker: str | None = None,
) -> dict[str, Any]:
    """What each side sees, who overlooks each objective, the longest lanes of fire, and a covered approach.

    Args:
        scenario: From `load`.
        start: x and y in game metres, from which to find the best covered approach.
        objective: The id of the objective to approach. It may be left out if there is only one.
        attacker: The id of the side that approaches. By default it is the side whose view this is, or else the one
            that is farthest from the objective.

    Returns:
        `sides`, `zones`, `objectives`, `lanes` and `approach`, as `jumpline survey --json` gives them.

    Raises:
        InputError: There is no such objective or side, or no way on foot from the start.

    Example:
        `jumpline.survey(game)["lanes"][0]["distance"]`
    """
    return ask(ask_survey, scenario._now, None if start is None else check_point(start), objective, attacker)
