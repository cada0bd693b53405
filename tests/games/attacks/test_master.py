import random
from array import array
from dataclasses import replace

import pytest

from games.attacks.ai import master, network
from games.attacks.ai.evaluation import PROVED
from games.attacks.ai.levels import Level
from games.attacks.ai.player import Budget, ComputerPlayer
from games.attacks.rules import boards
from games.attacks.rules.notation import START, read_fen
from games.attacks.rules.position import Move
from games.attacks.rules.squares import FAR, SQUARES, coordinates, square_at, squares_in
from games.attacks.tools import ladder
from tests.kernels import import_uncompiled


def game(name, seed=0):
    """Every position but the last."""
    return list(ladder.play_game(boards.built_in()[name], *[ladder.beginner] * 2, seed))[:-1]


def sides(position):
    return position.mine, position.theirs, position.blocks


def searched(position, depth, kernel=master, nodes=1 << 40, **options):
    player = kernel.Master(network.load_default(), 12, **options)
    player.begin(position, nodes, bool, salt=1234)
    for plies in range(1, depth + 1):
        player.deepen(plies)
    return player


def reference_score(weights, mine, theirs, blocks):
    """The network as `network` describes it, with none of the kernel's tricks."""

    def cell(file, rank):
        if not (0 <= file < 7 and 0 <= rank < 7):
            return 3
        bit = 1 << 7 * rank + file
        return 3 if blocks & bit else 2 if theirs & bit else 1 if mine & bit else 0

    def clipped(total):
        return max(0, min(network.CEILING, total))

    def dot(units, numbers, start):
        return sum(unit * numbers[start + place] for place, unit in enumerate(units))

    def first_layer(rows):
        return [clipped(sum(weights.rows[row * width + j] for row in rows)) for j in range(width)]

    width, second = network.WIDTH, network.SECOND
    phase, lead = 49 - (mine | theirs | blocks).bit_count(), mine.bit_count() - theirs.bit_count()
    rows = []
    for square in SQUARES:
        rank, file = divmod(square, 7)
        patch = [cell(file + across, rank + up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
        jumps = [
            patch[4] != 3 and code not in patch and bool(FAR[square] & side)
            for code, side in ((1, mine), (2, theirs))
        ]
        row = weights.index[sum(c << 2 * place for place, c in enumerate(patch))]
        rows.append(row + jumps[0] + 2 * jumps[1])
    quadrants = [
        [network.QUADRANT_BIAS, *(rows[corner + 7 * y + x] for y in range(4) for x in range(4))]
        for corner in (0, 3, 21, 24)
    ]
    first = first_layer([*rows, phase, network.PHASES + 49 + lead])
    first += map(sum, zip(*map(first_layer, quadrants), strict=True))
    layer = weights.second[phase // network.PHASES_PER_STAGE * second * (len(first) + 1) :]
    sums = [dot(first, layer, i * len(first)) // network.WEIGHT_ONE for i in range(second)]
    units = first + [clipped(s + layer[second * len(first) + i]) for i, s in enumerate(sums)]
    value = dot(units, weights.output, phase * len(units)) * network.ODDS
    return value // (network.ONE * network.WEIGHT_ONE) + network.LEAD_VALUE * lead


def test_the_kernel_computes_the_network_as_it_is_described():
    player = master.Master(network.load_default(), 1)
    for position in game("Open Field")[::9] + game("Orchard")[::9]:
        expected = reference_score(network.load_default(), *sides(position))
        assert player.evaluate(*sides(position)) == expected


def test_a_position_is_worth_the_same_however_it_is_turned():
    def moved(bits, flip):
        places = map(coordinates, squares_in(bits))
        return sum(1 << square_at(row, column if flip else 6 - column) for column, row in places)

    player = master.Master(network.load_default(), 1)
    for position in game("Two Rooms")[5::9]:
        value = player.evaluate(*sides(position))
        for flip in (False, True):
            assert player.evaluate(*(moved(bits, flip) for bits in sides(position))) == value


def test_the_kernel_gives_the_same_answers_compiled_and_plain():
    source = import_uncompiled("games.attacks.ai.master")
    for position in [game("Open Field")[12], *game("Lagoon")[::-25]]:
        one, other = (searched(position, 5, k, nodes=150, margin=100) for k in (source, master))
        assert (one.move, one.value, one.nodes) == (other.move, other.value, other.nodes)


def test_what_it_calls_proved_the_exact_search_confirms():
    exact, results = ComputerPlayer(Level.VERY_GOOD, random.Random(0)), set()
    for seed, name in enumerate(boards.built_in()):
        for position in game(name, seed)[-6:]:
            player = searched(position, 6)
            plies = -abs(player.value) % 100
            if abs(player.value) > PROVED and plies <= 6:
                search = exact.search(position, Budget(6), bool)
                truth = search.score(position, plies, -PROVED - 1, PROVED + 1)
                assert abs(truth) > PROVED
                assert (truth > 0) == (player.value > 0)
                results.add(truth > 0)
    assert results == {True, False}


def test_a_table_kept_from_other_boards_never_brings_an_illegal_move():
    player = master.Master(network.load_default(), 2)
    for position in game("Keystone")[::3] + game("Dice")[::3]:
        player.begin(position, 300, bool)
        for depth in range(1, 5):
            player.deepen(depth)
        move = Move(*divmod(player.move, 64)) if player.move >= 0 else Move(-1, -1)
        assert move in position.moves()


def test_it_stops_near_its_allowance_of_nodes():
    *_, last = ComputerPlayer(Level.MASTER, random.Random(0)).search_results(
        read_fen(START), Budget(nodes=999)
    )
    assert 999 <= last.nodes < 1100


def test_its_games_vary_from_seed_to_seed():
    players = (ComputerPlayer(Level.MASTER, random.Random(seed)) for seed in range(12))
    assert len({player.choose(read_fen(START), Budget(depth=3)) for player in players}) > 1


def test_the_weights_survive_a_round_trip():
    weights = network.load_default()
    data = weights.to_bytes()
    assert network.Network.from_bytes(data) == weights
    assert len(data) < 3_000_000


def test_an_incomplete_weights_file_is_refused():
    load_default = network.load_default()
    few_rows = replace(
        load_default, merits=array("h", [0]) * 400, rows=load_default.rows[: 200 * 32]
    )
    data = few_rows.to_bytes()
    for bad, cause in ((b"", "not a file"), (data[:-9], "damaged"), (data, "another shape")):
        with pytest.raises(ValueError, match=cause):
            network.Network.from_bytes(bad)
