import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.core import IllegalMoveError
from wizardkit.games import new_game
from wizardkit.table.bidding.typed_bids import read_bids

SOLO = ("play", "bidding", "--seats", "you,heuristic", "--seed", 3)
# Whatever the question, one of these lines answers it.
ANY_ANSWER = "1 1 1 1 1\nauto\n"


@pytest.mark.parametrize("line", ["3 0 2 0 1", " 3,0, 2;0/1 ", "3 - 2 - 1", "03 0 2 0 1"])
def test_five_bids_are_typed_on_one_line(line):
    assert read_bids(line) == [3, 0, 2, 0, 1]


@given(st.text(alphabet="0123456789 -,.x²٣", max_size=20))
def test_any_line_is_five_whole_bids_or_a_clear_refusal(line):
    try:
        bids = read_bids(line)
    except IllegalMoveError as error:
        assert "3 0 2 0 1" in str(error)
    else:
        assert len(bids) == 5 and min(bids) >= 0


def test_a_person_can_play_a_whole_game(command):
    code, shown, _ = command(*SOLO, typed=ANY_ANSWER * 200)
    assert code == 0 and "won on turn" in shown and "The bids" in shown


def test_the_first_screen_shows_the_hand_and_market_but_not_the_rivals_hand(command):
    game, shown = new_game("bidding", 2, seed=3), " ".join(command(*SOLO).out.split())
    titles = [[game.rulebook.cards[card].title for card in game.view(seat).hand] for seat in (0, 1)]
    assert all(title.split()[0] in shown for title in titles[0])
    assert not any(title in shown for title in titles[1])


def test_json_keeps_the_rivals_secrets_from_a_person(command):
    events = command(*SOLO, "--json", typed=ANY_ANSWER * 200).records
    assert events[-1]["type"] == "end"
    assert {json.dumps(event["seen_by"]) for event in events if "seen_by" in event} == {"[0]"}


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("9 9 0 0 0", "add up to 18, and you have 7 Lore"),
        ("1 2", "You typed 2"),
        ("", "Type 5 bids"),
        ("-1 0 0 0 0", "'-1' is not a bid"),
        ("[bold]\x1b[2J", "'[bold][2j' is not a bid"),
        ("1" * 5000, "5,000 characters"),
        ("help", "play your hand in a good order"),
        ("rules", "Interrupts and Scry"),
        ("table", "+1 on bids for System cards"),
        ("card philosophers", "gives 12 Fate; needs 10 Heka + Alchemy + Earth + Water"),
        ("card wand", "could be Oak Wand or"),
    ],
    ids=lambda text: text[:12],
)
def test_a_line_that_is_no_move_is_answered_and_the_question_is_asked_again(sit_down, line, reply):
    game, screen = sit_down(typed=[line, "0 0 0 7 0"])
    assert reply in screen and "\x1b" not in screen
    assert game.me.last_bids.tolist() == [0, 0, 0, 7, 0]


def test_the_hand_says_why_each_card_cannot_be_played(sit_down):
    hand = ["runes", "found-city", "black-magic", "disconnected", "lammas", "may-day"]
    _, screen = sit_down(hand, wizard="Merlin", typed=["pass", "lammas", "runes"])
    for reason in ("needs 5 Heka", "Merlin never plays evil", "waits for a rival's Spell", "one Time card a turn"):
        assert reason in screen
    assert "You cannot play Runes: needs Enchantment in play." in screen


def test_several_cards_on_one_line_keep_their_numbers_and_stop_at_one_that_cannot_be_played(sit_down):
    game, screen = sit_down(["north", "low-magic", "found-city", "ankh"], typed=["pass", "1 2 3 4"])
    assert game.in_play() == ["north", "low-magic"]
    assert "You cannot play Found City: needs 5 Heka." in screen


def test_auto_plays_heka_before_the_card_that_needs_it(sit_down):
    game, _ = sit_down(["found-city", "north", "south"], fate=[20, 0], typed=["pass", "auto"])
    assert game.me.won


def test_discards_interrupts_scry_and_breaking_are_asked_in_words(sit_down):
    hand = ["name-of-god", "dowsing", "break-enchantment", "disconnected", "north", "south", "east", "west", "body"]
    typed = [
        *("2 2 2 0 0", "pass"),  # bids
        *(
            "body",
            "name of god",
            "dowsing",
            "1",
            "break",
            "",
            "1",
            "done",
        ),  # The rival, with no Interrupt, is asked too.
        *("summon djinn", "yes"),
    ]
    game, screen = sit_down(
        hand, ["summon-djinn"], in_play=[[], ["summon-relic"]], seats=("you", "you"), typed=with_handovers(typed)
    )
    assert "numbers of 1 to discard" in screen and "Look at what?" in screen and "Cancel Summon Djinn" in screen
    assert "You cannot, but everyone is asked." in screen
    assert game.discards == ["body", "summon-relic", "disconnected", "summon-djinn"]


def with_handovers(typed):
    """Enter is pressed each time the keyboard changes hands."""
    return [line for number, each in enumerate(typed) for line in [""] * (number in (0, 1, 2, 7, 8, 10, 11)) + [each]]


def test_quitting_saves_and_resume_asks_the_same_question(command):
    stopped = command(*SOLO, typed="1 1 1 1 1\nquit\n")
    resumed = command("resume")
    assert stopped.code == resumed.code == 0 and "wizardkit resume" in stopped.err
    assert resumed.out.split("Play it now?")[-1].split(">")[0] == stopped.out.split("Play it now?")[-1].split(">")[0]


@pytest.mark.parametrize("stray", ["y", "ok", "all", "orth"])
def test_a_stray_word_plays_no_card(sit_down, stray):
    game, _ = sit_down(["egyptian-magic", "book-of-shadows", "crystal-ball", "north"], typed=["pass", stray])
    assert game.in_play() == []


def test_the_rules_list_what_this_game_changes(sit_down):
    assert "fate to win: 10" in sit_down(fate_to_win=10, typed=["rules"])[1]
