"""How a game ended: who won, each side's points, and each unit's losses.

The winner is only ever what the players said. Points are shown beside it, since a victory text may weigh them as it
likes. A unit's losses are those that the players stated or, failing that, those that the game tracked.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.game import DRAW, Fate, Game, GameResult, Loss
from jumpline.model.strength import count_text, is_equipment, measure_title, share_of_stands, totals
from jumpline.model.view import Played, View
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.resolution import Man, resolve_game

_Kind = Literal["dead", "wounded", "prisoners"]


def result_of(view: View) -> GameResult:
    """Return what the players have said of the result, which is empty if they have said nothing."""
    return (view.game or Game()).result or GameResult()


def winner_text(view: View) -> str:
    """Say who won, as a headline. It is empty if the players have not said."""
    winner = result_of(view).winner
    if winner == DRAW:
        return _("A draw")
    side = view.find(Side, winner)
    return _("Winner: {side}").format(side=side.title) if side else ""


def objectives_to_hold(view: View) -> list[Objective]:
    """List the objectives that score, which those made only for orders do not."""
    made_for_orders = (view.game or Game()).objectives
    return [each for each in view.objectives if each not in made_for_orders]


def points_for(objective: Objective) -> float:
    """Return what an objective is worth. One with no points of its own is worth one."""
    return 1.0 if objective.points is None else objective.points


def holder_of(view: View, objective: Objective) -> Side | None:
    held = (view.game or Game()).held
    return view.find(Side, next((each.side for each in held if each.objective == objective.id), None))


def secret_points(view: View, side: Side) -> float:
    """Total a side's points for the objectives that the viewer may not know of."""
    return sum(each.points for each in (view.game or Game()).secret_points if each.side == side.id)


def scores(view: View) -> list[tuple[Side, float]]:
    """Total each side's points for the objectives that it holds, secret ones included."""
    totals = []
    for side in view.sides:
        seen = sum(points_for(each) for each in objectives_to_hold(view) if holder_of(view, each) is side)
        totals.append((side, round(float(seen + secret_points(view, side)), 6)))  # the same, however it was split
    return totals


def has_score(view: View) -> bool:
    """Whether any side has been given an objective, so that the points mean something."""
    game = view.game or Game()
    return bool(game.held or game.secret_points)


def score_text(view: View) -> str:
    return " · ".join(f"{side.title}: {measures.number(points)}" for side, points in scores(view))


def loss_titles(*, of_equipment: bool) -> dict[str, str]:
    """Return the heading for each field of a `Loss` that counts men, or guns and vehicles."""
    # In lower case, since "Wounded" is one man's outcome, and Spanish has another word for several.
    if of_equipment:
        titles = {"dead": _("destroyed"), "wounded": _("damaged"), "prisoners": _("captured")}
        return {kind: title.capitalize() for kind, title in titles.items()}
    return {"dead": _("dead").capitalize(), "wounded": _("wounded").capitalize(), "prisoners": _("Prisoners")}


def losses(now: Played) -> dict[str, Loss]:
    """Return the losses of every unit that has men, by its id."""
    stated = {each.unit: each for each in result_of(now).losses}
    return {id: stated.get(id, tracked) for id, tracked in tracked_losses(now).items()}


def result_with_count(now: Played, unit: str, kind: str, men: int) -> GameResult:
    """Return the result with one of a unit's three counts changed. The other two are then stated as they stand.

    A unit that is wholly lost stays so: its new wounded or prisoners come out of its dead.
    """
    count: dict[str, Any] = {kind: men}
    before = losses(now)[unit]
    if kind != "dead" and before.total == now.require(Unit, unit).strength:
        count["dead"] = max(before.dead - max(men - getattr(before, kind), 0), 0)
    others = (each for each in result_of(now).losses if each.unit != unit)
    return replace(result_of(now), losses=(*others, replace(before, **count)))


def tracked_losses(now: Played) -> dict[str, Loss]:
    """Count, for every unit that has men, what the dice did to it and what was marked on its figures since."""
    landed: dict[int, dict[int, Man]] = {}
    for man in resolve_game(now):
        landed.setdefault(man.squad.uid, {})[man.number] = man
    return {unit.id: _tracked_loss(now, unit, landed.get(unit.uid, {})) for unit in now.units if unit.head_count}


