# PyInstaller's recipe for every platform. Run it through make.py, which first writes the icon and the licences.
import os
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

sys.path.insert(0, SPECPATH)
from release_info import LANGUAGES, MAC_IDENTIFIER, ROOT, mac_info_plist, windows_version_resource

WORK = ROOT / "build"

# The plug-ins that stay, by folder. GTK's theme would make the package depend on GTK; the portal's needs nothing.
PLUGINS = {
    "platforms": "xcb|wayland|offscreen|windows|cocoa",
    "imageformats": "svg|jpeg|webp|gif|tiff",
    "iconengines": "svg",
    "platforminputcontexts": "compose|ibus",  # accented letters
    "platformthemes": "xdgdesktopportal",
    "printsupport": ".",
    "wayland-decoration-client": ".",
    "wayland-shell-integration": "xdg-shell",
}
# Of imagecodecs' sixty codecs, those that formats/maps/geotiff.py allows. It imports each by name when it is needed.
CODECS = [f"imagecodecs._{name}" for name in ("shared", "shared_cython", "imcd", "deflate", "zlib", "lzma", "zstd")]


def is_wanted(name, source):
    """Whether a file that PyInstaller found stays in the bundle."""
    path = Path(name)
    if "PySide6" in path.parts and "plugins" in path.parts:
        return path.parent.name in PLUGINS and re.search(PLUGINS[path.parent.name], path.name)
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{code}" for code in LANGUAGES}
    if sys.platform == "linux" and re.match(r"(/usr)?/lib(64)?/", source) and "python" not in source:
        return False  # the desktop's own libraries must match its drivers, fonts and keyboard data
    return path.name != "opengl32sw.dll"  # nothing here draws with OpenGL


def qt_library(name):
    """The Qt library that a file is, or is part of; or None."""
    match = re.search(r"(?:^|/)(?:lib)?(Qt6\w+)\.(?:so|dll)|(Qt\w+)\.framework", Path(name).as_posix())
    return match and (match[1] or match[2])


def linked_qt_libraries(binaries):
    """The Qt libraries that a module or a remaining plug-in links, directly or not."""
    libraries = {qt_library(name): source for name, source, kind in binaries if kind == "BINARY"}
    waiting = [source for name, source, kind in binaries if "PySide6" in name and not qt_library(name)]
    linked = set()
    while waiting:
        for name, _ in get_imports(waiting.pop()):
            library = qt_library(name) or Path(name).name  # macOS names a framework by its last part
            if library in libraries and library not in linked:
                linked.add(library)
                waiting.append(libraries[library])
    return linked


def without_dangling_links(*lists):
    """Each list without its links to what was dropped, for which Gatekeeper would refuse the program."""
    entries = [entry for entries in lists for entry in entries]
    links = {Path(name): target for name, target, kind in entries if kind == "SYMLINK"}
    files = {Path(name) for name, _source, kind in entries if kind != "SYMLINK"}
    there = files | {folder for path in files for folder in path.parents}

    def follow_links(path):
        found = Path()
        for part in path.parts:
            found = Path(os.path.normpath(found / part))
            if found in links:
                found = follow_links(found.parent / links[found])
        return found

    return [[entry for entry in entries if follow_links(Path(entry[0])) in there] for entries in lists]


def own_modules():
    """Every module of Jumpline. Some are imported by name when they are needed, which PyInstaller cannot follow."""
    paths = (path.relative_to(ROOT / "editor") for path in (ROOT / "editor/jumpline").rglob("[!_]*.py"))
    return [".".join(path.with_suffix("").parts) for path in paths]


def trim(analysis):
    """The binaries and the data files that stay."""
    binaries = [(name, source, kind) for name, source, kind in analysis.binaries if is_wanted(name, source)]
    datas = [(name, source, kind) for name, source, kind in analysis.datas if is_wanted(name, source)]
    needed = {None, *linked_qt_libraries(binaries)}
    binaries = [(name, source, kind) for name, source, kind in binaries if qt_library(name) in needed]
    datas = [(name, source, kind) for name, source, kind in datas if qt_library(name) in needed]
    return without_dangling_links(binaries, datas)


def make_program(name, *, console, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False, **options)


def make_windows_program(name, *, console):
    resource = WORK / f"{name}-version.txt"
    resource.write_text(windows_version_resource(name), "utf-8")
    return make_program(name, console=console, icon=str(WORK / "jumpline.ico"), version=str(resource))


analysis = Analysis(
    [str(ROOT / "packaging/launch.py")],
    pathex=[str(ROOT / "editor")],
    hiddenimports=[*own_modules(), *CODECS],
    datas=[(str(ROOT / name), f"jumpline/{name}") for name in ("resources", "scenarios", "docs")]
    + [(str(WORK / "licences"), "licences")],
    module_collection_mode={"docx.parts": "pyz+py"},  # it reaches its templates through this folder
    excludes=[
        *("PySide6.QtNetwork", "tkinter", "ssl", "_ssl", "_hashlib", "readline", "curses", "setuptools", "_decimal"),
        *("requests", "urllib3", "certifi", "charset_normalizer"),  # for osmium to download with
        "PIL",  # for pypdfium2 to hand pictures to
        *("lxml.objectify", "lxml.html", "lxml.isoschematron"),
    ],
)
binaries, datas = trim(analysis)
modules = PYZ(analysis.pure)

if sys.platform == "win32":
    # A windowed program cannot print on Windows, and names there ignore case.
    programs = [make_windows_program("Jumpline", console=False), make_windows_program("jumpline-cli", console=True)]
else:
    programs = [make_program("jumpline", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="jumpline", upx=False)
if sys.platform == "darwin":
    icon = str(WORK / "jumpline.icns")
    BUNDLE(folder, name="Jumpline.app", icon=icon, bundle_identifier=MAC_IDENTIFIER, info_plist=mac_info_plist())
