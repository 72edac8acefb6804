"""Dead ground from a point, a unit, a zone or a side: as an answer, on an exported map and in a pack."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from PySide6.QtGui import QImage

import jumpline
from jumpline.checks.scenario_checks import find_problems
from jumpline.drawing.dead_ground import dead_ground_marks
from jumpline.drawing.style import map_style
from jumpline.editing import edits
from jumpline.editing.grid_changes import rescale_ground
from jumpline.editing.references import with_references_followed
from jumpline.editing.reframing import reframe
from jumpline.editing.transforms import transform_on_grid
from jumpline.model.entities import Side, Unit, Zone
from jumpline.model.pack_sections import list_sections, sections_of, with_only
from jumpline.model.transform import Transform
from jumpline.model.viewpoint import Viewpoint
from jumpline.problems import InputError
from jumpline.rules.sight.lines import Block, blocks_from
from jumpline.rules.sight.shade import MOVING, shade_from
from jumpline.rules.sight.watchers import eyes_of
from jumpline.session.section_commands import ChooseDeadGround
from jumpline.session.session import Session
from jumpline.session.views import view_as
from reading_pdfs import pdf_text
from samples import scenario

# A wall of houses parts the west, a third of the board, from the east.
FIELD = """\
board: {width: 90, height: 60}
terrain_types: {building: {visibility: 0}}
terrain:
  - {type: building, outline: "28,0 40,0 40,60 28,60"}
sides: [{id: blue, name: Blue}, {id: red, name: Red}]
zones: [{id: east, name: Orchard, side: red, outline: "70,20 80,20 80,40 70,40"}]
units:
  - {id: scouts, name: Scouts, side: blue, figures: [[10, 30]]}
  - {id: picket, name: Picket, side: red, zone: east, figures: [[75, 30], [10, 10]]}
  - {id: later, name: Later, side: blue, size: 3}
