"""Benchmarks Powerplay: balance, pace, handicaps, close races and a 50,000-question pack."""

import csv
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import fmean

import openpyxl

from cabinet.core.configuration import Configuration
from cabinet.daemon.worker_process import WorkerProcess
from cabinet.questions import importer
from cabinet.questions.packs import PackStore
from cabinet.simulator.hardware import SimulatedPeripherals
from cabinet.store.content import ContentStore
from cabinet.store.state import State
from cabinet.tools.bench import Measurement, percentile
from drivers.clock import MILLISECOND, SECOND, VirtualClock
from drivers.events import ControlEvent
from games.kit.actions import Button, Press
from games.kit.canvas import picture
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import Setup
from games.kit.session import Session
from games.kit.thinking import InlineThinker, JobContext
from games.powerplay.cartridge import CARTRIDGE
from games.powerplay.flow import estimates
from games.powerplay.flow.question_picker import QuestionRequest, pick_question
from games.powerplay.questions import Deck, Mix, Question, Subject
from games.powerplay.rules import party
from games.powerplay.rules.match import SEAT_NAMES
from games.powerplay.rules.warriors import FAMILIES
from games.powerplay.tools import measurements
from games.powerplay.tools.simulation import FAST_STRIDE_TICKS, Evening, sticks

_GAMES = 1000
_CHALLENGES = 200
_DUELS = 600
_PARTIES = 20
_GAMES_PER_LENGTH = 10
_RACES = 400
_PACK_SIZE = 50_000
_FRAMES = 90
_POSITION = "apollo atlas@d4 / zeus pan@h8 / 1"
"""Asks for general knowledge at grade 2. The whole pack goes there, which is the worst case."""


