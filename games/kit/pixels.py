# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The pixel loops behind `Canvas`, where pygame's are slow on Arm. Not part of the plug-in API.

Each function returns False, having drawn nothing, if this module is not compiled or a surface is
not plain 32-bit RGB, or for an argument that only pygame takes, such as a colour's name. The
caller then draws the same picture with pygame.
"""

import os
from typing import Any

import cython
import pygame

BLENDS_FASTER = os.uname().machine == "aarch64"
"""Whether to use `tint` and `blend`. On a PC, pygame's own loops take a quarter of their time."""

_RGB_MASKS, _RGBA_MASKS = (0xFF0000, 0xFF00, 0xFF, 0), (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_ENCODED = pygame.RLEACCEL | pygame.RLEACCELOK
MIN_PIXELS = 2000
"""For fewer, finding the pixels takes longer than pygame's loop."""


@cython.final
@cython.cclass
class _Area:
    """The pixels of a rectangle that lies inside a surface. It must not outlive the surface."""

    address: cython.size_t
    pitch: cython.size_t
    left: cython.int
    top: cython.int
    width: cython.int
    height: cython.int
    has_alpha: cython.bint


@cython.cfunc
def _area(surface: Any, rect: Any) -> Any:
    """The pixels of a rectangle that lies inside a surface, or None if they cannot be used."""
    if not cython.compiled:
        return None
    owner, masks = surface.get_abs_parent(), surface.get_masks()
    area: _Area = _Area.__new__(_Area)
    area.has_alpha = masks == _RGBA_MASKS
    if not area.has_alpha and (masks != _RGB_MASKS or surface.get_bytesize() != 4):
        return None
    if owner.get_flags() & _ENCODED:
        return None
    x: cython.int = 0
    y: cython.int = 0
    if owner is not surface:
        if surface.get_flags() & _ENCODED:
            return None
        x, y = surface.get_abs_offset()
    area.left, area.top, area.width, area.height = rect.x, rect.y, rect.w, rect.h
    if area.width <= 0 or area.height <= 0:
        area.width = area.height = 0
    elif area.left > 0x7FFFFFFF - area.width or area.top > 0x7FFFFFFF - area.height:
        return None  # `Rect.clip` overflowed, so this is not inside the surface
    area.address, area.pitch = owner._pixels_address, owner.get_pitch()
    area.address += (y + area.top) * area.pitch + (x + area.left) * 4
    return area


@cython.cfunc
def _ink(surface: Any, colour: Any) -> cython.longlong:
    """A colour as a pixel of the surface, or -1 if it is not given as its components."""
    try:
        ink: cython.uint = surface.map_rgb(colour) & 0xFFFFFFFF
    except (TypeError, ValueError):
        return -1
    return ink


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _pixel(area: _Area, x: cython.int, y: cython.int) -> cython.p_uint:
    return cython.cast(cython.p_uint, area.address + y * area.pitch + 4 * x)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _bytes(area: _Area, x: cython.int, y: cython.int) -> cython.p_uchar:
    """From a pixel onwards: blue, green, red and alpha."""
    return cython.cast(cython.p_uchar, _pixel(area, x, y))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _mix(under: cython.uchar, over: cython.uchar, alpha: cython.uchar) -> cython.uchar:
    """pygame's formula, in a form that the compiler vectorises."""
    rest: cython.uchar = ~alpha
    total: cython.ushort = over * alpha + under * rest + over + under
    return total >> 8


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _fill_row(row: cython.p_uint, count: cython.Py_ssize_t, ink: cython.uint) -> cython.void:  # type: ignore[return]
    x: cython.Py_ssize_t
    each: cython.Py_ssize_t
    for x in range(count >> 4):
        for each in range(16):
            row[16 * x + each] = ink
    for x in range(count & ~15, count):
        row[x] = ink


def fill(surface: pygame.Surface, box: Any, colour: Any) -> bool:
    """Fill a rectangle."""
    rect = pygame.Rect(box)
    area: _Area = _area(surface, surface.get_clip().clip(rect))
    if area is None or rect.w <= 0 or rect.h <= 0:
        return False
    ink: cython.longlong = _ink(surface, colour)
    if ink < 0:
        return False
    y: cython.int
    for y in range(area.height):
        _fill_row(_pixel(area, 0, y), area.width, ink)
    return True


def tint(surface: pygame.Surface, box: Any, colour: Any, alpha: cython.uchar) -> bool:
    """Cover a rectangle of an opaque surface with a translucent colour."""
    rect = pygame.Rect(box)
    area: _Area = _area(surface, surface.get_clip().clip(rect))
    if area is None or rect.w <= 0 or rect.h <= 0 or area.has_alpha:
        return False
    red: cython.uchar = colour[0]
    green: cython.uchar = colour[1]
    blue: cython.uchar = colour[2]
    x: cython.Py_ssize_t
    y: cython.int
    for y in range(area.height):
        row: cython.p_uchar = _bytes(area, 0, y)
        for x in range(area.width):
            row[4 * x] = _mix(row[4 * x], blue, alpha)
            row[4 * x + 1] = _mix(row[4 * x + 1], green, alpha)
            row[4 * x + 2] = _mix(row[4 * x + 2], red, alpha)
            row[4 * x + 3] = 0
    return True


def blend(surface: pygame.Surface, image: pygame.Surface, at: tuple[int, int]) -> bool:
    """Draw a picture that has an alpha channel."""
    if not image.get_masks()[3] or image.get_alpha() != 255 or image.get_colorkey():
        return False
    rect = image.get_rect().move(at)
    area: _Area = _area(surface, surface.get_clip().clip(rect))
    source: _Area = _area(image, image.get_rect())
    if area is None or source is None or image.get_abs_parent() is surface.get_abs_parent():
        return False
    left: cython.int = area.left - rect.x
    top: cython.int = area.top - rect.y
    y: cython.int
    for y in range(area.height):
        if area.has_alpha:
            _blend_translucent_row(_bytes(area, 0, y), _bytes(source, left, top + y), area.width)
        else:
            _blend_opaque_row(_bytes(area, 0, y), _bytes(source, left, top + y), area.width)
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _blend_opaque_row(  # type: ignore[return]
    row: cython.p_uchar, over: cython.p_uchar, count: cython.Py_ssize_t
) -> cython.void:
    x: cython.Py_ssize_t
    for x in range(count):
        alpha: cython.uchar = over[4 * x + 3]
        blue: cython.uchar = _mix(row[4 * x], over[4 * x], alpha)
        green: cython.uchar = _mix(row[4 * x + 1], over[4 * x + 1], alpha)
        red: cython.uchar = _mix(row[4 * x + 2], over[4 * x + 2], alpha)
        row[4 * x], row[4 * x + 1], row[4 * x + 2], row[4 * x + 3] = blue, green, red, 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _blend_translucent_row(  # type: ignore[return]
    row: cython.p_uchar, over: cython.p_uchar, count: cython.Py_ssize_t
) -> cython.void:
    x: cython.Py_ssize_t
    for x in range(count):
        alpha: cython.uchar = over[4 * x + 3]
        below: cython.uchar = row[4 * x + 3]
        share: cython.uchar = alpha if below else 255
        blue: cython.uchar = _mix(row[4 * x], over[4 * x], share)
        green: cython.uchar = _mix(row[4 * x + 1], over[4 * x + 1], share)
        red: cython.uchar = _mix(row[4 * x + 2], over[4 * x + 2], share)
        row[4 * x], row[4 * x + 1], row[4 * x + 2] = blue, green, red
        row[4 * x + 3] = _mix(below, 255, alpha)


def stretch(surface: pygame.Surface, image: pygame.Surface, box: Any) -> bool:
    """Draw a frame at a larger size, by repeating its middle row and column (a nine-patch).

    Its pixels must be opaque or fully transparent.
    """
    rect = pygame.Rect(box)
    area: _Area = _area(surface, surface.get_clip().clip(rect))
    source: _Area = _area(image, image.get_rect())
    if area is None or source is None or rect.w < source.width or rect.h < source.height:
        return False
    left: cython.int = area.left - rect.x
    top: cython.int = area.top - rect.y
    added_columns: cython.int = rect.w - source.width
    added_rows: cython.int = rect.h - source.height
    start: cython.int = min(area.width, max(0, source.width // 2 - left))
    end: cython.int = min(area.width, max(0, source.width // 2 + added_columns - left))
    mask: cython.uint = 0xFFFFFFFF if area.has_alpha else 0xFFFFFF
    x: cython.int
    y: cython.int
    for y in range(area.height):
        row: cython.p_uint = _pixel(area, 0, y)
        down: cython.int = max(min(top + y, source.height // 2), top + y - added_rows)
        over: cython.p_uint = _pixel(source, 0, down)
        for x in range(start):
            if over[left + x] >> 24:
                row[x] = over[left + x] & mask
        if over[source.width // 2] >> 24:
            _fill_row(_pixel(area, start, y), end - start, over[source.width // 2] & mask)
        for x in range(end, area.width):
            if over[left + x - added_columns] >> 24:
                row[x] = over[left + x - added_columns] & mask
    return True


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _mean(one: cython.uint, other: cython.uint) -> cython.uint:
    """Of each of the four bytes."""
    low_seven_bits: cython.uint = 0x7F7F7F7F
    return (one & other) + ((one ^ other) >> 1 & low_seven_bits)


def halve(surface: pygame.Surface, image: pygame.Surface) -> bool:
    """Fill a surface with a picture of twice its size. Each pixel is the mean of four."""
    area: _Area = _area(surface, surface.get_rect())
    source: _Area = _area(image, image.get_rect())
    if area is None or source is None:
        return False
    if source.width != 2 * area.width or source.height != 2 * area.height:
        return False
    x: cython.Py_ssize_t
    y: cython.int
    for y in range(area.height):
        row: cython.p_uint = _pixel(area, 0, y)
        upper: cython.p_uint = _pixel(source, 0, 2 * y)
        lower: cython.p_uint = _pixel(source, 0, 2 * y + 1)
        for x in range(area.width):
            row[x] = _mean(
                _mean(upper[2 * x], upper[2 * x + 1]), _mean(lower[2 * x], lower[2 * x + 1])
            )
    return True


def draw_letters(
    surface: pygame.Surface, letters: tuple[bytes, ...], at: Any, scale: cython.int, colour: Any
) -> bool:
    """Draw letters side by side. Each is its advance, then x, y and height for each column."""
    area: _Area = _area(surface, surface.get_clip())
    if area is None:
        return False
    ink: cython.longlong = _ink(surface, colour)
    if ink < 0:
        return False
    left: cython.longlong = at[0] - area.left
    top: cython.longlong = at[1] - area.top
    width: cython.longlong = area.width
    height: cython.longlong = area.height
    corner: cython.p_uint = _pixel(area, 0, 0)
    stride: cython.longlong = area.pitch // 4
    letter: bytes
    index: cython.Py_ssize_t
    x: cython.longlong
    y: cython.longlong
    for letter in letters:
        strokes: cython.p_uchar = letter  # type: ignore[assignment]
        for index in range(1, len(letter) - 2, 3):
            start: cython.longlong = left + strokes[index] * scale
            first: cython.longlong = top + strokes[index + 1] * scale
            last: cython.longlong = min(height, first + strokes[index + 2] * scale)
            for x in range(max(0, start), min(width, start + scale)):
                for y in range(max(0, first), last):
                    corner[y * stride + x] = ink
        left += strokes[0] * scale
    return True
