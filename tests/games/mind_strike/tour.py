"""Visits the screens of Mind Strike and Speed Strike, for the contact sheet."""

from games.kit.host import Mode
from games.mind_strike.rules.board import Side
from tests.games.mind_strike.playing import Player, choose


def mind_strike(cabinet):
    yield from _menus(cabinet)
    yield from _dialogue(cabinet)
    yield from _play(cabinet)


def _menus(cabinet):
    stick = cabinet.stick1
    stick.tap("up")
    cabinet.start("mind-strike", mode=Mode.PLAY)
    yield "menu"
    stick.tap("fire")
    yield "offer"
    stick.tap("fire", "right", "fire")
    yield "tutorial"
    cabinet.pause()
    cabinet.choose("Skip tutorial")
    yield "first game"
    game = cabinet.start("mind-strike", mode=Mode.PLAY)
    game.host.progress.put("boards", {4: 3, 21: 2, 3: 1, 5: 2})
    stick.tap("fire")
    yield "rivals"
    stick.tap("back")
    choose(cabinet, "Boards")
    yield "map"
    stick.tap("back")
    choose(cabinet, "Workshop")
    yield "workshop"
    choose(cabinet, "Max and Gus")
    choose(cabinet, "Clear settings")
    yield "confirm"
    choose(cabinet, "Yes")
    yield "minds"
    choose(cabinet, "Show settings")
    yield "settings"


def _dialogue(cabinet):
    keyboard = cabinet.keyboard
    cabinet.start("mind-strike")
    yield "title"
    keyboard.type(" ")
    yield "select"
    keyboard.type("1\n1\n")
    yield "board"
    for command in ("", "help", "show", "start"):
        keyboard.type(f"{command}\n")
        yield command or "prompt"
    keyboard.hold("shift", "q").release("q", "shift")
    yield "over"
    keyboard.type("\ncreate\n")
    yield "symmetry"
    keyboard.tap("esc").type("edit\n")
    yield "editor"
    keyboard.hold("shift", "q").release("q", "shift").type("reset\n")


def _play(cabinet):
    green = Player(cabinet.stick1, Side.GREEN)
    rows = "--.....--/-3..g..c-/2...-..eb/G....c.-W/2.6.-..e./-3.....c-/--.....--"
    game = cabinet.start("mind-strike", position=f"{rows} g")
    green.point_at("f4")
    yield "danger"
    green.point_at("c3").tap("fire", "up")
    yield "targets"
    cabinet.start("mind-strike", position="......../G.6.g..W/...b.... g")
    green.move("c2", "e2")
    yield "dink"
    game = cabinet.start("mind-strike", position="G2.-..cW/.....b.. w")
    cabinet.wait_until(lambda: game.context.last_decision)
    cabinet.keyboard.type("w")
    yield "why"
    cabinet.start("mind-strike", position="-....e.-/G.6....W/-2...d.- g")
    green.move("c2", "h2")
    cabinet.wait(seconds=2.2)
    yield "replay"
    cabinet.wait_for_result()
    yield "result"


def speed_strike(cabinet):
    green, white = Player(cabinet.stick1, Side.GREEN), Player(cabinet.stick2, Side.WHITE)
    cabinet.start("speed-strike", mode=Mode.PLAY)
    yield "menu"
    choose(cabinet, "Two players")
    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=1)
    yield "ready"
    cabinet.stick2.tap("fire")
    yield "countdown"
    rows = "--.........--/-.3.......c.-/.25..---..eb./G4...6...g.dW/.2...---...b./-.3..a....c.-"
    cabinet.start("speed-strike", position=f"{rows} g W=5 W:40%")
    white.move("f1", "e2")
    green.point_at("f3").tap("fire")
    white.point_at("j3").tap("fire")
    white.point_at("m3")
    yield "play"
