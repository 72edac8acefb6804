"""Plans and duels in plain sentences."""

import itertools
import math
from collections.abc import Iterator, Sequence

from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Unit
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
    """A number of men, stands or loads, with its word."""
    return _with_its_word(question, _men_text(count))


def _with_its_word(question: Matchup, count: str) -> str:
    if _is_cargo(question):
        return _("{count} loads").format(count=count)
    return men_or_stands(question.squads, _("{count} men"), _("{count} stands")).format(count=count)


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


def unposted_text(defenders: Sequence[Unit]) -> str:
    """How the figures count the units that have a zone but no posts yet, if there are any."""
    names = ", ".join(unit.title for unit in defenders if unit.zone and not unit.positions)
    text = _("These have no posts yet, so they are counted as standing at random in their zones: {names}.")
    return text.format(names=names) if names else ""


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
        elif trade.outlook.in_cover == trade.plain_outlook.in_cover:
            gain = _("Sentries in cover: still {cover}. Landings in sight: {seen} instead of {seen_before}.")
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


def _is_cargo(question: Matchup) -> bool:
    return all(squad.cargo for squad in question.squads)


def _between_text(low: float, high: float) -> str:
    """A range of men, rounded outwards so that it claims no more than its ends."""
    low, high = math.floor(round(low * 10, 6)) / 10, math.ceil(round(high * 10, 6)) / 10
    return _("between {low} and {high}").format(low=_men_text(low), high=_men_text(high))


def _is_open(duel: Duel) -> bool:
    """Whether the duel has bounds, and they are too far apart for its value to be told."""
    return not (math.isnan(duel.low) or duel.has_met)


def _verdict_wording(question: Matchup) -> str:
    is_aimed = any(question.targets)
    if _is_cargo(question) and is_aimed:
        return ngettext(
            "When both play well, {value} of {men} load is recovered where it is wanted.",
            "When both play well, {value} of {men} loads are recovered where they are wanted.",
            question.men,
        )
    if _is_cargo(question):
        return ngettext(
            "When both play well, {value} of {men} load is recovered.",
            "When both play well, {value} of {men} loads are recovered.",
            question.men,
        )
    if any(squad.counts_stands for squad in question.squads):
        if is_aimed:
            return _("When both play well, {value} of {men} stands land fit where they are wanted.")
        return _("When both play well, {value} of {men} stands land fit.")
    if is_aimed:
        return ngettext(
            "When both play well, {value} of {men} man lands fit where he is wanted.",
            "When both play well, {value} of {men} men land fit where they are wanted.",
            question.men,
        )
    return ngettext(
        "When both play well, {value} of {men} man lands fit.",
        "When both play well, {value} of {men} men land fit.",
        question.men,
    )


def verdict(duel: Duel) -> str:
    """The duel's value, in a sentence or two. Where the bounds have not met, it gives only those."""
    question = duel.question
    value = _between_text(duel.low, duel.high) if _is_open(duel) else _men_text(duel.value)
    sentences = [_verdict_wording(question).format(value=value, men=question.men)]
    if _is_open(duel):
        sentences.append(_("The search has not narrowed it further."))
    if duel.short_plans and question.sentries:
        sentences.append(_("With no sentries it would be {value}.").format(value=_men_text(duel.unopposed)))
    return " ".join(sentences)


def target_sentences(question: Matchup) -> Iterator[str]:
    """A sentence for each place where men count."""
    for target in filter(None, dict.fromkeys(question.targets)):
        name = next((each.title for each in question.scenario.objectives if each.at == target.at), "")
        text = (
            _("Men are wanted within {within} of “{name}”, on foot.")
            if target.terrain
            else _("Men are wanted within {within} of “{name}”.")
        )
        if _is_cargo(question):
            on_foot = _("Loads are wanted within {within} of “{name}”, on foot.")
            text = on_foot if target.terrain else _("Loads are wanted within {within} of “{name}”.")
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
    if _is_open(duel):  # what the best play would give is not known, and so nor is the cost
        text = _("Roll a d10 in secret. Against the best reply that was found, these few choices give {men}.")
        return text.format(men=_fit_text(duel.question, duel.short_low if of_plans else duel.short_high))
    cost = duel.low - duel.short_low if of_plans else duel.short_high - duel.high
    if cost < 0.05:
        return _("Roll a d10 in secret. Keeping to these few choices costs next to nothing.")
    return _("Roll a d10 in secret. Keeping to these few choices costs about {men}.").format(
        men=_fit_text(duel.question, cost)
    )


def is_unanswerable(duel: Duel, choice: Choice[Lines]) -> bool:
    """Whether a plan scores about the duel's value even if a defender who has a choice guesses it."""
    value = duel.high if _is_open(duel) else duel.value
    return any(each.zone for each in duel.question.sentries) and choice.seen >= value - _SAME


def guess_warning(duel: Duel, choice: Choice[Lines]) -> str:
    """What to say of a plan that loses nothing, or much, by being guessed. Otherwise it is empty."""
    if is_unanswerable(duel, choice):
        return _("No deployment was found that answers it: {men} even if it is guessed.").format(
            men=_fit_text(duel.question, choice.seen)
        )
    if choice.seen < (duel.low if _is_open(duel) else duel.value) - _FRAGILE:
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
    """One case's value, and how far that is from the duel's if both are known well enough."""
    if case.value is None:
        return _("{case}: there is no room.").format(case=case.words)
    if case.bounds or _is_open(duel):
        men = _between_text(*case.bounds) if case.bounds else _men_text(case.value)
        return _("{case}: {men}.").format(case=case.words, men=_with_its_word(duel.question, men))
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
