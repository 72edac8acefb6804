"""The name by which a file chooses an entry of the map's key."""

from dataclasses import dataclass

from jumpline.formats.values import Value
from jumpline.i18n import _
from jumpline.model.entities.signs import ARROW_KINDS, SYMBOL_KINDS
from jumpline.model.key_choices import FAMILIES, SINGLE_NAMES
from jumpline.model.unit_kinds import ECHELONS, NO_SYMBOL, UNIT_KINDS

_KINDS = {"unit": (*UNIT_KINDS, NO_SYMBOL), "symbol": SYMBOL_KINDS, "arrow": ARROW_KINDS, "echelon": ECHELONS}


@dataclass(frozen=True)
class KeyEntryName(Value):
    """Such as "zones" or "unit.cavalry". Any type of terrain may be named, since a choice outlasts its type."""

    def parse(self, text: str) -> str:
        family, _dot, kind = text.partition(".")
        if text in SINGLE_NAMES or (family == "terrain" and kind) or kind in _KINDS.get(family, ()):
            return text
        words = [f"{family}.{each}" for each in _KINDS.get(family, ())]
        words = words or [*SINGLE_NAMES, *(f"{each}.…" for each in FAMILIES)]
        raise ValueError(_("“{text}” is not one of: {words}.").format(text=text[:40], words=", ".join(words)))
