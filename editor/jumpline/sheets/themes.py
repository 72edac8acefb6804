"""How a document looks. Each theme is a file in resources/themes, which PDF, Word and HTML all follow."""

from dataclasses import dataclass, replace
from functools import cache

import yaml

from jumpline.assets import shipped
from jumpline.drawing.colours import WHITE, Colour, mix_colours
from jumpline.drawing.style import map_style
from jumpline.model.geometry import Point
from jumpline.model.pack_options import PackOptions
from jumpline.sheets.pages import BLACK

_SMALL_PAPER = 160  # millimetres across
_SMALL_TYPE, _SMALL_MARGIN = 0.9, 11


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Type is measured in points, and the page in millimetres."""

    columns: int
    margin: float
    gutter: float
    text_font: str
    heading_font: str
    table_font: str
    text_size: float
    table_size: float
    title_size: float
    heading_sizes: tuple[float, ...]  # of a section, and of the two levels under it
    justified: bool
    title_align: str  # "left" or "center"
    heading_rule: bool  # under a section's heading
    heading_capitals: bool
    accent: Colour  # of headings and rules
    tint: Colour  # behind boxes and tables' headings; where it is white, they are outlined instead
    rule: Colour  # between rows
    faint: Colour  # of small print
    map_style: str = "colour"
    folio: str = "{page} / {pages}"  # our words for the phrase `page.number`

    @property
    def is_grey(self) -> bool:
        """Whether it is printed without colour."""
        return map_style(self.map_style).two_tone

    def on_paper(self, paper: Point) -> "Theme":
        """Return the theme for that paper. Small paper has one column, narrower margins and smaller type."""
        if paper[0] > _SMALL_PAPER:
            return self
        return replace(self.with_type_scaled(_SMALL_TYPE), columns=1, margin=_SMALL_MARGIN)

    def in_black(self, map_style: str) -> "Theme":
        """Return the theme in black ink alone, with maps in that style."""
        return replace(self, map_style=map_style, accent=BLACK, tint=WHITE, rule=BLACK, faint=BLACK)

    def with_type_scaled(self, scale: float) -> "Theme":
        return replace(
            self,
            text_size=self.text_size * scale,
            table_size=self.table_size * scale,
            title_size=self.title_size * scale,
            heading_sizes=tuple(size * scale for size in self.heading_sizes),
        )


@cache
def load_theme(name: str) -> Theme:
    stated = yaml.safe_load(shipped("resources", "themes", f"{name}.yaml").read_text("utf-8"))
    return Theme(**stated | {"heading_sizes": tuple(stated["heading_sizes"])})


def theme_of(pack: PackOptions) -> Theme:
    """Return a pack's theme, with the author's font and accent. A pack in black and white has no accent."""
    theme = load_theme(pack.theme)
    if pack.font:
        theme = replace(theme, text_font=pack.font, heading_font=pack.font, table_font=pack.font)
    if theme.is_grey:
        return theme
    if map_style(pack.style).two_tone:
        return theme.in_black(pack.style)
    if pack.accent:
        return replace(theme, accent=pack.accent, tint=mix_colours(WHITE, pack.accent, 0.09))
    return theme
