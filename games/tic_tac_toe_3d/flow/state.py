"""The game in progress, and everything that players and switches can do to it."""

from enum import Enum, auto

from games.kit import sounds as common
from games.kit.contract import Tick
from games.kit.easing import ticks
from games.kit.host import Host, Mode
from games.kit.rivals import Mood, Reactions
from games.kit.screens import Notice
from games.tic_tac_toe_3d.ai import jobs
from games.tic_tac_toe_3d.ai.levels import LEVELS, RIVAL_LEVELS, Level
from games.tic_tac_toe_3d.flow import puzzles, results, rivals, sounds
from games.tic_tac_toe_3d.flow.search import Search
from games.tic_tac_toe_3d.rules import Position, Side, open_cells
from games.tic_tac_toe_3d.saves import ConsoleSwitches, GameRecord, level_of

MIN_THINKING_TICKS = ticks(0.6)
"""The computer's move is delayed this long, so that players can follow the game."""
BUSY_REASON = "The computer is thinking"
OVER_REASON = "The game is over"

_DEMO_THINKING_TICKS = ticks(1.1)
_DEMO_MOVES = 8
"""A demo starts this many of X's moves from a win, which fills most of attract mode's slot."""
_SET_UP_AID = "The cube was set up"
_NEXT_MARK = {None: Side.X, Side.X: Side.O, Side.O: None}


class Phase(Enum):
    """What the game is waiting for. In `CHOOSING` it is a human's turn."""

    CHOOSING = auto()
    THINKING = auto()
    SETTING_UP = auto()
    OVER = auto()


