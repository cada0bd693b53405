"""The script of one turn in the courtyard, for a human or a computer player.

Each stage changes the match, saves it, and only then shows what happened. A saved turn resumes at
its stage, so leaving a game cannot undo anything that has been seen.
"""

from collections.abc import Collection

from games.kit.host import Mode
from games.powerplay import ai
from games.powerplay.flow import animations, bonus, sounds
from games.powerplay.flow.animations import Announcement, Delay
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.challenge import play_challenge
from games.powerplay.flow.context import GameContext, Script, Tablet
from games.powerplay.flow.devices import Holders
from games.powerplay.flow.question_screen import ask
from games.powerplay.flow.theme import GOLD, SEAT_COLOURS
from games.powerplay.questions import Subject
from games.powerplay.rules import courtyard, notation, party
from games.powerplay.rules.challenge import Site
from games.powerplay.rules.match import (
    ANSWER_SECONDS,
    SEAT_NAMES,
    Piece,
    Reply,
    Stage,
    Turn,
    wisdom_for,
)
from games.powerplay.rules.warriors import God

_USUAL_DECISIONS_SECONDS = 11
"""To choose a warrior and to move it, with the hand-over and the animations."""


def play_turn(context: GameContext) -> Script[None]:
    """Play the turn of the player to move, or the rest of it, and pass the turn on."""
    match = context.match
    turn = match.turn = match.turn or Turn(notation.write(match))
    _hand_out_controls(context)
    if turn.stage is Stage.CHOOSE:
        yield from _bonus_before_turn(context)
    name = f"{SEAT_NAMES[match.mover]}: {match.sides[match.mover].name}"
    context.host.say(name.upper(), SEAT_COLOURS[match.mover])
    while turn.stage is not Stage.OVER:
        yield from play_stage(context, turn)
    match.end_turn()
    if match.mover == match.first_seat:
        party.plan_final_round(match)


def play_stage(context: GameContext, turn: Turn) -> Script[None]:
    """Play the stage that a turn has reached, which moves it on to another."""
    if turn.stage is Stage.CHOOSE:
        yield from _choose(context, turn)
        return
    piece = context.active_piece = _piece_at(context, turn.square)
    stages = {Stage.QUESTION: _question, Stage.MOVE: _move, Stage.DUEL: _duel}
    yield from stages[turn.stage](context, turn, piece)


def _hand_out_controls(context: GameContext) -> None:
    context.holders = Holders()
    context.holders.hand_out(context.match, [context.actor], context.devices)
    context.hand_out_controls()


def _bonus_before_turn(context: GameContext) -> Script[None]:
    """Look ahead to the end of the turn, so that it is seldom interrupted."""
    seconds = _USUAL_DECISIONS_SECONDS + party.question_seconds(context.match)
    for taking_part, stage_seconds in (
        (context.holders.channels, seconds),
        ([context.actor], party.DECISION_SECONDS),
    ):
        if (yield from bonus.ask_any_overdue(context, taking_part, stage_seconds)):
            _hand_out_controls(context)


def _bonus_during_turn(
    context: GameContext, taking_part: Collection[int], stage_seconds: float
) -> Script[None]:
    if (yield from bonus.ask_any_overdue(context, taking_part, stage_seconds)):
        _hand_out_controls(context)
        yield Announcement(
            2.0, f"Back to {context.match.sides[context.actor].name}", "The turn goes on"
        )


def _piece_at(context: GameContext, square: courtyard.Square | None) -> Piece:
    piece = context.match.piece_at(square) if square else None
    if piece is None:
        raise ValueError(f"the turn in progress names a piece on {square}, and there is none")
    return piece


