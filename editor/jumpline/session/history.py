"""Undo and redo. Scenarios are immutable and share their parts, so a step is simply a version."""

from jumpline.model.scenario import Scenario

_STEPS = 5000


class History:
    def __init__(self, scenario: Scenario) -> None:
        self._steps = [("", scenario)]
        self._now = 0
        self._typing_in: object = None

    @property
    def current(self) -> Scenario:
        return self._steps[self._now][1]

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._now][0] if self._now else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._now + 1][0] if self._now + 1 < len(self._steps) else None

    def commit(self, label: str, scenario: Scenario, typing_in: object = None) -> None:
        """Changes in a row that are `typing_in` the same text are one step, or none if they come to nothing."""
        if typing_in is not None and typing_in == self._typing_in:
            self._now -= 1
            if scenario == self.current:
                self._steps, self._typing_in = self._steps[: self._now + 1], None
                return
        self._typing_in = typing_in
        self._steps = [*self._steps[: self._now + 1][-_STEPS:], (label, scenario)]
        self._now = len(self._steps) - 1

    def step(self, by: int) -> None:
        self._typing_in = None
        self._now = min(max(self._now + by, 0), len(self._steps) - 1)
