from collections import Counter

import pytest

from wizardkit.games.slap import Item, Prompt
from wizardkit.games.slap.matching import prompts_in
from wizardkit.games.slap.powers import in_words, read_powers
from wizardkit.games.slap.sheet import FORMAT, card_set
from wizardkit.narrator.judges import screen_text

CARDS = card_set(FORMAT.own)
PROMPTS = [card for card in CARDS.pile if isinstance(card, Prompt)]
ITEMS = [card for card in CARDS.pile if isinstance(card, Item)]


def test_fourteen_wizards_each_with_its_own_ability_voice_and_taste():
    for column in ("powers", "voice", "taste", "manner"):
        assert len({getattr(wizard, column) for wizard in CARDS.wizards}) == 14
    styles = Counter(wizard.style for wizard in CARDS.wizards)
    assert styles.keys() == {"aggressive", "evasive", "resourceful"} and min(styles.values()) >= 4


def test_the_items_are_of_every_kind():
    effects = {power.effect for item in ITEMS for power in item.powers}
    assert len({item.rule for item in ITEMS}) >= 20 and {"destroy", "limit"} <= effects
    assert {(item.optional, item.protected) for item in ITEMS} >= {(False, False), (True, False), (False, True)}


def test_every_prompt_has_its_own_quip_and_can_be_told_from_the_rest():
    names = [card.name for card in PROMPTS]
    assert len({card.quip for card in PROMPTS}) == len(PROMPTS) >= 200
    assert all(card.themes and card.form != "words" for card in PROMPTS)
    assert prompts_in(" and ".join(names), names) == names


def test_every_card_passes_the_word_lists():
    texts = [f"{card.name}: {card.quip}" for card in PROMPTS] + [
        f"{c.name}. {c.text}" for c in (*ITEMS, *CARDS.wizards)
    ]
    assert [text for text in texts if not screen_text(text)] == []


def test_a_rule_is_worded_from_its_powers():
    powers = read_powers("Behind: votes +2 x2; steal 1; hand -1")
    assert in_words(powers, every_duel=True) == (
        "If you have more slaps than your rival, gain 2 votes (twice a game). "
        "In every duel, steal 1 of your rival's prompts. Hold 1 card fewer."
    )


@pytest.fixture
def sheet(command, tmp_path):
    def edited(old="", new="", more=""):
        text = command("cards", "export", "slap").out
        assert old in text
        (path := tmp_path / "cards.csv").write_text(text.replace(old, new, 1) + more, encoding="utf-8")
        return path

    return edited


def test_an_exported_set_plays_the_same_game(sheet, command):
    play = ("play", "slap", "--seats", "ai,ai,ai,ai", "--model", "scripted", "--seed", 1, "--json")
    assert command(*play, "--cards", sheet()).records[1:] == command(*play).records[1:]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("item,Hat,,,,explode 1", "'explode' is not one of"),
        ("item,Hat,,,,draw two cards", "write it like"),
        ("item,Hat,,,,draw 40", "after draw put one of 1, 2, 3"),
        ("item,Hat,,,,win: dodge 1", "before dodge put 'loss:'"),
        ("item,Hat,,,,draw 1 x2", "used once"),
        ("item,Hat", "every wizard and item has some"),
        ("wizard,Zed,,,,loss: dodge 1", "may never end"),
        ("wizard,Zed,,,,hand 1 x2", "whole game"),
        ("wizard,Zed,,,,hand 1,,,,,,,opera", "'opera' is not a prompt's theme"),
        ("prompt,The Damp Socks", "too like 'a damp sock' in row"),
        ("prompt,the", "needs a word"),
        ("spell,Zap", "row 262, column kind"),
    ],
)
def test_a_bad_card_is_explained(sheet, refused, row, message):
    assert message in refused("cards", "check", "slap", sheet(more=row))


def test_a_set_too_small_for_ten_is_refused(sheet, refused):
    path = sheet()
    path.write_text("\n".join(path.read_text(encoding="utf-8").splitlines()[:100]), encoding="utf-8")
    assert "at least 100" in refused("play", "slap", "--cards", path)


def test_a_listed_prompt_gets_the_form_that_fits_a_sentence(tmp_path):
    forms = {
        "Your left boot": "yours",
        "Last week's porridge": "thing",
        "ogre sweat": "thing",
        "turnips": "thing",
        "flying carpet": "thing",
        "herding cats": "deed",
        "arguing with a hedge": "deed",
        "smells of cheese": "words",
        "pompous": "words",
        "you wish": "words",
    }
    (path := tmp_path / "prompts.txt").write_text("\n".join(forms))
    assert {card.name: card.form for card in card_set(FORMAT.read(path).cards).pile[: len(forms)]} == forms
