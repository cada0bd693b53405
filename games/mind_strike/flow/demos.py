"""Attract mode's matches, which begin late enough to end in a win. See data/demos.txt."""

import random
from importlib.resources import files

from games.mind_strike.ai import strategy
from games.mind_strike.ai.speed_moves import Reflex
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.rules import built_in_boards
from games.mind_strike.saves import AiPlayer, MatchRecord, Options, Variant


def matches(variant: Variant) -> list[MatchRecord]:
    return [_match(variant, line) for line in _lines(variant)]


def random_match(variant: Variant, rng: random.Random) -> MatchRecord:
    return _match(variant, rng.choice(_lines(variant)))


def _lines(variant: Variant) -> list[str]:
    text = (files("games.mind_strike") / "data" / "demos.txt").read_text("utf-8")
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return [line for line in lines if ("speed" in line) == (variant is Variant.SPEED)]


def _match(variant: Variant, line: str) -> MatchRecord:
    # With no luck in their choices, Max and Gus always play each ending in the same way.
    mind = dict(strategy.with_number(strategy.DEFAULT_MIND, Setting.RANDOM, 1, 0))
    minds = dict.fromkeys((AiPlayer.MAX, AiPlayer.GUS), mind)
    options = Options(variant, players=0, reflex=Reflex.SHARP, minds=minds)
    number, _, fen = line.partition(" ")
    return MatchRecord(options, built_in_boards.load(int(number)).name, False, fen)
