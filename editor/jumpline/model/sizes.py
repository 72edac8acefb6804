"""How large symbols are on a board, in game metres. Drawing and picking share these, so that they agree."""

from __future__ import annotations

from dataclasses import dataclass

import shapely
from shapely import affinity

from jumpline.model.board import Board
from jumpline.model.entities import Label, Unit
from jumpline.model.geometry import Geometry, Point, ahead

_LABEL_DOTS = {"small": 12.5, "medium": 16, "large": 22}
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
        return _turned_box(unit.at, *self.stand(unit), unit.facing)

    def label(self, label: Label) -> float:
        return _LABEL_DOTS[label.size] * self.dot

    def label_box(self, label: Label) -> Geometry:
        height = self.label(label)
        return _turned_box(label.at, max(len(label.text), 2) * height * 0.48, height * 1.2, label.angle)

    @staticmethod
    def line_end(unit: Unit) -> Point:
        """Where the last man's point on the line falls, on average."""
        assert unit.jump
        return ahead(unit.jump.start, unit.jump.heading, MEAN_STEP * unit.men)


def _turned_box(at: Point, width: float, height: float, angle: float) -> Geometry:
    x, y = at
    return affinity.rotate(shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), angle, at)
