"""Odds and results in plain words."""

from collections import defaultdict
from collections.abc import Sequence

from jumpline.i18n import N_, _, ngettext
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.terrain_types import terrain_title
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome, drift_of, roll_kind
from jumpline.rules.jump.drop import ground_text
from jumpline.rules.jump.force_odds import ForceOdds
from jumpline.rules.jump.odds import Odds
from jumpline.rules.jump.resolution import Man
from jumpline.rules.jump.standing_place import standing_place

OUTCOME_NAMES = {
    Outcome.UNHURT: N_("Unhurt"),
    Outcome.WOUNDED: N_("Wounded"),
    Outcome.KILLED: N_("Killed"),
    Outcome.DROWNED: N_("Drowned"),
    Outcome.CAPTURED: N_("Captured"),
    Outcome.RETURNING: N_("Returning"),
    Outcome.LOST: N_("Lost"),
}
OUTCOME_MEANINGS = {
    Outcome.UNHURT: N_("On the board and in play, with no wound."),
    Outcome.WOUNDED: N_("On the board and in play, with a wound."),
    Outcome.KILLED: N_("His wounds kill him."),
    Outcome.DROWNED: N_("He lands in deep water."),
    Outcome.CAPTURED: N_("He lands beside an enemy soldier."),
    Outcome.RETURNING: N_("Off the board, unwounded: he comes back 2 turns later."),
    Outcome.LOST: N_("Off the board and wounded: he does not come back."),
}
_DANGERS = {
    Outcome.KILLED: N_("The main danger is a hard landing."),
    Outcome.DROWNED: N_("The main danger is drowning."),
    Outcome.CAPTURED: N_("The main danger is capture."),
    Outcome.RETURNING: N_("The main danger is landing off the board."),
}
_ROLLS = {
    "critical": N_("a critical"),
    "success": N_("a success"),
    "failure": N_("a failure"),
    "fumble": N_("a fumble"),
}
MORALE_TURNS = 3


def percent(chance: float) -> str:
    """Never 0% or 100% for what is neither impossible nor certain."""
    if 1e-12 < chance < 0.005 or 0.995 <= chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def summary(odds: Odds) -> str:
    men, harm = len(odds.men), odds.expected
    harm[Outcome.RETURNING] += harm[Outcome.LOST]
    sure = int((odds.at_least >= 0.9 - 1e-9).sum()) - 1
    text = (
        _("On average {fit} of {men} men land fit, and nine times in ten at least {sure} do.")
        if sure > 1
        else _("On average {fit} of {men} men land fit.")
    )
    worst = max(_DANGERS, key=lambda outcome: harm[outcome])
    return text.format(fit=f"{odds.score():.1f}", men=men, sure=sure) + (
        f" {_(_DANGERS[worst])}" if harm[worst] >= 0.05 else ""
    )


def precision(odds: Odds | ForceOdds) -> str:
    if odds.estimated:
        return _("capture estimated")
    if odds.guarded:
        return _("capture simulated") if odds.simulated else _("if no captor left his post")
    return _("exact, over 12 winds") if odds.averaged else _("exact")


def caveats(odds: Odds | ForceOdds) -> list[str]:
    """How far the figures can be trusted."""
    notes = []
    if odds.exact:
        notes.append(_("These odds are exact."))
    if odds.estimated:
        notes.append(_("Capture is an estimate, from the enemy’s zones and head counts."))
    if odds.simulated:
        notes.append(_("Captors leaving their posts is simulated, to ±0.2%."))
    elif odds.guarded:
        notes.append(_("Captors leaving their posts is left out until the drag ends."))
    if odds.averaged:
        notes.append(_("The wind is not rolled, so its 12 directions are averaged."))
    return notes


