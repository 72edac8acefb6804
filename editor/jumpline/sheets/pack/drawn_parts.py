"""Telling when a pack's drawings would come out as they did before."""

from dataclasses import replace

from jumpline.i18n import language
from jumpline.model.pack_options import PackOptions
from jumpline.model.view import View

_OF_THE_PAGES = (
    *("sections", "left_out", "titles", "new_page_before", "name_reader"),
    *("theme", "accent", "font", "cover", "cover_picture", "map_size", "map_place", "dead_ground"),
)
_ON_A_MAP = ("symbol.", "ratings.", "map.", "key.")  # the phrases that a map may show


def drawn_from(view: View, *details: object) -> object:
    """Return a `Drawing.made_from`: the view less what no map shows, and the details that tell its drawings apart."""
    pack = replace(view.pack, **{name: getattr(PackOptions(), name) for name in _OF_THE_PAGES})
    pack = replace(pack, wording=tuple((name, text) for name, text in pack.wording if name.startswith(_ON_A_MAP)))
    sides = tuple(replace(side, briefing="") for side in view.sides)
    bare = replace(view, pack=pack, sides=sides, sections=(), background="", special_rules="", victory="", notes="")
    return details, language(), bare
