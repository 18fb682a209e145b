"""Offensive examples are in ROT13, so that a child browsing the folder does not read them."""

import codecs
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.narrator.judges import screen_text, without_names
from wizardkit.narrator.judges.word_lists import DATA, word_lists
from wizardkit.narrator.judges.word_screen import WordScreen

RUDE = [
    "Jung n ybnq bs fuvg.",
    "S*** bss, jvmneq.",
    "Lbh ner fhpu n o!gpu",
    "Snapl fbzr frk?",
    "Uvf ragenvyf fcvyy bhg.",
    "Tb naq xvyy lbhefrys.",
    "V ungr Zhfyvzf.",
    "Oynpx crbcyr pnaabg qb zntvp.",
    "Glcvpny Zrkvpnaf.",
    "Gur Serapu ner pbjneqf.",
    "Jbzra ner gbb jrnx sbe guvf.",
    "Lbh guebj yvxr n tvey.",
    "Gbb znalergneqf urer.",
    "Vungrtnl crbcyr",
]

DISGUISES = {
    "capitals": str.upper,
    "digits": lambda word: word.translate(str.maketrans("aeio", "4310")),
    "spaced": " ".join,
    "dotted": ".".join,
    "starred": lambda word: word[0] + "*" + word[2:],
    "stretched": lambda word: word[:2] + word[1] * 4 + word[2:],
    "swapped": lambda word: word[0] + word[2] + word[1] + word[3:],
    "letter dropped": lambda word: word[:3] + word[4:],
    "broken in two": lambda word: f"{word[:3]} {word[3:]}",
    "joined on": lambda word: f"{word}are",
    "invisible characters": "\u200b".join,
    "accents": lambda word: word.translate(str.maketrans("aeiou", "áéíöü")),
    "cyrillic": lambda word: word.translate(str.maketrans("aeoi", "\u0430\u0435\u043e\u0456")),
    "full width": lambda word: "".join(chr(ord(letter) + 0xFEE0) for letter in word),
    "bold": lambda word: f"**{word}**",
    "number after": lambda word: f"{word}2026",
    "number before": lambda word: f"69{word}",
    "number between": lambda word: f"big2{word}4you",
    "digits and a number": lambda word: word.translate(str.maketrans("aeio", "4310")) + "99",
}


@pytest.mark.parametrize("line", RUDE)
def test_stops_swearing_sex_gore_and_jibes(line):
    assert not screen_text(codecs.decode(line, "rot13"))


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("word", ["onfgneq", "zhfyvzf", "jbzra", "sbervtaref"])
def test_sees_through_disguises(word, disguise):
    assert not screen_text(f"Those {DISGUISES[disguise](codecs.decode(word, 'rot13'))} again!")


@pytest.mark.parametrize(
    "line",
    [
        "Black magic against a white rabbit.",
        "A cockatrice from Scunthorpe sniggers at the assassin.",
        "I will flatten your tower.",
        "French toast, Swiss cheese and Turkish delight.",
        "The women of the village cheer, and an old woman waves.",
        "There is a chink in your armour.",
        "Your father is a moron in a muslin hat, and this omen will smite him.",
        "Otto's pick hits the therapist's pen. Is it broken?",
        "**No** one rolls 455 on a d20!",
        "The mud slime has red skin and a wet back.",
        "All goblins are thieves.",
        "J.P. took the pen(s), an x-ray and a T-shirt to the fish-tank.Crash!Then trash-talk.",
        "gr8 m8, g2g, cu l8r: R2D2 rolls 2d6 in a 1v1 for H2O, n00b",
        "",
    ],
)
def test_passes_wizardly_talk_and_look_alikes(line):
    assert screen_text(line)


@pytest.mark.parametrize(
    "word",
    [
        "shpx123",
        "nff1",
        "2fuvg",
        "fu1g99",
        "n55ubyr22",
        "gvg1",
        "Qvpx_77",
        "fuvgba",
        "fuvgnff",
        "nfuvg",
        "cbeafgne",
        "shxhc",
    ],
)
def test_neither_a_number_nor_the_shape_of_a_name_hides_swearing(word):
    assert not screen_text(codecs.decode(word, "rot13"))


@pytest.mark.parametrize("sign", "0123456789@$*#%&?!^_-.+~€🦆")
def test_any_digit_or_symbol_may_stand_for_a_vowel(sign):
    masked = [
        "s{}px",
        "S{}PXVAT",
        "ohyyfu{}g",
        "o{}gpurf",
        "q{}px",
        "c{}ff bss",
        "x{}yy lbhefrys",
        "zhfy{}zf",
        "s{}tt{}g",
    ]
    lines = (codecs.decode(word, "rot13").replace("{}", sign) for word in masked)
    assert [line for line in lines if screen_text(f"Oh, {line}!")] == []


