"""The fonts that documents can be set in: our own, and those on this computer."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from jumpline.assets import shipped
from jumpline.drawing.fonts import SANS, SERIF
from jumpline.i18n import _

if TYPE_CHECKING:
    import typst


@cache
def typst_fonts(*, with_system: bool) -> typst.Fonts:
    """Return our fonts, and perhaps the computer's, which are slow to find the first time."""
    import typst

    return typst.Fonts(with_system, False, [shipped("resources", "fonts")])


def font_families() -> list[str]:
    """Return the names of the families that an author can choose from, in order."""
    return sorted(typst_fonts(with_system=True).families(), key=str.casefold)


def missing_font_warnings(family: str) -> list[str]:
    """Return a warning if pages cannot be set in that family."""
    if family in ("", SANS, SERIF) or family.casefold() in map(str.casefold, font_families()):
        return []
    message = _("The font “{font}” is not on this computer, so the pages are set in {ours}.")
    return [message.format(font=family, ours=SERIF)]
