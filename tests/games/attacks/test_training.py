import random
from array import array

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from games.attacks.ai import network
from games.attacks.ai.master import Master
from games.attacks.rules.position import Move, Position
from games.attacks.rules.squares import coordinates, square_at, squares_in
from games.attacks.tools import openings
from games.attacks.tools.training import fitting, rounds, selfplay
from tests.kernels import import_uncompiled

SMALL = ("--positions", "300", "--nodes", "5", "--steps", "2000")


def train(folder, *words):
    return CliRunner().invoke(main, ["train", "attacks", str(folder), *words])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def each(words):
    return zip(*(words[i :: selfplay.WORDS] for i in range(selfplay.WORDS)), strict=True)


@pytest.fixture(scope="module")
def samples():
    return selfplay.samples(network.load_default(), 3000, 5, 0.3, random.Random(1))


def test_samples_hold_legal_moves_on_open_and_blocked_boards_but_none_held_out(samples):
    layouts = set(samples[2 :: selfplay.WORDS])
    assert 0 in layouts
    assert len(layouts) > 5
    assert not any(map(openings.is_held_out, layouts))
    for mine, theirs, blocks, label in list(each(samples))[::10]:
        assert Move(*divmod(label >> 16, 64)) in Position(mine, theirs, blocks).moves()


def test_a_label_is_the_movers_chance(samples):
    ahead, behind = [], []
    for mine, theirs, _, label in each(samples):
        if abs(lead := mine.bit_count() - theirs.bit_count()) > 10:
            (ahead if lead > 0 else behind).append((label & 0xFFFF) / 0xFFFF)
    assert sum(behind) / len(behind) < 0.3 < 0.7 < sum(ahead) / len(ahead)


def test_fitting_helps_on_unseen_games_and_rounding_keeps_what_was_learnt(samples):
    learnt, unseen = samples[:9000], samples[9000:]
    learner = fitting.Learner()
    before = learner.errors(unseen)
    learner.fit(learnt, 8000, 0.1, seed=1)
    after = learner.errors(unseen)
    assert after[0] < before[0]
    assert after[1] < before[1]

    player, misses = Master(learner.rounded(), 1), []
    for *position, label in each(unseen):
        chance = 1 / (1 + 2.71828 ** (-player.evaluate(*position) / network.ODDS))
        misses.append((chance - (label & 0xFFFF) / 0xFFFF) ** 2)
    assert (sum(misses) / len(misses)) ** 0.5 == pytest.approx(after[0], abs=0.005)


def test_the_kernel_learns_the_same_compiled_and_plain(samples):
    """To within rounding: plain Python's floats are doubles."""
    few = samples[400:480]
    start = array("f", fitting.Learner().to_bytes())
    learners = [
        k.Learner(start)
        for k in (import_uncompiled("games.attacks.tools.training.fitting"), fitting)
    ]
    before = learners[1].errors(few)
    for learner in learners:
        learner.fit(few, 40, 0.1, seed=1)
    one, other = (learner.errors(few) for learner in learners)
    assert one == pytest.approx(other, rel=1e-3)
    assert other != pytest.approx(before, rel=1e-2)


def test_a_blocked_match_is_played_on_layouts_that_training_never_sees_in_any_turn():
    for start in openings.match_openings(20, True, random.Random(1)):
        turned = sum(1 << square_at(*coordinates(s)[::-1]) for s in squares_in(start.blocks))
        assert openings.is_held_out(start.blocks)
        assert openings.is_held_out(turned)
        assert not start.ending()


@pytest.mark.long
def test_training_in_two_runs_gives_the_same_files_as_in_one(tmp_path):
    assert train(tmp_path / "one", "--rounds", "2", *SMALL).exit_code == 0
    train(tmp_path / "two", *SMALL)
    assert train(tmp_path / "two", *SMALL).output.startswith("Round 2: error ")
    files = contents(tmp_path / "one")
    assert files == contents(tmp_path / "two")
    assert network.Network.from_bytes(files["master.weights"]) != network.load_default()


def test_the_full_schedule_continues_after_the_rounds_in_the_folder(tmp_path, monkeypatch):
    played = []

    def play_round(folder, plan):
        played.append(plan)
        return rounds.RoundReport(len(played), (0, 0), (0, 0))

    monkeypatch.setattr("cabinet.cli.train.play_round", play_round)
    for number in range(1, 11):
        (tmp_path / f"round-{number}.samples").touch()
    assert train(tmp_path, "--full").exit_code == 0
    assert played == list(rounds.FULL_SCHEDULE[10:])


def test_the_full_schedule_refuses_a_setting_that_it_would_ignore(tmp_path):
    done = train(tmp_path / "run", "--full", "--nodes", "300")
    assert "cannot be used with --nodes" in done.output
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("floats", "cause"), [(b"abc", "cut short"), (b"abcd", "has 1 weights"), (None, "No such file")]
)
def test_a_damaged_file_is_named_and_left_unchanged(tmp_path, floats, cause):
    (tmp_path / "round-1.samples").write_bytes(bytes(32))
    if floats:
        (tmp_path / "learner.floats").write_bytes(floats)
    before = contents(tmp_path)
    done = train(tmp_path, *SMALL)
    assert done.exit_code != 0
    assert "learner.floats" in done.output
    assert cause in done.output
    assert contents(tmp_path) == before


@pytest.mark.parametrize("sample", [(1, 2, 0, 0xFFF << 16), (1, 1, 0, 0), (1 << 60, 2, 0, 0)])
def test_samples_that_are_not_positions_are_refused(samples, sample):
    with pytest.raises(ValueError, match="sample 2 "):
        fitting.check(samples[:4] + array("Q", sample))
