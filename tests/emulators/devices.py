"""Stand-ins for uinput devices and a sound card, which a real emulator can open."""

import fcntl
import os
import queue
import struct
import subprocess
import threading
import time
import tty
from array import array
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from drivers.bridge.uinput import BUS_VIRTUAL
from drivers.usb.codes import EV_ABS, EV_KEY

_EVIOCGID, _EVIOCGNAME, _EVIOCGKEY, _EVIOCGBIT, _EVIOCGABS = 0x02, 0x06, 0x18, 0x20, 0x40
_EVENT_TYPES = 0x20
_X_KEY_CODE_OFFSET = 8


def bit_set(numbers):
    return sum(1 << number for number in numbers).to_bytes(96, "little")


class TerminalPad:
    """A pseudo-terminal that carries evdev's events. evdev_ioctls.c gives its replies."""

    def __init__(self, replies, name, capabilities):
        self._writer, self._reader = os.openpty()
        tty.setraw(self._reader)
        self.device = SimpleNamespace(path=os.ttyname(self._reader))
        self._prefix = replies / Path(self.device.path).name
        self._held, self._report = set(), b""
        axes = dict(capabilities[EV_ABS])
        codes = {0: [0, *capabilities], EV_KEY: capabilities[EV_KEY], EV_ABS: axes}
        self._reply(_EVIOCGID, struct.pack("4H", BUS_VIRTUAL, 0, 0, 1))
        self._reply(_EVIOCGNAME, name.encode() + b"\0")
        self._reply(_EVIOCGKEY, bit_set([]))
        for kind in range(_EVENT_TYPES):
            self._reply(_EVIOCGBIT + kind, bit_set(codes.get(kind, ())))
        for axis, limits in axes.items():
            self._reply(_EVIOCGABS + axis, struct.pack("6i", *limits, 0))

    def _reply(self, request, data):
        Path(f"{self._prefix}-new").write_bytes(data)
        Path(f"{self._prefix}-new").replace(f"{self._prefix}-{request}")

    def write(self, kind, code, value):
        self._report += struct.pack("llHHi", 0, 0, kind, code, value)
        if kind == EV_KEY:
            (self._held.add if value else self._held.discard)(code)

    def syn(self):
        self.write(0, 0, 0)
        self._reply(_EVIOCGKEY, bit_set(self._held))
        os.write(self._writer, self._report)
        self._report = b""

    def close(self):
        os.close(self._writer)
        os.close(self._reader)


class XKeyboard:
    """Sends each key to an X server, by its position."""

    device = None

    def __init__(self, display):
        self._environment = os.environ | {"DISPLAY": display}

    def write(self, kind, code, value):
        # xdotool would take "9" for the name of a key.
        command = ["xdotool", "keydown" if value else "keyup", f"{code + _X_KEY_CODE_OFFSET:03}"]
        subprocess.run(command, env=self._environment, check=True)

    def syn(self):
        pass

    def close(self):
        pass


class PipeSoundCard:
    """The ALSA device "card". It writes to a pipe, which is read at about a real card's speed."""

    _BLOCK_BYTES, _BLOCK_SECONDS = 4096, 4096 / (48_000 * 2 * 2)

    def __init__(self, folder):
        os.mkfifo(pipe := folder / "sound")
        self._pipe = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 4 * self._BLOCK_BYTES)
        (config := folder / "asound.conf").write_text(
            "pcm.card { type plug; slave { format S16_LE; rate 48000; channels 2;\n"
            f'    pcm {{ type file; file "{pipe}"; format raw; slave.pcm {{ type null }} }} }} }}\n'
        )
        self.variables = {"ALSA_CONFIG_PATH": f"/usr/share/alsa/alsa.conf:{config}"}
        self.has_played = False
        self._swings = queue.SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._play)
        self._thread.start()

    def _play(self):
        while not self._stop.is_set():
            with suppress(BlockingIOError):
                samples = array("h", os.read(self._pipe, self._BLOCK_BYTES))
                if swing := max(samples) - min(samples):
                    self._swings.put(swing)
                self.has_played = True
            time.sleep(self._BLOCK_SECONDS)

    @property
    def is_silent(self):
        return self._swings.empty()

    def next_swing(self):
        """From the lowest sample to the highest, in the next block that is not silent."""
        while self._swings.qsize() > 1:
            self._swings.get()
        return self._swings.get(timeout=60)

    def close(self):
        self._stop.set()
        self._thread.join()
        os.close(self._pipe)
