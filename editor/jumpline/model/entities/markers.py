"""The things that stand at one point: objectives, labels and traced pictures."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Literal, Self

import shapely

from jumpline.model.entities.base import Entity, Groupable, Handles, Layer, Named, Place
from jumpline.model.geometry import Bounds, Geometry, Point, ahead, square_round, turned_box
from jumpline.model.sizes import KNOB_GAP, Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.transform import Transform

_LABEL_DOTS = {"small": 12.5, "medium": 16, "large": 22}


@dataclass(frozen=True, kw_only=True)
class Objective(Named, Place):
    list_name, layer = "objectives", Layer.PIECE

    at: Point
    radius: float = 0.0
    points: float | None = None

    def transformed(self, by: Transform) -> Self:
        name_at = self.name_at and by.point(self.name_at)
        return replace(self, at=by.point(self.at), radius=by.width(self.radius), name_at=name_at)

    def footprint_on(self, sizes: Sizes) -> Geometry:
        return shapely.Point(self.at).buffer(sizes.objective)

    def boxes(self, sizes: Sizes) -> list[Bounds]:
        return [square_round(self.at, sizes.objective + 2 * sizes.dot)]

    def anchor(self, part: int | None = None) -> Point:
        return self.at


@dataclass(frozen=True, kw_only=True)
class Label(Groupable):
    list_name, layer = "labels", Layer.PIECE

    text: str
    at: Point
    size: Literal["small", "medium", "large"] = "medium"
    angle: float = 0.0
    style: Literal["italic", "plain", "bold", "title"] = "italic"
    colour: str | None = None

    @property
    def lines(self) -> list[str]:
        return self.text.strip().splitlines()

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return " ".join(self.lines)

    def height(self, sizes: Sizes) -> float:
        """The height of its type, in metres."""
        return _LABEL_DOTS[self.size] * sizes.dot

    def transformed(self, by: Transform) -> Self:
        return replace(self, at=by.point(self.at), angle=by.angle(self.angle))

    def footprint_on(self, sizes: Sizes) -> Geometry:
        height = self.height(sizes)
        letters = max([2, *map(len, self.lines)])
        return turned_box(self.at, letters * height * 0.48, max(len(self.lines), 1) * height * 1.2, self.angle)

    def handles(self, sizes: Sizes, pixel: float) -> Handles:
        reach = len(self.lines) * self.height(sizes) * 0.6 + KNOB_GAP * pixel
        return Handles(turn=(self.at, ahead(self.at, self.angle, reach)))

    def turned_to(self, heading: float) -> Self:
        return replace(self, angle=heading)


@dataclass(frozen=True, kw_only=True)
class Picture(Entity):
    """A scan to trace over, which only the umpire sees."""

    list_name, layer = "pictures", Layer.UNDER

    file: str
    at: Point  # its centre
    size: Point
    angle: float = 0.0
    opacity: float = 0.7
    locked: bool = False
    printed: bool = False
    mirrored: bool = False

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return self.name or PureWindowsPath(self.file).name

    def transformed(self, by: Transform) -> Self:
        ratio = math.sqrt(abs(math.prod(by.scale)))  # a map must not be stretched one way
        width, height = self.size
        if ratio != 1:
            width, height = (max(round(side * ratio, 3), 0.001) for side in self.size)
        # By its top, since a mirrored picture's top keeps pointing the way that the mirror sends it.
        flips = math.prod(by.scale) < 0
        angle = by.heading(self.angle) if flips else by.angle(self.angle)
        return replace(self, at=by.point(self.at), size=(width, height), angle=angle, mirrored=self.mirrored != flips)

    def footprint_on(self, sizes: Sizes) -> Geometry:
        return turned_box(self.at, *self.size, self.angle)

    def handles(self, sizes: Sizes, pixel: float) -> Handles:
        return Handles(framed=True)
