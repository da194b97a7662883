import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.dares import MAX_BYTES, Dare, DareError, Deck, Shelf, read_deck, write_deck
from scorekeeper.errors import UnorefError

FAMILY = (Dare("Hop, then bow.", 30), Dare("Say “café” (twice)"), Dare("Hum", 90))


class Settings(dict):
    def setting(self, key, default=None):
        return json.loads(self[key]) if key in self else default

    def save_setting(self, key, value):
        self[key] = json.dumps(value)


def test_three_decks_come_with_sixteen_dares_or_more_and_some_timers():
    decks = Shelf(Settings()).decks()
    assert len(decks) == 3
    for deck in decks:
        assert len(set(deck.dares)) >= 16
        assert any(dare.seconds for dare in deck.dares) and not all(dare.seconds for dare in deck.dares)


@pytest.mark.parametrize("seed", range(20))
def test_no_dare_repeats_until_the_deck_is_used_up_and_never_twice_running(seed):
    numbers = [Deck("Family", FAMILY).draw(drawn, seed) for drawn in range(12)]
    assert all(sorted(numbers[start : start + 3]) == [1, 2, 3] for start in range(0, 12, 3))
    assert all(numbers[i] != numbers[i + 1] for i in range(11))


def test_the_number_on_a_card_picks_its_dare():
    deck = Deck("Family", FAMILY)
    assert deck.numbered(3).text == "Hum"
    with pytest.raises(DareError, match="1 to 3"):
        deck.numbered(0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Hop, then bow. [30 s]\nSay “café” (twice)\nHum [1:30]",
        "Ours\r\n====\r\n1) Hop, then bow. (30 seconds)\r\n\r\n2) Say “café” (twice)\r\n3) Hum (1 min 30)\r\n",
        "# for Sunday\r- Hop,  then bow. [30s]\r- Say “café” (twice)\r  * Hum (90 SEC)",
        'Dare,Seconds\n"Hop, then bow.",30\nSay “café” (twice),\nHum,90.0\n,\n',
        "Our dares;;\nNo;Timer;Dare\n1;30;Hop, then bow.\n2;;Say “café” (twice)\n3;1:30;Hum",
        "dare\tseconds\nHop, then bow.\t30\nSay “café” (twice)\nHum\t90",
    ],
)
def test_a_deck_reads_the_same_however_it_was_typed_or_saved(text, encoding):
    assert read_deck(text.encode(encoding), "Family") == Deck("Family", FAMILY)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n\n", "no dares"),
        (b"Id,Question,Level", "no dares"),
        (b"format: unoref dares 2\nHop", "newer unoref"),
        (b"1. Hop\n3. Hum", "Line 2: this is dare 2"),
        (b"1. Hop\nand bow", "Line 2: this has no number"),
        (b"Seconds\n30\n20", "only numbers"),
        (b"Hop [0 s]", "Line 1: A timer"),
        (b"dare,seconds\nHop,soon", "Line 2: 'soon' is not a time"),
        (b"dare,seconds\nHop, bow,30", "Line 2: this row has too many cells"),
        (b"1 Hop\n2 Hum\n4 Bark", "Line 3: this is dare 3"),
        (b"Aufgabe,Stufe\nHop to the door,leicht\nSing a song,schwer", "Line 1: no heading says which column"),
        (b"Round,Mia,Tom\n1,0,34\n2,51,0", "no column of dares"),
        (b"game: dice\nplayers: Mia, Tom\nround", "Import it in History"),
        (b'{"dares": []}', "plain list"),
        (b'[\n "Hop",\n "Hum"\n]', "plain list"),
        (b"Dare,Stars\nHop,3\nHum,5", "Line 1: the numbers under 'Stars' may be timers"),
        (b'Seconds\n30\n""\n20', "only numbers"),
        (b"Hop\n" * 501, "1 to 500"),
        (b"dare,seconds\n" + b"Hop,1\n" * 6000, "1 to 500 dares, and this file has 6001 lines"),
        (b"x" * (MAX_BYTES + 1), "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(DareError, match=cause):
        read_deck(data)


words = st.lists(st.sampled_from([*'a#-1.,;:()[]é "', "30 s", "name:", "dare", "seconds", "no timer"]), min_size=1)
texts = words.map("".join).filter(lambda text: text.strip() and len(text) < 60)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(texts, st.lists(st.builds(Dare, texts, st.none() | st.integers(1, 3600)), min_size=1, max_size=4))
def test_an_exported_deck_imports_unchanged(name, dares):
    deck = Deck(name, tuple(dares))
    assert read_deck(write_deck(deck).encode()) == deck


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.binary(max_size=40) | st.lists(texts).map(lambda lines: "\n".join(lines).encode()))
def test_any_file_is_a_deck_or_a_clear_error(data):
    try:
        assert read_deck(data).dares
    except UnorefError as error:
        assert str(error)


