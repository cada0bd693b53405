"""The choices for the next game, which the lobby and the set-up menus change."""

from dataclasses import dataclass

import msgspec

from games.kit.host import OPTIONS
from games.powerplay.flow import estimates
from games.powerplay.flow.context import GameContext
from games.powerplay.flow.devices import assign_devices
from games.powerplay.questions import Mix
from games.powerplay.rules import party
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import ARMY_SIZE, Match, Side
from games.powerplay.rules.warriors import FAMILIES, God
from games.powerplay.saves import Options

MAX_PLAYERS = 4


@dataclass
class Player:
    """A person who will play."""

    device: str
    god: God
    handicap: Handicap = Handicap.ADULT
    families: tuple[God, ...] = ()
    """A hand-picked army. Empty for the god's own family."""


class Plan:
    """Begins with the last game's options, and fits them to the number of people who join."""

    def __init__(self, context: GameContext) -> None:
        self._context, self._host = context, context.host
        self._stored = context.host.store.get(OPTIONS, Options, Options())
        self.options = msgspec.structs.replace(self._stored)
        self.players: list[Player] = []
        self.is_game_chosen = False
        """These players have chosen Party or Classic, so the choice stays if more join."""

    @property
    def people(self) -> int:
        return max(1, len(self.players))

    @property
    def is_party(self) -> bool:
        return self.people > 1 if self.options.party is None else self.options.party

    @property
    def has_teams(self) -> bool:
        return self.is_party and self.options.partner > 0

    @property
    def computers(self) -> int:
        """How many computer gods play, not counting Zeus."""
        free_seats, wanted = MAX_PLAYERS - self.people, max(0, self.options.computers)
        if self.has_teams or (self.is_party and self.people == 1 and not wanted):
            return free_seats
        return min(free_seats, wanted)

    @property
    def gods(self) -> tuple[God, ...]:
        """By seat: the players' gods, and then those that would fill a team's empty seats."""
        chosen = [player.god for player in self.players]
        return (*chosen, *(god for god in FAMILIES if god not in chosen))

    def team_of(self, seat: int) -> int | None:
        """0 or 1, or None if there are no teams."""
        return int(seat not in (0, self.options.partner)) if self.has_teams else None

    @property
    def is_short(self) -> bool:
        """Whether a Classic game has a turn limit."""
        short = self.options.short
        return self._host.surroundings.priced or self.people == 1 if short is None else short

    @property
    def party_minutes(self) -> int:
        priced = self._host.surroundings.priced
        default = party.LENGTHS_MINUTES[0] if priced else party.STANDARD_MINUTES
        return self.options.party_minutes or default

    @property
    def chosen_packs(self) -> set[str]:
        """The packs that `Mix.PACKS_ONLY` would use."""
        packs = set(self._context.pack_sizes or ())
        return packs.intersection(self.options.deck.packs) or packs

    def add_player(self, device: str) -> None:
        """Seat one more person, with the handicap that this seat had last time."""
        seat, handicaps = len(self.players), self._stored.handicaps
        god = next(god for god in FAMILIES if all(god != other.god for other in self.players))
        handicap = handicaps[seat] if seat < len(handicaps) else Handicap.ADULT
        self.players.append(Player(device, god, handicap))
        self._fit_options()

    def remove_player(self, seat: int) -> None:
        del self.players[seat]
        self._fit_options()

    def set_people(self, count: int) -> None:
        """Add or remove people. Those added share a device only if they must."""
        while len(self.players) > count:
            self.remove_player(-1)
        last = self._context.last_device
        first = self.players[0].device if self.players else last.name if last else ""
        names = assign_devices(self._context.devices, MAX_PLAYERS, first)
        while len(self.players) < count:
            self.add_player(min(names, key=self.sharers))

    def sharers(self, device: str) -> int:
        """How many people play on a device."""
        return sum(player.device == device for player in self.players)

    def describe_game(self) -> str:
        """One line, such as "Party in two teams, about 17 minutes"."""
        name, minutes = "Party", self.party_minutes
        if not self.is_party:
            name = "Classic"
            minutes = estimates.classic_minutes(self.people, self.computers, self.is_short)
        if self.has_teams:
            name += " in two teams"
        elif self.computers:
            name += f" with {self.computers} computer god{'s' * (self.computers > 1)}"
        elif self.people == 1:
            name += " against Zeus"
        return f"{name}, about {minutes} minutes"

    def describe_questions(self) -> str:
        """One line that says where the questions come from, and when they will repeat."""
        sizes, mix = self._context.pack_sizes, self.options.deck.mix
        allows_built_in = self._host.surroundings.built_in_content
        if sizes is None:
            return ""
        if not sizes:
            return "" if allows_built_in else "No pack is installed: using the built-in questions"
        if mix is Mix.PACKS_ONLY or not allows_built_in:
            packs = self.chosen_packs if mix is Mix.PACKS_ONLY else sizes
            return f"Your {estimates.repeat_note(sum(sizes[name] for name in packs))}"
        if mix is Mix.PACKS_OFTEN:
            return (
                f"Every other question is one of your {sum(sizes.values()):,}, until all are asked"
            )
        return "All the questions, built-in and yours"

    def create_match(self) -> Match:
        """Store the options for next time, and build the starting position."""
        options, players = self.options, self.players
        options.handicaps = tuple(player.handicap for player in players)
        self._host.store.put(OPTIONS, options)
        sides = [Side(each.god, device=each.device, handicap=each.handicap) for each in players]
        unused_gods = list(self.gods[len(players) :])
        if not self.has_teams:
            self._host.random.shuffle(unused_gods)
        opponents = unused_gods[: self.computers] or [God.ZEUS] * (self.people == 1)
        sides += [Side(god, computer=True) for god in opponents]
        for seat, side in enumerate(sides):
            side.team = self.team_of(seat)
        armies = [player.families or [player.god] * ARMY_SIZE for player in players]
        minutes = self.party_minutes if self.is_party else None
        match = Match.create(sides, options.level, self.is_short, armies, minutes)
        match.deck = options.deck
        return match

    def _fit_options(self) -> None:
        """Opponents, teams and the kind of game carry over only to a like number of people."""
        options, stored = self.options, self._stored
        options.players, is_same = self.people, self.people == stored.players
        options.computers = stored.computers if is_same else 0
        if not self.is_game_chosen:
            options.party = stored.party if (stored.players > 1) == (self.people > 1) else None
            options.partner = stored.partner if is_same else 0
