"""`cabinet firmware` with the real avrdude, against a bootloader on a pty."""

import fcntl
import functools
import operator
import os
import termios
import threading
import tty
from contextlib import suppress

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from drivers.banks.protocol import frame
from tests.drivers.firmware.simulated_avr import flash_contents, program, require_tools


class Bootloader:
    """As much of STK500 as avrdude uses: version 1 for an Uno, and 2 for a Mega."""

    def __init__(self, model):
        self.flash = bytearray(b"\xff" * 8192)
        self.signature = b"\x1e\x95\x0f"
        self.speed = termios.B115200
        self._model = model
        self._address = 0
        self._master, self.slave = os.openpty()
        tty.setraw(self.slave)
        self.port = os.ttyname(self.slave)
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with suppress(OSError), os.fdopen(self._master, "rb") as self._line:
            while first := self._line.read(1):
                if first == b"\n" and self._line.readline() == frame("?"):
                    os.write(self._master, frame(f"H 1 {self._model}"))
                elif termios.tcgetattr(self._master)[4] == self.speed:
                    version = self._version_2 if self._model == "mega" else self._version_1
                    os.write(self._master, version(first))

    def _page(self, size, data=None):
        place = slice(self._address, self._address + size)
        self._address += size
        if data is not None:
            self.flash[place] = data
        return bytes(self.flash[place])

    def _version_1(self, verb):
        sizes = {b"A": 1, b"B": 20, b"E": 5, b"U": 2, b"V": 4, b"d": 3, b"t": 3}
        words, reply = self._line.read(sizes.get(verb, 0)), b""
        if verb == b"U":
            self._address = 2 * int.from_bytes(words, "little")
        elif verb == b"d":
            self._page(size := int.from_bytes(words[:2]), self._line.read(size))
        elif verb == b"t":
            reply = self._page(int.from_bytes(words[:2]))
        else:
            reply = {b"A": b"\x04", b"V": b"\x00", b"u": self.signature}.get(verb, b"")
        self._line.read(1)
        return b"\x14" + reply + b"\x10"

    def _version_2(self, start):
        header = self._line.read(4)
        body, reply = self._line.read(int.from_bytes(header[1:3]) + 1)[:-1], b""
        match body[0]:
            case 0x01:
                reply = b"\x08AVRISP_2"
            case 0x03:
                reply = b"\x02"
            case 0x06:
                self._address = 2 * int.from_bytes(body[2:5])
            case 0x13:
                self._page(int.from_bytes(body[1:3]), body[10:])
            case 0x14:
                reply = self._page(int.from_bytes(body[1:3])) + b"\x00"
            case 0x1B:
                reply = bytes([b"\x1e\x98\x01"[body[4]], 0])
            case 0x1D:
                reply = bytes([0, body[4], 0, b"\x1e\x98\x01"[body[6] % 3], 0])
        reply = body[:1] + b"\x00" + reply
        message = start + header[:1] + len(reply).to_bytes(2) + b"\x0e" + reply
        return message + bytes([functools.reduce(operator.xor, message)])


def firmware(*arguments):
    return CliRunner().invoke(main, ["firmware", *map(str, arguments)])


@pytest.mark.slow
@pytest.mark.parametrize("model", ["uno", "mega"])
def test_flashing_writes_the_program_and_receives_the_hello(model, tmp_path):
    require_tools("avr-gcc", "avrdude")
    board, config = Bootloader(model), tmp_path / "cabinet.toml"
    config.write_text(f'[boards.panel]\nkind = "serial"\nport = "{board.port}"\nmodel = "{model}"')
    result = firmware("--config", config)
    os.close(board.slave)
    assert result.exit_code == 0, result.output
    assert board.flash.startswith(program(model))
    assert f"responds as model {model}" in result.output


@pytest.mark.long
def test_a_nano_with_the_old_bootloader_is_flashed_at_its_speed():
    require_tools("avr-gcc", "avrdude")
    board = Bootloader("nano")
    board.speed = termios.B57600
    result = firmware("--model", "nano", "--port", board.port)
    os.close(board.slave)
    assert result.exit_code == 0, result.output
    assert board.flash.startswith(program("nano"))


def test_the_wrong_model_is_explained_and_writes_nothing():
    require_tools("avr-gcc", "avrdude")
    board = Bootloader("uno")
    board.signature = b"\x1e\x94\x06"
    result = firmware("--model", "uno", "--port", board.port)
    os.close(board.slave)
    assert result.exit_code == 1
    assert "Check the model" in result.output
    assert set(board.flash) == {0xFF}


def test_output_writes_a_hex_file_for_the_baud(tmp_path):
    require_tools("avr-gcc")
    result = firmware("--model", "Nano", "--baud", 115200, "--output", tmp_path / "nano.hex")
    assert result.exit_code == 0
    written = flash_contents((tmp_path / "nano.hex").read_bytes())
    assert written == program("nano", 115_200) != program("nano")


def test_a_port_that_the_daemon_holds_is_left_alone():
    board = Bootloader("uno")
    fcntl.flock(board.slave, fcntl.LOCK_EX)
    result = firmware("--model", "uno", "--port", board.port)
    os.close(board.slave)
    assert result.exit_code == 1
    assert f"Another program is using {board.port}" in result.output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--output x.hex", "Set --model"),
        ("--model uno --port /nowhere/tty", "There is no /nowhere/tty"),
        ("--model uno --baud 921600 --output x.hex", "cannot run at 921600 baud"),
        ("--model uno --output x.hex", "sudo apt install gcc-avr avr-libc"),
    ],
)
def test_errors_name_the_cause(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = firmware(*arguments.split())
    assert result.exit_code == 1
    assert words in result.output
    assert list(tmp_path.iterdir()) == []
