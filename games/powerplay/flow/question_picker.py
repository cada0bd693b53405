"""Picks questions so that none repeats until all of its subject and grade have been asked.

Each pass through a shelf of questions has a random seed, which gives every question a rank. They
are asked in order of rank, so the last rank is enough to record which have been asked, however many
there are. It is recorded per pack, so that a pack added during a pass is asked from its start. A
rank depends only on the question's own text, so adding questions never makes another repeat.

The public functions are jobs for `Host.think`, since a large pack takes longer than a frame.
"""

import heapq
import random
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby

import msgspec

from games.kit.thinking import JobContext, Library
from games.powerplay import questions
from games.powerplay.questions import (
    CHILD_GRADE,
    PACK_SEPARATOR,
    SHELVES,
    Deck,
    Mix,
    Question,
    Subject,
    shelf,
)
from games.powerplay.saves import QuestionHistory

_RANK_BITS = 48
_RANK_DIGITS = _RANK_BITS // 4
_HEXADECIMAL = re.compile("[0-9a-f]+")
_OTHER_SUBJECT_COST = 1.5
"""In grades: a pack's question of another subject is a worse fit than one of the next grade."""

_Pool = Mapping[str, Sequence[str]]
"""Library keys by shelf. A built-in question's key has an empty pack name."""


class QuestionRequest(msgspec.Struct, frozen=True):
    """What a question is wanted for, and what has been asked already."""

    subject: Subject
    grade: int
    seed: int
    histories: dict[str, QuestionHistory] = {}
    """By shelf."""
    deck: Deck = Deck()
    allows_built_in: bool = True
    """False if the owner has turned them off. They are still asked when there is no pack."""
    number: int = 0
    """How many questions this game has had."""
    recent: Sequence[str] = ()
    """The keys of the packs' questions that this game has had, oldest first."""


class PickedQuestion(msgspec.Struct, frozen=True):
    """A question, its key, and the histories that it changed. Replays record it."""

    question: Question
    key: str
    histories: dict[str, QuestionHistory]

    @property
    def pack(self) -> str:
        """The name of its pack. Empty for a built-in question."""
        return _pack_of(self.key)


def count_packs(context: JobContext) -> dict[str, int]:
    """The number of questions in each of the owner's packs, by name."""
    counts = Counter(_pack_of(key) for name in SHELVES for key in context.library.keys(name))
    return dict(sorted(counts.items()))


def pick_question(context: JobContext, request: QuestionRequest) -> PickedQuestion:
    """The next question of the chosen deck."""
    dealer, mix = _Dealer(context.library, request), request.deck.mix
    if mix is Mix.PACKS_ONLY or not request.allows_built_in:
        chosen = request.deck.packs if mix is Mix.PACKS_ONLY else ()
        # The chosen packs may have been removed since the game was set up.
        picked = dealer.from_packs_alone(chosen) or dealer.from_packs_alone(())
    elif mix is Mix.PACKS_OFTEN:
        picked = dealer.from_suitable_packs() if request.number % 2 == 0 else None
    else:
        return dealer.from_built_in(with_packs=True)
    return picked or dealer.from_built_in(with_packs=False)


def pick_attract_question(context: JobContext, request: QuestionRequest) -> PickedQuestion:
    """The next of the questions that attract mode and the tutorial use."""
    group = questions.for_attract_mode(request.subject)
    return _Dealer(context.library, request).from_group(request.subject, group, {})


