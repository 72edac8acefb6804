"""Plans and duels in plain sentences."""

import itertools
import math
from collections.abc import Iterator, Sequence

from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.strength import men_or_stands
from jumpline.model.tape import line_text as line_text
from jumpline.model.tape import point_text
from jumpline.planning.covered_posts import Trade
from jumpline.planning.duel import Choice, Duel
from jumpline.planning.first_arrivals import Arrival
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.what_if import Case

_SAME = 0.1  # men: scores so near each other are told as equal
_FRAGILE = 0.5  # men: a plan that loses more by being guessed gets a warning


def _fit_text(question: Matchup, count: float) -> str:
    """A number of men or stands, with its word."""
    return men_or_stands(question.squads, _("{count} men"), _("{count} stands")).format(count=_men_text(count))


def _men_text(count: float) -> str:
    return measures.fixed(count, 1)


def line_texts(question: Matchup, lines: Lines) -> list[str]:
    """Each squad's name and line."""
    sticks = zip(question.squads, question.methods, lines, strict=True)
    return [
        f"{squad.title}: {line_text(method.board, line, method.length(squad.figure_count))}"
        for squad, method, line in sticks
    ]


def post_texts(question: Matchup, posts: Posts) -> list[str]:
    """Each sentry's number on the map, his unit and his post."""
    board, sentries = question.scenario.board, zip(question.sentries, posts, strict=True)
    return [f"{n}. {sentry.unit.title}: {point_text(board, at)}" for n, (sentry, at) in enumerate(sentries, 1)]


def trade_text(question: Matchup, trade: Trade) -> str:
    """What preferring cover and a view gains, and what it costs."""
    if trade.chosen == trade.plain:
        text = _(
            "No posts with better cover or a better view are worth their cost. Sentries in cover: {cover}. "
            "Landings in sight: {seen}."
        )
    else:
        gain = _(
            "Sentries in cover: {cover} instead of {cover_before}. Landings in sight: {seen} instead of {seen_before}."
        )
        if measures.percent(trade.outlook.seen) == measures.percent(trade.plain_outlook.seen):
            gain = _("Sentries in cover: {cover} instead of {cover_before}. Landings in sight: still {seen}.")
        cost = men_or_stands(
            question.squads,
            _(
                "The cost: {prisoners} prisoners instead of {prisoners_before}, and {men} men fit where wanted "
                "instead of {men_before}."
            ),
            _(
                "The cost: {prisoners} stands taken instead of {prisoners_before}, and {men} fit where wanted "
                "instead of {men_before}."
            ),
        )
        is_free = max(trade.plain.prisoners - trade.chosen.prisoners, trade.chosen.score - trade.plain.score) < 0.005
        text = " ".join([gain, _("It costs nothing.") if is_free else cost])
    return text.format(
        cover=trade.outlook.in_cover,
        cover_before=trade.plain_outlook.in_cover,
        seen=measures.percent(trade.outlook.seen),
        seen_before=measures.percent(trade.plain_outlook.seen),
        prisoners=measures.fixed(trade.chosen.prisoners, 2),
        prisoners_before=measures.fixed(trade.plain.prisoners, 2),
        men=measures.fixed(trade.chosen.score, 2),
        men_before=measures.fixed(trade.plain.score, 2),
    )


def faces_text(faces: range) -> str:
    """Some faces of a die, as “3” or “3–5”."""
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"


def roll_text(faces: range) -> str:
    return _("On a roll of {faces}").format(faces=faces_text(faces))


def verdict(duel: Duel) -> str:
    """The duel's value, in a sentence or two."""
    question = duel.question
    if any(squad.counts_stands for squad in question.squads):
        text = _("When both play well, {value} of {men} stands land fit.")
        if any(question.targets):
            text = _("When both play well, {value} of {men} stands land fit where they are wanted.")
    elif any(question.targets):
        text = ngettext(
            "When both play well, {value} of {men} man lands fit where he is wanted.",
            "When both play well, {value} of {men} men land fit where they are wanted.",
            question.men,
        )
    else:
        text = ngettext(
            "When both play well, {value} of {men} man lands fit.",
            "When both play well, {value} of {men} men land fit.",
            question.men,
        )
    text = text.format(value=_men_text(duel.value), men=question.men)
    if duel.short_plans and question.sentries:
        text += " " + _("With no sentries it would be {value}.").format(value=_men_text(duel.unopposed))
    return text


