import difflib
import re
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpline.editing import edits, forces, outlines
from jumpline.editing.outlines import Vertex
from jumpline.editing.taking.copying import copy_things
from jumpline.editing.taking.take import take
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import scenario_text, with_types_declared, write_file
from jumpline.model.entities import Area, JumpLine, Label, Named, Shape, Unit
from jumpline.model.geometry import Polyline
from jumpline.model.terrain_types import TerrainType
from jumpline.session.views import as_file, view_as
from samples import BOARD, FAULTS, MILL, scenario

BLOCK_STYLE = """\
---
# keep: head
Name: Año   # keep: name
board:
    height: 120
    # keep: inside board
    width: 180
extra:
  nested: [1, 2]
background: >
  Folded
  text.

terrain:
# keep: first wood
-   outline:
    - [10, 10]   # corner
    - [60, 10]
    - [60, 40]
    - [10, 10]
    type: Woods

# keep: road
-
    type: road
    path: "0,50 180,50"
    width: 2,5
sides: [  # keep: sides
  {id: blue},  # keep: after blue
  {id: red, name: 'Red'},
]
units:
  - name: Able
    id: able
    side: blue
    zone:
    figures: 5,5 6,6
  - secret: yes  # why
    id: baker
    figures:
      - [1, 1]  # gate
      - [2, 2]
    side: red
labels: []  # keep: labels
# keep: tail"""
ANCHORED = """\
board: &table {width: 180, height: 120}
extra: !mine 1
background: |  # keep: beside a block
  Old text.
terrain: &map  # keep: beside an anchor
  # keep: north wood
  - &wood {type: woods, outline: "0,0 9,0 9,9"}
sides: !!seq
- id: blue
  briefing: >-  # why
    Go
    on.
units: &all
  - &first
    id: able
    figures: &men
      - [1, 1]
      - [2, 2]
"""
FLOW_STYLE = '{"board": {"width": 90, "height": 60}, "extra": 1, "units": [{"id": "a", "at": [1, 2]}], "sides": []}'


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def saved(source, changed):
    text, kept = scenario_text(changed, source)
    assert kept
    return text


def test_a_save_adds_the_types_in_use_and_the_rules_and_then_nothing_more():
    source = read_scenario(MILL)
    text = saved(source, source.scenario)
    assert all(line.startswith("+") for line in changed_lines(MILL, text))
    data = yaml.safe_load(text)
    assert list(data["terrain_types"]) == ["woods", "secret-mines", "open", "river", "bridge"]
    assert data["rules"]["wounds_to_kill"] == 3
    again = read_scenario(text)
    assert saved(again, again.scenario) == text


def test_moving_one_unit_changes_only_its_lines():
    source = read_scenario(BLOCK_STYLE)
    moved = edits.move(source.scenario, {source.scenario.units[1].uid}, (10, 0.5))
    assert changed_lines(saved(source, source.scenario), saved(source, moved)) == [
        "-       - [1, 1]  # gate",
        "+       - [11, 1.5]  # gate",
        "-       - [2, 2]",
        "+       - [12, 2.5]",
    ]


def test_a_comment_moves_with_its_entry():
    source = read_scenario(MILL)
    text = saved(source, edits.restack(source.scenario, {source.scenario.terrain[2].uid}, up=False, fully=True))
    assert "# bottom to top\n  # The crossing\n  - {type: river" in text


TEXTS = st.text(max_size=12).map(str.strip) | st.sampled_from(
    ["no", "045", "a: b", "x # y", "one\n  two\n\nthree", "- a"]
)


