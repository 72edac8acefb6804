"""How large symbols are on a board, in game metres. Drawing and picking share these, so that they agree."""

from __future__ import annotations

from dataclasses import dataclass

from jumpline.model.board import Board

NAME_DOTS = 13.5
KNOB_GAP = 18  # screen pixels from a thing to the knob that turns it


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
