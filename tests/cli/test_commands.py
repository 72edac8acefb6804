import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from samples import BOARD, MILL


@pytest.fixture
def mill(cli):
    Path("mill.yaml").write_text(MILL, "utf-8")
    return "mill.yaml"


def test_check_gives_file_line_and_severity(cli):
    Path("a.yaml").write_text(BOARD + "sides: [{id: red}]\nunits:\n  - id: a\n    side: rde\n    at: [500, 5]\n")
    result = cli("check", "a.yaml", "missing.yaml", "--json")
    assert result.status == 1
    assert [(each["file"], each["line"], each["severity"]) for each in result.json["problems"]] == [
        ("a.yaml", 5, "error"),
        ("a.yaml", 6, "error"),
        ("missing.yaml", None, "error"),
    ]
    assert "a.yaml:5: error: a: There is no side “rde”. Did you mean “red”?" in result.err
    assert cli("drop", "a.yaml", "--unit", "a", "--at", "1,1").status == 1


def test_a_warning_leaves_the_status_0(cli, mill):
    result = cli("drop", mill, "--unit", "able", "--at", "113,60")
    assert result.status == 0
    assert "mill.yaml:7: warning" in result.err
    assert "Captured" in result.out


@pytest.mark.parametrize("arguments", [["drop", "x.yaml"], ["export", "x.yaml", "-o", "x.doc"], ["chek", "x.yaml"]])
def test_bad_usage_is_status_2(cli, arguments):
    assert cli(*arguments).status == 2


def test_a_side_drops_blind_and_cannot_probe_for_hidden_ids(cli, mill):
    assert cli("drop", mill, "--unit", "able", "--at", "113,60", "--side", "blue", "--json").json["captured"] is False
    hidden = cli("drop", mill, "--unit", "secret-sniper", "--at", "1,1", "--side", "blue")
    unknown = cli("drop", mill, "--unit", "secret-snipes", "--at", "1,1", "--side", "blue")
    assert hidden.status == unknown.status == 1
    assert hidden.err == unknown.err.replace("snipes", "sniper")


def test_a_yaml_export_keeps_every_line(cli, mill):
    assert cli("export", mill, "-o", "out.yaml").status == 0
    lines = iter(Path("out.yaml").read_text("utf-8").splitlines())
    assert all(line in lines for line in MILL.splitlines())


@pytest.mark.parametrize("ending", ["yaml", "svg", "png"])
def test_a_sides_export_does_not_depend_on_what_is_hidden(cli, mill, ending):
    other = MILL.replace("[112, 58]", "[160, 80]").replace("SECRET", "other").replace("140,100", "10,100")
    Path("other.yaml").write_text(other, "utf-8")
    width = [] if ending == "yaml" else ["--width", 600]
    for name in ("mill", "other"):
        result = cli("export", f"{name}.yaml", "-o", f"{name}-blue.{ending}", "--side", "blue", *width)
        assert (result.status, result.err.count("\n"), "warning: Something here" in result.err) == (0, 1, True)
    assert Path(f"mill-blue.{ending}").read_bytes() == Path(f"other-blue.{ending}").read_bytes()


def test_a_sides_file_never_replaces_the_full_scenario(cli, mill):
    assert cli("export", mill, "-o", mill, "--side", "blue").status == 1
    assert Path(mill).read_text("utf-8") == MILL
    cli("export", mill, "-o", "blue.yaml", "--side", "blue")
    assert "view_of: blue" in Path("blue.yaml").read_text("utf-8")
    assert cli("check", "blue.yaml", "--json").json == {"problems": []}
    assert cli("export", "blue.yaml", "-o", "red.yaml", "--side", "red").status == 1


def test_pictures_have_the_width_asked_for_and_real_text(cli):
    name = "<script>A & B</script>"
    Path("a.yaml").write_text(f"{BOARD}name: '{name}'\nlabels: [{{text: '{name}', at: [50, 50]}}]")
    cli("export", "a.yaml", "-o", "a.png", "--width", 500)
    cli("export", "a.yaml", "-o", "a.svg")
    assert QImage("a.png").width() == 500
    texts = [each for each in ElementTree.parse("a.svg").iter() if each.tag.endswith("text") and each.text == name]
    assert len(texts) == 2  # the label and the title


def run_bare(*arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=False)


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="these always have a display")
def test_with_no_display_it_says_so_and_commands_still_work(mill):
    result = run_bare("-m", "jumpline")
    assert result.returncode == 1
    assert "no display" in result.stderr
    assert "jumpline check" in result.stderr
    assert run_bare("-m", "jumpline", "export", mill, "-o", "a.png", "--width", "200").returncode == 0


def test_commands_that_do_not_draw_never_load_qt(mill):
    result = run_bare("-X", "importtime", "-m", "jumpline", "drop", mill, "--unit", "able", "--at", "1,1")
    assert result.returncode == 0
    assert "PySide6" not in result.stderr
