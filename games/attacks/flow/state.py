"""The game in progress: its moves, the computer's turns, and its result."""

from enum import Enum, auto
from functools import lru_cache

from games.attacks.ai.opponents import hint_job, move_job
from games.attacks.flow import result, rivals, sounds
from games.attacks.flow.animation import TRAVEL_TICKS, MoveAnimation
from games.attacks.rules import boards
from games.attacks.rules.history import MoveHistory, Turn
from games.attacks.rules.notation import fen, read_fen, read_move
from games.attacks.rules.position import Move, Position, Side
from games.attacks.saves import Saved, ScoreStatus, Settings
from games.kit import sounds as common
from games.kit.easing import ticks
from games.kit.host import OPTIONS, Host, Mode
from games.kit.rivals import Mood, Reactions
from games.kit.screens import Notice
from games.kit.thinking import Answer

_MOVE_DELAY_TICKS = ticks(0.35)
"""The computer waits this long after the board stops moving, so that players can follow."""
_MOVE_DELAY_AFTER_PASS_TICKS = ticks(1.2)
_CAPTURES_FOR_REACTION = 3

_ending = lru_cache(maxsize=1)(Position.ending)  # asked many times a frame


class JobKind(Enum):
    """What the worker process is searching for."""

    MOVE = auto()
    HINT = auto()


