"""Finding which of the kernel's GPIO chips is the Pi's header."""

from drivers.banks.bank import BankError
from drivers.banks.hardware import Hardware
from drivers.wiring import Header

# The header's chip number changes with the model and the kernel; its label does not.
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def find_chip(header: Header, hardware: Hardware) -> str:
    """The path of the header's chip."""
    if header.chip and header.chip.startswith("/"):
        return header.chip
    wanted = (header.chip,) if header.chip else _HEADER_LABELS
    found, refused = [], []
    for path in hardware.gpio_chip_paths():
        try:
            with hardware.gpio_chip(path) as chip:
                info = chip.get_info()
        except PermissionError:
            refused.append(path)
            continue
        if info.label in wanted or info.name in wanted:
            return path
        found.append(info.label)
    if refused:
        raise BankError(f"No permission to open {refused[0]}. Add this user to the gpio group.")
    if found:
        raise BankError(
            f"No GPIO chip is labelled {' or '.join(wanted)}. "
            f"Set the board's `chip` to one of {', '.join(found)}."
        )
    raise BankError("This machine has no GPIO chip. Run on a Raspberry Pi, or use --simulate.")
