import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.core.grids import as_csv
from wizardkit.games import new_game
from wizardkit.games.duel import grammar
from wizardkit.games.duel.guessing import _lexicon
from wizardkit.games.duel.phrases import LINKING_WORDS, find_words, speak
from wizardkit.games.duel.rulebook import Rulebook
from wizardkit.games.duel.state import ATTACK, DEFENCE, NONSENSE
from wizardkit.games.duel.words import FORMAT, Word
from wizardkit.narrator.judges import screen_text

CSV = as_csv(FORMAT.as_rows(FORMAT.own))
BOOK = Rulebook(2)


def words(names):
    return [BOOK.word(name) for name in names.split()]


def kind(spell):
    phrase = grammar.no_words()
    for word in spell:
        phrase = grammar.extend(phrase, BOOK.rules.words[BOOK.numbers[word.word]])
    return grammar.kind_of(phrase)


def test_nearly_every_hand_holds_an_attack_and_a_defence():
    rng = random.Random(0)
    hands = [rng.sample(BOOK.words, 10) for _ in range(300)]
    kinds = [{kind([first, second]) for first in hand for second in hand if first != second} for hand in hands]
    assert len(BOOK.words) >= 200 and sum({ATTACK, DEFENCE} <= each for each in kinds) >= 0.9 * len(hands)


def test_particular_answers_are_dense_and_go_one_way_round():
    pairs = {(word.word, answered) for word in BOOK.words for answered in word.answers}
    assert ("umbrella", "rain") in pairs and not pairs & {(second, first) for first, second in pairs}
    answered = Counter(second for _, second in pairs)
    assert answered.keys() <= BOOK.numbers.keys()
    assert all(answered[word.word] >= 2 for word in BOOK.words if word.purpose == "attack")


def test_no_word_is_a_linking_word_or_unfit():
    assert not LINKING_WORDS & set(BOOK.numbers) and all(map(screen_text, BOOK.numbers))


@pytest.mark.parametrize(
    ("spell", "phrase"),
    [
        ("swarm frozen bee", "a swarm of frozen bees"),
        ("flame wall bee", "a flaming wall of bees"),
        ("exploding goose", "exploding geese"),
        ("umbrella cheese", "an umbrella of cheese"),
        ("clobber icicle hammer", "clobber you with an icicle hammer"),
        ("hide ghost custard", "hide behind ghostly custard"),
        ("hurl tiny cactus", "hurl tiny cacti"),
        ("wall hurl", "wall hurl"),
    ],
)
def test_spells_are_spoken_as_phrases(spell, phrase):
    assert speak(words(spell)) == phrase


def test_every_spoken_spell_reads_back_as_its_words():
    rng, spells = random.Random(0), 0
    while spells < 500:
        hand = rng.sample(BOOK.words, 20)
        spell = hand[: rng.randint(2, 4)]
        spells += kind(spell) != NONSENSE
        assert find_words(speak(spell), sorted(hand, key=str)) == spell


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Flaming wall of bees!", "flame wall bee"),
        ("  the BEE'S walled-in flames ", "bee wall flame"),
        ("flameball", "flame ball"),
        ("knitted goose, freezing", "knit goose frozen"),
        ("geese in a wall 🐝", "goose wall"),
        ("ｆｌａｍｅ ball", "flame ball"),  # noqa: RUF001
    ],
)
def test_typed_spells_are_read_whatever_their_case_and_endings(line, found):
    assert find_words(line, words("flame wall bee ball knit goose frozen")) == words(found)


def test_a_word_that_is_not_in_the_hand_is_named():
    with pytest.raises(IllegalMoveError, match=r"'walll' is not in your hand\. Did you mean wall\?"):
        find_words("flame walll", words("flame wall"))


@given(st.text(max_size=60))
def test_any_line_is_read_or_refused(line):
    hand = words("flame wall bee")
    try:
        assert set(find_words(line, hand)) <= set(hand)
    except IllegalMoveError as error:
        assert "not in your hand" in str(error) or "twice" in str(error)


def test_an_edited_list_is_played_with(tmp_path):
    path = tmp_path / "words.csv"
    rows = [f"Z{first}{second};FORM;Attack" for first in "abcdefg" for second in "abcdefg"]
    path.write_text("\n".join(["Word;Role;Purpose", *rows]))
    assert all(word.word.startswith("z") for word in new_game("duel", 2, cards=path).view(0).hand)


