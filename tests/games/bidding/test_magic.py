import pytest

from wizardkit.core import IllegalMoveError
from wizardkit.games.bidding.cards import FORMAT, card_ids
from wizardkit.games.bidding.state import MARK

CARDS = dict(zip(card_ids(FORMAT.own), FORMAT.own, strict=True))
TWELVE_HEKA = "name-of-god"


def test_seats_cast_clockwise_and_the_first_seat_rotates(position):
    game = position([], [], []).end_turn().end_turn().end_turn()
    assert [event["seat"] for event in game.events if event["type"] == "go"] == [0, 1, 2, 1, 2, 0, 2, 0, 1]


def test_any_number_of_free_cards_go_face_up_in_front_of_their_owner(position):
    game = position(["north", "wisdom", "ankh"]).cast("ankh", "wisdom")
    assert game.named(game.game.view(1).table.seats[0].in_play) == ["ankh", "wisdom"]
    assert game.play(0, "pass").hand() == ["north"]


def test_heka_comes_on_play_and_a_permanent_gives_it_every_turn(position):
    game = position(["ley-node", "north"]).cast("ley-node", "north")
    assert game.me.heka == 5
    assert game.next_go().me.heka == 2
    assert game.next_go().me.heka == 2


def test_a_cost_is_paid_in_full_before_the_card_gives_anything(position):
    game = position(["elemental-balance", "macrocosm-microcosm", "tablet"]).cast("macrocosm-microcosm")
    with pytest.raises(IllegalMoveError):
        game.cast("elemental-balance")
    assert game.cast("tablet", "elemental-balance").me.heka == 1


def test_heka_is_lost_at_the_end_of_the_turn_and_fate_is_kept(position):
    game = position([TWELVE_HEKA, "low-magic"]).cast(TWELVE_HEKA, "low-magic").end_turn()
    assert (game.me.heka, game.me.fate) == (0, 2)


def test_fate_on_a_permanent_is_paid_once(position):
    game = position([TWELVE_HEKA, "immortality"], in_play=[["alchemy"]]).cast(TWELVE_HEKA, "immortality")
    assert game.next_go().next_go().score() == 7


def test_worth_counts_while_the_card_is_in_play(position):
    game = position([TWELVE_HEKA, "found-city"]).cast(TWELVE_HEKA, "found-city").next_go()
    assert (game.me.fate, game.score()) == (0, 5)


@pytest.mark.parametrize("card", ["evil-eye", "purification", "the-sun"])
def test_a_bare_f_is_fire_and_scores_nothing(position, card):
    game = position(["north", card]).cast("north", card)
    assert game.me.marks & MARK["fire"] and game.score() == 0


def test_a_bare_l_is_a_location_and_gives_no_lore(position):
    game = position(["ley-line"]).cast("ley-line").end_turn()
    assert game.me.marks & MARK["location"] and game.me.lore == 14


def test_lore_on_a_passing_card_is_paid_once_when_played(position):
    game = position(["north", "study-with-famous-sorcerer"]).cast("north", "study-with-famous-sorcerer")
    assert game.me.lore == 7 + 6
    assert game.end_turn().me.lore == 7 + 6 + 7


def test_a_passing_card_lends_its_traits_until_the_turn_ends(position):
    game = position(["dedication", "oak-wand", "runes"]).cast("dedication", "oak-wand").play(0, "pass")
    assert game.in_play() == ["dedication", "oak-wand"]
    game.next_go()
    assert (game.in_play(), game.discards) == (["oak-wand"], ["dedication"])
    assert "runes" not in game.options


def test_a_requirement_needs_a_card_in_play_on_ones_own_side(position):
    game = position(["runes", "dedication"], in_play=[[], ["athame"]]).cast()
    assert "runes" not in game.options
    assert "runes" in game.cast("dedication").options


def test_every_listed_trait_is_needed_and_one_card_may_supply_several(position):
    hand = [TWELVE_HEKA, "weather-control"]
    assert "weather-control" not in position(hand, in_play=[["chalice"]]).cast(TWELVE_HEKA).options
    assert "weather-control" in position(hand, in_play=[["lemegeton"]]).cast(TWELVE_HEKA).options


def test_a_requirement_is_no_trait_uses_nothing_up_and_is_checked_only_at_play(position):
    game = position(["dedication", "oak-wand", "runes", "symbols"]).cast("dedication", "oak-wand", "runes")
    assert "symbols" in game.options
    game.next_go()
    assert game.me.heka == 1 and "symbols" not in game.options


