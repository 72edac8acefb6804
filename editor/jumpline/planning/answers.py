"""Plans as plain data: the JSON of the commands, and what the Python API returns. Keys are never taken away."""

from collections.abc import Iterable, Sequence
from typing import Any

from jumpline.planning import messages
from jumpline.planning.defence import Defence
from jumpline.planning.duel import Duel
from jumpline.planning.matrix_game import DIE
from jumpline.planning.question import Lines, Posts, Question
from jumpline.planning.race import Arrival
from jumpline.planning.whole_force import COSTS, ForcePlan

Answer = dict[str, Any]


def _plain(number: float) -> float:
    return int(number) if float(number).is_integer() else number


def _lines(question: Question, lines: Lines) -> Answer:
    by_squad = question.by_squad(lines).items()
    return {id: {"start": list(map(_plain, line.start)), "heading": _plain(line.heading)} for id, line in by_squad}


def _posts(question: Question, posts: Posts) -> Answer:
    return {id: [list(map(_plain, at)) for at in points] for id, points in question.by_unit(posts).items()}


def of_plans(question: Question, plans: Sequence[ForcePlan]) -> Answer:
    return {
        "plans": [
            {"lines": _lines(question, each.lines), "score": each.score}
            | {cost.key: float(each.odds.expected[cost]) for cost in COSTS}
            for each in plans
        ]
    }


def of_defence(
    question: Question, mix: Sequence[tuple[float, Lines]], defence: Defence, worths: Sequence[float]
) -> Answer:
    worth: dict[str, list[float]] = {unit.id: [] for unit in question.posted_units}
    for sentry, men in zip(question.sentries, worths, strict=True):
        worth.get(sentry.unit.id, []).append(men)
    return {
        "posts": _posts(question, defence.posts),
        "score": defence.score,
        "prisoners": defence.prisoners,
        "worth": worth,
        "against": [{"weight": weight, "lines": _lines(question, lines)} for weight, lines in mix],
    }


def of_duel(duel: Duel) -> Answer:
    question = duel.question
    return {
        "plans": [{"weight": weight, "lines": _lines(question, lines)} for weight, lines in duel.plans],
        "deployments": [{"weight": weight, "posts": _posts(question, posts)} for weight, posts in duel.deployments],
        "value": duel.value,
        "low": duel.low,
        "high": duel.high,
        "short": {
            "die": DIE,
            "plans": [
                {
                    "faces": list(each.faces),
                    "lines": _lines(question, each.choice),
                    "if_guessed": each.seen,
                    "unanswerable": messages.is_unanswerable(duel, each),
                }
                for each in duel.short_plans
            ],
            "deployments": [
                {"faces": list(each.faces), "posts": _posts(question, each.choice)} for each in duel.short_deployments
            ],
            "low": duel.short_low,
            "high": duel.short_high,
        },
        "notes": messages.small_print(duel),
    }


def of_race(arrivals: Iterable[Arrival]) -> Answer:
    return {
        "marches": [
            {
                "objective": each.objective.id,
                "side": each.side.id,
                "turn": each.turn,
                "unit": each.unit.id if each.unit else None,
            }
            for each in arrivals
        ]
    }
