"""Install Jumpline outside the checkout and use it there.

    .venv/bin/python packaging/check_wheel.py [WHEEL | GIT URL]

With no argument it builds a wheel from the checkout. The libraries are borrowed from the Python that runs this
script, since installing Qt again takes minutes.
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

WINDOW = """
import sys
from PySide6.QtWidgets import QApplication
from jumpline.assets import shipped
from jumpline.ui.shell.application import apply_style
from jumpline.ui.shell.window import MainWindow

example = shipped("scenarios", "la-fiere.yaml")
assert example.is_relative_to(sys.prefix), f"{example} is not the installed copy"
application = QApplication([])
apply_style(application)
window = MainWindow()
window.show()
window.files.open_path(example, None)
application.processEvents()
assert not window.grab().isNull()
assert "The bridge at La" in window.windowTitle(), window.windowTitle()
print(example)
window.close()
"""


def check_wheel(source: str, folder: Path) -> None:
    """Install `source` into a new environment in `folder`, and use it. Exits with the reason if it fails."""
    # The user's own settings and recovery files stay out of it.
    homes = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment = {**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": ""}

    def run(*command: str | Path) -> str:
        done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=False, timeout=120)
        if done.returncode:
            sys.exit("The installed Jumpline failed; the reason is above.")
        return done.stdout.decode(errors="replace").strip()

    venv.create(folder / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder / "env", "platbase": folder / "env"})
    python = Path(paths["scripts"], "python")
    jumpline = Path(paths["scripts"], "jumpline")
    pip = (sys.executable, "-m", "pip", "--python", folder / "env", "--disable-pip-version-check")
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-compile", source], check=True)
    # Python does not read the .pth files of a folder added this way, so the editable checkout stays unseen.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    example = run(python, "-c", WINDOW)
    if not json.loads(run(jumpline, "odds", example, "--unit", "able", "--json")):
        sys.exit("There were no odds.")
    run(jumpline, "template", "--kind", "compass", "-o", "template.pdf")
    if not (folder / "template.pdf").read_bytes().startswith(b"%PDF"):
        sys.exit("The template is not a PDF.")
    print("Installed outside the checkout, Jumpline opens an example, gives odds and prints a template.")


if __name__ == "__main__":
    source = sys.argv[1] if len(sys.argv) > 1 else str(ROOT)
    with tempfile.TemporaryDirectory() as temporary:
        check_wheel(source, Path(temporary).resolve())
