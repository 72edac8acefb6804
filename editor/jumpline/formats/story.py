"""A scenario's Markdown texts, and the pictures that they name."""

import itertools
import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from jumpline.formats.decoding import read_bytes
from jumpline.formats.markdown import parse_markdown, write_markdown
from jumpline.formats.markdown.comments import has_autocorrected_comment, has_unclosed_comment
from jumpline.formats.output import write_output
from jumpline.i18n import _, os_reason
from jumpline.model.content import Content
from jumpline.model.prose import Figure, figure_path
from jumpline.problems import InputError, Problem

_C = TypeVar("_C", bound=Content)
STORY_SETTINGS = ("background", "special_rules", "victory", "notes")


class StoryPicture(NamedTuple):
    """A picture that a text names."""

    file: str
    path: Path | None  # if it is there
    key: str  # of the text
    side: int | None = None  # the uid of the side whose briefing that is

    def warning(self, message: str) -> Problem:
        return Problem(message, "warning", subject=self.side, key=self.key)


class PictureCopy(NamedTuple):
    """Where a story's picture goes when its scenario is written in another folder."""

    source: Path
    name: str


def with_story_changed(content: _C, change: Callable[[str], str]) -> _C:
    """The content with each of its Markdown texts changed."""
    content = content.with_list("sides", (replace(side, briefing=change(side.briefing)) for side in content.sides))
    return replace(content, **{key: change(getattr(content, key)) for key in STORY_SETTINGS})  # type: ignore[arg-type]


def _files_in(text: str) -> list[str]:
    blocks = parse_markdown(text) if "![" in text else ()
    return list(dict.fromkeys(each.file for each in blocks if isinstance(each, Figure)))


def story_pictures(content: Content, folder: Path) -> Iterator[StoryPicture]:
    """The pictures of every text, looked for in `folder`."""
    for key in STORY_SETTINGS:
        for file in _files_in(getattr(content, key)):
            yield StoryPicture(file, figure_path(folder, file), key)
    for side in content.sides:
        for file in _files_in(side.briefing):
            yield StoryPicture(file, figure_path(folder, file), "briefing", side.uid)


def comment_problems(content: Content) -> Iterator[Problem]:
    """Warnings for comments whose marks are mistyped. They quote nothing, since a comment may be a secret."""
    titles = (_("Background"), _("Special rules"), _("Victory conditions"), _("Umpire’s notes"))
    texts = [(title, getattr(content, key), key, None) for title, key in zip(titles, STORY_SETTINGS, strict=True)]
    briefings = [
        (_("Briefing: {side}").format(side=side.title), side.briefing, "briefing", side.uid) for side in content.sides
    ]
    for title, text, key, uid in (*texts, *briefings):
        if has_unclosed_comment(text):
            message = _("A comment in “{text}” is not closed, so what follows it is not printed. End it with -->.")
            yield Problem(message.format(text=title), "warning", subject=uid, key=key)
        if has_autocorrected_comment(text):
            message = _("A comment in “{text}” begins with a long dash. It is not printed, but write it as <!-- … -->.")
            yield Problem(message.format(text=title), "warning", subject=uid, key=key)


def missing_picture_text(file: str) -> str:
    return _("The picture “{name}” is not in the scenario’s folder.").format(name=file)


def all_picture_files(content: Content, folder: Path) -> list[Path]:
    """The files that it is traced from, and those of its story's pictures in `folder`."""
    return [*content.picture_files, *(each.path for each in story_pictures(content, folder) if each.path)]


def plan_copies(content: Content, folder: Path, path: Path) -> dict[str, PictureCopy]:
    """The copies that the story in `folder` needs if it is written to `path`, by the names that it has for them."""
    source, target = (Path(os.path.realpath(each)) for each in (folder, path.absolute().parent))
    is_plain_file = not os.path.lexists(path) or stat.S_ISREG(path.lstat().st_mode)  # unlike /dev/stdout
    if source == target or not is_plain_file:
        return {}
    from jumpline.formats.import_formats import PICTURE  # not sooner, so that commands start quickly

    copies: dict[str, PictureCopy] = {}
    for file, found, *_where in story_pictures(content, source):
        if found and file not in copies and found.suffix.lower() in PICTURE.suffixes:
            taken = {target / each.name for each in copies.values() if each.source != found}
            place = _free_place(found, target, found.relative_to(source), taken)
            copies[file] = PictureCopy(found, place.relative_to(target).as_posix())
    return copies


def _free_place(picture: Path, folder: Path, name: Path, taken: set[Path]) -> Path:
    """The first place like `name` that is empty, or that holds the very same picture."""
    wanted = folder / name
    if not Path(os.path.realpath(wanted.parent)).is_relative_to(folder):  # a link leads out of the folder
        wanted = folder / name.name
    numbered = (wanted.with_stem(f"{wanted.stem}-{count}") for count in itertools.count(2))
    places = (each for each in itertools.chain([wanted], numbered) if each not in taken)
    return next(each for each in places if not os.path.lexists(each) or _is_copy_of(picture, each))


def _is_copy_of(picture: Path, other: Path) -> bool:
    with suppress(InputError):
        return other.is_file() and not other.is_symlink() and read_bytes(other) == read_bytes(picture)
    return False


def new_names(copies: Mapping[str, PictureCopy]) -> dict[str, str]:
    """The copies that cannot keep their names, since another picture has them."""
    return {file: copy.name for file, copy in copies.items() if copy.name != file}


def with_pictures_renamed(content: _C, names: Mapping[str, str]) -> _C:
    """The content with its story's pictures under other names. A text that has none of them is left as it is."""

    def rename(text: str) -> str:
        if not names.keys() & _files_in(text):
            return text
        return write_markdown(
            each._replace(file=names.get(each.file, each.file)) if isinstance(each, Figure) else each
            for each in parse_markdown(text, with_comments=True)
        )

    return with_story_changed(content, rename) if names else content


def copy_pictures(copies: Mapping[str, PictureCopy], folder: Path) -> list[str]:
    """Make the copies that are not there yet. Returns what to tell the user."""
    made, failures = [], []
    for source, name in dict.fromkeys(copies.values()):
        if os.path.lexists(folder / name):
            continue
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_output(folder / name, read_bytes(source))
        except (InputError, OSError) as error:
            reason = error.problems[0].message if isinstance(error, InputError) else os_reason(error)
            failures.append(_("The picture “{name}” was not copied: {reason}").format(name=name, reason=reason))
        else:
            made.append(name)
    if not made:
        return failures
    said = _("The story’s pictures were copied into this folder. Keep them with the file: {names}.")
    return [said.format(names=", ".join(made)), *failures]
