"""How slow work reports its progress, and learns that it is no longer wanted."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float], None]  # called with 0 to 1; raises Cancelled to stop the work


class Cancelled(Exception):
    pass


def unwatched(_share: float) -> None:
    """For work that nobody is waiting on."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For one stage of a longer piece of work."""
    return lambda share: progress(start + (end - start) * share)
