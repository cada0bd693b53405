"""Visits every screen. Each generator yields a screen's name while it is showing."""

from unittest.mock import patch

from cabinet.service import wizard as wizard
from cabinet.ui.attract import AttractPage
from cabinet.ui.game_menu import ResumePrompt
from games.kit.host import Mode
from tests.cabinet.service.steps import go_to, visit
from tests.cabinet.service.test_web import install_web_service, report_links
from tests.cabinet.service.test_wizard import BUILT, MARQUEE
from tests.cabinet.wizard.builder import Builder, MockWiring
from tests.games.attacks.gestures import Person, Pointing
from tests.games.mind_strike.tour import mind_strike, speed_strike
from tests.games.tic_tac_toe_3d.tour import tic_tac_toe_3d
from tests.pictures.library_tour import library
from tests.pictures.phones_tour import phones
from tests.pictures.players_tour import players
from tests.pictures.powerplay_tour import powerplay
from tests.pictures.programs_tour import programs

SERVICE_PAGES = (
    (),
    *(("Tests", f"{part} test") for part in ("Switch", "Lamp", "Marquee", "Screen", "Sound")),
    ("Settings",),
    *(("Settings", part) for part in ("Sound", "Screen", "Button mapping", "Price and PIN")),
    ("Settings", "Games on or off"),
    ("Settings", "Default options"),
    ("Web service",),
    ("Audits",),
    ("Delete a score, board or mind",),
    ("Recent faults",),
    ("Shut down",),
)


def shell(cabinet):
    yield "welcome"
    attract = cabinet.shell.screen
    for page in (AttractPage.POSTER, AttractPage.DEMO):
        cabinet.wait_until(lambda page=page: attract.page is page)
        yield f"attract {page.name.lower()}"
    for game in cabinet.context.enabled_games:
        cabinet.shell.open_menu(game)
        yield f"menu {game}"
        cabinet.choose("How to play")
        for page, _ in enumerate(cabinet.context.installed[game].lessons, 1):
            yield f"lesson {game} {page}"
            cabinet.stick1.tap("fire")
    cabinet.choose("High scores")
    yield "no scores"
    cabinet.start("attacks")
    cabinet.pause()
    yield "pause"
    cabinet.stick1.tap("back")
    saved = cabinet.state.saves["attacks"]
    cabinet.shell.replace_all(ResumePrompt(cabinet.context, "attacks", saved))
    yield "after a power cut"


def attacks(cabinet):
    cabinet.start("attacks", mode=Mode.PLAY)
    person = Person(cabinet)
    yield "title"
    person.choose("Custom game")
    yield "set-up"
    person.tap("back", "fire")
    yield "offer"
    person.tap("fire")
    yield "tutorial"
    person.fire_at("c4", "e4")
    yield "tutorial retry"
    person.tap("back")
    cabinet.choose("Skip tutorial")
    person.tap("fire")
    yield "picked"
    person.tap("back", "back")
    cabinet.choose("Rivals and modes")
    yield "ladder"
    person.tap("back")
    cabinet.console.tap("select")
    yield "commands"
    person.tap("right")
    yield "options"
    person.tap("back").menu("Project", "About")
    yield "about"
    person.tap("fire").menu("Project", "Edit Board")
    yield "editor"
    person.menu("Project", "Keep Board…")
    yield "naming"
    game = cabinet.start("attacks", position="x6/7/7/7/7/7/6o x 0 1")
    person.menu("Options", "Blue is Human")
    for move in (("a7", "c5"), ("g1", "f2"), ("c5", "e3")):
        Pointing(cabinet).drag(*move)
    cabinet.pc.tap("u")
    yield "take back"
    person.tap("back")
    Pointing(cabinet).drag("g1", "e2")
    cabinet.wait_until(lambda: game.state.result_announced)
    yield "won"
    cabinet.wait_for_result()
    yield "result"
    cabinet.choose("Review")
    yield "review"


def service(cabinet):
    cabinet.shell.open_menu()
    for labels in SERVICE_PAGES:
        visit(cabinet, *labels)
        yield labels[-1].lower() if labels else "home"
        cabinet.machine.service.leave()
    install_web_service(cabinet).touch()
    visit(cabinet, "Web service")
    yield "web service starting"
    report_links(cabinet)
    yield "web service on"
    go_to(cabinet, "New link for guests")
    yield "web service guests"
    cabinet.machine.service.leave()


def wiring_wizard(cabinet):
    """On mock wiring, with a simulated person who presses what the wizard asks for."""
    loom = MockWiring(BUILT + MARQUEE, cabinet.state.directory / "root")
    loom.clock.advance_to(cabinet.clock.now())
    with patch.object(wizard, "_host", lambda _: loom.host):
        page = wizard.WizardScreen(cabinet.machine.service)
    cabinet.shell.push(page)
    builder, seen = Builder(loom, None), set()
    while cabinet.shell.screen is page:
        step = page.session.wizard.step
        if step and step.started_ns:
            if type(step) not in seen:
                seen.add(type(step))
                yield type(step).__name__.lower()
            builder.read(step.title, step.prompt)
        loom.clock.advance_to(cabinet.clock.now())
        cabinet.wait(frames=1)
    yield "summary"


PARTS = (
    shell,
    players,
    phones,
    attacks,
    powerplay,
    mind_strike,
    speed_strike,
    tic_tac_toe_3d,
    programs,
    library,
    service,
    wiring_wizard,
)
