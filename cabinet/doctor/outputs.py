"""Checks of the screen, the sound and the marquee. None of them is opened."""

import ctypes
import importlib.util
from collections.abc import Iterator

import pygame

from cabinet.doctor.findings import Finding, ok, problem, warning
from cabinet.doctor.patient import Patient
from cabinet.install import system
from drivers.screen.display import UNSEEN, candidates

KMSDRM_LIBRARIES = {
    "libdrm.so.2": "libdrm2",
    "libgbm.so.1": "libgbm1",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libGLESv2.so.2": "libgles2",
}


def video(patient: Patient) -> Iterator[Finding]:
    wanted = patient.settings.display.driver
    if patient.status and patient.status["display"] != "waiting":
        driver = patient.status["display"]
    elif patient.is_installed:  # the service has no desktop, whatever this terminal has
        driver = "kmsdrm" if wanted == "auto" else wanted
    else:
        driver = next(iter(candidates(wanted)), "headless")

    if driver in (*UNSEEN, "headless"):
        yield warning(
            f"The video driver is {driver}, which shows nothing.",
            "Take `driver` out of [display], and unset SDL_VIDEODRIVER.",
        )
    elif driver == "kmsdrm" and (lacks := list(_kmsdrm_lacks(patient))):
        yield from lacks
    elif "display" in patient.faults:
        yield problem(patient.faults["display"])
    else:
        yield ok(f"The picture {'is' if patient.status else 'would be'} drawn through {driver}.")


def sound(patient: Patient) -> Iterator[Finding]:
    outputs = patient.glob("/dev/snd/pcm*p")
    if not outputs:
        yield warning(
            "There is no sound output, so the cabinet is silent.",
            "Use an HDMI screen with speakers, or plug in a USB sound card.",
        )
    elif "sound" in patient.faults:
        yield warning(patient.faults["sound"])
    elif patient.settings.sound.volume == 0:
        yield warning("The volume is 0.", "Turn it up in the service menu.")
    else:
        yield ok(f"The volume is {patient.settings.sound.volume}; outputs found: {len(outputs)}.")


def marquee(patient: Patient) -> Iterator[Finding]:
    spec = patient.settings.marquee
    if spec is None:
        return
    device = f"/dev/spidev{spec.spi_bus}.{spec.spi_device}"
    if not patient.path(device).exists():
        yield problem(
            f"There is no {device}, so SPI is off.",
            "Run `sudo cabinet install` and reboot; or, with no marquee, remove [marquee].",
        )
    elif "marquee" in patient.faults:
        yield problem(patient.faults["marquee"])
    elif importlib.util.find_spec("spidev") is None:
        yield problem("The spidev package is missing.", "Run `sudo make install`.")
    else:
        yield ok(f"{device} is there. LEDs cannot answer, so try `cabinet ctl marquee HELLO`.")


def _kmsdrm_lacks(patient: Patient) -> Iterator[Finding]:
    is_open = bool(patient.status and patient.status["display"] == "kmsdrm")
    if not is_open and not getattr(pygame, "IS_CE", False):
        yield problem(
            "This is pygame, whose wheels have no KMSDRM, and not pygame-ce.",
            "Run `sudo make install`, or replace it with pygame-ce.",
        )
    if missing := [package for name, package in KMSDRM_LIBRARIES.items() if not _loads(name)]:
        yield problem(
            "Graphics libraries are missing, which can leave the screen black with no error.",
            f"Run `sudo apt install {' '.join(missing)}`.",
        )
    connectors = patient.glob("/sys/class/drm/card*-*/status")
    if not patient.glob("/dev/dri/card*"):
        yield problem(
            "There is no /dev/dri/card0, so no display driver is loaded.",
            "Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt, and reboot.",
        )
    elif all(status.read_text().strip() == "disconnected" for status in connectors):
        yield problem("No screen is plugged in.", "Check its cable, and switch it on.")
    if not is_open and patient.is_installed and system.has_desktop():
        yield problem(
            "A desktop holds the screen.",
            "Run `sudo systemctl set-default multi-user.target`, and reboot.",
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
