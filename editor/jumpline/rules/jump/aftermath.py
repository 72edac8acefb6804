"""What follows a drop, turn by turn, in plain words."""

from collections import defaultdict
from collections.abc import Sequence

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.knowledge import is_every_enemy_unfound
from jumpline.model.strength import men_or_stands
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome
from jumpline.rules.jump.messages import man_title, men_to_tell_of
from jumpline.rules.jump.method import Event
from jumpline.rules.jump.outcome_names import wounds_text
from jumpline.rules.jump.resolution import Man
from jumpline.rules.jump.standing_place import nearest_edge, standing_place


def events_by_turn(scenario: Content, men: Sequence[Man]) -> dict[int, list[str]]:
    """What the players must remember on each turn, now that these men are down."""
    turns: dict[int, list[str]] = defaultdict(list)
    squads: dict[str, Unit] = {man.squad.id: man.squad for man in men}
    for squad in squads.values():
        own = [man for man in men if man.squad is squad]
        troops = [man for man in own if not man.method.cargo]
        loads = [man for man in own if man.method.cargo]
        for turn, text in _squad_events(scenario, squad, troops):
            turns[turn].append(text)
        if loads:
            text = _("Loads of {unit} recovered: {recovered} of {loads}.")
            turns[loads[0].turn].append(
                text.format(unit=squad.title, recovered=sum(each.in_play for each in loads), loads=len(loads))
            )
    return turns


def _place_of_return(scenario: Content, at: Point) -> str:
    return measures.way_in(scenario.board, standing_place(scenario, at))


def aftermath(scenario: Content, men: Sequence[Man]) -> list[tuple[str, list[str]]]:
    """What follows the jump, under a heading for each turn, and then the prisoners."""
    turns = events_by_turn(scenario, men)
    sections = [(_("Turn {turn}").format(turn=turn), turns[turn]) for turn in sorted(turns)]
    if prisoners := [man for man in men_to_tell_of(men) if man.outcome == Outcome.CAPTURED]:
        lines = [
            _("{unit}: all its men.").format(unit=man.squad.title)
            if man.method.as_one
            else men_or_stands(
                [man.squad], _("{unit}, man {n}, with {wounds}."), _("{unit}, stand {n}, with {wounds}.")
            ).format(unit=man.squad.title, n=man.squad.man_called(man.number), wounds=wounds_text(man.wounds))
            for man in prisoners
        ]
        sections.append((_("Prisoners, for a campaign"), lines))
    return sections


def _squad_events(scenario: Content, squad: Unit, men: list[Man]) -> list[Event]:
    if not men:
        return []
    wounded = {man.number: man.wounds for man in men if man.outcome == Outcome.WOUNDED}
    events = men[0].method.events(squad, men[0].turn, len(men), sum(man.fit for man in men), wounded)
    returns = (_return_after(scenario, man) for man in men_to_tell_of(men))
    return [*events, *filter(None, returns)]


def _return_after(scenario: Content, man: Man) -> Event | None:
    """The return of the man himself, or of his captor, if either comes back."""
    name, unit = man.squad.man_called(man.number), man.squad.title
    if man.returns:
        place = _place_of_return(scenario, man.returns.at)
        text = men_or_stands([man.squad], man.method.words.comes_back, _("{who} may come back {place}."))
        text = text.format(who=man_title(man), n=name, unit=unit, place=place)
        return Event(man.returns.turn, text)
    if man.captor:
        soldier, back = man.captor
        text = _("Figure {n} of {unit}, who took a prisoner, comes back {place}.")
        place = _place_of_return(scenario, back.at)
        return Event(back.turn, text.format(n=soldier.figure + 1, unit=soldier.unit.title, place=place))
    if man.outcome == Outcome.CAPTURED and man.method.captors_leave:
        if is_every_enemy_unfound(scenario, man.squad.side):
            return None  # Jumpline brings him back, still hidden
        text = men_or_stands(
            [man.squad],
            _("The captor of man {n} of {unit} comes back by his nearest edge, on firm ground: roughly {place}."),
            _("The captor of stand {n} of {unit} comes back by his nearest edge, on firm ground: roughly {place}."),
        )
        place = _place_of_return(scenario, nearest_edge(scenario.board, man.at))
        return Event(man.turn + AWAY_TURNS, text.format(n=name, unit=unit, place=place))
    return None
