"""What a scenario's pack holds. The choice is saved with the scenario."""

from dataclasses import dataclass
from typing import TypeAlias

from jumpline.i18n import N_
from jumpline.model.viewpoint import Viewpoint

SIGHT = "sight"  # the section of the maps of dead ground, which is on offer only while there are any
SECTIONS = {
    "map": N_("Map"),
    "situation": N_("Situation"),
    "forces": N_("Forces"),
    "deployment": N_("Deployment"),
    "reinforcements": N_("Reinforcements"),
    "rules": N_("Special rules"),
    "victory": N_("Victory"),
    "notes": N_("Umpire’s notes"),
    "setup": N_("Setting up the table"),
    SIGHT: N_("Dead ground"),
    "jumps": N_("Jump orders"),
}
RATINGS = {
    "difficulty": N_("Difficulty"),
    "cover": N_("Cover"),
    "visibility": N_("Visibility"),
    "resistance": N_("Resistance"),
}
THEMES = {"book": N_("Book"), "club": N_("Club pack"), "photocopy": N_("Photocopier")}  # files in resources/themes
MAP_SIZES = {
    "wide": N_("As wide as the page"),
    "half": N_("Half a page at most"),
    "small": N_("A third of a page at most"),
    "page": N_("A page of its own"),  # turned, if that makes it larger
}
MAP_PLACES = {"top": N_("Top of the page"), "bottom": N_("Foot of the page")}

Wording: TypeAlias = tuple[tuple[str, str], ...]  # phrases by name, sorted, each with its text; an empty one is removed


@dataclass(frozen=True, kw_only=True)
class PackOptions:
    sections: tuple[str, ...] = ()  # in order; with none, all that apply; see `pack_sections`
    left_out: tuple[str, ...] = ()  # sections; the author's own are printed unless they are here
    titles: tuple[tuple[str, str], ...] = ()  # each of our sections that he has retitled, and its title
    style: str = "colour"
    hide_ratings: tuple[str, ...] = ()  # from the key and from the table of ratings
    in_key: tuple[str, ...] = ()  # what the author adds to the usual key; see `key_choices`
    not_in_key: tuple[str, ...] = ()
    name_reader: bool = True  # whether it says whose pack it is
    language: str = ""  # an ISO 639 code; with none, the program's
    wording: Wording = ()
    theme: str = "book"
    accent: str | None = None  # of headings and rules, in place of the theme's
    font: str = ""  # a family on the author's computer, in place of the theme's
    cover: bool = False
    cover_picture: str = ""  # a file beside the scenario; with none, the cover shows the map
    map_size: str = "wide"
    map_place: str = "top"
    new_page_before: tuple[str, ...] = ()  # sections
    dead_ground: tuple[Viewpoint, ...] = ()  # a map from each

    @property
    def is_for_a_photocopier(self) -> bool:
        return self.theme == "photocopy"

    @property
    def printed_style(self) -> str:
        """The style of maps, counters and cards on paper."""
        return "line" if self.is_for_a_photocopier else self.style
