"""What `jumpline check` would say, worked out in the background."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from jumpline.checks.scenario_checks import find_problems
from jumpline.drawing.traced_pictures import picture_problems, story_picture_problems
from jumpline.editing.picking import extent
from jumpline.i18n import _, ngettext
from jumpline.model.entities import Unit
from jumpline.problems import Problem
from jumpline.progress import Progress
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.text import plain_label, problem_text

_MOST_LISTED = 200


def above_problems(widget: QWidget) -> QWidget:
    """A side panel with room at its foot for the one problems panel, which moves from tab to tab."""
    side = QWidget()
    layout = QVBoxLayout(side)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    layout.addWidget(widget, 1)
    layout.addWidget(QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken))
    return side


class ProblemsPanel(QWidget):
    """Lists the scenario's problems. Clicking one selects its thing and shows it close up."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._document = canvas.document
        self.problems: list[Problem] = []
        self.summary = plain_label(bold=True)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName(_("Problems"))
        self.list.setFixedHeight(120)
        self.list.itemClicked.connect(self._go_to)
        self.list.itemActivated.connect(self._go_to)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.addWidget(self.summary)
        layout.addWidget(self.list)
        self.job = Background(self)
        self.job.finished.connect(self._show)
        self._pause = QTimer(self, singleShot=True, interval=150)  # so that quick edits are checked once
        self._pause.timeout.connect(self._check)
        self._document.replaced.connect(self._forget)
        self._document.changed.connect(self._pause.start)
        self._document.saved.connect(self._pause.start)
        self._show([])

    def move_to(self, side: QWidget) -> None:
        """Move to the foot of a side panel that `above_problems` made."""
        if layout := side.layout():
            layout.addWidget(self)

    def _forget(self) -> None:
        self.job.cancel()
        self._show([])

    def _check(self) -> None:
        view = self._document.view
        in_file = self._document.file_warnings
        folder = self._document.story_folder

        def check(progress: Progress) -> list[Problem]:
            found = find_problems(view, progress, folder)
            return [*found, *picture_problems(view), *story_picture_problems(view, folder), *in_file]

        self.job.start(check)

    def _show(self, problems: list[Problem]) -> None:
        self.problems = problems
        count = len(problems)
        if count:
            self.summary.setText(ngettext("{count} problem", "{count} problems", count).format(count=count))
        else:
            self.summary.setText(_("No problems found"))
        self.list.setVisible(bool(problems))
        self.list.clear()
        for problem in problems[:_MOST_LISTED]:
            sign = icon("circle-alert", "#e0402f") if problem.severity == "error" else icon("triangle-alert", "#d98a00")
            self.list.addItem(QListWidgetItem(sign, problem_text(problem)))

    def _go_to(self, item: QListWidgetItem) -> None:
        problem = self.problems[self.list.row(item)]
        view = self._document.view
        thing = view.entity(problem.subject) if problem.subject else None
        if thing is None:
            return
        figure = thing.figures.index(problem.at) if isinstance(thing, Unit) and problem.at in thing.figures else None
        self._canvas.use(self._canvas.usual_tool)
        self._document.select([thing.uid], figure)
        bounds = (*problem.at, *problem.at) if problem.at else extent(view, [thing])
        if bounds:
            self._canvas.reveal(bounds, close_up=True)
