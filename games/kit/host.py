"""`Host`, a game's only access to the outside: sound, marquee, storage, jobs and credits."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec

from games.kit import boundary
from games.kit.actions import Action, Device, DeviceKind
from games.kit.colours import AMBER, Colour
from games.kit.cues import Result, Show
from games.kit.pause_options import RESTART
from games.kit.sound import Sound
from games.kit.thinking import Answer, Job, JobContext, Thinker

P = ParamSpec("P")
T = TypeVar("T")

OPTIONS = "options"
"""The store key for a game's settings. Each profile has its own, and attract mode returns the
guest's to the owner's defaults."""
MAX_STORE_BYTES = 8_000_000
"""The limit on each `Store`, and on a save, as JSON. The cabinet keeps them all in memory."""
_BYTES_PER_KEY = 200
"""What a key is taken to cost in memory, so that many small values are limited too."""


class Mode(StrEnum):
    """How a game was started."""

    PLAY = "play"
    """Chosen from the menu: begin with the game's own title and set-up screens."""
    QUICK = "quick"
    """Launched from outside, as by `cabinet ctl`: begin as close as possible to the first move."""
    DEMO = "demo"
    """Attract mode: the game plays itself, immediately and indefinitely. Nothing is stored."""


class Surroundings(msgspec.Struct, frozen=True):
    """The current state of the cabinet's devices and credits."""

    devices: tuple[Device, ...] = ()
    """The devices that are attached and working."""
    toggles: frozenset[str] = frozenset()
    """The console's difficulty switches that are closed."""
    priced: bool = False
    """Games cost coins."""
    can_pay: bool = True
    """Another game could be started now."""
    last_used: Device | None = None
    """The device that was used most recently."""
    untouched: bool = False
    """Nobody has moved in this game yet, so replacing it is free."""
    built_in_content: bool = True
    """False if the owner wants only their own content, such as question packs, to be used."""
    has_side_panels: bool = False
    """The display has room for the control cards and `Game.rival_card`."""

    def in_hand(self, player: int = 0) -> DeviceKind:
        """The kind of device that a player (0 for anyone) is probably using, for `legend`."""
        own = [device for device in self.devices if player and device.player == player]
        last = self.last_used
        if last is not None and (not own or last.player in (0, player)):
            return last.kind
        kinds = (device.kind for device in own or self.devices)
        return next((kind for kind in kinds if kind is not DeviceKind.CONSOLE), DeviceKind.STICK)


class Setup(msgspec.Struct, frozen=True):
    """Everything that a game starts from. The same setup and input give the same game.

    A game reads these values from its `Host`. A test passes a `Setup` to `session.Session`.
    """

    seed: int = 0
    """For `Host.random`."""
    mode: Mode = Mode.PLAY
    saved: Any = None
    """A state from `Game.save`, as decoded JSON, to resume from."""
    position: str | None = None
    store: dict[str, Any] = {}
    """The initial contents of `Host.store`."""
    surroundings: Surroundings = Surroundings()
    players: int | None = None
    progress: dict[str, Any] = {}
    """The initial contents of `Host.progress`."""
    profiles: tuple[str, ...] = ()
    """The initials of each player from player 1, or "" for a guest."""


class Store:
    """A game's persistent key-value storage, as JSON. Changes are written to disk at once.

    A key with a slash, such as "board/Maze", marks something that a player made: the operator can
    list and delete those. A store holds up to `MAX_STORE_BYTES`.
    """

    def __init__(self, values: Mapping[str, Any], changes: dict[str, Any]) -> None:
        self._values = dict(values)
        self._changes = changes
        self._bytes = sum(_size(key, value) for key, value in values.items())

    def get(self, key: str, kind: type[T], default: T) -> T:
        """The value converted to `kind`, or `default` if it is missing or does not convert."""
        try:
            return Answer(self._values[_key_text(key)]).read(kind)
        except (KeyError, msgspec.ValidationError):
            return default

    def put(self, key: str, value: object) -> None:
        """Store a value, which msgspec must be able to encode as JSON."""
        key = _key_text(key)
        if boundary.text(key, "Store.put's key") != key:
            raise boundary.ContractError("Store.put's key", "short, valid text", key)
        value = Answer.of(value).value
        growth = _size(key, value) - _size(key, self._values.get(key))
        if growth > 0 and self._bytes + growth > MAX_STORE_BYTES:
            raise ValueError(
                f"Store.put({key!r}) would take the store over {MAX_STORE_BYTES:,} bytes."
            )
        self._bytes += growth
        self._values[key] = self._changes[key] = value

    def delete(self, key: str) -> None:
        """Remove a key, if it exists."""
        key = _key_text(key)
        if (value := self._values.pop(key, None)) is not None:
            self._bytes -= _size(key, value)
            self._changes[key] = None

    def keys(self, prefix: str = "") -> list[str]:
        """The keys that begin with `prefix`, sorted."""
        return sorted(key for key in self._values if key.startswith(prefix))


