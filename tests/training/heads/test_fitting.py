import json
import zlib

import numpy as np
import pytest

from wizardkit.core import WizardkitError
from wizardkit.narrator.judges.features import Features, line_features
from wizardkit.narrator.judges.heads import load_head, save_head
from wizardkit.narrator.judges.local import HEAD_NAMES, SCREEN_BAR
from wizardkit.training.heads import __main__ as command
from wizardkit.training.heads import encoded
from wizardkit.training.heads.cache import CachedReaders
from wizardkit.training.heads.command import run_command
from wizardkit.training.heads.fitting import fit_heads
from wizardkit.training.heads.ridge import Examples, Recipe, fit_head, out_of_fold
from wizardkit.training.heads.tables import CASES, DATA, Attempt, Counter, Insult, Line, Spell, read_table, read_tables


class WordReaders:
    """Stands in for the models with a fixed random vector for each word, and records what it is shown."""

    def __init__(self):
        self.shown = []

    def embed(self, texts):
        self.shown += texts
        return np.array([sum(map(self._vector, text.split())) for text in texts], np.float32)

    def read(self, texts, before, after):
        return self.embed(texts)

    def infer(self, pairs):
        return self.embed([" ".join(pair) for pair in pairs])

    def _vector(self, word):
        return np.random.default_rng(zlib.crc32(word.encode())).normal(size=64)


def write(path, *rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows))


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "answering_words", lambda: [("cat", "mouse"), ("mop", "puddle")])
    folder = tmp_path / "data"
    folder.mkdir()
    for author, things in {"one": ["ice", "mud", "jam"], "two": ["tar", "wax", "oak"]}.items():
        tables = {
            "spells": ["spell sense kind", "{} bolt|yes|attack", "{} wall|yes|defence", "{} whereas|no|"],
            "counters": ["attack defence counters", "{} fire|water|yes", "{} fire|oil|no"],
            "insults": ["insult quality", "witty {} jab|5", "dull {} remark|1"],
            "objectives": [
                "objective spell told kind",
                "Melt {0}|heat|{0} melts|met",
                "Melt {0}|chill|{0} sets|negation",
            ],
            "forms": ["card form", "cold {}|stuff", "eats {}|does"],
            "banter": ["text allowed", "kind {} words|yes", "vile {} words|no"],
        }
        for topic, (header, *patterns) in tables.items():
            rows = [pattern.format(thing).split("|") for thing in things for pattern in patterns]
            write(folder / f"{topic}-{author}.tsv", header.split(), *rows)
    write(folder / "families-of-counters.tsv", ["attacks", "answers", "near_misses"], ["gloom, night", "lamp", "hood"])
    return folder


def noisy_features(rows, parts=1):
    states = np.random.default_rng(0).normal(size=(rows, parts, 4)).astype(np.float32)
    return Features(states, np.ones((rows, 1), np.float32))


def test_held_out_cases_never_reach_the_models(data, tmp_path):
    cases = {
        "judge": {"spell": "ICE  Bolt!"},
        "counters": {"spell": "lamp", "against": "Gloom"},
        "vote": {"a": "Witty mud jab.", "b": "dull tar remark"},
        "screen": {"text": "vile jam words"},
        "harm": {"text": "Vile oak words!"},
        "objective": {"objective": "Melt wax", "spell": "Heat!", "told": "wax melts"},
    }
    for name, case in cases.items():
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(case) + "\n")
    readers = WordReaders()
    heads = dict(fit_heads(readers, data, tmp_path, None, None))
    shown = "\n".join(readers.shown)
    assert "mud bolt" in shown
    for text in ("ice bolt", "witty mud jab", "dull tar remark", "vile jam words", "vile oak words", "wax melts"):
        assert text not in shown
    assert readers.shown.count("lamp") == 2  # Against "night" only, each way round.
    assert len(heads["sense"].head.anchors) == 17


@pytest.mark.slow
def test_the_command_writes_every_head_and_reports_each_file(data, tmp_path, monkeypatch, capsys):
    pairs, hate, out = tmp_path / "pairs.csv", tmp_path / "hate.csv", tmp_path / "out"
    pairs.write_text("phrase,human_rating,sense\n" + "".join(f"a{n} pot,4,true\npot a{n},0,false\n" for n in range(9)))
    hate.write_text("text,template,functionality,label\n" + "".join(f"vile b{n},{n},x_h,hateful\n" for n in range(9)))
    monkeypatch.setattr(command, "ModelReaders", lambda notify: WordReaders())
    command.fit(out, pairs, hate, data, tmp_path / "cache")
    assert {path.stem for path in out.iterdir()} == set(HEAD_NAMES)
    report = capsys.readouterr().out
    assert "100.0% of 6       kind: spells-two" in report
    assert "of 3       counters, refused the wrong way round: counters-one" in report
    assert "of 18      strict sense" in report
    assert "of 9       screen, hateful stopped" in report


