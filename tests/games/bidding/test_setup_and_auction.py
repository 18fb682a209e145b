import pytest

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.games import new_game
from wizardkit.games.bidding.wizards import WIZARDS
from wizardkit.games.piles import cards_in

ELEVEN = ["north", "south", "east", "west", "body", "will", "ankh", "ether", "zodiac", "sigils", "lammas"]


@pytest.mark.parametrize("players", [0, 1, 7, 2.5, "3"])
def test_other_player_counts_are_refused(players):
    with pytest.raises(WizardkitError, match="2 to 6 players"):
        new_game("bidding", players)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal(players):
    game = new_game("bidding", players, seed=players)
    seats = [seat for seat in game.state.table.seats[:players] if WIZARDS[seat.wizard].name != "Faust"]
    assert [len(game.view(seat).hand) for seat in range(players)] == [7] * players
    assert len(set(game.state.table.market)) == 5
    assert all(seat.heka == seat.fate == 0 and seat.lore == seat.lore_income for seat in seats)


def test_the_deck_wizards_and_first_seat_are_random_and_wizards_are_distinct():
    games = [new_game("bidding", 6, seed=seed) for seed in range(30)]
    wizards = [game.opening[0]["wizards"] for game in games]
    assert all(len(set(table)) == 6 for table in wizards)
    assert len({wizard for table in wizards for wizard in table}) == 14
    assert len({tuple(cards_in(game.state.deck)) for game in games}) == 30
    assert {game.state.table.starter for game in games} == set(range(6))


def test_an_unknown_or_bad_option_is_named():
    with pytest.raises(WizardkitError, match="Did you mean 'instant_win'"):
        new_game("bidding", 2, rules={"instant_wins": True})
    with pytest.raises(WizardkitError, match="turn_limit"):
        new_game("bidding", 2, rules={"turn_limit": 0})


def test_a_turn_runs_research_and_mysteries_then_bids_then_magic(position):
    game = position().bid().end_turn()
    assert [event["type"] for event in game.events if event["type"] != "move"] == ["auction", "go", "go", "turn"]
    assert [decision.kind for decision in game.game.pending()] == ["bid", "bid"]


def test_there_is_no_draw_step(position):
    game = position(["north"]).end_turn().end_turn()
    assert (game.hand(0), game.hand(1)) == (["north"], [])


def test_lore_comes_seven_a_turn_and_piles_up(position):
    game = position()
    assert game.me.lore == game.rival.lore == 7
    for _ in range(40):
        game.end_turn()
    assert game.me.lore == 41 * 7


def test_a_permanent_adds_lore_from_the_next_research(position):
    game = position(["wisdom", "metaphysics"]).cast("wisdom", "metaphysics")
    assert game.me.lore == 7
    assert game.end_turn().me.lore == 7 + 9


def test_the_pact_cuts_income_by_two(position):
    game = position(["pact-with-the-devil"], in_play=[["the-key-of-solomon"]]).cast("pact-with-the-devil")
    assert game.end_turn().me.lore == 8 + 6


def test_the_market_refills_and_leftovers_keep_their_time_tokens(position):
    game = position(deck=["north", "south"]).bid([1, 0, 1, 0, 0]).end_turn()
    assert game.market == ["north", "intuition", "south", "rule-of-three", "purity-of-purpose"]
    assert game.table.time_tokens.tolist() == [0, 1, 0, 1, 1]


def test_an_empty_deck_is_rebuilt_from_the_discards(position):
    game = position(deck=["north"])
    discards = game.discards
    game.bid([1, 1, 0, 0, 0]).end_turn()
    assert game.last("reshuffle") and game.market[0] == "north" and game.discards == []
    rebuilt = [*game.named(game.game.state.deck), game.market[1]]
    assert sorted(rebuilt) == sorted(discards) and rebuilt[::-1] != discards


def test_with_no_cards_left_the_row_is_short(position):
    game = position(market=["chanting", "intuition"])
    snapshot = game.game.snapshot()
    # Everything else is in play.
    spare = snapshot["deck"] + snapshot["table"]["market"][2:]
    snapshot["deck"], snapshot["table"]["market"][2:] = [], [-1] * 3
    for seat, cards in zip(snapshot["table"]["seats"], (spare[::2], spare[1::2]), strict=True):
        seat.update(in_play=cards, last_turns=[0] * len(cards))
    game.game.restore(snapshot)
    with pytest.raises(IllegalMoveError, match="no card in place 3"):
        game.play(0, [0, 0, 1, 0, 0])
    assert game.bid([0, 2, 0, 0, 0]).hand() == ["intuition"]


