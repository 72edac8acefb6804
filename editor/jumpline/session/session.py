"""The one door through which an open scenario is seen and changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jumpline.editing import edits, game_state
from jumpline.formats.markdown import without_comments
from jumpline.formats.output import write_output
from jumpline.formats.picture_copies import PictureCopies, plan_copies
from jumpline.formats.reading import Source, read_file
from jumpline.formats.story import all_picture_files, with_story_changed
from jumpline.formats.writing import versions_of, write_file
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.scenario import Scenario
from jumpline.model.view import PUBLIC, PUBLISHED, TABLE, View
from jumpline.problems import InputError, Problem
from jumpline.rules.play.conditions import is_over
from jumpline.session import game_guard
from jumpline.session.applying import Draft, find_refusal, try_command
from jumpline.session.command import Command
from jumpline.session.history import History
from jumpline.session.published_view import published_view
from jumpline.session.redaction import redact_error, redact_problem
from jumpline.session.screens import Screen, has_secrets_to_count, has_something_to_hide, screen_for_step
from jumpline.session.stamps import stamp_of
from jumpline.session.suppositions import Supposition
from jumpline.session.views import as_file, view_as

if TYPE_CHECKING:
    from jumpline.session.mail import Errand, Reply


class NeedsConfirmation(Exception):
    """The command would change what a game was played on. Its text is the question to put to the umpire."""


class Applied(NamedTuple):
    changed: bool
    notice: str | None = None


@dataclass(frozen=True)
class Snapshot:
    """One version of a file, which can be written from any thread but not looked into."""

    _scenario: Scenario
    _source: Source | None = field(default=None, compare=False)
    _versions: set[str] = field(default_factory=set, compare=False)
    _story_folder: Path = field(default=Path(), compare=False)

    def write(self, path: Path, copies: PictureCopies | None = None) -> Problem | None:
        """Write it, and make the `copies` of its pictures: by default its story's, if they are in another folder."""
        return write_file(path, self._scenario, self._source, self._versions, copies or self.copies_for(path))

    def write_alone(self, path: Path) -> None:
        """Write it, and leave its pictures where they are."""
        write_file(path, self._scenario, self._source, self._versions)

    def copies_for(self, path: Path, traced_from: Sequence[Path] = ()) -> PictureCopies:
        """The copies that it needs there: of its story's pictures, and of those that it traces from these folders."""
        return plan_copies(self._scenario, path, self._story_folder, traced_from)

    @property
    def _picture_files(self) -> list[Path]:
        return all_picture_files(self._scenario, self._story_folder)

    def uses_picture(self, path: Path) -> bool:
        """Whether a file is one of the pictures that the scenario traces, or that its story shows."""
        return os.path.exists(path) and any(each.samefile(path) for each in self._picture_files)  # noqa: PTH110

    def write_beside(self, path: Path, data: bytes) -> Problem | None:
        """Write something that was made from it, such as a picture, without losing a picture that it uses."""
        return write_output(path, data, pictures=self._picture_files, folder=self._scenario.folder)