class _Dealer:
    """Finds one question for one request."""

    def __init__(self, library: Library, request: QuestionRequest) -> None:
        self._library, self._request = library, request
        self._rng = random.Random(request.seed)
        self._histories = dict(request.histories)
        self._built_in: dict[str, Question] = {}
        self._pack_keys: dict[str, list[str]] = {}

    def from_built_in(self, with_packs: bool) -> PickedQuestion:
        """A built-in question or, `with_packs`, one from a pack that fits just as well."""
        subject, grade = self._request.subject, self._request.grade
        packs = self._pack_pool(name for name in SHELVES if with_packs and not self._misfit(name))
        return self.from_group(shelf(subject, grade), questions.built_in(subject, grade), packs)

    def from_group(self, name: str, group: Sequence[Question], packs: _Pool) -> PickedQuestion:
        """One of `group`, whose history is that of the shelf `name`, or one of `packs`."""
        self._built_in = {PACK_SEPARATOR + question.digest(): question for question in group}
        pool = {**packs, name: [*self._built_in, *packs.get(name, ())]}
        while (picked := self._draw(pool, avoid=self._request.recent)) is None:
            self._start_new_pass(pool)
        return picked

    def from_suitable_packs(self) -> PickedQuestion | None:
        """A pack's question, at most one grade out, that this game has not had."""
        return self._from_packs([name for name in SHELVES if self._grade_gap(name) <= 1], ())

    def from_packs_alone(self, chosen: Sequence[str]) -> PickedQuestion | None:
        """The best fit in the chosen packs, or in all. Once all are asked, the oldest again."""
        if picked := self._from_packs(list(SHELVES), chosen):
            return picked
        pool = self._pack_pool(SHELVES, chosen)
        shelf_of = {key: name for name, keys in pool.items() for key in keys}
        again = (self._read(shelf_of[key], key) for key in self._request.recent if key in shelf_of)
        return next(filter(None, again), None)

    def _from_packs(self, shelves: list[str], chosen: Sequence[str]) -> PickedQuestion | None:
        """Tries the shelves from the best fit to the worst, so a small pack suits any square."""
        tiers = [list(tier) for _, tier in groupby(sorted(shelves, key=self._misfit), self._misfit)]
        for is_new_pass in (False, True):
            if is_new_pass:
                self._start_new_pass(self._pack_pool(shelves, chosen))
            for tier in tiers:
                if picked := self._draw(self._pack_pool(tier, chosen), self._request.recent):
                    return picked
        return None

    def _grade_gap(self, name: str) -> int:
        grade, wanted = SHELVES[name][1], self._request.grade
        if grade == CHILD_GRADE != wanted:
            return len(questions.BUILT_IN_GRADES)
        return 0 if grade is None else abs(grade - wanted)

    def _misfit(self, name: str) -> float:
        """How badly a shelf suits the request. It is 0 for one that suits it exactly."""
        is_other_subject = SHELVES[name][0] not in (None, self._request.subject)
        return self._grade_gap(name) + _OTHER_SUBJECT_COST * is_other_subject

    def _pack_pool(self, shelves: Iterable[str], chosen: Sequence[str] = ()) -> _Pool:
        pool = {}
        for name in shelves:
            if name not in self._pack_keys:
                # A damaged database can hold a key that is no longer a digest.
                self._pack_keys[name] = [
                    key
                    for key in self._library.keys(name)
                    if _HEXADECIMAL.fullmatch(key[-_RANK_DIGITS:])
                ]
            keys = self._pack_keys[name]
            pool[name] = [key for key in keys if _pack_of(key) in chosen] if chosen else keys
        return pool

    def _draw(self, pool: _Pool, avoid: Container[str]) -> PickedQuestion | None:
        """The next question of this pass through the pool, or None if the pass is over."""
        unasked = {
            (name, pack): left
            for name, keys in pool.items()
            for pack, left in self._unasked(name, keys).items()
        }
        while any(weights := [len(left) for left in unasked.values()]):
            ((name, pack),) = self._rng.choices(list(unasked), weights)
            rank, key = heapq.heappop(unasked[name, pack])
            history = self._histories[name]
            self._histories[name] = QuestionHistory(history.seed, history.last_rank | {pack: rank})
            if key not in avoid and (picked := self._read(name, key)):
                return picked
        return None

    def _unasked(self, name: str, keys: Sequence[str]) -> dict[str, list[tuple[int, str]]]:
        """By pack, a heap of the ranks and keys that are still to be asked."""
        history = self._histories.get(name, QuestionHistory())
        if keys and not history.last_rank:
            history = self._histories[name] = QuestionHistory(self._rng.getrandbits(_RANK_BITS))
        # Digests are effectively random. Multiplying by an odd number modulo 2**n permutes them.
        odd, mask = history.seed | 1, (1 << _RANK_BITS) - 1
        unasked: dict[str, list[tuple[int, str]]] = {}
        for pack, group in groupby(keys, _pack_of):
            last = history.last_rank.get(pack, -1)
            unasked.setdefault(pack, []).extend(
                [
                    (rank, key)
                    for key in group
                    if (rank := int(key[-_RANK_DIGITS:], 16) * odd & mask) > last
                ]
            )
        for left in unasked.values():
            heapq.heapify(left)
        return unasked

    def _start_new_pass(self, pool: _Pool) -> None:
        """Forget what the pool's packs have asked. Others on the same shelves keep their place."""
        for name, keys in pool.items():
            if keys and (history := self._histories.get(name)):
                packs = set(map(_pack_of, keys))
                others = {"", *map(_pack_of, self._pack_pool([name])[name])} - packs
                kept = {pack: rank for pack, rank in history.last_rank.items() if pack in others}
                self._histories[name] = QuestionHistory(history.seed, kept)

    def _read(self, name: str, key: str) -> PickedQuestion | None:
        """None if the question's pack has just been removed, or its row is damaged."""
        question = self._built_in.get(key)
        if question is None:
            try:
                question = msgspec.convert(self._library.item(name, key), Question)
            except msgspec.ValidationError:
                return None
            if len(question.wrong) != 3:
                return None
        before = self._request.histories
        changed = {name: now for name, now in self._histories.items() if now != before.get(name)}
        return PickedQuestion(question, key, changed)


def _pack_of(key: str) -> str:
    return key.rpartition(PACK_SEPARATOR)[0]
