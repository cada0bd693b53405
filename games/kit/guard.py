"""Calls into a game, so that whatever it does wrong is an `Exception`. Not part of the API."""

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
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise GameError(f"it raised {error!r}") from error


def enclosing_call(frame: FrameType | None) -> FrameType | None:
    """The frame of the `call_game` that a frame is running under, or None."""
    while frame is not None and frame.f_code is not call_game.__code__:
        frame = frame.f_back
    return frame
