"""What a pack tells its reader of the other sides, in one line."""

from collections.abc import Collection, Iterator

from jumpline.i18n import _
from jumpline.model.entities import Owned, Side
from jumpline.model.knowledge import enemy_knows
from jumpline.model.pack_options import SECTIONS, SIGHT
from jumpline.model.pack_sections import own_names, section_title, sections_of, squads_with_orders
from jumpline.model.view import PUBLISHED, View
from jumpline.rules.jump.doubtful_units import doubtful_units
from jumpline.rules.sight.viewpoints import can_look

_WITH_PLACES = ("map", "deployment", "reinforcements")


def giveaway_line(view: View) -> str:
    """Say what the sections that are printed from this view give away. It is empty if there is no enemy."""
    if len(view.sides) < 2:
        return ""
    printed = sections_of(view)
    has_sight_maps = SIGHT in printed and any(can_look(view, each) for each in view.pack.dead_ground)
    told = _told(view, (*printed, "map") if has_sight_maps else printed)
    if view.view_of is None:
        if told == _told(view, [*SECTIONS, *own_names(view)]):
            return _("The umpire’s pack gives away everything, with each side’s briefing and secrets.")
        texts = _("The umpire’s pack gives away: {told}."), _("The umpire’s pack gives nothing away.")
    elif view.view_of == PUBLISHED:
        texts = _("The published edition gives away: {told}."), _("The published edition gives nothing away.")
    elif view.find(Side, view.view_of):
        texts = _("The pack for {side} gives away: {told}."), _("The pack for {side} tells nothing of the enemy.")
    else:
        texts = _("The pack for everyone gives away: {told}."), _("The pack for everyone gives nothing away.")
    reader = view.find(Side, view.view_of)
    return texts[not told].format(side=reader and reader.title, told=told)


def _told(view: View, printed: Collection[str]) -> str:
    parts = [
        _("{things} ({side})").format(side=side.title, things=", ".join(things))
        for side in view.sides
        if side.id != view.view_of and (things := list(_told_of(view, side, printed)))
    ]
    if view.notes and "notes" in printed:
        parts.append(_quoted(section_title(view, "notes")))
    return "; ".join(parts)


def _quoted(title: str) -> str:
    return _("“{title}”").format(title=title)


def _told_of(view: View, side: Side, printed: Collection[str]) -> Iterator[str]:
    """Name each kind of thing of the side's that the view really holds, and that a printed section shows."""
    units = [unit for unit in view.units if unit.side == side.id]
    has_zones = any(zone.side == side.id for zone in view.zones) or any(unit.zone for unit in units)
    knows_turns = view.acts_for(side.id) or enemy_knows(view, side.id, "arrivals")
    has_secrets = any(isinstance(each, Owned) and each.secret and each.side == side.id for each in view.entities())
    squads = squads_with_orders(view) if "jumps" in printed else []
    mapped = [squad for squad in squads if squad.jump]  # their slips have the odds, and a small map
    on_slips = [unit for unit in (*squads, *doubtful_units(view, mapped)) if unit.side == side.id]
    slips_tell_secrets = any(unit.secret for unit in on_slips) or (
        mapped and any(shape.secret and shape.side == side.id for shape in view.terrain)
    )
    kinds = (
        (side.briefing, ("forces",), _("briefing")),
        (units, ("forces",), _("units and strengths")),
        (on_slips and "forces" not in printed, ("jumps",), _("names of units")),
        (any(unit.positions for unit in units), ("map",), _("positions")),
        (units and knows_turns, ("reinforcements",), _("turns of arrival")),
        (has_zones, _WITH_PLACES, _("zones")),
        (any(arrow.side == side.id for arrow in view.arrows), ("map",), _("arrows")),
        (any(entry.side == side.id for entry in view.entries), _WITH_PLACES, _("entries")),
        (any(unit.jump for unit in units), ("map",), _("jump lines")),
        (any(squad.side == side.id for squad in mapped), ("jumps",), _("jump lines")),
        (has_secrets, (*_WITH_PLACES, "forces", "victory", "setup"), _("secrets")),
        (slips_tell_secrets, ("jumps",), _("secrets")),
        *((each.text, (each.key,), _quoted(each.title)) for each in view.sections if each.side == side.id),
    )
    told = (name for is_held, sections, name in kinds if is_held and any(each in printed for each in sections))
    return iter(dict.fromkeys(told))
