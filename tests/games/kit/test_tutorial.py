import pytest

from games.kit.actions import Button, Device, DeviceKind, Press
from games.kit.easing import ticks
from games.kit.host import Store
from games.kit.tutorial import Exercise, Phase, Tutorial, is_first_time, read_exercises

FIRE = Press(Device("stick", DeviceKind.STICK, 1), 0, Button.FIRE)
LESSONS = (Exercise("Play a", "first", ("a",), retry="Not so"), Exercise("Play any", "second"))


@pytest.fixture
def running():
    events, store = [], Store({}, {})
    tutorial = Tutorial(
        lambda sound: None,
        LESSONS,
        store,
        lambda exercise: events.append(exercise.position),
        lambda: events.append("done"),
    )
    return tutorial, events, store


def wait(tutorial, seconds):
    for _ in range(ticks(seconds)):
        tutorial.step()


def test_a_wrong_move_is_retried_and_the_end_is_reported_once(running):
    tutorial, events, store = running

    assert (tutorial.attempt("b"), tutorial.text) == (False, "Not so")
    for move in ("a", "z"):
        wait(tutorial, 3)
        assert is_first_time(store)
        assert tutorial.attempt(move)
    wait(tutorial, 10)
    tutorial.skip()

    assert (events, is_first_time(store)) == (["first", "first", "second", "done"], False)


def test_fire_ends_a_reply_but_not_at_once(running):
    tutorial, *_ = running
    assert not tutorial.handle(FIRE)
    tutorial.attempt("a")

    assert (tutorial.handle(FIRE), tutorial.phase) == (True, Phase.RIGHT)
    wait(tutorial, 1)

    assert (tutorial.handle(FIRE), tutorial.text) == (True, "Play any")


@pytest.mark.parametrize(
    ("text", "message"), [('[[lesson]]\ninstruction = "Go"', "position"), ("lesson = []", "length")]
)
def test_a_mistake_in_the_lessons_file_is_named(tmp_path, text, message):
    (file := tmp_path / "lessons.toml").write_text(text)

    with pytest.raises(ValueError, match=f"^lessons.toml: .*{message}"):
        read_exercises(file)
