"""`cabinet doctor`: diagnoses problems and suggests fixes."""

from cabinet.doctor import controls, host, library, outputs, programs, software, web
from cabinet.doctor.findings import Finding, problem
from cabinet.doctor.snapshot import SystemSnapshot

CHECKS = {
    "system": host.check_system,
    "configuration": software.check_configuration,
    "on-screen settings": software.check_overrides,
    "service": software.check_service,
    "web": web.check_web,
    "kernels": software.check_kernels,
    "programs": programs.check_programs,
    "library": library.check_library,
    "groups": host.check_groups,
    "boot": host.check_boot_settings,
    "pins": controls.pins,
    "serial": controls.serial_ports,
    "usb": controls.usb,
    "video": outputs.check_video,
    "sound": outputs.check_sound,
    "marquee": outputs.check_marquee,
    "power": host.check_power,
    "disk": host.check_disk,
}


def run_checks(snapshot: SystemSnapshot) -> list[tuple[str, Finding]]:
    """Each finding, with its check's name. A check that does not apply yields nothing."""
    findings: list[tuple[str, Finding]] = []
    for name, check in CHECKS.items():
        try:
            findings.extend((name, finding) for finding in check(snapshot))
        except OSError as error:
            fix = "Use sudo." if isinstance(error, PermissionError) else "Fix that first."
            findings.append((name, problem(f"This could not be checked: {error}.", fix)))
    return findings
