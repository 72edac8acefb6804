"""Plans as plain data: the JSON of the commands, and what the Python API returns. Keys are never taken away."""

from collections.abc import Iterable, Sequence

from jumpline.model.geometry import Floats
from jumpline.model.rules import clock_heading
from jumpline.planning import fairness_messages, messages
from jumpline.planning.caution import Caution, men_lost
from jumpline.planning.covered_posts import Trade
from jumpline.planning.defence import Defence
from jumpline.planning.duel import Duel
from jumpline.planning.fairness import Fairness
from jumpline.planning.fairness_advice import Advice, Trial
from jumpline.planning.first_arrivals import Arrival
from jumpline.planning.hourly_plans import HourlyPlans, HourPlan
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.matrix_game import DIE
from jumpline.planning.search import Found
from jumpline.planning.what_if import Case
from jumpline.planning.whole_force import COSTS, ForcePlan
from jumpline.questions.answers import Answer


def _int_if_whole(number: float) -> float:
    return int(number) if float(number).is_integer() else number


def _lines(question: Matchup, lines: Lines) -> Answer:
    by_squad = question.by_squad(lines).items()
    return {
        id: {"start": list(map(_int_if_whole, line.start)), "heading": _int_if_whole(line.heading)}
        for id, line in by_squad
    }


def _posts(question: Matchup, posts: Posts) -> Answer:
    return {id: [list(map(_int_if_whole, at)) for at in points] for id, points in question.by_unit(posts).items()}


def _risks(expected: Floats, best_for: Caution | None) -> Answer:
    costs: Answer = {cost.key: float(expected[cost]) for cost in COSTS}
    return costs | {"losses": men_lost(expected), "best_for": best_for.key if best_for else None}


def describe_lines(lines: Sequence[Found]) -> Answer:
    return {
        "lines": [
            {
                "start": list(map(_int_if_whole, each.line.start)),
                "heading": round(each.line.heading),
                "score": each.score,
                "steady": each.steady,
            }
            | _risks(each.expected, each.best_for)
            for each in lines
        ]
    }


def describe_plans(question: Matchup, plans: Sequence[ForcePlan]) -> Answer:
    return {
        "plans": [
            {"lines": _lines(question, each.lines), "score": each.score} | _risks(each.odds.expected, each.best_for)
            for each in plans
        ]
    }


def describe_hours(plans: HourlyPlans) -> Answer:
    def found(plan: HourPlan) -> Answer:
        if plan.expected is None:
            return {"lines": {}, "score": None, "losses": None}
        return {"lines": _lines(plans.question, plan.lines), "score": plan.score, "losses": men_lost(plan.expected)}

    winds = [{"hour": each.hour, "towards": round(clock_heading(each.hour))} | found(each) for each in plans.hours]
    return {"winds": winds}


def describe_defence(
    question: Matchup, mix: Sequence[tuple[float, Lines]], defence: Defence, worths: Sequence[float]
) -> Answer:
    worth: dict[str, list[float]] = {unit.id: [] for unit in question.posted_units}
    for sentry, men in zip(question.sentries, worths, strict=True):
        if sentry.unit.id in worth:
            worth[sentry.unit.id].append(men)
    return {
        "posts": _posts(question, defence.posts),
        "score": defence.score,
        "prisoners": defence.prisoners,
        "worth": worth,
        "against": [{"weight": weight, "lines": _lines(question, lines)} for weight, lines in mix],
    }


def describe_trade(trade: Trade) -> Answer:
    """Return what posts that prefer cover and a view gain, beside the figures of those that catch most."""
    plain = {"score": trade.plain.score, "prisoners": trade.plain.prisoners}
    return trade.outlook._asdict() | {"without_cover": plain | trade.plain_outlook._asdict()}


def describe_duel(duel: Duel) -> Answer:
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


def describe_changes(cases: Iterable[Case], own_lines: tuple[float, float] | None) -> Answer:
    """Return the duel's value under each change that was tried, and what the scenario's own lines score."""
    return {
        "what_if": {each.key: each.value for each in cases},
        "own_lines": dict(zip(("answered", "unopposed"), own_lines, strict=True)) if own_lines else None,
    }


def describe_fairness(fairness: Fairness, advice: Advice) -> Answer:
    contest = fairness.contest
    return {
        "need": contest.need,
        "men": contest.question.men,
        "verdict": fairness.verdict,
        "chance": fairness.chance,
        "low": fairness.low,
        "high": fairness.high,
        "winds": [
            {"towards": _int_if_whole(wind), "chance": play.chance, "low": play.low, "high": play.high}
            for wind, play in sorted(fairness.plays.items())
        ],
        "change": _trial(advice.best) if advice.best else None,
        "tried": [_trial(each) for each in advice.tried],
        "notes": fairness_messages.small_print(fairness),
    }


def _trial(trial: Trial) -> Answer:
    change = trial.change
    return {
        "what": change.what,
        "unit": change.unit.id if change.unit else None,
        "from": change.before,
        "to": change.after,
        "chance": trial.chance,
        "estimated": not trial.fairness.is_whole,
    }


def describe_marches(arrivals: Iterable[Arrival]) -> Answer:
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
