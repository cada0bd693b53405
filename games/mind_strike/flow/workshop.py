"""The Workshop: every typed command as a menu, for players with no keyboard.

Most options are named by the command line that they run.
"""

from games.kit.menu import Choice, Option
from games.mind_strike.ai import strategy
from games.mind_strike.ai.speed_moves import Reflex
from games.mind_strike.flow.confirmation import Confirmation
from games.mind_strike.flow.menus import CommandMenu
from games.mind_strike.flow.settings import SettingsScreen
from games.mind_strike.rules.speed_strike import MAX_SPEED
from games.mind_strike.saves import AiPlayer, Options, Variant

_SEATINGS = {
    "You vs Max": ("PLAYERS 1", "RIVAL MAX"),
    "You vs Ace": ("PLAYERS 1", "RIVAL ACE"),
    "Two players": ("PLAYERS 2",),
    "Max vs Gus": ("PLAYERS 0",),
}


def speed_rows(options: Options) -> list[Option]:
    """The two players' speed settings."""
    note = "A handicap in Speed Strike: lower is slower, with a weaker castle."
    speeds = zip((1, 2), ("Left speed", "Right speed"), options.speeds, strict=True)
    return [Option(f"SPEED {n}", label, str(speed), note=note) for n, label, speed in speeds]


def stepped_speed(options: Options, choice: Choice) -> int:
    """The new value for a choice of one of `speed_rows`."""
    return (options.speeds[int(choice.name[-1]) - 1] - 1 + choice.step) % MAX_SPEED + 1


class WorkshopMenu(CommandMenu):
    """Sets up any game on any board, and leads to the editor and the other commands."""

    title, row_height = "WORKSHOP", 30

    def rows(self) -> list[Option]:
        options = self.context.options
        return [
            Option("START", "Start", note=options.summary),
            Option("game", "Game", options.variant.split()[0], note="Take turns, or race."),
            Option("players", "Who", options.players_label, note="Who plays whom."),
            Option(
                "board",
                "Board",
                str(self.context.board.number),
                note="Boards that you make come after 50.",
            ),
            Option("EDIT", "Edit this board", note="Your version is kept as a new board."),
            Option("CREATE", "Create a board", note="Start from an empty grid."),
            Option("minds", "Max and Gus", note="Change how the computer thinks."),
            Option("more", "More commands", note="Speeds, demo, help and reset."),
        ]

    def pick(self, choice: Choice) -> None:
        context, options = self.context, self.context.options
        if choice.name == "game":
            other = 2 if options.variant is Variant.MIND else 1
            self.run(f"GAME {other}", f"PLAYERS {options.players}")
        elif choice.name == "players":
            labels = [s for s in _SEATINGS if options.variant is Variant.MIND or "Ace" not in s]
            index = labels.index(options.players_label) + choice.step
            self.run(*_SEATINGS[labels[index % len(labels)]])
        elif choice.name == "board":
            self.run(f"BOARD {context.adjacent_board(choice.step).number}")
        elif choice.name in ("minds", "more"):
            page = MindsMenu if choice.name == "minds" else _MoreMenu
            context.screens.open(page(context, self.commands))
        else:
            self.run(choice.name)


class MindsMenu(CommandMenu):
    """The commands that act on the settings of Max or Gus."""

    title, row_height = "MAX AND GUS", 30

    def rows(self) -> list[Option]:
        context, options = self.context, self.context.options
        selected, other = options.selected_ai, options.other_ai
        no_minds = "" if context.user_content.mind_names() else "No mind has been kept yet."
        no_move = "" if context.last_decision else "Max has not moved yet."
        unchanged = "" if options.is_changed(selected) else f"{selected} is as the manual has him."
        name = context.user_content.unused_mind_name()
        return [
            Option(other, "Mind", selected, note="Choose whose settings to work on."),
            Option("show", "Show settings", note=f"See and change how {selected} thinks."),
            Option("restore", "Restore defaults", refusal=unchanged, note="The manual's settings."),
            Option("COPY", f"Copy from {other}", note=f"{selected} will think like {other}."),
            Option("CLEAR", "Clear settings", note=f"Set {selected}'s to zero."),
            Option(f"KEEP {name}", "Keep this mind", note=f"Store it as {name}."),
            Option("load", "Load a mind", refusal=no_minds, note="Use one that was kept."),
            Option("WHY", "Why that move?", refusal=no_move, note="See how he chose his last one."),
        ]

    def pick(self, choice: Choice) -> None:
        context, selected = self.context, self.context.options.selected_ai
        if choice.name == "show":
            context.screens.open(SettingsScreen(context))
        elif choice.name == "load":
            context.screens.open(_KeptMindsMenu(context, self.commands))
        elif choice.name == "CLEAR":
            note = f"{selected} will play badly until he is given new ones."
            question = Confirmation(context, f"Clear {selected}'s settings?", note)
            question.ask(lambda: self.run("CLEAR"))
        elif choice.name == "restore":
            question = Confirmation(context, f"Restore {selected}?", "His changes will be lost.")
            question.ask(lambda: self._restore(selected))
        else:
            self.run(choice.name)

    def _restore(self, ai_player: AiPlayer) -> None:
        self.context.options.set_mind(strategy.DEFAULT_MIND)
        self.context.save_options()
        self.commands.prompt.set_reply(f"{ai_player} has the manual's settings again")
        self.menu.options = self.rows()


class _KeptMindsMenu(CommandMenu):
    title = "LOAD A MIND"

    def rows(self) -> list[Option]:
        note = f"Load it into {self.context.options.selected_ai}."
        names = self.context.user_content.mind_names()
        return [Option(f"LOAD {name}", name, note=note) for name in names]

    def pick(self, choice: Choice) -> None:
        self.run(choice.name)
        self.context.screens.close()


class _MoreMenu(CommandMenu):
    title, row_height = "COMMANDS", 25

    def rows(self) -> list[Option]:
        context, options = self.context, self.context.options
        return [
            *speed_rows(options),
            Option("reflex", "Reflex", options.reflex.name.title(), note="Max's, at Speed Strike."),
            Option("NEXT", "Next board"),
            Option("RETURN", "Return", note=f"Back to board {context.previous_board.number}."),
            Option("DEMO", "Demo", note="Roll through all the boards."),
            Option("HELP", "Help", note="The commands that can be typed."),
            Option("SELECT", "Select", note="The keyboard's opening questions."),
            Option("RESET", "Reset", note="Erase strategy and speed settings."),
            Option("ECS", "Leave", note="Back to the cabinet's menu."),
        ]

    def pick(self, choice: Choice) -> None:
        options = self.context.options
        if choice.name.startswith("SPEED"):
            self.run(f"{choice.name} {stepped_speed(options, choice)}")
        elif choice.name == "reflex":
            self.run(f"REFLEX {(options.reflex - 1 + choice.step) % len(Reflex) + 1}")
        elif choice.name == "RESET":
            note = "The strategy and speed settings will be erased."
            Confirmation(self.context, "Reset the Workshop?", note).ask(lambda: self.run("RESET"))
        else:
            self.run(choice.name)
