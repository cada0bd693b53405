"""What a marquee is asked to show."""

from dataclasses import dataclass

from drivers.clock import MILLISECOND


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    rgb: bytes
    """Three bytes a pixel, row by row. A one-colour panel lights every pixel that is not black."""


@dataclass(frozen=True)
class Reel:
    """Pictures shown in turn, over and over.

    One that fits the panel is centred for `hold`; a wider one scrolls through once.
    """

    pictures: tuple[Picture, ...] = ()
    hold: int = 500 * MILLISECOND
