"""A whole Word file: its sections of one column or two, its running heads and its settings."""

import io
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import docx

from jumpline.drawing.fonts import elide_text
from jumpline.sheets.blocks import Block, Cover, NewPage, Slip, spans
from jumpline.sheets.typeset.pictures import POINT
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.word.body import BodyWriter
from jumpline.sheets.word.fonts import embed_fonts
from jumpline.sheets.word.heights import Ruler
from jumpline.sheets.word.markup import Element, element, flag, twips, xml_safe
from jumpline.sheets.word.placing import Placer
from jumpline.sheets.word.styles import set_styles
from jumpline.sheets.word.text import TextWriter

_TO_RUNNING_HEADS = 9.5  # millimetres from the paper's edge
_END = "LastPage"  # a bookmark
_UNWANTED = ("/stylesWithEffects", "/fontTable", "/thumbnail", "/customXml")  # of the library's empty document
_COMPATIBILITY = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word", "val": 15}


class _Section(NamedTuple):
    elements: list[Element]
    columns: int
    begins_page: bool


def word_document(blocks: Iterable[Block], setting: Setting, author: str = "") -> bytes:
    """Return the bytes of a .docx that holds these blocks."""
    document = _empty_document(setting, author)
    whole = list(blocks)
    has_cover = any(isinstance(block, Cover) for block in whole)
    references = _add_running_heads(document, setting, has_cover=has_cover)
    ruler = Ruler(setting)
    writer = BodyWriter(document, setting, ruler)
    sections = list(_sections(whole, writer, Placer(setting, ruler)))
    body = document.element.body
    body.clear()
    for section, following in itertools.zip_longest(sections, sections[1:]):
        body.extend(writer.end_section(section.elements, ends_page=not following or following.begins_page))
        layout = _section_layout(section, setting, references if section is sections[0] else [], has_cover=has_cover)
        (body[-1].pPr if following else body).append(layout)
    if has_cover:
        body.xpath("w:p")[-1].extend([element("bookmarkStart", id=0, name=_END), element("bookmarkEnd", id=0)])
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _empty_document(setting: Setting, author: str) -> Any:
    document = docx.Document()
    for relations in (document.part.rels, document.part.package.rels):
        for key in [key for key, each in relations.items() if each.reltype.endswith(_UNWANTED)]:
            del relations[key]
    theme, properties = setting.theme, document.core_properties
    properties.title, properties.author = (xml_safe(each)[:255] for each in (setting.title, author))
    properties.comments, properties.language = "", setting.language
    document.settings.element[:] = [
        element("embedTrueTypeFonts"),
        element("defaultTabStop", val=720),
        element("autoHyphenation", val=int(theme.justified)),
        element("consecutiveHyphenLimit", val=2),
        element("compat", element("doNotExpandShiftReturn"), element("compatSetting", **_COMPATIBILITY)),
        element("doNotAutoCompressPictures"),
    ]
    set_styles(document.styles.element, setting)
    embed_fonts(document, (theme.text_font, theme.heading_font, theme.table_font))
    return document


def _add_running_heads(document: Any, setting: Setting, *, has_cover: bool) -> list[Element]:
    """Add the heads and feet, and return the references to them. The first page has no head, and a cover no foot."""
    text, section = TextWriter(document), document.sections[0]
    fields = {"page": "PAGE", "pages": f"PAGEREF {_END}" if has_cover else "NUMPAGES"}  # which would count a cover

    def line(words: str, style: str) -> Element:
        short = elide_text(" ".join(words.split()), 0.8 * setting.width, setting.theme.table_size * POINT)
        return text.paragraph(spans(short), style)

    def foot() -> Element:
        paragraph = line(setting.foot, "Footer")
        paragraph.append(element("r", element("tab")))
        for part in setting.folio_parts:
            if isinstance(part, str):
                paragraph.add_r().text = xml_safe(part)
            else:
                paragraph.append(element("fldSimple", element("r"), instr=fields[part.name]))
        return paragraph

    for part, paragraph in (
        (section.header, line(setting.head_text, "Header" if setting.head_text else "Gap")),
        (section.first_page_header, line("", "Gap")),
        (section.footer, foot()),
        (section.first_page_footer, line("", "Gap") if has_cover else foot()),
    ):
        part._element[:] = [paragraph]
    return list(section._sectPr.xpath("w:headerReference | w:footerReference"))


def _sections(blocks: list[Block], writer: BodyWriter, placer: Placer) -> Iterator[_Section]:
    """Yield a section for the cover, and for each run of blocks that begins a page or has other columns."""
    yield from (_Section(list(writer.cover(each)), 1, True) for each in blocks if isinstance(each, Cover))
    for kind, run in itertools.groupby(blocks, _kind_of):
        if kind in (Cover, NewPage):
            continue
        by_columns = itertools.groupby(placer.place(list(run)), lambda item: item.columns)
        for index, (columns, items) in enumerate(by_columns):
            yield _Section(list(writer.write(list(items))), columns, index == 0)


def _kind_of(block: Block) -> type | None:
    """Return the type of a block that parts the text into runs of pages."""
    return type(block) if isinstance(block, Cover | NewPage | Slip) else None


def _section_layout(section: _Section, setting: Setting, references: list[Element], *, has_cover: bool) -> Element:
    """Return a section's properties. Only the first has `references` to running heads, which the rest inherit."""
    width, height = map(twips, setting.paper)
    side, edge = twips(setting.theme.margin), twips(_TO_RUNNING_HEADS)
    top, bottom = twips(setting.top), twips(setting.bottom)
    return element(
        "sectPr",
        *references,
        element("type", val="nextPage" if section.begins_page else "continuous"),
        element("pgSz", w=width, h=height),
        element("pgMar", top=top, right=side, bottom=bottom, left=side, header=edge, footer=edge, gutter=0),
        element("pgNumType", start=0) if references and has_cover else None,
        element("cols", num=section.columns, space=twips(setting.theme.gutter)),
        flag("titlePg", bool(references)),
    )
