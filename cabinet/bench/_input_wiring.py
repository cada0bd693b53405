"""The three inputs of the input benchmark, on each kind of board."""

from typing import NamedTuple

CONTROLS = {"stick": "left", "hand": "disc_e", "keyboard": "up"}
"""What is pressed on each, in the order of a serial board's slots. They only move the cursor."""

_INPUTS = """
[inputs.stick]
kind = "joystick"
board = "{board}"
pins = {{ left = {stick} }}

[inputs.hand]
kind = "intellivision"
board = "{board}"
pins = {hand}

[inputs.keyboard]
kind = "ecs"
board = "{matrix_board}"
rows = {rows}
columns = {columns}
"""
_HEADER = {
    "stick": 2,
    "hand": [*range(3, 11)],
    "rows": [*range(11, 18)],
    "columns": [*range(18, 26)],
}
_EXPANDERS = {"stick": 0, "hand": [*range(1, 7), 8, 9], "rows": [*range(7, 14)]}


class Bank(NamedTuple):
    title: str
    polled: bool
    configuration: str


def _on_header(backend: str) -> str:
    inputs = _INPUTS.format(board="pi", matrix_board="pi", **_HEADER)
    return f'[boards.pi]\nbackend = "{backend}"\n{inputs}'


SERIAL = "serial"
BANKS = {
    SERIAL: Bank(
        "serial",
        False,
        '[boards.panel]\nkind = "serial"\nport = "PORT"\n'
        + _INPUTS.format(board="panel", matrix_board="panel", **_HEADER),
    ),
    "gpiod": Bank("simulated gpiod", False, _on_header("gpiod")),
    "rpi-gpio": Bank("simulated RPi.GPIO", True, _on_header("rpi-gpio")),
    "mcp23017": Bank(
        "simulated MCP23017",
        True,
        '[boards.a]\nkind = "mcp23017"\n[boards.b]\nkind = "mcp23017"\naddress = 0x21\n'
        + _INPUTS.format(board="a", matrix_board="b", columns=[*range(7), 14], **_EXPANDERS),
    ),
}
