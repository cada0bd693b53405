"""Runs the working tree on aarch64 Python, under a qemu-user that counts instructions."""

import json
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.rig import aarch64, debian
from tests.rig.cache import PROJECT, RigError, run

_PLUGIN_SOURCE = Path(__file__).with_name("counter.c")
_LIBRARIES = "/qemu/lib/x86_64-linux-gnu:/qemu/usr/lib/x86_64-linux-gnu"
_QEMU = (
    *("/qemu/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2", "--library-path", _LIBRARIES),
    *("/qemu/usr/bin/qemu-aarch64", "-plugin", "/tmp/counter.so"),
)


class CountingEmulator:
    """`venv` has Cabinet installed, and `folder` becomes the programs' /tmp."""

    def __init__(self, venv, folder):
        # Debian 13's qemu-user is linked statically, and cannot load a plug-in.
        qemu = debian.extracted_tree("counting-qemu", "amd64", ["qemu-user"], "bookworm")
        self._folder = folder
        self._mounts = {aarch64.VENV: venv, "/tmp": folder, "/qemu": qemu}
        run("gcc", "-O2", "-shared", "-fPIC", _PLUGIN_SOURCE, "-o", folder / "counter.so")
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(PROJECT / "tests", folder / "suite/tests", ignore=ignored)

    def measure(self, module, argument):
        """Run `python -m MODULE ARGUMENT FILE`, and return the JSON that it writes to the file."""
        variables = {
            "COUNT_FILE": f"/tmp/{argument}.counts",
            "PYTHONPATH": "/tmp/suite",
            "PYTHONHASHSEED": "0",
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        python = (f"{aarch64.VENV}/bin/python", "-m", module, argument, f"/tmp/{argument}.json")
        tree = aarch64.python_tree()
        run(*aarch64.emulated_command(tree, self._mounts, [*_QEMU, *python], variables))
        return json.loads((self._folder / f"{argument}.json").read_text())


@contextmanager
def counting_emulator():
    if reason := aarch64.unsupported_reason():
        raise RigError(f"Instructions cannot be counted here: {reason}")
    debian.check_host(aarch64.HOST_TOOLS | {"gcc": "gcc"}, "bench-arm")
    with aarch64.installed_environment() as venv, tempfile.TemporaryDirectory() as folder:
        yield CountingEmulator(venv, Path(folder))
