"""The inspector's rows for a side."""

from jumpline.drawing.symbols import side_colours
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.ui.inspector.entity_rows import EntityRows
from jumpline.ui.inspector.formation_rows import select_units_rows
from jumpline.ui.story.opening import story_rows
from jumpline.ui.widgets.fields import Choice, ColourPicker
from jumpline.ui.widgets.form import Row, tick


def side_rows(form: EntityRows, side: Side) -> list[Row]:
    deployments = Choice((("hidden", _("Hidden from the enemy")), ("open", _("Open to all"))))
    return [
        *form.title(_("Side")),
        Row(_("Colour"), ColourPicker(), side_colours(form.view, side.id).colour, form.setter("colour")),
        form.row(_("Deployment"), deployments, "deployment"),
        tick(
            _("Draw its units as plain blocks"),
            side.blocks,
            form.setter("blocks"),
            _("As on maps of horse-and-musket battles."),
        ),
        *select_units_rows(form),
        *story_rows(form.document, side.uid),
        *form.id(side),
    ]
