"""The state of a game, and the rules of the courtyard: moves, wisdom, turns and winning."""

import random
from collections.abc import Sequence
from enum import StrEnum

import msgspec

from games.powerplay.questions import Deck
from games.powerplay.rules import courtyard
from games.powerplay.rules.courtyard import Square
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.warriors import FAMILIES, TOP_GRADE, God, Warrior, warrior

SEAT_NAMES = ("Blue", "Red", "Green", "Yellow")
"""A seat is a player's index in the order of play, from 0."""
ARMY_SIZE = 4
ANSWER_SECONDS = {1: 10.0, 2: 7.5, 3: 5.0, 4: 2.5}
"""The time allowed for a question, by level."""
MAX_WISDOM_PER_ANSWER = 10
MUTATION_COST = 25
"""In wisdom."""
SHORT_GAME_ROUNDS = 15
IRRITATION_CHANCE = 0.25
"""The probability, each turn, that a piece which has been idle too long moves by itself."""


class Piece(msgspec.Struct, eq=False):
    """A warrior on the board."""

    seat: int
    family: God
    grade: int
    square: Square
    strength: int
    wisdom: int = 0
    idle_turns: int = msgspec.field(default=0, name="idle")
    """How many turns its player has had since it last did anything."""

    @classmethod
    def create(cls, seat: int, family: God, grade: int, square: Square) -> "Piece":
        """A piece at full strength."""
        return cls(seat, family, grade, square, warrior(family, grade).strength)

    @property
    def warrior(self) -> Warrior:
        return warrior(self.family, self.grade)

    @property
    def can_mutate(self) -> bool:
        return self.grade < TOP_GRADE and self.wisdom >= MUTATION_COST

    def mutate(self) -> None:
        """Spend wisdom to go up one grade."""
        self.wisdom -= MUTATION_COST
        self.grade += 1


class Reply(msgspec.Struct, frozen=True):
    """A player's answer to a question."""

    seat: int
    time_used: float
    """As a fraction of the time allowed."""
    correct: bool
    seconds: float = 0.0
    """From when the answers could be given."""
    head_start_seconds: float = 0.0
    direction: int = 0
    """Which of the four answers it was."""

    @property
    def race_seconds(self) -> float:
        """The time that counts when answers are compared."""
        return self.seconds - self.head_start_seconds


class Record(msgspec.Struct):
    """One player's figures in a game, for the podium."""

    asked: int = 0
    right: int = 0
    fastest_seconds: float | None = None
    """The quickest right answer."""
    streak: int = 0
    best_streak: int = 0
    duels_won: int = 0
    steals: int = 0

    def add(self, reply: Reply | None) -> None:
        """Count one question, and the player's answer if there was one."""
        self.asked += 1
        if reply is None or not reply.correct:
            self.streak = 0
            return
        self.right += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        if reply.seconds:
            self.fastest_seconds = min(reply.seconds, self.fastest_seconds or reply.seconds)


class Side(msgspec.Struct):
    """One player, human or computer."""

    god: God
    computer: bool = False
    device: str = ""
    """The name of the player's input device. Empty for any."""
    lost_turn: bool = False
    """An irritated piece used up this player's last turn."""
    last_attack_round: int = msgspec.field(default=0, name="attacked_in")
    wisdom_earned: int = msgspec.field(default=0, name="earned")
    """The total over all its pieces, including what they have spent."""
    handicap: Handicap = Handicap.ADULT
    team: int | None = None
    """0 or 1, in a Party of two teams."""
    points: int = 0
    """Only Party has points."""
    record: Record = msgspec.field(default_factory=Record)
    last_loss_round: int = 0
    """When it last lost a piece, which ranks the players who are out."""
    families: tuple[God, ...] = ()
    """The army that it began with, for a rematch."""

    @property
    def name(self) -> str:
        return self.god.title()


class Stage(StrEnum):
    """The parts of a turn, in order."""

    CHOOSE = "choose"
    QUESTION = "question"
    MOVE = "move"
    DUEL = "duel"
    OVER = "over"


class DuelScore(msgspec.Struct):
    """How far a duel has got."""

    site: int = 0
    """An index in `challenge.Site`."""
    lead: int = 0
    """The attacker's lead in questions. Negative while the defender is ahead."""
    questions_asked: int = 0
    is_sudden_death: bool = False
    takes_turns: bool = False
    """The two have one control between them, and answer alternate questions."""
    seconds_ahead: float = 0.0
    """How much quicker the attacker has been, when the two answer alternate questions."""
    bets: dict[int, int] = {}
    """For each player who has no control in a Party duel, the seat that they back."""


