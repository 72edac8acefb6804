"""A table's verdict, in a sentence short enough for a card."""

from dataclasses import replace

from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.planning.table_verdict import Drop, Verdict

_GLIMPSE = 0.01  # of a zone, as the survey words it
_WHOLE_LENGTH = 0.95  # of the table, from which a lane is said to run all along it


def verdict_sentence(board: Board, verdict: Verdict) -> str:
    """Says how a table fares, with the figures that show it. Of one with faults, it says only those."""
    if verdict.warnings:
        rest = replace(verdict, warnings=())
        warning = _("Take care. {warning}").format(warning=verdict.warnings[0])
        return warning if rest.fares_well else f"{warning} {verdict_sentence(board, rest)}"
    if verdict.drop:
        return _of_drop(board, verdict, verdict.drop)
    if not verdict.sightings:
        return _of_ground(board, verdict)
    said = _of_battle(verdict)
    if verdict.fares_well:
        return _("It should play well: {march}, {cover}, and {lane}.").format(**said)
    faults = "; ".join(words for fault, words in said.items() if fault in verdict.faults)
    return _("Take care: {faults}.").format(faults=faults)


def verdict_in_full(board: Board, verdict: Verdict) -> str:
    """The sentence, followed by the figures that it leaves out of a table with faults."""
    sentence, rest = verdict_sentence(board, verdict), replace(verdict, warnings=())
    if rest.fares_well:
        return f"{sentence} {verdict_sentence(board, rest)}" if verdict.warnings else sentence
    said = _of_battle(verdict) if verdict.sightings else {}
    if sound := "; ".join(words for fault, words in said.items() if fault not in verdict.faults):
        return _("{sentence} For the rest, {figures}.").format(sentence=sentence, figures=sound)
    return sentence


def _of_battle(verdict: Verdict) -> dict[str, str]:
    return {"lane": _of_lanes(verdict), "march": _of_marches(verdict), "cover": _of_cover(verdict)}


def _of_ground(board: Board, verdict: Verdict) -> str:
    _left, _right, top, bottom = measures.edge_names(board)
    assert verdict.cover
    first, second = map(measures.percent, verdict.cover)
    if not any(verdict.cover):
        cover = _("There is no cover")
    elif verdict.fares_well:
        cover = _("Cover is alike, on {first} of the {top} half and {second} of the {bottom} half")
    else:
        cover = _("Cover is uneven, on {first} of the {top} half and {second} of the {bottom} half")
    cover = cover.format(first=first, second=second, top=top, bottom=bottom)
    if verdict.longest_lane is None:
        return _("{cover}, and there is no lane of fire.").format(cover=cover)
    text = _("{cover}, and the longest lane of fire is {length}.")
    if verdict.longest_lane >= _WHOLE_LENGTH * max(board.width, board.height):
        text = _("{cover}, and the longest lane of fire runs the length of the table ({length}).")
    return text.format(cover=cover, length=measures.length(board, verdict.longest_lane))


def _of_drop(board: Board, verdict: Verdict, drop: Drop) -> str:
    """The first figure is the one that the Jump tab opens on, and the metres are those of its Within box."""
    text = _("{anywhere} of {count} men land fit, {fit} of them within {metres} m ({length}) of the objective on foot")
    landing = text.format(
        anywhere=measures.fixed(drop.anywhere, 1),
        count=drop.squad.figure_count,
        fit=measures.fixed(drop.fit, 1),
        metres=measures.number(drop.within),
        length=measures.length(board, drop.within),
    )
    if "hopeless" in verdict.faults:
        return _("An all but hopeless drop: {landing}.").format(landing=landing)
    if "free" in verdict.faults:
        return _("An almost free drop: {landing}.").format(landing=landing)
    return _("A fair drop: {landing}.").format(landing=landing)


def _of_marches(verdict: Verdict) -> str:
    assert verdict.objective
    objective = verdict.objective.title
    for side, turns in verdict.marches:
        if turns[0] is None:
            return _("{side} can never reach “{objective}”").format(side=side.title, objective=objective)
        if None in turns:
            return _("{side} cannot reach every objective").format(side=side.title)
    first, *others = sorted(verdict.marches, key=lambda each: (each.turns[0], sum(filter(None, each.turns))))
    figures = {"side": first.side.title, "objective": objective, "turn": first.turns[0]}
    if not others:
        return _("{side} can reach “{objective}” on turn {turn}").format(**figures)
    (second,) = others
    if second.turns[0] != first.turns[0]:
        text = _("{side} can reach “{objective}” on turn {turn} but {other} not until turn {later}")
        return text.format(**figures, other=second.side.title, later=second.turns[0])
    if "march" in verdict.faults:
        count = sum(filter(None, second.turns)) - sum(filter(None, first.turns))
        text = ngettext(
            "{side} is nearer to the objectives by {count} turn in all",
            "{side} is nearer to the objectives by {count} turns in all",
            count,
        )
        return text.format(side=first.side.title, count=count)
    return _("both reach “{objective}” on turn {turn}").format(**figures)


def _of_cover(verdict: Verdict) -> str:
    assert verdict.cover
    if not any(verdict.cover):
        return _("neither side has any cover")
    if "cover" not in verdict.faults:
        first, second = map(measures.percent, verdict.cover)
        one, other = (each.side.title for each in verdict.sightings)
        text = _("cover is alike ({side} {first}, {other} {second})")
        return text.format(side=one, first=first, other=other, second=second)
    side = verdict.sightings[verdict.cover.first < verdict.cover.second].side
    less, more = map(measures.percent, sorted(verdict.cover))
    return _("{side} has more cover ({more} of its ground against {less})").format(
        side=side.title, more=more, less=less
    )


def _of_lanes(verdict: Verdict) -> str:
    seen = [each for each in verdict.sightings if each.line]
    if not seen:
        return _("neither zone sees the other")
    worst = max(seen, key=lambda each: each.share)
    if worst.share < _GLIMPSE:
        return _("the zones barely glimpse each other")
    if "lane" not in verdict.faults:
        text = _("{side} sees only {share} of the enemy’s zone")
    else:
        text = _("{side} sees {share} of the enemy’s zone")
    return text.format(side=worst.side.title, share=measures.percent(worst.share))
