"""The window's side of the session: its signals, the selection, and what is being dragged."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from jumpline.editing import edits
from jumpline.editing.outlines import Vertex
from jumpline.editing.stretching import TakenPoints
from jumpline.formats.picture_copies import PictureCopies
from jumpline.i18n import _
from jumpline.model.entities import Entity
from jumpline.model.geometry import Floats
from jumpline.model.memo import by_identity
from jumpline.model.played import played
from jumpline.model.view import PUBLIC, TABLE, View
from jumpline.problems import InputError, Problem
from jumpline.progress import Cancelled
from jumpline.session.applying import Draft
from jumpline.session.command import Command, Together
from jumpline.session.game_commands import ClearGame
from jumpline.session.mail import Errand, Reply
from jumpline.session.session import Applied, NeedsConfirmation, Session, Snapshot, blank_session
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.file_dialogs import data_folder
from jumpline.ui.widgets.text import ask_to_choose

_CLEAR_THE_GAME = 1  # its place among the answers that the umpire is offered


class Document(QObject):
    """The open scenario. It keeps its `Session` to itself, so the window can reach only the viewer's `view`."""

    replaced = Signal()  # another scenario, or another viewer
    changed = Signal()
    previewed = Signal()
    selection_changed = Signal()
    saved = Signal()
    save_wanted = Signal()  # from a dialog, which keeps keys from the menus
    notice = Signal(str)  # an empty one takes back the last
    handover = Signal(object)  # the other players must look away before this viewer, a side or the umpire, looks

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.path: Path | None = None
        self.stem_to_offer = ""  # for work with no file yet, in place of its title
        self._session = blank_session()
        self.view = self.shown = self._session.view
        self._saved: Snapshot | None = self.snapshot()
        self.file_digest: str | None = None  # of the file as it was opened or last saved
        self._file_lost = False  # it has since been deleted, or changed by another program
        # Uids, and names of whole lists. These are aids to drawing, so they are not saved and change no result.
        self.hidden: frozenset[int | str] = frozenset()
        self.locked: frozenset[int | str] = frozenset()
        self.selection: frozenset[int] = frozenset()
        self.part: int | Vertex | None = None  # a figure or a vertex of the one selected thing
        self.taken: TakenPoints | None = None  # of the things that the selection's box only partly covered
        self._supposed_wind: float | None = None

    @property
    def viewer(self) -> str | None:
        return self.view.view_of

    @property
    def reader(self) -> str | None:
        """For whom the viewer's exports are. Those of the players together are for everyone."""
        return PUBLIC if self.viewer == TABLE else self.viewer

    @property
    def viewer_for_step(self) -> str | None:
        """In whose view the game's step is done."""
        return self._session.screen_for_step().viewer

    @property
    def story_folder(self) -> Path:
        """Where the story's pictures are."""
        return self._session.story_folder

    @property
    def picture_folders(self) -> list[Path]:
        """The folders whose traced pictures go wherever it is saved: Jumpline's own, and then its file's."""
        return [data_folder("pictures"), *([self.path.absolute().parent] if self.path else [])]

    @property
    def edited(self) -> bool:
        """Whether it differs from what was opened or last saved."""
        return self.snapshot() != self._saved

    @property
    def modified(self) -> bool:
        """Whether closing now would lose what is on screen."""
        return self._file_lost or self.edited

    def set_file_lost(self, lost: bool) -> None:
        if lost != self._file_lost:
            self._file_lost = lost
            self.saved.emit()

    def load(self, session: Session, path: Path | None = None, file_digest: str | None = None) -> None:
        self._session = session
        self.stem_to_offer = ""
        self._set_saved(path, session.snapshot(), file_digest)
        self.hidden = self.locked = frozenset()
        self._restart()

    def view_as(self, viewer: str | None) -> None:
        """Show a side's view, or with None the umpire's. If it has something to hide, ask for a handover instead."""
        if self._session.needs_handover(viewer):
            self.handover.emit(viewer)
        else:
            self.look_as(viewer)

    def look_as(self, viewer: str | None) -> None:
        """Change the viewer at once."""
        if viewer != self.viewer:
            self._session.look_as(viewer)
            self._restart()

    def give_back_to_the_players(self) -> None:
        """Go to the public view, if a game is on at one laptop."""
        if self._session.has_players_at_the_laptop:
            self.look_as(TABLE)

    @property
    def supposed_wind(self) -> float | None:
        """The way that the viewer supposes a random wind to blow, for odds, plans and orders, until it is rolled."""
        if self._supposed_wind is None or played(self.view).wind.heading is not None:
            return None
        return self._supposed_wind

    def suppose_wind(self, towards: float | None) -> None:
        """Suppose a wind, or with None all twelve. The scenario does not change."""
        if towards != self._supposed_wind:
            self._supposed_wind = towards
            self.changed.emit()

    def _restart(self) -> None:
        self._supposed_wind = None
        self.selection, self.part, self.taken = frozenset(), None, None
        self.view = self.shown = self._session.view
        self.replaced.emit()
        self.changed.emit()

    def mark_unsaved(self) -> None:
        self._saved = None
        self.saved.emit()

    def use_copies(self, copies: PictureCopies) -> None:
        """Take the copies that a save has just made as the scenario's pictures."""
        was_edited = self.edited
        self._session.use_copies(copies)
        if not was_edited:
            self._saved = self.snapshot()
        self._show_current()

    def mark_saved(self, path: Path, snapshot: Snapshot, file_digest: str | None) -> None:
        self._set_saved(path, snapshot, file_digest)
        self.saved.emit()

    def _set_saved(self, path: Path | None, snapshot: Snapshot, file_digest: str | None) -> None:
        self.path = path
        if path:
            self._session.story_folder = path.absolute().parent
        self._saved = snapshot
        self.file_digest = file_digest
        self._file_lost = False

    def apply(self, command: Command) -> bool:
        """Carry out a command, and return whether it changed anything. A refusal is sent as a notice."""
        step, due = self._step_in_game, self._viewer_due
        command = self.with_locks(command)
        try:
            try:
                changed, notice = self._session.apply(command, tried=self._tried_on_a_worker(command))
            except NeedsConfirmation as question:
                changed, notice = self._ask_and_apply(command, str(question))
        except Cancelled:
            return False
        except InputError as error:
            self.notice.emit(str(error))
            return False
        if changed:
            self._show_current()
            self._pass_on_from(step, due)
        if notice:
            self.notice.emit(notice)
        return changed

    def _tried_on_a_worker(self, command: Command) -> Draft | None:
        """Work out a command that may be slow, behind a progress dialog if it is. Raises Cancelled."""
        if not command.may_be_slow:
            return None
        session = self._session
        return run_with_progress(
            self._window, command.title, lambda progress: session.tried(command.watched_by(progress))
        )

    def with_locks(self, command: Command) -> Command:
        """Return a command that leaves alone what the user has locked."""
        return command.with_locked(_uids(self.view, self.locked)) if self.locked else command

    @property
    def place_in_game(self) -> object:
        """A value that changes whenever the game moves on to another step, side or screen."""
        return self.view.game and (self._step_in_game, self._viewer_due)

    @property
    def _step_in_game(self) -> object:
        game = self.view.game
        return game and (game.id, game.turn, game.step, game.waiting, game.counter_only)

    @property
    def _viewer_due(self) -> str | None:
        return self.viewer_for_step if self.view.game else None

    def _pass_on_from(self, step: object, due: str | None) -> None:
        """Give the screen to whoever is next, if the game has moved on. An umpire keeps it.

        Within a step the players together keep it too, until they hand it over: they have a landing to read.
        """
        if self.viewer is None or not self.view.game:
            return
        if self._step_in_game != step or (self.viewer != TABLE and self._viewer_due != due):
            self.view_as(self.viewer_for_step)

    def _ask_and_apply(self, command: Command, question: str) -> Applied:
        answer = ask_to_choose(
            self._window, question, _("Change it, and play on"), _("Clear the game, and change it"), risky=True
        )
        if answer is None:
            return Applied(False)
        if answer == _CLEAR_THE_GAME:
            return self._session.apply(Together([ClearGame(), command], called=command.title))
        return self._session.apply(command, confirmed=True)

    def refusal(self, command: Command) -> str | None:
        return self._session.refusal(command)

    def add(self, command: Command) -> bool:
        """Apply a command, and select what it adds."""
        before = self.view
        if changed := self.apply(command):
            old = {thing.uid for thing in before.entities()}
            self.select(thing.uid for thing in self.view.entities() if thing.uid not in old)
        return changed

    @property
    def undo_label(self) -> str | None:
        return self._session.undo_label

    @property
    def redo_label(self) -> str | None:
        return self._session.redo_label

    def step(self, by: int) -> None:
        """Undo with -1, redo with 1."""
        self._session.step(by)
        self.notice.emit("")
        self.part = None
        self._show_current()

    def _show_current(self) -> None:
        self.view = self.shown = self._session.view
        present = frozenset(thing.uid for thing in self.view.among(self.selection))
        if present != self.selection:
            self.selection, self.part = present, None
        self.changed.emit()

    @property
    def versions(self) -> set[str]:
        return self._session.versions

    def snapshot(self) -> Snapshot:
        return self._session.snapshot()

    def exported(self, side: str | None = None) -> Snapshot:
        return self._session.exported(side)

    def design_copy(self) -> Session:
        return self._session.design_copy()

    def printed_view(self, side: str | None) -> View:
        return self._session.printed_view(side)

    def design_view(self, side: str | None) -> View:
        return self._session.design_view(side)

    def played_view(self, side: str | None) -> View:
        return self._session.played_view(side)

    @property
    def file_warnings(self) -> list[Problem]:
        return self._session.file_warnings

    def set_file_warnings(self, warnings: Sequence[Problem]) -> None:
        self._session.set_file_warnings(warnings)

    def errands(self) -> list[Errand]:
        return self._session.errands()

    def reply_reader(self) -> Callable[[Path], Reply]:
        """Return a function that reads a player's file, and can be called on any thread."""
        return self._session.read_reply

    @property
    def hides_part_of_the_result(self) -> bool:
        return self._session.hides_part_of_the_result()

    def preview(self, view: View | None) -> None:
        """Show a version that is not yet committed, or go back to the committed one."""
        if (view or self.view) is not self.shown:
            self.shown = view or self.view
            self.previewed.emit()

    def select(self, uids: Iterable[int], part: int | Vertex | None = None, taken: TakenPoints | None = None) -> None:
        selection = frozenset(uids)
        if (selection, part, taken) != (self.selection, self.part, self.taken):
            self.selection, self.part, self.taken = selection, part, taken
            self.selection_changed.emit()

    @property
    def selected(self) -> list[Entity]:
        return _selected(self)

    @property
    def single(self) -> Entity | None:
        """The selected thing, if there is just one."""
        return self.selected[0] if len(self.selected) == 1 else None

    @property
    def editable(self) -> set[int]:
        """The uids of the selected things that this viewer may change."""
        return set(_editable(self))

    @property
    def taken_points(self) -> dict[int, Floats]:
        """The points that move with the selection, by the uid of their thing."""
        return _taken_points(self)

    @property
    def spared(self) -> set[int]:
        """The uids of what is hidden or locked."""
        return _uids(self.view, self.hidden | self.locked) | {each.uid for each in self.view.pictures if each.locked}

    @property
    def workable(self) -> View:
        """The view, less what the pointer passes through."""
        return _without(self.view, self.spared)

    def unhidden(self, view: View) -> View:
        """Return a view without the things that the user has hidden."""
        return _without(view, _uids(view, self.hidden))

    def toggle(self, state: Literal["hidden", "locked"], keys: Iterable[int | str]) -> None:
        """Hide or show, or lock or unlock, things by their uids and whole lists by their names."""
        setattr(self, state, getattr(self, state) ^ frozenset(keys))
        self.changed.emit()


@by_identity(lambda document: (document.shown, document.selection))
def _selected(document: Document) -> list[Entity]:
    return document.shown.among(document.selection)


@by_identity(lambda document: (document.view, document.selection, document.hidden, document.locked))
def _editable(document: Document) -> frozenset[int]:
    return frozenset(thing.uid for thing in document.selected if document.view.may_edit(thing)) - document.spared


@by_identity(lambda document: (document.view, document.selection, document.taken, document.hidden, document.locked))
def _taken_points(document: Document) -> dict[int, Floats]:
    if not (document.taken and document.taken.stretch):
        return {}
    view, points = document.view, document.taken.on(document.view)
    free = view.among(points.keys() - document.selection - document.spared)
    return {thing.uid: points[thing.uid] for thing in free if view.may_edit(thing) and len(points[thing.uid])}


def _uids(scenario: View, keys: frozenset[int | str]) -> set[int]:
    uids = set()
    for key in keys:
        if isinstance(key, int):
            uids.add(key)
        else:
            uids.update(each.uid for each in getattr(scenario, key))
    return uids


def _without(scenario: View, uids: set[int]) -> View:
    return edits.substitute(scenario, uids, lambda _thing: ())
