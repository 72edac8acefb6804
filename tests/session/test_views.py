from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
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
