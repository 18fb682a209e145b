import pytest

from wizardkit.core import WizardkitError
from wizardkit.narrator.lore import notes_in, notes_that_apply, read_lore

NOTES = [
    "Dean Ada Wobble: fears geese",
    "The Old Library - sinks an inch a year",
    "Mungo, the Boss: owes everyone money",
    "Gargoyles: are on strike",
    "学長: ガチョウが怖い",
    "The college is on a ship",
]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("I hide behind wobble's desk", [0]),
        ("Ada runs for the libraries and the library", [0, 1]),
        ("The old professor wobbled over", []),
        ("The Dean walks in", [0]),
        ("I ask the boss about a gargoyle", [2, 3]),
        ("A humungous embossed Canadian", []),
        ("私は学長に魔法をかける", [4]),
    ],
)
def test_a_note_applies_when_its_subject_comes_up_and_one_with_no_subject_always(line, wanted):
    assert notes_that_apply(NOTES, [line], 1000) == [NOTES[place] for place in (*wanted, 5)]


def test_with_little_room_the_latest_subject_is_kept():
    assert notes_that_apply(NOTES, ["Wobble", "Mungo"], 15) == [NOTES[2]]


@pytest.mark.parametrize(
    "typed",
    [
        "Dean Wobble: fears geese\nMungo: is tall\n",
        "```text\n\tDean Wobble:\tfears geese\n-\tMungo: is\ttall\n```",
        "# Our world\n\n- Dean Wobble: fears geese\n- Mungo: is tall\n- Mungo: is tall",
        "1. **Dean Wobble:** fears geese\n\n---\n2) Mungo\tis tall",
        "Dean Wobble:\n  * fears geese\n\n## Mungo\n\nis tall",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notes_are_read_as_people_type_them(tmp_path, typed, encoding):
    (path := tmp_path / "lore.txt").write_text(typed, encoding=encoding, newline="\r\n")
    assert read_lore(path) == ["Dean Wobble: fears geese", "Mungo: is tall"]


@pytest.mark.parametrize(
    ("typed", "cause"), [("ok\n" + "x" * 1001, "line 2"), ("\n".join(map(str, range(501))), "500")]
)
def test_too_much_lore_is_refused_and_not_cut(typed, cause):
    with pytest.raises(WizardkitError, match=cause):
        notes_in(typed)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("# Pirates of Penge\nThe college is on a ship.", "Hello"),
        ("Setting: the college is on a ship", "Hello"),
        ("House rules:\n- Nobody mentions Tuesday", "Hello"),
        ("## Dean Wobble\n- Fears: geese", "Wobble arrives"),
        ("## The crew\n- Mungo: is tall", "Mungo arrives"),
        ("The Great Hall is huge - it seats 900", "We run to the hall"),
    ],
)
def test_a_title_a_label_or_a_heading_hides_no_note(typed, line):
    assert notes_that_apply(notes := notes_in(typed), [line], 100) == notes != []
