"""The author's formatted text: background, rules, victory and briefings."""

import os
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, TypeAlias


class Span(NamedTuple):
    """A run of text in one face."""

    text: str  # it may hold line breaks
    bold: bool = False
    italic: bool = False


Spans: TypeAlias = tuple[Span, ...]


class Heading(NamedTuple):
    spans: Spans
    level: int


class Paragraph(NamedTuple):
    spans: Spans
    depth: int = 0  # in lists
    marker: str = ""  # "•" or "3.", if it begins an item of a list


class ProseTable(NamedTuple):
    rows: tuple[tuple[Spans, ...], ...]  # the headings first


class Figure(NamedTuple):
    """A picture in a story."""

    file: str
    caption: str = ""


Prose: TypeAlias = Heading | Paragraph | ProseTable | Figure


def plain_text(spans: Spans) -> str:
    """The spans' text, with no formatting."""
    return "".join(span.text for span in spans)


def merge_spans(spans: list[Span]) -> Spans:
    """The spans, with neighbours that look alike made one."""
    found: list[Span] = []
    for span in (each for each in spans if each.text):
        if found and (found[-1].bold, found[-1].italic) == (span.bold, span.italic):
            span = span._replace(text=found.pop().text + span.text)
        found.append(span)
    return tuple(found)


def figure_path(folder: Path | None, file: str) -> Path | None:
    """A story picture's file, if it is in the scenario's own folder or under it.

    A stranger's scenario must not print this machine's pictures.
    """
    name = PureWindowsPath(file)
    if folder is None or name.anchor or ":" in file or "\0" in file:
        return None
    found = Path(os.path.realpath(folder / name.as_posix()))
    return found if found.is_relative_to(os.path.realpath(folder)) and os.path.isfile(found) else None  # noqa: PTH113
