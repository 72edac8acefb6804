"""The command line. Qt is loaded only to draw or to open the editor."""

import os

# Our matrices are small: a pool of threads only slows them, and the start. This must be set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
