"""Where a frozen build starts."""

import multiprocessing
import os
import sys

from rolegend_desktop.cli import main

multiprocessing.freeze_support()  # A forecast's worker is this same program, and stops here.

if sys.platform == "linux":
    # The launcher aims these at the bundle. A file manager or browser that the app starts would
    # inherit them, and load the app's Qt in place of its own.
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("QML2_IMPORT_PATH", None)
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
