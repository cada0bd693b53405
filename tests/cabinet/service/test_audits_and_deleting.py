from cabinet.store.state import HighScore
from cabinet.ui.scores import InitialsScreen
from tests.cabinet.service.steps import page, pick, tap, visit

GAME = "tic-tac-toe-3d"


def shown_rows(page):
    return page.operator.audits()[page.index].rows


DELETE = "Delete a score, board or mind"
SCORES = (HighScore("AMY", 900), HighScore("BOB", 800), HighScore("CAT", 700))


def test_audits_count_coins_service_credits_and_games(boot):
    cabinet = boot(extra="[coins]\nprice = 1\n")
    cabinet.console.tap("coin", "coin", "coin2")
    cabinet.start(GAME)
    cabinet.wait(seconds=4)

    audits = visit(cabinet, "Add a credit", "Audits")

    assert cabinet.status["credits"] == 4
    assert {
        ("Coins", "3"),
        ("Service credits", "1"),
        ("Games started", "1"),
        ("Time played", "0:00:04"),
    } <= set(shown_rows(audits).items())
    tap(cabinet, *["right"] * (1 + list(cabinet.context.installed).index(GAME)))
    assert {("Started", "1"), ("Share of all games", "100%")} <= set(shown_rows(audits).items())
    tap(cabinet, *["left"] * (2 + list(cabinet.context.installed).index(GAME)))
    assert list(shown_rows(audits).items()) == [
        ("Slot 1", "2"),
        ("Slot 2", "1"),
        ("Slot 3", "0"),
        ("Slot 4", "0"),
    ]
    assert boot().status["credits"] == 4


def test_outside_programs_have_a_sheet_once_one_has_run(cabinet):
    cabinet.state.count("programs:MAME", 3)
    cabinet.state.count("program failures:MAME")
    audits = visit(cabinet, "Audits")
    tap(cabinet, "left")
    assert list(shown_rows(audits).items()) == [("MAME", "3, 1 failed")]


def test_clearing_the_audits_keeps_the_credits(boot):
    cabinet = boot()
    cabinet.console.tap("coin")
    visit(cabinet, DELETE, "The audits", "Yes, delete")

    cabinet = boot()
    assert (cabinet.state.audits(), cabinet.status["credits"]) == ({"credits carried over": 1}, 1)


def test_the_balance_sheet_adds_up(boot):
    cabinet = boot(extra="[coins]\nprice = 2\nvalues = { coin = 3 }\n")
    cabinet.console.tap("coin")
    cabinet.machine.operator.clear_audits()
    cabinet.console.tap("coin", "start1")

    audits = visit(cabinet, "Add a credit", "Audits")
    tap(cabinet, "left")

    assert list(shown_rows(audits).values()) == ["3", "3", "1", "0", "2", "0", "5"]


def test_credits_can_be_cleared(cabinet):
    cabinet.console.tap("coin", "coin")
    visit(cabinet, "Settings", "Price and PIN", "Clear the credits")
    assert (cabinet.status["credits"], cabinet.state.audits()["credits cleared"]) == (0, 2)


def test_one_score_is_deleted_but_only_after_a_yes(boot):
    cabinet = boot()
    cabinet.state.scores[GAME] = SCORES
    visit(cabinet, DELETE, cabinet.context.installed[GAME].title, "BOB 800", "No, go back")
    assert cabinet.state.scores[GAME] == SCORES

    pick(cabinet, "BOB 800", "Yes, delete")

    assert boot().state.scores[GAME] == (SCORES[0], SCORES[2])


def test_deleting_a_games_last_item_returns_to_the_list_of_games(cabinet):
    cabinet.state.scores[GAME] = SCORES
    visit(cabinet, DELETE, cabinet.context.installed[GAME].title, "Every high score", "Yes, delete")
    assert (cabinet.state.scores[GAME], page(cabinet)) == ((), "DeletePage")


def test_a_board_and_a_mind_are_deleted_and_the_games_options_are_not_offered(boot):
    cabinet = boot()
    kept = {"options": {}, "board/51": "x", "board/52": "y", "mind/大胆 a/b": {}}
    cabinet.state.change_game_data("mind-strike", kept)
    things = visit(cabinet, DELETE, cabinet.context.installed["mind-strike"].title)
    assert [option.label for option in things.menu.options] == ["51", "52", "大胆 a/b"]
    cabinet.picture()

    pick(cabinet, "51", "Yes, delete", "大胆 a/b", "Yes, delete")

    assert boot().state.game_data("mind-strike") == {"board/52": "y"}


def test_scores_cannot_be_deleted_while_initials_are_being_entered(cabinet):
    cabinet.state.scores[GAME] = SCORES
    cabinet.shell.push(InitialsScreen(cabinet.context, GAME, 2))

    things = visit(cabinet, DELETE, cabinet.context.installed[GAME].title, "AMY 900")

    assert "initials" in things.menu.selected.refusal
    assert cabinet.shell.screen is things


def test_a_fault_that_is_over_is_still_listed_after_a_power_cut(boot):
    cabinet = boot()
    assert not visit(cabinet, "Recent faults").menu.options
    cabinet.hardware.panel.unplug("panel")
    cabinet.wait(seconds=0.5)
    assert "! NOW" in {option.shortcut for option in cabinet.shell.screen.menu.options}

    cabinet = boot()
    faults = visit(cabinet, "Recent faults")
    cabinet.picture()

    newest = faults.menu.selected
    assert ("left, right, keyboard, console" in newest.label, newest.shortcut) == (True, "over")
    assert any("unplugged" in fault.text for fault in cabinet.machine.fault_history.faults)
    pick(cabinet, "Forget those that are over")
    assert not faults.menu.options


def test_a_fault_that_comes_and_goes_is_counted_and_written_once(cabinet):
    for _ in range(3):
        for fault in ("No sound.", None):
            cabinet.speaker.fault = fault
            cabinet.wait(frames=2)

    (fault,) = cabinet.machine.fault_history.faults
    assert (fault.part, fault.times) == ("sound", 3)
    assert cabinet.state.recent_faults[0]["times"] == 1


def test_a_crash_is_listed(cabinet):
    cabinet.crashes_expected = True
    cabinet.start(GAME).draw = lambda canvas: 1 / 0
    cabinet.picture()
    cabinet.wait(seconds=1.1)

    assert visit(cabinet, "Recent faults").menu.selected.label == GAME
