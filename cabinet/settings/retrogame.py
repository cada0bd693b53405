"""Converts the retrogame.cfg of Adafruit's Retrogame, which turns pins into keys.

Keys are mapped to controls by the conventions of Retrogame's example files, and otherwise MAME's.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import tomlkit
from tomlkit.items import Table

from cabinet.settings.errors import SettingsError, format_value, join_words
from cabinet.settings.kinds.base import HEADER
from cabinet.settings.kinds.header import HEADER_POSITIONS
from cabinet.settings.kinds.mcp23017 import Mcp23017Config
from drivers.controls import DIRECTIONS, JOYSTICK
from drivers.wiring import Pin

_FIRST_ADDRESS, _FIRST_EXPANDER_PIN, _MAX_EXPANDERS = 0x20, 32, 8
_MAX_ERRORS = 20
MAX_WORDS = 5000
"""Outside comments. A file that uses every pin of the Pi and of eight expanders has about 340."""

_BUTTONS = JOYSTICK[len(DIRECTIONS) :]
_SWITCHES = {
    **{"ENTER": "start1", "1": "start1", "2": "start2", "3": "start3", "4": "start4"},
    **{"5": "coin", "6": "coin2", "7": "coin3", "8": "coin4"},
    **{"SPACE": "select", "ESC": "exit", "F2": "service", "F3": "reset", "POWER": "power"},
    **{"VOLUMEUP": "volume_up", "VOLUMEDOWN": "volume_down"},
}

# The keys of a stick: up, down, left, right.
_ARROWS = ("UP", "DOWN", "LEFT", "RIGHT")
_MAME_PLAYER_2 = ("R", "F", "D", "G")
_BONNET_ANALOG = ("K", "J", "H", "L")
_WASD = ("W", "S", "A", "D")
_LETTER_STICKS = (_MAME_PLAYER_2, ("I", "K", "J", "L"), ("KP8", "KP2", "KP4", "KP6"), _WASD)

# The keys of a player's buttons, from fire on.
_RETROGAME_BUTTONS = ("LEFTCTRL", "LEFTALT", "Z", "X")
_MAME_BUTTONS = ("LEFTCTRL", "LEFTALT", "SPACE", "LEFTSHIFT", "Z", "X", "C", "V")
_MAME_PLAYER_2_BUTTONS = ("A", "S", "Q", "W", "I", "K", "J", "L")


@dataclass(frozen=True)
class KeyLine:
    """A line of the file that gives one key one pin."""

    key: str
    pin: int
    line_number: int
    comment: str


@dataclass
class ImportedInput:
    """A joystick, or with no player the console's switches."""

    player: int | None
    controls: dict[str, KeyLine] = field(default_factory=dict)


@dataclass(frozen=True)
class Conversion:
    """A retrogame.cfg, converted to a configuration file."""

    toml: str
    notes: list[str]
    """What was guessed or left out. The file also begins with these, as comments."""


@dataclass
class _RetrogameFile:
    """The statements of a retrogame.cfg."""

    keys: dict[int, KeyLine] = field(default_factory=dict)
    """By pin."""
    grounds: dict[int, int] = field(default_factory=dict)
    interrupts: dict[int, int] = field(default_factory=dict)
    """The Pi's pin, by the expander's address."""
    notes: list[str] = field(default_factory=list)


def convert(text: str, origin: str) -> Conversion:
    source = _parse_file(text, origin)
    assignment = _ControlAssignment(list(source.keys.values()), source.notes)
    assignment.find_sticks()
    assignment.find_switches()
    assignment.find_buttons()
    document = tomlkit.document()
    heading = "Converted from Retrogame. Each pin's comment is the key it sent."
    for comment in (heading, *source.notes):
        document.add(tomlkit.comment(comment))
    document.add(tomlkit.nl())
    if boards := _board_tables(source):
        document["boards"] = boards
    document["inputs"] = _input_tables(assignment.inputs)
    return Conversion(tomlkit.dumps(document), source.notes)


