"""The game's sound effects."""

from games.kit.sound import Sound, Tone, Wave, melody
from games.mind_strike.rules.moves import Landing

_THUD = Tone(160, 0.09, Wave.TRIANGLE, slide_to=60, decay=3)

ACTIVATE = Sound("activate", (Tone(440, 0.09, Wave.PULSE, slide_to=880),), loudness=0.7)
DEACTIVATE = Sound("deactivate", (Tone(660, 0.09, Wave.PULSE, slide_to=300),), loudness=0.6)
ZOOM = Sound("zoom", (Tone(300, 0.12, Wave.SINE, slide_to=1800, decay=1),), loudness=0.6)
SPLIT = Sound("split", (Tone(9000, 0.04, Wave.NOISE), *melody("- E6 A5", 0.03)), loudness=0.6)
TAKE_OFFS = {
    value: Sound(
        "leap",
        (Tone(700 / value**0.7, 0.12 + 0.03 * value, Wave.TRIANGLE, slide_to=1900 / value**0.7),),
        loudness=0.7,
    )
    for value in range(1, 8)
}
LANDINGS = {
    Landing.MOVED: Sound("lock", (_THUD, Tone(1900, 0.03, Wave.PULSE, start=0.04, level=0.5))),
    Landing.CAPTURED: Sound(
        "capture", (_THUD, Tone(5000, 0.3, Wave.NOISE, slide_to=700, decay=4, level=0.8))
    ),
    Landing.LOST: Sound("lost", (Tone(520, 0.35, Wave.SAW, slide_to=70),), loudness=0.8),
    Landing.DINKED: Sound(
        "dink", (Tone(2093, 0.35, Wave.SINE, decay=5), Tone(3136, 0.2, Wave.SINE, level=0.4))
    ),
    Landing.MELDED: Sound("meld", (_THUD, *melody("C5 G5 C6:3", 0.05, Wave.SINE, decay=1))),
    Landing.BOUNCED: Sound("bounce", (Tone(120, 0.2, Wave.SINE, slide_to=520, decay=1),)),
}
THINK_SOURCE = Sound("think-source", (Tone(330, 0.04, Wave.PULSE),), loudness=0.35)
THINK_TARGET = Sound("think-target", (Tone(1320, 0.02, Wave.TRIANGLE),), loudness=0.25)
CANDIDATE = Sound("candidate", melody("G4 D5", 0.04, Wave.SINE), loudness=0.45)
FUSE = Sound("fuse", (Tone(1100, 0.03, Wave.PULSE, decay=5),), loudness=0.5)
ALARM = Sound("alarm", melody("B5 F5", 0.08, decay=0.5), loudness=0.7)
EXPLOSION = Sound(
    "explosion",
    (
        Tone(3500, 1.4, Wave.NOISE, slide_to=120, decay=4),
        Tone(110, 1.0, Wave.TRIANGLE, slide_to=28, decay=3),
    ),
    loudness=1.2,
)
PLACE = Sound("place", (Tone(260, 0.06, Wave.TRIANGLE, slide_to=520, decay=3),), loudness=0.7)
WARNING = Sound("warning", melody("A5 E5 A5 E5", 0.07, Wave.TRIANGLE, decay=0.5), loudness=0.8)
HINT = Sound("hint", melody("E6 G6 C7:3", 0.05, Wave.SINE), loudness=0.7)
UNDO = Sound("undo", (Tone(1500, 0.25, Wave.TRIANGLE, slide_to=250, decay=1),), loudness=0.7)
READY = Sound("ready", melody("G5 C6:2", 0.06, Wave.PULSE), loudness=0.7)
COUNT = Sound("count", (Tone(523, 0.18, Wave.PULSE, decay=1),), loudness=0.8)
GO = Sound("go", (Tone(1047, 0.5, Wave.PULSE, decay=2),), loudness=0.9)
