"""Reading an exported web page without a browser."""

from pathlib import Path

import lxml.html

_WITHIN_A_LINE = {"a", "strong", "em", "s", "span"}


def read_page(path):
    return lxml.html.document_fromstring(Path(path).read_text("utf-8"))


def page_text(path):
    """The text of the page's body, less its drawings and buttons, with a line for each paragraph and cell."""
    (main,) = read_page(path).iter("main")
    for drawing in main.find_class("zoomable"):
        drawing.drop_tree()
    for each in main.iter():
        if each.tag not in _WITHIN_A_LINE:
            each.tail = f"\n{each.tail or ''}"
    return main.text_content()