def test_owners_decks_and_edits_outlast_a_restart():
    kept = Settings()
    shelf = Shelf(kept)
    shelf.add(Deck("Family", FAMILY))
    shelf.save(Deck("family", (Dare("Whistle", 5), Dare("Wink"))))
    assert Shelf(kept).deck("Family").dares == (Dare("Whistle", 5), Dare("Wink"))


def test_an_import_never_overwrites_another_deck():
    shelf = Shelf(Settings())
    assert shelf.add(Deck("Giggles", FAMILY)).name == "Giggles 2"
    assert shelf.deck("Giggles").dares != FAMILY


def test_deleting_an_edited_built_in_deck_restores_it():
    shelf = Shelf(Settings())
    original = shelf.deck("Giggles")
    shelf.save(Deck("Giggles", FAMILY))
    assert shelf.deck("Giggles").dares == FAMILY
    shelf.delete("Giggles")
    assert shelf.deck("Giggles") == original
    with pytest.raises(DareError, match="comes with unoref"):
        shelf.delete("Giggles")


def test_the_manuals_examples_are_decks():
    manual = (Path(__file__).parents[3] / "docs" / "decks.md").read_text(encoding="utf-8")
    decks = [read_deck(example.encode()) for example in re.findall(r"```(?:text|csv)\n(.*?)```", manual, re.DOTALL)]
    assert [[dare.seconds for dare in deck.dares] for deck in decks] == [[30, None], [30, None]]