@pytest.mark.parametrize("slot", ["wand", "blade", "location", "familiar", "body"])
def test_a_card_for_a_filled_slot_replaces_the_old_one(position, slot):
    cards = [card_id for card_id, card in CARDS.items() if card.slot == slot]
    game = position(["dedication", *cards]).cast("dedication", *cards)
    assert game.in_play() == ["dedication", cards[-1]] and game.discards == cards[:-1]
    assert game.me.heka == 2 + sum(CARDS[card].heka for card in cards)


def test_the_card_named_body_is_not_a_body_type(position):
    game = position(["body", "choleric-body-type"]).cast("choleric-body-type", "body")
    assert game.in_play() == ["choleric-body-type", "body"]


def test_one_time_card_a_turn_for_each_seat(position):
    game = position(["lammas", "may-day"], ["halloween"]).cast("lammas")
    assert "may-day" not in game.options
    assert "halloween" in game.play(0, "pass").options
    assert "may-day" in game.next_go().options


def test_evil_bars_good_for_the_rest_of_the_game(position):
    game = position(["blood-sacrifice", "white-magic"])
    assert "white-magic" in game.cast().options
    assert "white-magic" not in game.cast("blood-sacrifice").next_go().options


def test_good_then_evil_is_legal_and_the_good_card_keeps_working(position):
    game = position(["blood-sacrifice", "white-magic"]).cast("white-magic", "blood-sacrifice").end_turn()
    assert game.me.lore == 7 + 8


def test_break_enchantment_may_discard_any_permanent_spell(position):
    targets = [card_id for card_id, card in CARDS.items() if {"permanent", "spell"} <= set(card.traits)]
    in_play = [targets[:1], [*targets[1:], "pact-with-the-devil", "athame"]]
    game = position([TWELVE_HEKA, "break-enchantment"], in_play=in_play).cast(TWELVE_HEKA, "break-enchantment")
    assert len(targets) == 6 and sorted(game.options) == sorted([*targets, "pass"])
    before = game.score(1)
    game.play(0, "summon-relic")
    assert (game.score(0), game.score(1), game.discards) == (4 + 6, before - 7, ["summon-relic"])


def test_break_enchantment_needs_no_target(position):
    game = position([TWELVE_HEKA, "break-enchantment"]).cast(TWELVE_HEKA, "break-enchantment")
    assert game.asked == (0, "cast") and (game.score(), game.me.heka) == (6, 6)


def test_the_candle_burns_for_three_turns(position):
    game = position(["candle"]).cast("candle")
    assert [int(game.me.heka), int(game.next_go().me.heka), int(game.next_go().me.heka)] == [1, 1, 1]
    assert "candle" in game.end_turn().discards and game.last("burnt-out")["card"] == "candle"


def test_transmute_metals_pays_once_and_is_discarded(position):
    game = position([TWELVE_HEKA, "transmute-metals"]).cast(TWELVE_HEKA, "transmute-metals").next_go()
    assert game.score() == 6 and "transmute-metals" in game.discards


@pytest.mark.parametrize("card", ["salmon-of-knowledge", "secrets-of-the-universe"])
def test_the_two_cards_with_slipped_brackets(position, card):
    game = position([TWELVE_HEKA, card]).cast(TWELVE_HEKA, card)
    assert game.me.heka == 6
    assert (game.next_go().score(), game.me.lore) == (7, 7 + 8)


def test_pentacle_and_the_objects_and_systems_without_a_p_last_one_turn(position):
    passing = [key for key, card in CARDS.items() if {"object", "system"} & set(card.traits) and not card.permanent]
    assert len(passing) == 10
    for card in ["pentacle", *passing]:
        game = position([TWELVE_HEKA, card], in_play=[["alchemy", "elemental-balance"]]).cast(TWELVE_HEKA, card)
        assert card in game.end_turn().discards


def test_an_option_reads_the_misprints_as_giving_heka(position):
    game = position(["break-enchantment"], misprints_give_heka=True).cast("break-enchantment")
    assert (game.me.heka, game.score()) == (6, 6)


def test_an_option_pays_fate_on_permanents_every_turn(position):
    hand = [TWELVE_HEKA, "salmon-of-knowledge", "low-magic"]
    game = position(hand, fate_every_turn=True).cast(*hand)
    assert [game.score(), game.next_go().score()] == [9, 16]
