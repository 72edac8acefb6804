"""The whole file: its head, its style and script, and the policy that keeps it off the network."""

import base64
import hashlib
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

from jumpline.assets import shipped
from jumpline.sheets.blocks import Block
from jumpline.sheets.themes import Theme
from jumpline.sheets.web.body import page_body
from jumpline.sheets.web.style import style_sheet
from jumpline.sheets.web.text import add

_NOT_HTML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}';"
    " base-uri 'none'; form-action 'none'"
)


def web_page(blocks: Iterable[Block], theme: Theme, title: str, language: str) -> bytes:
    """Return the blocks as the bytes of an .html."""
    script = shipped("resources", "web", "page.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = Element("html", lang=language)
    head = add(page, "head")
    add(head, "meta", charset="utf-8")
    add(head, "meta", http_equiv="Content-Security-Policy", content=_POLICY.format(digest=digest))
    add(head, "meta", http_equiv="x-dns-prefetch-control", content="off")  # the policy does not cover links' hosts
    add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    add(head, "meta", name="format-detection", content="telephone=no")  # or a phone makes links of measures
    add(head, "title", text=title)
    add(head, "link", rel="icon", href="data:,")  # or a browser asks the site for one
    add(head, "style", text=style_sheet(theme))
    body = page_body(blocks, theme)
    add(body, "script", text=script)
    page.append(body)
    return _NOT_HTML.sub(" ", f"<!DOCTYPE html>\n{tostring(page, 'unicode', method='html')}\n").encode()
