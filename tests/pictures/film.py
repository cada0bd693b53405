"""The README's animation: the window of `cabinet play`, as each game plays itself."""

import pygame
from PIL import Image

from cabinet.simulator.window import SimulatorWindow
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import Mode

TICKS_PER_FRAME = 6
SHOTS = (("powerplay", 8, 6), ("attacks", 2, 4), ("mind-strike", 14, 4), ("tic-tac-toe-3d", 16, 3))
"""Each game, the seconds to skip, and the seconds to record."""


def make(cabinet, path):
    window, frames, durations = SimulatorWindow(cabinet.machine, cabinet.clock), [], []

    def record(count):
        shot = []
        for _ in range(count):
            cabinet.wait(frames=TICKS_PER_FRAME)
            surface = window.paint(None)
            shot.append(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))
        frames.extend(in_one_palette(shot))

    for game, skipped_seconds, recorded_seconds in SHOTS:
        cabinet.shell.open_menu(game)
        cabinet.wait(seconds=0.5)
        record(1)
        cabinet.start(game, mode=Mode.DEMO)
        cabinet.wait(seconds=skipped_seconds)
        count = recorded_seconds * TICKS_PER_SECOND // TICKS_PER_FRAME
        record(count)
        durations += [1200] + [1000 * TICKS_PER_FRAME // TICKS_PER_SECOND] * count
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def in_one_palette(shot):
    """With a shared palette, unchanged pixels stay equal and the GIF can omit them."""
    samples = shot[::5]
    width, height = shot[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in shot]
