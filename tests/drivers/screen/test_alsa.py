"""Real SDL and alsa-lib, on a stand-in for a Pi 4's cards that records what each is sent."""

import ctypes.util
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pygame
import pytest

from drivers.clock import SECOND, VirtualClock
from drivers.mocks.pi_files import USB_SPEAKER, PiFiles
from drivers.screen.audio import Audio, AudioSpec
from games.kit import sounds
from tests.daemons import eventually

pytestmark = pytest.mark.skipif(
    not (ctypes.util.find_library("asound") or os.environ.get("CI")), reason="needs alsa-lib"
)

STAND_IN = Path(__file__).with_name("data") / "pi4.asoundrc"
STORED_HDMI = "vc4-hdmi-0, MAI PCM i2s-hifi-0"
SDL_PROGRAM = "import pygame; pygame.mixer.init(); pygame.time.wait(100); pygame.mixer.quit()"
ALSA_PROGRAM = """
from ctypes import CDLL, byref, c_void_p
alsa, pcm = CDLL("libasound.so.2"), c_void_p()
assert alsa.snd_pcm_open(byref(pcm), b"default", 0, 0) == 0
assert alsa.snd_pcm_set_params(pcm, 2, 3, 1, 44100, 1, 100000) == 0
alsa.snd_pcm_writei(pcm, bytes(2000), 1000)
alsa.snd_pcm_close(pcm)
"""


class Cards:
    def __init__(self, folder):
        self.folder = folder
        self.pi = PiFiles(folder / "pi")
        self.clock = VirtualClock()
        self.audio = Audio(AudioSpec(), self.clock, self.pi.root)
        self.config = folder / "alsa.conf"
        self.config.write_text(STAND_IN.read_text())
        for card in ("Headphones", "vc4hdmi0"):
            self.repair(card)

    def define(self, text):
        self.config.write_text(f"{self.config.read_text()}\n{text}\n")

    def repair(self, card):
        # `head` bounds the recording, since a null device takes samples as fast as they come.
        recorder = f"|head -c 1000 > {self.folder}/{card}.raw; cat > /dev/null"
        self.define(f'pcm.!default_{card} {{ type file  slave.pcm null  file "{recorder}" }}')

    def break_card(self, card):
        self.define(f"pcm.!default_{card} {{ type hw  card NoSuchCard }}")

    def play(self, after_seconds=0):
        self.clock.advance_to(self.clock.now() + after_seconds * SECOND)
        self.audio.play(sounds.COIN)
        if self.audio.output:
            eventually(lambda: not pygame.mixer.get_busy())

    def take_used_cards(self):
        """The cards that have been sent samples since the last call."""
        self.audio.close()
        recordings = sorted(self.folder.glob("*.raw"))
        used_cards = [path.stem for path in recordings if path.stat().st_size]
        for path in recordings:
            path.unlink()
        return used_cards


@pytest.fixture
def cards(tmp_path, monkeypatch):
    for name in ("AUDIODEV", "ALSA_CARD", "ALSA_PCM_CARD", "SDL_AUDIO_DEVICE_NAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    cards = Cards(tmp_path)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(cards.config))
    with closing(cards.audio):
        yield cards


def test_sdls_own_name_for_hdmi_cannot_be_opened_but_still_works_as_a_setting(cards):
    cards.play()  # which also makes alsa-lib read this test's configuration
    cards.take_used_cards()
    with pytest.raises(pygame.error, match="Unsupported audio format"):
        pygame.mixer.init(devicename=STORED_HDMI)

    cards.pi.unplug_screen()
    cards.audio.configure(AudioSpec(device=STORED_HDMI))
    cards.play()
    assert cards.take_used_cards() == ["vc4hdmi0"]


def test_sound_goes_to_the_television_and_not_to_card_0(cards):
    cards.play()
    assert cards.take_used_cards() == ["vc4hdmi0"]


def test_the_owners_default_is_left_to_alsa(cards):
    cards.pi.write("/etc/asound.conf", "pcm.!default default_Headphones")
    cards.play()
    assert cards.audio.program_environment() == {}
    assert cards.take_used_cards() == ["Headphones"]


def test_a_named_card_opens_though_the_owner_has_replaced_the_default(cards):
    cards.define(
        "pcm.!default { type empty  slave.pcm default_Headphones }\n"
        "pcm.sysdefault { @args [ CARD ]  @args.CARD { type string }\n"
        '  type empty  slave.pcm { @func concat  strings [ "default_" $CARD ] } }'
    )
    cards.audio.configure(AudioSpec(device="HDMI 0"))
    cards.play()
    assert cards.take_used_cards() == ["vc4hdmi0"]


def test_sound_follows_a_television_and_a_usb_card_that_come_later(cards):
    cards.repair(USB_SPEAKER.id)
    cards.pi.unplug_screen()
    used = []
    for change in (
        lambda: None,
        cards.pi.plug_screen,
        lambda: cards.pi.plug_card(USB_SPEAKER),
        lambda: cards.pi.unplug_card(USB_SPEAKER),
    ):
        change()
        cards.play(after_seconds=2)
        used.append(cards.audio.output.card_id)

    assert used == ["Headphones", "vc4hdmi0", "Device", "vc4hdmi0"]
    assert cards.take_used_cards() == ["Device", "Headphones", "vc4hdmi0"]


def test_the_jack_is_used_only_until_hdmi_opens(cards):
    cards.break_card("vc4hdmi0")
    cards.play()
    assert (cards.audio.output.label, cards.audio.fault) == ("Headphone jack", None)

    cards.repair("vc4hdmi0")
    cards.play(after_seconds=2)
    assert cards.audio.output.label == "HDMI 0"


@pytest.mark.slow
@pytest.mark.parametrize("device", ["", "Headphone jack", "An unplugged card, USB Audio"])
def test_a_missing_card_logs_one_line_and_the_outputs_are_still_listed(
    cards, capfd, caplog, device
):
    cards.break_card("Headphones")
    cards.break_card("vc4hdmi0")
    cards.audio.configure(AudioSpec(device=device))
    for _ in range(4):
        cards.play(after_seconds=60)

    assert capfd.readouterr().err == ""
    assert caplog.messages == [cards.audio.fault]
    assert f"No sound on {device or 'HDMI 0'} (" in cards.audio.fault
    assert [output.label for output in cards.audio.devices()][1:] == ["HDMI 0", "HDMI 1"]
    assert cards.audio.program_environment() == {}


@pytest.mark.parametrize("program", [SDL_PROGRAM, ALSA_PROGRAM], ids=["SDL", "ALSA"])
def test_another_program_gets_the_same_output(cards, program):
    variables = cards.audio.program_environment()
    cards.take_used_cards()

    subprocess.run([sys.executable, "-c", program], env=os.environ | variables, check=True)

    assert cards.take_used_cards() == ["vc4hdmi0"]
