"""Reading the text of one block: its emphasis, links, line breaks and pictures."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from jumpline.formats.markdown.comments import unmask_comments
from jumpline.formats.markdown.syntax import is_address, parser
from jumpline.model.prose import Figure, Link, Span, Spans, merge_spans, plain_text

if TYPE_CHECKING:
    from markdown_it.token import Token

# Release 0.2 wrote the narrow space in the name of a Mac's screenshot so.
_OLD_NARROW_SPACE = re.compile(r"(?i)(?<=\d)%202F(?=[ap]\.?m)")


def read_inline(text: str) -> list[Spans | Figure]:
    """The stretches of words in a block's text, and the pictures between them."""
    parts: list[Spans | Figure] = []
    spans: list[Span] = []
    for each in _read_tokens(parser().inline.parse(text, parser(), {}, [])):
        if isinstance(each, Figure):
            parts += [_unmasked(spans), each]
            spans = []
        else:
            spans.append(each)
    parts.append(_unmasked(spans))
    return [part for part in parts if isinstance(part, Figure) or plain_text(part).strip()]


def _unmasked(spans: list[Span]) -> Spans:
    return tuple(span._replace(text=unmask_comments(span.text)) for span in merge_spans(spans))


def _read_tokens(tokens: "list[Token]") -> Iterator[Span | Figure]:
    depths = {"strong": 0, "em": 0, "s": 0}
    link = None
    ending = ""  # of what only looks like a link
    for index, token in enumerate(tokens):
        text = "\n" if token.tag == "br" else token.content
        if token.type == "image":
            yield _read_figure(token)
            continue
        if token.tag in depths:
            depths[token.tag] += token.nesting
        elif token.type == "link_open":
            link = Link(unmask_comments(str(token.attrs["href"])), unmask_comments(str(token.attrs.get("title", ""))))
            if not is_address(link.address) or tokens[index + 1].type == "link_close":
                text = "["
                ending = f']({link.address} "{link.title}")' if link.title else f"]({link.address})"
                link = None
        elif token.type == "link_close":
            text, ending, link = ending, "", None
        yield Span(text, depths["strong"] > 0, depths["em"] > 0, link, depths["s"] > 0)


def _read_figure(token: "Token") -> Figure:
    parts = _read_tokens(token.children or [])
    description = "".join(each.caption if isinstance(each, Figure) else each.text for each in parts)
    title = str(token.attrs.get("title", ""))
    caption = unmask_comments(" – ".join(dict.fromkeys(filter(None, (description, title)))))
    return Figure(unquote(_OLD_NARROW_SPACE.sub("\u202f", str(token.attrs["src"]))), caption)
