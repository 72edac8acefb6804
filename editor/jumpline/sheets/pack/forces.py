"""The pack's orders of battle."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.symbols import SideColours, side_colours, unit_symbol
from jumpline.model import measures
from jumpline.model.entities import Division, Entry, Objective, Side, Unit, Zone
from jumpline.model.entities.forces import MEN
from jumpline.model.formations import Branch, branches, detail_headings, detail_total
from jumpline.model.prose import Span, Spans
from jumpline.model.strength import MEASURES, has_strength, measure_title, strength_text, total_text, totals
from jumpline.model.view import View
from jumpline.model.wording import joined, say, say_own_column
from jumpline.sheets.blocks import SIGN, Row, Table, spans

_MOST_MEASURES = 3
_MOST = 0.6  # of the units
_LONG, _MOST_COLUMNS = 32, 9  # a column of longer text, or past so many, is set under each row instead


class _Column(NamedTuple):
    heading: str
    cell: Callable[[Unit], str]
    total: Callable[[Sequence[Unit]], str] = lambda _units: ""
    counts: str = ""  # the usual heading of what it counts: men, guns or the like


def title_with_secrecy(thing: Division | Entry | Objective | Unit | Zone) -> str:
    """A thing's title, with a warning if the enemy does not know of it."""
    return joined(thing.title, say("secret")) if thing.secret else thing.title


def sides_in_order(view: View) -> list[Side | None]:
    """The sides, with the reader's own first. The last is None, for what belongs to no side."""
    return [*sorted(view.sides, key=lambda side: side.id != view.view_of), None]


def order_of_battle(view: View, side: Side | None) -> Iterator[Table]:
    """The table of a side's units by formation, with totals, if it has any units."""
    tree = branches(view, side.id if side else None)
    units = [each.thing for each in tree if isinstance(each.thing, Unit)]
    if not units:
        return
    first = say("forces.column.unit")
    columns = _standard_columns(view, units)
    long_details = []
    in_strengths = {each.counts.casefold() for each in _strength_columns(units) if each.counts}
    for heading in detail_headings(units):
        if heading.casefold() in in_strengths and detail_total(units, heading, counts=True) is not None:
            continue
        if not (title := say_own_column(heading)):
            continue
        if len(columns) < _MOST_COLUMNS and all(len(_detail(heading, unit)) <= _LONG for unit in units):
            columns.append(_Column(title, partial(_detail, heading), partial(_detail_total, heading)))
        else:
            long_details.append(heading)
    rows = []
    for branch in tree:
        if isinstance(branch.thing, Division):
            rows.append(_formation_row(view, branch.thing, branch, columns))
        else:
            rows.append(_unit_row(view, branch.thing, branch.depth, columns, long_details))
    totals = _totals(columns, units)
    is_summed = any(totals) and len(tree[0].units) < len(units)  # or the first row gives them already
    if is_summed and (total := say("forces.total")):
        rows.append(Row([spans(total), *totals], is_group=True))
    if first or columns or _standard_columns(view, list(view.units)):  # one side must not vanish while another stays
        head = [spans(first), *(spans(column.heading) for column in columns)]
        usual = [(), *(_usual(column, units) for column in columns)]
        kinds = [n for n, column in enumerate(columns, 1) if column.cell is _kind]
        yield Table(head, rows, may_fold=True, usual=usual, unlabelled=kinds)


def _kind(unit: Unit) -> str:
    """A unit's kind, with a capital like those that Jumpline knows."""
    return unit.kind_title[:1].upper() + unit.kind_title[1:]


def _usual(column: _Column, units: list[Unit]) -> Spans:
    """The line that says what most units have in a column. It would be untrue of a unit that has nothing there."""
    counts = Counter(map(column.cell, units))
    [(value, count)] = counts.most_common(1)
    if "" in counts or count < max(3, _MOST * len(units)) or column.total(units):
        return ()
    return spans(say("forces.usual", heading=column.heading, value=value))


def _standard_columns(view: View, units: list[Unit]) -> list[_Column]:
    """The columns that any unit may have, less those that would be empty and those that the author removed."""
    columns = [
        *_if_filled(units, _Column("forces.column.kind", _kind)),
        *_strength_columns(units),
        *_if_filled(
            units,
            _Column("forces.column.stands", lambda unit: str(unit.stands or ""), _total_of_stands),
            _Column("forces.column.loads", lambda unit: str(unit.places - unit.head_count or "")),
            _Column("forces.column.mp", lambda unit: "" if unit.mp is None else measures.number(unit.mp)),
            _Column("forces.column.objective", partial(_objective_title, view)),
        ),
    ]
    return [column for column in columns if column.heading and any(map(column.cell, units))]


