"""What the synthetic voices say: the keywords, words that sound like them, and the talk of a card table."""

import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from scorekeeper.calls import UNO
from scorekeeper.faces import COLOURS
from simulator.render.paint import pick

DICTIONARY = Path("/usr/share/dict/american-english-small")

# In the International Phonetic Alphabet: as in America, in Britain, and by people with another first language.
PRONUNCIATIONS = {
    "uno": ("ˈuːnoʊ", "ˈuːnoʊ", "ˈuːnəʊ", "ˈuno", "ˈuno", "ˈuːno", "ˈuːnɔ", "ˈʊnoʊ", "ˈuːnˈoʊ"),
    "red": ("ɹˈɛd", "ɹˈɛd", "ɹˈɛd", "ɹˈed", "ɾˈɛd", "ɹˈɛːd"),
    "yellow": ("jˈɛloʊ", "jˈɛloʊ", "jˈɛləʊ", "jˈɛlo", "jˈelo"),
    "green": ("ɡɹˈiːn", "ɡɹˈiːn", "ɡɹˈiːn", "ɡɹˈin", "ɡɾˈin"),
    "blue": ("blˈuː", "blˈuː", "blˈuː", "blˈu", "bəlˈuː"),
    "pink": ("pˈɪŋk", "pˈɪŋk", "pˈiŋk"),
    "teal": ("tˈiːl", "tˈiːl", "tˈiːəl", "tˈil"),
    "orange": ("ˈɔɹɪndʒ", "ˈɔɹəndʒ", "ˈɒɹɪndʒ", "ˈɑːɹɪndʒ", "ˈoɾendʒ"),
    "purple": ("pˈɜːpəl", "pˈɜːɹpəl", "pˈɜɹpəl", "pˈeɾpəl"),
}
ACCENT = {"oʊ": "o", "ː": "", "ɹ": "ɾ", "ɛ": "e", "ð": "d", "θ": "t"}
HOMOPHONES = {"read", "blew", "reds", "blues", "greens", "yellows"}  # neither a call nor a mistake

# Common words that are one sound from a keyword. A voice says each of them nearly as often as it says the keyword.
NEAREST = """
you know, you know, you know, do you know, but you know what, you know the, who knows, oh no, no, you don't, to know,
ready, get ready, already, bread, right, right, bed, dead, said, head, rest, reading, very, friend, wet, ride, led,
three, three, queen, dream, cream, grin, great, agree, clean, screen, been, grey, bring, really, win, tree,
glue, clue, do, two, true, blow, flew, boo, you, below, bloom, hello, hello, fellow, yeah, yell, zero, pillow
"""
LIKE_SOUNDING = """
you know, oh no, do you know, who knows, no, nope, ooh, oh, moon, noon, soon, Juno, Bruno, sumo, judo, tuna, owner,
onion, union, undo, into, window, piano, I know, dunno, mono, solo, new, one, none, zero, two, who, two more, euro,
ready, bread, bed, head, said, dead, led, fed, wed, Fred, Ted, thread, spread, rest, rent, wreck, right, ride, rid,
road, rod, rat, raid, rude, reed, wet, let, already, very, bad, dad, ran, friend, credit, hundred, afraid, great,
hello, fellow, mellow, jello, pillow, below, yell, yeah, yes, yet, yo, follow, shallow, hollow, narrow, yeah no, tell,
grin, grain, grey, grow, grown, agree, agreed, cream, dream, queen, clean, screen, three, bean, mean, seen, between,
greet, greed, Greek, grape, ring, bring, rain, again, marine, thirteen, being, grand, brown, drink, free,
glue, clue, flew, brew, boo, blow, bloom, black, blood, block, blur, ball, bull, do, true, through, you, loo, balloon,
blouse, blink, purple, table, able to, look, lose, pool, will you, value, balloons, bluff, white, gold,
think, pick, drink, pig, deal, tea, till, steal, feel, tail, arrange, range, foreign, people, purpose, turtle, apple
"""
# What is said most often at the very moment when "UNO" is due, with the stress on either part.
LIKE_UNO = {
    "oh no": ("ˈoʊ nˈoʊ", "ˈoʊ nˈoʊ", "ˈoʊnoʊ", "ˈoʊ noʊ", "oʊ nˈoʊ", "ˈəʊ nˈəʊ", "ˈəʊ nəʊ", "ˈoː nˈoː"),
    "you know": ("juː nˈoʊ", "juː nˈoʊ", "jˈuː noʊ", "jˈuː nˈoʊ", "jə nˈoʊ", "juː nˈəʊ", "jˈuː nəʊ", "ju nˈo"),
    "who knows": ("hˈuː nˈoʊz", "hˈuː nˈoʊz", "hˈuː noʊz", "huː nˈoʊz", "hˈuː nˈəʊz"),
}
RATHER_LIKE_UNO = """
who knows, who knows, who knows, no no, no no, Juno, Juno, Juno, you know, oh no not again, oh no you don't,
no, no, no no, uh oh, uh oh, oh oh, ah no, aw no, um no, I know, I don't know, dunno, do you know, to know, you don't,
oh no no, oh dear, oh not, oh now, oh well, so no, who now, who knew, you now, you too, you go, you won, two more,
new one, no one, nope, Juno, Bruno, sumo, judo, tuna, sooner, owner, mono, undo, zero, ooh, too slow, one more
"""
LIKE_COLOURS = """
glue, glue, glue, glue, clue, clue, flew, flew, blow, bloom, brew, boo, no clue, he blew it, you blew it, true, do,
agree, agree, agree, I agree, I agree, agreed, three, queen, dream, cream, grin, great, screen, clean, grey,
bed, bed, bed, go to bed, bread, bread, ready, ready, Fred, said, dead, head, right, wet, rest,
hello, hello, fellow, mellow, yell, yeah no, pillow
"""
TABLE_TALK = """
your turn, my turn, whose go is it, draw two, draw four, pick up, skip, reverse, wild, dare, I win, well done, come on,
hurry up, that's not fair, I can't go, pass, wait, sorry, thanks, please, okay, what, why, wow, ha ha, uh oh, oops, mum,
four, five, six, seven, eight, nine, ten, is it me, deal, shuffle, good game, one more, let me see, have you got one,
I don't know, no way, not again, where were we, she was here, they were going home, can I have some water, it is late,
dos, tres, cuatro, cinco, ocho, cero, nueve, bueno, mano, mundo, humo, rojo, verde, turno, due, otto, nono, buono, rosso
"""
BEFORE = ("", "", "", "", "", "", "I choose", "it's", "make it", "um", "a", "and", "I like your", "with the", "ha")
AFTER = ("", "", "", "", "", "", "", "", "please", "now", "then", "again", "I think", "at", "is", "one", "cards", "by")