class GameState:
    """The position, the switches and the computer's turn, with the commands that change them."""

    def __init__(self, host: Host, console: ConsoleSwitches, record: GameRecord) -> None:
        self.host = host
        self.console = console
        self.record = record
        self.position = record.position()
        self.has_begun = True
        """False on the title and in the tutorial, until a game has been chosen."""
        self.is_reviewing = False
        """The player has come back from the result screen to look at the cube."""
        self.now = 0
        """The current tick number."""
        self.changed_at = -ticks(1)
        """The tick at which the board last changed."""
        self.notice = Notice(host.play, seconds=1.8)
        self.computer_turn: Search | None = None
        self.hint: jobs.Hint | None = None
        self.reactions: Reactions | None = None
        """The face of the computer, if it is playing."""
        self._hint_search: Search | None = None
        self._result_announced = False
        self._meet_opponent()

    @property
    def phase(self) -> Phase:
        if self.console.setting_up:
            return Phase.SETTING_UP
        if self.position.over or self.record.refuted or self.moves_left == 0:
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
    def last_move(self) -> int | None:
        return self.record.moves[-1] if self.record.moves else None

    @property
    def can_score(self) -> bool:
        return self.console.players == 1 and not (self.record.aided or self.host.finished)

    @property
    def shows_threes(self) -> bool:
        return self.console.coach or self.console.rival in rivals.FRIENDLY

    def is_computer(self, side: Side) -> bool:
        return self.host.mode is Mode.DEMO or (side is Side.O and self.console.players == 1)

    def begin_tick(self, tick: Tick) -> None:
        """Advance the clock, and receive a job's answer if it has arrived."""
        self.now = tick.number
        self.notice.step()
        if self.reactions:
            self.reactions.step(thinking=self.busy and self.position.turn is Side.O)
        if tick.answer is not None and (search := self.computer_turn or self._hint_search):
            search.answer = tick.answer

    def advance(self) -> None:
        """Let the computer take its turn, and declare a result."""
        if self.console.coach and self.record.moves:
            self.record.forfeit_score("The coach was on")
        if self._hint_search and (answer := self._hint_search.step()):
            self.hint, self._hint_search = answer.read(jobs.Hint), None
            self.host.play(sounds.HINT)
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
        if self.console.players == 2:
            self.record.forfeit_score("A second player moved")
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
        console = self.console
        if self.computer_turn is not None and console.puzzle is not None:
            self.computer_turn.min_ticks = 0  # a search that is cut short cannot refute a move
        elif self.computer_turn is not None:
            if self.computer_turn.answer is None:
                self.record.forfeit_score("The computer was hurried")
            self.computer_turn.hurry()
        elif console.puzzle is not None:
            self.host.request_new_game(f"puzzle:{(console.puzzle + step) % puzzles.COUNT}")
        else:
            if console.rival is None:
                console.step_game(step)
            self._use_game_number()
            self.host.save()

    def start(self, *, rival: str | None = None, puzzle: int | None = None) -> None:
        """Begin against a rival, or a puzzle, or with neither at the game number."""
        console = self.console
        console.rival, console.puzzle, self.has_begun = rival, puzzle, True
        console.setting_up &= console.is_classic
        if puzzle is None:
            self._load(GameRecord(Position(turn=console.starter).text))
        else:
            self._load(GameRecord(puzzles.puzzles()[puzzle].position, aided=True))

    def start_demo(self) -> None:
        self.console.rival = self.host.random.choice(list(RIVAL_LEVELS)[:-1])
        endings = [puzzle for puzzle in puzzles.puzzles() if puzzle.moves == _DEMO_MOVES]
        self._load(GameRecord(self.host.random.choice(endings).position))

    def setup_refusal(self) -> str:
        """Why the left difficulty switch cannot act now, if it cannot."""
        return BUSY_REASON if self.busy else self._reopen_refusal()

    def set_setup_mode(self, setting_up: bool) -> None:
        """The left difficulty switch."""
        if setting_up == self.console.setting_up:
            return
        if reason := self.setup_refusal():
            self.notice.refuse(reason)
            return
        self.host.reopen()
        self.console.setting_up = setting_up
        self._use_game_number()
        self._result_announced = False
        self._drop_hint()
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

    def hint_refusal(self) -> str:
        reasons = {
            Phase.THINKING: BUSY_REASON,
            Phase.SETTING_UP: "Finish setting up first",
            Phase.OVER: OVER_REASON,
        }
        return reasons.get(self.phase, "")

    def ask_for_hint(self) -> None:
        if reason := self.hint_refusal():
            self.notice.refuse(reason)
            return
        self.record.forfeit_score("A hint was used")
        self.host.think(jobs.hint_job, self.position.text, self.host.random.getrandbits(32))
        self.hint, self._hint_search = None, Search(self.host, min_ticks=0)
        self.host.save()

    def undo_refusal(self) -> str:
        if self.console.setting_up or not self.record.moves_to_undo(self.console.players):
            return "No move to take back"
        return self._reopen_refusal()

    def undo(self) -> None:
        if reason := self.undo_refusal():
            self.notice.refuse(reason)
            return
        self.host.reopen()
        del self.record.moves[-self.record.moves_to_undo(self.console.players) :]
        self.record.refuted = False
        self.record.forfeit_score("A move was taken back")
        self._load(self.record)
        if self.reactions:
            self.reactions.react(Mood.NEUTRAL, "")
        self.host.play(sounds.UNDO)

    def _reopen_refusal(self) -> str:
        return OVER_REASON if self.host.finished and self.host.surroundings.priced else ""

    def _use_game_number(self) -> None:
        """The console's switches take a game off the ladder, or out of the puzzles."""
        if self.console.rival is not None and self.record.moves:
            self.record.forfeit_score("The rival was changed")
        self.console.rival = self.console.puzzle = None
        self.record.refuted = False
        self._meet_opponent()

    def _meet_opponent(self) -> None:
        opponent = rivals.opponent(self.console)
        self.reactions = None if opponent is None else Reactions(opponent)

    def _set_up(self, position: Position) -> None:
        start = Position(position.x, position.o, self.console.starter)
        self._load(GameRecord(start.text, played_in=True, aided=True, aid=_SET_UP_AID))

    def _load(self, record: GameRecord) -> None:
        if self.busy:
            self.host.stop_thinking()
        self.record = record
        self._set_position(record.position())
        self._meet_opponent()
        self.host.save()

    def _move(self, cell: int) -> None:
        mover = self.position.turn
        self.host.play(sounds.PLACE[mover])
        self.record.moves.append(cell)
        self._set_position(self.position.play(cell))
        if self.reactions and open_cells(self.position.theirs, self.position.mine, 3):
            self.reactions.react(Mood.WORRIED if mover is Side.X else Mood.PLEASED)

    def _set_position(self, position: Position) -> None:
        self.position = position
        self.changed_at = self.now
        self.notice.clear()
        self.computer_turn = None
        self._result_announced = self.is_reviewing = False
        self._drop_hint()

    def _drop_hint(self) -> None:
        if self._hint_search:
            self.host.stop_thinking()
        self.hint = self._hint_search = None

    def _level(self) -> Level:
        if self.host.mode is Mode.DEMO:
            return LEVELS["8"]
        return RIVAL_LEVELS.get(self.console.rival or "") or LEVELS[level_of(self.console.game)]

    def _think(self) -> None:
        host, record, game = self.host, self.record, self.console.game
        if self.computer_turn is None:
            self._drop_hint()
            text, seed = self.position.text, host.random.getrandbits(32)
            if self.moves_left is None:
                host.think(jobs.move_job, text, self._level(), seed)
            else:
                host.think(jobs.puzzle_reply_job, text, self.moves_left, seed)
            host.play(sounds.THINK)
            min_ticks = _DEMO_THINKING_TICKS if host.mode is Mode.DEMO else MIN_THINKING_TICKS
            self.computer_turn = Search(host, min_ticks)
        if answer := self.computer_turn.step():
            reply = answer.read(jobs.Reply)
            record.lowest_game = min(game, record.lowest_game or game)
            record.refuted = reply.refutes
            self._move(reply.cell)

    def _announce_result(self) -> None:
        self._result_announced = True
        winner = self.position.winner
        if winner is None and self.console.puzzle is None:
            self.host.play(common.DRAW)
        else:
            self.host.play(common.WIN if winner and not self.is_computer(winner) else common.LOSE)
            if self.reactions:
                self.reactions.react(Mood.LOST if winner is Side.X else Mood.WON)
        if self.host.mode is not Mode.DEMO:
            results.report(self.host, self.console, self.record, self.position)
