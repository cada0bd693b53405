"""The games and duels that the benchmark and the tests simulate."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from games.kit.host import Host, Setup
from games.kit.thinking import InlineThinker, Thinker
from games.powerplay.flow.context import GameContext
from games.powerplay.flow.turn import play_turn
from games.powerplay.questions import Deck
from games.powerplay.rules import notation, party
from games.powerplay.rules.match import Match, PartyClock, Side, Stage, Turn
from games.powerplay.rules.warriors import FAMILIES, GRADES, TOP_GRADE, God, warrior
from games.powerplay.tools.simulation import ADULT, CHILD, Evening, Person, Table, sticks

FOUR_ADULTS = (ADULT,) * 4
FAMILY = (ADULT, CHILD, ADULT, CHILD)
"""Two parents and two children."""


def play_computer_game(seed: int) -> Match:
    """Play a Classic game between four computer gods, in shuffled seats, to its end."""
    host = Host("powerplay", Setup(seed), InlineThinker())
    sides = [Side(god, computer=True) for god in host.random.sample(FAMILIES, len(FAMILIES))]
    context = GameContext(host, Match.create(sides))
    while not context.match.winners():
        list(play_turn(context))
    return context.match


def party_table(
    seed: int,
    people: Sequence[Person] = FOUR_ADULTS,
    controls: int = 4,
    minutes: int = party.STANDARD_MINUTES,
    teams: bool = False,
    deck: Deck | None = None,
    thinker: Thinker | None = None,
) -> Table:
    """A Party game at level 1, ready to play."""
    sides = [Side(FAMILIES[seat], team=seat % 2 if teams else None) for seat in range(len(people))]
    match = Match.create(sides, party_minutes=minutes)
    match.deck = deck or match.deck
    return Table(match, people, sticks(controls), seed, thinker)


PARTY_TABLES: dict[str, Callable[[int], Table]] = {
    "four adults on four sticks": party_table,
    "four adults on two sticks": partial(party_table, controls=2),
    "two teams on two sticks": partial(party_table, controls=2, teams=True),
    "two adults and two children on four sticks": partial(party_table, people=FAMILY),
    "two adults and two children on two sticks": partial(party_table, people=FAMILY, controls=2),
    "four adults on one stick": partial(party_table, controls=1),
    "two adults and two children on one stick": partial(party_table, people=FAMILY, controls=1),
}
"""Each kind of table that Party is measured with, as a function of the seed."""


def play_classic(seed: int, people: int, computers: int, short: bool) -> Evening:
    """A Classic game at level 1 for adults with a stick each. One alone plays Zeus."""
    sides = [Side(FAMILIES[seat], computer=seat >= people) for seat in range(people + computers)]
    sides += [Side(God.ZEUS, computer=True)] * (len(sides) == 1)
    return Table(Match.create(sides, short=short), [ADULT] * people, sticks(people), seed).play()


def child_wins_duel(
    seed: int, is_party: bool, level: int = 1, controls: int = 2, handicap: bool = True
) -> bool:
    """Whether a child beats an adult, with equal grades and each attacking half of the time.

    The child is right 75% of the time in 2.5 to 6 s, and the adult 90% in 1.5 to 3.5 s.
    Both read as they do in a whole game.
    """
    rng = random.Random(seed)
    grade = rng.choice(GRADES)
    names = [warrior(rng.choice(FAMILIES), grade).name for _ in range(2)]
    match = notation.read(f"apollo {names[0]}@d4 / hermes {names[1]}@d5 / {1 + seed % 2}")
    match.level, match.party = level, PartyClock(party.STANDARD_MINUTES) if is_party else None
    child, adult = _with_accuracy(CHILD, 0.75), _with_accuracy(ADULT, 0.9)
    child = child if handicap else replace(child, handicap=ADULT.handicap)
    return _first_seat_wins_duel(match, [child, adult], controls, seed)


def player_beats_zeus(seed: int, accuracy: float) -> bool:
    """Whether a player's grade 1 piece beats one of Zeus's at level 1, answering in 2 to 6 s."""
    rng = random.Random(seed)
    attacker = warrior(rng.choice(FAMILIES), 1).name
    defender = warrior(rng.choice(FAMILIES), TOP_GRADE).name
    match = notation.read(f"apollo {attacker}@d4 / zeus {defender}@d5 / 1")
    person = replace(_with_accuracy(ADULT, accuracy), answer_seconds=(2, 6))
    return _first_seat_wins_duel(match, [person], 1, seed)


def _with_accuracy(person: Person, accuracy: float) -> Person:
    return replace(person, accuracy=(accuracy,) * len(person.accuracy))


def _first_seat_wins_duel(match: Match, people: list[Person], controls: int, seed: int) -> bool:
    attacker, defender = match.pieces[match.mover], match.pieces[1 - match.mover]
    match.turn = Turn(notation.write(match), Stage.DUEL, attacker.square, defender.square)
    evening = Table(match, people, sticks(controls), seed).play(one_turn=True)
    return evening.match.sides[0].record.duels_won == 1