def measure() -> Iterator[Measurement]:
    """Run every Powerplay benchmark."""
    yield from _fairness()
    wins = sum(measurements.player_beats_zeus(seed, accuracy=0.7) for seed in range(_CHALLENGES))
    name = f"a player right 7 times in 10 beats Zeus, of {_CHALLENGES} challenges"
    yield Measurement(name, 100 * wins / _CHALLENGES, "%", 50, "even")
    yield from _handicaps()
    yield from _party()
    yield from _lengths()
    yield from _races()
    with tempfile.TemporaryDirectory() as folder:
        yield from _small_pack(Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        yield from _large_pack(Path(folder))


def _fairness() -> Iterator[Measurement]:
    matches = [measurements.play_computer_game(seed) for seed in range(_GAMES)]
    seats = Counter(match.winners()[0] for match in matches)
    gods = Counter(match.sides[match.winners()[0]].god for match in matches)
    groups = [(f"{god.title()}'s family", gods[god]) for god in FAMILIES]
    groups += [(f"{colour}'s corner", seats[seat]) for seat, colour in enumerate(SEAT_NAMES)]
    for name, wins in groups:
        percent = 100 * wins / _GAMES
        yield Measurement(f"{name} wins, of {_GAMES} games", percent, "%", 25, "even", 30)
    rounds = [match.round for match in matches]
    yield Measurement("longest of those games", max(rounds), "turns each", fmean(rounds), "mean")


def _handicaps() -> Iterator[Measurement]:
    for mode, is_party in (("Classic", False), ("Party", True)):
        duel = partial(measurements.child_wins_duel, is_party=is_party)
        without = 100 * fmean(duel(seed, handicap=False) for seed in range(_DUELS // 2))
        percent = 100 * fmean(duel(seed) for seed in range(_DUELS))
        name = f"a child beats an adult in {mode}, of {_DUELS} duels"
        yield Measurement(name, percent, "%", without, "no handicap", 50)


def _party() -> Iterator[Measurement]:
    """Each figure of a standard Party game, against Classic for four adults with a stick each."""
    seeds = range(_PARTIES)
    classic = [measurements.play_classic(seed, 4, 0, short=False) for seed in seeds[::2]]
    figures: tuple[tuple[str, Callable[[list[Evening]], float], str, float | None], ...] = (
        ("shortest", lambda games: min(game.seconds for game in games) / 60, "min", None),
        ("longest", lambda games: max(game.seconds for game in games) / 60, "min", 20),
        ("waiting", lambda games: 100 * fmean(game.waiting_share for game in games), "%", 30),
        ("active", lambda games: 100 * fmean(game.active_share for game in games), "%", None),
        ("longest sat out", lambda games: max(g.longest_out_seconds for g in games), "s", 60),
        ("a control is idle", lambda games: 100 * fmean(g.idle_share for g in games), "%", 0),
        ("grade 4 is seen", lambda games: 100 * fmean(g.saw_top_grade for g in games), "%", None),
    )
    for table, set_up in measurements.PARTY_TABLES.items():
        games = [set_up(seed).play() for seed in seeds]
        for name, figure, unit, limit in figures:
            yield Measurement(
                f"Party, {table}: {name}", figure(games), unit, figure(classic), "Classic", limit
            )
    exact, fast = (
        fmean(measurements.party_table(seed).play(stride).waiting_share for seed in range(3))
        for stride in (1, FAST_STRIDE_TICKS)
    )
    yield Measurement("Party: waiting, with every tick run", 100 * exact, "%", 100 * fast, "fast")


def _lengths() -> Iterator[Measurement]:
    """How long games last, against the minutes on their cards."""
    seeds = range(_GAMES_PER_LENGTH)
    for minutes in party.LENGTHS_MINUTES:
        games = (measurements.party_table(seed, minutes=minutes).play() for seed in seeds)
        mean = fmean(game.seconds for game in games) / 60
        yield Measurement(f"Party of {minutes} minutes", mean, "min", minutes, "its card")
    for people, computers in estimates.CLASSIC_MINUTES:
        for length, short in (("full", False), ("short", True)):
            games = (measurements.play_classic(seed, people, computers, short) for seed in seeds)
            mean = fmean(game.seconds for game in games) / 60
            name = f"Classic, {length}, people {people}, computer gods {computers}"
            card = estimates.classic_minutes(people, computers, short)
            yield Measurement(name, mean, "min", card, "its card")


def _small_pack(state_dir: Path) -> Iterator[Measurement]:
    """How many of a 20-question pack, with no subjects or grades, one Party game asks."""
    pack = [Question(f"Whose birthday is number {n}?", "a", ("b", "c", "d")) for n in range(20)]
    PackStore(state_dir).add("family", pack)

    def asked(mix: Mix) -> int:
        thinker = InlineThinker(partial(ContentStore, state_dir))
        table = measurements.party_table(0, deck=Deck(mix), thinker=thinker)
        return len(table.play().match.pack_questions_dealt)

    name = "questions of a 20-question pack in one Party game, with packs often"
    yield Measurement(
        name, asked(Mix.PACKS_OFTEN), "questions", asked(Mix.EVERYTHING), "everything"
    )


def _races() -> Iterator[Measurement]:
    """How often the earlier of two presses gets the earlier timestamp.

    This uses the default configuration's simulated hardware, whose contacts bounce for up to 3 ms.
    """
    clock, rng = VirtualClock(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder, closing(State(Path(folder))) as state:
        hardware = SimulatedPeripherals(Configuration(None, state, simulated=True).settings, clock)
    hardware.run_until(clock.now() + 3 * SECOND)

    def percent_in_order(pair: tuple[str, str], control: str, gap_ms: int) -> float:
        correct = 0
        for _ in range(_RACES):
            first, second = rng.sample(pair, 2)
            start = clock.now() + rng.randrange(MILLISECOND, 9 * MILLISECOND)
            for name, at in ((first, start), (second, start + gap_ms * MILLISECOND)):
                hardware.move(name, control, True, at)
                hardware.move(name, control, False, at + 50 * MILLISECOND)
            hardware.run_until(start + 100 * MILLISECOND)
            events = (event for event in hardware.events() if isinstance(event, ControlEvent))
            timestamps = {event.input: event.time for event in events if event.pressed}
            correct += timestamps[first] < timestamps[second]
        return 100 * correct / _RACES

    header = percent_in_order(("stick1", "stick2"), "up", 2)
    for gap in (2, 4):
        name = f"a press {gap} ms earlier on one serial board is stamped first, of {_RACES}"
        percent = percent_in_order(("left", "right"), "disc_n", gap)
        yield Measurement(name, percent, "%", header, "2 ms on the header")
    hardware.stop()


def _cpu_seconds(work: Callable[[], object]) -> float:
    start_time = time.process_time()
    work()
    return time.process_time() - start_time


def _large_pack(folder: Path) -> Iterator[Measurement]:
    rng, rows = random.Random(0), [("Question", "A", "B", "C", "D", "Correct")]
    for number in range(_PACK_SIZE):
        a, b, c, d = (f"About {number + off}" for off in range(4))
        rows.append((f"Which is number {number}?", a, b, c, d, rng.choice("ABCD")))
    csv_file, xlsx_file = folder / "sums.csv", folder / "sums.xlsx"
    with csv_file.open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)
    sheet = (workbook := openpyxl.Workbook(write_only=True)).create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(xlsx_file)
    del rows

    def add(file: Path, state_dir: Path) -> float:
        read = partial(importer.read, file, Subject.GENERAL, 2)
        return _cpu_seconds(lambda: PackStore(state_dir).add("sums", read().questions))

    with tempfile.TemporaryDirectory() as other:
        adding = add(xlsx_file, Path(other))
    load = partial(openpyxl.load_workbook, xlsx_file, read_only=True)
    parsing = _cpu_seconds(lambda: list(load().worksheets[0].values))
    name = f"import {_PACK_SIZE:,} questions"
    yield Measurement(f"{name}, xlsx", adding, "s", parsing, "openpyxl alone", 20)
    parsing = _cpu_seconds(lambda: list(csv.reader(csv_file.read_text().splitlines())))
    bare_frame, bare_pick = _frame_ms(folder), _pick_ms(folder)
    adding = add(csv_file, folder)
    yield Measurement(f"{name}, CSV", adding, "s", parsing, "csv.reader alone", 10)
    name = "pick one of them, in the worker"
    yield Measurement(name, _pick_ms(folder), "ms", bare_pick, "no pack", 300)
    name, limit = "frame meanwhile, 90th percentile", 1000 / TICKS_PER_SECOND
    yield Measurement(name, _frame_ms(folder), "ms", bare_frame, "no pack", limit)


def _pick_ms(state_dir: Path) -> float:
    context = JobContext(library=ContentStore(state_dir, "powerplay"))
    job = partial(pick_question, context, QuestionRequest(Subject.GENERAL, 2, seed=0))
    return 1000 * percentile([_cpu_seconds(job) for _ in range(5)], 50)


def _frame_ms(state_dir: Path) -> float:
    """The 90th percentile frame, in wall-clock time because a stall uses no CPU time."""
    canvas, frames = picture(), []
    with closing(WorkerProcess(state_dir)) as worker:
        worker.start()
        for frame in range(_FRAMES):
            if frame % 30 == 0:
                session = Session("powerplay", CARTRIDGE, Setup(position=_POSITION), worker)
                session.tick([Press(sticks(1)[0], session.time, Button.FIRE)])
            start_time = time.perf_counter()
            session.tick()
            session.game.draw(canvas)
            frames.append(time.perf_counter() - start_time)
            time.sleep(1 / TICKS_PER_SECOND)
    return 1000 * percentile(frames, 90)
