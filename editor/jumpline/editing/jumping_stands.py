"""Dividing a unit that is too large to jump man by man into stands."""

from dataclasses import replace

from jumpline.i18n import _, few
from jumpline.model import limits
from jumpline.model.content import C, Content
from jumpline.model.drop_methods import GLIDER_EACH
from jumpline.model.entities import Unit
from jumpline.model.entities.base import changed_things
from jumpline.model.strength import stands_text
from jumpline.model.unit_kinds import GLIDER

_PLATOON = 30  # men on a stand, unless the author says otherwise


def with_stands_to_jump(unit: Unit) -> Unit:
    """Divide a unit that is too large to jump man by man into stands, each of about a platoon."""
    room = limits.JUMPING_MEN - unit.containers
    if unit.stands or unit.cargo or not unit.jumps or unit.strength <= room or room < 1:
        return unit
    divided = replace(unit, stands=min(max(round(unit.strength / _PLATOON), 2), room))
    return replace(divided, drop=glider_method(divided)) if unit.drop == GLIDER else divided


def glider_method(unit: Unit) -> str:
    """The drop method with which glider troops start: one glider, or one for each of their stands."""
    return GLIDER_EACH if unit.counts_stands and unit.figure_count > 1 else GLIDER


def with_companies_in_stands(before: Content, after: C) -> tuple[C, str]:
    """Give stands to each large unit that an edit has put in the air, and say so."""
    _gone, changed = changed_things(before.units, after.units)
    divided = {unit.uid: new for unit in changed if (new := with_stands_to_jump(unit)) is not unit}
    if not divided:
        return after, ""
    names = few([f"{unit.title} ({stands_text(unit.figure_count)})" for unit in divided.values()], 4)
    notice = _("A large unit comes down a stand at a time: {names}. You can change the number of stands.")
    return after.with_list("units", (divided.get(unit.uid, unit) for unit in after.units)), notice.format(names=names)
