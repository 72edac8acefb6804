"""A scenario's Markdown texts, and the pictures that they name."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from jumpline.formats.markdown import parse_markdown, write_markdown
from jumpline.formats.markdown.comments import has_autocorrected_comment, has_unclosed_comment
from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.prose import Figure, figure_path
from jumpline.problems import Problem

_C = TypeVar("_C", bound=Content)
STORY_SETTINGS = ("background", "special_rules", "victory", "notes")


class StoryPicture(NamedTuple):
    """A picture that a text names."""

    file: str
    path: Path | None  # if it is there
    key: str  # of the text
    holder: int | None = None  # the uid of the side or the section whose text that is

    def warning(self, message: str) -> Problem:
        return Problem(message, "warning", subject=self.holder, key=self.key)


def with_story_changed(content: _C, change: Callable[[str], str]) -> _C:
    """The content with each of its Markdown texts changed."""
    content = content.with_list("sides", (replace(side, briefing=change(side.briefing)) for side in content.sides))
    content = content.with_list("sections", (replace(each, text=change(each.text)) for each in content.sections))
    return replace(content, **{key: change(getattr(content, key)) for key in STORY_SETTINGS})  # type: ignore[arg-type]


def _files_in(text: str) -> list[str]:
    blocks = parse_markdown(text) if "![" in text else ()
    return list(dict.fromkeys(each.file for each in blocks if isinstance(each, Figure)))


def story_pictures(content: Content, folder: Path) -> Iterator[StoryPicture]:
    """The pictures of every text, and the cover's, looked for in `folder`."""
    for _title, text, key, uid in _texts_of(content):
        for file in _files_in(text):
            yield StoryPicture(file, figure_path(folder, file), key, uid)
    if content.pack.cover and (file := content.pack.cover_picture):
        yield StoryPicture(file, figure_path(folder, file), "pack")


def _texts_of(content: Content) -> Iterator[tuple[str, str, str, int | None]]:
    """Yield each text's title, the text, its key, and the uid of the thing that holds it."""
    titles = (_("Background"), _("Special rules"), _("Victory conditions"), _("Umpire’s notes"))
    for title, key in zip(titles, STORY_SETTINGS, strict=True):
        yield title, getattr(content, key), key, None
    for side in content.sides:
        yield _("Briefing: {side}").format(side=side.title), side.briefing, "briefing", side.uid
    for section in content.sections:
        yield section.title, section.text, "text", section.uid


def comment_problems(content: Content) -> Iterator[Problem]:
    """Warnings for comments whose marks are mistyped. They quote nothing, since a comment may be a secret."""
    for title, text, key, uid in _texts_of(content):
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


def with_figures_renamed(content: _C, names: Mapping[str, str]) -> _C:
    """The content with its story's pictures under other names. A text that has none of them is left as it is."""

    def rename(text: str) -> str:
        if not names.keys() & _files_in(text):
            return text
        return write_markdown(
            each._replace(file=names.get(each.file, each.file)) if isinstance(each, Figure) else each
            for each in parse_markdown(text, with_comments=True)
        )

    if cover := names.get(content.pack.cover_picture):
        content = replace(content, pack=replace(content.pack, cover_picture=cover))
    return with_story_changed(content, rename) if names else content