def _if_filled(units: list[Unit], *columns: _Column) -> list[_Column]:
    """Those of some columns that have something to say, each headed by the phrase that it names."""
    return [column._replace(heading=say(column.heading)) for column in columns if any(map(column.cell, units))]


def _strength_columns(units: list[Unit]) -> list[_Column]:
    """A column for each thing that units are counted in, so that no total adds guns to men. Many share one."""
    counted = [unit for unit in units if has_strength(unit)]
    if all(unit.strength == 1 and unit.counted_in == MEN for unit in counted):
        return []
    if len(totals(counted)) > _MOST_MEASURES:
        return [
            _Column(say("forces.column.strength"), lambda unit: "" if unit.cargo else strength_text(unit), total_text)
        ]

    own_headings = [each for each in detail_headings(units) if detail_total(units, each, counts=True) is not None]

    def count(measure: str, members: Sequence[Unit]) -> str:
        """Add to these strengths any column of the author's that counts the same, such as a battery's guns."""
        alike = {
            unit.uid for unit in members if has_strength(unit) and unit.counted_in.casefold() == measure.casefold()
        }
        total: float = sum(unit.strength for unit in members if unit.uid in alike)
        for heading in own_headings:
            if heading.casefold() == measure_title(measure).casefold():
                total += detail_total((unit for unit in members if unit.uid not in alike), heading, counts=True) or 0
        return str(round(total) or "")

    def column(measure: str) -> _Column:
        usual = measure_title(measure)
        heading = say(f"forces.column.{measure}") if measure in MEASURES else usual
        return _Column(heading, lambda unit: count(measure, [unit]), partial(count, measure), usual)

    return list(map(column, totals(counted)))


def _total_of_stands(units: Sequence[Unit]) -> str:
    return str(sum(unit.stands or 0 for unit in units) or "")


def _objective_title(view: View, thing: Unit | Division) -> str:
    objective = view.find(Objective, thing.objective)
    return objective.title if objective else ""


def _detail(heading: str, unit: Unit) -> str:
    return unit.details.get(heading, "")


def _detail_total(heading: str, units: Sequence[Unit]) -> str:
    total = detail_total(units, heading)
    return "" if total is None else measures.number(total, 2)


def _totals(columns: list[_Column], units: Sequence[Unit]) -> list[Spans]:
    return [spans(column.total(units)) for column in columns]


def _formation_row(view: View, formation: Division, branch: Branch, columns: list[_Column]) -> Row:
    name = title_with_secrecy(formation)
    if formation.level.casefold()[:3] not in name.casefold():  # "1st Bri." says "brigade" already
        level = say("forces.level", level=formation.level)
        shares_brackets = name.endswith(")") and level.startswith("(")
        name = f"{name[:-1]}, {level[1:]}" if shares_brackets else joined(name, level)
    led_by = formation.commander and say("forces.commander", commander=formation.commander)
    title = (Span(f"{name} "), Span(led_by, italic=True)) if led_by else (Span(name),)
    objective = _objective_title(view, formation)
    remark = spans(objective and say("forces.objective", objective=objective))
    return Row([title, *_totals(columns, branch.units)], branch.depth, is_group=True, remark=remark)


def _unit_row(view: View, unit: Unit, depth: int, columns: list[_Column], long_details: list[str]) -> Row:
    cells = [title_with_secrecy(unit), *(column.cell(unit) for column in columns)]
    remarks = [f"{say_own_column(heading)}: {text}" for heading in long_details if (text := _detail(heading, unit))]
    if names := joined(*unit.roster, by=", "):
        remarks.append(say("forces.roster", names=names))
    sign = _draw_sign(unit.symbol_name, side_colours(view, unit.side))
    return Row(list(map(spans, cells)), depth, sign=sign, remark=spans(joined(*remarks, by=" · ")))


@lru_cache(256)
def _draw_sign(symbol: str, colours: SideColours) -> Mark:
    width, height = SIGN
    return Group(unit_symbol(symbol, colours, width - 1, height - 0.8), (width / 2, height / 2))
