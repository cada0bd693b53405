"""The tour of the screens around an external program. No program is started."""

from cabinet.programs.guide import build_guide
from cabinet.programs.status import Failure
from cabinet.settings.schema import Program
from cabinet.ui.program_screen import start_program

CARTRIDGE = Program(
    "Deep Cave",
    managed=True,
    controls={
        **{"stick": "Move", "fire": "Jump", "back": "Dig", "button3": "Lamp"},
        **{"keypad": "Choose", "keyboard": "Type", "reset": "Reset"},
    },
)
HANDHELD = Program(
    "Pocket Puzzle",
    managed=True,
    controls={"stick": "D-pad", "fire": "B", "back": "A", "select": "Select", "start": "Start"},
)
ARCADE = Program("Star Fortress II: The Return", managed=True, takes_coins=True)


def show_card(cabinet, program, windowed=False):
    start_program(cabinet.context, program, free=True)
    machine, status = cabinet.machine, cabinet.shell.screen.status
    inputs, wired = machine.input.inputs(), machine.hardware.wiring.inputs
    status.guide = build_guide(status.program, inputs, wired, machine.input.button_map)
    status.windowed = windowed
    return cabinet.shell.screen


def programs(cabinet):
    cabinet.shell.open_menu()
    show_card(cabinet, Program("RetroArch"))
    yield "exit chords"
    cabinet.stick1.tap("up")
    show_card(cabinet, CARTRIDGE)
    yield "stick"
    cabinet.stick1.tap("right")
    yield "hand controller"
    show_card(cabinet, ARCADE)
    yield "arcade"
    cabinet.stick1.tap("right")
    yield "arcade on a hand controller"
    show_card(cabinet, HANDHELD, windowed=True)
    yield "in a window"
    screen = show_card(cabinet, CARTRIDGE)
    said = ("ERROR:  Failed to initialize game", "ERROR:  Could not read EXEC image 'exec.bin'")
    screen.status.failure = Failure("exited at once", said, is_output=True, refunded=1)
    screen.leave()
    yield "failure"
