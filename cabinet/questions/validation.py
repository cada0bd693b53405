"""Decides whether a parsed question can be played, and tidies its text."""

import re
from collections.abc import Sequence

import msgspec

from cabinet.questions.cleanup import clean, quoted, strip_option_labels
from cabinet.questions.limits import MAX_CELL_CHARACTERS
from cabinet.questions.markup import MEDIA
from cabinet.questions.records import RawQuestion, SkippedQuestion
from games.kit import system_fonts
from games.powerplay.questions import MAX_ANSWER_LENGTH, MAX_QUESTION_LENGTH, Question
from games.powerplay.view import tablet

_SHORT_ANSWER_CHARACTERS = 50
"""An answer no longer than this always fits on the tablet, so it need not be measured."""
_QUESTION_NUMBER = re.compile(
    r"(?:Q|Question )\d{1,6} ?[.):] ?|\d{1,6}(?:[.:] |\) ?)", re.IGNORECASE
)
_NAMES_PLACES = re.compile(
    r"(all|none|both|neither|either|any|each|one|two|some)( \w+){0,4} (above|below)"
    r"( (options|answers|choices|are \w+|is \w+))?"
    r"|((all|none|both|neither|either) (of )?)?the (above|preceding|previous \w+s)"
    r"|((both|either|neither) (of )?)?the (first|last) (two|three)( options| answers)?"
    r"|.*\b(las anteriores|oben ?genannten|ci-dessus|powyższych)",
    re.IGNORECASE,
)
_NAMES_LABELS = re.compile(
    r"(?P<before>(?:both|neither|either|only|all of) )?(?P<noun>(?:options?|answers?|choices?) )?"
    r"(?P<labels>\(?\w\)?(?:(?:, ?|,? (?:and|n?or) | ?& ?)\(?\w\)?)*)"
    r"(?P<after> only| are (?:both )?(?:correct|right|true))?",
    re.IGNORECASE,
)


def to_question(record: RawQuestion) -> Question | SkippedQuestion:
    """The playable question, still with no subject or grade, or the reason why there is none."""
    if max(map(len, (record.text, *record.options))) > MAX_CELL_CHARACTERS:
        why = f"it has a text of over {MAX_CELL_CHARACTERS:,} characters"
        return SkippedQuestion(record.where, why)
    text, options = clean(record.text), strip_option_labels([*map(clean, record.options)])
    correct = {options[i] for i in record.correct_indexes} - {""}
    options = [option for option in options if option]
    if reason := _why_unplayable(text, options, correct) or _why_undrawable(text, options):
        return SkippedQuestion(record.where, reason)
    (answer,) = correct
    return Question(text, answer, tuple(option for option in options if option != answer))


def strip_question_numbers(questions: list[Question]) -> None:
    """Remove "1. " and the like if most questions have them, unlike "1. FC Köln plays where?"."""
    if 2 * sum(bool(_QUESTION_NUMBER.match(q.text)) for q in questions) > len(questions):
        for i, question in enumerate(questions):
            if (number := _QUESTION_NUMBER.match(question.text)) and question.text[number.end() :]:
                questions[i] = msgspec.structs.replace(question, text=question.text[number.end() :])


def _why_unplayable(text: str, options: list[str], correct: set[str]) -> str | None:
    if any(MEDIA in part for part in (text, *options)):
        return "it has a picture, sound or video, which cannot be shown"
    if not text:
        return "it has no question"
    if len(options) != 4:
        return f"it has {len(options)} option{'s' * (len(options) != 1)}, and needs four"
    if len(set(options)) < 4:
        return f"the option {quoted(max(options, key=options.count))} appears twice"
    if len(correct) != 1:
        return "more than one answer is right" if correct else "no answer is marked as right"
    if len(text) > MAX_QUESTION_LENGTH:
        return f"the question has {len(text)} characters, and the limit is {MAX_QUESTION_LENGTH}"
    for option in options:
        if len(option) > MAX_ANSWER_LENGTH or (
            len(option) > _SHORT_ANSWER_CHARACTERS and not tablet.answer_fits(option)
        ):
            return f"the option {quoted(option)} is too long to display"
        if _NAMES_PLACES.fullmatch(option.rstrip(".!")):
            return (
                f"the option {quoted(option)} names others by place, but they are shuffled; "
                'write "All of these" or "None of these"'
            )
        if _names_labels(option, options):
            return f"the option {quoted(option)} names others by letter, but they are shuffled"
    return None


def _names_labels(option: str, options: Sequence[str]) -> bool:
    """Whether an option such as "A and B" means other options, and not vitamins or blood groups."""
    found = _NAMES_LABELS.fullmatch(option.rstrip("."))
    if not found or len(option) < 3:
        return False
    labels = re.findall(r"\b\w\b", found["labels"].lower())
    are_letters = set(labels) <= set("abcd")
    if not (are_letters or set(labels) <= set("1234")) or labels != sorted(set(labels)):
        return False
    if len(labels) == 1 and not (found["before"] or found["after"]):
        return False
    if found["noun"] or (are_letters and found["before"] and len(labels) > 1):
        return True
    # "1,2" is a decimal number. Beside options that are letters or numbers too, it is an answer.
    same_kind = r"\b([A-Z]\d*|AB)\b(?! (?!and |or |only)\w)" if are_letters else r"\d"
    others = [other for other in options if len(other) < 3 or not _NAMES_LABELS.fullmatch(other)]
    is_list = are_letters or " " in option
    return is_list and sum(not re.search(same_kind, other) for other in others) > 1


def _why_undrawable(text: str, options: Sequence[str]) -> str | None:
    if not (characters := system_fonts.undrawable(" ".join((text, *options)))):
        return None
    packages = " ".join(system_fonts.packages_for(characters))
    advice = f"; run `sudo apt install {packages}`, and import it again" if packages else ""
    return f"no installed font has {quoted(characters, 8)} (U+{ord(characters[0]):04X}){advice}"
