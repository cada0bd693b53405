# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: disable-error-code="misc, valid-type, no-any-return, no-untyped-call, return"
"""Master's compiled kernel: a selective search, with `network` to score and order moves.

Bitboards, moves and the scores of finished games are as in `search`. All arithmetic is in integers
that never overflow, so the answers are the same compiled and as plain Python. The network's
arithmetic is here too, since a call from one kernel to another would go through Python.
"""

from array import array
from collections.abc import Callable
from math import log

import cython

from games.attacks.ai import evaluation, network
from games.attacks.rules import squares
from games.attacks.rules.position import QUIET_LIMIT, Position, Side

# Pruning margins, tuned by self-play. A move's gap is how far its merit is below the best.
_CUTOFF_PER_PLY = cython.declare(cython.int, 31)  # a surplus this large is not searched
_GAIN_PER_PLY = cython.declare(cython.int, 82)  # the most that a move is expected to gain
_MAX_GAP = cython.declare(cython.int, 150)  # a move with a larger gap is pruned...
_GAP_PER_PLY = cython.declare(cython.int, 48)  # ...though deeper searches allow more
_WINDOW = cython.declare(cython.int, 26)  # the aspiration window
_SURE = cython.declare(cython.int, 3000)  # a larger score's error does not matter

_WON = cython.declare(cython.int, evaluation.WON)
_PROVED = cython.declare(cython.int, evaluation.PROVED)
_INFINITY = cython.declare(cython.int, evaluation.INFINITY)
_MAX_DEPTH = cython.declare(cython.int, evaluation.MAX_DEPTH)
_QUIET_LIMIT = cython.declare(cython.int, QUIET_LIMIT)
_LEAD_VALUE = cython.declare(cython.int, network.LEAD_VALUE)
_MAX_MOVES = cython.declare(cython.int, 320)
_ANY_GAP = cython.declare(cython.int, 1 << 20)
_AT_LEAST = cython.declare(cython.int, 1)
_AT_MOST = cython.declare(cython.int, 2)

_ALL = cython.declare(cython.ulonglong, squares.ALL)
_NOT_A = cython.declare(cython.ulonglong, squares.ALL & ~squares.FILE_A)
_NOT_G = cython.declare(cython.ulonglong, squares.ALL & ~(squares.FILE_A << 6))
_WORD = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
_HASH_MIX = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_DE_BRUIJN = cython.declare(cython.ulonglong, 0x03F79D71B4CB0A89)
# A band is three ranks of nine squares, the rim among them, at six bits a file.
_RIM_RANK = cython.declare(cython.ulonglong, sum(3 << 6 * file for file in range(9)))
_RIM_FILES = cython.declare(cython.ulonglong, 3 | 3 << 48)

_BIT = cython.declare(cython.ulonglong[::1], array("Q", [1 << s for s in squares.SQUARES]))
_NEAR = cython.declare(cython.ulonglong[::1], array("Q", squares.NEAR))
_FAR = cython.declare(cython.ulonglong[::1], array("Q", squares.FAR))
_SPREAD = cython.declare(cython.ulonglong[::1], array("Q", [0]) * 128)
_COUNTS = cython.declare(cython.uchar[::1], array("B", [n.bit_count() for n in range(8192)]))
_PLACES = cython.declare(cython.uchar[::1], array("B", bytes(64)))
_LOGS = cython.declare(cython.int[::1], array("i", [int(16 * log(n or 1)) for n in range(320)]))
# The first squares of the board's corners and of the arms between them, going round.
_CORNERS = cython.declare(cython.int[::1], array("i", (0, 4, 32, 28)))
_ARMS = cython.declare(cython.int[::1], array("i", (21, 3, 25, 31)))
_n = cython.declare(cython.int)
for _n in range(128):
    _SPREAD[_n] = int("00000".join(f"{_n:b}"), 2) << 6
