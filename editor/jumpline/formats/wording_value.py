"""The author's wording of a pack, as a file holds it."""

from typing import Any

from jumpline.formats.nodes import Fault, Node
from jumpline.formats.records import Keys, Slot, pairs_by_key
from jumpline.formats.values import TEXT, Report, Value, key_name
from jumpline.i18n import _
from jumpline.model.pack_options import Wording
from jumpline.model.phrases import PHRASES
from jumpline.model.wording import MOST_LETTERS, OWN_COLUMN, placeholders_in, placeholders_of
from jumpline.problems import with_suggestion


class TextByPhrase(Value):
    """Each phrase's name, with the author's text for it. An empty text removes the phrase."""

    def read(self, node: Node, report: Report) -> Wording:
        wording = {}
        for name, (key, value) in pairs_by_key(node, report, key_name).items():
            try:
                wording[name] = self._read_text(value, report)
            except Fault as fault:
                report.add(fault.message, fault.line)
                continue
            if doubt := _doubt(name, value):
                report.add(doubt, key.line, "warning")
        return tuple(sorted(wording.items()))

    def _read_text(self, node: Node, report: Report) -> str:
        text = "" if node.is_null else TEXT.read(node, report)
        if len(text) > MOST_LETTERS:
            raise Fault(_too_long(), node.line)
        return text

    def data(self, value: Wording) -> Keys:
        return Keys(value, lambda: {name: Slot(text, True) for name, text in value}, key_name)

    def check(self, value: Wording, old: Any = None) -> None:
        for _name, text in value:
            TEXT.check(text)
            if len(text) > MOST_LETTERS:
                raise ValueError(_too_long())


def _too_long() -> str:
    return _("A phrase can have at most {most} letters. Put a longer text in a section.").format(most=MOST_LETTERS)


def _doubt(name: str, text: Node) -> str:
    """Say why a text may not print as its author expects, if there is a reason."""
    if name not in PHRASES and not name.startswith(OWN_COLUMN):
        message = _("A pack has no phrase called “{name}”, so this text is not printed.")
        return with_suggestion(message.format(name=name[:60]), name, PHRASES)
    if not text.style and text.text.casefold() in ("false", "off"):
        return _('The word “{text}” will be printed. To remove a phrase, write "" instead.').format(text=text.text)
    known = placeholders_of(name)
    if unknown := [each for each in placeholders_in(text.text) if each not in known]:
        message = (
            _("“{name}” cannot fill in {unknown}, which will be printed as it stands. It can fill in: {known}.")
            if known
            else _("“{name}” has nothing to fill in, so {unknown} will be printed as it stands.")
        )
        return message.format(
            name=name, unknown=f"{{{unknown[0][:40]}}}", known=", ".join(f"{{{each}}}" for each in known)
        )
    return ""
