"""Games between levels, and against a simulated novice, to measure their strength."""

import random
import time

from games.kit import matches
from games.tic_tac_toe_3d.ai.levels import Level
from games.tic_tac_toe_3d.ai.player import choose
from games.tic_tac_toe_3d.rules import Position, Side, cells_of, open_cells, open_rows

NOVICE_BLOCK_CHANCE = 0.5


class Novice:
    """A simulated beginner, who extends their own best row and overlooks half of all threes."""

    def move(self, position: Position, rng: random.Random) -> int:
        mine, theirs = position.mine, position.theirs
        threats = open_cells(theirs, mine, 3)
        if threats and not open_cells(mine, theirs, 3) and rng.random() < NOVICE_BLOCK_CHANCE:
            return rng.choice(list(cells_of(threats)))
        best_rows = next(filter(None, (open_rows(mine, theirs, n) for n in (3, 2, 1, 0))), [])
        cells = rng.choice(best_rows) & position.empty if best_rows else position.empty
        return rng.choice(list(cells_of(cells)))


def play_match(
    player: Level | Novice,
    opponent: Level,
    games: int,
    seed: int = 0,
    move_seconds: list[float] | None = None,
) -> matches.MatchScore:
    """Each moves first in half of the games. `move_seconds` collects the player's CPU times."""

    def play_game(pair: int, moves_first: bool, rng: random.Random) -> int:
        position = Position(turn=Side.X if moves_first else Side.O)
        while not position.over:
            our_turn, started = position.turn is Side.X, time.process_time()
            position = position.play(_move(player if our_turn else opponent, position, rng))
            if our_turn and move_seconds is not None:
                move_seconds.append(time.process_time() - started)
        return {Side.X: 1, Side.O: -1, None: 0}[position.winner]

    return matches.play_match(play_game, games, seed)


def _move(player: Level | Novice, position: Position, rng: random.Random) -> int:
    if isinstance(player, Novice):
        return player.move(position, rng)
    return choose(position, player, rng).cell
