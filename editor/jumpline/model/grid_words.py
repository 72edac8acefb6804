"""What each kind of grid calls its cells, in the sentences that mention them."""

from collections.abc import Callable
from dataclasses import dataclass

from jumpline.i18n import _, ngettext


@dataclass(frozen=True, kw_only=True)
class GridWords:
    """The messages of one kind of grid, in the reader's language."""

    cells: str  # as a choice by itself
    measure: str  # as a unit of length
    cell: str  # one of them, by its {name}
    size: str  # the label of their size
    summary: str
    case_a: str
    case_b: str
    count: Callable[[int], str]  # the message for so many, with a place for the {count}


def square_words() -> GridWords:
    return GridWords(
        cells=_("Cells"),
        measure=_("cells"),
        cell=_("Square {name}"),
        size=_("Cell size"),
        summary=_("{columns} × {rows} cells, each {length} a side."),
        case_a=_("Case A: objective at 0°"),
        case_b=_("Case B: objective at 45°"),
        count=lambda count: ngettext("{count} cell", "{count} cells", count),
    )


def hex_words() -> GridWords:
    return GridWords(
        cells=_("Hexes"),
        measure=_("hexes"),
        cell=_("Hex {name}"),
        size=_("Across the flats"),
        summary=_("{columns} × {rows} hexes, each {length} across."),
        case_a=_("Case A: objective across a side"),
        case_b=_("Case B: objective across a corner"),
        count=lambda count: ngettext("{count} hex", "{count} hexes", count),
    )
