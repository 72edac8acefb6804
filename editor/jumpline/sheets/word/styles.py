"""A theme as Word's styles: one for each kind of paragraph, table and box."""

from collections.abc import Iterator

from jumpline.drawing.colours import WHITE
from jumpline.sheets import tables
from jumpline.sheets.themes import Theme
from jumpline.sheets.typeset.parts import BOX_INSET
from jumpline.sheets.typeset.setting import Setting
from jumpline.sheets.word.looks import Look, looks_of
from jumpline.sheets.word.markup import Element, border, element, flag, half_points, hex_of, twips

GAP = 2.4  # millimetres after a table or a box
BOX_PAD = 1.6  # millimetres inside a box's top
QUOTE_INDENT = 4.0
_LOCALES = {"en": "en-GB", "es": "es-ES"}
_SECTION_END = 0.4
_KEPT = ("List", "NoList", "DefaultParagraphFont", "TableNormal")  # of the library's styles, by how their ids begin
_LOWER_CASE = ("Heading", "Caption", "Header", "Footer")  # Word knows these as its own only so
_WORDS_OWN = (*_LOWER_CASE, "Normal", "Title", "Subtitle", "Quote", "Hyperlink")
_BASES = {
    "Normal": None,
    "Cover Title": "Title",
    "Cover Text": "Subtitle",
    "Table Heading": "Table Text",
    "Table Remark": "Table Text",
    "Fact": "Table Text",
    "Fact Label": "Table Text",
}
_EDGES = ("top", "left", "bottom", "right")


def style_id(name: str) -> str:
    return name.replace(" ", "")


def set_styles(styles: Element, setting: Setting) -> None:
    """Put the theme's styles in place of the library's, except those of lists."""
    for style in styles.style_lst:
        if not style.styleId.startswith(_KEPT) or style.styleId.startswith("ListParagraph"):
            styles.remove(style)
    theme, looks = setting.theme, looks_of(setting.theme)
    (defaults,) = styles.xpath("w:docDefaults/w:rPrDefault/w:rPr")
    language = element("lang", val=_LOCALES.get(setting.language, setting.language))
    defaults[:] = [_fonts(theme.text_font), *size_of_type(theme.text_size), language]
    styles.extend(_paragraph_style(name, looks, setting) for name in looks)
    for name, height in (("Gap", GAP), ("Section End", _SECTION_END)):
        line = element("spacing", before=0, after=0, line=twips(height), lineRule="exact")
        styles.append(_style("paragraph", name, "Normal", element("pPr", line), element("rPr", *size_of_type(1))))
    link = element("rPr", element("u", val="single", color=hex_of(theme.accent)))
    styles.append(_style("character", "Hyperlink", None, link))
    styles.extend(_table_styles(theme))


def size_of_type(points: float) -> list[Element]:
    return [element(tag, val=half_points(points)) for tag in ("sz", "szCs")]


def _fonts(family: str) -> Element:
    return element("rFonts", ascii=family, hAnsi=family, cs=family)


def _style(kind: str, name: str, base: str | None, *properties: Element) -> Element:
    return element(
        "style",
        element("name", val=name.lower() if name.startswith(_LOWER_CASE) else name),
        element("basedOn", val=style_id(base)) if base else None,
        element("next", val="Normal") if name.startswith("Heading") else None,
        element("qFormat"),
        *properties,
        type=kind,
        default=1 if name == "Normal" else None,
        customStyle=None if name.startswith(_WORDS_OWN) else 1,
        styleId=style_id(name),
    )


def _paragraph_style(name: str, looks: dict[str, Look], setting: Setting) -> Element:
    """Return a style. It names a font and a size only where its base has others, so that it follows a change there."""
    look, base = looks[name], _BASES.get(name, "Normal")
    inherited = looks[base] if base else None
    is_running_text = name in ("Normal", "Quote")
    borders = list(_borders(name, setting.theme))
    before, after = round(20 * look.before), round(20 * look.after)
    layout = element(
        "pPr",
        flag("keepNext", look.leads),
        flag("keepLines", look.leads),
        element("widowControl"),
        element("pBdr", *borders) if borders else None,
        element("tabs", element("tab", val="right", pos=twips(setting.width))) if name == "Footer" else None,
        flag("suppressAutoHyphens", not is_running_text),
        element("spacing", before=before, after=after, line=round(240 * look.spacing), lineRule="auto"),
        element("ind", left=twips(QUOTE_INDENT)) if name == "Quote" else None,
        element("jc", val=look.align),
        element("outlineLvl", val=int(name[-1]) - 1) if name.startswith("Heading") else None,
    )
    face = element(
        "rPr",
        None if inherited and inherited.font == look.font else _fonts(look.font),
        *(flag(tag, look.bold and not (inherited and inherited.bold)) for tag in ("b", "bCs")),
        *(flag(tag, look.italic and not (inherited and inherited.italic)) for tag in ("i", "iCs")),
        flag("caps", look.capitals),
        element("color", val=hex_of(look.colour)) if look.colour else None,
        *([] if inherited and inherited.size == look.size else size_of_type(look.size)),
    )
    return _style("paragraph", name, base, layout, face)


def _borders(name: str, theme: Theme) -> Iterator[Element]:
    match name:
        case "Heading 1" if theme.heading_rule:
            yield border("bottom", 0.6, theme.accent)
        case "Cover Title":
            yield border("top", 2, theme.accent, space=14)
            yield border("bottom", 0.6, theme.accent, space=12)
        case "Quote":
            yield border("left", 1.25, theme.rule, space=8)
        case "Divider":
            yield border("bottom", 0.5, theme.faint)
        case "Header":
            yield border("bottom", 0.4, theme.rule, space=1)


def _table_styles(theme: Theme) -> Iterator[Element]:
    """Yield the styles of tables and of boxes. A theme with no tint outlines its boxes instead."""
    is_tinted = theme.tint != WHITE

    def tint() -> Element | None:
        return element("shd", val="clear", color="auto", fill=hex_of(theme.tint)) if is_tinted else None

    def head() -> Element:
        rules = element("tcBorders", border("top", 0.75, theme.accent), border("bottom", 0.5, theme.accent))
        return element("tblStylePr", element("tcPr", rules, tint()), type="firstRow")

    def box_edges(edge: str, points: float) -> list[Element]:
        return [border(edge, points, theme.accent)] if is_tinted else [border(e, 0.75, theme.accent) for e in _EDGES]

    rules = [border(edge, 0.4, theme.rule) for edge in ("bottom", "insideH")]
    grid = [border(edge, 0.4, theme.faint) for edge in (*_EDGES, "insideH", "insideV")]
    cut = [border(edge, 0.5, theme.faint, "dashed") for edge in _EDGES]
    yield _table_style("Ruled Table", rules, 0, tables.PAD, head())
    yield _table_style("Form Table", grid, 0, tables.PAD, head())
    yield _table_style("Facts Box", box_edges("top", 1.25), 0, BOX_INSET, element("tcPr", tint()))
    yield _table_style("Text Box", box_edges("left", 2), BOX_PAD, BOX_INSET, element("tcPr", tint()))
    yield _table_style("Slip", cut, BOX_PAD, BOX_INSET)


def _table_style(name: str, borders: list[Element], top: float, sides: float, *more: Element) -> Element:
    pads = (element(edge, w=twips(pad), type="dxa") for edge, pad in zip(_EDGES, (top, sides, 0, sides), strict=True))
    layout = element("tblPr", element("tblBorders", *borders), element("tblCellMar", *pads))
    return _style("table", name, "Table Normal", layout, *more)