class Word(NamedTuple):
    text: str
    sounds: str
    ending: str  # the punctuation after it, if any


def any_phrase(rng: Generator) -> list[Word]:
    match pick(rng, ["call", "nearest", "like", "talk", "any"], [5, 9, 2, 2, 2]):
        case "call":
            text = f"{pick(rng, BEFORE)} {pick(rng, list(PRONUNCIATIONS))} {pick(rng, AFTER)}"
        case "nearest" | "like" as kind:
            words = pick(rng, (NEAREST if kind == "nearest" else LIKE_SOUNDING).split(","))
            text = f"{pick(rng, BEFORE)} {words} {pick(rng, AFTER)}"
        case "talk":
            text = pick(rng, TABLE_TALK.split(","))
        case _:
            text = " ".join(pick(rng, _dictionary()) for _ in range(rng.integers(1, 4)))
    return spoken(rng, text.split())


def keyword_or_near_miss(rng: Generator) -> list[Word]:
    """A near miss counts as one word, so that every synthesiser says it whole and a window holds it."""
    kinds = [
        [UNO],
        ["oh no", "oh no", "oh no", "you know"],
        RATHER_LIKE_UNO.split(","),
        COLOURS,
        LIKE_COLOURS.split(","),
    ]
    text = pick(rng, kinds[pick(rng, range(len(kinds)), [5, 4, 3, 5, 5])]).strip()
    return spoken(rng, [text, *(pick(rng, AFTER).split() if rng.random() < 0.3 else ())])


def spoken(rng: Generator, words: list[str]) -> list[Word]:
    *most, last = (Word(word, _pronounced(rng, word), "") for word in words)
    return [*most, last._replace(ending=pick(rng, ["!", "!", ".", ".", "?", ",", "..."]))]


def _pronounced(rng: Generator, word: str) -> str:
    """Other words get the keywords' foreign sounds as often, or an accent alone would pass for a keyword."""
    if word in PRONUNCIATIONS:
        return pick(rng, PRONUNCIATIONS[word])
    if word in LIKE_UNO:
        return pick(rng, LIKE_UNO[word])
    sounds = _sounds(word)
    if rng.random() < 0.35:
        for native, foreign in ACCENT.items():
            sounds = sounds.replace(native, foreign) if rng.random() < 0.6 else sounds
    return sounds


@cache
def _dictionary() -> list[str]:
    words = DICTIONARY.read_text().split()
    return [word for word in words if word.isalpha() and len(word) <= 6 and word not in HOMOPHONES]


@cache
def _sounds(word: str) -> str:
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", word]
    return "ə" if word == "a" else subprocess.check_output(command, text=True).strip()
