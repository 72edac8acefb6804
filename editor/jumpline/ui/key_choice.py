"""The author's choice of what is in the map's key, which the map's export and the pack both offer."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtGui import QIcon

from jumpline.drawing.key import SAMPLE, possible_entries
from jumpline.drawing.ratings import is_used_by_rules
from jumpline.i18n import _
from jumpline.model.key_choices import is_chosen, with_choice
from jumpline.model.pack_options import RATINGS
from jumpline.model.view import View
from jumpline.session.edit_commands import SetSetting
from jumpline.ui.document import Document
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.icons import marks_icon
from jumpline.ui.widgets.tick_lists import TickMenu

_TABLE = "table of ratings"  # the one tick that is not an entry


class _Tick(NamedTuple):
    title: str
    usually: bool
    icon: QIcon | None = None


def _ticks(view: View) -> dict[str, _Tick]:
    """What may be chosen, by name. Entries that share a name share a tick."""
    ticks: dict[str, _Tick] = {}
    for entry in possible_entries(view):
        title = entry.title
        if entry.name in ticks and ticks[entry.name].title != title:
            title = f"{ticks[entry.name].title}, {title}"
        ticks[entry.name] = _Tick(title, not entry.explains_itself, marks_icon(entry.sample, *SAMPLE))
    return ticks | {name: _Tick(_(title), is_used_by_rules(view, name)) for name, title in RATINGS.items()}


def key_row(document: Document, then: Callable[[], None] = lambda: None) -> Row:
    """Return the list in which the key's entries and ratings are ticked. `then` is called after each change."""
    view = document.design_view(document.viewer)
    ticks = _ticks(view)
    chosen = {name for name, tick in ticks.items() if is_chosen(view.pack, name, usually=tick.usually)}
    other_ratings = tuple(name for name in RATINGS if name not in chosen)
    if set(other_ratings) - set(view.pack.hide_ratings):
        chosen.add(_TABLE)

    def choose(change: tuple[str, bool]) -> None:
        name, wanted = change
        if name == _TABLE:
            pack = replace(view.pack, hide_ratings=() if wanted else other_ratings)
        else:
            pack = with_choice(view.pack, name, wanted=wanted, usually=ticks[name].usually)
            if name in RATINGS and not wanted and other_ratings and _TABLE not in chosen:
                pack = replace(pack, hide_ratings=(*pack.hide_ratings, name))
        document.apply(SetSetting("pack", pack, called=_("Change the key")))
        then()

    options = (*((name, tick.title) for name, tick in ticks.items()), (_TABLE, _("Other ratings, in the pack’s table")))
    icons = {name: tick.icon for name, tick in ticks.items() if tick.icon}
    return Row(_("In the key"), TickMenu(_("Choose entries"), options, icons), chosen, choose)
