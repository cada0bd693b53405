"""Draws the play screen, the tutorial on the same board, and the replay of the last move."""

from games.attacks.flow.animation import MoveAnimation
from games.attacks.flow.context import GameContext
from games.attacks.flow.layout import centre_of
from games.attacks.flow.move_input import MoveInput
from games.attacks.flow.play import PlayScreen
from games.attacks.flow.result import BANNER_TICKS
from games.attacks.flow.state import GameState, JobKind
from games.attacks.flow.theme import GOLD, SIDES
from games.attacks.flow.tutorial import TutorialScreen
from games.attacks.rules.history import origin_of
from games.attacks.rules.position import QUIET_LIMIT, Position, Side
from games.attacks.rules.squares import NAMES, SQUARES, coordinates, squares_in
from games.attacks.view import art, board, panels
from games.kit import tutorial_view, widgets
from games.kit.actions import DeviceKind
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import WHITE, Colour, darker, lighter
from games.kit.easing import arc, ease_out, progress, pulse
from games.kit.host import Mode
from games.kit.keeping import kept
from games.kit.tutorial import Phase

_NEW_BOARD_TICKS = 28
_REPLAY_WAIT_TICKS = 36
_HOLDING_ADVICE = "Grow to a plus, or jump to a ring. {back} puts the piece back."


def draw_play(canvas: Canvas, play: PlayScreen) -> None:
    state = play.state
    _draw_table(canvas, state, _roles(play), state.animation, play.context.ticks)
    _draw_rival(canvas, play)
    panels.draw_bar(canvas, play.bar, state.board_name)
    panels.draw_message(canvas, *_message(state))
    panels.draw_footer(canvas, play.context.name_controls(_footer_text(play)))
    if state.result_announced and state.animation is None:
        _draw_celebration(canvas, state.position, state.idle_ticks)
        _draw_banner(canvas, state.position.leader(), state.idle_ticks)
    else:
        _draw_pieces(canvas, play.context, play.move_input)
    if not state.over:
        _draw_guides(canvas, play.context, play.move_input)


def draw_tutorial(canvas: Canvas, screen: TutorialScreen) -> None:
    context, state, tutorial = screen.context, screen.state, screen.tutorial
    _draw_table(canvas, state, ("You", "Rival"), state.animation, context.ticks)
    _draw_pieces(canvas, context, screen.move_input)
    footer = "{fire} to go on."
    if tutorial.phase is Phase.ASKING:
        _draw_guides(canvas, context, screen.move_input)
        is_holding = screen.move_input.picked is not None
        footer = _HOLDING_ADVICE if is_holding else "To skip the tutorial, pause with {back}."
        for square in map(NAMES.index, tutorial.exercise.marks):
            # A piece is pointed out until it is picked, and a square from then on.
            if bool(state.position.mine >> square & 1) != is_holding:
                x, y = centre_of(square)
                tutorial_view.draw_arrow(canvas, (x, y - (10 if is_holding else 20)), context.ticks)
    if not context.notice.text:
        panels.draw_footer(canvas, context.name_controls(footer))
    _hide_menu_bar(canvas)
    tutorial_view.draw_banner(canvas, tutorial, context.device_kind)


def draw_replay(canvas: Canvas, play: PlayScreen, age_ticks: int) -> None:
    """Show the last move with an arrow, play it, and then hold the final board."""
    state = play.state
    turn = state.history.last
    assert turn is not None
    animation = MoveAnimation(turn)
    animation.time = max(0, age_ticks - _REPLAY_WAIT_TICKS)
    _draw_table(canvas, state, _roles(play), None if animation.done else animation, age_ticks)
    _draw_rival(canvas, play)
    _hide_menu_bar(canvas)
    panels.draw_message(canvas, "The last move", GOLD)
    if animation.done and (ending := state.position.ending()):
        panels.draw_footer(canvas, f"{ending.value}.")
    if animation.time == 0:
        board.draw_pieces(canvas, turn.before)
        board.draw_arrow(canvas, turn.origin, turn.move.target)
    elif animation.done:
        _draw_celebration(canvas, state.position, animation.time - animation.length)
    else:
        board.draw_animation(canvas, animation)


def _hide_menu_bar(canvas: Canvas) -> None:
    canvas.part((0, 0, WIDTH, 24)).blit(art.backdrop(), (0, 0))


def _roles(play: PlayScreen) -> tuple[str, ...]:
    """Under each side's picture: a rival's name, the level, or who the person is."""
    settings = play.state.settings
    computer = play.state.reactions.rival.name if settings.rival else settings.opponent.label
    unnamed = ("You",) if len(settings.humans) == 1 else ("Player 1", "Player 2")
    people = (play.host.initials(player) or name for player, name in enumerate(unnamed, 1))
    names = dict(zip(settings.humans, people, strict=False))
    return tuple(names.get(side, computer) for side in Side)


def _draw_table(
    canvas: Canvas,
    state: GameState,
    roles: tuple[str, ...],
    animation: MoveAnimation | None,
    tick: int,
) -> None:
    """Draw the empty board, and each side's column with its count."""
    canvas.blit(panels.background(state.position.blocks, roles), (0, 0))
    squares = max(1, len(SQUARES) - state.position.blocks.bit_count())
    lit = state.position.leader() if state.over else state.position.turn
    for side, role in zip(Side, roles, strict=True):
        count = (animation or state.position).count(side)
        bob_tick = tick if side is lit else None
        panels.draw_player(canvas, side, role, round(count), count / squares, bob_tick)


