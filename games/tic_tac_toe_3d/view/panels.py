"""Draws what surrounds the cube: the game number, the players and the status bar."""

from games.kit import lettering, rival_view, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREEN, GREY, SLATE, WHITE, Colour, darker, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.tic_tac_toe_3d.flow import layout, rivals, status
from games.tic_tac_toe_3d.flow.state import GameState, Phase
from games.tic_tac_toe_3d.flow.theme import MARKS, PLANES
from games.tic_tac_toe_3d.rules import Side
from games.tic_tac_toe_3d.view import art

_WIDTH = 62
_COLUMNS = {Side.X: 2, Side.O: WIDTH - _WIDTH - 2}
_PLAYERS_TOP = 60
_LABEL_INK = mix(GREY, WHITE, 0.5)


def draw_panels(canvas: Canvas, state: GameState) -> None:
    for counter, x in zip(_counters(state), _COLUMNS.values(), strict=True):
        canvas.blit(_counter(*counter), (x, 3))
    draw_players(canvas, state)
    if state.console.coach:
        canvas.blit(_coach_lamp(), (_COLUMNS[Side.O], 296))


def draw_players(canvas: Canvas, state: GameState) -> None:
    """Each side's mark and name, and the computer's face if no side panel shows it."""
    lit = _highlighted_side(state)
    for side, x in _COLUMNS.items():
        panels = _player_panels(side, status.name_of(state, side))
        canvas.blit(panels[side is lit], (x, _PLAYERS_TOP))
    if state.reactions and not state.host.surroundings.has_side_panels:
        place = (_COLUMNS[Side.O] + 5, _PLAYERS_TOP + 80)
        rival_view.draw_rival_badge(canvas, state.reactions.card, place)


def draw_status(canvas: Canvas, state: GameState) -> None:
    bar = _status_bar(*status.status_line(state), status.prompt(state))
    canvas.blit(bar, (0, layout.STATUS_TOP))


def _counters(state: GameState) -> tuple[tuple[str, str], tuple[str, str]]:
    console, ladder = state.console, rivals.ladder()
    if console.puzzle is not None:
        return ("PUZZLE", str(console.puzzle + 1)), ("MOVES", str(state.moves_left))
    if rival := ladder.find(console.rival):
        moves = state.position.x.bit_count()
        return ("RIVAL", str(ladder.rivals.index(rival) + 1)), ("MOVES", str(moves))
    return ("GAME", console.number), ("PLAYERS", str(console.players))


def _highlighted_side(state: GameState) -> Side | None:
    match state.phase:
        case Phase.OVER:
            return state.position.winner
        case Phase.SETTING_UP:
            return None
    return state.position.turn


@kept(3)
def _counter(label: str, number: str) -> Canvas:
    image = picture(_WIDTH + 2, 54, clear=True)
    widgets.draw_panel(image, (0, 0, _WIDTH, 50))
    image.text(label, (_WIDTH // 2, 7), _LABEL_INK, size=MEDIUM, align="centre")
    image.text(number, (_WIDTH // 2, 22), WHITE, size=3, align="centre", shadow=PLANES[1])
    return image


@kept(2)
def _player_panels(side: Side, name: str) -> tuple[Canvas, Canvas]:
    """Unlit and lit. Both are painted at once, so that the first move does not delay a frame."""
    return _player_panel(side, name, lit=False), _player_panel(side, name, lit=True)


def prepare_player(side: Side) -> None:
    """Paint the marks on a player's panels."""
    for lit in (False, True):
        _panel_mark(side, lit)


def _panel_mark(side: Side, lit: bool) -> Canvas:
    return art.mark(side, 34, 34, 0.0 if lit else -0.5)


def _player_panel(side: Side, name: str, lit: bool) -> Canvas:
    image = picture(_WIDTH + 2, 78, clear=True)
    widgets.draw_panel(image, (0, 0, _WIDTH, 74), MARKS[side] if lit else SLATE)
    if lit:
        image.glow((_WIDTH // 2, 30), 27, darker(MARKS[side], 0.3))
    image.blit(_panel_mark(side, lit), (_WIDTH // 2, 28), centred=True)
    ink = WHITE if lit else _LABEL_INK
    image.text(name, (_WIDTH // 2, 56), ink, size=MEDIUM, align="centre")
    return image


@kept(1)
def _coach_lamp() -> Canvas:
    image = picture(_WIDTH + 2, 28, clear=True)
    widgets.draw_panel(image, (0, 0, _WIDTH, 24), GREEN)
    image.text("COACH", (_WIDTH // 2, 7), GREEN, size=MEDIUM, align="centre", bold=True)
    return image


@kept(8)
def _status_bar(text: str, colour: Colour, prompt: str) -> Canvas:
    """The text is centred if it is alone, and otherwise to the left of the prompt."""
    image = picture(WIDTH, HEIGHT - layout.STATUS_TOP)
    image.gradient((0, 0, WIDTH, image.height), darker(colour, 0.8), BLACK)
    image.rect((0, 0, WIDTH, 1), darker(colour, 0.4))
    left = 12 if prompt else (WIDTH - lettering.width(text, 2, bold=True)) // 2
    image.text(text, (left, 8), colour, size=2, bold=True, shadow=BLACK)
    if prompt:
        image.text(prompt, (WIDTH - 12, 10), WHITE, size=MEDIUM, align="right")
    return image
