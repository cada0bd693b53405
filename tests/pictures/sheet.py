"""The contact sheet: every screen on a wide, a 4:3 and a portrait monitor, for review.

Each screen is also saved by itself, at its own size, in a folder named after the sheet.
"""

import pygame

from drivers.screen.display import fit_scale
from games.kit.canvas import picture
from tests.pictures.tour import PARTS

MONITORS = ((1920, 1080), (1024, 768), (1080, 1920))
THUMBNAIL_HEIGHT = 240
COLUMNS = 4
GAP, CAPTION = 6, 22
TRANSITION_SECONDS = 0.9
"""The time that a screen takes to slide into place."""


def make(cabinet, path):
    singles = path.with_suffix("")
    singles.mkdir(exist_ok=True)
    cells = []
    for part in PARTS:
        for screen in part(cabinet):
            cabinet.wait(seconds=TRANSITION_SECONDS)
            name = f"{part.__name__} {screen}".replace("_", " ")
            cells.append((name, [thumbnail(monitor, cabinet) for monitor in MONITORS]))
            for wide, suffix in ((True, ""), (False, "-narrow")):
                file = singles / f"{name.replace(' ', '-')}{suffix}.png"
                cabinet.screenshot(file, scale=1, wide=wide)
    width = sum(view.get_width() + GAP for view in cells[0][1]) + 3 * GAP
    page = picture(COLUMNS * width, -(-len(cells) // COLUMNS) * (THUMBNAIL_HEIGHT + CAPTION))
    page.fill((70, 70, 76))
    for index, (name, views) in enumerate(cells):
        left, top = index % COLUMNS * width + GAP, index // COLUMNS * (THUMBNAIL_HEIGHT + CAPTION)
        page.text(name, (left, top + 4), size=2)
        for view in views:
            left = page.surface.blit(view, (left, top + CAPTION)).right + GAP
    pygame.image.save(page.surface, path)


def thumbnail(monitor, cabinet):
    shown, shrink = cabinet._renderer.paint_for(monitor).surface, THUMBNAIL_HEIGHT / monitor[1]
    scaled = pygame.transform.smoothscale_by(shown, fit_scale(shown.get_size(), monitor) * shrink)
    screen = pygame.Surface((round(monitor[0] * shrink), THUMBNAIL_HEIGHT))
    screen.blit(scaled, scaled.get_rect(center=screen.get_rect().center))
    return screen
