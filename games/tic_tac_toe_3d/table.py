"""The game as it stands, and all that players and switches can do to it."""

from enum import Enum, auto

from games.kit import sounds as common
from games.kit.cues import Result
from games.kit.easing import ticks
from games.kit.host import Host, Mode
from games.kit.thinking import Answer
from games.tic_tac_toe_3d import player, sounds
from games.tic_tac_toe_3d.console import Console, level_of
from games.tic_tac_toe_3d.record import Record
from games.tic_tac_toe_3d.rules import Position, Side

SHORTEST_THOUGHT = ticks(0.6)
"""The computer's move is held back this long, so that the eye can follow the game."""
LONGEST_THOUGHT = ticks(2.5)
"""It is then hurried, which keeps even an uncompiled search inside three seconds."""
THINKING = "The computer is thinking"

_ADMIRE = ticks(1.5)
_DEMO_THOUGHT = ticks(1.2)
_DEMO_LEVEL = "5"
_NOTICE = ticks(1.8)
_NEXT_MARK = {None: Side.X, Side.X: Side.O, Side.O: None}


class Phase(Enum):
    CHOOSING = auto()
    THINKING = auto()
    SETTING_UP = auto()
    OVER = auto()


class Table:
    def __init__(self, host: Host, console: Console, record: Record) -> None:
        self.host = host
        self.console = console
        self.record = record
        self.position = record.position()
        self.now = 0
        self.changed_at = -ticks(1)
        """When the board last changed."""
        self._notice = ("", 0)
        self._thinking_since: int | None = None
        self._reply: int | None = None
        self._hurried = False
        self._settled = False

    @property
    def phase(self) -> Phase:
        if self.console.setting_up:
            return Phase.SETTING_UP
        if self.position.over:
            return Phase.OVER
        return Phase.THINKING if self.is_computer(self.position.turn) else Phase.CHOOSING

    @property
    def busy(self) -> bool:
        """The computer has begun on its move."""
        return self._thinking_since is not None

    @property
    def offers_another(self) -> bool:
        """The result has stood long enough that a press is not left over from play."""
        return self.phase is Phase.OVER and self.now - self.changed_at >= _ADMIRE

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    @property
    def last_move(self) -> int | None:
        return self.record.moves[-1] if self.record.moves else None

    def is_computer(self, side: Side) -> bool:
        return self.host.mode is Mode.DEMO or (side is Side.O and self.console.players == 1)

    def hear(self, answer: Answer) -> None:
        self._reply = answer.read(player.Move).cell

    def advance(self) -> None:
        """Let the computer take its turn, and declare a result."""
        if self.phase is Phase.THINKING:
            self._think()
        if self.phase is Phase.OVER and not self._settled:
            self._settle()

    def refuse(self, why: str) -> None:
        self._notice = (why, self.now + _NOTICE)
        self.host.play(common.REFUSE)

    def place(self, cell: int) -> None:
        """A person's move."""
        if self.position.at(cell):
            self.refuse("That square is taken")
            return
        self.record.played = True
        self.record.aided |= self.console.coach or self.console.players == 2
        self._move(cell)

    def cycle(self, cell: int) -> None:
        """In set-up mode, turn a cell from blank to X to O and back."""
        mark = _NEXT_MARK[self.position.at(cell)]
        self._set_up(self.position.put(cell, mark))
        self.host.play(sounds.PLACE[mark] if mark else sounds.ERASE)

    def clear(self) -> None:
        self._set_up(Position(turn=self._starter))
        self.host.play(sounds.ERASE)

    def select(self, step: int = 1) -> None:
        """GAME SELECT."""
        if self.busy:
            self.record.aided |= self._reply is None
            self._hurry()
        else:
            self.console.select(step)
            self.host.save()

    def reset(self) -> bool:
        """GAME RESET. False if it was ignored, or wants a coin."""
        if self.busy or not self._pay():
            return False
        self._load(Record(Position(turn=self._starter).text))
        self.host.play(common.START)
        return True

    def set_left(self, setting_up: bool) -> None:
        """The left difficulty switch."""
        if self.busy or setting_up == self.console.setting_up:
            return
        if setting_up and not (self.host.reopen() or self.host.again()):
            return
        self.console.setting_up = setting_up
        self._settled = False
        if not setting_up and self.position.turn is not self._starter:
            self._set_up(self.position)
        self.host.save()

    def set_right(self, o_starts: bool) -> None:
        """The right difficulty switch. Once play has begun, it waits for the next game."""
        if self.busy:
            return
        self.console.o_starts = o_starts
        if not (self.position.x or self.position.o):
            self.record.start = Position(turn=self._starter).text
            self._load(self.record)
        self.host.save()

    def undo_refusal(self) -> str:
        if self.console.setting_up or not self.record.to_undo(self.console.players):
            return "No move to take back"
        if self.host.finished and self.host.surroundings.priced:
            return "The game is over"
        return ""

    def undo(self) -> None:
        if why := self.undo_refusal():
            self.refuse(why)
            return
        self.host.reopen()
        del self.record.moves[-self.record.to_undo(self.console.players) :]
        self.record.aided = True
        self._load(self.record)
        self.host.play(sounds.UNDO)

    @property
    def _starter(self) -> Side:
        return Side.O if self.console.o_starts else Side.X

    def _pay(self) -> bool:
        """A board that nobody has played on is cleared for nothing."""
        return not (self.record.played or self.host.finished) or self.host.again()

    def _set_up(self, position: Position) -> None:
        start = Position(position.x, position.o, self._starter)
        self._load(Record(start.text, played=True, aided=True))

    def _load(self, record: Record) -> None:
        if self.busy:
            self.host.stop_thinking()
        self.record = record
        self._show(record.position())
        self.host.save()

    def _move(self, cell: int) -> None:
        self.host.play(sounds.PLACE[self.position.turn])
        self.record.moves.append(cell)
        self._show(self.position.play(cell))

    def _show(self, position: Position) -> None:
        self.position = position
        self.changed_at = self.now
        self._notice = ("", 0)
        self._thinking_since = self._reply = None
        self._hurried = self._settled = False

    def _think(self) -> None:
        demo = self.host.mode is Mode.DEMO
        if self._thinking_since is None:
            self._thinking_since = self.now
            level = _DEMO_LEVEL if demo else level_of(self.console.game)
            self.host.think(
                player.think, self.position.text, level, self.host.random.getrandbits(32)
            )
            self.host.play(sounds.THINK)
        waited = self.now - self._thinking_since
        if self._reply is None:
            if waited == LONGEST_THOUGHT:
                self._hurry()
        elif self._hurried or waited >= (_DEMO_THOUGHT if demo else SHORTEST_THOUGHT):
            self.record.lowest = min(self.console.game, self.record.lowest or self.console.game)
            self._move(self._reply)

    def _hurry(self) -> None:
        self._hurried = True
        self.host.hurry()

    def _settle(self) -> None:
        self._settled = True
        winner = self.position.winner
        if winner is None:
            self.host.play(common.DRAW)
        else:
            self.host.play(common.LOSE if self.is_computer(winner) else common.WIN)
        if self.host.mode is not Mode.DEMO:
            score = self.record.score() if winner is Side.X else None
            self.host.finish(Result(f"{winner.upper()} wins" if winner else "Draw", score))
