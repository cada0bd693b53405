"""Counts the aarch64 instructions of every frame: `python -m tests.arm.bench [SCENE]...`.

With no scene it runs them all. It exits with 1 if a target is missed.
"""

import os
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from cabinet.tools.bench import percentile
from tests.arm.bench import scenes
from tests.arm.bench.emulator import counting_emulator
from tests.arm.bench.meter import MIPS
from tests.arm.bench.metered_cabinet import Frame
from tests.rig.cache import RigError

MILLION = 1_000_000
PERCENTILE_TARGET, FRAME_TARGET, LAUNCH_TARGET = 5 * MILLION, 8 * MILLION, 150 * MILLION
HELD_KEY_TARGET_PERCENT = 20
HELD_KEY = "held-key"
_BACKENDS = ("gpiod", "gpiozero", "rpi-gpio")
_HEADING = f"{'Millions':>9}" + "".join(f"{board:>9}" for board in MIPS)


def row(label, instructions, target=None, note=""):
    estimates = "".join(f"{instructions / mips / 1000:9.1f}" for mips in MIPS.values())
    if target:
        note = (
            f"target {target / MILLION:g}, {'met' if instructions <= target else 'MISSED'} {note}"
        )
    return f"{label[:43]:44}{instructions / MILLION:9.1f}{estimates}  {note}".rstrip()


def scene_lines(name, steps):
    yield f"\n{name + ', slowest frames':44}{_HEADING}"
    for step, frames in steps:
        if frames:
            slowest = max(frames, key=lambda frame: frame.instructions)
            background = max(frame.other_threads for frame in frames)
            note = f"{slowest.screen}; other threads {background / MILLION:.1f}"
            over = "OVER " * (slowest.instructions > FRAME_TARGET)
            yield row(f"  {step}", slowest.instructions, note=over + note)


def summary(results):
    """Each measurement that has a target, as its label, count, target and a note."""
    by_game, every, start_up = defaultdict(list), [], []
    for name, steps in results.items():
        for step, frames in steps:
            counts = [(frame.instructions, f"{name}, {step}") for frame in frames]
            if step == scenes.START_UP:
                start_up = max(start_up, counts, key=lambda each: max(each, default=(0,)))
                continue
            every += counts
            for frame in frames:
                by_game[frame.game].append(frame.instructions)
            if step == scenes.LAUNCH:
                total = sum(frame.instructions for frame in frames)
                label = f"FIRE to input, {name.removeprefix('visit-')}"
                yield label, total, LAUNCH_TARGET, f"({len(frames)} frames)"
    for game, counts in by_game.items():
        if game is not None:
            note = f"(median {percentile(counts, 50) / MILLION:.1f}, {len(counts)} frames)"
            yield f"99th percentile, {game}", percentile(counts, 99), PERCENTILE_TARGET, note
    for when, counts in (("while games are imported", start_up), ("after that", every)):
        if counts:
            (slowest, where), over = max(counts), sum(n > FRAME_TARGET for n, _ in counts)
            note = f"({where}; {over} of {len(counts)} over)"
            yield f"Slowest frame {when}", slowest, FRAME_TARGET, note


def main(names):
    known = [*scenes.names(), HELD_KEY]
    if unknown := set(names) - set(known):
        return f"No scene is called {', '.join(sorted(unknown))}. The scenes: {', '.join(known)}."
    names = list(dict.fromkeys(names or known))
    print("The boards' columns are ESTIMATES in milliseconds, within 50%. Nothing ran on a Pi.")
    results, held_keys = {}, {}
    with counting_emulator() as emulator, ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = {
            name: pool.submit(emulator.measure, scenes.__name__, name)
            for name in names
            if name != HELD_KEY
        }
        for name, run in runs.items():
            results[name] = [(step, [Frame(*f) for f in frames]) for step, frames in run.result()]
            print(*scene_lines(name, results[name]), sep="\n", flush=True)
        for backend in _BACKENDS if HELD_KEY in names else ():
            held_keys[backend] = emulator.measure(f"{__package__}.held_key", backend)
    print(f"\n{'Targets':44}{_HEADING}")
    lines = [row(*each) for each in summary(results)]
    for backend, percent in held_keys.items():
        verdict = "met" if percent <= HELD_KEY_TARGET_PERCENT else "MISSED"
        lines.append(
            f"An ECS key held on {backend}: an estimated {percent:.1f}% of a Pi 3 core; "
            f"target {HELD_KEY_TARGET_PERCENT}%, {verdict}"
        )
    print(*lines, sep="\n")
    return int(any("MISSED" in line for line in lines))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except RigError as error:
        sys.exit(str(error))
