"""Each flag of `export` and `template` either changes the file or gets a warning, in every format and kind."""

import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from interface import GAME, YARD
from jumpline.cli.main import command_parser
from jumpline.exports.formats import EXPORT_FORMATS, find_formats
from jumpline.model.print_options import TEMPLATE_KINDS
from jumpline.model.unit_sheets import UNIT_SHEETS

# Only red and the umpire know of the wood, and the wind carries the men who have jumped.
PLAYED = GAME.replace("force: 0", "force: 1").replace(
    "terrain: [", 'terrain: [{type: woods, outline: "1,1 5,1 5,5", side: red, secret: true}, '
)
EXPORT_FLAGS = {
    "--wind": "90",
    "--force": "0",
    "--side": "blue",
    "--public": "",
    "--edition": "published",
    "--theme": "photocopy",
    "--played": "",
    "--paper": "letter",
    "--style": "line",
    "--difficulty": "",
    "--dead-ground": "9,9",
    "--width": "300",
    "--px-per-inch": "20",
    "--board-only": "",
    "--without": "units",
    "--sections": "map,forces",
    "--part": "A1",
    "--true-scale": "",
    "--handout": "",
    "--report": "",
}
NEED_A_MAP = "--px-per-inch --board-only --without"
NEED_A_PDF = "--handout --report"
# How each format is asked for, the flags that it refuses, and those that it always has on.
EXPORTS = [
    ("a.yml", f"{NEED_A_MAP} {NEED_A_PDF} --public --played --edition", ""),
    ("a.png --width 100", NEED_A_PDF, ""),
    ("a.jpeg --width 100", NEED_A_PDF, ""),
    ("a.svg", NEED_A_PDF, ""),
    ("a.uvtt --px-per-inch 5", NEED_A_PDF, "--board-only"),
    ("a.pdf --sections map", "", ""),
    ("a.pdf --report", f"{NEED_A_MAP} --edition", "--played"),
    ("a.pdf --true-scale", NEED_A_MAP, ""),
    ("a.pdf --handout", NEED_A_MAP, ""),
    ("a.pdf", NEED_A_MAP, ""),
    ("a.docx --sections forces,jumps", f"{NEED_A_MAP} {NEED_A_PDF}", ""),
    ("a.html --sections map,forces", f"{NEED_A_MAP} {NEED_A_PDF}", ""),
    ("a.geojson", f"{NEED_A_MAP} {NEED_A_PDF}", ""),
    ("a.xlsx", f"{NEED_A_MAP} {NEED_A_PDF}", ""),
    ("a.csv", f"{NEED_A_MAP} {NEED_A_PDF}", ""),
]
TEMPLATE_FLAGS = {
    "--wind": "90",
    "--force": "0",
    "--case": "b",
    "--grid": "hex_flat",
    "--mp": "2",
    "--cell-mm": "20",
    "--numbering": "'a b c d e f g h'",
    "--scale": "200",
    "--drop": "scatter_d6",
    "--grey": "",
    "--paper": "a3",
    "--true-scale": "",
    "--fit": "",
    "--size-mm": "50x40",
    "--frontage": "",
    "--columns": "none",
    "--back": "fold",
    "--blanks": "2",
    "--style": "line",
}


