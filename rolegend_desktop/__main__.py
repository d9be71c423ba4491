import sys

from rolegend_desktop.cli import main

sys.exit(main())
