import pytest

from wizardkit.core.grids import as_csv
from wizardkit.games.duel.words import FORMAT

HEADER, *ROWS = FORMAT.as_rows(FORMAT.own)


class Judge:
    judged_by = "local"

    def __init__(self, pairs):
        self.pairs, self.asked = [tuple(pair.split()) for pair in pairs.split(", ")], []

    def answers_among(self, new, old):
        self.asked.append(list(new))
        return self.pairs


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words.csv"


def answers(path, content=None):
    if content:
        path.write_text(content)
    return {word.word: " ".join(word.answers) for word in FORMAT.read(path).cards}


def test_a_list_gets_our_pairs_for_the_words_that_it_shares(path):
    assert "rain" in answers(path, "umbrella\nrain\nzorb")["umbrella"]
    path.write_text(
        as_csv([[cell for cell, name in zip(row, HEADER, strict=True) if name != "answers"] for row in [HEADER, *ROWS]])
    )
    assert FORMAT.read(path).cards == FORMAT.own


@pytest.mark.parametrize(
    ("cell", "found"), [("", ""), ("-", ""), ("None", ""), ("Bees; wolves,goose.", "bee wolf goose"), ("rian", "")]
)
def test_an_edited_cell_stands(path, cell, found):
    place = HEADER.index("answers")
    rows = [[*row[:place], cell] if row[0] == "umbrella" else row for row in ROWS]
    assert answers(path, as_csv([HEADER, *rows]))["umbrella"] == found
    assert ("rian (for umbrella)" in str(FORMAT.read(path).notes)) == (cell == "rian")


def test_the_judge_is_asked_once_and_changes_nothing_that_the_user_wrote(path):
    path.write_text(content := "word,answers\ncat,\nmouse,\ndrizzle,\numbrella,\ndog,bone\nbone,-\n")
    judge = Judge("cat mouse, mouse cat, umbrella drizzle, dog cat, bone cat, cat cat")
    assert "cat answers mouse and umbrella answers drizzle." in FORMAT.fill_in(path, lambda: judge)[0]
    found = answers(path)
    assert [found[word] for word in ("cat", "mouse", "dog", "bone")] == ["mouse", "", "bone", ""]
    assert found["umbrella"].endswith("drizzle") and path.read_text() == content
    assert FORMAT.fill_in(path, lambda: judge) == [] and judge.asked == [["cat", "mouse", "drizzle"]]


def test_corrections_to_the_judge_s_file_outlast_a_longer_list(path):
    kept = path.with_name("words.answers.csv")
    kept.write_text("Why;Answers;Word\nmy cat is lazy;;Cat\n;cats;mouse\n")
    path.write_text("cat\nmouse\nowl")
    FORMAT.fill_in(path, lambda: Judge("owl mouse"))
    assert [answers(path)[word] for word in ("cat", "mouse", "owl")] == ["", "cat", "mouse"]
    assert "my cat is lazy" in kept.read_text(encoding="utf-8")


def test_cards_check_fills_in_what_play_then_uses(command, path):
    path.write_text("mirror\ngaze\nzorb")
    assert "no particular answers yet" in str(FORMAT.read(path).notes)
    assert "mirror answers gaze" in command("cards", "check", "duel", path, "--model", "scripted").out
    assert "gaze" in answers(path)["mirror"]
