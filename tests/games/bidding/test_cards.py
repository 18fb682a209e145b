from collections import Counter

import pytest

from wizardkit.core import WizardkitError
from wizardkit.core.grids import as_csv
from wizardkit.games import new_game
from wizardkit.games.bidding.cards import FORMAT, card_ids
from wizardkit.games.bidding.state import TRAITS

CARDS = FORMAT.own
CSV = as_csv(FORMAT.as_rows(CARDS))


def names(test):
    return sorted(card.name for card in CARDS if test(card))


def test_the_deck_has_256_cards_and_two_are_blood_sacrifice():
    assert len(CARDS) == len(set(card_ids(CARDS))) == 256
    assert len({card.name for card in CARDS}) == 255
    sacrifices = [(card.heka, card.traits) for card in CARDS if card.name == "Blood Sacrifice"]
    assert sacrifices == [(6, ("spell",)), (9, ())]


def test_every_trait_has_its_printed_count():
    # Cards with the trait, permanent ones among them, and cards that require it.
    census = {
        "permanent": (107, 107, 0),
        "object": (33, 28, 1),
        "spell": (49, 6, 0),
        "fire": (14, 9, 1),
        "earth": (9, 4, 1),
        "air": (7, 4, 6),
        "water": (8, 4, 3),
        "spirit": (17, 6, 6),
        "divination": (15, 8, 8),
        "nature": (22, 11, 7),
        "enchantment": (15, 5, 12),
        "alchemy": (10, 3, 5),
        "location": (4, 4, 0),
        "event": (14, 2, 0),
        "symbol": (13, 0, 0),
        "system": (31, 26, 3),
        "book": (16, 16, 3),
        "organization": (7, 7, 0),
        "time": (10, 0, 0),
    }
    assert census == {
        trait: (
            sum(trait in card.traits for card in CARDS),
            sum(trait in card.traits and card.permanent for card in CARDS),
            sum(trait in card.requires for card in CARDS),
        )
        for trait in TRAITS
    }


def test_numbers_tags_and_slots_have_their_printed_counts():
    assert [len(names(lambda card, key=key: getattr(card, key))) for key in ("heka", "cost", "lore")] == [118, 78, 55]
    assert len(names(lambda card: card.fate or card.worth)) == 55 + 18
    assert Counter(card.alignment for card in CARDS if card.alignment) == {"evil": 13, "good": 5}
    slots = Counter(card.slot for card in CARDS if card.slot)
    assert slots == {"wand": 5, "blade": 5, "location": 4, "familiar": 5, "body": 4}
    assert len(names(lambda card: "scry" in card.effects)) == 10
    assert len(names(lambda card: "medical" in card.effects or "alchemy" in card.traits)) == 17
    assert not names(lambda card: set(card.traits) & set(card.requires))


def test_the_four_interrupts_are_free():
    expected = ["Disconnected", "Negative Energy Rebound", "Psychic Warfare", "Unfriendly Spirits"]
    assert names(lambda card: "interrupt" in card.effects and not card.cost) == expected


def test_six_misprinted_spells_cost_heka():
    costs = {card.name: (card.cost, card.heka) for card in CARDS if card.misprint == "cost-as-heka"}
    assert costs == {
        "Sweet Music": (2, 0),
        "Blight": (4, 0),
        "Break Enchantment": (6, 0),
        "Levitations": (4, 0),
        "Predictions": (5, 0),
        "Prophesy": (8, 0),
    }


def test_two_names_are_replaced_in_play():
    assert names(lambda card: card.title != card.name) == ["Hallucinogenics", "Ritual Sex"]
    assert not [card_id for card_id in card_ids(CARDS) if "sex" in card_id or "hallucin" in card_id]


def test_every_bad_row_is_named_with_its_column(tmp_path):
    text = CSV.replace("Oak Wand,,permanent", "Oak Wand,,permanant").replace("Charm,,,,1", "Charm,,,,lots")
    (tmp_path / "cards.csv").write_text(text)
    with pytest.raises(WizardkitError, match=r"row 2, column traits.*mean permanent.*row 241, column cost"):
        FORMAT.read(tmp_path / "cards.csv")


@pytest.mark.parametrize(
    ("text", "message"),
    [(CSV.replace("worth", "worht", 1), "a slip for 'worth'"), (CSV + "Total\n", "row 258.*'Total' has no trait")],
    ids=["misspelt column", "stray row"],
)
def test_a_slip_that_would_change_the_deck_is_refused(tmp_path, text, message):
    (tmp_path / "cards.csv").write_text(text)
    with pytest.raises(WizardkitError, match=message):
        FORMAT.read(tmp_path / "cards.csv")


def test_a_deck_too_small_to_deal_is_refused(tmp_path):
    (tmp_path / "cards.csv").write_text("\n".join(CSV.splitlines()[:10]))
    with pytest.raises(WizardkitError, match="are 9 cards"):
        FORMAT.read(tmp_path / "cards.csv")


def test_a_game_uses_an_edited_card(tmp_path):
    (tmp_path / "cards.csv").write_text(CSV.replace("Charm,,,,1,,1", "Charm,,,,1,,30"))
    rulebook = new_game("bidding", 2, cards=tmp_path / "cards.csv").rulebook
    assert rulebook.rules.cards[rulebook.numbers["charm"]].fate == 30
