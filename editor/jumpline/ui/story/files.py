"""Reading a file that is dropped on the story: a picture, or Markdown or plain text."""

import base64
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

from jumpline.formats.decoding import read_text
from jumpline.formats.identifying import identify
from jumpline.formats.import_formats import Purpose
from jumpline.formats.markdown import parse_markdown
from jumpline.i18n import _, ngettext
from jumpline.model import limits
from jumpline.model.prose import Figure, Prose, figure_path
from jumpline.problems import InputError, file_error
from jumpline.ui.story.pictures import keep_picture
from jumpline.ui.widgets.prose_pasting import Pasted

_TEXTS = (Purpose.STORY, Purpose.SCENARIO)  # any text that is nothing else passes for a scenario


class Addition(NamedTuple):
    """What a file adds to a text."""

    blocks: list[Prose]
    notice: str = ""


def read_addition(source: QImage | Path | Pasted, folder: Path | None) -> Addition:
    """Read what was pasted, or a file, and keep its pictures in the scenario's `folder`. Raises InputError."""
    if isinstance(source, Pasted):
        return _with_pictures_kept(source, folder)
    if isinstance(source, Path):
        identity = identify(source)
        if identity.purpose in _TEXTS or source.suffix.lower() == ".txt":
            return _read_story(source, folder)
        if identity.purpose is not Purpose.PICTURE:
            raise file_error(source, identity.remedy or _("Only a picture, Markdown or plain text goes in a story."))
    if folder is None:
        return Addition([], _("Save the scenario first: its pictures are kept in its folder."))
    return Addition([Figure(keep_picture(folder, source))])


def _picture_at(address: str) -> QImage | Path | None:
    """The picture that an address holds, or names on this computer. Nothing is fetched."""
    if address.startswith("data:image/"):
        with suppress(ValueError):
            image = QImage.fromData(base64.b64decode(address.partition(";base64,")[2]))
            return None if image.isNull() else image
    file = QUrl(address.replace("\\", "/")).toLocalFile()
    return Path(file) if file and not file.startswith("//") and os.path.isfile(file) else None  # noqa: PTH113


def _with_pictures_kept(pasted: Pasted, folder: Path | None) -> Addition:
    blocks: list[Prose] = []
    for block in pasted.blocks:
        if not isinstance(block, Figure):
            blocks.append(block)
        elif folder and (picture := _picture_at(block.file)):
            with suppress(InputError):  # it is counted below
                blocks.append(block._replace(file=keep_picture(folder, picture)))
    notices = [_("Text that was hidden in the original was left out.")] if pasted.had_hidden_text else []
    if count := len(pasted.blocks) - len(blocks):
        notices.append(
            ngettext("{count} picture was left out.", "{count} pictures were left out.", count).format(count=count)
        )
        if folder:
            notices.append(_("Copy each picture by itself, and paste it."))
        else:
            notices.append(_("Save the scenario first: its pictures are kept in its folder."))
    return Addition(blocks, " ".join(notices))


def _read_story(path: Path, folder: Path | None) -> Addition:
    decoded = read_text(path)
    if not decoded.text.strip():
        raise file_error(path, _("The file is empty."))
    if len(decoded.text) > limits.STORY_LETTERS:
        message = _("This text is too long for a story. The most is {limit} letters.")
        raise file_error(path, message.format(limit=limits.STORY_LETTERS))
    blocks = list(parse_markdown(decoded.text, with_comments=True))
    for place, block in enumerate(blocks):
        if not (isinstance(block, Figure) and (picture := figure_path(path.parent, block.file))):
            continue
        if folder is None:
            return Addition([], _("Save the scenario first: its pictures are kept in its folder."))
        with suppress(InputError):  # the editor shows a box in its place
            blocks[place] = block._replace(file=keep_picture(folder, picture))
    doubt = _("This file is not in UTF-8. If its accents look wrong, undo, and paste its text instead.")
    return Addition(blocks, doubt if decoded.guess else "")
