"""The tables and keys of the configuration file, with their defaults.

The tables for boards, inputs and the marquee are in `cabinet.settings.kinds`.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from cabinet.settings.errors import Key
from cabinet.settings.kinds import AnyBoard, AnyInput, AnyMarquee, AnyWiredInput
from cabinet.settings.kinds.base import HEADER, BusPin, ConfigTable, HardwareConfig, Percent
from cabinet.settings.kinds.header import HeaderConfig
from cabinet.settings.kinds.usb import UsbDeviceConfig
from drivers.controls import COINS
from drivers.wiring import Pin


class UsbConfig(ConfigTable, frozen=True):
    """`[usb]`: whether unlisted devices are read, and the keyboard layout."""

    others: bool = True
    layout: str = "us"


class LampsConfig(ConfigTable, frozen=True):
    """`[lamps]`: the pin of each lamp, by the control that it lights, such as "stick1.fire"."""

    board: str = HEADER
    pins: dict[str, Pin] = field(default_factory=dict)


class CoinsConfig(ConfigTable, frozen=True):
    """`[coins]`: the price of a game and the value of each coin slot, in credits."""

    price: Annotated[int, Meta(ge=0, le=1000)] = 0
    values: dict[str, Annotated[int, Meta(ge=1, le=1000)]] = field(
        default_factory=lambda: dict.fromkeys(COINS, 1)
    )


class DisplayConfig(ConfigTable, frozen=True):
    """`[display]`: the video driver and mode, and how the screen is mounted."""

    driver: Literal["auto", "kmsdrm", "x11", "wayland", "headless"] = "auto"
    vsync: bool = True
    rotate: Literal[0, 90, 180, 270] = 0
    mirror: bool = False
    overscan: Annotated[int, Meta(ge=0, le=10)] = 0
    mode: str = "auto"
    """Or "native", "WIDTHxHEIGHT" or "WIDTHxHEIGHT@HZ"."""


class SoundConfig(ConfigTable, frozen=True):
    """`[sound]`: the volumes, the output, and whether attract mode makes sound."""

    volume: Percent = 80
    music: Percent = 80
    device: str = ""
    attract: bool = False


class ControlsConfig(ConfigTable, frozen=True):
    """`[controls]`: auto-repeat and pointer speed."""

    repeat_delay_ms: Annotated[int, Meta(ge=50, le=5000)] = 300
    repeat_interval_ms: Annotated[int, Meta(ge=16, le=5000)] = 100
    pointer_speed: Annotated[float, Meta(ge=0.05, le=20)] = 1.0


class AttractConfig(ConfigTable, frozen=True):
    """`[attract]`: the idle times before attract mode starts, the screen dims, and it sleeps."""

    idle_seconds: Annotated[int, Meta(ge=1, le=86_400)] = 120
    dim_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 600
    sleep_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 0


class ServiceConfig(ConfigTable, frozen=True):
    """`[service]`: the PIN of the service menu."""

    pin: str | None = None


class GamesConfig(ConfigTable, frozen=True):
    """`[games]`: the games to leave out of the menu, and whether Powerplay asks its questions."""

    off: tuple[str, ...] = ()
    built_in_questions: bool = True


class Program(ConfigTable, frozen=True):
    """One `[[programs]]` table: an external program to list in the menu."""

    name: str = ""
    command: tuple[str, ...] = ()
    directory: str | None = None
    idle_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 600
    quit_key: str | None = None
    """Empty for SIGTERM. With None, it depends on the command."""
    normal_statuses: tuple[Annotated[int, Meta(ge=0, le=255)], ...] = ()
    managed: bool = False
    controls: dict[str, str] = field(default_factory=dict)
    volume_keys: tuple[str, ...] = ()
    """The keys for quieter and louder."""
    takes_coins: bool = False
    boot_seconds: Annotated[int, Meta(ge=0, le=600)] = 10


class LibraryConfig(ConfigTable, frozen=True):
    """One `[[library]]` table: a system, and the folder of its ROMs. Paths are absolute."""

    system: str = ""
    folder: str = ""
    """After loading, it is the system's folder in `paths.ROM_FOLDERS` if none was given."""
    bios: str | None = None
    """The folder of the system's BIOS files, if they are not in the default places."""
    profile: str | None = None
    """The owner's own system profile, to use in place of the built-in one."""
    idle_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 600


class Settings(ConfigTable, frozen=True):
    """A whole file. After loading, names are in lower case and the Pi's pins are BCM numbers."""

    boards: dict[str, AnyBoard] = field(default_factory=lambda: {HEADER: HeaderConfig()})
    inputs: dict[str, AnyInput] = field(default_factory=dict)
    usb: UsbConfig = UsbConfig()
    lamps: LampsConfig = field(default_factory=LampsConfig)
    coins: CoinsConfig = field(default_factory=CoinsConfig)
    marquee: AnyMarquee | None = None
    display: DisplayConfig = DisplayConfig()
    sound: SoundConfig = SoundConfig()
    controls: ControlsConfig = ControlsConfig()
    attract: AttractConfig = AttractConfig()
    service: ServiceConfig = ServiceConfig()
    games: GamesConfig = GamesConfig()
    programs: tuple[Program, ...] = ()
    library: tuple[LibraryConfig, ...] = ()

    def wired_inputs(self) -> dict[str, AnyWiredInput]:
        return {k: each for k, each in self.inputs.items() if not isinstance(each, UsbDeviceConfig)}

    def usb_inputs(self) -> dict[str, UsbDeviceConfig]:
        return {k: each for k, each in self.inputs.items() if isinstance(each, UsbDeviceConfig)}

    def bus_devices(self) -> dict[Key, HardwareConfig]:
        """The marquee and the boards, which are what can use a bus, by the keys of their tables."""
        marquee: dict[Key, HardwareConfig] = {("marquee",): self.marquee} if self.marquee else {}
        return marquee | {("boards", name): board for name, board in self.boards.items()}


def bus_pins(settings: Settings) -> list[BusPin]:
    """The header pins that SPI, I2C and the UART reserve."""
    return [pin for device in settings.bus_devices().values() for pin in device.bus_pins()]
