"""Draws a match of Mind Strike or Speed Strike, and a lesson of either."""

from games.kit import tutorial_view
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, CYAN, RED
from games.kit.easing import blink, progress
from games.kit.host import Mode
from games.kit.tutorial import Phase
from games.mind_strike.flow.layout import Grid
from games.mind_strike.flow.move_selector import MoveSelector
from games.mind_strike.flow.play import EXPLOSION_TICKS, PlayScreen
from games.mind_strike.flow.speed_play import SpeedPlayScreen
from games.mind_strike.flow.turn_play import TurnPlayScreen
from games.mind_strike.flow.tutorial import TutorialScreen
from games.mind_strike.rules.board import NO_SQUARE, Side
from games.mind_strike.rules.moves import Landing
from games.mind_strike.rules.speed_strike import lock_ticks
from games.mind_strike.view import (
    board,
    effects,
    markers,
    palette,
    scoreboard,
    speed,
    sprites,
    targets,
)


def draw_play(canvas: Canvas, screen: PlayScreen, tick: int) -> None:
    scoreboard.draw_header(canvas, screen, tick)
    _draw_match(canvas, screen, tick)
    is_waiting = isinstance(screen, SpeedPlayScreen) and screen.start.waiting
    if not (is_waiting or screen.outcome):
        scoreboard.draw_footer(canvas, screen)
    has_no_result_screen = screen.is_abandoned or screen.host.mode is Mode.DEMO
    if screen.outcome and screen.result_age >= 0 and has_no_result_screen:
        scoreboard.draw_result(canvas, screen, screen.outcome)
    elif isinstance(screen, SpeedPlayScreen) and not screen.outcome:
        speed.draw_start(canvas, screen, tick)


