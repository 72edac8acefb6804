"""The English and Spanish words of an order of battle. Both are read, whatever the window's language."""

import re
import unicodedata

from jumpline.i18n import N_

FIELDS = {
    "name": N_("Name"),
    "id": N_("Id"),
    "side": N_("Side"),
    "kind": N_("Kind"),
    "symbol": N_("Symbol"),
    "size": N_("Size"),
    "counted_in": N_("Counted in"),
    "pieces": N_("Guns or vehicles"),
    "stands": N_("Stands"),
    "shown_as": N_("Shown as"),
    "frontage_each": N_("Frontage each (metres)"),
    "mp": N_("Movement points"),
    "division": N_("Formation"),
    "commander": N_("Commander of a formation"),
    "x": N_("x (metres)"),
    "y": N_("y (metres)"),
    "zone": N_("Zone"),
    "entry": N_("Enters at"),
    "arrives": N_("Arrives on turn"),
    "roster": N_("Men’s names or roles"),
    "echelon": N_("Echelon"),
    "secret": N_("Secret"),
    "objective": N_("Objective"),
    "drop": N_("Drop method"),
    "starts": N_("Starts"),
    "cargo": N_("Cargo"),
    "containers": N_("Containers"),
    "detail": N_("A column of my own"),
}
# How a unit stands on the map. Our own export writes these, and nobody is asked about them.
MAP_FIELDS = {
    "figures": N_("Map: figures"),
    "facing": N_("Map: facing"),
    "footprint": N_("Map: frontage and depth"),
    "jump": N_("Map: jump line"),
    "group": N_("Map: group"),
    "show_name": N_("Map: name shown"),
    "name_offset": N_("Map: place of name"),
    "board": N_("Map: board and scale"),
}
BLANKS = {"", "-", "–", "—", "n/a"}
DITTOS = {'"', "''", "”", "“", "〃", "»", "ditto", "do.", "id.", "íd.", "idem", "ídem"}
REPEATABLE = ("division", "commander", "pieces", "detail")
OWN_TEXT = ("pieces", "detail")  # whose cells stay with a unit as the author's own


def fold_text(text: str) -> str:
    """The text without case, accents or punctuation."""
    if text.isascii():
        return " ".join(re.findall("[a-z0-9]+", text.lower()))
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


def by_word(**words: str) -> dict[str, str]:
    """The meaning of each word, given each meaning's words between commas."""
    return {word: meaning for meaning, listed in words.items() for word in listed.split(", ")}


