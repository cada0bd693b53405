"""Calls into a game, so that whatever it does wrong is an `Exception`. Not part of the API."""

import signal
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

T = TypeVar("T")


class GameError(Exception):
    """A game tried to exit, or was interrupted."""


class GameInterrupted(GameError):
    """The cabinet ended a game that had hung, or used too much memory."""


class Interruption(BaseException):
    """Raised inside a game that has hung. Its own `except Exception` cannot swallow this."""


def call_game(call: Callable[[], T]) -> T:
    """Run a game's code. Only code that is run through here is interrupted if it hangs."""
    try:
        return call()
    except Exception:
        raise
    except SystemExit as error:
        raise GameError("it called sys.exit(); a game quits with Host.leave()") from error
    except Interruption as error:
        raise GameInterrupted(str(error)) from error
    except BaseException as error:
        # The daemon handles SIGINT itself, so there a KeyboardInterrupt is not Ctrl-C.
        is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if isinstance(error, KeyboardInterrupt) and is_default:
            raise
        raise GameError(f"it raised {error!r}") from error


def enclosing_call(frame: FrameType | None) -> FrameType | None:
    """The frame of the `call_game` that a frame is running under, or None."""
    while frame is not None and frame.f_code is not call_game.__code__:
        frame = frame.f_back
    return frame
