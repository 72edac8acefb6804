"""The colour that tells each formation's bases from the others'."""

import colorsys
import math
from collections.abc import Iterator, Sequence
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
_SPARES = 40  # automatic colours that are tried in place of those too like a chosen one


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
        chosen = [chosen_colour(content, each) for each in formations]
        start = starts.get(side or "", len(_USUAL) - 1)
        patterns: dict[str, int] = {}
        for place, (each, colour) in enumerate(zip(formations, _fill_in(chosen, start), strict=True)):
            found[each.id] = Livery(colour, patterns.setdefault(colour, place))
    return found


def chosen_colour(content: Content, formation: Division) -> str | None:
    """The colour that the author gave a formation, or the nearest one above it on its side."""
    above = formations_above(content, formation.id)
    return next((each.colour for each in above if each.colour and each.side == formation.side), None)


def _fill_in(chosen: Sequence[str | None], start: int) -> Iterator[str]:
    """The chosen colours, and in each gap that place's automatic one, or a spare if it is like a chosen one."""
    taken = set(filter(None, chosen))

    def is_clear(colour: str) -> bool:
        return not any(_look_alike(colour, each) for each in taken)

    spares = filter(is_clear, (_automatic_colour(start, n) for n in range(len(chosen), 2 * len(chosen) + _SPARES)))
    for place, colour in enumerate(chosen):
        usual = _automatic_colour(start, place)
        yield colour or (usual if is_clear(usual) else next(spares, usual))


def _look_alike(one: str, other: str) -> bool:
    """Whether two colours would be confused across a table: they are close, or shades of one hue."""
    parts = [[part / 255 for part in bytes.fromhex(colour[-6:])] for colour in (one, other)]
    (hue, light, strength), (other_hue, other_light, other_strength) = (colorsys.rgb_to_hls(*each) for each in parts)
    is_one_hue = abs((hue - other_hue + 0.5) % 1 - 0.5) < 0.078 and min(strength, other_strength) > 0.25
    return math.dist(parts[0], parts[1]) < 0.2 or (is_one_hue and abs(light - other_light) < 0.2)


def _automatic_colour(start: int, index: int) -> str:
    if index < len(_USUAL):
        return _USUAL[(start + index) % len(_USUAL)]
    parts = colorsys.hls_to_rgb((start + index) * _GOLDEN % 1, (0.3, 0.5, 0.72)[index % 3], 0.6)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
