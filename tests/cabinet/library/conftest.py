import pytest

from cabinet.library.systems import System
from tests.cabinet.library.folders import add_files, table

TITLES = ("Acorn", "Apple", "Cave", "Deep Cave", "Deep Sea", "Dune", "Zoo")


@pytest.fixture
def emulator_installed(monkeypatch):
    """The menu must not depend on what this machine has."""
    monkeypatch.setattr(System, "missing", lambda _: ())


@pytest.fixture
def roms(tmp_path):
    return add_files(tmp_path / "roms", *(f"{title}.nes" for title in TITLES))


@pytest.fixture
def boot_library(boot, roms, emulator_installed):
    """Boots a cabinet with a NES library, and opens its list."""

    def boot_at_list(extra=""):
        cabinet = boot(extra=table(roms) + extra)
        cabinet.shell.open_menu("nes")
        cabinet.choose("Choose a game")
        return cabinet

    return boot_at_list
