# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: disable-error-code="misc, valid-type, no-any-return, no-untyped-call"
"""The trainer's compiled kernel: `network` in floating point, fitted by Adagrad.

A row is the sum of its own weights and its family's. The network's dimensions are written as
literals in the inner loops, so that the compiler vectorises them.
"""

import random
from array import array
from collections.abc import Sequence
from itertools import chain

import cython

from games.attacks.ai import network
from games.attacks.ai.master import Master
from games.attacks.rules import squares
from games.attacks.tools.training.patches import patches

if cython.compiled:
    from cython.cimports.libc.math import exp, log, sqrt  # type: ignore[import-untyped]
else:
    from math import exp, log, sqrt

_LEAD_VALUE = cython.declare(cython.float, network.LEAD_VALUE / network.ODDS)
# A row's own weights learn more slowly than its family's, or they overfit single games.
_OWN_SHARE = cython.declare(cython.float, 0.3)
# Scores grow tenfold during a game. Each phase's output is scaled, and its errors are weighted in
# inverse proportion, or the endgame's noise would hide all that matters in the opening.
_SCALES = cython.declare(cython.float[::1], array("f", [24 / (n + 4) for n in range(50)]))
# Each active row belongs to a part. The middle rank and file cut the board into parts 0 to 8, the
# phase and the lead are part 9, and the quadrants' bias is part 10.
_THIRDS = (0, 0, 0, 1, 2, 2, 2)
_SQUARES_PARTS = [3 * rank + file for rank in _THIRDS for file in _THIRDS]
_PARTS = cython.declare(cython.int[::1], array("i", [*_SQUARES_PARTS, 9, 9, 10]))
_CORNERS_AND_ARMS = ((0, 1, 3), (2, 1, 5), (6, 7, 3), (8, 7, 5))
_QUADRANTS = cython.declare(
    cython.int[::1], array("i", [part for each in _CORNERS_AND_ARMS for part in (*each, 4, 10)])
)
_NEAR = cython.declare(cython.ulonglong[::1], array("Q", squares.NEAR))
# For each square, 17 numbers: the squares a jump away, and then -1.
_RINGS = [[*squares.squares_in(ring), *[-1] * 17][:17] for ring in squares.FAR]
_JUMPS = cython.declare(cython.int[::1], array("i", chain(*_RINGS)))


def check(words: Sequence[int]) -> None:
    """Raises ValueError unless every sample is safe for `Learner`, which checks no subscripts."""
    samples = cython.declare(cython.ulonglong[::1], words)
    at: cython.Py_ssize_t
    for at in range(0, len(samples), 4):
        mine: cython.ulonglong = samples[at]
        theirs: cython.ulonglong = samples[at + 1]
        blocks: cython.ulonglong = samples[at + 2]
        move: cython.ulonglong = samples[at + 3] >> 16
        overlap: cython.bint = mine & theirs | (mine | theirs) & blocks != 0
        if overlap or (mine | theirs | blocks) >> 49 or move >> 6 > 48 or move & 63 > 48:
            raise ValueError(f"sample {at // 4 + 1} is not a position and a move")


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _clip(total: cython.float) -> cython.float:
    total = total if total > 0 else 0
    return total if total < 8 else 8


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _add_up(terms: cython.p_float) -> cython.float:
    """Sum 32 numbers in place, by folding: a compiler may not reorder a running sum of floats."""
    j: cython.Py_ssize_t
    for j in range(8):
        terms[j] = terms[j] + terms[j + 8] + (terms[j + 16] + terms[j + 24])
    for j in range(4):
        terms[j] += terms[j + 4]
    return terms[0] + terms[1] + (terms[2] + terms[3])


