"""Saves that are still JSON but hold wrong values. FUZZ_ROUNDS=40 makes this a longer search."""

import io
import json
import os
from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest
from rich.console import Console

from wizardkit.agents.search import Budget
from wizardkit.core import WizardkitError
from wizardkit.games import new_game
from wizardkit.table import review, terminal
from wizardkit.table.college.campus_map import campus_svg
from wizardkit.table.college.keepsakes import as_html, as_markdown
from wizardkit.table.college.story import story_of
from wizardkit.table.saves import read_save
from wizardkit.table.table import Table
from wizardkit.table.web.feed import Feed

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1))
GAMES = {
    "bidding": (["heuristic", "random"], {"turn_limit": 3}),
    "duel": (["heuristic", "random"], {"judge": "grammar"}),
    "college": (["ai", "ai"], {"mode": "campaign", "years": 1}),
    "slap": (["ai"] * 4, {}),
}
NUMBERS = [-1, 0, 1, 2, 7, 99, 300, 2**15 - 1, 2**31 - 1, -(10**12), 10**30, 1.5, float("inf"), float("nan")]
OTHERS = [None, True, "", "x", "\ud800", "{x}", [], [0], [[1]], ["x"], {}, {"a": 1}, json.loads("[" * 600 + "]" * 600)]


class Unseen(Console):
    def print(self, *_, **__):
        """Drawing a game's earlier moves would take most of the time."""


def played(game, path, seed=0):
    seats, rules = GAMES[game]
    with Table.start(new_game(game, len(seats), seed=seed, rules=rules), seats, path, "scripted") as table:
        while decision := table.next_decision():
            table.play_ai(decision)
    return path.read_text().splitlines()


def with_a_wrong_value(line, random):
    holder = record = json.loads(line)
    key = "state" if "state" in record and random.random() < 0.9 else random.choice(list(record))
    while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.9:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if random.random() < 0.1:
        del holder[key]
    else:
        holder[key] = random.choice(NUMBERS if isinstance(holder[key], int) and random.random() < 0.7 else OTHERS)
    return json.dumps(record)


def damaged(lines, random):
    """The save up to a move with one wrong value. Rare kinds of event come up as often as common ones."""
    places = defaultdict(list)
    for place, line in enumerate(lines):
        places[line.split('"')[3]].append(place)
    kind = "snapshot" if random.random() < 0.4 else random.choice(list(places))
    place = random.choice(places[kind] if kind == "snapshot" else places[kind][:2])
    last = next(each for each in places["snapshot"] if each >= place)
    return "\n".join([*lines[:place], with_a_wrong_value(lines[place], random), *lines[place + 1 : last + 1]])


def replay(path):
    terminal.replay(read_save(path), path, Unseen(file=io.StringIO()))


def resume(path):
    with Table.resume(path, model="scripted") as table:
        Feed(table, lambda _: "").read(0)
        for _ in range(5):
            if decision := table.next_decision():
                table.play_ai(decision)


def story(path):
    told = story_of(read_save(path))
    (as_html(told) + as_markdown(told) + (campus_svg(told.campus) if told.campus else "")).encode()


def refusals(jobs, lines, path, cases):
    """Whether each try was refused. Any other failure is raised, and leaves its save at `path`."""
    random, outcomes = Random(0), []
    for _ in range(cases):
        text = damaged(lines, random)
        for job in jobs:
            path.write_text(text)
            outcomes.append(True)
            with suppress(WizardkitError):
                job(path)
                outcomes[-1] = False
    return outcomes


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_value_is_refused_or_does_no_harm(game, tmp_path):
    path = tmp_path / "game.jsonl"
    jobs = [replay, resume, *[story] * (game == "college")]
    assert set(refusals(jobs, played(game, path), path, 15 * ROUNDS)) == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bidding", "duel"])
def test_a_wrong_value_does_not_break_a_review(game, tmp_path, monkeypatch):
    monkeypatch.setattr(review, "_FIRST_LOOK", Budget(playouts=4))
    for name in ("_WORLDS_FOR_FIRST_LOOK", "_WORLDS_FOR_SECOND_LOOK"):
        monkeypatch.setattr(review, name, 2)
    path = tmp_path / "game.jsonl"
    assert set(refusals([review.review], played(game, path), path, 6 * ROUNDS)) == {True, False}


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saves")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIZARDKIT_HOME", str(folder))
        return {game: played(game, folder / game) for game in ("college", "slap")}


@pytest.mark.parametrize(
    ("game", "kind", "change"),
    [
        ("college", "snapshot", lambda record: record["state"].update(term=-5)),
        ("college", "snapshot", lambda record: record["state"].update(year=2)),
        ("college", "snapshot", lambda record: record["state"].update(majors=[])),
        ("college", "snapshot", lambda record: record["state"].update(spells={})),
        ("college", "character", lambda record: record.update(name=2)),
        ("slap", "snapshot", lambda record: record["state"]["seats"][0].update(limit=2**31)),
        ("slap", "wizard", lambda record: record.update(rule=2)),
        ("slap", "wizard", lambda record: record.update(text=OTHERS[-1])),
    ],
)
def test_wrong_values_that_a_longer_search_found_are_refused(saves, refused, tmp_path, game, kind, change):
    records = [json.loads(line) for line in saves[game]]
    place = next(place for place, record in enumerate(records) if record["type"] == kind)
    last = next(each for each in range(place, len(records)) if records[each]["type"] == "snapshot")
    change(records[place])
    (path := tmp_path / "game.jsonl").write_text("\n".join(map(json.dumps, records[: last + 1])))
    assert "damaged" in refused("resume", path, "--model", "scripted")


@pytest.mark.parametrize(
    "change",
    [
        lambda agenda: agenda.insert(1, ["draw", 0]),
        lambda agenda: agenda.insert(1, ["give", 0]),
        lambda agenda: agenda.append(["turn", 1]),
        lambda agenda: agenda.insert(1, ["vacation", -1]),
        lambda agenda: agenda.insert(1, ["end-turn", 0]),
    ],
)
def test_an_agenda_that_breaks_down_later_is_refused_before_any_move(saves, refused, tmp_path, change):
    records = [json.loads(line) for line in saves["college"]]
    last = next(at for at, each in enumerate(records) if "state" in each and each["state"]["agenda"][0][0] == "detail")
    change(records[last]["state"]["agenda"])
    (path := tmp_path / "game.jsonl").write_text(text := "\n".join(map(json.dumps, records[: last + 1])))
    assert "is damaged" in refused("resume", path, "--model", "scripted")
    assert path.read_text() == text


def test_damage_that_no_check_foresaw_is_still_one_line(saves, refused, tmp_path, monkeypatch):
    (path := tmp_path / "game.jsonl").write_text("\n".join(saves["slap"][:20]))
    monkeypatch.setattr(Table, "thought", lambda *_: [][0])
    assert "may be damaged" in refused("resume", path, "--model", "scripted")


@pytest.mark.parametrize("game", ["bidding", "duel"])
def test_a_missing_wizard_is_refused_before_a_board_needs_the_name(game, tmp_path):
    seats, rules = GAMES[game]
    with Table.start(new_game(game, 2, seed=0, rules=rules), seats, path := tmp_path / "game.jsonl", "scripted"):
        header, start, *rest = map(json.loads, path.read_text().splitlines())
    start["wizards"].pop()
    path.write_text("\n".join(map(json.dumps, [header, start, *rest])))
    for job in (replay, resume):
        with pytest.raises(WizardkitError, match="damaged event"):
            job(path)
