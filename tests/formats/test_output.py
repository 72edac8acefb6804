"""The one door for writing: nothing is lost, and every failure is a sentence."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import jumpline
from jumpline.formats import output
from jumpline.formats.reading import read_file
from jumpline.problems import InputError
from samples import BOARD, FAULTS, MILL

posix = pytest.mark.skipif(os.name != "posix", reason="links and modes")
TRACED = BOARD + "sides: [{id: b}]\npictures: [{file: %s, at: [90, 60], size: [180, 120]}]\n"


def scan(path):
    image = QImage(20, 20, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(str(path))
    return Path(path).read_bytes()


@pytest.mark.parametrize(
    "old",
    [MILL, MILL.replace("woods", "wods", 1), "format: 9\nboard: 1", "board: [", "my shopping", "view_of:\n" + BOARD],
    ids=range(6),
)
def test_a_sides_view_replaces_nothing_that_may_be_more(cli, old):
    Path("mill.yaml").write_text(MILL)
    Path("old.yaml").write_text(old)
    result = cli("export", "mill.yaml", "--side", "blue", "-o", "old.yaml")
    assert (result.status, "must not replace" in result.err, Path("old.yaml").read_text()) == (1, True, old)


def test_a_script_may_export_again_and_again_and_a_players_lines_are_kept(cli):
    Path("mill.yaml").write_text(MILL)
    Path("blue.yaml").touch()
    export = ("export", "mill.yaml", "--side", "blue", "-o", "blue.yaml")
    assert [cli(*export).status for _time in range(2)] == [0, 0]
    assert not list(Path().glob("*.bak*"))
    drawn = Path("blue.yaml").read_text().replace("[20, 80]", "[33, 70]")
    for _time in range(2):
        Path("blue.yaml").write_text(drawn)
        assert "kept as “blue.yaml.bak”" in cli(*export).err
    assert [path.read_text() for path in Path().glob("*.bak*")] == [drawn]


def test_an_import_keeps_the_scenario_that_it_replaces(cli):
    Path("mill.yaml").write_text(MILL)
    cli("export", "mill.yaml", "-o", "mill.geojson")
    Path("mill.yaml.bak").write_text("older")
    result = cli("import", "mill.geojson", "-o", "mill.yaml", "--json")
    assert (result.status, result.json["output"], "kept as “mill.yaml.bak1”" in result.err) == (0, "mill.yaml", True)
    assert (Path("mill.yaml.bak1").read_text(), Path("mill.yaml.bak").read_text()) == (MILL, "older")


@pytest.mark.parametrize("arguments", [("far/traced.yaml",), ("far/traced.yaml", "--side", "b"), ("far/plain.yaml",)])
def test_an_export_keeps_the_picture_that_a_scenario_traces(cli, arguments):
    Path("far").mkdir()
    Path("far/traced.yaml").write_text(TRACED % "../scan.png")
    Path("far/plain.yaml").write_text(BOARD)
    before = scan("scan.png")
    assert "kept as “scan.png.bak”" in cli("export", *arguments, "-o", "scan.png", "--width", 100).err
    assert Path("scan.png.bak").read_bytes() == before
    scan("map.png")
    assert cli("export", *arguments, "-o", "map.png", "--width", 100).err == ""


def test_saving_ones_own_file_makes_no_copies_but_another_programs_change_is_kept(tmp_path):
    (path := tmp_path / "mill.yaml").write_text(MILL)
    game = jumpline.load(path)
    for force in (0, 1, 3):
        jumpline.save(game.with_wind(0, force), path)
    path.write_text(MILL + "# later\n")
    with pytest.warns(UserWarning, match="kept as “mill.yaml.bak”"):
        jumpline.save(game, path)
    assert [each.read_text() for each in tmp_path.glob("*.bak*")] == [MILL + "# later\n"]


def test_python_is_warned_when_comments_cannot_be_kept(tmp_path):
    (path := tmp_path / "alias.yaml").write_bytes((FAULTS / "alias.yaml").read_bytes())
    with pytest.warns(UserWarning, match="without its comments.*alias.yaml.bak"):
        jumpline.save(jumpline.load(path).with_wind(10, 1), path)
    assert "# my notes" in (tmp_path / "alias.yaml.bak").read_text()


@posix
@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_modes_owners_and_links_stay(tmp_path, link):
    (path := tmp_path / "a.yaml").write_text(MILL)
    path.chmod(0o600)
    if os.geteuid() == 0:
        os.chown(path, 1234, 1234)
    before, other = path.stat(), tmp_path / "b.yaml" if link else path
    if link:
        link(path, other)
    output.write_output(other, BOARD.encode())
    assert (path.read_text(), other.samefile(path), other.is_symlink()) == (BOARD, True, link is os.symlink)
    for each in (path.stat(), Path(f"{other}.bak").stat()):
        assert (stat.S_IMODE(each.st_mode), each.st_uid, each.st_gid) == (0o600, before.st_uid, before.st_gid)
    assert not list(tmp_path.glob(".*"))


@posix
@pytest.mark.parametrize("failing_write", [0, 1, 2])
def test_a_hard_linked_file_is_whole_after_a_failure_at_any_point(tmp_path, monkeypatch, failing_write):
    (path := tmp_path / "a.yaml").write_text(MILL)
    os.link(path, tmp_path / "b.yaml")
    writes = iter(range(9))

    def fsync(_descriptor):
        if next(writes) == failing_write:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="No space left"):
        output.write_output(path, BOARD.encode())
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"a.yaml": MILL, "b.yaml": MILL}


def test_what_the_disk_garbled_does_not_replace_the_file(tmp_path, monkeypatch):
    (path := tmp_path / "map.svg").write_text("old")
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.ftruncate(descriptor, 1))
    with pytest.raises(InputError, match="did not read back"):
        output.write_output(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_every_system_error_is_a_sentence(cli):
    Path("a.yaml").write_text(BOARD)
    Path("loop.yaml").symlink_to("loop.yaml")
    Path("full.yaml").symlink_to("/dev/full")
    Path("folder.yaml").mkdir()
    for name, cause in (
        ("loop", "symbolic links"),
        ("full", "No space"),
        ("folder", "directory"),
        ("x" * 300, "too long"),
        ("no/such", "No such"),
    ):
        result = cli("export", "a.yaml", "-o", f"{name}.yaml")
        assert (result.status, cause in result.err) == (1, True)
    assert Path("/dev/full").is_char_device()
    assert "symbolic links" in cli("check", "loop.yaml").err
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "jumpline", "check", "a.yaml"],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    assert (done.returncode, done.stderr) == (1, "error: The system refused: No space left on device.\n")


@posix
def test_a_picture_is_found_again_from_a_linked_folder(tmp_path):
    for folder in ("scans", "deep/down/here"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "deep/down/here")
    scan(tmp_path / "scans/scan.png")
    (tmp_path / "a.yaml").write_text(TRACED % "scans/scan.png")
    jumpline.save(jumpline.load(tmp_path / "a.yaml"), tmp_path / "link/b.yaml")
    jumpline.save(jumpline.load(tmp_path / "link/b.yaml"), tmp_path / "c.yaml")
    for name in ("link/b.yaml", "deep/down/here/b.yaml", "c.yaml"):
        assert read_file(tmp_path / name).scenario.picture_files[0].samefile(tmp_path / "scans/scan.png")


def test_a_missing_picture_is_still_looked_for_where_it_was(tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "a.yaml").write_text(TRACED % "scans/away.png")
    jumpline.save(jumpline.load(tmp_path / "a.yaml"), tmp_path / "other/b.yaml")
    assert read_file(tmp_path / "other/b.yaml").scenario.pictures[0].file == "../scans/away.png"
