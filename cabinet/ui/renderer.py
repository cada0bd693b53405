"""Draws a complete frame: the top screen, its overlays, and the panels around it."""

from dataclasses import replace

from cabinet.ui import control_cards, theme
from cabinet.ui.phone_join import badge_image
from cabinet.ui.shell import Shell
from drivers.clock import MILLISECOND, SECOND
from games.kit import keeping, lettering, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, line_pitch, picture
from games.kit.colours import AMBER, BLACK, GREY, NIGHT, RED, SLATE, WHITE, darker
from games.kit.easing import ease_out, progress
from games.kit.lettering import MEDIUM
from games.kit.preparation import prepare

WIDESCREEN_WIDTH = WIDTH + 2 * control_cards.SIDE_PANEL_WIDTH
VERTICAL_HEIGHT = HEIGHT + control_cards.BOTTOM_PANEL_HEIGHT
FADE_NS = 150 * MILLISECOND
NOTICE_NS = 2500 * MILLISECOND
NEW_FAULT_NS = 6 * SECOND
"""How long a new fault is shown to a player. In attract mode it stays on screen."""


def is_wide(screen: tuple[int, int] | None) -> bool:
    """Whether a display of this size has room for the side panels."""
    return screen is None or screen[0] / screen[1] > 1.55


def is_vertical(screen: tuple[int, int] | None) -> bool:
    """Whether a display of this size has room for the panel under the game."""
    return screen is not None and screen[1] / screen[0] > 1.2


class Renderer:
    """Draws the shell's current state, without advancing it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._allocate(vertical=False)
        self._first_seen_ns: dict[tuple[str, str], int] = {}
        self._featured_game: str | None = None

    def paint_for(self, screen: tuple[int, int] | None) -> Canvas:
        """Return the frame that suits a display of this size."""
        return self.paint(is_wide(screen), is_vertical(screen))

    def paint(self, wide: bool = True, vertical: bool = False) -> Canvas:
        """Return the frame. The next call reuses the same canvas.

        The control cards go under the game if `vertical`, or else beside it if `wide`.
        """
        if vertical != (self._whole.height == VERTICAL_HEIGHT):
            self._allocate(vertical)
        shell, canvas, has_panels = self._shell, self._middle, wide or vertical
        shell.frame = replace(shell.frame, wide=has_panels)
        result = self._whole if has_panels else canvas
        if shell.asleep:
            result.fill(BLACK)
            return result
        if shell.base.featured_game not in (None, self._featured_game):
            self._featured_game = shell.base.featured_game
            keeping.forget_game()
        shell.screen.draw(canvas)
        shell.screen.prepare()
        if shell.screen is not shell.base:
            shell.base.prepare()
        prepare(_prepare_shared)
        if (fading := 1 - progress(shell.context.clock.now() - shell.replaced_ns, FADE_NS)) > 0:
            canvas.shade((0, 0, WIDTH, HEIGHT), fading * 0.6)
        self._draw_fault(canvas)
        self._draw_notice(canvas)
        if shell.pointer is not None and not shell.screen.draws_pointer:
            widgets.draw_pointer(canvas, shell.pointer)
        if has_panels:
            draw = control_cards.draw_bottom_panel if vertical else control_cards.draw_cards
            screen, kind = shell.screen, shell.context.device_kind
            link = shell.frame.guest_link
            badge = badge_image(link) if link and screen.invites_phones else None
            draw(result, screen.cards(), kind, screen.age_ticks, screen.rival_card, badge)
        if shell.dimmed:
            result.shade((0, 0, result.width, result.height), 0.65)
        return result

    def _allocate(self, vertical: bool) -> None:
        size = (WIDTH, VERTICAL_HEIGHT) if vertical else (WIDESCREEN_WIDTH, HEIGHT)
        self._whole = picture(*size)
        self._middle = self._whole.part(((size[0] - WIDTH) // 2, 0, WIDTH, HEIGHT))

    def _draw_notice(self, canvas: Canvas) -> None:
        context, left = self._shell.context, self._shell.countdown
        now, feedback = context.clock.now(), context.feedback
        volume_ns = self._shell.volume_changed_ns
        is_volume_latest = volume_ns >= feedback.notice_ns
        if left is not None:
            self._hide_heading(canvas)
            widgets.draw_notice(canvas, f"Still there? Press a button: {left}", (240, 24))
        elif is_volume_latest and now - volume_ns < NOTICE_NS:
            self._hide_heading(canvas)
            _draw_volume(canvas, context.settings.sound.volume)
        elif feedback.notice and (age := now - feedback.notice_ns) < NOTICE_NS:
            shown = ease_out(progress(min(age + FADE_NS / 2, NOTICE_NS - age), FADE_NS))
            self._hide_heading(canvas, shown)
            widgets.draw_notice(canvas, feedback.notice, (240, -16 + 40 * shown))

    def _hide_heading(self, canvas: Canvas, amount: float = 1) -> None:
        if self._shell.screen.has_heading:
            canvas.shade((0, 0, WIDTH, theme.HEADING_BOTTOM), amount, NIGHT)

    def _draw_fault(self, canvas: Canvas) -> None:
        now, screen = self._shell.context.clock.now(), self._shell.screen
        faults = [fault for fault in self._shell.frame.faults.items() if fault[0] != "display"]
        self._first_seen_ns = {fault: self._first_seen_ns.get(fault, now) for fault in faults}
        explained = [fault for fault in faults if fault[0] == screen.explained_fault]
        self._first_seen_ns |= dict.fromkeys(explained, now - NEW_FAULT_NS)
        new_faults = [fault for fault in faults if now - self._first_seen_ns[fault] < NEW_FAULT_NS]
        shown = faults if screen.shows_old_faults else new_faults
        if not shown:
            return
        index = now // NEW_FAULT_NS % len(shown)
        part, fault = shown[index]
        count = f" ({index + 1} of {len(shown)})" if len(shown) > 1 else ""
        max_lines = 6 if part == "configuration" else 3
        text = theme.truncate_lines(fault[:1000], WIDTH - 12, max_lines, MEDIUM).strip()
        height = 21 + line_pitch(MEDIUM) * (text.count("\n") + 1)
        canvas.rect((0, 0, WIDTH, height), darker(RED, 0.78))
        canvas.rect((0, height, WIDTH, 1), RED)
        canvas.text(f"! {part.upper()}{count}", (6, 4), AMBER, size=MEDIUM, bold=True)
        canvas.paragraph(text, (6, 19), WIDTH - 12, WHITE, size=MEDIUM)


def _prepare_shared() -> None:
    lettering.load_letters()
    control_cards.prepare_shared_pictures()


def _draw_volume(canvas: Canvas, percent: int) -> None:
    widgets.draw_panel(canvas, (70, 9, 340, 30), AMBER)
    canvas.text("Volume", (81, 16), WHITE, size=2)
    for bar in range(20):
        canvas.rect((162 + 9 * bar, 17, 7, 14), AMBER if 5 * bar < percent else SLATE)
    label, colour = (f"{percent}%", WHITE) if percent else ("Off", GREY)
    canvas.text(label, (399, 16), colour, size=2, align="right")
