"""Odds and results in plain words."""

from collections.abc import Iterable, Sequence

from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import MEAN_STEP
from jumpline.model.game import Dice, dice_as_typed
from jumpline.model.geometry import Point, ahead
from jumpline.model.ground import Ground, terrain_of
from jumpline.model.knowledge import is_every_enemy_unfound
from jumpline.model.measures import percent
from jumpline.model.strength import has_strength, men_or_stands, stands_text, strength_text
from jumpline.model.terrain_types import terrain_title
from jumpline.model.wording import joined, say
from jumpline.rules.jump.dice import AWAY_TURNS, Outcome
from jumpline.rules.jump.force_odds import ForceOdds
from jumpline.rules.jump.methods import method_named, method_of
from jumpline.rules.jump.odds import Odds, line_of
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES, wounds_text
from jumpline.rules.jump.resolution import Man
from jumpline.rules.jump.standing_place import on_the_board

OUTCOME_MEANINGS = {
    Outcome.UNHURT: N_("On the board and in play, with no wound."),
    Outcome.WOUNDED: N_("On the board and in play, with a wound."),
    Outcome.KILLED: N_("His wounds kill him."),
    Outcome.DROWNED: N_("He lands in deep water."),
    Outcome.CAPTURED: N_("He lands beside an enemy soldier."),
    Outcome.RETURNING: N_("Off the board, unwounded: he comes back 2 turns later."),
    Outcome.LOST: N_("Off the board and wounded: he does not come back."),
}
_MOST_NOTES = 3
_LEAST_STEP_MM = 15  # on the table; any less, and bases land on one another
_DANGERS = (Outcome.KILLED, Outcome.DROWNED, Outcome.CAPTURED, Outcome.RETURNING)


def outcome_name(man: Man) -> str:
    if man.method.cargo:
        return _("Recovered") if man.in_play else _("Lost")
    return _(OUTCOME_NAMES[man.outcome])


def name_in_squad(man: Man) -> str:
    """What a man or a load is called within his squad."""
    if man.method.as_one:
        return _("All")
    if man.method.cargo:
        return _("Load {n}").format(n=man.number - man.squad.head_count)
    return man.squad.man_called(man.number)


def man_title(man: Man) -> str:
    """What a man is called, with his squad."""
    between = " · " if man.squad.title[-1:].isdigit() else " "  # or man 2 of Squad 2 would be "Squad 2 2"
    return man.squad.title if man.method.as_one else f"{man.squad.title}{between}{name_in_squad(man)}"


def men_to_tell_of(men: Iterable[Man]) -> list[Man]:
    """The men to tell of. A unit that lands as one is told of once."""
    return [man for man in men if not man.follows]


def loads_text(expected: float, loads: int) -> str:
    """How many loads are recovered on average, in a sentence."""
    recovered, chance = measures.fixed(expected, 1), percent(expected / loads)
    return say("orders.loads", count=loads, recovered=recovered, loads=loads, chance=chance)


def summary(odds: Odds, squad: Unit) -> str:
    """A squad's odds in a sentence or two."""
    if odds.method.cargo:
        return loads_text(odds.score(), len(odds.men))
    men, harm = len(odds.men), odds.expected
    harm[Outcome.RETURNING] += harm[Outcome.LOST]
    sure = int((odds.at_least >= 0.9 - 1e-9).sum()) - 1
    if odds.method.as_one and men > 1:
        headline = "orders.fit_as_one"
    else:
        headline = "orders.fit_at_least" if 1 < sure < men else "orders.fit"
    phrase = men_or_stands([squad], f"{headline}.men", f"{headline}.stands")
    fit, chance = measures.fixed(odds.score(), 1), percent(odds.fit_count[-1])
    text = say(phrase, count=men, fit=fit, men=men, sure=sure, chance=chance)
    worst = max(_DANGERS, key=lambda outcome: harm[outcome])
    return joined(text, say(f"orders.danger.{worst.name.lower()}")) if harm[worst] >= 0.05 else text


