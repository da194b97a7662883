"""The features of the card decoder, and the weights at which their fit starts."""

PRIORS = {
    # Which face a card has
    "misread": 1.2,  # minus the log of the reader's odds for the face
    "unread": 1.2,  # the face is left unknown
    "unread_legible": 1.7,  # and minus the log of the reader's doubt
    # A new card is no move. Each counts by how near the discards it is, and how legible.
    "ignored_clear": 7.0,
    "ignored_covered": 3.0,
    "ignored_returning": 1.5,  # such a card lay about there before
    "ignored_reached": 3.0,  # an arm has just been there
    # A new card is a play
    "play_distance": 1.5,  # squared, in card heights from the discards, up to 4
    "play_covered": 1.0,
    "play_under_top": 3.0,  # it is covered, and the last card still lies clear
    "play_returning": 1.8,
    "play_same_face": 0.3,  # as the top card
    "play_on_other_card": 3.0,  # which lies off the discards
    "play_gripped": 1.0,
    "play_at_stock": 4.0,
    "play_on_bare_table": 5.0,
    "play_after_top": 3.0,  # a covered card is played after a clear one
    # The top card
    "tidied": 3.5,  # it has only been moved
    "tidied_far": 0.5,  # in card heights, up to 2
    "tidied_unlike": 4.0,  # and reads otherwise
    "pile_moved": 1.5,  # it shows again, after its place was seen bare
    "fair_taken_back": 4.5,
    "replaced": 2.5,  # it is taken back and another played, with no view between
    "top_missed": 3.0,
    "top_missed_again": 0.8,
    "top_covered": 1.5,
    # Cards with two sides
    "side_down": 6.0,  # the reader's odds that a card on the discards shows the side that is down
    "stock_unchanged": 4.0,  # a card is drawn, and the draw pile still shows the same face
    "unturned": 4.0,  # a card is played, and no view showed what turning the pile over brought up
    "unseen_top": 1.5,  # an arm was seen to turn it, and no view shows that card
    "turned_by_another": 3.0,  # than the player of the card that asks for it
    "unseen_turning": 2.5,  # the pile is turned over before any view shows the card that asks for it
    "misread_turning": 4.0,  # or that card was read as another
    # The reach of a move
    "aim_wide": 2.0,  # squared, in card heights beside the line from the shoulder to the card, up to 4
    "aim_short": 1.0,  # in card heights along that line, up to 3
    "aim_stock": 2.0,  # squared, in card heights from the draw pile, up to 4
    "aim_unknown_stock": 1.5,
    "aim_draw_at_discards": 3.0,
    "seat": 1.0,  # half the squared angle between arm and seat, in standard deviations, up to 8
    "passed_along": 4.5,  # a neighbour's arm moved the card
    "unreached": 1.0,  # minus the log of the share of this table's plays that no reach showed
    "unreached_untouched": 3.0,  # and nothing stirred there
    "unreached_beside_reach": 1.5,  # although an arm went there
    "unreached_hurried": 3.0,  # and there was no time for it
    "card_waits": 5.0,  # for its reach; given back if that comes
    "reach_waits": 2.0,  # for its card, although the pile is in view; for each half second, up to 3
    # A reach is no move
    "idle": 0.3,
    "idle_at_discards": 2.0,
    "idle_towards_discards": 2.5,  # as if to throw a card
    "idle_at_stock": 4.0,
    "idle_between_rounds": 2.5,  # at the starter
    "idle_before_play": 2.5,  # at the draw pile, once the starter is turned
    # Draws
    "draw": 1.2,
    "dare_done": 0.5,
    "further_reach": 0.3,  # for a penalty of several cards
    "extra_card": 3.5,
    "stray_draw": 7.0,  # out of turn; it is logged, and never called
    "challenged": 1.5,
    "dare_failed": 2.8,
    # What no view showed
    "unseen_draw": 1.0,  # minus the log of the share of this table's draws that no reach showed
    "unseen_penalty": 0.5,  # the same
    "unseen_untouched": 3.0,  # and the draw pile lay untouched
    "unseen_hurried": 4.0,  # and there was no time for it
    "no_arm": 4.0,  # part of the way from the seat to the pile lay still, as for half of the seats that did not move
    "unseen_face": 4.5,  # a card is covered before any view shows it
    "unseen_under_top": 5.0,  # although the last card still lies clear
    "twin_nudged": 2.5,  # what seems the top card, slightly moved, is its twin
    "twin_in_place": 6.0,
    "unseen_play": 9.0,  # neither its card nor its reach
    "unseen_action": 1.5,  # an unknown face was a Skip or a Reverse
    "lost_turn": 10.0,  # the turn is not where the log has it
    "lost_turn_adrift": 3.5,  # the same, where nothing has yet shown which way play goes
    # Fouls, on top of `priors.FOUL`
    "no-match": 0.0,
    "out-of-turn": 0.0,
    "bad-starter": 0.0,
    "foul_twice": 4.0,  # out of turn, and no match either
    "card_foul": 6.0,  # the log-odds of a foul that no rival clears
    # The starter
    "starter_covered": 2.0,
    "starter_crowded": 1.0,  # cards that it overlaps, up to 3
    "starter_at_edge": 6.0,
    "starter_far_from_stock": 1.5,
    "starter_unreached": 2.0,
    "starter_same_face": 4.0,  # as the last round's last card
    "starter_changed": 3.5,  # although the first was fair
    "starter_other_arm": 8.0,  # and by somebody else
    "joined_late": 1.5,  # the round was under way before the camera looked; more for each reach so far
    "deal_unseen": 8.0,  # the cards were gathered and dealt with no view between
    "abandoned": 6.0,  # a round that nobody won
    # The end of a round
    "miscounted": 3.0,  # the root of the cards by which a hand differs from the count, over its variance
    "ended_early": 0.5,  # although the count says that the round goes on
    "ended_on_discards": 2.5,  # and the only sign of it is a further card on them
    "went_on": 1.0,  # although the count says that it is over
    "played_after_all": 1.0,  # a card that had been taken for one of a loser's
    "played_on": 6.0,  # for places, although the game has no such rule
    "hand_laid": 2.0,  # hands that are laid down while play goes on
    "hand_fits": 2.0,  # those of about the right size
    "all_hands_laid": 2.0,
    "thrown_in": 3.0,  # cards lie face down on the discards while play goes on
    "piles_gone": 6.0,  # while play goes on, in a game in which no hand is shown
    "winner_shows": 3.0,  # cards are laid before the player who is out
    "nothing_shown": 3.0,  # the cards are gathered, and no hand was seen
    "shown_on_discards": 3.0,  # a hand is counted or tossed onto them
    "shown_card": 0.3,  # for each that is laid there by itself
    "shown_slowly": 1.5,
    "shown_by_another": 3.0,  # the next card comes from another arm, before a hand is finished
    "shown_by_winner": 5.0,
    "shown_in_order": 1.5,  # it matches the card before
    "shown_for_nothing": 2.5,  # and the game does not score hands
    "shown_too_many": 2.0,  # cards beyond the count
    "reach_after_end": 3.0,  # at the draw pile
    # A track after the last play is one more card of a loser's hand. These add up to minus its log-odds.
    "card": -5.5,
    "card_brief": 1.0,  # it lay for less than two seconds
    "card_read_once": 1.5,
    "card_held": 1.0,  # and was among fingers, or shifted
    "card_buried": -0.5,  # another was counted onto it
    "card_illegible": 3.0,  # minus the log of the reader's confidence, up to 2
    "card_misread": 3.0,  # a card that was read more surely lay there, and may be the same
    "card_covered": 0.5,
    "card_unreached": 0.5,
    "card_under_discards": 3.0,
    "card_only_held": 4.0,  # it was read in a hand and never as it lay; over the root of its readings
    "twin": 7.0,  # another track with that face counts already
    "twin_together": -5.5,  # both showed at once, in two places
    "twin_laid": -1.0,  # neither may have been held
    "twin_buried": -2.5,  # the first lay under another card by then
    "twin_on_top": -3.0,  # the first still showed beneath it
    "twin_elsewhere": -3.0,  # before another player
    "twin_moved_along": 4.0,  # another face lay beside both
    "twin_to_pile": 1.0,  # the first had wavered, as in a hand
}
