"""The user's collection on disk, the pieces that earlier releases saved, and what edits do to a shape's piece."""

from dataclasses import replace

import pytest
import shapely

from jumpline.editing.collection_edits import piece_like
from jumpline.editing.other_table import TablePlan
from jumpline.formats.collection import starter_collection
from jumpline.formats.reading import read_scenario
from jumpline.model.geometry import Polyline
from jumpline.model.transform import Transform
from jumpline.session.board_commands import ChangeTable, RescaleGround
from jumpline.session.edit_commands import Move, Paste, Replace, SetProperty
from jumpline.session.own_terrain import OwnTerrain
from jumpline.session.session import Session
from jumpline.session.terrain_commands import Erase, Merge, Paint, SplitAlong

BOX = starter_collection()
BOARD = "board: {width: 900, height: 600, scale: 500}\n"
SAVED = {
    "inn": 'name: Inn\nterrain: [{type: building, name: House, outline: "0,0 60,0 60,40 0,40"}]',
    "bank": "name: Bank\nterrain_types: {bank: {cover: 6, look: hedge}}\n"
    'terrain: [{type: bank, path: "0,0 30,40", width: 5}]',
    "farm": 'name: Farm\nterrain: [{type: building, outline: "0,0 9,0 9,9"}, {type: wall, path: "0,0 9,0", width: 1}]',
    "bog": 'name: Bog\nterrain: [{type: marsh, difficulty: 9, outline: "0,0 9,0 9,9"}]',
    "bend": 'name: Bend\nterrain: [{type: wall, path: "0,0 9,0 9,9", width: 1}]',
    "mill": "name: Mill\nsymbols: [{kind: church, at: [5, 5]}]",
    "torn": "terrain: [",
}


@pytest.fixture
def terrain(tmp_path):
    (tmp_path / "pieces").mkdir()
    for name, text in SAVED.items():
        (tmp_path / "pieces" / f"{name}.yaml").write_text(BOARD + text)
    return OwnTerrain(tmp_path / "mine.yaml", tmp_path / "pieces")


def test_saved_pieces_carry_over_whole_and_once(terrain):
    groups, damaged = terrain.read_groups()
    assert [each.name for each in damaged] == ["torn.yaml"]
    assert [group.things.name for group in terrain.carry_over(groups)] == ["Bend", "Bog", "Farm", "Mill"]
    mine = terrain.read()
    *starter, bank, inn = mine.pieces
    assert tuple(starter) == BOX.pieces
    assert (inn.name, inn.size, inn.count, bank.section, bank.width) == ("Inn", (12, 8), 1, 10, 1)
    assert (mine.types["bank"].cover, mine.types["bank"].look) == (6, "hedge")
    old_file = terrain.groups_folder / "carried-over" / "inn.yaml"
    assert old_file.read_text() == BOARD + SAVED["inn"]
    old_file.rename(terrain.groups_folder / "inn.yaml")  # as if it could not be put aside
    terrain.carry_over(terrain.read_groups()[0])
    assert terrain.read() == mine


def test_nothing_carries_over_into_a_clubs_file_or_a_damaged_one(terrain, tmp_path):
    groups, _damaged = terrain.read_groups()
    (tmp_path / "club.yaml").write_text("pieces: []")
    assert replace(terrain, club_file=tmp_path / "club.yaml").carry_over(groups) == groups
    terrain.own_file.write_text("pieces: [")
    assert terrain.carry_over(groups) == groups == terrain.read_groups()[0]
    assert (terrain.own_file.read_text(), (tmp_path / "club.yaml").read_text()) == ("pieces: [", "pieces: []")


@pytest.mark.parametrize("id", ["cottage", "church", "copse", "hedge", "road-bridge"])
def test_a_laid_piece_is_measured_as_that_piece(id):
    board, piece = read_scenario(BOARD).scenario.board, BOX.by_id[id]
    measured = piece_like(BOX.lay(piece, board, (300, 200), 20 if id == "cottage" else 0), BOX.metres_each(board))
    assert replace(measured, id=id, name=piece.name, count=piece.count) == piece


