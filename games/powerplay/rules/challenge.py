"""The rules of a challenge, in which two pieces race to answer the same questions."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.powerplay.rules import courtyard
from games.powerplay.rules.handicaps import Handicap, gentlest
from games.powerplay.rules.match import DuelScore, Match, Piece, Reply
from games.powerplay.rules.warriors import God

WINNING_LEAD = 3
PARTY_WINNING_LEAD = 2
PARTY_QUESTIONS = 3
"""A Party duel is the best of this many."""
CHALLENGE_TIME_FRACTION = 0.8
"""The time allowed for a question, as a fraction of the time in the courtyard."""
MIN_STRENGTH_AFTER_CHALLENGE = 4


class Site(StrEnum):
    """Where a challenge is fought. Each shows a different contest, under the same rules."""

    CRAGS = "The crags of Olympus"
    CAVERNS = "The caverns of Hades"
    STRAITS = "The straits of Poseidon"


@dataclass
class Challenge:
    """A challenge in progress. Call `score_question` until there is a `loser`, then `finish`."""

    match: Match
    attacker: Piece
    defender: Piece
    score: DuelScore = field(default_factory=DuelScore)

    @property
    def takes_turns(self) -> bool:
        return self.score.takes_turns

    @property
    def site(self) -> Site:
        return list(Site)[self.score.site]

    @property
    def lead(self) -> int:
        """The attacker's lead in questions. Negative while the defender is ahead."""
        return self.score.lead

    @property
    def winning_lead(self) -> int:
        if self.score.is_sudden_death and not self.takes_turns:
            return 1
        return PARTY_WINNING_LEAD if self.match.party else WINNING_LEAD

    @property
    def answerers(self) -> list[int]:
        """The seats that the next question is for."""
        seats = [piece.seat for piece in self.pieces]
        return [seats[self.score.questions_asked % 2]] if self.takes_turns else seats

    @property
    def pieces(self) -> tuple[Piece, Piece]:
        return self.attacker, self.defender

    @property
    def question_grade(self) -> int:
        """The higher grade of the two pieces, not counting Zeus's, under the gentler handicap."""
        sides = self.match.sides
        grade = max(piece.grade for piece in self.pieces if sides[piece.seat].god is not God.ZEUS)
        handicaps = (sides[seat].handicap for seat in self.answerers if not sides[seat].computer)
        return gentlest(handicaps).question_grade(grade)

    def set_taking_turns(self, takes_turns: bool) -> None:
        """A head start is no use with alternate questions, so a Child then begins one ahead."""
        self.score.takes_turns = takes_turns
        if takes_turns and self.score.questions_asked == 0 and not self.match.party:
            attacker, defender = (self.match.sides[piece.seat].handicap for piece in self.pieces)
            self.score.lead = (attacker is Handicap.CHILD) - (defender is Handicap.CHILD)

    def opponent(self, piece: Piece) -> Piece:
        return self.defender if piece is self.attacker else self.attacker

    def score_question(self, first_reply: Reply | None) -> Piece | None:
        """Score a question, and return the piece that wins it, if either does.

        The first to answer wins if correct and loses if wrong. With no answer the stronger wins.
        """
        if first_reply is not None:
            first = self.attacker if first_reply.seat == self.attacker.seat else self.defender
            winner = first if first_reply.correct else self.opponent(first)
            if self.takes_turns:
                sign = -1 if first is self.attacker else 1
                self.score.seconds_ahead += sign * first_reply.race_seconds
        elif self.attacker.strength != self.defender.strength:
            winner = max(self.pieces, key=lambda piece: piece.strength)
        else:
            winner = None
        if winner is not None:
            self.score.lead += 1 if winner is self.attacker else -1
        self.score.questions_asked += 1
        for piece in self.pieces:
            piece.strength -= 1
        return winner

    def loser(self) -> Piece | None:
        """The piece that has lost, or None while the challenge goes on."""
        score, party = self.score, self.match.party is not None
        is_ahead = (score.lead, score.seconds_ahead if party else 0) > (0, 0)
        behind = self.defender if is_ahead else self.attacker
        # Alternate questions are one each, since a third would favour one player.
        out_of_questions = party and score.questions_asked >= PARTY_QUESTIONS - self.takes_turns
        exhausted = [piece for piece in self.pieces if piece.strength <= 0]
        if abs(score.lead) >= self.winning_lead or len(exhausted) == 2 or out_of_questions:
            return behind
        return exhausted[0] if exhausted else None

    def finish(self, loser: Piece) -> None:
        """Demote or eliminate the loser, and put the survivors back in the courtyard.

        Party eliminates nobody. Its loser goes back to its corner, so the same two do not duel on.
        """
        match, square = self.match, loser.square
        match.sides[self.opponent(loser).seat].record.duels_won += 1
        if match.party:
            loser.grade, loser.square = max(1, loser.grade - 1), self._square_near_home(loser.seat)
        elif loser.grade > 1:
            loser.grade -= 1
        else:
            match.pieces.remove(loser)
            match.sides[loser.seat].last_loss_round = match.round
        if loser is self.defender and match.piece_at(square) is None:
            self.attacker.square = square
        for piece in self.pieces:
            strength = max(MIN_STRENGTH_AFTER_CHALLENGE, piece.strength)
            piece.strength, piece.idle_turns = min(piece.warrior.strength, strength), 0

    def _square_near_home(self, seat: int) -> courtyard.Square:
        home = courtyard.START_SQUARES[seat][2]
        free = (square for square in courtyard.SQUARES if self.match.piece_at(square) is None)
        return min(free, key=lambda square: courtyard.distance(square, home))
