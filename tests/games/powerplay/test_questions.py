"""The built-in questions, and whether they fit on the tablet."""

from collections import Counter

import pytest

from games.kit import font, lettering
from games.powerplay.flow.context import Tablet
from games.powerplay.questions import (
    BUILT_IN_GRADES,
    CHILD_GRADE,
    MAX_QUESTION_LENGTH,
    Subject,
    built_in,
    for_attract_mode,
)
from games.powerplay.view import tablet

SUBJECTS_AND_GRADES = [(subject, grade) for subject in Subject for grade in BUILT_IN_GRADES]


def fits_in_large_font(text, area):
    wrapped = tablet.wrap_to_fit(text, area)
    widest = max(lettering.width(line, wrapped.size) for line in wrapped.lines)
    complete = " ".join(wrapped.lines) == text and font.covers(text)
    return complete and wrapped.size == 2 and wrapped.height <= area[1] and widest <= area[0]


@pytest.mark.parametrize(("subject", "grade"), SUBJECTS_AND_GRADES)
def test_each_subject_and_grade_has_enough_questions_and_all_fit_the_tablet(subject, grade):
    assert len(built_in(subject, grade)) >= (75 if grade == CHILD_GRADE else 150)
    for question in built_in(subject, grade) + for_attract_mode(subject):
        options = {question.answer, *question.wrong}
        assert len(options) == len(question.wrong) + 1 == 4, question
        assert fits_in_large_font(question.text, tablet.QUESTION_AREA), question
        for option in options:
            assert len(option) <= 20 and fits_in_large_font(option, tablet.ANSWER_AREA), question


def test_no_question_is_built_in_twice():
    texts = [(q.text.casefold(), q.answer) for pair in SUBJECTS_AND_GRADES for q in built_in(*pair)]
    assert len(set(texts)) == len(texts) >= 3125


@pytest.mark.parametrize("subject", Subject)
def test_childrens_questions_are_short(subject):
    for question in built_in(subject, CHILD_GRADE):
        assert len(question.text.split()) <= 12, question


@pytest.mark.parametrize(("subject", "grade"), SUBJECTS_AND_GRADES)
def test_choosing_the_longest_or_shortest_option_is_little_better_than_chance(subject, grade):
    wins = Counter()
    for question in built_in(subject, grade):
        lengths = [len(option) for option in (question.answer, *question.wrong)]
        for choose in (min, max):
            if choose(lengths) == lengths[0]:
                wins[choose.__name__] += 1 / lengths.count(lengths[0])
    assert max(wins.values()) < 0.4 * len(built_in(subject, grade)), wins


def test_a_packs_longest_question_makes_the_tablet_taller_and_stays_on_screen():
    text = ("WOMBAT MEMO " * 99)[:MAX_QUESTION_LENGTH]
    usual, tall = (tablet.top_edge(Tablet(Subject.SPORT, 1, words)) for words in ("Why?", text))
    assert 60 < tall < usual
    assert (
        tablet.wrap_to_fit(text, tablet.QUESTION_AREA).height
        <= tablet.QUESTION_AREA[1] + usual - tall
    )