def target_sentences(question: Matchup) -> Iterator[str]:
    """A sentence for each place where men count."""
    for target in filter(None, dict.fromkeys(question.targets)):
        name = next((each.title for each in question.scenario.objectives if each.at == target.at), "")
        text = (
            _("Men are wanted within {within} of “{name}”, on foot.")
            if target.terrain
            else _("Men are wanted within {within} of “{name}”.")
        )
        yield text.format(within=measures.length(question.scenario.board, target.within, exact=True), name=name)


def small_print(duel: Duel) -> list[str]:
    """What the duel's verdict does not claim, sentence by sentence."""
    notes = [_("This judges the landing, not the battle.")]
    if not math.isnan(duel.low):
        bounds = _(
            "Against the best replies that were found, the paratroops get at least {low} and at most {high}. That is "
            "no proof: a better reply may exist."
        )
        notes.append(bounds.format(low=measures.fixed(duel.low, 2), high=measures.fixed(duel.high, 2)))
    return [*notes, *choice_notes(duel.question)]


def choice_notes(question: Matchup) -> list[str]:
    """Why the defender has no choice to make, if he has none."""
    if not question.enemy:
        return [_("There are no defenders on the table when the paratroops jump.")]
    return [] if question.posted_units else [_("No defending unit has a zone, so the defender has no choice to make.")]


def shortening_cost(duel: Duel, *, of_plans: bool) -> str:
    """What keeping to a d10 costs the paratroops, or without `of_plans` the defender."""
    cost = duel.low - duel.short_low if of_plans else duel.short_high - duel.high
    if cost < 0.05:
        return _("Roll a d10 in secret. Keeping to these few choices costs next to nothing.")
    return _("Roll a d10 in secret. Keeping to these few choices costs about {men}.").format(
        men=_fit_text(duel.question, cost)
    )


def is_unanswerable(duel: Duel, choice: Choice[Lines]) -> bool:
    """Whether a plan scores about the duel's value even if a defender who has a choice guesses it."""
    return any(each.zone for each in duel.question.sentries) and choice.seen >= duel.value - _SAME


def guess_warning(duel: Duel, choice: Choice[Lines]) -> str:
    """What to say of a plan that loses nothing, or much, by being guessed. Otherwise it is empty."""
    if is_unanswerable(duel, choice):
        return _("No deployment was found that answers it: {men} even if it is guessed.").format(
            men=_fit_text(duel.question, choice.seen)
        )
    if choice.seen < duel.value - _FRAGILE:
        return _("Good only if it is not guessed. If it is, it gives {men}.").format(
            men=_fit_text(duel.question, choice.seen)
        )
    return ""


def own_lines_text(question: Matchup, answered: float, unopposed: float) -> str:
    """What the lines on the map score if they are guessed, from the figures of `answer_to_own_lines`."""
    if answered >= unopposed - _SAME:
        return _(
            "No deployment was found that answers the lines now on the map: they give {men} wherever he stands."
        ).format(men=_fit_text(question, answered))
    return _("The lines now on the map give {men} if the defender guesses them.").format(
        men=_fit_text(question, answered)
    )


def case_text(duel: Duel, case: Case) -> str:
    """One case's value, and how far that is from the duel's."""
    if case.value is None:
        return _("{case}: there is no room.").format(case=case.words)
    change = round(case.value, 1) - round(duel.value, 1)
    sign = "+" if change >= 0 else ""
    return _("{case}: {men} ({change}).").format(
        case=case.words, men=_fit_text(duel.question, case.value), change=sign + measures.fixed(change, 1)
    )


def arrivals_table(arrivals: Sequence[Arrival]) -> Iterator[list[str]]:
    """The rows of a table of first arrivals, by objective and side. The headings come first."""
    sides = {each.side.uid: each.side.title for each in arrivals}
    yield [_("Objective"), *sides.values()]
    for objective, row in itertools.groupby(arrivals, lambda each: each.objective):
        cells = (
            _("Turn {turn}, {unit}").format(turn=each.turn, unit=each.unit.title) if each.unit else _("never")
            for each in row
        )
        yield [objective.title, *cells]
