"""Reading a finished PDF: its words in reading order, where they are, and how much of each page is empty."""

import re
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pypdfium2

MM = 72 / 25.4
_HYPHEN = "\ufffe"  # PDFium's sign for one at the end of a line, which it joins to the next
_HEAD, _FOOT = 16.5, 16  # millimetres, which hold the running heads
_HOLE = 9  # millimetres, which is more than any space between blocks


class Word(NamedTuple):
    """A word, and the place of its first letter in millimetres."""

    text: str
    page: int
    x: float
    y: float


def pdf_words(pdf, *, running_heads=False):
    """Every word in the order of reading, with those that were hyphenated whole again."""
    words = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for number, page in enumerate(document):
            text, height = page.get_textpage(), page.get_height()
            letters = "".join(chr(pypdfium2.raw.FPDFText_GetUnicode(text, n)) for n in range(text.count_chars()))
            for found in re.finditer(r"\S+", letters):
                left, bottom, _right, _top = text.get_charbox(found.start(), loose=True)
                word = Word(re.sub(f"[{_HYPHEN}\x02\xad]", "", found[0]), number, left / MM, (height - bottom) / MM)
                if running_heads or _HEAD < word.y < height / MM - _FOOT + 1:
                    words.append(word)
    return words


def pdf_text(pdf, **options):
    return " ".join(word.text for word in pdf_words(pdf, **options))


def page_texts(pdf, **options):
    words = pdf_words(pdf, **options)
    return [" ".join(each.text for each in words if each.page == page) for page in range(words[-1].page + 1)]


def empty_shares(pdf, columns, top=18, bottom=17):
    """For each page, the share of its columns that lies in holes, judged from its pixels."""
    shares = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            pixels = page.render(scale=1 / MM, grayscale=True).to_numpy().squeeze()[top:-bottom]
            empty = 0
            for column in np.array_split(pixels < 252, columns, axis=1):
                inked = np.flatnonzero([True, *column.any(axis=1), True])
                gaps = np.diff(inked) - 1
                empty += gaps[gaps > _HOLE].sum()
            shares.append(float(empty / columns / len(pixels)))
    return shares


def bookmarks(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [(each.level, each.get_title()) for each in document.get_toc()]
