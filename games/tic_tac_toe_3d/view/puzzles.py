"""Draws the grid on which a puzzle is chosen."""

from games.kit import widgets
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import AMBER, GREEN, INK, NIGHT, WHITE, darker, mix
from games.kit.easing import pulse
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.tic_tac_toe_3d.flow import puzzles
from games.tic_tac_toe_3d.flow.choosing import PuzzlesScreen
from games.tic_tac_toe_3d.flow.theme import PLANES
from games.tic_tac_toe_3d.view import art


def draw_puzzles(canvas: Canvas, screen: PuzzlesScreen) -> None:
    canvas.blit(grid(), (0, 0))
    for number in screen.solved:
        canvas.blit(_solved_tile(), screen.tile_box(number)[:2])
    count = f"{len(screen.solved)} of {puzzles.COUNT} solved"
    canvas.text(count, (WIDTH / 2, 338), GREEN, size=MEDIUM, align="centre", bold=True)
    x, y, width, height = screen.tile_box(screen.number)
    ring = mix(AMBER, WHITE, pulse(screen.age))
    canvas.rect((x - 2, y - 2, width + 4, height + 4), ring, radius=6, edge=3)
    moves = puzzles.puzzles()[screen.number].moves
    text = f"Puzzle {screen.number + 1}: make a three with every move, and win in {moves} moves"
    canvas.text(text, (WIDTH / 2, 324), WHITE, size=MEDIUM, align="centre")


@kept()
def _solved_tile() -> Canvas:
    _, _, width, height = PuzzlesScreen.tile_box(0)
    image = picture(width, height, clear=True)
    image.rect((0, 0, width, height), GREEN, radius=4)
    image.text("✓", (width / 2, 6), NIGHT, size=2, align="centre", bold=True)
    return image


@kept()
def grid() -> Canvas:
    """The page with no puzzle solved."""
    image = picture()
    image.blit(art.backdrop(), (0, 0))
    image.blit(widgets.title("PUZZLES", WHITE, PLANES[1], 3, 2), (WIDTH / 2, 24), centred=True)
    widgets.draw_panel(image, (10, 46, 460, 308), PLANES[1])
    for number, puzzle in enumerate(puzzles.puzzles()):
        x, y, width, _ = box = PuzzlesScreen.tile_box(number)
        if number % puzzles.PER_LENGTH == 0:
            image.text(f"Win in {puzzle.moves}", (22, y + 8), WHITE, size=MEDIUM, bold=True)
        colour = mix(PLANES[2], PLANES[0], puzzle.moves / max(puzzles.LENGTHS))
        image.rect(box, mix(INK, colour, 0.2), radius=4)
        image.rect(box, darker(colour, 0.3), radius=4, edge=1)
        image.text(str(number + 1), (x + width / 2, y + 8), WHITE, size=MEDIUM, align="centre")
    return image
