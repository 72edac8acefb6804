"""The self-test of a bundle: python packaging/check_bundle.py FOLDER PROGRAM. Every build runs it."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Where the notice of each shared library is, by the start of its name.
LIBRARIES = {
    r"qt|pyside|shiboken": "LGPL-3.0.txt",
    r"icu": "ICU.txt",
    r"python": "Python",
    r"geos": "shapely",
    r"scipy_openblas|gfortran|quadmath|gcc_s": "numpy",
    r"highs": "highspy",
    r"xau|xcb|brotli|lcms2|openjp2|avif": "Pillow",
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
    **dict.fromkeys(("PySide6", "shiboken6"), "LGPL-3.0.txt"),
    **{"PIL": "Pillow", "yaml": "PyYAML", "python_calamine": "python-calamine"},
}
BUILT_INTO_QT = ("FreeType", "HarfBuzz", "libpng", "libjpeg", "PCRE2", "zlib", "md4c", "double-conversion")

_PLACE = """<osm version="0.6"><node id="1" lat="49.1" lon="-1.9"/><node id="2" lat="49.103" lon="-1.896"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>"""


def notice_of(path: Path) -> str | None:
    """`path` starts beside the licences."""
    if "plugins" in path.parts and path.parts[0] == "PySide6":
        return "LGPL-3.0.txt"
    if re.search(r"\.pyd$|\.(cpython-[\w-]+|abi3)\.so$", path.name):
        is_pythons_own = len(path.parts) == 1 or "lib-dynload" in path.parts
        return "Python" if is_pythons_own else PACKAGES.get(path.parts[0], path.parts[0])
    return next((notice for name, notice in LIBRARIES.items() if re.match(f"(?i)(lib)?({name})", path.name)), None)


def faults_of(folder: Path) -> list[str]:
    """macOS refuses a program that has a dangling link."""
    files = sorted(folder.rglob("*"))
    faults = [f"{path} is a link to nothing." for path in files if path.is_symlink() and not path.exists()]
    licences = next((path for path in files if path.name == "licences" and (path / "README.txt").exists()), None)
    if licences is None:
        return [*faults, f"{folder} has no licences folder."]
    for path in files:
        is_library = re.search(r"(?i)\.(dll|pyd|dylib|so(\.\d+)*)$", path.name) or path.suffix == ".framework"
        if is_library and not path.is_symlink():
            top = next(each for each in path.parents if (each / "licences").exists() or each == folder)
            notice = notice_of(path.relative_to(top))
            if not (notice and (licences / notice).exists()):
                faults.append(f"{path} has no licence notice.")
    missing = (name for name in BUILT_INTO_QT if not (licences / "libraries" / f"{name}.txt").exists())
    return faults + [f"{name}, which is built into Qt, has no licence notice." for name in missing]


def try_out(program: Path) -> None:
    """Trimming can break a bundle silently, so it does some work with each library."""
    import osmium
    from PIL import Image

    example = ROOT / "scenarios/la-fiere.yaml"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "map.osm").write_text(_PLACE)
        with osmium.SimpleWriter(str(folder / "map.osm.pbf")) as writer:
            osmium.apply(str(folder / "map.osm"), writer)
        heights = Image.radial_gradient("L").convert("F")
        where = {33550: (1e-4, 1e-4, 0.0), 33922: (0.0, 0.0, 0.0, -1.91, 49.115, 0.0)}
        heights.save(folder / "heights.tif", compression="tiff_lzw", tiffinfo=where)
        for command in (
            ("odds", example, "--unit", "able"),
            ("balance", example, "--unit", "able"),
            ("export", example, "-o", "map.png"),
            ("export", example, "-o", "pack.docx"),
            ("export", example, "-o", "forces.xlsx"),
            ("forces", "forces.xlsx", "--into", example, "-o", "forces.yaml"),
            ("import", "map.osm.pbf", "--elevation", "heights.tif", "-o", "map.yaml"),
        ):
            subprocess.run([program, *command], cwd=folder, check=True, stdout=subprocess.DEVNULL, timeout=300)


def check(folder: Path, program: Path) -> None:
    if faults := faults_of(folder):
        sys.exit("\n".join(faults))
    try_out(program)


if __name__ == "__main__":
    check(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
