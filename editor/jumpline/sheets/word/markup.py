"""Word's XML. It is written directly, since the library searches the whole document for each thing that it adds.

Word refuses a file whose properties are out of the standard's order, so the order of children matters everywhere.
"""

import re
from typing import Any, TypeAlias

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from jumpline.drawing.colours import Colour

Element: TypeAlias = Any

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *children: Element | None, **attributes: object) -> Element:
    """Return an element of Word's namespace. Children and attributes that are None are left out."""
    stated = {qn(f"w:{key}"): str(value) for key, value in attributes.items() if value is not None}
    made = OxmlElement(f"w:{tag}", stated)
    made.extend(child for child in children if child is not None)
    return made


def flag(tag: str, is_on: bool) -> Element | None:
    return element(tag) if is_on else None


def twips(millimetres: float) -> int:
    return round(millimetres * 1440 / 25.4)


def half_points(points: float) -> int:
    return round(2 * points)


def hex_of(colour: Colour) -> str:
    return colour[-6:].upper()


def border(edge: str, points: float, colour: Colour, kind: str = "single", space: int = 0) -> Element:
    return element(edge, val=kind, sz=round(8 * points), space=space, color=hex_of(colour))


def xml_safe(text: str) -> str:
    """Return text with a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", text)