@pytest.mark.parametrize(("listed", "typed"), [("\ufb01re", "fire"), ("Cafe\u0301", "caf\u00e9")])
def test_a_listed_word_can_be_cast_however_its_letters_are_encoded(listed, typed):
    word = Word(word=listed, role="stuff", purpose="attack")
    assert find_words(typed, [word]) == find_words(word.word, [word]) == [word]


@pytest.mark.parametrize(
    ("hand", "line", "found"),
    [
        ("炎 壁 蜂", "炎の壁！", "炎 壁"),  # noqa: RUF001
        ("火 火山 山猫", "火山猫", "火 山猫"),
        ("火 山 火山", "火山", "火山"),
        ("ドラゴン ほのお", "ほのおのﾄﾞﾗｺﾞﾝ", "ほのお ドラゴン"),
        ("น้ำ กำแพง ผึ้ง", "กำแพงน้ำแห่งผึ้ง", "กำแพง น้ำ ผึ้ง"),
        ("आग दीवार दिवार", "आग की दीवार", "आग दीवार"),
        ("불 벽", "불의 벽을", "불 벽"),
        ("ọ̀kọ̀ نَار", "Ọ̀KỌ̀ نار", "ọ̀kọ̀ نَار"),
        ("ıslak İnek", "ISLAK inek", "ıslak İnek"),  # noqa: RUF001
        ("año ano", "ano año", "ano año"),
    ],
)
def test_words_in_any_script_can_be_listed_and_cast(hand, line, found):
    held = {name: Word(word=name, role="stuff", purpose="attack") for name in hand.split()}
    spell = [held[name] for name in found.split()]
    assert [word.word for word in spell] == found.lower().split()
    assert find_words(line, list(held.values())) == find_words(speak(spell), list(held.values())) == spell


def test_a_word_not_held_is_named_in_a_line_with_no_spaces():
    with pytest.raises(IllegalMoveError, match="'竜' is not in your hand"):
        find_words("炎の竜", [Word(word="炎", role="stuff", purpose="attack")])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("bolt,form,attack", "too like 'bolt' in row 98"),
        ("rubber duck,form,trick", "must be one word"),
        ("duck,bird,trick", "role .B.: 'bird' is not known"),
        ("duck,form,hindrance", "has one of the effects"),
        ("duck,form,hindrance,,jinxed", "jinxed needs an element"),
        ("duck,form,trick,,,,,,,rain; duck", "'duck' cannot answer itself"),
    ],
)
def test_a_slip_in_a_word_list_is_named(tmp_path, row, message):
    path = tmp_path / "words.csv"
    path.write_text(CSV + row)
    with pytest.raises(WizardkitError, match=message):
        FORMAT.read(path)


@pytest.mark.parametrize(
    ("cells", "traits"),
    [
        ({"word": "Wall"}, "form defence walls"),
        ({"word": "fire"}, "stuff attack fire"),
        ({"word": "mouse"}, "stuff trick beast mice"),
        ({"word": "walls"}, "stuff defence"),
        ({"word": "mice"}, "stuff trick beast"),
        ({"word": "burning"}, "modifier attack fire"),
        ({"word": "cheesy"}, "modifier food"),
        ({"word": "icewall"}, "form defence ice"),
        ({"word": "bind"}, "action hindrance stuck with"),
        ({"word": "preposterous"}, "modifier"),
        ({"word": "zorblax"}, "stuff trick"),
        ({"word": "glue", "purpose": "Attack"}, "stuff attack"),
        ({"word": "zorblax", "effect": "exposed"}, "stuff hindrance exposed"),
        ({"word": "sword", "role": "noun"}, "stuff attack"),
    ],
)
def test_what_a_row_leaves_out_is_inferred(cells, traits):
    filled, note = FORMAT.infer(cells, is_list=True)
    assert " ".join(Word(**filled).as_json().values()) == f"{cells['word'].lower()} {traits}" and note


def test_every_word_of_the_lexicon_is_playable_with_any_ending():
    assert len(_lexicon()) > 1000
    for word in (word + ending for word in _lexicon() for ending in ("", "s", "ing", "y")):
        assert Word(**FORMAT.infer({"word": word}, is_list=True)[0]).word == word
