"""The tour of the screens that show guests the QR code for their phones."""

from cabinet.core.web_links import WebLinks
from cabinet.ui.attract import AttractPage, AttractScreen
from games.kit.host import Mode
from tests.phones import Phone, show_links


def phones(cabinet):
    show_links(cabinet)
    cabinet.shell.replace_all(attract := AttractScreen(cabinet.context))
    while attract.page is not AttractPage.PHONES:
        attract.age_ticks = 60 * attract.page.seconds
        cabinet.wait(frames=1)
    yield "attract"
    cabinet.shell.open_menu("powerplay")
    yield "menu"
    cabinet.choose("Player: Guest")
    yield "players"
    cabinet.start("powerplay", mode=Mode.PLAY)
    cabinet.stick1.tap("fire")
    phone = Phone(cabinet).tap("fire")
    yield "lobby"
    phone.tap("pause")
    yield "pause"
    cabinet.choose("Play by phone", phone)
    yield "code"
    cabinet.shell.open_menu()
    phone.is_locked, cabinet.machine.operator.web_links = True, WebLinks()
    cabinet.wait(seconds=61)
