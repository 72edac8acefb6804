"""Choices that several forms offer."""

from jumpline.i18n import _
from jumpline.model.entities.signs import ARROW_KINDS
from jumpline.model.map_options import STYLES
from jumpline.model.rules import FORCES
from jumpline.model.unit_kinds import ECHELONS
from jumpline.model.view import View
from jumpline.ui.widgets.fields import Choice, Switch


def type_choice(view: View, *, ground: bool = False) -> Choice:
    """A choice of the terrain types. For the `ground` it leaves out those that are only relief."""
    kinds = (kind for kind in view.types.values() if not (ground and kind.relief))
    return Choice(tuple((kind.id, kind.title) for kind in kinds))


def unit_switch() -> Switch:
    """A switch between centimetres and inches."""
    return Switch((("cm", _("cm")), ("in", _("inches"))))


def force_switch() -> Switch:
    """A switch between the forces of the wind."""
    return Switch(tuple(enumerate(FORCES)))


def style_switch() -> Switch:
    """A switch between the map's styles."""
    return Switch(tuple((name, _(title)) for name, title in STYLES.items()))


def label_sizes() -> Choice:
    return Choice((("small", _("Small")), ("medium", _("Medium")), ("large", _("Large"))))


def label_styles() -> Choice:
    return Choice((("italic", _("Italic")), ("plain", _("Plain")), ("bold", _("Bold")), ("title", _("Title"))))


def echelon_choice() -> Choice:
    return Choice(((None, _("None")), *((echelon, _(title)) for echelon, title in ECHELONS.items())))


def arrow_kinds() -> Choice:
    return Choice(tuple((kind, _(title)) for kind, title in ARROW_KINDS.items()), 10)
