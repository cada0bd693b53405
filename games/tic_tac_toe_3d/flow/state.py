"""The game in progress, and everything that players and switches can do to it."""

from enum import Enum, auto

from games.kit import sounds as common
from games.kit.contract import Tick
from games.kit.cues import Result
from games.kit.easing import ticks
from games.kit.host import Host, Mode
from games.kit.screens import Notice
from games.tic_tac_toe_3d.ai.levels import LEVELS
from games.tic_tac_toe_3d.ai.player import move_job
from games.tic_tac_toe_3d.flow import puzzles, sounds
from games.tic_tac_toe_3d.rules import Position, Side
from games.tic_tac_toe_3d.saves import GAMES, ConsoleSwitches, GameRecord, level_of

MIN_THINKING_TICKS = ticks(0.6)
"""The computer's move is delayed this long, so that players can follow the game."""
MAX_THINKING_TICKS = ticks(2.5)
"""The search is then told to stop, which keeps a slow machine within three seconds."""
FADE_TICKS = 10
"""How long the thinking colours take to fade in or out."""
_DEMO_THINKING_TICKS = ticks(1.2)

BUSY_REASON = "The computer is thinking"
_SOLVED_KEY = "solved"
"""The store key for the numbers of the puzzles that have been solved."""

_RESULT_TICKS = ticks(1.5)
_PUZZLE_LEVEL = "8"
"""The level that plays O in a puzzle."""
_NEXT_MARK = {None: Side.X, Side.X: Side.O, Side.O: None}


class Phase(Enum):
    """What the game is waiting for. In `CHOOSING` it is a human's turn."""

    CHOOSING = auto()
    THINKING = auto()
    SETTING_UP = auto()
    OVER = auto()


class ComputerTurn:
    """One move by the computer. Creating it starts the search in the worker process."""

    def __init__(self, host: Host, position: Position, level: str) -> None:
        self.reply: int | None = None
        self._host = host
        self._waited_ticks = 0
        self._min_ticks = _DEMO_THINKING_TICKS if host.mode is Mode.DEMO else MIN_THINKING_TICKS
        host.think(move_job, position.text, LEVELS[level], host.random.getrandbits(32))
        host.play(sounds.THINK)

    @property
    def glows(self) -> bool:
        """Whether the thinking colours are on. They fade out before the move appears."""
        fading = self.reply is not None and self._waited_ticks >= self._min_ticks - FADE_TICKS
        return self._waited_ticks > 1 and not fading

    def hurry(self) -> None:
        self._min_ticks = 0
        self._host.hurry()

    def step(self) -> int | None:
        """Advance by one tick. Return the move once it is due."""
        self._waited_ticks += 1
        if self._waited_ticks == MAX_THINKING_TICKS:
            self.hurry()
        return self.reply if self._waited_ticks > self._min_ticks else None


