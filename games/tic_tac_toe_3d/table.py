"""The game as it stands, and all that players and switches can do to it."""

from enum import Enum, auto

from games.kit import sounds as common
from games.kit.cues import Result
from games.kit.easing import ticks
from games.kit.host import Host, Mode
from games.tic_tac_toe_3d import puzzles, sounds
from games.tic_tac_toe_3d.console import Console, level_of
from games.tic_tac_toe_3d.opponent import Opponent
from games.tic_tac_toe_3d.record import Record
from games.tic_tac_toe_3d.rules import Position, Side

THINKING = "The computer is thinking"
SOLVED = "solved"
"""The store key for the numbers of the puzzles that have been solved."""

_ADMIRE = ticks(1.5)
_DEFENDER = "8"
"""The level that plays O in a puzzle."""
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
        self.opponent: Opponent | None = None
        self.solved = set(host.store.get(SOLVED, list[int], []))
        self._settled = False

    @property
    def phase(self) -> Phase:
        if self.console.setting_up:
            return Phase.SETTING_UP
        if self.position.over or self.moves_left == 0:
            return Phase.OVER
        return Phase.THINKING if self.is_computer(self.position.turn) else Phase.CHOOSING

    @property
    def busy(self) -> bool:
        """The computer has begun on its move."""
        return self.opponent is not None

    @property
    def moves_left(self) -> int | None:
        """X's, in a puzzle."""
        if self.console.puzzle is None:
            return None
        return puzzles.puzzles()[self.console.puzzle].moves - (len(self.record.moves) + 1) // 2

    @property
    def offers_another(self) -> bool:
        """The result has stood long enough that a press is not left over from play."""
        return self.phase is Phase.OVER and self.now - self.changed_at >= _ADMIRE

    @property
    def verdict(self) -> str:
        """The result, once there is one."""
        winner = self.position.winner
        if self.console.puzzle is not None:
            return "Solved" if winner is Side.X else "Not solved"
        return f"{winner.upper()} wins" if winner else "Draw"

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    @property
    def last_move(self) -> int | None:
        return self.record.moves[-1] if self.record.moves else None

    def is_computer(self, side: Side) -> bool:
        return self.host.mode is Mode.DEMO or (side is Side.O and self.console.players == 1)

    def advance(self) -> None:
        """Let the computer take its turn, and declare a result."""
        self.record.aided |= self.console.coach and bool(self.record.moves)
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
        self.record.aided |= self.console.players == 2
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
        if self.opponent is not None:
            self.record.aided |= self.opponent.reply is None
            self.opponent.hurry()
        elif self.console.puzzle is not None:
            self.begin((self.console.puzzle + step) % puzzles.COUNT)
        else:
            self.console.select(step)
            self.host.save()

    def reset(self) -> bool:
        """GAME RESET. False if it was ignored, or wants a coin."""
        return self.begin(self.console.puzzle)

    def go_on(self) -> None:
        """After a result: the next puzzle if this one is solved, and otherwise the same again."""
        puzzle = self.console.puzzle
        if puzzle is not None and self.position.winner is Side.X:
            puzzle = (puzzle + 1) % puzzles.COUNT
        self.begin(puzzle)

    def begin(self, puzzle: int | None) -> bool:
        """Lay out a puzzle, or an empty cube. False if that was ignored, or wants a coin."""
        if self.busy or not self._pay():
            return False
        self.console.puzzle = puzzle
        if puzzle is None:
            self._load(Record(Position(turn=self._starter).text))
        else:
            self.console.setting_up = False
            self._load(Record(puzzles.puzzles()[puzzle].position, aided=True))
        self.host.play(common.START)
        return True

    def set_left(self, setting_up: bool) -> None:
        """The left difficulty switch."""
        if self.busy or setting_up == self.console.setting_up:
            return
        if setting_up and not (self.host.reopen() or self.host.again()):
            return
        self.console.setting_up = setting_up
        self.console.puzzle = None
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
        self.opponent = None
        self._settled = False

    def _think(self) -> None:
        game = self.console.game
        if self.opponent is None:
            level = level_of(game) if self.console.puzzle is None else _DEFENDER
            self.opponent = Opponent(self.host, self.position, level)
        if (reply := self.opponent.wait()) is not None:
            self.record.lowest = min(game, self.record.lowest or game)
            self._move(reply)

    def _settle(self) -> None:
        self._settled = True
        winner, puzzle = self.position.winner, self.console.puzzle
        if puzzle is not None and winner is Side.X:
            self.solved.add(puzzle)
            self.host.store.put(SOLVED, sorted(self.solved))
        if winner is None and puzzle is None:
            self.host.play(common.DRAW)
        else:
            self.host.play(common.WIN if winner and not self.is_computer(winner) else common.LOSE)
        if self.host.mode is not Mode.DEMO:
            self.host.finish(
                Result(self.verdict, self.record.score() if winner is Side.X else None)
            )
