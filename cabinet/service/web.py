"""The page that turns the web service on and off, and lets an owner pair a phone with it."""

from cabinet.core.web_links import Link
from cabinet.core.web_service import WebServiceSwitch
from cabinet.service.context import ServiceContext
from cabinet.service.page import ACCENT, MenuPage, draw_icon
from cabinet.ui.qr_code import qr_image
from games.kit import lettering
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, GREY, RED, SLATE, WHITE, Colour, lighter
from games.kit.lettering import MEDIUM
from games.kit.menu import Choice, Option
from games.kit.widgets import draw_menu

_SWITCH, _REVOKE, _RENEW = "switch", "revoke", "renew"
_PANEL_BOX = (8, 52, 464, 274)
_PICTURE_BOX = (18, 61, 150, 150)
_TEXT_X, _TEXT_WIDTH = 182, 280


class WebServicePage(MenuPage):
    """Shows the owner's address and pairing code, or the guests' link while that is selected."""

    title = "Web service"
    icon = "phone"
    has_sidebar = False

    def __init__(self, service: ServiceContext) -> None:
        self._switch = WebServiceSwitch(service.hardware.system_root)
        super().__init__(service)
        self.menu.x, self.menu.y, self.menu.width = 24, 220, 432

    def options(self) -> list[Option]:
        switch, paired = self._switch, self.operator.pairing.count
        is_on = switch.is_on if switch.is_installed else self.operator.web_links.home is not None
        return [
            Option(
                _SWITCH,
                "Web service",
                "On" if is_on else "Off",
                refusal="" if switch.is_installed else "It is not installed. Run `cabinet web`.",
                note="It is plain HTTP, for a home network only.",
            ),
            Option(
                _REVOKE,
                "Revoke every pairing",
                shortcut=f"{paired} paired",
                refusal="" if paired else "No phone or computer is paired.",
                note="Each phone or computer then needs a new code.",
            ),
            Option(_RENEW, "New link for guests", note="The link that guests have stops working."),
        ]

    def choose(self, choice: Choice) -> None:
        pairing = self.operator.pairing
        if choice.name == _SWITCH:
            self._switch.turn(not self._switch.is_on)
        elif choice.name == _REVOKE:
            consequence = "Owners are signed out, and guests need a new link."
            self.confirm("Revoke every pairing?", "revoke them", consequence, pairing.revoke_all)
        else:
            consequence = "Guests are disconnected until they scan it."
            self.confirm("Make a new link for guests?", "make one", consequence, self._renew)

    def _renew(self) -> None:
        self.operator.pairing.renew_guest_token()

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, _PANEL_BOX)
        links, switch = self.operator.web_links, self._switch
        if switch.fault:
            self._draw_state(canvas, "Failed", switch.fault, lighter(RED))
        elif links.guest and self.selected.name == _RENEW:
            _draw_qr_code(canvas, links.guest)
            text = "Guests scan this to use a phone as a controller. It gives no other access."
            _draw_message(canvas, "For guests", text, ACCENT)
        elif links.home:
            self._draw_pairing(canvas, links.home)
        elif switch.is_on:
            text = "If no address appears, run `sudo cabinet doctor`."
            self._draw_state(canvas, "Starting", text, AMBER)
        else:
            text = "Turn it on to add ROMs and questions, make backups and play from a phone."
            self._draw_state(canvas, "Off", text, GREY)
        canvas.rect((18, 215, 444, 1), SLATE)
        draw_menu(canvas, self.menu, ACCENT)

    def _draw_state(self, canvas: Canvas, heading: str, text: str, colour: Colour) -> None:
        draw_icon(canvas.part(_PICTURE_BOX), self.icon, colour)
        _draw_message(canvas, heading, text, colour)

    def _draw_pairing(self, canvas: Canvas, home: Link) -> None:
        _draw_qr_code(canvas, home)
        canvas.text("Scan this, or open", (_TEXT_X, 68), GREY, size=MEDIUM)
        for row, address in enumerate(self.operator.web_links.addresses[:2] or (home.url,)):
            size = 2 if lettering.width(address, 2) <= _TEXT_WIDTH else MEDIUM
            shown = lettering.shorten(address, _TEXT_WIDTH, size)
            canvas.text(shown, (_TEXT_X, 84 + 22 * row), WHITE, size=size)
        if ".local" in home.url:  # an IP address would have come first
            canvas.text("The cabinet is not on a network.", (_TEXT_X, 110), AMBER, size=MEDIUM)
        code = self.operator.pairing.code()
        minutes, seconds = divmod(code.seconds_left, 60)
        canvas.text("Pairing code", (_TEXT_X, 138), GREY, size=MEDIUM)
        digits = f"{code.code[:3]} {code.code[3:]}"
        canvas.text(digits, (_TEXT_X, 154), AMBER, size=4, bold=True, shadow=BLACK)
        canvas.text(f"It changes in {minutes}:{seconds:02}", (_TEXT_X, 194), GREY, size=MEDIUM)


def _draw_qr_code(canvas: Canvas, link: Link) -> None:
    x, y, width, height = _PICTURE_BOX
    canvas.blit(qr_image(link, width), (x + width // 2, y + height // 2), centred=True)


def _draw_message(canvas: Canvas, heading: str, text: str, colour: Colour) -> None:
    canvas.text(heading, (_TEXT_X, 72), colour, size=3, bold=True, shadow=BLACK)
    size = 2 if len(lettering.wrap(text, _TEXT_WIDTH, 2)) <= 4 else MEDIUM
    lines = lettering.wrap(text, _TEXT_WIDTH, size)[:7]
    canvas.paragraph("\n".join(lines), (_TEXT_X, 108), _TEXT_WIDTH, WHITE, size=size)