def _tracked_loss(now: Played, unit: Unit, landed: dict[int, Man]) -> Loss:
    state = (now.game or Game()).unit(unit.id)
    if unit.is_stand and not landed and state.fate_of(1).removed:
        return Loss(unit=unit.id, dead=unit.strength)
    numbers = {*landed, *(fate.man for fate in state.fates)}
    men = (number for number in numbers if number <= unit.figure_count)  # containers are numbered after them
    kinds = Counter[_Kind | None]()
    for number in men:
        landing, fate = landed.get(number), state.fate_of(number)
        kind, lost = _kind_of_loss(landing, fate), share_of_stands(unit, [number])
        if kind == "wounded":  # each wound of a stand is a share of its men
            wounds = fate.wounds or (landing.wounds if landing else 0)
            lost = min(max(round(lost * wounds / now.rules.wounds_to_kill), 1), lost)
        kinds[kind] += lost
    return Loss(unit=unit.id, dead=kinds["dead"], wounded=kinds["wounded"], prisoners=kinds["prisoners"])


def _kind_of_loss(landing: Man | None, fate: Fate) -> _Kind | None:
    """Say what kind of loss one man is, if any. `landing` is None if he did not jump."""
    outcome = landing.outcome if landing else Outcome.UNHURT
    if outcome == Outcome.CAPTURED:
        return "prisoners"
    if fate.removed or outcome in (Outcome.KILLED, Outcome.DROWNED, Outcome.LOST):
        return "dead"
    return "wounded" if fate.wounds or outcome == Outcome.WOUNDED else None


def captured_men(now: Played) -> list[Man]:
    """List the men who were taken as they landed."""
    return [man for man in resolve_game(now) if man.outcome == Outcome.CAPTURED and not man.method.cargo]


def units_by_side(view: View) -> list[tuple[str, list[Unit]]]:
    """Group the units that can have losses under their side's name. Those of no side come last.

    What is not counted in men has a group of its own, such as "British: guns", so that no total mixes the two.
    """
    groups = []
    for side in (*view.sides, None):
        title = side.title if side else _("Other forces")
        own = [unit for unit in view.units if unit.head_count and view.find(Side, unit.side) is side]
        for measure in totals(own):
            alike = [unit for unit in own if unit.counted_in.casefold() == measure.casefold()]
            groups.append((title if measure == MEN else f"{title}: {measure_title(measure).lower()}", alike))
    return groups


class LossTable(NamedTuple):
    """The groups of `units_by_side` whose losses go under the same headings."""

    is_equipment: bool
    headings: tuple[str, ...]
    groups: list[tuple[str, list[Unit]]]


def loss_tables(view: View) -> Iterator[LossTable]:
    """Yield the table for men, and then that for guns and vehicles, if there are any."""
    every_group = units_by_side(view)
    for equipment in (False, True):
        if groups := [(title, units) for title, units in every_group if is_equipment(units[0]) == equipment]:
            strength = _strength_heading(unit for _title, units in groups for unit in units)
            yield LossTable(equipment, (_("Unit"), strength, *loss_titles(of_equipment=equipment).values()), groups)


def _strength_heading(units: Iterable[Unit]) -> str:
    """Return the heading of a column of these units' strengths."""
    measures_used = list(totals(units))
    return measure_title(measures_used[0]) if len(measures_used) == 1 else _("Strength")


def add_losses(several: Iterable[Loss]) -> Loss:
    """Add losses up, as those of no one unit."""
    found = list(several)
    return Loss(
        unit="",
        dead=sum(each.dead for each in found),
        wounded=sum(each.wounded for each in found),
        prisoners=sum(each.prisoners for each in found),
    )


def faults_in_losses(now: Played, stated: Iterable[Loss]) -> Iterator[tuple[Unit, str]]:
    """Yield each unit whose stated losses cannot be, with the reason. Ids that name no unit are passed over."""
    units, seen = {unit.id: unit for unit in now.units}, set[str]()
    for loss in stated:
        unit = units.get(loss.unit)
        if unit is None:
            continue
        if unit.id in seen:
            yield unit, _("The losses of “{unit}” are given twice.").format(unit=unit.title)
        elif unit.cargo and loss.total:
            yield unit, _("“{unit}” is loads, not men, so it has no losses.").format(unit=unit.title)
        elif unit.is_stand and unit.strength == 1 < loss.total:
            yield unit, _("“{unit}” counts as one stand. To count its men, give it a size.").format(unit=unit.title)
        elif loss.total > unit.strength:
            message = _("“{unit}” has {strength}, but its dead, wounded and prisoners come to {total}.")
            strength = count_text(unit.strength, unit.counted_in)
            yield unit, message.format(unit=unit.title, strength=strength, total=loss.total)
        seen.add(unit.id)
