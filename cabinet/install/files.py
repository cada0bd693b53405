"""The files that installing puts in place, and that uninstalling takes away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from cabinet import places
from cabinet.install import boot
from cabinet.install.root import Root
from cabinet.problem import Problem
from cabinet.settings import loading, schema
from cabinet.settings.schema import Settings

USUAL_PROGRAM = Path("/opt/cabinet/bin/cabinet")
COMMAND = Path("/usr/local/bin/cabinet")
UNIT = Path("/etc/systemd/system/cabinet.service")
AT_BOOT = Path("/etc/systemd/system/multi-user.target.wants/cabinet.service")
USERS = Path("/etc/sysusers.d/cabinet.conf")
MODULES = Path("/etc/modules-load.d/cabinet.conf")
SPI_BUFFER = Path("/etc/modprobe.d/cabinet.conf")
COPIES = {
    USERS: ("sysusers.conf", "the user `cabinet` and its groups"),
    # After logind's 70-power-switch.rules, one of whose tags it takes off.
    Path("/etc/udev/rules.d/71-cabinet.rules"): ("udev.rules", "devices by group"),
    MODULES: ("modules.conf", "drivers for the bridge and for I2C"),
    Path("/etc/polkit-1/rules.d/50-cabinet.rules"): ("polkit.rules", "power-off and reboot"),
    Path("/etc/systemd/system.conf.d/cabinet.conf"): ("watchdog.conf", "the hardware watchdog"),
}
_USUAL_SPI_BUFFER = 4096


@dataclass(frozen=True)
class Note:
    text: str
    is_change: bool = True
    needs_reboot: bool = False


def settings_for(root: Root, profile: str | None) -> Settings:
    """Those that the cabinet will run on: the owner's, else the profile's, else the wizard's."""
    chosen = _profile(profile) if profile else None
    if root.has(places.SERVICE_CONFIG):
        return loading.load(root.path(places.SERVICE_CONFIG))
    if chosen:
        return loading.load(chosen)
    learnt = places.SERVICE_STATE / places.WIZARD_CONFIG
    return loading.load(root.path(learnt)) if root.has(learnt) else Settings()


def install(root: Root, program: Path, profile: str | None) -> Iterator[Note]:
    """`program` is the `cabinet` command that the service is to run."""
    settings = settings_for(root, profile)
    for name in (UNIT, AT_BOOT, COMMAND, SPI_BUFFER, *COPIES):
        root.path(name)  # so that a link out of the root is refused before anything is written
    yield from _set_up_buses(root, settings)
    if root.write(UNIT, _unit(program)):
        yield Note(f"Wrote {UNIT}: the service, which runs {program}.")
    for name, (source, purpose) in COPIES.items():
        if root.write(name, _shipped(source)):
            yield Note(f"Wrote {name}: {purpose}.")
    if root.link(AT_BOOT, UNIT):
        yield Note(f"Linked {AT_BOOT}: it starts at boot, in place of the login prompt on tty1.")
    if program != COMMAND and root.link(COMMAND, program):
        yield Note(f"Linked {COMMAND}: the `cabinet` command.")
    yield from _configure(root, profile)


def uninstall(root: Root) -> Iterator[Note]:
    command = [COMMAND] if root.path(COMMAND).is_symlink() else []
    for name in (AT_BOOT, UNIT, *COPIES, SPI_BUFFER, *command):
        if root.remove(name):
            yield Note(f"Removed {name}.")
    config = boot.find(root)
    if config and root.write(config, boot.without_block(root.read(config) or b"")):
        yield Note(f"Took Cabinet's lines out of {config}.", needs_reboot=True)
    owners = {places.SERVICE_CONFIG: "configuration", places.SERVICE_STATE: "scores and saves"}
    for name, what in owners.items():
        if root.has(name):
            yield Note(f"Kept {name}: your {what}.", is_change=False)


def _configure(root: Root, profile: str | None) -> Iterator[Note]:
    name = places.SERVICE_CONFIG
    if root.has(name):
        news = f"Kept {name} as it is."
        if profile and root.path(name).read_bytes() != _profile(profile).read_bytes():
            news += f" To start again from the profile {profile}, move that file away first."
        yield Note(news, is_change=False)
    elif profile:
        root.write(name, _profile(profile).read_bytes())
        yield Note(f"Wrote {name}: the profile {profile}, now yours to edit.")
    elif not root.has(places.SERVICE_STATE / places.WIZARD_CONFIG):
        news = f"There is no {name}, so the cabinet will ask on its screen how it is wired."
        yield Note(news, is_change=False)


def _set_up_buses(root: Root, settings: Settings) -> Iterator[Note]:
    lines = boot.lines_for(settings)
    listed = ", ".join(dict.fromkeys(line for line in lines if not line.startswith("[")))
    name = boot.find(root)
    if name is None:
        news = f"There is no {boot.PLACES[0]}. On a Raspberry Pi it would be given {listed}."
        yield Note(news, is_change=False)
    elif root.write(name, boot.with_block(root.read(name) or b"", lines)):
        yield Note(f"Set in {name}: {listed}.", needs_reboot=True)

    if (size := _spi_buffer(settings)) <= _USUAL_SPI_BUFFER:
        if root.remove(SPI_BUFFER):
            yield Note(f"Removed {SPI_BUFFER}: the marquee no longer needs it.")
    elif root.write(SPI_BUFFER, f"options spidev bufsiz={size}\n".encode()):
        yield Note(f"Wrote {SPI_BUFFER}: room for a whole marquee picture.", needs_reboot=True)


def _spi_buffer(settings: Settings) -> int:
    """A WS2812's picture must go in one write: 12 bytes an LED, and the latch."""
    if not isinstance(settings.marquee, schema.Ws2812):
        return 0
    return 12 * settings.marquee.width * settings.marquee.height + 1024


def _profile(name: str) -> Path:
    profiles = loading.ready_made()
    if path := profiles.get(name.strip().lower().removesuffix(".toml")):
        return path
    raise Problem(f"There is no profile called {name}. Choose from: {', '.join(profiles)}.")


def _unit(program: Path) -> bytes:
    word = str(program).replace("%", "%%")
    if re.search(r"\s", word):
        word = f'"{word}"'
    return _shipped("cabinet.service").replace(bytes(USUAL_PROGRAM), word.encode())


def _shipped(name: str) -> bytes:
    return (resources.files("cabinet") / "systemd" / name).read_bytes()