class Session:
    """Owns a scenario, its history, who is looking at it, and its game.

    Whatever shows things is handed `view`. Whatever changes things gives `apply` a command.
    """

    def __init__(self, scenario: Scenario, viewer: str | None = None, source: Source | None = None) -> None:
        """Start with a side looking, or the umpire. Raises InputError if that side may not look at it."""
        self._source = source
        self._warnings = source.warnings if source else ()
        self._exports: set[str] = set()
        self.versions = versions_of(source)  # digests of the files that it has been, which it may replace freely
        self.story_folder = scenario.folder  # where its story's pictures are
        self._start(scenario, viewer)

    @classmethod
    def open(cls, path: Path, viewer: str | None = None, encoding: str | None = None) -> Session:
        """Open a file. Raises InputError, in words that the viewer may read."""
        try:
            source = read_file(path, encoding)
        except InputError as error:
            raise (redact_error(error, path, viewer) if viewer else error) from None
        try:
            return cls(source.scenario, viewer, source)
        except InputError as error:
            raise InputError(*(replace(problem, file=source.file) for problem in error.problems)) from error

    def _start(self, scenario: Scenario, viewer: str | None) -> None:
        if viewer == PUBLIC:  # which can be printed, but not edited or saved
            scenario.require(Side, viewer)
        self.view = view_as(scenario, viewer)
        self._viewer = viewer
        self._history = History(scenario)
        self._may_change_ground = False  # the umpire has said so once, and need not say it for every stroke

    @property
    def scenario(self) -> Scenario:
        return self._history.current

    # Changing

    def apply(self, command: Command, *, confirmed: bool = False, tried: Draft | None = None) -> Applied:
        """Carry out a command, as one undo step.

        Raises InputError if it is refused, and NeedsConfirmation if the umpire must agree to it first. In both cases
        nothing has changed. `tried` spares working it out again, if nothing has changed since.
        """
        assert not any(isinstance(part, Supposition) for part in command.parts), "it would get round the game's rules"
        return self._apply(command, confirmed, tried)

    def tried(self, command: Command) -> Draft:
        """Work out what a command would do. It changes nothing, so a worker may do it. Raises InputError."""
        return try_command(command, Draft(self.scenario, self._viewer, self.view))

    def _apply(self, command: Command, confirmed: bool, tried: Draft | None = None) -> Applied:
        before, draft = self.scenario, tried or self.tried(command)
        if draft.scenario == before:
            return Applied(False)
        already_agreed = self._may_change_ground and not draft.disturbed_men
        if draft.disturbs_game and not (confirmed or already_agreed):
            raise NeedsConfirmation(game_guard.question_for_the_umpire(self.view, len(draft.disturbed_men)))
        self.view = draft.view
        if draft.ends_undo:
            self._history = History(draft.scenario)
        else:
            self._history.commit(command.title, draft.scenario, command.typing_in)
        self._may_change_ground = confirmed or (self._may_change_ground and draft.scenario.game == before.game)
        return Applied(True, " ".join(draft.notices) or None)

    def refusal(self, command: Command) -> str | None:
        """Why the viewer may not give a command at this stage, if he may not."""
        return find_refusal(command, Draft(self.scenario, self._viewer, self.view))

    @property
    def undo_label(self) -> str | None:
        return self._history.undo_label

    @property
    def redo_label(self) -> str | None:
        return self._history.redo_label

    def step(self, by: int) -> None:
        """Undo with -1, redo with 1."""
        self._history.step(by)
        self.view = view_as(self.scenario, self._viewer)
        self._may_change_ground = False

    def supposing(self, command: Supposition) -> Session:
        """The viewer's own copy, with something that is not so. A side's copy holds nothing hidden."""
        own = self.exported()
        copy = Session(own._scenario, None, own._source)
        copy.versions = own._versions
        copy.story_folder = self.story_folder
        copy._apply(command, confirmed=False)
        return copy

    def design_copy(self) -> Session:
        """The viewer's own copy of the design, with no game. A side's copy holds nothing hidden."""
        own = Session(replace(self.scenario, game=None), self._viewer, self._source).exported()
        return self._copy(own._scenario, own._source)

    def copy_holding(self, scenario: Scenario) -> Session:
        """A session on another version of this scenario, which keeps the file's comments."""
        return self._copy(scenario, self._source)

    def _copy(self, scenario: Scenario, source: Source | None) -> Session:
        copy = Session(scenario, scenario.view_of, source)
        copy.versions = set()  # it is other work, so the original is kept if it is ever saved over that
        copy.story_folder = self.story_folder
        return copy

    # Looking

    def screen_for_step(self) -> Screen:
        """Find the view in which the game's step is done, and whether it is private."""
        return screen_for_step(self.scenario)

    def hides_part_of_the_result(self) -> bool:
        """Whether the players are giving the result in the public view, though secret units or objectives count."""
        return self._viewer == TABLE and is_over(self.view) and has_secrets_to_count(self.scenario)

    def needs_handover(self, viewer: str | None) -> bool:
        """Whether the other players must look away before this viewer is shown his map."""
        if viewer in (TABLE, self._viewer) or not self.has_players_at_the_laptop:
            return False
        return viewer is None or has_something_to_hide(self.scenario, viewer)

    @property
    def has_players_at_the_laptop(self) -> bool:
        game = self.scenario.game
        return game is not None and game.step != "over" and not game.by_mail and len(self.scenario.sides) > 1

    def look_as(self, viewer: str | None) -> None:
        """Change the viewer. Undo stops here, or it would show another viewer's edits. Raises InputError.

        Opening the umpire's view, or Jumpline's own, in front of the players is logged.
        """
        if viewer == self.view.view_of:
            return
        scenario = self.scenario
        if (
            viewer in (None, *(scenario.game or Game()).jumpline_plays)
            and scenario.view_of is None
            and self.has_players_at_the_laptop
        ):
            scenario = game_state.with_logged(scenario, "umpire")
        self._start(scenario, viewer or scenario.view_of)

    def _refuse_another_sides(self, side: str | None) -> None:
        if not self.view.acts_for(side):
            raise InputError(_("Only the umpire can see that."))

    def printed_view(self, side: str | None) -> View:
        """Return a side's view for paper, which shows the design: a game neither moves nor reveals anything on it."""
        if side == PUBLISHED:
            return self.design_view(side)
        if side != PUBLIC:
            self._refuse_another_sides(side)
        design, game = _without_game(self.scenario), self.scenario.game
        if game and game.locked:  # but a jump order is of use only with the line that will be flown
            design = _with_lines_and_wind(design, game, side)
        return view_as(design, side)

    def design_view(self, side: str | None) -> View:
        """Return the scenario without its game, as that side or the public knows it, or as it is published."""
        if side != PUBLIC and not (side == PUBLISHED and self.view.mailed):  # which is refused with its cause
            self._refuse_another_sides(side)
        if side == PUBLISHED:
            return published_view(self.scenario)
        return view_as(_without_game(self.scenario), side)

    def played_view(self, side: str | None) -> View:
        """Return the scenario with its game, as that side or the public knows it."""
        if side not in (PUBLIC, TABLE):
            self._refuse_another_sides(side)
        return view_as(self.scenario, side)

    def problems(self, check: Callable[[View], Iterable[Problem]]) -> list[Problem]:
        """What a check finds in the file as it was opened, with lines. A side gets only the line of a hidden fault."""
        found = self.locate_problem(check(self.view))
        if self._viewer is None or self.view.mailed:
            return found
        told = {(each.subject, each.key, each.message) for each in found}
        others = self.locate_problem(check(view_as(self.scenario, None)))
        # Not those of his own things either: one that only hidden terrain causes would show him where that lies.
        own = {thing.uid for thing in self.view.entities() if self.view.may_edit(thing)}
        hidden = (
            each for each in others if each.subject not in own and (each.subject, each.key, each.message) not in told
        )
        return [*found, *dict.fromkeys(redact_problem(replace(each, severity="warning")) for each in hidden)]

    def locate_problem(self, problems: Iterable[Problem]) -> list[Problem]:
        """Give each problem its file and line, if the scenario came from a file."""
        return [self._source.locate_problem(each) if self._source else each for each in problems]

    @property
    def file_warnings(self) -> list[Problem]:
        """The warnings from reading the file. They quote unknown keys, which may be secret, so a side gets lines."""
        warnings = self._warnings
        return [*map(redact_problem, warnings)] if self._viewer and not self.view.mailed else list(warnings)

    def set_file_warnings(self, warnings: Sequence[Problem]) -> None:
        self._warnings = tuple(warnings)

    # Files

    def use_copies(self, copies: PictureCopies) -> None:
        """Take the copies that a save has made as its pictures, in every step that can be undone too."""
        self._history.rewrite(copies.used_by)
        self.view = view_as(self.scenario, self._viewer)

    def snapshot(self) -> Snapshot:
        """The whole file, with every side's secrets."""
        return Snapshot(self.scenario, self._source, self.versions, self.story_folder)

    def exported(self, side: str | None = None) -> Snapshot:
        """Return a file of what the viewer knows, or as the umpire of what a side does."""
        side = side or self._viewer
        if side is None:
            return self.snapshot()
        if side == TABLE:
            raise InputError(_("Choose whose view to export first."))
        self._refuse_another_sides(side)
        view = view_as(self.scenario, side)
        if view.game and not view.mailed:
            view = game_state.with_game(view, sent_from=stamp_of(view))
        sent = with_story_changed(as_file(view), without_comments)
        return Snapshot(sent, None, self._exports, self.story_folder)  # and without the file's own comments

    def errands(self) -> list[Errand]:
        """List the files that the umpire has to send or take back. Raises InputError for anyone else."""
        from jumpline.session.mail import errands  # not sooner, so that commands start quickly

        self._refuse_another_sides(None)
        return errands(self.scenario)

    def read_reply(self, path: Path) -> Reply:
        """Read the file that a player has sent back. Raises InputError."""
        from jumpline.session.mail import read_reply

        self._refuse_another_sides(None)
        source = read_file(path)
        reply = read_reply(self.scenario, source.scenario)
        guesses = dict.fromkeys(each.message for each in source.warnings if each.key == "encoding")
        return replace(reply, extras=(*guesses, *reply.extras))


def _without_game(scenario: Scenario) -> Scenario:
    """Return the design, with the turns that any game has rolled in place of their dice."""
    design = replace(scenario, game=None)
    for unit in scenario.units:
        if (turn := scenario.arrival_of(unit)) != unit.arrives:
            design = edits.update(design, unit.uid, arrives=turn)
    return design


def _with_lines_and_wind(design: Scenario, game: Game, reader: str | None) -> Scenario:
    """Copy a game's jump lines and wind into the design. A jump that was put off is its own side's secret."""
    for unit in design.units:
        if unit.jumps and (line := game.unit(unit.id).jump):
            turn = game.unit(unit.id).jumps_on if reader in (None, unit.side) else None
            design = edits.update(design, unit.uid, jump=line, arrives=turn or unit.arrives)
    return design if game.wind is None else replace(design, wind=replace(design.wind, towards=game.wind))


def blank_session() -> Session:
    """Make the session of a window with nothing open."""
    return Session(Scenario(board=Board(width=180, height=120)))
