"""A theme as CSS."""

from jumpline.assets import shipped
from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.fonts import SERIF
from jumpline.sheets.themes import Theme

# No font is put in the file: ours would double its size, and an author's may not be his to hand out.
_LIKE_SERIF = '"Source Serif Pro",Charter,"Bitstream Charter","Noto Serif",Georgia,serif'
_LIKE_SANS = '"Source Sans Pro","Segoe UI",Roboto,"Helvetica Neue","Liberation Sans",Arial,sans-serif'


def style_sheet(theme: Theme) -> str:
    """Return the page's CSS, after the values that it takes from the theme."""
    values = {
        "text-font": _font_stack(theme.text_font),
        "heading-font": _font_stack(theme.heading_font),
        "table-font": _font_stack(theme.table_font),
        "accent": css_colour(theme.accent),
        "tint": css_colour(theme.tint),
        "outline": css_colour(theme.rule if theme.tint == WHITE else theme.tint),
        "rule": css_colour(theme.rule),
        "faint": css_colour(theme.faint),
        "title-align": "center" if theme.title_align == "center" else "start",
        "heading-rule": "1px" if theme.heading_rule else "0px",
        "heading-case": "uppercase" if theme.heading_capitals else "none",
        "printed-size": f"{theme.text_size:g}pt",
    }
    stated = ";".join(f"--{name}:{value}" for name, value in values.items())
    return f":root{{{stated}}}\n{shipped('resources', 'web', 'page.css').read_text('utf-8')}"


def css_colour(colour: Colour) -> str:
    return f"#{int(colour[-6:], 16):06x}"


def _font_stack(family: str) -> str:
    """Return a family, and those to use where the reader lacks it. Any sign in its name is escaped."""
    name = "".join(each if each.isalnum() or each == " " else f"\\{ord(each):x} " for each in family)
    return f'"{name}",{_LIKE_SERIF if family == SERIF else _LIKE_SANS}'
