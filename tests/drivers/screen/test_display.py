import subprocess
import sys

import pytest
from PIL import ImageGrab

from drivers.screen.display import fit_scale, video_drivers_to_try
from tests.daemons import environment, eventually

SHOW_A_CORNER = """
import sys, pygame
from drivers.clock import MonotonicClock
from drivers.screen.display import Display, DisplaySpec
display = Display(eval(sys.argv[1]), MonotonicClock())
picture = pygame.Surface((40, 30))
picture.fill("blue")
picture.fill("red", (0, 0, 10, 10))
for _ in range(5):
    display.poll()
    display.present(picture)
    pygame.time.wait(30)
print(*display.to_picture(eval(sys.argv[2])), flush=True)
while True:
    display.poll()
    display.present(picture)
    pygame.time.wait(100)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "drawn", "red"),
    [
        ("", (0, 0, 400, 300), (50, 50)),
        ("mirror=True", (0, 0, 400, 300), (350, 50)),
        ("rotate=90", (95, 10, 305, 290), (270, 45)),
        ("rotate=270, mirror=True", (95, 10, 305, 290), (130, 45)),
        ("overscan=10", (40, 30, 360, 270), (80, 70)),
    ],
)
def test_the_picture_fills_a_real_screen_however_that_is_mounted(start_xvfb, spec, drawn, red):
    display = start_xvfb("400x300")
    command = [sys.executable, "-c", SHOW_A_CORNER, f"DisplaySpec({spec})", str(red)]
    env = environment(SDL_VIDEODRIVER=None, DISPLAY=display)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert all(4 <= int(n) <= 5 for n in process.stdout.readline().split(maxsplit=1))
            eventually(lambda: ImageGrab.grab(xdisplay=display).getbbox() == drawn, 10)
            assert ImageGrab.grab(xdisplay=display).getpixel(red) == (255, 0, 0)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("screen", "scale"),
    [((1920, 1080), 3), ((1366, 768), 2), ((1600, 900), 2.5), ((320, 240), 0.5)],
)
def test_the_scale_is_an_integer_where_that_loses_little(screen, scale):
    assert fit_scale((640, 360), screen) == scale


def test_an_invisible_driver_is_never_chosen_automatically(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert video_drivers_to_try("auto") == ["kmsdrm"]
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert video_drivers_to_try("auto") == ["wayland", "x11"]
    assert video_drivers_to_try("kmsdrm") == ["kmsdrm"]
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert video_drivers_to_try("kmsdrm") == ["dummy"]
