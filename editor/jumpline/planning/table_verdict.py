"""How a table fares as a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    faults: tuple[str, ...] = ()

    @property
    def fares_well(self) -> bool:
        return not self.faults
