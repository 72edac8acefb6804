"""A pack's maps are drawn again only for a change that shows on them."""

from dataclasses import replace

import pytest

from jumpline.formats.reading import read_scenario
from jumpline.session.views import view_as
from jumpline.sheets.pack import contents
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pack.paper import pack_pages

pytestmark = pytest.mark.usefixtures("qapp")

FIELD = """
board: {width: 187, height: 93}
sides: [{id: red}, {id: blue}]
terrain: [{type: woods, outline: '9,9 40,9 40,40'}]
objectives: [{id: gold, at: [50, 50], side: red, secret: true}]
background: A field.
pack: {sections: [map, situation]}
"""


def test_only_what_shows_on_the_map_has_it_drawn_again(monkeypatch):
    def is_drawn(side=None, **pack):
        drawn.clear()
        pack_pages(Edition(view_as(replace(scenario, pack=replace(scenario.pack, **pack)), side)))
        return bool(drawn)

    drawn, draw, scenario = [], contents.map_within, read_scenario(FIELD).scenario
    monkeypatch.setattr(contents, "map_within", lambda *given: drawn.append(given) or draw(*given))
    assert is_drawn()
    assert not is_drawn(accent="#112233", titles=(("situation", "History"),), map_place="bottom")
    assert is_drawn("blue")
    assert is_drawn(style="line")
    assert is_drawn(not_in_key=("woods",))
    assert is_drawn(language="es")
    assert is_drawn(titles=(("map", "The field"),))
    scenario = replace(scenario, background="A wide field.")
    assert not is_drawn()
    scenario = replace(scenario, terrain=())
    assert is_drawn()
