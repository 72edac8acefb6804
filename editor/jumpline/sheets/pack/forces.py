"""The pack's orders of battle, deployment and reinforcements."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.symbols import SideColours, side_colours, unit_symbol
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, Entry, Objective, Side, Unit, Zone
from jumpline.model.formations import Branch, branches, chain, detail_headings, detail_total
from jumpline.model.prose import Span, Spans
from jumpline.model.view import View
from jumpline.rules.jump.methods import method_of
from jumpline.sheets.blocks import SIGN, Block, Row, Table, paragraph, spans, table

_LONG, _MOST_COLUMNS = 32, 9  # a column of longer text, or past so many, is set under each row instead


def titled(thing: Division | Entry | Objective | Unit | Zone) -> str:
    return _("{name} (secret)").format(name=thing.title) if thing.secret else thing.title


def sides_in_order(view: View) -> list[Side | None]:
    """The reader's own first."""
    return [*sorted(view.sides, key=lambda side: side.id != view.view_of), None]


def _turn(unit: Unit) -> int:
    return unit.jump.turn if unit.jump else unit.arrives


@lru_cache(256)
def _sign(kind: str, colours: SideColours) -> Mark:
    return Group(unit_symbol(kind, colours, SIGN[0] - 1, SIGN[1] - 0.8), (SIGN[0] / 2, SIGN[1] / 2))


def order_of_battle(view: View, side: Side | None) -> Iterator[Block]:
    tree = branches(view, side.id if side else None)
    units = [each.thing for each in tree if isinstance(each.thing, Unit)]
    if not units:
        return

    is_counted = any(unit.men > 1 for unit in units)  # a stand whose size was never given counts as one

    def objective(thing: Unit | Division) -> str:
        found = view.find(Objective, thing.objective)
        return found.title if found else ""

    columns: list[tuple[str, Callable[[Unit], str]]] = [
        (_("Kind"), lambda unit: unit.kind_title),
        (_("Men"), lambda unit: str(unit.men) if is_counted and not unit.cargo else ""),
        (_("Loads"), lambda unit: str(unit.places - unit.head_count or "")),
        (_("MP"), lambda unit: "" if unit.mp is None else measures.number(unit.mp)),
        (_("Objective"), objective),
    ]
    columns = [(title, cell) for title, cell in columns if any(map(cell, units))]
    details = detail_headings(units)
    short = [each for each in details if max(len(unit.details.get(each, "")) for unit in units) <= _LONG]
    short = short[: _MOST_COLUMNS - len(columns)]

    def totals(members: Iterable[Unit]) -> list[Spans]:
        members = list(members)
        men = (str(sum(unit.head_count for unit in members)) if title == _("Men") else "" for title, _cell in columns)
        sums = (detail_total(members, each) for each in short)
        return [*map(spans, men), *(spans("" if each is None else measures.number(each, 2)) for each in sums)]

    def row(branch: Branch) -> Row:
        thing = branch.thing
        if isinstance(thing, Division):
            name = titled(thing)
            name += f" ({thing.level})" if thing.level.casefold()[:3] not in name.casefold() else ""
            under = Span(f" – {thing.commander}" if thing.commander else "", italic=True)
            remark = _labelled([(_("Objective"), objective(thing))])
            return Row([(Span(name), under), *totals(branch.units)], branch.depth, True, remark=remark)
        cells = [
            titled(thing),
            *(cell(thing) for _title, cell in columns),
            *(thing.details.get(each, "") for each in short),
        ]
        remarks = [(each, thing.details.get(each, "")) for each in details if each not in short]
        remark = _labelled([*remarks, (_("Men"), ", ".join(filter(None, thing.roster)))])
        return Row(
            list(map(spans, cells)), branch.depth, False, _sign(thing.kind, side_colours(view, thing.side)), remark
        )

    rows = [row(branch) for branch in tree]
    if len(units) > 1 and len(tree[0].units) < len(units) and any(sums := totals(units)):
        rows.append(Row([spans(_("Total")), *sums], is_group=True))
    yield Table([spans(each) for each in (_("Unit"), *(title for title, _cell in columns), *short)], rows)