"""
HUT = '  - {type: building, outline: "15,20 20,20 20,40 15,40", side: red, secret: true}\n'
SNIPER = "  - {id: sniper, name: Sniper, side: red, secret: true, figures: [[5, 55]]}\n"
AMBUSH = FIELD.replace("terrain:\n", f"terrain:\n{HUT}") + SNIPER
WEST, EAST = 30 / 90, 52 / 90  # a man sees 2 m into the houses


@pytest.fixture
def run(cli):
    def run_on(text, command, *flags):
        Path("a.yaml").write_text(text, "utf-8")
        return cli(command, "a.yaml", *flags)

    return run_on


def session_of(tmp_path, text, side=None):
    (tmp_path / "a.yaml").write_text(text, "utf-8")
    return Session.open(tmp_path / "a.yaml", side)


@pytest.mark.parametrize(
    ("flags", "share"),
    [
        ("--from 10,30", WEST),
        ("--zone east", EAST),
        ("--unit picket", WEST + EAST),
        ("--army red", WEST + EAST),
        ("--army red --side blue", EAST),  # who knows only its zone
    ],
)
def test_the_share_and_the_area_that_are_seen(run, flags, share):
    answer = json.loads(run(FIELD, "sight", *flags.split(), "--json").out)
    area = shapely.geometry.shape(answer["area"])
    assert answer["share"] == pytest.approx(share, abs=0.02)
    assert area.is_valid
    assert area.area / (90 * 60) == pytest.approx(answer["share"], abs=0.002)


def test_the_area_agrees_with_exact_lines():
    path = Path(__file__).parent.parent / "examples" / "sight.yaml"
    area = shapely.geometry.shape(jumpline.sight(jumpline.load(path), (110, 50))["area"])
    points = np.random.default_rng(1).uniform((0, 0), (180, 120), (4000, 2))
    exact = blocks_from(Session.open(path).view, (110, 50), points) == Block.NOTHING
    assert 0.1 < exact.mean() < 0.9
    assert (shapely.intersects_xy(area, *points.T) == exact).mean() > 0.99


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--from 95,5", "The point 95,5 is off the board, which is 90 by 60 game metres."),
        ("--from 5,5 --to 5,61", "The point 5,61 is off the board"),
        ("--unit later", "“Later” has no men at a known place"),
        ("--unit picket --side blue", "“Picket” has no men at a known place"),
        ("--unit sniper --side blue", "There is no unit “sniper”."),
        ("--zone west", "There is no zone “west”."),
        ("--unit scouts --to 5,5", "--to needs --from"),
    ],
)
def test_a_question_that_has_no_answer_says_why(run, flags, message):
    result = run(AMBUSH, "sight", *flags.split())
    assert result.status
    assert message in result.err


def test_lines_in_words_name_what_blocks_them(run):
    out = run(FIELD, "sight", "--from", "10,30", "--to", "20,30", "--to", "60,30").out
    assert out.splitlines()[1:] == ["20,30  10 cm     Seen", "60,30  50 cm     Blocked by “Building” at 18 cm"]


@pytest.mark.parametrize("flags", ["--unit scouts", "--army red", "--from 10,30 --to 25,30"])
def test_secrets_change_no_answer_to_the_other_side(run, flags):
    def answer(text, *side):
        return run(text, "sight", *flags.split(), *side, "--json").out

    assert answer(AMBUSH, "--side", "blue") == answer(FIELD, "--side", "blue")
    assert answer(AMBUSH) != answer(FIELD)


def test_a_great_army_looks_from_a_bounded_number_of_eyes_and_keeps_its_hill():
    figures = tuple(map(tuple, np.random.default_rng(1).uniform(0, 20, (900, 2)).tolist()))
    field = scenario('board: {width: 90, height: 60}\nterrain: [{type: hill, outline: "21,9 22,9 22,10 21,10"}]')
    army = Unit(id="army", side="red", figures=(*figures, (21.5, 9.5), (80, 50)))
    eyes = eyes_of(replace(field, units=(army,)), Side(id="red"))
    assert len(set(eyes)) == 300
    assert {(21.5, 9.5), (80, 50)} <= set(eyes)


def test_hatching_covers_only_the_dead_ground(qapp):
    shade = shade_from(scenario(FIELD), [(10, 30)], MOVING)
    hatching, _edge = dead_ground_marks(shade, map_style("line"))
    assert hatching.bounds().left() == pytest.approx(28.5, abs=1)
    assert hatching.bounds().right() == pytest.approx(90, abs=0.3)


def darkness(name, left, right):
    image = QImage(name).convertToFormat(QImage.Format.Format_Grayscale8)
    return 255 - np.mean([image.pixelColor(x, y).red() for x in range(left, right) for y in range(20, 60)])


@pytest.mark.parametrize("style", ["colour", "line"])
def test_an_exported_map_is_darker_only_where_the_ground_is_dead(run, style):
    flags = ("--style", style, "--board-only", "--width", "900", "--without", "units,grid,labels")
    run(FIELD, "export", "-o", "plain.png", *flags)
    run(FIELD, "export", "-o", "shaded.png", "--dead-ground", "unit:scouts", *flags)
    assert darkness("shaded.png", 20, 200) == darkness("plain.png", 20, 200)
    assert darkness("shaded.png", 500, 700) > darkness("plain.png", 500, 700) + 10


def test_a_map_without_secrets_is_not_shaded_by_them(run):
    for text, name in ((FIELD, "field.png"), (AMBUSH, "ambush.png")):
        run(text, "export", "-o", name, "--width", "300", "--without", "secrets", "--dead-ground", "side:red")
    assert QImage("field.png") == QImage("ambush.png")


def test_the_key_names_the_eye_and_gives_the_share(run):
    run(FIELD, "export", "-o", "a.pdf", "--sections", "map", "--dead-ground", "10,30")
    text = pdf_text(Path("a.pdf"), running_heads=True)
    # He sees 28 m to the houses and, slantwise, a mean of 1.54 m into them, of the table's 90.
    assert all(words in text for words in ("Seen from here", "Dead ground", "67% of the table"))


PACKED = AMBUSH + (
    "pack:\n  sections: [forces, sight]\n  wording: {map.sight.title: 'View of {name}'}\n"
    "  dead_ground: [{unit: sniper}, {unit: picket}, {zone: east}]\n"
)


def document_text(name):
    if name.endswith(".docx"):
        with zipfile.ZipFile(name) as archive:
            return archive.read("word/document.xml").decode()
    return pdf_text(Path(name)) if name.endswith(".pdf") else Path(name).read_text("utf-8")


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.html"])
@pytest.mark.parametrize(("side", "maps"), [("red", {"Sniper", "Picket", "Orchard"}), ("blue", {"Orchard"})])
def test_a_pack_has_the_maps_whose_eyes_its_reader_knows(run, name, side, maps):
    run(PACKED, "export", "-o", name, "--side", side, "--sections", "sight")
    text = document_text(name)
    assert {each for each in ("Sniper", "Picket", "Orchard") if f"View of {each}" in text} == maps


def test_a_view_holds_no_trace_of_a_secret_map():
    choices = "pack: {sections: [forces, sight], titles: {sight: Ambush}, dead_ground: [{unit: sniper}], "
    secret = scenario(AMBUSH + choices + "new_page_before: [sight], wording: {key.sight.eye: Sniper}}")
    assert view_as(secret, "blue").pack == view_as(scenario(FIELD + "pack: {sections: [forces]}"), "blue").pack


def test_a_sides_choice_keeps_the_maps_that_it_cannot_see(tmp_path):
    choices = "pack: {sections: [sight, forces], titles: {sight: Ambush}, dead_ground: [{unit: sniper}]}"
    session = session_of(tmp_path, AMBUSH + choices, "blue")
    session.apply(ChooseDeadGround(Viewpoint(unit="scouts"), True))
    pack = session.scenario.pack
    assert pack.dead_ground == (Viewpoint(unit="sniper"), Viewpoint(unit="scouts"))
    assert pack.titles == (("sight", "Ambush"),)
    with pytest.raises(InputError, match="only the umpire"):
        session.apply(ChooseDeadGround(Viewpoint(at=(5, 5)), True))


def test_a_side_that_adds_a_map_leaves_the_sections_in_their_order(tmp_path):
    session = session_of(tmp_path, AMBUSH + "pack: {sections: [sight, forces], dead_ground: [{unit: sniper}]}", "blue")
    session.apply(ChooseDeadGround(Viewpoint(unit="scouts"), True))
    assert session.scenario.pack.sections == ("sight", "forces")


def test_the_section_is_on_offer_only_with_a_map_and_is_then_printed(tmp_path):
    session = session_of(tmp_path, FIELD + "pack: {sections: [map, forces]}")
    assert "sight" not in [each.name for each in list_sections(session.view)]
    session.apply(ChooseDeadGround(Viewpoint(side="red"), True))
    assert sections_of(session.view) == ("map", "forces", "sight")
    assert sections_of(replace(session.view, pack=with_only(session.view, ["map"]))) == ("map",)
    session.snapshot().write(tmp_path / "b.yaml")
    assert "format: 3" in (tmp_path / "b.yaml").read_text("utf-8")
    assert Session.open(tmp_path / "b.yaml").view.pack.dead_ground == (Viewpoint(side="red"),)


def test_maps_follow_a_new_id_and_go_with_what_is_removed():
    before = scenario(PACKED)
    after = edits.rename(before, before.require(Zone, "east"), "grove")
    after = after.with_list("units", (unit for unit in after.units if unit.id != "sniper"))
    followed = with_references_followed(before, after)
    assert followed.pack.dead_ground == (Viewpoint(unit="picket"), Viewpoint(zone="grove"))


@pytest.mark.parametrize(
    "change",
    [
        lambda field: reframe(field, (100, 70), (-10, -5)),
        lambda field: rescale_ground(field, 200),
        lambda field: transform_on_grid(
            field, {each.uid for each in field.entities()}, Transform(about=(45, 30), scale=(-1, 1)), whole=True
        ),
    ],
)
def test_a_point_keeps_its_place_on_the_map(change):
    after = change(scenario(FIELD + "pack: {dead_ground: [{at: [10, 30]}]}"))
    assert after.pack.dead_ground[0].at == after.require(Unit, "scouts").figures[0] != (10, 30)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{unit: scuots}", "dead_ground: There is no unit “scuots”."),
        ("{unit: later}", "A map of dead ground is left out of the pack. “Later” has no men"),
        ("{at: [200, 5]}", "A map of dead ground is left out of the pack. The point 200,5 is off"),
    ],
)
def test_a_map_that_cannot_be_made_is_reported(entry, message):
    view = view_as(scenario(FIELD + f"pack: {{dead_ground: [{entry}]}}"), None)
    assert any(each.message.startswith(message) for each in find_problems(view))


def test_a_map_from_two_things_is_refused(run):
    result = run(FIELD + "format: 3\npack: {dead_ground: [{unit: scouts, zone: east}]}", "check")
    assert "needs just one of" in result.out + result.err
