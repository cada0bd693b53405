"""The set-up menus: players, game, opponents, length, questions, gods, devices and armies."""

from collections.abc import Callable
from functools import partial

from games.powerplay.flow import estimates
from games.powerplay.flow.animations import Delay
from games.powerplay.flow.context import GameContext, Script
from games.powerplay.flow.devices import control_name, icon_name
from games.powerplay.flow.menus import Card, CardMenu, DeviceMenu, PackMenu, SetupMenu, SlotMenu
from games.powerplay.flow.plan import MAX_PLAYERS, Plan
from games.powerplay.questions import Deck, Mix
from games.powerplay.rules import courtyard, party
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import ANSWER_SECONDS, ARMY_SIZE, SHORT_GAME_ROUNDS
from games.powerplay.rules.warriors import FAMILIES, God, warrior

HANDICAP_NOTES = {
    Handicap.CHILD: "Easy questions, more time and a head start",
    Handicap.ADULT: "The usual questions and time",
    Handicap.EXPERT: "Harder questions, less time to read",
}
_GOD_NOTES = {
    God.APOLLO: "Strength and dignity",
    God.HERMES: "Magic and trickery",
    God.HECATE: "Witchcraft and wizardry",
    God.APHRODITE: "Love",
}
_PARTY_LENGTH_NOTES = ("A quick game", "Time to grow a top-grade warrior", "A long evening")

_Step = Callable[[], Script[None]]


class _BackPressed(Exception):
    """The player left a menu with the back button, to return to the step before."""


class CountingPacks(Delay):
    """A moment's wait for the list of the owner's packs."""


