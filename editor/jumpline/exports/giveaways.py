"""What a pack tells its reader of the other sides, in one line."""

from collections.abc import Iterator

from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.knowledge import enemy_knows
from jumpline.model.view import View


def giveaway_line(view: View) -> str:
    """Say what the pack that is made from this view gives away. It is empty if there is no enemy."""
    if len(view.sides) < 2:
        return ""
    if view.view_of is None:
        return _("The umpire’s pack gives away everything, with each side’s briefing and secrets.")
    reader = view.find(Side, view.view_of)
    told = "; ".join(
        _("{things} ({side})").format(side=side.title, things=", ".join(things))
        for side in view.sides
        if side.id != view.view_of and (things := list(_told_of(view, side)))
    )
    if reader is None:
        text = (
            _("The pack for everyone gives away: {told}.") if told else _("The pack for everyone gives nothing away.")
        )
        return text.format(told=told)
    text = (
        _("The pack for {side} gives away: {told}.") if told else _("The pack for {side} tells nothing of the enemy.")
    )
    return text.format(side=reader.title, told=told)


def _told_of(view: View, side: Side) -> Iterator[str]:
    """Name each kind of thing of the side's that the view really holds."""
    units = [unit for unit in view.units if unit.side == side.id]
    kinds = (
        (units, _("units and strengths")),
        (any(unit.positions for unit in units), _("positions")),
        (units and enemy_knows(view, side.id, "arrivals"), _("turns of arrival")),
        (any(zone.side == side.id for zone in view.zones) or any(unit.zone for unit in units), _("zones")),
        (any(arrow.side == side.id for arrow in view.arrows), _("arrows")),
        (any(entry.side == side.id for entry in view.entries), _("entries")),
    )
    return (name for is_held, name in kinds if is_held)