def _parse_file(text: str, origin: str) -> _RetrogameFile:
    source, word_count = _RetrogameFile(), 0
    errors: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        statement, _, comment = line.partition("#")
        if words := statement.upper().split():
            if (word_count := word_count + len(words)) > MAX_WORDS:
                errors.insert(
                    0, f"{origin}: it has over {MAX_WORDS:,} words. Name a retrogame.cfg."
                )
                break
            try:
                _parse_statement(words[0].removeprefix("KEY_"), words[1:], number, comment, source)
            except ValueError as error:
                errors.append(f"{origin}, line {number}: {error}")
    if not errors and not source.keys:
        errors.append(f'{origin}: it gives no key a pin, as "LEFT 4" would. Name a retrogame.cfg.')
    if errors:
        raise SettingsError(errors[:_MAX_ERRORS])
    return source


def _parse_statement(
    name: str, words: list[str], line: int, comment: str, source: _RetrogameFile
) -> None:
    if name == "DEBUG":
        return
    if not re.fullmatch(r"\w{1,30}", name, re.ASCII) or not words:
        raise ValueError(f'{format_value(name)} is not a key with a pin. Write it as "LEFT 4".')
    if name == "IRQ":
        if len(words) != 2 or _parse_pin(words[0]) >= _FIRST_EXPANDER_PIN:
            raise ValueError('IRQ takes a pin of the Pi and an address. Write it as "IRQ 17 0x26".')
        source.interrupts[_parse_address(words[1])] = _parse_pin(words[0])
    elif name in ("GND", "GROUND"):
        for pin in map(_parse_pin, words):
            _free_pin(pin, line, source)
            source.grounds[pin] = line
    elif len(chord := list(map(_parse_pin, words))) > 1:
        note = f"Line {line}: {name} was a chord, and is left out. Hold back to pause."
        source.notes.append(note)
    else:
        _free_pin(chord[0], line, source)
        source.keys[chord[0]] = KeyLine(name, chord[0], line, comment)


def _free_pin(pin: int, line: int, source: _RetrogameFile) -> None:
    """Drop any earlier use of a pin, since the last line that names it wins."""
    source.grounds.pop(pin, None)
    if earlier := source.keys.pop(pin, None):
        source.notes.append(
            f"Line {earlier.line_number}: {earlier.key} is left out, as line {line} takes its pin."
        )


def _parse_number(word: str) -> int:
    for pattern, base in (("0X[0-9A-F]{1,4}", 16), ("0[0-7]{0,4}", 8), ("[1-9][0-9]{0,4}", 10)):
        if re.fullmatch(pattern, word):
            return int(word, base)
    raise ValueError(
        f"{format_value(word)} is not a number. Use a BCM number, with no zero in front."
    )


def _parse_pin(word: str) -> int:
    pin = _parse_number(word)
    if pin not in HEADER_POSITIONS and not 0 <= pin - _FIRST_EXPANDER_PIN < 16 * _MAX_EXPANDERS:
        raise ValueError(f"there is no pin {pin}. Use 0 to 27, or 32 to 159 on an MCP23017.")
    return pin


def _parse_address(word: str) -> int:
    address = _parse_number(word)
    if not 0 <= (address | _FIRST_ADDRESS) - _FIRST_ADDRESS < _MAX_EXPANDERS:
        raise ValueError(f"no MCP23017 has address {word.lower()}. Use 0x20 to 0x27.")
    return address | _FIRST_ADDRESS


def _locate_pin(pin: int) -> tuple[int | None, Pin]:
    """The expander's address, if any, and the pin's name there."""
    if pin < _FIRST_EXPANDER_PIN:
        return None, pin
    chip, bit = divmod(pin - _FIRST_EXPANDER_PIN, 16)
    return _FIRST_ADDRESS + chip, Mcp23017Config().pin_label(bit)


def _board_name(address: int | None) -> str:
    return HEADER if address is None else f"expander{address:x}"