def _choose(context: GameContext, turn: Turn) -> Script[None]:
    host, match = context.host, context.match
    side = match.sides[match.mover]
    if match.party and (match.round, match.mover) == (match.last_round, match.first_seat):
        host.play(sounds.CHALLENGE)
        context.active_piece, context.caption = None, ""
        if match.party.has_extra_round:
            yield Announcement(2.2, "Extra round", "There is time for one more, doubled")
        else:
            yield Announcement(2.2, "Final round", "All points are doubled")
    if (piece := match.pick_irritated_piece(host.random)) is not None:
        turn.stage, turn.square, turn.has_mutated = Stage.MOVE, piece.square, True
        turn.target = host.random.choice(match.legal_moves(piece))
        context.save()
        context.active_piece, context.caption = piece, f"{piece.warrior.name} is fed up!"
        host.play(sounds.IRRITATED)
        yield animations.Irritated(1.6, piece)
        return
    if side.computer:
        piece, turn.target = ai.choose_move(match, host.random)
        context.active_piece, context.caption = piece, f"{side.name} ponders…"
        yield Delay(0.7)
    else:
        host.play(sounds.YOUR_TURN)
        yield (choice := ChoosePieceScreen(context, match.last_used(match.mover)))
        context.note_taking_part(match.mover)
        piece = choice.piece
    piece.idle_turns = 0
    turn.stage, turn.square = Stage.MOVE if side.god is God.ZEUS else Stage.QUESTION, piece.square


def _question(context: GameContext, turn: Turn, piece: Piece) -> Script[None]:
    host, match = context.host, context.match
    side = match.sides[piece.seat]
    if side.computer and not match.party:
        # In Classic the computer's questions are hidden, to save the players' time.
        reply = ai.choose_reply(match, piece.seat, piece.grade, host.random)
        if host.mode is Mode.DEMO:
            reply = Reply(piece.seat, host.random.random() / 2, correct=True)
        side.record.add(reply)
        yield from _score_reply(context, turn, piece, reply)
        return
    yield from _bonus_during_turn(context, context.holders.channels, party.question_seconds(match))
    subject = courtyard.subject_at(piece.square) or host.random.choice(list(Subject))
    tablet = Tablet(subject, side.handicap.question_grade(piece.grade))
    context.caption = f"A question for {piece.warrior.name}"
    if match.party:
        has_all = len(context.holders.channels) in (0, len(match.human_seats))
        context.caption = f"{side.name}'s question{'. All answer!' * has_all}"
    yield from ask(context, tablet, ANSWER_SECONDS[match.level], [piece.seat])
    if match.party:
        yield from _score_party_replies(context, turn, piece, tablet)
    else:
        yield from _score_reply(context, turn, piece, tablet.deciding_reply)
    context.tablet_rise.target = 0


def _score_reply(
    context: GameContext, turn: Turn, piece: Piece, reply: Reply | None
) -> Script[None]:
    """Award any wisdom, and show the outcome."""
    host, tablet_shown = context.host, context.tablet_rise.target
    if reply is not None and reply.correct:
        wisdom, turn.stage = wisdom_for(reply.time_used), Stage.MOVE
        context.match.add_wisdom(piece, wisdom)
        context.save()
        context.caption = f"Right! {wisdom} wisdom"
        host.play(sounds.CORRECT)
        host.say(f"+{wisdom}", SEAT_COLOURS[piece.seat])
        yield animations.GainingWisdom(1.1 if tablet_shown else 0.7, piece, wisdom)
    else:
        turn.stage = Stage.OVER
        context.save()
        context.caption = "Wrong answer" if reply else "Out of time"
        host.play(sounds.WRONG if reply else sounds.TIMEOUT)
        host.say("WRONG" if reply else "LATE", SEAT_COLOURS[piece.seat])
        yield Delay(2.0 if tablet_shown else 0.8)


def _score_party_replies(
    context: GameContext, turn: Turn, piece: Piece, tablet: Tablet
) -> Script[None]:
    """Reward everyone who was right. If the mover was not, the fastest of them takes the move."""
    host, match, reply = context.host, context.match, tablet.deciding_reply
    seat = piece.seat if reply and reply.correct else party.fastest_right(tablet.replies)
    if seat is None:
        turn.stage, context.caption = Stage.OVER, "Nobody knew that one"
        host.play(sounds.WRONG if tablet.replies else sounds.TIMEOUT)
        host.say("NOBODY", GOLD)
    elif seat == piece.seat:
        turn.stage, context.caption = Stage.MOVE, f"{match.sides[seat].name} is right!"
        host.play(sounds.CORRECT)
        host.say("RIGHT", SEAT_COLOURS[seat])
    else:
        verb = "saves" if seat in match.allies(piece.seat) else "steals"
        piece = context.active_piece = match.last_used(seat)
        turn.stage, turn.square, turn.target = Stage.MOVE, piece.square, None
        match.sides[seat].record.steals += 1
        context.caption = f"{match.sides[seat].name} {verb} the move!"
        host.play(sounds.STEAL)
        host.say("STEAL!", SEAT_COLOURS[seat])
    tablet.points = party.reward_answers(match, tablet.replies, piece)
    context.save()
    yield Delay(1.5 if reply and reply.correct else 2.2)


