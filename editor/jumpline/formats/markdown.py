"""Formatted text to and from Markdown.

Text that was typed with no thought of Markdown must come out as it was meant. So a line break is a line break, lines
of cells between tabs are a table, "2d6*10" is no italics, and HTML, links, quotations and indented code are plain text.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from jumpline.model.prose import Figure, Heading, Paragraph, Prose, ProseTable, Span, Spans, merge_spans

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_WRAPPED = re.compile(r"(?m)^(?![#|])(.{61,}(?<![.:!?|\\ ]))\n(?=([^\W\d_]))")
_TIMES = re.compile(r"(?<=\d)\*(?=[^\W_]|\()|(?<=[^\W_]|\))\*(?=\d)")
BULLET = "•"


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    rules = ["heading", "lheading", "list", "table", "emphasis", "image", "escape", "newline"]
    parser = MarkdownIt("zero").enable(rules)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # nothing is fetched; see `figure_path`
    return parser


def _with_tables(text: str) -> Iterator[str]:
    """The text's lines, with cells between tabs made into tables, and typed bullets into lists."""
    for has_cells, group in itertools.groupby(text.split("\n"), lambda line: "\t" in line.strip()):
        lines = list(group)
        if has_cells and len(lines) > 1 and not any(re.match(r"\s*([-*•]|\d+[.)])\t", line) for line in lines):
            yield from ("", write_markdown([table_of_cells([line.split("\t") for line in lines])]), "")
        else:
            yield from (re.sub(r"^(\s*)•\s+", r"\1- ", line) for line in lines)


def table_of_cells(rows: list[list[str]]) -> ProseTable:
    """A table of plain cells, with short rows filled out."""
    width = max(map(len, rows))
    padded = ([*row, *[""] * (width - len(row))] for row in rows)
    return ProseTable(tuple(tuple(merge_spans([Span(" ".join(cell.split()))]) for cell in row) for row in padded))


@lru_cache(64)
def parse_markdown(text: str) -> tuple[Prose, ...]:
    """Read Markdown as headings, paragraphs, tables and figures."""
    text = _TIMES.sub(r"\\*", "\n".join(_with_tables(text.replace("\r\n", "\n"))))
    # A long line that runs on in lower case was only wrapped to fit a text editor.
    text = _WRAPPED.sub(lambda found: found[1] + (" " if found[2].islower() else "\n"), text)
    reader = _BlockReader()
    for token in _parser().parse(text):
        reader.take(token)
    return tuple(reader.blocks)


