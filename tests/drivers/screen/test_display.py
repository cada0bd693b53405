import subprocess
import sys

import pygame
import pytest
from PIL import ImageGrab

from drivers.clock import VirtualClock
from drivers.screen.display import Display, DisplaySpec, fit_scale, video_drivers_to_try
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


def test_each_new_picture_is_shown_opaque(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display, picture = Display(DisplaySpec(), VirtualClock()), pygame.Surface((40, 30), 0, 32)
    display.poll()
    try:
        for colour in ("red", "blue"):
            picture.fill(colour)
            display.present(picture)
            assert display._renderer.to_surface().get_at((300, 300)) == pygame.Color(colour)
    finally:
        display.close()


@pytest.mark.parametrize(("variable", "waits"), [(None, "True"), ("0", "False")])
def test_kmsdrm_is_double_buffered_unless_the_environment_says_not(variable, waits):
    script = """
import contextlib, pygame
from drivers.screen import display
with contextlib.suppress(pygame.error):
    display._start_video("kmsdrm")
screen = display.Display(display.DisplaySpec(), None)
screen.driver = "kmsdrm"
print(screen.waits_for_refresh)
"""
    env = environment(SDL_VIDEO_DOUBLE_BUFFER=variable)
    output = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert output.split()[-1] == waits
