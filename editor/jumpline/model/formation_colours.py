"""The colour that tells each formation's bases from the others'."""

import colorsys
from typing import NamedTuple

from jumpline.model.content import Content
from jumpline.model.entities import Division
from jumpline.model.formations import formations_above

# Neighbours differ most. The first side starts among the blues and greens, and the second among the reds.
_USUAL = (
    *("#1f63b5", "#2e9147", "#55c3e8", "#7a4a9e", "#a9cf38", "#14284f", "#12867f"),
    *("#c9281e", "#f5c518", "#f08019", "#f29ac1", "#7a4a21", "#b0177a", "#8c8c8c"),
)
_STARTS = (0, 7, 4, 11, 2, 9)
_GOLDEN = 0.381966  # of the way round the hues, so that no two fall together


class Livery(NamedTuple):
    """A formation's colour, and the number of the pattern that stands for it in black and white."""

    colour: str
    pattern: int


def liveries(content: Content) -> dict[str, Livery]:
    """Each formation's livery, by its id: its own colour, or the one chosen above it, or else one that is free.

    A side's depend on no other side's formations, so they are the same in its own view as in the umpire's.
    """
    found = {}
    starts = {side.id: _STARTS[order % len(_STARTS)] for order, side in enumerate(content.sides)}
    for side in dict.fromkeys(each.side for each in content.divisions):
        formations = [each for each in content.divisions if each.side == side]
        chosen = {each.id: chosen_colour(content, each) for each in formations}
        taken = set(chosen.values())
        start = starts.get(side or "", len(_USUAL) - 1)
        automatic = (_automatic_colour(start, index) for index in range(2 * len(formations)))
        free = (colour for colour in automatic if colour not in taken)
        patterns: dict[str, int] = {}
        for each in formations:
            colour = chosen[each.id] or next(free)
            found[each.id] = Livery(colour, patterns.setdefault(colour, len(patterns)))
    return found


def chosen_colour(content: Content, formation: Division) -> str | None:
    """The colour that the author gave a formation, or the nearest one above it on its side."""
    above = formations_above(content, formation.id)
    return next((each.colour for each in above if each.colour and each.side == formation.side), None)


def _automatic_colour(start: int, index: int) -> str:
    if index < len(_USUAL):
        return _USUAL[(start + index) % len(_USUAL)]
    parts = colorsys.hls_to_rgb((start + index) * _GOLDEN % 1, (0.3, 0.5, 0.72)[index % 3], 0.6)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
