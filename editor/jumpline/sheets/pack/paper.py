"""The pack as pages."""

from jumpline.model.map_options import MapOptions
from jumpline.model.pack_sections import sections_of
from jumpline.model.print_options import paper_size
from jumpline.model.quotes import curled
from jumpline.model.wording import our_text, unfilled
from jumpline.progress import Progress, unwatched
from jumpline.sheets.map_pictures import map_page
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pack.handout import handout_pages
from jumpline.sheets.pages import Page
from jumpline.sheets.spoken import words_of
from jumpline.sheets.typeset.document import set_pages
from jumpline.sheets.typeset.setting import Setting


def pack_pages(edition: Edition, progress: Progress = unwatched) -> list[Page]:
    """Return the pack, or its handout, on pages. Raises InputError if a handout cannot hold it."""
    sections = sections_of(edition.view)
    with words_of(edition.view.pack):
        if edition.handout:
            return handout_pages(edition, setting_of(edition), progress)
        if sections == ("map",):
            return [map_page(edition.view, MapOptions(style=edition.theme.map_style, paper=edition.paper))]
        return set_pages(pack_blocks(edition, sections, progress), setting_of(edition), progress)


def setting_of(edition: Edition) -> Setting:
    """Return how an edition's pages are set."""
    paper = paper_size(edition.paper)
    with words_of(edition.view.pack):
        return Setting(
            paper,
            edition.theme.on_paper(paper),
            curled(edition.view.title),
            curled(edition.whose),
            edition.language,
            head=curled(unfilled("page.head", our_text("page.head"))),
            section_head=curled(unfilled("page.section", our_text("page.section"))),
            folio=curled(unfilled("page.number", edition.theme.folio)),
        )