def _move(context: GameContext, turn: Turn, piece: Piece) -> Script[None]:
    """Mutate if possible and wanted, and then move, attack or stay."""
    host, match = context.host, context.match
    is_computer = match.sides[piece.seat].computer
    offers_mutation = piece.can_mutate and (match.party is not None or not turn.has_mutated)
    if offers_mutation and (is_computer or match.party):
        yield from _mutate(context, turn, piece)
        return
    if turn.target is None and is_computer:
        turn.target = ai.choose_move(match, host.random, only=piece)[1]
    elif turn.target is None and (offers_mutation or match.legal_moves(piece)):
        yield from _bonus_during_turn(context, [piece.seat], party.DECISION_SECONDS)
        yield (screen := MoveScreen(context, piece, offers_mutation))
        context.note_taking_part(piece.seat)
        if screen.mutation_accepted:
            yield from _mutate(context, turn, piece)
            return
        turn.target = screen.target
    if turn.target is None:
        turn.stage = Stage.OVER
        is_stuck = not match.legal_moves(piece)
        context.caption = f"{piece.warrior.name} {'is hemmed in' if is_stuck else 'stays put'}"
        yield Delay(1.4)
    elif match.piece_at(turn.target) is not None:
        turn.stage, turn.duel.site = Stage.DUEL, host.random.randrange(len(Site))
        turn.duel.is_sudden_death = party.is_out_of_time(match)
        match.sides[piece.seat].last_attack_round = match.round
        context.save()
        context.caption = "Challenge!"
        host.play(sounds.CHALLENGE)
        host.say("CHALLENGE!", GOLD)
        yield animations.Attacking(0.6 if match.party else 0.9, piece, turn.target)
    else:
        yield from _step(context, turn, piece, turn.target)


def _mutate(context: GameContext, turn: Turn, piece: Piece) -> Script[None]:
    piece.mutate()
    turn.has_mutated, context.caption = True, f"Arise, {piece.warrior.name}!"
    if context.match.party:
        context.caption += f" +{party.add_points(context.match, piece.seat, party.MUTATION_POINTS)}"
    context.save()
    context.host.play(sounds.MUTATE)
    context.host.say(piece.warrior.name.upper(), SEAT_COLOURS[piece.seat])
    yield animations.Mutating(1.0 if context.match.party else 1.3, piece)


def _step(context: GameContext, turn: Turn, piece: Piece, target: courtyard.Square) -> Script[None]:
    host, start = context.host, piece.square
    piece.square = target
    if target in courtyard.TELEPORTS:
        context.match.teleport(piece, host.random)
    turn.stage, turn.square = Stage.OVER, piece.square
    context.save()
    host.play(sounds.MOVE)
    yield animations.Stepping(0.4, piece, start, target)
    if target in courtyard.TELEPORTS:
        context.caption = "Teleport!"
        host.play(sounds.TELEPORT)
        yield animations.Teleporting(1.1, piece, target)


def _duel(context: GameContext, turn: Turn, attacker: Piece) -> Script[None]:
    match, start, defender = context.match, attacker.square, _piece_at(context, turn.target)
    yield from play_challenge(context, attacker, defender, turn.duel)
    turn.stage, turn.square = Stage.OVER, None
    context.save()
    context.active_piece = attacker if attacker in match.pieces else defender
    if attacker.square == turn.target:
        context.host.play(sounds.MOVE)
        yield animations.Stepping(0.4, attacker, start, attacker.square)
    for seat in (attacker.seat, defender.seat):
        if not match.army(seat):
            context.caption = f"{match.sides[seat].name} is out"
            yield Delay(1.6)
