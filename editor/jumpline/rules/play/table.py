"""Who stands where on the table now, once men have landed, strayed, been taken and come back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from jumpline.model.entities import Unit
from jumpline.model.entities.forces import Showing
from jumpline.model.game import Game, UnitInPlay
from jumpline.model.geometry import Point
from jumpline.model.memo import by_identity
from jumpline.model.played import played
from jumpline.model.view import Played, View
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.rules.jump.standing_place import on_the_board, place_in_unit, standing_place


class Figure(NamedTuple):
    unit: Unit
    man: int  # from 1
    at: Point
    wounds: int = 0


@by_identity(lambda now: (now,))
def on_the_table(now: Played) -> list[Figure]:
    """List every figure that is on the table, where it now stands."""
    game, men = now.game or Game(), resolve_game(now)
    figures = []
    for figure in (*_ground_troops(now, men, game.turn), *_paratroops(now, men, game.turn)):
        fate = game.unit(figure.unit.id).fate_of(figure.man)
        if not fate.removed:
            figures.append(figure._replace(at=fate.at or figure.at, wounds=figure.wounds + fate.wounds))
    return figures


def _ground_troops(now: Played, men: Iterable[Man], turn: int) -> Iterator[Figure]:
    """Yield the figures that have arrived on foot, but for those who are away with a prisoner."""
    captors = {
        (man.captor.soldier.unit.uid, man.captor.soldier.figure + 1): man.captor.returns for man in men if man.captor
    }
    for unit in (unit for unit in now.units if unit.due <= turn and not unit.jumps):
        for number, at in enumerate(unit.positions, 1):
            back = captors.get((unit.uid, number))
            if back is None or back.turn <= turn:
                yield Figure(unit, number, standing_place(now, back.at) if back else at)


def _paratroops(now: Played, men: Iterable[Man], turn: int) -> Iterator[Figure]:
    """Yield the men who landed fit to fight, and the strays who have come back."""
    for man in men:
        if man.in_play:
            at = on_the_board(now.board, man.at)
            at = place_in_unit(now, at, man.number) if man.follows else at
            yield Figure(man.squad, man.number, at, man.wounds)
        elif man.returns and man.returns.turn <= turn:
            yield Figure(man.squad, man.number, standing_place(now, man.returns.at))


def is_destroyed(now: Played, unit: Unit) -> bool:
    """Whether every figure that a unit had on the ground has been removed."""
    state = (now.game or Game()).unit(unit.id)
    return bool(unit.positions) and all(state.fate_of(n).removed for n in range(1, len(unit.positions) + 1))


def where_they_fell(view: View, men: Iterable[Man]) -> list[Man]:
    """Keep the men who have not been moved or removed since they landed."""
    game = view.game or Game()
    fates = ((man, game.unit(man.squad.id).fate_of(man.number)) for man in men)
    return [man for man, fate in fates if not (fate.at or fate.removed)]


def standings(now: Played) -> tuple[UnitInPlay, ...]:
    """Return the position of each unit that has anyone on the table."""
    places: dict[int, list[Point]] = {}
    for figure in on_the_table(now):
        places.setdefault(figure.unit.uid, []).append(figure.at)
    return tuple(
        UnitInPlay(id=unit.id, at=at[0], facing=unit.facing) if unit.at else UnitInPlay(id=unit.id, figures=tuple(at))
        for unit in now.units
        if (at := places.get(unit.uid))
    )


@by_identity(lambda view: (view,))
def as_it_stands(view: View) -> View:
    """Return a view of the table now, for drawing only. A squad is its figures once down, and its line until then."""
    now = played(view)
    if now.game is None:
        return view
    waiting = (unit for unit in now.units if unit.jump and len(now.game.unit(unit.id).dice) < unit.places)
    return _view_with_units(now, standings(now), tuple(waiting))


def at_the_end_of(view: View, turn: int) -> View:
    """Return a view of the table as a turn ended, for drawing only. One that is not over is shown as it stands."""
    now = played(view)
    past = next((each for each in (now.game or Game()).past if each.turn == turn), None)
    return _view_with_units(now, past.units, ()) if past else as_it_stands(view)


def _view_with_units(now: Played, states: tuple[UnitInPlay, ...], lines: tuple[Unit, ...]) -> View:
    standing = (
        replace(
            unit,
            at=state.at,
            figures=state.figures,
            facing=state.facing or 0,
            jump=None,
            arrives=1,
            size=None if state.figures else unit.size,
            stands=len(state.figures) if state.figures and unit.stands else unit.stands,
            shown_as=_showing_on_the_table(unit) if state.figures else unit.shown_as,
        )
        for state in states
        if (unit := now.find(Unit, state.id)) and unit not in lines
    )
    return replace(now, units=(*standing, *lines), game=None)


def _showing_on_the_table(unit: Unit) -> Showing | None:
    """How a unit whose pieces stand apart is drawn. Stands that have jumped are small symbols, and men are figures."""
    if not unit.stands:
        return None
    return unit.shown_as or ("symbol" if unit.jump else None)
