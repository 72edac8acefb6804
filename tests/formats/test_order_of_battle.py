import pytest

from jumpline.editing import matching
from jumpline.editing.order_of_battle import add_forces
from jumpline.formats.forces.columns import read_table, table_of
from jumpline.formats.forces.kinds import guess_symbol, read_kind
from jumpline.formats.forces.reading import read_units
from jumpline.formats.forces.tables import Line
from jumpline.i18n import translated
from jumpline.model.unit_kinds import UNIT_KINDS
from jumpline.problems import InputError
from jumpline.session.views import view_as
from samples import MILL, scenario


def roll(text):
    table = read_table(text)
    return read_units(table, table.guesses)


@pytest.mark.parametrize(
    "text",
    [
        'name,kind,size,mp\n"1st, Foot",infantry,1200,7.5\n',
        "Name\tType\tMen\tMP\r\n1st, Foot\tInf.\t1,200\t7,5\r\n",
        "sep=;\nEjército;;;\n\nUnidad;Arma;Efectivos;PM\n1st, Foot;Infantería;1.200;7,5\n;;;\nTotal;;1.200;\n",
        "| name | kind | size | mp |\n|---|---|---|---|\n| 1st, Foot | foot | 1200 | 7.5 |\n",
        'name,kind,size,mp\n"1st,\nFoot",infantry,1200,7.5\nname,kind,size,mp\n,,1200,\n',
    ],
)
def test_usual_tables_read_alike(text):
    assert read_table(text).clear
    assert [(r.name, guess_symbol(r.kind_word), r.size, r.mp) for r in roll(text).unit_rows] == [
        ("1st, Foot", "infantry", 1200, 7.5)
    ]


@pytest.mark.parametrize("x", ["1,500.25", "1.500,25", "1 500,25"])
def test_thousands_with_decimals(x):
    assert roll(f"name;x;y\nA;{x};2\n").unit_rows[0].at == (1500.25, 2)


def test_only_doubtful_columns_are_unclear():
    table = read_table("belligerent,unit_name,type,func,x (cm)\nUS,Fifth,R,I,3\nUS,Sixth,Y,A,4\n")
    found = [(column.field, column.clear) for column in table.columns]
    assert found == [("side", True), ("name", True), ("detail", True), ("kind", False), ("detail", False)]


def test_every_bad_cell_is_reported_with_its_row():
    with pytest.raises(InputError) as error:
        roll("name,size,x,y\nA,ten,1,2\n\nB,12.000,1,\nC,2.5,1,2,9\n")
    assert [problem.line for problem in error.value.problems] == [2, 4, 4, 5, 5]
    assert "could mean 12000 or 12" in str(error.value)


def test_an_open_quotation_mark_does_not_swallow_rows():
    with pytest.raises(InputError, match="never closed"):
        roll('name,size\n"A,1\nB,2\n')


@pytest.mark.parametrize("text", ["hello", "Well, hello.\nYes, you.", MILL])
def test_other_text_is_no_table(text):
    assert not read_table(text).convincing


def test_adding_forces_makes_what_is_missing_and_says_so():
    text = "id,name,side,division,zone,x,y\nable,A,airborne,First,,,\n,B,Maquis,First,Village,5,6\n,B,-,,moon,,\n"
    things, units, notes, *_rest = add_forces(scenario(MILL), roll(text))
    assert [(u.id, u.side, u.division, u.zone, u.strength) for u in units] == [
        ("able-2", "blue", "first", None, 10),
        ("b", "maquis", "first-2", "village", 10),
        ("b-2", "blue", None, None, 10),
    ]
    assert units[1].centre == pytest.approx((5, 6))
    assert things[0].name == "Maquis"
    assert all(word in " ".join(notes) for word in ("Maquis", "moon", "no size", "able"))


def test_a_side_brings_in_only_its_own():
    things, units, notes, *_rest = add_forces(view_as(scenario(MILL), "blue"), roll("name,side\nA,red\nB,US\nC,blue\n"))
    assert [(unit.name, unit.side) for unit in units] == [("B", "blue"), ("C", "blue")]
    assert things == units
    assert "another side: A" in " ".join(notes)


def test_a_hidden_row_still_names_the_side_of_those_below():
    rows = [("Side", "Name", "Men"), ("Blue", "A", "5"), ("Red", "B", "5"), ("", "C", "5")]
    table = table_of([Line(n, row, is_hidden=row[1] == "B") for n, row in enumerate(rows, 1)])
    assert [(each.side, each.name) for each in read_units(table, table.guesses).unit_rows] == [
        ("Blue", "A"),
        ("Red", "C"),
    ]