@pytest.fixture
def session():
    """A map with two woods that touch, a hedge section, and a road over a river by a bridge."""
    scenario = read_scenario(BOARD).scenario
    board, piece = scenario.board, BOX.by_id
    shapes = (
        BOX.lay(piece["wood"], board, (100, 100)),
        BOX.lay(piece["wood"], board, (200, 100)),
        BOX.lay(piece["hedge"], board, (100, 300)),
        BOX.lay_along(piece["river"], board, Polyline([(600, -20), (600, 620)])),
        BOX.lay_along(piece["road"], board, Polyline([(400, 400), (900, 400)])),
        BOX.lay(piece["road-bridge"], board, (600, 400)),
    )
    return Session(replace(scenario, terrain=shapes))


ALL = {"wood": 2, "hedge": 1, "river": 120, "road": 100, "road-bridge": 1}
KNIFE = Polyline([(100, 0), (100, 350), (800, 350), (800, 500)])


@pytest.mark.parametrize(
    ("edit", "changes"),
    [
        (lambda t: Move({t[0].uid, t[2].uid}, (3.3, 7)), {}),
        (lambda t: Replace(t[0].transformed(Transform((100, 100), (-1, 1), turn=33))), {}),
        (lambda t: RescaleGround(1500), {}),
        (lambda t: Replace(t[0].transformed(Transform((100, 100), (1.05, 1)))), {"wood": 1}),
        (lambda t: SetProperty({t[0].uid}, "type", "orchard"), {"wood": 1}),
        (lambda t: ChangeTable(TablePlan((1800, 600), squeezes=True)), {"wood": 0, "hedge": 0, "road": 200}),
        (lambda t: Merge({t[0].uid, t[1].uid}), {"wood": 0}),
        (lambda t: Paint("woods", shapely.box(0, 90, 40, 110)), {"wood": 1}),
        (lambda t: Erase(shapely.box(90, 290, 110, 310)), {"hedge": 0}),
        (lambda t: SplitAlong({t[0].uid, t[2].uid, t[4].uid}, KNIFE), {"wood": 1, "hedge": 0}),
        (lambda t: SetProperty({t[2].uid}, "path", Polyline([(0, 300), (200, 300)])), {"hedge": 0}),
        (lambda t: SetProperty({t[4].uid}, "path", Polyline([(300, 400), (900, 400)])), {"road": 120}),
        (lambda t: SetProperty({t[4].uid}, "width", 20), {"road": 0}),
        (lambda t: SetProperty({t[3].uid}, "path", Polyline([(400, 0), (850, 600)])), {"river": 150}),
    ],
)
def test_a_shape_stands_for_its_piece_only_while_it_could_be_that_piece(session, edit, changes):
    changed, notice = session.apply(edit(session.view.terrain))
    view = session.view
    assert changed
    assert BOX.used_by(view.terrain, view.board) == {id: n for id, n in (ALL | changes).items() if n}
    assert ("No longer counted" in (notice or "")) == any(n < ALL[id] for id, n in changes.items())
    assert all(shape.piece or not (shape.piece_name or shape.by_length) for shape in view.terrain)


def test_a_model_bridge_follows_its_river_without_stretching(session):
    session.apply(SetProperty({session.view.terrain[3].uid}, "path", Polyline([(400, 0), (850, 600)])))
    assert session.view.terrain[5].bounds == pytest.approx((655, 382.5, 745, 417.5), abs=0.01)


def test_a_piece_pasted_at_another_scale_is_still_the_piece(session):
    other = Session(read_scenario("board: {width: 180, height: 120}").scenario)
    other.apply(Paste(session.view))
    assert BOX.used_by(other.view.terrain, other.view.board) == ALL
