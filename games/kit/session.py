"""Runs a game without a cabinet: for the cabinet itself, and for a game's own tests."""

from collections.abc import Sequence
from typing import Any

import msgspec

from games.kit.actions import Action
from games.kit.contract import Cartridge, Tick
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import Host, HostRequests, Setup, Surroundings
from games.kit.menu import Choice
from games.kit.replay import Moment, Replay
from games.kit.thinking import Answer, InlineThinker, Thinker

MOST_MOMENTS = 20_000
"""The most moments that a replay records, which limits it to a few megabytes."""


class Save(msgspec.Struct, frozen=True):
    """A saved game: `Cartridge.save_version`, `Game.save` as decoded JSON, and the position."""

    version: int
    state: Any
    position: str | None


class Session:
    """One run of one game. It feeds the game ticks, records them, and detects when to save.

    Without a `thinker`, jobs run in the calling thread and answer on the next tick.
    """

    def __init__(
        self, name: str, cartridge: Cartridge, setup: Setup, thinker: Thinker | None = None
    ) -> None:
        self.name = name
        self.cartridge = cartridge
        self.ticks = 0
        """How many ticks have run."""
        self._setup = setup
        self._moments: list[Moment] = []
        self._recorded_ticks = 0
        self._thinker = thinker or InlineThinker()
        self._thinker.drop()
        self.host = Host(name, setup, self._thinker)
        """The `Host` that the game was given."""
        self.game = cartridge.start(self.host)
        """The running `Game`."""
        self._position = self.game.position
        self.host.save()

    @property
    def time(self) -> int:
        """The time of the next tick, in microseconds. Use it to stamp actions."""
        return self.ticks * 1_000_000 // TICKS_PER_SECOND

    def tick(
        self,
        actions: Sequence[Action] = (),
        surroundings: Surroundings | None = None,
        resumed: bool = False,
    ) -> None:
        """Run one tick with this input. `surroundings` of None leaves them unchanged."""
        notes, answer = self._thinker.collect() if self.host.thinking else ((), None)
        self.live(
            Moment(
                self.ticks,
                actions=tuple(sorted(actions, key=lambda action: action.time)),
                notes=notes,
                answer=answer,
                surroundings=None if surroundings == self.host.surroundings else surroundings,
                resumed=resumed,
            )
        )

    def choose(self, choice: Choice, surroundings: Surroundings | None = None) -> bool:
        """Pass on a choice from the pause menu. Return True if the menu is to close."""
        return self.live(Moment(self.ticks, surroundings=surroundings, choice=choice))

    def new_game(self, name: str, surroundings: Surroundings | None = None) -> None:
        """Replace the game, as the cabinet does once it has been paid: see `Game.on_new_game`."""
        self.live(Moment(self.ticks, surroundings=surroundings, new_game=name))

    def live(self, moment: Moment) -> bool:
        """Record and apply one moment. Return True if it is a choice that closes the menu."""
        self._record(moment)
        if moment.surroundings is not None:
            self.host.surroundings = moment.surroundings
        if moment.choice is not None:
            return self.game.choose(moment.choice)
        if moment.new_game is not None:
            self.host.finished = False
            self.host.stop_thinking()
            self.host.save()
            self.game.on_new_game(moment.new_game)
            return False
        if moment.answer is not None:
            self.host.thinking = False
        tick = Tick(
            self.ticks, self.time, moment.actions, moment.notes, moment.answer, moment.resumed
        )
        self.ticks += 1
        self.game.tick(tick)
        return False

    def wishes(self) -> HostRequests:
        """Collect what the game has requested since the last call: sounds, results and so on."""
        position = self.game.position
        if position != self._position:
            self._position = position
            self.host.save()
        return self.host.take_wishes()

    def save(self) -> Save | None:
        """The game's state to store, or None if the game has finished."""
        if self.host.finished:
            return None
        state = Answer.of(self.game.save()).value
        position = self.game.position
        return Save(self.cartridge.save_version, state, None if position is None else str(position))

    def replay(self) -> Replay:
        """The recording of this run so far."""
        return Replay(self.name, self._setup, list(self._moments), self._recorded_ticks)

    def close(self) -> None:
        """Cancel any running job."""
        self._thinker.drop()

    def _record(self, moment: Moment) -> None:
        if len(self._moments) < MOST_MOMENTS:
            self._recorded_ticks = moment.tick + (moment.choice is None and moment.new_game is None)
            if moment != Moment(moment.tick):
                self._moments.append(moment)


class _ReplayThinker(InlineThinker):
    """Never runs a job, because a replay already holds the answers."""

    def collect(self) -> tuple[tuple[Answer, ...], Answer | None]:
        return (), None


def play_back(replay: Replay, cartridge: Cartridge) -> Session:
    """Run a replay to its end. If the game raised an exception, it raises it again."""
    session = Session(replay.game, cartridge, replay.setup, _ReplayThinker())

    def run_to(tick: int) -> None:
        while session.ticks < tick:
            session.wishes()
            session.live(Moment(session.ticks))

    for moment in replay.moments:
        run_to(moment.tick)
        session.wishes()
        session.live(moment)
    run_to(replay.ticks)
    return session
