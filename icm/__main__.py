"""`python -m icm`."""

import sys

from icm.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
