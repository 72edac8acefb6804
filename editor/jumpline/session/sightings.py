"""What a side is shown of a hidden unit, some of whose figures it has found.

It sees a unit of only those figures, numbered afresh, so that nothing tells how many more there are.
"""

from collections.abc import Sequence
from dataclasses import replace

from jumpline.model.entities import Unit
from jumpline.model.game import Fate, Found, Game, Sighting, UnitInPlay
from jumpline.model.knowledge import is_in_sight, is_lying_hidden
from jumpline.model.view import PUBLIC, TABLE, Played
from jumpline.rules.play.conditions import hidden_sides
from jumpline.rules.play.finding import in_a_row
from jumpline.rules.play.table import Figure, on_the_table


def sightings_told_to(game: Game, viewer: str) -> list[Sighting]:
    """List a side's own sightings. At one laptop a figure who is found goes on the table, so all are everybody's."""
    return [each for each in game.seen if each.side == viewer or not game.by_mail]


def men_found(now: Played, unit: Unit, viewer: str) -> tuple[int, ...]:
    """Return the numbers of the figures that a viewer has found of an enemy unit, while the rest of it is hidden."""
    game = now.game
    if game is None or not game.seen or unit.side == viewer or not is_lying_hidden(now, unit):
        return ()
    if game.step == "over" and is_in_sight(now, unit):
        return ()
    men = replace(game, seen=tuple(sightings_told_to(game, viewer))).men_seen(unit.id)
    return tuple(man for man in men if man <= len(unit.positions))


def find_figures(now: Played, side: str, seen: Sequence[Figure]) -> tuple[list[Sighting], tuple[Found, ...]]:
    """Return the sightings that a side makes of those figures that are new to it, and the same as the log is to tell.

    They are numbered along their row, whatever their own numbers are, and after those that were found before.
    """
    sightings, found = [], []
    for unit in {each.unit.uid: each.unit for each in seen}.values():
        known = men_found(now, unit, side)
        new = [each for each in seen if each.unit.uid == unit.uid and each.man not in known]
        new = [new[n] for n in in_a_row([each.at for each in new])]
        if new:
            sightings.append(Sighting(side=side, unit=unit.id, men=tuple(each.man for each in new)))
        for number, each in enumerate(new, len(known) + 1):
            found.append(Found(unit=unit.title, man=None if unit.is_stand else number, at=each.at))
    return sightings, tuple(found)


def still_to_be_found(now: Played) -> tuple[Found, ...]:
    """Return the figures that a reveal would bring to light, as the log is to tell of them."""
    found: list[Found] = []
    for side in hidden_sides(now):
        enemies = [each.id for each in now.sides if each.id != side.id]
        own = (each for each in on_the_table(now) if each.unit.side == side.id and not each.unit.secret)
        hidden = [each for each in own if is_lying_hidden(now, each.unit)]
        found += find_figures(now, enemies[0] if len(enemies) == 1 else TABLE, hidden)[1]
    return tuple(found)


def with_found_noted(now: Played, standing: UnitInPlay) -> UnitInPlay:
    """Add to the record of where a unit ends a turn which of its figures have been found, and where each is."""
    unit = now.require(Unit, standing.id)
    men = (now.game or Game()).men_seen(unit.id)
    if not (men and is_lying_hidden(now, unit)):
        return standing
    figures = _standing(now, unit)
    return replace(standing, fates=tuple(Fate(man=man, at=figures[man].at) for man in men if man in figures))


def past_as_far_as_seen(now: Played, state: UnitInPlay, viewer: str) -> UnitInPlay | None:
    """Return where the figures of a hidden unit that had been found by then ended a past turn, if any had."""
    game = now.game or Game()
    if now.mailed and viewer != PUBLIC:
        return state  # a side's file holds no more than that
    if game.by_mail and len(now.sides) > 2:
        return None  # the record does not say which enemy had found them by then
    told = {man for each in sightings_told_to(game, viewer) if each.unit == state.id for man in each.men}
    places = tuple(each.at for each in state.fates if each.at and each.man in told)
    if not places:
        return None
    if state.figures:
        return UnitInPlay(id=state.id, figures=places)
    return UnitInPlay(id=state.id, at=places[0], facing=state.facing)


def _standing(now: Played, unit: Unit) -> dict[int, Figure]:
    return {each.man: each for each in on_the_table(now) if each.unit.uid == unit.uid}


def as_far_as_seen(now: Played, unit: Unit, viewer: str, public: Unit) -> Unit:
    """Return what is `public` of a unit, with the figures that the viewer has found and no trace of the others."""
    standing = _standing(now, unit)
    places = [standing[man].at if man in standing else unit.positions[man - 1] for man in men_found(now, unit, viewer)]
    public = replace(public, arrives=unit.due, zone=None if unit.secret else public.zone, entry=None, starts=None)
    if unit.is_stand:
        public = public if unit.is_block else replace(public, size=1)
        return replace(
            public, at=places[0], facing=unit.facing, footprint=unit.footprint, frontage_each=unit.frontage_each
        )
    stands = unit.stands and len(places)
    return replace(public, at=None, figures=tuple(places), size=None, stands=stands, name_offset=None)


def state_as_far_as_seen(now: Played, unit: Unit, viewer: str) -> UnitInPlay:
    """Return what has become of the figures that were found. One who is away with a prisoner passes for removed."""
    standing, state = _standing(now, unit), (now.game or Game()).unit(unit.id)
    fates = (
        Fate(man=number, wounds=state.fate_of(man).wounds, removed=man not in standing)
        for number, man in enumerate(men_found(now, unit, viewer), 1)
    )
    return UnitInPlay(id=unit.id, fates=tuple(each for each in fates if each != Fate(man=each.man)))


def known_sightings(now: Played, viewer: str) -> tuple[Sighting, ...]:
    """Return the sightings for a viewer's own game: of his units as they are, and of others by the numbers he knows."""
    known = []
    for sighting in sightings_told_to(now.game or Game(), viewer):
        unit = now.find(Unit, sighting.unit)
        if unit and unit.side == viewer:
            known.append(sighting)
        elif unit and (found := men_found(now, unit, viewer)):
            known.append(replace(sighting, men=tuple(found.index(man) + 1 for man in sighting.men if man in found)))
    return tuple(each for each in known if each.men)
