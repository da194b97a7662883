"""`python -m unoref`, for when the command is not on PATH."""

from unoref.cli import main

if __name__ == "__main__":
    main(prog_name="unoref")