class SetupMenus:
    """Shows menus in order, and puts the choices in a plan."""

    def __init__(self, context: GameContext, plan: Plan) -> None:
        self._context, self._host = context, context.host
        self._plan, self._options = plan, plan.options

    def choose_game(self) -> Script[bool]:
        """Party or Classic, teams and length."""
        return self._run(lambda: [self._ask_game, *self._team_steps(), self._ask_length])

    def choose_questions(self) -> Script[bool]:
        """Where the questions come from."""
        return self._run(self._question_steps)

    def choose_everything(self) -> Script[bool]:
        """The manual's set-up, with the additions in their places."""
        return self._run(self._all_steps)

    def _run(self, steps: Callable[[], list[_Step]]) -> Script[bool]:
        """Returns False if the player goes back from the first step. Choices change the steps."""
        while self._context.pack_sizes is None:
            if not self._context.is_counting_packs:
                self._context.count_packs()
            yield CountingPacks(0.05)
        step = 0
        while 0 <= step < len(steps()):
            try:
                yield from steps()[step]()
                step += 1
            except _BackPressed:
                step -= 1
        return step > 0

    def _all_steps(self) -> list[_Step]:
        seats = range(self._plan.people)
        has_free_seats = len(seats) < MAX_PLAYERS and not self._plan.has_teams
        return [
            self._ask_players,
            self._ask_game,
            *self._team_steps(),
            *([self._ask_opponents] if has_free_seats else []),
            self._ask_level,
            self._ask_length,
            *(self._question_steps() if self._context.pack_sizes else []),
            *(partial(self._ask_god, seat) for seat in seats),
            self._ask_handicaps,
            *([self._ask_devices] if len(seats) > 1 else []),
            *(partial(self._ask_army, seat) for seat in seats),
        ]

    def _team_steps(self) -> list[_Step]:
        return [self._ask_teams] if self._plan.is_party else []

    def _question_steps(self) -> list[_Step]:
        has_choice = len(self._context.pack_sizes or ()) > 1
        wants_packs = self._options.deck.mix is Mix.PACKS_ONLY
        return [self._ask_mix, *([self._ask_packs] if has_choice and wants_packs else [])]

    def _show(self, menu: SetupMenu) -> Script[int]:
        """Show a menu and return the selected index, or raise `_BackPressed`."""
        self._host.say(menu.title.upper())
        yield menu
        if not menu.accepted:
            raise _BackPressed
        return menu.index

    def _ask(
        self, title: str, cards: list[Card], default: int, seat: int | None = None, note: str = ""
    ) -> Script[int]:
        index = min(max(0, default), len(cards) - 1)
        return self._show(CardMenu(self._context, title, cards, seat, index, note=note))

    def _ask_players(self) -> Script[None]:
        cards = [Card("1 player", "Against Zeus or computer gods", gods=FAMILIES[:1])]
        cards += [Card(f"{n} players", "Controls can\nbe shared", FAMILIES[:n]) for n in (2, 3, 4)]
        index = yield from self._ask("How many players?", cards, self._plan.people - 1)
        self._plan.set_people(index + 1)

    def _ask_game(self) -> Script[None]:
        cards = [
            Card("Party", "For a family: everyone answers, and nobody is knocked out", FAMILIES),
            Card("Classic", "The original game: one at a time, to the last warrior", (God.ZEUS,)),
        ]
        index = yield from self._ask("Which game?", cards, int(not self._plan.is_party))
        self._options.party, self._plan.is_game_chosen = index == 0, True

    def _ask_teams(self) -> Script[None]:
        gods = self._plan.gods
        cards = [Card("No teams", "Every god for themselves", gods, teams=(0, 1, 2, 3))]
        for partner in range(1, MAX_PLAYERS):
            teams = tuple(int(seat not in (0, partner)) for seat in range(MAX_PLAYERS))
            note = f"{gods[0].title()} and {gods[partner].title()} share their points"
            cards.append(Card("Two teams", note, gods, teams=teams))
        note = "Computer gods fill a team's empty seats" * (self._plan.people < MAX_PLAYERS)
        default = self._options.partner
        self._options.partner = yield from self._ask("Play in teams?", cards, default, note=note)

    def _ask_opponents(self) -> Script[None]:
        plan = self._plan
        cards = [Card("Nobody", "Just the players", icon="empty")]
        if plan.people == 1:
            refusal = "He plays only Classic" * plan.is_party
            cards = [Card("Zeus", "Practice: he plays to test you", (God.ZEUS,), refusal=refusal)]
        for count in range(1, MAX_PLAYERS - plan.people + 1):
            name = f"{count} god{'s' * (count > 1)}"
            cards.append(Card(name, "Played by the computer", FAMILIES[-count:]))
        self._options.computers = yield from self._ask("Who else plays?", cards, plan.computers)

    def _ask_level(self) -> Script[None]:
        longest = ANSWER_SECONDS[1]
        cards = [
            Card(f"Level {level}", f"{seconds:g} seconds\nto answer", hourglass=seconds / longest)
            for level, seconds in ANSWER_SECONDS.items()
        ]
        index = yield from self._ask("How fast are you?", cards, self._options.level - 1)
        self._options.level = index + 1

    def _ask_length(self) -> Script[None]:
        plan, lengths = self._plan, party.LENGTHS_MINUTES
        if plan.is_party:
            cards = [
                Card(f"{minutes} minutes", note, hourglass=minutes / max(lengths))
                for minutes, note in zip(lengths, _PARTY_LENGTH_NOTES, strict=True)
            ]
            rule = "Most points wins. The final round is doubled"
            default = sum(minutes < plan.party_minutes for minutes in lengths)
            index = yield from self._ask("How long a game?", cards, default, note=rule)
            self._options.party_minutes = lengths[index]
            return
        full, short = (
            estimates.classic_minutes(plan.people, plan.computers, short) for short in (False, True)
        )
        rule = "grades gained" if (plan.people, plan.computers) == (1, 0) else "grades"
        short_note = f"About {short} minutes. After {SHORT_GAME_ROUNDS} turns, most {rule} wins"
        cards = [
            Card(
                "Full game", f"About {full} minutes. The last god with a warrior wins", hourglass=1
            ),
            Card("Short game", short_note, hourglass=0.25),
        ]
        index = yield from self._ask("How long a game?", cards, int(plan.is_short))
        self._options.short = bool(index)

    def _ask_mix(self) -> Script[None]:
        count, deck = sum((self._context.pack_sizes or {}).values()), self._options.deck
        allows_built_in = self._host.surroundings.built_in_content
        no_packs = "" if count else "There are no packs"
        everything = f"Built-in, with your {count:,} among them" if count else "All are built in"
        if count and not allows_built_in:
            everything = f"Your {estimates.repeat_note(count)}"
        cards = [
            Card("Everything", everything, icon="library"),
            Card(
                "Packs often",
                "Every other question is yours, until all are asked",
                icon="books",
                refusal=no_packs or "The built-in questions are off" * (not allows_built_in),
            ),
            Card("Packs only", estimates.repeat_note(count), icon="book", refusal=no_packs),
        ]
        note = "" if count else "The cabinet's owner can add packs of questions"
        default = list(Mix).index(deck.mix)
        default *= not cards[default].refusal
        index = yield from self._ask("Which questions?", cards, default, note=note)
        self._options.deck = Deck(list(Mix)[index], deck.packs)

    def _ask_packs(self) -> Script[None]:
        sizes = self._context.pack_sizes or {}
        yield (menu := PackMenu(self._context, sizes, self._plan.chosen_packs))
        if not menu.accepted:
            raise _BackPressed
        self._options.deck = Deck(Mix.PACKS_ONLY, tuple(sorted(menu.chosen)))

    def _ask_god(self, seat: int) -> Script[None]:
        players = self._plan.players
        taken = {p.god: f"Player {n} is {p.god.title()}" for n, p in enumerate(players[:seat], 1)}
        cards = [Card(g.title(), _GOD_NOTES[g], (g,), refusal=taken.get(g, "")) for g in FAMILIES]
        old = players[seat].god
        index = yield from self._ask(
            f"Player {seat + 1}: your god", cards, FAMILIES.index(old), seat
        )
        for player in players:
            if player.god == FAMILIES[index] != old:
                player.god, player.families = old, ()
        if FAMILIES[index] != old:
            players[seat].god, players[seat].families = FAMILIES[index], ()

    def _ask_handicaps(self) -> Script[None]:
        players, handicaps = self._plan.players, list(Handicap)
        cards = [Card(each.title(), HANDICAP_NOTES[each], icon=each) for each in handicaps]
        choices = [handicaps.index(player.handicap) for player in players]
        headings = [player.god.title() for player in players]
        title = "Child or adult?"
        yield from self._show(
            SlotMenu(self._context, title, cards, choices=choices, headings=headings)
        )
        for player, index in zip(players, choices, strict=True):
            player.handicap = handicaps[index]

    def _ask_devices(self) -> Script[None]:
        """The menu is rebuilt whenever the devices change, and a new one goes to a sharer."""
        context, devices, plan = self._context, self._context.devices, self._plan
        names = [device.name for device in devices] or [""]
        cards = [Card(control_name(device, devices), icon=icon_name(device)) for device in devices]
        cards = cards or [Card("Any", "Nothing is attached", icon="empty")]
        for player in plan.players:
            if player.device not in names:
                player.device = min(names, key=plan.sharers)
        menu = DeviceMenu(
            context,
            "Who holds what?",
            cards,
            note="Is your control missing? Press a button on it",
            choices=[names.index(player.device) for player in plan.players],
            headings=[player.god.title() for player in plan.players],
        )
        self._host.say("CONTROLS")
        yield menu
        for player, index in zip(plan.players, menu.choices, strict=True):
            player.device = names[index]
        if menu.outdated:
            for device in context.devices:
                sharers = [each for each in plan.players if plan.sharers(each.device) > 1]
                if sharers and device.name not in names:
                    sharers[-1].device = device.name
            yield from self._ask_devices()
        elif not menu.accepted:
            raise _BackPressed

    def _ask_army(self, seat: int) -> Script[None]:
        player = self._plan.players[seat]
        size = len(courtyard.PARTY_START_SQUARES[seat]) if self._plan.is_party else ARMY_SIZE
        cards = [Card(warrior(family, 1).name, family=family) for family in FAMILIES]
        families = [*player.families, *[player.god] * size][:size]
        army = [FAMILIES.index(family) for family in families]
        title = f"{player.god.title()}: your army"
        menu = SlotMenu(self._context, title, cards, seat, choices=army, headings=[""] * size)
        yield from self._show(menu)
        chosen = [FAMILIES[index] for index in army]
        player.families = (*chosen, *[player.god] * (ARMY_SIZE - size))
