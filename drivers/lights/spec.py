"""How a marquee is built."""

from typing import Literal

from msgspec import Struct

ColourOrder = Literal["grb", "rgb", "brg", "bgr", "gbr", "rbg"]


class MarqueeSpec(Struct, frozen=True):
    """Width and height are in LEDs, as a person sees the mounted panel."""

    kind: Literal["max7219", "ws2812"] = "max7219"
    width: int = 32
    height: int = 8
    rotate: Literal[0, 90, 180, 270] = 0
    """How far clockwise the picture is turned before it is sent."""
    mirror: bool = False
    reverse: bool = False
    """The chain runs from the right."""
    serpentine: bool = False
    """Every second row of the chain runs back the other way."""
    block_orientation: Literal[0, 90, -90, 180] = 0
    """MAX7219 only: the turn of each 8 x 8 block, as luma counts it."""
    vertical: bool = False
    """WS2812 only: the chain runs down columns, not along rows."""
    colour_order: ColourOrder = "grb"
    brightness: int = 40
    """Percent."""
    max_milliamps: int = 1000
    """WS2812 only: a picture that would draw more is dimmed."""
    scroll_speed: int = 25
    """Columns a second."""
    spi_bus: int = 0
    spi_device: int = 0

    @property
    def unturned(self) -> tuple[int, int]:
        """Width and height of the panel before it was turned to mount it."""
        return (self.height, self.width) if self.rotate % 180 else (self.width, self.height)