def stand_notes(squads: Iterable[Unit]) -> list[str]:
    """Say that stands roll as men do, and what each stands for, if any of these squads has them."""
    troops = [squad for squad in squads if not squad.cargo]
    in_stands = [squad for squad in troops if squad.counts_stands]
    if not in_stands:
        return []
    notes = [say("orders.stand_as_man")]
    if len(in_stands) < len(troops):
        notes.append(_("So each single figure counts here as much as a stand."))
    for squad in in_stands[:_MOST_NOTES]:
        if has_strength(squad):
            stands = stands_text(squad.figure_count)
            notes.append(say("orders.stand_strength", unit=squad.title, strength=strength_text(squad), stands=stands))
    return notes


def scale_notes(scenario: Content, squads: Iterable[Unit]) -> list[str]:
    """Warn that the published jump, which was written for single figures, hardly scatters at a battle's scale."""
    board = scenario.board
    if board.table_mm(MEAN_STEP) >= _LEAST_STEP_MM or all(squad.drop for squad in squads):
        return []
    text = _(
        "At 1:{scale} the published jump puts stands only {step} apart. A scatter under “Lands by” suits this scale."
    )
    return [text.format(scale=measures.number(board.scale), step=measures.length(board, MEAN_STEP))]


def precision(odds: Odds | ForceOdds) -> str:
    """How exact the odds are, in a few words."""
    if odds.estimated:
        return _("capture estimated")
    if odds.guarded:
        return _("capture simulated") if odds.simulated else _("if no captor left his post")
    return _("exact, over 12 winds") if odds.averaged else _("exact")


def caveats(odds: Odds | ForceOdds) -> list[str]:
    """How far the figures can be trusted."""
    notes = []
    if odds.exact:
        notes.append(say("orders.exact"))
    if odds.estimated:
        notes.append(say("orders.estimated"))
    if odds.simulated:
        notes.append(say("orders.simulated"))
    elif odds.guarded:
        notes.append(_("Captors leaving their posts is left out until the drag ends."))
    if odds.averaged:
        notes.append(say("orders.averaged"))
    return notes


def readings(scenario: Content, squads: Iterable[Unit] | None = None) -> list[str]:
    """The rules in force for these squads, or for all, that are ours and not the game's."""
    if squads is None:
        squads = (unit for unit in scenario.units if unit.jumps)
    methods = [method_of(scenario, squad) for squad in squads] or [method_named(scenario, None)]
    return list(dict.fromkeys(note for method in methods for note in method.readings()))


def dice_text(dice: Dice) -> str:
    """One man's dice, as they are shown in a list."""
    if isinstance(dice, tuple):
        return dice_as_typed(dice)
    flight = (
        _("on target")
        if dice.heading is None
        else _("{distance} at {heading}°").format(distance=dice.distance, heading=measures.number(dice.heading))
    )
    return " · ".join([flight, *(_("die {face}").format(face=face) for face in dice.faces)])


def landing_story(scenario: Content, man: Man) -> str:
    """What the dice did to one man."""
    text = man.method.fate_text(man)
    if man.squad.counts_stands and not man.squad.drop and not man.method.cargo:
        text = "{ground}. {wounds}." if man.outcome == Outcome.WOUNDED else "{ground}. {outcome}."
    fate = text.format(
        ground=_met_text(scenario, man),
        outcome=outcome_name(man),
        wounds=wounds_text(man.wounds),
        unit=man.captor.soldier.unit.title if man.captor else "",
        turn=man.turn + AWAY_TURNS,
    )
    return f"{man.method.flight_text(man.dice)} {fate}"


def placing_text(scenario: Content, man: Man) -> str:
    """What to do on the table, now that a man is down, in a sentence."""
    text, at = _instruction(scenario, man)
    return text.format(place=squad_place(scenario, man.squad, at)) if at else text


def captors_to_put_back(scenario: Content, before: Sequence[Man], after: Sequence[Man]) -> list[str]:
    """Say which captors were taken off the table for the men as they were, and are not away for them as they are."""
    taken = [man for man in after if man.outcome == Outcome.CAPTURED]
    lines = []
    for man in before:
        is_still_away = any(_captors_place(each) == _captors_place(man) for each in taken)
        if man.outcome == Outcome.CAPTURED and man.method.captors_leave and not is_still_away:
            place = squad_place(scenario, man.squad, _captors_place(man))
            text = _("Put back the captor of {who}, {place}.")
            lines.append(text.format(who=man_title(man), place=place))
    return lines


