"""Writes and removes the system files. It runs no commands, so it also works under --root."""

import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from cabinet import paths
from cabinet.install import boot_config, config_file, library_folders
from cabinet.install.root import InstallRoot, ReportLine
from cabinet.settings.schema import Settings

DEFAULT_PROGRAM = Path("/opt/cabinet/bin/cabinet")
COMMAND_LINK = Path("/usr/local/bin/cabinet")
UNIT = Path("/etc/systemd/system/cabinet.service")
UNIT_LINK = Path("/etc/systemd/system/multi-user.target.wants/cabinet.service")
I2C_UNIT = UNIT.with_name("cabinet-i2c.service")
I2C_UNIT_LINK = UNIT_LINK.with_name(I2C_UNIT.name)
WEB_UNIT_LINK = UNIT_LINK.with_name(paths.WEB_UNIT.name)
SYSUSERS = Path("/etc/sysusers.d/cabinet.conf")
SPI_OPTIONS = Path("/etc/modprobe.d/cabinet.conf")
COPIED_FILES = {
    SYSUSERS: ("sysusers.conf", "the two services' users and their groups"),
    # Numbered after logind's 70-power-switch.rules, because it removes a tag that those add.
    Path("/etc/udev/rules.d/71-cabinet.rules"): ("udev.rules", "device permissions"),
    Path("/etc/modules-load.d/cabinet.conf"): ("modules.conf", "the uinput and I2C drivers"),
    Path("/etc/polkit-1/rules.d/50-cabinet.rules"): (
        "polkit.rules",
        "power-off, reboot, and turning the web service on and off",
    ),
    Path("/etc/systemd/system.conf.d/cabinet.conf"): ("watchdog.conf", "the hardware watchdog"),
}
_DEFAULT_SPI_BUFFER_BYTES = 4096
_ARMHF_LOADER = Path("/usr/lib/ld-linux-armhf.so.3")
_ARM64_LOADER = Path("/usr/lib/ld-linux-aarch64.so.1")
_32_BIT_WARNING = (
    "This is a 32-bit system, which Cabinet does not support: several libraries that it needs "
    "have no 32-bit Arm wheels on PyPI. Write Raspberry Pi OS Lite (64-bit) to the card."
)


def install(
    root: InstallRoot, program: Path, profile: str | None, web: bool | None, owner_uid: int | None
) -> Iterator[ReportLine]:
    """Write the files, and report each change. `program` is the `cabinet` command to run.

    `web` turns the web service on or off. None leaves it as it is. New ROM folders belong to
    `owner_uid`.
    """
    settings = config_file.load(root, profile)
    for name in (UNIT, UNIT_LINK, COMMAND_LINK, SPI_OPTIONS, *COPIED_FILES, paths.SERVICE_STATE):
        root.path(name)  # rejects a link out of the root before anything is written
    if _is_32_bit(root):
        yield ReportLine(_32_BIT_WARNING, is_change=False, is_warning=True)
    yield from _set_up_buses(root, settings)
    if root.write(UNIT, _unit_file(UNIT.name, program)):
        yield ReportLine(f"Wrote {UNIT}: the service, which runs {program}.")
    for name, (source, purpose) in COPIED_FILES.items():
        if root.write(name, _packaged_file(source)):
            yield ReportLine(f"Wrote {name}: {purpose}.")
    if root.link(UNIT_LINK, UNIT):
        yield ReportLine(f"Linked {UNIT_LINK}: it starts at boot, replacing tty1's login prompt.")
    if program != COMMAND_LINK and root.link(COMMAND_LINK, program):
        yield ReportLine(f"Linked {COMMAND_LINK}: the `cabinet` command.")
    yield from _set_up_i2c_unit(root, program, settings)
    yield from config_file.set_up(root, profile)
    yield from library_folders.set_up(root, settings, owner_uid)
    yield from _set_up_web_unit(root, program, web)


def uninstall(root: InstallRoot) -> Iterator[ReportLine]:
    """Remove the files, except the configuration, the state and ROMs, and report each change."""
    command = [COMMAND_LINK] if root.path(COMMAND_LINK).is_symlink() else []
    units = (UNIT_LINK, UNIT, I2C_UNIT_LINK, I2C_UNIT, WEB_UNIT_LINK, paths.WEB_UNIT)
    for name in (*units, paths.WEB_ENABLED, *COPIED_FILES, SPI_OPTIONS, *command):
        if root.remove(name):
            yield ReportLine(f"Removed {name}.")
    yield from library_folders.remove(root)
    yield from config_file.remove_unused_link(root)
    config = boot_config.find(root)
    if config and root.write(config, boot_config.without_block(root.read(config) or b"")):
        yield ReportLine(f"Removed Cabinet's lines from {config}.", needs_reboot=True)
    kept = {paths.SERVICE_CONFIG: "configuration", paths.SERVICE_STATE: "scores and saves"}
    for name, what in kept.items():
        if root.exists(name):
            yield ReportLine(f"Kept {name}: your {what}.", is_change=False)


