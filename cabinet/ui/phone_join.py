"""Shows guests the QR code that makes their phone a controller."""

from cabinet.core.web_links import Link
from cabinet.ui import theme
from cabinet.ui.qr_code import QUIET_ZONE_MODULES, qr_image
from cabinet.ui.screen import Screen
from games.kit.actions import Action, Key, Press
from games.kit.canvas import Canvas, picture
from games.kit.colours import AMBER, CYAN, NIGHT, WHITE
from games.kit.cues import Controls, Show
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.menu import confirms

TITLE = "Play by phone"
BADGE_SIZE = (78, 108)
_STEPS = (
    "Join the same Wi-Fi as this cabinet.",
    "Scan the code with your camera.",
    "No app needed.",
)


class JoinScreen(Screen):
    """The code at its largest. Any button closes it, so that a phone that has joined can go on."""

    has_heading = True
    idle_timeout_factor = 3

    def handle_action(self, action: Action) -> None:
        is_escape = isinstance(action, Key) and action.name == "esc"
        if isinstance(action, Press) or confirms(action) or is_escape:
            self.go_back()

    def tick(self) -> None:
        super().tick()
        if self.context.frame.guest_link is None:
            self.go_back()

    def draw(self, canvas: Canvas) -> None:
        theme.draw_backdrop(canvas, self.age_ticks)
        if link := self.context.frame.guest_link:
            draw_invitation(canvas, link)
        self.draw_footer(canvas)

    @property
    def marquee(self) -> Show:
        return Show(TITLE, CYAN)

    @property
    def invites_phones(self) -> bool:
        return False

    def controls(self) -> Controls:
        return Controls(fire="Done", back="Done", point="Done")


def draw_invitation(canvas: Canvas, link: Link) -> None:
    """Draw the heading, the large code and what to do with it, over a backdrop."""
    theme.draw_heading(canvas, TITLE, CYAN)
    canvas.blit(qr_image(link, 270), (150, 189), centred=True)
    for row, step in enumerate(_STEPS):
        colour = AMBER if step is _STEPS[-1] else WHITE
        canvas.paragraph(step, (298, 84 + 88 * row), 174, colour, size=2)


@kept(1, shared=True)
def badge_image(link: Link) -> Canvas | None:
    """The code and a caption, for a side panel. None if the code would be too fine to scan."""
    if 2 * (len(link.qr) + 2 * QUIET_ZONE_MODULES) > BADGE_SIZE[0]:
        return None
    image, middle = picture(*BADGE_SIZE), BADGE_SIZE[0] // 2
    image.fill(NIGHT)
    for row, words in enumerate(("Play by", "phone")):
        image.text(words, (middle, 3 + 13 * row), CYAN, size=MEDIUM, align="centre")
    image.blit(qr_image(link, BADGE_SIZE[0]), (middle, BADGE_SIZE[1] - middle), centred=True)
    return image
