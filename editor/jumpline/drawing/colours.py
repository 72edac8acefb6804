"""Colours as text, and mixing them."""

from functools import lru_cache
from typing import TypeAlias

Colour: TypeAlias = str  # "#rrggbb" or "#aarrggbb"

WHITE = "#ffffff"


@lru_cache(1024)
def mix_colours(colour: Colour, other: Colour, share: float) -> Colour:
    """A solid colour that is `share` of the way from one colour to the other."""
    pairs = zip(bytes.fromhex(colour[-6:]), bytes.fromhex(other[-6:]), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def with_opacity(colour: Colour, opacity: float) -> Colour:
    """The colour with this opacity, from 0 to 1."""
    return f"#{round(opacity * 255):02x}{colour[-6:]}"
