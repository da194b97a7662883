"""Where a card's marks lie, which training and reading must agree on. Lengths are in card heights."""

CORNER, MIDDLE = 0, 1  # the kinds of mark
CARD_WIDTH = 0.643
INDEX_AT = (-0.2, -0.37)  # the top left index, from the centre of an upright card
BACK = "back"  # the reader's symbol for a card that lies face down
