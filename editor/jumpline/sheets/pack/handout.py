"""The pack on the two sides of one sheet.

Ways to fit it are tried from the most generous down: with the set-up plan, without it, with a smaller map, and then
without the sections that a player can best spare. The first that fits in legible type is taken, and its type is made
as large as two sides hold. Where there is so little text that the back would be bare, the map has a side to itself.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.pack_options import SIGHT
from jumpline.model.pack_sections import section_title, sections_of
from jumpline.model.quotes import curled
from jumpline.model.wording import say
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.sheets.blocks import Block, Cover, Drawing, NewPage
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pages import MARGIN, Page
from jumpline.sheets.typeset.document import Draft
from jumpline.sheets.typeset.pictures import POINT, PictureFiles
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.worded_blocks import note

_LARGEST, _SMALL, _LEAST = 14.0, 7.5, 6.3  # points, of the text
_FULL, _BARE = 1.94, 1.7  # sides
_MOST_TRIES = 5
_LONGEST_LINE, _SHORTEST_LINE = 46, 17  # ems
_SPARED = ("jumps", "setup", SIGHT, "notes", "situation")  # left out in this order, and then the author's own


class _Way(NamedTuple):
    """One way to fit the pack."""

    left_out: tuple[str, ...]
    map_size: str
    least_type: float


def handout_pages(edition: Edition, setting: Setting, progress: Progress) -> list[Page]:
    """Return the front and the back. Raises InputError if even the least that a player needs is too much."""
    handout = _Handout(edition, setting, progress)
    for way in handout.ways():
        if best := handout.largest(way):
            if best.ink < _BARE and way.map_size == "wide":
                best = max(best, handout.largest(way._replace(map_size="page")) or best, key=lambda draft: draft.ink)
            return best.finish()
    raise InputError(_("This is too much for one sheet. Leave out some sections, or choose larger paper."))


class _Handout:
    def __init__(self, edition: Edition, setting: Setting, progress: Progress) -> None:
        self._edition, self._setting, self._progress = edition, setting, progress
        self._pictures = PictureFiles()
        self._head = self._blocks()
        found = {name: self._blocks(name)[len(self._head) :] for name in sections_of(edition.view)}
        self._sections = {name: blocks for name, blocks in found.items() if blocks}

    def _blocks(self, *sections: str) -> list[Block]:
        blocks = pack_blocks(self._edition, sections, self._progress)
        return [block for block in blocks if not isinstance(block, Cover | NewPage)]

    def ways(self) -> Iterator[_Way]:
        """Yield the ways that differ for this pack. Jump orders are cut out and written on, so it never has them."""
        chosen = self._edition.view.pack.map_size
        if "setup" in self._sections:
            yield _Way(_SPARED[:1], chosen, _SMALL)
        if SIGHT in self._sections:
            yield _Way(_SPARED[:2], chosen, _SMALL)
        yield _Way(_SPARED[:3], chosen, _SMALL)
        smaller = "small" if chosen == "small" else "half"
        yield _Way(_SPARED[:3], smaller, _LEAST)
        own = [section.key for section in reversed(self._edition.view.sections)]
        left_out: tuple[str, ...] = _SPARED[:3]
        for name in dict.fromkeys((*_SPARED[3:], *own)):
            if name in self._sections:
                left_out += (name,)
                yield _Way(left_out, smaller, _LEAST)

    def largest(self, way: _Way) -> Draft | None:
        """Return the draft with the largest type that fits, found by halving, or None if the least is too large."""
        fits, too_large = way.least_type, _LARGEST
        best = self._draft(way, fits)
        if best.length > 2:
            return None
        for _try in range(_MOST_TRIES):
            if best.ink >= _FULL:
                break
            size = (fits + too_large) / 2
            if (tried := self._draft(way, size)).length <= 2:
                fits, best = size, tried
            else:
                too_large = size
        return best

    def _draft(self, way: _Way, size: float) -> Draft:
        blocks = list(self._head)
        for name, section in self._sections.items():
            if name == "map":
                blocks += (each._replace(size=way.map_size) if isinstance(each, Drawing) else each for each in section)
            elif name not in way.left_out:
                blocks += section
        if names := [section_title(self._edition.view, name) for name in self._sections if name in way.left_out]:
            blocks += note(curled(say("handout.left_out", sections="; ".join(names))))
        return Draft(blocks, self._with_type(size), self._pictures, self._progress)

    def _with_type(self, size: float) -> Setting:
        """Return the setting for text of that size, with as many columns as keep its lines easy to read."""
        usual = self._setting.theme
        theme = replace(usual.with_type_scaled(size / usual.text_size), margin=MARGIN + 1, gutter=5)
        setting = replace(self._setting, theme=theme, running_heads=False)
        ems = setting.width / (size * POINT)
        columns = max(1 + int(ems // _LONGEST_LINE), min(usual.columns, int(ems // _SHORTEST_LINE)))
        return replace(
            setting, theme=replace(theme, columns=columns, title_size=min(theme.title_size, usual.title_size))
        )
