"""The wind, and the house rules that a scenario may change."""

from dataclasses import dataclass
from typing import Literal

FORCES = ("0", "I", "II", "III")
JUMPS = "jumps"
MARCHES = "marches"
RULE_SETS = (JUMPS, MARCHES)  # what a scenario may use


@dataclass(frozen=True, kw_only=True)
class Wind:
    towards: float | Literal["random"] = 0.0
    force: int = 0

    @property
    def heading(self) -> float | None:
        """The way that it blows, or None while a random wind is unrolled."""
        return None if isinstance(self.towards, str) else self.towards


@dataclass(frozen=True, kw_only=True)
class SupposedWind(Wind):
    """A wind that is still to be rolled, taken to blow one way. It is never in a file."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    capture_radius: float = 5.0
    wounds_to_kill: int = 3
    wind_3: tuple[float, float] = (2.0, 2.0)  # the factors of d+ and d-
    fire_on_descent: bool = True
    water_goes_on: bool = False  # beyond the board, wherever the nearest point of its edge is deep
    free_radius: int = 5
    penalties: tuple[float, ...] = (0.0, 0.0, 1.0, 2.0, 3.0)  # from 0° to 180°
    diagonal_cost: float = 1.0
    bearing: Literal["start", "each_step"] = "start"
    order_delay: int = 0  # turns from the giving of an order until it takes effect
    eye_height: float = 0.5  # in levels, above the ground
    lookout: float | None = None  # metres from either end of a line in which terrain is ignored; see `lookout_of`
    sight_range: float | None = None


HOURS = range(1, 13)


def clock_heading(hour: int) -> float:
    """The heading of an hour on a clock whose 12 is north."""
    return hour % 12 * 30.0
