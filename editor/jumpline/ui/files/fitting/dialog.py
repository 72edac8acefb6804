"""The dialog that says whether a map can be built, and then shows its fitted copy beside it."""

from collections.abc import Sequence

import shapely
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from jumpline.editing.fitting.answers import Match
from jumpline.i18n import _, cut_short
from jumpline.model.collection import Collection
from jumpline.model.entities import Shape, Side
from jumpline.model.geometry import Point
from jumpline.planning.map_change_words import changes_in_words
from jumpline.planning.map_changes import MapChanges, compare_maps
from jumpline.questions.fitting import FittedCopy, fit_a_copy, game_left_out
from jumpline.ui.document import Document
from jumpline.ui.exporting import file_stem
from jumpline.ui.files.file_commands import FileCommands, SavedCopy
from jumpline.ui.files.fitting.lit_map import LitMap
from jumpline.ui.files.fitting.match_list import MatchList
from jumpline.ui.files.my_terrain import my_collection
from jumpline.ui.jobs import Background, ProgressRow
from jumpline.ui.widgets.text import plain_label

_CAUSES = 4  # of a failure, that are shown
_SIZE = (1300, 690)
_LIST_WIDTH, _SENTENCES_HEIGHT = 330, 210


class FitDialog(QDialog):
    """It works on a copy of the design, so nothing here can change the open scenario."""

    def __init__(self, parent: QWidget, document: Document, files: FileCommands) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Can I build this?"))
        self._document, self._files = document, files
        self._design = document.design_copy()
        self.copy: FittedCopy | None = None
        self._saved: SavedCopy | None = None
        self.job = Background(self)
        self.progress = ProgressRow(self.job)
        self.verdict = plain_label(wrap=True, bold=True, scale=1.4)
        self.detail = plain_label(wrap=True)
        self.status = plain_label(wrap=True)
        self.list = MatchList()
        self.original, self.fitted = LitMap(_("The original")), LitMap(_("With my terrain"))
        self._captions = [plain_label(each.accessibleName(), bold=True) for each in (self.original, self.fitted)]
        self.sentences = QScrollArea(widgetResizable=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self._again, self._fit, self._save, self._open = (
            buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
            for text in (_("Try again"), _("Fit to my terrain"), _("Save the copy…"), _("Open the copy"))
        )
        self._lay_out(buttons)
        buttons.rejected.connect(self.reject)
        self._connect()
        self.original.show_map(self._design.view)
        self._work()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        self.list.setFixedWidth(_LIST_WIDTH)
        self.sentences.setFixedHeight(_SENTENCES_HEIGHT)
        self.sentences.setFrameShape(QFrame.Shape.NoFrame)
        self._maps = QGridLayout()
        for column, (caption, view) in enumerate(zip(self._captions, (self.original, self.fitted), strict=True)):
            self._maps.addWidget(caption, 0, column)
            self._maps.addWidget(view, 1, column)
        self._maps.addWidget(self.sentences, 2, 0, 1, 2)
        self._maps.setRowStretch(1, 1)
        middle, foot = QHBoxLayout(), QHBoxLayout()
        middle.addWidget(self.list)
        middle.addLayout(self._maps, 1)
        foot.addWidget(self.status, 1)
        foot.addWidget(self.progress, 1)
        foot.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(self.verdict)
        layout.addWidget(self.detail)
        layout.addLayout(middle, 1)
        layout.addLayout(foot)
        for widget in (*self._captions, self.fitted, self.sentences, self._save, self._open):
            widget.hide()
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self._fit.setEnabled(False)
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width() - 20), min(_SIZE[1], room.height() - 50))

    def _connect(self) -> None:
        self._again.clicked.connect(self._work)
        self._fit.clicked.connect(self._show_copy)
        self._save.clicked.connect(self._save_copy)
        self._open.clicked.connect(self._open_copy)
        self.job.finished.connect(self._take)
        self.job.failed.connect(self._give_up)
        self.progress.stopped.connect(lambda: self._give_up(_("Stopped.")))
        self.finished.connect(self.job.cancel)
        self.list.chosen.connect(self._light)
        self.original.keep_in_step(self.fitted)
        self.original.clicked.connect(lambda at, reach: self._choose_at(at, reach, in_copy=False))
        self.fitted.clicked.connect(lambda at, reach: self._choose_at(at, reach, in_copy=True))

    def _what_is_fitted(self, collection: Collection) -> str:
        view, name = self._document.view, cut_short(collection.name or _("My terrain"), 80)
        said = [_("“{scenario}”, with the pieces of “{name}”.").format(scenario=cut_short(view.title, 80), name=name)]
        if side := view.find(Side, view.view_of):
            said.append(_("Only what “{side}” may know is counted and copied.").format(side=cut_short(side.title, 60)))
        return " ".join([*said, game_left_out()] if view.game else said)

    def _work(self) -> None:
        """Start whichever is next: the matching, or the comparison."""
        design, copy = self._design, self.copy
        if copy is None:
            self.verdict.setText(_("Looking through your terrain…"))
            self.detail.clear()
            self.job.start(lambda progress: fit_a_copy(design, my_collection(), progress))
        else:
            self.status.setText(_("Comparing sight, cover, march times and the jump…"))
            self.job.start(lambda progress: compare_maps(copy.original, copy.session.view, progress))
        self._again.hide()
        self.progress.bar.setValue(0)
        self.progress.show()

    def _give_up(self, cause: str) -> None:
        if self.copy is None:
            self.verdict.setText(_("There is no answer yet."))
        (self.status if self.copy else self.detail).setText(cut_short("\n".join(cause.splitlines()[:_CAUSES]), 800))
        self._again.show()

    def _take(self, answer: FittedCopy | MapChanges) -> None:
        if isinstance(answer, MapChanges):
            self._show_changes(answer)
            return
        self.copy = answer
        self.verdict.setText(answer.report.verdict)
        self.detail.setText(self._what_is_fitted(answer.collection))
        self.list.show_report(answer.report)
        short = [row.matches[0].shape for row in answer.report.shapes if row.is_short]
        self.original.mark_as_short(short)
        if answer.original.terrain:
            hints = [_("Click a row to find it on the map, or the map to find its row.")]
            self.status.setText(" ".join([_("Red dashes mark what is short."), *hints] if short else hints))
            self._fit.setEnabled(True)
            self._fit.setDefault(True)
            self.list.setFocus()

    def _show_copy(self) -> None:
        assert self.copy
        self._fit.setEnabled(False)  # or Enter would still press it
        self._fit.hide()
        self.original.mark_as_short([])  # the dashes would hide what the copy is compared with
        self.fitted.show_map(self.copy.session.view)
        for column in (0, 1):
            self._maps.setColumnStretch(column, 1)
        for widget in (*self._captions, self.fitted, self.sentences, self._save, self._open):
            widget.show()
        self.original.fit()
        self.list.setFocus()
        self._work()

    def _show_changes(self, changes: MapChanges) -> None:
        page = QWidget()
        columns = QHBoxLayout(page)
        columns.setContentsMargins(0, 4, 0, 0)
        columns.setSpacing(18)
        for heading, sentences in changes_in_words(self._design.view, changes):
            column = QVBoxLayout()
            column.setSpacing(5)
            column.addWidget(plain_label(heading, bold=True))
            for sentence in sentences:
                column.addWidget(plain_label(sentence, wrap=True))
            column.addStretch()
            columns.addLayout(column, 1)
        self.sentences.setWidget(page)
        self.status.setText(_("The wheel zooms both maps, a drag moves them, and a double click shows them whole."))

    def _light(self, matches: Sequence[Match]) -> None:
        self.original.light([each.shape for each in matches])
        self.fitted.light([shape for each in matches for shape in each.laid])
        if len(matches) == 1:
            self.original.bring_into_sight(matches[0].shape)

    def _choose_at(self, at: Point, reach: float, *, in_copy: bool) -> None:
        """Choose the row of the topmost shape at a point. A path may be thin, so it need only be within reach."""
        if self.copy is None:
            return
        matching = self.copy.matching
        match_of = {shape.uid: each for each in matching.matches for shape in (each.laid if in_copy else [each.shape])}
        shapes: Sequence[Shape] = (matching.terrain if in_copy else self.copy.original.terrain)[::-1]
        gaps = shapely.distance(shapely.Point(at), [shape.geometry for shape in shapes]).tolist()
        near = (
            match_of.get(shape.uid)
            for shape, gap in zip(shapes, gaps, strict=True)
            if gap <= (reach if shape.path else 0)
        )
        self.list.choose(next(near, None))

    @property
    def _name_of_copy(self) -> str:
        return _("{name}-my-terrain").format(name=file_stem(self._document))

    def _save_copy(self) -> None:
        assert self.copy
        if saved := self._files.save_copy(self, self.copy.session.snapshot(), self._name_of_copy):
            self._saved = saved
            self.status.setText(_("Wrote {file}.").format(file=saved.path))

    def _open_copy(self) -> None:
        assert self.copy
        if self._files.may_let_go():
            self.accept()
            self._files.open_copy(self.copy.session, self._name_of_copy, self._saved)