def _draw_rival(canvas: Canvas, play: PlayScreen) -> None:
    """Where there are side panels, the cabinet shows the rival in one of them."""
    state = play.state
    if len(state.settings.computers) == 1 and not play.host.surroundings.has_side_panels:
        panels.draw_rival(canvas, state.settings.computers[0], state.reactions.card)


def _draw_pieces(canvas: Canvas, context: GameContext, move_input: MoveInput) -> None:
    state = context.state
    if state.animation is not None:
        board.draw_animation(canvas, state.animation)
    elif state.age < _NEW_BOARD_TICKS:
        board.draw_new_pieces(canvas, state.position, state.age)
    else:
        _draw_at_rest(canvas, context, move_input)


def _message(state: GameState) -> tuple[str, Colour]:
    if state.result_announced:
        winner = state.position.leader()
        return state.headline, GOLD if winner is None else SIDES[winner]
    if state.over:
        return "", WHITE
    side = state.position.turn
    if state.settings.humans == (side,) and not state.computer_is_moving:
        return f"Your move, {side.title()}", SIDES[side]
    activity = "is thinking" if state.computer_is_moving else "to move"
    if side in state.settings.computers and not state.computer_is_moving:
        activity = "is waiting"
    return f"{side.title()} {activity}", SIDES[side]


def _footer_text(play: PlayScreen) -> str:
    state = play.state
    if play.context.host.mode is Mode.DEMO:
        return "Land beside rival pieces to turn them your colour."
    if play.bar.menu is not None:
        return "Left and right change menu. {back} closes it."
    if state.over and (ending := state.position.ending()):
        takes_input = state.idle_ticks > BANNER_TICKS or not play.host.finished
        return f"{ending.value}." + " {fire} to go on." * takes_input
    if (left := QUIET_LIMIT - state.position.quiet_plies) <= 30:
        return f"The game ends in {left} turns unless someone grows."
    if state.job is JobKind.HINT:
        return "Looking for a good move…"
    if state.hint is not None and play.move_input.picked is None:
        return "The arrow shows a strong move."
    if state.computer_is_moving:
        return "{back} pauses."
    if play.move_input.picked is not None:
        return _HOLDING_ADVICE
    if state.position.turn in state.settings.computers:
        return "Move for the computer, or choose Force Computer to Move."
    if play.context.device_kind is DeviceKind.POINTER:
        return "Drag a piece to an empty square. The menus are at the top."
    return "{fire} picks a piece, then places it. {back} pauses, for Hint and Undo."


def _draw_at_rest(canvas: Canvas, context: GameContext, move_input: MoveInput) -> None:
    position, picked = context.state.position, move_input.picked
    if last := context.state.history.last:
        board.tint(canvas, last.origin, SIDES[last.before.turn], 0.14)
        board.tint(canvas, last.move.target, SIDES[last.before.turn], 0.3)
    if picked is not None:
        board.tint(canvas, picked, GOLD, 0.7)
        aimed = move_input.cursor.square
        if position.targets(picked) >> aimed & 1:
            for square in squares_in(position.captures(aimed)):
                board.tint(canvas, square, SIDES[position.turn], 0.55)
    board.draw_pieces(canvas, position, 0 if picked is None else 1 << picked)
    if picked is not None:
        lift = 0 if move_input.dragging else 2 + 3 * pulse(context.ticks, 0.8)
        size = 22 if move_input.dragging else art.PIECE + 2
        board.draw_piece(canvas, position.turn, centre_of(picked), size, lift)


def _draw_guides(canvas: Canvas, context: GameContext, move_input: MoveInput) -> None:
    state = context.state
    if move_input.picked is not None:
        board.draw_targets(canvas, state.position, move_input.picked)
    if state.hint is not None:
        board.draw_arrow(canvas, origin_of(state.hint, state.position), state.hint.target)
    if context.pointer is None and (state.settings.humans or not state.computer_is_moving):
        board.draw_cursor(canvas, move_input.cursor, SIDES[move_input.side], context.ticks)


def _draw_celebration(canvas: Canvas, position: Position, age: int) -> None:
    """The winner's pieces hop in a wave."""
    winner, heights = position.leader(), {}
    for square in squares_in(0 if winner is None else position.pieces(winner)):
        if height := 6 * arc(progress((age - 4 * sum(coordinates(square))) % 100, 20)):
            heights[square] = height
    board.draw_pieces(canvas, position, sum(1 << square for square in heights))
    for square, height in heights.items():
        board.draw_piece(canvas, winner or Side.RED, centre_of(square), art.PIECE, height)


def _draw_banner(canvas: Canvas, winner: Side | None, age: int) -> None:
    """The banner slides in, and has left by the time that the result screen opens."""
    if 0 < age < BANNER_TICKS - 2:
        slide = ease_out(progress(age, 14)) + progress(age - BANNER_TICKS + 14, 12) ** 2 - 1
        canvas.blit(banner(winner), (WIDTH * slide, 190))


@kept()
def banner(winner: Side | None) -> Canvas:
    colour = GOLD if winner is None else SIDES[winner]
    words = "A DRAW" if winner is None else f"{winner.upper()} WINS"
    image = picture(WIDTH, 76)
    image.fill(colour)
    image.gradient((0, 2, WIDTH, 72), darker(colour, 0.9), darker(colour, 0.65))
    title = widgets.title(words, lighter(colour, 0.75), colour, 6)
    image.blit(title, (WIDTH // 2, 38), centred=True)
    return image
