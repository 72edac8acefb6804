"""A section that the author adds to his pack."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from jumpline.model.entities.base import Entity
from jumpline.model.pack_options import SECTIONS
from jumpline.model.terrain_types import TerrainType


def section_name(text: str) -> str:
    """Return the one spelling of a section's name: in lower case, without accents, and with hyphens between words."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.sub(r"[\W_]+", "-", letters.casefold()).strip("-") or text.strip()


@dataclass(frozen=True, kw_only=True)
class Section(Entity):
    """A text under a title of the author's own. With a `side`, only that side and the umpire read it."""

    list_name = "sections"

    title: str
    text: str = ""
    side: str | None = None

    @property
    def key(self) -> str:
        """Its name in the pack's choices. Sections with one title, such as each side's orders, share it."""
        name = section_name(self.title)
        return f"own-{name}" if name in SECTIONS else name

    def title_among(self, types: Mapping[str, TerrainType]) -> str:
        return self.title

    def is_known_to(self, side: str) -> bool:
        return self.side in (None, side)