def _key_text(key: object) -> str:
    """Games also use numbers and enums as keys."""
    return key if isinstance(key, str) else f"{key}"


def _size(key: str, value: object) -> int:
    return 0 if value is None else _BYTES_PER_KEY + len(key) + len(msgspec.json.encode(value))


@dataclass
class HostRequests:
    """What a game has asked its `Host` for since the cabinet last collected the requests."""

    sounds: list[Sound] = field(default_factory=list)
    """From `Host.play`."""
    stored: dict[str, Any] = field(default_factory=dict)
    """Changes to the store. None deletes the key."""
    results: list[Result] = field(default_factory=list)
    """From `Host.finish`."""
    restarts: int = 0
    """How many times `Host.again` succeeded."""
    short_of_credit: bool = False
    """`Host.again` failed for lack of a credit."""
    save: bool = False
    """The game is to be saved."""
    leave: bool = False
    """From `Host.leave`."""
    progress: dict[str, Any] = field(default_factory=dict)
    """Changes to `Host.progress`. None deletes the key."""
    free_restarts: int = 0
    """How many of the `restarts` replaced an untouched game."""
    new_game: str | None = None
    """From `Host.request_new_game`."""
    pause: bool = False
    """From `Host.pause`."""
    show_result: bool = False
    """From `Host.show_result`."""
    seat_by_panel: bool = False
    """From `Host.seat_by_panel`."""


Wishes = HostRequests
"""Another name for `HostRequests`."""