HEADINGS = by_word(
    name="name, names, unit, units, unit name, unitname, nombre, unidad, unidades, nombre de la unidad, "
    "nombre de unidad, nombre unidad",
    id="id, code, unit id, unit code, identifier, codigo, identificador, clave",
    side="side, army, faction, belligerent, team, bando, ejercito, faccion, beligerante, equipo",
    kind="kind, type, unit type, troop type, unit kind, arm, branch, tipo, arma, tipo de unidad, tipo de tropa",
    size="size, size men, men, strength, figures, soldiers, bayonets, sabres, models, miniatures, figs, "
    "tamano, hombres, efectivos, figuras, soldados, miniaturas",
    mp="mp, movement, move, movement points, pm, movimiento, puntos de movimiento",
    division="division, brigade, corps, formation, wing, div, bde, brigada, cuerpo, cuerpo de ejercito, formacion, ala",
    entry="entry, entry point, enters at, entrada, punto de entrada, entra por",
    roster="roster, men s names or roles, roles, nombres o puestos de los hombres, puestos",
    x="x, x m, x metres, x meters, x metros, pos x",
    y="y, y m, y metres, y meters, y metros, pos y",
    zone="zone, deployment zone, zona, zona de despliegue",
    arrives="arrives, arrival, arrives on turn, arrival turn, llega, llegada, turno de llegada, llega en el turno, "
    "llega en turno",
)
# These are as often the author's own columns, so each has its meaning only if its cells agree.
LESSER_HEADINGS = by_word(
    arrives="turn, turno",
    symbol="symbol, simbolo",
    counted_in="counted in, se cuenta en, contado en, contada en",
    stands="stands, bases, peanas, no of stands, no of bases, number of stands, number of bases, n de peanas, "
    "no de peanas, numero de peanas",
    shown_as="shown as, se muestra como, mostrar como",
    frontage_each="frontage each, frontage each metres, frontage each m, frente por cada uno metros",
    echelon="echelon, escalon",
    secret="secret, secreto, secreta",
    objective="objective, objetivo",
    drop="drop, drop method, metodo de lanzamiento",
    starts="starts, empieza",
    cargo="cargo, carga",
    containers="containers, contenedores",
    figures="map figures, mapa figuras",
    facing="map facing, mapa orientacion",
    footprint="map frontage and depth, mapa frente y fondo",
    jump="map jump line, mapa linea de salto",
    group="map group, mapa grupo",
    show_name="map name shown, mapa nombre visible",
    name_offset="map place of name, mapa lugar del nombre",
    board="map board and scale, mapa tablero y escala",
)
# A column of numbers under one of these gives the size of a unit that has no other.
PIECES = re.compile(
    r"(?:(?:no|n|number|numero) (?:of |de )?)?(guns|cannons?|pieces|vehicles|tanks|canones|piezas|vehiculos|carros)"
)
# A heading still counts heads with these in it: "Models in each", "No. of men".
FILLERS = {
    "no",
    "number",
    "of",
    "in",
    "each",
    "per",
    "unit",
    "total",
    "n",
    "numero",
    "de",
    "en",
    "cada",
    "por",
    "unidad",
}
# Likely meanings, which the user is asked to confirm.
HINTS = by_word(
    name="title",
    side="nation, nationality, country, player, force, nacion, pais, jugador",
    kind="class, role, func, function, clase, funcion",
    size="number, count, qty, quantity, troops, fuerza, numero, cantidad, tropas",
    mp="speed, mov, velocidad",
    division="division, brigade, corps, formation, command, div, brigada, cuerpo, formacion",
    zone="deployment, area, despliegue",
    arrives="turn, turno",
)
# Each is the unit itself in one table, and a formation of units in another.
LEVELS = {"regiment", "battalion", "company", "squadron", "platoon", "section", "squad", "troop", "battery"} | {
    *("regimiento", "batallon", "compania", "escuadron", "seccion", "peloton", "escuadra", "bateria")
}
RANKS = {
    word: rank
    for rank, listed in enumerate(
        (
            "corps cuerpo",
            "division div",
            "brigade brigada bde",
            "regiment regimiento",
            "battalion batallon",
            "company compania",
        ),
        1,
    )
    for word in listed.split()
}
COMMANDERS = {"commander", "general", "leader", "officer", "cdr", "comandante", "jefe", "mando", "oficial"}
# Numbers under these are never a unit's size.
RATED = re.compile(
    r"\b(points?|pts?|costs?|quality|morale|rating|grade|guns|bases|stands|range|notes?|id|type"
    r"|puntos|coste?s?|calidad|moral|canones|piezas|peanas|alcance|notas?|tipo)\b"
)
LENGTHS = re.compile(
    r"\b(k?m|cm|mm|ft|yds?|(kilo)?met(re|er|ro)s?|miles?|yards?|paces?|feet|inch(es)?|radius|diameter|distance|length"
    r"|width|depth|height|frontage|millas?|yardas?|pasos|pies|pulgadas?|radio|diametro|distancia|longitud|ancho|fondo"
    r"|altura|frente)\b"
)
# A heading that names its level: "Formation: Kampfgruppe".
OWN_LEVEL = re.compile(r"(?i)(?:formation|formación) *: *(.+)")
# A heading that is the author's own, though it reads like one of ours: "Own column: Type".
OWN_COLUMN = re.compile(r"(?i)(?:own column|columna propia) *: *(.+)")
# An own column that every side may see: "Weapons (seen by all)".
PUBLIC_COLUMN = re.compile(r"(?i)(.+) \((?:seen by all|visible para todos)\)")
NO_SIDE = ("(no side)", "(sin bando)")
TOTAL = re.compile(r"(grand |sub ?)?(totals?|totales|suma?)( .*)?|.* (sub)?total")


def is_heading(cell: str) -> bool:
    return fold_text(cell) in HEADINGS or fold_text(cell) in LEVELS


def meaning_of_heading(heading: str) -> str | None:
    """The field that a heading surely names, if any."""
    folded = fold_text(heading)
    bare = " ".join(word for word in folded.split() if word not in FILLERS)
    counts_heads = HEADINGS.get(bare) == "size" and bare != "size"
    return "size" if counts_heads else HEADINGS.get(folded)
