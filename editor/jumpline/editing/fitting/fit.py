"""Matches a map's shapes to a collection's pieces, and redraws it with them.

Shapes that already are pieces stay as they are. The rest are laid in the order in which they matter, each in the room
that the earlier ones leave: rivers, roads, crossings, hills, houses, woods, hedges and fields. Secret shapes come last
of all, from what is left, so that no gap on the open table gives them away.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import shapely

from jumpline.checks.terrain_checks import terrain_problems
from jumpline.editing.fitting.answers import Fitted, Matching
from jumpline.editing.fitting.areas import Areas
from jumpline.editing.fitting.ashore import brought_ashore
from jumpline.editing.fitting.barriers import lay_barrier
from jumpline.editing.fitting.kinds import LINES, Role, is_sheet, role_of
from jumpline.editing.fitting.redrawing import shapes_for, terrain_for
from jumpline.editing.fitting.report import match_of, notes_on
from jumpline.editing.fitting.roads import lay_roads
from jumpline.editing.fitting.shortages import shortages
from jumpline.editing.fitting.spans import find_crossed, lay_spans
from jumpline.editing.fitting.stock import Stock
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want, wants_of
from jumpline.editing.fitting.waters import lay_course
from jumpline.editing.fitting.wettings import keep_roads_dry
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.collection import Collection
from jumpline.model.content import Content
from jumpline.model.crossings import drawn_as
from jumpline.model.entities import Symbol, Unit
from jumpline.model.scenario import Scenario
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

MOST_SHAPES = 3000


def match_pieces(view: Content, collection: Collection, progress: Progress = unwatched) -> Matching:
    """Finds which pieces stand for each shape, and what is short. Raises InputError if the map has too many shapes."""
    if len(view.terrain) > MOST_SHAPES:
        message = _(
            "This map has {count} shapes of terrain, and at most {limit} can be fitted to a collection. "
            "Crop it, or import it again in a simpler form."
        )
        raise InputError(message.format(count=len(view.terrain), limit=MOST_SHAPES))
    stock = Stock(collection, view)
    table = Table(view, stock, wants_of(view, stock, part_of(progress, 0, 0.1)))
    crossed = find_crossed(table)
    for is_secret, stage in ((False, part_of(progress, 0.1, 0.93)), (True, part_of(progress, 0.93, 0.98))):
        wants = [want for want in table.wants if want.shape.secret == is_secret]
        _lay_all(table, _not_yet_pieces(table, wants), crossed, stage)
    shapes = {want: shapes_for(table, want) for want in table.wants}
    terrain = terrain_for(table, shapes)
    matching = Matching(
        matches=tuple(match_of(table, want, shapes[want]) for want in table.wants),
        missing=tuple(shortages(table)),
        used=collection.used_by(terrain, view.board),
        terrain=terrain,
        notes=tuple(notes_on(table)),
    )
    progress(1)
    return matching


def fit_terrain(scenario: Scenario, collection: Collection, progress: Progress = unwatched) -> Fitted:
    """Makes a copy of a scenario whose terrain is the collection's pieces.

    All else is kept, but a unit that would now stand in a river is moved to its bank, and a symbol or label goes
    with the shape that it marks. The notes say so.
    """
    matching = match_pieces(scenario, collection, progress)
    fitted = collection.with_types_in(scenario.with_list("terrain", matching.terrain))
    fitted, moved = brought_ashore(scenario, fitted)
    fitted = _without_stray_marks(scenario, fitted)
    matching = replace(matching, notes=(*matching.notes, *_notes_on_the_copy(scenario, fitted, moved)))
    return Fitted(fitted, matching, matching.used, matching.missing)


def _without_stray_marks(original: Scenario, fitted: Scenario) -> Scenario:
    """The copy without the symbols and labels of groups that are left out, nor the symbols of houses that are."""
    gone = {each.group for each in original.terrain if each.group} - {each.group for each in fitted.terrain}
    symbols = tuple(
        each
        for each in fitted.symbols
        if each.group not in gone
        and (each.secret or _is_on_a_house(each, fitted) or not _is_on_a_house(each, original, but=fitted))
    )
    return replace(fitted, symbols=symbols, labels=tuple(each for each in fitted.labels if each.group not in gone))


def _is_on_a_house(symbol: Symbol, scenario: Scenario, but: Scenario | None = None) -> bool:
    """Whether a symbol stands on a building, other than one that a second scenario has too."""
    kept = {each.uid for each in but.terrain} if but else set()
    houses = (each for each in scenario.terrain if role_of(scenario.types[each.type]) == "house")
    return any(each.uid not in kept and shapely.intersects_xy(each.geometry, *symbol.at) for each in houses)


def _notes_on_the_copy(original: Scenario, fitted: Scenario, moved: list[Unit]) -> Iterator[str]:
    if moved:
        note = _("These units were moved a little, to ground that they can stand on: {names}.")
        yield note.format(names=measures.in_a_row(unit.title for unit in moved))
    if (original.symbols, original.labels) != (fitted.symbols, fitted.labels):
        yield _("Symbols and labels are left out with the shapes that they mark.")
    doubts = list(terrain_problems(fitted))
    if doubts and not any(terrain_problems(original)):
        yield _("Look over the copy’s list of problems. {problem}").format(problem=doubts[0].message)


def _not_yet_pieces(table: Table, wants: list[Want]) -> list[Want]:
    """Keeps the shapes that are pieces already, and those that take none, and returns the others."""
    named = defaultdict(list)
    for want in wants:
        if want.excuse != "off the table" and (model := table.stock.model_of(want.shape)):
            named[model].append(want)
    for model, alike in named.items():
        excess = sum(table.stock.amount(each.shape) for each in alike) - model.left
        if model.piece.bends and round(excess / table.stock.metres, 1) > 0:
            continue  # there is too little, so the whole network is planned afresh
        for want in sorted(alike, key=lambda each: -each.weight):
            if model.piece.bends or model.is_left:
                want.excuse = None
                table.lay(want, want.shape)
    for want in wants:
        if not want.laid and want.shape.secret and drawn_as(want.kind) == "minefield":
            want.excuse = "hidden"
        if want.excuse and (want.excuse != "hidden" or want.shape.secret):
            table.mark(want)
    for role in ("water", "way"):
        _keep_what_was_marked_out(table, [want for want in wants if want.role == role and not want.excuse])
    return [want for want in wants if not (want.laid or want.marked or want.excuse)]


def _keep_what_was_marked_out(table: Table, wants: list[Want]) -> None:
    """Keeps roads or rivers as drawn if most of the box is on the map already, and the rest cannot finish them.

    So a fitted copy that is fitted again takes the same pieces.
    """
    drawn = [want for want in wants if want.lines and not want.laid]
    models = {table.stock.models[shape.piece or ""] for want in wants for shape in want.laid}
    spare = sum(model.length_left for model in models)
    if spare < min(sum(want.length for want in wants if want.laid), sum(want.length for want in drawn)):
        for want in drawn:
            want.short = want.length
            table.mark(want)


def _lay_all(table: Table, wants: list[Want], crossed: dict[Want, list[Want]], progress: Progress) -> None:
    by_role: dict[Role, list[Want]] = defaultdict(list)
    areas, sheets = [], []
    for want in sorted(wants, key=lambda each: (-each.weight - each.is_crossed, not each.shape.path, -each.length)):
        if want.role in (*LINES, "span"):
            by_role[want.role].append(want)
        elif want.is_footing or want.is_crossed or (is_sheet(want.kind) and _carries_a_road(table, want)):
            want.short = 1  # no piece has just its outline, on which other things depend
            table.mark(want)
        elif is_sheet(want.kind):
            sheets.append(want)
        else:
            areas.append(want)
            by_role[want.role].append(want)
    for want in (*by_role["water"], *by_role["strip"]):
        progress(0)
        lay_course(table, want)
    lay_roads(table, by_role["way"], part_of(progress, 0, 0.1))
    lay_spans(table, by_role["span"], crossed, part_of(progress, 0.1, 0.12))
    laying = Areas(table, [*sheets, *areas], part_of(progress, 0.12, 0.2))
    laying.lay(sheets, part_of(progress, 0.2, 0.22))
    keep_roads_dry(table, wants, crossed, part_of(progress, 0.22, 0.22))
    _lay_hills(laying, by_role["relief"], part_of(progress, 0.22, 0.32))
    laying.lay(by_role["house"], part_of(progress, 0.32, 0.55))
    laying.lay(by_role["standing"], part_of(progress, 0.55, 0.75))
    for number, want in enumerate(by_role["barrier"]):
        progress(0.75 + 0.1 * number / len(by_role["barrier"]))
        lay_barrier(table, want)
    laying.lay(by_role["flat"], part_of(progress, 0.85, 1))


def _lay_hills(laying: Areas, hills: list[Want], progress: Progress) -> None:
    tiers = defaultdict(list)
    for want in hills:
        tiers[want.tier].append(want)
    for number, tier in enumerate(sorted(tiers)):
        laying.lay(tiers[tier], part_of(progress, number / len(tiers), (number + 1) / len(tiers)))


def _carries_a_road(table: Table, want: Want) -> bool:
    return any(other.role == "way" and other.footing.intersects(want.area) for other in table.wants)
