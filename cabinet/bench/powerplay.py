"""Powerplay: fairness, Zeus's mercy, a pack of 50,000 questions, and the cost of a frame."""

import csv
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from cabinet.bench import Line, percentile
from cabinet.packs import reading
from cabinet.packs.collection import USUAL_GRADE, USUAL_SUBJECT, Collection
from cabinet.runtime.thinker import ProcessThinker
from cabinet.store.library import Shelves
from games.kit.canvas import picture
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import Mode, Setup
from games.kit.session import Session
from games.kit.thinking import Thought
from games.powerplay import trials
from games.powerplay.cartridge import CARTRIDGE
from games.powerplay.dealer import Asked, deal
from games.powerplay.rules import COLOURS
from games.powerplay.warriors import FAMILIES

_GAMES = 1000
_DUELS = 200
_PACK = 50_000
_FRAMES = 90
_ON_GENERAL = "apollo atlas@d4 / zeus pan@h8 / 1"
"""The pack lands on one shelf, general knowledge at grade 2, which is the worst case."""


def measure() -> Iterator[Line]:
    yield from _fairness()
    wins = sum(trials.pupil_beats_zeus(seed, knows=0.7) for seed in range(_DUELS))
    name = f"a player right 7 times in 10 beats Zeus, of {_DUELS} challenges"
    yield Line(name, 100 * wins / _DUELS, "%", 50, "even")
    yield _attract_frames()
    with tempfile.TemporaryDirectory() as folder:
        yield from _large_pack(Path(folder))


def _fairness() -> Iterator[Line]:
    matches = [trials.computer_game(seed) for seed in range(_GAMES)]
    seats = Counter(match.winners()[0] for match in matches)
    gods = Counter(match.sides[match.winners()[0]].god for match in matches)
    shares = [(f"{god.title()}'s family", gods[god]) for god in FAMILIES]
    shares += [(f"{colour}'s corner", seats[seat]) for seat, colour in enumerate(COLOURS)]
    for name, wins in shares:
        yield Line(f"{name} wins, of {_GAMES} games", 100 * wins / _GAMES, "%", 25, "even", 30)
    rounds = [match.round for match in matches]
    yield Line("longest of those games", max(rounds), "turns each", sum(rounds) / _GAMES, "mean")


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _attract_frames() -> Line:
    """Attract mode goes through the courtyard, the tablet and the see-saw."""
    session, canvas = Session("powerplay", CARTRIDGE, Setup(mode=Mode.DEMO)), picture()

    def frame() -> None:
        session.tick()
        session.game.draw(canvas)

    frames = [1000 * _seconds(frame) for _ in range(40 * TICKS_PER_SECOND)]
    name, limit = "tick and draw, 99th percentile", 1000 / TICKS_PER_SECOND
    return Line(name, percentile(frames, 99), "ms", percentile(frames, 50), "median", limit)


def _large_pack(folder: Path) -> Iterator[Line]:
    file, chance = folder / "sums.csv", random.Random(0)
    with file.open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(("Question", "A", "B", "C", "D", "Correct"))
        for number in range(_PACK):
            options = [f"About {number + off}" for off in range(4)]
            writer.writerow((f"Which is number {number}?", *options, chance.choice("ABCD")))
    parsing = _seconds(lambda: list(csv.reader(file.read_text().splitlines())))
    bare_frame, bare_deal = _frames_while_dealing(folder), _deal(folder)
    adding = _seconds(lambda: Collection(folder).add("sums", reading.read(file).questions))
    yield Line(f"import {_PACK:,} questions", adding, "s", parsing, "csv.reader alone", 10)
    yield Line("deal one of them, in the worker", _deal(folder), "ms", bare_deal, "no pack", 300)
    name, limit = "frame meanwhile, 90th percentile", 1000 / TICKS_PER_SECOND
    yield Line(name, _frames_while_dealing(folder), "ms", bare_frame, "no pack", limit)


def _deal(state_dir: Path) -> float:
    thought = Thought(library=Shelves(state_dir, "powerplay"))
    job = partial(deal, thought, USUAL_SUBJECT, USUAL_GRADE, Asked(), 0)
    return 1000 * percentile([_seconds(job) for _ in range(5)], 50)


def _frames_while_dealing(state_dir: Path) -> float:
    """By the wall clock, since a stall would not show in processor time."""
    canvas, frames = picture(), []
    with closing(ProcessThinker(state_dir)) as thinker:
        thinker.start()
        session = Session("powerplay", CARTRIDGE, Setup(position=_ON_GENERAL), thinker)
        session.tick([trials.fire(session.time)])
        for frame in range(_FRAMES):
            began = time.perf_counter()
            session.tick(resumed=frame % 30 == 0)  # resuming deals afresh
            session.game.draw(canvas)
            frames.append(time.perf_counter() - began)
            time.sleep(1 / TICKS_PER_SECOND)
    return 1000 * percentile(frames, 90)
