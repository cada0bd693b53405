import sys
import threading

import pygame

from drivers.clock import VirtualClock
from drivers.screen.display import Display, DisplaySpec


def test_other_threads_run_while_a_frame_is_presented(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display, picture = Display(DisplaySpec(), VirtualClock()), pygame.Surface((640, 360))
    display.poll()
    display.present(picture)
    gate, ran, usual = threading.Lock(), [], sys.getswitchinterval()
    gate.acquire()
    sys.setswitchinterval(1000)  # so that the GIL moves only where it is let go
    try:
        threading.Thread(target=lambda: ran.append(gate.acquire())).start()
        gate.release()
        for _ in range(2000):
            display.present(picture)
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(usual)
        display.close()
