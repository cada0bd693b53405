"""Makes folders of ROMs for tests. The files hold no game."""

from PIL import Image

from cabinet.library.scan import scan_system
from cabinet.library.systems import find_systems
from cabinet.settings.loading import parse


def add_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"ROM")
    return folder


def add_picture(path, colour="red", size=(64, 48)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path)
    return path


def table(folder, system="nes"):
    return f'[[library]]\nsystem = "{system}"\nfolder = "{folder}"\n'


def scan(folder, system="nes"):
    [found] = find_systems(parse(table(folder, system), "test.toml"), with_defaults=False)
    return scan_system(found)


def names(folder, system="nes"):
    return [rom.name for rom in scan(folder, system).roms]
