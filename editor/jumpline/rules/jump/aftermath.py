"""What follows a drop, turn by turn, in plain words."""

from collections import defaultdict
from collections.abc import Sequence

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome
from jumpline.rules.jump.messages import man_title, told_of, wounds_text
from jumpline.rules.jump.resolution import Man
from jumpline.rules.jump.standing_place import standing_place

MORALE_TURNS = 3


def events_by_turn(scenario: Content, men: Sequence[Man]) -> dict[int, list[str]]:
    turns: dict[int, list[str]] = defaultdict(list)
    squads: dict[str, Unit] = {man.squad.id: man.squad for man in men}
    for squad in squads.values():
        own = [man for man in men if man.squad is squad]
        troops, loads = [man for man in own if not man.method.cargo], [man for man in own if man.method.cargo]
        for turn, text in (_landing_events if squad.drop else _squad_events)(scenario, squad, troops) if troops else ():
            turns[turn].append(text)
        if loads:
            text = _("Loads of {unit} recovered: {recovered} of {loads}.")
            turns[loads[0].turn].append(
                text.format(unit=squad.title, recovered=sum(each.in_play for each in loads), loads=len(loads))
            )
    return turns


def _place_of_return(scenario: Content, at: Point) -> str:
    return measures.from_edges(scenario.board, standing_place(scenario, at))


def aftermath(scenario: Content, men: Sequence[Man]) -> list[tuple[str, list[str]]]:
    """What follows the jump, under a heading for each turn, and then the prisoners."""
    turns = events_by_turn(scenario, men)
    sections = [(_("Turn {turn}").format(turn=turn), turns[turn]) for turn in sorted(turns)]
    if prisoners := [man for man in told_of(men) if man.outcome == Outcome.CAPTURED]:
        lines = [
            _("{unit}: all its men.").format(unit=man.squad.title)
            if man.method.as_one
            else _("{unit}, man {n}, with {wounds}.").format(
                unit=man.squad.title, n=man.squad.man_called(man.number), wounds=wounds_text(man.wounds)
            )
            for man in prisoners
        ]
        sections.append((_("Prisoners, for a campaign"), lines))
    return sections


def _landing_events(scenario: Content, squad: Unit, men: list[Man]) -> list[tuple[int, str]]:
    """Of any method but the published jump, whose fire, morale and veterans are its own."""
    text = _("{unit} lands: {fit} of {men} men are fit, and {wounded} of those wounded.")
    wounded = sum(man.outcome == Outcome.WOUNDED for man in men)
    text = text if wounded else _("{unit} lands: {fit} of {men} men are fit.")
    events = [
        (men[0].turn, text.format(unit=squad.title, fit=sum(man.fit for man in men), men=len(men), wounded=wounded))
    ]
    back = _("{who} may come back, {place}.")
    return events + [
        (man.returns.turn, back.format(who=man_title(man), place=_place_of_return(scenario, man.returns.at)))
        for man in told_of(men)
        if man.returns
    ]


def _squad_events(scenario: Content, squad: Unit, men: list[Man]) -> list[tuple[int, str]]:
    turn, name = men[0].turn, squad.title
    fire = (
        _("The enemy may use dispersed fire on {unit} as it comes down: moving targets, at long range, with no cover.")
        if scenario.rules.fire_on_descent
        else _("This scenario forbids fire on {unit} as it comes down.")
    )
    events = [
        (
            turn,
            _("{unit} jumps: {fit} of {men} men are fit. They are veterans.").format(
                unit=name, fit=sum(man.fit for man in men), men=len(men)
            ),
        ),
        (turn, fire.format(unit=name)),
        (
            turn,
            _("{unit} takes no morale roll for being scattered, up to and including turn {last}.").format(
                unit=name, last=turn + MORALE_TURNS - 1
            ),
        ),
        (
            turn + MORALE_TURNS,
            _("From now on {unit} rolls morale for being scattered, like any infantry.").format(unit=name),
        ),
    ]
    if wounded := [
        _("man {n} has {wounds}").format(n=man.squad.man_called(man.number), wounds=wounds_text(man.wounds))
        for man in men
        if man.outcome == Outcome.WOUNDED
    ]:
        events.insert(1, (turn, _("Wounded in {unit}: {men}.").format(unit=name, men=", ".join(wounded))))
    for man in men:
        if man.returns:
            place = _place_of_return(scenario, man.returns.at)
            events.append(
                (
                    man.returns.turn,
                    _("Man {n} of {unit} may come back, {place}.").format(
                        n=man.squad.man_called(man.number), unit=name, place=place
                    ),
                )
            )
        elif man.captor:
            soldier, (back, at) = man.captor
            text = _("Figure {n} of {unit}, who took a prisoner, comes back {place}.")
            events.append(
                (
                    back,
                    text.format(n=soldier.figure + 1, unit=soldier.unit.title, place=_place_of_return(scenario, at)),
                )
            )
        elif man.outcome == Outcome.CAPTURED:
            text = _("The captor of man {n} of {unit} comes back, at the edge nearest to where he stood.")
            events.append((turn + AWAY_TURNS, text.format(n=man.squad.man_called(man.number), unit=name)))
    return events
