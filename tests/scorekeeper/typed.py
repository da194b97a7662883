"""Games for tests, typed as records with `/` between the lines."""

from hypothesis import settings
from hypothesis import strategies as st

from scorekeeper import actions as a
from scorekeeper.games import SPECS
from scorekeeper.games.flip.rules import Top
from scorekeeper.games.no_mercy.rules import PutOut, Shed
from scorekeeper.records import read_record
from scorekeeper.rules.score_sheet import ScoreSheet

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)

DEALT = "A rolls r1 b2 g3 w y+1 / B rolls r4 r5 b1 g2 g+2 / starter r3"


def sheet(text):
    return ScoreSheet.of(*read_record(text.replace(" / ", "\n").encode()))


def dice(play, rules=""):
    return sheet(f"game: dice / players: A, B / {rules} / {play}")


def cards(play, rules="", players="A, B, C", game="dare"):
    return sheet(f"game: {game} / players: {players} / {rules} / {play}")


def fouls(game):
    return [f"{foul.player} {foul.kind}" for _, foul in game.fouls]


def possible(rules, players):
    """`rules`, less `partners` where the table or another rule forbids it."""
    is_allowed = len(players) == 4 and rules.get("play-on") != "yes"
    return {name: value for name, value in rules.items() if name != "partners" or is_allowed}


def actions(game, players):
    """Any action that can belong to the game, legal or not."""
    player, face = st.sampled_from(players), st.sampled_from((*SPECS[game].faces, None))
    faces = st.lists(face, min_size=1, max_size=7).map(tuple)
    colour = st.sampled_from(SPECS[game].colour_names)
    pair = st.permutations(players)
    with_dice = st.booleans() if game == "dice" else st.just(False)
    wild = st.sampled_from([face for face in SPECS[game].faces if face.is_wild])
    hands = st.lists(st.tuples(player, st.lists(face, max_size=3).map(tuple)), max_size=2).map(tuple)
    note = st.text(st.characters(categories=["L", "P", "S", "N"], exclude_characters="\ufeff"), max_size=12)
    either = [
        st.just(a.NewRound()),
        st.builds(a.Starter, face),
        st.builds(a.Play, player, face, st.none(), with_dice),
        st.builds(a.Play, player, wild, colour),
        st.builds(a.Draw, player, st.integers(1, 4), with_dice),
        *(st.builds(kind, player) for kind in (a.Pass, a.CallUno, a.TakeBack)),
        pair.map(lambda order: a.Catch(order[0], order[1])),
        st.builds(a.Show, player, faces),
        st.builds(a.Count, player, st.integers(0, 300)),
        st.builds(a.Adjust, player, st.integers(-50, 50), note),
        st.builds(a.AsItLies, st.just(()) | faces, hands, st.none() | player, st.sampled_from((None, 1, -1))),
    ]
    if game == "dice":
        take = st.builds(lambda order, face: a.Take(order[0], face, order[1]), pair, face)
        own = [
            st.builds(a.Start, player),
            st.builds(a.Roll, player, faces),
            st.builds(a.Turn, player, face, face),
            take,
        ]
    else:
        kinds = {
            a.Deal: st.builds(a.Deal, player),
            a.FailDare: st.builds(a.FailDare, player, st.none() | st.integers(1, 16)),
            a.Challenge: st.builds(a.Challenge, player, st.booleans()),
            a.Swap: pair.map(lambda order: a.Swap(order[0], order[1])),
            a.Join: pair.map(lambda order: a.Join(order[0], order[1])),
            a.Leave: st.builds(a.Leave, player),
            a.Gets: st.builds(a.Gets, player, st.sampled_from((1, 2, 3, 5, 24))),
            a.DoDare: st.builds(a.DoDare, player, st.none() | st.integers(1, 16)),
            Top: st.builds(Top, face),
            Shed: st.builds(Shed, player, st.integers(0, 8)),
            PutOut: st.builds(PutOut, player),
        }
        own = [st.builds(a.Starter, wild, colour), *(kinds[kind] for kind in kinds if kind in SPECS[game].actions)]
    return st.one_of(*either, *own)
