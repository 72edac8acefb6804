"""The boxes in which a unit's losses are ticked off."""

from typing import NamedTuple

from jumpline.model.entities import Unit
from jumpline.model.measures import round_step

_ABOUT_MOST = 40  # boxes for one unit, unless it has more stands
_MOST_IN_A_STAND = 10


class LossBoxes(NamedTuple):
    """Boxes, stand by stand. Each holds the strength that its stand has until that box is ticked."""

    stands: list[list[int]]
    step: int | None  # how many men or guns a box is; with none, each is a whole stand


def loss_boxes(unit: Unit) -> LossBoxes:
    """A box for each man or gun of a small unit, and for a round number of them in a large one."""
    strength, stands = max(unit.strength, 1), unit.stands or 1
    if unit.stands and (not unit.size or strength < stands):
        return LossBoxes([list(range(stands, 0, -1))], None)
    step = 1
    if strength > _ABOUT_MOST:
        step = round(round_step(max(strength / _ABOUT_MOST, strength / stands / _MOST_IN_A_STAND if stands > 1 else 1)))
    if strength == stands:  # a row of boxes that each say 1 would tell nothing
        stands = step = 1
    share, extra = divmod(strength, stands)
    shares = [share + 1] * extra + [share] * (stands - extra)
    return LossBoxes([list(range(each, 0, -step)) for each in shares], step)
