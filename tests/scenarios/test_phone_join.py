"""The guests' QR code, read back from the screen by zbar."""

import os
import shutil
import subprocess

import pygame
import pytest

from cabinet.core.web_links import WebLinks
from tests.phones import GUEST_URL, Phone, show_links
from tests.pictures.phones_tour import phones


@pytest.fixture
def scan(tmp_path):
    if not (shutil.which("zbarimg") or os.environ.get("CI")):
        pytest.skip("needs Debian's zbar-tools")

    path = tmp_path / "screen.bmp"

    def scan(surface):
        """The picture is blurred, as by a screen whose size is not a whole multiple of it."""
        pygame.image.save(pygame.transform.smoothscale_by(surface, 2.13), path)
        command = ["zbarimg", "-q", "--raw", "-Sdisable", "-Sqrcode.enable", path]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()

    return scan


@pytest.mark.slow
def test_the_code_can_be_read_on_each_screen_that_offers_it(cabinet, scan):
    for screen in phones(cabinet):
        cabinet.wait(seconds=0.3)
        assert scan(cabinet.picture()) == [GUEST_URL], screen
        if screen in ("attract", "players", "code"):
            assert scan(cabinet.picture(wide=False)) == [GUEST_URL], screen
        elif screen == "menu":
            assert scan(cabinet._renderer.paint(vertical=True).surface) == [GUEST_URL]
    assert scan(cabinet.picture()) == []


def test_the_code_is_offered_only_while_the_web_service_runs(cabinet):
    show_links(cabinet)
    cabinet.start("attacks")
    cabinet.pause()
    cabinet.choose("Play by phone")
    assert cabinet.marquee == "PLAY BY PHONE"

    cabinet.machine.operator.web_links = WebLinks()
    cabinet.wait(frames=2)

    assert cabinet.marquee == "PAUSE"
    assert "Play by phone" not in [option.label for option in cabinet.shell.screen.menu.options]


def test_a_phone_is_told_what_its_buttons_do_in_the_menu(cabinet):
    phone = Phone(cabinet).tap("fire")
    assert phone.view.labels["fire"] == phone.view.labels["key_enter"] == "Play"
    phone.tap("down")
    assert phone.view.labels["fire"] == "How to play"
