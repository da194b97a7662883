"""Faces, rules, records, the referee and the store. No pixels."""

from scorekeeper.games import cards, dice, flip, no_mercy, register

register(dice.SPEC)
register(cards.SPEC)
register(flip.SPEC)
register(no_mercy.SPEC)
