"""`python -m unoref`, for when the command is not on PATH."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python searches the current folder first, where a models.py or a web.py would hide the package of that name.
    if not sys.flags.safe_path and sys.path[0] == str(Path.cwd()):
        sys.path.append(sys.path.pop(0))

    from unoref.cli import main

    main(prog_name="unoref")
