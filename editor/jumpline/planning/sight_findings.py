"""The designer's figures of sight in words, for the window and the command line alike."""

from collections.abc import Sequence
from typing import NamedTuple

from jumpline.i18n import N_, _, few, ngettext
from jumpline.model.board import Board
from jumpline.model.entities import Objective, Side, Zone
from jumpline.model.geometry import bearing
from jumpline.model.measures import length, percent
from jumpline.model.view import View
from jumpline.planning.covered_approach import Approach, Approaches, Way
from jumpline.planning.fire_lanes import Line
from jumpline.planning.sight_survey import Outlook, Overlooker, Survey, ZoneSighting

_LANE_WAYS = (
    N_("{length}, from north to south"),
    N_("{length}, from south-west to north-east"),
    N_("{length}, from west to east"),
    N_("{length}, from north-west to south-east"),
)
_MOST_NAMED = 4
_WORTH_A_DETOUR = 0.02  # of the direct way's length


class Finding(NamedTuple):
    """One thing that was found, and what shows it on the map. Its `key` outlasts an edit; a mere note has none."""

    text: str
    key: tuple[object, ...] = ()
    outlook: Outlook | None = None
    lines: Sequence[Line] = ()
    zone: Zone | None = None


def findings_of(view: View, survey: Survey) -> list[tuple[str, list[Finding]]]:
    """Return each heading with its findings, or with a note of what is missing."""
    outlooks = {outlook.side.id: outlook for outlook in survey.outlooks}
    sides = [_of_outlook(view, outlook) for outlook in survey.outlooks]
    zones = [_of_sighting(sighting, outlooks[sighting.side.id]) for sighting in survey.sightings]
    objectives = [_of_objective(view, *each) for each in survey.overlookers]
    lanes = [_of_lane(view, lane, number) for number, lane in enumerate(survey.lanes)]
    if lanes and view.rules.sight_range is not None:
        limit = length(view.board, view.rules.sight_range, exact=True)
        lanes.append(Finding(_("Nobody sees farther than {length}.").format(length=limit)))
    return [
        (
            _("What each side sees"),
            sides or [Finding(_("There are no sides yet. Add them, and draw a zone for each."))],
        ),
        (_("Zones in the enemy’s sight"), zones or [Finding(_why_no_sightings(view, survey))]),
        (_("Who overlooks each objective"), objectives or [Finding(_("There are no objectives yet."))]),
        (_("Longest lanes of fire"), lanes or [Finding(_("No clear line was found."))]),
    ]


def _of_outlook(view: View, outlook: Outlook) -> Finding:
    if outlook.shade is None:
        if view.acts_for(outlook.side.id):
            text = _("{side}: no zone and no placed unit to look from.")
        else:
            text = _("{side}: no zone or position is known.")
        return Finding(text.format(side=outlook.side.title))
    if outlook.zones:
        count = len(outlook.zones)
        text = ngettext(
            "{side}: {share} of the table, from its zone.", "{side}: {share} of the table, from its zones.", count
        )
    elif view.acts_for(outlook.side.id):
        text = _("{side}: {share} of the table, from its placed units, as it has no zone.")
    else:
        text = _("{side}: {share} of the table, from its known units, as no zone is known.")
    return Finding(
        text.format(side=outlook.side.title, share=percent(outlook.shade.share)), (outlook.side.uid,), outlook
    )


def _of_sighting(sighting: ZoneSighting, outlook: Outlook) -> Finding:
    side, zone, share, line = sighting
    if line is None:
        text = _("{zone}: hidden from {side}.")
    elif share < 0.01:
        text = _("{zone}: only a sliver is in sight of {side}.")
    else:
        text = _("{zone}: {share} is in sight of {side}.")
    text = text.format(zone=zone.title, side=side.title, share=percent(share))
    return Finding(text, (side.uid, zone.uid), outlook, [line] if line else [], zone)


def _why_no_sightings(view: View, survey: Survey) -> str:
    if any(outlook.zones for outlook in survey.outlooks):
        return _("No other side has a zone or a placed unit to look from.")
    return _("No zone belongs to a side yet.") if view.zones else _("There are no zones yet.")


def _of_objective(view: View, objective: Objective, overlookers: Sequence[Overlooker]) -> Finding:
    names: dict[str | None, list[str]] = {}
    for side_id, watcher, _line in overlookers:
        name = _("the zone “{zone}”").format(zone=watcher.title) if isinstance(watcher, Zone) else watcher.title
        names.setdefault(side_id, []).append(name)
    rows = [_("{objective} is seen by:").format(objective=objective.title)]
    for side_id, those in names.items():
        side = view.find(Side, side_id)
        rows.append(f"• {side.title}: {few(those, _MOST_NAMED)}" if side else f"• {few(those, _MOST_NAMED)}")
    unseen = _("{objective} is seen from no zone and by no unit.").format(objective=objective.title)
    return Finding("\n".join(rows) if names else unseen, (objective.uid,), lines=[each.line for each in overlookers])


def _of_lane(view: View, lane: Line, number: int) -> Finding:
    way = _LANE_WAYS[round((bearing(*lane) - view.north) / 45) % len(_LANE_WAYS)]
    text = _(way).format(length=length(view.board, lane.length))
    return Finding(f"{number + 1}) {text}", ("lane", number), lines=[lane])


def approach_text(board: Board, approaches: Approaches, approach: Approach) -> str:
    """Say how much of the covered way is in sight, against the direct way."""
    covered, direct = approach
    if not approaches.eyes:
        text = _("No enemy has a known zone or position, so this is just the easiest way: {length}.")
        return text.format(length=length(board, covered.length))
    rows = [_("Covered way: {figures}").format(figures=_way_figures(board, covered))]
    gain = max(direct.seen - covered.seen, covered.seen_in_cover - direct.seen_in_cover)
    if gain < _WORTH_A_DETOUR * direct.length and covered.length < (1 + _WORTH_A_DETOUR) * direct.length:
        return "\n".join([*rows, _("The direct way is as good.")])
    return "\n".join([*rows, _("Direct way: {figures}").format(figures=_way_figures(board, direct))])


def _way_figures(board: Board, way: Way) -> str:
    if not way.seen:
        text = _("{length}, all of it unseen.")
    elif not way.seen_in_cover:
        text = _("{length}, and the enemy sees {seen} of it.")
    else:
        text = _("{length}, and the enemy sees {seen} of it. Of that, {cover} is in cover.")
    figures = {"length": way.length, "seen": way.seen, "cover": way.seen_in_cover}
    return text.format(
        **{name: length(board, each).replace(" ", "\N{NO-BREAK SPACE}") for name, each in figures.items()}
    )
