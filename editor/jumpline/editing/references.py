"""Keeping what refers to a thing in step when that thing is renamed or removed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jumpline.model.content import LISTS, REFERENCES, C, Content
from jumpline.model.entities import Division, Named, Side, Unit, changed_things
from jumpline.model.game import DRAW, DelayedOrder, Game, GameResult, UnitInPlay
from jumpline.model.pack_sections import with_names_followed
from jumpline.model.viewpoint import Viewpoint

_Renamed = dict[type[Named], dict[str | None, str | None]]  # by kind and old id: the new id, or None if it has gone


def with_references_followed(before: Content, after: C) -> C:
    """Update the references to what an edit renamed, and clear those to what it removed.

    A reference that was already broken stays as it is, for the problems list to show.
    """
    if (pack := with_names_followed(before, after)) is not after.pack:
        after = replace(after, pack=pack)
    renamed: _Renamed = {
        kind: _new_ids(before.all_of(kind), after.all_of(kind)) for kind in (*REFERENCES.values(), Unit)
    }
    if not any(renamed.values()):
        return after
    for name in LISTS.values():
        after = after.with_list(name, (_update_references(thing, renamed) for thing in getattr(after, name)))
    if after.pack.dead_ground:
        viewpoints = (_update_references(each, renamed, unit=Unit) for each in after.pack.dead_ground)
        kept = tuple(each for each in viewpoints if each != Viewpoint())
        after = replace(after, pack=replace(after.pack, dead_ground=kept))
    return replace(after, game=after.game and _update_game(after.game, renamed))


def _new_ids(old: Sequence[Named], new: Sequence[Named]) -> dict[str | None, str | None]:
    ids = {each.uid: each.id for each in new}
    present = set(ids.values())
    return {each.id: ids.get(each.uid) for each in old if each.id not in present}


def _update_references(thing: Any, renamed: _Renamed, **others: type[Named]) -> Any:
    changes = {
        key: renamed[kind][id]
        for key, kind in (REFERENCES | others).items()
        if (id := getattr(thing, key, None)) in renamed[kind]
    }
    return replace(thing, **changes) if changes else thing


def _update_states(states: Sequence[UnitInPlay], renamed: _Renamed) -> tuple[UnitInPlay, ...]:
    return tuple(
        replace(each, landings=tuple(_update_references(note, renamed, captor=Unit) for note in each.landings))
        for each in (_update_references(state, renamed, id=Unit) for state in states)
        if each.id
    )


def _update_result(result: GameResult, renamed: _Renamed) -> GameResult:
    if result.winner != DRAW:
        result = _update_references(result, renamed, winner=Side)
    losses = (_update_references(each, renamed, unit=Unit) for each in result.losses)
    return replace(result, losses=tuple(each for each in losses if each.unit))


def _update_orders(orders: Sequence[DelayedOrder], renamed: _Renamed) -> tuple[DelayedOrder, ...]:
    """Follow the new ids. An order goes with whatever it was given to, and with its objective."""
    pairs = ((old, _update_references(old, renamed, unit=Unit)) for old in orders)
    return tuple(new for old, new in pairs if (new.unit or new.division) and (new.objective or not old.objective))


def _update_ids(ids: Sequence[str], new_ids: dict[str | None, str | None]) -> tuple[str, ...]:
    return tuple(filter(None, (new_ids.get(id, id) for id in ids)))


def _update_game(game: Game, renamed: _Renamed) -> Game:
    held = (_update_references(each, renamed) for each in game.held)
    secret_points = (_update_references(each, renamed) for each in game.secret_points)
    divisions = (_update_references(each, renamed, id=Division) for each in game.divisions)
    seen = (_update_references(each, renamed, unit=Unit) for each in game.seen)
    return without_unused_objectives(
        replace(
            game,
            waiting=_update_ids(game.waiting, renamed[Side]),
            on_table=_update_ids(game.on_table, renamed[Side]),
            jumpline_plays=_update_ids(game.jumpline_plays, renamed[Side]),
            hiding=_update_ids(game.hiding, renamed[Side]),
            seen=tuple(each for each in seen if each.side and each.unit),
            activated=_update_ids(game.activated, renamed[Unit]),
            held=tuple(each for each in held if each.objective and each.side),
            secret_points=tuple(each for each in secret_points if each.side),
            result=game.result and _update_result(game.result, renamed),
            past=tuple(replace(each, units=_update_states(each.units, renamed)) for each in game.past),
            units=_update_states(game.units, renamed),
            deployed=_update_states(game.deployed, renamed),
            divisions=tuple(each for each in divisions if each.id),
            orders=_update_orders(game.orders, renamed),
            objectives=tuple(_update_references(each, renamed) for each in game.objectives),
        )
    )


def without_unused_objectives(game: Game) -> Game:
    """Drop the objectives that were made for orders, and that no order names any longer."""
    used = {each.objective for each in game.units} | {each.objective for each in game.divisions}
    used |= {each.objective for each in game.orders}
    return replace(game, objectives=tuple(each for each in game.objectives if each.id in used))


def refuse_new_broken_references(before: Content, after: Content) -> None:
    """Raise InputError if an edit has made something refer to an id that names nothing."""
    for name in LISTS.values():
        replaced, changed = changed_things(getattr(before, name), getattr(after, name))
        old = {each.uid: each for each in replaced}
        for thing in changed:
            for key, kind in REFERENCES.items():
                id = getattr(thing, key, None)
                if id and id != getattr(old.get(thing.uid), key, None):
                    after.require(kind, id)
