"""Sounds and short messages for the player, queued until a front end presents them."""

from cabinet.core.credits import Credits
from drivers.clock import Clock
from games.kit import sounds
from games.kit.sound import Sound


class Feedback:
    """Collects the sounds to play this tick, and the latest one-line notice."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sounds: list[Sound] = []
        self.is_muted = False
        """While another program has the sound card, which playing a sound would open again."""
        self.notice = ""
        self.notice_ns = 0
        """When the notice was given."""

    def play(self, sound: Sound) -> None:
        self._sounds.append(sound)

    def notify(self, text: str) -> None:
        self.notice, self.notice_ns = text, self._clock.now()

    def refuse(self, reason: str) -> None:
        self.play(sounds.REFUSE)
        self.notify(reason)

    def ask_for_coin(self, credits: Credits) -> None:
        missing = credits.price - credits.balance
        self.refuse(
            "Insert a coin to play" if missing == 1 else f"Insert {missing} credits to play"
        )

    def take_sounds(self) -> list[Sound]:
        """Empty the queue. Duplicates are dropped, as they would only be louder and could clip."""
        taken, self._sounds = list(dict.fromkeys(self._sounds)), []
        return [] if self.is_muted else taken
