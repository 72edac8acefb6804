"""What a card and a roster say of a unit."""

from collections.abc import Sequence

from jumpline.i18n import _
from jumpline.model.arrival import arrival_text
from jumpline.model.entities import Entry, Unit
from jumpline.model.loss_boxes import names_its_men
from jumpline.model.measures import number
from jumpline.model.view import View


def facts_of(view: View, unit: Unit, columns: Sequence[str]) -> list[tuple[str, str]]:
    """A unit's arrival, movement and columns, each with its heading, and any men who have no box of their own."""
    facts = [
        (_("Arrives"), _arrival(view, unit) if view.acts_for(unit.side) else ""),
        (_("MP"), "" if unit.mp is None else number(unit.mp)),
        *((heading, unit.details.get(heading, "").strip()) for heading in columns),
        (_("Men"), "" if names_its_men(unit) else ", ".join(filter(None, unit.roster))),
    ]
    return [(heading, text) for heading, text in facts if text]


def _arrival(view: View, unit: Unit) -> str:
    """When and where it comes. It is empty for a unit that is there from the start."""
    entry = view.find(Entry, unit.entry)
    if unit.arrives == 1 and not (entry or unit.jumps):
        return ""
    turn = _("Turn {turn}").format(turn=arrival_text(unit.arrives))
    return f"{turn} · {entry.title}" if entry else turn
