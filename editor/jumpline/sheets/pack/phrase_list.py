"""Which of our phrases a pack has, found by making it."""

from dataclasses import replace
from typing import NamedTuple

from jumpline.drawing.key import dead_ground_entries
from jumpline.drawing.style import style_of
from jumpline.drawing.whole_map import map_layers
from jumpline.i18n import _
from jumpline.model.pack_options import SIGHT
from jumpline.model.pack_sections import section_title, sections_of
from jumpline.model.phrases import PHRASES
from jumpline.model.view import View
from jumpline.model.wording import Said, listening, say, say_instead
from jumpline.progress import Progress, unwatched
from jumpline.sheets.pack.contents import Edition, map_options, pack_blocks
from jumpline.sheets.pack.sight_maps import printed_viewpoints
from jumpline.sheets.spoken import words_of

_FIRST = ("deployment.column.", "reinforcements.column.")  # they are chosen after their cells, but stand over them


class PhraseGroup(NamedTuple):
    title: str
    phrases: dict[str, Said]  # by name, in the order of the page


def in_our_words(edition: Edition) -> Edition:
    """Return an edition without the author's wording."""
    view = edition.view
    return replace(edition, view=replace(view, pack=replace(view.pack, wording=())))


def list_phrases(edition: Edition, progress: Progress = unwatched) -> list[PhraseGroup]:
    """Return the phrases by section, each where it first comes. Those that the author removed are among them."""
    edition = in_our_words(edition)
    view, sections = edition.view, sections_of(edition.view)
    groups: list[PhraseGroup] = []

    def add_group(title: str) -> None:
        listed = {name for group in groups for name in group.phrases}
        names = sorted((name for name in heard if name not in listed), key=lambda name: not name.startswith(_FIRST))
        groups.append(PhraseGroup(title, {name: heard[name] for name in names}))

    with listening() as heard:
        list(pack_blocks(edition, (), progress))
        add_group(_("Title and facts"))
        if not edition.handout:
            with words_of(view.pack):
                say("page.head", title=view.title)
                say("page.section", section=section_title(view, "forces"))
                say_instead("page.number", edition.theme.folio, page=1, pages=4)
            add_group(_("Head and foot of each page"))
        for name in sections:
            if name != "jumps" or not edition.handout:
                list(pack_blocks(edition, (name,), progress))
                if name == "map":
                    _letter_the_map(view)
                elif name == SIGHT and printed_viewpoints(view):
                    with words_of(view.pack):
                        dead_ground_entries(0, style_of(view))
                add_group(section_title(view, name))
        with words_of(view.pack):
            if edition.handout:
                say("handout.left_out", sections=section_title(view, "setup"))
            elif "map" in sections:
                for name in PHRASES:
                    if name.startswith("web."):
                        say(name)
        add_group(_("If the sheet leaves something out") if edition.handout else _("Only on the web page"))
    return [group for group in groups if group.phrases]


def _letter_the_map(view: View) -> None:
    """Say the map's phrases, which a pack says only when its map is drawn."""
    with words_of(view.pack):
        map_layers(view, 0, map_options(view))
