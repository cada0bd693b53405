"""The parts of a Raspberry Pi's /proc, /sys and /dev that Cabinet reads, written under a folder."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from drivers.screen.audio import Audio
from drivers.screen.sound_outputs import SoundOutput, list_outputs


@dataclass(frozen=True)
class MockCard:
    """A sound card, as /proc/asound describes it."""

    id: str
    driver: str
    name: str
    pcm_name: str
    stream: str = "playback"
    """Or "capture", for a microphone."""


JACK = MockCard("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "bcm2835 Headphones")
HDMI = MockCard("vc4hdmi", "vc4-hdmi", "vc4-hdmi", "MAI PCM i2s-hifi-0")
HDMI_0 = MockCard("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "MAI PCM i2s-hifi-0")
HDMI_1 = MockCard("vc4hdmi1", "vc4-hdmi", "vc4-hdmi-1", "MAI PCM i2s-hifi-0")
USB_SPEAKER = MockCard("Device", "USB-Audio", "USB Audio Device", "USB Audio")
USB_MICROPHONE = MockCard("Microphone", "USB-Audio", "USB Microphone", "USB Audio", "capture")
I2S_DAC = MockCard(
    "sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac", "HifiBerry DAC HiFi pcm5102a-hifi-0"
)

TELEVISION_MODES = ("1920x1080", "1920x1080i", "1280x720", "720x576", "720x480", "640x480")


@dataclass(frozen=True)
class _PiModel:
    """The hardware that differs between Pi models."""

    name: str
    chip: str
    cards: tuple[MockCard, ...]
    drm_card: str
    """The display's DRM card. A Pi 4 or 5 has a second one, the GPU, with no connectors."""
    hdmi_ports: int
    writebacks: int
    nodes: tuple[str, ...]
    """The files in /dev while the header's buses are off. These I2C buses are the HDMI ports'."""


_MODELS = {
    3: _PiModel(
        "Raspberry Pi 3 Model B Plus Rev 1.3",
        "bcm2837",
        (JACK, HDMI),
        "card0",
        hdmi_ports=1,
        writebacks=1,
        nodes=("gpiochip0", "gpiochip1", "i2c-2"),
    ),
    4: _PiModel(
        "Raspberry Pi 4 Model B Rev 1.4",
        "bcm2711",
        (JACK, HDMI_0, HDMI_1),
        "card1",
        hdmi_ports=2,
        writebacks=1,
        nodes=("gpiochip0", "gpiochip1", "i2c-20", "i2c-21"),
    ),
    5: _PiModel(
        "Raspberry Pi 5 Model B Rev 1.0",
        "bcm2712",
        (HDMI_0, HDMI_1),
        "card1",
        hdmi_ports=2,
        writebacks=2,
        # spidev10.0 is the bootloader's flash (newer images hide it), and ttyAMA10 is
        # the three-pin debug connector.
        nodes=(
            *(f"gpiochip{number}" for number in (0, 10, 11, 12, 13)),
            *("i2c-13", "i2c-14", "spidev10.0", "ttyAMA10"),
        ),
    ),
}


