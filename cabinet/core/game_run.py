"""Running games: paying, saving, scoring, and recovering from a crash."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec import json
from msgspec.structs import replace

from cabinet.core.audits import count_play
from cabinet.core.credits import Credits
from cabinet.core.events import EventLog
from cabinet.core.feedback import Feedback
from cabinet.core.game_failures import GameFailures, describe
from cabinet.core.profiles import GUEST, Profiles, save_key
from cabinet.core.scores import HighScores
from cabinet.store import replays
from cabinet.store.state import SavedGame, State
from games.kit.actions import Action
from games.kit.contract import Cartridge
from games.kit.cues import NEXT, REMATCH, Result
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.host import Mode, Setup, Surroundings
from games.kit.menu import Choice
from games.kit.pause_options import RESTART
from games.kit.replay import Replay
from games.kit.session import Session
from games.kit.thinking import Thinker

MAX_CRASHES = 2
"""A save that crashes this many times is set aside."""
STABLE_TICKS = ticks(3)
"""A resumed game that has made a move, or run this long, does not crash the daemon."""
TUTORIAL_SEEN = "tutorial"
"""The progress key of `games.kit.tutorial`, which is not imported, to keep start-up short."""
_CLEARED_KEY_ENDINGS = (TUTORIAL_SEEN, "-next-rival")
"""The guest's progress that lasts for one visit. The second is from `games.kit.rivals`."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class GameManager:
    """The installed games, and the rules for paying for, resuming and abandoning them."""

    installed: Mapping[str, Cartridge]
    state: State
    credits: Credits
    scores: HighScores
    feedback: Feedback
    thinker: Thinker
    random: Random
    profiles: Profiles
    failures: GameFailures
    events: EventLog

    def usable_save(self, game: str) -> SavedGame | None:
        """Return player 1's save. One that keeps crashing is set aside and refunded instead."""
        saved = self.state.saves.get(key := save_key(game, self.profiles.seats[0]))
        if saved is not None and saved.crashes >= MAX_CRASHES:
            log.error("The saved game of %s keeps crashing, and was set aside.", game)
            self.credits.refund(saved.paid)
            self.state.set_aside(key)
            self.feedback.notify("A saved game kept crashing, and was set aside")
            return None
        return saved

    def interrupted_game(self) -> tuple[str, SavedGame] | None:
        """Return the game that was on screen when the daemon last stopped, with its save."""
        game = self.state.in_progress or ""
        saved = self.usable_save(game) if game in self.installed else None
        return (game, saved) if saved else None

    def untouched_save(self, game: str) -> SavedGame | None:
        """Return player 1's save if nobody has moved in it, so that its credit is still good."""
        saved = self.usable_save(game)
        return None if saved is None or saved.has_moved or saved.refunded else saved

    def can_pay(self, saved: SavedGame | None) -> bool:
        """Whether `pay` would succeed."""
        return self.credits.can_pay or (saved is not None and not saved.refunded)

    def pay(self, saved: SavedGame | None) -> int | None:
        """Charge for a game unless its save is paid for. Returns its cost, or None if refused."""
        if saved is not None and not saved.refunded:
            return saved.paid
        if self.credits.can_pay:
            return self.credits.charge()
        self.feedback.ask_for_coin(self.credits)
        return None

    def refund_failed_game(self, title: str, credits: int) -> None:
        self.credits.refund(credits)
        self.feedback.notify(f"Sorry, {title} failed" + (". Credit refunded" if credits else ""))

    def start_demo(self, game: str, seed: int) -> Session:
        return Session(game, self.installed[game], Setup(seed=seed, mode=Mode.DEMO), self.thinker)

    def rehearse(self, game: str, setup: Setup, resumes: bool) -> Session:
        """Start a copy of a game, as player 1 would get it, whose requests are ignored."""
        cartridge, profile = self.installed[game], self.profiles.seats[0]
        saved = self.state.saves.get(save_key(game, profile)) if resumes else None
        state = saved and json.decode(json.encode(saved.state))  # a migration may change its input
        setup = replace(
            setup,
            saved=saved and cartridge.upgraded(state, saved.version),
            store=self.profiles.store(game, profile),
            progress=self.profiles.progress(game, profile),
            profiles=self.profiles.seats,
        )
        return Session(game, cartridge, setup)

    def leave_game(self) -> None:
        """Stop offering the current game after a restart. Its save is kept."""
        self.state.in_progress = None

    def abandon(self, game: str | None) -> None:
        """Record that the player has walked away."""
        self.leave_game()
        if self.credits.price:
            # The next customer should not inherit a stranger's half-played games.
            for name in self.installed:
                self.state.saves.pop(save_key(name, GUEST), None)
        self.prepare_for_next_player()
        if game:
            self.state.count(f"abandoned:{game}")

    def prepare_for_next_player(self) -> None:
        """Sign everyone out. The next guest gets default options, tutorials and first rivals."""
        self.profiles.sign_out()
        self.profiles.reset_guest_options(self.installed)
        for game in self.installed:
            progress = self.profiles.progress(game, GUEST)
            cleared = {key: None for key in progress if key.endswith(_CLEARED_KEY_ENDINGS)}
            self.profiles.change_progress(game, GUEST, cleared)


