"""The texts of a scenario's story that this viewer may write."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.entities import Section, Side
from jumpline.session.command import Command
from jumpline.session.edit_commands import SetProperty, SetSetting
from jumpline.ui.document import Document


class StoryText(NamedTuple):
    """One text, with a sentence on who reads it, and the command that saves a new wording."""

    key: str | int  # a setting, or the uid of a side or of one of the author's sections
    title: str
    text: str
    readers: str
    command: Callable[[str], Command]
    section: Section | None = None


def story_texts(document: Document) -> list[StoryText]:
    view = document.view
    everyone = _("Every player reads this.")

    def setting(key: str, title: str, readers: str = everyone) -> StoryText:
        return StoryText(key, title, getattr(view, key), readers, partial(SetSetting, key))

    briefings = (
        StoryText(
            side.uid,
            _("Briefing: {side}").format(side=side.title),
            side.briefing,
            _("Only this side and the umpire see it."),
            partial(SetProperty, {side.uid}, "briefing"),
        )
        for side in view.sides
        if view.may_edit(side)
    )

    def own(section: Section) -> StoryText:
        title, readers = section.title, everyone
        if side := view.find(Side, section.side):
            title = f"{title} ({side.title})"
            readers = _("Only this side and the umpire see it. Like a briefing, it is in the published edition.")
        command = partial(SetProperty, {section.uid}, "text")
        return StoryText(section.uid, title, section.text, readers, command, section)

    texts = [
        setting("background", _("Background")),
        setting("special_rules", _("Special rules")),
        setting("victory", _("Victory conditions"), f"{everyone} {_('Points are set on each objective.')}"),
        *briefings,
    ]
    if not view.view_of:
        texts.append(setting("notes", _("Umpire’s notes"), _("No side sees these.")))
    return [*texts, *map(own, view.sections)]