def draw_lesson(canvas: Canvas, screen: TutorialScreen, tick: int) -> None:
    play, context = screen.play, screen.context
    _draw_match(canvas, play, tick)
    if screen.marked_square != NO_SQUARE and not play.selectors[Side.GREEN].split_value:
        x, y, width, _ = play.grid.area(screen.marked_square)
        is_bomb = screen.marked_square in play.pieces.keys() & map(play.board.castle, Side)
        tutorial_view.draw_arrow(canvas, (x + width // 2, y + (-8 if is_bomb else 4)), tick)
    tutorial_view.draw_banner(canvas, screen.tutorial, screen.host.surroundings.in_hand())
    if screen.tutorial.phase is Phase.ASKING:
        scoreboard.draw_footer(canvas, play)
    else:
        markers.draw_caption(canvas, context.name_buttons("{fire} to go on"), 338, palette.NOTE)
    scoreboard.draw_skip_note(canvas, context)


def _draw_match(canvas: Canvas, screen: PlayScreen, tick: int) -> None:
    grid, ticks_since_end = screen.grid, screen.age - screen.end_tick
    explosion = progress(ticks_since_end, EXPLOSION_TICKS + 20) if screen.fallen_castles else 1.0
    board.draw_board(canvas, grid, offset=effects.shake_offset(explosion))
    if isinstance(screen, TurnPlayScreen):
        _draw_highlights(canvas, screen)
    moves_by_side = {}
    for side, selector in screen.selectors.items():
        if selector.active != NO_SQUARE:
            markers.highlight_square(canvas, grid, selector.active)
            if side not in screen.ai_players:
                moves_by_side[side] = targets.targets_of(screen, selector.active)
                targets.draw_squares(canvas, grid, moves_by_side[side])
    for side in Side:
        sprites.draw_castle(canvas, grid, side, screen.castle_health(side))
    _draw_pieces(canvas, screen)
    if isinstance(screen, TurnPlayScreen):
        _draw_advice(canvas, screen, tick)
    _draw_sizes_and_cursors(canvas, screen, moves_by_side, tick)
    _draw_top_layer(canvas, screen)
    for side in screen.fallen_castles:
        if screen.board.castle(side) != NO_SQUARE:
            effects.draw_explosion(canvas, grid, side, explosion)


def _draw_sizes_and_cursors(
    canvas: Canvas, screen: PlayScreen, moves_by_side: dict[Side, targets.Targets], tick: int
) -> None:
    """The order keeps a countdown, a cursor, a bomb and the size under a cursor all legible."""
    grid = screen.grid
    for side, own in moves_by_side.items():
        targets.draw_sizes(canvas, grid, side, own, moves_by_side.get(side.rival, {}))
    if not moves_by_side and (source := screen.inspected_square) != NO_SQUARE:
        side, reach = Side.of(screen.pieces[source]), targets.targets_of(screen, source)
        targets.draw_sizes(canvas, grid, side, reach, {}, is_reach=True)
    if not screen.outcome:
        if isinstance(screen, SpeedPlayScreen):
            speed.draw_countdowns(canvas, screen, tick)
        covered = NO_SQUARE
        for selector in _visible_selectors(screen):
            cursor, side = selector.cursor, selector.side
            is_wide, covered = cursor.square == covered, cursor.square
            markers.draw_cursor(canvas, grid, cursor.place, side, tick, is_wide=is_wide)
    _draw_bombs(canvas, screen, tick)
    for side, own in moves_by_side.items():
        if (square := screen.selectors[side].cursor.square) in own:
            shared = moves_by_side.get(side.rival, {})
            targets.draw_sizes(canvas, grid, side, {square: own[square]}, shared)


def _draw_highlights(canvas: Canvas, screen: TurnPlayScreen) -> None:
    grid, phase = screen.grid, screen.thinking_phase
    if phase:
        markers.highlight_square(canvas, grid, phase.source)
        for target in () if phase.candidate else phase.targets:
            canvas.circle(grid.centre(target), grid.cell_height // 8 + 2, palette.OUTLINE)
            canvas.circle(grid.centre(target), grid.cell_height // 8 + 1, AMBER)
    elif screen.last_move:
        for square in screen.last_move[:2]:
            canvas.shade(grid.area(square), 0.7, palette.LAST_MOVE)


def _draw_advice(canvas: Canvas, screen: TurnPlayScreen, tick: int) -> None:
    """The last move, the threats to the mover's castle, the hint, and Max's candidate."""
    side, move = screen.state.side, screen.last_move
    is_choosing = side not in screen.ai_players and screen.selectors[side].active == NO_SQUARE
    if move and is_choosing and not (screen.flights or screen.outcome):
        markers.draw_trail(canvas, screen.grid, move)
    castle = screen.board.castle(side)
    for attacker in {*screen.attackers, *screen.previewed_attackers}:
        targets.draw_attack_line(canvas, screen.grid, attacker, castle, tick)
    if screen.hint:
        markers.draw_arrow(canvas, screen.grid, screen.hint, CYAN)
    if screen.thinking_phase and screen.thinking_phase.candidate:
        markers.draw_arrow(canvas, screen.grid, screen.thinking_phase.candidate)


def _draw_pieces(canvas: Canvas, screen: PlayScreen) -> None:
    """Every piece except those on castles."""
    locks = screen.state.locks if isinstance(screen, SpeedPlayScreen) and not screen.outcome else {}
    castles = [screen.board.castle(side) for side in Side]
    still = {s: piece for s, piece in screen.pieces.items() if s not in locks and s not in castles}
    sprites.draw_pieces(canvas, screen.grid, still)
    for square in screen.pieces.keys() & locks.keys() - set(castles):
        _draw_landed_piece(canvas, screen, square)


def _draw_bombs(canvas: Canvas, screen: PlayScreen, tick: int) -> None:
    for side in Side:
        castle = screen.board.castle(side)
        if castle in screen.pieces and side not in screen.fallen_castles:
            x, y = screen.grid.centre(castle)
            effects.draw_fuse(canvas, (x, y - screen.grid.cell_height // 2), tick)
            _draw_landed_piece(canvas, screen, castle, is_bomb=True)


def _draw_landed_piece(
    canvas: Canvas, screen: PlayScreen, square: int, *, is_bomb: bool = False
) -> None:
    """A piece that flashes over a shrinking bar while it is locked.

    A bomb is smaller and higher, so that the castle shows under it.
    """
    grid, piece, (x, y) = screen.grid, screen.pieces[square], screen.grid.centre(square)
    locks = screen.state.locks if isinstance(screen, SpeedPlayScreen) else {}
    ticks_left = locks.get(square, screen.clock) - screen.clock
    scale = sprites.sprite_scale(grid)
    image = sprites.piece_sprite(
        piece, max(2, scale - 1) if is_bomb else scale, not blink(ticks_left, 0.4)
    )
    centre = (x, y - is_bomb * grid.cell_height // 4)
    if is_bomb:  # without a rim, a piece cannot be seen on the castle of its own colour
        width, height = image.width + 4, image.height + 4
        rim = (x - width // 2, centre[1] - height // 2, width, height)
        canvas.rect(rim, AMBER, radius=height // 2 if piece > 0 else 4)
    canvas.blit(image, centre, centred=True)
    if ticks_left:
        remaining = min(1.0, ticks_left / lock_ticks(abs(piece)))
        bar = (x - grid.cell_width * 0.4, y + grid.cell_height // 2 - 3)
        canvas.rect((*bar, 1 + grid.cell_width * 0.8 * remaining, 3), RED)


def _draw_top_layer(canvas: Canvas, screen: PlayScreen) -> None:
    grid = screen.grid
    for flight in screen.flights:
        if isinstance(screen, SpeedPlayScreen):
            effects.draw_target(canvas, grid, flight, screen.clock)
        effects.draw_flight(canvas, grid, flight, screen.clock)
    for effect in screen.effects:
        effects.draw_landing(canvas, grid, effect.event, effect.progress(screen.age))
    for selector in screen.selectors.values():
        if selector.split_value:
            _draw_split_picker(canvas, grid, selector)
        elif (
            selector.is_dragging and selector.pointer and selector.cursor.square != selector.active
        ):
            value = selector.max_sendable * selector.side or screen.pieces[selector.active]
            sprites.draw_piece(canvas, grid, value, selector.pointer, dim=not selector.max_sendable)


def _visible_selectors(screen: PlayScreen) -> list[MoveSelector]:
    """The selectors whose cursors are drawn, with the one to draw on top last."""
    if isinstance(screen, SpeedPlayScreen) and not screen.is_lesson:
        return list(screen.selectors.values())
    humans = [screen.selectors[side] for side in Side if side not in screen.ai_players]
    return sorted(humans, key=lambda selector: screen.is_moving(selector.side))


def _draw_split_picker(canvas: Canvas, grid: Grid, selector: MoveSelector) -> None:
    """A row of the sizes that can go. Those that would be lost are struck out."""
    boxes = grid.picker_boxes(selector.cursor.square, selector.max_sendable)
    left, top, width, height = boxes[0]
    markers.draw_plate(canvas, (left - 3, top - 3, width * len(boxes) + 6, height + 6), AMBER)
    for value, box in enumerate(boxes, 1):
        canvas.rect(box, AMBER if value == selector.split_value else palette.PLATE, radius=4)
        centre = (box[0] + width // 2, top + height // 2)
        canvas.blit(sprites.piece_sprite(value * selector.side, 2), centre, centred=True)
        if selector.landing_of(value) is Landing.LOST:
            canvas.line((box[0] + 3, top + height - 4), (box[0] + width - 4, top + 3), RED, 2)
