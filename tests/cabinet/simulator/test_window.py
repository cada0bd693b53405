"""The window of `cabinet play`."""

import subprocess

import pygame
import pytest
from PIL import ImageGrab

from cabinet.daemon.frontend import KEY_NAMES
from cabinet.settings.loading import profile_paths
from cabinet.simulator.window import SimulatorWindow
from drivers.controls import CONTROLS, TOGGLES
from games.kit.colours import WHITE
from tests.daemons import environment, eventually

CODES = {name: code for code, name in KEY_NAMES.items()}


class WindowDriver:
    """The window with no display under it: a window's pixel is a picture's pixel."""

    driver = "x11"

    def __init__(self, cabinet):
        self.cabinet = cabinet
        self.window = SimulatorWindow(cabinet.machine, cabinet.clock)

    def to_picture(self, place):
        return place

    def show_pointer(self, shown):
        pass

    def send(self, kind, **details):
        self.window.handle(pygame.event.Event(kind, details), self)
        self.cabinet.wait(frames=3)

    def key(self, name, text="", kinds=(pygame.KEYDOWN, pygame.KEYUP)):
        for kind in kinds:
            self.send(kind, key=CODES[name], unicode=text)

    def click(self, place, button=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=place, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=place, button=button)

    def pressed(self):
        heard = self.cabinet.machine.input.event_counts
        found = {(name, control) for name, control, down in heard if down}
        heard.clear()
        return found


def places(device, hotspot):
    """The middle of a key, or a ring of places round a stick or disc."""
    box = pygame.Rect(hotspot.box).move(device.left, device.top)
    if hotspot.control:
        return [box.center]
    ring = (pygame.Vector2(0, -14).rotate(turn * 22.5) + box.center for turn in range(16))
    return [(round(x), round(y)) for x, y in ring]


@pytest.mark.slow
@pytest.mark.parametrize("profile", profile_paths())
def test_every_control_of_a_profile_can_be_clicked(boot, profile):
    cabinet = boot(profile_paths()[profile])
    user = WindowDriver(cabinet)
    picture = user.window.paint(None).get_rect()

    for device in user.window.devices:
        assert picture.contains((device.left, device.top, device.width, 84))
        for hotspot in device.hotspots:
            for place in places(device, hotspot) * (
                2 if hotspot.control in (*TOGGLES, "shift", "ctl") else 1
            ):
                cabinet.shell.open_menu()
                user.click(place)

    wired = cabinet.hardware.controls()
    assert user.pressed() == {
        (device.name, control)
        for device in user.window.devices
        for control in CONTROLS[device.kind]
        if control in wired[device.name] and control != "pause"
    }


def test_the_keys_operate_the_focused_device_and_a_letter_focuses_the_keyboard(cabinet):
    user = WindowDriver(cabinet)
    user.key("left")
    user.key("keypad_8")
    user.key("f5")
    assert user.pressed() == {("stick1", "left"), ("stick2", "up"), ("console", "coin")}

    user.key("tab")
    user.key("tab")
    user.key("5", "5")
    user.key("up", kinds=[pygame.KEYDOWN])
    user.key("right")
    user.key("up", kinds=[pygame.KEYUP])
    assert user.pressed() == {("left", "key_5"), ("left", "disc_n"), ("left", "disc_ne")}

    user.key("a", "a")
    user.key("minus", "-")
    user.key("down")
    assert user.pressed() == {("keyboard", key) for key in ("a", "shift", "6", "down")}


def test_the_window_shows_what_the_marquee_chips_show(cabinet):
    user = WindowDriver(cabinet)

    def lit_leds(text):
        cabinet.shell.announce(text)
        cabinet.wait(frames=3)
        band = user.window.paint(None).subsurface((256, 0, 128, 38))
        lit = pygame.mask.from_threshold(band, (255, 40, 40), (20, 60, 60))
        return len(lit.connected_components()), "".join(cabinet.leds).count("#")

    assert lit_leds("I") == (11, 11)
    assert lit_leds("T T") == (22, 22)


