"""Setting a document's blocks on pages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from jumpline.model.geometry import Point
from jumpline.progress import Progress, unwatched
from jumpline.sheets.blocks import Block, Cover
from jumpline.sheets.fonts import missing_font_warnings
from jumpline.sheets.pages import Page
from jumpline.sheets.pdf_pages import pages_of_pdf
from jumpline.sheets.themes import load_theme
from jumpline.sheets.typeset.compiler import Compiler, Spot, document_json, open_compiler
from jumpline.sheets.typeset.fitting import Layout, close_holes, level_last_pages, save_bare_pages
from jumpline.sheets.typeset.parts import PartMaker
from jumpline.sheets.typeset.pictures import PictureFiles
from jumpline.sheets.typeset.setting import Setting

_SHORT = 8  # pages
_HOLE = 0.22  # of a page
_SCALES = (0.95, 1.05, 0.9, 1.1, 1.18)  # of the type, in the order that they are tried


class Draft:
    """A document that has been laid out, and can be measured before it is finished."""

    def __init__(self, blocks: Sequence[Block], setting: Setting, pictures: PictureFiles, progress: Progress) -> None:
        self.setting, self._files, self._progress = setting, pictures.files, progress
        maker = PartMaker(setting, pictures)
        self._cover = next((maker.cover(block) for block in blocks if isinstance(block, Cover)), None)
        self._parts = maker.make_parts(block for block in blocks if not isinstance(block, Cover))
        with open_compiler(self._files, setting) as compiler:
            self._layouts: list[Layout] = close_holes(self._parts, setting, partial(self._measure, compiler))

    @property
    def length(self) -> float:
        """How many pages it fills, with the share of the last."""
        last = self._layouts[-1]
        return last.last_page - last.spare(last.last_page) / self.setting.height

    @property
    def ink(self) -> float:
        """How many pages it would fill with no room to spare on any."""
        spares = (each.spare(page) for each in self._layouts for page in range(each.first_page, each.last_page + 1))
        return sum(1 - spare / self.setting.height for spare in spares)

    @property
    def largest_hole(self) -> float:
        return max(layout.largest_hole for layout in self._layouts)

    @property
    def bare_pages(self) -> int:
        return sum(layout.ends_on_a_bare_page for layout in self._layouts)

    def shrink_to_save_pages(self) -> None:
        if save_bare_pages(self._layouts, self.setting):
            with open_compiler(self._files, self.setting) as compiler:
                self._layouts = close_holes(self._parts, self.setting, partial(self._measure, compiler))

    def _measure(self, compiler: Compiler) -> dict[str, Spot]:
        self._progress(0.8)
        return compiler.find_marks(document_json(self._cover, self._parts))

    def finish(self) -> list[Page]:
        """Return its pages. The first has any warnings."""
        with open_compiler(self._files, self.setting) as compiler:
            level_last_pages(self._layouts, self.setting, partial(self._measure, compiler))
            document = document_json(self._cover, self._parts)
            pdf = compiler.pdf(document)
        self._progress(1)
        warnings = tuple(missing_font_warnings(self.setting.theme.text_font))
        return pages_of_pdf(pdf, self.setting.paper, partial(self._as_svg, document), warnings)

    def _as_svg(self, document: str, index: int) -> bytes:
        with open_compiler(self._files, self.setting) as compiler:
            return compiler.svg(document)[index]


def set_pages(blocks: Iterable[Block], setting: Setting, progress: Progress = unwatched) -> list[Page]:
    """Set a document on pages. Its type is a little smaller or larger if that closes a hole or saves a bare page."""
    whole, pictures = list(blocks), PictureFiles()

    def draft_at(scale: float) -> Draft:
        return Draft(whole, replace(setting, theme=setting.theme.with_type_scaled(scale)), pictures, progress)

    draft = draft_at(1)
    if draft.largest_hole > _HOLE:
        draft = next((each for each in map(draft_at, _SCALES) if each.largest_hole <= _HOLE), draft)
    elif draft.bare_pages and draft.length <= _SHORT:
        tighter = draft_at(_SCALES[0])
        tighter.shrink_to_save_pages()
        if tighter.bare_pages < draft.bare_pages and tighter.largest_hole <= _HOLE:
            draft = tighter
    return draft.finish()


def set_plain_pages(blocks: Iterable[Block], paper: Point, title: str, *, foot: str = "") -> list[Page]:
    """Set a working sheet, which is no part of a pack, in one column."""
    theme = load_theme("club").on_paper(paper)
    setting = Setting(paper, theme, title, foot)
    return set_pages(blocks, setting)