def readings(scenario: Content) -> list[str]:
    """The rules in force that are ours, not the game's."""
    rules = scenario.rules
    notes = [
        ngettext("Our reading: {count} wound kills.", "Our reading: {count} wounds kill.", rules.wounds_to_kill).format(
            count=rules.wounds_to_kill
        )
    ]
    if scenario.wind.force == 3:
        higher, lower = (measures.number(factor, 2) for factor in rules.wind_3)
        notes.append(
            _("Our reading: force III drifts {higher} × d+ and {lower} × d-.").format(higher=higher, lower=lower)
        )
    return notes


def dice_text(man: Man) -> str:
    return ",".join(map(str, man.dice))


def wounds_text(wounds: int) -> str:
    return ngettext("{count} wound", "{count} wounds", wounds).format(count=wounds) if wounds else _("no wound")


def story(scenario: Content, man: Man) -> str:
    """What the dice did to one man."""
    board = scenario.board
    flight = _("{dice} makes {total}, {roll}: {along} along the line, then {drift} down the wind.").format(
        dice=" + ".join(map(str, man.dice)),
        total=sum(man.dice),
        roll=_(_ROLLS[roll_kind(man.dice)]),
        along=measures.length(board, man.dice[0]),
        drift=measures.length(board, drift_of(man.dice, scenario.wind.force, scenario.rules)),
    )
    fate = {
        Outcome.UNHURT: _("He is unhurt."),
        Outcome.WOUNDED: _("He has {wounds}."),
        Outcome.KILLED: _("He dies of {wounds}."),
        Outcome.DROWNED: _("He drowns."),
        Outcome.CAPTURED: _("A soldier of {unit} takes him prisoner.") if man.captor else _("He is taken prisoner."),
        Outcome.RETURNING: _("He is unhurt, and comes back on turn {turn}."),
        Outcome.LOST: _("He has {wounds}, and does not come back."),
    }[man.outcome].format(
        wounds=wounds_text(man.wounds),
        unit=man.captor.soldier.unit.title if man.captor else "",
        turn=man.turn + AWAY_TURNS,
    )
    ground = terrain_title(man.terrain) if man.terrain else ground_text(scenario, man.at)
    return f"{flight} {ground}. {fate}"


def placing(scenario: Content, man: Man) -> str:
    """What to do on the table."""
    if man.fit:
        return _("Put him {place}.").format(place=measures.from_edges(scenario.board, man.at))
    if man.captor:
        return _("Take off his captor, who stands {place}.").format(
            place=measures.from_edges(scenario.board, man.captor.soldier.at)
        )
    if man.outcome == Outcome.CAPTURED:
        return _("Take off his captor, who was nearest to the point {place}.").format(
            place=measures.from_edges(scenario.board, man.at)
        )
    return _("Keep his figure off the table.")


def events_by_turn(scenario: Content, men: Sequence[Man]) -> dict[int, list[str]]:
    turns: dict[int, list[str]] = defaultdict(list)
    squads: dict[str, Unit] = {man.squad.id: man.squad for man in men}
    for squad in squads.values():
        own = [man for man in men if man.squad is squad]
        for turn, text in _squad_events(scenario, squad, own):
            turns[turn].append(text)
    return turns


def _place_of_return(scenario: Content, at: Point) -> str:
    return measures.from_edges(scenario.board, standing_place(scenario, at))


def aftermath(scenario: Content, men: Sequence[Man]) -> list[tuple[str, list[str]]]:
    """What follows the jump, under a heading for each turn, and then the prisoners."""
    turns = events_by_turn(scenario, men)
    sections = [(_("Turn {turn}").format(turn=turn), turns[turn]) for turn in sorted(turns)]
    if prisoners := [man for man in men if man.outcome == Outcome.CAPTURED]:
        lines = [
            _("{unit}, man {n}, with {wounds}.").format(
                unit=man.squad.title, n=man.squad.man_called(man.number), wounds=wounds_text(man.wounds)
            )
            for man in prisoners
        ]
        sections.append((_("Prisoners, for a campaign"), lines))
    return sections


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
