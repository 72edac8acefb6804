"""Choices that several forms offer."""

from jumpline.i18n import _
from jumpline.model.rules import FORCES
from jumpline.model.view import View
from jumpline.ui.widgets.fields import Choice, Switch


def type_choice(view: View, *, ground: bool = False) -> Choice:
    kinds = (kind for kind in view.types.values() if not (ground and kind.relief))
    return Choice(tuple((kind.id, kind.title) for kind in kinds))


def unit_switch() -> Switch:
    return Switch((("cm", _("cm")), ("in", _("inches"))))


def force_switch() -> Switch:
    return Switch(tuple(enumerate(FORCES)))
