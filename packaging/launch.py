"""Where the bundled program starts."""

import os
import sys

from jumpline.cli.main import main

if sys.platform == "linux":
    # PyInstaller points this at the bundle. A browser or PDF viewer that we start must use the system's libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original

raise SystemExit(main())
