"""What programs may rely on, as plain data. `python tests/interface.py` prints it, to be kept with each release."""

import contextlib
import inspect
import io
import json
import os
import shlex
import shutil
import tempfile
import warnings
from pathlib import Path

import jumpline
from jumpline.assets import shipped
from jumpline.cli.commands import COMMANDS
from jumpline.cli.main import _editor_parser, command_parser, main

# A record holds what each of these gave, by its text. So calls are added, but they and their inputs never change.
CALLS = (
    "check la-fiere.yaml odd.yaml",
    "drop la-fiere.yaml --unit able --at -3,20 --side us",
    "odds la-fiere.yaml --unit able --start 140,100 --heading 90 --wind 30 --force II",
    "plan la-fiere.yaml --unit able --objective manor --within 20 --zone manor-grounds",
    'jump la-fiere.yaml --unit able --dice "4,7,2 10,10,10"',
    "jump odd.yaml --all --dice '1,1,1 9,1,1'",
    "jump la-fiere.yaml --all --seed 1",
    "reach quatre-bras.yaml --unit lancers",
    "template --kind compass --case a --cell-mm 30 --grey --paper letter -o t.svg",
    "export la-fiere.yaml -o place.geojson",
    "export la-fiere.yaml -o map.png --width 200 --difficulty --side german",
    "import place.geojson --rotate 10 --scale 100 -o place.yaml",
    "drop tables.yaml --unit horsa --at 20,20",
    "odds yard.yaml --unit able --objective well --within 7 --by walk",
    "odds yard.yaml --unit able --each",
    "odds yard.yaml --all --objective well",
    "odds tables.yaml --unit horsa",
    "odds tables.yaml --unit stores",
    "odds tables.yaml --all",
    "odds yard.yaml --all --unseen",
    "plan tables.yaml --unit horsa",
    "plan yard.yaml --unit able --most-drowned 1",
    "plan yard.yaml --all --each --pin baker --apart 2 --most-drowned 1 --most-killed 1 --most-captured 2",
    "defend yard.yaml --unit able --objective well --within 7",
    "defend yard.yaml --all --together 4 --pin baker",
    "defend yard.yaml --all --cover",
    "balance yard.yaml --unit able --objective well --within 7 --what-if",
    "balance quatre-bras.yaml --all",
    "balance tables.yaml --unit stores --need 1",
    "jump tables.yaml --all --seed 1",
    "jump tables.yaml --unit horsa --dice 3@90",
    "jump tables.yaml --unit stores --dice 'hit 2@180'",
    "jump game.yaml --all",
    "jump game.yaml --unit able --side red",
    "reach tables.yaml --unit picket",
    "survey yard.yaml --start 2,2 --objective well --attacker blue",
    "sight yard.yaml --from 2,2 --to 20,10 --to 5,5",
    "sight yard.yaml --unit picket --side red",
    "sight yard.yaml --zone yard",
    "sight yard.yaml --army red",
    "export yard.yaml -o out.png --width 100 --dead-ground unit:picket",
    "template --kind reach --grid hex_flat --mp 2 --true-scale -o t.pdf",
    "template --kind half-wheel --fit --numbering '1 2 3 4 5 6 7 8' -o t.pdf",
    "template --kind wheel -o t.pdf",
    "template --kind jump --scale 200 -o t.pdf",
    "template tables.yaml --kind jump --drop hex_drift -o t.pdf",
    *(f"export yard.yaml -o out.{ending}" for ending in ("yaml", "yml", "geojson", "xlsx", "csv", "docx")),
    *(f"export yard.yaml -o out.{ending} --width 100 --style line" for ending in ("png", "jpg", "jpeg", "svg")),
    "export yard.yaml -o out.uvtt --px-per-inch 10 --board-only --without grid,units --public",
    "export yard.yaml -o out.pdf --sections forces,victory --paper a5",
    "export yard.yaml -o out.pdf --sections map",
    "export yard.yaml -o out.pdf --handout",
    "export yard.yaml -o out.pdf --true-scale --part A1-B2",
    "export game.yaml -o out.pdf --report",
    "export game.yaml -o out.png --played --width 100",
    "forces forces.csv --into yard.yaml --join red --column remark=detail -o more.yaml",
    "import --elevation hill.asc --hill-step 10 -o hill.yaml",
    "import place.geojson --playable 50 --houses few --no-modern -o place.yaml",
    "result ended.yaml",
    "result game.yaml --side red",
    "result ended.yaml --public",
    "fit yard.yaml --collection box.yaml -o fitted.yaml",
    "generate --table 60x60 --seed 2 -o made.yaml",
)
PYTHON_CALLS = (
    "drop(yard, 'able', (12, 8))",
    "odds(yard, 'able', objective='well', within=7, by='walk')",
    "odds(tables, 'horsa')",
    "odds(tables, 'stores')",
    "odds_all(yard, each=True)",
    "search(yard, 'able', objective='well')",
    "plan_all(yard, pinned=['baker'], apart=2, most={'drowned': 1})",
    "defend(yard, 'able', objective='well', together=4)",
    "defend(yard, cover=True)",
    "balance(yard, 'able', objective='well', within=7)",
    "balance(load('quatre-bras.yaml'))",
    "resolve(yard, 'able', dice=[(7, 1, 1), (10, 10, 10)])",
    "resolve(load('odd.yaml'), 'a', seed=1)",
    "resolve(tables, 'horsa', dice=['3@90'])",
    "resolve(tables, 'stores', seed=1)",
    "reach(tables, 'picket')",
    "survey(yard, start=(2, 2), objective='well', attacker='blue')",
    "sight(yard, (2, 2), [(20, 10)])",
    "sight(yard, unit='picket')",
    "result(load('ended.yaml'))",
    "fit(tables, 'box.yaml')",
    "generate(table='60x60', seed=2)",
)
ODD = """\
board: {width: 5, height: 20}
own_key: 1
units: [{id: a, side: s, size: 2, jump: {start: [1, 9], heading: 90}}, {id: b, at: [2, 9]}]
sides: [{id: s}]
"""
YARD = """\
board: {width: 30, height: 20}
wind: {towards: 180, force: 0}
terrain: [{type: sea, outline: "24,0 30,0 30,20 24,20"}]
rules: {capture_radius: 3}
sides: [{id: blue}, {id: red}]
zones: [{id: yard, side: red, outline: "12,8 17,8 17,12 12,12"}]
objectives: [{id: well, at: [14, 10]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, objective: well, jump: {start: [6, 10], heading: 90}}
  - {id: baker, side: blue, kind: paratroops, size: 1, objective: well, jump: {start: [6, 16], heading: 90}}
  - {id: picket, side: red, zone: yard, mp: 4, figures: [[12, 8]]}
"""
TABLES = """\
format: 2
board: {width: 60, height: 40, cell: 5, grid: hex_pointy}
wind: {towards: 90, force: 1}
drop_methods: {pod: {each: unit, on_target: 1/3, distance: d6}}
sides: [{id: blue}, {id: red}]
objectives: [{id: gate, at: [50, 30]}]
units:
  - {id: horsa, side: blue, kind: glider, size: 2, drop: pod, containers: 1, jump: {start: [20, 20], heading: 90}}
  - {id: stores, side: blue, kind: paratroops, size: 2, drop: scatter_d6, cargo: true,
     jump: {start: [30, 20], heading: 0}}
  - {id: picket, side: red, at: [10, 10], mp: 2, objective: gate}
"""
GAME = YARD + "game: {turn: 1, stage: jump, side: blue, units: [{id: able, dice: '7,1,1 1,1,1'}]}\n"
ENDED = YARD + "game: {result: {winner: red, note: Close, losses: [{unit: able, dead: 1}]}}\n"
FORCES = "Company,Name,Kind,Size,Remark\nFirst,Reserve,hussars,8,fresh\n"
HILL = "ncols 21\nnrows 21\nxllcenter -1.36\nyllcenter 49.4\ncellsize 0.0002\n" + "\n".join(
    " ".join(str(140 - 2 * abs(column - 10) - 2 * abs(row - 10)) for column in range(21)) for row in range(21)
)
INPUTS = {
    "odd.yaml": ODD,
    "yard.yaml": YARD,
    "tables.yaml": TABLES,
    "game.yaml": GAME,
    "ended.yaml": ENDED,
    "forces.csv": FORCES,
    "hill.asc": HILL,
    "box.yaml": "pieces: [{id: wood, type: woods, size: [10, 8]}]\n",
}


