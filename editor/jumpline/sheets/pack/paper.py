"""The pack as pages."""

from jumpline.drawing.marks import Group
from jumpline.i18n import _
from jumpline.model.map_options import MapOptions
from jumpline.model.print_options import paper_size
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets.map_pictures import map_page
from jumpline.sheets.pack.contents import Edition, pack_blocks, sections_of
from jumpline.sheets.pages import MARGIN, Page
from jumpline.sheets.typesetting import Typesetter, typeset

_NOT_ON_A_HANDOUT = ("map", "setup", "jumps")
_HANDOUT_SCALES = (1, 0.9, 0.82, 0.75, 0.69, 0.63, 0.58)  # down to type of 6 points
_GUTTER = 6


def pack_pages(edition: Edition, progress: Progress = unwatched) -> list[Page]:
    """The pack, or its handout, on pages. Raises InputError if a handout cannot hold it."""
    sections = sections_of(edition.view)
    map_options = MapOptions(style=edition.view.pack.style, paper=edition.paper)
    if edition.handout:
        return [map_page(edition.view, map_options), _back_of_handout(edition, progress)]
    if sections == ("map",):
        return [map_page(edition.view, map_options)]
    blocks = pack_blocks(edition, sections, progress)
    return typeset(blocks, paper_size(edition.paper), edition.running_title, grey=edition.is_grey)


def _back_of_handout(edition: Edition, progress: Progress) -> Page:
    """Sets the text on one side, in the largest type that fits, and in two columns once that is small."""
    width, height = paper_size(edition.paper)
    sections = [each for each in sections_of(edition.view) if each not in _NOT_ON_A_HANDOUT]
    blocks = list(pack_blocks(edition, sections, progress))
    for scale in _HANDOUT_SCALES:
        most_columns = 2 if width / scale > 250 else 1
        pitch = (width - 2 * MARGIN + _GUTTER) / most_columns
        room = ((pitch - _GUTTER) / scale, (height - 2 * MARGIN) / scale)
        columns = Typesetter(room, grey=edition.is_grey).set_pages(blocks)
        if len(columns) <= most_columns:
            marks = [Group(column, (MARGIN + n * pitch, MARGIN), scale) for n, column in enumerate(columns)]
            return Page((width, height), marks.copy)
        progress(1)
    raise InputError(_("This is too much for one side of a sheet. Leave out some sections, or choose larger paper."))