class PiFiles:
    """A Pi 3, 4 or 5 on 64-bit Raspberry Pi OS Lite, with a television on its first HDMI port.

    As on a new SD card, the header's I2C, SPI, I2S and UART are off. Give `root` to the code under
    test in place of "/". Device nodes are empty files.
    """

    def __init__(self, root: Path, model: int = 4) -> None:
        self.root = root
        self.model = model
        self._details = details = _MODELS[model]
        self._cards: dict[int, MockCard] = {}
        device_tree = "/sys/firmware/devicetree/base"
        self.write(f"{device_tree}/model", f"{details.name}\0")
        self.write(f"{device_tree}/compatible", f"raspberrypi\0brcm,{details.chip}\0")
        self.link("/proc/device-tree", f"..{device_tree}")
        kernel_flavour = "2712" if model == 5 else "v8"
        self.write("/proc/sys/kernel/osrelease", f"6.12.47+rpt-rpi-{kernel_flavour}\n")
        self.write("/etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\nID=debian\n')
        self.write("/etc/rpi-issue", "Raspberry Pi reference\n")
        self.write("/boot/firmware/config.txt", "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n[all]\n")
        self.write("/boot/firmware/cmdline.txt", "console=serial0,115200 console=tty1 rootwait\n")
        for node in (*details.nodes, "dri/card0", f"dri/{details.drm_card}", "dri/renderD128"):
            self.write(f"/dev/{node}")
        self.link("/dev/gpiochip4", "gpiochip0")
        if model == 5:
            self.link("/dev/serial0", "ttyAMA10")
        self.set_serial_console("ttyAMA10" if model == 5 else None)
        for port in range(details.hdmi_ports):
            self.unplug_screen(port)
        for number in range(1, details.writebacks + 1):
            self._write_connector(f"Writeback-{number}", "unknown")
        self.plug_screen(0)
        for card in details.cards:
            self.plug_card(card)

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def write(self, name: str, content: str | bytes = "") -> Path:
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if name.startswith("/dev/"):
            path.chmod(0o666)
        return path

    def link(self, name: str, target: str) -> None:
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(target)

    def enable_i2c(self) -> None:
        """`dtparam=i2c_arm=on`"""
        self.write("/dev/i2c-1")

    def enable_spi(self, bus: int = 0, chip_selects: int = 2) -> None:
        """`dtparam=spi=on`, or an overlay such as `spi0-1cs`."""
        for chip_select in range(chip_selects):
            self.write(f"/dev/spidev{bus}.{chip_select}")

    def enable_uart(self) -> None:
        """The UART on GPIO14 and 15: `enable_uart=1`, or `dtparam=uart0=on` on a Pi 5.

        A new card's cmdline.txt has `console=serial0,115200`, so before the Pi 5 this also puts
        a login console on it.
        """
        if self.model == 5:
            self.write("/dev/ttyAMA0")
        else:
            self.write("/dev/ttyS0")
            self.link("/dev/serial0", "ttyS0")
            self.set_serial_console("ttyS0")

    def set_serial_console(self, port: str | None) -> None:
        """Make a port such as "ttyS0" a kernel console, on which systemd starts a login prompt."""
        argument = f"console={port},115200 " if port else ""
        self.write("/proc/cmdline", f"{argument}console=tty1 rootfstype=ext4 rootwait\n")
        self.write("/sys/class/tty/console/active", f"{port} tty1\n" if port else "tty1\n")

    def plug_screen(
        self, port: int = 0, modes: tuple[str, ...] = TELEVISION_MODES, has_speakers: bool = True
    ) -> None:
        """Ports count from 0, as on the board. The kernel's connector names count from 1."""
        base_block = b"\0\xff\xff\xff\xff\xff\xff\0".ljust(126, b"\0") + b"\1\0"
        cta_block = bytes([2, 3, 4, 0x40 if has_speakers else 0]).ljust(128, b"\0")
        self._write_connector(f"HDMI-A-{port + 1}", "connected", modes, base_block + cta_block)

    def unplug_screen(self, port: int = 0) -> None:
        self._write_connector(f"HDMI-A-{port + 1}", "disconnected")

    def plug_card(self, card: MockCard) -> None:
        number = min(set(range(32)) - set(self._cards))
        self._cards[number] = card
        self._write_cards()

    def unplug_card(self, card: MockCard) -> None:
        self._cards = {number: other for number, other in self._cards.items() if other != card}
        self._write_cards()

    def _write_connector(
        self, name: str, status: str, modes: tuple[str, ...] = (), edid: bytes = b""
    ) -> None:
        folder = f"/sys/class/drm/{self._details.drm_card}-{name}"
        self.write(f"{folder}/status", f"{status}\n")
        self.write(f"{folder}/modes", "".join(f"{mode}\n" for mode in modes))
        self.write(f"{folder}/edid", edid)

    def _write_cards(self) -> None:
        for folder in ("/proc/asound", "/dev/snd"):
            shutil.rmtree(self.path(folder), ignore_errors=True)
        cards, pcms = "", ""
        for number, card in sorted(self._cards.items()):
            cards += f"{number:2} [{card.id:15}]: {card.driver} - {card.name}\n{'':22}{card.name}\n"
            pcms += f"{number:02}-00: {card.pcm_name} : {card.pcm_name} : {card.stream} 1\n"
            self.write(f"/proc/asound/card{number}/id", f"{card.id}\n")
            self.write(
                f"/proc/asound/card{number}/pcm0{card.stream[0]}/info",
                f"card: {number}\ndevice: 0\nsubdevice: 0\nstream: {card.stream.upper()}\n"
                f"id: {card.pcm_name}\nname: {card.pcm_name}\n",
            )
            self.link(f"/proc/asound/{card.id}", f"card{number}")
            self.write(f"/dev/snd/controlC{number}")
            self.write(f"/dev/snd/pcmC{number}D0{card.stream[0]}")
        self.write("/proc/asound/cards", cards or "--- no soundcards ---\n")
        self.write("/proc/asound/pcm", pcms)


class SimulatedAudio(Audio):
    """Lists and chooses the sound cards of a `PiFiles` root.

    Whichever is chosen, sound plays on this computer's default output.
    """

    def devices(self) -> list[SoundOutput]:
        return list_outputs(self._root)

    def _environments_for(self, output: SoundOutput) -> list[dict[str, str]]:
        return [{}] if output.card_id else super()._environments_for(output)
