"""Text in installed fonts, through the system's Pango library. Not part of the plug-in API.

Pango picks a font for each run of text with fontconfig, shapes it with HarfBuzz, orders it with
FriBiDi, and knows where lines may break. SDL_ttf does only the shaping, and only in one font.
"""

import ctypes
import threading
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_uint32, c_void_p

from games.kit.colours import Colour

_LIBRARY = "libpangocairo-1.0.so.0"
_UNITS_PER_PIXEL = 1024
_CAIRO_FORMAT_ARGB32, _CAIRO_ANTIALIAS_GRAY = 0, 2
_IS_LINE_BREAK, _IS_CURSOR_POSITION = 1 << 0, 1 << 4
"""Bits of a PangoLogAttr."""

_PROTOTYPES: dict[str, tuple[type | None, list[type]]] = {
    "pango_cairo_font_map_new": (c_void_p, []),
    "pango_font_map_create_context": (c_void_p, [c_void_p]),
    "pango_cairo_context_set_font_options": (None, [c_void_p, c_void_p]),
    "pango_font_description_from_string": (c_void_p, [c_char_p]),
    "pango_font_description_free": (None, [c_void_p]),
    "pango_layout_new": (c_void_p, [c_void_p]),
    "pango_layout_set_single_paragraph_mode": (None, [c_void_p, c_int]),
    "pango_layout_set_font_description": (None, [c_void_p, c_void_p]),
    "pango_layout_set_text": (None, [c_void_p, c_char_p, c_int]),
    "pango_layout_get_pixel_size": (None, [c_void_p, POINTER(c_int), POINTER(c_int)]),
    "pango_layout_get_baseline": (c_int, [c_void_p]),
    "pango_layout_get_unknown_glyphs_count": (c_int, [c_void_p]),
    "pango_get_log_attrs": (None, [c_char_p, c_int, c_int, c_void_p, c_void_p, c_int]),
    "pango_language_get_default": (c_void_p, []),
    "pango_cairo_show_layout": (None, [c_void_p, c_void_p]),
    "cairo_font_options_create": (c_void_p, []),
    "cairo_font_options_set_antialias": (None, [c_void_p, c_int]),
    "cairo_image_surface_create_for_data": (c_void_p, [c_void_p, c_int, c_int, c_int, c_int]),
    "cairo_surface_destroy": (None, [c_void_p]),
    "cairo_create": (c_void_p, [c_void_p]),
    "cairo_destroy": (None, [c_void_p]),
    "cairo_set_source_rgb": (None, [c_void_p, c_double, c_double, c_double]),
    "cairo_move_to": (None, [c_void_p, c_double, c_double]),
}


class Pango:
    """Measures and draws single lines, from any thread. `font` is such as "Sans Bold 14px"."""

    def __init__(self) -> None:
        """Load the library. Raises OSError if it is not installed."""
        library = ctypes.CDLL(_LIBRARY)
        for name, (result, arguments) in _PROTOTYPES.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
        self._library = library
        self._lock = threading.Lock()
        context = library.pango_font_map_create_context(library.pango_cairo_font_map_new())
        # The canvas is enlarged, so subpixel antialiasing would show as coloured fringes.
        options = library.cairo_font_options_create()
        library.cairo_font_options_set_antialias(options, _CAIRO_ANTIALIAS_GRAY)
        library.pango_cairo_context_set_font_options(context, options)
        self._layout = library.pango_layout_new(context)
        library.pango_layout_set_single_paragraph_mode(self._layout, True)

    def width(self, text: str, font: str) -> int:
        """The width of a line, in pixels."""
        width = c_int()
        with self._lock:
            self._lay_out(text, font)
            self._library.pango_layout_get_pixel_size(self._layout, byref(width), None)
        return width.value

    def has_glyphs(self, text: str, font: str) -> bool:
        """Whether every character is in `font` or in another installed font."""
        with self._lock:
            self._lay_out(text, font)
            return not self._library.pango_layout_get_unknown_glyphs_count(self._layout)

    def draw(
        self, text: str, font: str, colour: Colour, size: tuple[int, int], baseline: int
    ) -> bytes:
        """An image of a line, as rows of BGRA pixels with premultiplied alpha."""
        library, stride = self._library, 4 * size[0]
        pixels = ctypes.create_string_buffer(stride * size[1])
        with self._lock:
            self._lay_out(text, font)
            ascent = library.pango_layout_get_baseline(self._layout) / _UNITS_PER_PIXEL
            surface = library.cairo_image_surface_create_for_data(
                pixels, _CAIRO_FORMAT_ARGB32, *size, stride
            )
            cairo = library.cairo_create(surface)
            library.cairo_set_source_rgb(cairo, *(channel / 255 for channel in colour[:3]))
            library.cairo_move_to(cairo, 0, baseline - ascent)
            library.pango_cairo_show_layout(cairo, self._layout)
            library.cairo_destroy(cairo)
            library.cairo_surface_destroy(surface)
        return pixels.raw

    def line_breaks(self, text: str) -> list[int]:
        """The index of each character before which a line may break."""
        return self._boundaries(text, _IS_LINE_BREAK)

    def cluster_breaks(self, text: str) -> list[int]:
        """The index of each character that starts a letter with its marks, or a whole emoji."""
        return self._boundaries(text, _IS_CURSOR_POSITION)

    def _boundaries(self, text: str, bit: int) -> list[int]:
        encoded, attributes = text.encode(), (c_uint32 * (len(text) + 1))()
        with self._lock:
            language = self._library.pango_language_get_default()
            self._library.pango_get_log_attrs(
                encoded, len(encoded), -1, language, attributes, len(attributes)
            )
        return [index for index in range(1, len(text)) if attributes[index] & bit]

    def _lay_out(self, text: str, font: str) -> None:
        description = self._library.pango_font_description_from_string(font.encode())
        self._library.pango_layout_set_font_description(self._layout, description)
        self._library.pango_font_description_free(description)
        self._library.pango_layout_set_text(self._layout, text.encode(), -1)