def keys_in(value, path=""):
    """Every path through some JSON, with the kind of value at its end."""
    if isinstance(value, dict):
        return {key for name, each in value.items() for key in keys_in(each, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for each in value for key in keys_in(each, f"{path}[]")}
    return {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def json_keys(call):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        status = main([*shlex.split(call), "--json"])
    return [f"status {status}", *sorted(keys_in(json.loads(out.getvalue())))]


def returned_keys(call):
    names = {name: getattr(jumpline, name) for name in jumpline.__all__}
    scenarios = {name: jumpline.load(f"{name}.yaml") for name in ("yard", "tables")}
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # as standard error is, above
        return sorted(keys_in(eval(call, names | scenarios)))


def flags(parser):
    for action in parser._actions:
        for name in action.option_strings or [action.metavar]:
            yield f"{name} takes {1 if action.nargs is None else action.nargs}"
            if action.nargs == "*":  # any number includes one or more
                yield f"{name} takes +"
            yield from (f"{name} {choice}" for choice in action.choices or ())
            if not action.required:
                yield f"{name} is optional"


def arguments(function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        yield f"{each.name} {where}" + ("" if each.default is each.empty else f" = {each.default!r}")


def required(parser):
    return sorted(
        each.option_strings[-1] if each.option_strings else each.metavar for each in parser._actions if each.required
    )


def interface():
    """Under "offers" a later release may add; under "requires" it may only take away."""
    parsers = {"jumpline": _editor_parser(), **{f"jumpline {name}": command_parser(name) for name in COMMANDS}}
    members = {f"Scenario.{name}": each for name, each in vars(jumpline.Scenario).items() if name[0] != "_"}
    python = {name: getattr(jumpline, name) for name in jumpline.__all__} | members
    functions = {name: list(arguments(each)) for name, each in python.items() if inspect.isfunction(each)}
    offers = {name: sorted(flags(parser)) for name, parser in parsers.items()} | functions
    offers["python"] = sorted(f"{name}: {type(each).__name__}" for name, each in python.items())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(shipped("scenarios"), folder, dirs_exist_ok=True)
        for name, text in INPUTS.items():
            Path(name).write_text(text, "utf-8")
        offers |= {call: json_keys(call) for call in CALLS}
        offers |= {call: returned_keys(call) for call in PYTHON_CALLS}
    requires = {name: required(parser) for name, parser in parsers.items()}
    requires |= {name: [each for each in found if "=" not in each] for name, found in functions.items()}
    return {"offers": offers, "requires": requires}


if __name__ == "__main__":
    os.environ["LANGUAGE"] = "en"
    print(json.dumps(interface(), indent=1))
