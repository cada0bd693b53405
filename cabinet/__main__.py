"""`python -m cabinet` is the `cabinet` command."""

from cabinet.cli import main

if __name__ == "__main__":
    main(prog_name="cabinet")
