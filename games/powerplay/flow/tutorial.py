"""The tutorial: each lesson of data/tutorial.toml is one stage of a real turn."""

from functools import cache
from importlib.resources import files

from games.kit.actions import Action, Aim, Button, Press
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.tutorial import Exercise, Phase, Tutorial, read_exercises
from games.powerplay.flow import challenge
from games.powerplay.flow.context import GameContext, Script, ScriptedScreen
from games.powerplay.flow.turn import play_stage
from games.powerplay.rules import courtyard, notation
from games.powerplay.rules.challenge import WINNING_LEAD, Challenge
from games.powerplay.rules.match import DuelScore, Match, Stage, Turn

_WRONG_ON_THE_BOARD = (
    "That is how you answer, though it was the wrong one. That would end your turn."
)
_WRONG_IN_A_DUEL = "First but wrong gives the question to your rival, so be quick and be sure."


class ReplyScreen(ScriptedScreen):
    """Shows the tutorial's reply to a move. After a wrong one, a push starts the next try."""

    def __init__(self, tutorial: Tutorial) -> None:
        self._tutorial = tutorial

    def seat_controls(self, seat: int) -> Controls:
        return Controls(fire="Go on", point="Go on")

    def handle(self, action: Action) -> None:
        is_push = isinstance(action, Aim) and action.direction is not None
        if is_push and self._tutorial.phase is Phase.WRONG:
            self._tutorial.handle(Press(action.device, action.time, Button.FIRE))
        else:
            self._tutorial.handle(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self._tutorial.step()
        self.done = self._tutorial.phase in (Phase.ASKING, Phase.DONE)


def play_tutorial(context: GameContext) -> Script[None]:
    """Play the lessons. To skip them, call `Tutorial.skip` and end the current screen."""
    host = context.host
    exercises = load_exercises()
    tutorial = context.tutorial = Tutorial(
        host.play, exercises, host.progress, set_up=lambda exercise: None, on_done=lambda: None
    )
    for screen in _lessons(context, tutorial):
        yield screen
        if tutorial.phase is Phase.DONE:
            break
    host.stop_thinking()
    context.tablet_rise.jump(0)
    context.tutorial, context.challenge, context.match = None, None, Match([], [])


def _lessons(context: GameContext, tutorial: Tutorial) -> Script[None]:
    while True:
        match = context.match = notation.read(tutorial.exercise.position)
        context.challenge = None
        context.tablet_rise.target = 0
        # A lesson's move is the stage of the turn that it teaches, and what to do in it.
        stage = Stage(tutorial.exercise.moves[0].partition(" ")[0])
        turn = match.turn = Turn("", stage, match.pieces[0].square)
        if stage is Stage.DUEL:
            yield from _duel(context, tutorial)
        else:
            yield from play_stage(context, turn)
            _judge(context, tutorial, stage, turn)
        yield ReplyScreen(tutorial)


def _judge(context: GameContext, tutorial: Tutorial, stage: Stage, turn: Turn) -> None:
    if stage is Stage.QUESTION:
        _judge_answer(context, tutorial, _WRONG_ON_THE_BOARD)
    elif turn.has_mutated:
        tutorial.attempt(f"{stage} mutate")
    else:
        square = turn.square if stage is Stage.CHOOSE else turn.target
        tutorial.attempt(f"{stage} {courtyard.square_name(square or (0, 0))}")


def _judge_answer(context: GameContext, tutorial: Tutorial, wrong_text: str) -> None:
    """The lesson is how to answer, so any answer in time passes it."""
    reply = context.tablet.deciding_reply if context.tablet else None
    if reply is None or reply.seat != 0:
        tutorial.reply(right=False)
    else:
        tutorial.reply(right=True, text="" if reply.correct else wrong_text)


def _duel(context: GameContext, tutorial: Tutorial) -> Script[None]:
    attacker, defender = context.match.pieces
    duel = Challenge(context.match, attacker, defender, DuelScore(lead=WINNING_LEAD - 1))
    context.challenge = duel
    context.contest_lead.jump(duel.lead / WINNING_LEAD)
    yield from challenge.ask_question(context, duel)
    if duel.loser() is defender:
        yield from challenge.finish(context, duel, defender)
        context.challenge, context.active_piece = None, attacker
    _judge_answer(context, tutorial, _WRONG_IN_A_DUEL)


@cache
def load_exercises() -> tuple[Exercise, ...]:
    return read_exercises(files("games.powerplay") / "data" / "tutorial.toml")