@pytest.mark.parametrize(
    "dares",
    [
        ["Hop", "Sing", "Joke", "- and a new one"],
        ["Hop", "Sing", "Name: five animals", "Bark"],
        ["Hop", "Name = five animals"],
        ["Hop", "Format: your hair", "Bark"],
        ["Hop", "* twice", "Bark"],
        ["Hop", "Sing", "- high", "- low"],
        ["Hop", "Sing", "Joke", "4. Bark"],
        ["Hop", "Truth, dare, time", "Bark"],
        ["Hop, then bow", "Sing, then sit"],
        ["Hop", "Sing", "Dare, time", "Bark"],
        ["Hop, one time", "Sing, then sit", "Bark, then moo"],
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_no_dare_is_dropped_for_standing_above_an_odd_line(dares, gap):
    texts = [dare.text for dare in read_deck(gap.join(dares).encode()).dares]
    assert texts == [dare.lstrip("-*4. ") for dare in dares]


@pytest.mark.parametrize(
    "text",
    [
        "Dare,Time (seconds)\nHop,30\nSing,120",
        "Challenge;Duration;Category\nHop;30 s;easy\nSing;00:02:00;loud",
        "ID,Who,Dare text,Time limit in secs\n1,Ann,Hop,30\n2,Bo,Sing,120",
        "dare,seconds\nHop,3.0E+01\nSing,1.2E+02",
        "Task,Minutes\nHop,0.5\nSing,2",
        "Aufgabe;Dauer\nHop;30\nSing;120",
        "Aufgabe;Minuten\nHop;0,5\nSing;2",
        "Activity,Kind,Seconds\nHop,a,30\nSing,b,120",
        "Dare,Age limit,Points,timeSeconds\nHop,6,1,30\nSing,8,5,120",
        "Dare,How long?\nHop,30\nSing,120",
        "Dare,Minutes allowed\nHop,0.5\nSing,2",
        "Dare,Dauer\nHop,30 s\nSing,2 min",
        "| Dare | Seconds |\n|:--|--:|\n| Hop | 30 |\n| Sing | 120 |",
        "Hop,30\n\u200e\nSing,120",
        "Hop,30\nSing,120",
        "1,Hop,30\n2,Sing,120",
        "name: Ours\ndare,seconds\nHop,30\nSing,120",
    ],
)
def test_a_spreadsheet_with_other_headings_keeps_its_timers(text):
    assert read_deck(text.encode()).dares == (Dare("Hop", 30), Dare("Sing", 120))


@pytest.mark.parametrize(
    ("text", "dares"),
    [
        ("Hop,30\nSing\nBark,20", [("Hop", 30), ("Sing", None), ("Bark", 20)]),
        ("What to do,How long\nHop,30", [("Hop", 30)]),
        ("Dare,Points\nHop,3\nSing,2", [("Hop", None), ("Sing", None)]),
        ("Dares:\nHop\nSing", [("Hop", None), ("Sing", None)]),
        ("Hop\nSing\nDare\nBark", [("Hop", None), ("Sing", None), ("Dare", None), ("Bark", None)]),
    ],
)
def test_only_a_heading_is_left_out_and_only_a_time_is_a_timer(text, dares):
    assert [(dare.text, dare.seconds) for dare in read_deck(text.encode()).dares] == dares


def test_a_deck_is_kept_whatever_it_is_called_and_an_invisible_dare_is_refused():
    kept, deck = Settings(), Deck("Truth, dare, time", FAMILY)
    Shelf(kept).add(deck)
    assert Shelf(kept).deck(deck.name) == deck == read_deck(write_deck(deck).encode())
    for invisible in ("\u200b", "\u200d \ufe0f"):
        with pytest.raises(DareError, match="needs some words"):
            Dare(invisible)


def test_a_deck_is_renamed_but_never_over_another():
    shelf = Shelf(Settings())
    shelf.add(Deck("Family", FAMILY))
    with pytest.raises(DareError, match="called Giggles already"):
        shelf.rename("Family", Deck("Giggles", FAMILY))
    shelf.rename("Family", Deck("Ours", FAMILY))
    assert [deck.name for deck in shelf.decks()][3:] == ["Ours"]


@pytest.mark.parametrize(
    "text",
    [
        'id,Question,minAge\n7,"Spin round, then bow",4\n19,Bark like a dog,6\n23,Tell a joke,4',
        "Nr;Aufgabe;Stufe\n1;Spin round, then bow;mild\n2;Bark like a dog;wild\n3;Tell a joke;mild",
        '0,mild,"Spin round, then bow"\n1,wild,Bark like a dog\n2,mild,Tell a joke',
        '"Spin round, then bow"\nBark like a dog\nTell a joke',
        '"Spin round,\nthen bow"\r\nBark like a dog\r\nTell a joke',
        '"Challenge"\n"Spin round, then bow"\n"Bark like a dog"\n"Tell a joke"',
        '"Spin round, then bow",\nBark like a dog,\nTell a joke,',
        'sep=,\n"Spin round, then bow"\nBark like a dog\nTell a joke',
        "Dares\nSpin round, then bow\nBark like a dog\nTell a joke",
        "Dares:\n1. Spin round, then bow\n2. Bark like a dog\n3. Tell a joke",
        "1 Spin round, then bow\n2 Bark like a dog\n3 Tell a joke",
        "For Sunday\n01 - Spin round, then bow\n02 - Bark like a dog\n03 - Tell a joke",
        "(1) Spin round, then bow\n2.Bark like a dog\nDare 3: Tell a joke",
    ],
)
def test_ids_headings_quotes_and_numbers_are_no_part_of_a_dare(text):
    assert read_deck(text.encode()).dares == tuple(
        map(Dare, ["Spin round, then bow", "Bark like a dog", "Tell a joke"])
    )


@pytest.mark.parametrize(
    "dares",
    [
        ["10 star jumps", "5 push-ups", "Sing"],
        ["1 minute of silence", "Hop", "Sing", "Bark", "2 squats"],
        ['"Moo" like a cow', 'Say "hello, sailor"'],
        ['"Meow"', "Bark"],
        ["Count to 1,000", "Count back from 2,000"],
    ],
)
def test_numbers_and_quotes_that_belong_to_a_dare_stay(dares):
    assert [dare.text for dare in read_deck("\n".join(dares).encode()).dares] == dares