class GameState:
    """The game in progress, and every command that changes it. Call `step` each tick."""

    def __init__(self, host: Host, notice: Notice, settings: Settings) -> None:
        self.settings = settings
        self.board_name = ""
        self.history = MoveHistory(boards.built_in()[boards.STANDARD])
        self.score_status = ScoreStatus()
        self.computer_halted = False
        """After an undo, redo or abort, the computer waits until a player moves or forces it to."""
        self.job: JobKind | None = None
        self.hint: Move | None = None
        self.animation: MoveAnimation | None = None
        self.result_announced = False
        self.idle_ticks = 0
        """Ticks since the board last moved."""
        self.age = 0
        """Ticks since `start_board`."""
        self.may_take_back = False
        """Of two people, the other has agreed to Backup. That lasts until the next move."""
        self._reactions = Reactions(rivals.rival(settings.opponent.key))
        self._is_lesson = False
        self._host = host
        self._notice = notice
        self._reply: Move | None = None

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def over(self) -> bool:
        return _ending(self.position) is not None

    @property
    def computer_is_moving(self) -> bool:
        due = self.position.turn in self.settings.computers and not self.computer_halted
        return self.job is JobKind.MOVE or (due and not self.over)

    @property
    def headline(self) -> str:
        return result.headline(self.position)

    @property
    def can_undo(self) -> bool:
        """Whether a person has a move on the board to take back."""
        played = self.history.turns[: self.history.played_count]
        return any(turn.before.turn not in self.settings.computers for turn in played)

    @property
    def can_score(self) -> bool:
        return self.score_status.ranked and len(self.settings.humans) == 1 and not self.over

    @property
    def reactions(self) -> Reactions:
        """The mood of whichever rival the settings now name."""
        if self._reactions.rival.key != (key := self.settings.opponent.key):
            self._reactions = Reactions(rivals.rival(key))
        return self._reactions

    def start_board(self, start: Position, name: str, *, is_lesson: bool = False) -> None:
        """Start a new game from a position. A lesson has no result."""
        self._position_changed()
        self.board_name, self.history, self._is_lesson = name, MoveHistory(start), is_lesson
        self.score_status = ScoreStatus(ranked=True)
        if start not in boards.built_in().values():
            self.score_status.forfeit("The board was edited")
        self.computer_halted, self.animation, self.age = False, None, 0
        self.may_take_back = False
        self._reactions = Reactions(self.reactions.rival)
        if self.history.opens_with_pass:
            self._announce_pass(start.turn)

    def change_settings(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        if settings.computers != self.settings.computers and self.history.turns:
            self.score_status.forfeit("The players were changed")
        self.stop_thinking()
        self.settings = settings
        self._host.store.put(OPTIONS, Settings(settings.computers, settings.level))
        self._host.save()

    def move(self, move: Move, origin: int) -> None:
        """Play a human's move, which may be on behalf of a halted computer."""
        if self.position.turn in self.settings.computers:
            self.score_status.forfeit("You moved for the computer")
        self.score_status.played_in = True
        self._notice.clear()
        self._play_move(move, origin)

    def undo(self) -> None:
        """Take back a person's last move and any reply to it. The computer plays on as usual."""
        self.back_up()
        while self.position.turn in self.settings.computers:
            self.animation = MoveAnimation(self.history.undo(), backwards=True)
        self.computer_halted = False

    def back_up(self) -> None:
        """Take back one move, whoever made it, and halt the computer."""
        self._host.reopen()
        self._halt("A move was taken back")
        self.reactions.react(Mood.NEUTRAL, "")
        self._notice.clear()
        self.animation = MoveAnimation(self.history.undo(), backwards=True)
        self._host.play(sounds.BACKUP)

    def redo(self) -> None:
        self._halt("A move was taken back")
        self._notice.clear()
        self._start_animation(self.history.redo())
        self._report_result()

    def abort_thinking(self) -> None:
        self._halt("The computer was stopped")
        self._notice.show("The computer has stopped", sounds.ABORT)

    def force_computer_move(self) -> None:
        self.score_status.forfeit("The computer was forced to move")
        self._host.save()
        self._notice.clear()
        self._start_thinking()

    def ask_for_hint(self) -> None:
        self.score_status.forfeit("A hint was used", keeps_star=True)
        self._host.save()
        self._notice.clear()
        self.job = JobKind.HINT
        self._host.think(hint_job, fen(self.position), self._host.random.getrandbits(32))

    def stop_thinking(self) -> None:
        if self.job is not None:
            self._host.stop_thinking()
        self.job = self._reply = None

    def step(self, answer: Answer | None, *, paused: bool) -> None:
        """Advance by one tick. While `paused`, the computer may think but does not move."""
        self.age += 1
        self.reactions.step(thinking=self.computer_is_moving)
        if self.animation is None:
            self.idle_ticks += 1
        else:
            self._step_animation(self.animation)
        if answer is not None and self.job is not None:
            self._receive(read_move(answer.read(str), self.position))
        if paused:
            return
        rested = self.animation is None and self.idle_ticks >= _MOVE_DELAY_TICKS
        if self._reply is not None and rested:
            self.score_status.record_move_by(self.settings.opponent)
            self._play_move(self._reply)
        elif self.job is None and self.computer_is_moving:
            self._start_thinking()
        elif self.animation is None:
            self.announce_result()

    def announce_result(self) -> None:
        """Announce the result, if the game has just ended."""
        if self.result_announced or not self.over:
            return
        self.result_announced = True
        winner = self.position.leader()
        beaten = winner in self.settings.computers and bool(self.settings.humans)
        self._host.play(common.DRAW if winner is None else common.LOSE if beaten else common.WIN)
        if winner is not None:
            self.reactions.react(Mood.WON if winner in self.settings.computers else Mood.LOST)
        self._report_result()

    def to_saved(self, draft: Position | None) -> Saved:
        return Saved(
            self.board_name,
            fen(self.history.start),
            [str(turn.move) for turn in self.history.turns],
            self.history.played_count,
            self.settings,
            self.score_status,
            self.computer_halted,
            fen(draft) if draft else None,
        )

    def resume(self, saved: Saved) -> None:
        self.board_name, self.history = saved.board, MoveHistory(read_fen(saved.start))
        for move in saved.moves:
            self.history.play(read_move(move, self.position))
        self.history.played_count = saved.played_count
        self.settings, self.score_status = saved.settings, saved.score_status
        self.computer_halted = saved.computer_halted

    def _report_result(self) -> None:
        """Report a result as soon as it is decided, so that a power cut cannot undo it."""
        is_real = not (self._is_lesson or self._host.mode is Mode.DEMO)
        # A board that was decided before anyone moved on it does not use up the credit.
        if is_real and self.over and self.history.played_count and not self._host.finished:
            host, status = self._host, self.score_status
            host.finish(result.conclude(self.history, self.settings, status, host.progress))
            status.forfeit("Played on after its result")

    def _start_thinking(self) -> None:
        self.job = JobKind.MOVE
        seed = self._host.random.getrandbits(32)
        self._host.think(move_job, fen(self.position), self.settings.opponent.key, seed)

    def _receive(self, move: Move) -> None:
        if self.job is JobKind.MOVE:
            self._reply = move
        else:
            self.job, self.hint = None, move
            self._host.play(sounds.HINT)

    def _play_move(self, move: Move, origin: int | None = None) -> None:
        self._position_changed()
        self.computer_halted = self.may_take_back = False
        self._start_animation(self.history.play(move, origin))
        self._report_result()

    def _start_animation(self, turn: Turn) -> None:
        self.animation = MoveAnimation(turn)
        self._host.play(sounds.JUMP if turn.move.jumps else sounds.GROW)

    def _step_animation(self, animation: MoveAnimation) -> None:
        animation.step()
        if animation.done:
            self.animation = None
        if animation.backwards or animation.time != TRAVEL_TICKS:
            return
        if animation.flips:
            self._host.play(sounds.FLIPS[len(animation.flips) - 1])
        if len(animation.flips) >= _CAPTURES_FOR_REACTION:
            by_computer = animation.turn.before.turn in self.settings.computers
            self.reactions.react(Mood.PLEASED if by_computer else Mood.WORRIED)
        if animation.turn.forces_pass:
            self._announce_pass(animation.turn.before.turn.opponent)

    def _announce_pass(self, side: Side) -> None:
        self._notice.show(f"{side.title()} cannot move, and passes", sounds.PASS)
        self.idle_ticks = _MOVE_DELAY_TICKS - _MOVE_DELAY_AFTER_PASS_TICKS

    def _halt(self, reason: str) -> None:
        self._position_changed()
        self.computer_halted = True
        self.score_status.forfeit(reason, keeps_star=True)

    def _position_changed(self) -> None:
        """Discard everything that belonged to the previous position."""
        self.stop_thinking()
        self.hint, self.result_announced, self.idle_ticks = None, False, 0
        self._host.save()