def test_bids_are_secret_until_all_are_in_and_come_in_any_order(position):
    game = position()
    before = game.game.view(0)
    game.play(1, [3, 0, 0, 0, 1])
    assert game.game.view(0) == before
    assert [event.get("seen_by") for event in game.events] == [[1]]
    game.play(0, [0, 2, 0, 0, 0])
    assert [lot["bids"] for lot in game.last("auction")["lots"]] == [[0, 3], [2, 0], [0, 0], [0, 0], [0, 1]]


@pytest.mark.parametrize("bids", [[0, 0, 0, 0, 0], [7, 0, 0, 0, 0], [0, 0, 0, 0, 7], [0, 2, 0, 1, 0], [1, 1, 1, 1, 3]])
def test_a_seat_may_bid_any_part_of_its_lore_and_win_any_number_of_cards(position, bids):
    game = position().bid(bids)
    assert len(game.hand()) == sum(bid > 0 for bid in bids)
    assert game.me.lore == 7 - sum(bids)


@pytest.mark.parametrize("amount", [30, 31, 32, 62, 69])
def test_bids_beyond_one_action_are_exact(position, amount):
    game = position()
    for _ in range(9):
        game.end_turn()
    assert game.bid([0, amount, 1, 0, 0]).me.lore == 70 - amount - 1


@pytest.mark.parametrize(
    ("bids", "message"),
    [
        ([4, 4, 0, 0, 0], "add up to 8, and you have 7"),
        ([-1, 8, 0, 0, 0], "whole number"),
        ([1.5, 0, 0, 0, 0], "whole number"),
        ([1, 1], "5 bids"),
        ("pass", "5 bids"),
    ],
)
def test_an_illegal_bid_changes_nothing(position, bids, message):
    game = position()
    before = game.game.snapshot()
    with pytest.raises(IllegalMoveError, match=message):
        game.play(0, bids)
    assert game.game.snapshot() == before


def test_a_seat_cannot_move_out_of_turn(position):
    with pytest.raises(IllegalMoveError, match="nothing to decide"):
        position().bid().play(1, "pass")


def test_the_top_bidder_pays_in_full_and_the_loser_pays_nothing(position):
    game = position().bid([6, 0, 0, 0, 0], [2, 0, 0, 0, 0])
    assert (game.hand(0), game.hand(1), game.me.lore, game.rival.lore) == (["chanting"], [], 1, 7)


def test_a_tie_at_the_top_sells_nothing_and_a_lower_tie_is_ignored(position):
    game = position([], [], []).bid([3, 1, 0, 0, 0], [3, 1, 0, 0, 0], [1, 2, 0, 0, 0])
    assert [game.hand(seat) for seat in range(3)] == [[], [], ["intuition"]]
    assert [seat.lore for seat in game.table.seats[:3]] == [7, 7, 5]
    assert game.market[0] == "chanting"
    assert game.table.time_tokens.tolist() == [1, 0, 1, 1, 1]


@pytest.mark.parametrize(("mine", "theirs", "winner"), [(0, 0, None), (0, 1, 1), (2, 2, 0), (2, 3, None), (2, 4, 1)])
def test_a_bonus_strengthens_a_real_bid_and_is_not_paid(position, mine, theirs, winner):
    game = position(market=["wisdom"], wizard="Agrippa").bid([mine, 0, 0, 0, 0], [theirs, 0, 0, 0, 0])
    assert game.last("auction")["lots"][0]["winner"] == winner
    assert game.me.lore == 7 - (mine if winner == 0 else 0)


def test_a_card_is_offered_three_times(position):
    game = position().end_turn().end_turn()
    assert game.market[0] == "chanting"
    assert "chanting" in game.bid().discards and game.market[0] is None


def test_a_hand_over_twelve_is_cut_by_its_owner_after_the_auction(position):
    game = position(ELEVEN).bid([1, 1, 0, 0, 0])
    assert game.asked == (0, "discard") and len(game.options) == 14
    game.play(0, "north", "chanting")
    assert game.discards == ["north", "chanting"] and game.asked == (0, "cast")


def test_a_hand_of_twelve_is_kept(position):
    assert position(ELEVEN).bid().asked == (0, "cast")
