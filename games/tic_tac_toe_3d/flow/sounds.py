"""The game's own sounds."""

from games.kit.sound import Sound, Tone, Wave, melody
from games.tic_tac_toe_3d.rules import Side

_KNOCK = Tone(190, 0.07, Wave.TRIANGLE, slide_to=70, decay=3)

PLACE = {
    Side.X: Sound("place", (_KNOCK, *melody("G5 D6:3", 0.04, Wave.PULSE, level=0.5, decay=3))),
    Side.O: Sound("place", (_KNOCK, *melody("D5 G4:3", 0.04, Wave.SQUARE, level=0.5, decay=3))),
}
ERASE = Sound("erase", (Tone(5000, 0.1, Wave.NOISE, slide_to=900, decay=3),), loudness=0.5)
UNDO = Sound("undo", (Tone(900, 0.16, Wave.TRIANGLE, slide_to=260),), loudness=0.8)
SWITCH = Sound(
    "switch",
    (Tone(3200, 0.02, Wave.NOISE, decay=4), Tone(330, 0.05, Wave.SQUARE, start=0.02, decay=5)),
    loudness=0.7,
)
HINT = Sound("hint", melody("E5 G5 B5 E6:3", 0.045, Wave.SINE, decay=2), loudness=0.7)
THINK = Sound("think", melody("- - - C5 G5 D5 A5", 0.06, Wave.SINE), loudness=0.25)
STEPS = tuple(
    Sound("step", melody(note, 0.035, Wave.TRIANGLE, decay=3), loudness=0.5)
    for note in ("C6", "A5", "G5", "E5")
)
"""For the cursor: the higher the plane, the higher the note."""
