"""The pack as pages."""

from jumpline.drawing.marks import Group
from jumpline.drawing.style import map_style
from jumpline.i18n import _
from jumpline.model.map_options import MapOptions
from jumpline.model.print_options import paper_size
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets.exports import map_page
from jumpline.sheets.pack.contents import Edition, pack_blocks, sections_of
from jumpline.sheets.pages import MARGIN, Page
from jumpline.sheets.typesetting import Typesetter, typeset

_NOT_ON_A_HANDOUT = ("map", "setup", "jumps")
_HANDOUT_SCALES = (1, 0.9, 0.82, 0.75, 0.69, 0.63, 0.58)  # down to type of 6 points
_GUTTER = 6


def pack_pages(edition: Edition, progress: Progress = unwatched) -> list[Page]:
    view = edition.view
    sections, options = sections_of(view), MapOptions(style=view.pack.style, paper=edition.paper)
    if edition.handout:
        return [map_page(view, options), _back_of_handout(edition, progress)]
    if sections == ("map",):
        return [map_page(view, options)]
    blocks, grey = pack_blocks(edition, sections, progress), map_style(view.pack.style).two_tone
    return typeset(blocks, paper_size(edition.paper), edition.running_title, grey=grey)


def _back_of_handout(edition: Edition, progress: Progress) -> Page:
    """In the largest type that fits, and in two columns once that is small."""
    view, paper = edition.view, paper_size(edition.paper)
    blocks = list(pack_blocks(edition, [each for each in sections_of(view) if each not in _NOT_ON_A_HANDOUT], progress))
    for scale in _HANDOUT_SCALES:
        columns = 2 if paper[0] / scale > 250 else 1
        pitch = (paper[0] - 2 * MARGIN + _GUTTER) / columns
        room = ((pitch - _GUTTER) / scale, (paper[1] - 2 * MARGIN) / scale)
        pages = Typesetter(room, grey=map_style(view.pack.style).two_tone).pages(blocks)
        if len(pages) <= columns:
            return Page(
                paper, [Group(marks, (MARGIN + n * pitch, MARGIN), scale) for n, marks in enumerate(pages)].copy
            )
        progress(1)
    raise InputError(_("This is too much for one side of a sheet. Leave out some sections, or choose larger paper."))
