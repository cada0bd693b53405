"""Runs a game without a cabinet: for the cabinet itself, and for a game's own tests."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from games.kit import boundary
from games.kit.actions import Action, Device
from games.kit.contract import Cartridge, Game, Tick
from games.kit.cues import Controls, Show
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import MAX_STORE_BYTES, Host, HostRequests, Setup, Surroundings
from games.kit.menu import Choice, Option
from games.kit.replay import Moment, Replay
from games.kit.thinking import Answer, InlineThinker, Thinker

if TYPE_CHECKING:
    from games.kit.rivals import RivalCard

T = TypeVar("T")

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
        if not hasattr(self.game, "tick"):
            raise boundary.ContractError("The result of Cartridge.start", "a Game", self.game)
        self._position = self.position
        self._marquee: Show | None = None
        self._controls: dict[int, Controls] = {}
        self.host.save()

    @property
    def position(self) -> str | None:
        """`Game.position`. This and the next five raise TypeError, naming the field, if invalid."""
        position = self.game.position
        return None if position is None else str(position).encode(errors="replace").decode()

    @property
    def marquee(self) -> Show | None:
        """`Host.marquee`."""
        if (show := self.host.marquee) is not self._marquee:
            self._marquee = None if show is None else boundary.show(show, "Host.marquee")
        return self._marquee

    @property
    def music_tempo(self) -> float:
        """`Host.music_tempo`."""
        return float(boundary.any_number(self.host.music_tempo, "Host.music_tempo"))

    @property
    def rival_card(self) -> "RivalCard | None":
        """`Game.rival_card`."""
        if (card := self.optional(lambda game: game.rival_card, None)) is None:
            return None
        from games.kit.rivals import RivalCard, checked_card  # not needed at start-up

        if isinstance(card, RivalCard) or self.optional(lambda g: g.uses_result_screen, False):
            return checked_card(card)
        return None  # a game older than this member may use its name for something else

    def may_pause(self, device: Device) -> bool:
        """`Game.may_pause`. An attribute of that name that is not a method is ignored."""
        method = self.optional(lambda game: game.may_pause, None)
        return bool(method(device)) if callable(method) else True

    def controls(self, player: int) -> Controls | None:
        """`Game.controls`."""
        if not (controls := self.game.controls(player)):
            return None
        if controls != self._controls.get(player):  # this is called for each player, every tick
            checked = boundary.controls(controls, "Game.controls()")
            # Copies, in case the game changes its own dictionaries in place.
            copies = {name: dict(getattr(checked, name)) for name in ("digits", "keys", "switches")}
            self._controls[player] = msgspec.structs.replace(checked, **copies)
        return self._controls[player]

    def options(self) -> list[Option]:
        """`Game.options`."""
        return list(boundary.options(self.game.options(), "Game.options()"))

    def optional(self, read: Callable[[Game], T], default: T) -> T:
        """Read one of the members that a game need not have unless it derives from `Game`."""
        try:
            return read(self.game)
        except AttributeError as error:
            if error.obj is self.game and Game not in type(self.game).__mro__:
                return default
            raise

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
        if (position := self.position) != self._position:
            self._position = position
            self.host.save()
        return self.host.take_wishes()

    def save(self) -> Save | None:
        """The game's state to store, or None if the game has finished."""
        if self.host.finished:
            return None
        state = self.game.save()
        try:
            encoded = msgspec.json.encode(state)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise TypeError(f"Game.save() cannot be stored as JSON: {error}") from error
        if len(encoded) > MAX_STORE_BYTES:
            raise ValueError(f"Game.save() is over {MAX_STORE_BYTES:,} bytes as JSON.")
        return Save(self.cartridge.save_version, msgspec.json.decode(encoded), self.position)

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
