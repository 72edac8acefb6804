"""Every message passes through here, as a whole sentence with named placeholders."""

import gettext

from jumpline.assets import shipped

_catalogue = gettext.translation("jumpline", shipped("resources", "locale"), fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a message in a table; `_` translates it where it is shown."""
    return message
