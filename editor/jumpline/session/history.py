"""Undo and redo. Scenarios are immutable and share their parts, so a step is simply a version."""

from collections.abc import Callable
from typing import NamedTuple

from jumpline.model.scenario import Scenario

_STEPS = 5000


class _Version(NamedTuple):
    label: str  # of the command that made it
    scenario: Scenario


class History:
    def __init__(self, scenario: Scenario) -> None:
        self._steps = [_Version("", scenario)]
        self._now = 0
        self._typing_in: object = None

    @property
    def current(self) -> Scenario:
        return self._steps[self._now].scenario

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._now].label if self._now else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._now + 1].label if self._now + 1 < len(self._steps) else None

    def commit(self, label: str, scenario: Scenario, typing_in: object = None) -> None:
        """Add a step. Changes in a row `typing_in` the same text are one step, or none if they come to nothing."""
        if typing_in is not None and typing_in == self._typing_in:
            self._now -= 1
            if scenario == self.current:
                self._steps, self._typing_in = self._steps[: self._now + 1], None
                return
        self._typing_in = typing_in
        self._steps = [*self._steps[: self._now + 1][-_STEPS:], _Version(label, scenario)]
        self._now = len(self._steps) - 1

    def rewrite(self, change: Callable[[Scenario], Scenario]) -> None:
        """Make a change in every version, so that it is no step of its own."""
        self._steps = [step._replace(scenario=change(step.scenario)) for step in self._steps]

    def step(self, by: int) -> None:
        """Go back or forward by so many steps, as far as there are any."""
        self._typing_in = None
        self._now = min(max(self._now + by, 0), len(self._steps) - 1)
