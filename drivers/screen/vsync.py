"""Presenting a frame without holding the GIL.

pygame's `Renderer.present` keeps it all through the wait for vsync, which stops every input
thread for most of each frame. A call through ctypes lets go of it.
"""

import ctypes
from collections.abc import Callable

from pygame._sdl2 import video


def presenter(window: video.Window, renderer: video.Renderer) -> Callable[[], object]:
    """A stand-in for `renderer.present`, valid until the window is destroyed."""
    try:
        sdl = ctypes.CDLL(video.__file__)  # its symbols include those of the SDL that it loaded
        sdl.SDL_GetWindowFromID.restype = sdl.SDL_GetRenderer.restype = ctypes.c_void_p
        present = sdl.SDL_RenderPresent
    except (OSError, AttributeError):
        return renderer.present
    address = sdl.SDL_GetRenderer(ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id)))
    return (lambda: present(ctypes.c_void_p(address))) if address else renderer.present
