"""Visits the ROM library's screens, with made-up games."""

import math
from unittest.mock import patch

import pygame
from msgspec.structs import replace

from cabinet.library.systems import System
from cabinet.settings.schema import LibraryConfig
from cabinet.ui.attract import AttractPage, AttractScreen
from games.kit.canvas import picture, sprite
from games.kit.colours import AMBER, CYAN, NIGHT, PINK, WHITE, darker
from tests.cabinet.library.folders import add_files
from tests.cabinet.service.steps import visit

TITLES = (
    *("8 Legs", "Acorn Patrol", "Balloon Post", "Cactus Rally", "Cave Divers Club (Europe)"),
    *("Cave Divers Club (Japan)", "Comet Courier", "Crumb Chase", "Deep_Cave (World) [b1]"),
    *("Deep Cave II - The Return of the Very Long Ladder", "Dune Buggy Derby", "Eel Express"),
    *("Ferry Panic", "Frozen Orchard, The", "Gull Island", "Kite Duel", "Moth Lamp", "Otter Slide"),
    *("Plum Tower", "Radish Raiders", "Snail Grand Prix", "Tin Robot", "Wasp Picnic", "Zip Line"),
)
GAMELIST = """<gameList>
<game><path>./Deep_Cave (World) [b1].nes</path><image>./cave.png</image><genre>Maze</genre>
<releasedate>19870101T000000</releasedate><players>1-2</players><favorite>true</favorite></game>
<game><path>./Comet Courier.nes</path><favorite>true</favorite></game>
</gameList>"""


def library(cabinet):
    folder = add_files(cabinet.state.directory / "roms", *(f"{title}.nes" for title in TITLES))
    (folder / "gamelist.xml").write_text(GAMELIST)
    pygame.image.save(cave().surface, folder / "cave.png")
    settings = cabinet.configuration.settings
    tables = (LibraryConfig("nes", str(folder)), LibraryConfig("atari2600", "/media/usb/2600"))
    with patch.object(System, "missing", lambda _: ()):
        cabinet.configuration.settings = replace(settings, library=tables)
        # Between frames, as the daemon's other processes would.
        cabinet.machine.library.apply_settings()
        cabinet.machine.library.thumbnails.request([str(folder / "cave.png")])
    yield from _screens(cabinet)
    cabinet.configuration.settings = settings
    cabinet.shell.open_menu()


def _screens(cabinet):
    cabinet.shell.open_menu("nes")
    yield "menu"
    cabinet.choose("Choose a game")
    yield "card"
    cabinet.stick1.tap("right", "right", "right", *["down"] * 5)
    yield "list"
    cabinet.left.tap("key_5")
    yield "with a hand controller"
    cabinet.keyboard.type("deep")
    yield "with a keyboard"
    cabinet.stick1.tap("fire")
    yield "options"
    cabinet.stick1.tap("back", *["left"] * 5)
    yield "none played"
    cabinet.stick1.tap("left")
    yield "favourites"
    cabinet.shell.open_menu("atari2600")
    yield "menu with a problem"
    cabinet.choose("What to fix")
    yield "what to fix"
    visit(cabinet, "Settings", "Games on or off", "   Hide single ROMs")
    cabinet.stick1.tap("down", "fire")
    yield "hiding"
    cabinet.shell.replace_all(attract := AttractScreen(cabinet.context))
    for page in (AttractPage.SYSTEM, AttractPage.ROM):
        while attract.page is not page:
            attract._next_page()
        yield f"attract {page.name.lower()}"


def cave():
    image = picture(168, 140)
    image.gradient((0, 0, 168, 140), NIGHT, darker(CYAN, 0.55))
    for shade, depth in ((0.8, 30), (0.6, 12)):
        for edge, sign in ((0, 1), (140, -1)):
            wall = [
                (x, edge + sign * depth * (1 + math.sin(x * depth) / 2)) for x in range(0, 169, 8)
            ]
            image.polygon([(0, edge), *wall, (168, edge)], darker(PINK, shade))
    image.glow((70, 70), 44, darker(AMBER, 0.4))
    rows = ("...##....", "#.#####..", "####o#o##", "#.######.", "...####..")
    image.blit(sprite(rows, {"#": AMBER, "o": WHITE}, 4), (56, 70), centred=True)
    for x, y in ((110, 60), (126, 78), (144, 66)):
        image.polygon([(x, y - 5), (x + 4, y), (x, y + 5), (x - 4, y)], CYAN)
    return image
