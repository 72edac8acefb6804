"""The rows that name the enemy units that may not have arrived, and let the player suppose them absent."""

from collections.abc import Sequence
from functools import partial

from jumpline.i18n import _, cut_short, few
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.rules.jump.doubtful_units import doubt_notes, doubtful_units
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.form import END_OF_SECTION, Row, note, section, tick

_MOST_IN_SIGHT = 6  # more ticks start folded away


def _doubt_row(planner: Planner, squads: Sequence[Unit]) -> Row:
    """What the odds of these squads suppose about who is there."""
    notes = doubt_notes(planner.now, squads)
    if absent := [unit.title for unit in planner.absent_units]:
        notes.append(_("Supposed absent: {units}.").format(units=few(absent, 20)))
    return note(" ".join(notes))


def absent_rows(planner: Planner, squads: Sequence[Unit]) -> list[Row]:
    """A section with a tick for each such unit, and then what is supposed.

    Nothing above these rows may change its height with the odds, or a tick would move from under the pointer.
    """
    everyone, absent = played(planner.document.view), {unit.uid for unit in planner.absent_units}
    offered = absent | {unit.uid for unit in doubtful_units(everyone, squads)}
    tip = _("It is left out of the odds and plans on this tab. The scenario does not change.")
    ticks = [
        tick(cut_short(unit.title, 36), unit.uid in absent, partial(planner.suppose_absent, unit), tip)
        for unit in everyone.units
        if unit.uid in offered
    ]
    fold = section(_("Suppose absent"), applies=len(ticks) <= _MOST_IN_SIGHT)
    return [*([fold, *ticks, END_OF_SECTION] if ticks else []), _doubt_row(planner, squads)]