def _captors_place(man: Man) -> Point:
    """Where a prisoner's captor stood. One who is not on the map stood about where the man landed."""
    return man.captor.soldier.at if man.captor else man.at


def places_changed(scenario: Content, before: Sequence[Man], after: Sequence[Man]) -> list[int]:
    """List the places in `after` of the men for whom something else is now to be done on the table."""
    told = {(man.squad.uid, man.number): (placing_text(scenario, man), man.wounds) for man in before}
    return [
        place
        for place, man in enumerate(after)
        if told.get((man.squad.uid, man.number)) != (placing_text(scenario, man), man.wounds)
    ]


def tape_lines(scenario: Content, man: Man) -> list[str]:
    """The instruction of `placing_text` in one to three short lines: what to do, and then each measure."""
    text, at = _instruction(scenario, man)
    if at is None:
        return [text.rstrip(".")]
    board = scenario.board
    action = text.format(place=measures.in_cell(board, at)).rstrip(" ,.")
    return [action, *measures.edge_distances(board, at, _middle_of_line(scenario, man.squad))]


def landing_place_text(scenario: Content, man: Man) -> str:
    """Where a man came down, whatever became of him, from the same edges as the rest of his squad."""
    return squad_place(scenario, man.squad, man.at)


def _instruction(scenario: Content, man: Man) -> tuple[str, Point | None]:
    """A sentence that says what to do with a man, and the place with which it ends, if it has one."""
    at = on_the_board(scenario.board, man.at)
    if man.method.cargo or man.method.as_one:
        return (_("Put it {place}."), at) if man.in_play else (_("Keep it off the table."), None)
    if man.fit:
        return men_or_stands([man.squad], _("Put him {place}."), _("Put it {place}.")), at
    if man.captor:
        text = men_or_stands(
            [man.squad], _("Take off his captor, {place}."), _("Take off the stand that took it, {place}.")
        )
        return text, man.captor.soldier.at
    has_captor = man.outcome == Outcome.CAPTURED and man.method.captors_leave
    if has_captor and is_every_enemy_unfound(scenario, man.squad.side):
        return _("The captor is hidden, and Jumpline takes him off."), None
    if has_captor:
        return _("Take off his captor, roughly {place}."), man.at
    return men_or_stands([man.squad], _("Keep him off the table."), _("Keep it off the table.")), None


def squad_place(scenario: Content, squad: Unit, at: Point) -> str:
    """A place, measured from the two edges that serve the whole of a squad's jump."""
    return measures.from_edges(scenario.board, at, _middle_of_line(scenario, squad))


def _middle_of_line(scenario: Content, squad: Unit) -> Point:
    """The point whose nearest edges serve the whole squad. No die moves it, so the tapes can stay where they are."""
    line = line_of(squad)
    return ahead(line.start, line.heading, method_of(scenario, squad).line_length(squad) / 2)


def _met_text(scenario: Content, man: Man) -> str:
    """The terrain that a man met, which a side's map may not show."""
    if man.ground == Ground.OFF_BOARD:
        return _("Off the board")
    if not man.terrain:
        return ground_text(scenario, man.at)
    title = terrain_title(man.terrain)
    return title if scenario.board.holds(man.at) else _water_beyond_text(title)


def _water_beyond_text(title: str) -> str:
    return _("{terrain}, deep water beyond the edge").format(terrain=title)


def water_goes_on_text() -> str:
    """The house rule `water_goes_on`, in a sentence."""
    return say("jump.water")


def ground_text(scenario: Content, at: Point) -> str:
    """The terrain at a point, for example "Woods, difficulty 2"."""
    terrain = terrain_of(scenario)
    if terrain.ground_at(at) == Ground.OFF_BOARD:
        return _("Off the board")
    layer = terrain.layer_at(on_the_board(scenario.board, at))
    kind = terrain.types[layer]
    if not scenario.board.holds(at):
        return _water_beyond_text(kind.title)
    going = _("deep water") if kind.water == "deep" else measures.difficulty_text(terrain.difficulty[layer])
    return f"{kind.title}, {going}"