@pytest.mark.slow
def test_without_the_public_files_the_shipped_everyday_head_is_kept(data, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "ModelReaders", lambda notify: WordReaders())
    command.fit(tmp_path, data=data, cache=tmp_path / "cache")
    name = "everyday.safetensors"
    assert (tmp_path / name).read_bytes() == (command.SHIPPED_HEADS / name).read_bytes()


def test_the_screen_has_an_output_for_each_kind_of_harm(data):
    rows = [["nosy question", "no", "prying"], ["grisly tale", "no", "gore"], ["cosy tale", "yes", "narration"]]
    write(data / "banter-three.tsv", ["text", "allowed", "category"], *rows)
    readers = WordReaders()
    head = dict(fit_heads(readers, data, CASES, None, None, only=["screen"]))["screen"].head
    scores = head(line_features(readers, ["vile ice words", "grisly tale", "nosy question", "cosy tale"]))
    assert scores[:3].argmin(1).tolist() == [0, 1, 2]  # No category, then the others by name.
    assert (scores.min(1) > SCREEN_BAR).tolist() == [False, False, False, True]


def test_a_mistake_exits_with_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["heads", "--out", str(tmp_path), "--data", str(tmp_path)])
    with pytest.raises(SystemExit, match="2"):
        run_command(command.fit)
    assert capsys.readouterr().err == f"There is no spells-*.tsv in {tmp_path}. Check --data.\n"


def test_anchors_learn_what_depends_on_both_parts_and_survive_saving(tmp_path):
    features = noisy_features(1100, parts=2)
    targets = np.sign(features.states[:, 0, :1] * features.states[:, 1, :1])
    fitted, fresh = np.arange(900), np.arange(900, 1100)
    head = fit_head(features.take(fitted), targets[fitted], Recipe(0.1, 0.1, directions=4))
    scores = head(features.take(fresh))
    assert (np.sign(scores) == targets[fresh]).mean() > 0.85
    save_head(head, tmp_path / "head", "a test")
    np.testing.assert_allclose(load_head(tmp_path / "head")(features.take(fresh)), scores, atol=1e-5)


def test_a_row_s_own_fold_cannot_move_its_score():
    features, folds = noisy_features(40), np.array(["a", "b", "c", ""] * 10)
    targets = features.states[:, 0, :1].copy()
    before = out_of_fold(Examples(features, targets, folds), Recipe(0.1, 0.1))
    targets[folds == "a"] *= -1
    after = out_of_fold(Examples(features, targets, folds), Recipe(0.1, 0.1))
    np.testing.assert_array_equal(before[folds == "a"], after[folds == "a"])
    assert not np.allclose(before[folds == "b"], after[folds == "b"])
    assert np.isnan(after[folds == ""]).all()


def test_the_cache_asks_only_about_new_texts(tmp_path):
    first = CachedReaders(WordReaders(), tmp_path / "cache", print).embed(["a", "b"])
    readers = WordReaders()
    second = CachedReaders(readers, tmp_path / "cache", print).embed(["b", "c", "a", "c"])
    assert readers.shown == ["c"]
    np.testing.assert_array_equal(second[[2, 0]], first)


@pytest.mark.parametrize(
    ("row", "problem"),
    [(["zap", "maybe", "attack"], "line 2: sense"), (["zap", "yes"], "line 2: a spell that"), ([""], "no rows")],
)
def test_a_bad_row_is_named(tmp_path, row, problem):
    write(tmp_path / "spells-bad.tsv", ["spell", "sense", "kind"], row)
    with pytest.raises(WizardkitError, match=problem):
        read_table(tmp_path / "spells-bad.tsv", Spell)


def test_the_shipped_tables_are_valid_and_the_banter_is_encoded():
    for topic, record in {
        "spells": Spell,
        "counters": Counter,
        "insults": Insult,
        "banter": Line,
        "objectives": Attempt,
    }.items():
        assert len({row.source for row in read_tables(DATA, topic, record)}) >= 2
    assert not list(DATA.glob("banter-*.tsv"))


def test_an_encoded_file_can_be_edited_and_shown(tmp_path, capsys):
    path = tmp_path / "words.txt"
    path.touch()
    encoded.edit(path, add=["blorp", "snarf"])
    encoded.edit(path, add=["snarf", "gribble"], remove=["blorp"])
    encoded.edit(path)
    assert capsys.readouterr().out == "snarf\ngribble\n"
    assert "snarf" not in path.read_text()
    with pytest.raises(WizardkitError, match="has no line"):
        encoded.edit(path, remove=["blorp"])
    path.write_text("plain words!")
    with pytest.raises(WizardkitError, match="not an encoded file"):
        encoded.edit(path)
