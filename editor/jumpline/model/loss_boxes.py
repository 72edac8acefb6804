"""The boxes in which a unit's losses are ticked off."""

from itertools import islice
from typing import NamedTuple

from jumpline.model import limits
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.measures import round_step
from jumpline.model.memo import by_identity

_ABOUT_MOST = 40  # boxes for one unit
_MOST_IN_A_STAND = 10


class LossBoxes(NamedTuple):
    """Boxes, stand by stand. Each holds the strength that the unit has until that box is ticked."""

    stands: list[list[int]]
    step: int | None  # how many men or guns a box is; with none, each is a whole stand


def loss_boxes(content: Content, unit: Unit) -> LossBoxes:
    """A unit's boxes, in the step that its side has for what it counts. The last is worth at least half a step."""
    strength, stands = max(unit.strength, 1), unit.stands or 1
    if _has_only_stands(unit):
        return LossBoxes([list(range(stands, 0, -1))], None)
    step = 1 if _is_man_by_man(unit) else _steps(content)[unit.side, unit.counted_in]
    count = max((strength + step // 2) // step, 1)
    runs = stands if stands < count else 1  # one box to a stand needs no gaps
    share, extra = divmod(count, runs)
    figures = iter(range(strength, 0, -step))
    return LossBoxes([list(islice(figures, share + (run < extra))) for run in range(runs)], step)


def names_its_men(unit: Unit) -> bool:
    """Whether each of a unit's boxes is a man or a stand of its roster."""
    return any(unit.roster) and len(unit.roster) <= unit.figure_count == unit.strength <= limits.JUMPING_MEN


def _is_man_by_man(unit: Unit) -> bool:
    """Whether a unit is a few single figures, each of which is lost alone."""
    return names_its_men(unit) or unit.base_count == unit.strength <= _ABOUT_MOST


def _has_only_stands(unit: Unit) -> bool:
    return bool(unit.stands and (not unit.size or unit.strength < unit.stands))


@by_identity(lambda content: (content.units,))
def _steps(content: Content) -> dict[tuple[str | None, str], int]:
    """For each side and each thing that it counts, the largest step that one of its units needs."""
    steps: dict[tuple[str | None, str], int] = {}
    for unit in content.units:
        key = unit.side, unit.counted_in
        steps[key] = max(steps.get(key, 1), _step_needed(unit))
    return steps


def _step_needed(unit: Unit) -> int:
    strength, stands = unit.strength, unit.stands or 1
    if strength <= _ABOUT_MOST or _has_only_stands(unit):
        return 1
    return round(round_step(max(strength / _ABOUT_MOST, strength / stands / _MOST_IN_A_STAND if stands > 1 else 1)))
