from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardkit.narrator.transcript import Entry, Transcript, Weight


def story(chapters, lines=12):
    for chapter in range(chapters):
        yield Entry(f"EVENT {chapter}.", weight=Weight.LANDMARK, opens_chapter=True)
        for line in range(lines):
            weight = Weight.PERSON if line == 0 else Weight.STORY
            yield Entry(f"Line {chapter}.{line} " + "goose " * 20, "Ann" if line == 0 else "Bob", weight=weight)


def fitted(entries, room):
    return Transcript(lambda: entries).fitted(room)


def test_a_short_game_is_given_whole():
    entries = list(story(3))
    excerpt = fitted(entries, 8000)
    assert (excerpt.chronicle, excerpt.latest) == ([], entries)


@pytest.mark.parametrize("room", [1500, 4000, 100_000])
def test_the_chapter_in_play_is_whole_and_earlier_ones_become_the_chronicle(room):
    entries = list(story(40))
    excerpt = fitted(entries, room)
    assert excerpt.latest[-13:] == entries[-13:] and excerpt.latest[0].opens_chapter
    assert sum(entry.tokens for entry in (*excerpt.chronicle, *excerpt.latest)) <= min(room, 6000)
    kept = [entry.text.partition(" goose")[0] for entry in excerpt.chronicle]
    before = int(excerpt.latest[0].text[6:-1]) - 1
    assert f"EVENT {before}." in kept and f"Line {before}.0" in kept


@pytest.mark.parametrize("room", [600, 1500, 100_000])
def test_it_nearly_always_grows_at_the_end_only(room):
    entries = list(story(20))
    texts = [
        "\n".join(map(str, (*(excerpt := fitted(entries[:count], room)).chronicle, *excerpt.latest)))
        for count in range(1, len(entries))
    ]
    breaks = sum(not later.startswith(earlier) for earlier, later in pairwise(texts))
    assert 0 < breaks <= len(entries) / {600: 4, 1500: 12, 100_000: 40}[room]


@given(
    st.lists(st.tuples(st.integers(1, 3000), st.sampled_from(Weight), st.booleans()), min_size=1), st.integers(0, 3000)
)
def test_a_persons_latest_words_are_never_cut(shapes, room):
    entries = [
        Entry(f"{place} " + "語" * size, weight=weight, opens_chapter=opens)
        for place, (size, weight, opens) in enumerate(shapes)
    ]
    excerpt = fitted(entries, room)
    spoken = [entry for entry in entries if entry.weight == Weight.PERSON]
    assert all(entry in (*excerpt.chronicle, *excerpt.latest) for entry in (*spoken[-1:], entries[-1]))
