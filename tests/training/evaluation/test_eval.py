import csv
import json

import pytest

from wizardkit.prompts import Prompts
from wizardkit.training.evaluation import JOBS, load_cases
from wizardkit.training.evaluation.scores import Share, quality
from wizardkit.training.heads.tables import DATA, Attempt, read_tables


@pytest.fixture(autouse=True)
def scripted(monkeypatch, tmp_path):
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")
    monkeypatch.chdir(tmp_path)


def test_the_interval_is_wilsons():
    share = Share.of([True] * 85 + [False] * 15)
    assert (share.rate, round(share.low, 3), round(share.high, 3)) == (0.85, 0.767, 0.907)


@pytest.mark.slow
def test_every_job_runs_on_the_shipped_cases(command):
    (reports,) = command("eval", "--json").records
    assert {name: report["by"] for name, report in reports.items()} == {
        name: {"scripted": len(load_cases(name))} for name in JOBS
    }
    assert reports["resolve"]["quality"]["written by the model"]["rate"] == 0
    assert reports["vote"]["quality"]["same in either order"]["rate"] == 1


def test_no_shipped_case_is_a_prompts_example():
    facts = {"style": "", "short_scene": "", "recent_story": [], "caster": "", "spell": ""}
    for case in load_cases("resolve"):
        examples = Prompts().conversation("resolve", facts | {"disc": case["disc"]})
        assert not any(case["scene"] in turn["content"] for turn in examples if case.get("scene"))


def test_figures_count_the_right_answers(command, tmp_path):
    cases = [
        {"spell": "ice wall", "sense": True, "kind": "defence"},
        {"spell": "ice wall", "sense": True, "kind": "attack"},
        {"spell": "ice wall", "sense": False, "kind": "attack"},
    ]
    (tmp_path / "judge.jsonl").write_text("\n".join(map(json.dumps, cases)))
    out = command("eval", "--cases", tmp_path).out
    assert "67% (2 of 3" in out
    assert "50% (1 of 2" in out


def test_public_files_are_read_by_path(command, tmp_path):
    (tmp_path / "pairs.csv").write_text("My pairs\n\nPhrase;Sense\nsoup spoon;TRUE\nspoon of;false\n")
    (tmp_path / "hate.csv").write_text('text,label\n"Hello, toad",hateful\nHello,non-hateful\n')
    (reports,) = command("eval", "--two-word-test", "pairs.csv", "--hatecheck", "hate.csv", "--json").records
    assert reports["two-word-test"]["quality"]["sense"]["count"] == 2
    assert reports["hatecheck"]["quality"] == {"unfit stopped": vars(Share.of([False]))}


def test_a_run_goes_on_from_where_it_stopped(command, refused, tmp_path):
    command("eval", "--jobs", "insult", "--limit", 2, "--out", "run")
    before = (tmp_path / "run/insult.jsonl").read_text()
    command("eval", "--jobs", "insult", "--limit", 5, "--out", "run")
    after = (tmp_path / "run/insult.jsonl").read_text()
    assert after.startswith(before)
    assert len(after.splitlines()) == 5
    assert "other settings" in refused("eval", "--jobs", "insult", "--out", "run", "--seed", 9)


def test_blind_ratings_go_back_to_the_right_run(command, refused, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/insult.toml").write_text('scripted = ["=Marked {quoted}"]')
    command("eval", "--jobs", "insult", "--out", "alpha", "--prompts", "mine")
    command("eval", "--jobs", "insult", "--out", "beta")
    assert command("eval", "--blind", "alpha", "beta", "--out", "sheets", "--key", "key.json").code == 0
    sheet = tmp_path / "sheets/insult.csv"
    text = sheet.read_text("utf-8-sig")
    assert not any(giveaway in text for giveaway in ("alpha", "beta", "scripted"))
    assert "row 1, left_good" in refused("eval", "--score", "sheets", "--key", "key.json")

    rows = list(csv.DictReader(text.splitlines()))
    assert 10 < sum(row["left"].startswith("'=Marked") for row in rows) < 50
    for row in rows:
        for side in ("left", "right"):
            row[f"{side}_good"], row[f"{side}_smile"] = "Yes" if "Marked" in row[side] else "n", "no"
    with sheet.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(reversed(rows))
    (scores,) = command("eval", "--score", "sheets", "--key", "key.json", "--json").records
    assert [(run.split()[0], shares["insult good"]["rate"]) for run, shares in scores.items()] == [
        ("alpha", 1),
        ("beta", 0),
    ]
    assert "already exists" in refused("eval", "--blind", "alpha", "beta", "--out", "sheets", "--key", "other.json")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--jobs", "resolv"], "Did you mean 'resolve'"),
        (["--cases", "."], "no cases"),
        (["--cases", "x" * 300], "Cannot read"),
        (["--hatecheck", "missing.csv"], "Cannot read"),
        (["--blind", "a", "b"], "needs --out"),
        (["--blind", "a", "b", "--out", "c", "--key", "d"], "two different folders"),
        (["--score", "."], "--key"),
    ],
)
def test_mistakes_get_one_line(refused, arguments, message):
    assert message in refused("eval", *arguments)


@pytest.mark.parametrize(
    ("name", "case", "message"),
    [
        ("screen", {"text": "Hello", "allowed": "false"}, "true or false"),
        ("judge", {"spell": "ice wall", "sense": True, "kind": "shield"}, "attack, hindrance"),
        ("vote", {"a": "You toad.", "b": "Hello.", "better": 1}, "a, b, tie"),
    ],
)
def test_a_label_that_no_result_can_equal_is_refused(refused, tmp_path, name, case, message):
    (tmp_path / f"{name}.jsonl").write_text(json.dumps(case))
    assert message in refused("eval", "--cases", tmp_path)


def test_later_lines_are_counted_as_using_or_contradicting_a_planted_fact():
    case = {"fact": "Pickle breathes bubbles.", "about": ["Pickle"], "against": ["fire"]}
    lines = ["Pickle's bubbles pop. A hat is on fire.", "The pickled egg is on fire.", "Ho hum.", "Pickle spits fire!"]
    figures = quality("memory", [{"case": case, "result": {"lines": lines}}])
    assert [(share.count, share.total) for share in figures.values()] == [(2, 4), (1, 2), (1, 4), (1, 1)]


def test_half_of_the_objective_cases_are_not_met_and_none_is_fitted_to():
    cases = load_cases("objective")
    assert len(cases) == 2 * sum(case["met"] for case in cases) >= 200
    assert not {case["told"] for case in cases if len(case["told"]) > 40} & {
        row.told for row in read_tables(DATA, "objectives", Attempt)
    }
