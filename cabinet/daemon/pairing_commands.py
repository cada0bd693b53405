"""The control socket's verbs for pairing and for the guest link."""

from typing import Any

from cabinet.core.pairing import Pairing, Role

PAIRING_QUERIES = ("pair-code", "access", "pairings", "guest-link")
"""Each is a method of `PairingCommands`."""
PAIRING_CHANGES = ("pair", "sign-out", "unpair", "new-guest-link")
"""So are these. Their replies wait for the disk, so that a power cut cannot undo a revocation."""


class PairingCommands:
    """Converts each verb's words to a `Pairing` call. Use it on the frame loop's thread."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing

    def pair_code(self) -> dict[str, Any]:
        return self._pairing.code()._asdict()

    def pair(self, code: str, address: str) -> dict[str, str]:
        return {"token": self._pairing.pair(code, address)}

    def access(self, token: str) -> Role | None:
        return self._pairing.role_of(token)

    def pairings(self) -> dict[str, int]:
        return {"count": self._pairing.count}

    def sign_out(self, token: str) -> None:
        self._pairing.revoke(token)

    def unpair(self) -> None:
        self._pairing.revoke_all()

    def guest_link(self) -> dict[str, str]:
        return {"token": self._pairing.guest_token()}

    def new_guest_link(self) -> dict[str, str]:
        return {"token": self._pairing.renew_guest_token()}
