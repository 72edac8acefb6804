"""When a unit comes: on a stated turn, or on one that dice decide when a game begins."""

from typing import TypeAlias

from jumpline.model.dice_sums import DiceSum

ArrivalTurn: TypeAlias = int | DiceSum


def earliest_turn(arrives: ArrivalTurn) -> int:
    """The first turn on which it can come. A roll of less than 1 is turn 1."""
    return arrives if isinstance(arrives, int) else max(min(arrives.chances), 1)


def latest_turn(arrives: ArrivalTurn) -> int:
    return arrives if isinstance(arrives, int) else max(*arrives.chances, 1)


def arrival_text(arrives: ArrivalTurn) -> str:
    """The turn as it is typed and printed: 3, or 1d6+2."""
    return str(arrives)
