"""Draws the result screen."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from cabinet.ui import theme
from games.kit import lettering, pixels, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, line_pitch, picture
from games.kit.colours import (
    AMBER,
    BLACK,
    CYAN,
    GREY,
    NIGHT,
    SLATE,
    WHITE,
    Colour,
    darker,
    lighter,
    mix,
)
from games.kit.cues import Result
from games.kit.easing import between, ease_out, progress, ticks
from games.kit.lettering import MEDIUM

_INSET = (12, 56, WIDTH // 2, HEIGHT // 2)
_PANEL = (262, 52, 210, 188)
_PANEL_MIDDLE = _PANEL[0] + _PANEL[2] // 2
_SHRINK_TICKS = ticks(0.25)
_LOOP_PAUSE_TICKS = ticks(3)
_BAND_TOP = 262


class Summary(NamedTuple):
    """What to show now: the points and stars counted so far, the high-score place, and tallies."""

    points: int
    stars: int
    place: int | None
    tallies: Sequence[str]


class ResultView:
    """Draws one result around the game's own picture."""

    def __init__(
        self, result: Result, colour: Colour, draw_game: Callable[[Canvas, int], None]
    ) -> None:
        self._result, self._colour, self._draw_game = result, colour, draw_game
        self._replay_ticks = ticks(result.replay_seconds)
        self._whole, self._inset = picture(), picture(*_INSET[2:])
        self._drawn_at = self._shown_at = -_LOOP_PAUSE_TICKS

    def draw_replay(self, canvas: Canvas, age: int) -> None:
        self._draw_game(canvas, age)
        bottom = round(theme.HEADING_BOTTOM * ease_out(progress(age, 14)))
        self._draw_banner(canvas, bottom)
        if not self._result.large_picture:
            canvas.rect((208, bottom - 9, 64, 16), self._colour, radius=4)
            canvas.text("REPLAY", (240, bottom - 6), BLACK, size=MEDIUM, align="centre", bold=True)

    def draw_summary(self, canvas: Canvas, age: int, summary: Summary) -> None:
        if self._result.large_picture:
            self.draw_replay(canvas, age)
            self._draw_band(canvas, summary)
            return
        theme.draw_backdrop(canvas, age)
        self._draw_headline(canvas, 26)
        self._draw_panel(canvas, summary)
        if summary.tallies:
            _draw_tallies(canvas, summary.tallies)
        self._draw_inset(canvas, age - self._replay_ticks)

    def draw_note(self, canvas: Canvas, text: str) -> None:
        """One line above the buttons. A large picture leaves no room for it."""
        if text and not self._result.large_picture:
            text = lettering.shorten(text, WIDTH - 36, MEDIUM)
            width = lettering.width(text, MEDIUM) + 20
            canvas.rect(((WIDTH - width) // 2, 283, width, 18), NIGHT, radius=9)
            canvas.text(text, (WIDTH // 2, 287), WHITE, size=MEDIUM, align="centre")

    def _draw_banner(self, canvas: Canvas, bottom: int) -> None:
        canvas.rect((0, bottom - 44, WIDTH, 44), NIGHT)
        canvas.rect((0, bottom - 2, WIDTH, 2), self._colour)
        self._draw_headline(canvas, bottom - 24)

    def _draw_headline(self, canvas: Canvas, y: int) -> None:
        text, colour = self._result.headline.upper(), self._colour
        size = 3 if lettering.width(text, 3, bold=True) <= WIDTH - 16 else 2
        text = text if size == 3 else lettering.shorten(text, WIDTH - 70, 2)
        if heading := theme.heading(text, colour, size):
            canvas.blit(heading, (WIDTH // 2, y), centred=True)

    def _draw_inset(self, canvas: Canvas, elapsed: int) -> None:
        """The replay shrinks into its frame, and then repeats there."""
        shrunk = ease_out(progress(elapsed, _SHRINK_TICKS))
        # The game is drawn in one frame and reduced in the next, unless ticks have been skipped.
        is_stale, self._shown_at = not 0 <= elapsed - self._shown_at <= 1, elapsed
        if is_stale or elapsed - self._drawn_at == 2:
            loop_ticks, self._drawn_at = self._replay_ticks + _LOOP_PAUSE_TICKS, elapsed
            self._draw_game(self._whole, (self._replay_ticks + elapsed) % loop_ticks)
        if elapsed > self._drawn_at or (is_stale and shrunk == 1):
            self._halve_picture()
        ends = zip((0, 0, WIDTH, HEIGHT), _INSET, strict=True)
        x, y, width, height = (round(between(start, end, shrunk)) for start, end in ends)
        widgets.draw_panel(canvas, (x - 4, y - 4, width + 8, height + 8), self._colour)
        canvas.blit(self._inset if shrunk == 1 else self._whole.scaled(width, height), (x, y))

    def _halve_picture(self) -> None:
        if not pixels.halve(self._inset.surface, self._whole.surface):
            pygame.transform.smoothscale(self._whole.surface, _INSET[2:], self._inset.surface)

    def _draw_panel(self, canvas: Canvas, summary: Summary) -> None:
        result, (left, top, width, height) = self._result, _PANEL
        widgets.draw_panel(canvas, _PANEL, self._colour)
        figures = result.figures[:3]
        bottom = top + height - 6 - 20 * len(figures)
        if figures:
            canvas.rect((left + 10, bottom - 5, width - 20, 1), SLATE)
        for row, (label, value) in enumerate(figures):
            y, value = bottom + 20 * row, lettering.shorten(value, 120, 2)
            used = canvas.text(value, (left + width - 10, y), WHITE, size=2, align="right")
            label = lettering.shorten(label, width - 28 - used, 2)
            canvas.text(label, (left + 10, y), GREY, size=2)
        if result.stars is not None:
            for index in range(3):
                centre = (_PANEL_MIDDLE + 40 * (index - 1), top + 24)
                _draw_star(canvas, centre, is_earned=index < summary.stars)
            top += 40
        room = bottom - 6 - top
        if result.score is None:
            self._draw_no_score(canvas, top, room)
        else:
            self._draw_score(canvas, top, room, summary)

    def _draw_score(self, canvas: Canvas, top: int, room: int, summary: Summary) -> None:
        points, x, y = f"{summary.points:,}", _PANEL_MIDDLE, top + (room - 50) // 2 + 2
        size = 4 if len(points) <= 7 else 2
        canvas.text(points, (x, y), AMBER, size=size, align="centre", bold=True, shadow=BLACK)
        place = self._place_text(summary)
        canvas.text(place or "points", (x, y + 37), CYAN if place else GREY, size=2, align="centre")

    def _draw_no_score(self, canvas: Canvas, top: int, room: int) -> None:
        reason, width = self._result.no_score, _PANEL[2] - 24
        fits = (len(lettering.wrap(reason, width, 2)) + 1) * line_pitch(2) <= room
        size = 2 if fits else MEDIUM
        lines = lettering.wrap(reason, width, size)[: (room - 20) // line_pitch(size)]
        top += (room - 20 - line_pitch(size) * len(lines)) // 2 + 5
        canvas.text("NO SCORE", (_PANEL_MIDDLE, top), GREY, size=2, align="centre")
        at = (_PANEL_MIDDLE, top + 20)
        canvas.paragraph("\n".join(lines), at, width, WHITE, size=size, align="centre")

    def _draw_band(self, canvas: Canvas, summary: Summary) -> None:
        canvas.rect((0, _BAND_TOP, WIDTH, HEIGHT - _BAND_TOP), NIGHT)
        canvas.rect((0, _BAND_TOP, WIDTH, 2), self._colour)
        if self._result.score is None:
            score, ink = ": ".join(filter(None, ("No high score", self._result.no_score))), GREY
        else:
            score, ink = f"Score {summary.points:,}  {self._place_text(summary)}".strip(), AMBER
        _draw_line(canvas, score, 269 if summary.tallies else 277, ink)
        for line in summary.tallies[:1]:
            _draw_line(canvas, line, 287, WHITE)

    def _place_text(self, summary: Summary) -> str:
        score = self._result.score
        if score is None or summary.place is None or summary.points != score.points:
            return ""
        return f"High score no. {summary.place + 1}" if summary.place else "Top score!"


def _draw_tallies(canvas: Canvas, lines: Sequence[str]) -> None:
    """Side by side, in large letters if they fit."""
    widgets.draw_panel(canvas, (8, 247, 464, 30), SLATE)
    size = 2 if sum(lettering.width(line, 2) + 16 for line in lines) <= 464 else MEDIUM
    widths = [lettering.width(line, size) for line in lines]
    gap = max(8, (464 - sum(widths)) // (len(lines) + 1))
    x, y = 8 + gap, 262 - lettering.capital_height(size) // 2
    for line, ink in zip(lines, (WHITE, CYAN), strict=False):
        x += canvas.text(lettering.shorten(line, 464 - x, size), (x, y), ink, size=size) + gap


def _draw_line(canvas: Canvas, text: str, y: int, ink: Colour) -> None:
    canvas.text(lettering.shorten(text, WIDTH - 28, 2), (240, y), ink, size=2, align="centre")


def _draw_star(canvas: Canvas, centre: tuple[int, int], is_earned: bool) -> None:
    """An earned star is solid, and the others are outlines."""
    turns = [(point * math.pi / 5, 7 if point % 2 else 16) for point in range(10)]
    corners = [(centre[0] + r * math.sin(a), centre[1] - r * math.cos(a)) for a, r in turns]
    if is_earned:
        canvas.glow(centre, 22, darker(AMBER, 0.4))
        canvas.polygon(corners, AMBER)
    canvas.polygon(corners, lighter(AMBER, 0.6) if is_earned else mix(SLATE, GREY, 0.4), edge=1)
