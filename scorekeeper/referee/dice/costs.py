"""The price of each thing that an explanation may claim, as minus the natural log of its probability.

A foul adds `priors.FOUL`, and is called only if it beats every innocent reading by `NEAR`.
"""

from scorekeeper.referee.senses import surprise

# What the camera does
NEW_FACE = 3.0  # a die shows a face that nothing predicted
SAME_FACE = 1.8  # a rolled die shows one of the hand's old faces
MISSED = surprise(0.0285)
STILL_MISSED = surprise(0.43)
HAND_LIFTED = 2.5  # no die of a hand is seen
STRAY = surprise(0.004) + NEW_FACE  # a clearly read piece is none of the eleven dice
STILL_ODD = 0.3  # a stray or a knocked die lies as the last view showed it

# What hands do to dice between actions
MOVED = 0.8  # a die of a hand lies somewhere else
MOVED_UNROLLED = 2.2  # as MOVED, while its hand is due to be rolled
LINE_DIE_MOVED = 0.3  # for each die of the line that has moved
LINE_TURNED_ROUND = 1.0  # the line lies the other way round
KNOCKED = 3.2  # a die shows another face for a moment
LEFT_STANDING = 6.0  # a knocked die keeps its new face, and play goes on
RETHROWN = 2.0  # one die is thrown again straight after the roll
LANDED_IN_PLACE = 8.5  # a rolled die lies just as it did
IN_LANE = 2.5  # a die of a hand is put down where the line was, or next to that
BESIDE_LINE = 4.0  # a die of a hand is put down touching the line
IN_TRANSIT = 2.0  # a drawn die is not seen, although the rest of the hand is

# Actions
OWED = 0.2  # an action that the rules demand
CHOSEN = 0.8  # an action that the player is free to choose
NO_PAUSE = 0.6  # each further action between two views
UNSEEN = 1.2  # an action happens out of sight
TURNED = 0.3  # a die is turned to another face, besides the cost of that foul
FORGIVEN = 3.0  # an action looks like a foul, at a moment when the referee cannot know

# Between rounds
GATHERED = 1.5  # the dice are gathered after a round's end
GATHERED_OWING = 5.0  # they are gathered before the draw that a last Draw One or Draw Two calls for
GATHERED_UNSEEN = 3.0  # they are gathered before the last play was seen
ABANDONED = 14.0  # they are gathered in the middle of a round
FALLING_APART = 5.0  # taken off ABANDONED for each view in a row in which the dice have not added up
DEALT = -4.0  # a bonus: eleven dice that lie like a new deal are most likely one
