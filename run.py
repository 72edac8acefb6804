#!/usr/bin/env python3
"""Set Jumpline up on first use, then start it.

python3 run.py [ARGUMENTS]      the editor, or any jumpline command
python3 run.py --test [PYTEST]  the tests
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# The libraries that Qt links on Linux, with their Debian packages.
DRAWING_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
}
WINDOW_LIBRARIES = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxcb-randr.so.0": "libxcb-randr0",
}
COMMANDS_WITHOUT_QT = {
    "check",
    "drop",
    "odds",
    "plan",
    "jump",
    "reach",
    "import",
    "defend",
    "balance",
    "forces",
    "--help",
    "-h",
    "--version",
}
COMMANDS_THAT_DRAW = {"export", "template", "--test"}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # standard output is kept for the command's own answer


def succeeds(*command: str | Path) -> bool:
    """Run a command, and return whether it worked."""
    return subprocess.run([str(part) for part in command], stdout=sys.stderr, check=False).returncode == 0


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def needed_libraries(arguments: list[str]) -> dict[str, str]:
    """The system libraries that this command needs, with their Debian packages."""
    command = arguments[0] if arguments else ""
    if not sys.platform.startswith("linux") or command in COMMANDS_WITHOUT_QT:
        return {}
    if command in COMMANDS_THAT_DRAW:
        return DRAWING_LIBRARIES
    has_display = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return {**DRAWING_LIBRARIES, **WINDOW_LIBRARIES} if has_display else {}


def install_system_packages(packages: list[str], why: str) -> None:
    """Install Debian packages. A user who is not root is shown the exact command, and asked first."""
    if not shutil.which("apt-get"):
        sys.exit(f"{why} Install your system's packages for these Debian ones: {' '.join(packages)}")
    steps = [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]]
    if os.geteuid() == 0:
        say(f"{why} Installing: {' '.join(packages)}")
    else:
        steps = [["sudo", *step] for step in steps]
        say(f"{why} This command installs what is missing:\n\n    {' && '.join(map(shlex.join, steps))}\n")
        if not sys.stdin.isatty():
            sys.exit(1)
        say("Run it now? [y/N]")
        if input().strip().lower() not in ("y", "yes"):
            sys.exit(1)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    update, install = steps
    succeeds(*update)  # one unreachable source need not stop the install
    if not succeeds(*install):
        sys.exit("The packages could not be installed; the reason is above.")


def make_environment() -> None:
    say("Making a Python environment for Jumpline in .venv (first start only)...")
    command = (sys.executable, "-m", "venv", "--clear", VENV)
    if succeeds(*command):
        return
    if sys.platform.startswith("linux"):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        install_system_packages([package], "Python cannot make a virtual environment.")
    if not succeeds(*command):
        sys.exit("The environment could not be made; the reason is above.")


def install_project(testing: bool) -> None:
    """Install Jumpline in .venv: once, and again only if the dependencies, the folder or Python have changed."""
    place = hashlib.sha256(f"{ROOT}{sys.version}".encode()).hexdigest()
    needs = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed"
    done = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if place in done and needs in done and (not testing or "test" in done):
        return
    if place not in done:
        make_environment()
    say("Installing Jumpline and its libraries. This takes a minute or two...")
    target = f"{ROOT}[test]" if testing else ROOT
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit("Jumpline could not be installed; the reason is above. Is this machine online?")
    stamp.write_text(f"{place} {needs} test" if testing else f"{place} {needs}")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is run by whatever Python the user has
        sys.exit("Jumpline needs Python 3.11 or later: https://www.python.org/downloads/")
    missing = [package for library, package in needed_libraries(arguments).items() if not can_load(library)]
    if missing:
        install_system_packages(missing, "Qt needs some system libraries.")
    testing = arguments[:1] == ["--test"]
    install_project(testing)
    if testing:
        options = arguments[1:] or ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "jumpline", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