@pytest.mark.slow
def test_a_person_plays_in_the_real_window(start_daemon, start_xvfb):
    display = start_xvfb("700x540")
    daemon = start_daemon("play", "tic-tac-toe-3d", SDL_VIDEODRIVER=None, DISPLAY=display)

    def xdotool(*words):
        subprocess.run(["xdotool", *words], env=environment(DISPLAY=display), check=True)

    def gold_marks():
        screen = ImageGrab.grab(xdisplay=display).crop((305, 85, 345, 97))
        return sum(n for n, (r, g, b) in screen.getcolors(1 << 20) if r > 240 > g > 180 > 90 > b)

    eventually(lambda: daemon.status["game"] and ImageGrab.grab(xdisplay=display).getbbox())
    assert not gold_marks()
    xdotool("mousemove", "350", "520", "key", "--delay", "120", "Right", "Down", "space")
    eventually(lambda: daemon.status["position"][5] == "x")
    eventually(lambda: "o" in daemon.status["position"].split()[0])
    eventually(gold_marks)

    xdotool("mousemove", "350", "260", "click", "1", "mousemove", "350", "340", "click", "1")
    eventually(lambda: daemon.status["position"].split()[0].count("x") >= 2)
    xdotool("key", "Escape")
    eventually(lambda: daemon.status["paused"])
    assert daemon.stop() == 0


def test_with_no_screen_play_says_so_and_can_take_a_screenshot(start_daemon, tmp_path):
    daemon = start_daemon("play", SDL_VIDEODRIVER="x11")

    daemon.ctl("screenshot", tmp_path / "shot.png")

    assert "runs headless" in daemon.log
    assert daemon.status["display"] == "headless"
    assert pygame.image.load(tmp_path / "shot.png").get_size() == (640, 510)


def test_a_key_that_changes_a_setting_is_released_and_the_device_keeps_the_focus(cabinet):
    user = WindowDriver(cabinet)
    user.key("tab")
    user.key("right", kinds=[pygame.KEYDOWN])

    cabinet.configuration.override("sound.volume", 35)
    cabinet.wait(frames=1)
    user.key("right", kinds=[pygame.KEYUP])
    user.key("up")

    assert not cabinet.hardware.held("stick2")
    assert user.pressed() == {("stick2", "right"), ("stick2", "up")}


def test_a_key_is_released_when_a_reload_takes_the_marquee_away(boot):
    stick = '[inputs.stick1]\nkind = "joystick"\npins = { right = 5 }\n'
    cabinet = boot(stick + '[marquee]\nkind = "max7219"\n')
    user = WindowDriver(cabinet)
    user.key("right", kinds=[pygame.KEYDOWN])

    cabinet.configuration.path.write_text(stick)
    cabinet.configuration.reload()
    cabinet.wait(frames=1)
    user.key("right", kinds=[pygame.KEYUP])

    assert not cabinet.hardware.held("stick1")


@pytest.mark.parametrize("rotate", [0, 90, 270])
def test_the_mouse_and_its_wheel_work_a_menu_however_the_monitor_is_turned(boot, rotate):
    cabinet = boot(extra=f"[display]\nrotate = {rotate}")
    user = WindowDriver(cabinet)
    cabinet.start("attacks")
    cabinet.pause()
    menu = cabinet.shell.screen.menu
    x, y = menu.x + 20, menu.y + menu.row_height + 5
    place = (80 + x, 38 + y)

    user.send(pygame.MOUSEMOTION, pos=place)
    assert (cabinet.shell.pointer, menu.index) == ((x, y), 1)
    shown = user.window.paint(None)
    assert shown.get_at((place[0] + 2, place[1] + 6))[:3] == WHITE  # the pointer's own picture
    assert min(device.top for device in user.window.devices) > 38 + (600 if rotate else 360)

    user.click(place, pygame.BUTTON_WHEELDOWN)
    assert menu.index == 2
    user.click(place, pygame.BUTTON_WHEELUP)
    assert menu.index == 1
