"""Each side's order sheet, read in the PDF."""

from pathlib import Path

import pdfplumber
import pytest

from samples import ORDERS

GAME = """\
game:
  turn: 3
  step: moves
  past: [{turn: 1}]
  divisions: [{id: first, objective: west}]
  orders: [{unit: guns, objective: east, turn: 4}, {division: light, objective: ford, turn: 5}]
"""


@pytest.fixture
def printed(cli):
    def run(text, *flags):
        Path("a.yaml").write_text(text, "utf-8")
        result = cli("template", "a.yaml", "--kind", "orders", *flags, "-o", "out.pdf")
        assert (result.status, result.err) == (0, "")
        with pdfplumber.open("out.pdf") as pdf:
            assert all(word["bottom"] < page.height - 20 for page in pdf.pages for word in page.extract_words())
            return [" ".join(page.extract_text(use_text_flow=True).split()) for page in pdf.pages]

    return run


def test_each_side_has_a_page_of_its_own_formations_and_objectives(printed):
    british, french = printed(ORDERS)
    assert "First Cole East from turn ____" in british
    assert "Light East with First" in british
    assert "West 2 cm from the west edge, 30 cm from the south edge" in british
    assert "Guard SECRET ford" in french
    assert not any(word in british for word in ("SECRET", "Guard", "Foot"))
    assert printed(ORDERS, "--side", "red") == [french]


def test_it_says_when_each_turns_orders_take_effect(printed):
    assert "Given on turn Takes effect on turn 1 1 2 4 3 5 4 6 5 – 6 –" in printed(ORDERS)[0]
    assert "takes effect on the turn on which it is given" in printed(ORDERS.replace("delay: 2", "delay: 0"))[0]


def test_in_a_game_it_has_the_orders_on_their_way_but_no_secret_of_the_enemys(printed):
    british, _french = printed(ORDERS + GAME)
    assert all(part in british for part in ("on turn 3", "First Cole West", "Guns West with First East from turn 4"))
    assert "SECRET" not in british
    assert printed(ORDERS + GAME, "--side", "blue") == [british]


def test_a_large_army_and_a_long_run_of_changes_lose_nothing(printed):
    units = "".join(f"  - {{id: u{n}, name: Unit{n}., side: blue, size: 9, mp: 8}}\n" for n in range(30))
    orders = ", ".join(f"{{unit: u0, objective: west, turn: {turn}}}" for turn in range(2, 16))
    text = " ".join(printed(f"{ORDERS}{units}game: {{turn: 1, step: moves, orders: [{orders}]}}", "--side", "blue"))
    assert all(f"Unit{n}." in text for n in range(30))
    assert all(f"West from turn {turn} " in text for turn in range(2, 16))


def test_it_is_printed_in_spanish_and_in_inches(printed):
    british, _french = printed(ORDERS.replace("cell: 100", "cell: 100, table_unit: in"), "--lang", "es")
    assert ("2 turnos después de darse" in british, " cm " in british) == (True, False)


def test_paratroops_alone_have_no_orders_to_print(cli):
    Path("a.yaml").write_text("board: {width: 90, height: 60}\nunits: [{id: a, kind: paratroops, size: 4}]", "utf-8")
    assert "no formations or marching units" in cli("template", "a.yaml", "--kind", "orders", "-o", "out.pdf").err


def test_the_pack_states_the_delay(cli):
    Path("a.yaml").write_text(ORDERS, "utf-8")
    cli("export", "a.yaml", "-o", "out.html")
    assert "An order takes effect 2 turns after it is given." in Path("out.html").read_text("utf-8")


def test_every_page_of_orders_has_the_columns_headings(printed):
    units = "".join(f"  - {{id: u{n}, name: Unit{n}., side: blue, size: 9, mp: 8}}\n" for n in range(40))
    pages = printed(ORDERS + units, "--side", "blue")
    assert [page.count("Formation or unit Objective New objectives") for page in pages] == [1, 1, 1]
