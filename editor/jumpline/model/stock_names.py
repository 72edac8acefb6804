"""The names that earlier releases gave their ready-made terrain. They say what a thing is, not what it is called."""

from functools import cache

from jumpline.i18n import LANGUAGES, N_, translated

_STOCK = (
    N_("Cottage"),
    N_("House"),
    N_("Barn"),
    N_("Church"),
    N_("Footbridge"),
    N_("Road bridge"),
    N_("Copse"),
    N_("Wood"),
    N_("Orchard"),
    N_("Wheat field"),
    N_("Ploughed field"),
    N_("Hill"),
    N_("Hedge section"),
    N_("Wall section"),
)


@cache
def stock_names() -> frozenset[str]:
    """The ready-made pieces' names in every language, since a file keeps its author's."""
    return frozenset(translated(name, code) for name in _STOCK for code in LANGUAGES)
