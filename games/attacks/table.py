"""A game in progress: whose turn it is, what the computer is doing, and how it all ends."""

from enum import Enum, auto

from games.attacks import boards, sounds
from games.attacks.levels import Level
from games.attacks.match import Match, Turn
from games.attacks.motion import TRAVEL, Motion
from games.attacks.notation import fen, read_fen, read_move
from games.attacks.notice import Notice
from games.attacks.records import Saved, Settings, Standing
from games.attacks.rules import Move, Position, Side
from games.kit import sounds as common
from games.kit.cues import Result, Score
from games.kit.easing import ticks
from games.kit.host import OPTIONS, Host, Mode
from games.kit.later import later
from games.kit.thinking import Answer

_THINK = later("games.attacks.computer:think")
_ADVISE = later("games.attacks.computer:advise")
_BREATH = ticks(0.35)
"""The board rests this long before the computer moves, so that people can follow."""
_BREATH_AFTER_PASS = ticks(1.2)


class Task(Enum):
    MOVE = auto()
    HINT = auto()


class Table:
    def __init__(self, host: Host, notice: Notice, settings: Settings) -> None:
        self.settings = settings
        self.board_name = ""
        self.match = Match(boards.built_in()[boards.STANDARD])
        self.standing = Standing()
        self.halted = False
        """The computer waits until a person moves or forces it to."""
        self.task: Task | None = None
        self.hint: Move | None = None
        self.motion: Motion | None = None
        self.concluded = False
        """The result has been announced."""
        self.still = 0
        """Ticks since the board last moved."""
        self.age = 0
        """Ticks since the board was laid."""
        self._host = host
        self._notice = notice
        self._reply: Move | None = None
        self._judged: tuple[Position | None, bool] = (None, False)

    @property
    def position(self) -> Position:
        return self.match.position

    @property
    def over(self) -> bool:
        # Asked many times a frame.
        if self._judged[0] is not (position := self.position):
            self._judged = (position, position.ending() is not None)
        return self._judged[1]

    @property
    def computer_is_moving(self) -> bool:
        due = self.position.turn in self.settings.computers and not self.halted
        return self.task is Task.MOVE or (due and not self.over)

    @property
    def headline(self) -> str:
        winner = self.position.leader()
        if winner is None:
            return f"A draw, {self.position.count(Side.RED)} each"
        counts = f"{self.position.count(winner)} to {self.position.count(winner.rival)}"
        return f"{winner.title()} wins {counts}"

    def lay(self, start: Position, name: str) -> None:
        """Begin on a board."""
        self._disturb()
        self.board_name, self.match = name, Match(start)
        self.standing = Standing(honest=start in boards.built_in().values())
        self.halted, self.motion, self.age = False, None, 0
        if self.match.opens_with_pass:
            self._announce_pass(start.turn)

    def change(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        if settings.computers != self.settings.computers and self.match.turns:
            self.standing.honest = False
        self.stop_thinking()
        self.settings = settings
        self._host.store.put(OPTIONS, settings)
        self._host.save()

    def move(self, move: Move, parent: int) -> None:
        """A person's move, which may be for a halted computer."""
        if self.position.turn in self.settings.computers:
            self.standing.honest = False
        self._notice.clear()
        self._make(move, parent)

    def back_up(self) -> None:
        self._host.reopen()
        self._halt()
        self._notice.clear()
        self.motion = Motion(self.match.back_up(), backwards=True)
        self._host.play(sounds.BACKUP)

    def redo(self) -> None:
        self._halt()
        self._notice.clear()
        self._show(self.match.redo())

    def abort(self) -> None:
        self._halt()
        self._notice.say("The computer has stopped", sounds.ABORT)

    def force(self) -> None:
        self.standing.honest = False
        self._notice.clear()
        self._think()

    def ask_for_hint(self) -> None:
        self.standing.honest = False
        self._host.save()
        self.task = Task.HINT
        self._host.think(_ADVISE, fen(self.position), self._host.random.getrandbits(32))

    def stop_thinking(self) -> None:
        if self.task is not None:
            self._host.stop_thinking()
        self.task = self._reply = None

    def step(self, answer: Answer | None, *, held: bool) -> None:
        """While `held`, as under a menu, the computer may think but does not move."""
        self.age += 1
        if self.motion is None:
            self.still += 1
        else:
            self._animate(self.motion)
        if answer is not None and self.task is not None:
            self._receive(read_move(answer.read(str), self.position))
        if held:
            return
        if self._reply is not None and self.motion is None and self.still >= _BREATH:
            used = (self.settings.level, self.standing.lowest_level or Level.MASTER)
            self.standing.lowest_level = min(used, key=lambda level: level.rank)
            self._make(self._reply)
        elif self.task is None and self.computer_is_moving:
            self._think()
        elif self.motion is None:
            self.conclude()

    def conclude(self) -> None:
        """Announce the result, if there is one to announce."""
        if self.concluded or not self.over:
            return
        self.concluded = True
        winner = self.position.leader()
        beaten = winner in self.settings.computers and bool(self.settings.people)
        self._host.play(common.DRAW if winner is None else common.LOSE if beaten else common.WIN)
        # A board that was decided before anyone moved on it does not use up the credit.
        if self.match.made and self._host.mode is not Mode.DEMO:
            self._host.finish(Result(self.headline, self._score(winner)))

    def saved(self, draft: Position | None) -> Saved:
        return Saved(
            self.board_name,
            fen(self.match.start),
            [str(turn.move) for turn in self.match.turns],
            self.match.made,
            self.settings,
            self.standing,
            self.halted,
            fen(draft) if draft else None,
        )

    def resume(self, saved: Saved) -> None:
        self.board_name, self.match = saved.board, Match(read_fen(saved.start))
        for move in saved.moves:
            self.match.play(read_move(move, self.position))
        self.match.made = saved.made
        self.settings, self.standing, self.halted = saved.settings, saved.standing, saved.halted

    def _score(self, winner: Side | None) -> Score | None:
        level = self.standing.lowest_level
        if winner is None or self.settings.people != (winner,) or not self.standing.honest:
            return None
        if level is None or level is Level.LOSE:
            return None
        pieces = self.position.count(winner) + self.position.count(winner.rival)
        points = 1000 * level.rank + 1000 * self.position.lead(winner) // pieces
        return Score(1, points, level.style.label)

    def _think(self) -> None:
        self.task = Task.MOVE
        seed = self._host.random.getrandbits(32)
        self._host.think(_THINK, fen(self.position), self.settings.level, seed)

    def _receive(self, move: Move) -> None:
        if self.task is Task.MOVE:
            self._reply = move
        else:
            self.task, self.hint = None, move
            self._host.play(sounds.HINT)

    def _make(self, move: Move, parent: int | None = None) -> None:
        self._disturb()
        self.halted = False
        self.standing.played_in = True
        self._show(self.match.play(move, parent))

    def _show(self, turn: Turn) -> None:
        self.motion = Motion(turn)
        self._host.play(sounds.JUMP if turn.move.jumps else sounds.GROW)

    def _animate(self, motion: Motion) -> None:
        motion.step()
        if motion.done:
            self.motion = None
        if motion.backwards or motion.time != TRAVEL:
            return
        if motion.flips:
            self._host.play(sounds.FLIPS[len(motion.flips) - 1])
        if motion.turn.forces_pass:
            self._announce_pass(motion.turn.before.turn.rival)

    def _announce_pass(self, side: Side) -> None:
        self._notice.say(f"{side.title()} cannot move, and passes", sounds.PASS)
        self.still = _BREATH - _BREATH_AFTER_PASS

    def _halt(self) -> None:
        self._disturb()
        self.halted = True
        self.standing.honest = False

    def _disturb(self) -> None:
        """Drop all that belonged to the position as it was."""
        self.stop_thinking()
        self.hint, self.concluded, self.still = None, False, 0
        self._host.save()
