"""A hypothesis state machine that holds one game to the invariants of credits and scores.

They are stated in docs/developers/architecture.md. The machine keeps its own account of coins,
games and results, and compares the cabinet's with it after every press.
"""

import random
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from cabinet.core.profiles import save_key
from cabinet.ui.result_screen import Phase
from games.kit.cues import NEXT, Score
from games.kit.host import Host, Mode
from games.kit.session import Session
from tests.cabinet.service.steps import page, wait_idle
from tests.duel import PANEL
from tests.harness import Cabinet

LAST_MOVES = {
    "attacks": "xo1----" + "/-------" * 6 + " o 0 1",
    "mind-strike": "Ga-1W w",
    "powerplay": "apollo=stick1 heracles@d4 / zeus=computer / 1",
    "speed-strike": "G1-.W g",
    "tic-tac-toe-3d": f"oooo{'.' * 12}/xxx{'.' * 13}/x{'.' * 15}/{'.' * 16} x",
}
"""Positions that end with no move by a person. Any other game has to be finished by chance."""
PRICE = 2
STICK = ("up", "down", "left", "right", "fire", "fire", "fire", "back")
SWITCHES = ("reset", "select", "difficulty_left", "difficulty_right", "start1", "start2")


class MoneyMachine(RuleBasedStateMachine):
    """Plays `name` on a cabinet, and adds what it has reached to `reached`."""

    def __init__(self, name, reached):
        super().__init__()
        self.name, self.reached = name, reached
        self.cleanup = ExitStack()
        self.folder = Path(self.cleanup.enter_context(TemporaryDirectory()))
        self.cabinet = None
        self.held = self.charges = self.free_games = 0
        self.games_started = self.game_number = 0
        """Of the game on screen. Every result is given this as its score, to tell them apart."""
        self.profile, self.last_games = "", {}
        """Who started the game on screen, and the number of each profile's latest game."""
        self.results = {}
        """The first result of each game that has had one."""
        self.next_position = None
        self.is_over = self.has_played_for_free = False
        self.spy_on_the_game()

    def spy_on_the_game(self):
        machine = self

        def wrap(owner, method):
            real = getattr(owner, method)

            def install(spy):
                patched = patch.object(owner, method, lambda *args: spy(real, *args))
                self.cleanup.enter_context(patched)

            return install

        def count_new_game():
            machine.games_started += 1
            machine.game_number = machine.last_games[machine.profile] = machine.games_started
            machine.is_over = False

        @wrap(Session, "__init__")
        def _(real, session, name, cartridge, setup, thinker):
            if setup.mode is not Mode.DEMO:
                machine.profile, machine.is_over = setup.profiles[0], False
                if setup.saved is None:
                    count_new_game()
                    setup = replace(setup, position=machine.next_position)
                    machine.next_position = None
                machine.game_number = machine.last_games[machine.profile]
            real(session, name, cartridge, setup, thinker)

        @wrap(Session, "new_game")
        def _(real, session, name, surroundings):
            result = machine.results.get(machine.game_number)
            machine.free_games += bool(name == NEXT and result and result.next_is_free)
            count_new_game()
            real(session, name, surroundings)

        @wrap(Host, "again")
        def _(real, host):
            if (is_allowed := real(host)) and host.mode is not Mode.DEMO:
                count_new_game()
            return is_allowed

        @wrap(Host, "reopen")
        def _(real, host):
            was_finished, is_allowed = host.finished, real(host)
            machine.reached["reopenings"] += was_finished and is_allowed
            machine.is_over &= not is_allowed
            return is_allowed

        @wrap(Host, "finish")
        def _(real, host, result):
            if host.mode is not Mode.DEMO and not host.finished:
                machine.results.setdefault(machine.game_number, result)
                machine.is_over = True
                machine.reached["results"] += 1
            real(host, replace(result, score=Score(1, machine.game_number)))

    def boot(self):
        config = self.folder / "cabinet.toml"
        others = [game for game in LAST_MOVES if game != self.name]
        config.write_text(
            f"{PANEL}\n[coins]\nprice = {self.price}\nvalues = {{ coin = {self.coin_value} }}\n"
            f"[games]\noff = {others}\n[attract]\nidle_seconds = 10\n"
        )
        self.cabinet = Cabinet(self.folder / "state", config)
        assert self.cabinet.status["error"] is None

    def teardown(self):
        if self.cabinet is not None:
            self.cabinet.close()
        self.cleanup.close()

    def tap(self, device, control):
        """One press. If it takes credits, it must be a player's choice that starts one game."""
        cabinet, games, screen = self.cabinet, self.games_started, page(self.cabinet)
        asks_first = screen != "GameScreen" or cabinet.game.uses_result_screen
        cabinet.input(device).tap(control)
        if spent := self.held - cabinet.status["credits"]:
            assert control in ("fire", "start1", "start2") or not asks_first
            assert screen in ("GameMenu", "NewGamePrompt") or not asks_first
            assert (spent, self.games_started) == (self.price, games + 1)
            self.held -= spent
            self.charges += 1
            self.reached[f"charges on {screen}"] += 1
        self.the_invariants_hold()

    def choose(self, label):
        menu = self.cabinet.shell.screen.menu
        labels = [option.label for option in menu.options]
        if label in labels:
            for _ in range((labels.index(label) - menu.index) % len(labels)):
                self.tap("stick1", "down")
            self.tap("stick1", "fire")

    @initialize(price=st.sampled_from((PRICE, PRICE, 0)))
    def switch_on_and_finish_a_game(self, price):
        self.price, self.coin_value = price, 3
        self.boot()
        self.play_a_game_to_its_end(waits=True)

    @rule(waits=st.booleans())
    def play_a_game_to_its_end(self, waits):
        cabinet = self.cabinet
        while self.held < self.price:
            self.insert_a_coin()
        cabinet.shell.open_menu(self.name)
        self.next_position = LAST_MOVES.get(self.name)
        self.choose("New game" if cabinet.machine.games.usable_save(self.name) else "Play")
        if page(cabinet) == "NewGamePrompt":
            self.choose("Yes")
        if self.name not in LAST_MOVES:
            self.press_the_stick(self.game_number, presses=60)
            return
        cabinet.wait_until(lambda: self.is_over)
        if waits and cabinet.game.uses_result_screen:
            cabinet.wait_for_result()

    @rule()
    def insert_a_coin(self):
        self.held += self.coin_value
        self.tap("console", "coin")

    @rule(seed=st.integers(0, 999), presses=st.sampled_from((2, 6, 20)))
    def press_the_stick(self, seed, presses):
        rng = random.Random(seed)
        for _ in range(presses):
            self.tap(rng.choice(("stick1", "stick1", "stick2")), rng.choice(STICK))
            self.cabinet.wait(frames=rng.choice((0, 0, 10)))

    @rule(switch=st.sampled_from(SWITCHES))
    def use_a_console_switch(self, switch):
        self.tap("console", switch)

    @precondition(lambda self: self.is_over and self.cabinet.status["screen"] == "game")
    @rule()
    def play_on_and_win_again(self):
        """As a game does that allows an undo after its result. Random presses rarely get there."""
        run = self.cabinet.shell.base.run
        if (host := run.session.host).reopen():
            host.finish(self.results[self.game_number])
            run.tick((), host.surroundings, resumed=False)
            self.cabinet.wait(frames=1)

    @rule(seconds=st.sampled_from((0.5, 3)))
    def wait(self, seconds):
        self.cabinet.wait(seconds)

    @rule(index=st.integers(0, 4), agrees=st.sampled_from((True, True, False)))
    def choose_after_the_result(self, index, agrees):
        if page(self.cabinet) != "ResultScreen":
            self.play_a_game_to_its_end(waits=True)
        if page(self.cabinet) != "ResultScreen":
            return
        if self.cabinet.shell.screen.phase is not Phase.CHOICES:
            self.cabinet.wait_for_result()
        options = self.cabinet.shell.screen.menu.options
        self.choose(options[index % len(options)].label)
        self.answer(agrees)

    @precondition(lambda self: page(self.cabinet) == "GameScreen")
    @rule(line=st.sampled_from(("Restart", "Undo", "Quit to menu")), agrees=st.booleans())
    def pause_and_choose(self, line, agrees):
        self.tap("console", "start1")
        if page(self.cabinet) == "PauseMenu":
            self.choose(line)
            self.answer(agrees)

    def answer(self, agrees):
        if page(self.cabinet) == "NewGamePrompt":
            if agrees and self.held < self.price:
                self.insert_a_coin()
            self.choose("Yes" if agrees else "No")

    @rule(job=st.sampled_from(("give", "clear credits", "clear audits", "price")))
    def use_the_service_menu(self, job):
        operator = self.cabinet.machine.operator
        self.tap("console", "service")
        if job == "give":
            self.held += 1
            operator.credits.add_service_credit()
        elif job == "clear credits":
            self.held = 0
            operator.credits.clear()
        elif job == "clear audits":
            operator.clear_audits()
        else:
            self.has_played_for_free |= not self.price
            self.price = PRICE - self.price
            operator.set("coins.price", self.price)
        self.tap("console", "service")

    @rule(profile=st.sampled_from(("", "ANN", "BOB")), continues=st.booleans())
    def change_player(self, profile, continues):
        cabinet, profiles = self.cabinet, self.cabinet.machine.games.profiles
        cabinet.shell.open_menu(self.name)
        if profile:
            profiles.create(profile)
        profiles.sign_in(1, profile)
        cabinet.shell.open_menu(self.name)
        self.reached["profiles"] += 1
        if continues:
            self.choose("Continue")

    @rule()
    def walk_away(self):
        wait_idle(self.cabinet, 32)

    @rule(coin_value=st.sampled_from((3, 1)))
    def cut_the_power(self, coin_value):
        self.cabinet._cut_power()
        self.cabinet, self.coin_value = None, coin_value
        self.boot()
        self.reached["power cuts after a result"] += self.is_over

    @invariant()
    def the_invariants_hold(self):
        state = self.cabinet.state
        audits = state.audits()
        came_in = ("credits carried over", "credits bought", "service credits", "credits refunded")
        went_out = audits["credits spent"] + audits["credits cleared"]
        assert sum(audits[name] for name in came_in) == state.credits + went_out
        assert state.credits == self.held

        if self.price and not self.has_played_for_free:
            assert len(self.results) <= self.charges + self.free_games, "a result was not paid for"

        scored = [entry.points for entry in state.scores.get(self.name, ())]
        assert scored == sorted(self.results, reverse=True)[:10], "each result is scored once"

        has_save = save_key(self.name, self.profile) in state.saves
        assert not (self.is_over and has_save), "a finished game can be resumed"
