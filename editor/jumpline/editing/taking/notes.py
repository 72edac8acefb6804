"""What the user is told of the things that he takes."""

import re
from collections import defaultdict

from jumpline.i18n import few, ngettext
from jumpline.model.content import Content
from jumpline.model.entities import Layer


class Notes:
    """Sentences, each with the names that it is about in place of `{names}`."""

    def __init__(self) -> None:
        self._names: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, sentence: str, *names: str) -> None:
        """Add names to a sentence. With none, it is not said."""
        self._names[sentence] += names

    @property
    def sentences(self) -> list[str]:
        filled = (text.format(names=few(names, 4)) for text, names in self._names.items() if names)
        return [re.sub(r"(?<=[.…])\.$", "", each) for each in filled]  # the last name may end in a full stop


def count_additions(before: Content, after: Content) -> str:
    """Word what has been added, as “12 units, 3 formations”. It is empty if nothing has."""

    def more(name: str) -> int:
        return len(getattr(after, name)) - len(getattr(before, name))

    units, formations, sides = more("units"), more("divisions"), more("sides")
    types, methods, sections = more("terrain_types"), more("drop_methods"), more("sections")
    layers = (Layer.GROUND, Layer.REGION, Layer.PIECE)
    others = len(after.on(*layers)) - len(before.on(*layers)) - units
    counts = (
        (ngettext("{n} unit", "{n} units", units), units),
        (ngettext("{n} formation", "{n} formations", formations), formations),
        (ngettext("{n} side", "{n} sides", sides), sides),
        (ngettext("{n} thing on the map", "{n} things on the map", others), others),
        (ngettext("{n} terrain type", "{n} terrain types", types), types),
        (ngettext("{n} drop method", "{n} drop methods", methods), methods),
        (ngettext("{n} section", "{n} sections", sections), sections),
    )
    return ", ".join(text.format(n=count) for text, count in counts if count)
