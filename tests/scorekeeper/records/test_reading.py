import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.records import MAX_BYTES, RecordError, read_record, write_action
from tests.scorekeeper.typed import quick

HEADER = "game: dice\nplayers: Zoë, Mary Ann\n"
RECORD = f"{HEADER}must-play: yes\n\nround\nZoë rolls red-1 wild blue-draw2\nstarter red-3\nMary Ann plays wild green\n"


def game_in(data):
    setup, log = read_record(data.encode() if isinstance(data, str) else data)
    return setup, [entry.action for entry in log]


@pytest.mark.parametrize(
    "saved",
    [
        *(RECORD.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        *(RECORD.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", " \t\n\n", ",,,\n", " # why?\n")),
        *(RECORD.replace(" ", gap) for gap in ("  ", "\xa0")),
        RECORD.upper().replace("ZOË", "Zoë").replace("MARY ANN", "Mary Ann"),
        RECORD.replace("\nZoë", "\nZOE\u0308").replace("\nMary Ann", "\nmary  ann"),
        RECORD.replace(": ", "\t").replace("Zoë rolls ", "Zoë\trolls\t"),
        RECORD.replace(": ", ",").replace("Zoë rolls ", "Zoë,rolls,"),
        RECORD.replace(": ", " = ").replace("must-play", "Must play"),
        RECORD.replace("dice", "UNO Dice").replace(", ", " and "),
        RECORD.replace("round", "--- Round 1 ---").replace("starter", "2. Starter:").replace("\nZoë", "\n- Zoë:"),
        "".join(f'"{line}"\n' for line in RECORD.splitlines()),
        f"Zoë plays Mary Ann: Friday night\n=====\nDate: 3 May\n{RECORD}",
        RECORD.replace("must-play", "place: the kitchen\nmust-play"),
        f"Game: Friday night\n{RECORD}",
        f"```\n{RECORD}```",
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(saved):
    assert game_in(saved) == game_in(RECORD)


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("dice", "A plays Red 5", "A plays red-5"),
        ("dice", "a played R5!", "A plays red-5"),
        ("dice", "A plays a red five", "A plays red-5"),
        ("dice", "A plays 5 red", "A plays red-5"),
        ("dice", "A plays red–5", "A plays red-5"),
        ("dice", "A plays green +2", "A plays green-draw2"),
        ("dice", "A plays Green Draw Two", "A plays green-draw2"),
        ("dice", "A plays +1 yellow", "A plays yellow-draw1"),
        ("dice", "A plays Wild (blue)", "A plays wild blue"),
        ("dice", "A plays wild -> blue", "A plays wild blue"),
        ("dice", "A plays wild-blue", "A plays wild blue"),
        ("dice", "A plays wild and calls blue", "A plays wild blue"),
        ("dice", "A re-rolls R1, wild, red 2; G+2 and ?", "A rolls red-1 wild red-2 green-draw2 ?"),
        ("dice", "A rolls red, 1, blue, 2.", "A rolls red-1 blue-2"),
        ("dice", "A draws", "A draws 1"),
        ("dice", "A draws two dice from the front", "A draws 2 from front"),
        ("dice", 'A says "UNO"', "A calls uno"),
        ("dice", "A takes Red 5 from b", "A takes red-5 from B"),
        ("dare", "A plays +4 red", "A plays wild-draw4 red"),
        ("dare", "A plays wild draw four, green", "A plays wild-draw4 green"),
        ("dare", "A shows wild, dare red, wild dare, blue rev", "A shows wild red-dare wild-dare blue-reverse"),
        ("dare", "A shows wild, +4, wild +4", "A shows wild wild-draw4 wild-draw4"),
        ("dare", "A plays Wild Shuffle Hands, blue", "A plays wild-shuffle blue"),
        ("dare", "A shows wild customizable, swap hands", "A shows wild-custom wild-swap"),
        ("dare", "A swapped hands with B", "A swaps with B"),
        ("dare", "A gets five cards", "A gets 5"),
        ("dare", "starter Wild (blue)", "starter wild blue"),
        ("dare", "3. Mary Ann joined after a", "Mary Ann joins after A"),
        ("dare", "Finish!", "finish"),
        ("dare", "A draws a card", "A draws 1"),
        ("dare", "A does the dare 12", "A does dare 12"),
        ("dare", "A adjusts -5 miscounted twice", 'A adjusts -5 "miscounted twice"'),
    ],
)
def test_a_line_as_people_type_it(game, typed, meant):
    _, (action,) = game_in(f"game: {game}\nplayers: A, B\n{typed}")
    assert write_action(action) == meant


@pytest.mark.parametrize(
    ("typed", "play", "players"),
    [
        ("Ann Bo", "", ("Ann", "Bo")),
        ("Ann, Bo, and Cy", "", ("Ann", "Bo", "Cy")),
        ("Ann vs. Bo", "", ("Ann", "Bo")),
        ("Tom and Ann, Bo", "Tom and Ann deals", ("Tom and Ann", "Bo")),
        ('"Lee, A."; Bo # the usual', "", ("Lee, A.", "Bo")),
        ("Ann, Ann Lee, 1", "Ann Lee deals\n1 draws 1", ("Ann", "Ann Lee", "1")),
    ],
)
def test_the_list_of_players(typed, play, players):
    assert game_in(f"game: dare\nplayers: {typed}\n{play}")[0].players == players


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        (f"{HEADER}Zoe plays red-5", 3, "'Zoe' is not a player. Did you mean Zoë?"),
        (f"{HEADER}\nZoë plys red-5", 4, "Did you mean 'plays'?"),
        (f"{HEADER}Zoë plays gren 5", 3, "Did you mean green-5?"),
        (f"{HEADER}Zoë plays +2", 3, "could be any colour"),
        (f"{HEADER}Zoë plays red", 3, "a colour with no symbol"),
        (f"{HEADER}Zoë plays red 12", 3, "'red 12' is not a face"),
        (f"{HEADER}Zoë plays red-5 blue", 3, "Only a wild face names a colour"),
        (f"{HEADER}Zoë plays red-5 red-4", 3, "one play on each line"),
        (f"{HEADER}Zoë plays red-skip", 3, "UNO Dice has no Red Skip"),
        (f"{HEADER}Zoë deals", 3, "UNO Dice has no dealing"),
        (f"{HEADER}Zoë draws 0", 3, "A draw cannot be 0"),
        (f"{HEADER}Zoë draws 1.5", 3, "not a whole number"),
        (f"{HEADER}Zoë draws 77777777777777", 3, "A draw cannot be 77777777777777. Use 1 to 11"),
        (f"{HEADER}Zoë counts {'7' * 4500}", 3, "too large a number"),
        (f'{HEADER}round\ndare "Hop."', 4, "below a line such as"),
        (f"{HEADER}corrected from Zoë counts 4", 3, "below the action that replaced it"),
        (f"{HEADER}gentle-for: Zoë, Max", 3, "'Max' is not a player"),
        (f"{HEADER}mode: paper", 3, "Use camera or taps or pad"),
        (f"format: csv\n{HEADER}", 1, "A record's is 'unoref record 1'"),
        (f"{HEADER}Zoë catches Zoë", 3, "named twice"),
        (f"{HEADER}round 2 rematch", 3, "Put # before it"),
        (f"{HEADER}startr red-5", 3, "Did you mean 'starter'?"),
        (f"{HEADER}must-ply: yes", 3, "Did you mean 'must-play'?"),
        (f"double-points: yes\n{HEADER}", 1, "not a house rule"),
        (f"{HEADER}stacking: yes", 3, "no house rule 'stacking'"),
        (f"{HEADER}round\n{HEADER}", 4, "one game in each file"),
        (f"format: unoref record 2\n{HEADER}", 1, "Upgrade"),
        (f"Zoë plays red-5\n{HEADER}", 1, "above the header"),
        ("game: dice\nround", 2, "does not name the players"),
        ("game: chess\nplayers: A, B", 1, "Write dice, dare, flip or no-mercy"),
        (f"{HEADER}{'round ' * 1000}", 3, "longer than"),
    ],
)
def test_a_mistake_gets_its_line_its_cause_and_advice(text, line, advice):
    with pytest.raises(RecordError, match=re.escape(advice)) as refused:
        game_in(text)
    assert refused.value.line == line


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x81", "not text"),
        (b"%PDF-1.7", "document"),
        (None, "1 MB"),
        (b'{\n  "version": 1,\n  "game": "dice"', "a JSON export"),
        (b"\xef\xbb\xbfstep,round,seconds,player\r\n", "a CSV export"),
    ],
)
def test_a_file_that_is_no_record_is_refused(data, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(b"#" * (MAX_BYTES + 1) if data is None else data)


def test_a_target_with_a_separator_and_a_unit():
    assert game_in(f"{HEADER}Target: 1,000 points")[0].target == 1000


PIECES = [
    "Zoë",
    "Mary Ann",
    "plays",
    "takes",
    "from",
    "table",
    "|",
    "holds",
    "r5",
    "wild",
    "+2",
    '"',
    "?",
    "1",
    ":",
    "\n",
]


@quick
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12))
def test_any_text_is_read_or_refused_and_never_crashes(pieces):
    with suppress(RecordError):
        assert game_in(HEADER + " ".join(pieces))[0].game == "dice"


def test_only_those_at_the_table_fill_it():
    joins = [f"Guest {letter} joins after A" for letter in "abcdefghijkl"]
    passing_through = [line for join in joins for line in (join, join.replace("joins after A", "leaves"))]
    assert len(game_in("\n".join(["game: dare", "players: A, B", *passing_through]))[0].players) == 14
    with pytest.raises(RecordError, match="Line 11: The table is full"):
        game_in("\n".join(["game: dare", "players: A, B", *joins]))
