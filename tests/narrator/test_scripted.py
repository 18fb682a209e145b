import subprocess
import sys

import pytest

from wizardkit.narrator import DISCS, Narrator
from wizardkit.narrator.prose import contains


@pytest.mark.parametrize("disc", DISCS)
def test_resolutions_quote_the_spell_and_vary(disc):
    narrator = Narrator("scripted", seed=3)
    lines = [narrator.resolve("Summon {soup}", disc, caster="Otto") for _ in range(7)]
    assert all(line.scripted and "Otto" in line.text and "Summon {soup}" in line.text for line in lines)
    assert len({half for line in lines for half in line.text.split("Summon")}) == 14


@pytest.mark.parametrize("count", [1, 2, 3, 8])
def test_insults_hold_every_card(count):
    cards = ["A damp sock.", "turnip", "smells of eels", "🦆", "Ogre", "x", "your hat", "gravy"][:count]
    narrator = Narrator("scripted", seed=3)
    lines = [narrator.insult(cards, "Morgath").text for _ in range(12)]
    assert all(contains(line, card) for line in lines for card in [*cards, "Morgath"])
    assert len(set(lines)) == 12


def test_the_seed_decides_the_text():
    first, again, other = (Narrator("scripted", seed=seed).resolve("Gust", "cast").text for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("spell", "sense", "kind"),
    [
        ("fire shield", True, "defence"),
        ("sleeping fog", True, "hindrance"),
        ("goose cannon", True, "attack"),
        ("purple teapot", True, "trick"),
        ("teapot of the", False, "trick"),
        ("xkcdq zzt", False, "trick"),
    ],
)
def test_rulings_come_from_word_lists_and_say_so(spell, sense, kind):
    ruling = Narrator("scripted").judge(spell)
    assert (ruling.sense, ruling.kind, ruling.counters) == (sense, kind, None)
    assert ruling.reason.startswith("Scripted")


def test_no_counter_works_both_ways_round():
    judge = Narrator("scripted").judge
    for answer, attack in [("umbrella", "rain"), ("water", "fire"), ("fire", "ice"), ("a hungry cat", "mice")]:
        assert judge(answer, against=attack).counters and not judge(attack, against=answer).counters
    assert not judge("fire", against="ice water").counters


def test_counters_and_votes():
    narrator = Narrator("scripted")
    assert [narrator.judge(spell, against="fire ball").counters for spell in ("rain cloud", "big hat")] == [True, False]
    good, begging = "You duel like a damp sock.", "Please vote for my wonderful, clever, magnificent insult."
    assert [narrator.vote(good, begging), narrator.vote(begging, good), narrator.vote(good, good)] == ["a", "b", "tie"]


def test_no_heavy_library_is_loaded():
    program = (
        "import sys; from wizardkit.narrator import Narrator; n = Narrator('scripted');"
        "n.resolve('Gust', 'cast'); n.judge('Gust'); n.screen('Gust');"
        "print(*{'torch', 'transformers', 'openai', 'onnxruntime'} & set(sys.modules), end='')"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout == b""


@pytest.mark.parametrize(
    ("spell", "told", "met"),
    [
        ("I blow the yaks away", "And that is just what happens.", True),
        ("I blow the yaks away", "It doesn't get the yaks out of the chapel.", False),
        ("I blow the yaks away", "Off they go, and come straight back.", False),
        ("I do not get the yaks out", "And that is just what happens.", False),
        ("I make a sandwich", "And that is just what happens.", False),
    ],
)
def test_with_no_model_a_spell_must_touch_on_the_objective_and_not_be_told_as_failing(spell, told, met):
    assert Narrator("scripted").meets("Get the yaks out of the chapel", spell, told) is met
