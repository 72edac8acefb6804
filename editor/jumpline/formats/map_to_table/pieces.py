"""Terrain on its way from map data to a scenario, in metres on the board."""

from dataclasses import dataclass

import shapely

from jumpline.i18n import N_, ngettext
from jumpline.model.geometry import Geometry

HOUSES = {"blocks": N_("Town blocks"), "few": N_("A few, at model size")}


@dataclass(frozen=True)
class Fit:
    """How to make a real place fit a table."""

    playable: float = 0.0  # from 0, which is faithful, to 1
    houses: str | None = None  # one of HOUSES; with none, whichever suits the scale
    modern: bool = True
    hill_step: float | None = None  # metres; with none, whatever suits the relief


@dataclass(frozen=True)
class Piece:
    """An area or a line of one terrain."""

    terrain: str
    geometry: Geometry  # an area, or a line with a `width`
    width: float | None = None
    name: str = ""
    tag: str = ""
    size: float = 0.0  # its whole area or its width, which stacks it
    way: str = ""  # that a bridge or a ford carries
    is_landmark: bool = False
    is_under_a_way: bool = False  # as a dyke is, that carries a road
    is_invented: bool = False  # as a bridge is, where a way crosses water and the map has none

    @property
    def is_line(self) -> bool:
        return isinstance(self.geometry, shapely.LineString)

    @property
    def half_width(self) -> float:
        """How far it reaches beyond its geometry, which for an area is not at all."""
        return (self.width or 0) / 2 if self.is_line else 0


def pieces_text(count: int) -> str:
    return ngettext("The table needs {count} piece.", "The table needs about {count} pieces.", count).format(
        count=count
    )
