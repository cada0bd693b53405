"""Banks: groups of pins that can be watched, scanned and driven, wherever they are."""

from drivers.banks.bank import Bank, BankError, Plan
from drivers.banks.hardware import Hardware
from drivers.banks.scanner import Port, Scanner
from drivers.clock import Clock
from drivers.wiring import Board, Header


def open_bank(board: Board, plan: Plan, clock: Clock, hardware: Hardware) -> Bank:
    """Raises BankError or OSError if the board is out of reach."""
    try:
        return Scanner(_open_port(board, plan, hardware), plan, clock, hardware.pause)
    except ImportError as error:
        raise BankError(
            f"A library is missing or too old ({error}). Install Cabinet again, "
            "or choose another `backend`."
        ) from error


def _open_port(board: Board, plan: Plan, hardware: Hardware) -> Port:
    assert isinstance(board, Header)
    from drivers.banks.gpiod_port import GpiodPort

    return GpiodPort(board, plan, hardware)