def _is_32_bit(root: InstallRoot) -> bool:
    """Checks the dynamic loader, since 32-bit Pi OS runs a 64-bit kernel on a Pi 4 or 5."""
    return root.exists(_ARMHF_LOADER) and not root.exists(_ARM64_LOADER)


def _set_up_web_unit(root: InstallRoot, program: Path, web: bool | None) -> Iterator[ReportLine]:
    if root.write(paths.WEB_UNIT, _unit_file(paths.WEB_UNIT.name, program)):
        yield ReportLine(f"Wrote {paths.WEB_UNIT}: the web service.")
    if root.link(WEB_UNIT_LINK, paths.WEB_UNIT):
        yield ReportLine(f"Linked {WEB_UNIT_LINK}: it starts at boot, if it is turned on.")
    if web and not root.exists(paths.WEB_ENABLED):
        root.make_folder(paths.SERVICE_STATE, mode=0o750)
        root.write(paths.WEB_ENABLED, b"")
        yield ReportLine(f"Wrote {paths.WEB_ENABLED}: the web service is turned on.")
    elif web is False and root.remove(paths.WEB_ENABLED):
        yield ReportLine(f"Removed {paths.WEB_ENABLED}: the web service is turned off.")
    if root.exists(paths.WEB_ENABLED):
        state = "on. The service menu shows its address and pairing code."
    else:
        state = "off. Turn it on in the service menu, or with `sudo cabinet install --web`."
    yield ReportLine(f"The web service is {state}", is_change=False)


def _set_up_i2c_unit(root: InstallRoot, program: Path, settings: Settings) -> Iterator[ReportLine]:
    if boot_config.find(root) and boot_config.enables_i2c_for_wizard(settings):
        if root.write(I2C_UNIT, _unit_file(I2C_UNIT.name, program)):
            yield ReportLine(f"Wrote {I2C_UNIT}: it frees GPIO2 and GPIO3 if no MCP23017 answers.")
        if root.link(I2C_UNIT_LINK, I2C_UNIT):
            yield ReportLine(f"Linked {I2C_UNIT_LINK}: it runs at boot.", needs_reboot=True)
    else:
        for name in (I2C_UNIT_LINK, I2C_UNIT):
            if root.remove(name):
                yield ReportLine(f"Removed {name}: the wiring is known.")


def _set_up_buses(root: InstallRoot, settings: Settings) -> Iterator[ReportLine]:
    lines = boot_config.lines_for(settings)
    listed = ", ".join(dict.fromkeys(line for line in lines if not line.startswith("[")))
    name = boot_config.find(root)
    if name is None:
        message = f"There is no {boot_config.PATHS[0]}. On a Raspberry Pi it would get {listed}."
        yield ReportLine(message, is_change=False)
    else:
        config = root.read(name) or b""
        cmdline = root.read(name.with_name("cmdline.txt")) or b""
        for conflict in boot_config.conflicts(config, cmdline, settings):
            yield ReportLine(conflict, is_change=False, is_warning=True)
        if root.write(name, boot_config.with_block(config, lines)):
            yield ReportLine(f"Set in {name}: {listed}.", needs_reboot=True)

    size = settings.marquee.spi_buffer_bytes() if settings.marquee else 0
    if size <= _DEFAULT_SPI_BUFFER_BYTES:
        if root.remove(SPI_OPTIONS):
            yield ReportLine(f"Removed {SPI_OPTIONS}: the marquee no longer needs it.")
    elif root.write(SPI_OPTIONS, f"options spidev bufsiz={size}\n".encode()):
        yield ReportLine(f"Wrote {SPI_OPTIONS}: a larger SPI buffer.", needs_reboot=True)


def _unit_file(name: str, program: Path) -> bytes:
    """A packaged unit file, with `program` quoted for systemd in place of the default."""
    quoted = str(program).replace("%", "%%")
    if re.search(r"\s", quoted):
        quoted = f'"{quoted}"'
    return _packaged_file(name).replace(bytes(DEFAULT_PROGRAM), quoted.encode())


def _packaged_file(name: str) -> bytes:
    return (resources.files("cabinet") / "systemd" / name).read_bytes()