class _BlockReader:
    """Gathers the parser's flat run of tokens into blocks."""

    def __init__(self) -> None:
        self.blocks: list[Prose] = []
        self._numbers: list[int] = []  # of the next item in each open list
        self._rows: list[list[Spans]] | None = None  # of the open table
        self._marker = ""  # of the item that has just begun
        self._level = 0  # of the open heading

    def take(self, token: "Token") -> None:
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                self._numbers.append(int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                self._numbers.pop()
            case "list_item_open":
                self._begin_item(token)
            case "heading_open":
                self._level = int(token.tag.removeprefix("h"))
            case "heading_close":
                self._level = 0
            case "table_open":
                self._rows = []
            case "tr_open" if self._rows is not None:
                self._rows.append([])
            case "table_close" if self._rows is not None:
                self.blocks.append(ProseTable(tuple(map(tuple, self._rows))))
                self._rows = None
            case "inline":
                self._take_text(token)

    def _begin_item(self, token: "Token") -> None:
        if token.info:
            number = max(self._numbers[-1], int(token.info))  # as typed, unless every item says "1."
            self._numbers[-1] = number + 1
            self._marker = f"{number}{token.markup}"
        else:
            self._marker = "+" if token.markup == "+" else BULLET  # it may be "+ 1 to hit"

    def _take_text(self, token: "Token") -> None:
        spans, figures = _inline(token)
        if self._rows is not None:
            self._rows[-1].append(spans)
        elif spans and self._level:
            self.blocks.append(Heading(spans, self._level))
        elif spans:
            self.blocks.append(Paragraph(spans, len(self._numbers), self._marker))
        self.blocks += figures
        self._marker = ""


def _inline(token: "Token") -> tuple[Spans, list[Figure]]:
    spans: list[Span] = []
    figures = []
    open = {"strong": 0, "em": 0}
    for child in token.children or ():
        if child.type == "image":
            caption = "".join(each.content for each in child.children or ())
            figures.append(Figure(unquote(str(child.attrs["src"])), caption))
        elif child.tag in open:
            open[child.tag] += child.nesting
        else:
            spans.append(Span("\n" if child.tag == "br" else child.content, open["strong"] > 0, open["em"] > 0))
    has_words = any(span.text.strip() for span in spans)
    return (merge_spans(spans) if has_words else ()), figures


def _escaped(text: str) -> str:
    return re.sub(r"\\|\*|(?<!\w)_|_(?!\w)|!(?=\[)|\|", r"\\\g<0>", text.replace("\t", " "))


def _line(spans: Spans) -> str:
    """Write spans with their emphasis.

    Markdown ends no emphasis between punctuation and a letter, so there the punctuation is left outside it.
    """
    parts = []
    padded = (Span(" "), *merge_spans(list(spans)), Span(" "))
    for left, span, right in zip(padded, padded[1:], padded[2:], strict=False):
        edges = ((left.text[-1], span.text[0]), (right.text[0], span.text[-1]))
        before, after = (r"\W*" if outer.isalnum() and not inner.isspace() else r"\s*" for outer, inner in edges)
        found = re.fullmatch(f"({before})(.*?)({after})", span.text, re.DOTALL)
        assert found
        head, body, tail = map(_escaped, found.groups())
        mark = "**" if span.bold else ""
        if span.italic:
            mark += "*"
        parts.append(f"{head}{mark}{body}{mark}{tail}" if body else head + tail)
    return "".join(parts)


def _lines(spans: Spans, indent: str) -> str:
    text = re.sub(r" *\n\s*", "\n", _line(spans).strip())
    text = re.sub(r"(?m)^(?=([-+]|#+)( |$)|[-= ]+$)", r"\\", text)
    text = re.sub(r"(?m)^(\d+)(?=[.)]( |$))", r"\1\\", text)
    text = _WRAPPED.sub(lambda found: found[1] + ("\\\n" if found[2].islower() else "\n"), text)
    return text.replace("\n", f"\n{indent}")


def write_markdown(blocks: Iterable[Prose]) -> str:
    """Write blocks as Markdown that reads back as the same blocks."""
    text = ""
    indents: list[int] = []  # the width of the marker of each open list
    for block in blocks:
        if isinstance(block, Paragraph) and block.depth > 0 and (block.marker or indents):
            gap = "\n" if _follows_closely(block, len(indents)) else "\n\n"
            part, indents = _item_text(block, indents)
        else:
            gap = "\n\n"
            part = _block_text(block)
            indents = []
        if part.strip():
            text += gap + part
    return text.strip()


def _follows_closely(item: Paragraph, open_lists: int) -> bool:
    """Whether an item needs no blank line above it: it goes on an open list, or starts one that Markdown will see."""
    if not (item.marker and open_lists):
        return False
    return item.depth <= open_lists or item.marker in (BULLET, "1.")


def _item_text(item: Paragraph, indents: list[int]) -> tuple[str, list[int]]:
    """A paragraph in a list, and the widths of the markers of the lists that are open after it."""
    if item.marker:
        marker = item.marker.replace(BULLET, "-") + " "
        indents = [*indents[: item.depth - 1], len(marker)]
    else:
        marker = ""
        indents = indents[: item.depth]
    return marker.rjust(sum(indents)) + _lines(item.spans, " " * sum(indents)), indents


def _block_text(block: Prose) -> str:
    match block:
        case Paragraph(spans):
            return _lines(spans, "")
        case Heading(spans, level):
            words = " ".join(_line(spans).split())
            return words and "#" * level + " " + re.sub(r"(?=#+$)(?<!#)", r"\\", words)
        case ProseTable(rows):
            lines = ["| " + " | ".join(" ".join(_line(cell).split()) for cell in row) + " |" for row in rows]
            return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
        case Figure(file, caption):
            address = re.sub(r"[%()<>\s\\]", lambda found: f"%{ord(found[0]):02X}", file)
            return f"![{re.sub(r'[][]', '', _escaped(caption))}]({address})"
