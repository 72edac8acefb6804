from games import RAID, outcomes, raid, reopened, unit
from jumpline.assets import shipped
from jumpline.formats.reading import read_file
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.rules.jump.messages import story
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.resolution import resolve_game
from jumpline.session.game_commands import Deploy, NextTurn
from jumpline.session.jump_commands import LockLines, Reveal
from jumpline.session.views import as_file, view_as
from samples import MILL, scenario


def test_a_side_knows_only_what_is_listed():
    view = view_as(scenario(MILL), "blue")
    assert "secret" not in repr(view).lower().replace("secret=false", "")
    assert view.find(Unit, "picket") == Unit(id="picket", side="red", kind="infantry", size=2, zone="village")
    assert view.find(Unit, "reserve") == Unit(id="reserve", side="red", size=4)
    assert view.sides[0].briefing == "Take the mill"


def test_a_side_sees_its_own_secrets_but_not_the_umpires():
    text, _kept = scenario_text(as_file(view_as(scenario(MILL), "red")))
    assert all(word in text for word in ("sniper", "mines", "lair", "tunnel", "SECRET orders"))
    assert not any(word in text for word in ("cache", "umpire", "fog", "jump:", "Take the mill", "relief"))


def test_open_deployment_shows_positions_but_no_secret_unit():
    view = view_as(scenario(MILL.replace("name: Garrison", "deployment: open")), "blue")
    assert [(unit.id, unit.positions) for unit in view.units if unit.side == "red"] == [
        ("picket", ((112, 58), (114, 63))),
        ("reserve", ()),
    ]


def test_hidden_deployment_shows_only_after_the_reveal_and_then_only_where_it_stands():
    session = raid("deploy")
    session.apply(Deploy(unit(session, "picket").moved((5, 0))))
    hidden = view_as(session.scenario, "blue")
    assert [each.positions for each in (*hidden.units, *played(hidden).units) if each.side == "red"] == [()] * 4
    session.apply(Reveal())
    shown = view_as(session.scenario, "blue")
    assert (
        shown.require(Unit, "picket").figures == played(shown).require(Unit, "picket").figures == ((36, 42), (65, 50))
    )


def test_an_enemy_on_the_real_table_never_shows_its_set_up():
    session = raid("lines", "blue")
    for command in (LockLines(enemy_on_table=True), Reveal()):
        session.apply(command)
    assert session.view.require(Unit, "picket").positions == ()


def test_a_unit_is_seen_from_the_turn_on_which_it_arrives():
    session, seen = raid("jump", "blue"), []
    for _turn in range(4):
        patrol = played(session.view).require(Unit, "patrol")
        seen.append((patrol.arrives, len(patrol.positions)))
        session.apply(NextTurn())
    assert seen == [(2, 0), (3, 0), (3, 2), (3, 2)]


def test_the_french_do_not_see_the_late_hussars():
    full = read_file(shipped("scenarios", "quatre-bras.yaml")).scenario
    late = [each for each in full.units if each.arrives > 1 and each.side != "french"]
    assert late and all(each.positions for each in late)
    assert not any(view_as(full, "french").require(Unit, each.id).positions for each in late)


def test_after_the_reveal_a_sides_odds_are_the_umpires_now_and_an_estimate_later():
    open_game = "\n".join(line for line in RAID.splitlines() if "secret: true" not in line or "objectives" in line)
    umpire, blue = (played(raid("jump", viewer, open_game).view) for viewer in (None, "blue"))
    true, seen = (jump_odds(now, now.units[0], now.units[0].jump, jumps=0) for now in (umpire, blue))
    assert (true.men == seen.men).all() and not seen.estimated
    assert jump_odds(blue, blue.units[1], blue.units[1].jump, jumps=0).estimated


def test_a_flown_line_is_public_and_an_unflown_one_is_not():
    session = raid("rolled", "red", RAID.replace("name: Able,", "name: Able, secret: true,"))
    now = played(session.view)
    assert (now.require(Unit, "able").jump.start, now.require(Unit, "baker").jump) == ((30, 40), None)
    assert outcomes(session.view) == ["captured", "captured", "drowned", "unhurt"]
    assert raid("jump", "red", RAID.replace("name: Able,", "name: Able, secret: true,")).view.find(Unit, "able") is None


def test_a_side_learns_what_its_men_met_and_no_more():
    now = played(view_as(reopened(as_file(raid("rolled", "blue").view)), "blue"))
    stories = [story(now, man) for man in resolve_game(now)]
    assert stories[0].endswith("A soldier of Picket takes him prisoner.")
    assert stories[1].endswith("He is taken prisoner.")
    assert stories[2].endswith("Flooded pit. He drowns.")
    assert ("SECRET" in repr(now), len(now.terrain), now.game.seed) == (False, 1, 1)
    assert [each.man for each in now.game.unit("able").landings] == [3]


def test_whether_a_unit_jumps_is_known_to_everyone():
    units = """
  - {id: guard, side: red, kind: paratroops, at: [5, 5]}
  - {id: glider, side: red, kind: infantry, size: 3, jump: {start: [1, 1], heading: 0}}
"""
    seen = reopened(as_file(view_as(scenario(RAID.rstrip() + units), "blue")))
    assert [(each.jumps, each.jump, each.positions) for each in seen.units[-2:]] == [
        (False, None, ()),
        (True, None, ()),
    ]
