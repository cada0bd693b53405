"""Powerplay's sound effects. Menu sounds come from `games.kit.sounds`."""

from games.kit.sound import Sound, Tone, Wave, melody


def _lyre(notes: str, beat_seconds: float) -> tuple[Tone, ...]:
    """A melody like plucked strings: each note keeps ringing while the next ones play."""
    return tuple(
        Tone(tone.pitch, 0.45, Wave.TRIANGLE, tone.start, decay=4)
        for tone in melody(notes, beat_seconds)
    )


TITLE_MUSIC = Sound(
    "powerplay-overture",
    _lyre("D4 A4 D5 E5 F5:2 E5 D5 C5:2 A4 C5 D5:2 A5:2 D6", 0.14)
    + melody("D3:6 F3:4 A2:2 D3:6", 0.14, Wave.PULSE, level=0.35, decay=1),
)
YOUR_TURN = Sound("powerplay-turn", _lyre("A4 D5", 0.07), loudness=0.6)
TABLET = Sound("powerplay-tablet", (Tone(500, 0.28, Wave.NOISE, slide_to=1100, decay=1),), 0.45)
ANSWERS = Sound("powerplay-open", (Tone(1175, 0.2, Wave.SINE, decay=4),), loudness=0.7)
COUNTDOWN = Sound("powerplay-clock", (Tone(1500, 0.03, Wave.PULSE, decay=4),), loudness=0.45)
BUZZ = Sound("powerplay-buzz", (Tone(660, 0.07, Wave.PULSE, slide_to=880, decay=2),), loudness=0.5)
STEAL = Sound("powerplay-steal", _lyre("A5 F5 D5 A5 D6:2", 0.06))
CORRECT = Sound("powerplay-right", _lyre("D5 F#5 A5 D6", 0.055))
WRONG = Sound("powerplay-wrong", melody("Eb3:2 A2:4", 0.08, Wave.SAW, decay=1))
TIMEOUT = Sound("powerplay-late", (Tone(110, 0.7, Wave.TRIANGLE), Tone(156, 0.6, Wave.SINE)))
MOVE = Sound(
    "powerplay-stride",
    (Tone(170, 0.08, Wave.TRIANGLE, slide_to=90), Tone(140, 0.1, Wave.TRIANGLE, 0.3, 60)),
)
TELEPORT = Sound(
    "powerplay-teleport",
    (Tone(300, 0.45, Wave.SINE, 0, 2400, decay=0.5), Tone(2400, 0.45, Wave.SINE, 0.5, 300)),
    loudness=0.7,
)
MUTATE = Sound("powerplay-mutate", _lyre("D4 F#4 A4 D5 F#5 A5 B5 D6 F#6 A6", 0.06))
IRRITATED = Sound("powerplay-grumble", melody("D3 C#3 D3 Bb2:3", 0.09, Wave.SAW, decay=0.6), 0.8)
CHALLENGE = Sound(
    "powerplay-challenge",
    (*melody("D4 D4 A4:5", 0.1, Wave.SAW, decay=1), Tone(900, 0.8, Wave.NOISE, 0.2, 150)),
)
SEESAW = Sound(
    "powerplay-heave",
    (Tone(130, 0.3, Wave.SAW, slide_to=190, decay=1), Tone(400, 0.2, Wave.NOISE, level=0.5)),
    loudness=0.7,
)
FALL = Sound(
    "powerplay-fall",
    (Tone(900, 0.7, Wave.PULSE, slide_to=110, decay=0.5), Tone(300, 0.6, Wave.NOISE, 0.7, 90)),
)
