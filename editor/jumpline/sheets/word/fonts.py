"""Embedding our own fonts, which are not on the reader's computer. Their licence allows it."""

import uuid
from collections.abc import Iterable
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import qn

from jumpline.assets import shipped
from jumpline.drawing.fonts import SANS, SERIF
from jumpline.sheets.word.markup import Element, element

_FACES = {"Regular": "Regular", "Bold": "Bold", "Italic": "It", "BoldItalic": "BoldIt"}  # Word's names, and our files'
_SUBSTITUTES = {SANS: ("Calibri", "swiss"), SERIF: ("Cambria", "roman")}  # for a program that reads no embedded font
_EMBEDDED = "application/vnd.openxmlformats-officedocument.obfuscatedFont"


def embed_fonts(document: Any, families: Iterable[str]) -> None:
    """Give a document a table of fonts, which holds those of the families that are ours."""
    package = document.part.package
    table = Part(PackURI("/word/fontTable.xml"), CONTENT_TYPE.WML_FONT_TABLE, b"", package)
    fonts = element("fonts")
    for family in sorted(_SUBSTITUTES.keys() & set(families)):
        substitute, kind = _SUBSTITUTES[family]
        described = element("altName", val=substitute), element("family", val=kind), element("pitch", val="variable")
        fonts.append(element("font", *described, *(_embed(table, family, face) for face in _FACES), name=family))
    table._blob = serialize_part_xml(fonts)
    document.part.relate_to(table, RELATIONSHIP_TYPE.FONT_TABLE)


def _embed(table: Part, family: str, face: str) -> Element:
    """Add one face, with its first 32 bytes masked by a key as Word requires."""
    name = f"{family.replace(' ', '')}-{_FACES[face]}"
    data = shipped("resources", "fonts", f"{name}.ttf").read_bytes()
    key = uuid.uuid5(uuid.NAMESPACE_OID, name)
    masked = bytes(byte ^ mask for byte, mask in zip(data, key.bytes[::-1] * 2, strict=False)) + data[32:]
    part = Part(PackURI(f"/word/fonts/{name}.odttf"), _EMBEDDED, masked, table.package)
    embedded = element(f"embed{face}", fontKey=f"{{{key}}}".upper())
    embedded.set(qn("r:id"), table.relate_to(part, RELATIONSHIP_TYPE.FONT))
    return embedded
