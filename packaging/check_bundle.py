"""The self-test of a bundle: python packaging/check_bundle.py FOLDER PROGRAM. Every build runs it."""

import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import typst_notices
from release_info import ROOT, VERSION

EXAMPLE = ROOT / "scenarios/la-fiere.yaml"

# Where the notice of each shared library is, by the start of its name.
LIBRARIES = {
    r"qt|pyside|shiboken": "LGPL-3.0.txt",
    r"icu": "ICU.txt",
    r"python": "Python",
    r"geos": "shapely",
    r"scipy_openblas|gfortran|quadmath|gcc_s": "numpy",
    r"highs": "highspy",
    r"pdfium": "pypdfium2",
    r"deflate": "libraries/libdeflate.txt",
    r"freetype": "libraries/FreeType.txt",
    r"harfbuzz": "libraries/HarfBuzz.txt",
    r"jpeg": "libraries/libjpeg.txt",
    r"png": "libraries/libpng.txt",
    r"tiff": "libraries/libtiff.txt",
    r"webp|sharpyuv": "libraries/libwebp.txt",
    r"z(lib\d?)?\b": "libraries/zlib.txt",
    r"zstd": "libraries/zstd.txt",
    r"bz(ip)?2": "libraries/bzip2.txt",
    r"lzma": "libraries/xz.txt",
    r"lz4": "libraries/lz4.txt",
    r"expat": "libraries/expat.txt",
    r"ffi": "libraries/libffi.txt",
    r"vcruntime|msvcp|concrt|ucrtbase|api-ms-win": "libraries/Microsoft.txt",
}
# A compiled module's notice is its package's, which mostly has the name of its folder.
PACKAGES = {
    "PySide6": "LGPL-3.0.txt",
    "shiboken6": "LGPL-3.0.txt",
    "yaml": "PyYAML",
}
BUILT_INTO_QT = ("FreeType", "HarfBuzz", "libpng", "libjpeg", "PCRE2", "zlib", "md4c", "double-conversion")

_PLACE = """<osm version="0.6"><node id="1" lat="49.1" lon="-1.9"/><node id="2" lat="49.103" lon="-1.896"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>"""
_PIXEL_SCALE_TAG = 33550  # GeoTIFF's
_TIE_POINT_TAG = 33922
_COMPRESSIONS = ("lzw", "zlib", "lzma", "zstd")
_ACCENTED_NAMES = ("Húsares de Córdoba", "Compañía de montaña", "Batallón de León")


def notice_of(path: Path) -> str | None:
    """Where a library's licence notice should be, or None if it is unknown. `path` starts beside the licences."""
    package = path.parts[0]
    if package == "PySide6" and "plugins" in path.parts:
        return "LGPL-3.0.txt"
    if "__mypyc." in package:  # its compiled core, which stands outside its folder
        return "chardet"
    if re.search(r"\.pyd$|\.(cpython-[\w-]+|abi3)\.so$", path.name):
        is_pythons_own = len(path.parts) == 1 or "lib-dynload" in path.parts
        return "Python" if is_pythons_own else PACKAGES.get(package, package)
    for name, notice in LIBRARIES.items():
        if re.match(f"(?i)(lib)?({name})", path.name):
            return notice
    return None


def is_library(path: Path) -> bool:
    has_such_a_name = re.search(r"(?i)\.(dll|pyd|dylib|framework|so(\.\d+)*)$", path.name)
    return bool(has_such_a_name) and not path.is_symlink()


def find_missing_notices(folder: Path, licences: Path) -> list[str]:
    """A sentence for each library in the bundle whose licence notice is not."""
    faults = []
    for path in filter(is_library, sorted(folder.rglob("*"))):
        top = next(each for each in path.parents if (each / "licences").exists() or each == folder)
        notice = notice_of(path.relative_to(top))
        if notice is None or not (licences / notice).exists():
            faults.append(f"{path} has no licence notice.")
    for name in BUILT_INTO_QT:
        if not (licences / "libraries" / f"{name}.txt").exists():
            faults.append(f"{name}, which is built into Qt, has no licence notice.")
    return faults


