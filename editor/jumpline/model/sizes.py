"""How large symbols are on a board, in game metres. Drawing and picking share these, so that they agree."""

from __future__ import annotations

import math
from dataclasses import dataclass

from jumpline.model.board import Board

_MOST_GRAINS = 800_000  # square grains of texture on a board: some 4,400 trees
KNOB_GAP = 18  # screen pixels from a thing to the knob that turns it


@dataclass(frozen=True)
class Sizes:
    dot: float  # a thousandth of the map: the unit of lettering, which must stay legible on one page
    grain: float  # the unit of terrain textures and figures, which must not dwarf the models on a big table

    texture: float  # the grain, or more on a table so large that its trees would run to tens of thousands

    @classmethod
    def of(cls, board: Board) -> Sizes:
        dot = max(board.width, board.height * 1.3) / 1000
        grain = max(min(dot, 0.0025 * board.scale), dot / 4)
        return cls(
            dot * board.magnified,
            grain,
            max(grain * board.magnified, math.sqrt(board.width * board.height / _MOST_GRAINS)),
        )

    @property
    def figure(self) -> float:
        """The radius of one man's figure."""
        return 5.5 * self.grain

    @property
    def objective(self) -> float:
        """The radius of an objective's sign."""
        return 11 * self.dot
