"""How slow work reports its progress, and learns that it is no longer wanted."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float], None]  # called with 0 to 1; raises Cancelled to stop the work


class Cancelled(Exception):
    """Raised to stop work that is no longer wanted."""

    pass


def unwatched(_share: float) -> None:
    """Takes no notice of progress, for work that nobody is waiting on."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which is that stretch of a longer piece of work."""
    return lambda share: progress(start + (end - start) * share)
