"""Players' profiles: who is signed in, and what is stored for each of them and for the guest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from cabinet.errors import CabinetError
from cabinet.store.state import State
from games.kit.cues import Result
from games.kit.host import OPTIONS

GUEST = ""
MAX_PROFILES = 50
SEATS = 4
_INITIALS = re.compile(r"[A-Z0-9.-]{1,3}")
_PROGRESS, _TALLIES = "+progress", "+tallies"
_PERSON = "@"
"""Marks initials in a key, apart from the names of games and of computer rivals."""


class Tally(NamedTuple):
    """One profile's record against one opponent."""

    wins: int = 0
    draws: int = 0
    losses: int = 0


def save_key(game: str, profile: str) -> str:
    """The key of a profile's saved game, and the prefix of its other data for that game."""
    return f"{game}{_PERSON}{profile}" if profile else game


class Profiles:
    """The profiles, each named by its initials. `GUEST` stands for a player with none."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.in_game: Sequence[str] = ()
        """The profiles in the running game, which cannot be deleted."""

    @property
    def names(self) -> list[str]:
        return sorted(self._state.group("profile"))

    @property
    def seats(self) -> tuple[str, ...]:
        """The profile that is signed in as each player, from player 1."""
        return self.existing(self._state.signed_in)

    def existing(self, seats: Sequence[str]) -> tuple[str, ...]:
        """Return all `SEATS`, with the guest in place of any profile that has been deleted."""
        names = self._state.group("profile")
        padded = (*seats, *[GUEST] * SEATS)[:SEATS]
        return tuple(name if name in names else GUEST for name in padded)

    def sign_in(self, player: int, profile: str) -> None:
        """Seat a profile or the guest as a player (from 1). A profile leaves its other seat."""
        seats = [GUEST if name == profile else name for name in self.seats]
        seats[player - 1] = profile
        self._state.signed_in = seats if any(seats) else []

    def sign_out(self) -> None:
        self._state.signed_in = []

    def creation_refusal(self) -> str:
        is_full = len(self.names) >= MAX_PROFILES
        return f"All {MAX_PROFILES} profiles are taken" if is_full else ""

    def create(self, initials: str) -> None:
        """Add a profile, unless it exists."""
        if not _INITIALS.fullmatch(initials):
            raise CabinetError("Initials are 1 to 3 capitals, digits, full stops or hyphens.")
        if initials not in self.names:
            if refusal := self.creation_refusal():
                raise CabinetError(refusal)
            self._state.change_group("profile", initials, True)

    def delete(self, profile: str) -> None:
        """Delete all that a profile has stored, and others' tallies against it."""
        state, suffix = self._state, _PERSON + profile
        state.signed_in = [GUEST if name == profile else name for name in state.signed_in]
        state.change_group("profile", profile, None)
        for key in [key for key in state.saves if key.endswith(suffix)]:
            del state.saves[key]
        for key in state.group("set_aside"):
            if key.endswith(suffix):
                state.change_group("set_aside", key, None)
        for owner in state.game_data_owners():
            if owner.endswith((suffix, suffix + _PROGRESS, suffix + _TALLIES)):
                state.change_game_data(owner, dict.fromkeys(state.game_data(owner)))
            elif owner.endswith(_TALLIES):
                state.change_game_data(owner, {suffix: None})

    # What games store

    def store(self, game: str, profile: str) -> dict[str, Any]:
        """Return the contents of `Host.store`: the shared values, and this profile's options."""
        values = self._state.game_data(game)
        if profile:
            values.pop(OPTIONS, None)
            if (defaults := self.default_options(game)) is not None:
                values[OPTIONS] = defaults
            values |= self._state.game_data(save_key(game, profile))
        return values

    def change_store(self, game: str, profile: str, changes: Mapping[str, Any]) -> None:
        for key, value in changes.items():
            owner = save_key(game, profile) if key == OPTIONS else game
            self._state.change_game_data(owner, {key: value})

    def progress(self, game: str, profile: str) -> dict[str, Any]:
        return self._state.game_data(save_key(game, profile) + _PROGRESS)

    def change_progress(self, game: str, profile: str, changes: Mapping[str, Any]) -> None:
        self._state.change_game_data(save_key(game, profile) + _PROGRESS, changes)

    # The options that guests return to

    def default_options(self, game: str) -> Any:
        """The owner's default options, or None if the game's own apply."""
        return self._state.group("default_options").get(game)

    def guest_options(self, game: str) -> Any:
        return self._state.game_data(game).get(OPTIONS)

    def set_default_options(self, game: str, options: Any) -> None:
        self._state.change_group("default_options", game, options)
        self.reset_guest_options([game])

    def reset_guest_options(self, games: Iterable[str]) -> None:
        for game in games:
            self._state.change_game_data(game, {OPTIONS: self.default_options(game)})

    # Tallies

    def record(self, game: str, seats: Sequence[str], result: Result) -> None:
        """Add a result to each profile's tallies against the other profiles and a named rival."""
        if result.winners is None:
            return
        sides = {
            seat: _PERSON + name for seat, name in enumerate(seats[: result.people], 1) if name
        }
        opponents = sides | ({0: result.rival} if result.rival else {})
        for seat in sides:
            owner = save_key(game, seats[seat - 1]) + _TALLIES
            for other, opponent in opponents.items():
                won, lost = seat in result.winners, other in result.winners
                # Team-mates, and two who both lost to a third, did not play against each other.
                if other != seat and (won != lost or not result.winners):
                    wins, draws, losses = self._tallies(owner).get(opponent, Tally())
                    tally = [wins + won, draws + (not result.winners), losses + lost]
                    self._state.change_game_data(owner, {opponent: tally})

    def tally(self, game: str, profile: str, other_profile: str) -> Tally:
        owner = save_key(game, profile) + _TALLIES
        return self._tallies(owner).get(_PERSON + other_profile, Tally())

    def rival_tally(self, game: str, profile: str, rival: str) -> Tally:
        return self._tallies(save_key(game, profile) + _TALLIES).get(rival, Tally())

    def tallies(self, game: str, profile: str) -> list[tuple[str, Tally]]:
        """Return a profile's record against each opponent, people first."""
        found = self._tallies(save_key(game, profile) + _TALLIES)
        names = sorted(found, key=lambda name: (not name.startswith(_PERSON), -sum(found[name])))
        return [(name.removeprefix(_PERSON), found[name]) for name in names]

    def _tallies(self, owner: str) -> dict[str, Tally]:
        tallies = {}
        for opponent, value in self._state.game_data(owner).items():
            with suppress(msgspec.ValidationError):
                tallies[opponent] = msgspec.convert(value, Tally)
        return tallies
