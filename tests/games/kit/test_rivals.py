from importlib.resources import files

import pytest

from games.kit import lettering, rival_view
from games.kit.actions import Button, Device, DeviceKind, Point, Press, Step, Touch
from games.kit.easing import ticks
from games.kit.host import Store
from games.kit.ladder_screen import LadderScreen
from games.kit.matches import play_match
from games.kit.menu import CLOSE, Choice, Option
from games.kit.rivals import Ladder, Mood, Reactions, read_rival

FOLDER = files("games.attacks") / "data/rivals"
LADDER = Ladder.read(FOLDER, ["sprout", "hopper", "nibbles"])
FIRST, SECOND, THIRD = LADDER
STICK = Device("stick", DeviceKind.STICK, 1)
EVERY_RIVAL = sorted(files("games").glob("*/data/rivals/*.toml"))


@pytest.mark.parametrize("file", EVERY_RIVAL, ids=lambda file: f"{file.parts[-4]}-{file.stem}")
def test_a_rival_has_a_face_and_words_for_each_mood_that_fit_the_side_panel(file):
    rival = read_rival(file)

    faces = {bytes(rival_view.portrait_picture(rival, m, 1).surface.get_buffer()) for m in Mood}

    assert len(faces) == len(Mood)
    for mood in Mood:
        words = " ".join(getattr(rival.says, mood)).split()
        assert words
        assert max(lettering.width(word, lettering.MEDIUM) for word in words) <= 70


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("...........g\n", "", "23 rows"),
        ("...........g\n", "..........g\n", "row 7 of the head is 11 wide"),
        ("...........g\n", "...........Z\n", "no colour: Z"),
        ('"bead"', '"beady"', "eyes must be one of round"),
        ('"#7ee06a"', '"green"', '"green" is not a colour'),
        ("pleased", "glad", "unknown field `glad`"),
        ('name = "Sprout"', "name = Sprout", "line 1"),
    ],
)
def test_a_mistake_in_a_rivals_file_is_named(tmp_path, old, new, message):
    file = tmp_path / "bad.toml"
    file.write_text((FOLDER / "sprout.toml").read_text().replace(old, new, 1))

    with pytest.raises(ValueError, match=f"^bad.toml: .*{message}"):
        read_rival(file)


def test_a_ladder_keeps_the_best_stars_and_suggests_the_rival_above_the_highest_beaten():
    store = Store({"ladder": "damaged"}, {})
    assert LADDER.next_rival(store) == FIRST

    assert LADDER.record(store, SECOND, 2)
    assert not LADDER.record(store, SECOND, 1)
    assert ([LADDER.stars(store, r) for r in LADDER], LADDER.next_rival(store)) == (
        [0, 2, 0],
        THIRD,
    )
    LADDER.record(store, THIRD, 9)

    assert (LADDER.stars(store, THIRD), LADDER.next_rival(store)) == (3, THIRD)


def test_a_ladder_has_at_most_eight_rivals():
    with pytest.raises(ValueError, match="1 to 8 rivals, not 9"):
        Ladder([FIRST] * 9)


@pytest.mark.parametrize(("mood", "later"), [(Mood.PLEASED, Mood.THINKING), (Mood.WON, Mood.WON)])
def test_a_reaction_wears_off_unless_the_game_is_over(mood, later):
    reactions = Reactions(FIRST)
    reactions.react(mood)
    reactions.step(thinking=True)
    assert (reactions.card.mood, reactions.card.line) == (mood, FIRST.line(mood))

    for _ in range(ticks(3)):
        reactions.step(thinking=True)

    assert reactions.card.mood is later


def test_the_ladder_screen_offers_every_rival_and_button_to_a_stick_and_a_mouse():
    chosen, buttons = [], [Option("a", "A"), Option("b", "B", refusal="No")]
    store = Store({}, {})
    LADDER.record(store, FIRST)
    screen = LadderScreen(lambda sound: None, LADDER, store, chosen.append, buttons=buttons)
    fire, right, down = Press(STICK, 0, Button.FIRE), Step(STICK, 0, 1, 0), Step(STICK, 0, 0, 1)
    on_first, on_nothing = (
        Point(STICK, 0, *at, Touch.DOWN) for at in (screen.rival_box(0)[:2], (0, 0))
    )

    for action in (fire, right, fire, down, fire, right, fire, on_first, on_nothing):
        screen.handle(action)
    screen.handle(Press(STICK, 0, Button.BACK))

    assert chosen == [*map(Choice, ("hopper", "nibbles", "a", "sprout")), CLOSE]


def test_a_match_alternates_sides_and_a_short_one_begins_a_longer_one():
    def games_of(count):
        played = []

        def play(pair, moves_first, rng):
            played.append((pair, moves_first, rng.random()))
            return (5, 0, 1, -2)[len(played) - 1]

        return play_match(play, count), played

    score, played = games_of(4)

    assert [game[:2] for game in played] == [(0, True), (0, False), (1, True), (1, False)]
    assert (len({game[2] for game in played}), games_of(2)[1]) == (4, played[:2])
    assert (score.wins, score.draws, score.losses, score.score) == (2, 1, 1, 0.625)
    assert score.standard_error == pytest.approx(0.2073, abs=1e-4)
