"""Choosing where dead ground is seen from, which Measure, the map's export and the pack all offer."""

from collections.abc import Iterable

from jumpline.i18n import _
from jumpline.model.measures import in_a_row, length
from jumpline.model.view import View
from jumpline.model.viewpoint import Viewpoint
from jumpline.model.viewpoints import viewpoint_title
from jumpline.rules.sight.viewpoints import viewpoints_in
from jumpline.session.section_commands import ChooseDeadGround
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.tick_lists import TickMenu


def viewpoint_label(view: View, viewpoint: Viewpoint) -> str:
    """Return its name, and what kind of thing it is, since a zone is often named after its side or its unit."""
    if viewpoint.at:  # as the map's rulers give it, since its distances from the edges would not fit in a list
        return _("Point: {name}").format(name=in_a_row(length(view.board, each) for each in viewpoint.at))
    text = _("Side: {name}") if viewpoint.side else _("Zone: {name}") if viewpoint.zone else _("Unit: {name}")
    return text.format(name=viewpoint_title(view, viewpoint))


def _labelled(view: View, others: Iterable[Viewpoint | None]) -> dict[Viewpoint, str]:
    return {each: viewpoint_label(view, each) for each in (*viewpoints_in(view), *others) if each}


def viewpoint_choice(view: View, none: str, *others: Viewpoint | None, letters: int = 8) -> Choice:
    """Return a list of every viewpoint of the view, and these others. `none` is the text of None, which comes first."""
    return Choice(((None, none), *_labelled(view, others).items()), letters)


def pack_maps_row(document: Document) -> Row:
    """Return the list in which the pack's maps of dead ground are ticked."""
    view = document.design_view(document.viewer)
    labels = _labelled(view, view.pack.dead_ground)
    by_key = {repr(each): each for each in labels}
    menu = TickMenu(_("Maps of dead ground"), tuple((key, labels[each]) for key, each in by_key.items()), {})

    def choose(change: tuple[str, bool]) -> None:
        key, wanted = change
        document.apply(ChooseDeadGround(by_key[key], wanted))

    tip = _("A map of what each cannot see. A reader gets it only if he knows where that one is.")
    return Row("", menu, {repr(each) for each in view.pack.dead_ground}, choose, tip, enabled=bool(labels))
