"""Insults, votes and tie-breakers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.core import IllegalMoveError
from wizardkit.games.interface import is_visible
from wizardkit.games.slap.matching import key_words, prompts_in
from wizardkit.games.slap.moves import read_insult

PEAS = {"name": "Peas", "powers": "heal 1", "optional": True}


def public(events):
    return [event["type"] for event in events if "seen_by" not in event]


def test_a_duel_runs_items_insults_votes_and_tiebreakers(fight):
    game = fight(items=[{"name": "Book", "powers": "draw 1"}]).stage(holding=(["Book"], []))
    game.insult().vote(2).insult().vote(3)
    expected = "duel item power insult insult votes tie insult insult votes verdict slap duel"
    assert public(game.events) == expected.split()


@pytest.mark.parametrize("count", [0, 2, 4])
def test_an_insult_holds_exactly_three_prompts_from_the_hand(fight, count):
    game = fight().stage()
    before = game.snapshot()
    with pytest.raises(IllegalMoveError, match="exactly 3"):
        game.play(0, " ".join([*game.names(0)[:count], *game.names(1)]))
    assert game.snapshot() == before


@pytest.mark.parametrize(
    "move", [None, 7, {}, {"text": 1}, {"text": "x", "votes": 9}, {"text": "a b", "cards": ["a"]}, "toad " * 300]
)
def test_a_malformed_insult_changes_nothing(fight, move):
    game = fight().stage()
    before = game.snapshot()
    with pytest.raises(IllegalMoveError):
        game.play(0, move)
    assert game.snapshot() == before


@pytest.mark.parametrize(
    ("card", "typed"),
    [
        ("a damp sock", "YOUR DAMP SOCKS!"),
        ("a damp sock", "the dampest sock"),
        ("a goose with a grudge", "geese with grudges"),
        ("bathing a cat", "you bathed the cat"),
        ("juggling wet soap", "juggles wet soap"),
        ("a troll's bath mat", "a trolls bath-mat"),
        ("a troll's bath mat", "a troll’s bath mat"),
        ("a nervous jelly", "nervous jellies"),
        ("a bald werewolf", "bald werewolves"),
        ("crying in a broom cupboard", "cried in the broom cupboard"),
        ("a soufflé", "souffle"),
        ("ıslak çorap", "Islak çorap"),  # noqa: RUF001
        ("İnek", "inek"),
        ("濡れた靴下", "お前は濡れた靴下みたいだ"),
        ("ゴブリン", "ｺﾞﾌﾞﾘﾝめ"),
        ("ถุงเท้าเปียก", "แกเหมือนถุงเท้าเปียกเลย"),
        ("गीला मोज़ा", "तुम गीला मोजा हो"),
        ("양말", "양말같은"),
        ("جَوْرَب", "جورب"),
    ],
)
def test_case_articles_and_endings_are_forgiven(card, typed):
    assert prompts_in(f"Well, {typed}, I say", [card, "a wet hen"]) == [card]


def test_part_of_a_prompt_is_not_enough_and_a_word_serves_one_prompt():
    assert prompts_in("a sock, and damp too, in a socket", ["a damp sock"]) == []
    assert prompts_in("a damp sock", ["a sock", "a damp sock"]) == ["a damp sock"]


@pytest.mark.parametrize(("card", "typed"), [("かき", "かぎ"), ("ปา", "ป่า"), ("कल", "काल"), ("कम", "कमी")])
def test_a_mark_that_makes_another_word_is_not_forgiven(card, typed):
    assert prompts_in(typed, [card]) == []


def test_of_two_prompts_that_sound_alike_the_one_that_is_spelt_is_taken():
    hand = ["kır", "kir"]  # noqa: RUF001
    assert [prompts_in(f"You {card}!", hand) for card in hand] == [hand[:1], hand[1:]]


OVERLAPPING = st.lists(st.sampled_from(["red", "hat", "and", "of", "the", "猫"]), min_size=1, max_size=3).map(" ".join)


@given(st.lists(OVERLAPPING.filter(key_words), min_size=1, max_size=5, unique_by=key_words), st.data())
def test_prompts_that_are_all_said_are_all_found_however_they_overlap(cards, data):
    text = data.draw(st.sampled_from([", ", " and ", " of the "])).join(data.draw(st.permutations(cards)))
    assert sorted(read_insult({"text": text, "cards": cards}, cards, len(cards)).cards) == sorted(cards)


def test_a_prompt_in_the_hand_does_not_swallow_two_that_were_meant():
    hand = ["salt", "pepper", "salt and pepper", "a toad", "a sock"]
    assert read_insult("You toad, all salt and pepper", hand, 3).cards == ["a toad", "salt", "pepper"]
    assert read_insult("You toad in socks, all salt and pepper", hand, 3).cards == ["a toad", "a sock", hand[2]]


def test_insults_are_sealed_then_shown_first_drawn_first_with_cards_in_spoken_order(fight):
    game = fight().stage()
    a, b, c = game.names(1)[:3]
    before = game.view(0)
    assert not [event for event in game.play(1, f"{c}, {a}, {b}") if is_visible(event, [0, 2])]
    assert game.view(0) == before
    game.insult()
    assert [event["seat"] for event in game.of("insult")] == [0, 1]
    assert game.of("insult")[1]["cards"] == [c, a, b]


def test_a_short_hand_is_made_up_from_the_pile_past_any_items(fight):
    game = fight(items=[PEAS])
    game.state.deck.append(peas := game.fetch("Peas"))
    game.stage(prompts=(1, 3))
    assert [(event["seat"], event["count"]) for event in game.of("short")] == [(0, 2)]
    assert len(game.names(0)) == 3 and not game.view(0).items and peas in game.state.discards


@pytest.mark.parametrize("typed", [0, 1, 3, 5])
def test_when_time_runs_out_the_missing_prompts_are_blurted_out(fight, typed):
    game = fight(timer=60).stage()
    hand = game.names(0)
    game.play(0, {"text": " ".join(["You", *hand[:typed]]), "late": True})
    said = game.insult().of("insult")[0]
    assert said["late"] and said["text"].startswith("You") and len(set(said["cards"])) == 3
    assert said["cards"][:typed] == hand[: min(typed, 3)]
    assert all(card in said["text"] and card in hand for card in said["cards"])


def test_everyone_else_casts_one_slap_and_cannot_abstain(fight):
    game = fight().stage().insult()
    assert [(each.seat, each.options) for each in game.pending()] == [(seat, (0, 1)) for seat in range(2, 6)]
    for seat, move in [(0, 1), (2, 2), (2, None), (2, "pass"), (2, [0, 1]), (2, {"slap": 9})]:
        with pytest.raises(IllegalMoveError):
            game.play(seat, move)
    game.play(2, 0)
    with pytest.raises(IllegalMoveError):
        game.play(2, 0)


def test_votes_stay_hidden_and_only_totals_are_shown(fight):
    game = fight().stage().insult()
    before = game.view(5)
    events = [event for seat in (2, 3, 4) for event in game.play(seat, {"slap": 0, "reaction": "Ha."})]
    assert not [event for event in events if is_visible(event, [0, 1, 5])] and game.view(5) == before
    game.play(5, 1)
    [votes] = game.of("votes")
    assert votes["spared"] == [1, 3] and votes.keys() == {"type", "seats", "spared", "bonus", "reactions"}


@pytest.mark.parametrize(("against_first", "loser"), [(4, 0), (3, 0), (1, 1), (0, 1)])
def test_the_loser_takes_one_slap_whatever_the_margin(fight, against_first, loser):
    game = fight().stage().insult().vote(against_first)
    assert [player.slaps for player in game.view(0).players] == [int(seat == loser) for seat in range(6)]


def test_a_tie_adds_one_prompt_each_and_everyone_votes_afresh(fight):
    game = fight().stage().insult().vote(2)
    first, extra = game.of("insult")[0]["text"], game.names(0)
    assert [(each.seat, each.kind) for each in game.pending()] == [(0, "insult"), (1, "insult")]
    with pytest.raises(IllegalMoveError, match="exactly one"):
        game.play(0, f"{extra[0]} {extra[1]}")
    game.play(0, f"{first} And {extra[0]}.")
    assert len(game.insult().pending()) == 4
    assert [said.text for said in game.view(2).duellists[0].said] == [first, f"And {extra[0]}."]


def test_the_pile_supplies_a_tiebreaker_only_once_the_hand_has_no_prompt(fight):
    game = fight(items=[PEAS, PEAS | {"name": "Beans"}]).stage(holding=(["Peas"], []), prompts=(4, 6))
    game.play(0, [])
    assert not game.insult().vote(2).of("short")
    top = game.context.names(game.state.deck[-1:])
    game.state.deck.append(game.fetch("Beans"))
    game.insult().vote(2)
    assert [event["seat"] for event in game.of("short")] == [0]
    assert game.names(0) == top and [item.name for item in game.view(0).items] == ["Peas"]


@pytest.mark.parametrize(("pile_is_empty", "ties"), [(False, 5), (True, 3)])
def test_ties_go_on_until_five_or_the_last_prompt_and_then_one_ballot_decides(fight, pile_is_empty, ties):
    losers = set()
    for seed in range(8):
        game = fight(seed=seed).stage()
        if pile_is_empty:
            game.state.deck, game.state.discards = [], []
        while not game.of("verdict"):
            game.insult().vote(2)
        assert len(game.of("tie")) == ties and len(game.of("deadlock")) == 1
        losers.add(game.of("verdict")[0]["loser"])
    assert losers == {0, 1}


def test_used_cards_are_discarded_and_both_draw_back_up(fight):
    game = fight().stage()
    game.insult().vote(2).insult().vote(4)
    used = {card for event in game.of("insult") for card in event["cards"]}
    assert set(game.context.names(game.state.discards)) == used and len(used) == 8
    assert [player.cards for player in game.view(0).players] == [6] * 6
    assert [each.seat for each in game.insult().pending()] == [0, 1, 4, 5]


def test_an_empty_pile_is_rebuilt_from_the_discards(fight):
    game = fight().stage()
    game.state.deck, game.state.discards = game.state.deck[:2], game.state.deck[2:]
    game.lose(0)
    assert len(game.of("reshuffle")) == 1 and len(game.names(0)) == len(game.names(1)) == 6
