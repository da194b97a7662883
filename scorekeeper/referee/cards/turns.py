"""A play or a draw that the camera saw, with the unseen steps that would make it fair.

The steps are whatever the game's `legal_actions` offer, so nothing here knows what a particular card does.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from scorekeeper.actions import Action, AsItLies, Catch, Challenge, DoDare, Draw, Entry, FailDare, NewRound, Play
from scorekeeper.referee import priors
from scorekeeper.referee.action_log import ActionLog, inferred
from scorekeeper.referee.cards import hand_limit, play_on, stirring
from scorekeeper.referee.cards.belief import CardHypothesis, seat_of
from scorekeeper.rules import State

STRONG_SIGNS = 1.0  # of the features that speak against an unseen penalty, for it to be asked about
RUN_DOUBT = 0.15  # the variance of a hand's size that each of a run of quick reaches adds


class Turn:
    """One hypothesis at the moment of a move, whoever makes it."""

    def __init__(self, hyp: CardHypothesis, t: float, logged_t: float, ceiling: float) -> None:
        """The move was made at `t`, and first shown by the view at `logged_t`."""
        self._t, self._logged_t, self._ceiling = t, logged_t, ceiling
        self._hyp = hand_limit.with_unseen_steps(hyp, logged_t)

    def plays(self, play: Entry) -> Iterator[CardHypothesis]:
        """In turn, after unseen steps, or as a foul."""
        assert isinstance(play.action, Play)
        for turn in (self, *self._recounted(play.action.player)):
            yield from turn._plays(play)

    def draws(self, player: str) -> Iterator[CardHypothesis]:
        """What a reach to the draw pile may have been. One reach may take a whole penalty."""
        for turn in (self, *self._recounted(player)):
            yield from turn._draws(player)

    def _recounted(self, player: str) -> Iterator["Turn"]:
        """Where a full hand is out: with `player` still in, or with another out who should have moved first."""
        state = self._hyp.log.state
        if not state.setup.spec.hand_limit or (state.to_act == player and not state.out):
            return
        is_out = player in state.retired
        hyps: Iterable[CardHypothesis | None] = [hand_limit.back_in(self._hyp, player)] if is_out else self._put_out
        for hyp in hyps:
            if hyp and hyp.score < self._ceiling and (is_out or hyp.log.state.to_act == player):
                yield Turn(hyp, self._t, self._logged_t, self._ceiling)

    @cached_property
    def _put_out(self) -> list[CardHypothesis]:
        return list(hand_limit.put_out(self._hyp))

    def _plays(self, play: Entry) -> Iterator[CardHypothesis]:
        assert isinstance(play.action, Play)
        player, face = play.action.player, play.action.face
        judged = [(before, before.log.then(play)) for before in self._lead_ups if not before.log.state.out]
        in_turn = next((at for at, (_, log) in enumerate(judged) if _is_in_turn(log)), None)
        if in_turn is not None:
            yield from self._judged(*judged[in_turn], player)
        for before, log in judged[:in_turn]:
            if log.foul and log.foul.kind == "out-of-turn" and self._knows_the_turn:
                twice = not before.log.state.matches(face)
                yield before.then(log, before.belief).pay(**{"out-of-turn": 1}, foul_twice=twice)
                break
        for start in self._off_the_record(player):
            if start.score < self._ceiling and _is_in_turn(log := start.log.then(play)):
                yield from self._judged(start, log, player)

    def _draws(self, player: str) -> Iterator[CardHypothesis]:
        hyp = self._hyp
        state, belief = hyp.log.state, hyp.belief
        if state.draws_due(player):
            yield self._drawn(hyp, player)
            return
        if state.drawer in (player, None) and belief.more_reaches:
            yield hyp.with_belief(belief._replace(more_reaches=belief.more_reaches - 1)).pay(further_reach=1)
        elif player == state.drawer and not state.may_begin(player):
            is_legal = state.draws_on or player in state.retired or Draw(player) in hyp.log.legal
            drawn = self._drawn(hyp, player).pay(further_reach=is_legal, extra_card=not is_legal)
            yield drawn.with_belief(drawn.belief.doubting(seat_of(hyp.log, player), RUN_DOUBT * is_legal))
        if state.out:
            return
        paid = next((before for before in self._lead_ups if not before.log.state.owed), hyp)
        for start in (*self._penalties(hyp, player), *self._failed_dare(paid, player)):
            yield self._drawn(start, player)
        if player != state.drawer or not state.drew:
            due = (before for before in self._lead_ups if Draw(player) in before.log.legal)
            for start in (*self._after_unknown_face(next(due, None), player), *self._off_the_record(player)):
                drawn = self._drawn(start, player).pay(draw=1)
                may_be_two = _has_a_dare_running(hyp.log, player)  # one reach looks like another
                yield drawn.with_belief(drawn.belief.doubting(seat_of(hyp.log, player))) if may_be_two else drawn
            yield self._drawn(paid, player).pay(stray_draw=1)

    @cached_property
    def _lead_ups(self) -> list[CardHypothesis]:
        """The hypothesis after none, one and more steps that nobody saw, for up to a lap of the table."""
        lead_ups, draws = [self._hyp], 0
        while len(lead_ups) <= len(self._hyp.log.state.present) and (action := _next_unseen(lead_ups[-1].log)):
            draws += isinstance(action, Draw)
            if (later := self._unseen(lead_ups[-1], action, draws)).score > self._ceiling:
                break
            lead_ups.append(later)
        return lead_ups

    @property
    def _knows_the_turn(self) -> bool:
        """Once somebody has dropped out by the count alone, or may have, the turn order is not known."""
        log, belief = self._hyp.log, self._hyp.belief
        may_have_gone = log.state.retired or hand_limit.is_near(log.state)
        return belief.sees_draws and not (belief.adrift or may_have_gone) and bool(log.setup.seats)

    def _unseen(self, hyp: CardHypothesis, action: Draw | DoDare, nth: int) -> CardHypothesis:
        belief, entry = hyp.belief, Entry(action, self._logged_t)
        log, seat = inferred(hyp.log, entry), seat_of(hyp.log, action.player)
        if isinstance(action, DoDare):  # or they drew after all
            return hyp.then(log, belief.doubting(seat, 0.2 if belief.sees_draws else 2.0)).pay(dare_done=1)
        penalty, habits = hyp.log.state.owed, belief.habits
        untouched = belief.sees_draws and not belief.stock_touched
        hurried = habits.hurry(self._t - belief.last_move, nth + 1)
        surprise = habits.draws.surprise * belief.sees_draws
        no_arm = 0 if penalty else stirring.kept_from_stock(belief, seat)
        habits = habits._replace(draws=habits.draws.plus(seen=False)).after_unreached(no_arm)
        later = belief._replace(habits=habits, more_reaches=0)
        if penalty:  # the camera may not call a short draw, so the signs against one only bring a question
            asks = belief.sees_draws and untouched + hurried >= STRONG_SIGNS and not penalty.begun
            later = later._replace(unseen_penalty=entry) if asks else later
            return hyp.then(log, later).pay(unseen_penalty=surprise + untouched + hurried)
        features = {
            "unseen_draw": surprise,
            "no_arm": no_arm,
            "unseen_untouched": untouched * (1 - no_arm),
            "unseen_hurried": hurried * belief.sees_draws,
        }
        return hyp.then(log, later.doubting(seat)).pay(draw=1, **features)

    def _judged(self, before: CardHypothesis, log: ActionLog, player: str) -> Iterator[CardHypothesis]:
        assert log.last
        for start in self._after_unknown_face(before, player):
            log = log if start.log is before.log else start.log.then(log.last[1])
            foul = log.foul.kind if log.foul and log.cost - start.log.cost == priors.FOUL else None
            yield start.then(log, start.belief).pay(**{foul: 1} if foul in priors.FOULS_OF_A_PLAY else {})

    def _after_unknown_face(self, hyp: CardHypothesis | None, player: str) -> Iterator[CardHypothesis]:
        """The rules let anybody follow a face that nobody saw, but most faces pass the turn on."""
        if hyp is None:
            return
        state, last = hyp.log.state, hyp.log.state.played_by
        if state.turn is not None or last is None or player == state.after(last):
            yield hyp
            return
        may_go_again = any(symbol.again for symbol in state.setup.spec.symbols) and len(state.playing) > 2
        for steps, turned in ((2, 1), (-1, -1), *[(0, 1)] * may_go_again):
            if player == state.after(last, steps) and (turned == 1 or len(state.playing) > 2):
                yield self._with_turn(hyp, player, turned).pay(unseen_action=1)

    def _off_the_record(self, player: str) -> Iterator[CardHypothesis]:
        """The log has gone wrong: a play was missed, play goes the other way round, or it has the wrong players in."""
        if back := play_on.back_in(self._hyp, player):
            turn = Turn(back, self._t, self._logged_t, self._ceiling)
            yield from [it for it in turn._lead_ups if it.log.state.may_begin(player) and not it.log.state.owed][:1]
            yield from turn._off_the_record(player)
        hyp = next((before for before in self._lead_ups if not before.log.state.owed), self._hyp)
        state, belief = hyp.log.state, hyp.belief
        if state.out or not state.opened or player in state.retired:
            return
        if state.setup.house.play_on and len(state.playing) > 2 and state.turn:
            passed_over = state.after(player, -1)
            if state.may_begin(passed_over) or self._hyp.log.state.debt(passed_over):
                gone = play_on.gone_out(self._hyp, passed_over, self._logged_t)
                yield gone if gone.log.state.may_begin(player) else self._with_turn(gone, player, 1)
        due = next((it.player for it in hyp.log.legal if isinstance(it, Play) and state.may_begin(it.player)), None)
        if state.turn and due and state.size(due) > 1 and hyp.score + hyp.price(unseen_play=1) < self._ceiling:
            missed = hyp.then(inferred(hyp.log, Entry(Play(due, None), self._logged_t)), belief._replace(pile=()))
            hurried = belief.habits.hurry(self._t - belief.last_move, 2)
            yield from self._after_unknown_face(missed.pay(unseen_play=1, unseen_hurried=hurried), player)
        if not state.may_play(player) or (state.turn is None and state.played_by):
            last = state.turn if state.drew else state.played_by
            turned = -1 if last and player == state.after(last, -1) and len(state.playing) > 2 else 1
            is_new = belief.habits.plays.seen + belief.habits.plays.missed < 2 and turned < 0
            adrift = bool(belief.adrift) or is_new
            yield self._with_turn(hyp, player, turned).pay(lost_turn=not adrift, lost_turn_adrift=adrift)

    def _with_turn(self, hyp: CardHypothesis, player: str, turned: int) -> CardHypothesis:
        state = hyp.log.state
        return self._did(hyp, AsItLies(state.line, turn=player, direction=turned * state.direction))

    def _penalties(self, hyp: CardHypothesis, player: str) -> Iterator[CardHypothesis]:
        """What another player may have said that makes this one draw."""
        for kind in (Catch, Challenge):
            starts = (self._did(hyp, action) for action in hyp.log.legal if isinstance(action, kind))
            if start := next((start for start in starts if start.log.state.draws_due(player)), None):
                yield start.pay(caught=kind is Catch, challenged=kind is Challenge)

    def _failed_dare(self, hyp: CardHypothesis, player: str) -> Iterator[CardHypothesis]:
        if _has_a_dare_running(hyp.log, player):
            yield self._did(hyp, FailDare(player)).pay(dare_failed=1)

    def _did(self, hyp: CardHypothesis, action: Action) -> CardHypothesis:
        return hyp.then(inferred(hyp.log, Entry(action, self._logged_t)), hyp.belief)

    def _drawn(self, hyp: CardHypothesis, player: str) -> CardHypothesis:
        drawn = self._did(hyp, Draw(player))
        if more := drawn.log.state.draws_due(player):
            drawn = self._did(hyp, Draw(player, 1 + more))
        habits = hyp.belief.habits._replace(draws=hyp.belief.habits.draws.plus(seen=True))
        return drawn.with_belief(hyp.belief._replace(habits=habits, more_reaches=more))


def _is_in_turn(log: ActionLog) -> bool:
    return log.foul is None or log.foul.kind in ("no-match", "bad-starter")


def _next_unseen(log: ActionLog) -> Draw | DoDare | None:
    """What the table is waiting for, if it can be done with no card on the pile. A dare leaves nothing to see."""
    state: State = log.state
    if state.turn is None and not state.owed:
        return None
    dares = (action for action in log.legal if isinstance(action, DoDare))
    draws = (it for it in log.legal if isinstance(it, Draw) and (state.owed or state.may_begin(it.player)))
    return next(dares, None) or next(draws, None)


def _has_a_dare_running(log: ActionLog, player: str) -> bool:
    for _, entry, _ in log.backwards():
        match entry.action:
            case DoDare(dared) | FailDare(dared) if dared == player:
                return isinstance(entry.action, DoDare)
            case NewRound():
                break
    return False
