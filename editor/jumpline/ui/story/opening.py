"""The buttons that open the story."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from jumpline.i18n import _
from jumpline.ui.document import Document
from jumpline.ui.story.texts import story_texts
from jumpline.ui.widgets.form import Row, button


def story_rows(document: Document, only: int | None = None) -> list[Row]:
    """A button for each text, or only for one side's briefing or one section."""
    return [
        button(
            f"{_('Briefing') if only and not each.section else each.title}…",
            partial(edit_story, document, each.key),
            "file-text" if each.text else "plus",
            each.readers,
        )
        for each in story_texts(document)
        if only in (None, each.key)
    ]


def edit_story(document: Document, key: str | int = "background", files: Sequence[Path] = ()) -> None:
    """Open the story's window at one of its texts, given by its `StoryText.key`, and add any files to its end."""
    from jumpline.ui.story.dialog import StoryDialog

    dialog = StoryDialog(QApplication.activeWindow(), document, key)
    QTimer.singleShot(0, dialog, partial(dialog.add, files))
    dialog.exec()
    dialog.deleteLater()