class GameState:
    """The position, the switches and the computer's turn, with the commands that change them."""

    def __init__(self, host: Host, console: ConsoleSwitches, record: GameRecord) -> None:
        self.host = host
        self.console = console
        self.record = record
        self.position = record.position()
        self.now = 0
        """The current tick number."""
        self.changed_at = -ticks(1)
        """The tick at which the board last changed."""
        self.notice = Notice(host.play, seconds=1.8)
        self.computer_turn: ComputerTurn | None = None
        self.solved = set(host.store.get(_SOLVED_KEY, list[int], []))
        self._result_announced = False

    @property
    def phase(self) -> Phase:
        if self.console.setting_up:
            return Phase.SETTING_UP
        if self.position.over or self.moves_left == 0:
            return Phase.OVER
        return Phase.THINKING if self.is_computer(self.position.turn) else Phase.CHOOSING

    @property
    def busy(self) -> bool:
        """Whether the computer has started to think about its move."""
        return self.computer_turn is not None

    @property
    def moves_left(self) -> int | None:
        """How many moves X has left in a puzzle, or None outside one."""
        if self.console.puzzle is None:
            return None
        return puzzles.puzzles()[self.console.puzzle].moves - (len(self.record.moves) + 1) // 2

    @property
    def can_continue(self) -> bool:
        """Whether the result has been shown long enough that a press is not left over from play."""
        return self.phase is Phase.OVER and self.now - self.changed_at >= _RESULT_TICKS

    @property
    def headline(self) -> str:
        """The result, once there is one."""
        winner = self.position.winner
        if self.console.puzzle is not None:
            return "Solved" if winner is Side.X else "Not solved"
        return f"{winner.upper()} wins" if winner else "Draw"

    @property
    def last_move(self) -> int | None:
        return self.record.moves[-1] if self.record.moves else None

    def is_computer(self, side: Side) -> bool:
        return self.host.mode is Mode.DEMO or (side is Side.O and self.console.players == 1)

    def begin_tick(self, tick: Tick) -> None:
        """Advance the clock, and receive the computer's move if it has arrived."""
        self.now = tick.number
        self.notice.step()
        if tick.answer is not None and self.computer_turn is not None:
            self.computer_turn.reply = tick.answer.read(int)

    def advance(self) -> None:
        """Let the computer take its turn, and declare a result."""
        self.record.aided |= self.console.coach and bool(self.record.moves)
        if self.phase is Phase.THINKING:
            self._think()
        if self.phase is Phase.OVER and not self._result_announced:
            self._announce_result()

    def place(self, cell: int) -> None:
        """Play a human's move."""
        if self.position.at(cell):
            self.notice.refuse("That square is taken")
            return
        self.record.played_in = True
        self.record.aided |= self.console.players == 2
        self._move(cell)

    def cycle_mark(self, cell: int) -> None:
        """In set-up mode, change a cell from blank to X, to O, and back to blank."""
        mark = _NEXT_MARK[self.position.at(cell)]
        self._set_up(self.position.put(cell, mark))
        self.host.play(sounds.PLACE[mark] if mark else sounds.ERASE)

    def clear(self) -> None:
        self._set_up(Position())
        self.host.play(sounds.ERASE)

    def select(self, step: int = 1) -> None:
        """The GAME SELECT switch: the next game or puzzle, or make the computer move now."""
        if self.computer_turn is not None:
            self.record.aided |= self.computer_turn.reply is None
            self.computer_turn.hurry()
        elif self.console.puzzle is not None:
            self.start((self.console.puzzle + step) % puzzles.COUNT)
        else:
            self.console.game = (self.console.game - 1 + step) % GAMES + 1
            self.host.save()

    def reset(self) -> bool:
        """The GAME RESET switch. Return False if it was ignored, or needs a coin."""
        return self.start(self.console.puzzle)

    def start_next(self) -> None:
        """After a result: the next puzzle if this one is solved, and otherwise the same again."""
        puzzle = self.console.puzzle
        if puzzle is not None and self.position.winner is Side.X:
            puzzle = (puzzle + 1) % puzzles.COUNT
        self.start(puzzle)

    def start(self, puzzle: int | None) -> bool:
        """Start a puzzle, or an empty cube. Return False if that was ignored, or needs a coin."""
        if self.busy or not self._pay():
            return False
        self.console.puzzle = puzzle
        if puzzle is None:
            self._load(GameRecord(Position(turn=self.console.starter).text))
        else:
            self.console.setting_up = False
            self._load(GameRecord(puzzles.puzzles()[puzzle].position, aided=True))
        self.host.play(common.START)
        return True

    def set_setup_mode(self, setting_up: bool) -> None:
        """The left difficulty switch."""
        if self.busy or setting_up == self.console.setting_up:
            return
        if setting_up and not (self.host.reopen() or self.host.again()):
            return
        self.console.setting_up = setting_up
        self.console.puzzle = None
        self._result_announced = False
        if not setting_up and self.position.turn is not self.console.starter:
            self._set_up(self.position)
        self.host.save()

    def set_o_starts(self, o_starts: bool) -> None:
        """The right difficulty switch. Once play has begun, it waits for the next game."""
        if self.busy:
            return
        self.console.o_starts = o_starts
        if not (self.position.x or self.position.o):
            self.record.start = Position(turn=self.console.starter).text
            self._load(self.record)
        self.host.save()

    def undo_refusal(self) -> str:
        if self.console.setting_up or not self.record.moves_to_undo(self.console.players):
            return "No move to take back"
        if self.host.finished and self.host.surroundings.priced:
            return "The game is over"
        return ""

    def undo(self) -> None:
        if reason := self.undo_refusal():
            self.notice.refuse(reason)
            return
        self.host.reopen()
        del self.record.moves[-self.record.moves_to_undo(self.console.players) :]
        self.record.aided = True
        self._load(self.record)
        self.host.play(sounds.UNDO)

    def _pay(self) -> bool:
        """Take a credit if one is due. Clearing a board that nobody has played on is free."""
        return not (self.record.played_in or self.host.finished) or self.host.again()

    def _set_up(self, position: Position) -> None:
        start = Position(position.x, position.o, self.console.starter)
        self._load(GameRecord(start.text, played_in=True, aided=True))

    def _load(self, record: GameRecord) -> None:
        if self.busy:
            self.host.stop_thinking()
        self.record = record
        self._set_position(record.position())
        self.host.save()

    def _move(self, cell: int) -> None:
        self.host.play(sounds.PLACE[self.position.turn])
        self.record.moves.append(cell)
        self._set_position(self.position.play(cell))

    def _set_position(self, position: Position) -> None:
        self.position = position
        self.changed_at = self.now
        self.notice.clear()
        self.computer_turn = None
        self._result_announced = False

    def _think(self) -> None:
        game = self.console.game
        if self.computer_turn is None:
            level = level_of(game) if self.console.puzzle is None else _PUZZLE_LEVEL
            self.computer_turn = ComputerTurn(self.host, self.position, level)
        if (reply := self.computer_turn.step()) is not None:
            self.record.lowest_game = min(game, self.record.lowest_game or game)
            self._move(reply)

    def _announce_result(self) -> None:
        self._result_announced = True
        winner, puzzle = self.position.winner, self.console.puzzle
        if puzzle is not None and winner is Side.X:
            self.solved.add(puzzle)
            self.host.store.put(_SOLVED_KEY, sorted(self.solved))
        if winner is None and puzzle is None:
            self.host.play(common.DRAW)
        else:
            self.host.play(common.WIN if winner and not self.is_computer(winner) else common.LOSE)
        if self.host.mode is not Mode.DEMO:
            score = self.record.score() if winner is Side.X else None
            self.host.finish(Result(self.headline, score))
