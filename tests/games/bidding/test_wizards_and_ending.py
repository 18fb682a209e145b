import pytest

from wizardkit.games import new_game
from wizardkit.games.piles import cards_in

TWELVE_HEKA = "name-of-god"


def game_with_faust(**rules):
    games = (new_game("bidding", 2, seed=seed, rules=rules) for seed in range(200))
    return next(game for game in games if game.opening[0]["wizards"][0] == "Faust")


@pytest.mark.parametrize("wizard", ["King Solomon", "Merlin"])
def test_two_wizards_may_win_evil_cards_but_never_play_them(position, wizard):
    game = position(wizard=wizard, market=["black-magic"]).bid([1, 0, 0, 0, 0])
    assert game.hand() == ["black-magic"] and "black-magic" not in game.options


@pytest.mark.parametrize(
    ("wizard", "card", "bonus"),
    [
        ("King Solomon", "ether", 1),
        ("King Solomon", "reincarnation", 0),
        ("Agrippa", "wisdom", 1),
        ("Agrippa", "the-magus", 0),
        ("Paracelsus", "calcination", 1),
        ("Paracelsus", "healer", 1),
        ("Paracelsus", "herbalism", 1),
        ("Paracelsus", "love-potion", 0),
        ("Eliphas Levi", "full-moon", 1),
        ("Eliphas Levi", "shapeshifting", 0),
    ],
)
def test_bid_bonuses_go_by_the_cards_own_traits_and_never_stack(position, wizard, card, bonus):
    game = position(wizard=wizard, market=[card])
    game.rival.wizard = 2  # Virgil, who has no bonus
    game.bid([2, 0, 0, 0, 0], [2 + bonus, 0, 0, 0, 0])
    assert game.last("auction")["lots"][0]["result"] == "tied"


@pytest.mark.parametrize(
    ("wizard", "card", "cost"),
    [
        ("King Solomon", "exorcisms", 2),
        ("King Solomon", "low-magic", 2),
        ("King Solomon", "ether", 0),
        ("Virgil", "found-city", 4),
        ("Virgil", "charm", 0),
        ("Virgil", "north", 0),
    ],
)
def test_discounts_stop_at_zero(position, wizard, card, cost):
    assert position([TWELVE_HEKA, card], wizard=wizard).cast(TWELVE_HEKA, card).last("play")["cost"] == cost


def test_merlin_gets_one_more_lore(position):
    assert position(wizard="Merlin").end_turn().me.lore == 16


def test_faust_starts_with_the_decks_own_pact():
    game = game_with_faust()
    faust, pact = game.state.table.seats[0], game.rulebook.numbers["pact-with-the-devil"]
    assert (cards_in(faust.in_play), faust.fate, faust.lore, faust.used_evil) == ([pact], 10, 5, True)
    assert game.state.deck.count == 256 - 1 - 14 - 5
    game.restore(game.snapshot())  # which refuses a repeated card


def test_with_fate_every_turn_faust_wins_on_turn_three_by_doing_nothing():
    game = game_with_faust(fate_every_turn=True)
    while pending := game.pending():
        events = game.play(pending[0].seat, [0] * 5 if pending[0].kind == "bid" else "pass")
    assert (events[-1]["winners"], events[-1]["turns"]) == ([0], 3)


@pytest.mark.parametrize(
    ("wizard", "rewarded", "plain"),
    [
        ("Dr John Dee", "ether", "north"),
        ("Count Saint-Germaine", "summon-djinn", "north"),
        ("Oberon Zell-Ravenheart", "full-moon", "north"),
    ],
)
def test_fate_for_playing_a_trait(position, wizard, rewarded, plain):
    game = position([rewarded, plain], wizard=wizard)
    assert [game.cast(plain).score(), game.cast(rewarded).score()] == [0, 1]


@pytest.mark.parametrize(
    ("wizard", "card"), [("Dr John Dee", "unfriendly-spirits"), ("Count Saint-Germaine", "psychic-warfare")]
)
def test_fate_for_playing_includes_interrupts(position, wizard, card):
    game = position([card], ["summon-djinn"], wizard=wizard).cast("pass").play(1, "summon-djinn").play(0, card)
    assert game.score() == 1


def test_fate_for_playing_stands_when_the_spell_is_negated(position):
    game = position(["summon-djinn"], ["disconnected"], wizard="Count Saint-Germaine").cast("summon-djinn")
    assert game.play(1, "disconnected").score() == 1


def test_fludd_meets_four_requirements_with_nothing_in_play(position):
    met = ["catholicon", "arrange-events", "reincarnation", "end-plague"]
    game = position([TWELVE_HEKA, *met, "flying"], wizard="Robert Fludd").cast(TWELVE_HEKA)
    assert set(met) <= set(game.options) and "flying" not in game.options


@pytest.mark.parametrize(("wizard", "fate"), [("Aleister Crowley", 2), ("Alexander Sanders", 1)])
def test_fate_for_winning_comes_at_auction_and_not_on_play(position, wizard, fate):
    cards = ["the-magus", "freemasons", "wisdom", "north"]
    game = position(wizard=wizard, market=cards).bid([1, 1, 1, 1, 0])
    assert game.score() == fate
    assert game.cast(*cards).score() == fate


def test_gardner_gets_one_more_from_each_card_each_time_it_gives_heka(position):
    hand = ["tablet", "north", "wisdom", "ankh", "break-enchantment"]
    game = position(hand, wizard="Gerald Gardner").cast(*hand)
    assert game.me.heka == 2 + 4 + 5 - 6
    assert game.next_go().me.heka == 2


@pytest.mark.parametrize(("fate", "over"), [(22, False), (23, True)])
def test_25_fate_wins_when_the_magic_phase_ends(position, fate, over):
    game = position(["north", "low-magic"], fate=[fate, 0]).cast("north", "low-magic", "pass")
    assert game.asked == (1, "cast")
    assert (not game.play(1, "pass").game.pending()) is over


def test_worth_counts_towards_25(position):
    assert position(in_play=[["found-city"]], fate=[20, 0]).end_turn().last("end")["winners"] == [0]


@pytest.mark.parametrize(
    ("fate", "spent", "winners"), [([25, 26], 0, [1]), ([26, 25], 3, [0]), ([25, 25], 1, [1]), ([25, 25], 0, [0, 1])]
)
def test_the_higher_total_then_more_lore_then_a_shared_win(position, fate, spent, winners):
    end = position(fate=fate).bid([spent, 0, 0, 0, 0]).end_turn().last("end")
    assert (end["winners"], end["capped"]) == (winners, False)


def test_a_game_that_nobody_advances_stops_at_turn_100(position):
    game = position(fate=[3, 2])
    while game.game.pending():
        game.end_turn()
    assert {key: game.last("end")[key] for key in ("turns", "capped", "winners")} == {
        "turns": 100,
        "capped": True,
        "winners": [0],
    }


def test_an_option_ends_the_game_at_once(position):
    game = position(["north", "low-magic"], fate=[23, 24], instant_win=True).cast("north", "low-magic")
    assert game.last("end")["winners"] == [0]


def test_an_option_counts_worth_only_at_the_end(position):
    assert position(in_play=[["found-city"]], fate=[24, 0], worth_at_end=True).end_turn().game.pending()
    game = position(in_play=[["found-city"]], fate=[24, 25], worth_at_end=True).end_turn()
    assert game.last("end")["winners"] == [0]
