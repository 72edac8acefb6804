"""The Map tab's Sight page: the designer's figures, each shown on the map, and the covered approach."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from jumpline.drawing.dead_ground import veil_picture
from jumpline.drawing.marks import Mark
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.planning.sight_findings import Finding
from jumpline.rules.sight.shade import Shade
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import knob
from jumpline.ui.jobs import ProgressRow
from jumpline.ui.map.panels.survey_marks import approach_marks, finding_marks
from jumpline.ui.map.panels.surveyor import Surveyor
from jumpline.ui.map.tools.approach import PickStart
from jumpline.ui.tools.measuring import Tape
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row, button, heading, note
from jumpline.ui.widgets.text import plain_label


class SightPage(QWidget):
    """The map shows the finding that is pointed at, or else the one chosen, or else the approach.

    A chosen row and Measure would each keep their own dead ground on the map, so taking up one drops the other.
    """

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._document = canvas, canvas.document
        self.surveyor = Surveyor(canvas.document, self)
        self._tool = PickStart(canvas, self._start_at)
        self._findings: list[Finding] = []  # one for each row
        self._pointed: Finding | None = None
        self._veiled: dict[str, Shade | None] = {}
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setMouseTracking(True)
        self.list.setSpacing(3)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setAccessibleName(_("Figures of sight"))
        self.list.viewport().installEventFilter(self)
        self._progress = ProgressRow(self.surveyor.job)
        self._resume = QPushButton(_("Bring the figures up to date"))
        self._form = Form()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(2)
        layout.addWidget(plain_label(_("Point at a row to see it on the map."), wrap=True))
        layout.addWidget(self.list, 1)
        for widget in (self._progress, self._resume, self._form):
            layout.addWidget(widget)

        self.list.itemEntered.connect(lambda item: self._point_at(self._findings[self.list.row(item)]))
        self.list.itemSelectionChanged.connect(self._follow_the_choice)
        self._resume.clicked.connect(self.surveyor.catch_up)
        self._progress.stopped.connect(self._show_state)
        self.surveyor.surveyed.connect(self._show_findings)
        self.surveyor.approached.connect(self._show_approach)
        self.surveyor.busy_changed.connect(self._show_state)
        canvas.moved.connect(self._draw)
        canvas.tool_changed.connect(self._follow_the_tool)

    def showEvent(self, event: QShowEvent) -> None:
        self.surveyor.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.surveyor.set_active(False)
        self._put_tool_down()
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._chosen:
            self.list.clearSelection()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        return False

    @property
    def _chosen(self) -> Finding | None:
        return next((self._findings[self.list.row(item)] for item in self.list.selectedItems()), None)

    def _follow_the_choice(self) -> None:
        if self._chosen and isinstance(self._canvas.tool, Tape):
            self._canvas.use(self._canvas.usual_tool)
        self._point_at(None)

    def _follow_the_tool(self) -> None:
        if isinstance(self._canvas.tool, Tape):
            self.list.clearSelection()

    def _point_at(self, finding: Finding | None) -> None:
        self._pointed = finding if finding and finding.key else None
        if self._pointed:
            self._canvas.tool.wipe()  # the ruler's card would cover what the row shows
        self._draw()

    def _show_findings(self) -> None:
        """List the findings afresh, keeping the place in the list and the row that is chosen or pointed at."""
        chosen, pointed, scrolled = self._chosen, self._pointed, self.list.verticalScrollBar().value()
        self.list.clearSelection()
        self.list.clear()
        self._findings = []
        for title, findings in self.surveyor.findings:
            self._add_row(Finding(title)).setFont(plain_label(bold=True).font())
            for finding in findings:
                item = self._add_row(finding)
                if chosen and finding.key == chosen.key:
                    self.list.setCurrentItem(item)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._point_at(next((each for each in self._findings if pointed and each.key == pointed.key), None))

    def _add_row(self, finding: Finding) -> QListWidgetItem:
        item = QListWidgetItem(finding.text)
        if not finding.key:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self._findings.append(finding)
        self.list.addItem(item)
        return item

    def _show_state(self) -> None:
        surveyor = self.surveyor
        self._resume.setVisible(not (surveyor.is_busy or surveyor.is_current))
        if not surveyor.job.busy:
            self._progress.hide()
        self._show_approach()

    def _show_approach(self) -> None:
        self._form.show_rows([heading(_("Covered approach")), *self._approach_rows()])
        self._draw()

    def _approach_rows(self) -> list[Row]:
        view, surveyor = self._document.view, self.surveyor
        objective, side = surveyor.objective, surveyor.side
        if objective is None:
            return [note(_("An approach needs an objective to go to."))]
        if side is None:
            return [note(_("An approach needs a side to make it."))]
        objectives = Choice(tuple((each.uid, each.title) for each in view.objectives))
        sides = Choice(tuple((each.uid, each.title) for each in view.sides))
        return [
            Row(_("Objective"), objectives, objective.uid, surveyor.choose_objective),
            Row(_("Who advances"), sides, side.uid, surveyor.choose_side),
            button(_("Choose where it starts"), self._pick_start, "crosshair"),
            *([button(_("Take it off the map"), self._clear_approach)] if surveyor.start else []),
            note(surveyor.verdict),
            note(_("Red is in sight, and the dashed line is the direct way.") if surveyor.approach else ""),
        ]

    def _pick_start(self) -> None:
        self.list.clearSelection()
        self._canvas.use(self._tool)
        self._canvas.setFocus()

    def _clear_approach(self) -> None:
        self._put_tool_down()
        self.surveyor.forget_start()

    def _put_tool_down(self) -> None:
        if self._canvas.tool is self._tool:
            self._canvas.use(self._canvas.usual_tool)

    def _start_at(self, point: Point) -> None:
        self.list.clearSelection()
        self.surveyor.start_at(point)

    def _draw(self) -> None:
        shade, marks = self._on_the_map() if self.isVisible() else (None, [])
        scene = self._canvas.map_scene
        scene.overlay("survey", marks)
        wanted = "survey veil" if self._pointed or self._chosen else "approach veil"
        for name in ("survey veil", "approach veil"):
            veiled = shade if name == wanted else None
            if veiled is not self._veiled.get(name):
                self._veiled[name] = veiled
                scene.veil(name, [veil_picture(veiled)] if veiled else [])

    def _on_the_map(self) -> tuple[Shade | None, list[Mark]]:
        surveyor, pixel = self.surveyor, self._canvas.pixel
        if finding := self._pointed or self._chosen:
            return finding.outlook.shade if finding.outlook else None, finding_marks(finding, pixel)
        if surveyor.start is None or surveyor.objective is None:
            return None, []
        approaches = surveyor.approaches
        marks = approach_marks(surveyor.approach) if surveyor.approach else []
        return approaches.shade if approaches and approaches.eyes else None, [*marks, knob(surveyor.start, pixel)]
