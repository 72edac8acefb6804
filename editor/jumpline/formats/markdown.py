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

from jumpline.model.prose import Figure, Heading, Paragraph, Prose, ProseTable, Span, Spans, joined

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
    for has_cells, group in itertools.groupby(text.split("\n"), lambda line: "\t" in line.strip()):
        lines = list(group)
        if has_cells and len(lines) > 1 and not any(re.match(r"\s*([-*•]|\d+[.)])\t", line) for line in lines):
            yield from ("", written([grid_of([line.split("\t") for line in lines])]), "")
        else:
            yield from (re.sub(r"^(\s*)•\s+", r"\1- ", line) for line in lines)


def grid_of(rows: list[list[str]]) -> ProseTable:
    width = max(map(len, rows))
    padded = ([*row, *[""] * (width - len(row))] for row in rows)
    return ProseTable(tuple(tuple(joined([Span(" ".join(cell.split()))]) for cell in row) for row in padded))


@lru_cache(64)
def parsed(text: str) -> tuple[Prose, ...]:
    text = _TIMES.sub(r"\\*", "\n".join(_with_tables(text.replace("\r\n", "\n"))))
    # A long line that runs on in lower case was only wrapped to fit a text editor.
    text = _WRAPPED.sub(lambda found: found[1] + (" " if found[2].islower() else "\n"), text)
    found: list[Prose] = []
    numbers: list[int] = []  # of the next item in each open list
    rows: list[list[Spans]] | None = None
    marker, level = "", 0
    for token in _parser().parse(text):
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                numbers.append(int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
            case "list_item_open" if token.info:
                numbers[-1] = max(numbers[-1], int(token.info)) + 1  # as typed, unless every item says "1."
                marker = f"{numbers[-1] - 1}{token.markup}"
            case "list_item_open":
                marker = "+" if token.markup == "+" else BULLET  # it may be "+ 1 to hit"
            case "heading_open" | "heading_close":
                level = int(token.tag[1]) if token.nesting > 0 else 0
            case "table_open":
                rows = []
            case "tr_open" if rows is not None:
                rows.append([])
            case "table_close" if rows is not None:
                found.append(ProseTable(tuple(map(tuple, rows))))
                rows = None
            case "inline":
                spans, figures = _inline(token)
                if rows is not None:
                    rows[-1].append(spans)
                elif spans:
                    found.append(Heading(spans, level) if level else Paragraph(spans, len(numbers), marker))
                found += figures
                marker = ""
    return tuple(found)


def _inline(token: "Token") -> tuple[Spans, list[Figure]]:
    spans, figures, open = list[Span](), [], {"strong": 0, "em": 0}
    for child in token.children or ():
        if child.type == "image":
            caption = "".join(each.content for each in child.children or ())
            figures.append(Figure(unquote(str(child.attrs["src"])), caption))
        elif child.tag in open:
            open[child.tag] += child.nesting
        else:
            spans.append(Span("\n" if child.tag == "br" else child.content, open["strong"] > 0, open["em"] > 0))
    return joined(spans) if any(span.text.strip() for span in spans) else (), figures


def _escaped(text: str) -> str:
    return re.sub(r"\\|\*|(?<!\w)_|_(?!\w)|!(?=\[)|\|", r"\\\g<0>", text.replace("\t", " "))


def _line(spans: Spans) -> str:
    """Markdown ends no emphasis between punctuation and a letter, so there the punctuation is left outside it."""
    parts, padded = [], (Span(" "), *joined(list(spans)), Span(" "))
    for left, span, right in zip(padded, padded[1:], padded[2:], strict=False):
        edges = ((left.text[-1], span.text[0]), (right.text[0], span.text[-1]))
        before, after = (r"\W*" if outer.isalnum() and not inner.isspace() else r"\s*" for outer, inner in edges)
        found = re.fullmatch(f"({before})(.*?)({after})", span.text, re.DOTALL)
        assert found
        head, body, tail = map(_escaped, found.groups())
        mark = "*" * (2 * span.bold + span.italic)
        parts.append(f"{head}{mark}{body}{mark}{tail}" if body else head + tail)
    return "".join(parts)


def _lines(spans: Spans, indent: str) -> str:
    text = re.sub(r" *\n\s*", "\n", _line(spans).strip())
    text = re.sub(r"(?m)^(?=([-+]|#+)( |$)|[-= ]+$)", r"\\", text)
    text = re.sub(r"(?m)^(\d+)(?=[.)]( |$))", r"\1\\", text)
    return _WRAPPED.sub(lambda found: found[1] + ("\\\n" if found[2].islower() else "\n"), text).replace(
        "\n", f"\n{indent}"
    )


def written(blocks: Iterable[Prose]) -> str:
    text, indents = "", list[int]()  # the width of the marker of each open list
    for block in blocks:
        is_item = isinstance(block, Paragraph) and block.depth > 0 and bool(block.marker or indents)
        gap = (
            "\n" if is_item and indents and isinstance(block, Paragraph) and block.marker in (BULLET, "1.") else "\n\n"
        )
        match block:
            case Paragraph(spans, depth, marker) if is_item:
                gap = "\n" if marker and depth <= len(indents) else gap
                marker = marker and marker.replace(BULLET, "-") + " "
                indents[depth - bool(marker) :] = [len(marker)] if marker else []
                part = " " * (sum(indents) - len(marker)) + marker + _lines(spans, " " * sum(indents))
            case Paragraph(spans):
                part = _lines(spans, "")
            case Heading(spans, level):
                words = " ".join(_line(spans).split())
                part = words and "#" * level + " " + re.sub(r"(?=#+$)(?<!#)", r"\\", words)
            case ProseTable(rows):
                lines = ["| " + " | ".join(" ".join(_line(cell).split()) for cell in row) + " |" for row in rows]
                part = "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
            case Figure(file, caption):
                address = re.sub(r"[%()<>\s\\]", lambda found: f"%{ord(found[0]):02X}", file)
                part = f"![{re.sub(r'[][]', '', _escaped(caption))}]({address})"
        indents = indents if is_item else []
        text += gap + part if part.strip() else ""
    return text.strip()
