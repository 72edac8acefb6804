"""How large symbols are on a board, in game metres. Drawing and picking share these, so that they agree."""

from __future__ import annotations

import math
from dataclasses import dataclass

import shapely
from shapely import affinity

from jumpline.model.board import Board
from jumpline.model.entities import Label, Objective, Unit
from jumpline.model.geometry import Geometry, Point, ahead

_LABEL_DOTS = {"small": 12.5, "medium": 16, "large": 22}
NAME_DOTS = 13.5
MEAN_STEP = 5.5  # metres along the line from one man to the next


@dataclass(frozen=True)
class Sizes:
    dot: float  # a thousandth of the map: the unit of lettering, which must stay legible on one page
    grain: float  # the unit of terrain textures and figures, which must not dwarf the models on a big table

    @classmethod
    def of(cls, board: Board) -> Sizes:
        dot = max(board.width, board.height * 1.3) / 1000
        return cls(dot, max(min(dot, 0.0025 * board.scale), dot / 4))

    @property
    def figure(self) -> float:
        return 5.5 * self.grain

    @property
    def objective(self) -> float:
        return 11 * self.dot

    def stand(self, unit: Unit) -> Point:
        """Frontage and depth."""
        return unit.footprint or (27 * self.dot, 18 * self.dot)

    def stand_box(self, unit: Unit) -> Geometry:
        assert unit.at
        return turned_box(unit.at, *self.stand(unit), unit.facing)

    def name_at(self, piece: Unit | Objective) -> Point | None:
        """The middle of the name that is written by a piece."""
        if isinstance(piece, Objective):
            return piece.at[0], piece.at[1] + self.objective + 10 * self.dot
        if piece.figures:
            # Under the figures nearest the middle, since a picket may be strung out over the whole map.
            leader = min(piece.figures, key=lambda at: math.dist(at, piece.centre or at))
            xs, ys = zip(*(at for at in piece.figures if math.dist(at, leader) < 12 * self.figure), strict=True)
            return sum(xs) / len(xs), max(ys) + self.figure + 13 * self.dot
        if piece.at:
            width, depth = self.stand(piece)
            tip = ahead(piece.at, piece.facing, depth / 2 + min(width, depth) * 0.3)
            return piece.at[0], max(self.stand_box(piece).bounds[3], tip[1]) + 12 * self.dot
        if piece.jump:
            away = -1 if 90 < piece.jump.heading < 270 else 1  # on the side that the line is not
            return piece.jump.start[0], piece.jump.start[1] + away * 17 * self.dot
        return None

    def name_box(self, piece: Unit | Objective) -> Geometry:
        at, size = self.name_at(piece), NAME_DOTS * self.dot
        return turned_box(at, (min(len(piece.title), 30) * 0.5 + 1) * size, size, 0) if at else shapely.Polygon()

    def label(self, label: Label) -> float:
        return _LABEL_DOTS[label.size] * self.dot

    def label_box(self, label: Label) -> Geometry:
        height = self.label(label)
        return turned_box(label.at, max(len(label.text), 2) * height * 0.48, height * 1.2, label.angle)

    @staticmethod
    def line_end(unit: Unit) -> Point:
        """Where the last man's point on the line falls, on average."""
        assert unit.jump
        return ahead(unit.jump.start, unit.jump.heading, MEAN_STEP * unit.men)


def turned_box(at: Point, width: float, height: float, angle: float) -> Geometry:
    x, y = at
    return affinity.rotate(shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), angle, at)