@cython.final
@cython.cclass
class Learner:
    """The trainable network. One array holds its rows, families, layer two, outputs and merits.

    Each stage's second layer, and each phase's output, is its own weights plus a shared set, which
    comes last. Sizes are in blocks of 32 weights: 33 for a second layer, and 3 for an output.
    """

    _indexer: Master
    _rows: cython.Py_ssize_t
    _second: cython.Py_ssize_t
    _output: cython.Py_ssize_t
    _merits: cython.Py_ssize_t
    _w = cython.declare(cython.float[::1])
    _families = cython.declare(cython.int[::1])
    _active = cython.declare(cython.int[::1])
    # The squared gradients so far: for each block of weights, and for each merit.
    _grad_sum = cython.declare(cython.float[::1])
    _merit_grad_sum = cython.declare(cython.float[::1])

    def __init__(self, weights: Sequence[float] | None = None) -> None:
        """With no weights, it starts by counting pieces. Raises ValueError for the wrong number."""
        table = patches()
        self._rows = len(table.families)
        self._families = array("i", [self._rows + family for family in table.families])
        self._second = self._rows + max(table.families) + 1
        self._output = self._second + 33 * (network.STAGES + 1)
        self._merits = 32 * (self._output + 3 * (network.PHASES + 1))
        size = self._merits + 2 * self._second
        if weights is not None and len(weights) != size:
            raise ValueError(f"it has {len(weights)} weights, not {size}")
        self._w = network.aligned(array("f", weights or bytes(4 * size)))
        if weights is None:
            self._initialise()
        zeros = array("h", [0])
        blank = network.Network(table.index, zeros, zeros, zeros, memoryview(zeros))
        self._indexer = Master(blank, 1)
        self._active = self._indexer.active_rows

    def to_bytes(self) -> bytes:
        return bytes(memoryview(self._w))

    def _initialise(self) -> None:
        rng = random.Random(0)
        place: cython.Py_ssize_t
        row: cython.Py_ssize_t
        family: cython.Py_ssize_t
        for place in range(32 * self._rows, 32 * self._second):
            is_phase = place < 32 * (self._rows + network.PHASES)
            self._w[place] = 0.5 if is_phase else rng.gauss(0, 0.03)
        for place in range(32 * (self._output - 33), 32 * (self._output - 1)):
            self._w[place] = rng.gauss(0, 0.14)
        for row, captures in enumerate(patches().captures):
            family = self._merits + 2 * self._families[row]
            self._w[family] = self._w[family + 1] = 2 if row < network.PHASES else captures

    def fit(self, words: Sequence[int], steps: int, rate: float, seed: int) -> None:
        """Learn from `steps` random samples, with a learning rate that falls linearly to zero."""
        self._grad_sum = array("f", [0.05]) * (self._merits // 32)
        self._merit_grad_sum = array("f", [20]) * (2 * self._second)
        samples = cython.declare(cython.ulonglong[::1], words)
        count: cython.ulonglong = len(samples) // 4
        rand: cython.ulonglong = seed & 0xFFFFFFFFFFFF
        gain: cython.double = rate
        decay: cython.double = rate / steps
        step: cython.longlong
        for step in range(steps):
            rand = rand * 25214903917 + 11 & 0xFFFFFFFFFFFF
            at: cython.Py_ssize_t = 4 * ((rand >> 16) * count >> 32)
            self._indexer.look_up(samples[at], samples[at + 1], samples[at + 2])
            self._fit_score((samples[at + 3] & 0xFFFF) / 65535.0, gain)
            if step & 3 == 0:
                self._fit_move(
                    samples[at], samples[at + 1] | samples[at + 2], samples[at + 3] >> 16, gain * 4
                )
            gain -= decay

    def errors(self, words: Sequence[int]) -> tuple[float, float]:
        """The RMS error in the chance of winning, and the best move's mean cross-entropy."""
        samples = cython.declare(cython.ulonglong[::1], words)
        squared = surprise = 0.0
        at: cython.Py_ssize_t
        for at in range(0, len(samples), 4):
            self._indexer.look_up(samples[at], samples[at + 1], samples[at + 2])
            squared += self._fit_score((samples[at + 3] & 0xFFFF) / 65535.0, 0) ** 2
            surprise += self._fit_move(
                samples[at], samples[at + 1] | samples[at + 2], samples[at + 3] >> 16, 0
            )
        return sqrt(4 * squared / len(samples)), 4 * surprise / len(samples)

    @cython.cfunc
    def _fit_score(self, label: cython.float, rate: cython.float) -> cython.float:
        """One gradient step on the position last looked up. Return the error before it."""
        parts = cython.declare(cython.float[352], [0.0] * 352)
        quadrants = cython.declare(cython.float[128], [0.0] * 128)
        units = cython.declare(cython.float[80], [0.0] * 80)
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        at: cython.Py_ssize_t
        for i in range(52):
            at = 32 * _PARTS[i]
            row: cython.Py_ssize_t = self._active[i]
            family: cython.Py_ssize_t = self._families[row]
            for j in range(32):
                parts[at + j] += self._w[32 * row + j] + self._w[32 * family + j]
        for i in range(20):
            at = 32 * _QUADRANTS[i]
            for j in range(32):
                quadrants[i // 5 * 32 + j] += parts[at + j]
        for j in range(32):
            for i in range(10):
                units[j] += parts[32 * i + j]
            units[j] = _clip(units[j])
            for i in range(4):
                units[32 + j] += _clip(quadrants[32 * i + j])
        slopes = cython.declare(cython.float[80], [0.0] * 80)
        error: cython.float = self._fit_layers(units, slopes, label, rate)
        if rate == 0:
            return error

        # Each sum is now replaced by its slope.
        for j in range(32):
            slopes[j] *= (units[j] > 0) & (units[j] < 8)
            for i in range(10):
                parts[32 * i + j] = slopes[j]
            parts[320 + j] = 0
            for i in range(4):
                total: cython.float = quadrants[32 * i + j]
                quadrants[32 * i + j] = slopes[32 + j] * ((total > 0) & (total < 8))
        for i in range(20):
            at = 32 * _QUADRANTS[i]
            for j in range(32):
                parts[at + j] += quadrants[i // 5 * 32 + j]
        for i in range(11):
            for j in range(32):
                slopes[j] = parts[32 * i + j] * parts[32 * i + j]
            units[i] = _add_up(slopes) / 32
        for i in range(52):
            at, row, family = _PARTS[i], self._active[i], self._families[self._active[i]]
            gain: cython.float = self._step_size(row, units[at], rate * _OWN_SHARE)
            other: cython.float = self._step_size(family, units[at], rate)
            for j in range(32):
                self._w[32 * row + j] -= gain * parts[32 * at + j]
            for j in range(32):
                self._w[32 * family + j] -= other * parts[32 * at + j]
        return error

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _fit_layers(
        self, units: cython.p_float, slopes: cython.p_float, label: cython.float, rate: cython.float
    ) -> cython.float:
        """The step for all that follows the first layer, whose slopes it leaves in `slopes`."""
        terms = cython.declare(cython.float[32], [0.0] * 32)
        phase: cython.Py_ssize_t = self._active[49]
        stage: cython.Py_ssize_t = 32 * (self._second + 33 * (phase // 5))
        stages: cython.Py_ssize_t = 32 * (self._output - 33)
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(16):
            for j in range(64):
                slopes[j] = units[j] * (self._w[stage + 64 * i + j] + self._w[stages + 64 * i + j])
            for j in range(32):
                terms[j] = slopes[j] + slopes[32 + j]
            bias: cython.float = self._w[stage + 1024 + i] + self._w[stages + 1024 + i]
            units[64 + i] = _clip(_add_up(terms) + bias)
        own: cython.Py_ssize_t = 32 * (self._output + 3 * phase)
        shared: cython.Py_ssize_t = 32 * (self._output + 3 * 50)
        for j in range(80):
            slopes[j] = self._w[own + j] + self._w[shared + j]
        for j in range(32):
            terms[j] = units[j] * slopes[j] + units[32 + j] * slopes[32 + j]
        for j in range(16):
            terms[j] += units[64 + j] * slopes[64 + j]
        total: cython.float = _add_up(terms) * _SCALES[phase]
        total += _LEAD_VALUE * (self._active[50] - 99)
        error: cython.float = 1 / (1 + exp(-max(-30, total))) - label
        if rate == 0:
            return error

        slope: cython.float = error / min(2, _SCALES[phase])
        for j in range(32):
            terms[j] = units[j] * units[j] + units[32 + j] * units[32 + j]
        size: cython.float = _add_up(terms) / 64
        gain: cython.float = slope * self._step_size(own // 32, slope * slope * size, rate / 10)
        other: cython.float = slope * self._step_size(shared // 32, slope * slope * size, rate / 3)
        for j in range(80):
            self._w[own + j] -= gain * units[j]
            self._w[shared + j] -= other * units[j]
            slopes[j] *= slope
        for i in range(16):
            if 0 < units[64 + i] < 8:
                slope, own, shared = slopes[64 + i], stage + 64 * i, stages + 64 * i
                gain = slope * self._step_size(own // 32, slope * slope * size, rate / 3)
                other = slope * self._step_size(shared // 32, slope * slope * size, rate * 0.7)
                self._w[stage + 1024 + i] -= gain
                self._w[stages + 1024 + i] -= other
                for j in range(64):
                    slopes[j] += slope * (self._w[own + j] + self._w[shared + j])
                for j in range(64):
                    self._w[own + j] -= gain * units[j]
                for j in range(64):
                    self._w[shared + j] -= other * units[j]
        return error

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _step_size(
        self, row: cython.Py_ssize_t, squared: cython.float, rate: cython.float
    ) -> cython.float:
        self._grad_sum[row] += squared
        return rate / sqrt(self._grad_sum[row])

    @cython.cfunc
    def _fit_move(
        self, mine: cython.ulonglong, others: cython.ulonglong, best: cython.int, rate: cython.float
    ) -> cython.double:
        """One step of a softmax over the legal moves. Return the cross-entropy, in nats."""
        # For each square as in `Network.merits`, and then for the phase, which favours growing.
        odds = cython.declare(cython.double[100], [0.0] * 100)
        shares = cython.declare(cython.double[100], [0.0] * 100)
        i: cython.int
        for i in range(99):
            if not others >> (i >> 1) & 1:
                odds[i] = exp(self._merit(self._active[i >> 1], i & 1))
        total: cython.double = 0
        target: cython.int
        for target in range(49):
            if (mine | others) >> target & 1:
                continue
            if _NEAR[target] & mine:
                shares[2 * target] = odds[2 * target] * odds[98]
                shares[98] += shares[2 * target]
            i = 17 * target
            while _JUMPS[i] >= 0:
                jump: cython.double = (
                    odds[2 * _JUMPS[i]] * odds[2 * target + 1] * (mine >> _JUMPS[i] & 1)
                )
                shares[2 * _JUMPS[i]] += jump
                shares[2 * target + 1] += jump
                i += 1
            total += shares[2 * target] + shares[2 * target + 1]
        one: cython.int = 2 * (best >> 6)
        other: cython.int = 98 if best >> 6 == best & 63 else 2 * (best & 63) + 1
        for i in range(99 if rate else 0):
            if shares[i]:
                slope: cython.float = shares[i] / total - (i == one) - (i == other)
                self._update_merit(2 * self._active[i >> 1] + (i & 1), slope, rate)
                self._update_merit(2 * self._families[self._active[i >> 1]] + (i & 1), slope, rate)
        return log(total / (odds[one] * odds[other]))

    @cython.cfunc
    def _merit(self, row: cython.Py_ssize_t, which: cython.int) -> cython.float:
        first: cython.Py_ssize_t = self._merits + which
        return self._w[first + 2 * row] + self._w[first + 2 * self._families[row]]

    @cython.cfunc
    def _update_merit(
        self, merit: cython.int, slope: cython.float, rate: cython.float
    ) -> cython.int:
        self._merit_grad_sum[merit] += slope * slope
        self._w[self._merits + merit] -= rate * slope / sqrt(self._merit_grad_sum[merit])
        return 0

    def rounded(self) -> network.Network:
        """The weights in the fixed-point form that Master uses."""
        rows, merits = array("h"), array("h")
        row: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for row in range(self._rows):
            for j in range(32):
                weight = self._w[32 * row + j] + self._w[32 * self._families[row] + j]
                rows.append(_to_fixed(weight, network.ONE, network.LARGEST))
            for j in range(2):
                merits.append(_to_fixed(self._merit(row, j), network.MERIT_ONE, 30_000))
        second, output = array("h"), array("h")
        for row in range(self._second, self._output - 33, 33):
            for j in range(1040):
                weight = self._w[32 * row + j] + self._w[32 * (self._output - 33) + j]
                one = network.WEIGHT_ONE if j < 1024 else network.ONE
                second.append(_to_fixed(weight, one, network.LARGEST_WEIGHT))
        for row in range(50):
            for j in range(80):
                weight = self._w[32 * (self._output + 3 * row) + j]
                weight = (weight + self._w[32 * (self._output + 150) + j]) * _SCALES[row]
                output.append(_to_fixed(weight, network.WEIGHT_ONE, network.LARGEST_WEIGHT))
        return network.Network(patches().index, second, output, merits, network.aligned(rows))


@cython.cfunc
def _to_fixed(weight: cython.double, one: cython.int, largest: cython.int) -> cython.int:
    shifted: cython.double = max(0, min(2 * largest, weight * one + largest + 0.5))
    return cython.cast(cython.int, shifted) - largest