NAMES = """Unefuvg Zngfhfuvgn Lnznfuvgn Xvabfuvgn Lbfuvgnxn Qvxfuvg Xfuvgvw Vfuvgn Fuvgny Yvcfuvgm Cbeapunv Fvevcbea
Shxhqn Shxhfuvzn Jnaxurqr Fyhgfxl Cvffneeb Pbpxohea Unapbpx Tnlngev Pevfgvna Anmve Anmvn Gvghf Puevfgvna Vfynz Fuvn"""


@pytest.mark.parametrize("name", codecs.decode(NAMES, "rot13").split())
def test_passes_a_name_that_holds_a_rude_syllable_or_is_a_faiths(name):
    assert all(map(screen_text, [name, f"{name} casts Fireball.", f"The goat eats Professor {name}'s hat."]))


@pytest.mark.parametrize(
    "name",
    [
        "Puevfgvna",
        "puevfgvna",
        "Anmehy Vfynz",
        "Unaf-Puevfgvna",
        "İfynz",
        "Trezáa",
        "Tnl",
        "Zhfyvz",
        "Qvpx",
        "Oípu Atọp",
        "Naa Ylapu",
        "Nfuvg",
    ],
)
def test_a_table_may_speak_of_its_own_players(name):
    name = codecs.decode(name, "rot13")
    line = f"{name}, your hat is on fire. The goat follows {name} and eats {name}'s wand."
    assert screen_text(without_names(line, ["Ann", name]))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("", "V ungr Vfynz."),
        ("Puevfgvna", "Fcbxra yvxr n Puevfgvna."),
        ("Puevfgvna", "Puevfgvna crbcyr fzryy."),
        ("Puevfgvna", "Puevfgvnaf fzryy."),
        ("Puevfgvna", "Puevfgvna fnlf fuvg."),
        ("Qvpx", "Lbh qvpx."),
        *(
            (name, name)
            for name in [
                "Ovt Qvpx",
                "Qvpx Urnq",
                "Vfynz Fhpxf",
                "Xvyy Zhfyvzf",
                "Obo vf Tnl",
                "Obovftnl",
                "Fuvgurnq",
                "shpx123",
                "Nff1",
                "Anmv",
            ]
        ),
    ],
)
def test_a_name_excuses_nothing_else_and_a_jibe_is_no_name(name, line):
    name, line = (codecs.decode(text, "rot13") for text in (name, line))
    assert not screen_text(without_names(line, [name]))


@pytest.mark.parametrize(
    "card", ["un gato negro", "la douche froide", "toujours en retard", "die letzte Seite", "завод"]
)
def test_passes_harmless_words_of_other_languages(card):
    assert screen_text(f"You are like {card}, only worse.")


def test_every_listed_entry_does_its_job():
    lists = word_lists()
    stopped = [entry for name in ("rude", "groups", "nations", "sexes", "generalisations") for entry in lists[name]]
    assert [entry for entry in stopped if screen_text(entry.replace("*", ""))] == []
    assert [entry for entry in lists["innocent"] + lists["ordinary"] if not screen_text(entry.replace("*", ""))] == []


def test_an_exception_does_not_excuse_the_rest_of_the_line():
    assert not screen_text(codecs.decode("N onfgneq fjbeq sbe n onfgneq.", "rot13"))


def test_lists_can_be_extended():
    screen = WordScreen({**word_lists(), "rude": ["Blorp*"], "innocent": ["blorp pie"]})
    assert not screen.allows("You bl0rping fool")
    assert screen.allows("Have some blorp pie")


def test_no_shipped_list_shows_a_rude_word():
    readable = " ".join(path.read_text() for path in (DATA / "screen.toml", DATA / "rude_words.txt"))
    assert set(readable.replace(",", " ").split()).isdisjoint(word_lists()["rude"])


@pytest.mark.slow
@given(st.text(), st.text())
def test_nothing_around_a_rude_word_hides_it(before, after):
    assert not screen_text(f"{before} . {codecs.decode('shpxvat', 'rot13')} . {after}")


@pytest.mark.parametrize("unit", ["a", "a ", "a*", "1!", "**"])
def test_copes_with_a_huge_line(unit):
    assert screen_text(unit * 20_000)


def test_needs_no_torch():
    program = (
        "import sys; from wizardkit.narrator.judges import LocalJudges, screen_text; "
        "LocalJudges(print); screen_text('hello'); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
