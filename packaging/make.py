#!/usr/bin/env python3
"""Build Jumpline's packages into dist/, in an environment of their own under build/."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path, PureWindowsPath

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build"
DIST = ROOT / "dist"
FOLDER = DIST / "jumpline"
ENVIRONMENT = WORK / f"env-{sys.platform}"
LARGEST = 90  # MB
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
THEIR_DEPENDENCIES = ("lxml", "mdurl", "typing_extensions")
ICON = ROOT / "resources/icons/jumpline.svg"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r'^__version__ = "(.+)"', (ROOT / "editor/jumpline/__init__.py").read_text("utf-8"), re.M)[0]


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def output(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def gather_licences() -> None:
    from PySide6.QtCore import qVersion
    from shapely import geos_version_string

    folder = WORK / "licences"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)  # Qt's wheels carry no licence text
    copy(ROOT / "LICENSE", folder / "Jumpline/LICENSE")
    for path in (ROOT / "resources").glob("*/LICENSE*"):
        copy(path, folder / path.parent.name / path.name)
    places = (Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt")
    copy(next(path for path in places if path.exists()), folder / "Python/LICENSE.txt")
    versions = [f"Python {platform.python_version()}", f"Qt {qVersion()}", f"GEOS {geos_version_string}"]
    for name in (
        re.split(r"[^\w-]", each)[0] for each in (*PROJECT["dependencies"], *THEIR_DEPENDENCIES, "pyinstaller")
    ):
        versions.append(f"{name} {metadata.version(name)}")
        for file in metadata.files(name) or ():
            if file.parts[0].endswith(".dist-info") and re.search("licen[sc]e|copying", str(file), re.I):
                copy(Path(file.locate()), folder.joinpath(name, *file.parts[1:]))
        if not name.startswith("PySide6") and not (folder / name).exists():
            sys.exit(f"{name} came without its licence.")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        print(*versions, sep="\n", file=readme)


def draw_icons() -> None:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    for ending, size in (("ico", 256), ("icns", 512)):
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(ICON)).render(painter)
        if not image.save(str(WORK / f"jumpline.{ending}")):
            sys.exit(f"Qt could not write the .{ending} icon.")


def make_folder() -> None:
    gather_licences()
    draw_icons()
    os.environ["JUMPLINE_VERSION"] = VERSION
    run(PYTHON, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", HERE / "jumpline.spec")
    programs = {"win32": FOLDER / "jumpline-cli.exe", "darwin": DIST / "Jumpline.app/Contents/MacOS/jumpline"}
    folder = DIST / "Jumpline.app" if sys.platform == "darwin" else FOLDER
    run(PYTHON, HERE / "check_bundle.py", folder, programs.get(sys.platform, FOLDER / "jumpline"))


def check_size(package: Path) -> None:
    size = package.stat().st_size / 1e6
    print(f"{package.name}: {size:.0f} MB")
    if size >= LARGEST:
        sys.exit(f"A download must stay under {LARGEST} MB.")


def make_installer() -> None:
    """NSIS runs anywhere, so a Windows folder that was built under Wine can be packed outside it."""
    if not (FOLDER / "Jumpline.exe").exists():
        sys.exit("The installer is made of the Windows bundle. Build that first, on Windows or under Wine.")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        sys.exit("The installer needs NSIS.")
    contents = (PureWindowsPath(path.relative_to(FOLDER)) for path in sorted(FOLDER.rglob("*"), reverse=True))
    removals = (
        f'{"RMDir" if FOLDER.joinpath(*each.parts).is_dir() else "Delete"} "$INSTDIR\\{each}"\n' for each in contents
    )
    (WORK / "files.nsh").write_text("".join(removals), "utf-8-sig")
    package = DIST / f"jumpline-{VERSION}-setup.exe"
    names = {"VERSION": VERSION, "FOLDER": FOLDER, "ICON": WORK / "jumpline.ico", "FILES": WORK / "files.nsh"}
    options = (f"-D{name}={value}" for name, value in {**names, "OUT": package}.items())
    # Debian's NSIS can make a 64-bit installer, which a Wine with no 32-bit half can run.
    target = () if os.name == "nt" else ("-XTarget amd64-unicode",)
    run(makensis, "-V2", *target, *options, HERE / "installer.nsi")
    check_size(package)


def make_bundle() -> None:
    make_folder()
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = DIST / f"jumpline-{VERSION}-{system}-{platform.machine().lower()}"
    if sys.platform == "darwin":  # Python's zip would lose the links inside Qt's frameworks
        run("ditto", "-c", "-k", "--keepParent", DIST / "Jumpline.app", f"{name}.zip")
        check_size(Path(f"{name}.zip"))
    else:
        check_size(Path(shutil.make_archive(str(name), "zip" if os.name == "nt" else "gztar", DIST, FOLDER.name)))


def debian_dependencies(folder: Path) -> str:
    """Read from what the binaries link, so that the list follows Qt."""
    binaries = [path for path in folder.rglob("*.so*") if not path.is_symlink()]
    private = {f"-l{path.parent}" for path in binaries}
    with tempfile.TemporaryDirectory() as source:
        (Path(source) / "debian").mkdir()
        (Path(source) / "debian/control").write_text("Source: jumpline\n\nPackage: jumpline\nArchitecture: any\n")
        options = ("-O", "--ignore-missing-info", "--warnings=0", f"-S{folder.parents[1]}", *private)
        found = output("dpkg-shlibdeps", *options, folder / "jumpline", *binaries, cwd=Path(source))
    return found.removeprefix("shlibs:Depends=")


def make_deb() -> None:
    make_folder()
    tree = WORK / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(FOLDER, tree / "opt/jumpline", symlinks=True)
    copy(ICON, tree / "usr/share/icons/hicolor/scalable/apps/jumpline.svg")
    copy(HERE / "jumpline.desktop", tree / "usr/share/applications/jumpline.desktop")
    copy(ROOT / "LICENSE", tree / "usr/share/doc/jumpline/copyright")
    (tree / "usr/share/doc/jumpline/licences").symlink_to("/opt/jumpline/_internal/licences")
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/jumpline").symlink_to("/opt/jumpline/jumpline")
    (tree / "DEBIAN").mkdir()
    architecture = output("dpkg", "--print-architecture")
    control = {
        "Package": "jumpline",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The Jumpline authors",
        "Section": "games",
        "Priority": "optional",
        "Installed-Size": output("du", "-sk", tree).split()[0],
        "Depends": debian_dependencies(tree / "opt/jumpline"),
        "Recommends": "xdg-utils",
        "Description": f"{PROJECT['description']}\n Draw a map, place the forces, see the odds of a drop and print.",
    }
    (tree / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()), "utf-8")
    run("chmod", "-R", "u=rwX,go=rX", tree)  # whatever the builder's umask
    package = DIST / f"jumpline_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "-b", tree, package)
    check_size(package)


def make_wheel() -> None:
    run(PYTHON, "-m", "build", "--outdir", DIST)  # the sdist, then the wheel from it


def main() -> None:
    makers = {"wheel": make_wheel, "bundle": make_bundle, "deb": make_deb, "installer": make_installer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=makers)
    package = parser.parse_args().package
    if package == "installer" or Path(sys.prefix).resolve() == ENVIRONMENT.resolve():
        makers[package]()
        return
    if package == "deb" and not shutil.which("dpkg-shlibdeps"):
        sys.exit("A .deb is built on Debian or Ubuntu, with dpkg-dev installed.")
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", ENVIRONMENT)
    needs = ["build"] if package == "wheel" else ["pyinstaller>=6.10", *PROJECT["dependencies"]]
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *needs)
    sys.exit(subprocess.call([PYTHON, __file__, package]))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{' '.join(map(str, error.cmd[:3]))} failed; the reason is above.")
