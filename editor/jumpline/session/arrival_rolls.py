"""Rolling the dice for units' turns of arrival, as soon as there is a game to keep them in."""

import random

from jumpline.editing import game_state
from jumpline.model.dice_sums import DiceSum
from jumpline.model.entities import Unit
from jumpline.model.scenario import Scenario
from jumpline.rules.jump.order_of_play import has_begun_to_jump


def with_arrivals_rolled(before: Scenario, after: Scenario) -> Scenario:
    """Roll for each unit that has no roll yet. One whose arrival has been changed loses the turn that it had.

    A side's own file rolls nothing, since only the umpire's has the seed.
    """
    game = after.game
    if game is None or game.step == "over":
        return after
    earlier = {unit.uid: unit.arrives for unit in before.units}
    for unit in after.units:
        is_changed = earlier.get(unit.uid, unit.arrives) != unit.arrives
        if not (is_changed or isinstance(unit.arrives, DiceSum)) or has_begun_to_jump(game, unit):
            continue
        if is_changed:
            after = game_state.with_unit(after, unit.id, arrives=None, jumps_on=None)
        if after.view_of is None and (is_changed or game.unit(unit.id).arrives is None):
            after = game_state.with_unit(after, unit.id, arrives=_rolled(unit, game.seed))
    return after


def _rolled(unit: Unit, seed: int) -> int | None:
    if not isinstance(unit.arrives, DiceSum):
        return None
    # Units of one formation with the same dice share the roll, so that a brigade comes on together.
    who = f"formation {unit.division} {unit.arrives}" if unit.division else unit.id
    luck = random.Random(f"{seed} arrives {who}")
    total = sum(factor * (1 + int(luck.random() * faces)) for factor, faces in unit.arrives.dice)
    return max(total + unit.arrives.constant, 1)