for _n in range(64):
    _PLACES[(_DE_BRUIJN << _n & _WORD) >> 58] = _n


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _count(bits: cython.ulonglong) -> cython.int:
    low: cython.int = _COUNTS[bits & 8191] + _COUNTS[bits >> 13 & 8191]
    return low + _COUNTS[bits >> 26 & 8191] + _COUNTS[bits >> 39]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _lowest(bits: cython.ulonglong) -> cython.int:
    return _PLACES[((bits & ~(bits - 1)) * _DE_BRUIJN & _WORD) >> 58]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _step(bits: cython.ulonglong) -> cython.ulonglong:
    """Every square within one step."""
    bits |= (bits & _NOT_G) << 1 | (bits & _NOT_A) >> 1
    return (bits | bits << 7 | bits >> 7) & _ALL


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _clip(total: cython.short) -> cython.short:
    total = total if total > 0 else 0
    return total if total < 1024 else 1024


@cython.final
@cython.cclass
class Master:
    """The search. Call `begin`, then `deepen` for each depth. Its table lasts between moves."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    interrupted = cython.declare(cython.bint, visibility="readonly")
    move = cython.declare(cython.int, visibility="readonly")
    """The best found since `begin`, even by an interrupted pass; -1 for none, or to pass."""
    value = cython.declare(cython.int, visibility="readonly")
    """The score of `move`."""

    _mine: cython.ulonglong
    _theirs: cython.ulonglong
    _blocks: cython.ulonglong
    _quiet: cython.int
    _turn: cython.int
    _margin: cython.int
    _quiet_draws: cython.bint
    _has_answer: cython.bint
    _salt: cython.int
    _max_nodes: cython.longlong
    _next_check: cython.longlong
    _stopped: Callable[[], bool]
    _shift: cython.int
    _index = cython.declare(cython.ushort[::1])
    _rows = cython.declare(cython.short[::1])
    _second = cython.declare(cython.short[::1])
    _output = cython.declare(cython.short[::1])
    _merits = cython.declare(cython.short[::1])
    _active = cython.declare(cython.int[::1])
    _moves = cython.declare(cython.int[::1])
    # For each side and move, how often it lately caused a cutoff, from -1024 to 1024.
    _history = cython.declare(cython.int[::1])
    # For a set of empty squares: 16 bits of its hash, and how far searches exceeded the network.
    _corrections = cython.declare(cython.int[::1])
    # For each ply, the static score of the position before it, as the side now to move sees it.
    _parent_scores = cython.declare(cython.int[::1])
    # Two words an entry: a hash, then 16 bits each of score, move, depth and kind of bound.
    _table = cython.declare(cython.ulonglong[::1])

    def __init__(
        self, weights: network.Network, table_bits: int, margin: int = 0, quiet_draws: bool = False
    ) -> None:
        self._index, self._rows, self._merits = weights.index, weights.rows, weights.merits
        self._second, self._output = weights.second, weights.output
        self._margin, self._quiet_draws = margin, quiet_draws
        self._shift = 64 - table_bits
        self._table = array("Q", [0]) * (2 << table_bits)
        self._active = array("i", [network.QUADRANT_BIAS]) * network.LOOKUPS
        self._history = array("i", [0]) * (2 << 12)
        self._corrections = array("i", [0]) * (1 << 15)
        self._parent_scores = array("i", [0]) * (_MAX_DEPTH + 2)
        self._moves = array("i", [0]) * (_MAX_MOVES * (_MAX_DEPTH + 1))

    def begin(
        self, position: Position, max_nodes: int, stopped: Callable[[], bool], salt: int = 0
    ) -> None:
        """Start on a position of an unfinished game. `salt`, under 4096, breaks ties."""
        self._mine, self._theirs = position.mine, position.theirs
        self._blocks, self._quiet = position.blocks, position.quiet_plies
        self._turn = position.turn is Side.BLUE
        self._parent_scores[0] = self.evaluate(position.mine, position.theirs, position.blocks)
        self._max_nodes, self._stopped, self._salt = max_nodes, stopped, salt
        self.nodes, self.interrupted, self.move, self.value = 0, False, -1, 0
        self._next_check = min(512, max_nodes)

    def deepen(self, depth: cython.int) -> None:
        """Search to `depth`, expecting a score near the last. Depth 1 is never interrupted."""
        self._has_answer = depth > 1
        window: cython.int = _WINDOW if depth > 3 and abs(self.value) < _PROVED else 2 * _INFINITY
        while True:
            alpha: cython.int = max(-_INFINITY, self.value - window)
            beta: cython.int = min(_INFINITY, self.value + window)
            score: cython.int = self._score(
                self._mine, self._theirs, self._quiet, depth, 0, alpha, beta
            )
            if self.interrupted:
                return
            self.value = score
            if alpha < score < beta:
                return
            window *= 3

    def evaluate(
        self, mine: cython.ulonglong, theirs: cython.ulonglong, blocks: cython.ulonglong
    ) -> int:
        """Return the network's score."""
        self.look_up(mine, theirs, blocks)
        return self._network_score()

    def look_up(
        self, mine: cython.ulonglong, theirs: cython.ulonglong, blocks: cython.ulonglong
    ) -> None:
        """Put the rows that describe a position in `active_rows`."""
        self._blocks = blocks
        self._look_up(mine, theirs)

    @property
    def active_rows(self) -> "array[int]":
        return self._active

    @cython.cfunc
    def _score(
        self,
        mine: cython.ulonglong,
        theirs: cython.ulonglong,
        quiet: cython.int,
        depth: cython.int,
        ply: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> cython.int:
        self.nodes += 1
        if depth > 0 and self._has_answer and self._should_stop():
            return 0
        empty: cython.ulonglong = _ALL & ~(mine | theirs | self._blocks)
        blocked: cython.bint = _step(_step(mine)) & empty == 0
        if mine == 0 or theirs == 0 or (blocked and _step(_step(theirs)) & empty == 0):
            return self._final_score(mine, theirs, ply)
        if quiet >= _QUIET_LIMIT:
            return 0 if self._quiet_draws else self._final_score(mine, theirs, ply)
        if blocked:
            self._parent_scores[ply + 1] = -self._parent_scores[ply]
            return -self._score(theirs, mine, quiet + 1, depth, ply + 1, -beta, -alpha)
        side: cython.int = (ply ^ self._turn) & 1
        shape: cython.int = ((empty << 1 | side) * _HASH_MIX & _WORD) >> 34
        # A search picks the leaves that the network overrates. Averaging lessens that error.
        if depth <= 0 or ply >= _MAX_DEPTH:
            self._look_up(mine, theirs)
            return self._network_score() + self._correction(shape) + self._parent_scores[ply] >> 1

        # The count of quiet plies is part of a position only once a search could reach the limit.
        key: cython.ulonglong = quiet if quiet >= _QUIET_LIMIT - _MAX_DEPTH else 0
        key = (key << 49 | mine) * _HASH_MIX & _WORD
        key = (key ^ key >> 31 ^ theirs) * _HASH_MIX & _WORD
        key = (key ^ key >> 31 ^ empty) * _HASH_MIX & _WORD
        slot: cython.Py_ssize_t = 2 * (key >> self._shift)
        narrow: cython.bint = beta - alpha == 1
        estimate: cython.int = _INFINITY
        hash_move: cython.int = -1
        best: cython.int
        if self._table[slot] == key:
            entry: cython.ulonglong = self._table[slot + 1]
            best = entry & 0xFFFF
            best -= _INFINITY
            best -= ply * ((best > _PROVED) - (best < -_PROVED))
            hash_move = entry >> 16 & 0xFFFF
            stored_depth: cython.int = entry >> 32 & 0xFFFF
            if entry >> 48 & (_AT_LEAST if best >= beta else _AT_MOST):
                if narrow and stored_depth >= depth:
                    return best
                estimate = best
        elif depth >= 4:
            depth -= 1
        self._look_up(mine, theirs)
        raw: cython.int = self._network_score()
        best = 3 * (raw + self._correction(shape)) + self._parent_scores[ply] >> 2
        self._parent_scores[ply + 1] = -best
        estimate = estimate if abs(estimate) < _PROVED else best
        # Scores grow as the board fills, so this is scaled to compare with fixed margins.
        surplus: cython.int = (estimate - beta) * (self._active[49] + 6) * 7 >> 7
        may_cut: cython.bint = narrow and abs(beta) < _PROVED and depth <= 8
        if may_cut and surplus >= _CUTOFF_PER_PLY * depth - 24:
            return (estimate + beta) >> 1
        if ply == 0 and self.move >= 0:
            hash_move = self.move

        allowance: cython.int = depth + (0 if narrow else 2)
        max_gap: cython.int = _MAX_GAP + _GAP_PER_PLY * allowance
        if narrow:
            max_gap = max(0, min(max_gap, surplus + _GAIN_PER_PLY * depth))
        max_tried: cython.int = 44 + 9 * allowance * allowance >> 4
        # The merits know nothing of the limit, near which any jump may end the game.
        may_prune: cython.bint = quiet < _QUIET_LIMIT - 2
        first: cython.int = ply * _MAX_MOVES
        end: cython.int = self._list_moves(
            mine, empty, first, max_gap if may_prune else _ANY_GAP, hash_move
        )
        index: cython.int
        for index in range(first, end):
            move: cython.int = self._moves[index] & 0xFFF ^ self._salt
            self._moves[index] += (3 * self._history[side << 12 | move] >> 4) * 4096
        top: cython.int = self._highest(first, end) >> 12
        original_alpha: cython.int = alpha
        best = -_INFINITY
        tried: cython.int = 0
        while first + tried < end:
            listed: cython.int = self._take(first + tried, end, -1 if tried else hash_move)
            move = listed & 0xFFF ^ self._salt
            gap: cython.int = top - (listed >> 12)
            if best > -_PROVED and may_prune and (gap > max_gap or tried >= max_tried):
                break
            cut: cython.int = 0
            if tried:
                cut = (_LOGS[depth] * _LOGS[tried + 1] * 10 >> 4) + 2 * gap - 100 >> 8
                cut = max(0, min(depth - 2, cut - 2 * (not narrow)))
            source: cython.int = move >> 6
            target: cython.int = move & 63
            grown: cython.ulonglong = mine & ~_BIT[source] | _BIT[target] | theirs & _NEAR[target]
            left: cython.ulonglong = theirs & ~_NEAR[target]
            clock: cython.int = 0 if source == target else quiet + 1  # quiet plies after the move
            score: cython.int = _INFINITY
            if cut:
                score = -self._score(left, grown, clock, depth - 1 - cut, ply + 1, ~alpha, -alpha)
            if score > alpha and tried and depth > 1 and not narrow:
                score = -self._score(left, grown, clock, depth - 1, ply + 1, ~alpha, -alpha)
            if score > alpha:
                score = -self._score(left, grown, clock, depth - 1, ply + 1, -beta, -alpha)
            if self.interrupted:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha, hash_move = score, move
                if ply == 0:
                    self.move, self.value = move, score
                if alpha >= beta:
                    self._record_cutoff(side, first, first + tried, depth)
                    break
            tried += 1
            # A loss is accepted only when every move has been tried.
            if first + tried == end and best < -_PROVED and may_prune:
                self._look_up(mine, theirs)
                end, tried = self._list_moves(mine, empty, first, _ANY_GAP, -1), 0
                may_prune = False

        if abs(best) < _SURE and (best < beta if best < raw else best > original_alpha):
            self._record_error(shape, best - raw, depth)
        entry = (_AT_LEAST if best > original_alpha else 0) | (_AT_MOST if best < beta else 0)
        entry = (entry << 16 | depth) << 16 | hash_move & 0xFFFF
        score = best + ply * ((best > _PROVED) - (best < -_PROVED))
        self._table[slot] = key
        self._table[slot + 1] = entry << 16 | score + _INFINITY
        return best

    @cython.cfunc
    @cython.exceptval(check=False)
    def _record_cutoff(
        self, side: cython.int, first: cython.int, last: cython.int, depth: cython.int
    ) -> cython.void:
        """Raise the history of the listed move `last`, and lower that of those tried before it."""
        bonus: cython.int = min(256, 8 * depth * depth)
        index: cython.int
        for index in range(first, last + 1):
            at: cython.int = side << 12 | self._moves[index] & 0xFFF ^ self._salt
            change: cython.int = bonus if index == last else -bonus
            self._history[at] += change - (self._history[at] * bonus >> 10)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _correction(self, shape: cython.int) -> cython.int:
        """What to add to the network's score. `shape` is a 30-bit hash of the empty squares."""
        entry: cython.int = self._corrections[shape >> 15]
        return entry >> 19 if entry & 0xFFFF == shape & 0xFFFF else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _record_error(self, shape: cython.int, error: cython.int, depth: cython.int) -> cython.void:
        """Update a running mean of 5/8 of the error, in eighths. A deep search counts for more."""
        entry: cython.int = self._corrections[shape >> 15]
        mean: cython.int = entry >> 16 if entry & 0xFFFF == shape & 0xFFFF else 0
        mean += (5 * max(-200, min(200, error)) - mean) * min(depth + 1, 12) * 9 + 128 >> 8
        self._corrections[shape >> 15] = mean * 65536 | shape & 0xFFFF

    @cython.cfunc
    def _should_stop(self) -> cython.bint:
        if self.nodes >= self._next_check:
            self._next_check = min(self.nodes + 512, self._max_nodes)
            self.interrupted = self.nodes >= self._max_nodes or self._stopped()
        return self.interrupted

    @cython.cfunc
    @cython.exceptval(check=False)
    def _list_moves(
        self,
        mine: cython.ulonglong,
        empty: cython.ulonglong,
        end: cython.int,
        max_gap: cython.int,
        hash_move: cython.int,
    ) -> cython.int:
        """From `end` on, write moves of the last position looked up, with their merits.

        Most jumps are left out, but never `hash_move` or one within `max_gap` of the best.
        """
        growing: cython.int = self._merits[2 * self._active[49]] + (1 << 17)
        top: cython.int = 0
        sources: cython.ulonglong = _step(mine) & empty
        while sources:
            source: cython.int = _lowest(sources)
            sources &= sources - 1
            merit: cython.int = self._merits[2 * self._active[source]] + growing
            self._moves[end], top = merit << 12 | 65 * source ^ self._salt, max(top, merit)
            end += 1
        leaving: cython.int = -1 << 17
        sources = mine
        while sources:
            leaving = max(leaving, self._merits[2 * self._active[_lowest(sources)]])
            sources &= sources - 1
        targets: cython.ulonglong = _step(_step(mine)) & empty
        while targets:
            target: cython.int = _lowest(targets)
            targets &= targets - 1
            landing: cython.int = self._merits[2 * self._active[target] + 1] + (1 << 17)
            if landing + leaving < top - max_gap and target != hash_move & 63:
                continue
            sources = _FAR[target] & mine
            while sources:
                source = _lowest(sources)
                sources &= sources - 1
                merit = self._merits[2 * self._active[source]] + landing
                move: cython.int = source << 6 | target
                self._moves[end], top = merit << 12 | move ^ self._salt, max(top, merit)
                end += (merit >= top - max_gap) | (move == hash_move)
        return end

    @cython.cfunc
    @cython.exceptval(check=False)
    def _highest(self, first: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        highest: cython.int = 0
        index: cython.Py_ssize_t
        for index in range(first, end):
            highest = max(highest, self._moves[index])
        return highest

    @cython.cfunc
    @cython.exceptval(check=False)
    def _take(self, first: cython.int, end: cython.int, hash_move: cython.int) -> cython.int:
        """Swap to `first` the hash move if it is listed, or else the move with the most merit."""
        index: cython.int = first if hash_move >= 0 else end
        while index < end and self._moves[index] & 0xFFF != hash_move ^ self._salt:
            index += 1
        if index == end:
            highest: cython.int = self._highest(first, end)
            index = first
            while self._moves[index] != highest:
                index += 1
        self._moves[first], self._moves[index] = self._moves[index], self._moves[first]
        return self._moves[first]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _look_up(self, mine: cython.ulonglong, theirs: cython.ulonglong) -> cython.void:
        self._active[49] = 49 - _count(mine | theirs | self._blocks)
        self._active[50] = 99 + _count(mine) - _count(theirs)
        my_jumps: cython.ulonglong = _step(_step(mine)) & ~(_step(mine) | self._blocks)
        their_jumps: cython.ulonglong = _step(_step(theirs)) & ~(_step(theirs) | self._blocks)
        # The rank beyond the last is all blocks, which are set in both boards.
        mine |= self._blocks | ~_ALL & _WORD
        theirs |= self._blocks | ~_ALL & _WORD
        band: cython.ulonglong = _SPREAD[mine & 127] | _SPREAD[theirs & 127] << 1 | _RIM_FILES
        band = band << 4 | _RIM_RANK << 2
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(7):
            mine >>= 7
            theirs >>= 7
            band = band >> 2 & _RIM_RANK * 5
            band |= (_SPREAD[mine & 127] | _SPREAD[theirs & 127] << 1 | _RIM_FILES) << 4
            jumps: cython.ulonglong = _SPREAD[my_jumps & 127] | _SPREAD[their_jumps & 127] << 1
            my_jumps >>= 7
            their_jumps >>= 7
            for j in range(7):
                self._active[7 * i + j] = self._index[band >> 6 * j & 0x3FFFF] + (
                    jumps >> 6 * j + 6 & 3
                )

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _three(
        self, at: cython.Py_ssize_t, step: cython.Py_ssize_t, j: cython.Py_ssize_t
    ) -> cython.short:
        """The sum of number `j` in three active rows."""
        one: cython.Py_ssize_t = self._active[at]
        two: cython.Py_ssize_t = self._active[at + step]
        three: cython.Py_ssize_t = self._active[at + 2 * step]
        return self._rows[32 * one + j] + self._rows[32 * two + j] + self._rows[32 * three + j]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _network_score(self) -> cython.int:
        """The sizes and scales of `network` are written as numbers, so that the loops vectorise."""
        units = cython.declare(cython.short[64], [0] * 64)
        arms = cython.declare(cython.short[160], [0] * 160)
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        at: cython.Py_ssize_t
        # A quadrant is a 3 x 3 corner, the arm of three squares on each side, and the centre.
        for i in range(4):
            at = _ARMS[i]
            for j in range(32):
                arms[32 * i + j] = self._three(at, 7 if i & 1 else 1, j)
        at = self._active[51]
        for j in range(32):
            units[j] = self._three(49, 1, j) - self._rows[32 * at + j]
            arms[128 + j] = self._rows[32 * at + j]
        at = self._active[24]
        for j in range(32):
            units[j] += self._rows[32 * at + j]
            arms[128 + j] += self._rows[32 * at + j]
        for i in range(4):
            at = _CORNERS[i]
            for j in range(32):
                part: cython.short = self._three(at, 1, j) + self._three(at + 7, 1, j)
                part += self._three(at + 14, 1, j) + arms[32 * i + j]
                units[j] += part
                units[32 + j] += _clip(part + arms[32 * (i + 1 & 3) + j] + arms[128 + j])
        for j in range(32):
            units[j] = _clip(units[j])
        output: cython.Py_ssize_t = 80 * self._active[49]
        value: cython.int = 0
        for j in range(64):
            value += units[j] * self._output[output + j]
        at = self._active[49] // 5 * 1040
        for i in range(16):
            total: cython.int = 0
            for j in range(64):
                total += units[j] * self._second[at + 64 * i + j]
            total = (total >> 8) + self._second[at + 1024 + i]
            value += max(0, min(1024, total)) * self._output[output + 64 + i]
        return max(-9000, min(9000, (value >> 7) + _LEAD_VALUE * (self._active[50] - 99)))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _final_score(
        self, mine: cython.ulonglong, theirs: cython.ulonglong, ply: cython.int
    ) -> cython.int:
        lead: cython.int = _count(mine) - _count(theirs)
        size: cython.int = 49 if mine == 0 or theirs == 0 else max(lead, -lead)
        return (_WON - ply + self._margin * size) * ((lead > 0) - (lead < 0))
