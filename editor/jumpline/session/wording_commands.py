"""Rewording a pack."""

from dataclasses import replace

from jumpline.i18n import N_
from jumpline.model.view import View
from jumpline.model.wording import reworded
from jumpline.session.command import command
from jumpline.session.edit import Edit


@command
class Reword(Edit):
    """Gives phrases the author's texts. An empty one removes its phrase, and None restores ours."""

    label = N_("Change the wording")
    texts: tuple[tuple[str, str | None], ...]  # each phrase's name, and its text
    is_typed: bool = False

    def edited(self, view: View) -> View:
        wording = view.pack.wording
        for phrase, text in self.texts:
            wording = reworded(wording, phrase, text)
        return replace(view, pack=replace(view.pack, wording=wording))

    @property
    def typing_in(self) -> object:
        return ("wording", *dict(self.texts)) if self.is_typed else None
