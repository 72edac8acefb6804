"""python3 packaging/check_minimums.py [PYTEST]: the tests, on the oldest version of each dependency that we allow."""

import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "build/minimums"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

if __name__ == "__main__":
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    oldest = [each.replace(">=", "==") for each in declared]
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[test]", *oldest], check=True)
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", *(sys.argv[1:] or ["-n", "auto"])], cwd=ROOT))
