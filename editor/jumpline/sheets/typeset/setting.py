"""How a document is to be set: its paper, theme and running heads, and the room that these leave."""

from dataclasses import dataclass, field

from jumpline.i18n import language
from jumpline.model.geometry import Point
from jumpline.model.wording import Placeholder, split_text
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
    running_heads: bool = True
    head: str = "{title}"  # these three are phrases, with their placeholders
    section_head: str = "{section}"
    folio: str = "{page} / {pages}"

    @property
    def head_text(self) -> str:
        """What stands at the top of each page but the first."""
        return "".join(part if isinstance(part, str) else self.title for part in split_text(self.head, ["title"]))

    @property
    def folio_parts(self) -> list[str | Placeholder]:
        return [part for part in split_text(self.folio, ["page", "pages"]) if part]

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
