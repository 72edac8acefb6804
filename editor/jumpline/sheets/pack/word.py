"""The pack as a Word file."""

from jumpline.model.pack_sections import sections_of
from jumpline.progress import Progress, unwatched
from jumpline.sheets.pack.contents import Edition, pack_blocks
from jumpline.sheets.pack.paper import setting_of
from jumpline.sheets.word.document import word_document


def word_file(edition: Edition, progress: Progress = unwatched) -> bytes:
    """Return the pack as the bytes of a .docx."""
    blocks = pack_blocks(edition, sections_of(edition.view), progress)
    return word_document(blocks, setting_of(edition), edition.view.author)
