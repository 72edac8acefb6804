"""The Plan page: what to work out, which men count, and the answer."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.drawing.marks import Mark
from jumpline.i18n import _
from jumpline.ui.jobs import ProgressRow
from jumpline.ui.jump.absent_rows import absent_rows
from jumpline.ui.jump.plan.best_line import BestLine
from jumpline.ui.jump.plan.defend import Defend
from jumpline.ui.jump.plan.fair import FairTask
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.jump.plan.whole_force import WholeForce
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.fields import Switch
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note
from jumpline.ui.widgets.lengths import with_lengths


class PlanPage(QWidget):
    marks_changed = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner, self._open, self._body = planner, False, ScrollingForm()
        self.line, self.force = BestLine(self, planner), WholeForce(self, planner)
        self.defend, self.fair = Defend(self, planner), FairTask(self, planner)
        self._chosen: Task = self.line
        tasks = (self.line, self.force, self.defend, self.fair, self.fair.duel, self.fair.race)
        self._bars = {task: ProgressRow(task.job) for task in tasks}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 4)
        layout.addWidget(self._body)
        for task, bar in self._bars.items():
            layout.addWidget(bar)
            bar.stopped.connect(self._refresh)
            task.changed.connect(self._refresh)
        for signal in (planner.changed, planner.aim.changed):
            signal.connect(self._refresh)
        planner.document.replaced.connect(self._forget)

    @property
    def _tasks(self) -> list[Task]:
        """Those that this viewer has a use for."""
        tasks: list[Task] = [self.line, self.force] if self._planner.squad else []
        if self._planner.force:
            tasks.append(self.defend)
        return [*tasks, self.fair]

    @property
    def task(self) -> Task:
        return self._chosen if self._chosen in self._tasks else self._tasks[0]

    def set_open(self, is_open: bool) -> None:
        self._open = is_open
        self._refresh()

    def _choose(self, task: Task) -> None:
        self._chosen = task
        self._refresh()

    def _forget(self) -> None:
        self._chosen = self.line
        for task in self._bars:
            task.asked.clear()
            task.start_again()
        self._body.form.show_rows([])

    def _refresh(self) -> None:
        now = self._planner.now
        needs_one = self.task in (self.defend, self.fair) or (self.task is self.force and len(now.objectives) == 1)
        self._planner.aim.suppose_an_objective(now, is_needed=self._open and needs_one)
        if self._open:
            self.task.bring_up_to_date()
            self._show_rows()
        for task, bar in self._bars.items():
            bar.setVisible(task.job.busy)
        self.marks_changed.emit()

    def follow_drag(self) -> None:
        """Updates only the defender's figures, since the other rows cannot have changed."""
        if likely := self.defend.likely:
            self._body.form.show_value(_("Prisoners"), self.defend.figures(likely))

    def _show_rows(self) -> None:
        task, now = self.task, self._planner.now
        tasks = Switch(tuple((each, _(each.title)) for each in self._tasks))
        if self._planner.force or self.fair.squads:
            aim = self._planner.aim.rows(now, task.squads, offers_unseen=task.offers_unseen)
            rows = [Row("", tasks, task, self._choose), *aim]
            if task.lacks_wind:
                rows.append(
                    note(_("The wind is not rolled. To plan for one, click its hour on the clock at the left."))
                )
        else:
            rows = [note(_("This side has no paratroops. Press New squad to add some."))]
        rows += [*absent_rows(self._planner, task.squads), heading(task.trouble), *task.rows()]
        bar = self._body.verticalScrollBar()
        scrolled = bar.value()
        self._body.form.show_rows(with_lengths(rows, now.board))
        bar.setValue(scrolled)  # a button that is made anew loses the focus to the first row, which Qt scrolls to

    def marks(self) -> list[Mark]:
        task, aim = self.task, self._planner.aim
        return [*task.marks(), *aim.marks(task.now, aim.targets(task.now, task.squads))]
