"""Decodes a ROM's picture into a thumbnail. The daemon runs this in the library's process."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from cabinet.library.roms import THUMBNAIL_SIZE, Thumbnail
from cabinet.text import read_bytes

MAX_MEGABYTES = 30
MAX_PIXELS = 25_000_000
"""Decoded, such a picture takes 100 MB. A JPEG counts at the reduced size that is decoded."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def load_thumbnail(path: str) -> Thumbnail:
    """Scale a picture to fit `THUMBNAIL_SIZE`. A damaged one can raise any exception."""
    with warnings.catch_warnings(action="ignore"):
        image: Image.Image = Image.open(
            io.BytesIO(read_bytes(Path(path), MAX_MEGABYTES)), formats=_FORMATS
        )
        image.draft("RGB", (2 * max(THUMBNAIL_SIZE),) * 2)
        if image.width * image.height > MAX_PIXELS:
            raise ValueError(f"it has over {MAX_PIXELS:,} pixels")
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # converting 16-bit grey would clip it to white
            image = image.point(lambda level: level / 256)
        if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
            image = image.convert("RGBA")
        scale = min(THUMBNAIL_SIZE[0] / image.width, THUMBNAIL_SIZE[1] / image.height)
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        method = Image.Resampling.LANCZOS if scale < 2 else Image.Resampling.NEAREST
        scaled = image.resize(size, method, reducing_gap=3).convert("RGBA")
    return Thumbnail(size, scaled.tobytes("raw", "BGRA"))
