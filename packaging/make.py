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
from functools import cache
from importlib import metadata
from pathlib import Path, PureWindowsPath

from release_info import AUTHORS, COPYRIGHT, PROJECT, ROOT, VERSION
from typst_notices import write_crates

HERE = ROOT / "packaging"
WORK = ROOT / "build"
DIST = ROOT / "dist"
FOLDER = DIST / "jumpline"
ENVIRONMENT = WORK / f"env-{sys.platform}"
LARGEST = 130  # MB
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
THEIR_DEPENDENCIES = ("et_xmlfile", "lxml", "mdurl", "typing_extensions")
ICON = ROOT / "resources/icons/jumpline.svg"


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def output_of(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def copy_licence_of(package: str, folder: Path) -> None:
    """Copy the licence files that an installed package carries into a folder of its name."""
    for file in metadata.files(package) or ():
        top, *inner = file.parts
        if top.endswith(".dist-info") and re.search("licen[sc]e|copying", str(file), re.I):
            copy(Path(file.locate()), folder.joinpath(package, *inner))
    if not package.startswith("PySide6") and not (folder / package).exists():
        sys.exit(f"{package} came without its licence.")


def gather_licences() -> None:
    """Fill build/licences with the notice of everything in the bundle, and list the versions in its README."""
    from PySide6.QtCore import qVersion
    from shapely import geos_version_string

    folder = WORK / "licences"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)  # Qt's wheels carry no licence text
    write_crates(folder / "typst")
    copy(ROOT / "LICENSE", folder / "Jumpline/LICENSE")
    for path in (ROOT / "resources").glob("*/LICENSE*"):
        copy(path, folder / path.parent.name / path.name)
    places = (Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt")
    copy(next(path for path in places if path.exists()), folder / "Python/LICENSE.txt")
    versions = [f"Python {platform.python_version()}", f"Qt {qVersion()}", f"GEOS {geos_version_string}"]
    dependencies = [requirement.partition(">=")[0] for requirement in PROJECT["dependencies"]]
    for package in (*dependencies, *THEIR_DEPENDENCIES, "pyinstaller"):
        copy_licence_of(package, folder)
        versions.append(f"{package} {metadata.version(package)}")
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


@cache
def make_folder() -> None:
    """Run PyInstaller and test what it made, once however many packages hold it."""
    gather_licences()
    draw_icons()
    run(PYTHON, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", HERE / "jumpline.spec")
    if sys.platform == "linux":  # 16 MB of symbols. Only this file, since strip can break one that a wheel has patched
        run("strip", *FOLDER.glob("_internal/typst/*.so"))
    programs = {"win32": FOLDER / "jumpline-cli.exe", "darwin": DIST / "Jumpline.app/Contents/MacOS/jumpline"}
    folder = DIST / "Jumpline.app" if sys.platform == "darwin" else FOLDER
    run(PYTHON, HERE / "check_bundle.py", folder, programs.get(sys.platform, FOLDER / "jumpline"))


def check_size(package: Path) -> None:
    size = package.stat().st_size / 1e6
    print(f"{package.name}: {size:.0f} MB")
    if size >= LARGEST:
        sys.exit(f"A download must stay under {LARGEST} MB.")


def list_removals() -> str:
    """The uninstaller's commands: one for each file and folder of the bundle, the deepest first."""
    lines = []
    for path in sorted(FOLDER.rglob("*"), reverse=True):
        command = "RMDir" if path.is_dir() else "Delete"
        lines.append(f'{command} "$INSTDIR\\{PureWindowsPath(path.relative_to(FOLDER))}"\n')
    return "".join(lines)


def make_installer() -> None:
    """Pack the Windows bundle. NSIS runs anywhere, so one that was built under Wine can be packed outside it."""
    if not (FOLDER / "Jumpline.exe").exists():
        sys.exit("The installer is made of the Windows bundle. Build that first, on Windows or under Wine.")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        sys.exit("The installer needs NSIS.")
    (WORK / "files.nsh").write_text(list_removals(), "utf-8-sig")
    package = DIST / f"jumpline-{VERSION}-setup.exe"
    names = {
        "VERSION": VERSION,
        "AUTHORS": AUTHORS,
        "COPYRIGHT": COPYRIGHT,
        "FOLDER": FOLDER,
        "ICON": WORK / "jumpline.ico",
        "FILES": WORK / "files.nsh",
        "OUT": package,
    }
    options = [f"-D{name}={value}" for name, value in names.items()]
    # Debian's NSIS can make a 64-bit installer, which a Wine with no 32-bit half can run.
    target = () if os.name == "nt" else ("-XTarget amd64-unicode",)
    run(makensis, "-V2", *target, *options, HERE / "installer.nsi")
    check_size(package)


def make_bundle() -> None:
    """Make the bundle for this system, and its archive."""
    make_folder()
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = DIST / f"jumpline-{VERSION}-{system}-{platform.machine().lower()}"
    if sys.platform == "darwin":  # Python's zip would lose the links inside Qt's frameworks
        run("ditto", "-c", "-k", "--keepParent", DIST / "Jumpline.app", f"{name}.zip")
        check_size(Path(f"{name}.zip"))
    else:
        kind = "zip" if os.name == "nt" else "gztar"
        check_size(Path(shutil.make_archive(str(name), kind, DIST, FOLDER.name)))


def debian_dependencies(folder: Path) -> str:
    """The .deb's Depends. It is read from what the binaries link, so that it follows Qt."""
    binaries = [path for path in folder.rglob("*.so*") if not path.is_symlink()]
    private = {f"-l{path.parent}" for path in binaries}
    with tempfile.TemporaryDirectory() as source:
        copy(HERE / "shlibs.local", Path(source) / "debian/shlibs.local")
        (Path(source) / "debian/control").write_text("Source: jumpline\n\nPackage: jumpline\nArchitecture: any\n")
        options = ("-O", "--ignore-missing-info", "--warnings=0", f"-S{folder.parents[1]}", *private)
        found = output_of("dpkg-shlibdeps", *options, folder / "jumpline", *binaries, cwd=Path(source))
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
    architecture = output_of("dpkg", "--print-architecture")
    control = {
        "Package": "jumpline",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": AUTHORS,
        "Section": "games",
        "Priority": "optional",
        "Installed-Size": output_of("du", "-sk", tree).split()[0],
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


def set_up_environment(packages: list[str]) -> None:
    """Install what building these packages needs, in build/."""
    if "deb" in packages and not shutil.which("dpkg-shlibdeps"):
        sys.exit("A .deb is built on Debian or Ubuntu, with dpkg-dev installed.")
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", ENVIRONMENT)
    needs = []
    if "wheel" in packages:
        needs += ["build"]
    if "bundle" in packages or "deb" in packages:
        needs += ["pyinstaller>=6.10", *PROJECT["dependencies"]]
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *needs)


def main() -> None:
    makers = {"wheel": make_wheel, "bundle": make_bundle, "deb": make_deb, "installer": make_installer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", choices=makers, nargs="+")
    packages = parser.parse_args().packages
    is_in_environment = Path(sys.prefix).resolve() == ENVIRONMENT.resolve()
    if not is_in_environment and set(packages) != {"installer"}:  # NSIS needs no library
        set_up_environment(packages)
        sys.exit(subprocess.call([PYTHON, __file__, *packages]))
    for package in packages:
        makers[package]()


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{' '.join(map(str, error.cmd[:3]))} failed; the reason is above.")
