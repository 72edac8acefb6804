"""The scenario pack. It is handed one viewer's scenario, so it cannot print what that viewer may not know."""

from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.style import style_of
from jumpline.drawing.symbols import side_colours, unit_symbol
from jumpline.drawing.terrain import swatch
from jumpline.drawing.whole_map import titled_map
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import Division, Entry, Side, Unit, Zone
from jumpline.model.print_options import PAPERS
from jumpline.model.rules import Rules
from jumpline.model.view import PUBLIC, View
from jumpline.progress import Progress, unwatched
from jumpline.rules.jump import messages
from jumpline.rules.march.moves import objective_of
from jumpline.sheets.exports import fitted_to_paper
from jumpline.sheets.pack_orders import jump_order, set_up, titled
from jumpline.sheets.pages import GREY, Page
from jumpline.sheets.typesetting import Flow


def pack_pages(view: View, paper: str, progress: Progress = unwatched) -> list[Page]:
    side = view.find(Side, view.view_of)
    whose = _("For {side}").format(side=side.title) if side else _("For the umpire: it holds every side’s secrets")
    whose = _("For all players") if view.view_of == PUBLIC else whose
    flow = Flow(PAPERS[paper], f"{view.title} · {whose}", grey=style_of(view).two_tone)
    _situation(flow, view, whose)
    little_to_tell = flow.room > flow.paper[1] / 2  # then the forces share the page, which would be nearly blank
    if not little_to_tell:
        _map(flow, view)
    _terrain_key(flow, view)
    for each in sorted(view.sides, key=lambda each: each is not side):
        _forces(flow, view, each)
    _forces(flow, view, None)
    if little_to_tell:
        _map(flow, view)
    set_up(flow, view)
    squads = [unit for unit in view.units if unit.jumps and view.view_of in (None, unit.side)]
    for index, squad in enumerate(squads):
        progress(index / len(squads))
        jump_order(flow, view, squad)
    return flow.pages()


def _situation(flow: Flow, view: View, whose: str) -> None:
    flow.put([], 8)
    flow.line(view.title, 11, "title", centred=True)
    flow.line(" · ".join(filter(None, (view.place, view.date))), 4.8, "italic", centred=True)
    flow.line(_("A scenario by {author}").format(author=view.author) if view.author else "", centred=True)
    flow.space(2)
    flow.line(whose, 3.4, "bold", GREY, centred=True)
    if view.background:
        flow.heading(_("Situation"))
        flow.text(view.background)
    flow.heading(_("The game"))
    flow.text(_("Board: {size}.").format(size=measures.board_size(view.board)))
    if view.turns:
        flow.text(
            ngettext("The game lasts {count} turn.", "The game lasts {count} turns.", view.turns).format(
                count=view.turns
            )
        )
    if view.has_wind:
        flow.text(f"{_('Wind')}: {measures.wind_text(view.wind)}.")
        flow.text(
            " ".join([_("The published jump rules are silent on some points."), *messages.readings(view)]), "italic"
        )
    if special := "\n".join(filter(None, (view.special_rules, *_house_rules(view.rules)))):
        flow.heading(_("Special rules"))
        flow.text(special)
    scored = [(titled(each), measures.number(each.points)) for each in view.objectives if each.points is not None]
    if view.victory or scored:
        flow.heading(_("Victory"))
        flow.text(view.victory)
        flow.table((_("Objective"), _("Victory points")), scored, (3, 1))
    if view.notes:
        flow.heading(_("Umpire’s notes"))
        flow.text(view.notes)


def _house_rules(rules: Rules) -> list[str]:
    """Those that differ from the usual ones."""
    texts = {
        "capture_radius": _("A man is captured less than {value} m from an enemy soldier."),
        "fire_on_descent": _("This scenario forbids fire on the descent."),
        "free_radius": _("No objective penalty is paid within {value} cells of the objective."),
        "penalties": _("The objective penalties, from 0° to 180°, are {value}."),
        "diagonal_cost": _("A diagonal step costs {value} times its terrain."),
        "bearing": _("The objective’s direction is judged at every step."),
    }
    changed = {key: getattr(rules, key) for key in texts if getattr(rules, key) != getattr(Rules(), key)}
    numbers = {
        key: value if isinstance(value, tuple) else () if isinstance(value, str) else (value,)
        for key, value in changed.items()
    }
    return [
        "\n" + texts[key].format(value=", ".join(measures.number(each, 2) for each in values))
        for key, values in numbers.items()
    ]


def _map(flow: Flow, view: View) -> None:
    marks, rect = titled_map(view, 2500, key=False)

    flow.whole_page(*fitted_to_paper(marks, rect, flow.paper, foot=6))


def _terrain_key(flow: Flow, view: View) -> None:
    def rating(value: float | None) -> str:
        return "–" if value is None else measures.number(value, 2)

    waters = {None: "–", "fordable": _("fordable"), "deep": _("deep")}
    rows = [
        (kind.title, _("relief only"), "", "", "", "")
        if kind.relief
        else (
            kind.title,
            rating(kind.difficulty) if kind.difficulty else _("impassable"),
            waters[kind.water],
            *map(rating, (kind.cover, kind.visibility, kind.resistance)),
        )
        for kind in view.types_in_use
    ]
    flow.heading(_("Key to the map"))
    head = (_("Terrain"), _("Difficulty"), _("Water"), _("Cover"), _("Visibility"), _("Resistance"))
    flow.table(
        head, rows, (2.2, 1.2, 1, 1, 1, 1.1), signs=[swatch(kind, 10, 6, 0.19, view) for kind in view.types_in_use]
    )
    flow.line(view.credit, 3, "italic", GREY)


def _forces(flow: Flow, view: View, side: Side | None) -> None:
    units = [unit for unit in view.units if view.find(Side, unit.side) is side]
    if side is None and not units:
        return
    flow.heading(side.title if side else _("Other forces"))
    flow.text(side.briefing if side else "")
    signs: list[Mark] = [Group(unit_symbol(unit.kind, side_colours(view, unit.side), 7.5, 5), (5, 3)) for unit in units]
    head = [_("Unit"), _("Kind"), _("Size"), _("Zone"), _("Arrives"), _("MP"), _("Division"), _("Objective")]
    rows = [_unit_row(view, unit, own=view.view_of in (None, unit.side)) for unit in units]
    used = [column for column in range(len(head)) if any(row[column] for row in rows)]
    shares = (2.6, 1.7, 0.9, 2, 1.3, 0.7, 2, 2)
    flow.table(
        [head[n] for n in used], [[row[n] for n in used] for row in rows], [shares[n] for n in used], signs=signs
    )


def _unit_row(view: View, unit: Unit, *, own: bool) -> list[str]:
    zone, division, objective = view.find(Zone, unit.zone), view.find(Division, unit.division), objective_of(view, unit)
    entry = view.find(Entry, unit.entry)
    return [
        titled(unit),
        unit.kind_title,
        "" if unit.at and unit.men == 1 else str(unit.men),
        _("Enters at {entry}").format(entry=entry.title) if entry else zone.title if zone else "",
        _("Turn {turn}").format(turn=unit.jump.turn if unit.jump else unit.arrives) if own else "",
        "" if unit.mp is None else measures.number(unit.mp),
        division.title if division else "",
        objective.title if objective else "",
    ]
