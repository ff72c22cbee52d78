"""`python -m tests.rig ARGS` is `python ARGS` in the rig's namespace: `python -m tests.rig -m pytest`."""

import os
import sys

from .core import isolate

if len(sys.argv) < 2:
    sys.exit(__doc__)
isolate()
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
