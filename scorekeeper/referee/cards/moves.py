"""Explains one view of a round in play, by pairing its reaches with the cards that are new on the discards.

A reach laid a card, drew, or did nothing. A new card was played, is the top card moved, shows that the top card was
taken back, or is no part of the game. Either may come a view before the other, and then waits for it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.actions import Entry, Play
from scorekeeper.faces import Face
from scorekeeper.referee.cards import arms, endings, faces, hand_limit, piles, sides, stirring, top_card
from scorekeeper.referee.cards.belief import CardHypothesis, seat_of
from scorekeeper.referee.cards.piles import Observation
from scorekeeper.referee.cards.turns import Turn
from scorekeeper.referee.senses import REACHES_KEPT
from scorekeeper.views import Reach, Track, point

MOST_CARDS = 3  # that are tried as plays in one view
PATHS = 6  # that are carried from one reach to the next, for each number of cards left
LATEST_REACH_S = 0.5  # after the view of its card, for the hand to be at its farthest
REPORTED_S = 1.2  # and for a view to bring it
LONGEST_WAIT_S = 8.0  # of a reach for its card


class Path(NamedTuple):
    hyp: CardHypothesis
    left: tuple[Track, ...]  # new cards that no move accounts for yet
    after_top: bool = False  # a clear card has been played in this view


class Moves:
    def __init__(self, obs: Observation, ceiling: float) -> None:
        """No hypothesis that scores more than `ceiling` is worth following."""
        self._obs, self._ceiling = obs, ceiling

    def explain(self, hyp: CardHypothesis, new: Sequence[Track], reaches: Sequence[Reach]) -> Iterator[CardHypothesis]:
        obs, belief = self._obs, hyp.belief
        reaches = (*belief.waiting_reaches, *reaches)[-REACHES_KEPT:]
        ranked = sorted(top_card.candidates(belief, new, obs), key=lambda track: -self._prominence(hyp, track, reaches))
        cards = tuple(track for track in ranked[:MOST_CARDS] if self._may_be_a_move(hyp, track, reaches))
        start = hyp.with_belief(belief._replace(waiting_reaches=()))
        for track in ranked:
            start = start if track in cards else start.pay(**top_card.ignoring(hyp, track, obs, reaches))
        paths = [Path(start, cards)]
        for index, reach in enumerate(reaches):
            paths = self._likeliest([*paths, *self._unreached(paths, reach.t)])
            for path in paths:
                yield from self._waiting_for_a_card(path, reaches, index)
            paths = self._likeliest(later for path in paths for later in self._reached(path, reach))
        once = self._likeliest(self._unreached(paths, obs.t))
        for path in (*paths, *once, *self._likeliest(self._unreached(once, obs.t))):
            yield from self._ended(path, reaches)

    def _prominence(self, hyp: CardHypothesis, track: Track, reaches: Sequence[Reach]) -> float:
        return hyp.price(**top_card.ignoring(hyp, track, self._obs, reaches))

    def _may_be_a_move(self, hyp: CardHypothesis, track: Track, reaches: Sequence[Reach]) -> bool:
        is_old = top_card.may_be_old(hyp, track, self._obs)
        return is_old or self._prominence(hyp, track, reaches) > 0.3 or piles.on_discards(hyp.belief, track)

    def _likeliest(self, paths: Iterable[Path]) -> list[Path]:
        kept: dict[int, list[Path]] = {}
        for path in sorted(paths, key=lambda path: path.hyp.score):
            if path.hyp.score < self._ceiling and len(alike := kept.setdefault(len(path.left), [])) < PATHS:
                alike.append(path)
        return [path for alike in kept.values() for path in alike]

    def _unreached(self, paths: Iterable[Path], t: float) -> Iterator[Path]:
        for path in paths:
            for track in path.left:
                yield from self._landed(path, track, None, t)

    def _reached(self, path: Path, reach: Reach) -> Iterator[Path]:
        hyp, obs = path.hyp, self._obs
        idle = hyp.pay(**arms.idling(hyp, reach))
        yield path._replace(hyp=idle)
        for track in path.left:
            yield from self._landed(path, track, reach, reach.t)
        if (drawing := hyp.pay(**arms.drawing(hyp.belief, reach))).score < min(idle.score + 3, self._ceiling):
            if hyp.belief.turns_stock:
                belief = hyp.belief._replace(turns_stock=False, stock_touched=False)
                yield path._replace(hyp=drawing.with_belief(belief))
            turn = Turn(drawing, reach.t, obs.t, self._ceiling)
            for player, seat in arms.actors(hyp, reach, obs, self._ceiling - drawing.score):
                for drawn in turn.draws(player):
                    yield path._replace(hyp=arms.moved(drawn.pay(**seat), player, reach, obs))
        if hyp.belief.discards is not None and arms.is_at_discards(hyp.belief, reach):
            yield from (path._replace(hyp=played) for played in self._played_unseen(hyp, reach))
            if turned := sides.turned_unseen(hyp, reach, obs):
                yield path._replace(hyp=turned)

    def _landed(self, path: Path, track: Track, reach: Reach | None, t: float) -> Iterator[Path]:
        """What `track` may mean, if `reach` put it there."""
        hyp, obs = path.hyp, self._obs
        if reach and hyp.belief.waiting_card == track:
            if reach.t > (track.new_at or 0) + LATEST_REACH_S:
                return
            hyp = hyp.refund(card_waits=1)
        hyp = hyp.pay(**arms.aiming(reach, track.at, track.piece.size)) if reach else hyp
        if hyp.score > self._ceiling:
            return
        left = tuple(other for other in path.left if other is not track)
        for turned in self._turned_over(hyp, track, reach, t):
            yield Path(turned, tuple(other for other in left if not piles.on_discards(turned.belief, other)), True)
        hyp = hyp.pay(side_down=sides.wrong_side(hyp.log, track))
        for same in top_card.without_a_play(hyp, track, obs, is_reached=reach is not None):
            yield Path(same, left, path.after_top)
        for start in (hyp, *top_card.replaced(hyp, obs)):
            start = start.pay(
                **top_card.playing(start, track, obs), play_after_top=path.after_top and track.piece.covered
            )
            start = start if reach else start.pay(**arms.missing(start.belief, track, t, obs))
            for played in self._played(start.pay(unturned=sides.new_top(start.log) is not None), track, reach, t):
                shed = hand_limit.beneath(played.log.state, track, obs)
                played = played.with_belief(played.belief._replace(shed=len(shed))) if shed else played
                unshed = tuple(other for other in left if other not in shed)
                yield Path(played, unshed, path.after_top or not track.piece.covered)

    def _turned_over(
        self, hyp: CardHypothesis, track: Track, reach: Reach | None, t: float
    ) -> Iterator[CardHypothesis]:
        """The discards, with `track` now on top. One hand may lay the card that asks for it, and turn them at once."""
        if not hyp.log.setup.spec.is_two_sided:
            return
        features = top_card.playing(hyp, track, self._obs)
        hyp = hyp.pay(**{name: features[name] for name in ("play_distance", "play_covered", "play_at_stock")})
        hyp = hyp.pay(unreached=0 if reach else hyp.belief.habits.plays.surprise / 2)
        starts = [hyp.pay(**sides.turning(hyp, reach, self._obs))]
        if sides.wrong_side(hyp.log, track) > 0.5 and not sides.new_top(hyp.log):
            unseen = hyp.with_belief(hyp.belief._replace(pile=())).pay(unseen_turning=1)
            turn = Turn(unseen, t, self._obs.t, self._ceiling)
            for player, seat in arms.actors(hyp, reach, self._obs, self._ceiling - hyp.score):
                starts += [played.pay(**seat) for played in turn.plays(Entry(Play(player, None), self._obs.t))]
        for start in starts:
            yield from sides.turned(start.with_belief(start.belief._replace(last_move=t, signs=())), track, self._obs.t)

    def _played(self, hyp: CardHypothesis, track: Track, reach: Reach | None, t: float) -> Iterator[CardHypothesis]:
        obs, logged_t = self._obs, track.new_at if track == hyp.belief.waiting_card and track.new_at else self._obs.t
        if hyp.score > self._ceiling:
            return
        turn, top = Turn(hyp, t, logged_t, self._ceiling), hyp.log.state.top
        for player, seat in arms.actors(hyp, reach, obs, self._ceiling - hyp.score):
            for face, features in faces.readings(hyp, track):
                features |= seat | {"play_same_face": face is not None and face == top}
                if (price := hyp.price(**features)) + hyp.score > self._ceiling:
                    continue
                for played in turn.plays(Entry(Play(player, face), logged_t, where=track.piece.center)):
                    if played.score + price < self._ceiling:
                        belief = piles.with_top(played.belief, track, played.belief.pile)
                        yield self._after_play(played.with_belief(belief).pay(**features), player, reach, t)

    def _played_unseen(self, hyp: CardHypothesis, reach: Reach) -> Iterator[CardHypothesis]:
        """A card that the next one covered before any view showed it, or that lies just as its twin beneath it does."""
        belief, obs = hyp.belief, self._obs
        assert belief.discards is not None
        features = arms.aiming(reach, belief.discards, belief.height)
        unknown = hyp.with_belief(belief._replace(pile=())).pay(unseen_face=1, **features)
        ways: list[tuple[CardHypothesis, Face | None]] = [(unknown, None)]
        if top_card.lies_clear(belief, obs):
            in_place = obs.tracks[belief.pile[-1].id].lies
            twin = hyp.pay(play_same_face=1, twin_nudged=not in_place, twin_in_place=in_place, **features)
            ways = [(unknown.pay(unseen_under_top=1), None), (twin, hyp.log.state.top)]
        for start, face in ways:
            turn, where = Turn(start, reach.t, obs.t, self._ceiling), face and point(belief.discards)
            for player, seat in arms.actors(start, reach, obs, self._ceiling - start.score):
                for played in turn.plays(Entry(Play(player, face), obs.t, where=where)):
                    yield self._after_play(played.pay(**seat), player, reach, reach.t)

    def _after_play(self, hyp: CardHypothesis, player: str, reach: Reach | None, t: float) -> CardHypothesis:
        hyp = hyp.with_belief(hand_limit.with_doubts_moved(hyp))
        belief, habits = endings.after_a_play(hyp, self._obs), hyp.belief.habits
        if not reach:
            habits = habits.after_unreached(stirring.kept_from_discards(hyp.belief, seat_of(hyp.log, player)))
        belief = belief._replace(
            habits=habits._replace(plays=habits.plays.plus(seen=reach is not None)),
            more_reaches=0,
            turns_stock=sides.turns_over(hyp.log.state),
            shed=0,
            adrift=max(belief.adrift - 1, 0),
        )
        if not belief.sees_draws:  # the card may have been drawn first
            belief = belief.doubting(seat_of(hyp.log, player))
        if reach:
            return arms.moved(hyp.with_belief(belief), player, reach, self._obs)
        return hyp.with_belief(belief._replace(last_move=t - 0.4, stock_touched=False))

    def _waiting_for_a_card(self, path: Path, reaches: Sequence[Reach], index: int) -> Iterator[CardHypothesis]:
        belief, obs, first = path.hyp.belief, self._obs, reaches[index]
        if obs.t - first.t < LONGEST_WAIT_S and arms.is_at_discards(belief, first):
            waiting = path.hyp.with_belief(belief._replace(waiting_reaches=tuple(reaches[index:])))
            overdue = sum(min((obs.t - reach.t) / LATEST_REACH_S, 3) for reach in reaches[index:])
            waiting = waiting.pay(reach_waits=overdue * top_card.lies_clear(belief, obs))
            yield self._ignoring(waiting, path.left, reaches)

    def _ended(self, path: Path, reaches: Sequence[Reach]) -> Iterator[CardHypothesis]:
        hyp, obs = path.hyp, self._obs
        yield self._ignoring(hyp, path.left, reaches)
        for track in path.left:
            if not track.piece.covered and obs.t < (track.new_at or 0) + REPORTED_S:
                others = [other for other in path.left if other is not track]
                waiting = self._ignoring(hyp.pay(card_waits=track != hyp.belief.waiting_card), others, reaches, track)
                yield waiting

    def _ignoring(
        self, hyp: CardHypothesis, left: Iterable[Track], reaches: Sequence[Reach], waiting: Track | None = None
    ) -> CardHypothesis:
        for track in left:
            hyp = hyp.pay(**top_card.ignoring(hyp, track, self._obs, reaches))
        hyp = hyp.with_belief(hyp.belief._replace(waiting_card=waiting))
        return hyp if waiting else hyp.pay(**top_card.missing(hyp.belief, self._obs))
