"""Rewriting pasted HTML so that it means the same in a story, which has no superscripts, counters or hidden text."""

import re
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from typing import NamedTuple

from jumpline.model.prose import BULLET

ITEM = re.compile("\\s*\ufdd2(\\d+) ([^\ufdd3]*)\ufdd3\\s*")  # begins the text of an item: its depth and marker
_WORDS_MARKER = re.compile(r"(?is)<!(?:--)?\[if !supportLists\](?:--)?>(.{0,2000}?)<!(?:--)?\[endif\](?:--)?>")
_HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all")
_VOID = ("img", "br", "hr", "meta", "link", "col", "input", "wbr", "source", "area", "base", "embed")
_ENDED_BY = {"li": ("li",), "p": ("p", "li", "td", "tr", "div", "ul", "ol", "table"), "td": ("td", "tr"), "tr": ("tr",)}
_ONE_BLOCK = ("td", "th", "h1", "h2", "h3", "h4", "h5", "h6")  # in which no list can begin
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"),
    "sub": str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"),
}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LIST_TYPES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_TYPES |= {"lower-roman": "i", "upper-roman": "I"}
_DEEPEST = 200  # elements


class PlainHtml(NamedTuple):
    html: str
    had_hidden_text: bool


def plain_html(html: str) -> PlainHtml:
    """Drop what is hidden, write raised figures as such letters, and begin each numbered item with an `ITEM`."""
    parser = _TreeBuilder()
    html = _WORDS_MARKER.sub(r"<list-marker>\1</list-marker>", html)
    html = html.replace("<![", "<!x[")  # so it is skipped, as in a browser; the parser fails on those it does not know
    parser.feed(re.sub("[\ufdd2\ufdd3]", "", html))
    parser.close()
    writer = _Writer()
    writer.add(parser.open[0])
    return PlainHtml("".join(writer.parts), writer.had_hidden_text)


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    children: "list[_Element | str]"

    @property
    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    def style(self, pattern: str) -> str:
        """The first group of a pattern in its style, if that is there."""
        found = re.search(pattern, self.attributes.get("style", ""))
        return found[1] if found else ""

    def number(self, attribute: str, otherwise: int) -> int:
        value = self.attributes.get(attribute, "").strip()
        return int(value) if re.fullmatch(r"-?\d{1,9}", value) else otherwise


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("div", {}, [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self.open[-1].tag, ()):
            self.open.pop()
        element = _Element(tag, {name: value or "" for name, value in attrs}, [])
        self.open[-1].children.append(element)
        if tag not in _VOID and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if place := max((n for n, each in enumerate(self.open) if each.tag == tag), default=0):
            del self.open[place:]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _counted(number: int, kind: str) -> str:
    """A number as a list of that `type` shows it."""
    if kind not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    text = ""
    if kind in "iI":
        for letters, value in _ROMAN.items():
            count, number = divmod(number, value)
            text += letters * count
    while number:
        number, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) + text
    return text.upper() if kind.isupper() else text


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.had_hidden_text = False
        self._hidden_classes: set[str] = set()
        self._around: list[_Element] = []
        self._waiting = ""  # the marker that goes before the next words

    def _is_hidden(self, element: _Element) -> bool:
        given = element.attributes
        is_by_class = not self._hidden_classes.isdisjoint(given.get("class", "").split())
        return is_by_class or "hidden" in given or bool(_HIDDEN.search(given.get("style", "")))

    def add(self, element: _Element, marker: str = "") -> None:
        if element.tag == "style":
            self._add_style(element.text)
        elif self._is_hidden(element):
            self.had_hidden_text |= bool(element.text.strip())
        elif element.tag == "list-marker":
            self._add_words_marker(element.text.strip())
        elif element.tag not in ("script", "template", "xml", "title"):
            if element.tag in ("ol", "ul", "img"):
                self._flush()
            if marker:
                self._begin_item(sum(each.tag in ("ol", "ul") for each in self._around), marker)
            self._add_whole(element)
            if marker:
                self._flush()

    def _add_style(self, sheet: str) -> None:
        self.parts.append(f"<style>{sheet}</style>")
        for selectors, _brace, rules in (each.rpartition("{") for each in sheet.split("}")):
            if _HIDDEN.search(rules):
                self._hidden_classes.update(re.findall(r"(?:^|,)\s*\w*\.([\w-]+)\s*(?=,|$)", selectors))

    def _add_words_marker(self, marker: str) -> None:
        """Word's lists are paragraphs that begin with a number, or with a letter of some font that is a bullet."""
        level = max(int(each.style(r"mso-list:[^;]*level(\d)") or 1) for each in self._around)
        self._begin_item(level, BULLET if len(marker) < 2 and marker not in "+-0123456789" else marker)

    def _begin_item(self, depth: int, marker: str) -> None:
        is_in_line = any(each.tag in _ONE_BLOCK for each in self._around)
        self._waiting = escape(f"{marker} " if is_in_line else f"\ufdd2{depth} {marker}\ufdd3")

    def _flush(self) -> None:
        self.parts.append(self._waiting)
        self._waiting = ""

    def _add_whole(self, element: _Element) -> None:
        tag = {"ol": "ul", "del": "s", "strike": "s"}.get(element.tag, element.tag)
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.attributes.items())
        self.parts.append(f"<{tag}{'' if tag == 'ul' else attributes}>")
        self._around.append(element)
        markers = self._markers(element) if element.tag == "ol" else {}
        for place, child in enumerate(element.children):
            if isinstance(child, str):
                self._add_text(child)
            else:
                self.add(child, markers.get(place, ""))
        self._around.pop()
        self.parts.append("" if tag in _VOID else f"</{tag}>")

    def _markers(self, numbered: _Element) -> dict[int, str]:
        """The marker of each item, by its place among the list's children."""
        elements = ((n, each) for n, each in enumerate(numbered.children) if isinstance(each, _Element))
        items = {n: each for n, each in elements if each.tag == "li" and not self._is_hidden(each)}
        step = -1 if "reversed" in numbered.attributes else 1
        number = numbered.number("start", 1 if step > 0 else len(items)) - step
        markers = {}
        for place, item in items.items():
            number = item.number("value", number + step)
            style = item.style(r"list-style-type:\s*([\w-]+)") or numbered.style(r"list-style(?:-type)?:\s*([\w-]+)")
            markers[place] = _counted(number, _LIST_TYPES.get(style, numbered.attributes.get("type", ""))) + "."
        return markers

    def _add_text(self, text: str) -> None:
        if text.strip():
            self._flush()
        scripts = (each.style(r"vertical-align:\s*(sup|sub)") or each.tag for each in reversed(self._around))
        script = next((each for each in scripts if each in _SCRIPTS), None)
        if script and re.search(r"\d", text) and not text.startswith("["):  # "[1]" and the "nd" of "2nd" are clear
            is_simple = re.fullmatch(r"[-+−=()\d\s,]+", text)
            text = text.translate(_SCRIPTS[script]) if is_simple else f"{'^' if script == 'sup' else '_'}({text})"
        self.parts.append(escape(text, quote=False))