def _labelled(texts: Iterable[tuple[str, str]]) -> Spans:
    return spans(" · ".join(f"{label}: {text}" for label, text in texts if text))


def _listed(view: View, units: list[Unit]) -> str:
    """A formation stands for its units where all of them are meant."""
    meant = {unit.uid for unit in units}
    sizes = Counter(each.id for unit in units for each in chain(view, unit.division))
    partly = {id for id, count in sizes.items() if count == 1} | {
        each.id for unit in view.units if unit.uid not in meant for each in chain(view, unit.division)
    }
    whole: Iterator[list[Unit | Division]] = (
        [unit, *(each for each in chain(view, unit.division) if each.id not in partly)] for unit in units
    )
    return ", ".join({things[-1].uid: titled(things[-1]) for things in whole}.values())


def _place(view: View, unit: Unit) -> str:
    if unit.jumps and view.has_jump:
        method = method_of(view, unit)
        return method.words.arrival.format(method=method.title)
    if entry := view.find(Entry, unit.entry):
        return _("Entry {name}").format(name=titled(entry))
    if zone := view.find(Zone, unit.zone):
        return _("Zone “{name}”").format(name=titled(zone))
    if unit.centre and _turn(unit) > 1 and view.board.holds(unit.centre):
        return view.board.cells.words.cell.format(name=cell_name(view.board.cell_at(unit.centre)))
    return _("As shown on the map") if unit.centre else _("Anywhere") if view.acts_for(unit.side) else ""


def _by_place(view: View, units: Iterable[Unit]) -> list[tuple[str, str]]:
    places: dict[str, list[Unit]] = {}
    for unit in units:
        places.setdefault(_place(view, unit), []).append(unit)
    return [(place, _listed(view, members)) for place, members in places.items()]


def deployment(view: View) -> Iterator[Block]:
    for side in filter(None, sides_in_order(view)):
        # Another side's arrivals are not known, so its units are not told apart by turn.
        units = [unit for unit in view.units if unit.side == side.id and _turn(unit) == 1]
        places = _by_place(view, units)
        said = [f"{names}: {place}." if len(places) > 1 else f"{place}." for place, names in places if place]
        unused = (
            zone for zone in view.zones if zone.side == side.id and all(unit.zone != zone.id for unit in view.units)
        )
        said += [_("Zone “{name}”").format(name=titled(zone)) + "." for zone in unused]
        if said and side.deployment == "hidden" and not all(unit.jumps for unit in units):
            said.append(_("Its positions are hidden from the enemy."))
        if said:
            yield paragraph(" ".join(said), f"{side.title}.")


def reinforcements(view: View) -> Iterator[Block]:
    """Of another side, only the entries that are on the map."""
    rows = []
    for side in sides_in_order(view):
        id, title = (side.id, side.title) if side else (None, "")
        late = sorted((unit for unit in view.units if unit.side == id and _turn(unit) > 1), key=_turn)
        if view.acts_for(id):
            for turn, units in itertools.groupby(late, _turn):
                rows += [(turn, title, place, names) for place, names in _by_place(view, units)]
        used = {unit.entry for unit in late}
        for entry in (each for each in view.entries if each.side == id and each.id not in used):
            rows += [(entry.turn, title, _("Entry {name}").format(name=titled(entry)), "")] if entry.turn else []
    if rows:
        head, cells = (
            (_("Turn"), _("Side"), _("Where"), _("Units")),
            [(str(turn), *rest) for turn, *rest in sorted(rows, key=lambda row: row[0])],
        )
        shown = [n for n in range(len(head)) if any(row[n] for row in cells)]
        yield table((head[n] for n in shown), ([row[n] for n in shown] for row in cells))
