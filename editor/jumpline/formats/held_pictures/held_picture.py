"""A picture inside another file, and what that file says of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jumpline.formats.maps.projection import Window
from jumpline.model.geometry import Point

Pixels: TypeAlias = NDArray[np.uint8]  # rows of red, green and blue


@dataclass(frozen=True)
class HeldPicture:
    """A picture that has been found, but not yet taken out.

    `extract` gives its own file, or else draws it with at most so many pixels a side. It raises InputError.
    """

    title: str  # empty if it needs none but its file's name
    extract: Callable[[int], bytes | Pixels]
    ground: Window | None = None  # where it lies on the Earth
    mirrored: bool = False
    squares: Point | None = None  # across and down, each an inch of the table
    notes: tuple[str, ...] = ()  # what could not be kept
