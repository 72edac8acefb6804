"""Which entries and ratings the author wants in the map's key. Each has a name, such as "terrain.woods" or "zones"."""

from collections.abc import Iterable
from dataclasses import replace

from jumpline.model.content import Content
from jumpline.model.entities import Owned, Unit
from jumpline.model.pack_options import RATINGS, PackOptions
from jumpline.model.unit_kinds import NO_SYMBOL, UNIT_KINDS

FAMILIES = ("terrain", "unit", "symbol", "arrow", "echelon")  # each is followed by a dot and a kind
SINGLE_NAMES = ("sides", "objectives", "zones", "entries", "figures", "jumps", "secrets", *RATINGS)
_LISTS = ("in_key", "not_in_key")


def unit_entry_name(unit: Unit) -> str:
    return f"unit.{unit.symbol_name if unit.symbol_name in UNIT_KINDS else NO_SYMBOL}"


def is_chosen(pack: PackOptions, name: str, *, usually: bool) -> bool:
    """Whether the key has an entry or a rating: as the author says, or else as is usual."""
    return name not in (*pack.not_in_key, *pack.hide_ratings) and (usually or name in pack.in_key)


def with_choice(pack: PackOptions, name: str, *, wanted: bool, usually: bool) -> PackOptions:
    """Put an entry or a rating into the key, or take it out. Only what differs from the usual is stated."""
    asked, refused = set(pack.in_key) - {name}, set(pack.not_in_key) - {name}
    if wanted != usually:
        (asked if wanted else refused).add(name)
    hidden = tuple(each for each in pack.hide_ratings if not (wanted and each == name))
    return replace(pack, in_key=tuple(sorted(asked)), not_in_key=tuple(sorted(refused)), hide_ratings=hidden)


def names_in(content: Content) -> set[str]:
    """The names that tell no more than this content does."""
    units = content.units
    present = {
        "objectives": content.objectives,
        "zones": content.zones,
        "entries": content.entries,
        "figures": any(unit.positions and not unit.symbol_at for unit in units),
        "jumps": any(unit.jump for unit in units),
        "secrets": any(isinstance(each, Owned) and each.secret for each in content.entities()),
    }
    return {
        *(name for name in SINGLE_NAMES if present.get(name, True)),
        f"terrain.{content.board.ground}",
        *(f"terrain.{shape.type}" for shape in content.terrain),
        *(f"symbol.{symbol.kind}" for symbol in content.symbols),
        *(f"arrow.{arrow.kind}" for arrow in content.arrows),
        *(unit_entry_name(unit) for unit in units if not unit.is_waiting),
        *(f"echelon.{unit.echelon}" for unit in units if unit.symbol_at),
    }


def known_choices(view: Content) -> PackOptions:
    """A view's pack options, less the choices that name what the view does not hold."""
    pack = view.pack
    if not (pack.in_key or pack.not_in_key):
        return pack
    known = names_in(view)
    return _with_lists(pack, ([name for name in getattr(pack, key) if name in known] for key in _LISTS))


def with_unseen_choices(edited: PackOptions, seen: PackOptions, whole: PackOptions) -> PackOptions:
    """A side's `edited` options, with the choices of `whole` that it had not `seen` put back."""
    unseen = {*whole.in_key, *whole.not_in_key} - {*seen.in_key, *seen.not_in_key, *edited.in_key, *edited.not_in_key}
    return _with_lists(edited, ([*getattr(edited, key), *sorted(unseen & {*getattr(whole, key)})] for key in _LISTS))


def _with_lists(pack: PackOptions, lists: Iterable[Iterable[str]]) -> PackOptions:
    in_key, not_in_key = map(tuple, lists)
    return replace(pack, in_key=in_key, not_in_key=not_in_key)
