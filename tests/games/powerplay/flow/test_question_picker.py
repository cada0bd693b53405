"""The order in which questions are asked, with and without packs."""

from itertools import cycle, product

import msgspec
import pytest

from games.kit.thinking import JobContext
from games.powerplay import questions
from games.powerplay.flow.question_picker import (
    QuestionRequest,
    count_packs,
    pick_attract_question,
    pick_question,
)
from games.powerplay.questions import Deck, Mix, Question, Subject, built_in
from games.powerplay.saves import QuestionHistory

BUILT_IN = built_in(Subject.SPORT, 2)
EVERY_SQUARE = list(product(Subject, (1, 2, 3, 4)))


class Cabinet:
    """A library, and the history that a cabinet keeps from game to game."""

    def __init__(self):
        self.shelves, self.histories, self.seed = {}, {}, 0

    def add(self, pack, count, shelf="sport-2"):
        for number in range(count):
            question = Question(f"{pack} {number}?", "a", ("b", "c", "d"))
            item = msgspec.to_builtins(question)
            self.shelves.setdefault(shelf, {})[f"{pack}:{question.digest()}"] = item
        return self

    def keys(self, shelf):
        return list(self.shelves.get(shelf, ()))

    def item(self, shelf, key):
        return self.shelves[shelf].get(key)

    def game(self, count, squares=((Subject.SPORT, 2),), **choices):
        """The texts of one game's questions."""
        texts, recent = [], []
        for number, (subject, grade) in zip(range(count), cycle(squares)):
            self.seed += 1
            request = QuestionRequest(
                subject, grade, self.seed, self.histories, number=number, recent=recent, **choices
            )
            picked = pick_question(JobContext(library=self), request)
            self.histories = self.histories | picked.histories
            if picked.pack:
                recent = [*(key for key in recent if key != picked.key), picked.key]
            texts.append(picked.question.text)
        return texts


def ours(texts, pack="family"):
    return [text for text in texts if text.startswith(pack)]


def test_no_question_repeats_until_all_have_been_asked():
    cabinet, size = Cabinet().add("pub", 30), len(BUILT_IN) + 30
    first, second = cabinet.game(size), cabinet.game(size)
    assert len(set(first)) == len(set(second)) == size
    assert first != second


def test_a_pack_added_during_a_pass_is_all_asked_before_anything_repeats():
    cabinet = Cabinet()
    before = cabinet.game(100)
    after = cabinet.add("late: night", 40).game(len(BUILT_IN) - 100 + 40)
    assert len({*before, *after}) == len(BUILT_IN) + 40


def test_questions_added_to_the_bank_do_not_make_a_stored_history_repeat(monkeypatch):
    cabinet = Cabinet()
    cabinet.histories = {"sport-2": QuestionHistory(7222883791105, {"": 754530271686})}
    with monkeypatch.context() as patch:
        patch.setattr(questions, "built_in", lambda subject, grade: BUILT_IN[:100])
        before = cabinet.game(60)
    after = cabinet.game(35)
    assert len({*before, *after}) == 95
    assert set(after) & {question.text for question in BUILT_IN[100:]}


@pytest.mark.parametrize("item", [None, {"text": 7}, {"text": "Q", "answer": "a", "wrong": []}])
def test_a_removed_or_damaged_question_is_skipped(item):
    cabinet = Cabinet().add("gone", 200)
    cabinet.shelves["sport-2"]["gone:not a digest"] = {}
    cabinet.item = lambda shelf, key: item
    for mix in Mix:
        assert set(cabinet.game(2, deck=Deck(mix))) <= {question.text for question in BUILT_IN}


def test_the_question_history_stays_small():
    cabinet = Cabinet().add("huge", 2000)
    cabinet.game(10)
    assert len(msgspec.json.encode(cabinet.histories)) < 100


@pytest.mark.parametrize("shelf", ["any-any", "general-2"])
def test_packs_often_asks_a_small_pack_once_through_in_every_game(shelf):
    cabinet = Cabinet().add("family", 20, shelf)
    cabinet.game(13, deck=Deck(Mix.PACKS_OFTEN))
    texts = cabinet.game(80, EVERY_SQUARE, deck=Deck(Mix.PACKS_OFTEN))
    assert len(ours(texts)) == 20 and len(set(texts)) == 80
    assert ours(texts[:40]) == texts[:40:2]


@pytest.mark.parametrize("shelf", ["any-any", "sport-any", "any-3", "general-2"])
def test_chosen_packs_alone_suit_any_square_and_repeat_only_when_all_are_asked(shelf):
    cabinet, deck = (
        Cabinet().add("family", 20, shelf).add("pub", 50),
        Deck(Mix.PACKS_ONLY, ("family",)),
    )
    cabinet.game(7, deck=deck)
    texts = cabinet.game(45, [*EVERY_SQUARE, (Subject.SPORT, 0)], deck=deck)
    assert ours(texts) == texts
    assert len(set(texts[:20])) == 20 and texts[20:40] == texts[:20]


def test_packs_alone_give_the_squares_subject_and_grade_while_they_have_it():
    cabinet = Cabinet().add("a", 3, "sport-2").add("b", 3, "sport-3").add("c", 3, "history-2")
    assert [text[0] for text in cabinet.game(9, deck=Deck(Mix.PACKS_ONLY))] == list("aaabbbccc")


def test_everything_asks_a_pack_with_no_subjects_on_any_square_without_repeating_it():
    asked = ours(Cabinet().add("family", 60, "any-any").game(64, EVERY_SQUARE))
    assert 8 < len(asked) == len(set(asked))


@pytest.mark.parametrize("mix", Mix)
def test_with_the_bank_off_only_packs_are_asked_unless_there_are_none(mix):
    choices = {"deck": Deck(mix, ("removed",)), "allows_built_in": False}
    assert len(ours(Cabinet().add("family", 3).game(8, EVERY_SQUARE, **choices))) == 8
    assert Cabinet().game(1, **choices)[0] in {question.text for question in BUILT_IN}


@pytest.mark.parametrize("mix", [Mix.EVERYTHING, Mix.PACKS_OFTEN])
def test_only_a_child_is_dealt_the_childrens_grade(mix):
    cabinet = Cabinet().add("family", 200, "any-0")
    childrens = {question.text for question in built_in(Subject.SPORT, 0)}
    for_child = cabinet.game(12, [(Subject.SPORT, 0)], deck=Deck(mix))
    for_adult = cabinet.game(12, [(Subject.SPORT, 1)], deck=Deck(mix))
    assert ours(for_child) and set(for_child) - set(ours(for_child)) <= childrens
    assert set(for_adult) <= {question.text for question in built_in(Subject.SPORT, 1)}


def test_packs_are_counted_over_all_their_shelves():
    cabinet = Cabinet().add("b: c", 2, "any-any").add("a", 3).add("a", 1, "history-4")
    assert count_packs(JobContext(library=cabinet)) == {"a": 4, "b: c": 2}


def test_attract_mode_gives_away_no_real_question():
    for subject in Subject:
        real = {q.text for grade in questions.BUILT_IN_GRADES for q in built_in(subject, grade)}
        requests = (QuestionRequest(subject, 1, seed) for seed in range(30))
        shown = {pick_attract_question(JobContext(), each).question.text for each in requests}
        assert len(shown) == 3 and not shown & real
