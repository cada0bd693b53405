"""The addresses of the web service, which it reports to the daemon while it is running."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_QR_MODULES = 57
"""The width of a version 10 QR code, which holds 271 characters."""

_Url = Annotated[str, Meta(max_length=271)]
_QrRow = Annotated[str, Meta(pattern=r"\A[01]+\Z")]


class Link(Struct, frozen=True):
    """A URL and its QR code. The web service encodes it, which saves the daemon 8 MB."""

    url: _Url
    qr: Annotated[tuple[_QrRow, ...], Meta(min_length=21, max_length=MAX_QR_MODULES)]
    """The rows of modules, with "1" for dark, and no quiet zone."""

    def __post_init__(self) -> None:
        if any(len(row) != len(self.qr) for row in self.qr):
            raise ValueError("A QR code must be square.")


class WebLinks(Struct, frozen=True):
    """Where the web service is. It is empty while the service is stopped or has no address."""

    addresses: tuple[_Url, ...] = ()
    """Every URL of the owner's pages, best first."""
    home: Link | None = None
    """The first of `addresses`."""
    guest: Link | None = None
    """The link that makes a guest's phone a controller."""
