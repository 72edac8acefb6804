"""How a document is to be set: its paper, theme and running heads, and the room that these leave."""

from dataclasses import dataclass, field

from jumpline.i18n import language
from jumpline.model.geometry import Point
from jumpline.sheets.themes import Theme

_FOR_HEAD, _FOR_FOOT = 18.0, 17.0  # millimetres at least, which keep running heads where a printer can reach


@dataclass(frozen=True)
class Setting:
    """Lengths are in millimetres. The theme is already that for the paper."""

    paper: Point
    theme: Theme
    title: str
    foot: str = ""  # beside each page's number
    language: str = field(default_factory=language)
    first_page: int = 1
    running_heads: bool = True

    @property
    def top(self) -> float:
        return max(self.theme.margin, _FOR_HEAD) if self.running_heads else self.theme.margin

    @property
    def bottom(self) -> float:
        return max(self.theme.margin, _FOR_FOOT) if self.running_heads else self.theme.margin

    @property
    def width(self) -> float:
        """The width of the text, across all its columns."""
        return self.paper[0] - 2 * self.theme.margin

    @property
    def height(self) -> float:
        return self.paper[1] - self.top - self.bottom

    def column_width(self, columns: int) -> float:
        return (self.width - (columns - 1) * self.theme.gutter) / columns
