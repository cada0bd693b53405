"""Makes pictures of the real product: `python -m tests.pictures sheet|film FILE`.

`sheet` is a contact sheet of the screens on a wide, a 4:3 and a turned monitor, to look over after
a change. `film` is the README's animation.
"""

import pygame

from cabinet.shell.picture import is_wide
from drivers.screen.display import fit
from games.kit.host import Mode

MONITORS = ((1920, 1080), (1024, 768), (1080, 1920))
SHRINK = 3


def tour(cabinet, watching=12):
    """Yields each time that there is a screen to see."""
    yield
    cabinet.stick1.tap("fire")
    for game in cabinet.hall.games:
        cabinet.shell.open_menu(game)
        yield
        cabinet.choose("How to play")
        yield
        cabinet.start(game, mode=Mode.PLAY)
        yield
        cabinet.start(game, mode=Mode.DEMO)
        cabinet.wait(seconds=watching)
        yield
        cabinet.pause()
        yield
    cabinet.shell.open_menu()
    cabinet.choose("High scores")
    yield
    cabinet.console.tap("service")
    yield


def as_on(monitor, cabinet):
    picture = cabinet.picture(is_wide(monitor))
    screen = pygame.Surface(monitor)
    scaled = pygame.transform.scale_by(picture, fit(picture.get_size(), monitor))
    screen.blit(scaled, scaled.get_rect(center=screen.get_rect().center))
    shown = screen.subsurface(0, max(0, monitor[1] - 1080) // 2, monitor[0], min(1080, monitor[1]))
    return pygame.transform.smoothscale_by(shown, 1 / SHRINK)


def make(cabinet, path):
    rows = []
    for _ in tour(cabinet):
        cabinet.wait(seconds=1.5)
        rows.append([as_on(monitor, cabinet) for monitor in MONITORS])
    width, height = sum(view.get_width() + 6 for view in rows[0]) + 14, 1080 // SHRINK + 6
    page = pygame.Surface((2 * width, (len(rows) + 1) // 2 * height))
    page.fill((90, 90, 90))
    for index, views in enumerate(rows):
        left = index % 2 * width
        for view in views:
            left = page.blit(view, (left, index // 2 * height)).right + 6
    pygame.image.save(page, path)
