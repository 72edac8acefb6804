"""python3 packaging/check_minimums.py [PYTEST]: the tests, on the oldest version of each dependency that we allow.

Run it on the oldest Python that we declare, since those versions have no wheels for the newest.
"""

import subprocess
import sys

from release_info import PROJECT, ROOT

ENVIRONMENT = ROOT / "build/minimums"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

if __name__ == "__main__":
    oldest = [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]]
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[test]", *oldest], check=True)
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", *(sys.argv[1:] or ["-n", "auto"])], cwd=ROOT))
