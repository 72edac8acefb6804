# PyInstaller's recipe for every platform. Run it through make.py, which first writes the icon and the licences.
import os
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

ROOT = Path(SPECPATH).parent
WORK = ROOT / "build"
VERSION = os.environ["JUMPLINE_VERSION"]
LANGUAGES = {path.stem for path in (ROOT / "resources/locale").glob("*.po")}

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


def wanted(name, source):
    path = Path(name)
    if "PySide6" in path.parts and "plugins" in path.parts:
        return path.parent.name in PLUGINS and re.search(PLUGINS[path.parent.name], path.name)
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{code}" for code in LANGUAGES}
    if sys.platform == "linux" and re.match(r"(/usr)?/lib(64)?/", source) and "python" not in source:
        return False  # the desktop's own libraries must match its drivers, fonts and keyboard data
    return path.name != "opengl32sw.dll"  # nothing here draws with OpenGL


def qt_library(name):
    match = re.search(r"(?:^|/)(?:lib)?(Qt6\w+)\.(?:so|dll)|(Qt\w+)\.framework", Path(name).as_posix())
    return match and (match[1] or match[2])


def linked_qt_libraries(binaries):
    """Those that a module or a remaining plug-in links, directly or not."""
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
    """A link to what was dropped must go too, or Gatekeeper refuses the program."""
    entries = [entry for entries in lists for entry in entries]
    links = {Path(name): target for name, target, kind in entries if kind == "SYMLINK"}
    files = {Path(name) for name, _source, kind in entries if kind != "SYMLINK"}
    there = files | {folder for path in files for folder in path.parents}

    def resolved(path):
        found = Path()
        for part in path.parts:
            found = Path(os.path.normpath(found / part))
            found = resolved(found.parent / links[found]) if found in links else found
        return found

    return [[entry for entry in entries if resolved(Path(entry[0])) in there] for entries in lists]


analysis = Analysis(
    [str(ROOT / "packaging/launch.py")],
    pathex=[str(ROOT / "editor")],
    hiddenimports=[f"jumpline.cli.{path.stem}" for path in (ROOT / "editor/jumpline/cli").glob("*_command*.py")],
    datas=[(str(ROOT / name), f"jumpline/{name}") for name in ("resources", "scenarios", "docs")]
    + [(str(WORK / "licences"), "licences")],
    module_collection_mode={"docx.parts": "pyz+py"},  # it reaches its templates through this folder
    excludes=[
        *("PySide6.QtNetwork", "tkinter", "ssl", "_ssl", "_hashlib", "readline", "curses", "setuptools", "_decimal"),
        *("requests", "urllib3", "certifi", "charset_normalizer"),  # for osmium to download with
        *("PIL._avif", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL._webp", "PIL.ImageQt"),  # TIFF only
        *("lxml.objectify", "lxml.html", "lxml.isoschematron"),
    ],
)
binaries = [entry for entry in analysis.binaries if wanted(*entry[:2])]
linked = linked_qt_libraries(binaries)
binaries, datas = (
    [entry for entry in entries if wanted(*entry[:2]) and qt_library(entry[0]) in {None, *linked}]
    for entries in (binaries, analysis.datas)
)
binaries, datas = without_dangling_links(binaries, datas)
modules = PYZ(analysis.pure)
icon = {"win32": str(WORK / "jumpline.ico"), "darwin": str(WORK / "jumpline.icns")}.get(sys.platform)

# A windowed program cannot print on Windows, and names there ignore case.
consoles = {"win32": {"Jumpline": False, "jumpline-cli": True}, "darwin": {"jumpline": False}}
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.get(sys.platform, {"jumpline": True}).items()
]
folder = COLLECT(*programs, binaries, datas, name="jumpline", upx=False)
if sys.platform == "darwin":
    scenarios = {
        "CFBundleTypeName": "Jumpline scenario",
        "CFBundleTypeExtensions": ["yaml", "yml"],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",  # other programs use .yaml too
    }
    plist = {"NSHighResolutionCapable": True, "LSMinimumSystemVersion": "14.4", "CFBundleDocumentTypes": [scenarios]}
    BUNDLE(folder, name="Jumpline.app", icon=icon, version=VERSION, info_plist=plist)
