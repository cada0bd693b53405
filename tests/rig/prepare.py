"""Builds what the guest needs: python -m tests.rig.prepare"""

import os
import shutil
import sys
from pathlib import Path

from tests.rig import chroot_builds, debian, disk
from tests.rig.cache import CACHE, RigError, empty_log_folder, exclusive_use, run
from tests.rig.guest import X86Guest

SHARE = CACHE / "share"
OFFLINE = "PIP_NO_INDEX=1 PIP_FIND_LINKS=/share/wheels"
MAKE_INSTALL = f"{OFFLINE} sudo make -C /share/cabinet install WHEEL=$(echo /share/*.whl)"
INSTALL_TIMEOUT_SECONDS = 3000


def bare_guest():
    """A guest without Cabinet, on a disk of its own, with the wheel in its share."""
    debian.check_host(debian.HOST_TOOLS, "rig")
    root = debian.tree()
    wheels = chroot_builds.wheelhouse(root)
    bare = disk.bare_disk(root, wheels)
    _fill_share(chroot_builds.wheel(root, wheels), wheels, chroot_builds.gpio_sim(root))
    overlay = CACHE / "run.qcow2"
    run("qemu-img", "create", "-f", "qcow2", "-b", bare / "disk", "-F", "raw", overlay)
    return X86Guest(bare, overlay, SHARE, empty_log_folder("x86"))


def make_install(guest, variables=""):
    command = f"runuser -u owner -- sh -c '{MAKE_INSTALL} {variables}' 2>&1"
    return guest.run(command, timeout_seconds=INSTALL_TIMEOUT_SECONDS)


def _fill_share(wheel, wheels, modules):
    """What the guest sees, read-only, as /share."""
    shutil.rmtree(SHARE, ignore_errors=True)
    chroot_builds.copy_sources(SHARE / "cabinet", (*chroot_builds.SOURCES, "Makefile", "tests"))
    shutil.copytree(Path(__file__).with_name("inside"), SHARE / "inside")
    shutil.copytree(wheels, SHARE / "wheels", copy_function=os.link)
    shutil.copytree(modules, SHARE / "modules")
    # Not on the disk, since only a rotated cabinet has it.
    sway = debian.extracted_tree("sway", "amd64", ["sway"])
    run("cp", "--archive", "--link", sway / "usr", SHARE / "sway")
    shutil.copy(wheel, SHARE)


if __name__ == "__main__":
    try:
        with exclusive_use("x86"):
            bare_guest().close()
    except RigError as error:
        sys.exit(str(error))
