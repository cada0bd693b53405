"""A running QEMU guest: its shell, its screen, its USB sockets and its power."""

import itertools
import json
import shlex
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tests.rig.cache import RigError

TIMEOUT_SECONDS = 400
"""Seconds to wait for anything. Emulation on a busy host is very slow."""
SCREEN = (640, 360)
SERVE = "server=on,wait=off"
FAST_BOOT_OPTIONS = (
    "mitigations=off cryptomgr.notests init_on_alloc=0 audit=0 apparmor=0 selinux=0 nosoftlockup"
)
KERNEL_OPTIONS = (
    f"console=ttyS0 quiet {FAST_BOOT_OPTIONS} "
    # The rest only save time too.
    "modprobe.blacklist=vga16fb,pcspkr,lpc_ich,parport_pc,qemu_fw_cfg,sha1_ssse3,sha256_ssse3,"
    "sha512_ssse3,crc32c_intel systemd.mask=systemd-binfmt.service"
)


class Done(NamedTuple):
    """The result of a shell command in the guest."""

    status: int
    out: str
    err: str


def until(poll, wanted=bool, timeout_seconds=TIMEOUT_SECONDS):
    """Poll until `wanted` accepts the result, and return that."""
    deadline = time.monotonic() + timeout_seconds
    while not wanted(seen := poll()):
        assert time.monotonic() < deadline, f"after {timeout_seconds} s it is still {seen!r}"
        time.sleep(0.5)
    return seen


class JsonLines:
    """A Unix socket that carries one JSON message on each line."""

    def __init__(self, path):
        self._socket = socket.socket(socket.AF_UNIX)
        until(lambda: self._socket.connect_ex(str(path)) == 0, timeout_seconds=60)
        self._lines = self._socket.makefile("rb")

    def send(self, message):
        self._socket.sendall(json.dumps(message).encode() + b"\n")

    def receive(self, timeout_seconds=TIMEOUT_SECONDS):
        self._socket.settimeout(timeout_seconds)
        if line := self._lines.readline():
            return json.loads(line)
        raise RigError("The guest has stopped.")

    def close(self):
        self._lines.close()
        self._socket.close()


class Guest:
    """A QEMU process and the agent inside it. A subclass describes the machine."""

    def __init__(self, logs):
        self.logs = logs
        self._sockets = tempfile.TemporaryDirectory(prefix="rig-")  # a socket's path must be short
        self.sockets = Path(self._sockets.name)
        self._numbers = itertools.count()
        self._qemu = None
        self._links = []
        self.events = []
        """What QEMU has announced since the power came on."""

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def power_on(self):
        self.events = []
        with (self.logs / "qemu.log").open("w") as log:
            self._qemu = subprocess.Popen(self._command(), stdin=subprocess.DEVNULL, stderr=log)
        self._links = [JsonLines(self.sockets / name) for name in ("qmp", "agent")]
        self._qmp, self._agent = self._links
        self.qmp("qmp_capabilities")
        self._await_boot()

    def _await_boot(self):
        self.run("true", timeout_seconds=2 * TIMEOUT_SECONDS)

    def cut_power(self):
        """The guest's page cache is lost. A torn write to an SD card is not modelled."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
        for link in self._links:
            link.close()
        self._qemu, self._links = None, []

    def await_event(self, name):
        while not (found := [event for event in self.events if event["event"] == name]):
            self.events.append(self._qmp.receive())
        return found[0]["data"]

    def await_power_off(self):
        """Return QEMU's reason: "guest-shutdown", or "guest-reset" for a reboot."""
        reason = self.await_event("SHUTDOWN")["reason"]
        self._qemu.wait(TIMEOUT_SECONDS)
        self.cut_power()
        return reason

    def start(self, command):
        """Run a command without waiting, as it may be the guest's last."""
        self._agent.send({"id": None, "action": "shell", "arguments": [command, ""]})

    def shut_down(self):
        self.start("systemctl poweroff")
        self.await_power_off()

    def close(self):
        self.cut_power()
        self._sockets.cleanup()

    def ask_agent(self, action, *arguments, timeout_seconds=TIMEOUT_SECONDS):
        number = next(self._numbers)
        self._agent.send({"id": number, "action": action, "arguments": arguments})
        while (reply := self._agent.receive(timeout_seconds))["id"] != number:
            pass
        return reply["result"]

    def attempt(self, command, input="", timeout_seconds=TIMEOUT_SECONDS):
        return Done(*self.ask_agent("shell", command, input, timeout_seconds=timeout_seconds))

    def run(self, command, input="", timeout_seconds=TIMEOUT_SECONDS):
        """The output of a shell command, run as root, which must succeed."""
        done = self.attempt(command, input, timeout_seconds)
        assert done.status == 0, f"{command} exited with {done.status}:\n{done.out}{done.err}"
        return done.out.strip()

    def write(self, path, text):
        self.run(f"install -D -m 644 /dev/stdin {shlex.quote(path)}", input=text)

    def qmp(self, verb, **arguments):
        self._qmp.send({"execute": verb, "arguments": arguments})
        while True:
            reply = self._qmp.receive()
            if "event" in reply:
                self.events.append(reply)
            elif "error" in reply:
                raise RigError(f"{verb}: {reply['error']['desc']}")
            elif "return" in reply:
                return reply["return"]

    def _command(self):
        """QEMU's arguments."""
        raise NotImplementedError

    def _common_options(self, boot):
        return [
            *("-no-reboot", "-nic", "none", "-display", "none"),
            *("-kernel", boot / "kernel", "-initrd", boot / "initrd"),
            *("-chardev", f"socket,id=agent,path={self.sockets / 'agent'},{SERVE}"),
            *("-qmp", f"unix:{self.sockets / 'qmp'},{SERVE}"),
        ]


class X86Guest(Guest):
    """A PC with a KMS display, USB ports and a watchdog, which sees `share` as /share."""

    def __init__(self, boot, disk, share, logs):
        super().__init__(logs)
        self._boot, self._disk, self._share = boot, disk, share

    def screen(self, name="screen"):
        """What a monitor would show. It is also left as a PNG among the logs."""
        path = self.logs / f"{name}.png"
        self.qmp("screendump", filename=str(path), format="png")
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def keys(self, *names):
        """Press these keys of the USB keyboard together, and let go."""
        self.qmp("send-key", keys=[{"type": "qcode", "data": name} for name in names])
        time.sleep(0.3)

    def set_key(self, name, is_down):
        data = {"key": {"type": "qcode", "data": name}, "down": is_down}
        self.qmp("input-send-event", events=[{"type": "key", "data": data}])

    def _command(self):
        width, height = SCREEN
        share = f"local,path={self._share},mount_tag=share,security_model=none,readonly=on"
        return [
            *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-smp", "1", "-m", "1024"),
            # The guest's clock counts instructions, so a busy host cannot trip its time-outs.
            *("-icount", "shift=2"),
            *("-M", "q35,i8042=off,sata=off,smbus=off", "-nodefaults"),
            *self._common_options(self._boot),
            *("-append", KERNEL_OPTIONS),
            *("-drive", f"file={self._disk},if=virtio,format=qcow2", "-virtfs", share),
            *("-device", f"virtio-vga,xres={width},yres={height}", "-device", "i6300esb"),
            *("-device", "qemu-xhci,id=xhci", "-device", "usb-kbd,id=keyboard"),
            *("-audiodev", f"wav,id=speaker,path={self.logs / 'sound.wav'}"),
            *("-serial", f"file:{self.logs / 'console.log'}"),
            *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent,name=agent"),
        ]
