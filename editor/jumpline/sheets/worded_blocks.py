"""Blocks made of phrases, any of which the author may have removed."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import TypeVar

from jumpline.model.prose import Paragraph
from jumpline.model.wording import joined
from jumpline.sheets.blocks import Note, Table, paragraph

T = TypeVar("T")


def paragraphs(*texts: str) -> Iterator[Paragraph]:
    """Yield a paragraph for each text that is left."""
    return map(paragraph, filter(None, texts))


def note(*sentences: str) -> Iterator[Note]:
    """Yield one note of the sentences that are left, if any is."""
    if text := joined(*sentences):
        yield Note(text)


def headed_columns(table: Table) -> Iterator[Table]:
    """Yield a table less the columns whose headings were removed, or nothing if all were.

    The first column stays, since it says what each row is.
    """
    if not any(table.head):
        return
    is_kept = [True, *map(bool, table.head[1:])]

    def kept(cells: Sequence[T]) -> list[T]:
        return list(compress(cells, is_kept))

    rows = [row._replace(cells=kept(row.cells)) for row in table.rows]
    rows = [row for row in rows if table.blanks or any(row.cells) or row.remark]
    yield table._replace(head=kept(table.head), rows=rows, shares=kept(table.shares))
