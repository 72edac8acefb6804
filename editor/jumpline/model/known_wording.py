"""Which of the author's rewordings a side may know. One for a phrase that its pack lacks might tell a secret."""

from collections.abc import Iterator
from dataclasses import replace

from jumpline.model.entities import Owned
from jumpline.model.entities.signs import ARROW_KINDS, SYMBOL_KINDS
from jumpline.model.pack_options import PackOptions
from jumpline.model.terrain_types import has_own_visibility
from jumpline.model.unit_kinds import ECHELONS
from jumpline.model.view import View
from jumpline.model.wording import OWN_COLUMN, own_column


def with_known_wording(view: View) -> View:
    """Return a side's view, less the author's words for what the view does not hold."""
    if not view.pack.wording:
        return view
    unknown = tuple(f"{name}." for name in _unknown(view))
    columns = {own_column(heading) for unit in view.units for heading in unit.details}
    known = tuple(
        (name, text)
        for name, text in view.pack.wording
        if (name in columns if name.startswith(OWN_COLUMN) else not f"{name}.".startswith(unknown))
    )
    return replace(view, pack=replace(view.pack, wording=known))


def with_unseen_wording(edited: PackOptions, seen: PackOptions, whole: PackOptions) -> PackOptions:
    """Return a side's `edited` options, with the wording of `whole` that it had not `seen` put back."""
    unseen = {name: text for name, text in whole.wording if name not in dict(seen.wording)}
    return replace(edited, wording=tuple(sorted((unseen | dict(edited.wording)).items())))


def _unknown(view: View) -> Iterator[str]:
    """Yield each phrase, or family of them, that speaks of something that the view has none of."""
    units = view.units
    squads = [unit for unit in units if unit.jumps]
    symbols = {symbol.kind for symbol in view.symbols}
    arrows, echelons = {arrow.kind for arrow in view.arrows}, {unit.echelon for unit in units}
    terrain = {view.board.ground, *(shape.type for shape in view.terrain)}
    has_secrets = any(isinstance(each, Owned) and each.secret for each in view.entities())
    has = {
        "title.umpire": False,
        **dict.fromkeys(("secret", "map.secret", "key.secret"), has_secrets),
        "forces": units,
        "forces.column.loads": any(unit.places > unit.head_count for unit in units),
        **{
            f"forces.column.{measure}": any(unit.counted_in.casefold() == measure for unit in units)
            for measure in ("guns", "vehicles")
        },
        "reinforcements": view.entries or any(view.arrival_of(unit) != 1 for unit in units),
        "place.zone": view.zones,
        **dict.fromkeys(("place.landing_zone", "orders.label.zone", "orders.zone"), any(unit.zone for unit in squads)),
        "posts": any(unit.positions for unit in units),
        "place.entry": view.entries,
        "reinforcements.column.entry": view.entries,
        "victory": view.objectives,
        "piece.objective": view.objectives,
        **dict.fromkeys(("jump.arrival", "jump.water", "jump.wounds", "jump.force_3"), squads),
        "drop": any(unit.drop for unit in squads),
        "orders": any(view.acts_for(unit.side) for unit in squads),
        **{f"symbol.{kind}": kind in symbols for kind in SYMBOL_KINDS},
        "map.arrives": any(view.arrival_of(unit) != 1 for unit in units),
        **dict.fromkeys(("map.entry_turn", "key.entry"), view.entries),
        **dict.fromkeys(("key.man", "key.stand"), units),
        **dict.fromkeys(("sight", "map.sight", "key.sight"), view.pack.dead_ground),
        "seeing.depth": any(has_own_visibility(view.types[id]) for id in terrain if id in view.types),
        "seeing.height": any(view.types[id].height is not None for id in terrain if id in view.types),
        "key.jump": squads,
        "key.zone": view.zones,
        "key.objective": view.objectives,
        **{f"key.arrow.{kind}": kind in arrows for kind in ARROW_KINDS},
        **{f"key.echelon.{echelon}": echelon in echelons for echelon in ECHELONS},
    }
    return (name for name, found in has.items() if not found)
