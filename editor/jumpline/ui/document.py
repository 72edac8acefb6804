"""The open scenario: its history, who is looking at it, and what is selected."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from jumpline.editing import edits
from jumpline.editing.history import History
from jumpline.editing.outlines import Vertex, mended
from jumpline.editing.playing import following_the_design
from jumpline.editing.side_edits import carried_back, may_edit
from jumpline.formats.reading import Source
from jumpline.formats.schema import unit_fault
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import Entity, Side
from jumpline.model.memo import by_identity
from jumpline.model.scenario import Scenario
from jumpline.model.view import view_as
from jumpline.problems import InputError


class Document(QObject):
    """Everything that reads is handed `view`, so nothing hidden can leak. Only saving uses `full`."""

    replaced = Signal()  # another scenario, or another viewer
    changed = Signal()
    previewed = Signal()
    selection_changed = Signal()
    saved = Signal()
    notice = Signal(str)
    handover = Signal()  # the viewer is about to change, and the window must be covered first

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.source: Source | None = None
        self.viewer: str | None = None
        self.history = History(Scenario(board=Board(width=180, height=120)))
        self.view = self.shown = self.full
        self._saved: Scenario | None = self.full
        # Uids, and names of whole lists. These are aids to drawing, so they are not saved and change no result.
        self.hidden: frozenset[int | str] = frozenset()
        self.locked: frozenset[int | str] = frozenset()
        self.selection: frozenset[int] = frozenset()
        self.part: int | Vertex | None = None  # a figure or a vertex of the one selected thing

    @property
    def full(self) -> Scenario:
        return self.history.current

    @property
    def modified(self) -> bool:
        return self.full is not self._saved and self.full != self._saved

    def load(
        self, scenario: Scenario, source: Source | None = None, path: Path | None = None, side: str | None = None
    ) -> None:
        side = side or scenario.view_of
        view_as(scenario, side)  # an unknown side is refused before anything changes
        self.path, self.source, self._saved = path, source, scenario
        self.hidden = self.locked = frozenset()
        self._restart(scenario, side)

    def view_as(self, side: str | None) -> None:
        """Undo stops here, since stepping back through another viewer's edits would show them."""
        if side != self.viewer:
            self._restart(self.full, side)

    def hand_over(self, side: str | None) -> None:
        self.handover.emit()
        self.view_as(side)

    def _restart(self, scenario: Scenario, side: str | None) -> None:
        self.history, self.viewer = History(scenario), side
        self.selection, self.part = frozenset(), None
        self.view = self.shown = view_as(scenario, side)
        self.replaced.emit()
        self.changed.emit()

    def mark_unsaved(self) -> None:
        self._saved = None
        self.saved.emit()

    def mark_saved(self, path: Path, scenario: Scenario) -> None:
        self.path, self._saved = path, scenario
        self.saved.emit()

    def edit(self, label: str, change: Callable[[Scenario], Scenario]) -> bool:
        """Change the design, as one undo step. False if it was refused, with a notice of why, or changed nothing."""
        try:
            view, notice = mended(self.view, change(self.view))
            full = following_the_design(self.full, carried_back(self.full, self.view, view))
            self._refuse_unsaveable(full)
        except InputError as error:
            self.notice.emit(str(error))
            return False
        changed = self._commit(label, full)
        if changed and notice:
            self.notice.emit(notice)
        return changed

    def edit_whole(self, label: str, change: Callable[[Scenario], Scenario]) -> bool:
        """For a change that must carry hidden things along with it."""
        try:
            full = change(self.full)
            self._refuse_unsaveable(full)
        except InputError as error:
            self.notice.emit(str(error))
            return False
        return self._commit(label, full)

    def play(self, label: str, change: Callable[[Scenario], Scenario]) -> bool:
        """A move of the game. It is made on the full scenario, as an umpire would make it."""
        return self._commit(label, change(self.full))

    def _commit(self, label: str, full: Scenario) -> bool:
        changed = self.history.commit(label, full)
        if changed:
            self._show_current()
        return changed

    def _refuse_unsaveable(self, full: Scenario) -> None:
        """No edit may make a scenario that could not be opened again."""
        if fault := full.board.fault() or next(filter(None, map(unit_fault, full.units)), None):
            raise InputError(fault)
        if len(full.terrain) > limits.SHAPES:
            raise InputError(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES))
        if self.viewer and not full.find(Side, self.viewer):
            raise InputError(_("Only the umpire can change that."))

    def update(self, label: str, thing: Entity, **changes: Any) -> bool:
        return self.edit(label, lambda view: edits.update(view, thing.uid, **changes))

    def add(self, label: str, thing: Entity) -> None:
        if self.edit(label, lambda view: edits.add(view, thing)):
            self.select([thing.uid])

    def step(self, by: int) -> None:
        """Undo with -1, redo with 1."""
        self.history.step(by)
        self.part = None
        self._show_current()

    def _show_current(self) -> None:
        self.view = self.shown = view_as(self.full, self.viewer)
        present = frozenset(thing.uid for thing in self.view.among(self.selection))
        if present != self.selection:
            self.selection, self.part = present, None
        self.changed.emit()

    def preview(self, view: Scenario | None) -> None:
        """Show a version that is not yet committed, or go back to the committed one."""
        if (view or self.view) is not self.shown:
            self.shown = view or self.view
            self.previewed.emit()

    def select(self, uids: Iterable[int], part: int | Vertex | None = None) -> None:
        selection = frozenset(uids)
        if (selection, part) != (self.selection, self.part):
            self.selection, self.part = selection, part
            self.selection_changed.emit()

    @property
    def selected(self) -> list[Entity]:
        return _selected(self)

    @property
    def single(self) -> Entity | None:
        return self.selected[0] if len(self.selected) == 1 else None

    @property
    def editable(self) -> set[int]:
        """The uids of the selected things that this viewer may change."""
        return {thing.uid for thing in self.selected if may_edit(self.view, thing)} - self.spared

    @property
    def spared(self) -> set[int]:
        """The uids of what is hidden or locked."""
        return _uids(self.view, self.hidden | self.locked) | {each.uid for each in self.view.pictures if each.locked}

    @property
    def workable(self) -> Scenario:
        """The view, less what the pointer passes through."""
        return _without(self.view, self.spared)

    def unhidden(self, view: Scenario) -> Scenario:
        return _without(view, _uids(view, self.hidden))

    def toggle(self, state: Literal["hidden", "locked"], keys: Iterable[int | str]) -> None:
        setattr(self, state, getattr(self, state) ^ frozenset(keys))
        self.changed.emit()


@by_identity(lambda document: (document.shown, document.selection))
def _selected(document: Document) -> list[Entity]:
    return document.shown.among(document.selection)


def _uids(scenario: Scenario, keys: frozenset[int | str]) -> set[int]:
    return {
        uid
        for key in keys
        for uid in ([key] if isinstance(key, int) else (each.uid for each in getattr(scenario, key)))
    }


def _without(scenario: Scenario, uids: set[int]) -> Scenario:
    return edits.substitute(scenario, uids, lambda _thing: ())
