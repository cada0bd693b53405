"""Spoils good samples a little, so that a parser is tried well past its first line."""

import random
import re

import pytest

_ODD = (
    *"\"'[]{}=.,#/-\\:*\n\r\t \0“”\u00a0\ufeff\u2028²٣éßİ",
    *("", "0", "1", "-1", "00", "64", "255", "65536", "9" * 30, "9" * 5000, "1e999", "nan"),
    *("0x", "null", "true", '"""', "[[", "]]", "{}", "[]", "\\ud800", "\\u0000"),
)


def rounds(quick, long):
    """The same seeds each time, so that a failure can be run again."""
    return pytest.mark.parametrize("rounds", [quick, pytest.param(long, marks=pytest.mark.long)])


def mutants(samples, count, seed=0):
    dice = random.Random(seed)
    split = [re.findall(r"\d+|[A-Za-z_]+|.", sample, re.S) for sample in samples]
    for _ in range(count):
        pieces = list(dice.choice(split))
        for _ in range(dice.choice((1, 1, 1, 2, 3, 8))):
            _spoil(pieces, dice.choice(split), dice)
        yield "".join(pieces)


def _spoil(pieces, donor, dice):
    at, start = dice.randrange(len(pieces) + 1), dice.randrange(len(donor))
    old = pieces[at] if at < len(pieces) else ""
    alike = [piece for piece in donor if piece.isdigit() == old.isdigit() and piece.isalnum()]
    match dice.randrange(7):
        case 0:
            del pieces[at : at + dice.choice((1, 1, 2, 9))]
        case 1:
            pieces.insert(at, dice.choice(_ODD))
        case 2:
            pieces[at : at + 1] = [dice.choice(_ODD)]
        case 3:
            pieces[at:at] = donor[start : start + dice.choice((1, 2, 20))]
        case 4 if old:
            letters = list(old)
            letters[dice.randrange(len(old))] = dice.choice(dice.choice(donor))
            pieces[at] = "".join(letters)
        case _:
            pieces[at : at + 1] = [dice.choice(alike or donor)]
