"""The pages of a PDF, as pictures."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2

from jumpline.formats.decoding import read_bytes
from jumpline.formats.held_pictures.held_picture import HeldPicture, Pixels
from jumpline.formats.pdfium_lock import PDFIUM
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.problems import file_error

_MOST_PAGES = 5000
_MOST_PIXELS_A_POINT = 400 / 72  # as fine as a good scan


def find_pages(path: Path) -> list[HeldPicture]:
    """Every page. Raises InputError."""
    data = read_bytes(path, limits.PACKED_MAP_BYTES)
    with _opened(path, data) as document:
        count = len(document)
    if count > _MOST_PAGES:
        message = _("This PDF has more than {limit} pages. Save a copy of the page that you need.")
        raise file_error(path, message.format(limit=_MOST_PAGES))
    titles = [_("Page {number}").format(number=index + 1) for index in range(count)] if count > 1 else [""]
    return [HeldPicture(title, partial(_draw_page, path, data, index)) for index, title in enumerate(titles)]


@contextmanager
def _opened(path: Path, data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise file_error(path, _("This PDF has a password. Save a copy without it.")) from error
        raise file_error(path, _("This PDF is damaged or cut short. Download or save it again.")) from error


def _draw_page(path: Path, data: bytes, index: int, longest: int) -> Pixels:
    """A page as a viewer shows it, cropped and turned. Raises InputError."""
    with _opened(path, data) as document:
        page = document[index]
        for image in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = image.get_px_size()
            if width * height > limits.PICTURE_PIXELS:
                message = _(
                    "The picture is {width} × {height} pixels, and the most is {limit} million. Save a smaller copy of "
                    "it."
                )
                raise file_error(path, message.format(width=width, height=height, limit=limits.PICTURE_PIXELS // 10**6))
        scale = min((longest - 0.5) / max(page.get_size()), _MOST_PIXELS_A_POINT)  # its sides are rounded up
        with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
            return np.array(bitmap.to_numpy())