def _board_tables(source: _RetrogameFile) -> Table:
    grounds: dict[int | None, list[Pin]] = defaultdict(list)
    for address, pin in map(_locate_pin, source.grounds):
        grounds[address].append(pin)
    boards = tomlkit.table(is_super_table=True)
    for address in dict.fromkeys([*grounds, *(_locate_pin(pin)[0] for pin in source.keys)]):
        board = tomlkit.table()
        if address is not None:
            board["kind"] = "mcp23017"
            board["address"] = tomlkit.value(f"{address:#x}")
            if address in source.interrupts:
                board["interrupt"] = source.interrupts[address]
        if address in grounds:
            board["grounds"] = grounds[address]
        if board:
            boards[_board_name(address)] = board
    return boards


def _input_tables(imported: dict[str, ImportedInput]) -> Table:
    # An input is on one board, so one that is spread over two becomes two, for the same player.
    groups: dict[tuple[str, int | None], Table] = defaultdict(tomlkit.table)
    for name, found in imported.items():
        for control, line in found.controls.items():
            address, pin = _locate_pin(line.pin)
            groups[name, address][control] = tomlkit.item(pin).comment(line.key)
    inputs = tomlkit.table(is_super_table=True)
    for (name, address), controls in groups.items():
        table = tomlkit.table()
        player = imported[name].player
        table["kind"] = "joystick" if player else "switches"
        if player:
            table["player"] = player
        if address is not None:
            table["board"] = _board_name(address)
        table["pins"] = controls
        inputs[f"{name}-{_board_name(address)}" if name in inputs else name] = table
    return inputs


