"""The stock of phrases, held to the rules in the comments of its files."""

import re
import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from wizardkit.narrator import Narrator
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.prose import runs


def phrases_in(table):
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from phrases_in(entry)
        elif name not in ("avoid", "last_resort"):
            yield from entry


def phrases_of(*names):
    texts = ((files("wizardkit.prompts") / f"{name}.toml").read_text(encoding="utf-8") for name in names)
    return sorted({phrase for text in texts for phrase in phrases_in(tomllib.loads(text))})


COLLEGE = phrases_of("college_script", "college_scene", "college_life")
RESOLUTIONS, INSULTS = phrases_of("resolve", "topical"), phrases_of("insult")


@pytest.mark.parametrize("phrases", [COLLEGE, RESOLUTIONS, INSULTS])
def test_no_two_phrases_share_five_words_in_a_row(phrases):
    heard = Counter(run for phrase in phrases for part in re.split(r"\{.*?\}|\[.*?\]", phrase) for run in runs(part, 5))
    assert heard and not [run for run, count in heard.items() if count > 1]


def test_a_blank_comes_last_and_never_straight_after_an_article_that_may_not_suit():
    assert not [phrase for phrase in COLLEGE if re.search(r"\](?!\.?$)", phrase)]
    assert not [phrase for phrase in (*COLLEGE, *RESOLUTIONS, *INSULTS) if re.search(r"\b[Aa]n? \[", phrase)]


def test_punctuation_closes_every_picture():
    stories = [phrase for phrase in (*INSULTS, *phrases_of("slap_voices")) if re.search(r"[\[{]picture", phrase)]
    assert len(stories) > 150 and not [story for story in stories if re.search(r"picture[\]}](?![.,:!?])", story)]


def test_every_phrase_passes_the_screen():
    assert not [phrase for phrase in (*COLLEGE, *RESOLUTIONS, *INSULTS) if not screen_text(phrase)]


@pytest.mark.parametrize(
    "name", ["attempted", "quoted", "cast_free", "new_twist", "overcast_free", "overcast_start", "overcast_end"]
)
def test_no_joke_in_the_telling_of_a_spell_that_worked_is_judged_as_its_failing(name):
    narrator, feat = Narrator("scripted"), "herd the yaks outside"
    tellings = [
        re.sub(r"\{(?:feat|quote|works)\}", feat, each) for each in narrator.prompts.phrases("college_script")[name]
    ]
    assert not [told for told in tellings if not narrator.meets("Get the yaks out of the chapel", f"I {feat}", told)]
