"""The user's own terrain, as it is kept between runs: a collection's file, and a folder of saved groups.

Every change is made to the file as it then stands, so that two members of a club can share one.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from jumpline.editing import edits
from jumpline.editing.collection_edits import lone_shape, piece_like, with_piece
from jumpline.formats.collection import read_collection, starter_collection
from jumpline.formats.collection_schema import PIECE
from jumpline.formats.collection_writing import write_collection
from jumpline.formats.reading import read_file
from jumpline.formats.writing import write_file
from jumpline.i18n import os_reason
from jumpline.model.collection import Collection, Piece
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.problems import InputError, Problem, file_error
from jumpline.session.views import view_as

CARRIED_OVER = "carried-over"  # the folder, among the groups, of those that became pieces


class SavedGroup(NamedTuple):
    """Things that are placed together, kept as a small scenario."""

    things: View
    path: Path


@dataclass(frozen=True)
class OwnTerrain:
    own_file: Path
    groups_folder: Path
    club_file: Path | None = None  # used in place of the user's own

    @property
    def file(self) -> Path:
        return self.club_file or self.own_file

    @property
    def is_starter(self) -> bool:
        """Whether the user has yet to change anything."""
        return not (self.club_file or self.own_file.exists())

    def is_untouched(self, collection: Collection) -> bool:
        """Whether the collection that was read is still the starter, as it also is after starting again with it."""
        return not self.club_file and collection.pieces == starter_collection().pieces

    @property
    def stamp(self) -> object:
        """A value that changes whenever one of the files does."""
        marks: list[object] = [self.file]
        for path in (self.file, *sorted(self.groups_folder.glob("*.yaml"))):
            with suppress(OSError):
                status = path.stat()
                marks.append((path, status.st_mtime_ns, status.st_size))
        return marks

    def read(self, warn: Callable[[Problem], object] = lambda problem: None) -> Collection:
        """Read the collection in use. Raises InputError."""
        return starter_collection() if self.is_starter else read_collection(self.file, warn)

    def change(self, edit: Callable[[Collection], Collection]) -> Problem | None:
        """Change the collection and save it. Raises InputError, or may return a warning."""
        collection = edit(self.read())
        if self.is_starter and collection.name == starter_collection().name:
            collection = replace(collection, name="")
        return write_collection(self.file, collection, None if self.is_starter else self.file)

    def start_afresh(self, collection: Collection) -> Problem | None:
        """Make a collection the user's own. The warning that is returned says where the old one is kept."""
        return write_collection(self.own_file, collection)

    def save_copy(self, path: Path) -> Problem | None:
        return write_collection(path, self.read(), None if self.is_starter else self.file)

    def read_groups(self) -> tuple[list[SavedGroup], list[Path]]:
        """Read the saved groups. Also returns the files that are damaged, which must not hide the rest."""
        groups, damaged = [], []
        for path in sorted(self.groups_folder.glob("*.yaml")):
            try:
                groups.append(SavedGroup(view_as(read_file(path).scenario, None), path))
            except InputError:
                damaged.append(path)
        return groups, damaged

    def save_group(self, things: Scenario) -> None:
        """Keep things as a new group. Raises InputError."""
        taken = {each.stem for each in self.groups_folder.glob("*")}
        write_file(self.groups_folder / f"{edits.free_id(things.name[:60], taken)}.yaml", things)

    def remove_group(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise file_error(path, os_reason(error)) from error

    def carry_over(self, groups: Iterable[SavedGroup]) -> list[SavedGroup]:
        """Make a counted piece of each group that is one plain shape, and return the groups that remain.

        Earlier releases saved every piece as a group. The old files are put aside, not deleted. Nothing goes into
        a club's file, and if the user's own cannot be read or written, all stay groups.
        """
        groups = list(groups)
        if self.club_file or not any(lone_shape(group.things) for group in groups):
            return groups
        carried: list[Path] = []

        def add(collection: Collection) -> Collection:
            for things, path in groups:
                if piece := _piece_of(things, collection):
                    carried.append(path)
                    if piece not in (replace(each, id="", count=1) for each in collection.pieces):
                        collection = with_piece(collection, piece, things.types[piece.type])
            return collection

        try:
            self.change(add)
        except InputError:
            return groups
        for path in carried:
            self._put_aside(path)
        return [group for group in groups if group.path not in carried]

    def _put_aside(self, path: Path) -> None:
        folder = self.groups_folder / CARRIED_OVER
        with suppress(OSError):  # if it stays, it is found to be in the collection already
            folder.mkdir(exist_ok=True)
            path.rename(folder / f"{edits.free_id(path.stem, {each.stem for each in folder.iterdir()})}.yaml")


def _piece_of(things: View, collection: Collection) -> Piece | None:
    """The piece that a group is, if it is one that the collection can hold whole."""
    shape = lone_shape(things)
    if shape is None:
        return None
    kind = things.types[shape.type]
    piece = replace(piece_like(shape, collection.metres_each(things.board)), name=things.title)
    try:
        PIECE.check(replace(piece, id="new"))
    except ValueError:
        return None
    return piece if collection.types.get(kind.id, kind) == kind else None
