"""The packages, the workflow and the manual agree on the version and on the Pythons."""

import ast
import importlib
import plistlib
import re
import shutil
import sys
from pathlib import Path

import pytest

import jumpline
from jumpline.i18n import LANGUAGES

ROOT = Path(__file__).parent.parent


@pytest.fixture
def script(monkeypatch):
    """Imports a script from packaging/."""
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


def read(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("tag", ["v0.1.0", jumpline.__version__, f"v{jumpline.__version__}.1"])
def test_a_tag_that_is_not_the_version_is_refused(script, tag):
    with pytest.raises(SystemExit, match=f"Tag v{jumpline.__version__}"):
        script("release_info").main(tag)


@pytest.mark.parametrize("tag", ["", f"v{jumpline.__version__}"])
def test_the_workflow_is_told_the_oldest_and_the_newest_python(script, capsys, tag):
    info = script("release_info")
    info.main(tag)
    minors = [int(each.removeprefix("3.")) for each in info.PYTHONS]
    assert capsys.readouterr().out == f"oldest=3.{min(minors)}\nnewest=3.{max(minors)}\n"


def test_everything_names_the_declared_pythons(script):
    info = script("release_info")
    oldest, newest = info.PYTHONS[0], info.PYTHONS[-1]
    assert info.PROJECT["requires-python"] == f">={oldest}"
    assert f"sys.version_info < ({oldest.replace('.', ', ')})" in read("run.py")
    for name in ("run.py", "README.md"):
        assert f"Python {oldest} " in read(name)
    for name in ("docs/installing.md", "docs/packaging.md"):
        assert f"Python {oldest} to {newest}" in read(name)
    (bundled,) = re.findall(r'python-version: "(.+)"', read(".github/workflows/release.yml"))
    assert bundled in info.PYTHONS
    assert f"python={bundled} " in read("packaging/wine/set_up.sh")


def test_the_mac_bundle_has_its_version_and_languages(script):
    plist = plistlib.loads(plistlib.dumps(script("release_info").mac_info_plist()))
    assert plist["CFBundleVersion"] == plist["CFBundleShortVersionString"] == jumpline.__version__
    assert sorted(plist["CFBundleLocalizations"]) == sorted(LANGUAGES)
    assert f"macOS {plist['LSMinimumSystemVersion']} or later" in read("docs/installing.md")


def test_an_exe_has_its_version_and_name(script):
    resource = ast.parse(script("release_info").windows_version_resource("jumpline-cli"))
    calls = [node for node in ast.walk(resource) if isinstance(node, ast.Call)]
    texts = dict(map(ast.literal_eval, call.args) for call in calls if call.func.id == "StringStruct")
    assert texts["FileVersion"] == texts["ProductVersion"] == jumpline.__version__
    assert (texts["FileDescription"], texts["OriginalFilename"]) == ("Jumpline", "jumpline-cli.exe")
    (fixed,) = (call for call in calls if call.func.id == "FixedFileInfo")
    numbers = {each.arg: ".".join(map(str, ast.literal_eval(each.value))) for each in fixed.keywords}
    assert numbers == dict.fromkeys(("filevers", "prodvers"), f"{jumpline.__version__}.0")


@pytest.mark.skipif(sys.platform == "win32", reason="links need an administrator")
def test_a_bundle_fails_on_a_dangling_link_or_a_library_with_no_notice(script, tmp_path):
    find_faults = script("check_bundle").find_faults
    shutil.copytree(ROOT / "packaging/licences", tmp_path / "licences")
    (tmp_path / "licences/Python").mkdir()
    (tmp_path / "libQt6Core.so.6").touch()
    assert find_faults(tmp_path) == []
    (tmp_path / "QtPdf").symlink_to("QtPdf.framework/QtPdf")
    (tmp_path / "65af__mypyc.pyd").touch()
    (tmp_path / "libzebra.so.1").touch()
    (tmp_path / "licences/libraries/PCRE2.txt").unlink()
    at_fault = [Path(each.split()[0]).name for each in find_faults(tmp_path)]
    assert at_fault == ["QtPdf", "65af__mypyc.pyd", "libzebra.so.1", "PCRE2,"]