def find_faults(folder: Path) -> list[str]:
    """A sentence for each missing notice, and for each dangling link, since macOS refuses a program that has one."""
    files = sorted(folder.rglob("*"))
    faults = [f"{path} is a link to nothing." for path in files if path.is_symlink() and not path.exists()]
    licences = next((path for path in files if path.name == "licences" and (path / "README.txt").exists()), None)
    if licences is None:
        return [*faults, f"{folder} has no licences folder."]
    return faults + find_missing_notices(folder, licences) + typst_notices.find_faults(licences / "typst")


def write_inputs(folder: Path) -> None:
    """Write a map, its heights and a table in Windows-1252, for the program to import."""
    import numpy as np
    import osmium
    import tifffile

    (folder / "map.osm").write_text(_PLACE)
    with osmium.SimpleWriter(str(folder / "map.osm.pbf")) as writer:
        osmium.apply(str(folder / "map.osm"), writer)
    heights = np.hypot(*np.mgrid[-128:128, -128:128]).astype(np.float32)
    where = [(_PIXEL_SCALE_TAG, "d", 3, (1e-4, 1e-4, 0)), (_TIE_POINT_TAG, "d", 6, (0, 0, 0, -1.91, 49.115, 0))]
    for name in _COMPRESSIONS:
        tifffile.imwrite(folder / f"{name}.tif", heights, compression=name, predictor=True, extratags=where)
    (folder / "old.csv").write_text("name,men\n" + "".join(f"{name},10\n" for name in _ACCENTED_NAMES), "cp1252")


def find_pack_faults(pack: Path) -> list[str]:
    """A sentence for each of the example's title, sides and units that its pack does not name."""
    import pypdfium2
    import yaml

    with closing(pypdfium2.PdfDocument(pack)) as document:
        words = " ".join(word for page in document for word in page.get_textpage().get_text_bounded().split())
    example = yaml.safe_load(EXAMPLE.read_text("utf-8"))
    names = [example["name"], *(each["name"] for each in (*example["sides"], *example["units"]))]
    return [f"The bundle's pack does not say “{name}”." for name in names if name not in words]


def try_program(program: Path, folder: Path) -> None:
    """Have the program do some work with each library, since trimming can break a bundle silently."""

    def run(*arguments: str | Path) -> bytes:
        return subprocess.run([program, *arguments], cwd=folder, check=True, stdout=subprocess.PIPE, timeout=300).stdout

    if run("--version").decode().split() != ["Jumpline", VERSION]:
        sys.exit(f"The bundle is not version {VERSION}.")
    write_inputs(folder)
    run("odds", EXAMPLE, "--unit", "able")
    run("balance", EXAMPLE, "--unit", "able")
    for name in ("map.png", "pack.pdf", "pack.docx", "pack.html", "forces.xlsx"):
        run("export", EXAMPLE, "-o", name)
    if faults := find_pack_faults(folder / "pack.pdf"):
        sys.exit("\n".join(faults))
    run("forces", "forces.xlsx", "--into", EXAMPLE, "-o", "forces.yaml")
    run("import", "map.osm.pbf", *(f"--elevation={name}.tif" for name in _COMPRESSIONS), "-o", "map.yaml")
    run("forces", "old.csv", "--into", EXAMPLE, "-o", "old.yaml")
    scenario = (folder / "old.yaml").read_text("utf-8")
    if not all(name in scenario for name in _ACCENTED_NAMES):
        sys.exit("The bundle misread a table in Windows-1252.")


def check_bundle(folder: Path, program: Path) -> None:
    faults = find_faults(folder)
    if faults:
        sys.exit("\n".join(faults))
    with tempfile.TemporaryDirectory() as scratch:
        try_program(program, Path(scratch))


if __name__ == "__main__":
    check_bundle(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
