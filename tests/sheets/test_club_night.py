"""The packs of a club's game, in which paratroops jump on a garrison that has secrets."""

from dataclasses import replace
from pathlib import Path

import pytest

from jumpline.drawing.lettering import spots
from jumpline.drawing.lettering.names import unit_wording
from jumpline.drawing.marks import Group, Text
from jumpline.exports.giveaways import giveaway_line
from jumpline.i18n import _, speaking
from jumpline.model import measures
from jumpline.model.pack_sections import with_only
from jumpline.model.prose import plain_text
from jumpline.model.sizes import Sizes
from jumpline.session.views import view_as
from jumpline.sheets.blocks import Drawing, Table
from jumpline.sheets.pack.arrivals import deployment
from jumpline.sheets.pack.jump_orders import order_sheets
from jumpline.sheets.pack.setting_up import plan_and_pieces
from reading_sheets import sentences_in
from samples import scenario

PUENTE = (Path(__file__).parent.parent / "faults" / "club" / "puente.yaml").read_text("utf-8")


def seen_by(side, text=PUENTE):
    return view_as(scenario(text), side)


def told(blocks):
    blocks = list(blocks)
    rows = [row for block in blocks if isinstance(block, Table) for row in block.rows]
    cells = [plain_text(cell) for row in rows for cell in (*row.cells, row.remark)]
    return " ".join([*sentences_in(blocks), *cells]).replace("\u00a0", " ")


def only(view, *sections):
    return replace(view, pack=with_only(view, sections))


def texts_in(marks):
    for mark in marks:
        if isinstance(mark, Group):
            yield from texts_in(mark.marks)
        elif isinstance(mark, Text):
            yield mark


def test_the_line_admits_to_the_enemy_units_that_slips_name():
    view = only(seen_by("azul"), "jumps")
    assert "Centinelas" in told(order_sheets(view))
    assert giveaway_line(view) == "The pack for Paracaidistas gives away: names of units (Guarnición)."
    view = only(seen_by("azul", PUENTE.replace("[forces, zones]", "[forces, zones, arrivals]")), "jumps")
    assert "Centinelas" not in told(order_sheets(view))
    assert giveaway_line(view) == "The pack for Paracaidistas tells nothing of the enemy."


def test_the_symbol_in_a_name_is_at_the_end_that_is_next_to_its_unit():
    view = seen_by("rojo")
    sizes, sentries = Sizes.of(view.board), next(unit for unit in view.units if unit.id == "g1")
    wording, site = unit_wording(view, sentries, sizes), sentries.name_site(sizes)
    lot = spots.beside(wording, site, (0.1,))
    assert len(lot.ranked) == 12
    for _cost, index in lot.ranked:
        name = lot.name(index)
        x = name.symbol_at[0]
        assert site[0] - 1.2 * wording.size < x < site[2] + 1.2 * wording.size
        assert abs(name.lines[0].at[0] - x) > (wording.width(wording.text) + 1.68 * wording.size) / 2


def test_deployment_says_whose_turns_are_not_known_and_names_a_zone_once():
    text = told(deployment(seen_by("azul")))
    assert "Guarnición: the units’ turns of arrival are not known" in text
    assert "not known" not in told(deployment(seen_by(None)))
    assert "Zone: Zona de la guarnición" in text
    with speaking("es"):
        assert "Zona: " not in told(deployment(seen_by("azul")))


def test_the_list_places_the_zones_and_entries_that_its_reader_knows():
    red, blue = (told(plan_and_pieces(seen_by(side))) for side in ("rojo", "azul"))
    assert all("Zone: Zona de la guarnición" in text and "43 × 38" in text for text in (red, blue))
    assert "Entry point: Entrada JABALÍ – Guarnición (secret)" in red
    assert "(150, 42)" in red
    assert "JABALÍ" not in blue


def test_secret_pieces_are_totalled_apart_and_kept_off_the_table():
    red, blue = (told(plan_and_pieces(seen_by(side))) for side in ("rojo", "azul"))
    assert "Secret, to keep off the table: Minefield, 1 piece." in red
    assert "Keep it off the table" in red
    assert "Secret, to keep" not in blue


def test_the_spanish_list_repeats_no_word_and_parts_its_points():
    with speaking("es"):
        text = told(plan_and_pieces(seen_by("rojo")))
    assert [each for each in ("Río Añamaza", "Bosque, 2 piezas", "(50; 50), (110; 50)") if each not in text] == []
    assert [each for each in ("Río: ", "Zona: ", "Carretera: ") if each in text] == []


def test_neither_the_plan_nor_a_slips_map_has_the_levels_of_hills():
    view = seen_by("azul")
    for blocks in (plan_and_pieces(view), next(order_sheets(view)).blocks):
        marks, _size = next(block for block in blocks if isinstance(block, Drawing)).draw((180, 120))
        assert [text.text for text in texts_in(marks) if text.face == "italic"] == []


def test_a_slip_says_which_dice_to_roll_and_lists_only_what_may_happen():
    with speaking("es"):
        text = told([next(order_sheets(seen_by("azul")))])
    assert "Tira tres d10 por fila: el de localización (dL)" in text
    assert ("ilesos" in text, "0,00" in text) == (True, False)


@pytest.mark.parametrize(("message", "spanish"), [("Text table", "Tabla"), ("Table", "Mesa")])
def test_a_table_of_text_is_not_the_games_table(message, spanish):
    with speaking("es"):
        assert _(message) == spanish


def test_a_spanish_direction_is_not_a_time_of_day():
    with speaking("es"):
        assert "las 4:30 del reloj" in measures.heading_text(135)