class _ControlAssignment:
    """Assigns keys to controls, adding a note for each guess and each line that is left out."""

    def __init__(self, lines: list[KeyLine], notes: list[str]) -> None:
        self.notes = notes
        self.inputs = {"stick1": ImportedInput(1)}
        self._sticks = [self.inputs["stick1"]]
        self._unassigned: dict[str, KeyLine] = {}
        for line in sorted(lines, key=lambda line: line.line_number):
            if (first := self._unassigned.setdefault(line.key, line)) is not line:
                self._leave_out(line, f"line {first.line_number} has the same key")

    def find_sticks(self) -> None:
        self._take_directions(self._sticks[0], _ARROWS)
        if self._has(*_BONNET_ANALOG) and not self._has("I"):
            self.inputs["analog"] = ImportedInput(1)
            self._take_directions(self.inputs["analog"], _BONNET_ANALOG)
        for keys in _LETTER_STICKS:
            if self._has(*keys) and self._is_stick(keys):
                if self._sticks[-1].controls:
                    self._sticks.append(ImportedInput(len(self._sticks) + 1))
                name = f"stick{len(self._sticks)}"
                self.inputs[name] = self._sticks[-1]
                self._take_directions(self._sticks[-1], keys)
                self.notes.append(
                    f"{join_words(keys, 'and')} are taken as the directions of {name}."
                )
        for keys in _LETTER_STICKS:
            present = [key for key in keys if self._has(key)]
            if len(present) == 4 or (len(present) == 3 and len(self._sticks) == 1):
                self._note_buttons_that_may_be_a_stick(keys, present)
        directions = self._sticks[0].controls
        if directions and (missing := [way for way in DIRECTIONS if way not in directions]):
            self.notes.append(
                f"stick1 has no {join_words(missing)}. Menus need all four directions."
            )

    def find_switches(self) -> None:
        console = self.inputs["console"] = ImportedInput(None)
        meanings = dict(_SWITCHES)
        if self._has("LEFTSHIFT"):
            del meanings["SPACE"]  # MAME's third button
        if self._has("Z", "X") and not self._has("LEFTALT") and not self._has("SPACE"):
            meanings["LEFTCTRL"] = "select"  # as in Adafruit's PiGRRL Zero
        for key in list(self._unassigned):
            if key in meanings and meanings[key] not in console.controls:
                console.controls[meanings[key]] = self._unassigned.pop(key)

    def find_buttons(self) -> None:
        owners = {key: self._owner(line) for key, line in self._unassigned.items()}
        for stick in self._sticks:
            order = self._button_order(stick)
            keys = [key for key in owners if owners[key] is stick]
            keys.sort(key=lambda key: (order.index(key) if key in order else 99, key in _SWITCHES))
            lines = [self._unassigned[key] for key in keys]
            if stick.player == 1 and stick.controls:
                lines += self._switches_as_buttons(2 - len(lines))
            stick.controls.update(zip(_BUTTONS, lines, strict=False))
            for line in lines[len(_BUTTONS) :]:
                self._leave_out(line, f"stick{stick.player} has no free button")
            if stick.controls and len(lines) < 2:
                missing = join_words(_BUTTONS[len(lines) : 2])
                self.notes.append(f"stick{stick.player} has no {missing}. Games need both.")

    def _has(self, *keys: str) -> bool:
        return all(key in self._unassigned for key in keys)

    def _is_stick(self, keys: tuple[str, ...]) -> bool:
        """W, S, A and D are often buttons, and so is any group beside two sticks."""
        if len(self._sticks) == 4:
            return False
        commented = re.search(r"(?i)\bup\b", self._unassigned[keys[0]].comment)
        is_first = not self._sticks[0].controls
        return bool(commented) or is_first or (len(self._sticks) == 1 and keys != _WASD)

    def _take_directions(self, stick: ImportedInput, keys: tuple[str, ...]) -> None:
        for direction, key in zip(DIRECTIONS, keys, strict=True):
            if self._has(key):
                stick.controls[direction] = self._unassigned.pop(key)

    def _note_buttons_that_may_be_a_stick(self, keys: tuple[str, ...], present: list[str]) -> None:
        if keys == _WASD and len(present) == 3 and self._has("Q"):
            return  # A, S, Q and W are a usual set of buttons
        fix = (
            f'If they are a stick, add the comment "# up" to the line of {keys[0]}'
            if len(present) == 4
            else f"A stick needs all of {join_words(keys, 'and')}"
        )
        self.notes.append(f"{join_words(present, 'and')} are taken as buttons. {fix}.")

    def _owner(self, line: KeyLine) -> ImportedInput:
        """The player in its comment, else the key's usual player, else the stick listed above."""
        named = re.search(r"(?i)\b(?:player|p) ?([1-4])\b", line.comment)
        if named and int(named[1]) <= len(self._sticks):
            return self._sticks[int(named[1]) - 1]
        for stick in self._sticks:
            if line.key in self._usual_buttons(stick):
                return stick
        above = [
            (direction.line_number, index)
            for index, stick in enumerate(self._sticks)
            for direction in stick.controls.values()
            if direction.line_number < line.line_number
        ]
        return self._sticks[max(above, default=(0, 0))[1]]

    def _usual_buttons(self, stick: ImportedInput) -> tuple[str, ...]:
        if "up" in stick.controls and stick.controls["up"].key == _MAME_PLAYER_2[0]:
            return _MAME_PLAYER_2_BUTTONS
        if stick.player == 1:
            return _MAME_BUTTONS if self._has("LEFTSHIFT") else _RETROGAME_BUTTONS
        return ()

    def _button_order(self, stick: ImportedInput) -> tuple[str, ...]:
        """Z and X stand for A and B either way round, so as fire and back they keep their order."""
        if stick.player == 1 and self._has("Z", "X") and not self._has("LEFTCTRL", "LEFTALT"):
            return tuple(key for key in self._unassigned if key in ("Z", "X"))
        return self._usual_buttons(stick)

    def _switches_as_buttons(self, count: int) -> list[KeyLine]:
        """Fire and back matter more than select and start, without which a cabinet still works."""
        switches = self.inputs["console"].controls
        lines: list[KeyLine] = []
        for control, key in (("select", "SPACE"), ("start1", "ENTER")):
            if len(lines) < count and control in switches and switches[control].key == key:
                lines.append(switches.pop(control))
                self.notes.append(f"{key} is not {control}, since stick1 needs fire and back.")
        return lines

    def _leave_out(self, line: KeyLine, reason: str) -> None:
        self.notes.append(
            f"Line {line.line_number}: {line.key}, on pin {line.pin}, is left out: {reason}."
        )
