"""The inspector's rows for a side."""

from functools import partial

from jumpline.drawing.symbols import side_colours
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.entities.forces import INTELLIGENCE, Intelligence
from jumpline.ui.inspector.entity_rows import EntityRows
from jumpline.ui.inspector.formation_rows import select_units_rows
from jumpline.ui.story.opening import story_rows
from jumpline.ui.widgets.fields import Choice, ColourPicker
from jumpline.ui.widgets.form import Row, heading, tick


def side_rows(form: EntityRows, side: Side) -> list[Row]:
    deployments = Choice((("hidden", _("Hidden from the enemy")), ("open", _("Open to all"))))
    return [
        *form.title(_("Side")),
        Row(_("Colour"), ColourPicker(), side_colours(form.view, side.id).colour, form.setter("colour")),
        tick(
            _("Draw its units as plain blocks"),
            side.blocks,
            form.setter("blocks"),
            _("As on maps of horse-and-musket battles."),
        ),
        form.row(_("Deployment"), deployments, "deployment"),
        *_enemy_rows(form, side),
        *select_units_rows(form),
        *story_rows(form.document, side.uid),
        *form.id(side),
    ]


def _enemy_rows(form: EntityRows, side: Side) -> list[Row]:
    """A tick for each thing that the enemy may be told of the side."""

    def tell(what: Intelligence, on: bool) -> None:
        known = tuple(each for each in INTELLIGENCE if (on if each == what else each in side.enemy_knows))
        form.setter("enemy_knows")(known)

    words: dict[Intelligence, tuple[str, str]] = {
        "forces": (_("Its units and their strengths"), _("Otherwise he learns of each when a game shows it to him.")),
        "arrivals": (_("When its units arrive"), _("Otherwise his odds count them all as there from the start.")),
        "zones": (_("Its zones"), _("Where it may deploy or assemble.")),
        "plans": (_("Its arrows and entries"), _("Where it means to go, and where it comes on.")),
    }
    has_forces = "forces" in side.enemy_knows
    ticks = [
        tick(text, what in side.enemy_knows, partial(tell, what), tip, enabled=has_forces or what != "arrivals")
        for what, (text, tip) in words.items()
    ]
    return [heading(_("The enemy knows")), *ticks]