class Turn(msgspec.Struct):
    """A turn in progress. It is saved as each result is shown, so that none can be undone."""

    position: str
    """The position in which it began."""
    stage: Stage = Stage.CHOOSE
    square: Square | None = None
    """Where the chosen piece stands. After a steal it is another player's."""
    target: Square | None = None
    """Where it is going, once that is decided."""
    has_mutated: bool = False
    deals: int = 0
    """How many times the open question has been dealt."""
    duel: DuelScore = msgspec.field(default_factory=DuelScore)


class PartyClock(msgspec.Struct):
    """The length of a Party game, and how much of it has gone."""

    minutes: int
    seconds_played: float = 0.0
    has_extra_round: bool = False


class Match(msgspec.Struct):
    """The whole state of one game. It is also the format of a saved game."""

    sides: list[Side]
    """By seat."""
    pieces: list[Piece]
    level: int = 1
    last_round: int | None = None
    """Set only for a short game."""
    mover: int = 0
    """The seat whose turn it is."""
    round: int = 1
    can_set_high_score: bool = msgspec.field(default=False, name="honest")
    """True if it began from the starting position."""
    party: PartyClock | None = None
    """None in Classic, the manual's game."""
    turn: Turn | None = None
    """None between turns."""
    first_seat: int = 0
    """The seat that begins each round. A rematch moves it on."""
    deck: Deck = Deck()
    questions_dealt: int = 0
    pack_questions_dealt: list[str] = []
    """The library keys of the latest, oldest first, so that a small pack repeats last."""

    @classmethod
    def create(
        cls,
        sides: list[Side],
        level: int = 1,
        short: bool = False,
        armies: Sequence[Sequence[God]] = (),
        party_minutes: int | None = None,
    ) -> "Match":
        """The starting position.

        `armies` gives the family of each piece for the first seats. The rest get the default.
        """
        armies = [*armies, *(_default_army(side.god) for side in sides[len(armies) :])]
        for side, army in zip(sides, armies, strict=True):
            side.families = tuple(army)
        starts = courtyard.PARTY_START_SQUARES if party_minutes else courtyard.START_SQUARES
        pieces = [
            Piece.create(seat, family, TOP_GRADE if side.god is God.ZEUS else 1, square)
            for seat, side in enumerate(sides)
            for family, square in zip(armies[seat], starts[seat], strict=False)
        ]
        if party_minutes:
            return cls(sides, pieces, level, party=PartyClock(party_minutes))
        last_round = SHORT_GAME_ROUNDS if short else None
        return cls(sides, pieces, level, last_round, can_set_high_score=True)

    def fresh_copy(self, first_seat: int) -> "Match":
        """The same players and settings, in the starting position."""
        sides = [
            Side(side.god, side.computer, side.device, handicap=side.handicap, team=side.team)
            for side in self.sides
        ]
        armies = [side.families or _default_army(side.god) for side in self.sides]
        minutes = self.party.minutes if self.party else None
        match = Match.create(sides, self.level, self.last_round is not None, armies, minutes)
        match.deck, match.first_seat, match.mover = self.deck, first_seat, first_seat
        return match

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, side in enumerate(self.sides) if not side.computer]

    def army(self, seat: int) -> list[Piece]:
        """A player's surviving pieces."""
        return [piece for piece in self.pieces if piece.seat == seat]

    def allies(self, seat: int) -> list[int]:
        """The seats that win or lose with this one, itself included."""
        team = self.sides[seat].team
        if team is None:
            return [seat]
        return [other for other, side in enumerate(self.sides) if side.team == team]

    def last_used(self, seat: int) -> Piece:
        """The piece of a player that has been idle for the shortest time."""
        return min(self.army(seat), key=lambda piece: piece.idle_turns)

    def piece_at(self, square: Square) -> Piece | None:
        return next((piece for piece in self.pieces if piece.square == square), None)

    def legal_moves(self, piece: Piece) -> list[Square]:
        """The adjacent squares that are empty or hold an opponent's piece."""
        allies = self.allies(piece.seat)
        own = {other.square for other in self.pieces if other.seat in allies}
        return [square for square in courtyard.neighbours(piece.square) if square not in own]

    def teleport(self, piece: Piece, rng: random.Random) -> None:
        """Move a piece to a random free teleport, which may be the one that it is on."""
        free = [square for square in courtyard.TELEPORTS if self.piece_at(square) in (None, piece)]
        piece.square = rng.choice(free)

    def add_wisdom(self, piece: Piece, wisdom: int) -> None:
        piece.wisdom += wisdom
        self.sides[piece.seat].wisdom_earned += wisdom

    def pick_irritated_piece(self, rng: random.Random) -> Piece | None:
        """Decide whether an idle piece moves by itself this turn, and return it if so.

        This never happens in Party, to Zeus, or to any player on two turns in a row.
        """
        side = self.sides[self.mover]
        exempt, side.lost_turn = side.lost_turn or side.god is God.ZEUS, False
        if exempt or self.party:
            return None
        for piece in self.army(self.mover):
            irritated = piece.idle_turns > piece.warrior.patience_turns
            if irritated and self.legal_moves(piece) and rng.random() < IRRITATION_CHANCE:
                side.lost_turn = True
                piece.idle_turns = 0
                return piece
        return None

    def end_turn(self) -> None:
        """Pass the turn to the next player who has pieces, and restore some of their strength."""
        self.turn = None
        for piece in self.army(self.mover):
            piece.idle_turns += 1
        count = len(self.sides)
        for step in range(1, count + 1):
            next_seat = (self.mover + step) % count
            self.round += next_seat == self.first_seat
            if self.army(next_seat):
                break
        self.mover = next_seat
        for piece in self.army(next_seat):
            piece.strength = min(piece.warrior.strength, piece.strength + piece.warrior.recovery)

    def total_grades(self, seat: int) -> int:
        return sum(piece.grade for piece in self.army(seat))

    @property
    def has_zeus(self) -> bool:
        return any(side.god is God.ZEUS for side in self.sides)

    def standing(self, seat: int) -> int:
        """The number that decides a game which ends with several players still in.

        In Party it is points, and in Classic the total of grades. Zeus begins with more grades, so
        against him it is the grades gained since the start, which may be negative.
        """
        if self.party:
            return sum(self.sides[ally].points for ally in self.allies(seat))
        start_grade = TOP_GRADE if self.sides[seat].god is God.ZEUS else 1
        return self.total_grades(seat) - self.has_zeus * ARMY_SIZE * start_grade

    def ranking_key(self, seat: int) -> tuple[bool, int, float]:
        """Ranks players who are still in by `standing`, then wisdom. Zeus wins any tie."""
        if not (army := self.army(seat)):
            return False, self.sides[seat].last_loss_round, 0
        wisdom = 0 if self.party else sum(piece.wisdom for piece in army)
        is_zeus = self.sides[seat].god is God.ZEUS
        return True, self.standing(seat), float("inf") if is_zeus else wisdom

    def leaders(self) -> list[int]:
        """The seats that would win if the game ended now."""
        keys = [self.ranking_key(seat) for seat in range(len(self.sides))]
        return [seat for seat, key in enumerate(keys) if key == max(keys)]

    def winners(self) -> list[int]:
        """The winning seats, or an empty list while the game goes on.

        Apart from a team, there can be a tie only if the game ends with several players still in.
        """
        seats = sorted({piece.seat for piece in self.pieces})
        if len(seats) == 1:
            return seats
        out_of_turns = self.last_round is not None and self.round > self.last_round
        # Once every human is out, nobody wants to watch the computer players finish the game.
        humans_out = self.human_seats and not set(self.human_seats) & set(seats)
        return self.leaders() if out_of_turns or humans_out else []

    def score(self, seat: int) -> int:
        """A winner's high score. It counts wisdom per round, so a longer game earns no more."""
        wisdom_points = 100 * self.sides[seat].wisdom_earned // self.round
        return self.level * (wisdom_points + 50 * self.total_grades(seat))


def wisdom_for(time_used: float) -> int:
    """The reward for a right answer that took this fraction of the time."""
    return max(1, MAX_WISDOM_PER_ANSWER - int(time_used * MAX_WISDOM_PER_ANSWER))


def _default_army(god: God) -> Sequence[God]:
    return FAMILIES if god is God.ZEUS else [god] * ARMY_SIZE
