"""The English and Spanish words of an order of battle. Both are read, whatever the window's language."""

import re
import unicodedata

from jumpline.i18n import N_

FIELDS = {
    "name": N_("Name"),
    "id": N_("Id"),
    "side": N_("Side"),
    "kind": N_("Kind"),
    "size": N_("Size (men)"),
    "mp": N_("Movement points"),
    "division": N_("Formation"),
    "commander": N_("Commander of a formation"),
    "x": N_("x (metres)"),
    "y": N_("y (metres)"),
    "zone": N_("Zone"),
    "entry": N_("Enters at"),
    "arrives": N_("Arrives on turn"),
    "roster": N_("Men’s names or roles"),
    "detail": N_("A column of my own"),
}
REPEATABLE = ("division", "commander", "detail")


def fold_text(text: str) -> str:
    """The text without case, accents or punctuation."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split(", ")}


HEADINGS = _meanings(
    name="name, names, unit, units, unit name, unitname, nombre, unidad, unidades, nombre de la unidad, "
    "nombre de unidad, nombre unidad",
    id="id, code, unit id, unit code, identifier, codigo, identificador, clave",
    side="side, army, faction, belligerent, team, bando, ejercito, faccion, beligerante, equipo",
    kind="kind, type, unit type, troop type, unit kind, arm, branch, tipo, arma, tipo de unidad, tipo de tropa",
    size="size, size men, men, strength, figures, soldiers, bayonets, sabres, "
    "tamano, hombres, efectivos, figuras, soldados",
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
# Likely meanings, which the user is asked to confirm.
HINTS = _meanings(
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
# A heading that names its level: "Formation: Kampfgruppe".
OWN_LEVEL = re.compile(r"(?i)(?:formation|formación) *: *(.+)")
KIND_WORDS = _meanings(
    paratroops="paratroops, paratroop, paratrooper, paratroopers, para, paras, parachute, parachute infantry, "
    "airborne, paracaidistas, paracaidista, paracas",
    infantry="infantry, inf, foot, infanteria",
    cavalry="cavalry, cav, horse, caballeria, cab",
    artillery="artillery, art, arty, guns, artilleria",
    armour="armour, armor, armoured, armored, tank, tanks, blindados, blindado, carros, tanques, acorazados",
    machine_gun="machine gun, machine guns, mg, hmg, mmg, ametralladora, ametralladoras",
    mortar="mortar, mortars, mortero, morteros",
    anti_tank="anti tank, antitank, contracarro, anticarro, antitanque",
    vehicle="vehicle, vehicles, transport, vehiculo, vehiculos, transporte",
    glider="glider, gliders, glider troops, planeador, planeadores, tropas de planeadores",
    engineers="engineers, engineer, eng, sappers, ingenieros, zapadores",
    headquarters="headquarters, hq, cuartel general, cg, plana mayor, mando",
)
# "A" might as well be armour, so a column of initials is always asked about.
INITIALS = {"i": "infantry", "c": "cavalry", "a": "artillery", "p": "paratroops", "e": "engineers"}
TOTAL = re.compile(r"(grand |sub ?)?(totals?|totales|suma?)( .*)?|.* (sub)?total")


def is_heading(cell: str) -> bool:
    return fold_text(cell) in HEADINGS or fold_text(cell) in LEVELS
