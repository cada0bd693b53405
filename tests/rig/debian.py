"""Debian 13 root file systems: the guests' systems, and the chroots in which code is compiled."""

import os
import re
import shutil

from tests.rig.cache import PROJECT, RigError, cached_build, run, run_isolated

SUITE = "trixie"
PACKAGE_LIST = "cabinet/install/data/packages.txt"
# What Raspberry Pi OS Lite has before Cabinet comes.
SYSTEM = (
    "systemd systemd-sysv libpam-systemd udev dbus kmod login passwd sudo make procps e2fsprogs "
    "python3 gpiod linux-image-amd64 tiny-initramfs ca-certificates"
)
# What an owner adds for a ROM library.
EMULATORS = "stella"
# For gpio-sim, and for lgpio, which has no wheel for Python 3.13.
WORKSHOP = "linux-headers-amd64 linux-source xz-utils swig"
HOST_TOOLS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "mmdebstrap": "mmdebstrap",
    "mke2fs": "e2fsprogs",
    "busybox": "busybox-static",
    "cpio": "cpio",
    "modprobe": "kmod",
}
# An extracted tree has only the packages that are named, and their dependencies.
BASE = "base-files base-passwd dash coreutils libc-bin"


def check_host(tools, target):
    """`tools` maps each program that `make TARGET` runs to its Debian package."""
    if missing := [package for tool, package in tools.items() if not shutil.which(tool)]:
        raise RigError(f"The rig needs: apt install --no-install-recommends {' '.join(missing)}")
    if os.geteuid():
        raise RigError(f"The rig builds Debian in a chroot, which needs root: sudo make {target}")


def cabinet_packages():
    """The packages that `make install` adds."""
    return re.sub("#.*", "", (PROJECT / PACKAGE_LIST).read_text()).split()


def extracted_tree(name, architecture, packages, suite=SUITE):
    """Packages unpacked without running their scripts, which works for any architecture."""
    wanted = sorted({*BASE.split(), *packages})

    def extract(folder):
        run_isolated(
            *("mmdebstrap", "--mode=root", "--variant=extract", f"--architectures={architecture}"),
            f"--include={','.join(wanted)}",
            *(suite, folder / "root", f"deb {_mirror()} {suite} main"),
        )

    return cached_build(name, (suite, architecture, wanted), extract) / "root"


def tree():
    """The guest has no network, so the step of `make install` that calls apt is run in here."""
    wanted = cabinet_packages()
    added = f"{WORKSHOP} {EMULATORS}"

    def bootstrap(folder):
        source = folder / "source"
        for name in ("Makefile", PACKAGE_LIST):
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, source / name)
        run_isolated(
            *("mmdebstrap", "--mode=root", "--variant=apt", "--architectures=amd64"),
            "--dpkgopt=force-unsafe-io",
            "--dpkgopt=path-exclude=/usr/share/doc/*",
            "--dpkgopt=path-exclude=/usr/share/locale/*",
            f"--include={','.join(SYSTEM.split())}",
            '--customize-hook=cp -R source "$1/tmp"',
            '--customize-hook=chroot "$1" make -C /tmp/source packages',
            f'--customize-hook=chroot "$1" apt-get install -y --no-install-recommends {added}',
            *(SUITE, folder / "root", _mirror()),
            cwd=folder,
        )

    return cached_build("debian", (SUITE, SYSTEM, added, wanted), bootstrap) / "root"


def kernel_version(root):
    (modules,) = (root / "usr/lib/modules").iterdir()
    return modules.name


def _mirror():
    sources = run("apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)")
    for line in sources.splitlines():
        label, _, address = line.rpartition(" ")
        if label == "Debian":
            return address
    raise RigError("apt knows no Debian mirror. Run the rig on Debian, after apt-get update.")
