"""Taking a scenario's pictures along when it is saved in another folder: its story's, and those that it traces."""

import filecmp
import itertools
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from jumpline.formats.output import write_output
from jumpline.formats.story import story_pictures, with_figures_renamed
from jumpline.i18n import _, os_reason
from jumpline.model.entities import Picture
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError


class _Copy(NamedTuple):
    source: Path
    name: str  # within the new folder


@dataclass(frozen=True)
class PictureCopies:
    """The copies that a scenario needs in a folder."""

    folder: Path
    story: dict[str, _Copy] = field(default_factory=dict)  # by the names that its texts use
    traced: dict[Path, _Copy] = field(default_factory=dict)  # by the files that it traces

    def __bool__(self) -> bool:
        return bool(self.story or self.traced)

    @property
    def all(self) -> list[_Copy]:
        return list(dict.fromkeys([*self.story.values(), *self.traced.values()]))

    def used_by(self, scenario: Scenario) -> Scenario:
        """The scenario with the copies as its pictures. A traced one that could not be copied stays linked."""

        def moved(picture: Picture) -> Picture:
            found = scenario.find_picture(picture)
            copy = self.traced.get(found) if found else None
            is_made = copy and os.path.lexists(self.folder / copy.name)
            return replace(picture, file=str(self.folder / copy.name)) if copy and is_made else picture

        names = {file: copy.name for file, copy in self.story.items() if copy.name != file}
        return with_figures_renamed(scenario, names).with_list("pictures", map(moved, scenario.pictures))

    @contextmanager
    def made(self) -> Iterator[list[str]]:
        """Make those that are not there yet, and yield what to tell the user. They are removed if the save fails."""
        names, said = [], []
        for source, name in self.all:
            if os.path.lexists(self.folder / name):
                continue
            try:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_output(self.folder / name, source.read_bytes())
            except (InputError, OSError) as error:
                reason = error.problems[0].message if isinstance(error, InputError) else os_reason(error)
                said.append(_("The picture “{name}” was not copied: {reason}").format(name=name, reason=reason))
            else:
                names.append(name)
        if names:
            copied = _("The scenario’s pictures were copied into this folder. Keep them with the file: {names}.")
            said.insert(0, copied.format(names=", ".join(names)))
        try:
            yield said
        except InputError:
            for name in names:
                with suppress(OSError):
                    (self.folder / name).unlink()
            raise


def plan_copies(scenario: Scenario, path: Path, story_folder: Path, traced_from: Sequence[Path] = ()) -> PictureCopies:
    """The copies that a scenario needs if it is written to `path`.

    A traced picture is copied only out of the folders `traced_from`, since a stranger's scenario may name any file.
    """
    source, target = (Path(os.path.realpath(each)) for each in (story_folder, path.absolute().parent))
    copies = PictureCopies(target)
    is_plain_file = not os.path.lexists(path) or stat.S_ISREG(path.lstat().st_mode)  # unlike /dev/stdout
    if not (is_plain_file and os.path.isdir(target)):  # noqa: PTH112
        return copies

    def copy_of(found: Path, home: Path) -> _Copy:
        taken = {target / each.name for each in copies.all if each.source != found}
        return _Copy(found, _free_place(found, target, found.relative_to(home), taken).relative_to(target).as_posix())

    for file, found, *_where in story_pictures(scenario, source) if source != target else ():
        if found and file not in copies.story and _is_picture(found):
            copies.story[file] = copy_of(found, source)
    homes = [Path(os.path.realpath(each)) for each in traced_from]
    for traced in scenario.picture_files:
        real = Path(os.path.realpath(traced))
        home = next((each for each in homes if real.is_relative_to(each)), None)
        is_there = home and real.is_relative_to(target) and target.is_relative_to(home)
        if home and not is_there and _is_picture(real):
            copies.traced[traced] = copy_of(real, home)
    return copies


def _is_picture(path: Path) -> bool:
    from jumpline.formats.import_formats import PICTURE  # not sooner, so that commands start quickly

    return path.suffix.lower() in PICTURE.suffixes


def _free_place(picture: Path, folder: Path, name: Path, taken: set[Path]) -> Path:
    """The first place like `name` that is empty, or that holds the very same picture."""
    wanted = folder / name
    if not Path(os.path.realpath(wanted.parent)).is_relative_to(folder):  # a link leads out of the folder
        wanted = folder / name.name
    numbered = (wanted.with_stem(f"{wanted.stem}-{count}") for count in itertools.count(2))
    places = (each for each in itertools.chain([wanted], numbered) if each not in taken)
    return next(each for each in places if not os.path.lexists(each) or _is_copy_of(picture, each))


def _is_copy_of(picture: Path, other: Path) -> bool:
    with suppress(OSError):
        return other.is_file() and not other.is_symlink() and filecmp.cmp(other, picture, shallow=False)
    return False
