"""What programs may rely on, as plain data. `python tests/interface.py` prints it, to be kept with each release."""

import contextlib
import inspect
import io
import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path

import jumpline
from jumpline.assets import shipped
from jumpline.cli.commands import COMMANDS
from jumpline.cli.main import _editor_parser, command_parser, main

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
)
ODD = """\
board: {width: 5, height: 20}
own_key: 1
units: [{id: a, side: s, size: 2, jump: {start: [1, 9], heading: 90}}, {id: b, at: [2, 9]}]
sides: [{id: s}]
"""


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


def flags(parser):
    for action in parser._actions:
        for name in action.option_strings or [action.metavar]:
            yield f"{name} takes {1 if action.nargs is None else action.nargs}"
            yield from [f"{name} takes +"] * (action.nargs == "*")  # any number includes one or more
            yield from (f"{name} {choice}" for choice in action.choices or ())
            yield from () if action.required else (f"{name} is optional",)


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
        Path("odd.yaml").write_text(ODD, "utf-8")
        offers |= {call: json_keys(call) for call in CALLS}
    requires = {name: required(parser) for name, parser in parsers.items()}
    requires |= {name: [each for each in found if "=" not in each] for name, found in functions.items()}
    return {"offers": offers, "requires": requires}


if __name__ == "__main__":
    os.environ["LANGUAGE"] = "en"
    print(json.dumps(interface(), indent=1))