@st.composite
def edited(draw, start):
    for _step in range(draw(st.integers(1, 6))):
        things = list(start.entities())
        thing = draw(st.sampled_from(things)) if things else None
        options = [
            lambda s: replace(s, name=draw(TEXTS), background=draw(TEXTS)),
            lambda s: replace(s, board=replace(s.board, cell=5, width=200.5), wind=replace(s.wind, towards="random")),
            lambda s: replace(s, rules=replace(s.rules, wind_3=(1, 3))),
            lambda s: edits.add(s, Label(text=draw(TEXTS) or "x", at=(1e-7, -2))),
            lambda s: edits.add(s, Shape(type="marsh", outline=Polyline([(0, 0), (5, 0), (5, 5.25)]))),
            lambda s: edits.with_type(s, TerrainType(id="woods", difficulty=4, colour="#112233")),
        ]
        if thing:
            options += [
                lambda s, t=thing: edits.remove(s, {t.uid}),
                lambda s, t=thing: edits.move(s, {t.uid}, (1.5, -2)),
                lambda s, t=thing: edits.restack(s, {t.uid}, up=draw(st.booleans()), fully=True),
                lambda s, t=thing: as_file(take(view_as(s, None), copy_things(s, {t.uid}), (1, 1)).view),
            ]
        if isinstance(thing, Named):
            options += [lambda s, t=thing: edits.update(s, t.uid, name=draw(TEXTS))]
            options += [
                lambda s, t=thing: edits.rename(s, t, edits.free_id("n", {each.id for each in s.all_of(type(t))}))
            ]
        if isinstance(thing, Area):
            grown = outlines.with_vertex(thing, Vertex(0, 1), (draw(st.integers(200, 10**6)) / 7, 77), insert=True)
            if len(set(grown.polylines[0])) == len(grown.polylines[0]):
                options += [lambda s, t=grown: edits.substitute(s, {t.uid}, lambda _old: [t])] * 3
        if isinstance(thing, Unit):
            for new in (
                thing.unplaced(),
                forces.with_strength(start.board, thing, draw(st.integers(1, 4))),
                replace(thing, secret=not thing.secret, jump=None if thing.jump else JumpLine(start=(1, 2), heading=3)),
            ):
                options += [lambda s, t=new: edits.substitute(s, {t.uid}, lambda _old: [t])] * 2
        start = draw(st.sampled_from(options))(start)
    return start


@pytest.mark.parametrize("text", [MILL, BLOCK_STYLE, FLOW_STYLE, ANCHORED], ids=["mill", "block", "flow", "anchored"])
@settings(max_examples=70)
@given(data=st.data())
def test_comments_order_and_unknown_keys_survive_any_edits(text, data):
    source = read_scenario(text)
    changed = data.draw(edited(source.scenario))
    written = saved(source, changed)
    assert read_scenario(written).scenario == with_types_declared(changed)
    assert read_scenario(scenario_text(changed)[0]).scenario == with_types_declared(changed)
    for comment in re.findall(r"# (?:keep:|The|a stiff|bottom).*", text):
        assert comment in written
    before, after = yaml.load(text, yaml.BaseLoader), yaml.load(written, yaml.BaseLoader)
    assert [key for key in after if key in before] == [key for key in before if key in after]
    assert [after.get(key) for key in ("extra", "weather")] == [before.get(key) for key in ("extra", "weather")]


def test_a_change_inside_an_alias_rewrites_the_file_with_a_warning_and_a_backup(tmp_path):
    path = tmp_path / "a.yaml"
    text = BOARD + "# note\nextra: 1\nunits:\n  - {id: a, at: &here [1, 2], mood: calm}\n  - {id: b, at: *here}\n"
    path.write_text(text)
    source = read_file(path)
    warning = write_file(path, edits.move(source.scenario, {source.scenario.units[0].uid}, (5, 5)), source)
    assert "a.yaml.bak" in warning.message
    assert (tmp_path / "a.yaml.bak").read_text() == text
    data = yaml.safe_load(path.read_text())
    assert (data["extra"], data["units"]) == (1, [{"id": "a", "at": [6, 7], "mood": "calm"}, {"id": "b", "at": [1, 2]}])


def test_windows_line_ends_are_kept(tmp_path):
    source = read_scenario(MILL.replace("\n", "\r\n"))
    write_file(tmp_path / "a.yaml", source.scenario, source)
    data = (tmp_path / "a.yaml").read_bytes()
    assert data.count(b"\n") == data.count(b"\r\n")


def test_other_programs_read_our_text_as_text():
    text, _kept = scenario_text(scenario("name: '045'\nsides: [{id: no, name: '12:30'}]"))
    data = yaml.safe_load(text)
    assert (data["name"], data["sides"]) == ("045", [{"id": "no", "name": "12:30"}])


def test_an_anchored_list_keeps_its_own_keys_and_a_block_its_comment():
    source = read_file(FAULTS / "anchored-list.yaml")
    road = Shape(type="road", path=Polyline([(0, 0), (9, 9)]), width=3)
    text = saved(source, replace(edits.add(source.scenario, road), background="New\ntext."))
    assert all(
        part in text for part in ("background: |  # keep me\n  New", "model: my resin trees", "# north wood", "&map")
    )


def test_own_keys_in_a_game_stay_with_their_unit():
    source = read_scenario(
        MILL + "game:\n  units:\n    - {id: able, moved: 1}\n    - {id: picket, moved: 1, ammo: 3}\n"
    )
    game = source.scenario.game
    text = saved(source, replace(source.scenario, game=replace(game, units=(replace(game.units[1], moved=2),))))
    assert "{id: picket, moved: 2, ammo: 3}" in text
