"""Writes the docs' screenshots of the games and the cabinet's own screens into a folder."""

import pygame

from games.kit.canvas import picture
from games.kit.colours import WHITE, lighter
from games.powerplay.flow.board_screens import ChoosePieceScreen
from games.powerplay.flow.theme import DUSK, MIST, SEAT_COLOURS
from games.powerplay.rules.warriors import FAMILIES, GRADES, warrior
from games.powerplay.view import sprites
from tests.cabinet.service.steps import visit
from tests.games.attacks.gestures import Person
from tests.games.mind_strike.tour import mind_strike
from tests.games.powerplay.gestures import wait_for_screen
from tests.games.tic_tac_toe_3d import gestures as cube
from tests.pictures import powerplay_tour, programs_tour
from tests.pictures.library_tour import library
from tests.pictures.players_tour import players

ARMIES = (
    "apollo=stick1 atlas@d4,17 heracles@b2 cyclops@b4 / hermes=right pan@e5 orpheus@g7 talos@f7 / "
    "hecate* siren@c6 maenad@a7 scylla@b8 / aphrodite* eros@f3 iris@h2 persephone@g1 / 1"
)


def make(cabinet, folder):
    folder.mkdir(exist_ok=True)
    for name, scene in SCENES.items():
        cabinet.machine.games.prepare_for_next_player()
        scene(cabinet)
        cabinet.wait(seconds=0.6)
        cabinet.screenshot(folder / f"{name}.png")
    image = pygame.transform.scale_by(warriors().surface, 2)
    pygame.image.save(image, folder / "powerplay-warriors.png")


def attacks(cabinet):
    cabinet.start("attacks", position="xx3oo/xxx2o1/1x-1-o1/2x2o1/2-1-2/oo3x1/oo3xx x 0 9")
    cabinet.wait(seconds=0.5)
    person = Person(cabinet)
    person.fire_at("c4")
    person.tap("right", "right")


def powerplay(cabinet):
    cabinet.start("powerplay", position=ARMIES)
    wait_for_screen(cabinet, ChoosePieceScreen).has_begun = True


def powerplay_party(cabinet):
    next(name for name in powerplay_tour.party(cabinet) if name == "tug of war")


def tic_tac_toe_3d(cabinet):
    cube.open_title(cabinet)
    cube.pick(cabinet, "Choose a rival")
    cabinet.stick1.tap("right", "fire")
    for cell in (3, 5, 41, 47, 22):
        if not cabinet.game.state.position.at(cell):
            cube.play(cabinet, cell)
    cube.steer(cabinet.stick1, 57)
    cabinet.wait(seconds=0.2)


def rom_library(cabinet):
    next(name for name in library(cabinet) if name == "list")


def service_menu(cabinet):
    visit(cabinet)


def switch_test(cabinet):
    cabinet.machine.service.leave()
    visit(cabinet, "Tests", "Switch test")
    cabinet.left.tap("key_5", "key_5", "disc_n", "top", "key_enter").hold("disc_ne")


def tour_until(cabinet, screen):
    cabinet.shell.open_menu()
    profiles = cabinet.machine.operator.profiles
    for name in profiles.names:
        profiles.delete(name)
    next(name for name in players(cabinet) if name == screen)


def warriors():
    page = picture(480, 312)
    page.fill(DUSK)
    for seat, family in enumerate(FAMILIES):
        foot = 62 + 76 * seat
        sprites.stand(page, sprites.god(family, 2), (56, foot))
        page.text(
            family.upper(), (56, foot + 4), lighter(SEAT_COLOURS[seat]), align="centre", bold=True
        )
        for grade in GRADES:
            x, name = 70 + 88 * grade, warrior(family, grade).name
            sprites.stand(page, sprites.on_base(family, grade, seat), (x, foot))
            page.text(name, (x, foot + 4), WHITE, align="centre")
    for grade in GRADES:
        page.text(f"Grade {grade}", (70 + 88 * grade, 3), MIST, align="centre")
    return page


def mind_strike_until(cabinet, name):
    next(screen for screen in mind_strike(cabinet) if screen == name)


def program_card(cabinet):
    cabinet.machine.service.leave()
    cabinet.left.release("disc_ne").tap("disc_n")
    programs_tour.show_card(cabinet, programs_tour.CARTRIDGE)


SCENES = {
    "attacks": attacks,
    "powerplay": powerplay,
    "powerplay-party": powerplay_party,
    "tic-tac-toe-3d": tic_tac_toe_3d,
    "mind-strike": lambda cabinet: mind_strike_until(cabinet, "targets"),
    "mind-strike-map": lambda cabinet: mind_strike_until(cabinet, "map"),
    "service-menu": service_menu,
    "switch-test": switch_test,
    "program-card": program_card,
    "players": lambda cabinet: tour_until(cabinet, "tallies"),
    "result": lambda cabinet: tour_until(cabinet, "result"),
    "rom-library": rom_library,
}
