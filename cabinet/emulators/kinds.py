"""The emulators that a profile can name."""

from cabinet.emulators import jzintv, mame, retroarch, stella
from cabinet.emulators.base import PAD_CONTROLS, Emulator, Invocation, RomRun
from drivers import controls
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD


def _prepare_other(run: RomRun) -> Invocation:
    return Invocation((), run.folder.copy_rom(run.rom, run.profile.extensions))


EMULATORS = {
    "jzintv": jzintv.EMULATOR,
    "mame": mame.EMULATOR,
    "retroarch": retroarch.EMULATOR,
    "stella": stella.EMULATOR,
    "other": Emulator(
        "This emulator", _prepare_other, (*PAD_CONTROLS, KEYPAD, KEYBOARD, *controls.TOGGLES)
    ),
}