class Host:
    """The cabinet's services for one game. It is passed to `Cartridge.start`."""

    def __init__(self, game: str, setup: Setup, thinker: Thinker) -> None:
        self.random = random.Random(setup.seed)
        """The only source of randomness that a game may use."""
        self.mode = setup.mode
        """How the game was started."""
        self.position = setup.position
        """A position to start from, in the game's notation, skipping all set-up."""
        self.players = setup.players
        """How many people a start switch asked for, from 2, or None if the game is to ask."""
        self.surroundings = setup.surroundings
        """The attached devices, console switches and credit, kept up to date."""
        self.marquee: Show | None = None
        """What the game last asked the marquee to show."""
        self.finished = False
        """The game has reported its result with `finish`."""
        self.thinking = False
        """A job started with `think` has not answered yet."""
        self.wishes = HostRequests()
        """The pending requests. For the cabinet, not for games."""
        self.store = Store(setup.store, self.wishes.stored)
        """The game's persistent storage. All players share it, except for `OPTIONS`."""
        self.progress = Store(setup.progress, self.wishes.progress)
        """Storage that belongs to player 1's profile, or to the guest: stars, solved puzzles."""
        self.music_tempo: float = 1.0
        """The speed of the game's music, where 1 is as written. 0 silences it."""
        self._profiles = setup.profiles
        self._game = game
        self._saved = setup.saved
        self._thinker = thinker

    def saved(self, kind: type[T]) -> T | None:
        """What `Game.save` last returned, converted to `kind`; None unless resuming a game."""
        return None if self._saved is None else Answer(self._saved).read(kind)

    def initials(self, player: int) -> str:
        """The initials of a player's profile (from 1), or "" for a guest."""
        return self._profiles[player - 1] if 1 <= player <= len(self._profiles) else ""

    def save(self) -> None:
        """Have `Game.save` called after this tick. A change of position does this automatically."""
        self.wishes.save = True

    def play(self, sound: Sound) -> None:
        """Play a sound."""
        self.wishes.sounds.append(boundary.sound(sound, "Host.play's argument"))

    def say(self, text: str, colour: Colour = AMBER) -> None:
        """Show plain text on the marquee."""
        self.show(Show(text, colour))

    def show(self, show: Show) -> None:
        """Set the marquee. Showing the same content again does not restart its scrolling."""
        if show != self.marquee:
            self.marquee = boundary.optional(boundary.show)(show, "Host.show's argument")

    def think(
        self, work: Callable[Concatenate[JobContext, P], object], *args: P.args, **named: P.kwargs
    ) -> None:
        """Run `work(context, *args, **named)` in the worker process, replacing any running job.

        Its result arrives as `Tick.answer` in a later tick. See `thinking`.
        """
        self.thinking = True
        self._thinker.begin(self._game, Job(partial(work, **named) if named else work, args))

    def hurry(self) -> None:
        """Ask the job to stop and return its best answer so far."""
        self._thinker.hurry()

    def stop_thinking(self) -> None:
        """Cancel the job. No answer will arrive."""
        self.thinking = False
        self._thinker.drop()

    def may_act(self, action: Action, player: int) -> bool:
        """Whether an action counts for `player`. Any device may play for an empty seat."""
        if action.device.player in (0, player):
            return True
        return all(device.player != player for device in self.surroundings.devices)

    def seat_by_panel(self) -> None:
        """From the next tick, seat each device by its place on the panel, whoever started."""
        self.wishes.seat_by_panel = True

    def finish(self, result: Result) -> None:
        """Report the game's result, which uses up its credit. Further results are ignored."""
        if not self.finished:
            self.wishes.results.append(boundary.result(result, "Host.finish's argument"))
            self.finished = self.wishes.save = True

    def reopen(self) -> bool:
        """Ask to continue a finished game, as after an undo, and return whether play may go on.

        Only free play allows it, and no later result of that game is scored.
        """
        if self.finished and not self.surroundings.priced:
            self.finished = False
            self.wishes.save = True
        return not self.finished

    def request_new_game(self, name: str = RESTART) -> None:
        """Ask to replace this game. If the cabinet agrees, it calls `Game.on_new_game(name)`.

        An untouched game is replaced for nothing, straight after this tick. Otherwise the cabinet
        asks the player first if a game would be lost or a credit spent, and takes the price.
        """
        self.wishes.new_game = boundary.text(name, "Host.request_new_game's argument")

    def again(self) -> bool:
        """Replace this game at once, with no confirmation, and return True if that is allowed.

        Where games cost coins this takes a credit, unless the game is untouched. With none, the
        cabinet asks for a coin. Prefer `request_new_game`, which tells the player the price.
        """
        wishes, surroundings = self.wishes, self.surroundings
        is_free = surroundings.untouched and not (self.finished or wishes.results)
        if surroundings.priced and not is_free and (wishes.restarts or not surroundings.can_pay):
            wishes.short_of_credit = not wishes.restarts
            return False
        self.finished = False
        wishes.restarts += 1
        wishes.free_restarts += is_free
        wishes.save = True
        return True

    def pause(self) -> None:
        """Open the pause menu after this tick."""
        self.wishes.pause = True

    def show_result(self) -> None:
        """Go back to the result screen of a finished game, after one of `Result.choices`."""
        self.wishes.show_result = True

    def leave(self) -> None:
        """Quit to the cabinet's menu."""
        self.wishes.leave = True

    def take_wishes(self) -> HostRequests:
        """Return the pending requests and clear them. For the cabinet, not for games."""
        taken = self.wishes
        # The two stores keep writing to the same dictionaries.
        self.wishes = HostRequests(stored=taken.stored, progress=taken.progress)
        taken.stored, taken.progress = dict(taken.stored), dict(taken.progress)
        self.wishes.stored.clear()
        self.wishes.progress.clear()
        return taken
