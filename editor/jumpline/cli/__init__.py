"""The command line. Qt is loaded only to draw or to open the editor."""

import atexit
import gc
import os

# Our matrices are small: a pool of threads only slows them, and the start. This must be set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Reading a big map makes a great many objects and no cycles, so the collector need not run so often.
gc.set_threshold(50_000)
atexit.register(gc.freeze)  # nor need it search them all again as the process ends
