"""What a release says of itself, read from the checkout: its version, its Pythons and its languages.

    python3 packaging/release_info.py [TAG]

prints the oldest and the newest Python for the workflow, and refuses a tag that is not the version.
"""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r'^__version__ = "(.+)"', (ROOT / "editor/jumpline/__init__.py").read_text("utf-8"), re.M)[0]
PYTHONS = re.findall(r"Python :: (3\.\d+)", "\n".join(PROJECT["classifiers"]))  # oldest first
LANGUAGES = ["en", *sorted(path.stem for path in (ROOT / "resources/locale").glob("*.po"))]
AUTHORS = "The Jumpline authors"
COPYRIGHT = re.findall(r"^Copyright .*", (ROOT / "LICENSE").read_text("utf-8"), re.M)[0]

# macOS files a user's permissions and "Open with" choices under the identifier, so it must never change.
MAC_IDENTIFIER = "com.jumpline.Jumpline"
OLDEST_MACOS = "14.4"


def mac_info_plist() -> dict[str, object]:
    """The keys of Jumpline.app's Info.plist, beside those that PyInstaller works out."""
    scenarios = {
        "CFBundleTypeName": "Jumpline scenario",
        "CFBundleTypeExtensions": ["yaml", "yml"],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",  # other programs use .yaml too
    }
    return {
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "CFBundleDevelopmentRegion": "en",
        "CFBundleLocalizations": LANGUAGES,  # or the system's own dialogs and menu items stay in English
        "CFBundleDocumentTypes": [scenarios],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": COPYRIGHT,
    }


def windows_version_resource(program: str) -> str:
    """What Explorer shows under an .exe's Properties, in the form of PyInstaller's version file."""
    major, minor, patch = map(int, VERSION.split("."))
    numbers = (major, minor, patch, 0)
    texts = {
        "CompanyName": AUTHORS,
        "FileDescription": "Jumpline",  # its name under "Open with" and in the Task Manager
        "FileVersion": VERSION,
        "InternalName": program,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": "Jumpline",
        "ProductVersion": VERSION,
    }
    rows = ", ".join(f"StringStruct({key!r}, {text!r})" for key, text in texts.items())
    language, code_page = 0x0409, 1200  # English, in UTF-16
    return f"""VSVersionInfo(
    ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}),
    kids=[
        StringFileInfo([StringTable("{language:04X}{code_page:04X}", [{rows}])]),
        VarFileInfo([VarStruct("Translation", [{language}, {code_page}])]),
    ],
)
"""


def main(tag: str = "") -> None:
    if tag and tag != f"v{VERSION}":
        sys.exit(f"The tag is {tag}, but editor/jumpline/__init__.py gives the version {VERSION}. Tag v{VERSION}.")
    print(f"oldest={PYTHONS[0]}")
    print(f"newest={PYTHONS[-1]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
