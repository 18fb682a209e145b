import pytest

from wizardkit.core.words import contains, words


def test_marks_stay_in_their_word_and_a_script_without_spaces_is_read_by_the_character():
    assert words("Zoe\u0308’s गीला मोज़ा, d20 猫だ น้ำ") == ["zoë's", "गीला", "मोज़ा", "d20", "猫", "だ", "น้", "ำ"]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Your DAMP socks!", "damp sock"),
        ("お前は濡れた靴下だ", "濡れた靴下"),
        ("お前はgoblinだ", "goblin"),
        ("แกเหมือนถุงเท้าเปียกเลย", "ถุงเท้าเปียก"),
        ("तुम गीला मोज़ा हो", "गीला मोज़ा"),
        ("a cafe\u0301 table", "café"),
        ("Islak çorap", "\u0131slak çorap"),
        ("STRASSE", "Straße"),
        ("comme l’eau", "eau"),
        ("a tea\u00adpot", "teapot"),
        ("You 🐸!", "🐸"),
    ],
)
def test_a_text_holds_a_card_however_either_is_written(text, card):
    assert contains(text, card)


@pytest.mark.parametrize(("text", "card"), [("a cassock", "sock"), ("かぎ", "かき"), ("กิน", "ก"), ("काल", "कल")])
def test_a_text_does_not_hold_a_card_that_is_only_like_it(text, card):
    assert not contains(text, card)
