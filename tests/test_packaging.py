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
from jumpline.cli.main import main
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


@pytest.fixture
def licences(script, tmp_path):
    """A bundle's folder of licences, as far as it needs no other package."""
    folder = shutil.copytree(ROOT / "packaging/licences", tmp_path / "licences")
    script("typst_notices").write_crates(folder / "typst")
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="links need an administrator")
def test_a_bundle_fails_on_a_dangling_link_or_a_library_with_no_notice(script, tmp_path, licences):
    find_faults = script("check_bundle").find_faults
    (tmp_path / "licences/Python").mkdir()
    (tmp_path / "libQt6Core.so.6").touch()
    assert find_faults(tmp_path) == []
    (tmp_path / "QtPdf").symlink_to("QtPdf.framework/QtPdf")
    (tmp_path / "65af__mypyc.pyd").touch()
    (tmp_path / "libzebra.so.1").touch()
    (tmp_path / "licences/libraries/PCRE2.txt").unlink()
    at_fault = [Path(each.split()[0]).name for each in find_faults(tmp_path)]
    assert at_fault == ["QtPdf", "65af__mypyc.pyd", "libzebra.so.1", "PCRE2,"]


def test_the_crates_in_typst_are_listed_with_their_licences_and_not_those_that_only_built_it(licences):
    listed = (licences / "typst/crates.txt").read_text("utf-8")
    assert re.search(
        r"\ntiny-skia (\S+)\n    BSD-3-Clause\n.+Reizner.+\n    https://crates.io/crates/tiny-skia/\1", listed
    )
    assert "\nautocfg " not in listed


@pytest.mark.parametrize(
    ("name", "words", "at_fault"),
    [
        ("crates.txt", None, "crates.txt is missing"),
        ("NOTICE.txt", None, "NOTICE.txt is missing"),
        ("texts/OFL-1.1.txt", None, "texts/OFL-1.1.txt is missing"),
        ("texts/MPL-1.1.txt", None, "texts/MPL-1.1.txt is missing"),
        ("texts/BSD-2-Clause.txt", None, "kamadak-exif, which is built into Typst, lacks its licence"),
        ("texts/Unicode-3.0.txt", None, "unicode-ident, which is built into Typst, lacks its licence"),
        ("crates.txt", "hypher", "hypher, which is built into Typst, is not in crates.txt"),
        ("README.txt", "Libertinus Serif", "Libertinus Serif, which is built into Typst, has no licence notice"),
        ("README.txt", "Typst 0.", "Bring packaging/licences/typst up to date"),
    ],
)
def test_a_bundle_fails_without_a_notice_for_what_is_in_typst(script, tmp_path, licences, name, words, at_fault):
    path = licences / "typst" / name
    if words:
        path.write_text(path.read_text("utf-8").replace(words, ""), "utf-8")
    else:
        path.unlink()
    assert at_fault in "\n".join(script("check_bundle").find_faults(tmp_path))


def test_a_bundle_fails_if_its_pack_lacks_the_examples_words(script, qapp, tmp_path):
    check = script("check_bundle")
    changed = tmp_path / "changed.yaml"
    changed.write_text(check.EXAMPLE.read_text("utf-8").replace("Gun crew", "Gunners"), "utf-8")
    assert main(["export", str(changed), "-o", str(tmp_path / "pack.pdf")]) == 0
    assert check.find_pack_faults(tmp_path / "pack.pdf") == ["The bundle's pack does not say “Gun crew”."]
