"""Results as plain data: the JSON of the commands, and what the Python API returns. Keys are never taken away."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import Dice
from jumpline.model.geometry import DIGITS, Point
from jumpline.model.view import View
from jumpline.model.wording import say
from jumpline.rules.jump import messages
from jumpline.rules.jump.capture import Return
from jumpline.rules.jump.criteria import Criterion, Unseen
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.doubtful_units import doubt_notes, doubtful_units
from jumpline.rules.jump.drop import Drop
from jumpline.rules.jump.force_odds import ForceOdds, force_odds
from jumpline.rules.jump.odds import Odds, container_odds
from jumpline.rules.jump.resolution import Captor, Man
from jumpline.rules.jump.shelter import Shelter, estimate_note

if TYPE_CHECKING:
    from jumpline.rules.march.moves import March

Answer = dict[str, Any]


def describe_drop(drop: Drop) -> Answer:
    return {"ground": drop.ground.name.lower(), "captured": drop.captor is not None}


def describe_odds(scenario: View, squad: Unit, line: JumpLine, odds: Odds, target: Criterion | None = None) -> Answer:
    """Return one squad's odds as data. `odds` are the squad's on that line, for that target."""
    count = force_odds(scenario, [(squad, line)], [[target]]).counts[0] if target else odds.fit_count
    loads = odds.men[:, Outcome.UNHURT].tolist() if squad.cargo else []
    loads += container_odds(scenario, squad, line)
    men = odds.men[: squad.head_count]
    keys = [outcome.key for outcome in Outcome]
    return {
        "exact": odds.exact,
        "men": [dict(zip(keys, man, strict=True)) for man in men.tolist()],
        "cargo": [{"recovered": chance, "lost": 1 - chance} for chance in loads],
        "expected": dict(zip(keys, men.sum(axis=0).tolist(), strict=True)),
        "fit_count": [1.0] if squad.cargo else odds.fit_count.tolist(),
        "score": odds.score(target),
        "score_count": count.tolist(),
        **_caveats(scenario, odds, [squad]),
    }


def describe_force_odds(scenario: View, squads: Sequence[Unit], odds: ForceOdds) -> Answer:
    keys = [outcome.key for outcome in Outcome]
    return {
        "exact": odds.exact,
        "expected": dict(zip(keys, odds.expected.tolist(), strict=True)),
        "fit_count": odds.fit_count.tolist(),
        "score": odds.scores[0],
        "score_count": odds.counts[0].tolist(),
        "squads": {
            each.id: dict(zip(keys, men, strict=True)) for each, men in zip(squads, odds.squads.tolist(), strict=True)
        },
        **_caveats(scenario, odds, squads),
    }


def with_shelter(data: Answer, shelter: Shelter) -> Answer:
    """Add to some odds the fit men who are expected to land unseen, and in cover."""
    return data | {"unseen": shelter.unseen, "in_cover": shelter.in_cover, "unseen_estimated": shelter.estimated}


def with_sight_doubts(data: Answer, criteria: Sequence[Criterion | None]) -> Answer:
    """Say of an answer that counts only unseen men that it is an estimate, if it is."""
    if not any(isinstance(each, Unseen) and each.onlookers.crowds for each in criteria):
        return data
    flags = {"exact": False, "estimated": True} if "exact" in data else {}
    notes = [note for note in data["notes"] if note != say("orders.exact")]
    return data | flags | {"notes": [*notes, estimate_note()]}


def _caveats(scenario: View, odds: Odds | ForceOdds, squads: Sequence[Unit]) -> Answer:
    data = {
        "simulated": odds.simulated,
        "estimated": odds.estimated,
        "wind_averaged": odds.averaged,
        "notes": [
            *messages.caveats(odds),
            *messages.stand_notes(squads),
            *messages.scale_notes(scenario, squads),
            *messages.readings(scenario, squads),
        ],
    }
    return with_doubts(data, scenario, squads)


def with_doubts(data: Answer, view: View, squads: Sequence[Unit]) -> Answer:
    """Add to an answer about these squads the enemy units that it counts, though they may not have arrived."""
    return data | {
        "doubtful_units": [unit.id for unit in doubtful_units(view, squads)],
        "notes": [*data.get("notes", ()), *doubt_notes(view, squads)],
    }


def describe_jump(scenario: Content, squads: Sequence[Unit], men: Sequence[Man]) -> Answer:
    return {
        "wind": {"towards": scenario.wind.towards, "force": scenario.wind.force},
        **_men_and_cargo(men),
        "squads": [
            {"unit": each.id, "turn": each.due, **_men_and_cargo([man for man in men if man.squad is each])}
            for each in squads
        ],
    }


def _men_and_cargo(men: Sequence[Man]) -> Answer:
    loads = (each for each in men if each.method.cargo)
    return {
        "men": [_man(man) for man in men if not man.method.cargo],
        "cargo": [
            {
                "unit": each.squad.id,
                "dice": _dice(each.dice),
                "at": _point(each.at),
                "outcome": "recovered" if each.in_play else "lost",
            }
            for each in loads
        ],
    }


def _dice(dice: Dice) -> list[int] | str:
    return list(dice) if isinstance(dice, tuple) else str(dice)


def _point(at: Point) -> list[float]:
    return [round(each, DIGITS) + 0.0 for each in at]  # adding turns -0.0 into 0.0


def _return(back: Return) -> Answer:
    return {"turn": back.turn, "at": _point(back.at)}


def _captor(captor: Captor) -> Answer:
    return {"unit": captor.soldier.unit.id, "figure": captor.soldier.figure, "returns": _return(captor.returns)}


def _man(man: Man) -> Answer:
    return {
        "unit": man.squad.id,
        "dice": _dice(man.dice),
        "at": _point(man.at),
        "wounds": man.wounds,
        "outcome": man.outcome.key,
        "returns": _return(man.returns) if man.returns else None,
        "captor": _captor(man.captor) if man.captor else None,
    }


def describe_reach(march: March) -> Answer:
    cells = []
    for cell, cost in sorted(march.reach.items()):
        penalty, straight = march.penalties[cell], march.straight(cell)
        parts = {"terrain": round(cost - penalty, DIGITS), "penalty": round(penalty, DIGITS)}
        direct = straight.cost if straight and math.isfinite(straight.cost) else None
        cells.append({"cell": list(cell), "cost": cost, **parts, "straight": direct})
    return {"cells": cells, "turns": march.turns_needed() if march.objective else None}