def contents(path):
    """A file without the time at which it was written."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return [archive.read(name) for name in archive.namelist() if "core" not in name]
    return re.sub(
        rb"(?s)<\?xpacket begin.*?xpacket end|/(Creation|Mod)Date *\(.*?\)|/ID *\[.*?\]", b"", path.read_bytes()
    )


@pytest.fixture
def write(cli):
    """Runs a command, and returns its status, the flags that it says were not used, and the file."""
    Path("game.yaml").write_text(PLAYED, "utf-8")
    Path("design.yaml").write_text(YARD, "utf-8")

    def run(call):
        words = shlex.split(call)
        path = Path(words[words.index("-o") + 1])
        path.unlink(missing_ok=True)
        result = cli(*words)
        return result.status, re.findall(r"warning: (\S+) was not used", result.err), path.exists() and contents(path)

    return run


def what_each_flag_does(write, call, flags):
    _status, said, plain = write(call)
    assert plain and not said
    effects = {}
    for flag, value in flags.items():
        if flag not in call:
            status, said, made = write(f"{call} {flag} {value}")
            if status:
                effects[flag] = "refused" if status == 2 else "failed"
            elif flag in said:
                effects[flag] = "warned" if made == plain else "warned, but used"
            else:
                effects[flag] = "nothing" if made == plain else "used"
    return {flag: effect for flag, effect in effects.items() if effect not in ("used", "warned")}


@pytest.mark.parametrize(("output", "refused", "implied"), EXPORTS, ids=[output for output, *_rest in EXPORTS])
def test_each_flag_changes_an_export_or_is_warned_of(write, output, refused, implied):
    expected = dict.fromkeys(refused.split(), "refused") | dict.fromkeys(implied.split(), "nothing")
    assert what_each_flag_does(write, f"export game.yaml -o {output}", EXPORT_FLAGS) == expected


@pytest.mark.parametrize(
    "kind",
    [*TEMPLATE_KINDS, "reach --mp 1 --fit", "jump --drop hex_drift", "jump --drop scatter_2d6"],
)
def test_each_flag_changes_a_template_or_is_warned_of(write, kind):
    if "--fit" in kind:  # the cells are not of the size given, though the weight of the lines follows it
        expected = {"--true-scale": "refused", "--cell-mm": "warned, but used"}
    elif kind == "reach":  # the only one that is fitted unless told
        expected = {"--fit": "nothing"}
    else:
        expected = {"--true-scale": "nothing"}
    odd = what_each_flag_does(write, f"template --kind {kind} -o a.pdf", TEMPLATE_FLAGS)
    assert odd == expected


@pytest.mark.parametrize("kind", UNIT_SHEETS)
def test_each_flag_changes_a_sheet_of_units_or_is_warned_of(write, kind):
    Path("army.yaml").write_text(
        "board: {width: 90, height: 60}\nunits: [{id: a, size: 90, footprint: [3, 1]}]", "utf-8"
    )
    odd = what_each_flag_does(write, f"template army.yaml --kind {kind} -o a.pdf", TEMPLATE_FLAGS)
    assert odd == {"--true-scale": "nothing"}


def test_every_flag_and_format_is_tried():
    def flags_of(command):
        flags = {each.option_strings[-1] for each in command_parser(command)._actions if each.option_strings}
        return flags - {"--help", "--json", "--lang", "--encoding", "--output"}

    assert flags_of("export") == set(EXPORT_FLAGS)
    assert flags_of("template") == {*TEMPLATE_FLAGS, "--kind", "--side"}
    tried = set()
    for output, *_rest in EXPORTS:
        args = command_parser("export").parse_args(["game.yaml", "-o", *output.split()])
        given = {option: value for option, value in vars(args).items() if value}
        tried.add(find_formats(EXPORT_FORMATS, args.output, given)[0])
    assert tried == set(EXPORT_FORMATS)


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        ("export game.yaml -o a.png --px-per-inch 10", "--width 300"),
        ("export game.yaml -o a.svg --board-only", "--wind 90 --force 2"),
        ("export design.yaml -o a.csv", "--wind 90 --played"),
        ("export game.yaml -o a.pdf --true-scale", "--wind 90 --played"),
        ("export game.yaml -o a.pdf --report", "--sections map --board-only"),
        ("template --kind compass -o a.svg", "--side red --encoding cp1250"),
    ],
)
def test_a_flag_that_is_left_with_nothing_to_do_is_named(write, call, extra):
    status, said, made = write(f"{call} {extra}")
    assert (status, sorted(said), made) == (0, sorted(re.findall(r"--\S+", extra)), write(call)[2])


def test_the_wind_moves_the_men_of_a_game_even_where_it_is_not_shown(write):
    call = "export game.yaml -o a.csv --played"
    status, said, made = write(f"{call} --wind 90")
    assert (status, said, made != write(call)[2]) == (0, [], True)


def test_a_warning_says_why(cli, write):
    said = cli("export", "design.yaml", "-o", "a.docx", "--true-scale", "--sections", "forces").err
    assert said == "warning: --true-scale was not used. It does not apply to this export: Scenario pack (Word).\n"
    said = cli("export", "design.yaml", "-o", "a.pdf", "--handout", "--sections", "forces,jumps").err
    assert "A handout has no room for “Jump orders”." in said


@pytest.mark.parametrize("name", ["a.geojson", "a.xlsx"])
def test_an_export_that_is_not_drawn_never_loads_qt(write, name):
    command = [sys.executable, "-X", "importtime", "-m", "jumpline", "export", "design.yaml", "-o", name]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert ("jumpline.exports.formats" in result.stderr, "PySide6" in result.stderr) == (True, False)