def test_a_stored_number_settles_whether_a_point_marks_thousands():
    table = table_of([Line(1, ("Name", "Men")), Line(2, ("A", "1.125"), {1: 1.125})])
    with pytest.raises(InputError, match="not a whole number"):
        read_units(table, table.guesses)


def test_the_sizes_beside_a_merged_name_add_up():
    lines = [Line(1, ("Name", "Men")), Line(2, ("A", "1")), Line(3, ("A", "9"), merged=frozenset({0}))]
    table = table_of(lines)
    assert [each.size for each in read_units(table, table.guesses).unit_rows] == [10]


WORDS_FOR_SYMBOLS = {
    "paratroops": "Fallschirmjäger, Paras, Airborne infantry, Para inf",
    "glider": "Airlanding, Glider infantry, Planeadores",
    "infantry": "Line, Grenadiers, Foot dragoons, Infantería de línea, Mil., Gdia., Foot",
    "light_infantry": "Light inf, Lt Inf, Jäger, Voltigeurs, Cazadores, Inf. ligera, Léger",
    "motorised_infantry": "Motorized infantry, Mot. inf, Lorried, Inf. motorizada",
    "armoured_infantry": "Panzergrenadiers, PzGren, Panzer Grenadiers, Mech inf, Armored infantry",
    "mountain_infantry": "Gebirgsjäger, Alpini, Cazadores de montaña",
    "marines": "Royal Marines, Inf. de marina",
    "cavalry": "Horse grenadiers, Drag., Dragones",
    "light_cavalry": "Lt Cav, Hussars, Húsares, Lanc., Chasseurs à cheval, Light dragoons, Cab. ligera",
    "heavy_cavalry": "Cuirassiers, Hvy Cav, Coraceros, Cor.",
    "reconnaissance": "Recce, Scouts, Exploradores",
    "armour": "Tank, Light tanks, Carros",
    "armoured_cars": "Armored car, Armd cars, Autoametralladoras",
    "artillery": "Foot arty, Heavy guns, Batería",
    "horse_artillery": "Horse arty, RHA, Horse battery, Art. a caballo",
    "self_propelled_artillery": "SP guns, SPG, Art. autopropulsada",
    "rockets": "Rocket troop, Nebelwerfer, Lanzacohetes",
    "anti_tank": "AT, A/T, Anti-tank artillery",
    "anti_aircraft": "AA, Flak, LAA, HAA battery, Artillería antiaérea",
    "machine_gun": "Heavy machine gun, MMG",
    "engineers": "Zap., Parachute engineers",
    "headquarters": "HQ, Artillery HQ",
    "signals": "Sigs, Signal section, Comunicaciones",
    "medical": "Medics, Field ambulance, Sanitarios",
    "supply": "Baggage, Supply column, Suministros",
    "aircraft": "Bombers, Aviación",
    "boats": "Landing craft, Lanchas",
    "wargs": "Wargs",
    "men_at_arms": "Men at arms",
}


@pytest.mark.parametrize("symbol", WORDS_FOR_SYMBOLS)
def test_an_authors_word_stays_and_gets_a_symbol(symbol):
    words = WORDS_FOR_SYMBOLS[symbol].split(", ")
    units = add_forces(scenario(MILL), roll("Name,Men,Type\n" + "".join(f"a,5,{word}\n" for word in words))).units
    assert [(unit.kind, unit.symbol_name, unit.details) for unit in units] == [(word, symbol, {}) for word in words]


def test_our_own_name_for_a_kind_gives_that_kind():
    wanted = {word: kind for kind, title in UNIT_KINDS.items() for word in (kind, title, translated(title, "es"))}
    wanted |= {"Inf.": "infantry", "C": "cavalry", "paratrops": "paratroops", "Paratroopers": "paratroops"}
    assert {word: read_kind(word)[:2] for word in wanted} == {word: (kind, None) for word, kind in wanted.items()}


def test_the_work_of_matching_grows_with_the_rows(monkeypatch):
    folded = []
    fold = matching.fold_text
    monkeypatch.setattr(matching, "fold_text", lambda text: folded.append(text) or fold(text))
    text = "Brigade,Name,Men\n" + "".join(f"No. {n},Foot,5\n" for n in range(1000))
    units = add_forces(scenario(MILL), roll(text)).units
    assert [unit.id for unit in units] == ["foot", *(f"foot-{n}" for n in range(2, 1001))]
    assert len(folded) < 10 * len(units)