@dataclass
class Ending:
    """A result for the result screen, and its place in the high-score table."""

    result: Result
    place: int | None
    was_shown: bool = False


class GameRun:
    """One run of one game, from start to quit: applies its sounds, saves, scores and charges.

    Every method that calls the game passes on any exception that the game raises.
    """

    session: Session

    def __init__(self, manager: GameManager, game: str, paid: int) -> None:
        self._manager, self._state = manager, manager.state
        self.game = game
        self.cartridge = manager.installed[game]
        self.seats = manager.profiles.seats
        """The profile of each player."""
        self.series: tuple[tuple[int, ...], ...] = ()
        """The winners of each game in this run of rematches."""
        self.ending: Ending | None = None
        """Set while a game that uses the result screen is finished."""
        self.new_score_place: int | None = None
        """The place of a high score that has no initials yet."""
        self.wants_to_leave = self.wants_pause = self.wants_result = False
        self.wants_panel_seats = False
        self.wanted_new_game: str | None = None
        self._save_key = save_key(game, self.seats[0])
        self._paid = paid
        self._has_moved = self._is_counted = False
        self._first_position: str | None = None
        self._crashes_if_failed = 1
        """How many times this game will have crashed if it crashes now."""
        self._saved_crashes = 0
        """The crash count in its save, until it has proved stable."""
        self._setup = Setup()

    @property
    def has_save(self) -> bool:
        return self._save_key in self._state.saves

    @property
    def is_untouched(self) -> bool:
        """Nobody has moved and there has been no result, so the game's credit is still good."""
        return not (self._has_moved or self._is_counted)

    @property
    def is_finished(self) -> bool:
        return self.session.host.finished

    def price_of(self, name: str) -> int:
        """The credits that `new_game` would take."""
        is_included = name == NEXT and self.ending and self.ending.result.next_is_free
        return 0 if self.is_untouched or is_included else self._manager.credits.price

    def begin(self, setup: Setup, saved: SavedGame | None) -> None:
        """Start or resume the game. The seed, players and stored data are added to `setup`."""
        state, profiles, profile = self._state, self._manager.profiles, self.seats[0]
        state.in_progress = self.game
        if saved is not None and saved.has_moved:
            # The result belongs to those who played the game, whoever is signed in now.
            self.seats = profiles.existing((profile, *saved.seats[1:]))
        profiles.in_game = self.seats
        self._setup = replace(
            setup,
            seed=self._manager.random.getrandbits(32),
            store=profiles.store(self.game, profile),
            progress=profiles.progress(self.game, profile),
            profiles=self.seats,
        )
        if saved is None:
            if self._manager.untouched_save(self.game) is None:
                self._count_start()
            state.saves.pop(self._save_key, None)
        else:
            self._has_moved, self._is_counted = saved.has_moved, saved.is_counted
            self.series = saved.series
            # Count a crash in advance: a save that kills the process leaves no other trace.
            self._crashes_if_failed = self._saved_crashes = crashes = saved.crashes + 1
            state.saves[self._save_key] = replace(
                saved, crashes=crashes, paid=self._paid, refunded=False
            )
            state.commit()
            self._manager.failures.note_resume(self._save_key, crashes)
            upgraded = self.cartridge.upgraded(saved.state, saved.version)
            self._setup = replace(self._setup, saved=upgraded)
        self.session = Session(self.game, self.cartridge, self._setup, self._manager.thinker)
        self._apply_requests()

    def tick(self, actions: Sequence[Action], surroundings: Surroundings, resumed: bool) -> None:
        session, is_unproven = self.session, self._saved_crashes > 0
        position = session.position if is_unproven else None
        session.tick(actions, surroundings, resumed)
        if session.ticks % TICKS_PER_SECOND == 0:
            self._state.count(f"seconds:{self.game}")
        if is_unproven and (session.ticks >= STABLE_TICKS or session.position != position):
            self._clear_crash_count()
        self._apply_requests()

    def choose(self, choice: Choice, surroundings: Surroundings) -> bool:
        """Pass on a choice from the pause menu, and return whether the menu should close."""
        done = self.session.choose(choice, surroundings)
        self._apply_requests()
        return done or self.wants_to_leave or self.wants_result or self.wanted_new_game is not None

    def new_game(self, name: str, surroundings: Surroundings) -> None:
        """Take `price_of(name)`, which the player can pay, and have the game start again."""
        if not self.is_untouched:
            self._count_new_game(is_charged=self.price_of(name) > 0)
        if name not in (REMATCH, RESTART):
            self.series = ()
        self._first_position = None
        self.session.new_game(name, surroundings)
        self._apply_requests()

    def end(self) -> None:
        """Stop playing, and keep the save."""
        self._manager.profiles.in_game = ()
        self.session.close()
        self._clear_crash_count()

    def record_crash(self, error: Exception) -> None:
        """Save a replay and refund the game. Call it instead of `end`."""
        state, crashes = self._state, self._crashes_if_failed
        self._manager.thinker.drop()
        self._manager.failures.note_resume(self._save_key, 0)
        self._manager.profiles.in_game = ()
        has_begun = hasattr(self, "session")
        replay = self.session.replay() if has_begun else Replay(self.game, self._setup, [], 0)
        text = f"The game crashed: {describe(error)} Its replay is in the state directory."
        self._manager.failures.report(self.game, text, error)
        state.database.submit(partial(replays.save, state.directory, replay))
        state.count(f"crashes:{self.game}")
        self._manager.leave_game()
        self._manager.refund_failed_game(self.cartridge.title, self._paid)
        if (saved := state.saves.get(self._save_key)) is not None:
            state.saves[self._save_key] = replace(saved, paid=0, refunded=True, crashes=crashes)
            if crashes >= MAX_CRASHES:
                state.set_aside(self._save_key)

    def _clear_crash_count(self) -> None:
        self._saved_crashes = 0
        self._manager.failures.note_resume(self._save_key, 0)
        if (saved := self._state.saves.get(self._save_key)) is not None:
            self._state.saves[self._save_key] = replace(saved, crashes=0)

    def _apply_requests(self) -> None:
        """Carry out what the game has asked of its `Host` since the last call."""
        manager, requests, profile = self._manager, self.session.wishes(), self.seats[0]
        for sound in requests.sounds:
            manager.feedback.play(sound)
        manager.profiles.change_store(self.game, profile, requests.stored)
        manager.profiles.change_progress(self.game, profile, requests.progress)
        for result in requests.results:
            self._record_result(result)
        if requests.restarts > requests.free_restarts:
            self._count_new_game(is_charged=True)
        if requests.restarts:
            self._first_position = None
        if requests.short_of_credit:
            manager.feedback.ask_for_coin(manager.credits)
        if not self.is_finished:
            self.ending = None
        if self._notice_first_move() or requests.save:
            self._save()
        self.wants_to_leave |= requests.leave
        self.wants_panel_seats |= requests.seat_by_panel
        self.wants_pause |= requests.pause
        self.wants_result = self.ending is not None and (self.wants_result or requests.show_result)
        if requests.new_game is not None:
            self.wanted_new_game = requests.new_game

    def _count_new_game(self, is_charged: bool) -> None:
        self._paid = self._manager.credits.charge() if is_charged else 0
        self._has_moved = self._is_counted = False
        self._count_start()

    def _count_start(self) -> None:
        self._state.count(f"games:{self.game}")
        count_play(self._state, self.game)

    def _notice_first_move(self) -> bool:
        """Return True when a person first moves. Undoing the move does not make it free again."""
        if self._has_moved:
            return False
        session = self.session
        if (has_moved := session.optional(lambda game: game.has_player_moved, None)) is None:
            if self._first_position is None:
                self._first_position = session.position
            has_moved = session.position != self._first_position
        self._has_moved = bool(has_moved)
        return self._has_moved

    def _record_result(self, result: Result) -> None:
        """Score and count a game's first result. The save is deleted in the same transaction."""
        manager, place = self._manager, None
        if self._is_counted:
            reason = "Played on after its result"
            result = replace(result, score=None, no_score=reason, next_is_free=False)
        else:
            self._paid, self._is_counted = 0, True
            self._state.count(f"finished:{self.game}")
            manager.profiles.record(self.game, self.seats, result)
            if result.winners is not None:
                self.series = (*self.series, tuple(result.winners))
            if result.score is not None:
                initials = self.session.host.initials(result.score.player)
                place = self.new_score_place = manager.scores.add(self.game, result.score, initials)
            manager.events.publish(
                "result",
                game=self.game,
                title=self.cartridge.title,
                headline=result.headline,
                winners=result.winners,
                people=result.people,
                profiles=self.seats,
                points=result.score.points if result.score else None,
                place=None if place is None else place + 1,
            )
        if self.session.optional(lambda game: game.uses_result_screen, False):
            self.ending, self.wants_result = Ending(result, place), True

    def _save(self) -> None:
        if (save := self.session.save()) is None:
            self._state.saves.pop(self._save_key, None)
            return
        self._state.saves[self._save_key] = SavedGame(
            save.version,
            save.state,
            save.position,
            self._paid,
            crashes=self._saved_crashes,
            has_moved=self._has_moved,
            is_counted=self._is_counted,
            seats=self.seats,
            series=self.series,
        )
