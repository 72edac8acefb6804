"""Ways to come down other than the published jump: aim at a point, and scatter from it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from jumpline.i18n import N_, _
from jumpline.model.board import MM_IN, Board
from jumpline.model.dice_sums import DiceSum

OUTCOME_KEYS = ("unhurt", "wounded", "killed", "drowned", "captured", "returning", "lost")
Faces: TypeAlias = tuple[str, ...]  # the outcome on each face of one die; with only one, no die is rolled


@dataclass(frozen=True, kw_only=True)
class Outcomes:
    """What becomes of a man in each kind of place. The first that fits decides."""

    off_board: Faces = ("lost",)
    deep_water: Faces = ("drowned",)
    enemy: Faces = ("captured",)
    rough: Faces = ("wounded",)
    clear: Faces = ("unhurt",)


@dataclass(frozen=True, kw_only=True)
class DropMethod:
    """A scatter, as a file states it. Its lengths are in `measured_in`."""

    id: str
    name: str = ""
    each: Literal["man", "unit"] = "man"
    measured_in: Literal["m", "cm", "in", "cells"] = "m"
    spacing: float = 0.0
    on_target: Fraction = Fraction(0)
    distance: DiceSum = DiceSum("0")
    directions: int | None = None  # None is any
    downwind: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # by the wind's force
    radius: float = 0.0
    enemy_within: float | None = None
    outcomes: Outcomes = Outcomes()

    @property
    def title(self) -> str:
        return self.name or (_(_TITLES[self.id]) if self.id in _TITLES else self.id)

    def unit_on(self, board: Board) -> float:
        """The game metres in one of its lengths."""
        if self.measured_in in MM_IN:
            return MM_IN[self.measured_in] * board.scale / 1000
        return board.cell if self.measured_in == "cells" else 1.0


GLIDER_EACH = "glider_each"  # it came in format 3
_TITLES = {
    "scatter_2d6": N_("Scatter die and 2d6"),
    "scatter_d6": N_("Scatter die and d6"),
    "hex_drift": N_("Hex drift"),
    "glider": N_("Glider"),
    GLIDER_EACH: N_("A glider for each stand"),
}
_D6, _TWO_D6 = DiceSum("d6", ((1, 6),)), DiceSum("2d6", ((1, 6),) * 2)
_SCATTER_DIE = DropMethod(id="scatter_2d6", each="unit", measured_in="in", on_target=Fraction(1, 3), distance=_TWO_D6)
_CRASH = Outcomes(rough=("killed", "wounded", "wounded", "unhurt", "unhurt", "unhurt"))
_GLIDER = replace(_SCATTER_DIE, id="glider", downwind=(0, 0, 2, 4), radius=1, enemy_within=1, outcomes=_CRASH)
# Files name these without stating them, so their figures can never change.
SHIPPED = {
    each.id: each
    for each in (
        _SCATTER_DIE,
        replace(_SCATTER_DIE, id="scatter_d6", distance=_D6),
        DropMethod(id="hex_drift", measured_in="cells", distance=_D6, directions=6, downwind=(0, 0, 2, 4)),
        _GLIDER,
        replace(_GLIDER, id=GLIDER_EACH, each="man"),
    )
}
