"""Which side can march to each objective first."""

from collections.abc import Callable

from jumpline.i18n import _
from jumpline.planning import messages
from jumpline.planning.first_arrivals import Arrival, first_arrivals
from jumpline.rules.march.moves import can_march
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.widgets.form import Row, heading, note


class Race(Task):
    def premises(self) -> object:
        return self.planner.supposed(self.planner.document.view)

    def forget(self) -> None:
        self.arrivals: list[Arrival] = []

    def _start(self) -> Callable[..., list[Arrival]]:
        now = self.now
        return lambda progress, _report: first_arrivals(now, progress)

    def rows(self) -> list[Row]:
        rows = [heading(self.trouble)]
        if self.now.objectives and any(map(can_march, self.now.units)):
            rows.append(self.work_button(_("Who marches there first?"), self._start, "arrivals"))
        if self.arrivals:
            rows.append(note(_("Only units whose movement this view shows are counted. The same turn is a tie.")))
            (_corner, *sides), *table = messages.arrivals_table(self.arrivals)
            for objective, *turns in table:
                rows += [
                    heading(objective),
                    note("\n".join(f"{side}: {turn}" for side, turn in zip(sides, turns, strict=True))),
                ]
        return rows
